//! What holds for any text.

mod common;

use common::{hear, translate};
use proptest::{prelude::*, sample::select, test_runner::RngSeed};
use silvercord_mindsense::Phrase;

/// Pieces of the phrasebook's own vocabulary, so that random text reaches its rules.
fn table_talk() -> impl Strategy<Value = String> {
    let pieces = "I|'m|’s|a|an|A|my|is|at|of|to|level|lvl|L|hp|AC|Int|d|rolled|save|fighter|damage|0|3|20|twenty|hundred|\
        3rd|99999999999999999999|k|+|-|−|/|%|.|,| | | | |\n|İ|ß|é|中|🎲";
    let piece = prop_oneof![9 => select(pieces.split('|').collect::<Vec<_>>()).prop_map(String::from), 1 => ".{0,3}"];
    prop::collection::vec((piece, select(&["", " ", " "])), 0..24)
        .prop_map(|pieces| pieces.into_iter().map(|(piece, gap)| piece + gap).collect())
}

fn made_of(pieces: &'static str, joint: &'static str) -> impl Strategy<Value = String> {
    prop::collection::vec(select(pieces.split(' ').collect::<Vec<_>>()), 1..8)
        .prop_map(move |pieces| pieces.join(joint))
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(27), cases: 600, failure_persistence: None, ..Default::default() })]

    #[test]
    fn no_thought_is_lost(thought in prop_oneof![table_talk(), any::<String>()]) {
        prop_assert_eq!(translate(&thought, &[]).is_empty(), thought.is_empty());
    }

    #[test]
    fn what_is_heard_is_not_blank(thought in table_talk(), chatter in select(&["", "Pizza? ", "pizza ", "pizza, and ", "I draw my sword, pizza, "])) {
        let heard = hear(&format!("{chatter}{thought}🜁"), &[]);
        prop_assert!(heard.is_none_or(|heard| !heard.trim().is_empty()));
    }

    #[test]
    fn no_game_term_gets_through(before in table_talk(), term in select(&["hit points", "saving throw", "THAC0", "2d6"]), after in table_talk()) {
        let heard = translate(&format!("{before} {term} {after}"), &[]);
        prop_assert!(!heard.to_lowercase().contains(&term.to_lowercase()), "{}", heard);
    }

    #[test]
    fn any_phrase_is_refused_or_leaves_other_sentences_alone(
        said in made_of("a hp é # #th +# #1..5 * ... ^ $ ( ) [a] (a|) | ?(a) !(hp) <class> < roll~ ~ 's -", " "),
        heard in made_of("a é # ~ go~ {1:x|3:#} {0%:é} {class} { } =", ""),
        thought in table_talk(),
    ) {
        if let Ok(phrase) = Phrase::new(&said, &heard) {
            let heard = translate(&format!("🜁{}.{thought}", "🜂".repeat(9)), &[phrase]);
            prop_assert!(heard.starts_with('🜁'));
        }
    }

    #[test]
    fn text_without_mechanics_is_unchanged(
        thought in prop_oneof![
            made_of("I we have need the a my is at 3 twelve 2nd torches door goblins open north and , . ! O’Hara", " "),
            "[^a-zA-Z]{0,40}",
        ],
    ) {
        prop_assert_eq!(translate(&thought, &[]), thought);
    }

    #[test]
    fn the_rest_of_the_sentence_stays_byte_for_byte(before in "[^a-zA-Z]{0,20}", after in "[^a-zA-Z]{0,20}", hp in 0..200) {
        let heard = translate(&format!("{before}; she has {hp} hit points; {after}"), &[]);
        let middle = heard.strip_prefix(&format!("{before}; she has ")).and_then(|rest| rest.strip_suffix(&format!("; {after}")));
        prop_assert!(middle.is_some_and(|words| words.ends_with("life") || words.ends_with("vigour")), "{}", heard);
    }

    /// No rule sees past its neighbourhood, which is what keeps the time linear in the length.
    #[test]
    fn distant_sentences_do_not_affect_each_other(first in table_talk(), second in table_talk()) {
        let wall = format!("\n{}\n", "quiet ".repeat(12));
        let apart = translate(&format!("{first}{wall}"), &[]) + &translate(&format!("{wall}{second}"), &[]);
        prop_assert_eq!(translate(&format!("{first}{wall}{wall}{second}"), &[]), apart);
    }
}
