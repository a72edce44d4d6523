//! The socket of a page: keyed fragments out, and the name of the being that it shows in.

use silvercord_pages::{Context, Live};

use crate::live::{Feed, Update};

#[derive(Default)]
pub(super) struct PageFeed(Live);

impl Feed for PageFeed {
    fn update(&mut self, update: &Update) -> Option<String> {
        let context = Context::new(update.game, update.viewer, update.view, update.name.as_str());
        let context = context.borrowed(update.speaker != update.viewer).online(update.connected);
        self.0.set_seat_requests(update.seat_requests);
        let passages = update.passages.iter().map(|it| (it.number, &it.passage));
        self.0.update(&context, update.difference, passages, update.reset)
    }

    fn receive(&mut self, name: &str, now: &Update) -> Option<String> {
        self.0.choose(name);
        self.update(now)
    }

    fn heartbeat(&self) -> Option<&'static str> {
        Some("{}")
    }
}
