//! The reasoning behind an attack, as other minds would hear it (A27). Players hear it, so it holds no numbers.

use silvercord_rules::combat::Edge;

use super::advice::AdviceJob;
use crate::solve::Ranked;

pub(super) fn behind(job: &AdviceJob, best: &Ranked) -> String {
    let (fight, attacker) = (&job.fight, job.under_way[0]);
    let victim = &job.cast[best.victim];
    let name = if victim.hidden { "That one" } else { victim.name.as_str() };
    let vitality = |fighter: usize| fight.fighters[fighter].condition.vitality;
    let enemies = fight.members(fight.side_of(attacker).enemy());
    let others = || enemies.clone().filter(|&other| other != best.victim);

    let whom = if !vitality(best.victim).harmed(1).is_standing() {
        "is all but undone"
    } else if fight.edge(attacker, best.victim) == Edge::Advantage {
        "has no answer to this shape"
    } else if best.fed.count() > 0 {
        "shines with magic"
    } else if enemies.len() == 1 {
        "stands alone"
    } else if others().all(|other| vitality(other).hp > vitality(best.victim).hp) {
        "is the frailest of them"
    } else {
        "must fall first"
    };
    let fuel = match (best.own.count(), best.fed.count()) {
        (0, 0) if fight.fighters[attacker].condition.spells.count() > 0 => ", and keep my own magic close",
        (0, 0) => "",
        (0, _) => ", and feed on what circles them",
        (_, 0) => ", and burn my own magic to drive it home",
        (_, _) => ", with their magic and mine behind the blow",
    };
    format!("{name} {whom}. I will strike at their {}{fuel}.", best.axis.aim())
}
