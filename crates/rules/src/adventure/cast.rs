//! The adventure's names for beings and places, and whom they mean at this table.

use std::collections::HashSet;

use super::lookup::edit_progress;
use crate::command::{Action, AddMonster, AddSpirit, Command, Values};
use crate::refusal::Result;
use crate::state::{Adventure, BeingId, Cast, PlaceId, Position, Table};
use crate::transaction::Transaction;
use crate::value::name::Name;
use crate::value::quantity::Copies;

/// A name that an adventure gives to a being, and the line that gives it.
pub(super) struct Introduction {
    pub name: Name,
    pub at: Position,
    pub line: usize,
}

/// Every name that the adventure gives, as it would come out on an empty table.
pub(super) fn introductions(adventure: &Adventure) -> Vec<Introduction> {
    let (mut found, mut taken) = (Vec::new(), HashSet::new());
    for (at, segment) in adventure.segments() {
        for (line, text) in segment.lines.iter().enumerate() {
            let names = text.parse().map(|command| names_given(&command, &taken)).unwrap_or_default();
            taken.extend(names.iter().map(|name| name.key().to_owned()));
            found.extend(names.into_iter().map(|name| Introduction { name, at, line }));
        }
    }
    found
}

fn names_given(command: &Command, taken: &HashSet<String>) -> Vec<Name> {
    match &command.action {
        Action::AddMonster(AddMonster { name, count, .. }) | Action::AddSpirit(AddSpirit { name, count, .. }) => {
            let Some(count) = count.filter(|count| *count > Copies::MIN || taken.contains(name.key())) else {
                return vec![name.clone()];
            };
            let first = if taken.contains(name.key()) { 2 } else { 1 };
            let free = (first..).map(|number| name.numbered(number)).filter(|name| !taken.contains(name.key()));
            free.take(count.get().into()).collect()
        }
        Action::AddCharacter(it) => vec![it.name.clone()],
        Action::AddParty(it) => it.lines.iter().map(|line| line.name.clone()).collect(),
        Action::Rename(it) => vec![it.to.clone()],
        Action::Set(it) => it.sheet.rename.iter().cloned().collect(),
        _ => Vec::new(),
    }
}

/// The beings that a command cannot do without. Whoever deals harm need not be at the table.
pub(super) fn needed_by(command: &Command) -> impl Iterator<Item = Name> + use<> {
    command.beings().take(if matches!(command.action, Action::Harm(_)) { 1 } else { usize::MAX })
}

/// Whether a name in a command means this one. As at the table, `wisp2` will do for `Wisp 2`.
pub(super) fn means(typed: &Name, name: &Name) -> bool {
    typed.is(name) || name.key().bytes().filter(|byte| *byte != b' ').eq(typed.key().bytes())
}

impl Cast {
    pub(super) fn being(&self, typed: &Name) -> Option<BeingId> {
        self.beings.iter().rfind(|(name, _)| means(typed, name)).map(|(_, id)| *id)
    }

    pub(super) fn place(&self, typed: &Name) -> Option<PlaceId> {
        self.places.iter().rfind(|(name, _)| name.is(typed)).map(|(_, id)| *id)
    }

    pub(super) fn name_of_being(&self, being: BeingId) -> Option<&Name> {
        self.beings.iter().find(|(_, id)| *id == being).map(|(name, _)| name)
    }

    pub(super) fn name_of_place(&self, place: PlaceId) -> Option<&Name> {
        self.places.iter().find(|(_, id)| *id == place).map(|(name, _)| name)
    }
}

/// The command with the adventure's names changed for those that the table uses now.
pub(super) fn for_table(table: &Table, command: &Command) -> Result<Command> {
    let cast = &table.progress.cast;
    Ok(command.with_names(|kind, name| match kind {
        Values::Beings => cast.being(name).map(|id| table[id].name.clone()),
        _ => cast.place(name).map(|id| table[id].name.clone()),
    })?)
}

/// The other way: the table's names changed for the adventure's.
pub(super) fn for_adventure(tx: &Transaction, command: &Command) -> Result<Command> {
    let cast = &tx.table().progress.cast;
    Ok(command.with_names(|kind, name| match kind {
        Values::Beings => cast.name_of_being(tx.find(name).ok()?).cloned(),
        _ => cast.name_of_place(tx.table().place_named(name)?).cloned(),
    })?)
}

/// One line being played, from which the cast learns whom its names mean.
pub(super) struct Casting {
    newest: Option<BeingId>,
    subject: Option<BeingId>,
    renamed_place: Option<(Name, PlaceId)>,
}

impl Casting {
    /// Looks at the table before the line is played. `played` has the table's names.
    pub fn before(tx: &Transaction, played: &Command) -> Self {
        let renamed_place = match &played.action {
            Action::EditPlace(it) => it.rename.clone().zip(tx.table().place_named(&it.name)),
            _ => None,
        };
        let subject = played.beings().next().and_then(|name| tx.find(&name).ok());
        Self { newest: tx.table().beings.keys().next_back().copied(), subject, renamed_place }
    }

    /// Gives `names` to the beings that the line has added or renamed, and remembers the places that it named.
    pub fn after(self, tx: &mut Transaction, written: &Command, played: &Command, names: Vec<Name>) {
        let table = tx.table();
        let added = table.beings.keys().copied().filter(|id| Some(*id) > self.newest);
        let beings: Vec<_> = names.into_iter().zip(added.chain(self.subject)).collect();
        let places =
            written.places().zip(played.places()).filter_map(|(name, now)| Some((name, table.place_named(&now)?)));
        let places: Vec<_> = places.chain(self.renamed_place).collect();
        edit_progress(tx, |progress| {
            let cast = &mut progress.cast;
            cast.beings.retain(|(old, _)| beings.iter().all(|(name, _)| !name.is(old)));
            cast.beings.extend(beings);
            for (name, id) in places {
                if cast.place(&name) != Some(id) {
                    cast.places.push((name, id));
                }
            }
        });
    }
}

/// Takes what has left the table out of the cast, since its number can be given out again.
pub(crate) fn forget_removed(tx: &mut Transaction) {
    let table = tx.table();
    let Cast { beings, places } = &table.progress.cast;
    let has_being = |(_, id): &&(Name, BeingId)| table.beings.contains_key(id);
    let has_place = |(_, id): &&(Name, PlaceId)| table.places.contains_key(id);
    if beings.iter().all(|it| has_being(&it)) && places.iter().all(|it| has_place(&it)) {
        return;
    }
    let cast = Cast {
        beings: beings.iter().filter(has_being).cloned().collect(),
        places: places.iter().filter(has_place).cloned().collect(),
    };
    edit_progress(tx, |progress| progress.cast = cast);
}

/// The name, numbered if it is in use.
pub(super) fn unused(name: &Name, is_used: impl Fn(&Name) -> bool) -> Name {
    let mut names = std::iter::once(name.clone()).chain((2..).map(|number| name.numbered(number)));
    names.find(|name| !is_used(name)).expect("a table holds only so many names")
}
