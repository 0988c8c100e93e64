//! What a routine computes, as sums of unknowns, and the tests that its paths pass.

use super::linear::{Linear, Unknown};
use super::range::Range;
use crate::isa::{AluOp, Condition};
use std::collections::BTreeMap;
use std::ops::Index;

/// One of [`Trace::sums`].
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Sum(pub u32);

/// The last of a chain of [`Trace::facts`] that all hold.
pub(super) type Facts = Option<u32>;

/// A comparison that has held.
#[derive(Clone, Copy)]
pub(super) struct Fact {
    pub condition: Condition,
    pub sides: [Sum; 2],
    pub earlier: Facts,
}

/// Where an unknown comes from. It names only older unknowns, but for a loop's tests.
#[derive(Clone)]
pub(super) enum Origin {
    /// From outside the routine, or from memory.
    Within(Range),
    Operation(AluOp, [Sum; 2], Facts),
    /// What one of several paths brings.
    Choice(Box<[(Sum, Facts)]>),
    /// The whole trips that a loop has made since it was entered.
    Trips {
        header: usize,
        on_entry: Facts,
        /// What holds on every way back to the header, the loop's own tests first.
        on_return: Facts,
    },
}

/// What has been learnt by following a routine.
#[derive(Default)]
pub(in crate::proof) struct Trace {
    pub(super) sums: Vec<Linear>,
    pub(super) facts: Vec<Fact>,
    pub(super) origins: Vec<Origin>,
    /// Each loop's count of trips, by its header.
    pub(super) loops: BTreeMap<usize, Unknown>,
    /// The size of each copy or fill, by its block.
    pub(super) sizes: BTreeMap<usize, (Sum, Facts)>,
}

impl Trace {
    pub(super) fn add(&mut self, sum: Linear) -> Sum {
        self.sums.push(sum);
        Sum(self.sums.len() as u32 - 1)
    }

    pub(super) fn declare(&mut self, origin: Origin) -> Unknown {
        self.origins.push(origin);
        Unknown(self.origins.len() as u32 - 1)
    }

    pub(super) fn fresh(&mut self, origin: Origin) -> Sum {
        let unknown = self.declare(origin);
        self.add(unknown.into())
    }

    pub(super) fn assume(&mut self, fact: Fact) -> Facts {
        self.facts.push(fact);
        Some(self.facts.len() as u32 - 1)
    }

    pub(super) fn are_equal(&self, a: Sum, b: Sum) -> bool {
        a == b || self[a] == self[b]
    }

    /// The facts of a chain that are newer than `since`, newest first.
    pub(super) fn chain(&self, last: Facts, since: Facts) -> impl Iterator<Item = Fact> {
        std::iter::successors(last, |&index| self.facts[index as usize].earlier)
            .take_while(move |&index| Some(index) > since)
            .map(|index| self.facts[index as usize])
    }
}

impl Index<Sum> for Trace {
    type Output = Linear;

    fn index(&self, sum: Sum) -> &Linear {
        &self.sums[sum.0 as usize]
    }
}
