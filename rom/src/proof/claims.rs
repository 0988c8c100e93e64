//! What a ROM says of its loops and blocks, and how that stands against what its code shows.

use super::flow::Block;
use crate::{LoopMark, Manifest, Place};
use std::collections::{BTreeMap, BTreeSet};

/// Code that shows only some larger figure is held back by nothing but the size of a word.
const LARGEST_UNCLAIMED: u32 = 1 << 24;

/// The most trips or bytes, as the code shows it.
#[derive(Clone, Copy)]
pub(super) struct Derived {
    pub most: u32,
    /// Whether it is the least too.
    pub is_exact: bool,
}

/// The most trips or bytes, as the ROM says.
#[derive(Clone, Copy)]
pub(super) struct Claim {
    pub most: u32,
    pub is_enforced: bool,
}

/// What a bound may rest on.
#[derive(Clone, Copy)]
pub(super) enum Ruling {
    Verified(u32),
    Assumed(u32),
    /// The claim is false, or is not enforced as it says. The code shows this in its place.
    Refuted {
        claimed: u32,
        found: Option<u32>,
    },
    Unbounded,
}

impl Ruling {
    pub fn of(derived: Option<Derived>, claim: Option<Claim>) -> Self {
        let found = derived.map(|it| it.most);
        let telling = found.filter(|&most| most <= LARGEST_UNCLAIMED);
        match (found, claim) {
            (Some(most), Some(claim)) if most <= claim.most => Self::Verified(most),
            (_, Some(claim)) if claim.is_enforced || derived.is_some_and(|it| it.is_exact) => {
                Self::Refuted {
                    claimed: claim.most,
                    found: telling,
                }
            }
            (_, Some(claim)) => Self::Assumed(claim.most),
            (_, None) => telling.map_or(Self::Unbounded, Self::Verified),
        }
    }

    pub fn most(self) -> Option<u32> {
        match self {
            Self::Verified(most) | Self::Assumed(most) => Some(most),
            Self::Refuted { found, .. } => found,
            Self::Unbounded => None,
        }
    }
}

/// A ROM's notes, by address.
#[derive(Default)]
pub(super) struct Claims<'rom> {
    loops: BTreeMap<u32, (Claim, Option<&'rom Place>)>,
    blocks: BTreeMap<u32, Claim>,
    marks: BTreeMap<u32, &'rom LoopMark>,
}

impl<'rom> Claims<'rom> {
    pub fn of(manifest: &'rom Manifest) -> Self {
        let mut claims = Self::default();
        let claim = |most| Claim {
            most,
            is_enforced: false,
        };
        // Nested loops that begin at one instruction are one loop to us, with both their trips.
        for bound in &manifest.loop_bounds {
            let first = (claim(1), bound.place.as_ref());
            let (all, _) = claims.loops.entry(bound.header).or_insert(first);
            all.most = all.most.saturating_mul(bound.trips.max(1));
            all.is_enforced |= bound.is_enforced;
        }
        for block in &manifest.block_sizes {
            let all = claims.blocks.entry(block.address).or_insert(claim(0));
            all.most = all.most.max(block.most_bytes);
            all.is_enforced |= block.is_enforced;
        }
        claims.marks = (manifest.loop_marks.iter().map(|it| (it.address, it))).collect();
        claims
    }

    /// For the copy or fill at an address.
    pub fn of_block(&self, address: u32) -> Option<Claim> {
        self.blocks.get(&address).copied()
    }

    /// For the loop whose header has a note.
    pub fn of_header(&self, header: u32) -> Option<Claim> {
        Some(self.loops.get(&header)?.0)
    }

    pub fn loop_place(&self, header: u32) -> Option<Place> {
        self.loops.get(&header)?.1.cloned()
    }

    /// For the loop with this body, by its header's note or by its marks.
    pub fn of_loop(&self, blocks: &[Block], body: &[usize]) -> Option<Claim> {
        self.of_header(blocks[body[0]].start).or_else(|| {
            Some(Claim {
                most: self.marked_trips(blocks, body)?,
                is_enforced: false,
            })
        })
    }

    /// A C compiler may unroll, copy or remove a loop. So marks bound the loop that they are in only
    /// if it passes one on every way round, and does not enter their source loop anew.
    fn marked_trips(&self, blocks: &[Block], body: &[usize]) -> Option<u32> {
        let marks_in = |index: usize| {
            let marks = self.marks.range(blocks[index].start..=blocks[index].last);
            marks.map(|(_, &mark)| mark)
        };
        let marks = || body.iter().flat_map(|&index| marks_in(index));
        let entries = marks().filter(|mark| mark.trips.is_none());
        let entered = BTreeSet::from_iter(entries.map(|mark| mark.source_loop));
        let trips = |mark: &LoopMark| mark.trips.filter(|_| !entered.contains(&mark.source_loop));
        let source_loop = marks().find(|mark| trips(mark).is_some())?.source_loop;
        let is_own = |mark: &LoopMark| mark.source_loop == source_loop;
        let most = marks()
            .filter(|mark| is_own(mark))
            .filter_map(trips)
            .max()?;

        let (mut unmarked, mut leaves_unmarked) = (BTreeSet::from([body[0]]), false);
        while let Some(index) = unmarked.pop_first() {
            if marks_in(index).any(is_own) {
                continue;
            }
            for successor in blocks[index].successors.iter().map(|&it| it as usize) {
                match body.binary_search(&successor) {
                    Ok(0) => return None,
                    Ok(_) => unmarked.extend((successor > index).then_some(successor)),
                    Err(_) => leaves_unmarked = true,
                }
            }
        }
        // A test at the top runs once more than the body.
        Some(most.saturating_add(leaves_unmarked.into()).max(1))
    }
}
