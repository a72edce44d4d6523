//! A spirit. The rules have no fights between spirits to solve, so it is sized by the party's Essence.

use silvercord_rules::command::{AddSpirit, SheetValues, Threat};
use silvercord_rules::essence::CHARACTER_RANK;
use silvercord_rules::quantity::Essence;
use silvercord_rules::state::{Being, Side};
use silvercord_rules::wording::listed;
use silvercord_rules::{Name, Table};

use crate::Idea;
use crate::tables::{INFLUENCES, LONGINGS, SPIRITS, parse};

/// What a party with no spirits is taken to have.
const USUAL_ESSENCE: i64 = 24;

pub(crate) fn dream(table: &Table, seed: u32, threat: Threat, mut sheet: SheetValues) -> Idea {
    let &[name, first, binding, about] = SPIRITS.row(seed) else { unreachable!("a spirit has four columns") };
    // A lesser spirit is a safe meal, an equal is a temptation, and a greater one is a fight for everybody.
    let (rank, quarters, more_influences) = match threat {
        Threat::Easy => (CHARACTER_RANK.minus(1), 1, 0),
        Threat::Risky => (CHARACTER_RANK, 2, 1),
        Threat::Dangerous => (CHARACTER_RANK.plus(1), 3, 2),
    };
    let party = party_essence(table);
    // A day in our world must not be the end of it.
    let essence = Essence::clamped((party.unwrap_or(USUAL_ESSENCE) * quarters / 4).max(i64::from(rank) + 1));
    let more = (0..more_influences).map(|nth| INFLUENCES.row(seed.wrapping_add(11 * nth))[0]);
    let influences: Vec<Name> = std::iter::once(first).chain(more).map(parse).collect();
    let want = LONGINGS.row(seed)[0];

    let against = party.map(|party| format!(", against the party's {party}")).unwrap_or_default();
    let facts = vec![
        ("Strength", format!("rank {rank} and {essence} Essence{against}")),
        ("Influences", listed(&influences, "and")),
        ("Bound to", binding.to_owned()),
        ("Wants", want.to_owned()),
    ];
    (sheet.rank, sheet.essence, sheet.influence) = (Some(rank), Some(essence), influences);
    (sheet.binding, sheet.note) = (Some(parse(binding)), vec![parse(about), parse(&format!("It wants {want}."))]);
    let command = AddSpirit { sheet: Box::new(sheet), ..AddSpirit::new(parse(name)) }.into();
    Idea { name: parse(name), looks: first.to_owned(), about: about.to_owned(), facts, seed, command }
}

/// What the party's spirits have now or, if none is out, what its characters would have.
fn party_essence(table: &Table) -> Option<i64> {
    let total = |essence: fn(&Being) -> Option<Essence>| {
        let party = table.beings().filter(|(_, being)| being.role.side == Side::Party);
        party.filter_map(|(_, being)| essence(being)).map(i64::from).reduce(|sum, more| sum + more)
    };
    total(|being| Some(being.mind.spirit()?.essence)).or_else(|| total(|being| being.sheet.essence()))
}
