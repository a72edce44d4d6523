//! The JSON API. Each route is declared once, and that gives both the router and the OpenAPI description.

pub(crate) mod hosting;
pub(crate) mod play;
mod seat_requests;
pub(crate) mod seats;

use axum::routing::get;
use axum::{Json, Router};
use serde::Deserialize;
use silvercord_rules::Name;
use utoipa::openapi::security::{HttpAuthScheme, HttpBuilder, SecurityScheme};
use utoipa::openapi::{Content, Ref, ResponseBuilder};
use utoipa::{IntoParams, OpenApi, ToSchema};
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use crate::app::App;
use crate::live::socket;
use crate::problem::Refused;

#[derive(OpenApi)]
#[openapi(
    info(
        title = "Silvercord",
        description = "Tables for astral projection and spirits, played with one command language."
    ),
    components(schemas(Refused))
)]
struct About;

#[derive(IntoParams)]
#[into_params(parameter_in = Path)]
#[expect(dead_code, reason = "it only describes the path")]
pub(crate) struct Id {
    /// The table's id.
    id: String,
}

#[derive(IntoParams)]
#[into_params(parameter_in = Header)]
#[expect(dead_code, reason = "it only describes the header")]
struct Once {
    /// Something random, new for each request and the same for its retries. A retry gets the first answer again.
    #[param(rename = "Idempotency-Key")]
    key: Option<String>,
}

#[derive(Deserialize, ToSchema)]
pub(crate) struct Named {
    #[schema(value_type = String)]
    pub name: Name,
}

fn declared() -> OpenApiRouter<App> {
    OpenApiRouter::with_openapi(About::openapi())
        .routes(routes!(hosting::list, hosting::create))
        .routes(routes!(hosting::keys, hosting::rename, hosting::delete))
        .routes(routes!(hosting::change_token))
        .routes(routes!(hosting::undelete))
        .routes(routes!(hosting::restore))
        .routes(routes!(hosting::change_host_key))
        .routes(routes!(seats::follow_code))
        .routes(routes!(seats::describe_invite))
        .routes(routes!(seats::join))
        .routes(routes!(seats::invite, seats::change_invite))
        .routes(routes!(seats::screen, seats::change_screen))
        .routes(routes!(seats::change_seat_token))
        .routes(routes!(seat_requests::ask, seat_requests::list))
        .routes(routes!(seat_requests::answer))
        .routes(routes!(play::command))
        .routes(routes!(play::view))
        .routes(routes!(play::log))
        .routes(routes!(play::export))
        .routes(routes!(socket::live))
}

pub(crate) fn routes() -> Router<App> {
    Router::from(declared()).route("/api/openapi.json", get(async || Json(description())))
}

/// The declared routes, with what they all share: credentials, and the shape of a refusal.
fn description() -> utoipa::openapi::OpenApi {
    let mut api = declared().into_openapi();
    for (name, about) in [
        ("host_key", "The key that `silvercord serve` prints."),
        ("referee", "The referee's token for this table."),
        ("token", "Any token for this table: the referee's, a player's or the screen's."),
    ] {
        let scheme = HttpBuilder::new().scheme(HttpAuthScheme::Bearer).description(Some(about)).build();
        api.components.get_or_insert_default().add_security_scheme(name, SecurityScheme::Http(scheme));
    }
    let refused = ResponseBuilder::new()
        .description("Refused. Nothing has changed.")
        .content("application/json", Content::new(Some(Ref::from_schema_name("Refused"))))
        .build();
    for path in api.paths.paths.values_mut() {
        for operation in [&mut path.get, &mut path.post, &mut path.patch, &mut path.delete].into_iter().flatten() {
            operation.responses.responses.insert("4XX".into(), refused.clone().into());
        }
    }
    api
}
