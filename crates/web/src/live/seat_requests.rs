//! Requests for a seat by its name. They are held only in memory: whoever waits asks again after a restart.

use std::hash::{BuildHasher, RandomState};

use serde::Serialize;
use silvercord_rules::Viewer;
use utoipa::ToSchema;

use crate::access::is_same_secret;
use crate::limits;
use crate::problem::{Problem, Result};

/// Answers that are kept for those who have yet to fetch them.
const ANSWERS_KEPT: usize = 64;

/// What has become of a request.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, ToSchema)]
#[serde(tag = "state", rename_all = "lowercase")]
pub(crate) enum RequestState {
    /// The referee sees the same number.
    Waiting {
        number: u16,
    },
    Allowed {
        token: String,
    },
    Declined,
}

struct Request {
    seat: Viewer,
    /// Chosen by whoever asks, so that only they can fetch the token.
    secret: String,
    state: RequestState,
}

/// One table's requests, the oldest first.
#[derive(Default)]
pub(crate) struct SeatRequests(Vec<Request>);

impl SeatRequests {
    /// Adds the request if it is new, and gives its state.
    pub fn ask(&mut self, seat: Viewer, secret: String) -> Result<RequestState> {
        if let Some(known) = self.0.iter().find(|it| it.seat == seat && is_same_secret(&it.secret, &secret)) {
            return Ok(known.state.clone());
        }
        if self.waiting().filter(|(wanted, _)| *wanted == seat).count() >= limits::REQUESTS_PER_SEAT {
            return Err(Problem::TooMany("people asking for that seat"));
        }
        // The number is random, so that a page from before a restart cannot answer someone else.
        let first = (RandomState::new().hash_one(&secret) % 900) as u16 + 100;
        let number = (first..).find(|number| self.waiting().all(|(_, taken)| taken != *number)).expect("few wait");
        self.0.push(Request { seat, secret, state: RequestState::Waiting { number } });
        Ok(RequestState::Waiting { number })
    }

    /// The seat and the number of each request that has no answer.
    pub fn waiting(&self) -> impl Iterator<Item = (Viewer, u16)> {
        self.0.iter().filter_map(|request| match request.state {
            RequestState::Waiting { number } => Some((request.seat, number)),
            _ => None,
        })
    }

    /// Allows a request with the seat's new token, which declines the others for that seat, or else declines it.
    pub fn answer(&mut self, seat: Viewer, number: u16, token: Option<String>) {
        for request in self.0.iter_mut().filter(|request| request.seat == seat) {
            request.state = match (request.state == RequestState::Waiting { number }, &token) {
                (true, Some(token)) => RequestState::Allowed { token: token.clone() },
                (true, None) | (false, Some(_)) => RequestState::Declined,
                (false, None) => continue,
            };
        }
        let excess = (self.0.len() - self.waiting().count()).saturating_sub(ANSWERS_KEPT);
        self.0.extract_if(.., |it| !matches!(it.state, RequestState::Waiting { .. })).take(excess).for_each(drop);
    }
}
