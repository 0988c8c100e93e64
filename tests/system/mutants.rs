//! Changes to one instruction of `maze`: `vblank test` must fail each that shows.

use std::{fs, path::PathBuf};

use vblank_harness::{ReplayFile, Rom};
use vblank_rom::isa::{INSTRUCTION_BYTES, Instruction};
use vblank_vm::{Executed, Outcome, watch};

use crate::support::{Scratch, repository};

/// Whether the builds ever differ, by the values themselves and by no hash.
fn shows(roms: [&Rom; 2], file: &ReplayFile) -> bool {
    let [mut old, mut new] = roms.map(|rom| file.start(rom).unwrap());
    file.replay().inputs().any(|controls| {
        old.run_frame(controls) != new.run_frame(controls)
            || watch::all(&old) != watch::all(&new)
            || old.samples() != new.samples()
            || old.picture() != new.picture()
    })
}

fn try_mutants(count: usize, replays: &[&str]) {
    let scratch = Scratch::new();
    scratch.vblank("build maze -o maze.rom").exits(0);
    let rom = Rom::parse(fs::read(scratch.path("maze.rom")).unwrap()).unwrap();
    let code = rom.read(rom.code().start, rom.code().size).unwrap();
    let offset = rom
        .bytes()
        .windows(code.len())
        .position(|it| it == code)
        .unwrap();
    let path = |name| PathBuf::from(format!("tests/replays/maze/{name}.replay"));
    let files = replays
        .iter()
        .map(|name| ReplayFile::open(&repository().join(path(name))));
    let files = Vec::from_iter(files.map(Result::unwrap));

    // Each instruction that runs, with the first replay that runs it.
    let mut runners = vec![None; code.len() / INSTRUCTION_BYTES as usize];
    for file in &files {
        let (mut console, start) = (file.start(&rom).unwrap(), rom.code().start);
        let mut note = |executed: &Executed| {
            runners[((executed.pc - start) / INSTRUCTION_BYTES) as usize].get_or_insert(file);
        };
        for controls in file.replay().inputs() {
            assert_eq!(
                console.run_frame_observed(controls, &mut note),
                Ok(Outcome::Frame)
            );
        }
    }
    let run = Vec::from_iter(
        (0..)
            .zip(runners)
            .filter_map(|(index, file)| Some((index, file?))),
    );

    // Unless the ROM itself passes, every mutant would fail for nothing.
    let test = |rom, replay: &ReplayFile| {
        let replay = replay.path().to_str().unwrap();
        crate::support::vblank(&scratch.path(""), &["test", "--game", rom, replay])
    };
    for file in &files {
        test("maze.rom", file).exits(0);
    }

    let (mut dice, mut failed) = (fastrand::Rng::with_seed(17), 0);
    for _ in 0..count {
        let (index, file) = run[dice.usize(..run.len())];
        let mut bytes = rom.bytes().to_vec();
        let word = &mut bytes[offset..].as_chunks_mut().0[index];
        let old = u32::from_le_bytes(*word);
        let mut flips = std::iter::repeat_with(|| old ^ 1 << dice.u32(..32));
        *word = flips
            .find(|&new| Instruction::decode(new).is_some())
            .unwrap()
            .to_le_bytes();
        scratch.write("mutant.rom", &bytes);
        let ran = test("mutant.rom", file);
        if ran.status == 0 {
            assert!(
                !shows([&rom, &Rom::parse(bytes).unwrap()], file),
                "instruction {index}"
            );
        } else {
            ran.exits(1);
            failed += 1;
        }
    }
    println!("{failed} of {count} mutants fail; the rest change nothing");
    assert!(failed > count / 2);
}

#[test]
#[ignore = "slow; tests 200 builds"]
fn every_mutant_that_shows_fails() {
    try_mutants(200, &["lose", "win"]);
}
