//! The commands' own definitions, and the help that comes from them.

use std::collections::HashSet;

use silvercord_rules::command::{Options, Verb};
use silvercord_rules::{Command, rulebook};

use crate::check::check;

/// The cast that the examples speak of.
const CAST: &str = "
    seat Sam
    character Mira --level 3 --int 16 --wis 12 --cha 9 --spell Sleep:1 --silver 5
    character Aldous --level 3 --int 16 --wis 12 --cha 9 --spell Sleep:1 --spell Web:2
    character Volg --level 3 --int 5 --wis 12 --cha 9
    character Mara --mana 2 --mental 5 --knack Fire
    character Tom --mana 0 --mental 0
    monster Doubt --hd 4
    spirit Hound --rank 3 --essence 4
    assign Mira Sam
    project Aldous Volg --by magic
    set Volg --cord broken
    knockout Tom
    knockout Mara
    leave Mara
    destroy Hound";

/// What has to happen before a command's example makes sense.
fn lead_up(command: &str) -> &'static str {
    match command {
        "revive" => "set Aldous --by near-death",
        "follow" => "move Volg Mill",
        "evict" => "possess Doubt Volg",
        "next" | "round" | "end" | "done" => "encounter",
        "conclude" => "die Mara --goal Revenge",
        "redeem" => "malignant Mara",
        "resist" => "set Mira --sanity-attacks 1",
        "answer" => "encounter\n Sam> memorise Mira",
        "weak-hit" | "dismiss" => "weakness Doubt facts\n attack Aldous Doubt self --dice 20",
        "unmake" => "create Mara Torch --size 1 --influence Fire",
        "redo" => "undo",
        "guide" | "scene" | "step" | "write" | "record" | "strike-out" | "bring-forward" => {
            "write Mill\n write Dusk --scene 1\n write Night --scene 2\n write Knock --scene 1 --step 1"
        }
        _ => "",
    }
}

#[test]
fn every_example_is_accepted_and_tells_the_referee_something() {
    for spec in Verb::ALL.iter().map(|verb| verb.spec()) {
        assert_eq!(spec.example.split(' ').next(), Some(spec.word));
        let speaker = if spec.word == "claim" { "Sam> " } else { "" };
        let answer = check(&[CAST], lead_up(spec.word)).answer(&format!("{speaker}{}", spec.example));
        assert!(answer["text"][0].is_string(), "{}: {answer}", spec.example);
    }
}

#[test]
fn every_example_reads_back_from_its_display() {
    for example in Verb::ALL.iter().map(|verb| verb.spec().example) {
        let command: Command = example.parse().unwrap();
        assert_eq!(command.to_string().parse(), Ok(command));
    }
}

#[test]
fn no_command_word_or_flag_is_defined_twice() {
    let mut words = HashSet::new();
    for spec in Verb::ALL.iter().map(|verb| verb.spec()) {
        assert!(spec.aliases.iter().chain([&spec.word]).all(|word| words.insert(*word)), "{}", spec.word);
        let mut flags = HashSet::new();
        assert!(spec.flags().chain([Options::force]).all(|flag| flags.insert(flag.name)), "{}", spec.word);
    }
}

#[test]
fn help_lists_what_the_speaker_may_use() {
    check(
        &[CAST],
        "help => says monster
        Sam> help => says attack => omits knockout
        help attack => says --feed SPELL => says For example
        help atack => refused unknown-command",
    );
}

#[test]
fn the_rulebook_has_every_rule_with_its_mark() {
    let rules: Vec<_> = rulebook::chapters().flat_map(|chapter| chapter.rules).collect();
    let numbered = |(letter, last)| (1..=last).map(move |number| format!("{letter}{number}"));
    let ids = [('C', 6), ('A', 31), ('S', 16), ('V', 7)].into_iter().flat_map(numbered);
    assert!(ids.eq(rules.iter().map(|rule| rule.id)));
    assert!(rules.iter().all(|rule| ["[T]", "[R]", "[O]"].iter().any(|mark| rule.text.starts_with(mark))));
    check(&[], "rules a12 => says A12 => omits A13\n rules A99 => refused unknown-name");
}
