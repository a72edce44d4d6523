//! Phrases in, pictures and match-ups out.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use silvercord_symbols::{Interior, Look, Picture, Symbol, Winner, matchup, search};

#[track_caller]
fn check(cases: &[(&str, &str)]) {
    for (text, shows) in cases {
        assert_eq!(Symbol::read(text).shows().join(", "), *shows, "for {text:?}");
    }
}

fn ids(pictures: &[&Picture]) -> Vec<&'static str> {
    pictures.iter().map(|picture| picture.id).collect()
}

#[test]
fn the_head_noun_is_the_main_picture() {
    check(&[
        ("a huge oak tree", "tree"),
        ("a rusted, blood-stained battle-axe", "axe"),
        ("The Miller’s Kitchen", "cauldron"),
        ("goose with a lantern", "goose, lantern"),
        ("bear juggling knives", "bear, knife"),
        ("fire-breathing goose", "goose, fire"),
        ("goblin king", "goblin, crown"),
        ("orc war chief", "orc, king"),
        ("dragon hunter", "archer, dragon"),
        ("a suit of chainmail", "armour"),
        ("panic room", "room"),
        ("spirit of the river", "river"),
        ("a sheet of paper", "scroll"),
        ("Wisp 3", "wisp"),
    ]);
}

#[test]
fn words_that_only_describe_are_not_the_head() {
    check(&[
        ("a cold, dark cave", "cave"),
        ("a stone and iron golem", "golem, stone"),
        ("moss-covered statue", "statue, leaves"),
        ("sword-wielding knight", "knight, sword"),
        ("a sword dripping blood", "sword, blood"),
        ("a cat eating a fish", "cat, fish"),
        ("the king's horse", "horse, king"),
        ("the giants' table", "table, giant"),
        ("paper mill", "windmill, scroll"),
        ("Spider Climb", "spider"),
        ("Fire Bolt", "fire"),
    ]);
}

#[test]
fn a_verb_or_adjective_is_drawn_when_nothing_is_named() {
    check(&[("Levitate", "wing"), ("hidden things", "lock"), ("devouring", "jaws"), ("hungry spirit", "ghost")]);
}

#[test]
fn modifiers_apply_to_the_thing_that_they_describe() {
    check(&[
        ("wolf on fire", "wolf, fire"),
        ("winged lion made of black stone", "lion, wings, stone"),
        ("knight with a burning sword", "knight, sword"),
        ("cat in the snow", "cat, snowflake"),
        ("a lion without wings", "lion"),
        ("fire-proof cat", "cat"),
        ("burning Zorblax", "fire"),
        ("pegasus", "horse, wings"),
    ]);
    let has = |text, look| Symbol::read(text).modifier(look).is_some();
    assert!(has("giant rat", Look::Huge) && !has("frost giant", Look::Huge));
    assert!(has("nine cats", Look::Several) && !has("girl of nine", Look::Several));
    assert!(has("a cloud of bats", Look::Swarm) && !has("a cloud of smoke", Look::Swarm));
}

#[test]
fn spelling_does_not_matter() {
    check(&[
        ("WOLVES", "wolf"),
        ("foxes", "fox"),
        ("fae\u{308}rie", "fairy"),
        ("will-o'-the-wisp", "wisp"),
        ("Frostwolf", "wolf, ice"),
        ("Stormbringer", "storm"),
        ("🕷️", "spider"),
        ("paint brush", "paintbrush"),
        ("silver fish", "fish, silver"),
        ("pheonix", "phoenix"),
        ("giant squirel", "squirrel"),
        ("skelleton", "skeleton"),
    ]);
}

#[test]
fn names_and_nonsense_have_no_picture() {
    check(&[("Volg", ""), ("Agnes", ""), ("James", ""), ("huge Zorblax", ""), ("", ""), ("of the", "")]);
    check(&[("rampant", ""), ("portable", ""), ("dealership", "")]);
}

#[test]
fn every_picture_is_found_by_its_name() {
    for picture in Picture::all() {
        assert_eq!(Symbol::read(&picture.name()).main, Some(picture));
        assert_eq!(Symbol::read(picture.id).main, Some(picture));
    }
}

