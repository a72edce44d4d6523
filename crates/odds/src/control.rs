//! Steering a job from another thread.

use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

/// Shared between a running job and its host, which can watch it and call it off.
#[derive(Debug)]
pub struct Control {
    threads: NonZeroUsize,
    cancelled: AtomicBool,
    progress: AtomicU64,
}

/// The job was called off before it finished.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("The odds were called off before they were ready.")]
pub struct Cancelled;

impl Control {
    /// Lets a simulation use this many threads. Its answer does not depend on the number.
    pub fn new(threads: NonZeroUsize) -> Self {
        Self { threads, cancelled: AtomicBool::new(false), progress: AtomicU64::new(0) }
    }

    /// Uses every core.
    pub fn all_cores() -> Self {
        Self::new(std::thread::available_parallelism().unwrap_or(NonZeroUsize::MIN))
    }

    /// Leaves one core free for a server, if there is more than one.
    pub fn all_cores_but_one() -> Self {
        Self::new(NonZeroUsize::new(Self::all_cores().threads() - 1).unwrap_or(NonZeroUsize::MIN))
    }

    /// Asks the job to stop soon.
    pub fn cancel(&self) {
        self.cancelled.store(true, Ordering::Relaxed);
    }

    /// How far the job has come, from 0 to 1.
    pub fn progress(&self) -> f64 {
        f64::from_bits(self.progress.load(Ordering::Relaxed))
    }

    pub(crate) fn threads(&self) -> usize {
        self.threads.get()
    }

    /// Notes progress, which never goes back, and finds out whether to go on.
    pub(crate) fn reached(&self, progress: f64) -> Result<(), Cancelled> {
        // Floats that are not negative sort as their bits do.
        self.progress.fetch_max(progress.to_bits(), Ordering::Relaxed);
        if self.cancelled.load(Ordering::Relaxed) { Err(Cancelled) } else { Ok(()) }
    }
}

impl Default for Control {
    fn default() -> Self {
        Self::all_cores()
    }
}
