//! Tells a viewer of a change that shows in their view, where the rule that made it told them nothing.

use std::collections::{BTreeSet, HashSet};

use super::isolated::isolated_beings;
use crate::access::sight::Viewpoint;
use crate::state::{Addressed, BeingId, Event, Sentence, Status, Table, Tone, Viewer};
use crate::transaction::Changes;
use crate::value::name::Name;
use crate::view::{BeingView, EncounterView, PlaceView};

/// What one viewer sees of the things that a command touched.
struct VisibleState {
    beings: Vec<Option<BeingView>>,
    places: Vec<PlaceView>,
    encounter: Option<EncounterView>,
}

/// Tells those who have heard nothing of a command how the things that it touched now differ for them.
///
/// The sentences come from comparing a viewer's own views, so they cannot give away more than those do.
pub(super) fn report(table: &mut Table, changes: &mut Changes) {
    let uninformed = uninformed(table, changes);
    if uninformed.is_empty() {
        return;
    }
    let touches_places = changes.events.iter().any(|event| matches!(event, Event::Place(..)));
    let mut beings: BTreeSet<BeingId> = changes.events.iter().filter_map(Event::being).collect();
    let renames_known_place = |back: &Event| match back {
        Event::Place(id, Some(before)) if before.listed || !before.known_to.is_empty() => {
            table.places.get(id).is_some_and(|now| now.name != before.name)
        }
        _ => false,
    };
    if changes.reverse.iter().any(renames_known_place) {
        // Any being's view can name a place.
        beings.extend(table.beings.keys());
    }
    let look = |table: &Table| -> Vec<VisibleState> {
        let viewpoint = Viewpoint::everyone(table).filter(|viewpoint| uninformed.contains(&viewpoint.viewer));
        viewpoint.map(|viewpoint| VisibleState::new(&viewpoint, &beings, touches_places)).collect()
    };

    let after = look(table);
    let forwards = table.rewind(std::mem::take(&mut changes.reverse));
    let before = look(table);
    changes.reverse = table.rewind(forwards);

    for ((viewer, before), after) in uninformed.iter().zip(before).zip(after) {
        let news = after.news_since(&before).into_iter();
        changes.lines.extend(news.map(|text| Addressed::new(vec![*viewer], Sentence::new(Tone::Note, text))));
    }
}

/// Those who have heard nothing of a command, and might notice what it changed.
fn uninformed(table: &Table, changes: &Changes) -> Vec<Viewer> {
    let has_heard = |viewer: Viewer| changes.lines.iter().any(|line| line.to.contains(&viewer));
    if changes.events.is_empty() || table.viewers().all(has_heard) {
        return Vec::new();
    }
    let isolated = isolated_beings(table, &changes.reverse);
    let might_notice = |it: &Viewpoint| isolated.as_ref().is_none_or(|ids| ids.iter().any(|id| it.sees(*id)));
    Viewpoint::everyone(table).filter(|it| !has_heard(it.viewer) && might_notice(it)).map(|it| it.viewer).collect()
}

impl VisibleState {
    fn new(viewpoint: &Viewpoint, beings: &BTreeSet<BeingId>, touches_places: bool) -> Self {
        let view = |id: &BeingId| viewpoint.table.beings.get(id).and_then(|_| BeingView::new(viewpoint, *id));
        Self {
            beings: beings.iter().map(view).collect(),
            places: if touches_places { PlaceView::all(viewpoint) } else { Vec::new() },
            encounter: EncounterView::new(viewpoint),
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
        // A body does not arrive. It was there all along, and now the viewer sees it.
        (false, true, Some(BeingView { status: Some(Status::Unconscious), place: Some(place), .. })) => {
            format!("{name} lies still at {place}.")
        }
        (false, true, _) => format!("{name} comes into view."),
        (true, false, _) => format!("{name} is no longer in sight."),
        (.., None) => format!("There is no more sign of {name}."),
        (.., Some(now)) if now.name != *name => format!("{name} is now called {}.", now.name),
        (.., Some(now)) if now.stats.is_some() => format!("{name}'s sheet has changed."),
        _ => format!("Something about {name} has changed."),
    })
}
