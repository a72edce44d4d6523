//! The net under the rules' own sentences: nothing changes before a player's eyes without a word.

use std::collections::{BTreeSet, HashSet};

use crate::log::{Line, Told, Tone};
use crate::name::Name;
use crate::sight::Eyes;
use crate::state::{BeingId, Event, Table, Viewer};
use crate::turn::Done;
use crate::view::{BeingView, EncounterView, PlaceView};

/// What one viewer sees of the things that a command touched.
struct Glance {
    beings: Vec<Option<BeingView>>,
    places: Vec<PlaceView>,
    encounter: Option<EncounterView>,
}

/// Tells those who have heard nothing of a command how the things that it touched now differ for them.
///
/// The sentences come from comparing a viewer's own views, so they cannot give away more than those do.
pub(crate) fn tell_the_untold(table: &mut Table, done: &mut Done) {
    let has_heard = |viewer: &Viewer| done.lines.iter().any(|line| line.to.contains(viewer));
    let untold: Vec<Viewer> = table.viewers().filter(|viewer| !has_heard(viewer)).collect();
    if untold.is_empty() || done.events.is_empty() {
        return;
    }
    let touches_places = done.events.iter().any(|event| matches!(event, Event::Place(..)));
    let mut beings: BTreeSet<BeingId> = done.events.iter().filter_map(Event::being).collect();
    if touches_places {
        // Any being's view can name a place.
        beings.extend(table.beings.keys());
    }
    let look = |table: &Table| -> Vec<Glance> {
        let eyes = Eyes::everyone(table).filter(|eyes| untold.contains(&eyes.viewer));
        eyes.map(|eyes| Glance::new(&eyes, &beings, touches_places)).collect()
    };

    let after = look(table);
    let forwards = table.rewind(std::mem::take(&mut done.reverse));
    let before = look(table);
    done.reverse = table.rewind(forwards);

    for ((viewer, before), after) in untold.iter().zip(before).zip(after) {
        let news = after.news_since(&before).into_iter();
        done.lines.extend(news.map(|text| Line { to: vec![*viewer], told: Told::new(Tone::Note, text) }));
    }
}

impl Glance {
    fn new(eyes: &Eyes, beings: &BTreeSet<BeingId>, touches_places: bool) -> Self {
        let view = |id: &BeingId| eyes.table.beings.get(id).and_then(|_| BeingView::new(eyes, *id));
        Self {
            beings: beings.iter().map(view).collect(),
            places: if touches_places { PlaceView::all(eyes) } else { Vec::new() },
            encounter: EncounterView::new(eyes),
        }
    }

    fn news_since(&self, before: &Self) -> Vec<String> {
        let beings = before.beings.iter().zip(&self.beings);
        let mut news: Vec<_> = beings.filter_map(|(before, now)| difference(before.as_ref(), now.as_ref())).collect();
        if before.places != self.places {
            let known: HashSet<&Name> = before.places.iter().map(|place| &place.name).collect();
            news.push(match self.places.iter().find(|place| !known.contains(&place.name)) {
                Some(new) => format!("{} takes shape.", new.name),
                None => "The places in sight have changed.".to_owned(),
            });
        }
        news.extend((before.encounter != self.encounter).then(|| "The order of turns has changed.".to_owned()));
        news
    }
}

fn difference(before: Option<&BeingView>, after: Option<&BeingView>) -> Option<String> {
    let in_sight = |view: Option<&BeingView>| view.is_some_and(|view| view.place.is_some());
    let name = &before.or(after)?.name;
    Some(match (in_sight(before), in_sight(after), after) {
        _ if before == after => return None,
        (false, true, _) => format!("{name} comes into view."),
        (true, false, _) => format!("{name} is no longer in sight."),
        (.., None) => format!("There is no more sign of {name}."),
        (.., Some(now)) if now.name != *name => format!("{name} is now called {}.", now.name),
        (.., Some(now)) if now.stats.is_some() => format!("{name}'s sheet has changed."),
        _ => format!("Something about {name} has changed."),
    })
}
