//! Random programs, as Rust source. Each must give what rustc's build of it gives, within its
//! proven bound. One that holds a decoy may be refused instead.
//!
//! `VBLANK_TEST_SEEDS=1000..9000` chooses the long test's programs.

mod program;

use crate::rustc::Crates;
use program::Node;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;
use std::ops::Range;
use std::{env, fs};
use vblank_rom::Rom;
use vblank_vm::{Console, Outcome, PowerOn};

const INPUTS: [(i32, i32); 6] = [
    (0, 0),
    (1, 2),
    (7, -3),
    (-128, 255),
    (65_538, 1_000_003),
    (i32::MIN, i32::MAX),
];

/// How many programs share a run of rustc.
const BATCH: usize = 100;

/// The most smaller programs that are tried at a time.
const MOST_TRIES: usize = 24;

enum Verdict {
    Agrees,
    RefusedForDecoy,
    Fails(String),
}

fn judge(programs: &[Node]) -> Vec<Verdict> {
    let (mut source, mut main) = (include_str!("batch.rs.in").to_owned(), String::new());
    for (n, program) in programs.iter().enumerate() {
        let items = program.source();
        let run = "async fn run(it: &mut crate::Case) { frame().await; it.result = script(it.a, it.b).await; frame().await; }";
        let start = "use vblank_kit::prelude::*;";
        writeln!(
            source,
            "mod p{n} {{ {start}\n{items}\n#[cart(main, id = \"p\")] {run} }}"
        )
        .unwrap();
        writeln!(
            main,
            "report({n}, p{n}::cartridge(), |a, b| Box::pin(p{n}::script(a, b)));"
        )
        .unwrap();
    }
    writeln!(
        source,
        "const INPUTS: [(i32, i32); {}] = {INPUTS:?};",
        INPUTS.len()
    )
    .unwrap();
    writeln!(
        source,
        "fn main() {{ std::panic::set_hook(Box::new(|_| {{}}));\n{main} }}"
    )
    .unwrap();
    let crates = Crates::new();
    let compiled = crates.compile(
        "batch",
        &source,
        &["--cap-lints=allow", "-Ccodegen-units=1"],
    );
    match (compiled, programs) {
        (Ok(()), _) => {}
        (Err(errors), [_]) => return vec![Verdict::Fails(errors)],
        (Err(_), _) => {
            let halves = programs.chunks(programs.len().div_ceil(2));
            return halves.flat_map(judge).collect();
        }
    }
    let answers = crates.run("batch");
    assert_eq!(answers.lines().count(), programs.len());

    let verdict = |(n, (program, answers)): (usize, (&Node, &str))| {
        let Ok(rom) = fs::read(crates.path(&format!("{n}.rom"))) else {
            let error = fs::read_to_string(crates.path(&format!("{n}.error"))).unwrap();
            let has_decoy = program.kinds().iter().any(|kind| kind.ends_with('?'));
            return match has_decoy
                && ["Rust calls `", "`usize`"]
                    .iter()
                    .any(|it| error.contains(it))
            {
                true => Verdict::RefusedForDecoy,
                false => Verdict::Fails(error),
            };
        };
        play(&Rom::parse(rom).unwrap(), answers).map_or_else(Verdict::Fails, |()| Verdict::Agrees)
    };
    (programs
        .iter()
        .zip(answers.lines())
        .enumerate()
        .map(verdict))
    .collect()
}

fn play(rom: &Rom, answers: &str) -> Result<(), String> {
    let bound = vblank_rom::prove(rom).frame.proven().unwrap();
    let (root, mut dearest) = (rom.manifest().state.as_ref().unwrap().address, 0);
    let results = INPUTS.map(|(a, b)| {
        let mut console = Console::new(rom, PowerOn::default());
        let input = [a, b].map(i32::to_le_bytes);
        console.poke(root, input.as_flattened()).unwrap();
        while console.run_frame(vblank_vm::Controls::NONE).ok()? == Outcome::Frame {
            dearest = dearest.max(console.totals().peak_cycles);
        }
        let result = console.peek(root + 8, 4).unwrap().try_into().unwrap();
        Some((i32::from_le_bytes(result), console.frame() - 2))
    });
    if format!("{results:?}") != answers {
        return Err(format!("Rust gives\n{answers}\nand the ROM\n{results:?}"));
    }
    match dearest <= bound {
        true => Ok(()),
        false => Err(format!(
            "a frame took {dearest} cycles, past its bound of {bound}"
        )),
    }
}

/// The smallest program that can be reached from this one, and still fails.
fn shrink(mut program: Node, mut fault: String) -> (Node, String) {
    let mut tries = program.singles();
    while program.size() > 1 {
        tries.sort_by_key(Node::size);
        let first_failure = tries.chunks(MOST_TRIES).find_map(|tries| {
            (tries.iter().zip(judge(tries))).find_map(|(smaller, verdict)| match verdict {
                Verdict::Fails(fault) => Some((smaller.clone(), fault)),
                _ => None,
            })
        });
        match first_failure {
            Some(smaller) => (program, fault) = smaller,
            None if tries.iter().all(|it| it.size() == 1) && program.size() > 2 => {}
            None => break,
        }
        tries = program.smaller();
    }
    (program, fault)
}

fn check(seeds: Range<u64>) {
    let (mut functions, mut refused, mut failed) = (0, 0, 0);
    let (mut finds, mut blamed) = (BTreeMap::new(), BTreeSet::new());
    for seeds in Vec::from_iter(seeds).chunks(BATCH) {
        let programs: Vec<_> = seeds.iter().map(|seed| Node::random(*seed)).collect();
        for ((seed, program), verdict) in seeds.iter().zip(&programs).zip(judge(&programs)) {
            match verdict {
                Verdict::Agrees => functions += program.functions(),
                Verdict::RefusedForDecoy => refused += 1,
                // Shrinking is slow, so a program that has a kind already blamed is only counted.
                Verdict::Fails(_) if !program.kinds().is_disjoint(&blamed) => failed += 1,
                Verdict::Fails(fault) => {
                    let (program, fault) = shrink(program.clone(), fault);
                    let (kinds, source) = (program.kinds(), program.source());
                    println!("---- seed {seed}, shrunk to {kinds:?}\n{source}\n{fault}");
                    blamed.extend(kinds.clone());
                    finds.insert(kinds, *seed);
                    failed += 1;
                }
            }
        }
        let last = seeds[seeds.len() - 1];
        println!(
            "to seed {last}: {functions} functions agree, {refused} programs with decoys are refused, {failed} fail"
        );
    }
    assert!(
        finds.is_empty(),
        "the kinds at fault, with seeds: {finds:?}"
    );
    assert!(functions > 0);
}

#[test]
fn a_few_random_programs_agree_with_rustc() {
    check(0..12);
}

#[test]
#[ignore = "takes a minute"]
fn many_random_programs_agree_with_rustc() {
    let seeds = env::var("VBLANK_TEST_SEEDS").unwrap_or("12..300".into());
    let (first, end) = seeds
        .split_once("..")
        .expect("seeds are written as `12..300`");
    check(first.parse().unwrap()..end.parse().unwrap());
}
