//! Reading a request, within limits, with refusals in the usual shape.

use axum::extract::{FromRequest, FromRequestParts, Request};
use axum::http::header;
use axum::http::request::Parts;
use http_body_util::BodyExt;
use serde::de::DeserializeOwned;

use crate::limits;
use crate::problem::{Problem, Result};

/// A whole body of at most `limit` bytes. One that declares more is refused unread.
pub async fn read_body(request: Request, limit: usize) -> Result<Vec<u8>> {
    let declared = request.headers().get(header::CONTENT_LENGTH).and_then(|length| length.to_str().ok()?.parse().ok());
    let (mut body, mut bytes) = (request.into_body(), Vec::new());
    while (bytes.len() as u64).max(declared.unwrap_or(0)) <= limit as u64 {
        let Some(frame) = body.frame().await else { return Ok(bytes) };
        let frame = frame.map_err(|_| Problem::BadRequest("The request's body is cut short.".into()))?;
        bytes.extend_from_slice(frame.data_ref().map_or(&[], |data| data));
    }
    Err(Problem::TooLarge(limit))
}

/// A JSON body of at most [`limits::BODY_BYTES`], whatever content type it claims.
#[derive(Debug)]
pub struct Body<T>(pub T);

impl<T: DeserializeOwned, S: Sync> FromRequest<S> for Body<T> {
    type Rejection = Problem;

    async fn from_request(request: Request, _: &S) -> Result<Self> {
        let json = serde_json::from_slice(&read_body(request, limits::BODY_BYTES).await?);
        let json = json.map_err(|why| Problem::BadRequest(format!("The body is not JSON: {why}.")))?;
        // A page shows this as it is, such as what is wrong with a name. Read from a value, it has no line and column.
        serde_json::from_value(json).map(Self).map_err(|why| Problem::BadRequest(why.to_string()))
    }
}

/// The query string's fields.
#[derive(Debug)]
pub struct Query<T>(pub T);

impl<T: DeserializeOwned, S: Sync> FromRequestParts<S> for Query<T> {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self> {
        let query = axum::extract::Query::try_from_uri(&parts.uri);
        query.map(|query| Self(query.0)).map_err(|why| Problem::BadRequest(why.body_text()))
    }
}
