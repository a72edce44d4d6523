//! All that a template can reach. The game stays private, so a page can show only what its viewer may see.

use silvercord_improvise::Idea;
use silvercord_odds::OwnTactics;
use silvercord_rules::clock::{Clock, Span};
use silvercord_rules::command::{Dream, SheetField, Verb};
use silvercord_rules::state::{Adventure, BeingId, Nature, Progress};
use silvercord_rules::view::{BeingView, ViewerRole};
use silvercord_rules::{Command, Game, Name, Outcome, Refusal, SeededDice, Sentence, Summary, View, Viewer};

use crate::dialog::RuleSet;

/// One viewer's page at one moment.
pub struct Context<'a> {
    game: &'a Game,
    viewer: Viewer,
    pub(crate) view: &'a View,
    pub(crate) title: &'a str,
    /// The referee is looking through someone else's eyes, and cannot act from here.
    borrowed: bool,
    /// The players who have a page open. Only the referee's page is told.
    pub(crate) online: &'a [Name],
}

impl<'a> Context<'a> {
    /// `view` is `game.view(viewer)`, and `title` is the table's name.
    pub fn new(game: &'a Game, viewer: Viewer, view: &'a View, title: &'a str) -> Self {
        Self { game, viewer, view, title, borrowed: false, online: &[] }
    }

    /// Says whether it is really the referee who is looking.
    #[must_use]
    pub fn borrowed(self, borrowed: bool) -> Self {
        Self { borrowed, ..self }
    }

    /// Adds the players who are connected.
    #[must_use]
    pub fn online(self, online: &'a [Name]) -> Self {
        Self { online: if self.is_referee() { online } else { &[] }, ..self }
    }

    pub(crate) fn is_referee(&self) -> bool {
        self.view.is_referee()
    }

    pub(crate) fn is_borrowed(&self) -> bool {
        self.borrowed
    }

    pub(crate) fn can_act(&self) -> bool {
        !self.borrowed && self.view.role != ViewerRole::Screen
    }

    pub(crate) fn checks_due(&self, span: Span) -> Vec<(Name, Clock)> {
        self.game.checks_due(self.viewer, span)
    }

    pub(crate) fn summaries(&self) -> Vec<Summary> {
        self.game.table().summaries(self.viewer)
    }

    /// The adventure being played, which is for the referee alone.
    pub(crate) fn adventure(&self) -> Option<(&'a Adventure, &'a Progress)> {
        let table = self.game.table();
        Some((table.adventure.as_deref().filter(|_| self.is_referee())?, &table.progress))
    }

    /// Whether this is the referee's view of a starter whose guide has yet to be recovered.
    pub(crate) fn lacks_its_guide(&self) -> bool {
        self.is_referee() && silvercord_adventures::without_guide(self.game.table()).is_some()
    }

    /// Something dreamt up, for the referee alone.
    pub(crate) fn dream(&self, dream: &Dream) -> Option<Result<Idea, Refusal>> {
        self.is_referee().then(|| silvercord_improvise::dream(self.game, dream))
    }

    /// Where the referee's dreaming starts.
    pub(crate) fn dream_seed(&self) -> u32 {
        if self.is_referee() { silvercord_improvise::usual_seed(self.game) } else { 0 }
    }

    /// What the viewer's preview of a command says, or nothing if it is refused.
    pub(crate) fn preview(&self, mut command: Command) -> Vec<Sentence> {
        command.options.preview = true;
        if let Ok(Outcome::Reply(reply)) = self.try_out(command) { reply.lines } else { Vec::new() }
    }

    /// Why a command of several lines would be refused now, if it would.
    ///
    /// A preview skips what dice do and a trial's dice may be unlucky, so only what stops both is certain.
    pub(crate) fn obstacle(&self, command: &Command) -> Option<String> {
        let mut preview = command.clone();
        preview.options.preview = true;
        self.try_out(preview).err().and_then(|_| self.try_out(command.clone()).err()).map(|refusal| refusal.cause)
    }

    /// Plays a command on a copy of the game.
    fn try_out(&self, mut command: Command) -> Result<Outcome, Refusal> {
        command.options.roll = true;
        let played = self.game.clone().play(self.viewer, &command, &mut SeededDice::new(0), &Vec::new(), &OwnTactics);
        played.map(|played| played.outcome)
    }

    pub(crate) fn own(&self) -> impl Iterator<Item = &'a BeingView> + Clone + use<'a> {
        self.view.beings.iter().filter(|being| being.mine)
    }

    /// The being that the page acts for: the one chosen, or else the first that is out of its body.
    pub(crate) fn actor(&self, chosen: Option<&Name>) -> Option<&'a BeingView> {
        let is_out = |being: &&BeingView| being.party && (being.astral.is_some() || being.spirit.is_some());
        let chosen = chosen.and_then(|name| self.own().find(|being| being.name.is(name)));
        chosen.or_else(|| self.own().find(is_out)).or_else(|| self.own().next())
    }

    /// Whether a game is being played, as far as the party's sheets and the beings in view show. By default one is.
    pub(crate) fn plays(&self, game: RuleSet) -> bool {
        let party =
            self.game.table().beings.values().filter(|it| it.sheet.nature == Nature::Character && !it.role.hidden);
        let seen = &self.view.beings;
        let has_spirits = party.clone().any(|it| it.sheet.mana.is_some()) || seen.iter().any(|it| it.spirit.is_some());
        let has_plane = party.clone().any(|it| it.sheet.level.is_some()) || seen.iter().any(|it| it.astral.is_some());
        if game == RuleSet::Spirits { has_spirits } else { has_plane || !has_spirits }
    }

    /// The spirits in a being's place, with the other side first.
    pub(crate) fn spirits_beside(&self, being: &BeingView) -> impl Iterator<Item = &'a BeingView> {
        let is_beside =
            |other: &&BeingView| other.spirit.is_some() && other.place == being.place && other.name != being.name;
        let mut spirits: Vec<_> = self.view.beings.iter().filter(is_beside).collect();
        spirits.sort_by_key(|other| other.party == being.party);
        spirits.into_iter()
    }

    /// Every target of a being's choice. A view lists only the first of very many.
    pub(crate) fn all_targets(&self, being: &BeingView, verb: Verb) -> Vec<Name> {
        self.game.choice(self.viewer, verb, &being.name).map(|choice| choice.targets).unwrap_or_default()
    }

    /// The others who could do a thing together with a being.
    pub(crate) fn companions(&self, being: &BeingView, verb: Verb) -> Vec<Name> {
        // Most players have one character, and this is asked after every move.
        let may_have_any = being.choice(verb).is_some() && self.own().nth(1).is_some();
        if may_have_any { self.game.companions(self.viewer, verb, &being.name) } else { Vec::new() }
    }

    /// The fields of a being that the viewer can edit, each with what it holds.
    pub(crate) fn editable_fields(&self, being: &BeingView) -> Vec<(&'static SheetField, Vec<String>)> {
        self.game.editable_fields(self.viewer, &being.name)
    }

    /// What a being is known by on the server, whatever it comes to be called. It must never be drawn.
    pub(crate) fn id_of(&self, being: &BeingView) -> Option<BeingId> {
        self.game.table().being_named(&being.name)
    }

    pub(crate) fn name_of(&self, id: BeingId) -> Option<&'a Name> {
        self.game.table().beings.get(&id).map(|being| &being.name)
    }
}
