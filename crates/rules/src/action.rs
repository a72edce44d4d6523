//! Whether a being may take an action at all. Commands check it, and pages show it as open or closed.

use crate::astral::encounter;
use crate::keyword::{keywords, listed};
use crate::name::Name;
use crate::quantity::Count;
use crate::refusal::{Result, refuse, require};
use crate::sight::Eyes;
use crate::spirit::essence::CHARACTER_RANK;
use crate::state::{Being, BeingId, Mind, Status, Table, Viewer, Way};
use crate::turn::Turn;

keywords! {
    /// What a player can have a character do. Each is the command of the same word.
    Action {
        Attack = "attack", Shift = "shift", Move = "move", Follow = "follow", Possess = "possess", Think = "think",
        Return = "return", Project = "project", Memorise = "memorise", Leave = "leave", Touch = "touch",
        Create = "create", Bind = "bind", Eat = "eat", Fast = "fast", Resist = "resist", Say = "say",
    }
}

/// An action that suits a being's state.
#[derive(Debug, Clone, PartialEq, Eq, Hash, serde::Serialize)]
pub struct Choice {
    pub action: Action,
    /// Why it cannot be taken now, if it cannot.
    pub closed: Option<String>,
}

impl Table {
    /// What a viewer could have this being do. There is nothing unless they act for it.
    pub fn choices(&self, viewer: Viewer, name: &Name) -> Vec<Choice> {
        let eyes = Eyes::new(self, viewer);
        let Some(id) = self.being_named(name).filter(|id| eyes.controls(&self[*id])) else { return Vec::new() };
        let being = &self[id];
        let suits = |action: &&Action| match action {
            Action::Resist => being.ledger.sanity_attacks > Count::MIN,
            Action::Return => being.mind.astral().is_some() && being.body.is_some(),
            Action::Possess => being.mind.astral().is_some_and(|trip| !trip.cord.is_intact()),
            _ => action.states().contains(&being.mind.status()),
        };
        let choice =
            |&action: &Action| Choice { action, closed: action.permit(&eyes, id, false).err().map(|it| it.message) };
        Action::ALL.iter().filter(suits).map(choice).collect()
    }
}

impl Action {
    /// The states in which it makes sense.
    pub fn states(self) -> &'static [Status] {
        use Status::{Astral, Awake, Possessing, Spirit, Unconscious};
        match self {
            Self::Attack | Self::Shift | Self::Possess | Self::Think | Self::Return => &[Astral],
            Self::Move | Self::Follow => &[Astral, Spirit],
            Self::Project => &[Awake, Unconscious],
            Self::Memorise => &[Awake],
            Self::Leave => &[Unconscious],
            Self::Touch | Self::Create | Self::Bind | Self::Eat | Self::Fast => &[Spirit],
            Self::Resist => Status::ALL,
            Self::Say => &[Awake, Astral, Possessing, Spirit],
        }
    }

    /// Refuses for any reason that depends on the actor alone. `force` passes turn, budget and training (C6).
    pub(crate) fn permit(self, eyes: &Eyes, id: BeingId, force: bool) -> Result {
        let being = &eyes.table[id];
        let name = &being.name;
        must_control(eyes, being)?;
        if !(force && self == Self::Memorise) {
            must_be(being, self.states(), self.word())?;
        }
        if let Some(trip) = being.mind.astral() {
            let referee_decides = eyes.is_referee() && matches!(self, Self::Return | Self::Memorise);
            let is_free = matches!(self, Self::Think | Self::Say | Self::Resist);
            require!(
                trip.vitality.is_standing() || is_free || referee_decides,
                Defeated,
                "{name} is defeated and cannot act. The referee can return, heal or destroy them."
            );
            self.permit_on_the_plane(eyes, id, force)?;
        }
        match self {
            Self::Follow => {
                let saw = |(other, being): (_, &Being)| being.trail_for(id).is_some() && eyes.knows(other);
                require!(
                    force || eyes.table.beings().any(saw),
                    NoTrail,
                    "{name} has not seen anyone leave. Move to a place by name."
                );
            }
            Self::Touch => require!(
                force || being.mind.spirit().is_some_and(|it| it.rank >= CHARACTER_RANK),
                RankTooLow,
                "{name} is below rank {CHARACTER_RANK}, and cannot touch physical things. Raise the rank with `set`."
            ),
            Self::Resist => require!(
                being.ledger.sanity_attacks > Count::MIN,
                WrongState,
                "{name} has no sanity attack to resist. If one is owed, the referee can `set --sanity-attacks`."
            ),
            _ => {}
        }
        Ok(())
    }

    fn permit_on_the_plane(self, eyes: &Eyes, id: BeingId, force: bool) -> Result {
        let being = &eyes.table[id];
        let (name, used) = (&being.name, being.used);
        let Some(trip) = being.mind.astral() else { return Ok(()) };
        let done = match self {
            Self::Attack => used.attacked.then_some("attacked"),
            Self::Shift => used.shifted.then_some("shifted"),
            Self::Move | Self::Follow => used.moved.then_some("moved"),
            Self::Possess => {
                require!(
                    !trip.cord.is_intact(),
                    CordIntact,
                    "{name} is still tied to their own body. They can return to that one."
                );
                None
            }
            Self::Return => {
                require!(
                    being.body.is_some(),
                    NoCord,
                    "{name} has no body to return to. An empty body can be possessed."
                );
                require!(
                    force || trip.cord.is_intact(),
                    NoCord,
                    "{name}'s cord is broken, so they cannot return. With outside help, the referee can `restore-cord`."
                );
                require!(
                    force || trip.way != Some(Way::NearDeath),
                    WrongState,
                    "{name}'s body lies at the point of death. Ask the referee to `revive` it."
                );
                return Ok(());
            }
            _ => return Ok(()),
        };
        if force || eyes.table.encounter.is_none() {
            return Ok(());
        }
        if let Some(done) = done {
            refuse!(AlreadyActed, "{name} has already {done} this round. Wait for the next round.");
        }
        require!(
            eyes.is_referee() || encounter::has_turn(eyes, id),
            NotYourTurn,
            "It is not {name}'s turn. Wait for the referee to pass the turn."
        );
        Ok(())
    }
}

