//! Every state that one side can reach, and the moves between them.
//!
//! An attack has two halves: what the attacker spends, and what happens to the victim. Each half touches one side, so
//! the sides are explored apart, and only here is anything hashed.

use std::ops::Range;

use silvercord_rules::Tactic;

use super::found::Found;
use super::schedule::{Schedule, Turn, Turns};
use crate::chances::Chances;
use crate::fight::{Attack, Condition, Fight, Side};
use crate::limits;
use crate::spells::Spells;

/// The state of a side with nobody standing.
pub(super) const WIPED_OUT: usize = 0;

/// One side's half of an attack. Two halves add up: their aims, ranks and spells are summed.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Move {
    /// This side's state after a miss.
    pub miss: u32,
    /// This side's state after a hit.
    pub hit: u32,
    /// See [`Chances`].
    pub aim: u16,
    /// Among equals, the lowest rank is taken.
    pub rank: u16,
    /// Spells that this side loses.
    pub spells: u8,
    /// The member that it touches.
    pub member: u8,
    /// Whether a hit breaks a cord.
    pub cuts: bool,
}

/// States are numbered so that every move leads down, from the start at the top to [`WIPED_OUT`].
#[derive(Debug)]
pub(super) struct Graph {
    pub side: Side,
    pub members: Range<usize>,
    /// For each state, the turns that can find the side in it.
    pub live: Vec<Turns>,
    /// For each state, a bit for each member that stands.
    standing: Vec<u64>,
    /// For each state, a range of moves for each lane.
    spans: Vec<(u32, u32)>,
    moves: Vec<Move>,
}

impl Graph {
    pub fn states(&self) -> usize {
        self.live.len()
    }

    pub fn start(&self) -> usize {
        self.states() - 1
    }

    /// Each member's attacks have a lane, and the enemy's attacks share the last.
    pub fn lanes(&self) -> usize {
        self.members.len() + 1
    }

    pub fn lane(&self, turn: &Turn) -> usize {
        if turn.side == self.side { turn.attacker - self.members.start } else { self.members.len() }
    }

    /// Empty for a member that is down.
    #[inline]
    pub fn moves(&self, state: usize, lane: usize) -> &[Move] {
        let (from, to) = self.spans[state * self.lanes() + lane];
        &self.moves[from as usize..to as usize]
    }

    pub fn stands(&self, state: u32, member: u8) -> bool {
        self.standing[state as usize] >> member & 1 == 1
    }

    pub fn most_moves(&self) -> usize {
        self.spans.iter().map(|(from, to)| (to - from) as usize).max().unwrap_or(0)
    }

    /// Gives each state a berth in a table, which it needs only as far up as the highest state that leads to it.
    pub fn berths(&self) -> Vec<u32> {
        const UNSET: u32 = u32::MAX;
        let mut berths = vec![UNSET; self.states()];
        (berths[WIPED_OUT], berths[self.start()]) = (0, 1);
        let (mut vacated, mut unused) = (Vec::new(), 2..);
        for state in (1..self.states()).rev() {
            for half in (0..self.lanes()).flat_map(|lane| self.moves(state, lane)) {
                for end in [half.miss as usize, half.hit as usize] {
                    if berths[end] == UNSET {
                        berths[end] = vacated.pop().or_else(|| unused.next()).unwrap_or(UNSET);
                    }
                }
            }
            vacated.push(berths[state]);
        }
        berths
    }

    /// Explores a side, or gives up if it has more than `most_states` or too many moves.
    pub fn explore(
        fight: &Fight,
        chances: &Chances,
        schedule: &Schedule,
        side: Side,
        most_states: u64,
    ) -> Option<Self> {
        let members = fight.members(side);
        let graph = Self { side, members, live: vec![], standing: vec![], spans: vec![], moves: vec![] };
        let mut explorer =
            Explorer { fight, chances, graph, found: Found::new(fight.members(side).len()), waiting: Vec::new() };
        let mut state: Vec<Condition> = fight.conditions(side).collect();
        explorer.found.draft(&state).fill(Condition::DEFEATED);
        explorer.number_draft();
        explorer.found.draft(&state);
        let start = explorer.number_draft();
        explorer.graph.live[start as usize] = schedule.first;

        let by_lane: Vec<Turns> =
            (0..explorer.graph.lanes()).map(|lane| schedule.select(|turn| explorer.graph.lane(turn) == lane)).collect();
        // Moves only lower reserves, so by a state's turn all that leads to it has been seen.
        for reserves in (1..explorer.waiting.len()).rev() {
            for number in std::mem::take(&mut explorer.waiting[reserves]) {
                state.copy_from_slice(explorer.found.get(number));
                explorer.expand(number as usize, &state, schedule, &by_lane)?;
                if explorer.graph.states() as u64 > most_states {
                    return None;
                }
            }
        }
        Some(explorer.sorted())
    }
}

/// What a member of `side` may spend of its own.
pub(super) fn efforts(fight: &Fight, side: Side, member: &Condition) -> impl Iterator<Item = Spells> + use<> {
    let most = if fight.tactic(side) == Tactic::Best { fight.rules.most_spells() } else { 0 };
    member.spells.selections(most)
}

