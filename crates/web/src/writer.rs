//! The thread that owns the store. Nothing that it works out leaves before the disk has it.

use std::collections::HashSet;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use silvercord_rules::state::Event;
use silvercord_store::{SavedTable, Store, TableId};
use tokio::sync::oneshot;

use crate::access::Tokens;
use crate::live::{Outbox, Watchers};
use crate::problem::{Problem, Result};

/// The most jobs that share a commit. With more, the writer and the network would take turns instead of overlapping.
const GROUP: usize = 32;
/// A sync costs as much as several commands do. So when commands come together, the next commit is put off for more
/// to gather: by this long for each command beyond the first, and at most by the second. A lone command never waits.
const GATHER_PER_COMMAND: Duration = Duration::from_micros(400);
const GATHER_AT_MOST: Duration = Duration::from_millis(2);
/// A table with no socket leaves memory after one to two of these without a request.
const IDLE: Duration = Duration::from_secs(60);

/// Sends a caller its result, given how the commit went.
type AfterCommit = Box<dyn FnOnce(Result) + Send>;
/// Work for the network's thread. A whole group's goes over at once, to wake that thread only once.
type Delivery = Box<dyn FnOnce() + Send>;

enum WriterJob {
    Grouped(Box<dyn FnOnce(&mut WriterState) -> AfterCommit + Send>),
    Alone(Box<dyn FnOnce(&mut WriterState) + Send>),
    Stop,
}

/// A handle that sends jobs to the writer's thread. Each caller waits for its job, so the queue is no longer than the list of connections.
#[derive(Clone)]
pub(crate) struct Writer(mpsc::Sender<WriterJob>);

/// The writer's thread, which ends with the result of closing the store.
pub(crate) type WriterThread = JoinHandle<silvercord_store::Result<Option<PathBuf>>>;

impl Writer {
    /// Call it within the network's runtime.
    pub fn start(store: Store, tokens: Tokens) -> std::io::Result<(Self, WriterThread)> {
        let (jobs, queue) = mpsc::channel();
        let (deliveries, mut arrivals) = tokio::sync::mpsc::unbounded_channel::<Delivery>();
        tokio::spawn(async move {
            while let Some(deliver) = arrivals.recv().await {
                deliver();
            }
        });
        let state = WriterState {
            store,
            watchers: Watchers::default(),
            tokens,
            deliveries,
            outbox: Outbox::default(),
            played: Vec::new(),
            reseated: Vec::new(),
            used: HashSet::new(),
        };
        Ok((Self(jobs), std::thread::Builder::new().name("writer".into()).spawn(move || state.run(&queue))?))
    }

    /// Runs work that may play commands. Its result comes back once they are committed, along with others'.
    pub async fn grouped<T: Send + 'static>(
        &self,
        work: impl FnOnce(&mut WriterState) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let (sender, receiver) = oneshot::channel();
        self.send(WriterJob::Grouped(Box::new(move |state| {
            let result = work(state);
            Box::new(move |committed| drop(sender.send(committed.and(result))))
        })));
        receiver.await.map_err(|_| Problem::Unavailable)?
    }

    /// Runs work between commits, so that all it sees is on disk. If it writes, it commits for itself.
    pub async fn alone<T: Send + 'static>(
        &self,
        work: impl FnOnce(&mut WriterState) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let (sender, receiver) = oneshot::channel();
        self.enqueue(move |state| drop(sender.send(work(state))));
        receiver.await.map_err(|_| Problem::Unavailable)?
    }

    /// As [`Writer::alone`], for a thread that may block.
    pub fn alone_blocking<T: Send + 'static>(
        &self,
        work: impl FnOnce(&mut WriterState) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        tokio::runtime::Handle::current().block_on(self.alone(work))
    }

    /// As [`Writer::alone`], without waiting for it.
    pub fn enqueue(&self, work: impl FnOnce(&mut WriterState) + Send + 'static) {
        self.send(WriterJob::Alone(Box::new(work)));
    }

    pub fn stop(&self) {
        self.send(WriterJob::Stop);
    }

    /// A job that cannot be sent is dropped, which tells its caller.
    fn send(&self, job: WriterJob) {
        let _ = self.0.send(job);
    }
}

