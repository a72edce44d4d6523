//! Picks the method for a fight, and ranks a fighter's options.

use serde::Serialize;
use silvercord_rules::combat::Axis;

use crate::chances::Chances;
use crate::control::{Cancelled, Control};
use crate::exact;
use crate::fight::{Attack, Fight};
use crate::outcome::Outcome;
use crate::policy::{Policy, bare};
use crate::simulate::{Opening, margin, simulate, tuned, usual_fights};
use crate::spells::Spells;

/// Options that are tried when advice has to be simulated.
const SHORTLIST: usize = 6;
/// Chances this close count as equal when options are ranked.
const TIE: f64 = 1e-11;

/// How an answer was found.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[serde(tag = "method", rename_all = "lowercase")]
pub enum Method {
    Exact,
    /// Wherever a side plays `best`, the `focus` policy stood in for it.
    Simulated {
        fights: u32,
        /// The 95% margin of the chance to win.
        margin: f64,
    },
}

impl Method {
    /// Whether the answer was solved, and is no estimate.
    pub fn is_exact(self) -> bool {
        self == Self::Exact
    }
}

/// One thing that a fighter could do now.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Ranked {
    pub victim: usize,
    pub axis: Axis,
    /// Its own spells that it spends.
    pub own: Spells,
    /// The victim's spells that it feeds on.
    pub fed: Spells,
    /// The chance to hit.
    pub chance: f64,
    /// The party's chance to win if this is done.
    pub win: f64,
}

impl Fight {
    /// Solves the fight if it is within the [`limits`](crate::limits), and simulates it if not.
    pub fn solve(&self, control: &Control) -> Result<(Method, Outcome), Cancelled> {
        match exact::solve(self, &Chances::of(self), control)? {
            Some(outcome) => Ok((Method::Exact, outcome)),
            None => self.simulate(usual_fights(self), control),
        }
    }

    /// Plays the fight this many times.
    pub fn simulate(&self, fights: u32, control: &Control) -> Result<(Method, Outcome), Cancelled> {
        let outcome = simulate(&tuned(self, &Chances::of(self), control)?, None, fights, control, 0.0..1.0)?;
        Ok((Method::Simulated { fights, margin: margin(outcome.win, fights) }, outcome))
    }

    /// Ranks the options of the first in `under_way`, best first. The rest of that list attack next, to end the round.
    ///
    /// The tactic of that fighter's side must be `best`.
    pub fn rank(&self, under_way: &[usize], control: &Control) -> Result<(Method, Vec<Ranked>), Cancelled> {
        let (attacker, chances) = (under_way[0], Chances::of(self));
        let Some(prospects) = exact::prospects(self, &chances, under_way, control)? else {
            return self.rank_by_simulation(&tuned(self, &chances, control)?, under_way, control);
        };
        let mut options = Vec::new();
        for exact::Prospect { attack, miss, hit } in prospects {
            options.extend(
                self.on_each_axis(attacker, attack)
                    .map(|option| Ranked { win: (miss + option.chance * (hit - miss)).clamp(0.0, 1.0), ..option }),
            );
        }
        self.sort(attacker, &mut options);
        Ok((Method::Exact, options))
    }

    /// Tries a few likely options against the same dice.
    fn rank_by_simulation(
        &self,
        policy: &Policy,
        under_way: &[usize],
        control: &Control,
    ) -> Result<(Method, Vec<Ranked>), Cancelled> {
        let attacker = under_way[0];
        let conditions: Vec<_> = self.fighters.iter().map(|fighter| fighter.condition).collect();
        let highest = conditions[attacker].spells.iter().take(self.rules.most_spells().min(1)).collect();
        let targets = &policy.targets[attacker];
        let usual = |target| policy.spending(attacker, target, &conditions).unwrap_or(bare(target));
        let mut shortlist = vec![usual(&targets[0])];
        let variations = [bare(&targets[0]), Attack { own: highest, ..bare(&targets[0]) }];
        for attack in variations.into_iter().chain(targets.iter().map(usual)) {
            if shortlist.len() < SHORTLIST && !shortlist.contains(&attack) {
                shortlist.push(attack);
            }
        }

        let (fights, share) = ((usual_fights(self) / 4).max(1), 1.0 / shortlist.len() as f64);
        let mut options = Vec::new();
        for (attack, done) in shortlist.into_iter().zip(0..) {
            let progress = f64::from(done) * share..f64::from(done + 1) * share;
            let win = simulate(policy, Some(Opening { attack, under_way }), fights, control, progress)?.win;
            let likeliest = self.on_each_axis(attacker, attack).reduce(|a, b| if b.chance > a.chance { b } else { a });
            options.extend(likeliest.map(|option| Ranked { win, ..option }));
        }
        let margin = options.iter().map(|option| margin(option.win, fights)).fold(0.0, f64::max);
        let usual = options[0];
        self.sort(attacker, &mut options);
        // Luck alone should not talk a fighter out of the sound choice.
        if (options[0].win - usual.win).abs() <= margin {
            options.sort_by_key(|option| *option != usual);
        }
        Ok((Method::Simulated { fights, margin }, options))
    }

    fn on_each_axis(&self, attacker: usize, attack: Attack) -> impl Iterator<Item = Ranked> {
        let Attack { victim, own, fed, .. } = attack;
        Axis::ALL.iter().map(move |&axis| Ranked {
            victim,
            axis,
            own,
            fed,
            chance: self.chance(attacker, victim, axis, false, attack.bonus()),
            win: 0.0,
        })
    }

    /// Best first. Equals go by least spent, then first victim, then likeliest hit.
    fn sort(&self, attacker: usize, options: &mut [Ranked]) {
        let sign = self.side_of(attacker).sign();
        options.sort_by(|a, b| (sign * b.win).total_cmp(&(sign * a.win)));
        for equals in options.chunk_by_mut(|a, b| (a.win - b.win).abs() < TIE) {
            let thrift = |option: &Ranked| (option.own.levels() + option.fed.levels(), option.victim);
            equals.sort_by(|a, b| thrift(a).cmp(&thrift(b)).then(b.chance.total_cmp(&a.chance)));
        }
    }
}
