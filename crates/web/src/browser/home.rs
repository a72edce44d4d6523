//! The first page, for the holder of the host key.

use axum::Json;
use axum::extract::{Path, State};
use axum::response::Html;
use silvercord_pages::home::{self, Listed};
use silvercord_rules::Name;
use silvercord_rules::wording::counted;
use silvercord_store::{Playable, TableInfo};

use crate::api::hosting::{Keys, keys_of};
use crate::app::App;
use crate::problem::{Problem, Result};
use crate::visitor::Host;

pub(super) async fn tables(_: Host, State(app): State<App>) -> Result<Html<String>> {
    let tables =
        app.writer().alone(|state| Ok([state.store.tables()?, state.store.deleted_tables()?].concat())).await?;
    let listed = |table: TableInfo| Listed {
        id: table.id.to_string(),
        name: table.name.to_string(),
        detail: format!(
            "{}, last played on {}",
            counted(table.entries, "entry", "entries"),
            table.played_at.strftime("%-d %B %Y")
        ),
        is_deleted: table.deleted_at.is_some(),
    };
    Ok(Html(home::tables(&tables.into_iter().map(listed).collect::<Vec<_>>()).into_string()))
}

pub(super) async fn start_adventure(_: Host, State(app): State<App>, Path(key): Path<String>) -> Result<Json<Keys>> {
    let adventure = silvercord_adventures::find(&key).ok_or(Problem::NotFound("There is no such adventure."))?;
    let title: Name = adventure.title.parse().expect("an adventure's title is a name");
    let started = app.writer().alone(move |state| {
        let store = &mut state.store;
        let id = store.create(&store.free_name(&title, None)?)?;

        store.table(id)?.play_all(&adventure.title, &adventure.setup).map_err(|(_, refusal)| refusal)?;
        store.commit()?;
        keys_of(state, id)
    });
    started.await
}
