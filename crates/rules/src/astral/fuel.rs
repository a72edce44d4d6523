//! Spells as fuel (A9–A12), and memorising them again (A3).

use super::combat::Vitality;
use crate::action::Action;
use crate::keyword::{counted, listed};
use crate::limits;
use crate::log::Tone;
use crate::name::Name;
use crate::quantity::Count;
use crate::referee::correct::editable;
use crate::refusal::{Code, Refusal, Result, require};
use crate::state::{Being, BeingId, Spell};
use crate::turn::Turn;

/// Where in `spells` the one that a user means is. `Name:Level` tells apart two of one name.
fn position(spells: &[Spell], name: &Name) -> Option<usize> {
    spells.iter().position(|spell| spell.name.is(name)).or_else(|| {
        let wanted: Spell = name.as_str().parse().ok()?;
        spells.iter().position(|spell| spell.name.is(&wanted.name) && spell.level == wanted.level)
    })
}

fn no_such_spell(owner: &Being, held: &[Spell], name: &Name) -> Refusal {
    let names = || held.iter().map(|spell| &spell.name);
    let advice =
        if held.is_empty() { "Go without one.".to_owned() } else { format!("Choose from {}.", listed(names(), "or")) };
    Refusal::unknown(Code::NoSuchSpell, name, names(), format!("{} has no \"{name}\" left.", owner.name), advice)
}

/// The spells of one being that a roll will use.
pub(crate) struct Fuel {
    owner: BeingId,
    pub spells: Vec<Spell>,
}

impl Fuel {
    /// Finds the spells, and spends nothing yet.
    pub fn choose(turn: &Turn, owner: BeingId, names: &[Name]) -> Result<Self> {
        let mut held = if names.is_empty() { Vec::new() } else { turn[owner].magic.ready.clone() };
        let take = |name| match position(&held, name) {
            Some(index) => Ok(held.remove(index)),
            None => Err(no_such_spell(&turn[owner], &held, name)),
        };
        Ok(Self { owner, spells: names.iter().map(take).collect::<Result<_>>()? })
    }

    pub fn bonus(&self) -> i32 {
        self.spells.iter().map(|spell| i32::from(spell.level.get())).sum()
    }

    /// ` + 3 Fireball`, for a roll's working.
    pub fn working(&self) -> String {
        self.spells.iter().map(|spell| format!(" + {} {}", spell.level, spell.name)).collect()
    }

    /// `, burning Fireball and Web`, or nothing.
    pub fn clause(&self, verb: &str) -> String {
        let names = self.spells.iter().map(|spell| &spell.name);
        if self.spells.is_empty() { String::new() } else { format!(", {verb} {}", listed(names, "and")) }
    }

    /// Each spell goes, and takes its hit point along (A12). An ability starts on its way back (A30).
    pub fn burn(&self, turn: &mut Turn) {
        let (now, spell_hp, round) =
            (turn.table().clock, turn.table().rules.spell_hp, turn.table().rules.round_seconds);
        for spell in &self.spells {
            let trip = turn.edit_trip(self.owner);
            trip.vitality = trip.vitality.spell_spent(spell_hp);
            let Being { magic, ledger, body, .. } = turn.edit(self.owner);
            magic.ready.extract_if(.., |held| held == spell).next();
            match (spell.refresh, ledger.spells_spent.iter().position(|(spent, _)| spent == spell)) {
                (Some(rate), _) => magic.returning.push((spell.clone(), now.after(rate.seconds(round)))),
                (None, Some(index)) => ledger.spells_spent[index].1 = ledger.spells_spent[index].1.plus(1),
                (None, None) if body.is_some() && ledger.spells_spent.len() < limits::SPELLS => {
                    ledger.spells_spent.push((spell.clone(), Count::clamped(1)));
                }
                (None, None) => {}
            }
        }
    }
}

/// Refuses more spells than one roll may use (A11).
pub(crate) fn within_limit(turn: &Turn, offered: usize) -> Result {
    let most = turn.table().rules.most_spells();
    require!(
        offered <= most || turn.force,
        TooManySpells,
        "One roll may use {}, own and fed together. Offer fewer, or change the house rule spells-per-roll.",
        counted(most as u64, "spell", "spells")
    );
    Ok(())
}

/// Changes a being's level or spells as a correction. On a trip, its Astral HP follows.
pub(crate) fn with_hp_following<T>(being: &mut Being, change: impl FnOnce(&mut Being) -> T) -> T {
    let full =
        |being: &Being| i64::from(Vitality::full(being.sheet.level.unwrap_or_default(), being.magic.ready.len()).max);
    let before = full(being);
    let result = change(being);
    let difference = full(being) - before;
    if let Some(trip) = being.mind.trip_mut() {
        trip.vitality = trip.vitality.resized(difference);
    }
    result
}

pub(crate) fn memorise(turn: &mut Turn, name: &Name, spells: Vec<Spell>, as_usual: bool) -> Result {
    let id = turn.actor(name, Action::Memorise)?;
    let name = turn.name(id);
    let learnt = if spells.is_empty() { &turn[id].sheet.usual_spells } else { &spells };
    let what = if learnt.is_empty() { "no spells".to_owned() } else { listed(learnt, "and") };
    turn.seek_ruling_in_encounter(|| format!("{name} to memorise {what}"))?;

    with_hp_following(turn.edit(id), |Being { magic, sheet, .. }| {
        if spells.is_empty() {
            magic.ready.clone_from(&sheet.usual_spells);
            magic.returning.clear();
        } else if as_usual {
            sheet.usual_spells.extend(spells.clone());
        }
        magic.ready.extend(spells);
    });
    turn.tell_numbers(id, Tone::Story, format!("{name} memorises {what}."));
    Ok(())
}

pub(crate) fn unmemorise(turn: &mut Turn, name: &Name, spells: &[Name], as_usual: bool) -> Result {
    let id = editable(turn, name)?;
    for spell in spells {
        let withdrawn = with_hp_following(turn.edit(id), |Being { magic, sheet, .. }| {
            let take = |spells: &mut Vec<Spell>| position(spells, spell).map(|index| spells.remove(index)).is_some();
            let held =
                take(&mut magic.ready) || magic.returning.extract_if(.., |(it, _)| it.name.is(spell)).next().is_some();
            (as_usual && take(&mut sheet.usual_spells)) || held
        });
        if !withdrawn {
            return Err(no_such_spell(&turn[id], &turn[id].magic.ready, spell));
        }
    }
    let text = format!("{} no longer holds {}.", turn[id].name, listed(spells, "or"));
    turn.tell_numbers(id, Tone::Note, text);
    Ok(())
}
