//! Starting, listening and stopping.

use std::collections::VecDeque;
use std::io::{self, Write};
use std::net::{Ipv4Addr, SocketAddr};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use silvercord_store::{Reader, Store};
use tokio::net::{TcpListener, TcpSocket, TcpStream};
use tokio::runtime::Runtime;
use tokio::sync::Semaphore;
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;
use tower_http::compression::CompressionLayer;

use crate::access::Tokens;
use crate::app::{App, Shared};
use crate::links::{self, Links, PublicUrl};
use crate::live::{Feed, Watchers};
use crate::problem::Problem;
use crate::writer::{Writer, WriterThread};
use crate::{api, guard, limits};

/// How long requests under way get to finish when the server stops.
const GRACE: Duration = Duration::from_secs(2);
/// How long a new connection waits for an old one to give way.
const MAKING_ROOM: Duration = Duration::from_millis(500);
/// How often to ask whether a backup is due.
const BACKUP_CHECK: Duration = Duration::from_secs(300);

/// How to serve.
pub struct Settings {
    /// Listens on every interface, and not only on loopback.
    pub lan: bool,
    /// 0 picks a free one.
    pub port: u16,
    pub public_url: Option<PublicUrl>,
    pub heartbeat: Duration,
    pub pages: Option<Pages>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            lan: false,
            port: 0,
            public_url: None,
            heartbeat: limits::HEARTBEAT,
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
    other_bases: Vec<String>,
}

