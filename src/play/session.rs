//! The loop of prompt, command and answer.

use std::ops::ControlFlow;

use silvercord_rules::command::Verb;
use silvercord_rules::{Code, DiceWanted, Outcome, Refusal, Reply, Tone, View, Viewer, command};
use silvercord_store::Playable;

use super::OWN_COMMANDS;
use super::guide::Bookmark;
use super::keyboard::{Keyboard, Typed};
use crate::fault::{self, Origin};
use crate::page::Page;
use crate::solving;

/// Log entries shown on coming back to a table.
const REMINDER: u16 = 3;
/// The longest reminder, since one entry can be a whole import.
const REMINDER_LINES: usize = 8;

pub struct Session<'a> {
    table: &'a mut dyn Playable,
    keyboard: Keyboard,
    page: Page,
    bookmark: Bookmark,
}

impl<'a> Session<'a> {
    pub fn new(table: &'a mut dyn Playable, keyboard: Keyboard, page: Page) -> Self {
        Self { table, keyboard, page, bookmark: Bookmark::default() }
    }

    /// Plays until the referee leaves.
    pub fn play(mut self, is_resumed: bool) -> anyhow::Result<()> {
        self.welcome(is_resumed)?;
        loop {
            self.page.show()?;
            match self.keyboard.command(|| {
                let view = self.table.game().view(Viewer::Referee);
                (prompt(&view), view)
            })? {
                Typed::End => return Ok(()),
                Typed::Cancel => self.page.say(Tone::Note, "`quit` or Ctrl-D leaves."),
                // A paste can hold many lines.
                Typed::Line(text) => {
                    for line in text.lines().filter(|line| !command::is_blank(line)) {
                        if self.obey(line)?.is_break() {
                            return Ok(());
                        }
                    }
                }
            }
        }
    }

    fn welcome(&mut self, is_resumed: bool) -> anyhow::Result<()> {
        let table = self.table.game().table();
        let has_guide = table.adventure.is_some() || silvercord_adventures::without_guide(table).is_some();
        let contents = (has_guide && !is_resumed).then(|| self.save(Verb::ShowGuide.spec().word)).transpose()?;
        let (table, page) = (self.table.game().table(), &mut self.page);
        if let Some(contents) = contents {
            contents.lines.iter().for_each(|told| page.tell(told));
            page.say(Tone::Question, "Type `guide 1` to begin.");
        } else {
            page.say(Tone::Heading, self.table.name().as_str());
            let latest = self.table.latest(Viewer::Referee, REMINDER)?;
            let lines: Vec<_> = latest.iter().flat_map(|passage| &passage.lines).collect();
            lines[lines.len().saturating_sub(REMINDER_LINES)..].iter().for_each(|told| page.tell(told));
        }
        if table.beings.is_empty() {
            page.say(Tone::Story, "Nobody is here yet. You could start like this:");
            let examples = [Verb::AddCharacter, Verb::AddMonster].into_iter().map(Verb::spec);
            examples.for_each(|spec| page.verbatim(format!("  {}", spec.example)));
        }
        let guide = if has_guide && is_resumed { " `guide` has the adventure." } else { "" };
        page.say(
            Tone::Note,
            format!("`show` describes the table, `help` lists the commands, and Tab completes.{guide}"),
        );
        Ok(())
    }

