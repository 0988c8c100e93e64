//! Which lines of a game its replays ran, in lcov's format.

use std::{
    collections::BTreeMap,
    fmt::Write,
    path::{Path, PathBuf},
};

use vblank_harness::{Coverage, words::shown};
use vblank_project::Project;
use vblank_rom::{
    Grouped, Rom,
    isa::{INSTRUCTION_BYTES, Instruction, Reg},
};

use crate::{
    failure::{Failure, Outcome},
    game::Game,
};

/// How often each line ran, by file and line. Only lines that became code are in it.
#[derive(Default)]
pub struct Lines(BTreeMap<PathBuf, BTreeMap<u32, u64>>);

/// A ROM, and where each of the files that it names is, if that is the game's own.
pub struct Sources {
    rom: Rom,
    paths: Vec<Option<PathBuf>>,
}

impl Sources {
    pub fn find(game: &Game, rom: &Rom) -> Outcome<Self> {
        // Cargo is asked only about folders that may be built, as it obeys settings in them.
        let (folder, trusted) = match game {
            Game::Project(project) => {
                let libraries = project.own_libraries().iter().map(PathBuf::as_path);
                (
                    project.folder(),
                    Vec::from_iter(libraries.chain([project.folder()])),
                )
            }
            Game::File(path) => (path.parent().unwrap_or(path), vec![Path::new(".")]),
            Game::Bundled(..) | Game::Found(_) => (Path::new("."), vec![Path::new(".")]),
        };
        let crates = BTreeMap::from_iter(trusted.into_iter().flat_map(Project::workspace_members));
        let locate = |name: &String| {
            // A game in Rust names a file by its crate, and one in C from where it was compiled.
            let (first, rest) = name.split_once('/').unwrap_or((name, ""));
            if ["vblank-kit", "start.c", "vblank.h", ""].contains(&first) {
                return None;
            }
            let path = crates
                .get(first)
                .map_or_else(|| folder.join(name), |it| it.join(rest));
            path.canonicalize().ok()
        };
        let paths = Vec::from_iter(rom.lines().files.iter().map(locate));
        if paths.iter().all(Option::is_none) {
            return Err(Failure::bad_input(format_args!(
                "--coverage needs the source of `{}`, and a ROM with its lines; give its project \
                 with --game, and compile a game in C with -g",
                rom.manifest().id
            )));
        }
        Ok(Self {
            rom: rom.clone(),
            paths,
        })
    }
}

/// How surely an instruction's running shows that its line ran. An optimiser moves a constant out of
/// a branch that is never taken, and never a store.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Evidence {
    Constant,
    Value,
    Effect,
}

impl Evidence {
    fn of(instruction: Instruction) -> Self {
        use Instruction::{Auipc, Load, Lui, Op, OpImm};
        match instruction {
            Lui { .. } | Auipc { .. } | OpImm { rs1: Reg::ZERO, .. } => Self::Constant,
            OpImm { .. } | Op { .. } | Load { .. } => Self::Value,
            _ => Self::Effect,
        }
    }
}

impl Lines {
    pub fn add(&mut self, Sources { rom, paths }: &Sources, coverage: &Coverage) {
        let (runs, rows, code) = (coverage.runs(rom), &rom.lines().rows, rom.code());
        let ends = rows.iter().map(|row| {
            let next = rows.get(rows.partition_point(|it| it.address <= row.address));
            next.map_or(code.end(), |next| next.address)
        });
        // A line ran as often as the busiest of its most telling instructions did.
        let mut witnesses = BTreeMap::new();
        for (row, end) in rows.iter().zip(ends).filter(|(row, _)| row.line != 0) {
            let Some(Some(path)) = paths.get(row.file as usize) else {
                continue;
            };
            let addresses = row.address.max(code.start)..end.min(code.end());
            for address in addresses.step_by(INSTRUCTION_BYTES as usize) {
                let runs = runs.get(((address - code.start) / INSTRUCTION_BYTES) as usize);
                let witness = (
                    rom.instruction_at(address).map(Evidence::of),
                    runs.copied().unwrap_or(0),
                );
                let best = witnesses.entry((path, row.line)).or_insert(witness);
                *best = witness.max(*best);
            }
        }
        for ((path, line), (_, runs)) in witnesses {
            *self
                .0
                .entry(path.clone())
                .or_default()
                .entry(line)
                .or_default() += runs;
        }
    }

    pub fn lcov(&self) -> String {
        let mut text = String::new();
        for (path, lines) in &self.0 {
            let _ = writeln!(text, "TN:\nSF:{}", shown(path));
            for (line, runs) in lines {
                let _ = writeln!(text, "DA:{line},{runs}");
            }
            let _ = writeln!(
                text,
                "LF:{}\nLH:{}\nend_of_record",
                lines.len(),
                hits(lines)
            );
        }
        text
    }

    pub fn summary(&self) -> String {
        let all = self.0.values().map(BTreeMap::len).sum::<usize>() as u64;
        let hit = self.0.values().map(hits).sum::<usize>() as u64;
        // Rounded down, so that 100% means all.
        let share = (1000 * hit / all.max(1)) as f64 / 10.0;
        format!(
            "the replays ran {} of {} lines: {share:.1}%",
            Grouped(hit),
            Grouped(all)
        )
    }
}

fn hits(lines: &BTreeMap<u32, u64>) -> usize {
    lines.values().filter(|&&runs| runs > 0).count()
}
