//! Says which of the watched values differs.
//!
//! A mark for every value in every frame would make a hash file large. So the values take turns,
//! three to a frame, and each says how it has changed since its last turn.

use std::collections::HashMap;

use vblank_rom::Rom;
use vblank_vm::{Console, replay::Mark, watch::Leaves};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::words::quoted;

const PER_FRAME: usize = 3;
const DIGIT_BITS: u32 = Mark::BITS / PER_FRAME as u32;
const LARGEST_DIGIT: u32 = (1 << DIGIT_BITS) - 1;

/// What each watched value has been so far.
pub(super) struct History {
    leaves: Leaves,
    frames: u64,
    now: Vec<u64>,
    before: Vec<u64>,
    /// A hash of each one's changes, and of their frames.
    changes: Vec<u64>,
}

impl History {
    pub fn new(rom: &Rom) -> Self {
        let leaves = Leaves::new(&rom.manifest().watches);
        let zeros = vec![0; leaves.names().len()];
        Self {
            leaves,
            frames: 0,
            now: zeros.clone(),
            before: zeros.clone(),
            changes: zeros,
        }
    }

    pub fn push_frame(&mut self, console: &Console) {
        self.frames += 1;
        std::mem::swap(&mut self.now, &mut self.before);
        self.leaves.hash(console, &mut self.now);
        for ((now, before), changes) in self.now.iter().zip(&self.before).zip(&mut self.changes) {
            if now != before {
                let change = [self.frames, *now].map(u64::to_le_bytes);
                *changes = xxh3_64_with_seed(change.as_flattened(), *changes);
            }
        }
    }

    /// What the hash file says of each.
    pub fn lines(&self) -> Vec<(String, u64)> {
        let names = self.leaves.names().iter().cloned();
        names.zip(self.changes.iter().copied()).collect()
    }
}

/// An order in which values take turns.
pub(super) struct Rota {
    /// Each one's place in the history, if it is there, and its changes as of its last turn.
    seats: Vec<(Option<usize>, u64)>,
}

impl Rota {
    /// The ROM's own order.
    pub fn of(history: &History) -> Self {
        Self {
            seats: (0..history.now.len()).map(|leaf| (Some(leaf), 0)).collect(),
        }
    }

    /// How many frames a round takes.
    fn round(&self) -> u64 {
        self.seats.len().div_ceil(PER_FRAME).max(1) as u64
    }

    fn first_seat(&self, frame: u64) -> usize {
        ((frame - 1) % self.round()) as usize * PER_FRAME
    }

    /// The mark of the frame that was last pushed.
    pub fn turn(&mut self, history: &History) -> Mark {
        let first = self.first_seat(history.frames);
        Mark((first..first + PER_FRAME).fold(0, |mark, seat| {
            let digit = match self.seats.get_mut(seat) {
                Some((Some(leaf), told)) if *told != history.changes[*leaf] => {
                    *told = history.changes[*leaf];
                    1 + (*told % u64::from(LARGEST_DIGIT)) as u32
                }
                _ => 0,
            };
            mark << DIGIT_BITS | digit
        }))
    }
}

/// Holds each value of a run against the blessed one of its name.
pub(super) struct Suspects {
    blessed: Vec<(String, u64)>,
    /// In the order of `blessed`.
    rota: Rota,
    /// The turn at which each was first seen to differ.
    caught_at: Vec<Option<u64>>,
}

/// Why the watches' hash differs.
pub(super) struct Findings {
    /// How the set of watches has changed, if it has.
    pub rearrangement: Option<String>,
    /// Which of those that remain differ.
    pub differing: Option<String>,
}

