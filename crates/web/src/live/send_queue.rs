//! The bounded queue between the writer and one socket. Putting something in never waits.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use tokio::sync::Notify;

use crate::limits;
use crate::problem::Problem;

#[derive(Default)]
pub(crate) struct SendQueue {
    state: Mutex<State>,
    wakeup: Notify,
}

#[derive(Default)]
struct State {
    messages: VecDeque<String>,
    bytes: usize,
    closed: Option<Problem>,
}

impl SendQueue {
    fn push(&self, message: String) {
        let mut state = self.lock();
        if state.bytes > limits::BACKLOG_BYTES {
            *state = State { closed: Some(Problem::TooMany("messages waiting")), ..State::default() };
        } else if state.closed.is_none() {
            state.bytes += message.len();
            state.messages.push_back(message);
        }
        self.wakeup.notify_one();
    }

    /// Drops whatever is waiting. The first reason given stands.
    pub fn close(&self, why: Problem) {
        let mut state = self.lock();
        *state = State { closed: state.closed.take().or(Some(why)), ..State::default() };
        self.wakeup.notify_one();
    }

    pub fn is_closed(&self) -> bool {
        self.lock().closed.is_some()
    }

    /// The next message, or why there will be no more. Dropping the future loses nothing.
    pub async fn next(&self) -> Result<String, Problem> {
        loop {
            if let Some(next) = self.lock().take() {
                return next;
            }
            self.wakeup.notified().await;
        }
    }

    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl State {
    fn take(&mut self) -> Option<Result<String, Problem>> {
        let message = self.messages.pop_front().inspect(|message| self.bytes -= message.len());
        message.map(Ok).or_else(|| self.closed.clone().map(Err))
    }
}

/// Messages that are written and not yet sent.
#[derive(Default)]
pub(crate) struct Outbox(Vec<(Arc<SendQueue>, String)>);

impl Outbox {
    pub fn add(&mut self, to: &Arc<SendQueue>, message: Option<String>) {
        self.0.extend(message.map(|message| (Arc::clone(to), message)));
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn deliver(self) {
        self.0.into_iter().for_each(|(queue, message)| queue.push(message));
    }
}
