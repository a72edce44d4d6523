//! Steering a job from another thread.

use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

/// Shared between a running job and its host, which can watch it and call it off.
pub struct Control {
    threads: NonZeroUsize,
    cancelled: AtomicBool,
    progress: AtomicU64,
    pause: Option<Box<dyn Fn() + Send + Sync>>,
}

/// The job was called off before it finished.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("The odds were called off before they were ready.")]
pub struct Cancelled;

impl Control {
    /// Lets a simulation use this many threads. Its answer does not depend on the number.
    pub fn new(threads: NonZeroUsize) -> Self {
        Self { threads, cancelled: AtomicBool::new(false), progress: AtomicU64::new(0), pause: None }
    }

    /// For one thread, which calls `pause` every few milliseconds. The host can block there to let another job run.
    pub fn pausing(pause: impl Fn() + Send + Sync + 'static) -> Self {
        Self { pause: Some(Box::new(pause)), ..Self::new(NonZeroUsize::MIN) }
    }

    /// Uses every core.
    pub fn all_cores() -> Self {
        Self::new(std::thread::available_parallelism().unwrap_or(NonZeroUsize::MIN))
    }

    /// Asks the job to stop soon.
    pub fn cancel(&self) {
        self.cancelled.store(true, Ordering::Relaxed);
    }

    /// How far the job has come, from 0 to 1.
    pub fn progress(&self) -> f64 {
        f64::from_bits(self.progress.load(Ordering::Relaxed))
    }

    /// The whole of a job.
    pub(crate) fn whole(&self) -> Progress<'_> {
        Progress { control: self, from: 0.0, share: 1.0 }
    }
}

impl Default for Control {
    fn default() -> Self {
        Self::all_cores()
    }
}

/// A part of a job, which counts its own progress from 0 to 1.
#[derive(Clone, Copy)]
pub(crate) struct Progress<'a> {
    control: &'a Control,
    from: f64,
    share: f64,
}

impl Progress<'_> {
    pub fn part(self, from: f64, to: f64) -> Self {
        Self { from: self.from + from * self.share, share: (to - from) * self.share, ..self }
    }

    /// One of `count` equal parts.
    pub fn nth(self, index: usize, count: usize) -> Self {
        self.part(index as f64 / count as f64, (index + 1) as f64 / count as f64)
    }

    pub fn threads(self) -> usize {
        self.control.threads.get()
    }

    /// Notes progress, which never goes back, and finds out whether to go on.
    pub fn reached(self, progress: f64) -> Result<(), Cancelled> {
        // Floats that are not negative sort as their bits do.
        self.control.progress.fetch_max((self.from + progress * self.share).to_bits(), Ordering::Relaxed);
        if let Some(pause) = &self.control.pause {
            pause();
        }
        if self.control.cancelled.load(Ordering::Relaxed) { Err(Cancelled) } else { Ok(()) }
    }
}
