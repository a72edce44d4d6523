//! What the host key does: it makes and manages tables.

use axum::Json;
use axum::extract::{Request, State};
use serde::{Deserialize, Serialize};
use silvercord_rules::{Name, Viewer};
use silvercord_store::{Store, TableId, TableInfo};
use utoipa::{IntoParams, ToSchema};

use super::{Id, Named};
use crate::app::App;
use crate::body::{Body, Query, read_body};
use crate::command::IdempotencyKey;
use crate::limits;
use crate::problem::Result;
use crate::visitor::{Host, InPath};
use crate::writer::WriterState;

/// A table, and the ways into it.
#[derive(Serialize, ToSchema)]
pub(crate) struct Keys {
    id: String,
    name: String,
    referee_token: String,
    invite: String,
}

/// Makes a change that leaves a table in use, and answers with its keys.
async fn keys_after(
    app: App,
    change: impl FnOnce(&mut Store) -> silvercord_store::Result<TableId> + Send + 'static,
) -> Result<Json<Keys>> {
    let changed = app.writer().alone(|state| {
        let id = change(&mut state.store)?;
        keys_of(state, id)
    });
    changed.await
}

/// Makes a table under a free name like this one, unless a request with the same key has made it already.
pub(crate) async fn create_once(
    app: App,
    key: IdempotencyKey,
    name: Name,
    prepare: impl FnOnce(&mut Store, TableId) -> Result + Send + 'static,
) -> Result<Json<Keys>> {
    let created = app.writer().alone(move |state| {
        let request = format!("create {name}");
        if let Some(id) = made_with(state, &key, &request)? {
            return keys_of(state, id);
        }
        let id = state.store.create(&state.store.free_name(&name, None)?)?;
        prepare(&mut state.store, id)?;
        keep_as_made(state, &key, &request, id)
    });
    created.await
}

/// The host's keys are kept by request, and not by a credential that can be changed.
fn made_with(state: &WriterState, key: &IdempotencyKey, request: &str) -> Result<Option<TableId>> {
    Ok(key.repeated(state, request, request)?.and_then(|id| id.parse().ok()))
}

fn keep_as_made(state: &mut WriterState, key: &IdempotencyKey, request: &str, id: TableId) -> Result<Json<Keys>> {
    key.keep(state, request, request.to_owned(), || id.to_string())?;
    state.store.commit()?;
    keys_of(state, id)
}

/// Takes in a committed change to a table, and gives its keys.
fn keys_of(state: &mut WriterState, id: TableId) -> Result<Json<Keys>> {
    state.refresh(id)?;
    Ok(Json(Keys {
        id: id.to_string(),
        name: state.store.info(id)?.name.to_string(),
        referee_token: state.store.token(id, Viewer::Referee)?,
        invite: state.store.invite(id)?,
    }))
}

/// Each table has `id`, `name`, `entries`, `played_at` and `deleted_at`.
#[derive(Serialize, ToSchema)]
pub(super) struct Tables {
    /// The most recently played first.
    #[schema(value_type = Vec<Object>)]
    tables: Vec<TableInfo>,
    #[schema(value_type = Vec<Object>)]
    deleted: Vec<TableInfo>,
}

impl Tables {
    fn of(store: &Store) -> Result<Json<Self>> {
        Ok(Json(Self { tables: store.tables()?, deleted: store.deleted_tables()? }))
    }
}

/// List the tables
#[utoipa::path(get, path = "/api/tables", tag = "hosting", security(("host_key" = [])),
    responses((status = OK, description = "The tables.", body = Tables)))]
pub(super) async fn list(_: Host, State(app): State<App>) -> Result<Json<Tables>> {
    app.writer().alone(|state| Tables::of(&state.store)).await
}

/// Create a table
///
/// A name that is in use gets a number after it. Repeating an `Idempotency-Key` gives the same table again.
#[utoipa::path(post, path = "/api/tables", tag = "hosting", security(("host_key" = [])), request_body = Named,
    responses((status = OK, description = "The new table.", body = Keys)))]
pub(super) async fn create(
    _: Host,
    State(app): State<App>,
    key: IdempotencyKey,
    Body(Named { name }): Body<Named>,
) -> Result<Json<Keys>> {
    let open = |store: &mut Store, id| {
        // The table stands even if the join code cannot be pointed at it.
        let _ = store.set_open_table(id);
        Ok(())
    };
    create_once(app, key, name, open).await
}

/// Get a table's referee token and invite again
#[utoipa::path(get, path = "/api/tables/{id}", tag = "hosting", security(("host_key" = [])), params(Id),
    responses((status = OK, description = "The table.", body = Keys)))]
