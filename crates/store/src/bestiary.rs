//! Answers the commands that search the bestiary, summon from it and change it.

use silvercord_import::BestiaryEntry;
use silvercord_rules::command::{Keep, Revise, Summon};
use silvercord_rules::{
    BestiaryRequest, Code, Command, Game, Hint, Name, NoTactics, Outcome, Refusal, Reply, SeededDice, Sentence, Text,
    Tone, Viewer,
};

use crate::playable::{Playable, or_else};

pub(crate) fn reply_to(table: &mut (impl Playable + ?Sized), request: BestiaryRequest) -> Result<Outcome, Refusal> {
    let entries = table.bestiary()?;
    let done = match request {
        BestiaryRequest::Search(words) => return Ok(Outcome::Reply(search(entries, &words))),
        BestiaryRequest::Summon(summons) => return summon(table, find(&entries, &summons.name)?, &summons),
        BestiaryRequest::Keep { being, recipe, about, replace } => {
            keep(table, &entries, being, recipe, about, replace)?
        }
        BestiaryRequest::Revise(revision) => revise(table, &entries, &revision)?,
        BestiaryRequest::Discard(name) => discard(table, find(&entries, &name)?)?,
    };
    Ok(Outcome::Reply(Reply::new(vec![Sentence::new(Tone::Success, done)])))
}

fn find<'a>(entries: &'a [BestiaryEntry], name: &Name) -> Result<&'a BestiaryEntry, Refusal> {
    entries.iter().find(|entry| entry.name.is(name)).ok_or_else(|| {
        let (cause, known) = (format!("The bestiary has no \"{name}\"."), entries.iter().map(|entry| &entry.name));
        Refusal::unknown(Code::UnknownName, cause, name, known).hint(Hint::typing("`bestiary` lists what it has."))
    })
}

fn search(entries: Vec<BestiaryEntry>, words: &str) -> Reply {
    let found: Vec<_> = entries.into_iter().filter(|entry| entry.matches(words)).collect();
    let line = |entry: &BestiaryEntry| format!("{}: {}. {}", entry.name, entry.sort(), entry.about);
    let lines = found.iter().map(|entry| Sentence::new(Tone::Note, line(entry).trim_end()));
    or_else(lines.collect(), "Nothing in the bestiary matches. Try fewer words.").with("bestiary", found)
}

fn summon(table: &mut (impl Playable + ?Sized), entry: &BestiaryEntry, summons: &Summon) -> Result<Outcome, Refusal> {
    match &entry.summon(summons, table.game().table())[..] {
        [command] => table.execute(Viewer::Referee, command.into()),
        copies => {
            table.play_all(&format!("{} of {}.", copies.len(), entry.name), copies).map_err(|(_, refusal)| refusal)
        }
    }
    .map_err(Refusal::unlocated)
}

fn keep(
    table: &mut (impl Playable + ?Sized),
    entries: &[BestiaryEntry],
    being: Name,
    recipe: Command,
    about: Option<Text>,
    replace: bool,
) -> Result<String, Refusal> {
    let mut entry = BestiaryEntry::new(recipe, String::new()).expect("a recipe adds a being");
    let old = entries.iter().find(|old| old.name.is(&entry.name));
    entry.about = about.as_ref().map(Text::to_string).or(old.map(|old| old.about.clone())).unwrap_or_default();
    if !replace && old.is_some_and(|old| *old != entry) {
        let again = Keep { as_: Some(entry.name.clone()).filter(|name| *name != being), being, about, replace: true };
        return Err(name_taken(&entry.name).hint(Hint::Command(again.into())));
    }
    must_be_summonable(&entry)?;
    table.change_bestiary(None, Some(&entry))?;
    Ok(format!("{} is kept in the bestiary, for any table.", entry.name))
}

fn revise(
    table: &mut (impl Playable + ?Sized),
    entries: &[BestiaryEntry],
    revision: &Revise,
) -> Result<String, Refusal> {
    let old = find(entries, &revision.name)?;
    let new = old.revised(revision);
    if !new.name.is(&old.name) && entries.iter().any(|other| other.name.is(&new.name)) {
        return Err(name_taken(&new.name).hint(Hint::Advice("Choose another name.".into())));
    }
    let own: Vec<_> = old.command.verb().spec().sheet_fields().collect();
    if let Some(field) = new.sheet().given().into_iter().find(|field| !own.contains(field)) {
        return Err(Refusal::new(Code::WrongState, format!("{} has no \"{}\".", old.name, field.label)));
    }
    must_be_summonable(&new)?;
    table.change_bestiary(Some(&old.name), Some(&new))?;
    Ok(format!("{} is saved in the bestiary. Those already at a table stay as they are.", new.name))
}

fn discard(table: &mut (impl Playable + ?Sized), entry: &BestiaryEntry) -> Result<String, Refusal> {
    let name = &entry.name;
    let original = BestiaryEntry::built_in().into_iter().find(|built_in| built_in.name.is(name));
    if original.as_ref() == Some(entry) {
        return Err(Refusal::new(Code::WrongState, format!("{name} is built in, and cannot be removed.")));
    }
    table.change_bestiary(Some(name), None)?;
    Ok(match original {
        Some(_) => format!("{name} is back as it was built in."),
        None => format!("{name} is removed from the bestiary."),
    })
}

fn name_taken(name: &Name) -> Refusal {
    Refusal::new(Code::NameTaken, format!("The bestiary already has a different {name}."))
}

/// An entry is saved as text, so its command must read back, and an empty table must take it.
fn must_be_summonable(entry: &BestiaryEntry) -> Result<(), Refusal> {
    let command: Command = entry.command.to_string().parse().map_err(|error| Refusal::from(error).unlocated())?;
    let played = Game::default().play_all(entry.name.as_str(), &[command], &mut SeededDice::new(0), &NoTactics);
    played.map(drop).map_err(|(_, refusal)| refusal.unlocated())
}
