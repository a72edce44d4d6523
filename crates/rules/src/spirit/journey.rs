//! Leaving the body, and the ways that it ends (S1–S5, S13, S16).

use super::essence::{self, CHARACTER_RANK};
use crate::action::{Action, must_be};
use crate::astral::travel::awaken;
use crate::keyword::{counted, keywords, listed};
use crate::log::Tone;
use crate::movement::lose_trails;
use crate::name::{Name, Text, distinct};
use crate::quantity::{Count, Essence};
use crate::refusal::{Result, require};
use crate::state::{Being, BeingId, Binding, BodyState, Mind, Remains, Spirit, Status};
use crate::turn::Turn;

keywords! {
    /// How a sanity attack went.
    Resistance { Pass = "pass" | "passed", Fail = "fail" | "failed" }
}

impl Being {
    fn essence_from_sheet(&self) -> Option<Essence> {
        Some(essence::from_sheet(self.sheet.mana?, self.sheet.mental?))
    }
}

pub(crate) fn knockout(turn: &mut Turn, name: &Name) -> Result {
    let id = turn.subject(name, &[Status::Awake], "knockout")?;
    turn.tell_of(id, Tone::Grave, format!("{} is knocked out.", turn[id].name));
    let being = turn.edit(id);
    being.mind = Mind::Unconscious(being.essence_from_sheet());
    Ok(())
}

pub(crate) fn leave(turn: &mut Turn, name: &Name) -> Result {
    let id = turn.actor(name, Action::Leave)?;
    let being = &turn[id];
    let before_knockout = if let Mind::Unconscious(essence) = being.mind { essence } else { None };
    let Some(essence) = before_knockout.or_else(|| being.essence_from_sheet()) else {
        let fields = [("mana", being.sheet.mana), ("mental", being.sheet.mental)];
        let missing: Vec<_> = fields.into_iter().filter(|(_, value)| value.is_none()).map(|(field, _)| field).collect();
        return Err(being.lacks(&missing, "leaving the body"));
    };
    let essence = essence.plus(being.ledger.permanent_essence);
    let influences = distinct(being.sheet.knacks.iter().chain(&being.sheet.specialties).cloned());
    let sway = if influences.is_empty() {
        "no Influences".to_owned()
    } else {
        format!("Influence over {}", listed(&influences, "and"))
    };
    let text = format!("{} drifts free of their body, a transparent copy of it.", being.name);

    let spirit = Spirit::new(CHARACTER_RANK, essence, influences, Some(Binding::Body), turn.table().clock);
    turn.edit(id).mind = Mind::Spirit(spirit);
    turn.tell_with(turn.onlookers(id), Tone::Story, text, format!("The spirit has {essence} Essence, and {sway}."));
    Ok(())
}

pub(crate) fn wake(turn: &mut Turn, name: &Name) -> Result {
    let id = turn.find(name)?;
    let states: &[_] = if turn.force {
        &[Status::Unconscious, Status::Spirit, Status::Gone]
    } else {
        &[Status::Unconscious, Status::Spirit]
    };
    must_be(&turn[id], states, "wake")?;
    let name = turn.name(id);
    let Some(gained) = turn[id].mind.spirit().map(|spirit| spirit.gained.len() as u32) else {
        return awaken(turn, id, format!("{name} wakes."));
    };
    awaken(turn, id, format!("{name}'s body wakes, and the spirit snaps back into it."))?;
    if turn[id].role.malignant {
        turn.tell_referee(format!("{name} is still a Malignant, and yours to play until you clear that."));
    }
    if gained > 0 {
        let ledger = &mut turn.edit(id).ledger;
        ledger.sanity_attacks = ledger.sanity_attacks.plus(gained);
        let owed = counted(gained, "Traumatizing attack", "Traumatizing attacks");
        turn.tell_numbers(id, Tone::Grave, format!("{name} must resist {owed} on sanity, for what the spirit ate."));
    }
    Ok(())
}

pub(crate) fn resist(turn: &mut Turn, name: &Name, result: Resistance) -> Result {
    let id = turn.actor(name, Action::Resist)?;
    let Being { name, ledger, .. } = turn.edit(id);
    ledger.sanity_attacks = ledger.sanity_attacks.minus(1);
    let (tone, did) =
        if result == Resistance::Pass { (Tone::Success, "resists") } else { (Tone::Failure, "fails to resist") };
    let left = match ledger.sanity_attacks {
        Count::MIN => "It was the last".to_owned(),
        owed => format!("They must resist {owed} more"),
    };
    let text = format!("{name} {did} a Traumatizing attack on sanity. {left}.");
    turn.tell_numbers(id, tone, text);
    Ok(())
}

/// A spirit whose body has died stays for a goal, or is gone.
pub(crate) fn stay_or_go(turn: &mut Turn, id: BeingId, goal: Option<Text>) {
    let name = turn.name(id);
    match goal {
        Some(goal) => {
            turn.tell_with(
                turn.onlookers(id),
                Tone::Story,
                format!("{name}'s spirit stays."),
                format!("Their goal: {goal}"),
            );
            turn.edit_spirit(id).goal = Some(goal);
        }
        None => pass_on(turn, id, format!("With nothing to stay for, {name}'s spirit fades away.")),
    }
}

pub(crate) fn conclude(turn: &mut Turn, name: &Name) -> Result {
    let id = turn.subject(name, &[Status::Spirit], "conclude")?;
    let name = turn.name(id);
    require!(
        turn[id].body_state() == Some(BodyState::Dead),
        WrongState,
        "{name} is not staying for a goal. That begins when the body dies, with `die --goal`."
    );
    turn.edit(id).ledger.concluded = turn.spirit(id).goal.clone();
    pass_on(turn, id, format!("{name}'s goal is concluded, and the spirit fades away."));
    Ok(())
}

/// Ends a mind, with no free Essence left behind.
pub(crate) fn pass_on(turn: &mut Turn, id: BeingId, story: String) {
    turn.tell_of(id, Tone::Grave, story);
    lose_trails(turn, id);
    turn.edit(id).mind = Mind::Gone(None);
}

/// Destroys a spirit that has no Essence left.
pub(crate) fn perish_if_empty(turn: &mut Turn, id: BeingId, story: &str) {
    let spirit = turn.spirit(id);
    if spirit.essence > Essence::MIN {
        return;
    }
    let pool = essence::left_by(spirit.rank);
    let remains = (pool > Essence::MIN).then(|| Remains {
        pool,
        rank: spirit.rank,
        influences: spirit.influences().cloned().collect(),
    });
    let left = if remains.is_some() {
        format!("{pool} free Essence is left behind.")
    } else {
        "Nothing is left behind.".to_owned()
    };
    pass_on(turn, id, format!("{story} {left}"));
    turn.edit(id).mind = Mind::Gone(remains);
    if turn[id].body_state() == Some(BodyState::Alive) {
        turn.tell_referee(format!("{}'s body still lives. What becomes of it is yours to say.", turn[id].name));
    }
}
