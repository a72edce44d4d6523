//! The bounded queue between the writer and one socket. Putting something in never waits.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use tokio::sync::Notify;

use crate::limits;
use crate::problem::Problem;

#[derive(Default)]
pub(crate) struct Mailbox {
    queue: Mutex<Queue>,
    bell: Notify,
}

#[derive(Default)]
struct Queue {
    messages: VecDeque<String>,
    bytes: usize,
    closed: Option<Problem>,
}

impl Mailbox {
    fn put(&self, message: String) {
        let mut queue = self.lock();
        if queue.bytes > limits::BACKLOG_BYTES {
            *queue = Queue { closed: Some(Problem::TooMany("messages waiting")), ..Queue::default() };
        } else if queue.closed.is_none() {
            queue.bytes += message.len();
            queue.messages.push_back(message);
        }
        self.bell.notify_one();
    }

    /// Drops whatever is waiting. The first reason given stands.
    pub fn close(&self, why: Problem) {
        let mut queue = self.lock();
        *queue = Queue { closed: queue.closed.take().or(Some(why)), ..Queue::default() };
        self.bell.notify_one();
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
            self.bell.notified().await;
        }
    }

    fn lock(&self) -> MutexGuard<'_, Queue> {
        self.queue.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Queue {
    fn take(&mut self) -> Option<Result<String, Problem>> {
        let message = self.messages.pop_front().inspect(|message| self.bytes -= message.len());
        message.map(Ok).or_else(|| self.closed.clone().map(Err))
    }
}

/// Messages that are written and not yet sent.
#[derive(Default)]
pub(crate) struct Outbox(Vec<(Arc<Mailbox>, String)>);

impl Outbox {
    pub fn add(&mut self, to: &Arc<Mailbox>, message: Option<String>) {
        self.0.extend(message.map(|message| (Arc::clone(to), message)));
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn deliver(self) {
        self.0.into_iter().for_each(|(mailbox, message)| mailbox.put(message));
    }
}
