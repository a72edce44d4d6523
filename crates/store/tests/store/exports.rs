use silvercord_store::limits::{EXPORT_LINE_BYTES, RESTORE_BATCH};
use silvercord_store::{BadExport, Error, Playable, Restore, Span, check_export};

use crate::{Evening, SAM, SCENE, name};

#[test]
fn an_export_restores_to_the_same_table_and_never_over_one() {
    let mut evening = Evening::new(&[SCENE, &["harm Doubt 2", "undo"]].concat());
    let export = evening.export();
    assert!(matches!(evening.store.restore(&export[..], None), Err(Error::NameTaken(_))));

    let copy = evening.store.restore(&export[..], Some(&name("Copy"))).unwrap();
    let (game, log) = (evening.table().game().clone(), evening.table().page(SAM, Span::Newest, 50).unwrap());
    let mut copy = evening.store.table(copy).unwrap();
    assert_eq!((copy.game(), copy.page(SAM, Span::Newest, 50).unwrap()), (&game, log));
    copy.play(silvercord_rules::Viewer::Referee, "redo").unwrap();
}

#[test]
fn an_export_holds_no_credential() {
    let mut evening = Evening::new(SCENE);
    evening.store.issue_token(evening.id, SAM).unwrap();
    let (store, export) = (&evening.store, String::from_utf8(evening.export()).unwrap());
    let tokens = store.tokens(evening.id).unwrap().into_iter().map(|(_, token)| token);
    let secrets: Vec<_> = tokens.chain(store.host_key()).chain(store.invite(evening.id)).collect();
    assert_eq!(secrets.iter().filter(|secret| !export.contains(*secret)).count(), 5);
}

#[test]
fn an_export_survives_windows_and_editors() {
    let text = String::from_utf8(Evening::new(SCENE).export()).unwrap();
    let windows = format!("\u{FEFF}{}", text.replace('\n', "\r\n"));
    let utf16: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for variant in [windows.as_bytes(), &utf16, text.replace('\n', " \n\n").as_bytes(), text.trim_end().as_bytes()] {
        assert_eq!(check_export(variant).unwrap(), check_export(text.as_bytes()).unwrap());
    }
}

#[test]
fn an_export_that_is_cut_or_changed_anywhere_is_refused() {
    let export = Evening::new(&SCENE[..2]).export();
    for at in 0..export.len() - 1 {
        assert!(check_export(&export[..at]).is_err(), "cut at {at}");
        let mut changed = export.clone();
        changed[at] ^= 1;
        assert!(check_export(&changed).is_err(), "changed at {at}");
    }
    assert!(matches!(check_export(&export.repeat(2)), Err(BadExport::Overrun(5))));
    assert!(matches!(check_export(br#"{"silvercord":3}"#), Err(BadExport::Newer(3))));
}

#[test]
fn a_refused_export_leaves_nothing_behind() {
    let mut evening = Evening::new(SCENE);
    let export = evening.export();
    let refused = evening.store.restore(&export[..export.len() - 9], Some(&name("Copy")));
    assert!(matches!(refused, Err(Error::BadExport(BadExport::Unreadable(8, _)))));
    assert_eq!(evening.store.tables().unwrap().len(), 1);
    evening.play(&["wait 1m"]);
}

#[test]
fn a_table_restored_in_batches_appears_only_when_whole_while_others_play() {
    let mut evening = Evening::new(&[SCENE, &["wait 1m"; RESTORE_BATCH], &["undo"; RESTORE_BATCH]].concat());
    let (export, game) = (evening.export(), evening.table().game().clone());
    let mut restore = Restore::new(&export[..], Some(&name("Copy")), &evening.store).unwrap();
    for is_last in [false, false, true] {
        assert_eq!(evening.store.tables().unwrap().len(), 1);
        let batch = restore.next_batch(&evening.store).unwrap();
        evening.store.save_batch(&batch).unwrap();
        evening.play(&["wait 1m"]);
        assert_eq!(batch.is_last(), is_last);
    }
    assert!(!evening.store.discard_batch(restore.id()).unwrap());
    assert_eq!(evening.reopen().store.table(restore.id()).unwrap().game(), &game);
}

#[test]
fn a_restore_that_was_interrupted_is_cleared_away() {
    let mut evening = Evening::new(&["wait 1m"; RESTORE_BATCH]);
    let export = evening.export();
    let batch = Restore::new(&export[..], Some(&name("Copy")), &evening.store).unwrap().next_batch(&evening.store);
    evening.store.save_batch(&batch.unwrap()).unwrap();

    let evening = evening.reopen();
    let db = rusqlite::Connection::open(evening.folder.path().join("silvercord.db")).unwrap();
    assert_eq!(db.query_row("SELECT count(*) FROM entries", [], |row| row.get(0)), Ok(RESTORE_BATCH));
    assert!(db.execute("DELETE FROM entries", []).is_err(), "a table's own log is still append-only");
    assert_eq!(evening.store.missing_at_opening(), None);
}

#[test]
fn an_endless_line_is_refused() {
    let refusal = check_export(&vec![b'x'; EXPORT_LINE_BYTES as usize + 1]);
    assert!(matches!(refusal, Err(BadExport::LineTooLong(1))));
}
