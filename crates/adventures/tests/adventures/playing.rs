//! Scenes and steps, on a table that has a life of its own.

use silvercord_rules::state::{BodyState, Status};
use silvercord_rules::{Code, Hint, Start, Viewer};

use crate::{Referee, assert_has, read, starter};

const MILL: &str = "# The Mill
```cord
character Tam --mana 3 --mental 3
place Cellar --symbol \"a trapdoor\"
```
## Dusk
The miller did it.
### Tam swoons
```cord
knockout Tam
```
## Night
```cord
monster Gnat --hd 3 --count 2 --at Cellar
monster Miller --hd 4 --at Cellar --hidden
spirit Ember --rank 2 --essence 3
```
### They suffer
```cord
harm \"Gnat 2\" 1
harm Miller 1
move Miller Cellar
```
## Dawn
### The end
```cord
destroy Miller
```
";

fn hp(table: &Referee, name: &str) -> i64 {
    table.being(name).mind.astral().unwrap().vitality.hp.into()
}

#[test]
fn a_scenes_cast_does_not_exist_until_it_begins() {
    let mut table = Referee::of_file(MILL);
    table.play("wait 3d");
    assert!(table.find("Ember").is_none());
    table.play("scene 2");
    assert_eq!(table.being("Ember").mind.spirit().unwrap().essence.get(), 3);
    assert_eq!(table.refusal("scene 2").code, Code::WrongState);
    table.play("undo");
    assert!(table.find("Ember").is_none());
}

#[test]
fn a_step_is_marked_and_needs_asking_for_again() {
    let mut table = Referee::of_file(MILL);
    table.play("step 1 --scene 2");
    assert_has(&table.play("guide 2"), "They suffer (done)");
    assert_has(&table.refusal("step 1").to_string(), "already done");
    table.play("step 1 --again");
    assert_eq!(hp(&table, "Miller"), 2);
    assert!(!table.play("undo\nundo\nguide 2").contains("(done)"));
}

#[test]
fn a_step_about_someone_still_to_come_offers_their_scene() {
    let refusal = Referee::of_file(MILL).refusal("step 1 --scene 3");
    assert_eq!(refusal.hint.as_deref(), Some(&Hint::Command("scene 2".parse().unwrap())));
}

#[test]
fn steps_follow_renames_of_beings_and_places() {
    let mut table = Referee::of_file(MILL);
    table.play(
        "scene 2\nrename Miller Tom\nmonster Miller --hd 4\nplace Cellar --rename Crypt\nmove Tom Threshold\nstep 1",
    );
    assert_eq!((hp(&table, "Tom"), hp(&table, "Miller")), (3, 4));
    assert_eq!(table.0.game().table()[table.being("Tom").place].name.as_str(), "Crypt");
}

#[test]
fn a_step_never_means_the_being_who_got_a_removed_ones_number() {
    let mut table = Referee::of_file(MILL);
    table.play("scene 2\nremove Ember\nremove Miller\nmonster Miller --hd 4");
    assert_has(&table.play("step 1"), "Skipped, because Miller is not at this table.");
    assert_eq!((hp(&table, "Miller"), hp(&table, "Gnat 2")), (4, 2));
}

#[test]
fn a_players_hester_outlives_the_adventures() {
    for script in ["", "scene 6"] {
        let mut table = Referee::after("seat Jo");
        table.start(starter("astral")).unwrap();
        table.play(script);
        table.0.play(table.0.game().table().viewers().last().unwrap(), "character Hester").unwrap();
        table.play("step 3 --scene 6");
        assert_eq!(table.being("Hester").body_state(), Some(BodyState::Alive));
        let dead = table.0.game().table().beings().filter(|(_, it)| it.body_state() == Some(BodyState::Dead));
        assert_eq!(dead.count(), 1);
    }
}

#[test]
fn a_running_campaign_keeps_its_party_its_monsters_and_its_places() {
    let mut table = Referee::after("character Tam\nmonster Gnat --hd 3 --count 2\nplace Cellar --symbol wine");
    assert_has(&table.start(&read(MILL)).unwrap_err().cause, "Line 3: Someone is already called Tam.");
    table.start(&Start { own_party: true, ..read(MILL) }).unwrap();
    table.play("step 1\nstep 1 --scene 2");
    assert_eq!(table.being("Tam").mind.status(), Status::Awake);
    assert_eq!(["Gnat 2", "Gnat 4"].map(|name| hp(&table, name)), [3, 2]);
    let shown = table.play("show");
    assert_has(&shown, "Cellar: wine");
    assert_has(&shown, "Cellar 2: a trapdoor");
}

#[test]
fn a_name_that_the_file_never_brings_is_the_tables_own_or_a_mistake() {
    let file = "# T\n## S\n```cord\nmonster Mire --hd 1\n```\n### Swoon\n```cord\n\nknockout Mira\n```";
    let mut table = Referee::after("");
    let cause = table.start(&read(file)).unwrap_err().cause;
    assert_has(&cause, "Line 9: Nobody in the adventure or at the table is called \"Mira\". Did you mean \"Mire\"?");
    assert_eq!(*table.0.game().table(), Default::default());

    table.play("character Mira");
    table.start(&read(file)).unwrap();
    table.play("rename Mira Mirabel\nstep 1");
    assert_eq!(table.being("Mirabel").mind.status(), Status::Unconscious);
}

#[test]
fn with_no_seats_a_character_who_has_sat_out_is_skipped() {
    let mut table = Referee::after("");
    table.start(starter("spirit")).unwrap();
    assert_eq!(table.refusal("step 1 --scene 3").code, Code::WrongState);
    assert_has(&table.play("leave Osk\nstep 1 --scene 3"), "Skipped, because Wren is unconscious");
    assert!(table.being("Osk").mind.spirit().unwrap().far);
}

#[test]
fn a_step_asks_for_physical_dice() {
    let mut table = Referee::after("dice physical");
    table.start(starter("astral")).unwrap();
    assert_eq!(table.refusal("step 1 --scene 2").code, Code::DiceNeeded);
    table.play("step 1 --scene 2 --dice 5,2");
    assert!(table.0.game().table().encounter.is_some());
}

#[test]
fn players_learn_nothing_of_it() {
    let mut table = Referee::after("seat Jo");
    table.start(&read(MILL)).unwrap();
    table.play(
        "assign Tam Jo\nplace Threshold --note \"The miller did it.\"\nstep 1\nwrite Secrets --scene 3 --record\nundo",
    );
    for viewer in table.0.game().table().viewers().skip(1).collect::<Vec<_>>() {
        let log: Vec<_> = table.0.log(viewer).collect();
        let seen = serde_json::to_string(&(table.0.game().view(viewer), log)).unwrap();
        assert!(["iller", "Dusk", "swoons", "Secrets"].iter().all(|secret| !seen.contains(secret)), "{seen}");
        assert!(["guide", "scene 2", "step 1", "record"].iter().all(|line| table.0.play(viewer, *line).is_err()));
        assert!(table.0.play(viewer, &read(MILL)).is_err());
    }
    assert_has(&serde_json::to_string(&table.0.game().view(Viewer::Referee)).unwrap(), "The miller did it.");
}
