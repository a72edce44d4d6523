//! Enums that are typed, shown and stored as one fixed word.

use super::wording::{did_you_mean, listed};

/// A word that is not among the ones allowed here.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct UnknownWord(String);

impl UnknownWord {
    pub(crate) fn new(word: &str, choices: &[&'static str]) -> Self {
        let hint = did_you_mean(word, choices.iter().copied());
        Self(format!("\"{word}\" does not fit here.{hint} Use {}.", listed(choices, "or")))
    }
}

macro_rules! keywords {
    ($(#[$doc:meta])* $name:ident { $($(#[$variant_doc:meta])* $variant:ident = $word:literal $(| $alias:literal)*),+ $(,)? }) => {
        $(#[$doc])*
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize)]
        pub enum $name {
            $($(#[$variant_doc])* #[serde(rename = $word)] $variant),+
        }

        impl $name {
            /// Every value, in order.
            #[allow(dead_code, reason = "some enums are only ever parsed")]
            pub const ALL: &[Self] = &[$(Self::$variant),+];
            /// Every value's word, in order.
            pub const WORDS: &[&str] = &[$($word),+];

            /// The word for this value.
            pub fn word(self) -> &'static str {
                Self::WORDS[self as usize]
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(self.word())
            }
        }

        impl std::str::FromStr for $name {
            type Err = $crate::value::keyword::UnknownWord;

            fn from_str(text: &str) -> std::result::Result<Self, Self::Err> {
                $(if [$word $(, $alias)*].iter().any(|word| word.eq_ignore_ascii_case(text)) {
                    return Ok(Self::$variant);
                })+
                Err($crate::value::keyword::UnknownWord::new(text, Self::WORDS))
            }
        }
    };
}
pub(crate) use keywords;

keywords! {
    /// A setting that is on or off.
    Switch { On = "on" | "yes" | "true", Off = "off" | "no" | "false" }
}

impl Switch {
    /// Whether it is on.
    pub fn is_on(self) -> bool {
        self == Self::On
    }
}
