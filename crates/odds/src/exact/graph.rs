//! Every state that one side can reach, and the moves between them.
//!
//! An attack has two halves: what the attacker spends, and what happens to the victim. Each half touches one side, so
//! the sides are explored apart, and only here is anything hashed.

use std::ops::Range;

use super::found::Found;
use super::schedule::{Entry, Schedule, Turn, Turns};
use crate::chances::Chances;
use crate::fight::{Attack, Condition, Side};
use crate::policy::{Attacker, Policy};
use crate::spells::Spells;

/// The state of a side with nobody standing.
pub(super) const WIPED_OUT: usize = 0;

/// One side's half of an attack. Two halves add up: their aims, ranks and spells are summed.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Move {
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

impl Move {
    #[inline]
    pub fn after(&self, hit: bool) -> u32 {
        std::hint::select_unpredictable(hit, self.hit, self.miss)
    }
}

/// Turns at which a side has the same moves.
#[derive(Debug, Clone)]
struct Lane {
    attacker: Attacker,
    turns: Turns,
}

/// States are numbered so that every move leads down, from the start at the top to [`WIPED_OUT`].
#[derive(Debug, Clone)]
pub(crate) struct Graph {
    pub side: Side,
    pub members: Range<usize>,
    /// For each state, the turns that can find the side in it.
    pub live: Vec<Turns>,
    /// For each state, a bit for each member that stands.
    standing: Vec<u64>,
    lanes: Vec<Lane>,
    /// For each turn, its lane.
    lane_numbers: Vec<usize>,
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

    #[inline]
    pub fn lanes(&self) -> usize {
        self.lanes.len()
    }

    #[inline]
    pub fn lane(&self, turn: &Turn) -> usize {
        self.lane_numbers[turn.number]
    }

    /// Empty for a member that is down.
    #[inline]
    pub fn moves(&self, state: usize, lane: usize) -> &[Move] {
        let (from, to) = self.spans[state * self.lanes() + lane];
        &self.moves[from as usize..to as usize]
    }

    #[inline]
    pub fn stands(&self, state: u32, member: u8) -> bool {
        self.standing[state as usize] >> member & 1 == 1
    }

    pub fn count_standing(&self, state: usize) -> u32 {
        self.standing[state].count_ones()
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

    /// Explores a side, or gives up if it has more than `most_states` or `most_moves`.
    pub fn explore(
        policy: &Policy,
        schedule: &Schedule,
        side: Side,
        most_states: u64,
        most_moves: usize,
    ) -> Option<Self> {
        let (members, (lanes, lane_numbers)) = (policy.fight.members(side), lanes(policy, schedule, side));
        let found = Found::new(members.len());
        let graph =
            Self { side, members, live: vec![], standing: vec![], lanes, lane_numbers, spans: vec![], moves: vec![] };
        let mut explorer =
            Explorer { policy, schedule, graph, found, waiting: vec![], openings: vec![], efforts: vec![] };
        let mut state: Vec<Condition> = policy.fight.conditions(side).collect();
        explorer.found.draft(&state).fill(Condition::DEFEATED);
        explorer.number_draft();
        explorer.found.draft(&state);
        let start = explorer.number_draft();
        explorer.graph.live[start as usize] = schedule.first;

        // Moves only lower reserves, so by a state's turn all that leads to it has been seen.
        for reserves in (1..explorer.waiting.len()).rev() {
            for number in std::mem::take(&mut explorer.waiting[reserves]) {
                state.copy_from_slice(explorer.found.get(number));
                explorer.expand(number as usize, &state, most_moves)?;
                if explorer.graph.states() as u64 > most_states {
                    return None;
                }
            }
        }
        Some(explorer.sorted())
    }
}

/// Each member's attacks have a lane, and enemies share one if they have the same openings.
fn lanes(policy: &Policy, schedule: &Schedule, side: Side) -> (Vec<Lane>, Vec<usize>) {
    let (mut lanes, mut numbers) = (Vec::<Lane>::new(), Vec::new());
    for turn in &schedule.turns {
        let shares = |lane: &Lane| {
            lane.attacker == turn.attacker
                || turn.side != side && policy.have_same_openings(lane.attacker, turn.attacker)
        };
        let number = lanes.iter().position(shares).unwrap_or(lanes.len());
        if number == lanes.len() {
            lanes.push(Lane { attacker: turn.attacker, turns: 0 });
        }
        lanes[number].turns |= 1 << turn.number;
        numbers.push(number);
    }
    (lanes, numbers)
}

struct Explorer<'a> {
    policy: &'a Policy<'a>,
    schedule: &'a Schedule,
    graph: Graph,
    found: Found,
    /// States not yet expanded, by their reserves.
    waiting: Vec<Vec<u32>>,
    /// Room for the policy's lists.
    openings: Vec<Attack>,
    efforts: Vec<Spells>,
}

