//! Entries that rot or vanish, and files that are taken away.

use std::fs;
use std::path::Path;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use silvercord_rules::Viewer;
use silvercord_store::limits::SNAPSHOT_EVERY;
use silvercord_store::{Error, Playable, Reader, Span, Store, Warning, check_export};

use crate::logs::MOVES;
use crate::{Evening, SAM, SCENE, name, text};

/// Ways to damage a row, each up to its `WHERE`.
const DAMAGE: &[&str] = &[
    "UPDATE entries SET entry = replace(entry, 'command\":\"', 'command\":\"x')",
    "UPDATE entries SET entry = 'nonsense', undoing = '', tally = '', checksum = 0",
    "UPDATE entries SET undoing = undoing || ' '",
    "UPDATE entries SET checksum = checksum + 1",
    "UPDATE entries SET format = 1",
    "DELETE FROM entries",
];

fn damage(folder: &Path, how: &str, number: u64) {
    let db = rusqlite::Connection::open(folder.join("silvercord.db")).unwrap();
    db.set_db_config(rusqlite::config::DbConfig::SQLITE_DBCONFIG_ENABLE_TRIGGER, false).unwrap();
    assert!(db.execute(&format!("{how} WHERE number = {number}"), []).unwrap() > 0);
}

/// The scene, and enough after it that opening the table does not read it.
fn long_evening() -> Evening {
    Evening::new(&[SCENE, &["wait 1m"; SNAPSHOT_EVERY as usize]].concat())
}

fn warnings(reader: &Reader) -> Vec<Warning> {
    reader.warnings_of(&reader.find_damage().unwrap()).unwrap()
}

#[test]
fn a_damaged_entry_is_read_from_a_backup_and_then_mended() {
    for how in DAMAGE {
        let mut evening = Evening::new(SCENE);
        evening.store.back_up_if_due().unwrap().unwrap();
        evening.play(&["narrate Tonight."]);
        let (export, recap) = (evening.export(), text(&mut evening.table(), "recap"));
        damage(evening.folder.path(), how, 5);

        let mut evening = evening.reopen();
        assert_eq!((evening.export(), text(&mut evening.table(), "recap")), (export.clone(), recap), "{how}");
        evening.store.mend(&evening.store.find_damage().unwrap()).unwrap();
        fs::remove_dir_all(evening.folder.path().join("backups")).unwrap();
        assert_eq!((evening.export(), warnings(&evening.store)), (export, vec![]), "{how}");
    }
}

#[test]
fn a_backup_of_another_history_mends_nothing() {
    let evening = Evening::new(SCENE);
    let other = evening.folder.path().join("backups/other");
    fs::create_dir_all(&other).unwrap();
    drop(evening.store);
    fs::copy(evening.folder.path().join("silvercord.db"), other.join("silvercord.db")).unwrap();

    for (folder, line) in [(&*other, "harm Doubt 1"), (evening.folder.path(), "harm Doubt 2")] {
        let mut store = Store::open(folder, "a test").unwrap();
        store.table(evening.id).unwrap().play(Viewer::Referee, line).unwrap();
        store.commit().unwrap();
    }
    damage(evening.folder.path(), DAMAGE[0], 7);
    let lost = Warning::LostEntries { table: evening.id, name: name("Friday"), entries: 1 };
    assert_eq!(warnings(&Reader::open(evening.folder.path()).unwrap()), [lost]);
}

#[test]
fn with_an_old_entry_lost_play_goes_on_and_can_be_read_exported_and_backed_up() {
    let evening = long_evening();
    damage(evening.folder.path(), DAMAGE[1], 5);
    let mut evening = evening.reopen();
    let before_tonight = evening.table().game().table().clone();
    evening.play(&["harm Doubt 2"]);
    assert!(text(&mut evening.table(), "recap").contains("is lost"));
    let total = evening.table().passages(SAM);
    let log = evening.table().page(SAM, Span::Newest, total).unwrap().passages;
    let lost = log.iter().filter(|it| it.passage.lines[0].text.contains("is lost")).count();
    assert_eq!((log.len() as u64, lost), (total, 1));

    let mut export = Vec::new();
    let warning = evening.store.export(evening.id, &mut export).unwrap();
    assert_eq!(Vec::from_iter(warning), warnings(&evening.store));
    let copy = evening.store.restore(&export[..], Some(&name("Copy"))).unwrap();
    let now = evening.table().game().table().clone();
    let mut copy = evening.store.table(copy).unwrap();
    assert_eq!(copy.game().table(), &now);
    copy.play(Viewer::Referee, "undo").unwrap();
    assert_eq!(copy.game().table(), &before_tonight);

    evening.store.delete(evening.id).unwrap();
    assert_eq!(warnings(&evening.store), []);
    assert!(evening.store.close().unwrap().is_some());
}

