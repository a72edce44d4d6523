//! The commands that bring imported beings to a table.

use std::collections::{HashMap, HashSet};

use serde::Serialize;
use silvercord_rules::clock::Span;
use silvercord_rules::command::{
    AddCharacter, AddMonster, AddSeat, Assign, Set, SetSide, SheetField, SheetValues, SpellLikeAbility,
};
use silvercord_rules::limits::LINE_BYTES;
use silvercord_rules::state::{Nature, PlaceId, Side, Spell};
use silvercord_rules::{Command, Name, Table};

use crate::{Being, Carried, Character, Hint, Monster, Power, Role, limits};

/// What an import does with one being.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Step {
    /// Its name at the table.
    pub name: Name,
    pub effect: Effect,
    /// The command that does it. An update with nothing to say has none.
    #[serde(rename = "line")]
    pub command: Option<Command>,
    /// What else a character from another table needs: what outlasts a trip, and their players.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub then: Vec<Command>,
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

/// A step for each being, in order. Monsters appear with the party, as summoned ones do.
pub fn plan(table: &Table, beings: &[Being]) -> Vec<Step> {
    let mut updatable: HashMap<&str, Nature> = table.beings().map(|(_, it)| (it.name.key(), it.sheet.nature)).collect();
    // A hidden namesake gives way, or the number on the newcomer would betray it (V4).
    let seen = table.beings().filter(|(_, it)| !it.role.hidden);
    let mut taken: HashSet<String> = seen.map(|(_, it)| it.name.key().to_owned()).collect();
    let imported: HashSet<&str> = beings.iter().map(|being| being.name.key()).collect();
    let mut last_numbers: HashMap<&str, usize> = HashMap::new();
    let party_place = Some(table.party_place()).filter(|it| *it != PlaceId::THRESHOLD).map(|it| &table[it].name);
    let mut steps = Vec::with_capacity(beings.len());
    for being in beings {
        let name = &being.name;
        let is_update = match (&being.role, updatable.get(name.key())) {
            (Role::Character(_), Some(Nature::Npc)) => true,
            // A module's NPC must not overwrite a player's character who shares the name.
            (Role::Character(_), Some(Nature::Character)) => !being.is_npc(),
            _ => false,
        };
        let (name, effect, command) = if is_update {
            updatable.remove(name.key());
            (name.clone(), Effect::Update, being.update())
        } else if taken.insert(name.key().to_owned()) {
            (name.clone(), Effect::Add, Some(being.command_as(name, party_place)))
        } else {
            let is_free = |name: &Name| !imported.contains(name.key()) && taken.insert(name.key().to_owned());
            let name = next_free(name, last_numbers.entry(name.key()).or_insert(1), is_free);
            (name.clone(), Effect::Number, Some(being.command_as(&name, party_place)))
        };
        let then = being.carried().map_or(Vec::new(), |carried| follow_ups(carried, &name, table));
        steps.push(Step { name, effect, command, then });
    }
    steps
}

/// Gives a character what has outlasted their trips, their side and their players.
fn follow_ups(carried: &Carried, name: &Name, table: &Table) -> Vec<Command> {
    let here = table.being_named(name).map(|id| &table[id]);
    let SheetValues { permanent_essence, sanity_attacks, lifetime_influences, projected, .. } = carried.lasting;
    let ledger = here.map(|being| being.ledger.clone()).unwrap_or_default();
    let lasting = SheetValues {
        permanent_essence: permanent_essence.filter(|it| *it != ledger.permanent_essence),
        sanity_attacks: sanity_attacks.filter(|it| *it != ledger.sanity_attacks),
        lifetime_influences: lifetime_influences.filter(|it| *it != ledger.lifetime_influences),
        projected: projected && !ledger.has_projected,
        ..SheetValues::default()
    };
    let mut commands = Vec::new();
    if lasting != SheetValues::default() {
        commands.push(Set { sheet: Box::new(lasting), ..Set::new(name.clone()) }.into());
    }
    if carried.sheet.npc {
        commands.push(SetSide::new(name.clone(), Side::Party).into());
    }
    for player in &carried.players {
        if !here.zip(table.seat_named(player)).is_some_and(|(being, seat)| being.is_played_by(seat)) {
            commands.push(Assign::new(name.clone(), player.clone()).into());
        }
    }
    commands
}

