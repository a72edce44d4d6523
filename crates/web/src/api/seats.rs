//! Getting people to the table. A seat comes only from an invite or from the referee, and never from its name.

use axum::Json;
use axum::extract::State;
use serde::{Deserialize, Serialize};
use silvercord_rules::command::AddSeat;
use silvercord_rules::{Command, Name, Refusal, Table, Viewer};
use silvercord_store::{Error, Playable, Store, TableId};
use utoipa::ToSchema;

use super::{Id, Named, Once};
use crate::access::is_same_secret;
use crate::app::App;
use crate::body::Body;
use crate::command::IdempotencyKey;
use crate::links::{Links, qr_svg};
use crate::live::SeatRequests;
use crate::problem::{Problem, Result};
use crate::visitor::{InPath, Referee, seat_named};
use crate::writer::WriterState;

/// A caller with no invite is not told whether the table exists.
pub(super) fn must_be_invited(store: &Store, id: TableId, offered: &str) -> Result {
    match store.invite(id) {
        Ok(invite) if is_same_secret(&invite, offered) => Ok(()),
        Ok(_) | Err(Error::UnknownTable) => Err(Problem::BadInvite),
        Err(error) => Err(error.into()),
    }
}

/// The table that an invite is for.
#[derive(Serialize, ToSchema)]
pub(super) struct Invitation {
    id: String,
    name: String,
    invite: String,
    /// Those of the request's `tokens` that open nothing here.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    invalid_tokens: Vec<String>,
}

impl Invitation {
    fn to(store: &Store, id: TableId) -> silvercord_store::Result<Self> {
        let (name, invite) = (store.info(id)?.name.to_string(), store.invite(id)?);
        Ok(Self { id: id.to_string(), name, invite, invalid_tokens: Vec::new() })
    }
}

#[derive(Deserialize, ToSchema)]
pub(super) struct JoinCode {
    /// What follows `/join#` in the players' link.
    code: String,
}

/// Follow the players' link
///
/// It leads to the table that the referee opened last. Until there is one, the answer is 404.
#[utoipa::path(post, path = "/api/join", tag = "seats", request_body = JoinCode,
    responses((status = OK, description = "The table.", body = Invitation)))]
pub(super) async fn follow_code(State(app): State<App>, Body(body): Body<JoinCode>) -> Result<Json<Invitation>> {
    let found = app.writer().alone(move |WriterState { store, .. }| {
        if !is_same_secret(&store.join_code()?, &body.code) {
            return Err(Problem::BadInvite);
        }
        match store.open_table()?.ok_or(Error::UnknownTable).and_then(|id| Invitation::to(store, id)) {
            Err(Error::UnknownTable) => Err(Problem::NotFound("The referee has not opened a table yet.")),
            found => Ok(Json(found?)),
        }
    });
    found.await
}

#[derive(Deserialize, ToSchema)]
pub(super) struct InviteBody {
    invite: String,
    /// Tokens that the device has kept for this table, to be checked.
    #[serde(default)]
    tokens: Vec<String>,
}

/// Learn which table an invite is for
#[utoipa::path(post, path = "/api/tables/{id}/greeting", tag = "seats", params(Id), request_body = InviteBody,
    responses((status = OK, description = "The table.", body = Invitation)))]
pub(super) async fn describe_invite(
    State(app): State<App>,
    id: Result<InPath>,
    Body(InviteBody { invite, mut tokens }): Body<InviteBody>,
) -> Result<Json<Invitation>> {
    let InPath(id) = id.or(Err(Problem::BadInvite))?;
    let found = app.writer().alone(move |state| {
        must_be_invited(&state.store, id, &invite)?;
        Ok(Invitation::to(&state.store, id)?)
    });
    let invitation = found.await?;
    tokens.retain(|token| app.0.tokens.find(id, token).is_none());
    Ok(Json(Invitation { invalid_tokens: tokens, ..invitation }))
}

#[derive(Deserialize, ToSchema)]
pub(super) struct JoinRequest {
    invite: String,
    /// What the table will call the player. It must be new there.
    #[schema(value_type = String)]
    name: Name,
}

#[derive(Serialize, ToSchema)]
pub(super) struct SeatToken {
    token: String,
}

/// Take a new seat
#[utoipa::path(post, path = "/api/tables/{id}/join", tag = "seats", params(Id, Once), request_body = JoinRequest,
    responses((status = OK, description = "The seat's token.", body = SeatToken)))]
pub(super) async fn join(
    State(app): State<App>,
    id: Result<InPath>,
    key: IdempotencyKey,
    Body(JoinRequest { invite, name }): Body<JoinRequest>,
) -> Result<Json<SeatToken>> {
    let InPath(id) = id.or(Err(Problem::BadInvite))?;
    let token = app.writer().grouped(move |state| {
        must_be_invited(&state.store, id, &invite)?;
        let line = Command::from(AddSeat::new(name.clone())).to_string();
        if let Some(token) = key.repeated(state, &invite, &line)? {
            return Ok(token);
        }
        let mut table = state.table(id)?;
        table.execute(Viewer::Referee, line.as_str().into()).map_err(Refusal::unlocated)?;
        let seat = seat_named(table.game().table(), &name)?;
        state.broadcast(id)?;
        let token = state.store.issue_token(id, seat)?;
        key.keep(state, &invite, line, || token.clone())?;
        Ok(token)
    });
    Ok(Json(SeatToken { token: token.await? }))
}

