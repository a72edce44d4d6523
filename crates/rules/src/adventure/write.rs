//! An adventure's words, and the order of its scenes and steps.

use super::cast::{introductions, means};
use super::lookup::{current, edit_progress, position, save, segment};
use super::record::create;
use crate::command::{BringForward, Command, StrikeOut, WriteSegment};
use crate::refusal::{Hint, Result, require};
use crate::state::{Adventure, Paragraph, ParagraphKind, Position, Scene, Segment};
use crate::transaction::Transaction;
use crate::value::name::{Name, Text};
use crate::value::wording::listed;

pub(crate) fn write(tx: &mut Transaction, command: &WriteSegment) -> Result {
    let WriteSegment { title, scene, step, aloud, advice, record } = command;
    let at = position(*scene, *step)?;
    if tx.table().adventure.is_none() && at == Position::SETUP {
        create(tx, title.clone())?;
    }
    let mut adventure = Adventure::clone(current(tx.table())?);
    let new = Segment::new(title.clone());
    if at == Position::opening(adventure.scenes.len() + 1) {
        adventure.scenes.push(Scene { opening: new, steps: Vec::new() });
    } else if let Some(scene) = adventure.scenes.get_mut(at.scene.wrapping_sub(1)) {
        scene.steps.extend((at.step == scene.steps.len() + 1).then_some(new));
    }
    segment(&adventure, at)?;
    let segment = adventure.get_mut(at).expect("it was just found");
    segment.title = title.clone();
    replace(&mut segment.paragraphs, ParagraphKind::ReadAloud, aloud);
    replace(&mut segment.paragraphs, ParagraphKind::Advice, advice);
    tx.tell_referee(format!("“{title}” is written."));
    if *record {
        edit_progress(tx, |progress| progress.recording = Some(at));
        tx.tell_referee("What you do now is recorded in it.".to_owned());
    }
    save(tx, adventure)
}

/// Replaces the paragraphs of one kind, each in its place among the others.
fn replace(paragraphs: &mut Vec<Paragraph>, kind: ParagraphKind, texts: &[Text]) {
    let mut new = texts.iter().map(|text| Paragraph { kind, text: text.clone() });
    paragraphs.retain_mut(|old| old.kind != kind || new.next().map(|paragraph| *old = paragraph).is_some());
    let first = if kind == ParagraphKind::ReadAloud { 0 } else { paragraphs.len() };
    let end = paragraphs.iter().rposition(|it| it.kind == kind).map_or(first, |last| last + 1);
    paragraphs.splice(end..end, new);
}

pub(crate) fn strike_out(tx: &mut Transaction, &StrikeOut { scene, step, line }: &StrikeOut) -> Result {
    let (at, mut adventure) = (position(scene, step)?, Adventure::clone(current(tx.table())?));
    let Segment { title, lines, .. } = segment(&adventure, at)?.clone();
    let brought = introductions(&adventure);
    if let Some(line) = line {
        let index = usize::from(line.get()) - 1;
        require!(index < lines.len(), BadValue, "“{title}” has no action {line}.");
        adventure.get_mut(at).expect("it was just found").lines.remove(index);
        tx.tell_referee(format!("An action is struck out of “{title}”."));
    } else {
        require!(
            at != Position::SETUP,
            Syntax,
            "There is nothing to strike out.",
            Hint::typing("Add --scene or --line.")
        );
        match at.step {
            0 => drop(adventure.scenes.remove(at.scene - 1)),
            step => drop(adventure.scenes[at.scene - 1].steps.remove(step - 1)),
        }
        renumber(tx, at, |number, struck| (number != struck).then(|| number - usize::from(number > struck)));
        tx.tell_referee(format!("“{title}” is struck out."));
    }

    // An action about someone who is no longer brought in would make the file unplayable.
    let still_brought = introductions(&adventure);
    let names = brought.into_iter().map(|it| it.name);
    let lost: Vec<Name> = names.filter(|name| still_brought.iter().all(|it| !it.name.is(name))).collect();
    if !lost.is_empty() {
        let is_lost = |name: &Name| lost.iter().any(|lost| means(name, lost));
        for at in adventure.segments().map(|(at, _)| at).collect::<Vec<_>>() {
            let lines = &mut adventure.get_mut(at).expect("it was just listed").lines;
            lines.retain(|line| line.parse().is_ok_and(|it: Command| !it.beings().any(|name| is_lost(&name))));
        }
        edit_progress(tx, |progress| progress.cast.beings.retain(|(name, _)| !is_lost(name)));
        tx.tell_referee(format!("So is every action about {}.", listed(&lost, "or")));
    }
    save(tx, adventure)
}

pub(crate) fn bring_forward(tx: &mut Transaction, &BringForward { scene, step }: &BringForward) -> Result {
    let (at, mut adventure) = (position(Some(scene), step)?, Adventure::clone(current(tx.table())?));
    let title = segment(&adventure, at)?.title.clone();
    require!(step.unwrap_or(scene).get() > 1, BadValue, "“{title}” is already the first.");
    match at.step {
        0 => adventure.scenes.swap(at.scene - 1, at.scene - 2),
        step => adventure.scenes[at.scene - 1].steps.swap(step - 1, step - 2),
    }
    renumber(tx, at, |number, moved| Some(number + usize::from(number + 1 == moved) - usize::from(number == moved)));
    tx.tell_referee(format!("“{title}” comes one earlier."));
    save(tx, adventure)
}

/// Keeps the marks with their segments. `new` gets the number of each sibling of `changed`, and that one's own.
fn renumber(tx: &mut Transaction, changed: Position, new: impl Fn(usize, usize) -> Option<usize>) {
    let follow = |at: Position| match changed.step {
        0 => Some(Position { scene: new(at.scene, changed.scene)?, ..at }),
        step if at.scene == changed.scene => Some(Position { step: new(at.step, step)?, ..at }),
        _ => Some(at),
    };
    edit_progress(tx, |progress| {
        progress.done = progress.done.iter().copied().filter_map(follow).collect();
        progress.recording = progress.recording.and_then(follow);
        progress.scene =
            follow(Position::opening(progress.scene)).map_or(progress.scene.saturating_sub(1), |at| at.scene);
    });
}
