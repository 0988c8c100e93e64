//! Interval arithmetic on words, and how two words can be ordered.

use crate::ir::{Binary, Width};

/// The signed numbers from `low` to `high`, both included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Interval {
    pub low: i64,
    pub high: i64,
}

impl Interval {
    /// Any word.
    pub const ANY: Self = Self::new(i32::MIN as i64, i32::MAX as i64);
    pub const NATURAL: Self = Self::new(0, i32::MAX as i64);
    pub const BOOL: Self = Self::new(0, 1);

    pub const fn new(low: i64, high: i64) -> Self {
        Self { low, high }
    }

    pub fn exactly(number: impl Into<i64>) -> Self {
        let number = number.into();
        Self::new(number, number)
    }

    pub fn of_width(width: Width) -> Self {
        match width {
            Width::U8 => Self::new(0, u8::MAX.into()),
            Width::I8 => Self::new(i8::MIN.into(), i8::MAX.into()),
            Width::U16 => Self::new(0, u16::MAX.into()),
            Width::I16 => Self::new(i16::MIN.into(), i16::MAX.into()),
            Width::Word => Self::ANY,
        }
    }

    pub fn single(self) -> Option<i32> {
        (self.low == self.high).then_some(self.low as i32)
    }

    pub fn is_natural(self) -> bool {
        self.low >= 0
    }

    pub fn within(self, other: Self) -> bool {
        other.low <= self.low && self.high <= other.high
    }

    pub fn fits_word(self) -> bool {
        self.within(Self::ANY)
    }

    /// What the machine gets from arithmetic whose exact result is in this interval.
    pub fn wrapped(self) -> Self {
        if self.fits_word() { self } else { Self::ANY }
    }

    pub fn hull(self, other: Self) -> Self {
        Self::new(self.low.min(other.low), self.high.max(other.high))
    }

    pub fn meet(self, other: Self) -> Option<Self> {
        let both = Self::new(self.low.max(other.low), self.high.min(other.high));
        (both.low <= both.high).then_some(both)
    }

    /// The exact sum, which may not fit a word.
    pub fn plus(self, other: Self) -> Self {
        Self::new(
            self.low.saturating_add(other.low),
            self.high.saturating_add(other.high),
        )
    }

    /// The exact product, which may not fit a word.
    pub fn times(self, other: Self) -> Self {
        self.corners(other, i64::saturating_mul)
    }

    /// For an operation that is monotonic in each operand.
    fn corners(self, other: Self, operation: fn(i64, i64) -> i64) -> Self {
        let corner = |a, b| Self::exactly(operation(a, b));
        let side = |a| corner(a, other.low).hull(corner(a, other.high));
        side(self.low).hull(side(self.high))
    }

    /// The same words as unsigned numbers.
    pub fn unsigned(self) -> Self {
        match (self.low < 0, self.high < 0) {
            (false, _) => self,
            (true, true) => self.plus(Self::exactly(1_i64 << 32)),
            (true, false) => Self::new(0, u32::MAX.into()),
        }
    }

    /// The results of an operation.
    pub fn apply(operator: Binary, a: Self, b: Self) -> Self {
        if let (Some(a), Some(b)) = (a.single(), b.single()) {
            return Self::exactly(operator.apply(a, b));
        }
        let amounts = Self::new(0, 31);
        let shift = if b.within(amounts) { b } else { amounts };
        let natural = a.is_natural() && b.is_natural();
        let exact = match operator {
            Binary::Add => a.plus(b),
            Binary::Sub => a.plus(Self::new(-b.high, -b.low)),
            Binary::Mul => a.times(b),
            Binary::MulHigh => a.corners(b, |a, b| (a * b) >> 32),
            Binary::MulHighUnsigned => a
                .unsigned()
                .corners(b.unsigned(), |a, b| ((a as u64 * b as u64) >> 32) as i64),
            Binary::Div if b.low > 0 || b.high < 0 => a.corners(b, |a, b| a / b),
            Binary::DivUnsigned if b.low > 0 => a.unsigned().corners(b, |a, b| a / b),
            Binary::Rem if b.low > 0 => {
                Self::new(a.low.clamp(1 - b.high, 0), a.high.clamp(0, b.high - 1))
            }
            Binary::RemUnsigned if b.low > 0 => Self::new(0, a.unsigned().high.min(b.high - 1)),
            Binary::And if a.is_natural() || b.is_natural() => {
                Self::new(0, a.unsigned().high.min(b.unsigned().high))
            }
            Binary::Or | Binary::Xor if natural => Self::new(0, a.hull(b).mask()),
            Binary::And | Binary::Or | Binary::Xor => {
                let mask = Self::new(0, a.high.max(b.high).max(!a.low).max(!b.low)).mask();
                Self::new(!mask, mask)
            }
            Binary::Shl => a.corners(shift, |a, b| a << b),
            Binary::Shr => a.corners(shift, |a, b| a >> b),
            Binary::ShrUnsigned => a.unsigned().corners(shift, |a, b| a >> b),
            Binary::Div | Binary::DivUnsigned | Binary::Rem | Binary::RemUnsigned => Self::ANY,
            _ => Orders::between(a, b).decide(operator),
        };
        exact.wrapped()
    }

