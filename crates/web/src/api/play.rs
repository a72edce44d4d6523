//! What a token does: it gives commands, and reads the table.

use axum::Json;
use axum::http::header;
use axum::response::IntoResponse;
use serde::Deserialize;
use silvercord_rules::{Command, Refusal, View};
use silvercord_store::{LogPage, Span};
use utoipa::{IntoParams, ToSchema};

use super::{Id, Once};
use crate::body::{Body, Query};
use crate::command::{CommandReply, IdempotencyKey};
use crate::limits;
use crate::problem::{Problem, Result};
use crate::visitor::{Referee, ViewAs, Visitor};

/// Either `text`, or `command` with its `fields`.
#[derive(Deserialize, ToSchema)]
pub(crate) struct CommandBody {
    /// One line of the command language.
    #[schema(example = "attack Mira Doubt self")]
    text: Option<String>,
    /// A command's word.
    command: Option<String>,
    /// Pairs of a name and a value, in order. A name such as `--edge` is a flag, and any other is the next word.
    #[serde(default)]
    #[schema(value_type = Vec<Vec<String>>)]
    fields: Vec<(String, String)>,
    /// The number of the last passage of the speaker's log that they have seen. A move is then refused as `stale`
    /// if their seat has made another since, and so is an undo of something unseen.
    seen: Option<u64>,
}

/// An accepted command. Some add a field, such as `being`, `chance` or `odds`.
#[derive(ToSchema)]
#[expect(dead_code, reason = "it only describes what the rules write")]
struct Accepted {
    /// Always true.
    ok: bool,
    /// What a person reads.
    text: Vec<String>,
    /// If the command had `seen` and went into the log: the least `seen` to send next.
    seen: Option<u64>,
}

/// Give a command
///
/// The answer comes once the command is on disk.
#[utoipa::path(post, path = "/api/tables/{id}/commands", tag = "play", security(("token" = [])), params(Id, Once),
    request_body = CommandBody, responses((status = OK, description = "Accepted.", body = Accepted)))]
pub(crate) async fn command(
    visitor: Visitor,
    key: IdempotencyKey,
    Body(body): Body<CommandBody>,
) -> Result<CommandReply> {
    let fields = body.fields.iter().map(|(name, value)| (name.as_str(), value.as_str()));
    let line = match (body.text, body.command) {
        (Some(text), None) if body.fields.is_empty() => text,
        (None, Some(word)) => {
            let command = word.parse().and_then(|verb| Command::from_fields(verb, fields));
            command.map_err(Refusal::from)?.to_string()
        }
        _ => return Err(Problem::BadRequest("Send either `text`, or `command` with its `fields`.".into())),
    };
    visitor.command(line, key, body.seen).await
}

/// See the table
#[utoipa::path(get, path = "/api/tables/{id}/view", tag = "play", security(("token" = [])), params(Id, ViewAs),
    responses((status = OK, description = "What this viewer sees now.", body = Object)))]
pub(super) async fn view(visitor: Visitor) -> Result<Json<View>> {
    visitor.view().await.map(Json)
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(super) struct Paging {
    /// The passages just before this number.
    before: Option<u64>,
    /// The passages just after this number.
    after: Option<u64>,
    /// How many: 50 unless given.
    limit: Option<u64>,
}

/// Read the log
///
/// Each viewer's passages are numbered 1, 2, 3… with no gaps. The newest page comes unless another is asked for.
#[utoipa::path(get, path = "/api/tables/{id}/log", tag = "play", security(("token" = [])), params(Id, Paging, ViewAs),
    responses((status = OK, description = "`passages`, oldest first, and the log's `total` length.", body = Object)))]
pub(super) async fn log(visitor: Visitor, Query(paging): Query<Paging>) -> Result<Json<LogPage>> {
    let span = match (paging.before, paging.after) {
        (None, None) => Span::Newest,
        (Some(number), None) => Span::Before(number),
        (None, Some(number)) => Span::After(number),
        (Some(_), Some(_)) => return Err(Problem::BadRequest("Give `before` or `after`, and not both.".into())),
    };
    visitor.log(span, paging.limit.unwrap_or(limits::USUAL_PAGE)).await.map(Json)
}

/// Export the table
///
/// An export holds every secret of the game, and no credentials.
#[utoipa::path(get, path = "/api/tables/{id}/export", tag = "play", security(("referee" = [])), params(Id),
    responses((status = OK, description = "The export.", body = String, content_type = "application/jsonl")))]
pub(super) async fn export(Referee(referee): Referee) -> Result<impl IntoResponse> {
    let id = referee.table();
    let export = referee.app.read(move |reader| {
        let mut export = Vec::new();
        reader.export(id, &mut export).map(|warning| (export, warning))
    });
    let (export, warning) = export.await?;
    if warning.is_some() {
        referee.app.0.check_now.notify_one();
    }
    Ok(([(header::CONTENT_TYPE, "application/jsonl")], export))
}