#[test]
fn a_table_that_cannot_be_opened_is_still_exported_with_a_word_to_check_it() {
    let mut evening = Evening::new(&[SCENE, &["harm Doubt 1", "undo", "narrate Tonight."]].concat());
    let table = evening.table().game().table().clone();
    damage(evening.folder.path(), DAMAGE[0], 5);
    let mut evening = evening.reopen();
    assert!(matches!(evening.store.table(evening.id), Err(Error::Damaged { .. })));
    let export = evening.export();
    assert_eq!(check_export(&export).unwrap().1.table(), &table);
    assert!(["Check the sheets", "Tonight."].iter().all(|words| str::from_utf8(&export).unwrap().contains(words)));
}

#[test]
fn a_file_with_a_wiped_page_takes_no_more_play_but_its_table_is_still_exported() {
    for is_backed_up in [false, true] {
        let mut evening = long_evening();
        evening.store.back_up_if_due().unwrap().filter(|_| !is_backed_up).inspect(|it| fs::remove_dir_all(it).unwrap());
        evening.play(&["harm Doubt 2"]);
        let (whole, table) = (evening.export(), evening.table().game().table().clone());
        let Evening { store, id, folder } = evening;
        drop(store);
        let file = folder.path().join("silvercord.db");
        let mut bytes = fs::read(&file).unwrap();
        let holds_the_attack = |page: &&mut [u8]| page.windows(13).any(|text| text == b"attacks Doubt");
        bytes.chunks_mut(4096).filter(holds_the_attack).for_each(|page| page.fill(0));
        fs::write(&file, bytes).unwrap();

        assert!(matches!(Store::open(folder.path(), "a test"), Err(Error::Damaged { .. })));
        let mut export = Vec::new();
        let warning = Reader::open(folder.path()).unwrap().export(id, &mut export).unwrap();
        assert_eq!(check_export(&export).unwrap().1.table(), &table);
        assert_eq!((warning.is_none(), export == whole), (is_backed_up, is_backed_up));
    }
}

#[test]
fn a_table_in_play_outlives_the_loss_of_a_recent_entry() {
    let mut evening = Evening::new(SCENE);
    let game = evening.table().game().clone();
    damage(evening.folder.path(), DAMAGE[1], 5);
    evening.store.mend(&evening.store.find_damage().unwrap()).unwrap();
    assert_eq!(evening.reopen().table().game(), &game);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 16, rng_seed: RngSeed::Fixed(5), ..ProptestConfig::default() })]

    #[test]
    fn whatever_is_lost_the_export_restores_and_holds_every_other_command(
        moves in prop::collection::vec(prop::sample::select(MOVES), 0..500),
        losses in prop::collection::vec((any::<prop::sample::Index>(), prop::sample::select(DAMAGE)), 1..4),
    ) {
        let mut evening = Evening::new(SCENE);
        moves.iter().for_each(|line| drop(evening.table().play(Viewer::Referee, line)));
        evening.play(&["narrate The end."]);
        let (game, mut commands) = (evening.table().game().clone(), Vec::new());
        evening.table().each_entry(&mut |entry| commands.push(entry.command.clone())).unwrap();
        for (index, how) in losses {
            let index = index.index(commands.len() - 1);
            if !std::mem::take(&mut commands[index]).is_empty() {
                damage(evening.folder.path(), how, index as u64 + 1);
            }
        }

        let (export, mut exported) = (evening.export(), Vec::new());
        let copy = evening.store.restore(&export[..], Some(&name("Copy"))).unwrap();
        let opens = evening.store.game(evening.id).is_ok();
        let copy = evening.store.table(copy).unwrap();
        copy.each_entry(&mut |entry| exported.push(entry.command.clone())).unwrap();
        [&mut commands, &mut exported].into_iter().for_each(|all| all.retain(|command| !command.is_empty()));
        prop_assert_eq!(exported, commands);
        prop_assert!(!opens || copy.game().table() == game.table());
    }
}

