//! How much the server takes. A command's own limits are in [`silvercord_rules::limits`].

use std::time::Duration;

/// Bytes in a request's line and headers.
pub const HEAD_BYTES: usize = 32 << 10;
/// Bytes in a request's body: room for the longest command, however JSON escapes it.
pub const BODY_BYTES: usize = 128 << 10;
/// Bytes in an export that is restored over HTTP. The command line takes any size.
pub const RESTORE_BYTES: usize = 256 << 20;
/// Bytes in an idempotency key.
pub const KEY_BYTES: usize = 255;
/// The wait for a request's headers, or for the next piece of its body.
pub const PATIENCE: Duration = Duration::from_secs(30);
/// HTTP connections at once, besides sockets.
pub const CONNECTIONS: usize = 2_048;

/// Requests a second on a referee's token. Twice as many may come at once.
pub const REFEREE_RATE: u32 = 20_000;
/// Requests and socket messages a second on any other token. Twice as many may come at once.
pub const PLAYER_RATE: u32 = 200;
/// Refusals in one period to an address with no valid credential, after which it must have one or wait for the next.
pub const STRANGER_REFUSALS: u32 = 500;
/// The length of that period.
pub const STRANGER_PERIOD: Duration = Duration::from_secs(10);

/// People who can be waiting for the referee to give them one seat.
pub const REQUESTS_PER_SEAT: usize = 4;

/// Sockets at once.
pub const SOCKETS: usize = 4_096;
/// Sockets at once on one token.
pub const SOCKETS_PER_TOKEN: usize = 32;
/// Bytes in a message from a client.
pub const MESSAGE_BYTES: usize = 4 << 10;
/// Idempotency keys that a socket can ask about in one message.
pub const RECEIPTS_AT_ONCE: usize = 64;
/// Bytes waiting for one socket, past which it is closed and must catch up.
pub const BACKLOG_BYTES: usize = 1 << 20;
/// The time between heartbeats.
pub const HEARTBEAT: Duration = Duration::from_secs(15);
/// Heartbeats that a socket may leave unanswered.
pub const MISSED_HEARTBEATS: u32 = 2;

/// Jobs of odds under way at once. A token has one at a time.
pub const ODDS_JOBS: usize = 32;
/// Those of them for the players of one table.
pub const PLAYER_ODDS_JOBS: usize = 4;

/// Passages in a page of the log, unless another size is asked for.
pub const USUAL_PAGE: u64 = 50;
/// Passages in a page of the log, or in a socket's catching up.
pub const LARGEST_PAGE: u64 = 1_000;
