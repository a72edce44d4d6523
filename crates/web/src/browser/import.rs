//! Importing from the page. The same upload is sent to be previewed and then to be added, so nothing is kept between.

use axum::Json;
use axum::extract::Multipart;
use axum::extract::multipart::MultipartError;
use axum::http::{StatusCode, header};
use axum::response::{Html, IntoResponse, Response};
use serde::Deserialize;
use serde_json::json;
use silvercord_import::{BestiaryEntry, OnClash, Shelving};
use silvercord_pages::PageRefusal;
use silvercord_pages::import::{Edits, Grid, Source};
use silvercord_rules::wording::counted;
use silvercord_store::Playable;

use super::IMPORT_BYTES;
use super::blocking::blocking;
use super::table::answer;
use crate::body::Query;
use crate::command::IdempotencyKey;
use crate::problem::{Problem, Result};
use crate::visitor::{Referee, Visitor};
use crate::writer::WriterState;

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(tag = "to", rename_all = "lowercase")]
pub(super) enum Destination {
    Preview,
    Table,
    Bestiary,
}

pub(super) async fn upload(
    Referee(referee): Referee,
    Query(destination): Query<Destination>,
    key: IdempotencyKey,
    form: Multipart,
) -> Result<Response> {
    let grid = read(form).await?;
    if destination == Destination::Preview {
        let table = referee.read_table(|table, _| Ok(table.game().table().clone())).await?;
        let bestiary = referee.app.bestiary().await?;
        return Ok(Html(blocking(move || grid.draw(&table, &bestiary).into_string()).await?).into_response());
    }
    let done = add(&referee, grid, destination, key).await.map(|message| Json(json!({"ok": true, "message": message})));
    Ok(answer(done, PageRefusal::tapped))
}

/// The table's party, as a file for another table to import.
pub(super) async fn party(Referee(referee): Referee) -> Result<impl IntoResponse> {
    let file = referee.read_table(|table, _| Ok(silvercord_import::party_file(table.game().table()))).await?;
    Ok(([(header::CONTENT_TYPE, "application/json")], file))
}

/// The grid made by all that was pasted, dropped and corrected.
async fn read(mut form: Multipart) -> Result<Grid> {
    let (mut uploads, mut edits) = (Vec::new(), Edits::default());
    while let Some(field) = form.next_field().await.map_err(unreadable)? {
        let (is_edits, file) = (field.name() == Some("edits"), field.file_name().map(str::to_owned));
        let bytes = field.bytes().await.map_err(unreadable)?;
        if is_edits {
            edits = serde_json::from_slice(&bytes).map_err(|error| Problem::BadRequest(error.to_string()))?;
        } else if file.is_some() || !bytes.trim_ascii().is_empty() {
            uploads.push((file, bytes));
        }
    }
    blocking(|| Grid::new(uploads.into_iter().map(|(file, bytes)| Source::read(file, &bytes)).collect(), edits)).await
}

fn unreadable(error: MultipartError) -> Problem {
    match error.status() {
        StatusCode::PAYLOAD_TOO_LARGE => Problem::TooLarge(IMPORT_BYTES),
        _ => Problem::BadRequest(error.body_text()),
    }
}

/// Adds what is ticked, and says what was done.
async fn add(referee: &Visitor, grid: Grid, destination: Destination, key: IdempotencyKey) -> Result<String> {
    let chosen = grid.into_chosen()?;
    let entry = |being| match destination {
        Destination::Bestiary => {
            BestiaryEntry::of(being).or_else(|| BestiaryEntry::new(being.command(), String::new()))
        }
        _ => BestiaryEntry::of(being),
    };
    let entries = chosen.iter().filter_map(|(being, on_clash)| Some((entry(being)?, *on_clash))).collect();
    let mut done = Vec::new();
    if destination == Destination::Table {
        let beings: Vec<_> = chosen.iter().map(|(being, _)| being.clone()).collect();
        let seated = referee.read_table(|table, _| Ok(table.game().table().clone())).await?;
        for seating in silvercord_import::seatings(&seated, &beings) {
            referee.command(seating.to_string(), IdempotencyKey::default(), None).await?;
        }
        let title = format!("Imported {}.", counted(beings.len() as u64, "being", "beings"));
        done.push(title.clone());
        referee.command_all(title, key.clone(), move |game| silvercord_import::commands(game.table(), &beings)).await?;
    }
    let kept = referee.app.writer().alone(move |state| shelve_once(state, &key, entries)).await?;
    if kept > 0 || done.is_empty() {
        done.push(format!("{} in the bestiary.", counted(kept, "being is", "beings are")));
    }
    Ok(done.join(" "))
}

/// Adds monsters to the bestiary, unless this key has added them already, and counts those that went in.
fn shelve_once(state: &mut WriterState, key: &IdempotencyKey, entries: Vec<(BestiaryEntry, OnClash)>) -> Result<u64> {
    let (credential, request) = ("bestiary", "import");
    if let Some(kept) = key.repeated(state, credential, request)?.and_then(|kept| kept.parse().ok()) {
        return Ok(kept);
    }
    let kept = state.store.shelve(entries)?.iter().filter(|it| **it != Shelving::Skipped).count() as u64;
    key.keep(state, credential, request.to_owned(), || kept.to_string())?;
    Ok(kept)
}
