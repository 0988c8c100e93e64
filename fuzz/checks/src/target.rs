//! A check and its seeds, and the damage that `cargo test` does to them.

use fastrand::Rng;
use std::{fs, panic, path::Path};

/// A property of every input to one reader.
pub struct Target {
    pub(crate) name: &'static str,
    /// Panics if the property fails, and says whether the input was taken rather than refused.
    pub(crate) check: fn(&[u8]) -> bool,
    pub(crate) seeds: fn() -> Vec<Vec<u8>>,
    /// Pieces to splice into a text. A binary input has none, and is damaged in place.
    pub(crate) words: &'static [&'static str],
}

impl Target {
    /// Panics if the input breaks the property.
    pub fn check(&self, input: &[u8]) {
        (self.check)(input);
    }

    /// Puts the seeds where `cargo fuzz` keeps this target's corpus.
    pub fn write_seeds(&self) {
        let corpus = Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name("corpus");
        let folder = corpus.join(self.name);
        fs::create_dir_all(&folder).expect("the corpus is writable");
        for (number, seed) in (self.seeds)().iter().enumerate() {
            fs::write(folder.join(format!("seed-{number}")), seed).expect("the corpus is writable");
        }
    }

    /// Checks sound inputs, and then damaged copies. `VBLANK_SOAK` multiplies the cases.
    pub fn try_damaged(&self, sound: &[Vec<u8>], cases: u64) {
        for (number, input) in sound.iter().enumerate() {
            assert!((self.check)(input), "seed {number} was refused");
        }
        let (cases, mut taken) = (vblank_test_support::small_programs::seeds(cases), 0);
        for case in cases.clone() {
            let rng = &mut Rng::with_seed(case);
            let mut input = sound[rng.usize(..sound.len())].clone();
            // Little of a text can be changed without breaking it.
            let most_changes = if self.words.is_empty() { 5 } else { 3 };
            for _ in 0..rng.usize(1..=most_changes) {
                self.damage(&mut input, rng);
            }
            let outcome = panic::catch_unwind(|| (self.check)(&input));
            let shown = input.escape_ascii();
            taken += u64::from(outcome.unwrap_or_else(|_| panic!("case {case}: b\"{shown}\"")));
        }
        // Damage that was always refused would test only the first steps of a reader.
        assert!(taken > cases.end / 20, "{taken} of {} taken", cases.end);
    }

    fn damage(&self, input: &mut Vec<u8>, rng: &mut Rng) {
        let Some(at) = rng.choice(0..input.len()) else {
            return;
        };
        let up_to = |length: usize| at..input.len().min(at + length);
        if let Some(word) = rng.choice(self.words) {
            input.splice(up_to(rng.usize(..3)), word.bytes());
            return;
        }
        let word = up_to(4);
        match rng.u8(..4) {
            0 => input[word].fill(if rng.bool() { 0 } else { 0xff }),
            1 => input[at] = rng.u8(..),
            _ => input[at] ^= 1 << rng.u8(..8),
        }
    }

    #[cfg(test)]
    pub(crate) fn try_damaged_seeds(&self, cases: u64) {
        self.try_damaged(&(self.seeds)(), cases);
    }
}
