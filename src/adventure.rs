//! The `--adventure` flag.

use anyhow::anyhow;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use silvercord_adventures::Adventure;
use silvercord_store::Playable;

/// Reads an adventure's key.
pub fn parser() -> impl TypedValueParser<Value = &'static Adventure> {
    let keys = silvercord_adventures::all().iter().map(|it| PossibleValue::new(it.key).help(&it.title));
    PossibleValuesParser::new(keys).map(|key| silvercord_adventures::find(&key).expect("only keys are possible"))
}

/// Sets an adventure up as one step of undo, unless the table has it already.
pub fn lay(adventure: &Adventure, table: &mut dyn Playable) -> anyhow::Result<()> {
    if silvercord_adventures::at(table.game().table()) == Some(adventure) {
        return Ok(());
    }

    table.play_all(&adventure.title, &adventure.setup).map_err(|(_, refusal)| {
        anyhow!("{} does not fit on this table, so give it a new one. {refusal}", adventure.title)
    })?;
    Ok(table.commit()?)
}
