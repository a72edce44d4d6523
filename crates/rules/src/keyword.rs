//! Enums that are typed, shown and stored as one fixed word.

use std::fmt::Display;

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

/// Comparing two words takes the product of their lengths, so longer ones are only searched for.
const LONGEST_MISSPELLING: usize = 40;

/// ` Did you mean "x"?` for the candidate nearest to `word`, or nothing if none is near.
pub fn did_you_mean<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> String {
    let word = word.to_lowercase();
    let length = word.chars().count();
    let distance = |candidate: &str| match candidate.to_lowercase() {
        candidate if length > 2 && candidate.contains(&word) => 1,
        _ if length > LONGEST_MISSPELLING => usize::MAX,
        candidate => strsim::osa_distance(&word, &candidate),
    };
    let allowed = length.div_ceil(3);
    let near = candidates.into_iter().map(|candidate| (distance(candidate), candidate));
    let nearest = near.filter(|(distance, _)| *distance <= allowed).min_by_key(|(distance, _)| *distance);
    nearest.map(|(_, candidate)| format!(" Did you mean \"{candidate}\"?")).unwrap_or_default()
}

/// `a, b and c`, with the given last joint.
pub fn listed<T: Display>(items: impl IntoIterator<Item = T>, joint: &str) -> String {
    let mut items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} {joint} {last}", items.join(", ")) }
}

/// `1 die` or `2 dice`.
pub fn counted(count: impl Into<u64>, one: &str, many: &str) -> String {
    let count = count.into();
    format!("{count} {}", if count == 1 { one } else { many })
}

/// ` + 2` or ` − 1`, for a roll's working.
pub(crate) fn added(bonus: i32) -> String {
    format!(" {} {}", if bonus < 0 { '−' } else { '+' }, bonus.unsigned_abs())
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
            type Err = $crate::keyword::UnknownWord;

            fn from_str(text: &str) -> std::result::Result<Self, Self::Err> {
                $(if [$word $(, $alias)*].iter().any(|word| word.eq_ignore_ascii_case(text)) {
                    return Ok(Self::$variant);
                })+
                Err($crate::keyword::UnknownWord::new(text, Self::WORDS))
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