    /// Every bit that one of these natural numbers may have.
    pub fn mask(self) -> i64 {
        (self.high as u64 + 1).next_power_of_two() as i64 - 1
    }
}

/// A set of the five ways that two words can compare, as signed and unsigned numbers at once.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Orders(u8);

impl Orders {
    pub const ANY: Self = Self(0b11111);
    const EQUAL: u8 = 0b00001;
    const LESS: u8 = 0b00110;
    const GREATER: u8 = 0b11000;
    const BELOW: u8 = 0b01010;
    const ABOVE: u8 = 0b10100;

    /// Those in which a comparison holds.
    pub fn satisfying(operator: Binary) -> Self {
        Self(match operator {
            Binary::Eq => Self::EQUAL,
            Binary::Ne => Self::LESS | Self::GREATER,
            Binary::Lt => Self::LESS,
            Binary::Le => Self::LESS | Self::EQUAL,
            Binary::LtUnsigned => Self::BELOW,
            Binary::LeUnsigned => Self::BELOW | Self::EQUAL,
            _ => Self::ANY.0,
        })
    }

    /// Those that words from two intervals can be in.
    pub fn between(a: Interval, b: Interval) -> Self {
        let view = |a: Interval, b: Interval, less, greater| {
            let when = |possible, orders| if possible { orders } else { 0 };
            when(a.low < b.high, less)
                | when(a.high > b.low, greater)
                | when(a.meet(b).is_some(), Self::EQUAL)
        };
        let mut orders = view(a, b, Self::LESS, Self::GREATER);
        orders &= view(a.unsigned(), b.unsigned(), Self::BELOW, Self::ABOVE);
        if a.is_natural() && b.is_natural() {
            orders &= Self::EQUAL | (Self::LESS & Self::BELOW) | (Self::GREATER & Self::ABOVE);
        }
        Self(orders)
    }

    pub fn and(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    /// The same, seen from the other word.
    pub fn swapped(self) -> Self {
        Self(self.0 & Self::EQUAL | (self.0 >> 1).reverse_bits() >> 3)
    }

    pub fn implies(self, operator: Binary) -> bool {
        self.and(Self::satisfying(operator)) == self
    }

    /// What a comparison can give.
    pub fn decide(self, operator: Binary) -> Interval {
        match self.and(Self::satisfying(operator)) {
            Self(0) => Interval::exactly(0),
            both if both == self => Interval::exactly(1),
            _ => Interval::BOOL,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_result_lies_in_its_interval() {
        use Binary::*;
        let edges = [
            i32::MIN,
            i32::MIN + 1,
            -65_537,
            -33,
            -2,
            -1,
            0,
            1,
            2,
            7,
            31,
            32,
            255,
            65_536,
            i32::MAX - 1,
            i32::MAX,
        ];
        let mut dice = fastrand::Rng::with_seed(1);
        let mut pick = || {
            let mut three = [(); 3].map(|()| edges[dice.usize(..edges.len())]);
            three.sort_unstable();
            (
                Interval::new(three[0].into(), three[2].into()),
                three[dice.usize(..3)],
            )
        };
        for _ in 0..20_000 {
            let ((xs, x), (ys, y)) = (pick(), pick());
            assert!(Orders::between(xs, ys).swapped() == Orders::between(ys, xs));
            for operator in [
                Add,
                Sub,
                Mul,
                MulHigh,
                MulHighUnsigned,
                Div,
                DivUnsigned,
                Rem,
                RemUnsigned,
                And,
                Or,
                Xor,
                Shl,
                Shr,
                ShrUnsigned,
                Eq,
                Ne,
                Lt,
                LtUnsigned,
                Le,
                LeUnsigned,
            ] {
                let (result, claim) = (operator.apply(x, y), Interval::apply(operator, xs, ys));
                assert!(
                    Interval::exactly(result).within(claim),
                    "{operator:?} {x} {y} {xs:?} {ys:?}"
                );
            }
        }
    }
}
