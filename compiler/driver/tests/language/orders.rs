//! Comparisons and indexing that the author has written, and those of `core`'s own types.

#![allow(
    clippy::derive_ord_xor_partial_ord,
    clippy::non_canonical_partial_ord_impl
)]

use crate::oracle::{agree, game, mix, refused};
use std::cmp::Ordering;
use std::ops::{Index, IndexMut};
use vblank_kit::prelude::*;

/// Its order looks at the first field alone, and its derived `Ord` at both.
#[derive(Data, Clone, Copy, PartialEq, Eq, Ord)]
struct Ranked(i32, i32);

type Alias = Ranked;

#[cart]
impl PartialOrd for Alias {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        self.0.partial_cmp(&other.0)
    }
    fn lt(&self, other: &Self) -> bool {
        self.0 < other.0
    }
    fn le(&self, other: &Self) -> bool {
        self.0 <= other.0
    }
    fn gt(&self, other: &Self) -> bool {
        self.0 > other.0
    }
    fn ge(&self, other: &Self) -> bool {
        self.0 >= other.0
    }
}

#[derive(Data, Clone, Copy)]
enum Side {
    Left,
    Right,
}

#[cart]
impl<T> Index<Side> for [T; 2] {
    type Output = T;
    fn index(&self, side: Side) -> &T {
        &self[1 - side as usize]
    }
}

#[cart]
impl<T> IndexMut<Side> for [T; 2] {
    fn index_mut(&mut self, side: Side) -> &mut T {
        &mut self[1 - side as usize]
    }
}

agree! {
    fn clamp_keeps_a_value_that_ties(a, b) {
        Ranked(a, 1).clamp(Ranked(0, 2), Ranked(b.max(0), 3)).1
    }

    fn an_array_has_an_index_of_the_authors(a, b) {
        let mut scores = [a, b];
        scores[if a < b { Side::Left } else { Side::Right }] ^= 5;
        mix([scores[Side::Left], scores[Side::Right], scores[0]])
    }

    fn comparisons_of_cores_types(a, b) {
        let (mut x, mut all) = (a, [a, b]);
        *all.iter_mut().max().unwrap() = 0;
        let truths = [u8::try_from(a) == Ok(1), (0..a) == (0..b), &mut x == &b, (a..).contains(&b), (..a).contains(&b), (..=a).contains(&b)];
        mix(truths.map(i32::from)) ^ all[0]
    }
}

#[test]
fn a_written_order_serves_only_its_own_operators() {
    #[cart]
    fn by_ord(number: i32) -> Ordering {
        Ranked(number, 1).cmp(&Ranked(0, 2))
    }
    #[cart]
    fn in_a_tuple(number: i32) -> bool {
        (0, Ranked(number, 1)) < (0, Ranked(0, 2))
    }
    refused(
        game!(|case| by_ord(case.a);),
        "Ord>::cmp",
        "Ranked(number, 1).cmp",
    );
    refused(
        game!(|case| in_a_tuple(case.a);),
        "what holds one",
        "(0, Ranked(number",
    );
}
