//! The command language. One [`Spec`] for each command drives parsing, help, completion and the reference page.

mod args;
mod catalog;
mod complete;
mod draft;
mod help;
mod spec;
mod words;

pub(crate) use args::Args;
pub use catalog::{TOPICS, Topic, find, specs};
pub use complete::{Completion, complete};
pub use draft::{Draft, quote};
pub use help::reference_page;
pub(crate) use spec::Run;
pub use spec::{Flag, Spec};

/// Whether a script skips this line: it is empty, or a comment.
pub fn is_blank(line: &str) -> bool {
    line.trim_start().chars().next().is_none_or(|first| first == '#')
}
