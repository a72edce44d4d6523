//! Spending spells on a roll (A9–A12).

use crate::refusal::{Hint, Refusal, Result, require};
use crate::state::{Being, BeingId, Spell};
use crate::transaction::Transaction;
use crate::value::code::Code;
use crate::value::limits;
use crate::value::name::Name;
use crate::value::quantity::Count;
use crate::value::wording::{counted, listed};

pub(crate) fn no_such_spell(owner: &Being, held: &[Spell], name: &Name) -> Refusal {
    let names = || held.iter().map(|spell| &spell.name);
    let advice =
        if held.is_empty() { "Go without one.".to_owned() } else { format!("Choose from {}.", listed(names(), "or")) };
    let cause = format!("{} has no \"{name}\" left.", owner.name);
    Refusal::unknown(Code::NoSuchSpell, cause, name, names()).hint(Hint::Advice(advice))
}

/// The spells of one being that a roll will use.
pub(crate) struct OfferedSpells {
    owner: BeingId,
    pub spells: Vec<Spell>,
}

impl OfferedSpells {
    /// Finds the spells, and spends nothing yet.
    pub fn choose(tx: &Transaction, owner: BeingId, names: &[Name]) -> Result<Self> {
        let mut held = if names.is_empty() { Vec::new() } else { tx[owner].magic.ready.clone() };
        let take = |name| match Spell::index_in(&held, name) {
            Some(index) => Ok(held.remove(index)),
            None => Err(no_such_spell(&tx[owner], &held, name)),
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
    pub fn burn(&self, tx: &mut Transaction) {
        let (now, spell_hp, round) = (tx.table().clock, tx.table().rules.spell_hp, tx.table().rules.round_seconds);
        for spell in &self.spells {
            let trip = tx.edit_trip(self.owner);
            trip.vitality = trip.vitality.spell_spent(spell_hp);
            let Being { magic, ledger, body, .. } = tx.edit(self.owner);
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
pub(crate) fn within_limit(tx: &Transaction, offered: usize) -> Result {
    let most = tx.table().rules.most_spells();
    require!(
        offered <= most || tx.force,
        TooManySpells,
        format!("One roll may use {}, own and fed together.", counted(most as u64, "spell", "spells")),
        "Offer fewer, or change the house rule."
    );
    Ok(())
}
