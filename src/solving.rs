//! Works out odds, with a progress bar if they take a while.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};
use silvercord_odds::{Control, Job};
use silvercord_rules::{Refusal, Reply, Request, Table};

const TICK: Duration = Duration::from_millis(100);
const STEPS: u64 = 100;

static IS_INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// From now on Ctrl-C calls off the odds, where it would have ended the program.
pub fn catch_interrupts() -> Result<(), ctrlc::Error> {
    ctrlc::set_handler(|| IS_INTERRUPTED.store(true, Ordering::Relaxed))
}

/// Answers a request that `Playable::play` has handed back, unless it is called off.
pub fn solve(table: &Table, request: &Request) -> Result<Reply, Refusal> {
    let job = Job::new(table, request)?.expect("a table answers every request but those for odds");
    IS_INTERRUPTED.store(false, Ordering::Relaxed);
    let control = &Control::all_cores();
    let (working, finished) = mpsc::channel::<()>();
    thread::scope(|scope| {
        scope.spawn(move || {
            let mut bar = None;
            while finished.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
                if IS_INTERRUPTED.load(Ordering::Relaxed) {
                    control.cancel();
                }
                bar.get_or_insert_with(progress_bar).set_position((control.progress() * STEPS as f64) as u64);
            }
            bar.inspect(ProgressBar::finish_and_clear);
        });
        let report = job.run(control);
        drop(working);
        Ok(report?.reply())
    })
}

/// It draws only on a terminal.
fn progress_bar() -> ProgressBar {
    let style = ProgressStyle::with_template("Working it out {bar:16} {percent}%  Ctrl-C stops");
    ProgressBar::new(STEPS).with_style(style.expect("the template is valid"))
}
