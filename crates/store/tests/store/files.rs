use std::fs;

use silvercord_store::{Error, Playable, Reader, Store};

use crate::{Evening, SCENE, name};

/// Closes a game, spoils its file, and gives the error from opening it, having checked that this changed nothing.
fn spoilt(spoil: impl FnOnce(&mut Vec<u8>)) -> Error {
    let Evening { store, id, folder } = Evening::new(SCENE);
    drop(store);
    let file = folder.path().join("silvercord.db");
    let mut bytes = fs::read(&file).unwrap();
    spoil(&mut bytes);
    fs::write(&file, &bytes).unwrap();
    let error = Store::open(folder.path(), "a test").and_then(|mut store| store.table(id).map(drop)).unwrap_err();
    assert!(fs::read(&file).unwrap() == bytes, "the file was touched");
    error
}

#[test]
fn a_damaged_file_is_reported_and_left_untouched() {
    let misspell = |bytes: &mut Vec<u8>| {
        let at = bytes.windows(7).rposition(|text| text == b"attacks").unwrap();
        bytes[at] = b'o';
    };
    let errors = [
        spoilt(Vec::clear),
        spoilt(|bytes| *bytes = b"Dear diary".repeat(99)),
        spoilt(|bytes| bytes.truncate(bytes.len() / 2)),
        spoilt(|bytes| bytes[8192..12288].fill(0xAA)),
        spoilt(misspell),
    ];
    assert!(errors.iter().all(|error| matches!(error, Error::Damaged { .. })), "{errors:?}");
}

#[test]
fn a_write_ahead_log_that_has_lost_its_file_is_left_untouched() {
    let (evening, remains) = (Evening::new(SCENE), tempfile::tempdir().unwrap());
    let log = remains.path().join("silvercord.db-wal");
    let bytes = fs::read(evening.folder.path().join("silvercord.db-wal")).unwrap();
    fs::write(&log, &bytes).unwrap();
    assert!(matches!(Store::open(remains.path(), "a test"), Err(Error::Damaged { .. })));
    // SQLite takes a file of one byte for an empty one.
    for stub in ["", "S"] {
        fs::write(remains.path().join("silvercord.db"), stub).unwrap();
        assert!(matches!(Store::open(remains.path(), "a test"), Err(Error::Damaged { .. })));
        assert!(matches!(Reader::open(remains.path()), Err(Error::Damaged { .. })));
        assert!(!bytes.is_empty() && fs::read(&log).unwrap() == bytes, "the log was touched");
    }
}

#[test]
fn a_file_from_a_newer_version_is_reported_and_left_untouched() {
    const LAST_BYTE_OF_USER_VERSION: usize = 63;
    assert!(matches!(spoilt(|bytes| bytes[LAST_BYTE_OF_USER_VERSION] = 99), Error::Newer { format: 99, .. }));
}

#[test]
fn a_second_writer_is_told_who_holds_the_folder_and_can_still_read() {
    let evening = Evening::new(SCENE);
    evening.store.set_holder("the first writer");
    let refusal = Store::open(evening.folder.path(), "the second").err().unwrap().to_string();
    assert!(refusal.contains(&format!("the first writer (process {})", std::process::id())), "{refusal}");

    let (reader, mut export) = (Reader::open(evening.folder.path()).unwrap(), Vec::new());
    reader.export(reader.find(&name("Friday")).unwrap(), &mut export).unwrap();
    assert_eq!((export, reader.host_key().unwrap()), (evening.export(), evening.store.host_key().unwrap()));
}

#[test]
fn reading_a_folder_does_not_create_it() {
    let parent = tempfile::tempdir().unwrap();
    assert_eq!(Reader::open(&parent.path().join("data")).unwrap().tables().unwrap(), []);
    assert_eq!(fs::read_dir(parent.path()).unwrap().count(), 0);
}

#[test]
fn a_table_comes_back_from_a_backup() {
    let mut evening = Evening::new(SCENE);
    let game = evening.table().game().clone();
    let backup = Reader::open(&evening.store.close().unwrap().unwrap()).unwrap();
    let mut export = Vec::new();
    backup.export(backup.find(&name("Friday")).unwrap(), &mut export).unwrap();

    let mut store = Store::open(&evening.folder.path().join("new"), "a test").unwrap();
    let id = store.restore(&export[..], None).unwrap();
    assert_eq!(store.table(id).unwrap().game(), &game);
}

#[cfg(unix)]
#[test]
fn only_the_owner_can_read_the_folder_or_anything_in_it() {
    fn shared(path: &std::path::Path) -> Vec<std::path::PathBuf> {
        let mode = std::os::unix::fs::PermissionsExt::mode(&path.metadata().unwrap().permissions());
        let inside = fs::read_dir(path).into_iter().flatten().flat_map(|item| shared(&item.unwrap().path()));
        inside.chain((mode & 0o077 != 0).then(|| path.to_owned())).collect()
    }
    let evening = Evening::new(SCENE);
    evening.store.back_up_if_due().unwrap().unwrap();
    assert_eq!(shared(evening.folder.path()), Vec::<std::path::PathBuf>::new());
}
