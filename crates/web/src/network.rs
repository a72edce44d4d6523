//! The ways in which players can reach the server, which the host can change while it runs.

use std::net::{Ipv4Addr, SocketAddr};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use parking_lot::Mutex;
use silvercord_pages::hosting::{Lan, Online};
use tokio::sync::{mpsc, oneshot};

use crate::links::{self, Links, PublicUrl};
use crate::problem::{Problem, Result};
use crate::tunnel::Tunnel;

/// How long phones get to arrive before the page offers help.
const FIRST_PHONE: Duration = Duration::from_secs(30);

/// Asks the listener to listen on every interface, and hears how that went.
pub(crate) type LanRequest = oneshot::Sender<std::io::Result<()>>;

pub(crate) struct Network {
    pub port: u16,
    public_url: Option<PublicUrl>,
    cloudflared: PathBuf,
    lan_requests: mpsc::UnboundedSender<LanRequest>,
    lan: Mutex<Option<OpenLan>>,
    pub tunnel: Tunnel,
}

struct OpenLan {
    since: Instant,
    /// The likeliest first.
    addresses: Vec<Ipv4Addr>,
    has_been_reached: bool,
}

impl Network {
    /// A network of this machine alone, and the requests that its listener must serve.
    pub fn new(
        port: u16,
        public_url: Option<PublicUrl>,
        cloudflared: PathBuf,
    ) -> (Self, mpsc::UnboundedReceiver<LanRequest>) {
        let (lan_requests, requests) = mpsc::unbounded_channel();
        (
            Self { port, public_url, cloudflared, lan_requests, lan: Mutex::new(None), tunnel: Tunnel::default() },
            requests,
        )
    }

    pub fn links(&self) -> Links {
        let base = self.at(Ipv4Addr::LOCALHOST);
        Links { players_base: self.shared_bases().into_iter().next().unwrap_or_else(|| base.clone()), base }
    }

    /// Every address at which another device may reach the server, the one for the players' links first.
    pub fn shared_bases(&self) -> Vec<String> {
        let tunnel = if let Online::Open(url) = self.tunnel.state() { Some(url) } else { None };
        let public = self.public_url.as_ref().map(|url| url.0.clone());
        let lan = self.lan.lock();
        let on_networks = lan.iter().flat_map(|lan| &lan.addresses).map(|address| self.at(*address));
        tunnel.into_iter().chain(public).chain(on_networks).collect()
    }

    fn at(&self, address: Ipv4Addr) -> String {
        format!("http://{address}:{}", self.port)
    }

    /// Has the listener take connections from other machines.
    pub async fn open_lan(&self) -> Result {
        let (sender, receiver) = oneshot::channel();
        self.lan_requests.send(sender).map_err(|_| Problem::Unavailable)?;
        let opened = receiver.await.map_err(|_| Problem::Unavailable)?;
        opened.map_err(|why| Problem::BadRequest(format!("Phones cannot be let in on port {}: {why}.", self.port)))
    }

    pub fn note_lan_is_open(&self) {
        let lan = || OpenLan { since: Instant::now(), addresses: links::network_addresses(), has_been_reached: false };
        self.lan.lock().get_or_insert_with(lan);
    }

    /// The machine's own browser does not count, even at its address on the network.
    pub fn note_connection(&self, peer: SocketAddr, local: SocketAddr) {
        if let Some(lan) = self.lan.lock().as_mut().filter(|_| peer.ip() != local.ip()) {
            lan.has_been_reached = true;
        }
    }

    /// It looks at the interfaces afresh, since the machine may have joined another network.
    pub fn lan(&self) -> Lan {
        let mut lan = self.lan.lock();
        let Some(lan) = lan.as_mut() else { return Lan::Closed };
        lan.addresses = links::network_addresses();
        match lan {
            OpenLan { has_been_reached: true, .. } => Lan::Reached,
            _ if lan.addresses.is_empty() => Lan::NoNetwork,
            _ => Lan::Waiting { is_overdue: lan.since.elapsed() > FIRST_PHONE },
        }
    }

    /// `on_change` is called, on another thread, when the tunnel opens or ends.
    pub fn open_tunnel(&self, on_change: impl Fn() + Send + 'static) {
        self.tunnel.open(&self.cloudflared, &self.at(Ipv4Addr::LOCALHOST), on_change);
    }
}
