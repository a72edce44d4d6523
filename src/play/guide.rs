//! A starter adventure's guide, one scene at a time.

use silvercord_adventures::Adventure;
use silvercord_rules::{Code, Command, Refusal, Table, Tone};

use crate::page::Page;

/// Remembers which scene was read last.
#[derive(Default)]
pub struct Guide {
    scene: Option<usize>,
}

impl Guide {
    /// `guide` lists the scenes, and `guide N` shows one.
    pub fn read(&mut self, table: &Table, number: &str, page: &mut Page) -> Result<(), Refusal> {
        let adventure = adventure(table)?;
        if number.is_empty() {
            page.say(Tone::Heading, &adventure.title);
            page.say(Tone::Narration, &adventure.blurb);
            for (number, beat) in (1..).zip(&adventure.beats) {
                page.say(Tone::Story, format!("  guide {number}  {}", beat.title));
            }
            return Ok(());
        }
        let scene = index(number, adventure.beats.len(), "scene")?;
        self.scene = Some(scene);
        let beat = &adventure.beats[scene];
        page.say(Tone::Heading, format!("Scene {} of {}: {}", scene + 1, adventure.beats.len(), beat.title));
        heading(page, "Read aloud");
        page.say(Tone::Narration, &beat.read_aloud);
        heading(page, "For you");
        page.say(Tone::Story, &beat.advice);
        heading(page, "Your steps");
        for (number, step) in (1..).zip(&beat.moves) {
            page.say(Tone::Story, format!("  step {number}  {}", step.label));
        }
        if !beat.examples.is_empty() {
            heading(page, "For the players, you might type");
            beat.examples.iter().for_each(|example| page.verbatim(format!("  {example}")));
        }
        let next = adventure.beats.get(scene + 1).map(|_| format!(" `guide {}` is the next scene.", scene + 2));
        page.verbatim("");
        page.say(Tone::Note, format!("`rules` explains {}.{}", beat.rules.join(", "), next.unwrap_or_default()));
        Ok(())
    }

    /// The command behind `step N` of the scene that was read last.
    pub fn step(&self, table: &Table, number: &str) -> Result<&'static Command, Refusal> {
        let beats = &adventure(table)?.beats;
        let beat = self.scene.and_then(|scene| beats.get(scene)).ok_or_else(|| {
            Refusal::new(Code::WrongState, "A step belongs to a scene. Open one first: `guide` lists them.")
        })?;
        Ok(&beat.moves[index(number, beat.moves.len(), "step")?].command)
    }
}

fn heading(page: &mut Page, text: &str) {
    page.verbatim("");
    page.say(Tone::Time, text);
}

fn adventure(table: &Table) -> Result<&'static Adventure, Refusal> {
    silvercord_adventures::at(table).ok_or_else(|| {
        let message = "This table has no starter adventure. Start one with `silvercord play --adventure astral`.";
        Refusal::new(Code::WrongState, message)
    })
}

fn index(number: &str, count: usize, thing: &str) -> Result<usize, Refusal> {
    let index = number.parse::<usize>().ok().and_then(|number| number.checked_sub(1)).filter(|index| *index < count);
    index.ok_or_else(|| Refusal::new(Code::BadValue, format!("Give the {thing}'s number, from 1 to {count}.")))
}