    /// Carries out a line of the terminal's own or of the game's, and shows what came of it.
    fn obey(&mut self, line: &str) -> anyhow::Result<ControlFlow<()>> {
        let (word, rest) =
            line.trim().split_once(char::is_whitespace).map_or((line.trim(), ""), |(word, rest)| (word, rest.trim()));
        let own = |(name, _): &(&str, &str)| name.eq_ignore_ascii_case(rest);
        let refusal = match (word.to_lowercase().as_str(), rest) {
            ("quit" | "exit", "") => return Ok(ControlFlow::Break(())),
            ("help", topic) if topic.is_empty() || OWN_COMMANDS.iter().any(own) => {
                let refusal = if topic.eq_ignore_ascii_case("quit") { None } else { self.roll_and_play(line)? };
                self.page.say(Tone::Heading, "In the terminal");
                OWN_COMMANDS
                    .iter()
                    .for_each(|(name, about)| self.page.say(Tone::Story, format!("  {name:12}  {about}")));
                refusal
            }
            _ => match self.bookmark.complete(line) {
                Ok(whole) => self.roll_and_play(&whole)?,
                Err(refusal) => Some(refusal),
            },
        };
        if refusal.is_none() {
            self.bookmark.follow(line);
        }
        self.page.show()?;
        refusal.inspect(|refusal| fault::report(refusal, line, Origin::Keyboard));
        Ok(ControlFlow::Continue(()))
    }

    /// Plays a line, asking for physical dice for as long as it wants more. Gives its refusal, if it has one.
    fn roll_and_play(&mut self, line: &str) -> anyhow::Result<Option<Refusal>> {
        let (mut so_far, mut result) = (line.to_owned(), self.save(line));
        while let Err(Refusal { dice: Some(wanted), code, ref purpose, .. }) = result {
            let Some(flag) = self.ask_for(wanted, purpose.as_deref(), code == Code::DiceNeeded)? else {
                self.page.say(Tone::Note, "That is called off, and nothing has changed.");
                return Ok(None);
            };
            let longer = format!("{so_far} {flag}");
            match self.save(&longer) {
                Err(slip) if slip.dice.is_none() && matches!(slip.code, Code::WrongDice | Code::BadValue) => {
                    self.page.say(Tone::Failure, slip.to_string());
                }
                next => (so_far, result) = (longer, next),
            }
        }
        result.iter().for_each(|reply| self.page.reply(reply));
        Ok(result.err())
    }

    /// The flag that supplies the dice, or `None` if the referee thinks better of it.
    fn ask_for(&mut self, wanted: DiceWanted, purpose: Option<&str>, is_first: bool) -> anyhow::Result<Option<String>> {
        let faces = if wanted.count == 1 { "its face".to_owned() } else { format!("the {} faces", wanted.count) };
        // One roll is all typed or all the table's.
        let (more, or_roll) = if is_first { ("", ", or `roll` to let the table") } else { (" more", "") };
        let purpose = purpose.map(|purpose| format!(" They are for {purpose}.")).unwrap_or_default();
        self.page.say(Tone::Question, format!("Roll {wanted}{more}, and type {faces}{or_roll}.{purpose}"));
        self.page.show()?;
        let Typed::Line(line) = self.keyboard.answer(&format!("{wanted}> "))? else { return Ok(None) };
        let faces: Vec<_> =
            line.split(|it: char| it == ',' || it.is_whitespace()).filter(|it| !it.is_empty()).collect();
        Ok(match faces[..] {
            [] => None,
            [word] if is_first && word.eq_ignore_ascii_case("roll") => Some("--roll".to_owned()),
            _ => Some(format!("--dice {}", command::quote(&faces.join(",")))),
        })
    }

    /// Plays a line, and puts it on disk.
    fn save(&mut self, line: &str) -> Result<Reply, Refusal> {
        let played = self.table.play(Viewer::Referee, line);
        let committed = self.table.commit();
        match played.and_then(|response| Ok(committed.map(|()| response)?))? {
            Outcome::Reply(reply) => Ok(reply),
            Outcome::Request(request) => solving::solve(self.table.game().table(), &request),
        }
    }
}

/// The round and whose turn it is, or else the clock.
fn prompt(view: &View) -> String {
    let when = match &view.encounter {
        None => view.clock.to_string(),
        Some(encounter) => match encounter.turn {
            Some(turn) => format!("round {}, {}", encounter.round, encounter.order[turn]),
            None => format!("round {}", encounter.round),
        },
    };
    if view.questions.is_empty() {
        format!("{when}> ")
    } else {
        format!("{when} ({} to answer)> ", view.questions.len())
    }
}
