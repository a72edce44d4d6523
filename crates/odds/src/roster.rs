//! From the beings at a table to a fight.

use std::collections::BTreeMap;

use silvercord_rules::combat::{Axis, Edge};
use silvercord_rules::state::{Being, BeingId, Slot, Spell, Trip};
use silvercord_rules::{Code, Lineup, Name, Refusal, Table, Tactic, command};

use crate::fight::{Attack, Condition, Fight, Fighter, Side};
use crate::limits;
use crate::spells::Spells;

/// What it takes to name a fighter and its spells.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) struct Member {
    pub name: Name,
    pub hidden: bool,
    pub spells: Vec<Spell>,
}

impl Member {
    /// The command with which it makes an attack.
    pub fn command(&self, victim: &Self, attack: &Attack, axis: Axis) -> command::Attack {
        let (cord, spend, feed) = (attack.on_cord, self.spell_names(attack.own), victim.spell_names(attack.fed));
        command::Attack { cord, spend, feed, ..command::Attack::new(self.name.clone(), victim.name.clone(), axis) }
    }

    /// Its spells at these levels, as a command names them.
    fn spell_names(&self, levels: Spells) -> Vec<Name> {
        let name = |spell: &Spell| {
            let ambiguous = self.spells.iter().any(|other| other.name == spell.name && other.level != spell.level);
            if ambiguous { spell.name.with_level(spell.level) } else { spell.name.clone() }
        };
        levels.among(&self.spells).iter().map(name).collect()
    }
}

/// The beings of a lineup, in the order of a [`Fight`].
pub(crate) struct Roster<'t> {
    table: &'t Table,
    party: usize,
    pub ids: Vec<BeingId>,
    pub beings: Vec<&'t Being>,
    trips: Vec<Trip>,
}

impl<'t> Roster<'t> {
    pub fn new(table: &'t Table, lineup: &Lineup) -> Result<Self, Refusal> {
        let ids = [lineup.party.as_slice(), &lineup.foes].concat();
        if ids.len() > limits::FIGHTERS {
            let (count, most) = (ids.len(), limits::FIGHTERS);
            let message = format!("{count} beings stand here, and the odds take up to {most}. Move some of them away.");
            return Err(Refusal::new(Code::Limit, message));
        }
        let beings: Vec<&Being> = ids.iter().map(|&id| &table[id]).collect();
        let trips = beings.iter().map(|being| being.mind.astral().cloned().or_else(|| being.arrival()));
        let trips = trips.collect::<Option<_>>().expect("the rules let only those who can arrive into a lineup");
        Ok(Self { table, party: lineup.party.len(), trips, ids, beings })
    }

    pub fn cast(&self) -> Vec<Member> {
        let member = |being: &&Being| Member {
            name: being.name.clone(),
            hidden: being.role.hidden,
            spells: being.magic.ready.clone(),
        };
        self.beings.iter().map(member).collect()
    }

    /// The place of a being of the lineup.
    pub fn fighter(&self, being: BeingId) -> usize {
        self.ids.iter().position(|&id| id == being).expect("a being is in its own lineup")
    }

    /// The fight, with each being's own tactic unless one is given for its side.
    pub fn fight(&self, tactics: [Option<Tactic>; 2]) -> Fight {
        let fighters = self.beings.iter().zip(&self.trips).map(|(being, trip)| {
            let spells = being.magic.ready.iter().map(|spell| spell.level).collect();
            let scores = being.scores().expect("whoever has a trip has scores");
            let condition = Condition { spells, cord: trip.cord, vitality: trip.vitality };
            Fighter { scores, condition, tactic: being.sheet.tactic }
        });
        let (party, edges, rules) = (self.party, self.edges(None), self.table.rules.clone());
        let fight = Fight { fighters: fighters.collect(), party, edges, rules };
        let given = Side::BOTH.into_iter().zip(tactics).filter_map(|(side, tactic)| Some((side, tactic?)));
        given.fold(fight, |fight, (side, tactic)| fight.with_tactic(side, tactic))
    }

    /// The edges from the remembered rulings, perhaps after one fighter has shifted to another form.
    pub fn edges(&self, shifted: Option<(usize, &Name)>) -> BTreeMap<(usize, usize), Edge> {
        let form = |fighter: usize| shifted.filter(|it| it.0 == fighter).map_or(&self.trips[fighter].form, |it| it.1);
        let pairs = (0..self.party).flat_map(|a| (self.party..self.ids.len()).flat_map(move |b| [(a, b), (b, a)]));
        let edges = pairs.map(|(a, b)| ((a, b), self.table.edge(form(a), form(b))));
        edges.filter(|&(_, edge)| edge != Edge::None).collect()
    }

    /// Who attacks in what order, from this fighter's attack to the end of the round.
    ///
    /// Outside an encounter, or once it has attacked, it is taken to open a new round for its side.
    pub fn under_way(&self, attacker: usize) -> Vec<usize> {
        let mut rest: Vec<usize> = (0..self.ids.len()).filter(|&other| other != attacker).collect();
        rest.sort_by_key(|&other| (other < self.party) != (attacker < self.party));
        if let Some(encounter) = self.table.encounter.as_ref().filter(|_| !self.beings[attacker].used.attacked) {
            let turn_of = |fighter: usize| {
                let slots = [Slot::Being(self.ids[fighter]), Slot::Side(self.beings[fighter].role.side)];
                let turn = encounter.order.iter().position(|slot| slots.contains(slot));
                turn.filter(|_| !encounter.late.contains(&self.ids[fighter])).unwrap_or(usize::MAX)
            };
            rest.retain(|&other| !self.beings[other].used.attacked && turn_of(other) >= encounter.turn);
            rest.sort_by_key(|&other| turn_of(other));
        }
        rest.insert(0, attacker);
        rest
    }
}

impl Fight {
    /// The fight that a lineup would have, with each being's own tactic.
    pub fn at(table: &Table, lineup: &Lineup) -> Result<Self, Refusal> {
        Ok(Roster::new(table, lineup)?.fight([None; 2]))
    }
}
