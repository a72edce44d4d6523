//! Saved tables: an append-only log of every accepted command, in one SQLite file.
//!
//! A [`Store`] is the one writer of a data folder. Commands at any of its tables gather in one transaction, and
//! [`Store::commit`] puts them all on disk or takes them all back. Tell nobody of a command before that.
//! A [`Reader`] only reads, so any number can be open beside the writer.
//!
//! ```
//! use silvercord_rules::Viewer;
//! use silvercord_store::{Reader, Playable, Store};
//!
//! # let folder = tempfile::tempdir()?;
//! let mut store = Store::open(folder.path(), "my program")?;
//! let id = store.find_or_create(&"Friday".parse()?)?;
//! let mut table = store.table(id)?;
//! table.play(Viewer::Referee, "monster Doubt --hd 2")?;
//! table.commit()?;
//!
//! assert_eq!(Reader::open(folder.path())?.tables()?[0].entries, 1);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub mod limits;

mod acknowledged;
mod backup;
mod bestiary;
mod credentials;
mod damage;
mod error;
mod export;
mod folder;
mod formats;
mod log;
mod playable;
mod reader;
mod recap;
mod rescue;
mod restore;
mod salvage;
mod saved;
mod schema;
mod store;

pub use credentials::Receipt;
pub use damage::{Damage, Warning};
pub use error::{Error, Result};
pub use export::{BadExport, check_export};
pub use folder::write_private_file;
pub use log::{LogPage, Numbered, Span};
pub use playable::{Playable, Unsaved};
pub use reader::{Reader, TableId, TableInfo};
pub use restore::{Batch, Restore};
pub use saved::SavedTable;
pub use store::Store;
