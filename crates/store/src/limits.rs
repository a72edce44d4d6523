//! How much the store takes, and how much it keeps.

use std::time::Duration;

/// Bytes in one line of an export.
pub const EXPORT_LINE_BYTES: u64 = 64 << 20;
/// Entries between two snapshots, which is the most that opening a table replays.
pub const SNAPSHOT_EVERY: u64 = 256;
/// The most entries that a restore hands to the writer at once.
pub const RESTORE_BATCH: usize = 512;
/// A batch also ends once it holds this many bytes of the export.
pub const RESTORE_BATCH_BYTES: u64 = 512 << 10;
/// A file up to this size is checked whole on opening. A larger one is checked as it is read, and by each backup.
pub const CHECKED_ON_OPENING_BYTES: u64 = 8 << 20;
/// The shortest time between two backups.
pub const BACKUP_EVERY: Duration = Duration::from_secs(3600);
/// Backups kept, besides any that hold something which the newest lacks.
pub const BACKUPS_KEPT: usize = 10;
