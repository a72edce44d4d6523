//! Getting people to the table. A seat comes only from an invite or from the referee, and never from its name.

use axum::Json;
use axum::extract::State;
use serde::{Deserialize, Serialize};
use silvercord_rules::{Draft, Name, Table, Viewer};
use silvercord_store::{Error, Playable, Store, TableId};
use utoipa::ToSchema;

use super::{Id, Named, Once};
use crate::app::App;
use crate::body::Body;
use crate::command::IdempotencyKey;
use crate::links::{Links, qr_svg};
use crate::pass::is_same_secret;
use crate::problem::{Problem, Result};
use crate::visitor::{InPath, Referee, seat_named};
use crate::writer::WriterState;

/// A stranger is not told whether the table exists.
fn must_be_invited(store: &Store, id: TableId, offered: &str) -> Result {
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
}

impl Invitation {
    fn to(store: &Store, id: TableId) -> silvercord_store::Result<Json<Self>> {
        Ok(Json(Self { id: id.to_string(), name: store.info(id)?.name.to_string(), invite: store.invite(id)? }))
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
pub(super) async fn follow_code(State(app): State<App>, Body(offer): Body<JoinCode>) -> Result<Json<Invitation>> {
    let found = app.writer().alone(move |WriterState { store, .. }| {
        if !is_same_secret(&store.join_code()?, &offer.code) {
            return Err(Problem::BadInvite);
        }
        match store.open_table()?.ok_or(Error::UnknownTable).and_then(|id| Invitation::to(store, id)) {
            Err(Error::UnknownTable) => Err(Problem::NotFound("The referee has not opened a table yet.")),
            found => Ok(found?),
        }
    });
    found.await
}

#[derive(Deserialize, ToSchema)]
pub(super) struct Invited {
    invite: String,
}

/// Learn which table an invite is for
#[utoipa::path(post, path = "/api/tables/{id}/greeting", tag = "seats", params(Id), request_body = Invited,
    responses((status = OK, description = "The table.", body = Invitation)))]
pub(super) async fn greet(
    State(app): State<App>,
    id: Result<InPath>,
    Body(Invited { invite }): Body<Invited>,
) -> Result<Json<Invitation>> {
    let InPath(id) = id.or(Err(Problem::BadInvite))?;
    let found = app.writer().alone(move |state| {
        must_be_invited(&state.store, id, &invite)?;
        Ok(Invitation::to(&state.store, id)?)
    });
    found.await
}

#[derive(Deserialize, ToSchema)]
pub(super) struct Newcomer {
    invite: String,
    /// What the table will call the player. It must be new there.
    #[schema(value_type = String)]
    name: Name,
}

#[derive(Serialize, ToSchema)]
pub(super) struct Seated {
    token: String,
}

/// Take a new seat
#[utoipa::path(post, path = "/api/tables/{id}/join", tag = "seats", params(Id, Once), request_body = Newcomer,
    responses((status = OK, description = "The seat's token.", body = Seated)))]
pub(super) async fn join(
    State(app): State<App>,
    id: Result<InPath>,
    key: IdempotencyKey,
    Body(Newcomer { invite, name }): Body<Newcomer>,
) -> Result<Json<Seated>> {
    let InPath(id) = id.or(Err(Problem::BadInvite))?;
    let token = app.writer().grouped(move |state| {
        must_be_invited(&state.store, id, &invite)?;
        let line = Draft::new("seat").word(&name).to_string();
        if let Some(token) = key.repeated(state, &invite, &line)? {
            return Ok(token);
        }
        let mut table = state.table(id)?;
        table.execute(Viewer::Referee, &line).map_err(|refusal| Problem::refused(refusal.code, refusal))?;
        let seat = seat_named(table.game().table(), &name)?;
        state.broadcast(id)?;
        let token = state.store.issue_token(id, seat)?;
        key.keep(state, &invite, line, || token.clone())?;
        Ok(token)
    });
    Ok(Json(Seated { token: token.await? }))
}

