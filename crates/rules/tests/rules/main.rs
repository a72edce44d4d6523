//! The rules, tested through the command language. [`check::check`] explains the scripts.

mod act;
mod attacks;
mod catalog;
mod check;
mod common;
mod completion;
mod corrections;
mod docs;
mod groups;
mod house_rules;
mod knowledge;
mod limits;
mod parser;
mod pictures;
mod playthrough;
mod questions;
mod random_games;
mod rounds;
mod rulings;
mod secrets;
mod shapes;
mod spirits;
mod travel;
mod turns;
mod undo;
mod wrapping_up;