impl Server {
    /// Takes the port, and gives the store to the writer.
    pub fn start(mut store: Store, settings: Settings) -> Result<Self, StartError> {
        // Some systems start a process with room for only 256 files. If this fails, the server takes fewer sockets.
        let _ = rlimit::increase_nofile_limit((limits::CONNECTIONS + limits::SOCKETS + 100) as u64);
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        let _within = runtime.enter();
        let Settings { lan, port, public_url, heartbeat, pages } = settings;
        let listener = listen(lan, port).map_err(|why| match why.kind() {
            io::ErrorKind::AddrInUse => StartError::PortBusy(port),
            _ => StartError::Port(port, why),
        })?;

        let port = listener.local_addr()?.port();
        let at = |address: Ipv4Addr| format!("http://{address}:{port}");
        let on_networks = if lan { links::network_addresses() } else { Vec::new() };
        let mut shared = public_url.map(|url| url.0).into_iter().chain(on_networks.into_iter().map(at));
        let base = at(Ipv4Addr::LOCALHOST);
        let links = Links { players_base: shared.next().unwrap_or_else(|| base.clone()), base };
        store.set_holder(&format!("`silvercord serve` at {}", links.base));
        // This only lets links be printed again, and a full disk must not stop the tables from being read.
        let _ = links.save(&mut store);

        let tokens = Tokens::default();
        for table in store.tables()? {
            tokens.set(table.id, store.tokens(table.id)?);
        }
        let (host_key, folder) = (store.host_key()?, store.folder().to_owned());
        let (writer, writer_thread) = Writer::start(store, tokens.clone())?;
        let app = App(Arc::new(Shared {
            writer,
            tokens,
            host_key,
            links,
            folder,
            page_feed: pages.as_ref().map(|pages| pages.feed),
            heartbeat,
            sockets: Arc::new(Semaphore::new(limits::SOCKETS)),
            solver: Arc::new(Semaphore::new(1)),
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
        Ok(Self { runtime, listener, router, app, writer: writer_thread, other_bases: shared.collect() })
    }

    /// How it is reached.
    pub fn links(&self) -> &Links {
        self.app.links()
    }

    /// Its addresses on other networks than the one in the players' links.
    pub fn other_bases(&self) -> &[String] {
        &self.other_bases
    }

    /// Waits for Ctrl-C or the system's request to end. From this call on, neither kills the process.
    pub fn interruption(&self) -> io::Result<impl Future<Output = ()> + use<>> {
        let _within = self.runtime.enter();
        #[cfg(unix)]
        let (mut interrupt, mut end) = {
            use tokio::signal::unix::{SignalKind, signal};
            (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?)
        };
        #[cfg(windows)]
        let (mut interrupt, mut end) = (tokio::signal::windows::ctrl_c()?, tokio::signal::windows::ctrl_close()?);
        Ok(async move {
            tokio::select! { _ = interrupt.recv() => {}, _ = end.recv() => {} }
        })
    }

    /// Serves until `stop`, lets requests under way finish, and closes the store: see [`Store::close`].
    pub fn run(self, stop: impl Future<Output = ()>) -> silvercord_store::Result<Option<PathBuf>> {
        let Self { runtime, listener, router, app, writer, .. } = self;
        runtime.block_on(async {
            tokio::spawn(back_up(app.0.folder.clone()));
            let accepting = tokio::spawn(accept(listener, router, app.clone()));
            stop.await;
            accepting.abort();
            app.0.stopping.cancel();
            app.writer().enqueue(|state| state.watchers = Watchers::default());
            app.0.tasks.close();
            let _ = tokio::time::timeout(GRACE, app.0.tasks.wait()).await;
        });
        // This calls off any odds, and waits for a backup that is under way.
        drop(runtime);
        app.writer().stop();
        writer.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    }
}

fn listen(lan: bool, port: u16) -> io::Result<TcpListener> {
    let socket = TcpSocket::new_v4()?;
    // It lets a restart take the port at once. On Windows it would let two programs share one.
    socket.set_reuseaddr(cfg!(unix))?;
    socket.bind(SocketAddr::from((if lan { Ipv4Addr::UNSPECIFIED } else { Ipv4Addr::LOCALHOST }, port)))?;
    socket.listen(1024)
}

async fn accept(listener: TcpListener, router: Router, app: App) {
    let slots = Arc::new(Semaphore::new(limits::CONNECTIONS));
    let mut oldest_first: VecDeque<CancellationToken> = VecDeque::new();
    loop {
        let Ok((stream, _)) = listener.accept().await else {
            // Most likely the process is out of files, until some connection ends.
            tokio::time::sleep(Duration::from_millis(50)).await;
            continue;
        };
        let is_full = slots.available_permits() == 0;
        if is_full || oldest_first.len() > 2 * limits::CONNECTIONS {
            oldest_first.retain(|ending| !ending.is_cancelled());
        }
        // Idle connections must not shut out a player. One that has a request under way still finishes it.
        if let Some(oldest) = oldest_first.pop_front_if(|_| is_full) {
            oldest.cancel();
        }
        if let Ok(Ok(slot)) = tokio::time::timeout(MAKING_ROOM, Arc::clone(&slots).acquire_owned()).await {
            let ending = app.0.stopping.child_token();
            oldest_first.push_back(ending.clone());
            let held = (slot, ending.clone().drop_guard());
            let serving = serve(stream, router.clone(), ending);
            app.0.tasks.spawn(async move { (serving.await, held).0 });
        }
    }
}

async fn serve(stream: TcpStream, router: Router, stopping: CancellationToken) {
    let _ = stream.set_nodelay(true);
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(limits::PATIENCE).max_buf_size(limits::HEAD_BYTES);
    let connection = http.serve_connection(TokioIo::new(stream), TowerToHyperService::new(router)).with_upgrades();
    tokio::pin!(connection);
    if stopping.run_until_cancelled(connection.as_mut()).await.is_none() {
        connection.as_mut().graceful_shutdown();
        let _ = connection.await;
    }
}

async fn back_up(folder: PathBuf) {
    loop {
        let folder = folder.clone();
        if let Ok(Err(why)) = tokio::task::spawn_blocking(move || Reader::open(&folder)?.back_up_if_due()).await {
            let _ = writeln!(io::stderr(), "No backup was taken. {why}");
        }
        tokio::time::sleep(BACKUP_CHECK).await;
    }
}
