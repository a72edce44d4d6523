//! The ways in which a being can fight.

use crate::value::keyword::keywords;

keywords! {
    /// How a being picks its attacks in the odds model.
    #[derive(Default)]
    Tactic { Plain = "plain", Greedy = "greedy", Beacon = "beacon", Cords = "cords", #[default] Best = "best" }
}
