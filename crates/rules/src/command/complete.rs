//! Completes the word being typed. It reads only a view, so it cannot suggest a secret.

use std::collections::HashSet;

use serde::Serialize;

use super::words::{QUOTES, Words};
use super::{Spec, catalog, quote};
use crate::house::HouseRule;
use crate::name::{Name, fold};
use crate::referee::correct::Field;
use crate::request::Tactic;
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
        None => {
            catalog::specs().filter(|spec| spec.for_players || view.is_referee()).map(|it| it.name().into()).collect()
        }
        Some((first, words)) => match catalog::find(&first.text) {
            None => Vec::new(),
            Some(spec) if typed.starts_with('-') => spec.flags().map(|flag| format!("--{}", flag.name())).collect(),
            Some(spec) => {
                let (mut positional, mut awaited) = (Vec::new(), None);
                for word in words {
                    match (awaited.take(), word.flag()) {
                        (None, Some(name)) => awaited = spec.flag(name).and_then(|flag| flag.value()),
                        (None, None) => positional.push(&*word.text),
                        (Some(_), _) => {}
                    }
                }
                let label = awaited.or_else(|| spec.param(positional.len()).map(|param| param.label()));
                values(view, label.unwrap_or_default(), &positional).iter().map(|value| quote(value).into()).collect()
            }
        },
    };
    candidates.retain(|candidate| fold(candidate.trim_start_matches('"')).starts_with(&typed));
    candidates.sort();
    candidates.dedup();
    Completion { start: line.len() - rest.len(), candidates }
}

/// What can stand for a label of a usage line, given the positional words before it.
fn values<'v>(view: &'v View, label: &'static str, before: &[&str]) -> Vec<&'v str> {
    let typed: HashSet<String> = before.iter().map(|word| fold(word)).collect();
    let named = |being: &&BeingView| typed.contains(being.name.key());
    let mentioned = || view.beings.iter().filter(named);
    let names: Vec<&Name> = match label {
        "NAME" | "VICTIM" | "OTHER" | "BODY" | "FOOD" => view.beings.iter().map(|being| &being.name).collect(),
        "PLACE" => view.places.iter().map(|place| &place.name).collect(),
        "PLAYER" => view.seats.iter().map(|seat| &seat.name).collect(),
        "SPELL" => mentioned().flat_map(|being| &being.spells).map(|spell| &spell.name).collect(),
        "FORM" if mentioned().next().is_some() => {
            mentioned().flat_map(|it| &it.running).flat_map(|it| &it.forms).collect()
        }
        "FORM" => view.beings.iter().flat_map(|being| &being.astral).map(|astral| &astral.form).collect(),
        "INFLUENCE" => {
            mentioned().flat_map(|it| &it.spirit).flat_map(|it| &it.numbers).flat_map(|it| &it.influences).collect()
        }
        "COMMAND" => return catalog::specs().map(Spec::name).collect(),
        "HOUSE-RULE" => return HouseRule::WORDS.to_vec(),
        "VALUE" => {
            return before.first().and_then(|it| it.parse().ok()).map(HouseRule::choices).unwrap_or_default().to_vec();
        }
        "FIELD" => return Field::WORDS.to_vec(),
        "TACTIC" => return Tactic::WORDS.to_vec(),
        choices if choices.contains('|') => return choices.trim_end_matches(',').split('|').collect(),
        _ => Vec::new(),
    };
    names.into_iter().map(Name::as_str).collect()
}
