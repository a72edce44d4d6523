//! What can be done now. It is worked out by the checks that the commands themselves make, so the two agree.

use serde::Serialize;

use crate::access::permission::{self, permit};
use crate::access::sight::Viewpoint;
use crate::access::targets;
use crate::command::{Command, SheetField, Verb};
use crate::mechanics::house::FoesAct;
use crate::refusal::Refusal;
use crate::state::{Being, BeingId, Side, Viewer};
use crate::value::limits;
use crate::value::name::Name;

/// The commands that a being can have among its choices, in the order that they are listed.
const ABOUT_A_BEING: &[Verb] = {
    use Verb::*;
    &[
        Attack,
        Shift,
        Move,
        Follow,
        Possess,
        Return,
        Done,
        Think,
        Say,
        Forget,
        Project,
        Memorise,
        Leave,
        Touch,
        Create,
        Bind,
        Eat,
        Fast,
        Resist,
        Set,
        Harm,
        Heal,
        Knockout,
        Wake,
        Revive,
        CutCord,
        RestoreCord,
        Evict,
        Far,
        Near,
        SetRealm,
        Conclude,
        Malignant,
        Redeem,
        Hide,
        Reveal,
        Die,
        Destroy,
        Remove,
    ]
};

/// A command that suits things as they are. One that is not closed is accepted, with any of its targets.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize)]
pub struct Choice {
    pub command: Verb,
    /// What can follow the being's name, where that is a victim, a place, a known form and so on.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub targets: Vec<Name>,
    /// Why it cannot be taken now, if it cannot.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub closed: Option<String>,
    /// The fields that the sheet lacks, if that is why it is closed.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub needs: Vec<&'static SheetField>,
    /// Whether it is closed, and the referee can force it.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub forceable: bool,
}

impl Choice {
    fn open(command: Verb) -> Self {
        Self { command, targets: Vec::new(), closed: None, needs: Vec::new(), forceable: false }
    }

    pub(super) fn for_table(viewpoint: &Viewpoint) -> Vec<Self> {
        let table = viewpoint.table;
        let is_out = |(_, being): (_, &Being)| being.mind.astral().is_some() && viewpoint.controls(being);
        let may_start = viewpoint.is_referee() || table.rules.foes_act == FoesAct::Themselves;
        let verbs: &[_] = match table.encounter {
            Some(_) if viewpoint.is_referee() => &[Verb::NextTurn, Verb::NextRound, Verb::EndEncounter],
            None if may_start && table.beings().any(is_out) => &[Verb::StartEncounter],
            _ => &[],
        };
        let act = (viewpoint.is_referee() && !targets::ready_foes(viewpoint).is_empty()).then_some(Verb::Act);
        verbs.iter().copied().chain(act).map(Self::open).collect()
    }

    pub(super) fn for_being(viewpoint: &Viewpoint, id: BeingId) -> Vec<Self> {
        if !viewpoint.controls(&viewpoint.table[id]) {
            return Vec::new();
        }
        ABOUT_A_BEING.iter().filter_map(|verb| Self::new(viewpoint, *verb, id, limits::TARGETS_LISTED)).collect()
    }

    pub(crate) fn new(viewpoint: &Viewpoint, verb: Verb, id: BeingId, most_targets: usize) -> Option<Self> {
        let (being, is_referee) = (&viewpoint.table[id], viewpoint.is_referee());
        // A body whose mind is gone wakes only by force (S13), and the referee should still be offered that.
        let is_listed = permission::must_suit::<()>(viewpoint, verb, id, is_referee && verb == Verb::Wake).is_ok();
        if !is_listed || changes_nothing(verb, being) {
            return None;
        }
        let targets = targets_of(viewpoint, verb, id, most_targets);
        let closed = match permit::<Refusal>(viewpoint, verb, id, false) {
            _ if targets.is_empty() && matches!(verb, Verb::Follow | Verb::Possess | Verb::Eat | Verb::Forget) => {
                return None;
            }
            Err(refusal) => Some(refusal.cause),
            Ok(()) if targets.is_empty() && verb == Verb::Attack => Some("There is nobody here to attack.".to_owned()),
            Ok(()) => waiting(viewpoint, verb, &being.name),
        };
        let has_target = verb != Verb::Attack || !targets.is_empty();
        let forceable = closed.is_some() && is_referee && has_target && permit::<()>(viewpoint, verb, id, true).is_ok();
        Some(Self { command: verb, targets, closed, needs: permission::missing_fields(being, verb), forceable })
    }
}

