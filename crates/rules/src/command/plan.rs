//! A [`Plan`] as one value of `act`: the words of an attack, or a name alone.

use std::fmt;
use std::str::FromStr;

use super::catalog::{Action, Attack, Command, Plan};
use super::display::quote;
use super::param::Placeholder;
use super::spec::Options;
use super::value::{Value, unlisted};
use super::words::Words;
use crate::value::name::Name;

impl Plan {
    /// Whose plan it is.
    pub fn being(&self) -> &Name {
        match self {
            Self::Attack(attack) => &attack.name,
            Self::HoldBack(name) => name,
        }
    }
}

impl Value for Plan {
    const PLACEHOLDER: Placeholder = unlisted("ATTACK");
}

impl FromStr for Plan {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let mut words = Words::new(text);
        if let (Some(Ok(name)), None) = (words.next(), words.next()) {
            return name.text.parse().map(Self::HoldBack).map_err(|error| format!("{error}"));
        }
        match format!("{} {text}", Attack::VERB).parse::<Command>().map_err(|error| error.cause)? {
            Command { action: Action::Attack(attack), options } if options == Options::default() => {
                Ok(Self::Attack(Box::new(attack)))
            }
            _ => Err("Dice, previews and forcing go with the whole command, and not with one plan.".to_owned()),
        }
    }
}

impl fmt::Display for Plan {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Attack(attack) => {
                let line = Command::from(Attack::clone(attack)).to_string();
                f.write_str(&line[Attack::VERB.spec().word.len() + 1..])
            }
            Self::HoldBack(name) => f.write_str(&quote(name.as_str())),
        }
    }
}
