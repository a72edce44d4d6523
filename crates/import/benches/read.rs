//! Reads 5,000 and 50,000 monsters in each format: `cargo bench -p silvercord-import`.

use divan::Bencher;
use divan::counter::{BytesCount, ItemsCount};
use serde_json::json;

const COUNTS: [usize; 2] = [5_000, 50_000];
const ABOUT: &str = "A stooped clerk of the undead who files the names of sleepers. It stands 7 feet tall, works in \
    pairs, and has never been known to hurry. Those it has filed wake 1d4 hours late for the rest of their lives.";
const POWER: &str = "Three times per day it can cast darkness, as a magic-user of level 5, over all within 30 feet.";

fn main() {
    divan::main();
}

fn measure(bencher: Bencher, count: usize, header: &str, monster: impl Fn(usize, usize) -> String) {
    let file: String =
        [header.to_owned()].into_iter().chain((0..count).map(|index| monster(index, 1 + index % 20))).collect();
    bencher.counter(ItemsCount::new(count)).counter(BytesCount::of_str(&file)).bench(|| {
        let import = silvercord_import::read(None, file.as_bytes());
        assert_eq!((import.beings.len(), import.problems.len()), (count, 0));
        import
    });
}

#[divan::bench(args = COUNTS, sample_count = 3)]
fn text(bencher: Bencher, count: usize) {
    measure(bencher, count, "", |index, dice| {
        format!(
            "Fog Clerk {index}\nArmor Class: 15\nHit Dice: {dice}+1* (22hp)\nNo. of Attacks: 1 quill\nDamage: 1d6\n\
             Movement: 40'\nNo. Appearing: 1d6\nSave As: Fighter: 4\nMorale: 8\nTreasure Type: C\nXP: 240\n\n\
             {ABOUT}\n{POWER}\n\n"
        )
    });
}

#[divan::bench(args = COUNTS, sample_count = 3)]
fn markdown(bencher: Bencher, count: usize) {
    measure(bencher, count, "", |index, dice| {
        format!(
            "## Fog Clerk {index}\n\n{ABOUT}\n\n| Armor Class | 4 [15] |\n| --- | --- |\n| Hit Dice | {dice}** (22hp) |\n\
             | Attacks | 1 × quill (1d6) |\n| Movement | 120’ (40’) |\n| Morale | 8 |\n\n- **Lights out:** {POWER}\n\n"
        )
    });
}

#[divan::bench(args = COUNTS, sample_count = 3)]
fn csv(bencher: Bencher, count: usize) {
    measure(bencher, count, "Monster,Number,AC,MV,HD,Atk,Dam,Align,Special\n", |index, dice| {
        format!("Fog Clerk {index},1d6,4,12,{dice}+1,1,1d6,N,\"Flight (12), Invisibility\"\n")
    });
}

#[divan::bench(args = COUNTS, sample_count = 3)]
fn foundry(bencher: Bencher, count: usize) {
    let token: serde_json::Map<_, _> = (0..80).map(|setting| (format!("setting{setting}"), json!(setting))).collect();
    measure(bencher, count, "", |index, dice| {
        let details = json!({"biography": format!("<p>{ABOUT}</p>"), "alignment": "Neutral", "morale": 8});
        let system = json!({"hp": {"hd": format!("{dice}d8+1"), "value": 22, "max": 22}, "details": details});
        let power =
            json!({"name": "Lights out", "type": "ability", "system": {"description": format!("<p>{POWER}</p>")}});
        let quill = json!({"name": "Quill", "type": "weapon", "system": {"damage": "1d6", "melee": true}});
        let actor = json!({
            "_id": format!("{index:016}"), "name": format!("Fog Clerk {index}"), "type": "monster",
            "system": system, "items": [power, quill], "prototypeToken": token,
        });
        format!("{actor}\n")
    });
}
