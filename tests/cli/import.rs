use serde_json::json;

use crate::{Home, answers, assert_has};

const MONSTERS: &str = "Name,HD\nSalt Wraith,4\nGlass Heron,2+1\n";
const PARTY: &str = "Name,Level,Int,Wis,Cha\nYsolde,4,11,16,13\n";

#[test]
fn a_preview_keeps_nothing() {
    let home = Home::new();
    assert_has(&home.ok("import -", MONSTERS), "This is a preview.");
    assert!(!home.0.path().join("data").exists());
}

#[test]
fn several_files_are_one_undo_and_their_monsters_stay_on_the_shelf() {
    let home = Home::new();
    home.save("monsters.csv", MONSTERS);
    home.save("party.csv", PARTY);
    let out = home.ok("import monsters.csv party.csv --table T", "");
    assert_has(&out, "Added: Salt Wraith, Glass Heron and Ysolde.");
    assert_has(&home.ok("import party.csv --table T", ""), "Updated: Ysolde.");
    let shown = answers(&home.ok("run - --json --table T", "undo\nundo\nshow\nsummon glass heron"));
    assert_eq!(shown[2]["table"]["beings"], json!([]));
}

#[test]
fn suggestions_apply_only_when_they_are_accepted() {
    for (flag, is_undead) in [("", false), (" --suggestions", true)] {
        let home = Home::new();
        home.ok(&format!("import - --bestiary{flag}"), MONSTERS);
        assert_eq!(home.ok("run -", "summon Salt Wraith\nshow \"Salt Wraith\"").contains("undead"), is_undead);
    }
}

#[test]
fn a_file_that_is_not_understood_does_not_cost_the_others() {
    let home = Home::new();
    home.save("book.pdf", "%PDF-1.7\n");
    let ended = home.call("import book.pdf - --table T --json", MONSTERS);
    let answer = &answers(&ended.out)[0];
    assert_eq!(ended.status, 1);
    assert_eq!(json!([answer["problems"][0]["file"], answer["beings"][1]["hit_dice"]]), json!(["book.pdf", 2]));
    home.ok("run - --table T", "show \"Glass Heron\"");
}

#[test]
fn too_many_for_one_table_adds_none() {
    let (home, rows) = (Home::new(), (0..1001).map(|number| format!("Gnat {number},1\n")).collect::<String>());
    assert_has(&home.error("import - --table T", format!("Name,HD\n{rows}")), "--bestiary");
    assert_has(&home.ok("tables", ""), "0 entries");
}
