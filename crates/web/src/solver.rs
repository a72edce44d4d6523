//! Shares the processor between jobs of odds. Tables take short turns, and so do the jobs of one table, so a quick job
//! never waits for a long one to finish.

use std::collections::HashMap;
use std::num::NonZeroUsize;
use std::sync::{Arc, Weak};
use std::time::{Duration, Instant};

use parking_lot::Mutex;
use silvercord_odds::{Control, Job, Report};
use silvercord_rules::Viewer;
use silvercord_store::TableId;
use tokio::runtime::Handle;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use crate::access::Access;
use crate::limits;
use crate::problem::{Problem, Result};

/// How long a job runs before it lets the next in line have its turn.
const TURN: Duration = Duration::from_millis(10);

pub(crate) struct Solver {
    /// All the cores but one, which is kept for play. Semaphores serve in order of arrival.
    cores: Arc<Semaphore>,
    /// Jobs that have begun, each of which has a thread and memory.
    jobs: Arc<Semaphore>,
    tables: Mutex<HashMap<TableId, Weak<TableQueue>>>,
}

struct TableQueue {
    /// One of a table's jobs at a time waits for a core, so that more jobs get it no larger share.
    head: Arc<Semaphore>,
    player_jobs: Arc<Semaphore>,
}

impl Solver {
    pub fn new() -> Self {
        let cores = std::thread::available_parallelism().map_or(1, NonZeroUsize::get);
        let [cores, jobs] = [(cores - 1).max(1), limits::ODDS_JOBS].map(|permits| Arc::new(Semaphore::new(permits)));
        Self { cores, jobs, tables: Mutex::default() }
    }

    /// Runs a job, with its progress in [`Access::solving`]. Dropping the future cancels it.
    pub async fn solve(&self, access: &Access, job: Job) -> Result<Report> {
        let table = self.queue_of(access.table);
        let player_job = if access.viewer == Viewer::Referee { None } else { Some(permit(&table.player_jobs).await) };
        let permits = (player_job, permit(&self.jobs).await);

        let turns = Turns { table, cores: Arc::clone(&self.cores), runtime: Handle::current(), held: Mutex::new(None) };
        let turns = Arc::new(turns);
        let control = Arc::new(Control::pausing({
            let turns = Arc::clone(&turns);
            move || turns.wait()
        }));
        *access.solving.lock() = Arc::downgrade(&control);
        let _caller = CancelOnDrop(Arc::clone(&control));
        let work = move || {
            turns.wait();
            let report = job.run(&control);
            drop((turns.held.lock().take(), permits));
            report
        };
        Ok(tokio::task::spawn_blocking(work).await.map_err(|_| Problem::Unavailable)??)
    }

    fn queue_of(&self, table: TableId) -> Arc<TableQueue> {
        let mut tables = self.tables.lock();
        tables.retain(|_, queue| queue.strong_count() > 0);
        tables.get(&table).and_then(Weak::upgrade).unwrap_or_else(|| {
            let [head, player_jobs] = [1, limits::PLAYER_ODDS_JOBS].map(|permits| Arc::new(Semaphore::new(permits)));
            let queue = Arc::new(TableQueue { head, player_jobs });
            tables.insert(table, Arc::downgrade(&queue));
            queue
        })
    }
}

/// One job's place in the queues.
struct Turns {
    table: Arc<TableQueue>,
    cores: Arc<Semaphore>,
    runtime: Handle,
    /// When its turn began, and what makes it its turn.
    held: Mutex<Option<(Instant, [OwnedSemaphorePermit; 2])>>,
}

impl Turns {
    /// Blocks until it is this job's turn. One whose turn is up goes to the back of the line.
    fn wait(&self) {
        let mut held = self.held.lock();
        if held.as_ref().is_none_or(|(since, _)| since.elapsed() >= TURN) {
            *held = None;
            let permits = self.runtime.block_on(async { [permit(&self.table.head).await, permit(&self.cores).await] });
            *held = Some((Instant::now(), permits));
        }
    }
}

async fn permit(semaphore: &Arc<Semaphore>) -> OwnedSemaphorePermit {
    Arc::clone(semaphore).acquire_owned().await.expect("the solver closes no semaphore")
}

struct CancelOnDrop(Arc<Control>);

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.0.cancel();
    }
}
