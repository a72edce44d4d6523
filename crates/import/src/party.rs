//! A party as a file, to be imported at another table with all that its characters have gained.

use serde::{Deserialize, Serialize};
use silvercord_rules::command::{Action, AddCharacter, Section, Set, SheetValues};
use silvercord_rules::state::{BodyState, Side};
use silvercord_rules::{Command, Name, Table};

use crate::problem::excerpt;
use crate::{Being, Character, Fault, Import, Role, Spell};

#[derive(Serialize, Deserialize)]
struct PartyFile {
    silvercord_party: Vec<Member>,
    /// Those who are cut off from their bodies, and so cannot come.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    stranded: Vec<Name>,
}

#[derive(Serialize, Deserialize)]
struct Member {
    /// The `character` command that adds them.
    character: Command,
    /// The `set` command for what outlasts a trip.
    lasting: Command,
    players: Vec<Name>,
}

/// What a character from another table has beyond a character sheet.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Carried {
    /// Whatever the other fields of [`Character`] do not hold, such as their forms.
    pub sheet: SheetValues,
    pub lasting: SheetValues,
    pub players: Vec<Name>,
}

/// The living characters of a table's party, rested, as a file that [`read`](crate::read) takes.
pub fn party_file(table: &Table) -> String {
    let with_body = |state| {
        let party = table.beings().filter(|(_, being)| being.role.side == Side::Party && !being.role.malignant);
        party.filter(move |(_, being)| being.body_state() == Some(state))
    };
    let stranded = with_body(BodyState::Empty).map(|(_, being)| being.name.clone()).collect();
    let members = with_body(BodyState::Alive).filter_map(|(id, being)| {
        let lasting = Box::new(table.rested_sheet(id, &[Section::Lasting]));
        Some(Member {
            character: table.recipe(id, being.name.clone())?,
            lasting: Set { sheet: lasting, ..Set::new(being.name.clone()) }.into(),
            players: being.role.players.iter().filter_map(|seat| Some(table.seats.get(seat)?.name.clone())).collect(),
        })
    });
    let file = PartyFile { silvercord_party: members.collect(), stranded };
    serde_json::to_string_pretty(&file).expect("a party is plain data") + "\n"
}

pub(crate) fn is_party(text: &str) -> bool {
    pattern!(r#"^\s*\{\s*"silvercord_party""#).is_match(text)
}

pub(crate) fn read(text: &str, import: &mut Import) {
    let PartyFile { silvercord_party: members, stranded } = match serde_json::from_str(text) {
        Ok(file) => file,
        Err(error) => return crate::json::report(&error, 1, import),
    };
    if members.is_empty() {
        import.report(1, None, Fault::EmptyParty);
    }
    for name in stranded {
        import.report(1, None, Fault::Stranded(name));
    }
    let mut lines = (1..).zip(text.lines()).filter(|(_, line)| line.trim_start().starts_with("\"character\":"));
    for Member { character, lasting, players } in members {
        let line = lines.next().map_or(1, |(line, _)| line);
        match (&character.action, lasting.action) {
            (Action::AddCharacter(added), Action::Set(lasting)) => {
                import.beings.push(being(added.clone(), *lasting.sheet, players, line))
            }
            _ => import.report(
                line,
                None,
                Fault::unreadable("The character", &excerpt(&character.to_string()), "Save the party again."),
            ),
        }
    }
}

fn being(AddCharacter { name, sheet }: AddCharacter, lasting: SheetValues, players: Vec<Name>, line: usize) -> Being {
    let carried = Some(Box::new(Carried { sheet: (*sheet).clone(), lasting, players }));
    let SheetValues { level, class, silver, mana, mental, con_bonus, knack, specialty, goal, npc, .. } = *sheet;
    let (has_no_spells, knacks, specialties, goals) = (sheet.spell.is_empty(), knack, specialty, goal);
    let character = Character {
        level,
        class,
        silver,
        mana,
        mental,
        con_bonus,
        knacks,
        specialties,
        goals,
        has_no_spells,
        is_npc: npc,
        carried,
    };
    let spells = sheet.spell.into_iter().map(|spell| Spell { name: spell.name, level: spell.level }).collect();
    let (int, wis, cha) = (sheet.int, sheet.wis, sheet.cha);
    Being {
        name,
        line,
        role: Role::Character(character),
        int,
        wis,
        cha,
        spells,
        assumed: Vec::new(),
        suggested: Vec::new(),
    }
}
