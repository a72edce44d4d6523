//! Whether a way onto the plane is open to a character (A1).

use super::permission::suggestion;
use super::sight::Viewpoint;
use crate::command::{Set, SheetValues, Wake};
use crate::mechanics::house::HouseRules;
use crate::refusal::{Result, require};
use crate::state::{Being, BeingId, Way};

/// `force` passes the price and the training (C6).
pub(crate) fn must_be_open(viewpoint: &Viewpoint, id: BeingId, way: Way, force: bool) -> Result {
    let Being { name, sheet, mind, ledger, .. } = &viewpoint.table[id];
    let HouseRules { drug_cost, coin, .. } = &viewpoint.table.rules;
    require!(
        way.is_open_to(mind.status()),
        WrongState,
        "{name} is unconscious, and can go only by near-death.",
        suggestion(viewpoint, id, Wake::new(name.clone()))
    );
    let correction = |values| suggestion(viewpoint, id, Set { sheet: Box::new(values), ..Set::new(name.clone()) });
    match (way, sheet.silver) {
        _ if force => {}
        (Way::Drugs, Some(purse)) => require!(
            purse >= *drug_cost,
            CannotPay,
            "The drugs cost {drug_cost} {coin}, and {name} has {purse}.",
            "Find more, or go another way."
        ),
        (Way::Meditation, _) => {
            require!(
                sheet.is_monk_like(),
                Untrained,
                "{name}'s class has no meditative powers.",
                correction(SheetValues { meditates: true, ..SheetValues::default() })
            );
            require!(
                sheet.taught || ledger.has_projected,
                Untrained,
                "{name} needs a teacher or an earlier trip to meditate out.",
                correction(SheetValues { taught: true, ..SheetValues::default() })
            );
        }
        _ => {}
    }
    Ok(())
}
