//! Starting and stopping.

mod listener;
mod signals;
mod upkeep;

use std::io;
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use silvercord_store::{Store, Warning};
use tokio::net::TcpListener;
use tokio::runtime::Runtime;
use tokio::sync::{Semaphore, mpsc};
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;
use tower_http::compression::CompressionLayer;

use crate::access::Tokens;
use crate::app::{App, Shared};
use crate::guard::{OwnOrigins, Strangers};
use crate::links::{Links, PublicUrl};
use crate::live::{Feed, Watchers};
use crate::network::{LanRequest, Network};
use crate::problem::Problem;
use crate::solver::Solver;
use crate::writer::{Writer, WriterThread};
use crate::{api, guard, limits};

/// How long requests under way get to finish when the server stops.
const GRACE: Duration = Duration::from_secs(2);

/// How to serve.
pub struct Settings {
    /// Listens on every interface, and not only on loopback.
    pub lan: bool,
    /// It takes the first that is free. Port 0 is any free one.
    pub ports: RangeInclusive<u16>,
    pub public_url: Option<PublicUrl>,
    /// The program that makes a tunnel, if the host asks for one.
    pub cloudflared: PathBuf,
    pub heartbeat: Duration,
    /// The wait for a request's headers, or for the next piece of its body.
    pub patience: Duration,
    /// Requests a second on a player's or the screen's token. It must be above zero.
    pub player_rate: u32,
    /// How long refusals count against an address.
    pub stranger_period: Duration,
    pub pages: Option<Pages>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            lan: false,
            ports: 0..=0,
            public_url: None,
            cloudflared: "cloudflared".into(),
            heartbeat: limits::HEARTBEAT,
            patience: limits::PATIENCE,
            player_rate: limits::PLAYER_RATE,
            stranger_period: limits::STRANGER_PERIOD,
            pages: Some(crate::browser::pages()),
        }
    }
}

/// What browsers are served, beside the API.
pub struct Pages {
    /// Their responses are compressed, and are not cached unless they say otherwise.
    pub routes: Router<App>,
    /// Makes the feed for one socket that asks for `?feed=page`.
    pub feed: fn() -> Box<dyn Feed>,
}

/// Why the server is not running.
#[derive(Debug, thiserror::Error)]
pub enum StartError {
    #[error("Port {0} is in use by another program. Choose another with --port, or --port 0 for any free one.")]
    PortBusy(u16),
    #[error("Port {0} cannot be listened on: {1}. Choose another with --port.")]
    Port(u16, io::Error),
    #[error("The server could not start: {0}.")]
    System(#[from] io::Error),
    #[error(transparent)]
    Store(#[from] silvercord_store::Error),
}

/// A server that is listening. It answers once it is [run](Server::run).
pub struct Server {
    runtime: Runtime,
    listener: TcpListener,
    router: Router,
    app: App,
    writer: WriterThread,
    lan_requests: mpsc::UnboundedReceiver<LanRequest>,
    missing_entries: Option<Warning>,
}

impl Server {
    /// Takes the port, and gives the store to the writer.
    pub fn start(mut store: Store, settings: Settings) -> Result<Self, StartError> {
        // Some systems start a process with room for only 256 files. If this fails, the server takes fewer sockets.
        let _ = rlimit::increase_nofile_limit((limits::CONNECTIONS + limits::SOCKETS + 100) as u64);
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        let _within = runtime.enter();
        let Settings { lan, ports, public_url, cloudflared, heartbeat, patience, player_rate, stranger_period, pages } =
            settings;
        let listener = listen_on_first_free(lan, ports)?;
        let (network, lan_requests) = Network::new(listener.local_addr()?.port(), public_url, cloudflared);
        if lan {
            network.note_lan_is_open();
        }
        let links = network.links();
        store.set_holder(&format!("`silvercord serve` at {}", links.base));
        // This only lets links be printed again, and a full disk must not stop the tables from being read.
        let _ = links.save(&mut store);

        let tokens = Tokens::new(player_rate);
        for table in store.tables()? {
            tokens.set(table.id, store.tokens(table.id)?);
        }
        let (host_key, folder) = (store.host_key()?, store.folder().to_owned());
        let missing_entries = store.missing_at_opening().cloned();
        let (writer, writer_thread) = Writer::start(store, tokens.clone())?;
        let app = App(Arc::new(Shared {
            writer,
            tokens,
            host_key: host_key.into(),
            network,
            own_origins: OwnOrigins::default(),
            strangers: Strangers::new(stranger_period),
            warnings: Default::default(),
            check_now: Default::default(),
            patience,
            folder,
            page_feed: pages.as_ref().map(|pages| pages.feed),
            heartbeat,
            sockets: Arc::new(Semaphore::new(limits::SOCKETS)),
            solver: Solver::new(),
            reader: Arc::new(Semaphore::new(1)),
            stopping: CancellationToken::new(),
            tasks: TaskTracker::new(),
        }));
        let router = api::routes()
            .merge(pages.map(|pages| pages.routes.layer(CompressionLayer::new())).unwrap_or_default())
            .fallback(async || Problem::NotFound("There is nothing at this address."))
            .method_not_allowed_fallback(async || Problem::WrongMethod)
            .layer(axum::middleware::from_fn_with_state(app.clone(), guard::guard))
            .with_state(app.clone());
        Ok(Self { runtime, listener, router, app, writer: writer_thread, lan_requests, missing_entries })
    }

    /// How it is reached.
    pub fn links(&self) -> Links {
        self.app.links()
    }

    /// Its addresses on other networks than the one in the players' links.
    pub fn other_bases(&self) -> Vec<String> {
        self.app.0.network.shared_bases().into_iter().skip(1).collect()
    }

    /// Waits for Ctrl-C, the terminal's closing or a request to end. From this call on, none of them kills the process.
    pub fn interruption(&self) -> io::Result<impl Future<Output = ()> + use<>> {
        let _within = self.runtime.enter();
        signals::interruption()
    }

    /// Serves until `stop`, or until the host stops it from the page. Then it lets requests under way finish, and closes
    /// the store: see [`Store::close`].
    pub fn run(self, stop: impl Future<Output = ()>) -> silvercord_store::Result<Option<PathBuf>> {
        let Self { runtime, listener, router, app, writer, lan_requests, missing_entries } = self;
        runtime.block_on(async {
            tokio::spawn(upkeep::run(app.clone(), missing_entries));
            tokio::select! {
                () = stop => {}
                () = app.0.stopping.cancelled() => {}
                _ = listener::accept(listener, lan_requests, router, app.clone()) => {}
            }
            app.0.stopping.cancel();
            app.writer().enqueue(|state| state.watchers = Watchers::default());
            app.0.tasks.close();
            let _ = tokio::time::timeout(GRACE, app.0.tasks.wait()).await;
        });
        app.0.network.tunnel.close();
        app.save_links();
        // This calls off any odds, and waits for a backup that is under way.
        drop(runtime);
        app.writer().stop();
        writer.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    }
}

fn listen_on_first_free(lan: bool, ports: RangeInclusive<u16>) -> Result<TcpListener, StartError> {
    for port in ports.clone() {
        match listener::listen(lan, port) {
            Err(why) if why.kind() == io::ErrorKind::AddrInUse => {}
            listening => return listening.map_err(|why| StartError::Port(port, why)),
        }
    }
    Err(StartError::PortBusy(*ports.start()))
}
