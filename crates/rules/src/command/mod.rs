//! The command language.
//!
//! Each command is declared once, in `catalog.rs`. That gives it a struct, a parser, a `Display`, its help and
//! completion, and a [`Param`] constant for each field, which is what forms name their inputs by.
//!
//! ```
//! use silvercord_rules::command::{Command, Shift};
//!
//! let shift = Shift { once: true, ..Shift::new("Volg".parse()?, "Mighty Wolf".parse()?) };
//! assert_eq!(Command::from(shift).to_string(), r#"shift Volg "Mighty Wolf" --once"#);
//! assert_eq!(Shift::once.to_string(), "--once");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod answers;
mod arguments;
mod catalog;
mod character_line;
mod declare;
mod display;
mod field;
mod param;
mod parse;
mod plan;
mod sheet;
mod spec;
mod value;
mod words;

pub use arguments::SyntaxError;
pub use catalog::*;
pub use character_line::CharacterLine;
pub use display::quote;
pub use field::{Editor, Section, SheetField};
pub use param::{Arity, Layout, Param, Placeholder, Values};
pub(crate) use parse::missing;
pub use sheet::{CordState, SheetValues};
pub use spec::{Options, Spec};
pub use value::{
    Blow, Dreamt, Evening, Face, NamedCheck, NamedForm, PlaceField, Resistance, SpellLikeAbility, Threat,
    TypedWeakness, UsualSpell,
};
pub(crate) use words::{QUOTES, Words};

/// Whether a script skips this line: it is empty, or a comment.
pub fn is_blank(line: &str) -> bool {
    line.trim_start().chars().next().is_none_or(|first| first == '#')
}
