//! Which of two forms plainly beats the other. Any doubt gives no answer, because a false one is worse.

use std::sync::LazyLock;

use crate::lexicon::{Look, Modifier};
use crate::phrase::Phrase;
use crate::rows::rows;

/// One form's advantage over another.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Matchup {
    pub winner: Winner,
    /// A sentence, such as "Fire burns wood."
    pub why: &'static str,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Winner {
    First,
    Second,
}

struct Rule {
    winners: Vec<&'static str>,
    losers: Vec<&'static str>,
    why: &'static str,
    is_hunting: bool,
}

static RULES: LazyLock<Vec<Rule>> = LazyLock::new(|| {
    let rules = rows(include_str!("../lexicon/matchups.txt")).map(|row| Rule {
        winners: row.words(0).collect(),
        losers: row.words(1).collect(),
        why: row.cell(2),
        is_hunting: row.heading == "hunting",
    });
    rules.collect()
});

/// The match-up between two forms, if their words make one plain. Reasons on both sides cancel.
pub fn matchup(first: &str, second: &str) -> Option<Matchup> {
    let (first, second) = (Form::read(first)?, Form::read(second)?);
    match (first.beats(&second), second.beats(&first)) {
        (Some(why), None) => Some(Matchup { winner: Winner::First, why }),
        (None, Some(why)) => Some(Matchup { winner: Winner::Second, why }),
        _ => None,
    }
}

/// Whether all that `general` says is true of `form`, as "fire" is of a burning wolf and "wood" of an oak.
pub fn is_kind_of(form: &str, general: &str) -> bool {
    let Phrase { head: Some(head), modifiers, others } = Phrase::read(general) else { return false };
    let fits =
        |form: Form| form.tags.contains(&head.noun.word) && modifiers.iter().all(|it| form.modifiers.contains(it));
    head.is_certain && others.is_empty() && Form::read(form).is_some_and(fits)
}

/// What is known for sure about a form.
struct Form {
    tags: Vec<&'static str>,
    modifiers: Vec<&'static Modifier>,
}

impl Form {
    fn read(text: &str) -> Option<Self> {
        let Phrase { head, modifiers, .. } = Phrase::read(text);
        let head = head.filter(|head| head.is_certain)?;
        let noun = head.noun;
        let mut tags = vec![noun.word];
        tags.extend(head.modifier.iter().filter(|it| it.look == Look::Material).flat_map(|it| &it.tags));
        if noun.is_literal && !noun.has("idea") {
            if !noun.has("vague") {
                tags.extend(noun.tags.iter().chain([&noun.picture.id]));
            }
            // An iron axe is still an axe, but a paper axe is only paper.
            let is_remade = |it: &&Modifier| it.look == Look::Material && !it.tags.iter().any(|tag| noun.has(tag));
            if modifiers.iter().any(is_remade) {
                tags.clear();
            }
            tags.extend(modifiers.iter().flat_map(|modifier| &modifier.tags));
        }
        let is_spent = modifiers.iter().any(|modifier| modifier.tags.contains(&"spent"));
        (!is_spent).then_some(Self { tags, modifiers })
    }

    fn looks(&self, looks: &[Look]) -> bool {
        self.modifiers.iter().any(|modifier| looks.contains(&modifier.look))
    }

    fn is_any(&self, tags: &[&str]) -> bool {
        self.tags.iter().any(|tag| tags.contains(tag))
    }

    fn beats(&self, other: &Self) -> Option<&'static str> {
        let can_hunt = !self.looks(&[Look::Tiny]) && !other.looks(&[Look::Huge, Look::Swarm, Look::Aura]);
        // Fire does not beat a tree that is fire too.
        let holds = |rule: &&Rule| {
            self.is_any(&rule.winners)
                && other.is_any(&rule.losers)
                && !other.is_any(&rule.winners)
                && (!rule.is_hunting || can_hunt)
        };
        RULES.iter().find(holds).map(|rule| rule.why)
    }
}

#[cfg(test)]
mod tests {
    use super::RULES;
    use crate::lexicon::ENTRIES;

    #[test]
    fn every_rule_names_a_known_word_or_tag() {
        let nouns = ENTRIES.values().filter_map(|entry| entry.noun.as_ref());
        let modifiers = ENTRIES.values().filter_map(|entry| entry.modifier);
        let mut known: Vec<_> = modifiers.flat_map(|modifier| &modifier.tags).collect();
        known.extend(nouns.flat_map(|noun| noun.tags.iter().chain([&noun.word])));
        let named = RULES.iter().flat_map(|rule| rule.winners.iter().chain(&rule.losers));
        assert_eq!(named.filter(|tag| !known.contains(tag)).collect::<Vec<_>>(), [&""; 0]);
    }
}
