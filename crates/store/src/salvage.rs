//! Making a sound log out of one that has lost entries, for an export.
//!
//! The *gap* runs from the first lost entry to the last, and on to any undo or redo that reaches back into it. Its
//! entries keep their words and lose their events, and two new entries make all of its changes at once. Everything
//! outside the gap stays as it is, so the game ends as it stands now.

use std::collections::BTreeMap;

use silvercord_rules::state::{EntryKind, Event};
use silvercord_rules::{Entry, Game, Record, Sentence, Table, Tone};

use crate::error::{Error, Result};
use crate::log::{TableLog, lost_words, note_to_referee};

const EXACT: &str = "The saved file was damaged here. The moves just below can only be undone together.";
const ESTIMATED: &str = "The saved file was damaged here, and a change may be missing or wrong. Check the sheets.";

/// Visits what takes the place of the entries from `first_lost` on, and gives the number that are lost.
pub(crate) fn each_entry_from(log: TableLog, first_lost: u64, mut visit: impl FnMut(Entry) -> Result) -> Result<u64> {
    let (gap_end, end, after_gap, note) = match log.load() {
        Ok((mut game, _)) => {
            let end = game.cursor().entries;
            let gap_end = end_of_gap(log, first_lost, end)?;
            (gap_end + 1..=end).rev().try_for_each(|number| apply(&mut game, log.read_record(number)?.reverse))?;
            (gap_end, end, game, EXACT)
        }
        Err(Error::Damaged { .. }) => {
            let (game, end) = estimate(log)?;
            (end, end, game, ESTIMATED)
        }
        Err(error) => return Err(error),
    };

    let mut before_gap = Game::default();
    log.each_after(0, |row| {
        row.ok().filter(|row| row.number < first_lost).map_or(Ok(()), |row| log.replay(&mut before_gap, &row))
    })?;
    let mut at = before_gap.table().clock;
    let (seating, moves) = differences(before_gap.table(), after_gap.table());
    visit(Entry { at, events: seating, lines: Vec::new(), ..note_to_referee(lost_words()) })?;
    visit(Entry { at, events: moves, kind: EntryKind::Move, ..note_to_referee(Sentence::new(Tone::Failure, note)) })?;

    let (mut number, mut lost) = (first_lost - 1, 0);
    log.each_after(number, |row| {
        number += 1;
        let entry = match row {
            _ if number > end => return Ok(()),
            Ok(row) if number > gap_end => row.entry(log.reader.formats)?,
            Ok(row) => Entry { kind: EntryKind::Aside, events: Vec::new(), ..row.entry(log.reader.formats)? },
            Err(_) => {
                lost += 1;
                Entry { at, ..note_to_referee(lost_words()) }
            }
        };
        at = entry.at;
        visit(entry)
    })?;
    Ok(lost)
}

fn end_of_gap(log: TableLog, first_lost: u64, end: u64) -> Result<u64> {
    let mut gap_end = first_lost;
    log.each_after(first_lost, |row| {
        match row {
            Err(lost) => gap_end = lost.number,
            Ok(row) if reversed_by(&row.record(log.reader.formats)?).is_some_and(|target| target <= gap_end) => {
                gap_end = row.number;
            }
            Ok(_) => {}
        }
        Ok(())
    })?;
    Ok(gap_end.min(end))
}

/// The number of the entry that an undo or a redo reverses.
fn reversed_by(record: &Record) -> Option<u64> {
    match record.entry.kind {
        EntryKind::Undo => record.before.undo,
        EntryKind::Redo => record.before.redo,
        EntryKind::Move | EntryKind::Aside => None,
    }
}

/// The game of a table that cannot be loaded, from whatever still parses and applies, with the length of its log.
fn estimate(log: TableLog) -> Result<(Game, u64)> {
    let mut game = log.snapshot()?;
    let end = log.each_after(game.cursor().entries, |row| {
        let events = match row {
            Err(lost) => log.remains_of(&lost).map(|entry| entry.events),
            Ok(row) => {
                let record = row.record(log.reader.formats)?;
                match reversed_by(&record) {
                    Some(target) => log.read_record(target).ok().map(|target| target.reverse),
                    None => Some(record.entry.events),
                }
            }
        };
        // Events about a being that a lost entry made cannot apply.
        let _ = apply(&mut game, events.unwrap_or_default());
        Ok(())
    })?;
    Ok((game, end))
}

/// Applies the events of one entry, which are either all of a move or all about seats.
fn apply(game: &mut Game, events: Vec<Event>) -> Result {
    let entry = Entry { events, ..note_to_referee(lost_words()) };
    let mut apply_as = |kind| game.replay(Entry { kind, ..entry.clone() }, &Vec::new());
    let applied = apply_as(EntryKind::Move).or_else(|_| apply_as(EntryKind::Aside));
    applied.map(drop).map_err(|_| Error::damaged("an entry of the log cannot be reversed"))
}

/// The events that turn one table into another: those about seats, and the rest.
fn differences(from: &Table, to: &Table) -> (Vec<Event>, Vec<Event>) {
    let Table {
        clock,
        rules,
        beings,
        places,
        rulings,
        encounter,
        questions,
        phrases,
        seats,
        seats_ever,
        dice,
        screen_follows,
        adventure,
        progress,
        latest_fight,
    } = to.clone();
    let mut seating = vec![Event::SeatsEver(seats_ever), Event::Dice(dice)];
    seating.extend(replacing(from.seats.keys(), seats).map(|(id, seat)| Event::Seat(id, seat)));

    let mut moves = vec![
        Event::Clock(clock),
        Event::Rules(rules),
        Event::Encounter(encounter),
        Event::Questions(questions),
        Event::Phrases(phrases),
        Event::ScreenFollows(screen_follows),
        Event::Adventure(adventure),
        Event::Progress(progress),
        Event::LatestFight(latest_fight),
    ];
    moves.extend(replacing(from.places.keys(), places).map(|(id, place)| Event::Place(id, place)));
    moves.extend(replacing(from.beings.keys(), beings).map(|(id, being)| Event::Being(id, being.map(Box::new))));
    moves.extend(from.rulings.iter().map(|ruling| Event::Ruling(ruling.clone(), false)));
    moves.extend(rulings.into_iter().map(|ruling| Event::Ruling(ruling, true)));
    (seating, moves)
}

/// Each key of either map, with its value in the new one.
fn replacing<'k, K: Ord + Copy + 'k, V>(
    old: impl Iterator<Item = &'k K>,
    new: impl IntoIterator<Item = (K, V)>,
) -> impl Iterator<Item = (K, Option<V>)> {
    let removed = old.map(|key| (*key, None));
    removed.chain(new.into_iter().map(|(key, value)| (key, Some(value)))).collect::<BTreeMap<_, _>>().into_iter()
}
