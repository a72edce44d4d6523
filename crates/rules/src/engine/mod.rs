//! The way in for every command: who may give it, which rule carries it out, and how it enters the log.

mod answer;
pub(crate) mod current_view;
pub(crate) mod dispatch;
pub(crate) mod game;
pub(crate) mod input;
mod isolated;
pub(crate) mod past;
mod perform;
mod reminder;
mod script;
pub(crate) mod throwaway;
mod unannounced;
