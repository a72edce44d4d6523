//! A view that follows a game. Most moves touch a being or two, and only those are looked at again.

use std::mem::{replace, take};

use super::game::Game;
use super::isolated::isolated_beings;
use crate::access::sight::Viewpoint;
use crate::state::{BeingId, Record, Viewer};
use crate::view::{BeingView, PlaceView, View};

/// One viewer's view of a game, always equal to what [`Game::view`] gave at the last [`CurrentView::update`].
#[derive(Debug)]
pub struct CurrentView {
    viewer: Viewer,
    view: View,
    /// The id of each of the view's beings.
    ids: Vec<BeingId>,
    /// How many entries the log had.
    entries: u64,
}

/// How a view differs from the one before.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Difference {
    Anything,
    /// Only the beings at these indices, which may be none, and the referee's `undo` and `redo`.
    Beings(Vec<usize>),
}

impl Difference {
    /// Nothing differs, but for `undo` and `redo`.
    pub const NONE: Self = Self::Beings(Vec::new());
}

impl CurrentView {
    /// Takes a first look.
    pub fn new(game: &Game, viewer: Viewer) -> Self {
        let viewpoint = Viewpoint::new(game.table(), viewer);
        let (ids, beings) = BeingView::all(&viewpoint).unzip();
        let view = game.with_reversals(View { beings, places: PlaceView::all(&viewpoint), ..View::bare(&viewpoint) });
        Self { viewer, view, ids, entries: game.cursor().entries }
    }

    /// The view as it stands.
    pub fn get(&self) -> &View {
        &self.view
    }

    /// Whether the game is as it was at the last look.
    pub fn is_up_to_date(&self, game: &Game) -> bool {
        self.entries == game.cursor().entries
    }

    /// Catches up with the game. That is quicker if `latest` is all that has happened since the last time.
    pub fn update(&mut self, game: &Game, latest: Option<&Record>) -> Difference {
        let viewpoint = Viewpoint::new(game.table(), self.viewer);
        let only_news = latest.filter(|it| it.before.entries == self.entries && it.number() == game.cursor().entries);
        let (mut beings, mut places) = (take(&mut self.view.beings), take(&mut self.view.places));
        let changed = match only_news.and_then(|record| isolated_beings(game.table(), &record.reverse)) {
            Some(ids) => {
                let indices = ids.iter().filter_map(|id| self.ids.binary_search(id).ok());
                let now = indices.filter_map(|at| Some((at, BeingView::with_choices(&viewpoint, self.ids[at])?)));
                Some(replace_changed(&mut beings, now))
            }
            None => {
                let now: Vec<_>;
                (self.ids, now) = BeingView::all(&viewpoint).unzip();
                let places_before = replace(&mut places, PlaceView::all(&viewpoint));
                if now.len() == beings.len() && places == places_before {
                    Some(replace_changed(&mut beings, now.into_iter().enumerate()))
                } else {
                    beings = now;
                    None
                }
            }
        };

        let rest = game.with_reversals(View::bare(&viewpoint));
        (self.view.undo, self.view.redo) = (rest.undo, rest.redo);
        let changed = changed.filter(|_| self.view == rest);
        (self.view, self.entries) = (View { beings, places, ..rest }, game.cursor().entries);
        changed.map_or(Difference::Anything, Difference::Beings)
    }
}

fn replace_changed(beings: &mut [BeingView], now: impl Iterator<Item = (usize, BeingView)>) -> Vec<usize> {
    let mut changed = Vec::new();
    for (index, being) in now {
        if beings[index] != being {
            beings[index] = being;
            changed.push(index);
        }
    }
    changed
}
