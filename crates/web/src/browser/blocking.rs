//! Work that is too long for the network's thread.

use crate::problem::{Problem, Result};

pub(super) async fn blocking<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> Result<T> {
    tokio::task::spawn_blocking(work).await.map_err(|_| Problem::Unavailable)
}
