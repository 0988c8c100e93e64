//! Words as sums of unknowns. All arithmetic wraps, as the machine's does, so it is exact.

/// A word that is not known, but that is the same wherever it is named. Later ones are greater.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Unknown(pub u32);

const MOST_TERMS: usize = 5;

/// A constant plus a multiple of each of a few unknowns.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Linear {
    pub constant: i32,
    /// In order, with no factor of zero but in the places that are left over.
    terms: [(Unknown, i32); MOST_TERMS],
}

impl From<Unknown> for Linear {
    fn from(unknown: Unknown) -> Self {
        let mut sum = Self::default();
        sum.terms[0] = (unknown, 1);
        sum
    }
}

impl Linear {
    pub fn number(constant: i32) -> Self {
        Self::default().offset(constant)
    }

    pub fn terms(&self) -> impl Iterator<Item = (Unknown, i32)> {
        self.terms.into_iter().take_while(|term| term.1 != 0)
    }

    pub fn as_number(&self) -> Option<i32> {
        (self.terms[0].1 == 0).then_some(self.constant)
    }

    pub fn factor_of(&self, unknown: Unknown) -> i32 {
        let term = self.terms().find(|term| term.0 == unknown);
        term.map_or(0, |term| term.1)
    }

    /// The unknown that was made last, and its factor.
    pub fn newest(&self) -> Option<(Unknown, i32)> {
        self.terms().last()
    }

    pub fn offset(mut self, amount: i32) -> Self {
        self.constant = self.constant.wrapping_add(amount);
        self
    }

    /// `self + factor * other`, unless that has too many terms.
    pub fn plus(&self, factor: i32, other: &Self) -> Option<Self> {
        let mut sum = Self::number(self.constant).offset(other.constant.wrapping_mul(factor));
        let scale = |(unknown, own): (Unknown, i32)| (unknown, own.wrapping_mul(factor));
        let (mut mine, mut theirs) = (self.terms().peekable(), other.terms().map(scale).peekable());
        let mut places = sum.terms.iter_mut();
        while let Some(&(next, _)) = mine.peek().into_iter().chain(theirs.peek()).min() {
            let is_next = |term: &(Unknown, i32)| term.0 == next;
            let both = [mine.next_if(is_next), theirs.next_if(is_next)];
            let factors = both.into_iter().flatten().map(|term| term.1);
            match factors.fold(0, i32::wrapping_add) {
                0 => {}
                total => *places.next()? = (next, total),
            }
        }
        Some(sum)
    }

    pub fn times(&self, factor: i32) -> Option<Self> {
        Self::default().plus(factor, self)
    }

    /// What gives this when it is multiplied by `divisor`, if every part divides exactly.
    pub fn over(mut self, divisor: i32) -> Option<Self> {
        let factors = self.terms.iter_mut().map(|term| &mut term.1);
        for part in factors.chain([&mut self.constant]) {
            *part = exact_quotient(*part, divisor)?;
        }
        Some(self)
    }

    /// `self - other`, if that is a constant.
    pub fn beyond(&self, other: &Self) -> Option<i32> {
        (self.terms == other.terms).then(|| self.constant.wrapping_sub(other.constant))
    }

    /// The `(factor, offset)` for which this is `factor * unit + offset`. Neither is a constant.
    pub fn in_terms_of(&self, unit: &Self) -> Option<(i32, i32)> {
        let (mine, theirs) = (self.terms().next()?, unit.terms().next()?);
        let factor = exact_quotient(mine.1, theirs.1).filter(|_| mine.0 == theirs.0)?;
        Some((factor, self.beyond(&unit.times(factor)?)?))
    }
}

pub(super) fn exact_quotient(number: i32, divisor: i32) -> Option<i32> {
    (number.checked_rem(divisor)? == 0).then(|| number / divisor)
}
