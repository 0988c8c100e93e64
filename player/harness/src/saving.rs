//! Writes a harness's replay, in the place only of one that a harness wrote and nobody has changed.
//!
//! Such a replay is blessed and given `allow` lines afterwards, which would break an output's usual
//! seal. So it has a seal of its own, which leaves those lines out.

use std::path::Path;

use vblank_rom::decode_text;
use vblank_vm::replay::{Allowance, Replay, Step};
use xxhash_rust::xxh3::xxh3_64;

use crate::{Error, read_file, write_file};

const MARK: &str = "a harness replaces this file unless you change it: ";

pub(crate) fn save(path: &Path, mut replay: Replay) -> Result<(), Error> {
    let seal = seal_of(&replay.to_string());
    if path.metadata().is_ok_and(|old| old.len() > 0) {
        let bytes = read_file(path, Replay::MAX_BYTES)?;
        let text = decode_text(&bytes);
        let old_seal = seal_of(&text);
        let loses_nothing = old_seal == seal || text.contains(&old_seal);
        let Some(old) = Replay::parse(&bytes).ok().filter(|_| loses_nothing) else {
            let problem = "no harness wrote this file, or it has been changed since; choose \
                           another name, or remove it first";
            return Err(Error::at(path, problem));
        };
        (replay.is_blessed, replay.header.allowed) = (old.is_blessed, old.header.allowed);
    }
    replay.push_step(Step::Comment(seal.into()));
    let text = replay.to_string();
    Replay::parse(text.as_bytes()).map_err(|error| Error::at(path, error))?;
    write_file(path, text.as_bytes())
}

fn seal_of(text: &str) -> String {
    let allowances = Allowance::ALL.map(|it| it.to_string());
    let is_sealed = |line: &&str| {
        let is_a_seal = line
            .strip_prefix("# ")
            .is_some_and(|it| it.starts_with(MARK));
        // An `allow` line raises the version in the heading.
        let is_heading = line.trim_end_matches(|c: char| c.is_ascii_digit()) == "vblank-replay ";
        let is_kept = *line == Replay::BLESSED_LINE || allowances.iter().any(|it| it == line);
        !(is_a_seal || is_heading || is_kept || line.is_empty())
    };
    let sealed = Vec::from_iter(text.lines().filter(is_sealed)).join("\n");
    format!("{MARK}{:016x}", xxh3_64(sealed.as_bytes()))
}
