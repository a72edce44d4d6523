//! Commands, completion and the older log, as a page wants them.

use axum::Json;

use axum::response::{Html, IntoResponse, Response};
use serde::{Deserialize, Serialize};
use silvercord_pages::PageRefusal;
use silvercord_rules::{Refusal, complete};
use silvercord_store::Span;

use crate::api::play;
use crate::body::{Body, Query};
use crate::command::IdempotencyKey;
use crate::limits;
use crate::problem::{Problem, Result};
use crate::visitor::Visitor;

/// A command from a button or a form.
pub(super) async fn tapped(visitor: Visitor, key: IdempotencyKey, body: Body<play::CommandBody>) -> Response {
    answer(play::command(visitor, key, body).await, PageRefusal::tapped)
}

/// A line from the command bar.
pub(super) async fn typed(visitor: Visitor, key: IdempotencyKey, body: Body<play::CommandBody>) -> Response {
    answer(play::command(visitor, key, body).await, PageRefusal::typed)
}

/// The API's answer, except that the rules' refusals come as 200: they are part of play, and browsers log any 4xx.
pub(super) fn answer(outcome: Result<impl IntoResponse>, word: fn(&Refusal) -> PageRefusal) -> Response {
    match outcome {
        Err(Problem::Refused(refusal)) => Json(word(&refusal)).into_response(),
        other => other.into_response(),
    }
}

#[derive(Serialize)]
pub(super) struct Completion {
    /// The line up to the word that the candidates replace.
    kept: String,
    candidates: Vec<String>,
}

pub(super) async fn complete(visitor: Visitor, Body(mut line): Body<String>) -> Result<Json<Completion>> {
    let view = visitor.view().await?;
    let complete::Completion { start, candidates } = complete::complete(&view, &line);
    line.truncate(start);
    Ok(Json(Completion { kept: line, candidates }))
}

#[derive(Deserialize)]
pub(super) struct Earlier {
    before: u64,
}

pub(super) async fn earlier(visitor: Visitor, Query(Earlier { before }): Query<Earlier>) -> Result<Html<String>> {
    let page = visitor.log(Span::Before(before), limits::USUAL_PAGE).await?;
    Ok(Html(silvercord_pages::passages(page.passages.iter().map(|it| (it.number, &it.passage))).into_string()))
}

/// How far the visitor's odds have come, from 0 to 1, if any are being worked out.
pub(super) async fn progress(visitor: Visitor) -> Json<Option<f64>> {
    Json(visitor.access.solving.lock().upgrade().map(|control| control.progress()))
}
