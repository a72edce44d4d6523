//! The first page's hosting panel, and the warnings on the referee's pages.

use axum::extract::rejection::PathRejection;
use axum::extract::{Path, State};
use axum::http::HeaderMap;
use axum::response::Html;
use serde::Deserialize;
use silvercord_pages::hosting::{self, Hosting, PlayersLink};
use silvercord_pages::warnings::{self, Notice};
use silvercord_rules::Viewer;
use silvercord_store::Warning;

use crate::app::App;
use crate::links::{Links, qr_svg};
use crate::problem::{Problem, Result};
use crate::visitor::{Host, Visitor};

pub(super) async fn panel(_: Host, State(app): State<App>) -> Result<Html<String>> {
    let (lan, online) = (app.0.network.lan(), app.0.network.tunnel.state());
    app.save_links();
    let code = app.writer().alone(|state| Ok(state.store.join_code()?)).await?;
    let link = |players_base| Links { players_base, ..app.links() }.join(&code);
    let links = app.0.network.shared_bases().into_iter().map(link).map(|url| PlayersLink { qr: qr_svg(&url), url });
    Ok(Html(hosting::panel(&Hosting { lan, online, links: links.collect() }).into_string()))
}

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum HostAction {
    OpenLan,
    OpenTunnel,
    CloseTunnel,
    Stop,
}

pub(super) async fn act(_: Host, State(app): State<App>, action: Result<Path<HostAction>, PathRejection>) -> Result {
    let (network, on_change) = (&app.0.network, app.clone());
    match action.map_err(|_| Problem::NotFound("There is no such action."))?.0 {
        HostAction::OpenLan => network.open_lan().await?,
        HostAction::OpenTunnel => network.open_tunnel(move || on_change.save_links()),
        HostAction::CloseTunnel => network.tunnel.close(),
        HostAction::Stop => app.0.stopping.cancel(),
    }
    app.save_links();
    Ok(())
}

pub(super) async fn all_warnings(_: Host, State(app): State<App>) -> Html<String> {
    let notice = |warning: &Warning| Notice { text: warning.to_string(), offers_export: false };
    Html(warnings::notices(app.0.warnings.lock().iter().map(notice)).into_string())
}

/// Only a referee is told, and never of another table.
pub(super) async fn table_warnings(visitor: Visitor) -> Html<String> {
    let all = visitor.app.0.warnings.lock();
    let own = all.iter().filter(|warning| match warning {
        _ if visitor.speaker() != Viewer::Referee => false,
        Warning::LostEntries { table, .. } => *table == visitor.table(),
        _ => true,
    });
    Html(warnings::notices(own.map(|warning| Notice { text: warning.to_string(), offers_export: true })).into_string())
}

/// A page says where it is open, so that its socket is let in behind any proxy.
pub(super) async fn learn_origin(visitor: Visitor, headers: HeaderMap) {
    visitor.app.0.own_origins.learn_from(&headers);
}
