//! Whether anything costs more as a log grows: `cargo bench -p silvercord-store`.
//!
//! Each length leaves the most entries after its snapshot, which is the worst case for opening.

use divan::Bencher;
use silvercord_rules::state::SeatId;
use silvercord_rules::{Name, Viewer};
use silvercord_store::{Playable, Span, Store, TableId};
use tempfile::TempDir;

const LENGTHS: [u64; 2] = [255, 100_095];
const SCENE: [&str; 6] = [
    "seat Sam",
    "character Mira --level 10 --int 14 --wis 10 --cha 7",
    "assign Mira Sam",
    "project Mira --by magic",
    "monster Doubt --hd 10",
    "monster Lurker --hd 10 --hidden",
];
const FIGHT: [&str; 4] = ["attack Mira Doubt perception --dice 15", "heal Doubt 1", "harm Lurker 1", "heal Lurker 1"];

fn main() {
    divan::main();
}

fn saved(length: u64) -> (TempDir, Store, TableId) {
    let folder = tempfile::tempdir().unwrap();
    let mut store = Store::open(folder.path(), "a benchmark").unwrap();
    let id = store.create(&"Long".parse::<Name>().unwrap()).unwrap();
    let mut table = store.table(id).unwrap();
    for line in SCENE.iter().chain(FIGHT.iter().cycle()).take(length as usize) {
        table.play(Viewer::Referee, line).unwrap();
    }
    table.commit().unwrap();
    (folder, store, id)
}

#[divan::bench(args = LENGTHS, sample_count = 30)]
fn open(bencher: Bencher, length: u64) {
    let (folder, store, id) = saved(length);
    drop(store);
    bencher.bench_local(|| Store::open(folder.path(), "a benchmark").unwrap().table(id).unwrap().game().cursor());
}

#[divan::bench(args = LENGTHS, sample_count = 500)]
fn command_synced(bencher: Bencher, length: u64) {
    let (_folder, mut store, id) = saved(length);
    let (mut table, mut lines) = (store.table(id).unwrap(), FIGHT.iter().cycle());
    bencher.bench_local(|| {
        table.play(Viewer::Referee, lines.next().unwrap()).unwrap();
        table.commit().unwrap();
    });
}

#[divan::bench(args = LENGTHS, sample_count = 200, sample_size = 1)]
fn undo_synced(bencher: Bencher, length: u64) {
    let (_folder, mut store, id) = saved(length);
    let mut table = store.table(id).unwrap();
    bencher.bench_local(|| {
        table.play(Viewer::Referee, "undo").unwrap();
        table.commit().unwrap();
    });
}

#[divan::bench(args = LENGTHS)]
fn page_of_50_from_the_middle(bencher: Bencher, length: u64) {
    let (_folder, mut store, id) = saved(length);
    let (table, sam) = (store.table(id).unwrap(), Viewer::Seat(SeatId(1)));
    bencher.bench_local(|| table.page(sam, Span::Before(table.passages(sam) / 2), 50).unwrap());
}
