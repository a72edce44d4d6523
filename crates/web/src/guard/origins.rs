//! Telling the server's own pages from other sites'.
//!
//! Browsers say where a request comes from, and no page can change what they say. Other programs say nothing.

use std::collections::VecDeque;

use axum::extract::Request;
use axum::http::{HeaderMap, Method};
use parking_lot::Mutex;

use crate::app::App;
use crate::links::without_default_port;

/// Our pages send their origin in this header. Another site's could only after a CORS preflight, which always fails.
const OWN_PAGE: &str = "silvercord-origin";
const ORIGINS_KEPT: usize = 32;

/// The origins at which our pages are open, behind a proxy that hides them from the server.
///
/// A socket can send no header of its own, so a page whose socket fails says where it is in an ordinary request.
#[derive(Default)]
pub(crate) struct OwnOrigins(Mutex<VecDeque<String>>);

impl OwnOrigins {
    pub fn learn_from(&self, headers: &HeaderMap) {
        let Some(origin) = headers.get(OWN_PAGE).and_then(|origin| origin.to_str().ok()) else { return };
        let mut origins = self.0.lock();
        origins.retain(|known| known != origin);
        origins.push_front(origin.to_owned());
        origins.truncate(ORIGINS_KEPT);
    }
}

pub(super) fn is_cross_site(request: &Request, app: &App) -> bool {
    let header = |name: &str| request.headers().get(name).map(|value| value.to_str().unwrap_or_default());
    let path = request.uri().path();
    let follows_a_link =
        request.method() == Method::GET && header("sec-fetch-mode") == Some("navigate") && !path.starts_with("/api/");
    match (header("sec-fetch-site"), header("origin")) {
        (Some("cross-site" | "same-site"), _) => !follows_a_link,
        (Some("same-origin"), _) | (_, None) => false,
        // Browsers send no Sec-Fetch-Site over plain HTTP, and some send none with a socket.
        (_, Some(origin)) => {
            let scheme = origin.split_once("://").map_or("", |(scheme, _)| scheme);
            let is_origin =
                |host: &str| without_default_port(&format!("{scheme}://{host}")).eq_ignore_ascii_case(origin);
            let is_own = path.starts_with("/assets/")
                || header(OWN_PAGE) == Some(origin)
                || ["host", "x-forwarded-host"].into_iter().filter_map(header).any(is_origin)
                || app.links().players_base.split_once("://").is_some_and(|(_, host)| is_origin(host))
                || app.0.own_origins.0.lock().iter().any(|known| known == origin);
            !is_own
        }
    }
}
