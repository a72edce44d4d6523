//! One positional word or flag of a command.

use std::fmt;

/// A positional word or a flag. Its `Display` is the name that a form gives to its input.
#[derive(Debug, Clone, Copy)]
pub struct Param {
    /// Without any dashes before it.
    pub name: &'static str,
    /// What it does. Positional words have no such text.
    pub about: &'static str,
    pub is_flag: bool,
    pub arity: Arity,
    pub placeholder: Placeholder,
}

/// How many values a parameter takes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Arity {
    /// None: it is a flag that is on or off.
    Switch,
    One,
    Optional,
    Any,
}

/// What stands for a parameter's value in help, and what can be put there.
#[derive(Debug, Clone, Copy)]
pub struct Placeholder {
    /// Empty where help lists the words that fit.
    label: &'static str,
    pub values: Values,
    pub layout: Layout,
}

/// The values that completion and forms can offer.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Values {
    Unlisted,
    Words(&'static [&'static str]),
    Between(i64, i64),
    Beings,
    Places,
    Players,
    Spells,
    Forms,
    Influences,
    Commands,
    HouseRuleValues,
    ClearableFields,
}

/// How much of a line one value takes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Layout {
    Word,
    /// A word holds several values, with commas between.
    CommaList,
    /// All the remaining positional words, such as `1h 30m`.
    JoinedWords,
    /// The rest of the line as typed, quotes and dashes included.
    RestOfLine,
}

impl Placeholder {
    pub(super) const fn new(label: &'static str, values: Values) -> Self {
        Self { label, values, layout: Layout::Word }
    }

    pub(super) const fn labelled(self, label: &'static str) -> Self {
        Self { label, ..self }
    }

    pub(super) const fn laid_out(self, layout: Layout) -> Self {
        Self { layout, ..self }
    }
}

impl fmt::Display for Placeholder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.values {
            Values::Words(words) if self.label.is_empty() => f.write_str(&words.join("|")),
            _ => f.write_str(self.label),
        }
    }
}

impl Param {
    /// Whether a command is incomplete without it.
    pub fn is_required(&self) -> bool {
        self.arity == Arity::One
    }

    /// Whether it can be given more than once.
    pub fn repeats(&self) -> bool {
        self.arity == Arity::Any
    }

    /// Whether it is a positional word that all the later ones belong to.
    pub(super) fn takes_the_rest(&self) -> bool {
        !self.is_flag && (self.repeats() || self.placeholder.layout != Layout::Word)
    }

    /// How help writes it: `[NAME]`, `--cord` or `--spend SPELL...`.
    pub fn usage(&self) -> String {
        let dots = match self.placeholder.layout {
            Layout::CommaList => ",...",
            _ if self.repeats() || self.takes_the_rest() => "...",
            _ => "",
        };
        let value = format!("{}{dots}", self.placeholder);
        match self.arity {
            Arity::Switch => self.to_string(),
            _ if self.is_flag => format!("{self} {value}"),
            _ if self.is_required() => value,
            _ => format!("[{value}]"),
        }
    }
}

impl PartialEq for Param {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name && self.is_flag == other.is_flag
    }
}

impl Eq for Param {}

impl fmt::Display for Param {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", if self.is_flag { "--" } else { "" }, self.name)
    }
}

/// A field's name as it is typed: `con_bonus` gives `con-bonus`, and `as_` gives `as` and a space.
pub(super) const fn dashed<const LENGTH: usize>(field: &str) -> [u8; LENGTH] {
    let mut name = [0; LENGTH];
    let mut index = 0;
    while index < LENGTH {
        name[index] = match field.as_bytes()[index] {
            b'_' if index + 1 == LENGTH => b' ',
            b'_' => b'-',
            letter => letter,
        };
        index += 1;
    }
    name
}

/// The [`Param`] for a struct's field. Its type gives the arity and, unless one follows `as`, the placeholder.
macro_rules! param {
    ($is_flag:expr, $field:ident: $type:ty $(as $placeholder:expr)?, $($about:literal)*) => {{
        use $crate::command::{arguments::Argument, param::{Param, dashed}};
        const NAME: &[u8; stringify!($field).len()] = &dashed(stringify!($field));
        &Param {
            name: if let Ok(name) = std::str::from_utf8(NAME) { name.trim_ascii_end() } else { unreachable!() },
            about: concat!($($about),*).trim_ascii_start(),
            is_flag: $is_flag,
            arity: <$type as Argument>::ARITY,
            placeholder: [$($placeholder,)? <$type as Argument>::PLACEHOLDER][0],
        }
    }};
}
pub(super) use param;
