//! The commands that bring imported beings to a table.

use std::collections::{HashMap, HashSet};

use serde::Serialize;
use silvercord_rules::clock::Span;
use silvercord_rules::command::{AddCharacter, AddMonster, Set, SheetField, SheetValues, SpellLikeAbility};
use silvercord_rules::state::{Nature, Spell};
use silvercord_rules::{Command, Name, Table};

use crate::{Assumption, Being, Character, Hint, Monster, Power, Role};

/// What an import does with one being.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Step {
    /// Its name at the table.
    pub name: Name,
    pub effect: Effect,
    /// The command that does it. An update with nothing to say has none.
    #[serde(rename = "line")]
    pub command: Option<Command>,
}

/// How a being reaches the table.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Effect {
    /// It is added under its own name.
    Add,
    /// Its name is taken, so it is added with a number after it.
    Number,
    /// It updates the character of that name.
    Update,
}

/// A step for each being, in order.
pub fn plan(table: &Table, beings: &[Being]) -> Vec<Step> {
    let mut updatable: HashMap<&str, Nature> = table.beings().map(|(_, it)| (it.name.key(), it.sheet.nature)).collect();
    let mut taken: HashSet<String> = updatable.keys().map(|key| (*key).to_owned()).collect();
    let imported: HashSet<&str> = beings.iter().map(|being| being.name.key()).collect();
    let mut last_numbers: HashMap<&str, usize> = HashMap::new();
    let mut steps = Vec::with_capacity(beings.len());
    for being in beings {
        let name = &being.name;
        let is_update = match (&being.role, updatable.get(name.key())) {
            (Role::Character(_), Some(Nature::Npc)) => true,
            // A module's NPC must not overwrite a player's character who shares the name.
            (Role::Character(_), Some(Nature::Character)) => !being.is_npc(),
            _ => false,
        };
        steps.push(if is_update {
            updatable.remove(name.key());
            Step { name: name.clone(), effect: Effect::Update, command: being.update() }
        } else if taken.insert(name.key().to_owned()) {
            Step { name: name.clone(), effect: Effect::Add, command: Some(being.command()) }
        } else {
            let number = last_numbers.entry(name.key()).or_insert(1);
            let name = loop {
                *number += 1;
                let name = name.numbered(*number);
                if !imported.contains(name.key()) && taken.insert(name.key().to_owned()) {
                    break name;
                }
            };
            Step { command: Some(being.command_as(&name)), name, effect: Effect::Number }
        });
    }
    steps
}

/// The commands of one import, for [`Game::play_all`](silvercord_rules::Game::play_all) to run as one undo.
pub fn commands(table: &Table, beings: &[Being]) -> Vec<Command> {
    plan(table, beings).into_iter().filter_map(|step| step.command).collect()
}

impl Being {
    /// The `monster` or `character` command that adds it, with the suggestions that are confirmed.
    pub fn command(&self) -> Command {
        self.command_as(&self.name)
    }

    /// The `set` command that updates a character of this name. Their forms stay, and so does all that the file omits.
    pub fn update(&self) -> Option<Command> {
        let Role::Character(character) = &self.role else { return None };
        let clear = character.has_no_spells.then_some(SheetField::spell).into_iter().collect();
        let set = Set { being: self.name.clone(), clear, sheet: Box::new(self.character_values(character)) };
        (set != Set::new(self.name.clone())).then(|| set.into())
    }

    fn is_npc(&self) -> bool {
        self.assumed.contains(&Assumption::Npc)
    }

    fn command_as(&self, name: &Name) -> Command {
        match &self.role {
            Role::Monster(monster) => {
                // Rulings on forms then hold for every copy.
                let form = (*name != self.name).then(|| self.name.clone());
                let sheet = Box::new(SheetValues { form, ..self.monster_values(monster) });
                AddMonster { sheet, ..AddMonster::new(name.clone()) }.into()
            }
            Role::Character(character) => {
                let sheet = Box::new(SheetValues { npc: self.is_npc(), ..self.character_values(character) });
                AddCharacter { name: name.clone(), sheet }.into()
            }
        }
    }

    fn scores(&self) -> SheetValues {
        SheetValues { int: self.int, wis: self.wis, cha: self.cha, ..SheetValues::default() }
    }

    fn monster_values(&self, monster: &Monster) -> SheetValues {
        let mut values = SheetValues {
            hd: Some(monster.hit_dice.into()),
            kind: monster.kind,
            best: monster.best,
            worst: monster.worst,
            ability: monster.abilities.iter().map(ability).collect(),
            ..self.scores()
        };
        for suggestion in self.suggested.iter().filter(|it| it.confirmed) {
            match &suggestion.hint {
                Hint::Kind(kind) => values.kind = Some(*kind),
                Hint::Scores { best, worst } => (values.best, values.worst) = (Some(*best), Some(*worst)),
                Hint::Ability(power) => values.ability.push(ability(power)),
            }
        }
        values
    }

    fn character_values(&self, character: &Character) -> SheetValues {
        SheetValues {
            level: character.level,
            class: character.class.clone(),
            spell: self
                .spells
                .iter()
                .map(|it| Spell { name: it.name.clone(), level: it.level, refresh: None })
                .collect(),
            silver: character.silver,
            mana: character.mana,
            mental: character.mental,
            con_bonus: character.con_bonus,
            knack: character.knacks.clone(),
            specialty: character.specialties.clone(),
            goal: character.goals.clone(),
            ..self.scores()
        }
    }
}

fn ability(power: &Power) -> SpellLikeAbility {
    SpellLikeAbility { name: power.name.clone(), rate: power.rate.unwrap_or(Span::DAY) }
}
