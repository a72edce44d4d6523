//! Getting a seat back on a new phone or at a new address: the player asks by name, and the referee decides.

use axum::Json;
use axum::extract::State;
use serde::{Deserialize, Serialize};
use silvercord_pages::SeatRequest;
use silvercord_rules::Name;
use silvercord_store::{Playable, TableId};
use utoipa::ToSchema;

use super::Id;
use super::seats::{as_referee, issue_token, must_be_invited};
use crate::app::App;
use crate::body::Body;
use crate::live::RequestState;
use crate::problem::{Problem, Result};
use crate::visitor::{InPath, Referee, seat_named};
use crate::writer::WriterState;

/// Bytes in a request's secret.
const SECRET_BYTES: std::ops::RangeInclusive<usize> = 16..=255;

#[derive(Deserialize, ToSchema)]
pub(super) struct Asking {
    invite: String,
    /// The seat's.
    #[schema(value_type = String)]
    name: Name,
    /// Something unguessable, of 16 to 255 bytes. Whoever has it gets the token.
    secret: String,
}

/// Ask for a seat by its name
///
/// Send the same body again until the state is no longer `waiting`.
#[utoipa::path(post, path = "/api/tables/{id}/seat-requests", tag = "seats", params(Id), request_body = Asking,
    responses((status = OK, description = "What has become of the request.", body = RequestState)))]
pub(super) async fn ask(
    State(app): State<App>,
    id: Result<InPath>,
    Body(Asking { invite, name, secret }): Body<Asking>,
) -> Result<Json<RequestState>> {
    let InPath(id) = id.or(Err(Problem::BadInvite))?;
    if !SECRET_BYTES.contains(&secret.len()) {
        return Err(Problem::BadRequest("`secret` takes 16 to 255 random bytes.".into()));
    }
    let asked = app.writer().alone(move |state| {
        must_be_invited(&state.store, id, &invite)?;
        let table = state.store.table(id)?;
        let asked = state.watchers.seat_requests(id).ask(seat_named(table.game().table(), &name)?, secret)?;
        state.watchers.send_attendance(&table, &mut state.outbox);
        Ok(Json(asked))
    });
    asked.await
}

/// Each request has the seat's `name`, its own `number`, and `is_connected` if the seat is in use now.
#[derive(Serialize, ToSchema)]
pub(super) struct Waiting {
    #[schema(value_type = Vec<Object>)]
    requests: Vec<SeatRequest>,
}

fn waiting(state: &mut WriterState, id: TableId) -> Result<Json<Waiting>> {
    let table = state.store.table(id)?;
    state.watchers.send_attendance(&table, &mut state.outbox);
    Ok(Json(Waiting { requests: state.watchers.attendance(id, table.game().table()).seat_requests }))
}

/// List the requests for seats
#[utoipa::path(get, path = "/api/tables/{id}/seat-requests", tag = "seats", security(("referee" = [])), params(Id),
    responses((status = OK, description = "Those that have no answer.", body = Waiting)))]
pub(super) async fn list(referee: Referee) -> Result<Json<Waiting>> {
    as_referee(&referee, waiting).await
}

#[derive(Deserialize, ToSchema)]
pub(super) struct Decision {
    #[schema(value_type = String)]
    name: Name,
    number: u16,
    allow: bool,
}

/// Answer a request for a seat
///
/// If it is allowed, the seat's old token stops working.
#[utoipa::path(post, path = "/api/tables/{id}/seat-requests/answer", tag = "seats", security(("referee" = [])),
    params(Id), request_body = Decision,
    responses((status = OK, description = "The requests that still have no answer.", body = Waiting)))]
pub(super) async fn answer(
    referee: Referee,
    Body(Decision { name, number, allow }): Body<Decision>,
) -> Result<Json<Waiting>> {
    let answered = as_referee(&referee, move |state, id| {
        let seat = seat_named(state.table(id)?.game().table(), &name)?;
        if !state.watchers.seat_requests(id).waiting().any(|request| request == (seat, number)) {
            return Err(Problem::NotFound("That request has been answered already."));
        }
        let token = allow.then(|| issue_token(state, id, seat)).transpose()?;
        state.watchers.seat_requests(id).answer(seat, number, token);
        waiting(state, id)
    });
    answered.await
}
