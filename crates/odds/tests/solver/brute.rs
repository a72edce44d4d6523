//! The odds model written out as plainly as it can be: every state, every option, and iteration until nothing moves.

use std::collections::HashMap;

use silvercord_odds::{Fight, Tactic};
use silvercord_rules::combat::{Axis, Cord, Edge, Vitality, hit_chance};
use silvercord_rules::quantity::Damage;

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Being {
    pub vitality: Vitality,
    pub cord: Cord,
    /// Highest first.
    pub spells: Vec<u8>,
}

pub type State = Vec<Being>;

pub struct Try {
    pub chance: f64,
    pub miss: State,
    pub hit: State,
}

/// Finds the expected score of the final state. `best` is only meaningful when the score is the party's win.
pub struct Brute<'a> {
    fight: &'a Fight,
    score: &'a dyn Fn(&State) -> f64,
    known: HashMap<(State, Vec<usize>), f64>,
}

impl<'a> Brute<'a> {
    pub fn new(fight: &'a Fight, score: &'a dyn Fn(&State) -> f64) -> Self {
        Self { fight, score, known: HashMap::new() }
    }

    pub fn start(&self) -> State {
        let conditions = self.fight.fighters.iter().map(|fighter| fighter.condition);
        conditions
            .map(|it| Being {
                vitality: it.vitality,
                cord: it.cord,
                spells: it.spells.iter().map(|l| l.get()).collect(),
            })
            .collect()
    }

    /// The value when `to_act` have yet to attack this round.
    pub fn value(&mut self, state: &State, to_act: &[usize]) -> f64 {
        let (party, foes) = state.split_at(self.fight.party);
        if !stands(party) || !stands(foes) {
            return (self.score)(state);
        }
        let key = (state.clone(), to_act.to_vec());
        if let Some(&known) = self.known.get(&key) {
            return known;
        }
        let value = if to_act.is_empty() {
            let all: Vec<usize> = (0..state.len()).collect();
            let (party, foes) = all.split_at(self.fight.party);
            let orders = [[party, foes].concat(), [foes, party].concat()].map(|order| self.turns(state, &order));
            let (mut value, mut before) = (0.0, -1.0);
            while value - before > 1e-15 {
                (before, value) = (value, orders.iter().map(|turns| play(turns, value) / 2.0).sum());
            }
            value
        } else {
            play(&self.turns(state, to_act), self.value(state, &[]))
        };
        self.known.insert(key, value);
        value
    }

    fn turns(&mut self, state: &State, order: &[usize]) -> Vec<Turn> {
        let standing = order.iter().enumerate().filter(|(_, attacker)| state[**attacker].vitality.is_standing());
        let turn = |(place, &attacker): (usize, &usize)| {
            let options = self.tries(state, attacker).into_iter().map(|Try { chance, miss, hit }| {
                let rest = &order[place + 1..];
                (chance, self.value(&hit, rest), (miss != *state).then(|| self.value(&miss, rest)))
            });
            let options = options.collect();
            Turn { party: attacker < self.fight.party, options }
        };
        standing.map(turn).collect()
    }

    pub fn tries(&self, state: &State, attacker: usize) -> Vec<Try> {
        let party = attacker < self.fight.party;
        let enemies: Vec<usize> = (0..state.len())
            .filter(|&it| (it < self.fight.party) != party && state[it].vitality.is_standing())
            .collect();
        let likeliest = |victim, on_cord, fed: &[u8]| {
            let tries = Axis::ALL.iter().map(|&axis| self.attack(state, (attacker, victim), axis, on_cord, &[], fed));
            tries.max_by(|a, b| a.chance.total_cmp(&b.chance)).into_iter().collect()
        };
        let most = self.fight.rules.most_spells();
        let feeding_on = |victim: usize| {
            let spells = &state[victim].spells;
            likeliest(victim, false, &spells[..spells.len().min(most).min(1)])
        };
        match self.fight.fighters[attacker].tactic {
            Tactic::Plain => likeliest(enemies[0], false, &[]),
            Tactic::Greedy => feeding_on(enemies[0]),
            Tactic::Beacon => {
                let levels = |enemy: &&usize| state[**enemy].spells.iter().sum::<u8>();
                feeding_on(*enemies.iter().rev().max_by_key(levels).unwrap())
            }
            Tactic::Cords => match enemies.iter().find(|&&enemy| state[enemy].cord.is_intact()) {
                Some(&victim) => likeliest(victim, true, &[]),
                None => likeliest(enemies[0], false, &[]),
            },
            Tactic::Best => {
                let mut tries = Vec::new();
                for &victim in &enemies {
                    for own in subsets(&state[attacker].spells) {
                        for fed in subsets(&state[victim].spells).filter(|fed| own.len() + fed.len() <= most) {
                            let on = |&axis| self.attack(state, (attacker, victim), axis, false, &own, &fed);
                            tries.extend(Axis::ALL.iter().map(on));
                        }
                    }
                }
                tries
            }
        }
    }

    pub fn attack(
        &self,
        state: &State,
        pair: (usize, usize),
        axis: Axis,
        on_cord: bool,
        own: &[u8],
        fed: &[u8],
    ) -> Try {
        let ((attacker, victim), rules) = (pair, &self.fight.rules);
        let mut miss = state.clone();
        for (owner, level) in own.iter().map(|level| (attacker, level)).chain(fed.iter().map(|level| (victim, level))) {
            let being = &mut miss[owner];
            being.spells.remove(being.spells.iter().position(|held| held == level).unwrap());
            being.vitality = being.vitality.spell_spent(rules.spell_hp);
        }
        let mut hit = miss.clone();
        if on_cord {
            hit[victim].cord = hit[victim].cord.struck(Damage::MIN, rules.cord_strength);
        } else {
            hit[victim].vitality = hit[victim].vitality.harmed(1);
        }
        let [mine, theirs] = [attacker, victim].map(|fighter| self.fight.fighters[fighter].scores);
        let bonus = mine.bonus(axis) + own.iter().chain(fed).copied().map(i32::from).sum::<i32>();
        let ac = if on_cord { theirs.cord_ac() } else { theirs.ac(axis) };
        let edge = self.fight.edges.get(&pair).copied().unwrap_or(Edge::None);
        Try { chance: hit_chance(bonus, ac, edge, rules), miss, hit }
    }
}

pub fn stands(side: &[Being]) -> bool {
    side.iter().any(|being| being.vitality.is_standing())
}

struct Turn {
    party: bool,
    /// The chance to hit, the value of a hit, and the value of a miss if that changes the state.
    options: Vec<(f64, f64, Option<f64>)>,
}

fn play(turns: &[Turn], new_round: f64) -> f64 {
    turns.iter().rfold(new_round, |next, turn| {
        let values =
            turn.options.iter().map(|&(chance, hit, miss)| chance * hit + (1.0 - chance) * miss.unwrap_or(next));
        values.reduce(if turn.party { f64::max } else { f64::min }).unwrap()
    })
}

fn subsets(spells: &[u8]) -> impl Iterator<Item = Vec<u8>> {
    (0..1 << spells.len()).map(|bits| (0..spells.len()).filter(|it| bits >> it & 1 == 1).map(|it| spells[it]).collect())
}
