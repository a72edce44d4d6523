//! The command lines that bring imported beings to a table.

use std::collections::{HashMap, HashSet};

use serde::Serialize;
use silvercord_rules::clock::Span;
use silvercord_rules::state::Nature;
use silvercord_rules::{Draft, Name, Table};

use crate::{Assumption, Being, Character, Hint, Monster, Power, Role};

/// What an import does with one being.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Step {
    /// Its name at the table.
    pub name: Name,
    pub effect: Effect,
    /// The line that does it. An update with nothing to say has none.
    pub line: Option<String>,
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
            Step { name: name.clone(), effect: Effect::Update, line: being.update() }
        } else if taken.insert(name.key().to_owned()) {
            Step { name: name.clone(), effect: Effect::Add, line: Some(being.command()) }
        } else {
            let number = last_numbers.entry(name.key()).or_insert(1);
            let name = loop {
                *number += 1;
                let name = name.numbered(*number);
                if !imported.contains(name.key()) && taken.insert(name.key().to_owned()) {
                    break name;
                }
            };
            Step { line: Some(being.command_as(&name)), name, effect: Effect::Number }
        });
    }
    steps
}

/// The lines of one import, for [`Game::play_all`](silvercord_rules::Game::play_all) to run as one undo.
pub fn lines(table: &Table, beings: &[Being]) -> Vec<String> {
    plan(table, beings).into_iter().filter_map(|step| step.line).collect()
}

impl Being {
    /// The `monster` or `character` line that adds it, with the suggestions that are confirmed.
    pub fn command(&self) -> String {
        self.command_as(&self.name)
    }

    /// The `set` line that updates a character of this name. Their forms stay, and so does all that the file omits.
    pub fn update(&self) -> Option<String> {
        let Role::Character(character) = &self.role else { return None };
        let bare = Draft::new("set").word(&self.name);
        let cleared = character.has_no_spells.then_some("spells");
        let line = self.with_character(bare.clone(), character).flags("clear", cleared).to_string();
        (line != bare.to_string()).then_some(line)
    }

    fn is_npc(&self) -> bool {
        self.assumed.contains(&Assumption::Npc)
    }

    fn command_as(&self, name: &Name) -> String {
        let draft = match &self.role {
            Role::Monster(monster) => {
                // Rulings on forms then hold for every copy.
                let form = (*name != self.name).then_some(&self.name);
                self.with_monster(Draft::new("monster").word(name), monster).flags("form", form)
            }
            Role::Character(character) => {
                let draft = self.with_character(Draft::new("character").word(name), character);
                if self.is_npc() { draft.switch("npc") } else { draft }
            }
        };
        draft.to_string()
    }

    fn with_scores(&self, draft: Draft) -> Draft {
        draft.flags("int", self.int).flags("wis", self.wis).flags("cha", self.cha)
    }

    fn with_monster(&self, draft: Draft, monster: &Monster) -> Draft {
        let draft = self.with_scores(draft.flag("hd", monster.hit_dice));
        let draft = draft.flags("kind", monster.kind).flags("best", monster.best).flags("worst", monster.worst);
        let draft = draft.flags("ability", monster.abilities.iter().map(ability));
        self.suggested.iter().filter(|it| it.confirmed).fold(draft, |draft, suggestion| match &suggestion.hint {
            Hint::Kind(kind) => draft.flag("kind", kind),
            Hint::Scores { best, worst } => draft.flag("best", best).flag("worst", worst),
            Hint::Ability(power) => draft.flag("ability", ability(power)),
        })
    }

    fn with_character(&self, draft: Draft, character: &Character) -> Draft {
        self.with_scores(draft.flags("level", character.level).flags("class", &character.class))
            .flags("spell", self.spells.iter().map(|spell| format!("{}:{}", spell.name, spell.level)))
            .flags("silver", character.silver)
            .flags("mana", character.mana)
            .flags("mental", character.mental)
            .flags("con-bonus", character.con_bonus)
            .flags("knack", &character.knacks)
            .flags("specialty", &character.specialties)
            .flags("goal", &character.goals)
    }
}

/// With its rate always written, a colon in the name cannot be taken for one.
fn ability(power: &Power) -> String {
    format!("{}:{}", power.name, power.rate.unwrap_or(Span::DAY))
}
