//! What browsers are served: the static pages, and the routes that only those pages call.

mod adventure;
mod blocking;
mod dialog;
mod feed;
mod home;
mod hosting;
mod import;
mod table;

use axum::Router;
use axum::extract::{DefaultBodyLimit, Path};
use axum::http::header;
use axum::response::{Html, IntoResponse};
use axum::routing::{get, post};
use silvercord_pages::{assets, shell};

use crate::problem::{Problem, Result};
use crate::server::Pages;

/// Bytes in one upload to import. The command line takes more.
const IMPORT_BYTES: usize = 64 << 20;

/// The browser table.
pub(crate) fn pages() -> Pages {
    let first_page = get(async || Html(shell::home().into_string()));
    let routes = Router::new()
        .route("/", first_page.clone())
        .route("/join", first_page)
        .route("/t/{id}", get(async || Html(shell::table().into_string())))
        .route("/assets/{name}", get(asset))
        .route("/art/{name}", get(art))
        .route("/pages/home", get(home::tables))
        .route("/pages/hosting", get(hosting::panel))
        .route("/pages/hosting/{action}", post(hosting::act))
        .route("/pages/warnings", get(hosting::all_warnings))
        .route("/pages/{id}/warnings", get(hosting::table_warnings))
        .route("/pages/{id}/origin", post(hosting::learn_origin))
        .route("/pages/adventures", post(adventure::file_on_new_table))
        .route("/pages/adventures/{key}", post(adventure::starter_on_new_table))
        .route("/pages/blank-adventure", post(adventure::blank_on_new_table))
        .route("/pages/{id}/adventure", get(adventure::download).post(adventure::start_here))
        .route("/pages/{id}/guide", post(adventure::recover_guide))
        .route("/pages/{id}/commands", post(table::tapped))
        .route("/pages/{id}/typed", post(table::typed))
        .route("/pages/{id}/complete", post(table::complete))
        .route("/pages/{id}/log", get(table::earlier))
        .route("/pages/{id}/progress", get(table::progress))
        .route("/pages/{id}/dialog", post(dialog::draw))
        .route("/pages/{id}/party", get(import::party))
        .route("/pages/{id}/import", post(import::upload).layer(DefaultBodyLimit::max(IMPORT_BYTES)));
    Pages { routes, feed: || Box::<feed::PageFeed>::default() }
}

async fn asset(Path(name): Path<String>) -> Result<impl IntoResponse> {
    let asset = assets::find(&name).ok_or(Problem::NotFound("There is no such asset."))?;
    Ok(([(header::CONTENT_TYPE, asset.media_type)], asset.served()))
}

async fn art(Path(name): Path<String>) -> Result<impl IntoResponse> {
    let svg = assets::art(&name).ok_or(Problem::NotFound("There is no such picture."))?;
    Ok(([(header::CONTENT_TYPE, "image/svg+xml"), (header::CACHE_CONTROL, "public, max-age=2592000")], svg))
}
