//! One WebSocket, from its handshake to its closing.

use std::collections::BTreeMap;
use std::io::Read;
use std::sync::Arc;
use std::time::Duration;

use axum::body::Bytes;
use axum::extract::State;
use axum::extract::ws::rejection::WebSocketUpgradeRejection;
use axum::extract::ws::{CloseFrame, Message, WebSocket, WebSocketUpgrade};
use axum::http::HeaderMap;
use axum::response::Response;
use flate2::Compression;
use flate2::read::GzEncoder;
use serde::Deserialize;
use silvercord_rules::{CurrentView, Viewer};
use silvercord_store::{Playable, Store};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tokio::time::{Instant, MissedTickBehavior, interval_at, timeout};
use utoipa::{IntoParams, ToSchema};

use super::feed::{Feed, JsonFeed};
use super::send_queue::SendQueue;
use super::watcher::{Attendance, Watcher};
use crate::api::Id;
use crate::app::App;
use crate::body::Query;
use crate::limits;
use crate::problem::{Problem, Result};
use crate::visitor::{ViewAs, Visitor, subprotocol_token};

/// The library would take 128 KiB for each socket. Clients send little more than pongs.
const READ_BUFFER: usize = 256;
/// A whole page is longer than this, and a move's changes are not.
const COMPRESS_FROM_BYTES: usize = 16 << 10;
/// How long a closing socket waits for the other side to agree.
const CLOSE_TIMEOUT: Duration = Duration::from_secs(1);
/// A close code is this plus the HTTP status of the same refusal.
const CLOSE_CODES: u16 = 4000;

#[derive(Clone, Copy, Default, PartialEq, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
enum Kind {
    #[default]
    Json,
    Page,
}

#[derive(Clone, Copy, Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(crate) struct SocketOptions {
    /// The number of the last passage that the client has. The opening message brings those after it.
    after: Option<u64>,
    /// `page` is for Silvercord's own pages.
    #[serde(default)]
    #[param(inline, required = false)]
    feed: Kind,
    /// Whether long messages may come as binary frames of gzip.
    #[serde(default)]
    #[param(required = false)]
    gzip: bool,
}

/// Watch the table over a WebSocket
///
/// After the opening message, there is one for each command that changes this viewer's view or log.
/// A browser offers the subprotocols `silvercord` and `token.TOKEN` in place of the header.
#[utoipa::path(get, path = "/api/tables/{id}/live", tag = "play", security(("token" = [])),
    params(Id, SocketOptions, ViewAs), responses((status = 101, description = "The socket is open.")))]
pub(crate) async fn live(
    State(app): State<App>,
    visitor: Result<Visitor>,
    Query(options): Query<SocketOptions>,
    headers: HeaderMap,
    upgrade: Result<WebSocketUpgrade, WebSocketUpgradeRejection>,
) -> Result<Response> {
    let upgrade = match upgrade {
        Ok(upgrade) => upgrade.protocols(["silvercord"]).read_buffer_size(READ_BUFFER).write_buffer_size(0),
        Err(why) => return visitor.and(Err(Problem::BadRequest(format!("This address is for a WebSocket: {why}.")))),
    };
    let upgrade = upgrade.max_message_size(limits::MESSAGE_BYTES).max_frame_size(limits::MESSAGE_BYTES);
    let slot = take_slot(&app.0.sockets, "sockets open")?;
    let subscription = match async { Subscription::open(visitor?, options).await }.await {
        // A browser cannot see why a handshake failed, so it is told in a close frame.
        Err(why) if subprotocol_token(&headers).is_none() => return Err(why),
        subscription => subscription,
    };
    let task = app.0.tasks.token();
    Ok(upgrade.on_upgrade(async move |mut socket| {
        let why = match subscription {
            Ok(subscription) => subscription.run(&mut socket).await,
            Err(why) => Some(why),
        };
        let _ = timeout(CLOSE_TIMEOUT, close(socket, why)).await;
        drop((slot, task));
    }))
}

fn take_slot(slots: &Arc<Semaphore>, what: &'static str) -> Result<OwnedSemaphorePermit> {
    Arc::clone(slots).try_acquire_owned().map_err(|_| Problem::TooMany(what))
}

/// The refusal of a message that is past the limit. After any other error, there is nobody to tell.
fn too_large(error: axum::Error) -> Option<Problem> {
    let is_too_large = matches!(error.into_inner().downcast_ref(), Some(tungstenite::Error::Capacity(_)));
    is_too_large.then_some(Problem::TooLarge(limits::MESSAGE_BYTES))
}

async fn close(mut socket: WebSocket, why: Option<Problem>) {
    let has_unread_bytes = matches!(why, Some(Problem::TooLarge(_)));
    if let Some((status, code)) = why.map(|why| why.kind()) {
        let frame = CloseFrame { code: CLOSE_CODES + status.as_u16(), reason: code.into() };
        let _ = socket.send(Message::Close(Some(frame))).await;
    }
    while let Some(Ok(_)) = socket.recv().await {}
    if has_unread_bytes {
        // Dropping it now would reset the connection, and the client might never read the close frame.
        std::future::pending().await
    }
}

