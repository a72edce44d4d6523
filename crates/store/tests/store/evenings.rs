//! Recaps by evening.

use silvercord_rules::{Code, Outcome, Viewer};
use silvercord_store::{Playable, Reader};

use crate::{Evening, SAM};

/// Plays each list of lines a week after the one before.
fn weekly(weeks: &[&[&str]]) -> Evening {
    let mut evening = Evening::new(&[]);
    let db = rusqlite::Connection::open(evening.folder.path().join("silvercord.db")).unwrap();
    db.set_db_config(rusqlite::config::DbConfig::SQLITE_DBCONFIG_ENABLE_TRIGGER, false).unwrap();
    for lines in weeks {
        db.execute("UPDATE entries SET saved_at = saved_at - 7 * 24 * 3600", []).unwrap();
        evening.play(lines);
    }
    evening
}

fn recap(evening: &mut Evening, viewer: Viewer, line: &str) -> String {
    let Ok(Outcome::Reply(reply)) = evening.table().play(viewer, line) else { panic!("{line} was not answered") };
    reply.lines.iter().map(|told| told.text.as_str()).collect::<Vec<_>>().join("\n")
}

#[test]
fn a_recap_can_be_of_one_evening() {
    let mut evening = weekly(&[&["narrate Dusk", "monster Gnat --hd 1"], &["undo", "narrate Dawn"]]);
    let [first, last] = ["1", "last"].map(|it| recap(&mut evening, Viewer::Referee, &format!("recap --evening {it}")));
    assert!(first.starts_with("# Friday, evening 1, ") && first.contains("Dusk"), "{first}");
    assert!(!first.contains("Dawn") && !first.contains("Gnat"), "{first}");
    assert!(last.contains("evening 2") && last.contains("Dawn") && !last.contains("Dusk"), "{last}");
    assert_eq!(evening.table().play(Viewer::Referee, "recap --evening 3").unwrap_err().code, Code::BadValue);
}

#[test]
fn an_evening_of_secret_preparation_is_none_of_a_players() {
    let mut evening = weekly(&[&["seat Sam", "narrate Dusk"], &["monster Lurker --hd 1 --hidden"], &["narrate Dawn"]]);
    assert!(recap(&mut evening, SAM, "recap --evening 2").contains("Dawn"));
    let reader = Reader::open(evening.folder.path()).unwrap();
    assert_eq!([SAM, Viewer::Referee].map(|viewer| reader.evenings(evening.id, viewer).unwrap().len()), [2, 3]);
}