pub(crate) fn must_control(eyes: &Eyes, being: &Being) -> Result {
    require!(eyes.controls(being), NotYours, "You do not play {}. Ask the referee to act for them.", being.name);
    Ok(())
}

/// Refuses unless the being is in one of these states, and says how to get there.
pub(crate) fn must_be(being: &Being, states: &[Status], command: &str) -> Result {
    if states.contains(&being.mind.status()) {
        return Ok(());
    }
    let advice = match (&being.mind, states[0]) {
        (Mind::Awake, _) if command == "move" => "Walk them there with `set NAME --at PLACE`.",
        (Mind::Awake | Mind::Unconscious(_), Status::Astral) => "Start a trip with `project`.",
        (Mind::Awake, _) if command == "wake" => "Name someone who was knocked out.",
        (Mind::Awake, _) => "A `knockout` comes first, and then the spirit can `leave`.",
        (Mind::Unconscious(_), Status::Spirit) => "The spirit must `leave` the body first.",
        (Mind::Spirit(_), Status::Astral) if command == "think" => "Spirits have no mind-sense, but can `say` it.",
        (Mind::Spirit(_), _) if command == "return" => "A spirit goes back only when the referee has the body `wake`.",
        (Mind::Possessing(..), _) => "The referee can `evict` them from that body.",
        (Mind::Gone(_), _) if being.body.is_none() => "The referee can `undo`, or `remove` them and add them afresh.",
        (Mind::Gone(_), _) => "The referee can `undo`, or `wake --force` a living body.",
        (Mind::Astral(_), _) if command == "memorise" => "A traveller can `return`, and the referee can add --force.",
        _ if being.body.is_none() => "Name someone else.",
        (Mind::Unconscious(_) | Mind::Spirit(_), _) => "The body must `wake` first.",
        (Mind::Astral(_), _) => "They must `return` first.",
    };
    let needed = listed(states.iter().map(|state| state.phrase()), "or");
    refuse!(
        WrongState,
        "{} is {}, and `{command}` is for someone who is {needed}. {advice}",
        being.name,
        being.mind.status().phrase()
    )
}

impl Turn<'_> {
    /// The named being, if the speaker may have it take this action.
    pub fn actor(&self, name: &Name, action: Action) -> Result<BeingId> {
        let eyes = self.eyes();
        let id = eyes.find(name)?;
        action.permit(&eyes, id, self.force)?;
        Ok(id)
    }

    /// The named being, if it is in one of these states. For the referee's commands.
    pub fn subject(&self, name: &Name, states: &[Status], command: &str) -> Result<BeingId> {
        let id = self.find(name)?;
        must_be(&self[id], states, command)?;
        Ok(id)
    }
}
