//! Supplies what a dialog needs, and has it drawn from the visitor's view.

use axum::http::{HeaderMap, header};
use axum::response::Html;
use silvercord_odds::OwnTactics;
use silvercord_pages::{Context, Dialog, Link, Need, Privilege, Supplied};
use silvercord_rules::Viewer;
use silvercord_store::Playable;

use crate::api::seats;
use crate::body::Body;
use crate::command::CommandReply;
use crate::links::{Links, PublicUrl, qr_svg};
use crate::problem::{Problem, Result};
use crate::visitor::{Referee, Visitor};

pub(super) async fn draw(visitor: Visitor, headers: HeaderMap, Body(dialog): Body<Dialog>) -> Result<Html<String>> {
    let supplied = match dialog.need() {
        Need::Nothing => Supplied::Nothing,
        Need::Refused(refusal) => Supplied::Refusal(refusal),
        Need::ReplyTo(command) => match visitor.ask(*command, dialog.depth()).await {
            Ok(CommandReply::Reply(reply)) => Supplied::Reply(reply),
            Ok(CommandReply::Report(report)) => Supplied::Report(*report),
            Ok(CommandReply::Repeated(_)) => Supplied::Nothing,
            Err(Problem::Refused(refusal)) => Supplied::Refusal(refusal),
            Err(problem) => return Err(problem),
        },
        Need::Evenings => {
            let (id, viewer) = (visitor.table(), visitor.read_table(|_, viewer| Ok(viewer)).await?);
            let _slot = visitor.access.long_job.acquire().await;
            Supplied::Evenings(visitor.app.read(move |reader| reader.evenings(id, viewer)).await?)
        }
        Need::Referees(privilege) => grant(&visitor, privilege, &headers).await?,
    };
    let speaker = visitor.speaker();
    visitor
        .read_watched_table(move |table, viewer, watchers| {
            let (view, online) = (watchers.view(table, viewer), watchers.connected(table.id(), table.game().table()));
            let context = Context::new(table.game(), viewer, &view, table.name().as_str());
            Ok(Html(dialog.draw(&context.borrowed(speaker != viewer).online(&online), &supplied).into_string()))
        })
        .await
}

async fn grant(visitor: &Visitor, privilege: Privilege, headers: &HeaderMap) -> Result<Supplied> {
    if visitor.speaker() != Viewer::Referee {
        return Err(Problem::referee_only());
    }
    let referee = Referee(visitor.clone());
    let handout = match privilege {
        Privilege::Bestiary => return visitor.app.bestiary().await.map(Supplied::Bestiary),
        Privilege::Proposals => return proposals(visitor).await,
        Privilege::Invite => seats::invite(referee).await,
        Privilege::ScreenLink => seats::screen(referee).await,
        Privilege::SeatLink(name) => seats::seat_link(referee, name).await,
    }?;
    let links = as_reached(&visitor.app.links(), headers);
    let url = match &handout.invite {
        Some(invite) => links.invite(visitor.table(), invite),
        None => links.table(visitor.table(), handout.token.as_deref().unwrap_or_default()),
    };
    Ok(Supplied::Link(Link { qr: qr_svg(&url), url, is_shared: links.is_shared() }))
}

/// They are chosen from a copy of the game, so that no table waits for the solver.
async fn proposals(visitor: &Visitor) -> Result<Supplied> {
    let game = visitor.read_table(|table, _| Ok(table.game().clone())).await?;
    let proposals = tokio::task::spawn_blocking(move || game.proposals(&OwnTactics)).await;
    Ok(proposals.expect("choosing attacks does not panic").map_or_else(Supplied::Refusal, Supplied::Proposals))
}

/// A referee who came through a tunnel that the server was not told of has shown it the players' way in too.
fn as_reached(links: &Links, headers: &HeaderMap) -> Links {
    let origin = headers.get(header::ORIGIN).and_then(|origin| origin.to_str().ok()?.parse().ok());
    match origin {
        Some(PublicUrl(origin)) if !links.is_shared() && !origin.starts_with("http://localhost:") => {
            Links { players_base: origin, ..links.clone() }
        }
        _ => links.clone(),
    }
}
