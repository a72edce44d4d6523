//! The ways in which a being can fight.

use crate::value::keyword::keywords;

keywords! {
    /// How a being picks its attacks, in `act` and in the odds.
    #[derive(Default)]
    Tactic { Plain = "plain", Greedy = "greedy", Beacon = "beacon", Cords = "cords", #[default] Best = "best" }
}

impl Tactic {
    /// What it does, in words that follow a being's name.
    pub fn in_words(self) -> &'static str {
        match self {
            Self::Plain => "attacks the first enemy, and spends nothing",
            Self::Greedy => "attacks the first enemy, and feeds on their spells",
            Self::Beacon => "hunts whoever has the most spells, and feeds on them",
            Self::Cords => "cuts silver cords first",
            Self::Best => "fights as cunningly as it can",
        }
    }
}
