//! What outlasts a table: the bestiary, and a party.

use serde_json::{Value, json};

use crate::{Home, answers, assert_has};

/// The reply to the last of these lines, at a saved table.
fn last(home: &Home, table: &str, lines: &str) -> Value {
    answers(&home.ok(&format!("run - --json --table {table}"), lines)).pop().unwrap()
}

/// The commands of the bestiary's entries that match.
fn entries(home: &Home, search: &str) -> Vec<String> {
    let found = last(home, "Any", &format!("bestiary {search}"));
    found["bestiary"].as_array().unwrap().iter().map(|entry| entry["command"].as_str().unwrap().to_owned()).collect()
}

fn names(home: &Home, table: &str) -> Vec<Value> {
    last(home, table, "show")["table"]["beings"].as_array().unwrap().iter().map(|it| it["name"].clone()).collect()
}

#[test]
fn any_being_is_kept_rested_and_with_its_secrets() {
    let home = Home::new();
    home.ok(
        "run - --table A",
        "monster Zeal --hd 3 --ability Dread:1h\nharm Zeal 2\nweakness Zeal \"odds of 5:2\" --damage 3\nnote Zeal Shy.\n\
         keep Zeal\nspirit Zephyr --rank 2 --essence 6 --influence Cold\nharm Zephyr 4\nkeep Zephyr\n\
         character Zed --level 2 --npc --spell Web:2\nkeep Zed --as Zeno --about \"A clerk.\"",
    );
    assert_eq!(
        ["zeal", "zephyr", "zeno clerk"].map(|search| entries(&home, search).concat()),
        [
            "monster Zeal --hd 3 --kind native --ability Dread:1h --weakness \"odds of 5:2:3\" --note Shy.",
            "spirit Zephyr --rank 2 --essence 6 --influence Cold",
            "character Zeno --level 2 --spell Web:2 --npc",
        ]
    );
    assert_has(&home.ok("run - --table B", "summon Zeal\nshow Zeal\nsummon Zeno --count 2"), "odds of 5:2 (3 damage)");
    assert_eq!(names(&home, "B"), ["Zeal", "Zeno 1", "Zeno 2"]);
}

#[test]
fn keeping_or_renaming_never_replaces_an_entry_unasked() {
    let home = Home::new();
    home.ok("run - --table A", "monster Almost --hd 9\nkeep Almost --as Zeal");
    let built_in = entries(&home, "sleek");
    for line in ["keep Almost", "revise Zeal --rename almost"] {
        assert_has(&home.call("run - --table A --json", line).out, "name-taken");
    }
    assert_eq!(entries(&home, "sleek"), built_in);
    home.ok("run - --table A", "keep Almost --replace");
    assert_has(&entries(&home, "sleek")[0], "--hd 9");
    home.ok("run - --table A", "discard Almost");
    assert_eq!(entries(&home, "sleek"), built_in);
}

#[test]
fn an_entry_is_revised_and_discarded() {
    let home = Home::new();
    home.ok("import - --bestiary", "Name,HD,Best,Spell-like\nZeal,2,Int,Fog");
    home.ok("run - --table A", "revise Zeal --hd 5 --clear ability --rename Zest");
    assert_eq!([entries(&home, "zeal"), entries(&home, "zest")], [vec![], vec!["monster Zest --hd 5 --best int"]]);
    for line in ["revise Zest --worst int", "revise Zest --rank 2", "discard Almost"] {
        assert_eq!(home.call("run - --table A", line).status, 1, "{line}");
    }
    assert_eq!(home.call("run -", "discard Zest").status, 1);
    assert_eq!(entries(&home, "zest").len(), 1);
    home.ok("run - --table A", "discard Zest");
    assert!(entries(&home, "zest").is_empty());
}

#[test]
fn an_import_keeps_both_of_one_name_unless_told_to_replace() {
    let home = Home::new();
    for _ in 0..2 {
        home.ok("import - --bestiary", "Name,HD\nZeal,2\nZeal,3");
        assert_eq!(entries(&home, "zeal"), ["monster Zeal --hd 2", "monster \"Zeal 2\" --hd 3 --form Zeal"]);
    }
    assert_has(&home.ok("import - --bestiary", "Name,HD\nAlmost,7"), "shelved as Almost 2");
    home.ok("import - --bestiary --replace", "Name,HD\nZeal,4\nZeal,5");
    let dice: Vec<_> =
        entries(&home, "zeal").iter().map(|it| it.split("--hd ").nth(1).unwrap()[..1].to_owned()).collect();
    assert_eq!(dice, ["4", "3", "5"]);
}

#[test]
fn a_summons_comes_to_the_party_and_is_numbered_as_an_import_is() {
    let home = Home::new();
    home.ok("import - --table A", "Zeal: HD 2, AC 5\nZeal: HD 2, AC 5");
    let party = "character Ys --level 1 --int 9 --wis 9 --cha 9\nproject Ys --by magic\nset Ys --at Attic";
    assert_has(&home.ok("run - --table B", format!("{party}\nsummon Zeal\nsummon Zeal")), "Zeal 2 appears at Attic");
    assert_eq!(names(&home, "A"), names(&home, "B")[1..]);
}

#[test]
fn a_party_comes_to_another_table_with_forms_essence_and_players() {
    let home = Home::new();
    home.ok(
        "run - --table Old",
        "seat Sam\nseat Jo\ncharacter Ys --level 4 --int 15 --wis 9 --cha 9 --spell Web:2 --taught --form Girl\n\
         assign Ys Sam\nassign Ys Jo\nlearn Ys Heron\nset Ys --permanent-essence 3 --mana 2\nproject Ys --by magic\n\
         harm Ys 2\ncharacter Odo --level 1\nset Odo --body dead\nmonster Gnat --hd 1",
    );
    let party = home.ok("party Old", "");
    home.ok("run - --table New", "seat Jo");
    for effect in ["Added: Ys.", "Updated: Ys."] {
        assert_has(&home.ok("import - --table New", party.clone()), effect);
        assert_eq!(home.ok("party New", ""), party);
    }
    let file: Value = serde_json::from_str(&party).unwrap();
    let [ys] = &file["silvercord_party"].as_array().unwrap()[..] else { panic!("{party}") };
    assert_has(ys["character"].as_str().unwrap(), "--repertoire Girl --repertoire Heron");
    assert_has(ys["lasting"].as_str().unwrap(), "--permanent-essence 3");
    assert_eq!(ys["players"], json!(["Sam", "Jo"]));
}

#[test]
fn a_party_keeps_its_allies_and_what_its_spirits_owe_and_names_the_stranded() {
    let home = Home::new();
    home.ok(
        "run - --table Old",
        "character Ally --npc --level 1\nside Ally party\n\
         character Cut --level 1 --int 9 --wis 9 --cha 9\nproject Cut --by magic\ncut-cord Cut\n\
         character Mara --mana 1 --mental 1\nknockout Mara\nleave Mara\n\
         spirit Hound --rank 3 --essence 4 --influence Hunger\ndestroy Hound\neat Mara Hound --influence Hunger",
    );
    let imported = home.call("import - --table New", home.ok("party Old", ""));
    assert_has(&(imported.out + &imported.err), "Cut cannot get back to their body");
    let party = home.ok("party New", "");
    assert_has(&party, "character Ally");
    assert_has(&party, "--sanity-attacks 1");
}