/// What the enemy may do to `side` in this state.
pub(super) fn openings(
    fight: &Fight,
    side: Side,
    state: &[Condition],
    mut each: impl FnMut(Attack) -> Option<()>,
) -> Option<()> {
    let attack = |victim, on_cord, fed| Attack { victim, on_cord, own: Spells::NONE, fed };
    let mut standing = fight.members(side).zip(state).filter(|(_, member)| member.is_standing());
    let (first, condition) = standing.clone().next()?;
    match fight.tactic(side.enemy()) {
        Tactic::Plain => each(attack(first, false, Spells::NONE)),
        Tactic::Greedy => each(attack(first, false, fight.greedy_meal(condition))),
        Tactic::Cords => {
            let tethered = standing.find(|(_, member)| member.cord.is_intact()).map(|(victim, _)| victim);
            each(attack(tethered.unwrap_or(first), tethered.is_some(), Spells::NONE))
        }
        Tactic::Best => standing.try_for_each(|(victim, member)| {
            member.spells.selections(fight.rules.most_spells()).try_for_each(|fed| each(attack(victim, false, fed)))
        }),
    }
}

struct Explorer<'a> {
    fight: &'a Fight,
    chances: &'a Chances,
    graph: Graph,
    found: Found,
    /// States not yet expanded, by their reserves.
    waiting: Vec<Vec<u32>>,
}

impl Explorer<'_> {
    fn expand(&mut self, number: usize, state: &[Condition], schedule: &Schedule, by_lane: &[Turns]) -> Option<()> {
        let (fight, side, first) = (self.fight, self.graph.side, self.graph.members.start);
        let (rules, attacked) = (&fight.rules, state.len());

        let from = self.graph.moves.len();
        openings(fight, side, state, |Attack { victim, on_cord, fed, .. }| {
            let member = victim - first;
            let missed = state[member].after_spending(&fed, rules);
            let hit = missed.after_hit(on_cord, rules);
            let aim = if on_cord { self.chances.cord(victim) } else { self.chances.victim(victim) };
            let half = Move {
                miss: if fed.count() == 0 { number as u32 } else { self.changed(state, member, missed) },
                hit: self.changed(state, member, hit),
                aim: (aim + Chances::bonus(&fed)) as u16,
                rank: (Chances::bonus(&fed) * state.len() + member) as u16,
                spells: fed.count() as u8,
                member: member as u8,
                cuts: on_cord && !hit.cord.is_intact(),
            };
            self.push(half)
        })?;

        // A lone enemy that has to feed never leaves the side as it was. Any other turn can.
        let enemies = fight.members(side.enemy()).len();
        let must_change = enemies == 1 && self.graph.moves[from].spells > 0;
        let passing = if must_change { !by_lane[attacked] } else { Turns::MAX };
        let (mut live, mut fresh) = (0, self.graph.live[number]);
        while fresh != 0 {
            live |= fresh;
            fresh = schedule.after(fresh & passing) & !live;
        }
        self.graph.live[number] = live;
        self.close_lane(number, attacked, from, schedule.after(live & by_lane[attacked]));

        for member in 0..state.len() {
            if live & by_lane[member] == 0 || !state[member].is_standing() {
                continue;
            }
            let from = self.graph.moves.len();
            for own in efforts(fight, side, &state[member]) {
                let spent = state[member].after_spending(&own, rules);
                let to = if own.count() == 0 { number as u32 } else { self.changed(state, member, spent) };
                let (aim, spells, member) = (Chances::bonus(&own) as u16, own.count() as u8, member as u8);
                self.push(Move { miss: to, hit: to, aim, rank: aim * enemies as u16, spells, member, cuts: false })?;
            }
            self.close_lane(number, member, from, schedule.after(live & by_lane[member]));
        }
        Some(())
    }

    fn push(&mut self, half: Move) -> Option<()> {
        self.graph.moves.push(half);
        let (moves, states, members) = (self.graph.moves.len(), self.graph.states(), self.graph.members.len());
        (moves * members <= limits::EXACT_MOVES && states * members <= limits::EXACT_SIDE_STATES).then_some(())
    }

    /// Files the moves made since `from`, and tells the states that they reach which turns come next.
    fn close_lane(&mut self, number: usize, lane: usize, from: usize, next: Turns) {
        let graph = &mut self.graph;
        let lanes = graph.lanes();
        graph.spans[number * lanes + lane] = (from as u32, graph.moves.len() as u32);
        for half in &graph.moves[from..] {
            graph.live[half.miss as usize] |= next;
            graph.live[half.hit as usize] |= next;
        }
    }

    /// The number of the state in which one member has changed.
    fn changed(&mut self, state: &[Condition], member: usize, to: Condition) -> u32 {
        self.found.draft(state)[member] = if to.is_standing() { to } else { Condition::DEFEATED };
        self.number_draft()
    }

    fn number_draft(&mut self) -> u32 {
        let (number, graph) = (self.found.number_draft(), &mut self.graph);
        if number as usize == graph.states() {
            let state = self.found.get(number);
            let reserves: usize = state.iter().map(|member| member.reserves(&self.fight.rules)).sum();
            if self.waiting.len() <= reserves {
                self.waiting.resize(reserves + 1, Vec::new());
            }
            self.waiting[reserves].push(number);
            graph.live.push(0);
            graph.standing.push(state.iter().rfold(0, |bits, member| bits << 1 | u64::from(member.is_standing())));
            graph.spans.resize(graph.spans.len() + graph.lanes(), (0, 0));
        }
        number
    }

    fn sorted(self) -> Graph {
        let Self { fight, found, mut graph, .. } = self;
        let order = found.into_order(&fight.rules);
        let mut renumbered = vec![0; order.len()];
        order.iter().zip(0..).for_each(|(&old, new)| renumbered[old] = new);
        for half in &mut graph.moves {
            (half.miss, half.hit) = (renumbered[half.miss as usize], renumbered[half.hit as usize]);
        }
        let lanes = graph.lanes();
        Graph {
            live: order.iter().map(|&old| graph.live[old]).collect(),
            standing: order.iter().map(|&old| graph.standing[old]).collect(),
            spans: order.iter().flat_map(|&old| &graph.spans[old * lanes..][..lanes]).copied().collect(),
            ..graph
        }
    }
}
