//! What every route shares.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use silvercord_import::BestiaryEntry;
use silvercord_store::{Reader, Warning};
use tokio::sync::{Notify, Semaphore};
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

use crate::access::{Tokens, is_same_secret};
use crate::guard::{OwnOrigins, Strangers};
use crate::links::Links;
use crate::live::Feed;
use crate::network::Network;
use crate::problem::{Problem, Result};
use crate::solver::Solver;
use crate::writer::Writer;

/// The routers' state.
#[derive(Clone)]
pub struct App(pub(crate) Arc<Shared>);

pub(crate) struct Shared {
    pub writer: Writer,
    pub tokens: Tokens,
    pub host_key: Mutex<String>,
    pub network: Network,
    pub own_origins: OwnOrigins,
    pub strangers: Strangers,
    /// What the last check of the saved file found, and a way to ask for the next one early.
    pub warnings: Mutex<Vec<Warning>>,
    pub check_now: Notify,
    pub folder: PathBuf,
    pub page_feed: Option<fn() -> Box<dyn Feed>>,
    pub heartbeat: Duration,
    pub patience: Duration,
    pub sockets: Arc<Semaphore>,
    pub solver: Solver,
    /// One reading of a whole log at a time.
    pub reader: Arc<Semaphore>,
    pub stopping: CancellationToken,
    /// Connections and sockets, which get a moment to finish when the server stops.
    pub tasks: TaskTracker,
}

impl App {
    /// How this server is reached.
    pub fn links(&self) -> Links {
        self.0.network.links()
    }

    /// Notes the links as they now are, so that they can be printed again.
    pub(crate) fn save_links(&self) {
        let links = self.links();
        self.writer().enqueue(move |state| drop(links.save(&mut state.store)));
    }

    pub(crate) fn is_host_key(&self, offered: &str) -> bool {
        is_same_secret(&self.0.host_key.lock(), offered)
    }

    /// Whether it is the host key, or a token of any table.
    pub(crate) fn is_credential(&self, offered: &str) -> bool {
        self.is_host_key(offered) || self.0.tokens.contains(offered)
    }

    /// The monsters that all tables share.
    pub async fn bestiary(&self) -> Result<Vec<BestiaryEntry>> {
        self.writer().alone(|state| Ok(state.store.bestiary()?)).await
    }

    pub(crate) fn writer(&self) -> &Writer {
        &self.0.writer
    }

    /// Reads at length through a connection of its own, while play goes on.
    pub(crate) async fn read<T: Send + 'static>(
        &self,
        read: impl FnOnce(&Reader) -> silvercord_store::Result<T> + Send + 'static,
    ) -> Result<T> {
        let folder = self.0.folder.clone();
        // The slot is held as long as the reading lasts, even if its caller has gone.
        let slot = Arc::clone(&self.0.reader).acquire_owned().await;
        let done = tokio::task::spawn_blocking(move || (Reader::open(&folder).and_then(|it| read(&it)), slot).0);
        Ok(done.await.map_err(|_| Problem::Unavailable)??)
    }
}
