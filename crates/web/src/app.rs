//! What every route shares.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use silvercord_import::BestiaryEntry;
use silvercord_odds::{Control, Job, Report};
use silvercord_store::Reader;
use tokio::sync::Semaphore;
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

use crate::access::Tokens;
use crate::links::Links;
use crate::live::Feed;
use crate::problem::{Problem, Result};
use crate::writer::Writer;

/// The routers' state.
#[derive(Clone)]
pub struct App(pub(crate) Arc<Shared>);

pub(crate) struct Shared {
    pub writer: Writer,
    pub tokens: Tokens,
    pub host_key: String,
    pub links: Links,
    pub folder: PathBuf,
    pub page_feed: Option<fn() -> Box<dyn Feed>>,
    pub heartbeat: Duration,
    pub sockets: Arc<Semaphore>,
    /// One job of odds at a time, and one reading of a whole log.
    pub solver: Arc<Semaphore>,
    pub reader: Arc<Semaphore>,
    pub stopping: CancellationToken,
    /// Connections and sockets, which get a moment to finish when the server stops.
    pub tasks: TaskTracker,
}

impl App {
    /// How this server is reached.
    pub fn links(&self) -> &Links {
        &self.0.links
    }

    /// The monsters that all tables share.
    pub async fn bestiary(&self) -> Result<Vec<BestiaryEntry>> {
        self.writer().alone(|state| Ok(state.store.bestiary()?)).await
    }

    /// Adds monsters to the bestiary. Each replaces any of the same name.
    pub async fn add_to_bestiary(&self, entries: Vec<BestiaryEntry>) -> Result {
        self.writer().alone(move |state| Ok(state.store.add_to_bestiary(&entries)?)).await
    }

    pub(crate) fn writer(&self) -> &Writer {
        &self.0.writer
    }

    /// Runs odds on all cores but one. Dropping the future calls them off.
    pub(crate) async fn solve(&self, job: Job) -> Result<Report> {
        struct CancelOnDrop(Arc<Control>);
        impl Drop for CancelOnDrop {
            fn drop(&mut self) {
                self.0.cancel();
            }
        }

        let control = Arc::new(Control::all_cores_but_one());
        let _caller = CancelOnDrop(Arc::clone(&control));
        run_blocking(&self.0.solver, move || Ok(job.run(&control)?)).await
    }

    /// Reads at length through a connection of its own, while play goes on.
    pub(crate) async fn read<T: Send + 'static>(
        &self,
        read: impl FnOnce(&Reader) -> silvercord_store::Result<T> + Send + 'static,
    ) -> Result<T> {
        let folder = self.0.folder.clone();
        run_blocking(&self.0.reader, move || Ok(read(&Reader::open(&folder)?)?)).await
    }
}

/// The slot is held as long as the work does, even if its caller has gone.
async fn run_blocking<T: Send + 'static>(
    slots: &Arc<Semaphore>,
    work: impl FnOnce() -> Result<T> + Send + 'static,
) -> Result<T> {
    let slot = Arc::clone(slots).acquire_owned().await;
    let done = tokio::task::spawn_blocking(move || (work(), slot).0);
    done.await.map_err(|_| Problem::Unavailable)?
}