/// A registered watcher, which is removed when this is dropped.
struct Subscription {
    visitor: Visitor,
    queue: Arc<SendQueue>,
    heartbeat: Option<&'static str>,
    gzip: bool,
    _slot: OwnedSemaphorePermit,
}

impl Subscription {
    async fn open(visitor: Visitor, SocketOptions { after, feed: kind, gzip }: SocketOptions) -> Result<Self> {
        let feed: Box<dyn Feed> = match kind {
            Kind::Json => Box::new(JsonFeed),
            Kind::Page => visitor.app.0.page_feed.ok_or(Problem::NotFound("This server has no pages."))?(),
        };
        let slot = take_slot(&visitor.access.sockets, "sockets open on this token")?;
        let subscription =
            Self { visitor: visitor.clone(), queue: Arc::default(), heartbeat: feed.heartbeat(), gzip, _slot: slot };
        let queue = Arc::clone(&subscription.queue);
        let added = subscription.visitor.app.writer().alone(move |state| {
            visitor.access.must_be_valid()?;
            let table = state.store.table(visitor.table())?;
            let viewer = visitor.viewer(table.game().table())?;
            let is_referees_page = kind == Kind::Page && viewer == Viewer::Referee;
            let (access, attendance) = (Arc::clone(&visitor.access), is_referees_page.then(Attendance::default));
            let view = CurrentView::new(table.game(), viewer);
            let watcher = Watcher { access, viewer, queue, feed, attendance, view };
            state.watchers.add(watcher, after, &table, &mut state.outbox)?;
            // A forgotten tab that reconnects has not been opened. A full disk must not stop the page from opening.
            if is_referees_page && after.is_none() {
                let _ = state.store.set_open_table(visitor.table());
            }
            Ok(())
        });
        added.await.map(|()| subscription)
    }

    /// Ends with what to tell the client, unless it has gone.
    async fn run(self, socket: &mut WebSocket) -> Option<Problem> {
        let shared = &self.visitor.app.0;
        let mut heartbeats = interval_at(Instant::now() + shared.heartbeat, shared.heartbeat);
        heartbeats.set_missed_tick_behavior(MissedTickBehavior::Delay);
        let mut unanswered = 0;
        let send = async |socket: &mut WebSocket, message| {
            timeout(shared.heartbeat * limits::MISSED_HEARTBEATS, socket.send(message)).await.ok()?.ok()
        };
        loop {
            tokio::select! {
                biased;
                next = self.queue.next() => match next {
                    Ok(text) => send(socket, self.frame(text)).await?,
                    Err(why) => return Some(why),
                },
                received = socket.recv() => {
                    unanswered = 0;
                    let handled = match received? {
                        Ok(message) => self.receive(message).await,
                        Err(error) => Err(too_large(error)?),
                    };
                    if let Err(why) = handled {
                        return Some(why);
                    }
                }
                _ = heartbeats.tick() => {
                    if unanswered == limits::MISSED_HEARTBEATS {
                        return Some(Problem::TimedOut);
                    }
                    unanswered += 1;
                    send(socket, Message::Ping(Bytes::new())).await?;
                    if let Some(text) = self.heartbeat {
                        send(socket, Message::text(text)).await?;
                    }
                }
            }
        }
    }

    fn frame(&self, text: String) -> Message {
        if !self.gzip || text.len() < COMPRESS_FROM_BYTES {
            return Message::text(text);
        }
        let mut packed = Vec::new();
        GzEncoder::new(text.as_bytes(), Compression::fast()).read_to_end(&mut packed).expect("memory can be read");
        Message::binary(packed)
    }

    /// Waits for the writer, so that a client cannot queue up work.
    async fn receive(&self, message: Message) -> Result {
        self.visitor.access.count_request()?;
        if !matches!(message, Message::Text(_) | Message::Binary(_)) {
            return Ok(());
        }
        let (access, queue) = (Arc::clone(&self.visitor.access), Arc::clone(&self.queue));
        let received = self.visitor.app.writer().alone(move |state| {
            if let Message::Binary(keys) = &message {
                state.outbox.add(&queue, receipts(&state.store, &access.token, keys));
            } else if let (Message::Text(text), Ok(table)) = (&message, state.store.table(access.table)) {
                state.watchers.receive(&queue, text, &table, &mut state.outbox);
            }
            Ok(())
        });
        received.await
    }
}

/// Answers a JSON list of idempotency keys with the reply that each got, or null if it has changed nothing.
fn receipts(store: &Store, token: &str, keys: &[u8]) -> Option<String> {
    let keys: Vec<String> = serde_json::from_slice(keys).ok()?;
    let reply = |key: &str| store.receipt(token, key).ok().flatten().map(|receipt| receipt.reply);
    let receipts: BTreeMap<_, _> = keys.iter().take(limits::RECEIPTS_AT_ONCE).map(|key| (key, reply(key))).collect();
    Some(serde_json::json!({ "receipts": receipts }).to_string())
}

impl Drop for Subscription {
    fn drop(&mut self) {
        let (id, queue) = (self.visitor.table(), Arc::clone(&self.queue));
        self.visitor
            .app
            .writer()
            .enqueue(move |state| state.watchers.remove(id, &queue, &mut state.store, &mut state.outbox));
    }
}
