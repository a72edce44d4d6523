//! The tokens that are valid right now. They are held in memory, so that a request with a bad token never reaches the writer.

use std::collections::HashMap;
use std::num::NonZeroU32;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use governor::{DefaultDirectRateLimiter, Quota, RateLimiter};
use silvercord_odds::Control;
use silvercord_rules::Viewer;
use silvercord_store::TableId;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use crate::limits;
use crate::problem::{Problem, Result};

/// Requests of one player that the writer has at once, so that a burst of costly ones cannot hold up the others.
const PLAYER_QUEUE_SLOTS: usize = 2;

/// What one token grants, and its share of the server.
pub(crate) struct Access {
    pub table: TableId,
    pub viewer: Viewer,
    pub token: String,
    pub sockets: Arc<Semaphore>,
    /// One long job at a time, so that nobody can fill the queue for odds.
    pub long_job: Semaphore,
    /// The odds that are being worked out for it.
    pub solving: parking_lot::Mutex<std::sync::Weak<Control>>,
    slots: Arc<Semaphore>,
    rate: DefaultDirectRateLimiter,
    is_revoked: AtomicBool,
}

impl Access {
    fn new(table: TableId, viewer: Viewer, token: String, player_rate: u32) -> Self {
        let (rate, slots) = match viewer {
            Viewer::Referee => (limits::REFEREE_RATE, limits::CONNECTIONS),
            Viewer::Seat(_) | Viewer::Screen => (player_rate, PLAYER_QUEUE_SLOTS),
        };
        let [rate, burst] = [rate, 2 * rate].map(|count| NonZeroU32::new(count).expect("rates are above zero"));
        Self {
            table,
            viewer,
            token,
            sockets: Arc::new(Semaphore::new(limits::SOCKETS_PER_TOKEN)),
            long_job: Semaphore::new(1),
            solving: Default::default(),
            slots: Arc::new(Semaphore::new(slots)),
            rate: RateLimiter::direct(Quota::per_second(rate).allow_burst(burst)),
            is_revoked: AtomicBool::new(false),
        }
    }

    /// Counts one request against its rate.
    pub fn count_request(&self) -> Result {
        self.rate.check().map_err(|_| Problem::TooMany("requests on this token"))
    }

    /// Waits for a place in the writer's queue. The job holds it, since the job outlasts a caller who goes away.
    pub async fn queue_slot(&self) -> Result<OwnedSemaphorePermit> {
        Arc::clone(&self.slots).acquire_owned().await.or(Err(Problem::Unavailable))
    }

    /// The writer asks again as it acts, since a token can be revoked while its request is on the way.
    pub fn must_be_valid(&self) -> Result {
        if self.is_revoked.load(Ordering::Relaxed) { Err(Problem::Unauthorized) } else { Ok(()) }
    }
}

#[derive(Clone)]
pub(crate) struct Tokens {
    by_table: Arc<Mutex<HashMap<TableId, Vec<Arc<Access>>>>>,
    player_rate: u32,
}

impl Tokens {
    pub fn new(player_rate: u32) -> Self {
        Self { by_table: Arc::default(), player_rate }
    }

    pub fn find(&self, table: TableId, token: &str) -> Option<Arc<Access>> {
        self.lock().get(&table)?.iter().find(|access| is_same_secret(&access.token, token)).cloned()
    }

    pub fn contains(&self, token: &str) -> bool {
        self.lock().values().flatten().any(|access| is_same_secret(&access.token, token))
    }

    /// Makes these a table's tokens, and revokes its others.
    pub fn set(&self, table: TableId, tokens: Vec<(Viewer, String)>) {
        let mut tables = self.lock();
        let current = tables.entry(table).or_default();
        let mut earlier = std::mem::take(current);
        current.extend(tokens.into_iter().map(|(viewer, token)| {
            let kept = earlier.extract_if(.., |access| access.token == token).next();
            kept.unwrap_or_else(|| Arc::new(Access::new(table, viewer, token, self.player_rate)))
        }));
        earlier.iter().for_each(|access| access.is_revoked.store(true, Ordering::Relaxed));
    }

    fn lock(&self) -> MutexGuard<'_, HashMap<TableId, Vec<Arc<Access>>>> {
        self.by_table.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Takes as long whichever letters differ.
pub(crate) fn is_same_secret(known: &str, offered: &str) -> bool {
    constant_time_eq::constant_time_eq(known.as_bytes(), offered.as_bytes())
}
