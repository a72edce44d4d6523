//! From a ranking by the chance to win to what a good player would offer.

use std::cmp::Reverse;

use super::advice::AdviceJob;
use crate::control::{Cancelled, Progress};
use crate::rank::Ranked;
use crate::solve::Method;

/// A spell is lost to the campaign, so it is burnt only for this much more chance to win.
const WORTH_A_SPELL: f64 = 0.005;
/// In a decided fight, options this close to the best chance to win are told apart by who is left standing.
const AS_GOOD: f64 = 0.005;
/// Beings left standing are counted in these steps.
const LEAD_STEP: f64 = 0.01;

/// An attack, perhaps after a shift.
#[derive(Debug, Clone, Copy)]
pub(super) struct Counsel {
    /// A place in [`AdviceJob::shifts`].
    pub shift: Option<usize>,
    pub attack: Ranked,
}

/// The options worth offering, best first.
pub(super) fn options(job: &AdviceJob, progress: Progress) -> Result<(Method, Vec<Counsel>), Cancelled> {
    let fights = 1 + job.shifts.len();
    let (mut method, mut options) = attacks(job, None, progress.nth(0, fights))?;
    let unshifted = options[0];
    for place in 0..job.shifts.len() {
        let (its_method, its_options) = attacks(job, Some(place), progress.nth(1 + place, fights))?;
        if is_better(job, &its_options[0].attack, &unshifted.attack) {
            let after = options.iter().position(|other| is_better(job, &its_options[0].attack, &other.attack));
            options.insert(after.unwrap_or(0), its_options[0]);
            method = if method.is_exact() { its_method } else { method };
        }
    }
    Ok((method, options))
}

/// The attacks worth offering in one form, best first.
fn attacks(job: &AdviceJob, shift: Option<usize>, progress: Progress) -> Result<(Method, Vec<Counsel>), Cancelled> {
    let fight = job.fight_after(shift);
    let (method, mut ranked) = fight.rank_with(&job.under_way, progress)?;
    let burns = |option: &Ranked| option.own.among(&job.attacker().spells).iter().any(|spell| spell.refresh.is_none());
    let prospect = |option: &Ranked| job.sign() * option.win;
    let thrifty = ranked.iter().filter(|option| !burns(option)).map(prospect).fold(f64::MIN, f64::max);
    ranked.retain(|option| !burns(option) || prospect(option) >= thrifty + WORTH_A_SPELL);

    if ranked[0].lead.is_some() {
        let least = prospect(&ranked[0]) - AS_GOOD;
        let as_good = ranked.iter().take_while(|option| prospect(option) >= least).count();
        ranked[..as_good].sort_by_key(|option| {
            let victim = fight.fighters[option.victim].condition;
            let drained = victim.vitality.hp.get() - victim.after_spending(&option.fed, &fight.rules).vitality.hp.get();
            (Reverse(lead_steps(job, option)), option.own.count(), Reverse((drained, option.chance.to_bits())))
        });
    }
    Ok((method, ranked.into_iter().map(|attack| Counsel { shift, attack }).collect()))
}

fn lead_steps(job: &AdviceJob, option: &Ranked) -> Option<i64> {
    option.lead.map(|lead| (job.sign() * lead / LEAD_STEP).round() as i64)
}

fn is_better(job: &AdviceJob, option: &Ranked, other: &Ranked) -> bool {
    let gain = job.sign() * (option.win - other.win);
    match (lead_steps(job, option), lead_steps(job, other)) {
        (Some(lead), Some(other_lead)) if gain.abs() < AS_GOOD && lead != other_lead => lead > other_lead,
        (Some(_), Some(_)) if gain.abs() < AS_GOOD => option.chance > other.chance,
        _ => gain > 0.0,
    }
}