impl Suspects {
    pub fn new(blessed: &[(String, u64)], history: &History) -> Self {
        let names = history.leaves.names();
        let mut unseated: HashMap<_, _> = names.iter().zip(0..).collect();
        let mut seats = Vec::from_iter(blessed.iter().map(|(name, _)| (unseated.remove(name), 0)));
        // As many have come as have gone, so they may only have been renamed.
        if names.len() == seats.len() {
            let mut unseated = names.iter().filter_map(|name| unseated.remove(name));
            for (leaf, _) in seats.iter_mut().filter(|(leaf, _)| leaf.is_none()) {
                *leaf = unseated.next();
            }
        }
        Self {
            blessed: blessed.into(),
            caught_at: vec![None; seats.len()],
            rota: Rota { seats },
        }
    }

    /// Takes the blessed mark of the frame that was last pushed.
    pub fn compare(&mut self, history: &History, Mark(blessed): Mark) {
        let differences = self.rota.turn(history).0 ^ blessed;
        let seats = self
            .caught_at
            .iter_mut()
            .skip(self.rota.first_seat(history.frames));
        for (caught_at, place) in seats.zip((0..PER_FRAME as u32).rev()) {
            if differences >> (place * DIGIT_BITS) & LARGEST_DIGIT != 0 {
                caught_at.get_or_insert(history.frames);
            }
        }
    }

    /// Explains a difference that began at `parted_at`, in a run that was blessed for so many frames.
    pub fn findings(&self, history: &History, parted_at: u64, frames: u64) -> Findings {
        let names = history.leaves.names();
        let (mut gone, mut kept, mut differing) = (Vec::new(), Vec::new(), Vec::new());
        for (seat, (name, changes)) in self.blessed.iter().enumerate() {
            let leaf = self.rota.seats[seat].0;
            let ends_apart =
                |&leaf: &usize| history.frames == frames && history.changes[leaf] != *changes;
            let caught_at = self.caught_at[seat].or(leaf.filter(ends_apart).map(|_| frames));
            // One of another name that differs from the start has taken its place.
            let is_another = |leaf: usize| {
                names[leaf] != *name && caught_at.is_some_and(|at| at <= self.rota.round())
            };
            match leaf.filter(|&leaf| !is_another(leaf)) {
                Some(leaf) => {
                    kept.push(leaf);
                    differing.extend(caught_at.map(|at| (at, names[leaf].as_str())));
                }
                None if *changes != 0 => gone.push(name.as_str()),
                None => {}
            }
        }
        // What never had a value, like a field of a variant that is not reached, changes no hash.
        let is_new = |leaf: &usize| history.changes[*leaf] != 0 && !kept.contains(leaf);
        let new = Vec::from_iter(
            (0..names.len())
                .filter(is_new)
                .map(|leaf| names[leaf].as_str()),
        );
        let mut clauses = Vec::new();
        if !new.is_empty() {
            clauses.push(format!("added {}", quoted(&new)));
        }
        if !gone.is_empty() {
            clauses.push(format!("removed {}", quoted(&gone)));
        }
        if !kept.is_sorted() {
            clauses.push("changed their order".into());
        }
        Findings {
            rearrangement: (!clauses.is_empty()).then(|| clauses.join("; ")),
            differing: self.describe(differing, parted_at),
        }
    }

    fn describe(&self, mut differing: Vec<(u64, &str)>, parted_at: u64) -> Option<String> {
        differing.sort_by_key(|&(at, _)| at);
        // Every value has had a turn by then, so the cause is among them.
        let round_end = differing.first()?.0.max(parted_at + self.rota.round() - 1);
        let (first, later) = differing.split_at(differing.partition_point(|it| it.0 <= round_end));
        let listed = |part: &[(u64, &str)]| quoted(&Vec::from_iter(part.iter().map(|it| it.1)));
        let (by, verb) = (
            first.last()?.0,
            if first.len() == 1 {
                "differs"
            } else {
                "differ"
            },
        );
        let mut text = format!("{} {verb}", listed(first));
        if by > parted_at {
            text += &format!(" by frame {by}");
        }
        if !later.is_empty() {
            text += &format!("; later, {}", listed(later));
        }
        Some(text)
    }
}
