//! What the table remembers of the referee's decisions: house rules, form match-ups and phrases.

use silvercord_mindsense::Phrase;

use crate::command::Args;
use crate::house::HouseRule;
use crate::limits;
use crate::log::Tone;
use crate::name::{Name, Text, fold};
use crate::refusal::{Code, Refusal, Result, refuse, require};
use crate::state::{Event, Ruling};
use crate::turn::Turn;

pub(crate) fn rule(turn: &mut Turn, args: &Args) -> Result {
    let rule: HouseRule = args.next()?;
    let setting = args.joined_with(|value| rule.setting(value))?;
    let mut rules = turn.table().rules.clone();
    rules.set(setting);
    require!(
        rules.check_dice.pools().map(|pool| pool.count).sum::<u32>() <= limits::CHECK_DICE,
        Limit,
        "A check rolls at most {} dice. Give fewer.",
        limits::CHECK_DICE
    );
    turn.tell_all(Tone::Note, format!("From now on, the house rule {rule} is {}.", rules.value(rule)));
    turn.emit(Event::Rules(rules));
    Ok(())
}

pub(crate) fn beats(turn: &mut Turn, winner: Name, loser: Name, stands: bool) -> Result {
    let table = turn.table();
    require!(
        stands || table.find_ruling(&winner, &loser).is_ok(),
        UnknownName,
        "There is no ruling that {winner} beats {loser}. `show` lists them."
    );
    let text = match (stands, table.find_ruling(&loser, &winner).is_ok()) {
        (false, _) => format!("{winner} no longer beats {loser}."),
        (true, false) => format!("{winner} beats {loser}."),
        (true, true) => format!("{winner} beats {loser}, and the other way round too, so the two rulings cancel."),
    };
    turn.tell(turn.audience(|eyes| [&winner, &loser].into_iter().all(eyes.forms_met())), Tone::Note, text);
    turn.emit(Event::Ruling(Ruling { winner, loser }, stands));
    Ok(())
}

pub(crate) fn phrase(turn: &mut Turn, said: &Name, heard: Option<Text>, stands: bool) -> Result {
    let mut phrases = turn.table().phrases.clone();
    let was_known = phrases.extract_if(.., |phrase| fold(phrase.said()) == said.key()).count() > 0;
    match heard {
        _ if !stands => {
            require!(was_known, UnknownName, "The table has no phrase \"{said}\". `show` lists them.");
            turn.tell_referee(format!("Mind-sense forgets the phrase “{said}”."));
        }
        Some(heard) => {
            phrases.push(
                Phrase::new(said.as_str(), heard.as_str())
                    .map_err(|error| Refusal::new(Code::BadValue, error.to_string()))?,
            );
            turn.tell_referee(format!("Mind-sense now hears “{said}” as “{heard}”."));
        }
        None => refuse!(Syntax, "How is \"{said}\" heard? Add that in quotes, or add --withdraw."),
    }
    turn.emit(Event::Phrases(phrases));
    Ok(())
}
