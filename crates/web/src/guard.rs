//! What holds of every request and every response.

use axum::extract::{Request, State};
use axum::http::{HeaderValue, Method, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

use crate::app::App;
use crate::problem::Problem;

const CONTENT_POLICY: &str =
    "default-src 'self'; object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'";

pub(crate) async fn guard(State(app): State<App>, request: Request, next: Next) -> Response {
    let is_cross_site = is_cross_site(&request, &app.links().players_base);
    let mut response = if is_cross_site { Problem::CrossSite.into_response() } else { next.run(request).await };
    let headers = response.headers_mut();
    headers.insert(header::CONTENT_SECURITY_POLICY, HeaderValue::from_static(CONTENT_POLICY));
    headers.insert(header::REFERRER_POLICY, HeaderValue::from_static("no-referrer"));
    headers.insert(header::X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
    headers.entry(header::CACHE_CONTROL).or_insert(HeaderValue::from_static("no-store"));
    response
}

/// Browsers say where a request comes from, and no page can change what they say. Other programs say nothing.
fn is_cross_site(request: &Request, own_url: &str) -> bool {
    let header = |name: &str| request.headers().get(name).map(|value| value.to_str().unwrap_or_default());
    let follows_a_link = request.method() == Method::GET
        && header("sec-fetch-mode") == Some("navigate")
        && !request.uri().path().starts_with("/api/");
    match (header("sec-fetch-site"), header("origin")) {
        (Some("cross-site" | "same-site"), _) => !follows_a_link,
        (Some("same-origin"), _) | (_, None) => false,
        (_, Some(origin)) => {
            // A proxy may rewrite Host.
            let own = [header("host"), header("x-forwarded-host"), authority(own_url)];
            !authority(origin).is_some_and(|origin| own.iter().flatten().any(|own| own.eq_ignore_ascii_case(origin)))
        }
    }
}

fn authority(url: &str) -> Option<&str> {
    url.split_once("://").map(|(_, authority)| authority)
}