impl Step {
    /// All that it takes, in order.
    pub fn commands(&self) -> impl Iterator<Item = &Command> {
        self.command.iter().chain(&self.then)
    }
}

/// The name with the first number after `last` that is free, which then becomes the last.
pub(crate) fn next_free(stem: &Name, last: &mut usize, mut is_free: impl FnMut(&Name) -> bool) -> Name {
    loop {
        *last += 1;
        let name = stem.numbered(*last);
        if is_free(&name) {
            return name;
        }
    }
}

/// Seats the players of characters from another table. A seat is never undone, so each of these comes first, by itself.
pub fn seatings(table: &Table, beings: &[Being]) -> Vec<Command> {
    let players = beings.iter().filter_map(Being::carried).flat_map(|carried| &carried.players);
    let mut seen = HashSet::new();
    let new = players.filter(|player| table.seat_named(player).is_none() && seen.insert(player.key()));
    new.map(|player| AddSeat::new(player.clone()).into()).collect()
}

/// The commands of one import, for [`Game::play_all`](silvercord_rules::Game::play_all) to run as one undo.
pub fn commands(table: &Table, beings: &[Being]) -> Vec<Command> {
    plan(table, beings).iter().flat_map(Step::commands).cloned().collect()
}

impl Being {
    /// The `monster` or `character` command that adds it, with the suggestions that are confirmed.
    pub fn command(&self) -> Command {
        self.command_as(&self.name, None)
    }

    /// The `set` command that updates a character of this name. Their forms stay, and so does all that the file omits.
    pub fn update(&self) -> Option<Command> {
        let Role::Character(character) = &self.role else { return None };
        let clear = character.has_no_spells.then_some(SheetField::spell).into_iter().collect();
        let values =
            SheetValues { weakness: Vec::new(), note: Vec::new(), npc: false, ..self.character_values(character) };
        let set = Set { being: self.name.clone(), clear, sheet: Box::new(values) };
        (set != Set::new(self.name.clone())).then(|| set.into())
    }

    pub(crate) fn is_npc(&self) -> bool {
        matches!(&self.role, Role::Character(character) if character.is_npc)
    }

    fn carried(&self) -> Option<&Carried> {
        if let Role::Character(character) = &self.role { character.carried.as_deref() } else { None }
    }

    /// A command that the rules refuse would take the rest of the import with it.
    pub(crate) fn fits_a_command(&self) -> bool {
        const ROOM_FOR_SUGGESTIONS: usize = 100 * limits::SUGGESTED_ABILITIES;
        let has_no_lists = matches!(&self.role, Role::Monster(monster) if monster.abilities.is_empty());
        has_no_lists || self.command().to_string().len() + ROOM_FOR_SUGGESTIONS <= LINE_BYTES
    }

    fn command_as(&self, name: &Name, monsters_place: Option<&Name>) -> Command {
        match &self.role {
            Role::Monster(monster) => {
                // Rulings on forms then hold for every copy.
                let form = (*name != self.name).then(|| self.name.clone());
                let sheet = Box::new(SheetValues { form, at: monsters_place.cloned(), ..self.monster_values(monster) });
                AddMonster { sheet, ..AddMonster::new(name.clone()) }.into()
            }
            Role::Character(character) => {
                let sheet = Box::new(SheetValues { npc: self.is_npc(), ..self.character_values(character) });
                AddCharacter { name: name.clone(), sheet }.into()
            }
        }
    }

    fn scores(&self) -> SheetValues {
        SheetValues {
            int: self.int,
            wis: self.wis,
            cha: self.cha,
            ..self.carried().map(|it| it.sheet.clone()).unwrap_or_default()
        }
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