pub(super) async fn keys(_: Host, State(app): State<App>, InPath(id): InPath) -> Result<Json<Keys>> {
    keys_after(app, move |store| store.invite(id).map(|_| id)).await
}

/// Rename a table
#[utoipa::path(patch, path = "/api/tables/{id}", tag = "hosting", security(("host_key" = [])), params(Id),
    request_body = Named, responses((status = OK, description = "The table.", body = Keys)))]
pub(super) async fn rename(
    _: Host,
    State(app): State<App>,
    InPath(id): InPath,
    Body(Named { name }): Body<Named>,
) -> Result<Json<Keys>> {
    keys_after(app, move |store| store.invite(id).and_then(|_| store.rename(id, &name)).map(|()| id)).await
}

/// Change a table's referee token
///
/// The old one stops working, and its sockets are closed.
#[utoipa::path(post, path = "/api/tables/{id}/referee-token", tag = "hosting", security(("host_key" = [])),
    params(Id), responses((status = OK, description = "The table.", body = Keys)))]
pub(super) async fn change_token(_: Host, State(app): State<App>, InPath(id): InPath) -> Result<Json<Keys>> {
    keys_after(app, move |store| {
        store.invite(id)?;
        store.issue_token(id, Viewer::Referee)?;
        store.commit().map(|()| id)
    })
    .await
}

/// Delete a table
///
/// Its links stop working until it is brought back. Nothing of it is erased.
#[utoipa::path(delete, path = "/api/tables/{id}", tag = "hosting", security(("host_key" = [])), params(Id),
    responses((status = OK, description = "The tables as they now are.", body = Tables)))]
pub(super) async fn delete(_: Host, State(app): State<App>, InPath(id): InPath) -> Result<Json<Tables>> {
    let deleted = app.writer().alone(move |state| {
        state.store.delete(id)?;
        state.refresh(id)?;
        Tables::of(&state.store)
    });
    deleted.await
}

/// Bring a deleted table back
#[utoipa::path(post, path = "/api/tables/{id}/undelete", tag = "hosting", security(("host_key" = [])), params(Id),
    responses((status = OK, description = "The table. Its name is numbered if it had been taken.", body = Keys)))]
pub(super) async fn undelete(_: Host, State(app): State<App>, InPath(id): InPath) -> Result<Json<Keys>> {
    keys_after(app, move |store| store.undelete(id).map(|_| id)).await
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(super) struct Renamed {
    /// The new table's name, if not the one in the export.
    #[param(value_type = Option<String>)]
    name: Option<Name>,
}

/// Restore an export as a new table
///
/// Repeating an `Idempotency-Key` gives the same table again.
#[utoipa::path(post, path = "/api/restore", tag = "hosting", security(("host_key" = [])), params(Renamed),
    request_body(content = String, content_type = "application/jsonl"),
    responses((status = OK, description = "The new table.", body = Keys)))]
pub(super) async fn restore(
    _: Host,
    State(app): State<App>,
    key: IdempotencyKey,
    Query(Renamed { name }): Query<Renamed>,
    request: Request,
) -> Result<Json<Keys>> {
    let export = read_body(request, limits::RESTORE_BYTES).await?;
    let request = format!("restore {} bytes as {name:?}", export.len());
    let asked = (key.clone(), request.clone());
    if let Some(id) = app.writer().alone(move |state| made_with(state, &asked.0, &asked.1)).await? {
        return keys_after(app, move |_| Ok(id)).await;
    }
    let id = crate::restore::restore(&app, export, name).await?;
    app.writer().alone(move |state| keep_as_made(state, &key, &request, id)).await
}

#[derive(Serialize, ToSchema)]
pub(super) struct HostKey {
    host_key: String,
}

/// Change the host key
///
/// The old one stops working. So does every referee token, since the old key could fetch them.
#[utoipa::path(post, path = "/api/host-key", tag = "hosting", security(("host_key" = [])),
    responses((status = OK, description = "The new key.", body = HostKey)))]
pub(super) async fn change_host_key(_: Host, State(app): State<App>) -> Result<Json<HostKey>> {
    let shared = app.clone();
    let changed = app.writer().alone(move |state| {
        let host_key = state.store.change_host_key()?;
        shared.0.host_key.lock().clone_from(&host_key);
        state.store.tables()?.iter().try_for_each(|table| state.refresh(table.id))?;
        Ok(Json(HostKey { host_key }))
    });
    changed.await
}
