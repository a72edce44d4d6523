//! What can go wrong with a data folder.

use std::io;
use std::path::{Path, PathBuf};

use rusqlite::ErrorCode;
use silvercord_rules::{Code, Name, Refusal};

use crate::export::BadExport;
use crate::folder::DATABASE;

/// The store's result.
pub type Result<T = (), E = Error> = std::result::Result<T, E>;

/// Why something was not read or saved.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("{} is in use by {holder}. Stop that first, or choose another folder with --data.", folder.display())]
    Busy { folder: PathBuf, holder: String },
    #[error(
        "{} is damaged ({why}), and has been left as it is. Earlier copies are in the backups folder beside it.",
        file.display()
    )]
    Damaged { file: PathBuf, why: String },
    #[error(
        "{} was saved by a newer Silvercord (format {format}), and has been left as it is. Update Silvercord to open it.",
        file.display()
    )]
    Newer { file: PathBuf, format: u32 },
    /// With the name of the backup that holds everything, if one could be made.
    #[error(
        "The saved file was deleted or replaced while in use, so nothing more can be saved. {}",
        rescued.as_ref().map_or_else(
            || "It could not be rescued yet. Leave Silvercord running, and check that its folder can be written to.".into(),
            |name| format!("All earlier play is rescued, in the backup {name}. Stop Silvercord, and start it again."),
        )
    )]
    Removed { rescued: Option<String> },
    #[error("No table is called \"{name}\".{hint} `silvercord tables` lists them.")]
    UnknownName { name: Name, hint: String },
    #[error("There is no such table.")]
    UnknownTable,
    #[error("A table is already called \"{0}\". Choose another name.")]
    NameTaken(Name),
    #[error("The disk is full, so this was not saved. Free some space, and try again.")]
    DiskFull,
    /// An earlier write in the same transaction failed, with this message.
    #[error("{0}")]
    Abandoned(String),
    #[error(transparent)]
    BadExport(#[from] BadExport),
    #[error("The export could not be written: {0}.")]
    Output(io::Error),
    #[error("{} cannot be used: {cause}.", path.display())]
    File { path: PathBuf, cause: io::Error },
    #[error("The saved tables could not be read or written: {0}. Check that the disk has room and can be written to.")]
    Database(rusqlite::Error),
}

impl Error {
    pub(crate) fn damaged(why: impl ToString) -> Self {
        Self::Damaged { file: DATABASE.into(), why: why.to_string() }
    }

    /// The parser's own message is dropped, because it can quote a secret.
    pub(crate) fn unreadable(_: serde_json::Error) -> Self {
        Self::damaged("it holds a record that cannot be read")
    }

    pub(crate) fn at(path: &Path) -> impl FnOnce(io::Error) -> Self {
        move |cause| Self::File { path: path.to_owned(), cause }
    }

    /// Names the file in full. Errors in play do not, since a player may read them.
    pub(crate) fn in_file(self, file: &Path) -> Self {
        match self {
            Self::Damaged { why, .. } => Self::Damaged { file: file.to_owned(), why },
            other => other,
        }
    }
}

impl From<rusqlite::Error> for Error {
    fn from(error: rusqlite::Error) -> Self {
        use rusqlite::Error::{FromSqlConversionFailure, IntegralValueOutOfRange, InvalidColumnType, Utf8Error};
        match (error.sqlite_error_code(), error) {
            (Some(ErrorCode::DiskFull), _) => Self::DiskFull,
            (Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase), error) => Self::damaged(error),
            (_, FromSqlConversionFailure(..) | IntegralValueOutOfRange(..) | InvalidColumnType(..) | Utf8Error(..)) => {
                Self::damaged("it holds a value that cannot be read")
            }
            (_, error) => Self::Database(error),
        }
    }
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        Self::new(Code::Storage, error.to_string())
    }
}
