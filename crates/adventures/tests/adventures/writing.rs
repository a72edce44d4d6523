//! Writing an adventure at the table, and playing its file on another.

use silvercord_rules::Viewer;
use silvercord_rules::state::Status;

use crate::{Referee, assert_has};

#[test]
fn what_is_done_while_recording_plays_on_another_table() {
    let table = Referee::after(
        "seat Jo
        monster Moth --hd 2 --at Attic
        write \"The Mill\" --advice \"A blurb.\"
        write Dusk --scene 1 --aloud \"It turns.\" --record
        monster Miller --hd 4 --hidden
        rename Moth Dust
        write \"He appears\" --scene 1 --step 1 --record
        reveal miller
        harm Dust 1
        whisper Jo Psst.
        harm Miller 3
        undo
        record --stop
        destroy Miller",
    );
    assert!(!table.file().contains("Psst"));
    let mut other = Referee::of_file(&table.file());
    assert!(other.being("Miller").role.hidden);
    other.play("step 1");
    assert_eq!(["Miller", "Dust"].map(|name| other.being(name).mind.astral().unwrap().vitality.hp.get()), [4, 1]);
    assert!(!other.being("Miller").role.hidden);
    assert_eq!(other.0.game().table()[other.being("Dust").place].name.as_str(), "Attic");
}

#[test]
fn a_recorded_group_goes_on_without_those_whom_nobody_plays() {
    let written = Referee::after(
        "write T\nwrite S --scene 1\nparty \"Tam, 2, 9 9 9\" \"Ilse, 2, 9 9 9\" \"Odo, 2, 9 9 9\"
        write Away --scene 1 --step 1 --record\nproject Tam Ilse Odo --by magic --as Owl",
    );
    let mut table = Referee::of_file(&written.file());
    assert_has(&table.play("seat Jo\nassign Ilse Jo\nassign Odo Jo\nstep 1"), "nobody plays Tam");
    let forms = ["Tam", "Ilse", "Odo"].map(|name| table.being(name).mind.astral().map(|trip| trip.form.as_str()));
    assert_eq!(forms, [None, Some("self"), Some("self")]);
}

#[test]
fn the_referee_is_told_that_the_foes_own_attacks_are_not_recorded() {
    let mut table = Referee::after(
        "write T\nwrite S --scene 1 --record\nmonster Moth --hd 2\nparty \"Tam, 2, 9 9 9\"\nproject Tam --by magic",
    );
    assert_has(&table.play("act --plan \"Moth Tam self\""), "not recorded");
}

#[test]
fn a_recording_uses_the_adventures_names() {
    let mut table = Referee::after(
        "write T\nwrite S --scene 1 --record\nmonster Miller --hd 4\nrecord --stop\nrename Miller Tom
        write Ouch --scene 1 --step 1 --record\nharm Tom 1\nencounter --dice 3,4",
    );
    assert_has(&table.file(), "```cord\nharm Miller 1\nencounter\n```");
    assert_has(&table.play("guide 1"), "Ouch (done)");
}

#[test]
fn a_saved_cast_comes_back_the_same() {
    let mut table = Referee::after(
        "place Threshold --symbol dawn
        place Mill --symbol \"a wheel\" --note \"It turns backwards.\"
        place Loft --within Mill --hidden
        character Mira --level 3 --int 16 --wis 12 --cha 9 --spell Sleep:1 --class Thief --silver 4 --at Mill
        learn Mira Heron
        character Old --npc --mana 2 --mental 4 --knack Fire --con-bonus 1 --goal Rest
        side Old neutral
        knockout Old
        leave Old
        monster Doubt --hd 4 --best int --kind undead --ability Gnaw:1h --form Fog --at Loft --hidden
        weakness Doubt \"plain facts\" --damage 3
        note Doubt It was a \"scholar\".
        spirit Ember --rank 2 --essence 3 --influence Fire --binding lamp
        realm Ember beyond
        learn Doubt Moth
        beats Heron Fog
        picture Doubt owl
        picture Ember owl
        picture Loft owl --place
        write-cast \"The Mill\"",
    );
    let other = Referee::of_file(&table.file());
    assert_eq!(other.0.game().view(Viewer::Referee).beings, table.0.game().view(Viewer::Referee).beings);
    assert_eq!(other.0.game().view(Viewer::Referee).places, table.0.game().view(Viewer::Referee).places);
    assert_eq!(other.0.game().table().rulings, table.0.game().table().rulings);

    let file = table.file();
    assert_has(&table.play("write-cast"), "gains 0 beings and 0 places");
    assert_eq!(table.file(), file);
    table.play("character Tin --level 1 --int 9 --wis 9 --cha 9\nproject Tin --by magic\nmove Tin Mill\nwrite-cast");
    assert_eq!(Referee::of_file(&table.file()).being("Tin").mind.status(), Status::Astral);
}

#[test]
fn marks_stay_with_their_steps_as_those_move() {
    let mut table = Referee::of_file("# T\n## One\n### A\n### B\n### C\n## Two\n");
    table.play("step 2\nbring-forward 1 --step 2\nbring-forward 2\nstrike-out --scene 2 --step 2");
    assert_has(&table.play("guide 2"), "Scene 2 of 2: One\nYour steps\n  step 1  B (done)\n  step 2  C\n");
    assert_has(&table.play("guide"), "One (now)");
}

#[test]
fn striking_out_a_being_takes_the_actions_about_it() {
    let mut table = Referee::of_file(
        "# T\n## S\n```cord\nmonster A --hd 1\nmonster B --hd 1\n```\n### X\n```cord\nhide A\nhide B\n```",
    );
    assert_has(&table.play("strike-out --scene 1 --line 1"), "every action about A");
    assert_eq!(table.file(), "# T\n\n## S\n\n```cord\nmonster B --hd 1\n```\n\n### X\n\n```cord\nhide B\n```\n");
}

#[test]
fn new_words_keep_the_order_of_the_old() {
    let mut table = Referee::of_file("# T\n## S\nIf they knock:\n> Go away.\n\nIf they ring:\n> Come in.\n");
    table.play("write S --scene 1 --advice Knock: --advice Ring: --advice Done. --aloud No. --aloud Yes.");
    assert_eq!(table.file(), "# T\n\n## S\n\nKnock:\n\n> No.\n\nRing:\n\nDone.\n\n> Yes.\n");
}

#[test]
fn a_recorded_party_and_harm_by_a_stranger_play_on_another_table() {
    let written = Referee::after(
        "write T\nwrite S --scene 1 --record\nparty \"Ann, 3, 9 11 14\" \"Bob, 3, 9 9 9\"
        write Away --scene 1 --step 1 --record\nproject Ann Bob --by magic --and-as Bob:Heron
        harm Bob 1 --by \"a mage\"",
    );
    let mut table = Referee::of_file(&written.file());
    assert_has(&table.play("rename Bob Rob\nstep 1"), "mage");
    let trip = table.being("Rob").mind.astral().unwrap();
    assert_eq!((trip.form.as_str(), trip.vitality.hp.get()), ("Heron", 2));
}
