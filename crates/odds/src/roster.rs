//! From the beings at a table to a fight.

use silvercord_rules::combat::Edge;
use silvercord_rules::state::{Being, BeingId, Slot, Trip};
use silvercord_rules::{Code, Lineup, Refusal, Table, Tactic};

use crate::fight::{Condition, Fight, Fighter};
use crate::limits;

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

    pub fn fight(&self, tactics: [Tactic; 2]) -> Fight {
        let fighters = self.beings.iter().zip(&self.trips).map(|(being, trip)| {
            let spells = being.magic.ready.iter().map(|spell| spell.level).collect();
            let scores = being.scores().expect("whoever has a trip has scores");
            Fighter { scores, condition: Condition { spells, cord: trip.cord, vitality: trip.vitality } }
        });
        let pairs = (0..self.party).flat_map(|a| (self.party..self.ids.len()).flat_map(move |b| [(a, b), (b, a)]));
        let edges = pairs.map(|(a, b)| ((a, b), self.table.edge(&self.trips[a].form, &self.trips[b].form)));
        Fight {
            fighters: fighters.collect(),
            party: self.party,
            edges: edges.filter(|&(_, edge)| edge != Edge::None).collect(),
            tactics,
            rules: self.table.rules.clone(),
        }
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
