//! The same fight with something changed: the foes' tactic, or their hit dice.

use std::cmp::Reverse;

use silvercord_rules::Tactic;

use super::danger::{Danger, Difficulty};
use crate::control::{Cancelled, Progress};
use crate::fight::{Fight, Side};
use crate::limits;

/// About how many fights are tried to find a step in hit dice.
const TRIES: usize = 8;

/// How the fight would go with something changed.
#[derive(Debug, Clone, PartialEq)]
pub struct WhatIf {
    /// The party's chance to win.
    pub win: f64,
    pub danger: Danger,
    pub is_exact: bool,
}

/// What a referee could change about a fight.
#[derive(Debug, Clone, PartialEq)]
pub struct Comparisons {
    /// With foes who play `plain`.
    pub careless: WhatIf,
    /// With foes who play `best`.
    pub cunning: WhatIf,
    /// The fewest hit dice to take from the foes for a milder word, if that can be done while each keeps one.
    pub easier: Option<HitDiceStep>,
    /// The fewest to give them for a harsher word.
    pub harder: Option<HitDiceStep>,
}

/// Hit dice for the foes in all, spread as evenly as they go, and the word that they lead to.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct HitDiceStep {
    pub hit_dice: usize,
    pub difficulty: Difficulty,
}

pub(super) struct Variations<'a> {
    pub fight: &'a Fight,
    /// Their names.
    pub party: &'a [String],
    pub as_it_stands: WhatIf,
}

impl Variations<'_> {
    /// With foes who go for cords, unless they already do or there is none to cut.
    pub fn if_cords(&self, progress: Progress) -> Result<Option<WhatIf>, Cancelled> {
        let has_cord = self.fight.conditions(Side::Party).any(|member| member.cord.is_intact());
        let is_news = has_cord && !self.fight.all_play(Side::Foes, Tactic::Cords);
        is_news.then(|| self.if_foes_play(Tactic::Cords, progress)).transpose()
    }

    pub fn compare(&self, progress: Progress) -> Result<Comparisons, Cancelled> {
        let now = self.as_it_stands.danger.difficulty;
        let spare: usize = self.fight.conditions(Side::Foes).map(|foe| usize::from(foe.spare_hit_dice())).sum();
        let [most_fewer, most_more] = [(Difficulty::Trivial, spare), (Difficulty::Deadly, limits::HIT_DICE_STEP)]
            .map(|(end, most)| if now == end { 0 } else { most });
        Ok(Comparisons {
            careless: self.if_foes_play(Tactic::Plain, progress.part(0.0, 0.05))?,
            cunning: self.if_foes_play(Tactic::Best, progress.part(0.05, 0.1))?,
            easier: self.step(most_fewer, with_fewer_hit_dice, |word| word < now, progress.part(0.1, 0.55))?,
            harder: self.step(most_more, with_more_hit_dice, |word| word > now, progress.part(0.55, 1.0))?,
        })
    }

    fn if_foes_play(&self, tactic: Tactic, progress: Progress) -> Result<WhatIf, Cancelled> {
        if self.fight.all_play(Side::Foes, tactic) {
            return Ok(self.as_it_stands.clone());
        }
        self.solve(&self.fight.clone().with_tactic(Side::Foes, tactic), progress)
    }

    /// The fewest hit dice, up to `most`, that bring a wanted word. It doubles them until they do, and then bisects.
    fn step(
        &self,
        most: usize,
        changed: fn(Fight, usize) -> Fight,
        is_wanted: impl Fn(Difficulty) -> bool,
        progress: Progress,
    ) -> Result<Option<HitDiceStep>, Cancelled> {
        let (mut too_few, mut enough, mut tries) = (0, None::<HitDiceStep>, 0);
        loop {
            let hit_dice = enough.map_or((2 * too_few).max(2).min(most), |step| step.hit_dice.midpoint(too_few));
            if hit_dice == too_few {
                return Ok(enough);
            }
            let fight = (0..hit_dice).fold(self.fight.clone(), changed);
            let difficulty = self.solve(&fight, progress.nth(tries.min(TRIES - 1), TRIES))?.danger.difficulty;
            if is_wanted(difficulty) {
                enough = Some(HitDiceStep { hit_dice, difficulty });
            } else {
                too_few = hit_dice;
            }
            tries += 1;
        }
    }

    fn solve(&self, fight: &Fight, progress: Progress) -> Result<WhatIf, Cancelled> {
        let (method, outcome) = fight.for_what_if(progress)?;
        Ok(WhatIf { win: outcome.win, danger: Danger::of(&outcome, self.party), is_exact: method.is_exact() })
    }
}

/// Takes the `nth` die from the foe that has most to spare.
fn with_fewer_hit_dice(mut fight: Fight, _nth: usize) -> Fight {
    let foes = fight.fighters[fight.party..].iter_mut().map(|foe| &mut foe.condition);
    let foe = foes.min_by_key(|foe| Reverse(foe.spare_hit_dice())).expect("there is a foe");
    foe.vitality = foe.vitality.resized(-1);
    fight
}

/// Gives the `nth` die to the foe whose turn it is.
fn with_more_hit_dice(mut fight: Fight, nth: usize) -> Fight {
    let foes = &mut fight.fighters[fight.party..];
    let foe = &mut foes[nth % foes.len()].condition;
    foe.vitality = foe.vitality.resized(1);
    fight
}
