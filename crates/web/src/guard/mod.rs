//! What holds of every request and every response.

mod origins;
mod strangers;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use axum::body::{Body, HttpBody};
use axum::extract::{Request, State};
use axum::http::{HeaderValue, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use http_body_util::BodyExt;
use tower_http::timeout::{TimeoutBody, TimeoutError};

pub(crate) use origins::OwnOrigins;
pub(crate) use strangers::Strangers;

use crate::app::App;
use crate::problem::{Problem, Result};
use crate::visitor::credential;

const CONTENT_POLICY: &str =
    "default-src 'self'; object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'";

pub(crate) async fn guard(State(app): State<App>, request: Request, next: Next) -> Response {
    let mut response = admit(&app, request, next).await.into_response();
    let headers = response.headers_mut();
    headers.insert(header::CONTENT_SECURITY_POLICY, HeaderValue::from_static(CONTENT_POLICY));
    headers.insert(header::REFERRER_POLICY, HeaderValue::from_static("no-referrer"));
    headers.insert(header::X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
    headers.entry(header::CACHE_CONTROL).or_insert(HeaderValue::from_static("no-store"));
    response
}

async fn admit(app: &App, request: Request, next: Next) -> Result<Response> {
    if origins::is_cross_site(&request, app) {
        return Err(Problem::CrossSite);
    }
    let (address, offered) = (strangers::address_of(&request), credential(request.headers()).map(str::to_owned));
    let is_stranger = || !offered.as_deref().is_some_and(|offered| app.is_credential(offered));
    // A seated player's browser fetches the static pages with no credential.
    let is_static = !["/api/", "/pages/"].iter().any(|prefix| request.uri().path().starts_with(prefix));
    if !is_static && app.0.strangers.is_over_limit(address) && is_stranger() {
        return Err(Problem::TooMany("requests from this address with no valid link"));
    }
    let response = run_unless_stalled(request, next, app.0.patience).await?;
    if !response.status().is_success() && is_stranger() {
        app.0.strangers.count_refusal(address);
    }
    Ok(response)
}

/// However a route reads its body, and whatever it makes of the failure, one that stops arriving is timed out.
async fn run_unless_stalled(request: Request, next: Next, patience: Duration) -> Result<Response> {
    if request.body().is_end_stream() {
        return Ok(next.run(request).await);
    }
    let has_stalled = Arc::new(AtomicBool::new(false));
    let note = Arc::clone(&has_stalled);
    let request = request.map(|body| {
        Body::new(TimeoutBody::new(patience, body).map_err(move |error| {
            note.store(error.is::<TimeoutError>(), Ordering::Relaxed);
            error
        }))
    });
    let response = next.run(request).await;
    if has_stalled.load(Ordering::Relaxed) { Err(Problem::TimedOut) } else { Ok(response) }
}
