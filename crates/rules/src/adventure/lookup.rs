//! Finding a table's adventure and its segments, and saving changes to them.

use std::sync::Arc;

use crate::refusal::{Hint, Refusal, Result, require};
use crate::state::{Adventure, Event, Position, Progress, Segment, Table};
use crate::transaction::Transaction;
use crate::value::code::Code;
use crate::value::quantity::Ordinal;

pub(crate) fn current(table: &Table) -> Result<&Arc<Adventure>> {
    table.adventure.as_ref().ok_or_else(|| {
        let hint = Hint::typing("Start one with `silvercord play --adventure astral`, or begin your own with `write`.");
        Refusal::new(Code::WrongState, "This table has no starter adventure, and none of your own.").hint(hint)
    })
}

pub(crate) fn segment(adventure: &Adventure, at: Position) -> Result<&Segment> {
    adventure.get(at).ok_or_else(|| {
        let (thing, count) = match adventure.scenes.get(at.scene.wrapping_sub(1)) {
            Some(scene) => ("step", scene.steps.len()),
            None => ("scene", adventure.scenes.len()),
        };
        let range = if count == 0 { "There are none yet.".to_owned() } else { format!("They go from 1 to {count}.") };
        Refusal::new(Code::BadValue, format!("There is no such {thing}. {range}"))
    })
}

/// The position that a command's flags give. With neither it is the setup.
pub(super) fn position(scene: Option<Ordinal>, step: Option<Ordinal>) -> Result<Position> {
    require!(scene.is_some() || step.is_none(), Syntax, "A step belongs to a scene.", Hint::typing("Add --scene."));
    let number = |ordinal: Option<Ordinal>| ordinal.map_or(0, |it| it.get().into());
    Ok(Position { scene: number(scene), step: number(step) })
}

pub(super) fn edit_progress(tx: &mut Transaction, change: impl FnOnce(&mut Progress)) {
    let mut progress = tx.table().progress.clone();
    change(&mut progress);
    if progress != tx.table().progress {
        tx.emit_latest(Event::Progress(progress));
    }
}

pub(super) fn save(tx: &mut Transaction, adventure: Adventure) -> Result {
    adventure.check()?;
    tx.emit_latest(Event::Adventure(Some(Arc::new(adventure))));
    Ok(())
}
