//! What gets saved: a table at one moment, the events that change it, and the log.
//!
//! The serialized form of these types is a promise, and so is that of every type in them. A new field needs
//! `#[serde(default)]`, and any other change needs a migration in the store.

mod adventure;
mod being;
mod check;
mod cue;
mod edit;
mod event;
mod flaw;
mod id;
mod log;
mod mind;
mod question;
mod sheet;
mod sightings;
mod table;

pub use adventure::{Adventure, Cast, Paragraph, ParagraphKind, Position, Progress, Scene, Segment};
pub use being::{
    Being, Body, BodyState, Budget, LastAttack, Ledger, Magic, Offer, Part, Revealed, Role, Secrets, Weakness,
};
pub use cue::{Cue, Roll};
pub use event::Event;
pub(crate) use event::put;
pub use flaw::Flaw;
pub use id::{BeingId, PlaceId, SeatId, Viewer};
pub use log::{Addressed, Cursor, Entry, EntryKind, Passage, Record, Sentence, Tone};
pub use mind::{Binding, Mind, Realm, Remains, Spirit, Status, Trip, Way};
pub use question::{Asked, Question, Questions, Ruled, Thrown};
pub use sheet::{Kind, Nature, Sheet, Side, Spell};
pub use sightings::{Sighting, Sightings};
pub use table::{DiceMode, Encounter, Place, Ruling, Seat, Slot, Table, Thing};
