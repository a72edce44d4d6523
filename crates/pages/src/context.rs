//! All that a template can reach. The game stays private, so a page can show only what its viewer may see.

use silvercord_adventures::Adventure;
use silvercord_rules::view::{BeingView, ViewerRole};
use silvercord_rules::{Action, Choice, Game, Name, Summary, View, Viewer};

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

    pub(crate) fn choices(&self, being: &BeingView) -> Vec<Choice> {
        self.game.table().choices(self.viewer, &being.name)
    }

    pub(crate) fn is_open(&self, being: &BeingView, action: Action) -> bool {
        self.choices(being).iter().any(|choice| choice.action == action && choice.closed.is_none())
    }

    pub(crate) fn summaries(&self) -> Vec<Summary> {
        self.game.table().summaries(self.viewer)
    }

    /// The starter adventure being played. Its guide is for the referee alone.
    pub(crate) fn adventure(&self) -> Option<&'static Adventure> {
        silvercord_adventures::at(self.game.table()).filter(|_| self.is_referee())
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

    /// Whom a being could attack from where it is, the other side first.
    pub(crate) fn victims(&self, attacker: &BeingView) -> Vec<&'a BeingView> {
        let in_reach =
            |other: &&BeingView| other.place == attacker.place && other.name != attacker.name && is_standing(other);
        let mut victims: Vec<_> = self.view.beings.iter().filter(in_reach).collect();
        victims.sort_by_key(|victim| victim.party == attacker.party);
        victims
    }
}

pub(crate) fn is_standing(being: &BeingView) -> bool {
    being.astral.is_some() && being.condition != Some(silvercord_rules::view::Condition::Defeated)
}
