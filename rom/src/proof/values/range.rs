//! Sets of words that are next to one another, counting on from the greatest to zero.

use crate::isa::{AluOp, Condition};

const WORDS: i64 = 1 << 32;

/// The words that some integer from `low` to `high` wraps to. So one range can be read as signed or
/// as unsigned, and arithmetic on it needs no care for overflow.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Range {
    pub low: i64,
    pub high: i64,
}

impl Range {
    pub const UNSIGNED: Self = Self {
        low: 0,
        high: u32::MAX as i64,
    };
    pub const SIGNED: Self = Self {
        low: i32::MIN as i64,
        high: i32::MAX as i64,
    };
    pub const ANY: Self = Self::SIGNED;

    /// Keeps the numbers small, so that no product of two overflows.
    pub fn new(low: i128, high: i128) -> Self {
        if high - low >= i128::from(WORDS) - 1 {
            return Self::ANY;
        }
        let start = i64::from(low as i32);
        Self {
            low: start,
            high: start + (high - low) as i64,
        }
    }

    pub fn exactly(number: i32) -> Self {
        Self::new(number.into(), number.into())
    }

    pub fn up_to(most: i64) -> Self {
        Self::new(0, most.into())
    }

    /// The integers among which a comparison orders words.
    pub fn domain(condition: Condition) -> Self {
        match condition {
            Condition::Lt | Condition::Ge => Self::SIGNED,
            _ => Self::UNSIGNED,
        }
    }

    pub fn width(self) -> i64 {
        self.high - self.low
    }

    /// The same words, starting at `floor` or as soon after it as can be.
    fn starting_from(self, floor: i64) -> Self {
        let low = floor + (self.low - floor).rem_euclid(WORDS);
        Self {
            low,
            high: low + self.width(),
        }
    }

    /// The least and greatest that its words are as integers of a domain.
    pub fn within(self, domain: Self) -> Self {
        let moved = self.starting_from(domain.low);
        if moved.high > domain.high {
            domain
        } else {
            moved
        }
    }

    pub fn most(self) -> u32 {
        self.within(Self::UNSIGNED).high as u32
    }

    pub fn plus(self, other: Self) -> Self {
        Self::new(
            (self.low + other.low).into(),
            (self.high + other.high).into(),
        )
    }

    pub fn times(self, other: Self) -> Self {
        let by = |mine: i64| [other.low, other.high].map(|it| i128::from(it) * i128::from(mine));
        let ([a, b], [c, d]) = (by(self.low), by(self.high));
        Self::new(a.min(b).min(c).min(d), a.max(b).max(c).max(d))
    }

    /// A range with every word of either.
    pub fn or(self, other: Self) -> Self {
        let stretch = |first: Self, second: Self| {
            let high = second.starting_from(first.low).high.max(first.high);
            Self::new(first.low.into(), high.into())
        };
        stretch(self, other).narrower(stretch(other, self))
    }

    /// A range with every word that is in both, if any is. What they share begins where one of them does.
    pub fn and(self, other: Self) -> Option<Self> {
        let from_start = |inner: Self, outer: Self| {
            let inner = inner.starting_from(outer.low);
            let high = inner.high.min(outer.high);
            (inner.low <= high).then(|| Self::new(inner.low.into(), high.into()))
        };
        match (from_start(self, other), from_start(other, self)) {
            (Some(_), Some(_)) => Some(other.narrower(self)),
            (one, another) => one.or(another),
        }
    }

    fn narrower(self, other: Self) -> Self {
        std::cmp::min_by_key(self, other, |range| range.width())
    }

    /// Leaves a word out, if it is at an end.
    pub fn without(self, word: i32) -> Self {
        let [first, last] = [self.low, self.high].map(|end| i64::from(end as i32 == word));
        match self.width() {
            0 => self,
            _ => Self::new((self.low + first).into(), (self.high - last).into()),
        }
    }

    /// What can be on one side of a comparison that holds, when this is on the other.
    pub fn opposite(self, condition: Condition, is_on_right: bool) -> Self {
        let domain = Self::domain(condition);
        let Self { low, high } = self.within(domain);
        let (low, high) = match (condition, is_on_right) {
            (Condition::Eq, _) => return self,
            (Condition::Ne, _) => return Self::ANY,
            (Condition::Lt | Condition::Ltu, true) => (domain.low, high - 1),
            (Condition::Lt | Condition::Ltu, false) => (low + 1, domain.high),
            (Condition::Ge | Condition::Geu, true) => (low, domain.high),
            (Condition::Ge | Condition::Geu, false) => (domain.low, high),
        };
        Self::new(low.into(), high.max(low).into())
    }

    /// What an operation that is not linear can give.
    pub fn apply(op: AluOp, left: Self, right: Self) -> Self {
        let [a, b] = [left, right].map(|range| range.within(Self::UNSIGNED));
        let shifted = |it: Self| {
            Self::new(
                (it.low >> (b.low & 31)).into(),
                (it.high >> (b.low & 31)).into(),
            )
        };
        match op {
            AluOp::Mul => left.times(right),
            AluOp::And => Self::up_to(a.high.min(b.high)),
            AluOp::Or | AluOp::Xor => {
                Self::up_to(((a.high | b.high) as u64 + 1).next_power_of_two() as i64 - 1)
            }
            AluOp::Slt | AluOp::Sltu => Self::up_to(1),
            AluOp::Srl if b.width() == 0 => shifted(a),
            AluOp::Sra if b.width() == 0 => shifted(left.within(Self::SIGNED)),
            AluOp::Divu if b.low > 0 => Self::new((a.low / b.high).into(), (a.high / b.low).into()),
            AluOp::Remu if b.low > 0 => Self::up_to(a.high.min(b.high - 1)),
            _ => Self::ANY,
        }
    }
}

#[test]
fn every_result_is_in_the_range_that_is_given_for_it() {
    const EDGES: [i32; 6] = [0, -1, i32::MIN, i32::MAX, 31, 256];
    let mut rng = fastrand::Rng::with_seed(1);
    let number = |rng: &mut fastrand::Rng| match rng.usize(..8) {
        index @ 0..6 => EDGES[index].wrapping_add(rng.i32(-2..3)),
        _ => rng.i32(..),
    };
    let around = |word: i32, rng: &mut fastrand::Rng| {
        let mut reach = || i128::from(rng.u32(..).checked_shr(rng.u32(..50)).unwrap_or(0));
        Range::new(i128::from(word) - reach(), i128::from(word) + reach())
    };
    for _ in 0..50_000 {
        let (a, b) = (number(&mut rng), number(&mut rng));
        let [left, again, right] = [a, a, b].map(|word| around(word, &mut rng));
        let check = |range: Range, word: i32| {
            let is_in = (i64::from(word) - range.low).rem_euclid(WORDS) <= range.width();
            assert!(
                is_in,
                "{word} is not in {range:?}: {left:?} {again:?} {right:?}"
            );
        };
        check(left.and(again).unwrap(), a);
        check(left.or(right), a);
        check(left.or(right), b);
        check(left.plus(right), a.wrapping_add(b));
        if a != b {
            check(left.without(b), a);
        }
        for op in AluOp::ALL {
            check(
                Range::apply(op, left, right),
                op.apply(a as u32, b as u32) as i32,
            );
        }
        for condition in Condition::ALL {
            if condition.holds(a as u32, b as u32) {
                check(right.opposite(condition, true), a);
                check(left.opposite(condition, false), b);
            }
        }
    }
}
