//! Importing from the page. The same upload is sent to be previewed and then to be added, so nothing is kept between.

use axum::extract::Multipart;
use axum::extract::multipart::MultipartError;
use axum::http::StatusCode;
use axum::response::{Html, IntoResponse, Response};
use serde::Deserialize;
use silvercord_import::{Being, BestiaryEntry, Problem as Fault};
use silvercord_pages::import::{self, Ticks};
use silvercord_rules::Code;
use silvercord_rules::wording::counted;
use silvercord_store::Playable;

use super::IMPORT_BYTES;
use crate::body::Query;
use crate::command::IdempotencyKey;
use crate::problem::{Problem, Result};
use crate::visitor::Referee;

#[derive(Deserialize)]
#[serde(tag = "to", rename_all = "lowercase")]
pub(super) enum Destination {
    Preview,
    Table,
    Bestiary,
}

/// All that was pasted and dropped.
#[derive(Default)]
struct Upload {
    beings: Vec<Being>,
    /// Each with the name of its file.
    faults: Vec<(String, Fault)>,
    ticks: Ticks,
}

impl Upload {
    async fn read(mut form: Multipart) -> Result<Self> {
        let mut upload = Self::default();
        while let Some(field) = form.next_field().await.map_err(unreadable)? {
            let (name, file) = (field.name().unwrap_or_default().to_owned(), field.file_name().map(str::to_owned));
            let bytes = field.bytes().await.map_err(unreadable)?;
            if file.is_none() && name != "pasted" {
                upload.ticks.add(&name);
            } else if !(bytes.trim_ascii().is_empty() && file.as_ref().is_none_or(String::is_empty)) {
                let label = file.clone().unwrap_or_else(|| "The pasted text".to_owned());
                let read = tokio::task::spawn_blocking(move || silvercord_import::read(file.as_deref(), &bytes));
                let read = read.await.map_err(|_| Problem::Unavailable)?;
                upload.beings.extend(read.beings);
                upload.faults.extend(read.problems.into_iter().map(|fault| (label.clone(), fault)));
            }
        }
        Ok(upload)
    }
}

fn unreadable(error: MultipartError) -> Problem {
    match error.status() {
        StatusCode::PAYLOAD_TOO_LARGE => Problem::TooLarge(IMPORT_BYTES),
        _ => Problem::BadRequest(error.body_text()),
    }
}

pub(super) async fn upload(
    Referee(referee): Referee,
    Query(destination): Query<Destination>,
    key: IdempotencyKey,
    form: Multipart,
) -> Result<Response> {
    let Upload { beings, faults, ticks } = Upload::read(form).await?;
    if let Destination::Preview = destination {
        let preview = referee.read_table(move |table, _| {
            Ok(import::preview(&beings, &silvercord_import::plan(table.game().table(), &beings), &faults))
        });
        return Ok(Html(preview.await?.into_string()).into_response());
    }

    let beings = ticks.apply(beings);
    let entries: Vec<_> = beings.iter().filter_map(BestiaryEntry::of).collect();
    let mut done = format!("{} in the bestiary.", counted(entries.len() as u64, "monster is", "monsters are"));
    if let Destination::Table = destination {
        if beings.is_empty() {
            return Err(Problem::refused(Code::BadValue, "Nothing is ticked. Tick what to add."));
        }
        let title = format!("Imported {}.", counted(beings.len() as u64, "being", "beings"));
        done = format!("{title} {done}");
        referee.command_all(title, key, move |game| silvercord_import::commands(game.table(), &beings)).await?;
    }
    referee.app.add_to_bestiary(entries).await?;
    Ok(done.into_response())
}
