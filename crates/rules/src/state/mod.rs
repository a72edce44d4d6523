//! What a table is at one moment, and the events that change it.
//!
//! These types are what gets saved, so their serialized form is a promise: a change to it needs a new format version
//! and a migration. Commands, views and the solver have types of their own, which can change freely.

mod being;
mod check;
mod event;
mod mind;
mod question;
mod table;

pub use being::{
    Being, BeingId, Body, BodyState, Budget, Kind, Ledger, Magic, Nature, Part, Revealed, Role, Secrets, Sheet, Side,
    Sighting, Spell, Weakness,
};
pub use check::Flaw;
pub use event::Event;
pub(crate) use event::put;
pub use mind::{Binding, Mind, Realm, Remains, Spirit, Status, Trip, Way};
pub use question::{Asked, Question, Questions, Ruled};
pub use table::{DiceMode, Encounter, Place, PlaceId, Ruling, Seat, SeatId, Slot, Table, Viewer};
