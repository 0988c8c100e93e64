//! Memory does not grow with the number of replays, or with their length.
#![cfg(target_os = "linux")]

use std::{num::NonZero, thread::available_parallelism};

use vblank_vm::replay::{Hashes, Mark, Section, Track};

use crate::support::{
    Ran, Scratch,
    toy::{HEAD, Toy},
};

const TEN_HOURS: u64 = 10 * 60 * 60 * 60;

/// Runs `vblank` with so many MiB to write in, for two cores.
fn within(scratch: &Scratch, mebibytes: usize, arguments: &str) -> Ran {
    let more_cores = available_parallelism()
        .map_or(0, NonZero::get)
        .saturating_sub(2);
    let limit = (mebibytes + 6 * more_cores) << 10;
    scratch.shell(&format!("ulimit -d {limit} && vblank {arguments}"))
}

#[test]
fn four_hundred_failing_replays_take_little_memory() {
    let scratch = Toy::default().beside("1\nexpect x == 0\n");
    for number in 0..400 {
        let path = scratch.path(&format!("{number}.replay"));
        std::fs::write(path, format!("{HEAD}1\nexpect x == 1\n")).unwrap();
    }
    within(&scratch, 20, "test")
        .exits(1)
        .says("400 of 401 replays did not pass");
}

#[test]
fn a_hash_file_is_never_held_whole() {
    let (mut hashes, mut track, mut text) = (Hashes::default(), Track::default(), Vec::new());
    track.frames = TEN_HOURS;
    Section::ALL
        .into_iter()
        .for_each(|it| hashes.set_track(it, track));
    let mut marks = (0..2).cycle().map(Mark);
    hashes
        .write(&mut text, &mut |_| Ok(marks.next().unwrap()))
        .unwrap();
    let scratch = Toy::default().beside("5\n");
    within(scratch.write("a.hashes", text), 16, "test")
        .exits(1)
        .says("frame 1: first difference");
}

#[test]
#[ignore = "slow; plays ten hours, twice"]
fn ten_hours_are_blessed_and_checked_in_little_memory() {
    let toy = Toy {
        more_watches: &["ticks"],
        ..Toy::default()
    };
    let scratch =
        toy.beside(&"1 right down a start\n1 left down a select\n".repeat(TEN_HOURS as usize / 2));
    within(&scratch, 60, "test --bless").exits(0);
    within(&scratch, 60, "test")
        .exits(0)
        .says("2,160,000 frames");
}