impl Explorer<'_> {
    /// Lists a state's moves at the turns that can find the side in it, and tells the states that they reach which turns
    /// come next.
    fn expand(&mut self, number: usize, state: &[Condition], most_moves: usize) -> Option<()> {
        let (schedule, spans) = (self.schedule, number * self.graph.lanes());
        let (mut live, mut fresh) = (0, self.graph.live[number]);
        if schedule.is_shuffled {
            fresh |= schedule.select(|turn| turn.from != Entry::Opening);
        }
        // The turns whose moves are listed, and those of them that can leave the side as it was.
        let (mut listed, mut passing) = (0, 0);
        while fresh != 0 {
            while let Some((_, turn)) = schedule.among(fresh & !listed).next() {
                let (lane, from) = (self.graph.lane(turn), self.graph.moves.len());
                let passes = if turn.side == self.graph.side {
                    self.list_efforts(number, state, turn.attacker)
                } else {
                    self.list_openings(number, state, turn.attacker)
                };
                if self.graph.moves.len() > most_moves {
                    return None;
                }
                self.graph.spans[spans + lane] = (from as u32, self.graph.moves.len() as u32);
                listed |= self.graph.lanes[lane].turns;
                passing |= if passes { self.graph.lanes[lane].turns } else { 0 };
            }
            live |= fresh;
            fresh = schedule.after(fresh & passing) & !live;
        }

        let graph = &mut self.graph;
        for (lane, &(from, to)) in graph.lanes.iter().zip(&graph.spans[spans..]) {
            let next = schedule.after(live & lane.turns);
            for half in &graph.moves[from as usize..to as usize] {
                graph.live[half.miss as usize] |= next;
                graph.live[half.hit as usize] |= next;
            }
        }
        graph.live[number] = live;
        Some(())
    }

    /// Lists what an enemy may do to the side, and says whether its turn can change nothing.
    fn list_openings(&mut self, number: usize, state: &[Condition], attacker: Attacker) -> bool {
        let (policy, rules) = (self.policy, &self.policy.fight.rules);
        policy.openings(attacker, state, &mut self.openings);
        for place in 0..self.openings.len() {
            let attack @ Attack { victim, on_cord, fed, .. } = self.openings[place];
            let member = victim - self.graph.members.start;
            let missed = state[member].after_spending(&fed, rules);
            let hit = missed.after_hit(on_cord, rules);
            let half = Move {
                miss: if fed.count() == 0 { number as u32 } else { self.changed(state, member, missed) },
                hit: self.changed(state, member, hit),
                aim: policy.chances.aim(&attack) as u16,
                rank: (Chances::bonus(&fed) * state.len() + member) as u16,
                spells: fed.count() as u8,
                member: member as u8,
                cuts: on_cord && !hit.cord.is_intact(),
            };
            self.graph.moves.push(half);
        }
        // One enemy among several may be down.
        state.len() + 1 < policy.fight.fighters.len() || self.openings.iter().any(|attack| attack.fed.count() == 0)
    }

    /// Lists what a member may spend, and says whether its turn can change nothing.
    fn list_efforts(&mut self, number: usize, state: &[Condition], attacker: Attacker) -> bool {
        let (fight, member) = (self.policy.fight, attacker.fighter - self.graph.members.start);
        if !state[member].is_standing() {
            return true;
        }
        self.policy.efforts(attacker, state, &mut self.efforts);
        let enemies = fight.enemies(attacker.fighter).len() as u16;
        for place in 0..self.efforts.len() {
            let own = self.efforts[place];
            let to = match own.count() {
                0 => number as u32,
                _ => self.changed(state, member, state[member].after_spending(&own, &fight.rules)),
            };
            let (aim, spells, member) = (Chances::bonus(&own) as u16, own.count() as u8, member as u8);
            self.graph.moves.push(Move { miss: to, hit: to, aim, rank: aim * enemies, spells, member, cuts: false });
        }
        self.efforts[0].count() == 0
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
            let reserves: usize = state.iter().map(|member| member.reserves(&self.policy.fight.rules)).sum();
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
        let Self { policy, found, mut graph, .. } = self;
        let order = found.into_order(&policy.fight.rules);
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
