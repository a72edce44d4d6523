//! Who is asking. Only a credential says so: an address grants nothing, and there are no cookies.

use std::sync::Arc;

use axum::extract::{FromRequestParts, Path};
use axum::http::request::Parts;
use axum::http::{HeaderMap, header};
use serde::Deserialize;
use silvercord_odds::{Job, Report};
use silvercord_rules::{Code, Name, Table, View, Viewer};
use silvercord_store::{LogPage, Playable, SavedTable, Span, TableId};
use utoipa::IntoParams;

use crate::access::Access;
use crate::app::App;
use crate::body::Query;
use crate::limits;
use crate::live::Watchers;
use crate::problem::{Problem, Result};

/// The holder of the host key.
#[derive(Debug)]
pub struct Host;

impl FromRequestParts<App> for Host {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Self> {
        let is_host = credential(&parts.headers).is_some_and(|key| app.is_host_key(key));
        is_host.then_some(Self).ok_or(Problem::Unauthorized)
    }
}

/// The holder of a token for the table whose `{id}` is in the path.
#[derive(Clone)]
pub struct Visitor {
    pub(crate) app: App,
    pub(crate) access: Arc<Access>,
    view_as: Option<Name>,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(crate) struct ViewAs {
    /// For the referee: a player's name, or `screen`, to get what that viewer gets.
    #[serde(rename = "as")]
    #[param(value_type = Option<String>)]
    view_as: Option<Name>,
}

impl FromRequestParts<App> for Visitor {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Self> {
        // A caller with no credential is not even told whether the table exists.
        let table = InPath::from_request_parts(parts, app).await.ok().zip(credential(&parts.headers));
        let access = table.and_then(|(InPath(id), token)| app.0.tokens.find(id, token)).ok_or(Problem::Unauthorized)?;
        access.count_request()?;
        let Query(ViewAs { view_as }) = Query::from_request_parts(parts, app).await?;
        if view_as.is_some() && access.viewer != Viewer::Referee {
            return Err(Problem::referee_only());
        }
        Ok(Self { app: app.clone(), access, view_as })
    }
}

impl Visitor {
    /// Their table.
    pub fn table(&self) -> TableId {
        self.access.table
    }

    /// Whose token it is. Commands are always given as this viewer, whatever `?as=` says.
    pub fn speaker(&self) -> Viewer {
        self.access.viewer
    }

    /// Reads the table as it is on disk, for the viewer that `?as=` names. Every table waits meanwhile, so be brief.
    pub async fn read_table<T: Send + 'static>(
        &self,
        read: impl FnOnce(&SavedTable, Viewer) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        self.read_watched_table(|table, viewer, _| read(table, viewer)).await
    }

    /// As [`Visitor::read_table`], with what its sockets know.
    pub(crate) async fn read_watched_table<T: Send + 'static>(
        &self,
        read: impl FnOnce(&SavedTable, Viewer, &Watchers) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let (visitor, slot) = (self.clone(), self.access.queue_slot().await?);
        let result = self.app.writer().alone(move |state| {
            let _slot = slot;
            visitor.access.must_be_valid()?;
            let (table, watchers) = state.watched_table(visitor.table())?;
            read(&table, visitor.viewer(table.game().table())?, watchers)
        });
        result.await
    }

    /// What they see now.
    pub async fn view(&self) -> Result<View> {
        self.read_watched_table(|table, viewer, watchers| Ok(watchers.view(table, viewer).into_owned())).await
    }

    /// A page of their log.
    pub async fn log(&self, span: Span, size: u64) -> Result<LogPage> {
        if !(1..=limits::LARGEST_PAGE).contains(&size) {
            return Err(Problem::refused(Code::Limit, format!("A page holds 1 to {} passages.", limits::LARGEST_PAGE)));
        }
        self.read_table(move |table, viewer| Ok(table.page(viewer, span, size)?)).await
    }

    /// Runs odds, in turns with everyone else's. Dropping the future cancels them.
    pub async fn solve(&self, job: Job) -> Result<Report> {
        let _slot = self.access.long_job.acquire().await;
        self.app.0.solver.solve(&self.access, job).await
    }

    pub(crate) fn viewer(&self, table: &Table) -> Result<Viewer> {
        match &self.view_as {
            None => Ok(self.speaker()),
            Some(name) if name.as_str() == "screen" => Ok(Viewer::Screen),
            Some(name) => seat_named(table, name),
        }
    }
}

pub(crate) fn seat_named(table: &Table, name: &Name) -> Result<Viewer> {
    table.seat_named(name).map(Viewer::Seat).ok_or(Problem::NotFound("No player at this table has that name."))
}

/// The holder of the referee's token for the table whose `{id}` is in the path.
pub struct Referee(pub Visitor);

impl FromRequestParts<App> for Referee {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Self> {
        let visitor = Visitor::from_request_parts(parts, app).await?;
        if visitor.speaker() == Viewer::Referee { Ok(Self(visitor)) } else { Err(Problem::referee_only()) }
    }
}

/// The `{id}` in the path.
pub(crate) struct InPath(pub TableId);

impl FromRequestParts<App> for InPath {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Self> {
        #[derive(Deserialize)]
        struct Fields {
            id: String,
        }
        let id = Path::<Fields>::from_request_parts(parts, app).await.map(|path| path.0.id).unwrap_or_default();
        Ok(Self(id.parse()?))
    }
}

/// The bearer token or, from a browser's socket, the subprotocol `token.TOKEN`.
pub(crate) fn credential(headers: &HeaderMap) -> Option<&str> {
    let Some(authorization) = headers.get(header::AUTHORIZATION) else { return subprotocol_token(headers) };
    let (scheme, token) = authorization.to_str().ok()?.split_once(' ')?;
    // A proxy's own password may be in this header.
    if scheme.eq_ignore_ascii_case("bearer") { Some(token.trim()) } else { subprotocol_token(headers) }
}

pub(crate) fn subprotocol_token(headers: &HeaderMap) -> Option<&str> {
    let offers = headers.get_all(header::SEC_WEBSOCKET_PROTOCOL).into_iter().flat_map(|offers| offers.to_str());
    offers.flat_map(|offers| offers.split(',')).find_map(|offer| offer.trim().strip_prefix("token."))
}