#[test]
fn plain_matchups_have_a_reason() {
    for (winner, loser, why) in [
        ("burning wolf", "a huge oak", "Fire burns wood."),
        ("fire elemental", "ice dragon", "Fire melts ice."),
        ("the sea", "a wolf on fire", "Water puts out fire."),
        ("iron axe", "pine", "An axe chops wood."),
        ("tabby", "mice", "Cats hunt mice and rats."),
        ("lantern", "shadow", "Light drives out the dark."),
        ("hope", "despair", "Hope lifts despair."),
        ("handsaw", "silver birch", "A saw cuts wood."),
        ("stone axe", "a shaggy, leafy oak", "An axe chops wood."),
        ("brass key", "iron door", "A key opens it."),
        ("a glass of water", "candle", "Water puts out fire."),
        ("torch", "ice mephit", "Fire melts ice."),
        ("wolf", "a flock of sheep", "Wolves hunt it."),
        ("a river of lava", "wooden bridge", "Fire burns wood."),
        ("a bag of salt", "slug", "Salt shrivels slugs."),
        ("a vial of acid", "padlock", "Acid eats metal."),
        ("cat", "a nest of mice", "Cats hunt mice and rats."),
        ("burning branch", "scroll", "Fire burns paper."),
        ("mace", "skeleton warrior", "A hard blow breaks bones."),
        ("brass lantern", "shadow", "Light drives out the dark."),
        ("little cat", "mouse", "Cats hunt mice and rats."),
        ("golden retriever", "hare", "Hounds hunt foxes and hares."),
    ] {
        assert_eq!(matchup(winner, loser).map(|it| (it.winner, it.why)), Some((Winner::First, why)), "{winner}");
    }
}

#[test]
fn doubtful_matchups_are_not_suggested() {
    for (first, second) in [
        ("fire", "stone tree"),
        ("fire", "burning oak"),
        ("fire", "wet wood"),
        ("fire ant", "oak"),
        ("fire inspectorate", "oak"),
        ("keeper of fire", "oak"),
        ("fear of fire", "oak"),
        ("dog afraid of fire", "oak"),
        ("unlit torch", "shadow"),
        ("paper axe", "oak"),
        ("cat", "giant rat"),
        ("wolf", "sheep farmer"),
        ("fire", "debt"),
        ("dewdrop", "volcano"),
        ("candle", "black hole"),
        ("icicle", "galleon"),
        ("platypus", "oak"),
        ("a glass of water", "volcano"),
        ("match", "iceberg"),
        ("a picture of a fire", "oak"),
        ("scissors", "paper mill"),
        ("fire", "fireproof cloak"),
        ("fire", "stone door"),
        ("magnet", "trumpet"),
        ("cat", "a swarm of rats"),
        ("wolf", "bat"),
        ("pheonix", "oak"),
        ("a flood of letters", "bridge"),
        ("brainstorm", "boat"),
        ("wooden sword", "rope"),
        ("fox", "rubber duck"),
        ("lion", "pegasus"),
        ("lion", "mouse"),
        ("tiny wolf", "sheep"),
        ("torch", "fire-proof chest"),
        ("wolf", "sheep thief"),
        ("burning ambition", "oak"),
        ("knight with a sword of ice", "candle"),
        ("self", "self"),
    ] {
        assert_eq!(matchup(first, second), None, "{first} against {second}");
    }
}

#[test]
fn a_search_finds_words_half_typed() {
    assert_eq!(search("wol")[0].id, "wolf");
    assert!(ids(&search("wolf")).contains(&"fox"));
    assert!(search("").is_empty() && search("zzxq").is_empty());
}

#[test]
fn a_house_unfolds_around_what_its_description_names() {
    let inside = Interior::of(Picture::find("house"), "a house with a stopped clock");
    assert_eq!(
        (ids(&inside.surround), ids(&inside.contents)),
        (vec!["wall", "window"], vec!["clock", "table", "chair", "door"])
    );
}

fn form() -> impl Strategy<Value = String> {
    let adjective = prop::sample::select(vec!["", "burning", "icy", "wet", "paper", "tiny", "huge", "holy"]);
    (adjective, prop::sample::select(Picture::all().iter().collect::<Vec<_>>()))
        .prop_map(|(adjective, picture)| format!("{adjective} {}", picture.name()))
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn any_text_can_be_read(text in "\\PC{0,40}") {
        let symbol = Symbol::read(&text);
        prop_assert_eq!(symbol.shows().is_empty(), symbol.main.is_none());
        prop_assert_eq!(matchup(&text, &text), None);
    }

    #[test]
    fn a_matchup_is_the_same_from_either_side(first in form(), second in form()) {
        let wins = |a: &str, b: &str, side| matchup(a, b).map(|it| (it.winner == side, it.why));
        prop_assert_eq!(wins(&first, &second, Winner::First), wins(&second, &first, Winner::Second));
    }
}
