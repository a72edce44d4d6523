//! A being as a row of cells that the referee can correct. A cell takes whatever a file could have said there.

use std::fmt::Display;
use std::str::FromStr;

use silvercord_rules::limits::{LIST_ITEMS, SPELLS};
use silvercord_rules::quantity::Level;

use crate::entry::words;
use crate::label::Field;
use crate::{Assumption, Being, Character, Fault, Monster, Role, class, rate, spells, value};

/// One column of the preview.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Cell {
    Name,
    /// One of [`Cell::ROLES`].
    Role,
    /// A monster's hit dice, or a character's level.
    Level,
    Int,
    Wis,
    Cha,
    /// A monster's abilities, or a character's spells.
    Magic,
}

impl Cell {
    /// In the order in which corrections are made, since the role decides what the later ones mean.
    pub const ALL: [Self; 7] = [Self::Name, Self::Role, Self::Level, Self::Int, Self::Wis, Self::Cha, Self::Magic];
    pub const ROLES: [&str; 3] = [MONSTER, CHARACTER, NPC];

    /// The cell for a score, or else for a level or hit dice.
    pub(crate) fn of(field: Field) -> Self {
        match field {
            Field::Int => Self::Int,
            Field::Wis => Self::Wis,
            Field::Cha => Self::Cha,
            _ => Self::Level,
        }
    }
}

const MONSTER: &str = "monster";
const CHARACTER: &str = "character";
const NPC: &str = "NPC";

impl Being {
    /// What a cell shows, which [`Being::correct`] reads back.
    pub fn cell(&self, cell: Cell) -> String {
        match (cell, &self.role) {
            (Cell::Name, _) => self.name.to_string(),
            (Cell::Role, Role::Monster(_)) => MONSTER.to_owned(),
            (Cell::Role, Role::Character(_)) => if self.is_npc() { NPC } else { CHARACTER }.to_owned(),
            (Cell::Level, _) => joined(self.level()),
            (Cell::Int, _) => joined(self.int),
            (Cell::Wis, _) => joined(self.wis),
            (Cell::Cha, _) => joined(self.cha),
            (Cell::Magic, Role::Monster(monster)) => joined(&monster.abilities),
            (Cell::Magic, Role::Character(_)) => joined(&self.spells),
        }
    }

    /// Puts what the referee typed in a cell, in place of what was read or assumed there.
    pub fn correct(&mut self, cell: Cell, text: &str) -> Result<(), Fault> {
        let text = text.trim();
        match (cell, &mut self.role) {
            (Cell::Name, _) => self.name = words("The name", text)?,
            (Cell::Role, _) => self.set_role(text),
            (Cell::Level, Role::Monster(monster)) => monster.hit_dice = value::hit_dice(text)?.0,
            (Cell::Level, Role::Character(character)) => character.level = optional("Level", text)?,
            (Cell::Int, _) => self.int = optional("Intelligence", text)?,
            (Cell::Wis, _) => self.wis = optional("Wisdom", text)?,
            (Cell::Cha, _) => self.cha = optional("Charisma", text)?,
            (Cell::Magic, Role::Monster(monster)) => {
                monster.abilities = at_most(LIST_ITEMS, "abilities", rate::powers(text).into_iter())?;
            }
            (Cell::Magic, Role::Character(character)) => {
                let class = character.class.as_ref().and_then(|class| class::caster(class.as_str()));
                let copies = spells::read(text, None)
                    .into_iter()
                    .flat_map(|it| std::iter::repeat_n(it.to_spell(class), it.copies));
                self.spells = at_most(SPELLS, "spells", copies)?;
                character.has_no_spells = self.spells.is_empty();
            }
        }
        self.assumed.retain(|assumption| assumption.cell() != Some(cell));
        if self.fits_a_command() { Ok(()) } else { Err(Fault::LongEntry) }
    }

    fn level(&self) -> Option<Level> {
        match &self.role {
            Role::Monster(monster) => Some(monster.hit_dice),
            Role::Character(character) => character.level,
        }
    }

    fn set_role(&mut self, role: &str) {
        let level = self.level();
        match (&mut self.role, role) {
            (Role::Monster(_), MONSTER) => {}
            (Role::Character(_), MONSTER) => {
                let hit_dice = level.unwrap_or(Level::MIN).max(Level::clamped(1));
                let power = |spell: crate::Spell| crate::Power { name: spell.name, rate: None };
                let abilities = self.spells.drain(..).map(power).take(LIST_ITEMS).collect();
                self.role =
                    Role::Monster(Monster { hit_dice, kind: None, best: None, worst: None, abilities, about: None });
                self.assumed = vec![Assumption::Native];
            }
            (Role::Monster(_), _) => {
                self.role = Role::Character(Character { level, is_npc: role == NPC, ..Character::default() });
                (self.assumed, self.suggested) = Default::default();
            }
            (Role::Character(character), _) => character.is_npc = role == NPC,
        }
    }
}

impl Assumption {
    /// The cell that it filled.
    fn cell(&self) -> Option<Cell> {
        use Assumption::*;
        match self {
            NameFromFile | NameFromHeading => Some(Cell::Name),
            Npc => Some(Cell::Role),
            LowestHitDice(_) | OneHitDie(_) | DiceFromPoints(_) | LevelIsHitDice | HighestLevel(_) | FirstLevel => {
                Some(Cell::Level)
            }
            UsualSpellLevels(_) | KnownSpellsPassedOver => Some(Cell::Magic),
            AgesPassedOver | UsualScores | Native => None,
        }
    }
}

fn joined(values: impl IntoIterator<Item: Display>) -> String {
    values.into_iter().map(|value| value.to_string()).collect::<Vec<_>>().join(", ")
}

fn optional<T: FromStr<Err: Display>>(what: &'static str, text: &str) -> Result<Option<T>, Fault> {
    (!text.is_empty()).then(|| value::quantity(what, text)).transpose()
}

fn at_most<T>(most: usize, what: &'static str, items: impl Iterator<Item = Result<T, Fault>>) -> Result<Vec<T>, Fault> {
    let items: Vec<T> = items.take(most + 1).collect::<Result<_, _>>()?;
    if items.len() > most { Err(Fault::LongList { what, most }) } else { Ok(items) }
}
