//! Completes the word being typed. It reads only a view, so it cannot suggest a secret.

use std::collections::HashSet;

use serde::Serialize;

use crate::command::{Arity, Options, Param, QUOTES, SheetField, Spec, Values, Verb, Words, quote};
use crate::mechanics::house::HouseRule;
use crate::refusal::Result;
use crate::value::name::{Name, fold};
use crate::view::{BeingView, View};

/// What could replace the end of a line.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Completion {
    /// The byte at which the word being typed starts.
    pub start: usize,
    /// Whole words, quoted where they need it.
    pub candidates: Vec<String>,
}

/// Completes the last word of `line`, which ends at the cursor.
pub fn complete(view: &View, line: &str) -> Completion {
    let mut done: Vec<_> = Words::new(line).map_while(Result::ok).collect();
    done.pop_if(|word| word.at.end == line.len());
    let rest = line[done.last().map_or(0, |word| word.at.end)..].trim_start();
    let typed = fold(&rest.replace(QUOTES, ""));

    let mut candidates: Vec<String> = match done.split_first() {
        None => specs().filter(|spec| spec.for_players || view.is_referee()).map(|spec| spec.word.into()).collect(),
        Some((first, words)) => match first.text.parse().ok().map(Verb::spec) {
            None => Vec::new(),
            Some(spec) if typed.starts_with('-') => {
                spec.flags().chain(spec.force.map(|_| Options::force)).map(Param::to_string).collect()
            }
            Some(spec) => {
                let (mut positional, mut awaited) = (Vec::new(), None);
                for word in words {
                    match (awaited.take(), word.flag()) {
                        (None, Some(name)) => awaited = spec.flag(name).filter(|flag| flag.arity != Arity::Switch),
                        (None, None) => positional.push(&*word.text),
                        (Some(_), _) => {}
                    }
                }
                let param = awaited.or_else(|| spec.positional(positional.len()));
                values(view, param.map_or(Values::Unlisted, |param| param.placeholder.values), &positional)
                    .iter()
                    .map(|value| quote(value).into())
                    .collect()
            }
        },
    };
    candidates.retain(|candidate| fold(candidate.trim_start_matches('"')).starts_with(&typed));
    candidates.sort();
    candidates.dedup();
    Completion { start: line.len() - rest.len(), candidates }
}

fn specs() -> impl Iterator<Item = &'static Spec> {
    Verb::ALL.iter().map(|verb| verb.spec())
}

/// The values of one kind, given the positional words before it.
fn values<'v>(view: &'v View, kind: Values, before: &[&str]) -> Vec<&'v str> {
    let typed: HashSet<String> = before.iter().map(|word| fold(word)).collect();
    let named = |being: &&BeingView| typed.contains(being.name.key());
    let mentioned = || view.beings.iter().filter(named);
    let names: Vec<&Name> = match kind {
        Values::Beings => view.beings.iter().map(|being| &being.name).collect(),
        Values::Places => view.places.iter().map(|place| &place.name).collect(),
        Values::Players => view.seats.iter().map(|seat| &seat.name).collect(),
        Values::Spells => mentioned().flat_map(|being| &being.spells).map(|spell| &spell.name).collect(),
        Values::Forms if mentioned().next().is_some() => {
            mentioned().flat_map(|it| &it.running).flat_map(|it| &it.forms).collect()
        }
        Values::Forms => view.beings.iter().flat_map(|being| &being.astral).map(|astral| &astral.form).collect(),
        Values::Influences => {
            mentioned().flat_map(|it| &it.spirit).flat_map(|it| &it.numbers).flat_map(|it| &it.influences).collect()
        }
        Values::Commands => return specs().map(|spec| spec.word).collect(),

        Values::HouseRuleValues => {
            return before.first().and_then(|it| it.parse().ok()).map(HouseRule::choices).unwrap_or_default().to_vec();
        }
        Values::ClearableFields => {
            return SheetField::ALL.iter().filter(|it| it.is_clearable()).map(|it| it.param.name).collect();
        }

        Values::Words(words) => return words.to_vec(),
        Values::Unlisted | Values::Between(..) => Vec::new(),
    };
    names.into_iter().map(Name::as_str).collect()
}
