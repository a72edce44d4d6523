//! What each fighter does in a simulation. `best` needs the whole fight solved, so a policy called `focus` stands in.

use silvercord_rules::Tactic;

use crate::chances::Chances;
use crate::fight::{Attack, Condition, Fight, Side};
use crate::spells::Spells;

/// Someone to attack, or their cord.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Target {
    pub victim: usize,
    pub on_cord: bool,
    /// The chance to hit with no spells.
    pub chance: f64,
}

impl Target {
    #[inline]
    pub fn is_open(&self, conditions: &[Condition]) -> bool {
        let victim = &conditions[self.victim];
        victim.is_standing() && (!self.on_cord || victim.cord.is_intact())
    }
}

/// When `focus` spends a spell of its own.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Thrift {
    /// When losing them all would cost no HP.
    Careful,
    /// When this one costs no HP.
    Steady,
    /// Whenever it leaves the spender standing.
    Lavish,
}

#[derive(Debug, Clone)]
pub(crate) struct Policy<'a> {
    pub fight: &'a Fight,
    chances: &'a Chances,
    /// For each attacker, what it goes for. It takes the first that is still open.
    pub targets: Vec<Vec<Target>>,
    /// For each side.
    thrift: [Thrift; 2],
}

impl<'a> Policy<'a> {
    pub fn of(fight: &'a Fight, chances: &'a Chances) -> Self {
        let enemies = |fighter| fight.members(fight.side_of(fighter).enemy());
        let target = |attacker, victim, on_cord| {
            let aim = if on_cord { chances.cord(victim) } else { chances.victim(victim) };
            Target { victim, on_cord, chance: chances.by(attacker)[aim].best }
        };
        // The harm that a fighter does, over the time that it takes to bring down, which feeding shortens.
        let urgency = |victim: usize| {
            let dealt: f64 = enemies(victim).map(|other| target(victim, other, false).chance).sum();
            let taken: f64 = enemies(victim).map(|other| target(other, victim, false).chance).sum();
            let whole = fight.fighters[victim].condition;
            let drained = whole.after_spending(&whole.spells, &fight.rules);
            dealt * taken / (f64::from(whole.vitality.hp.get()) + 2.0 * f64::from(drained.vitality.hp.get()))
        };
        let urgency: Vec<f64> = (0..fight.fighters.len()).map(urgency).collect();
        let targets = (0..fight.fighters.len()).map(|attacker| {
            let mut targets: Vec<Target> = enemies(attacker).map(|victim| target(attacker, victim, false)).collect();
            match fight.tactic(fight.side_of(attacker)) {
                Tactic::Plain | Tactic::Greedy => {}
                Tactic::Cords => {
                    drop(targets.splice(..0, enemies(attacker).map(|victim| target(attacker, victim, true))))
                }
                Tactic::Best => {
                    let worth = |target: &Target| urgency[target.victim] * target.chance.sqrt();
                    targets.sort_by(|a, b| worth(b).total_cmp(&worth(a)));
                }
            }
            targets
        });
        Self { fight, chances, targets: targets.collect(), thrift: [Thrift::Careful; 2] }
    }

    /// This policy with other kinds of thrift for a side that has spells.
    pub fn other_thrifts(&self, side: Side) -> Vec<Self> {
        let has_spells = self.fight.conditions(side).any(|member| member.spells.count() > 0);
        let with = |thrift| {
            let mut other = self.clone();
            other.thrift[side as usize] = thrift;
            other
        };
        if has_spells { vec![with(Thrift::Steady), with(Thrift::Lavish)] } else { Vec::new() }
    }

    /// This policy with a side going first for one of the runners-up among its targets.
    pub fn other_quarries(&self, side: Side) -> Vec<Self> {
        let with = |quarry: &Target| {
            let mut other = self.clone();
            for targets in &mut other.targets[self.fight.members(side)] {
                targets.sort_by_key(|target| target.victim != quarry.victim || target.chance == 0.0);
            }
            other
        };
        self.targets[self.fight.members(side).start].iter().skip(1).take(2).map(with).collect()
    }

    /// The attack on a target, if it uses any spells.
    #[inline]
    pub fn spending(&self, attacker: usize, target: &Target, conditions: &[Condition]) -> Option<Attack> {
        let (own, victim) = (&conditions[attacker], &conditions[target.victim]);
        let attack = match self.fight.tactic(self.fight.side_of(attacker)) {
            Tactic::Greedy if victim.spells.count() > 0 => {
                Attack { fed: self.fight.greedy_meal(victim), ..bare(target) }
            }
            Tactic::Best if victim.spells.count() > 0 || self.would_spend(attacker, own) => {
                self.focus(attacker, target, *own, *victim)
            }
            _ => return None,
        };
        (attack.bonus() > 0).then_some(attack)
    }

    /// The chance to hit on the best axis.
    pub fn chance(&self, attacker: usize, attack: &Attack) -> f64 {
        let bonus = Chances::bonus(&attack.own) + Chances::bonus(&attack.fed);
        self.chances.by(attacker)[self.chances.victim(attack.victim) + bonus].best
    }

    /// Feeds as much as it may, and then adds its own spells while they help and are worth it. Highest levels go first.
    fn focus(&self, attacker: usize, target: &Target, mut own: Condition, mut victim: Condition) -> Attack {
        let mut attack = bare(target);
        for _ in 0..self.fight.rules.most_spells() {
            if let Some(meal) = victim.spells.highest().map(Spells::one) {
                (victim.spells, attack.fed) = (victim.spells.minus(&meal), attack.fed.plus(&meal));
                continue;
            }
            let Some(spell) = own.spells.highest().map(Spells::one) else { break };
            let more = Attack { own: attack.own.plus(&spell), ..attack };
            if !self.would_spend(attacker, &own) || self.chance(attacker, &more) == self.chance(attacker, &attack) {
                break;
            }
            (attack, own) = (more, own.after_spending(&spell, &self.fight.rules));
        }
        attack
    }

    #[inline]
    fn would_spend(&self, attacker: usize, own: &Condition) -> bool {
        if own.spells.count() == 0 {
            return false;
        }
        let rules = &self.fight.rules;
        let after_one = own.vitality.spell_spent(rules.spell_hp);
        let free = after_one.hp == own.vitality.hp;
        match self.thrift[self.fight.side_of(attacker) as usize] {
            Thrift::Careful => free && own.after_spending(&own.spells, rules).vitality.hp == own.vitality.hp,
            Thrift::Steady => free,
            Thrift::Lavish => after_one.is_standing(),
        }
    }
}

/// The attack on a target with no spells.
pub(crate) fn bare(target: &Target) -> Attack {
    Attack { victim: target.victim, on_cord: target.on_cord, own: Spells::NONE, fed: Spells::NONE }
}
