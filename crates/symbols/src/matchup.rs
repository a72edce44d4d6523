//! Which of two forms plainly beats the other. Any doubt gives no answer, because a false one is worse.

use std::sync::{Arc, LazyLock};

use crate::form::Form;
use crate::lexicon::Look;
use crate::phrase::Phrase;
use crate::rows::rows;
use crate::traits::{Choice, MATCHUPS};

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
    winners: Choice,
    losers: Choice,
    why: &'static str,
    is_hunting: bool,
}

static RULES: LazyLock<Vec<Rule>> = LazyLock::new(|| {
    let rules = rows(MATCHUPS).map(|row| Rule {
        winners: Choice::new(row.words(0)),
        losers: Choice::new(row.words(1)),
        why: row.cell(2),
        is_hunting: row.heading == "hunting",
    });
    rules.collect()
});

/// The match-up between two forms, if their words make one plain. Reasons on both sides cancel.
pub fn matchup(first: &str, second: &str) -> Option<Matchup> {
    let (first, second) = (Form::read(first)?, Form::read(second)?);
    match (beats(&first, &second), beats(&second, &first)) {
        (Some(why), None) => Some(Matchup { winner: Winner::First, why }),
        (None, Some(why)) => Some(Matchup { winner: Winner::Second, why }),
        _ => None,
    }
}

/// Whether all that `general` says is true of `form`, as "fire" is of a burning wolf and "wood" of an oak.
pub fn is_kind_of(form: &str, general: &str) -> bool {
    let Phrase { head: Some(head), modifiers, others } = Phrase::read(general) else { return false };
    let fits = |form: Arc<Form>| form.has(head.noun.word) && modifiers.iter().all(|it| form.modifiers.contains(it));
    head.is_certain && others.is_empty() && Form::read(form).is_some_and(fits)
}

fn beats(form: &Form, other: &Form) -> Option<&'static str> {
    let is_outsized =
        (other.looks(Look::Huge) && !form.looks(Look::Huge)) || (form.looks(Look::Tiny) && !other.has("small-prey"));
    let is_outnumbered = other.has("countless") && !form.looks(Look::Swarm) && !other.has("herded");
    let is_uncanny = other.looks(Look::Aura) || other.looks(Look::Wings);
    let can_hunt = !(is_outsized || is_outnumbered || is_uncanny);
    if other.has("vast") && (form.has("slight") || form.looks(Look::Tiny)) {
        return None;
    }
    // Fire does not beat a tree that is fire too.
    let holds = |rule: &&Rule| {
        form.fits(&rule.winners)
            && other.fits(&rule.losers)
            && !other.fits(&rule.winners)
            && (!rule.is_hunting || can_hunt)
    };
    RULES.iter().find(holds).map(|rule| rule.why)
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use crate::form::KINDS;
    use crate::lexicon::{modifiers, nouns};
    use crate::traits::NUMBERS;

    #[test]
    fn every_rule_names_a_known_word_tag_or_kind() {
        let mut known: HashSet<_> = modifiers().flat_map(|modifier| modifier.tags.iter().copied()).collect();
        known.extend(nouns().flat_map(|noun| noun.tags().chain([noun.word])));
        known.extend(KINDS.iter().map(|(kind, _)| kind));
        assert_eq!(NUMBERS.keys().copied().filter(|name| !known.contains(name)).collect::<Vec<_>>(), [""; 0]);
    }
}
