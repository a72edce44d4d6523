use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use silvercord_rules::{Code, SeededDice, Throwaway, Viewer};
use silvercord_store::limits::SNAPSHOT_EVERY;
use silvercord_store::{Error, Numbered, Playable, Receipt, SavedTable, Span, Unsaved};

use crate::{Evening, SAM, SCENE, name, text};

pub const MOVES: &[&str] = &[
    "attack Míra Doubt world",
    "heal Doubt 3",
    "monster Lurker --hd 2 --hidden",
    "note Doubt It fears mirrors.",
    "roll 1d20 --secret",
    "whisper Sam Look up.",
    "narrate The stars lean in.",
    "seat Kim",
    "unseat Kim",
    "undo",
    "redo",
];

fn paged_backwards(table: &SavedTable, viewer: Viewer, size: u64) -> Vec<Numbered> {
    let mut all = table.page(viewer, Span::Newest, size).unwrap().passages;
    while let Some(first) = all.first().map(|it| it.number).filter(|number| *number > 1) {
        all.splice(..0, table.page(viewer, Span::Before(first), size).unwrap().passages);
    }
    all
}

fn paged_forwards(table: &SavedTable, viewer: Viewer, size: u64) -> Vec<Numbered> {
    let mut all = Vec::new();
    while (all.len() as u64) < table.passages(viewer) {
        all.extend(table.page(viewer, Span::After(all.len() as u64), size).unwrap().passages);
    }
    all
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 12, rng_seed: RngSeed::Fixed(3), ..ProptestConfig::default() })]

    #[test]
    fn a_reopened_table_has_the_game_and_logs_of_one_kept_in_memory(
        moves in prop::collection::vec(prop::sample::select(MOVES), 0..400),
        size in 1..40u64,
    ) {
        let (mut evening, mut model) = (Evening::new(&[]), Throwaway::new(SeededDice::new(1)));
        for line in SCENE.iter().chain(&moves) {
            prop_assert_eq!(evening.table().execute(Viewer::Referee, (*line).into()).err(), model.play(Viewer::Referee, *line).err());
        }
        evening.store.commit().unwrap();
        let mut evening = evening.reopen();
        let table = evening.table();
        prop_assert_eq!(table.game(), model.game());
        for viewer in model.game().table().viewers() {
            let log: Vec<_> = model.log(viewer).zip(1..).map(|(passage, number)| Numbered { number, passage }).collect();
            prop_assert_eq!(&paged_backwards(&table, viewer, size), &log);
            prop_assert_eq!(&paged_forwards(&table, viewer, size), &log);
        }
    }
}

#[test]
fn pages_outside_the_log_are_empty() {
    let mut evening = Evening::new(SCENE);
    let table = evening.table();
    for span in [Span::Before(0), Span::Before(1), Span::After(99), Span::After(u64::MAX)] {
        assert_eq!(table.page(SAM, span, u64::MAX).unwrap().passages, []);
    }
    assert_eq!(table.page(SAM, Span::Before(u64::MAX), 2).unwrap(), table.page(SAM, Span::Newest, 2).unwrap());
}

#[test]
fn undo_and_redo_reach_past_snapshots_and_restarts() {
    let moves = SNAPSHOT_EVERY as usize + 20;
    let mut evening = Evening::new(SCENE);
    let start = evening.table().game().table().clone();
    evening.play(&vec!["wait 1m"; moves]);
    let end = evening.table().game().table().clone();

    let mut evening = evening.reopen();
    evening.play(&vec!["undo"; moves]);
    let mut evening = evening.reopen();
    assert_eq!(evening.table().game().table(), &start);
    evening.play(&vec!["redo"; moves]);
    assert_eq!(evening.reopen().table().game().table(), &end);
}

#[test]
fn what_was_not_committed_is_gone_with_its_receipt() {
    let mut evening = Evening::new(SCENE);
    let before = evening.table().game().clone();
    evening.table().play(Viewer::Referee, "harm Doubt 1").unwrap();
    evening.store.keep_receipt("token", "key", &Receipt { request: "harm".into(), reply: "done".into() }).unwrap();
    let mut evening = evening.reopen();
    assert_eq!(evening.table().game(), &before);
    assert_eq!(evening.store.receipt("token", "key").unwrap(), None);
}

#[test]
fn on_a_full_disk_the_whole_group_is_refused_and_memory_agrees_with_disk() {
    let mut evening = Evening::new(SCENE);
    let other = evening.store.create(&name("Sunday")).unwrap();
    let (before, passages) = (evening.table().game().clone(), evening.table().passages(SAM));
    evening.store.simulate_full_disk(true).unwrap();

    evening.store.table(other).unwrap().play(Viewer::Referee, "wait 1m").unwrap();
    let refusal = (0..99).find_map(|_| evening.table().play(Viewer::Referee, "wait 1m").err()).unwrap();
    assert_eq!((refusal.code, refusal.cause.contains("disk is full")), (Code::Storage, true));
    assert_eq!(evening.table().play(Viewer::Referee, "wait 1m").unwrap_err().code, Code::Storage);
    assert!(matches!(evening.store.commit(), Err(Error::Abandoned(_))));
    assert_eq!((evening.table().game().clone(), evening.table().passages(SAM)), (before, passages));
    assert_eq!(evening.store.table(other).unwrap().game().cursor().entries, 0);

    evening.store.simulate_full_disk(false).unwrap();
    evening.play(&["wait 1m"]);
    let in_memory = evening.table().game().clone();
    assert_eq!(evening.reopen().table().game(), &in_memory);
}

#[test]
fn a_move_from_a_page_that_missed_the_speakers_last_is_stale() {
    let mut evening = Evening::new(SCENE);
    let attack = "attack Míra Doubt perception --dice 15";
    let seen = Some(evening.table().passages(SAM));
    evening.play(&["harm Doubt 1"]);
    evening.table().having_seen(seen).play(SAM, attack).unwrap();

    let before = evening.table().game().clone();
    assert_eq!(evening.table().having_seen(seen).play(SAM, attack).unwrap_err().code, Code::Stale);
    assert_eq!(evening.table().game(), &before);
    evening.table().having_seen(seen).play(SAM, "ooc Talk is never stale.").unwrap();
}

#[test]
fn saved_and_throwaway_tables_answer_requests_alike() {
    let (mut evening, mut unsaved) = (Evening::new(&[]), Unsaved::new(SeededDice::new(1), None));
    let monster = evening.store.bestiary().unwrap().remove(0).name;
    let summon = format!("summon {} --count 2", monster.as_str().to_uppercase());
    for line in ["log"].iter().chain(SCENE).chain(&["log --last 2", "log --as Sam", "bestiary", &summon, "show"]) {
        assert_eq!(text(&mut evening.table(), line), text(&mut unsaved, line));
    }
    assert_eq!(unsaved.game().table().beings.len(), 4);
    assert_eq!(text(&mut evening.table(), "recap"), text(&mut unsaved, "recap").replace("# Silvercord", "# Friday"));
    assert_eq!(unsaved.play(Viewer::Referee, "summon Nobody At All").unwrap_err().code, Code::UnknownName);
}

#[test]
fn unloading_loses_nothing_committed_or_pending() {
    let mut evening = Evening::new(SCENE);
    evening.table().play(Viewer::Referee, "wait 1m").unwrap();
    let game = evening.table().game().clone();
    evening.store.unload_unless(|_| false);
    assert!(evening.table().pending_record().is_some());
    evening.store.commit().unwrap();
    evening.store.unload_unless(|_| false);
    assert_eq!(evening.table().game(), &game);
}