/// A link to hand to someone.
#[derive(Serialize, ToSchema)]
pub(crate) struct SharedLink {
    /// The invite, if this is one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub invite: Option<String>,
    /// The token, if this is not an invite.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub token: Option<String>,
    /// The address at which players reach the server.
    base_url: String,
    /// False if only the server's own machine can open the link.
    shared: bool,
    link: String,
    /// The link as a QR code, in SVG.
    qr: String,
}

impl SharedLink {
    fn of(links: &Links, link: String) -> Self {
        let (base_url, shared) = (links.players_base.clone(), links.is_shared());
        Self { invite: None, token: None, base_url, shared, qr: qr_svg(&link), link }
    }
}

/// Runs work on the writer, if the referee's token is still valid by then.
pub(super) async fn as_referee<T: Send + 'static>(
    Referee(referee): &Referee,
    work: impl FnOnce(&mut WriterState, TableId) -> Result<T> + Send + 'static,
) -> Result<T> {
    let access = referee.access.clone();
    referee.app.writer().alone(move |state| access.must_be_valid().and_then(|()| work(state, access.table))).await
}

fn invite_link(Referee(referee): &Referee, invite: String) -> Json<SharedLink> {
    let links = &referee.app.links();
    let link = SharedLink::of(links, links.invite(referee.table(), &invite));
    Json(SharedLink { invite: Some(invite), ..link })
}

fn token_link(Referee(referee): &Referee, token: String) -> Json<SharedLink> {
    let links = &referee.app.links();
    let link = SharedLink::of(links, links.table(referee.table(), &token));
    Json(SharedLink { token: Some(token), ..link })
}

/// Get the invite
#[utoipa::path(get, path = "/api/tables/{id}/invite", tag = "seats", security(("referee" = [])), params(Id),
    responses((status = OK, description = "The invite.", body = SharedLink)))]
pub(crate) async fn invite(referee: Referee) -> Result<Json<SharedLink>> {
    Ok(invite_link(&referee, as_referee(&referee, |state, id| Ok(state.store.invite(id)?)).await?))
}

/// Change the invite
///
/// The old one stops working, and so does the players' link that `serve` printed. Seated players stay.
#[utoipa::path(post, path = "/api/tables/{id}/invite", tag = "seats", security(("referee" = [])), params(Id),
    responses((status = OK, description = "The new invite.", body = SharedLink)))]
pub(super) async fn change_invite(referee: Referee) -> Result<Json<SharedLink>> {
    let invite = as_referee(&referee, |state, id| {
        let invite = state.store.change_invite(id)?;
        // Those who were asking with the old one can no longer fetch an answer.
        *state.watchers.seat_requests(id) = SeatRequests::default();
        state.watchers.send_attendance(&state.store.table(id)?, &mut state.outbox);
        Ok(invite)
    });
    Ok(invite_link(&referee, invite.await?))
}

/// Get the table screen's token
///
/// It shows what all the players may see, and can give no command.
#[utoipa::path(get, path = "/api/tables/{id}/screen", tag = "seats", security(("referee" = [])), params(Id),
    responses((status = OK, description = "The token.", body = SharedLink)))]
pub(crate) async fn screen(referee: Referee) -> Result<Json<SharedLink>> {
    Ok(token_link(&referee, as_referee(&referee, |state, id| Ok(state.store.token(id, Viewer::Screen)?)).await?))
}

/// Change the table screen's token
#[utoipa::path(post, path = "/api/tables/{id}/screen", tag = "seats", security(("referee" = [])), params(Id),
    responses((status = OK, description = "The new token.", body = SharedLink)))]
pub(super) async fn change_screen(referee: Referee) -> Result<Json<SharedLink>> {
    change_token(referee, |_| Ok(Viewer::Screen)).await
}

/// Give a player their seat back
///
/// The seat gets a new token. Its old one stops working, and its sockets are closed.
#[utoipa::path(post, path = "/api/tables/{id}/seat-token", tag = "seats", security(("referee" = [])), params(Id),
    request_body = Named, responses((status = OK, description = "The new token.", body = SharedLink)))]
pub(super) async fn change_seat_token(referee: Referee, Body(Named { name }): Body<Named>) -> Result<Json<SharedLink>> {
    change_token(referee, move |table| seat_named(table, &name)).await
}

async fn change_token(
    referee: Referee,
    whose: impl FnOnce(&Table) -> Result<Viewer> + Send + 'static,
) -> Result<Json<SharedLink>> {
    let token = as_referee(&referee, move |state, id| {
        let viewer = whose(state.table(id)?.game().table())?;
        issue_token(state, id, viewer)
    });
    Ok(token_link(&referee, token.await?))
}

/// Replaces a viewer's token, and closes the sockets of the old one.
pub(super) fn issue_token(state: &mut WriterState, id: TableId, viewer: Viewer) -> Result<String> {
    let token = state.store.issue_token(id, viewer)?;
    state.store.commit()?;
    state.refresh(id).map(|()| token)
}

/// The link to a seat, with the token that it has now.
pub(crate) async fn seat_link(referee: Referee, name: Name) -> Result<Json<SharedLink>> {
    let token = as_referee(&referee, move |state, id| {
        let seat = seat_named(state.table(id)?.game().table(), &name)?;
        Ok(state.store.token(id, seat)?)
    });
    Ok(token_link(&referee, token.await?))
}
