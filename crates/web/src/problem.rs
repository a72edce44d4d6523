//! Every way of saying no, in one shape.

use axum::Json;
use axum::http::{HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Response};
use serde::Serialize;
use silvercord_rules::{Code, Refusal, ReplyJson};
use silvercord_store::Error;
use utoipa::ToSchema;

/// The server's result.
pub type Result<T = (), E = Problem> = std::result::Result<T, E>;

/// Why a request changed nothing.
#[derive(Debug, Clone, thiserror::Error)]
pub enum Problem {
    /// The rules or the store said no.
    #[error(transparent)]
    Refused(#[from] Refusal),
    #[error("{0}")]
    BadRequest(String),
    #[error("This link is not valid here, or no longer is. Ask the referee for a new one.")]
    Unauthorized,
    #[error("This invite is not valid here, or has been changed. Ask the referee for the new one.")]
    BadInvite,
    #[error("This request came from another site. Open the table's own link.")]
    CrossSite,
    #[error("{0}")]
    NotFound(&'static str),
    #[error("This address does not take that method. /api/openapi.json lists what each takes.")]
    WrongMethod,
    #[error("The request's body stopped arriving. Send it again.")]
    TimedOut,
    #[error("The request's body is longer than {0} bytes. Send less.")]
    TooLarge(usize),
    #[error("This Idempotency-Key was used for a different request. Use a new key for each.")]
    KeyReused,
    #[error("There are too many {0}. Wait a moment, and try again.")]
    TooMany(&'static str),
    #[error("Silvercord could not finish this. Try again with the same Idempotency-Key.")]
    Unavailable,
}

/// A refusal. The rules add `at` (the bytes of the line at fault) or `dice` (what to roll) where they apply.
#[derive(Serialize, ToSchema)]
pub(crate) struct Refused {
    /// Always false.
    ok: bool,
    /// A stable name for this kind of refusal.
    code: &'static str,
    /// What is wrong, and what to do about it.
    message: String,
}

impl Problem {
    /// The HTTP status and the stable code.
    pub fn kind(&self) -> (StatusCode, &'static str) {
        match self {
            Self::Refused(refusal) => (status_of(refusal.code), refusal.code.word()),
            Self::BadRequest(_) => (StatusCode::BAD_REQUEST, "bad-request"),
            Self::Unauthorized => (StatusCode::UNAUTHORIZED, "unauthorized"),
            Self::BadInvite => (StatusCode::FORBIDDEN, "bad-invite"),
            Self::CrossSite => (StatusCode::FORBIDDEN, "cross-site"),
            Self::NotFound(_) => (StatusCode::NOT_FOUND, "not-found"),
            Self::WrongMethod => (StatusCode::METHOD_NOT_ALLOWED, "wrong-method"),
            Self::TimedOut => (StatusCode::REQUEST_TIMEOUT, "timed-out"),
            Self::TooLarge(_) => (StatusCode::PAYLOAD_TOO_LARGE, "too-large"),
            Self::KeyReused => (StatusCode::UNPROCESSABLE_ENTITY, "key-reused"),
            Self::TooMany(_) => (StatusCode::TOO_MANY_REQUESTS, "too-many"),
            Self::Unavailable => (StatusCode::SERVICE_UNAVAILABLE, "unavailable"),
        }
    }

    pub(crate) fn refused(code: Code, message: impl ToString) -> Self {
        Self::Refused(Refusal::new(code, message.to_string()))
    }

    pub(crate) fn referee_only() -> Self {
        Self::refused(Code::RefereeOnly, "Only the referee can do this. Ask them to.")
    }
}

fn status_of(code: Code) -> StatusCode {
    match code {
        Code::RefereeOnly | Code::NotYours | Code::NotSeated | Code::NumbersHidden | Code::TypedDiceOff => {
            StatusCode::FORBIDDEN
        }
        Code::Stale | Code::NameTaken => StatusCode::CONFLICT,
        // A 4xx, like every refusal: it is certain that nothing happened.
        Code::Storage => StatusCode::FAILED_DEPENDENCY,
        _ => StatusCode::BAD_REQUEST,
    }
}

impl From<Error> for Problem {
    fn from(error: Error) -> Self {
        match error {
            Error::UnknownTable => Self::NotFound("There is no such table."),
            Error::NameTaken(_) => Self::refused(Code::NameTaken, error),
            Error::BadExport(_) => Self::refused(Code::BadValue, error),
            _ => Self::Refused(error.into()),
        }
    }
}

impl IntoResponse for Problem {
    fn into_response(self) -> Response {
        let (status, code) = self.kind();
        let mut response = match &self {
            Self::Refused(refusal) => (status, Json(ReplyJson::new(None, Err(refusal)))).into_response(),
            _ => (status, Json(Refused { ok: false, code, message: self.to_string() })).into_response(),
        };
        let advice = match self {
            Self::Unauthorized => Some((header::WWW_AUTHENTICATE, HeaderValue::from_static("Bearer"))),
            Self::TooMany(_) => Some((header::RETRY_AFTER, HeaderValue::from_static("1"))),
            _ => None,
        };
        response.headers_mut().extend(advice);
        response
    }
}
