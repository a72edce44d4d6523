//! Which being a page acts for. It stays as it was chosen, until the round moves on.

use silvercord_rules::Name;
use silvercord_rules::state::BeingId;
use silvercord_rules::view::BeingView;

use crate::context::Context;

#[derive(Debug, Default)]
pub(crate) struct Chosen {
    name: Option<Name>,
    /// The same being, so that the choice survives a change of name.
    id: Option<BeingId>,
    /// How far the round had come at the last look, if there has been one.
    progress: Option<RoundProgress>,
}

#[derive(Debug, Default, PartialEq)]
struct RoundProgress {
    round: u32,
    turn: Option<usize>,
    finished: usize,
}

impl Chosen {
    /// An empty name leaves the choice to [`Chosen::actor`].
    pub fn set(&mut self, name: &str) {
        (self.name, self.id) = (name.parse().ok(), None);
    }

    pub fn actor<'v>(&mut self, context: &Context<'v>) -> Option<&'v BeingView> {
        let chosen = context.actor(self.id.and_then(|id| context.name_of(id)).or(self.name.as_ref()));
        let progress = RoundProgress::of(context);
        let has_moved_on = self.name.is_none() || self.progress.as_ref().is_some_and(|before| *before != progress);
        let is_up = |being: &&BeingView| being.turn.is_some_and(|turn| turn.now) && !has_finished(context, being);
        let next = || chosen.into_iter().chain(context.own()).filter(|being| is_run(context, being)).find(is_up);
        let actor = has_moved_on.then(next).flatten().or(chosen);

        self.progress = Some(progress);
        self.name = actor.map(|being| being.name.clone()).or(self.name.take());
        self.id = actor.and_then(|being| context.id_of(being));
        actor
    }
}

impl RoundProgress {
    fn of(context: &Context) -> Self {
        let Some(encounter) = &context.view.encounter else { return Self::default() };
        let finished = context.own().filter(|being| is_run(context, being) && has_finished(context, being)).count();
        Self { round: encounter.round, turn: encounter.turn, finished }
    }
}

/// The referee's sheet passes over those who have a player, unless the turn is theirs alone.
fn is_run(context: &Context, being: &BeingView) -> bool {
    let whose_turn = context.view.encounter.as_ref().and_then(|encounter| encounter.order.get(encounter.turn?));
    !context.is_referee() || !being.has_player() || whose_turn.is_some_and(|who| who == being.name.as_str())
}

/// The referee says Done for nobody, so there an attack ends a being's turn.
fn has_finished(context: &Context, being: &BeingView) -> bool {
    being.turn.is_some_and(|turn| turn.done || (turn.attacked && context.is_referee()))
}