/// A link to hand to someone.
#[derive(Serialize, ToSchema)]
pub(crate) struct Handout {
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

impl Handout {
    fn of(links: &Links, link: String) -> Self {
        let (base_url, shared) = (links.players_base.clone(), links.is_shared());
        Self { invite: None, token: None, base_url, shared, qr: qr_svg(&link), link }
    }
}

/// Does something as the referee, which gives a secret to hand out.
async fn secret(
    Referee(referee): &Referee,
    get: impl FnOnce(&mut WriterState, TableId) -> Result<String> + Send + 'static,
) -> Result<String> {
    let pass = referee.pass.clone();
    referee.app.writer().alone(move |state| pass.must_be_valid().and_then(|()| get(state, pass.table))).await
}

fn invite_link(Referee(referee): &Referee, invite: String) -> Json<Handout> {
    let links = referee.app.links();
    let handout = Handout::of(links, links.invite(referee.table(), &invite));
    Json(Handout { invite: Some(invite), ..handout })
}

fn token_link(Referee(referee): &Referee, token: String) -> Json<Handout> {
    let links = referee.app.links();
    let handout = Handout::of(links, links.table(referee.table(), &token));
    Json(Handout { token: Some(token), ..handout })
}

/// Get the invite
#[utoipa::path(get, path = "/api/tables/{id}/invite", tag = "seats", security(("referee" = [])), params(Id),
    responses((status = OK, description = "The invite.", body = Handout)))]
pub(crate) async fn invite(referee: Referee) -> Result<Json<Handout>> {
    Ok(invite_link(&referee, secret(&referee, |state, id| Ok(state.store.invite(id)?)).await?))
}

/// Change the invite
///
/// The old one stops working, and so does the players' link that `serve` printed. Seated players stay.
#[utoipa::path(post, path = "/api/tables/{id}/invite", tag = "seats", security(("referee" = [])), params(Id),
    responses((status = OK, description = "The new invite.", body = Handout)))]
pub(crate) async fn change_invite(referee: Referee) -> Result<Json<Handout>> {
    Ok(invite_link(&referee, secret(&referee, |state, id| Ok(state.store.change_invite(id)?)).await?))
}

/// Get the table screen's token
///
/// It shows what all the players may see, and can give no command.
#[utoipa::path(get, path = "/api/tables/{id}/screen", tag = "seats", security(("referee" = [])), params(Id),
    responses((status = OK, description = "The token.", body = Handout)))]
pub(crate) async fn screen(referee: Referee) -> Result<Json<Handout>> {
    Ok(token_link(&referee, secret(&referee, |state, id| Ok(state.store.token(id, Viewer::Screen)?)).await?))
}

/// Change the table screen's token
#[utoipa::path(post, path = "/api/tables/{id}/screen", tag = "seats", security(("referee" = [])), params(Id),
    responses((status = OK, description = "The new token.", body = Handout)))]
pub(crate) async fn change_screen(referee: Referee) -> Result<Json<Handout>> {
    renew(referee, |_| Ok(Viewer::Screen)).await
}

/// Give a player their seat back
///
/// The seat gets a new token. Its old one stops working, and its sockets are closed.
#[utoipa::path(post, path = "/api/tables/{id}/seat-token", tag = "seats", security(("referee" = [])), params(Id),
    request_body = Named, responses((status = OK, description = "The new token.", body = Handout)))]
pub(crate) async fn give_back(referee: Referee, Body(Named { name }): Body<Named>) -> Result<Json<Handout>> {
    renew(referee, move |table| seat_named(table, &name)).await
}

async fn renew(
    referee: Referee,
    whose: impl FnOnce(&Table) -> Result<Viewer> + Send + 'static,
) -> Result<Json<Handout>> {
    let token = secret(&referee, move |state, id| {
        let viewer = whose(state.table(id)?.game().table())?;
        let token = state.store.issue_token(id, viewer)?;
        state.store.commit()?;
        state.refresh(id).map(|()| token)
    });
    Ok(token_link(&referee, token.await?))
}