/// All that the writer owns.
pub(crate) struct WriterState {
    pub store: Store,
    pub watchers: Watchers,
    /// Messages for sockets, held back until the commit.
    pub outbox: Outbox,
    tokens: Tokens,
    deliveries: tokio::sync::mpsc::UnboundedSender<Delivery>,
    /// The tables that the open transaction changes, and those whose seats it changes.
    played: Vec<TableId>,
    reseated: Vec<TableId>,
    used: HashSet<TableId>,
}

impl WriterState {
    /// Works at a table, noting that it is in use.
    pub fn table(&mut self, id: TableId) -> Result<SavedTable<'_>> {
        self.watched_table(id).map(|(table, _)| table)
    }

    /// The same, with all the sockets.
    pub fn watched_table(&mut self, id: TableId) -> Result<(SavedTable<'_>, &Watchers)> {
        let table = self.store.table(id)?;
        self.used.insert(id);
        Ok((table, &self.watchers))
    }

    /// Tells a table's sockets of the command that was just played there, once it is committed.
    pub fn broadcast(&mut self, id: TableId) -> Result {
        let table = self.store.table(id)?;
        let events = table.pending_record().map_or(&[][..], |record| &record.entry.events);
        self.reseated.extend(events.iter().any(|event| matches!(event, Event::Seat(..))).then_some(id));
        self.played.push(id);
        self.watchers.send_command(&table, &mut self.outbox);
        Ok(())
    }

    /// Takes in a committed change to a table's tokens, seats or name.
    pub fn refresh(&mut self, id: TableId) -> Result {
        self.tokens.set(id, self.store.tokens(id)?);
        self.watchers.refresh(id, &mut self.store, &mut self.outbox);
        Ok(())
    }

    fn run(mut self, queue: &mpsc::Receiver<WriterJob>) -> silvercord_store::Result<Option<PathBuf>> {
        let (mut next_sweep, mut is_stopping) = (Instant::now() + IDLE, false);
        while !is_stopping {
            let first = queue.recv_timeout(IDLE);
            is_stopping = matches!(first, Err(RecvTimeoutError::Disconnected));
            let began = Instant::now();
            let (mut callbacks, mut later, mut is_consistent) = (Vec::new(), Vec::new(), true);
            for job in first.into_iter().chain(queue.try_iter()).take(GROUP) {
                match job {
                    WriterJob::Grouped(work) => is_consistent &= self.catch_panic(|state| callbacks.push(work(state))),
                    WriterJob::Alone(work) => later.push(work),
                    WriterJob::Stop => is_stopping = true,
                }
            }
            let gather = (GATHER_PER_COMMAND * self.played.len().saturating_sub(1) as u32).min(GATHER_AT_MOST);
            self.commit(callbacks, is_consistent);
            for work in later {
                let is_consistent = self.catch_panic(work);
                self.commit(Vec::new(), is_consistent);
            }
            if Instant::now() > next_sweep {
                let used = std::mem::take(&mut self.used);
                self.store.unload_unless(|id| used.contains(&id) || self.watchers.is_watched(id));
                next_sweep = Instant::now() + IDLE;
            }
            std::thread::sleep(gather.saturating_sub(began.elapsed()));
        }
        self.store.close()
    }

    /// A bug at one table must not stop the others. False means that memory is not to be trusted.
    fn catch_panic(&mut self, work: impl FnOnce(&mut Self)) -> bool {
        catch_unwind(AssertUnwindSafe(|| work(self))).is_ok()
    }

    fn commit(&mut self, callbacks: Vec<AfterCommit>, is_consistent: bool) {
        let committed =
            if is_consistent { self.store.commit().map_err(Problem::from) } else { Err(Problem::Unavailable) };
        let (played, reseated) = (std::mem::take(&mut self.played), std::mem::take(&mut self.reseated));
        let is_consistent = is_consistent
            && self.catch_panic(|state| match &committed {
                Ok(()) => reseated.into_iter().for_each(|id| drop(state.refresh(id))),
                Err(_) => {
                    played.into_iter().for_each(|id| state.watchers.refresh(id, &mut state.store, &mut state.outbox));
                    // Those messages only brought each feed back to where its client still is.
                    state.outbox = Outbox::default();
                }
            });
        if !is_consistent {
            self.store.forget_uncommitted();
            (self.watchers, self.outbox) = Default::default();
        }

        let outbox = std::mem::take(&mut self.outbox);
        if !(callbacks.is_empty() && outbox.is_empty()) {
            let _ = self.deliveries.send(Box::new(move || {
                outbox.deliver();
                callbacks.into_iter().for_each(|callback| callback(committed.clone()));
            }));
        }
    }
}