#[test]
fn a_bad_bit_in_the_write_ahead_log_is_reported() {
    let (mut evening, crashed) = (Evening::new(&[]), tempfile::tempdir().unwrap());
    (0..40).for_each(|_| evening.play(&["wait 1m"]));
    for file in ["silvercord.db", "silvercord.db-wal", "entries.txt"] {
        fs::copy(evening.folder.path().join(file), crashed.path().join(file)).unwrap();
    }
    assert_eq!(Reader::open(evening.folder.path()).unwrap().missing_entries().unwrap(), None);
    let mut log = fs::read(crashed.path().join("silvercord.db-wal")).unwrap();
    let middle = log.len() / 2;
    log[middle] ^= 1;
    fs::write(crashed.path().join("silvercord.db-wal"), log).unwrap();

    let reader = Reader::open(crashed.path()).unwrap();
    let missing = Warning::MissingEntries(40 - reader.tables().unwrap()[0].entries);
    assert_eq!(reader.missing_entries().unwrap().as_ref(), Some(&missing));
    assert_eq!(Store::open(crashed.path(), "a test").unwrap().missing_at_opening(), Some(&missing));
    assert_eq!(Store::open(crashed.path(), "a test").unwrap().missing_at_opening(), None);
}

#[cfg(unix)]
#[test]
fn once_a_file_is_deleted_commands_are_refused_and_the_table_is_rescued() {
    let deletions: [fn(&Path) -> std::io::Result<()>; 3] = [
        |folder| fs::remove_file(folder.join("silvercord.db")),
        |folder| fs::remove_file(folder.join("silvercord.db-wal")),
        |folder| fs::remove_dir_all(folder),
    ];
    for delete in deletions {
        let mut evening = Evening::new(SCENE);
        let game = evening.table().game().clone();
        delete(evening.folder.path()).unwrap();
        for _ in 0..2 {
            evening.table().play(Viewer::Referee, "wait 1m").unwrap();
            assert!(matches!(evening.store.commit(), Err(Error::Removed { rescued: Some(_) })));
            assert_eq!(evening.table().game(), &game);
        }
        assert_eq!(Reader::open(evening.folder.path()).unwrap().game(evening.id).unwrap(), game);
        let mut evening = evening.reopen();
        assert_eq!(evening.table().game(), &game);
        evening.play(&["wait 1m"]);
    }
}

#[cfg(windows)]
#[test]
fn windows_lets_nobody_delete_or_replace_the_open_files() {
    let mut evening = Evening::new(SCENE);
    let other = evening.folder.path().join("other");
    fs::write(&other, "Theirs").unwrap();
    for file in ["silvercord.db", "silvercord.db-wal"].map(|name| evening.folder.path().join(name)) {
        assert!(fs::remove_file(&file).is_err() && fs::rename(&other, &file).is_err(), "{}", file.display());
    }
    evening.play(&["wait 1m"]);
}

#[cfg(unix)]
#[test]
fn a_file_that_is_put_in_the_databases_place_is_left_alone() {
    let mut evening = Evening::new(SCENE);
    let (file, other) = (evening.folder.path().join("silvercord.db"), evening.folder.path().join("other"));
    fs::write(&other, "Theirs").and_then(|()| fs::rename(&other, &file)).unwrap();
    let Err(Error::Removed { rescued: Some(backup) }) = evening.store.checkpoint() else { panic!("it went unnoticed") };
    let backup = Reader::open(&evening.folder.path().join("backups").join(backup)).unwrap();
    assert_eq!(&backup.game(evening.id).unwrap(), evening.table().game());
    drop(evening.store);
    assert_eq!(fs::read_to_string(file).unwrap(), "Theirs");
}
