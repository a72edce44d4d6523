//! The first page, for the holder of the host key.

use axum::extract::State;
use axum::response::Html;
use silvercord_pages::home::{self, Listed};
use silvercord_rules::wording::counted;
use silvercord_store::TableInfo;

use crate::app::App;
use crate::problem::Result;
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
