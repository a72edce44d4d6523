//! Starting an adventure, on a new table or on this one, and downloading it.

use axum::Json;
use axum::extract::{Path, Request, State};
use axum::http::header;
use axum::response::{IntoResponse, Response};
use serde::Deserialize;
use silvercord_adventures::FILE_BYTES;
use silvercord_pages::PageRefusal;
use silvercord_rules::state::{Adventure, Segment};
use silvercord_rules::{SeededDice, Start, Throwaway, Viewer};
use silvercord_store::{Playable, SavedTable};

use super::blocking::blocking;
use super::table::answer;
use crate::api::Named;
use crate::api::hosting::{Keys, create_once};
use crate::app::App;
use crate::body::{Body, Query, read_body};
use crate::command::IdempotencyKey;
use crate::problem::{Problem, Result};
use crate::visitor::{Host, Referee};

fn starter(key: &str) -> Result<Start> {
    let starter = silvercord_adventures::find(key).ok_or(Problem::NotFound("There is no such adventure."))?;
    Ok(starter.start.clone())
}

async fn uploaded(request: Request) -> Result<Start> {
    let file = read_body(request, FILE_BYTES).await?;
    Ok(blocking(move || silvercord_adventures::read(&file)).await??)
}

pub(super) async fn starter_on_new_table(
    _: Host,
    State(app): State<App>,
    key: IdempotencyKey,
    Path(name): Path<String>,
) -> Result<Json<Keys>> {
    on_new_table(app, key, starter(&name)?).await
}

pub(super) async fn file_on_new_table(
    _: Host,
    State(app): State<App>,
    key: IdempotencyKey,
    request: Request,
) -> Result<Json<Keys>> {
    on_new_table(app, key, uploaded(request).await?).await
}

pub(super) async fn blank_on_new_table(
    _: Host,
    State(app): State<App>,
    key: IdempotencyKey,
    Body(title): Body<Named>,
) -> Result<Json<Keys>> {
    on_new_table(app, key, Start::new(Adventure { setup: Segment::new(title.name), scenes: Vec::new() })).await
}

async fn on_new_table(app: App, key: IdempotencyKey, start: Start) -> Result<Json<Keys>> {
    // A refusal must leave no empty table behind.
    let start = blocking(|| Throwaway::new(SeededDice::new(0)).play(Viewer::Referee, &start).map(|_| start)).await??;
    let title = start.adventure.title().clone();
    create_once(app, key, title, move |store, id| {
        Ok(store.table(id)?.execute(Viewer::Referee, (&start).into()).map(drop)?)
    })
    .await
}

#[derive(Deserialize)]
pub(super) struct StartOptions {
    /// A starter's key. Without one, the body is a file.
    starter: Option<String>,
    #[serde(default)]
    own_party: bool,
}

pub(super) async fn start_here(
    Referee(visitor): Referee,
    key: IdempotencyKey,
    Query(options): Query<StartOptions>,
    request: Request,
) -> Response {
    let started = async {
        let start = match options.starter {
            Some(key) => starter(&key)?,
            None => uploaded(request).await?,
        };
        let start = Start { own_party: options.own_party, ..start };
        let title = start.adventure.title().to_string();
        visitor.once(title, key, None, move |table, _| table.execute(Viewer::Referee, (&start).into())).await
    };
    answer(started.await, PageRefusal::tapped)
}

pub(super) async fn recover_guide(Referee(visitor): Referee) -> Result<impl IntoResponse> {
    let recover = |table: &mut SavedTable, _: &str| table.recover_guide();
    visitor.once(String::new(), IdempotencyKey::default(), None, recover).await
}

pub(super) async fn download(Referee(visitor): Referee) -> Result<impl IntoResponse> {
    let file = visitor.read_table(|table, _| Ok(silvercord_adventures::file_of(table.game().table()))).await?;
    let file = file.ok_or(Problem::NotFound("This table has no adventure."))?;
    Ok(([(header::CONTENT_TYPE, "text/markdown; charset=utf-8")], file))
}
