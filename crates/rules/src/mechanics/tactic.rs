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
            Self::Plain => "simply attacks the first enemy",
            Self::Greedy => "feeds on the first enemy's spells",
            Self::Beacon => "preys on whoever has most spells",
            Self::Cords => "cuts silver cords first",
            Self::Best => "fights as cunningly as it can",
        }
    }
}