/// Whether a command would only say what is already so.
fn changes_nothing(verb: Verb, Being { mind, role, .. }: &Being) -> bool {
    match verb {
        Verb::Far | Verb::Near => mind.spirit().is_some_and(|spirit| spirit.far == (verb == Verb::Far)),
        Verb::Hide | Verb::Reveal => role.hidden == (verb == Verb::Hide),
        Verb::Malignant => role.malignant,
        _ => false,
    }
}

/// Why a player must wait, if they have given this command and it has become a question (V7).
fn waiting(viewpoint: &Viewpoint, verb: Verb, name: &Name) -> Option<String> {
    let raised = viewpoint.table.questions.open.iter().filter_map(|question| question.asked.raised_by());
    let own = raised.filter(|(seat, _)| viewpoint.viewer == Viewer::Seat(*seat));
    let mut commands = own.filter_map(|(_, saved)| saved.parse::<Command>().ok());
    let is_waiting = commands.any(|it| it.verb() == verb && it.beings().next().is_some_and(|actor| actor.is(name)));
    is_waiting.then(|| "That is already waiting for an answer.".to_owned())
}

fn targets_of(viewpoint: &Viewpoint, verb: Verb, id: BeingId, most: usize) -> Vec<Name> {
    let (table, being) = (viewpoint.table, &viewpoint.table[id]);
    let beings_where = |test: &dyn Fn(BeingId, &Being) -> bool, most| -> Vec<Name> {
        let found = table.beings().filter(|(other, being)| test(*other, being) && viewpoint.knows_of(*other, being));
        found.take(most).map(|(_, being)| being.name.clone()).collect()
    };
    match verb {
        Verb::Attack => {
            let is_friend = |other: &Being| (other.role.side == Side::Party) == (being.role.side == Side::Party);
            let is_victim = |other| targets::must_be_victim::<()>(viewpoint, id, other, false).is_ok();
            // Comparing places first is only quicker.
            let is_on = |friends| {
                move |other, it: &Being| it.place == being.place && is_friend(it) == friends && is_victim(other)
            };
            let mut victims = beings_where(&is_on(false), most);
            victims.extend(beings_where(&is_on(true), most - victims.len()));
            victims
        }
        Verb::Follow => beings_where(&|_, other| other.trail_for(id).is_some_and(|to| to != being.place), most),
        Verb::Possess => beings_where(
            &|owner, it| it.body.is_some() && targets::must_be_empty_body::<()>(viewpoint, id, owner).is_ok(),
            most,
        ),
        Verb::Eat => beings_where(
            &|food, it| it.place == being.place && targets::meal::<()>(viewpoint, id, food, false).is_ok(),
            most,
        ),
        Verb::Move => {
            let elsewhere = viewpoint.places().iter().copied().filter(|place| *place != being.place);
            elsewhere.take(most).map(|place| table[place].name.clone()).collect()
        }
        Verb::Shift => {
            let is_worn = |form: &Name| being.mind.trip().is_some_and(|trip| trip.form.is(form));
            being.forms.iter().filter(|form| !is_worn(form)).take(most).cloned().collect()
        }
        Verb::Forget => being.forms.iter().take(most).cloned().collect(),
        _ => Vec::new(),
    }
}
