//! Listening, and serving each connection.

use std::collections::VecDeque;
use std::io;
use std::net::{Ipv4Addr, SocketAddr};
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::extract::ConnectInfo;
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::net::{TcpListener, TcpSocket, TcpStream};
use tokio::sync::{Semaphore, mpsc};
use tokio_util::sync::CancellationToken;

use crate::app::App;
use crate::limits;
use crate::network::LanRequest;

/// How long a new connection waits for an old one to give way.
const MAKING_ROOM: Duration = Duration::from_millis(500);

pub(super) fn listen(lan: bool, port: u16) -> io::Result<TcpListener> {
    let socket = TcpSocket::new_v4()?;
    // It lets a restart take the port at once. On Windows it would let two programs share one.
    socket.set_reuseaddr(cfg!(unix))?;
    socket.bind(SocketAddr::from((if lan { Ipv4Addr::UNSPECIFIED } else { Ipv4Addr::LOCALHOST }, port)))?;
    socket.listen(1024)
}

/// Accepts connections. It ends only if the port has been lost.
pub(super) async fn accept(
    mut listener: TcpListener,
    mut lan_requests: mpsc::UnboundedReceiver<LanRequest>,
    router: Router,
    app: App,
) -> io::Result<()> {
    let mut connections = Connections { slots: Arc::new(Semaphore::new(limits::CONNECTIONS)), oldest_first: [].into() };
    loop {
        tokio::select! {
            accepted = listener.accept() => match accepted {
                Ok((stream, peer)) => connections.admit(stream, peer, &router, &app).await,
                // Most likely the process is out of files, until some connection ends.
                Err(_) => tokio::time::sleep(Duration::from_millis(50)).await,
            },
            Some(request) = lan_requests.recv() => {
                let opened;
                (listener, opened) = listen_everywhere(listener)?;
                drop(request.send(opened.inspect(|()| app.0.network.note_lan_is_open())));
            }
        }
    }
}

/// The port must be given up before it can be taken on every interface. Open connections go on.
fn listen_everywhere(listener: TcpListener) -> io::Result<(TcpListener, io::Result<()>)> {
    let address = listener.local_addr()?;
    if address.ip().is_unspecified() {
        return Ok((listener, Ok(())));
    }
    drop(listener);
    match listen(true, address.port()) {
        Ok(listener) => Ok((listener, Ok(()))),
        Err(why) => Ok((listen(false, address.port())?, Err(why))),
    }
}

struct Connections {
    slots: Arc<Semaphore>,
    oldest_first: VecDeque<CancellationToken>,
}

impl Connections {
    async fn admit(&mut self, stream: TcpStream, peer: SocketAddr, router: &Router, app: &App) {
        if let Ok(local) = stream.local_addr() {
            app.0.network.note_connection(peer, local);
        }
        let is_full = self.slots.available_permits() == 0;
        if is_full || self.oldest_first.len() > 2 * limits::CONNECTIONS {
            self.oldest_first.retain(|ending| !ending.is_cancelled());
        }
        // Idle connections must not shut out a player. One that has a request under way still finishes it.
        if let Some(oldest) = self.oldest_first.pop_front_if(|_| is_full) {
            oldest.cancel();
        }
        if let Ok(Ok(slot)) = tokio::time::timeout(MAKING_ROOM, Arc::clone(&self.slots).acquire_owned()).await {
            let ending = app.0.stopping.child_token();
            self.oldest_first.push_back(ending.clone());
            let held = (slot, ending.clone().drop_guard());
            let serving = serve(stream, peer, router.clone(), app.0.patience, ending);
            app.0.tasks.spawn(async move { (serving.await, held).0 });
        }
    }
}

async fn serve(stream: TcpStream, peer: SocketAddr, router: Router, patience: Duration, stopping: CancellationToken) {
    let _ = stream.set_nodelay(true);
    let router = TowerToHyperService::new(router);
    let service = service_fn(|mut request| {
        request.extensions_mut().insert(ConnectInfo(peer));
        router.call(request)
    });
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(patience);
    http.max_header_size(limits::HEAD_BYTES).max_buf_size(limits::HEAD_BYTES);
    let connection = http.serve_connection(TokioIo::new(stream), service).with_upgrades();
    tokio::pin!(connection);
    if stopping.run_until_cancelled(connection.as_mut()).await.is_none() {
        connection.as_mut().graceful_shutdown();
        let _ = connection.await;
    }
}
