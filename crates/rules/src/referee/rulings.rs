//! What the table remembers of the referee's decisions: house rules, form match-ups and phrases.

use silvercord_mindsense::Phrase;

use crate::command::{Beats, Dismiss, SetRule, TeachPhrase, missing};
use crate::mechanics::house::{HouseRule, HouseRules};
use crate::refusal::{Hint, Refusal, Result, require};
use crate::state::{Event, Ruling, Tone};
use crate::transaction::Transaction;
use crate::value::code::Code;
use crate::value::limits;
use crate::value::name::fold;
use crate::value::quantity::Silver;

pub(crate) fn rule(tx: &mut Transaction, SetRule { rule, value }: &SetRule) -> Result {
    let setting =
        rule.setting(value.as_str()).map_err(|cause| Refusal::new(Code::BadValue, cause).about(SetRule::value))?;
    let mut rules = tx.table().rules.clone();
    rules.set(setting);
    require!(!rules.check_dice.can_take_more(), BadValue, "A check's dice cannot be rerolled or explode.");
    require!(
        rules.check_dice.dice() <= limits::CHECK_DICE,
        Limit,
        format!("A check rolls at most {} dice.", limits::CHECK_DICE),
        "Give fewer."
    );
    let HouseRules { check_partial, check_full, .. } = rules;
    require!(
        check_partial <= check_full || !matches!(rule, HouseRule::CheckPartial | HouseRule::CheckFull),
        BadValue,
        "A partial success at {check_partial} cannot be harder than a full one at {check_full}.",
        "Change the other one first."
    );
    if rules.coin != tx.table().rules.coin {
        keep_payments_in_their_coin(tx);
    }
    tx.tell_all(Tone::Note, format!("From now on, the house rule {rule} is {}.", rules.value(*rule)));
    tx.emit(Event::Rules(rules));
    Ok(())
}

/// Money is about to get another name, which must not change what has been paid.
fn keep_payments_in_their_coin(tx: &mut Transaction) {
    let coin = tx.table().rules.coin;
    for id in tx.table().ids_of(|being| being.ledger.paid_in_present_coin() > Silver::MIN) {
        let ledger = &mut tx.edit(id).ledger;
        ledger.paid_in_earlier_coin.push((ledger.paid_in_present_coin(), coin));
    }
}

pub(crate) fn beats(tx: &mut Transaction, command: &Beats) -> Result {
    let (winner, loser, stands) = (command.winner.clone(), command.loser.clone(), !command.withdraw);
    let table = tx.table();
    require!(
        stands || table.find_ruling(&winner, &loser).is_ok(),
        UnknownName,
        "There is no ruling that {winner} beats {loser}.",
        Hint::typing("`show` lists them.")
    );
    let text = match (stands, table.find_ruling(&loser, &winner).is_ok()) {
        (false, _) => format!("{winner} no longer beats {loser}."),
        (true, false) => format!("{winner} beats {loser}."),
        (true, true) => format!("{winner} beats {loser}, and the other way round too, so the two rulings cancel."),
    };
    tx.tell(tx.audience(|viewpoint| [&winner, &loser].into_iter().all(viewpoint.forms_met())), Tone::Note, text);
    tx.emit(Event::Ruling(Ruling { winner, loser }, stands));
    Ok(())
}

pub(crate) fn phrase(tx: &mut Transaction, TeachPhrase { said, heard, withdraw }: &TeachPhrase) -> Result {
    let mut phrases = tx.table().phrases.clone();
    let was_known = phrases.extract_if(.., |phrase| fold(phrase.said()) == said.key()).count() > 0;
    match heard {
        _ if *withdraw => {
            require!(was_known, UnknownName, "The table has no phrase \"{said}\".", Hint::typing("`show` lists them."));
            tx.tell_referee(format!("Mind-sense forgets the phrase “{said}”."));
        }
        Some(heard) => {
            phrases.push(
                Phrase::new(said.as_str(), heard.as_str())
                    .map_err(|error| Refusal::new(Code::BadValue, error.to_string()))?,
            );
            let heard = if heard.as_str() == "=" { "it is said".to_owned() } else { format!("“{heard}”") };
            tx.tell_referee(format!("Mind-sense now hears “{said}” as {heard}."));
        }
        None => return Err(missing(TeachPhrase::VERB, TeachPhrase::heard, 0).into()),
    }
    tx.emit(Event::Phrases(phrases));
    Ok(())
}

pub(crate) fn dismiss(tx: &mut Transaction, Dismiss { name }: &Dismiss) -> Result {
    let id = tx.find(name)?;
    require!(tx[id].open_offer().is_some(), WrongState, format!("Nothing is on offer for {}.", tx[id].name));
    tx.edit(id).offer = None;
    tx.tell_referee(format!("{} stays as they are.", tx[id].name));
    Ok(())
}
