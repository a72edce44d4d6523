//! `cargo bench -p silvercord-mindsense`

use std::{hint::black_box, time::Instant};

use divan::{Bencher, counter::BytesCount};
use silvercord_mindsense::Listener;

const MECHANICS: &str = "I'm a third-level fighter with 3/12 hp, and I keep rolling badly. ";
const ORDINARY: &str = "There are two rooms on this level, and we have 3 torches left. ";

const GIST: &str = "Okay, so Tam ducks, and that is 2d6 plus 3 points of fire damage on a failed save. ";

fn main() {
    // The phrasebook loads once in a process, so this cannot be one of the repeated benchmarks.
    let start = Instant::now();
    black_box(Listener::default().hear(MECHANICS));
    println!("first use: {:?}", start.elapsed());
    divan::main();
}

fn sentences(bencher: Bencher, sentence: &str, count: usize) {
    let thought = sentence.repeat(count);
    bencher.counter(BytesCount::of_str(&thought)).bench(|| Listener::default().hear(black_box(&thought)));
}

#[divan::bench(args = [1, 30, 1000], max_time = 1)]
fn mechanics(bencher: Bencher, count: usize) {
    sentences(bencher, MECHANICS, count);
}

#[divan::bench(args = [1, 30, 1000], max_time = 1)]
fn ordinary(bencher: Bencher, count: usize) {
    sentences(bencher, ORDINARY, count);
}

#[divan::bench(args = [1, 30, 1000], max_time = 1)]
fn gists(bencher: Bencher, count: usize) {
    sentences(bencher, GIST, count);
}

/// Numbers open more rules than any word does.
#[divan::bench(args = [1, 30, 1000], max_time = 1)]
fn numbers(bencher: Bencher, count: usize) {
    sentences(bencher, "a 1 a 2 a 3 a 4 a 5 a 6 a 7 a 8 ", count);
}
