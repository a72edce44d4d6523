//! The store, through its public interface.

mod damage;
mod evenings;
mod exports;
mod files;
mod format;
mod logs;
mod tables;

use silvercord_rules::state::SeatId;
use silvercord_rules::{Name, Outcome, SeededDice, Viewer};
use silvercord_store::{Playable, SavedTable, Store, TableId};
use tempfile::TempDir;

const SAM: Viewer = Viewer::Seat(SeatId(1));
const SCENE: &[&str] = &[
    "seat Sam",
    "character Míra --level 10 --int 14 --wis 10 --cha 7",
    "assign Míra Sam",
    "project Míra --by magic",
    "monster Doubt --hd 10",
    "attack Míra Doubt perception --dice 15",
];

fn name(text: &str) -> Name {
    text.parse().unwrap()
}

/// A data folder with one table, called Friday.
struct Evening {
    store: Store,
    id: TableId,
    folder: TempDir,
}

impl Evening {
    fn new(lines: &[&str]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let mut store = Store::open(folder.path(), "a test").unwrap();
        store.use_dice(SeededDice::new(1));
        let id = store.create(&name("Friday")).unwrap();
        let mut evening = Self { store, id, folder };
        evening.play(lines);
        evening
    }

    fn table(&mut self) -> SavedTable<'_> {
        self.store.table(self.id).unwrap()
    }

    fn play(&mut self, lines: &[&str]) {
        let mut table = self.table();
        lines.iter().for_each(|line| drop(table.play(Viewer::Referee, line).expect(line)));
        table.commit().unwrap();
    }

    fn reopen(self) -> Self {
        drop(self.store);
        Self { store: Store::open(self.folder.path(), "a test").unwrap(), ..self }
    }

    fn export(&self) -> Vec<u8> {
        let mut export = Vec::new();
        self.store.export(self.id, &mut export).unwrap();
        export
    }
}

fn text(table: &mut impl Playable, line: &str) -> String {
    let Outcome::Reply(reply) = table.play(Viewer::Referee, line).expect(line) else { panic!("{line} got no reply") };
    reply.lines.iter().map(|told| format!("{told}\n")).collect()
}
