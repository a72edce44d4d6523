//! A view that follows the game against one that is worked out afresh.

use silvercord_rules::{CurrentView, Difference, SeededDice, View};

use super::author::Author;
use super::{Run, STEPS, seeds};

#[test]
fn a_view_that_follows_the_game_equals_a_fresh_one_and_says_what_changed() {
    for seed in seeds() {
        let (mut author, mut run) = (Author(SeededDice::new(seed)), Run::new(seed));
        let mut views: Vec<_> = run.table().viewers().map(|it| (it, CurrentView::new(&run.game, it))).collect();
        for step in 0..STEPS {
            let section = author.pick(["open", "open", "open", "secret", "wild"]).unwrap();
            let line = author.line(section, run.table(), |being| being.role.hidden);
            run.play(&line, seed * STEPS + step);
            // Now and then a view misses a move.
            for (viewer, view) in views.iter_mut().filter(|_| step % 10 != 9) {
                let (mut patched, fresh) = (view.get().clone(), run.game.view(*viewer));
                if let Difference::Beings(changed) = view.update(&run.game, run.log.last()) {
                    for index in changed {
                        assert_ne!(patched.beings[index], fresh.beings[index], "{line}");
                        patched.beings[index] = fresh.beings[index].clone();
                    }
                    assert_eq!(View { undo: fresh.undo, redo: fresh.redo, ..patched }, fresh, "{line}");
                }
                assert_eq!(view.get(), &fresh, "{line}");
            }
        }
    }
}
