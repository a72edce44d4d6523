//! The live page as keyed fragments. A socket remembers what it has sent, and sends only what differs.

use std::collections::BTreeMap;

use serde::Serialize;
use silvercord_rules::{Difference, Name, Passage};

use crate::chosen::Chosen;
use crate::context::Context;
use crate::fingerprints::BeingFingerprints;
use crate::fragments::{Drawn, Fragments, Id};
use crate::seat_requests::{self, SeatRequest};
use crate::{actions, chat, header, questions, round, scene, sheet, split, story};

/// A returning page that has missed more than this is not waited for.
const LOG_BYTES_HELD: usize = 16 << 10;

/// What a page is told to change.
#[derive(Debug, Default, Serialize)]
struct Patch {
    /// New HTML, by fragment.
    set: BTreeMap<Id, String>,
    /// The fragments that each changed list now holds.
    order: BTreeMap<Id, Vec<Id>>,
    /// Entries to add to the log.
    log: String,
    /// Whether those entries replace the log.
    reset: bool,
    /// What has just happened, to play over the scene.
    #[serde(skip_serializing_if = "String::is_empty")]
    cues: String,
}

/// One open page, as the server last left it.
#[derive(Debug, Default)]
pub struct Live {
    sent: Vec<Drawn>,
    beings: BeingFingerprints,
    chosen: Chosen,
    has_chosen: bool,
    /// What a returning page missed, kept until it has chosen.
    log: String,
    seat_requests: Vec<SeatRequest>,
    /// No fragment shows who is connected, but an open dialog may.
    online: Vec<Name>,
}

impl Live {
    /// Sets the requests that the next update shows. They are for the referee's page alone.
    pub fn set_seat_requests(&mut self, requests: &[SeatRequest]) {
        requests.clone_into(&mut self.seat_requests);
    }

    /// The page has chosen a being to act for, or with an empty name leaves that to us.
    pub fn choose(&mut self, name: &str) {
        self.chosen.set(name);
        self.has_chosen = true;
    }

    /// The message that brings the page up to date, or none if it already is. `difference` is from the last view.
    pub fn update<'p>(
        &mut self,
        context: &Context,
        difference: &Difference,
        passages: impl IntoIterator<Item = (u64, &'p Passage)>,
        reset: bool,
    ) -> Option<String> {
        self.beings.update(context.view, difference);
        let passages: Vec<_> = passages.into_iter().collect();
        // With no passage, the update is for something else, such as the table's name or the page's own choice.
        let only_log_changed = *difference == Difference::NONE && !passages.is_empty();
        // What happened before the page opened, or while it was away, is only told.
        let fresh = if self.sent.is_empty() || reset { &[] } else { passages.as_slice() };
        let cues = scene::cue::draw(fresh.iter().flat_map(|(_, passage)| &passage.lines)).into_string();
        self.log += &story::passages(passages).into_string();
        // A page that comes back is about to say whom it shows. Drawing someone else first would make its sheet jump.
        if self.sent.is_empty() && !reset && !self.has_chosen && self.log.len() < LOG_BYTES_HELD {
            return None;
        }

        let mut patch = Patch { log: std::mem::take(&mut self.log), reset, cues, ..Patch::default() };
        // Only the referee's page shows anything that is not in its view.
        if !only_log_changed || context.is_referee() || self.sent.is_empty() {
            self.redraw(context, &mut patch);
        }
        let were_online = std::mem::replace(&mut self.online, context.online.to_vec());
        let is_news = patch.reset
            || were_online != self.online
            || !(patch.set.is_empty() && patch.order.is_empty() && patch.log.is_empty());
        is_news.then(|| serde_json::to_string(&patch).expect("a patch is plain data"))
    }

    fn redraw(&mut self, context: &Context, patch: &mut Patch) {
        let actor = self.chosen.actor(context);
        let actor_fingerprint = actor.map(|being| self.beings.of(context.view, being));
        let mut page = Fragments::after(&self.sent);
        header::add(&mut page, context);
        round::add(&mut page, context);
        questions::add(&mut page, context);
        seat_requests::add(&mut page, &self.seat_requests);
        split::add(&mut page, context);
        scene::add(&mut page, context, actor, &self.beings);
        sheet::add(&mut page, context, actor, actor_fingerprint);
        actions::add(&mut page, context, actor, actor_fingerprint);
        chat::add(&mut page, context, actor);
        (patch.order, patch.set, self.sent) = (page.changed_lists(), page.changed, page.now);
    }
}
