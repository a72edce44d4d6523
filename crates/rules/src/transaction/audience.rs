//! Who is told what of a command. An audience is fixed as things stand when its sentence is said (V5).

use std::fmt::Display;

use super::Transaction;
use crate::access::perception::Sight;
use crate::access::sight::Viewpoint;
use crate::state::{Addressed, BeingId, Sentence, Tone, Viewer};

/// Those who perceive a being, parted by whether they see its numbers.
pub(crate) struct Onlookers {
    pub with_numbers: Vec<Viewer>,
    pub without: Vec<Viewer>,
}

impl Onlookers {
    pub fn all(&self) -> Vec<Viewer> {
        [self.with_numbers.as_slice(), &self.without].concat()
    }
}

impl Transaction<'_> {
    /// The viewers who pass a test as things stand now.
    pub fn audience(&self, test: impl Fn(&Viewpoint) -> bool) -> Vec<Viewer> {
        Viewpoint::everyone(self.table).filter(test).map(|viewpoint| viewpoint.viewer).collect()
    }

    /// The referee, and whoever plays this being.
    pub fn controllers(&self, id: BeingId) -> Vec<Viewer> {
        self.audience(|viewpoint| viewpoint.controls(&self[id]))
    }

    /// Those who perceive this being's mind.
    pub fn onlookers(&self, id: BeingId) -> Onlookers {
        self.perceiving(id, Sight::Mind)
    }

    /// Those who perceive at least this being's body.
    pub fn bystanders(&self, id: BeingId) -> Onlookers {
        self.perceiving(id, Sight::Body)
    }

    fn perceiving(&self, id: BeingId, least: Sight) -> Onlookers {
        let mut found = Onlookers { with_numbers: Vec::new(), without: Vec::new() };
        for viewpoint in Viewpoint::everyone(self.table) {
            match viewpoint.sight(id) {
                Sight::Mind if viewpoint.may_see_numbers(&self[id]) => found.with_numbers.push(viewpoint.viewer),
                sight if sight >= least => found.without.push(viewpoint.viewer),
                _ => {}
            }
        }
        found
    }

    pub fn tell(&mut self, to: Vec<Viewer>, tone: Tone, text: String) {
        self.say(to, Sentence::new(tone, text));
    }

    pub fn say(&mut self, to: Vec<Viewer>, told: Sentence) {
        if !to.is_empty() {
            self.lines.push(Addressed::new(to, told));
        }
    }

    pub fn sentences_told(&self) -> usize {
        self.lines.len()
    }

    pub fn tell_referee(&mut self, text: String) {
        self.tell(vec![Viewer::Referee], Tone::Note, text);
    }

    pub fn tell_all(&mut self, tone: Tone, text: String) {
        self.tell(self.table.viewers().collect(), tone, text);
    }

    /// Tells whoever perceives this being now.
    pub fn tell_of(&mut self, id: BeingId, tone: Tone, text: String) {
        self.tell(self.audience(|viewpoint| viewpoint.sees(id)), tone, text);
    }

    /// Tells whoever sees this being's numbers now.
    pub fn tell_numbers(&mut self, id: BeingId, tone: Tone, text: String) {
        self.tell(self.audience(|viewpoint| viewpoint.sees_numbers(id)), tone, text);
    }

    /// Tells onlookers a sentence, and those who may see numbers a second one.
    pub fn tell_with(&mut self, to: Onlookers, tone: Tone, text: String, numbers: impl Display) {
        self.tell(to.with_numbers, tone, format!("{text} {numbers}"));
        self.tell(to.without, tone, text);
    }

    /// Tells each viewer their own version, or nothing. Viewers with equal `knowledge` share one.
    pub fn tell_each<K: PartialEq>(
        &mut self,
        knowledge: impl Fn(&Viewpoint) -> Option<K>,
        version: impl Fn(&K) -> Sentence,
    ) {
        let mut audiences: Vec<(K, Vec<Viewer>)> = Vec::new();
        for viewpoint in Viewpoint::everyone(self.table) {
            let Some(known) = knowledge(&viewpoint) else { continue };
            match audiences.iter_mut().find(|(other, _)| *other == known) {
                Some((_, audience)) => audience.push(viewpoint.viewer),
                None => audiences.push((known, vec![viewpoint.viewer])),
            }
        }
        self.lines.extend(audiences.into_iter().map(|(known, to)| Addressed::new(to, version(&known))));
    }

    /// Tells everyone who has heard anything of this command so far.
    pub fn tell_listeners(&mut self, tone: Tone, text: String) {
        self.tell(self.table.viewers().filter(|viewer| self.has_heard(*viewer)).collect(), tone, text);
    }

    pub fn has_heard(&self, viewer: Viewer) -> bool {
        self.lines.iter().any(|line| line.to.contains(&viewer))
    }
}
