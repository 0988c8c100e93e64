//! What is known of a value before the game runs. Loop bounds come from it.
//!
//! Facts belong to values, and to places that cannot change. A shared reference has the facts of
//! what it refers to; a `&mut` has none but a slice's length. They are worked out on the middle
//! IR, and not by the optimiser, so whether a game builds does not depend on which passes run.

use crate::types::Int;
use std::rc::Rc;
use vblank_data::ImageSize;
use vblank_tree::BinaryOp;

/// The least and the most that a number can be.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Span {
    pub low: i64,
    pub high: i64,
}

impl Span {
    pub const fn new(low: i64, high: i64) -> Self {
        Self { low, high }
    }

    pub const fn exactly(number: i64) -> Self {
        Self::new(number, number)
    }

    pub fn of(int: Int) -> Self {
        Self::new(int.min(), int.max())
    }

    pub fn union(self, other: Self) -> Self {
        Self::new(self.low.min(other.low), self.high.max(other.high))
    }

    /// The span of the lesser of two numbers.
    pub fn least(self, other: Self) -> Self {
        Self::new(self.low.min(other.low), self.high.min(other.high))
    }

    /// The span of the greater of two numbers.
    pub fn greatest(self, other: Self) -> Self {
        Self::new(self.low.max(other.low), self.high.max(other.high))
    }

    /// The span of the difference of two numbers, or of zero where that is negative.
    pub fn beyond(self, other: Self) -> Self {
        Self::new(
            (self.low - other.high).max(0),
            (self.high - other.low).max(0),
        )
    }

    /// This span if no number in it wraps in `int`, and else the whole type.
    pub fn within(self, int: Int) -> Self {
        if int.min() <= self.low && self.high <= int.max() {
            self
        } else {
            Self::of(int)
        }
    }

    /// The span of what both hold. If they hold nothing in common, the code is never run.
    pub fn intersect(self, other: Self) -> Self {
        let low = self.low.max(other.low);
        Self::new(low, self.high.min(other.high).max(low))
    }

    /// The span of a comparison's truth.
    pub fn compare(self, op: BinaryOp, other: Self) -> Self {
        let (can_fail, can_hold) = match op {
            BinaryOp::Lt => (self.high >= other.low, self.low < other.high),
            BinaryOp::Le => (self.high > other.low, self.low <= other.high),
            BinaryOp::Gt => return other.compare(BinaryOp::Lt, self),
            BinaryOp::Ge => return other.compare(BinaryOp::Le, self),
            _ => (true, true),
        };
        Self::new((!can_fail).into(), can_hold.into())
    }

    /// A span round this one whose ends come from powers of two, of which there are few.
    fn widened(self) -> Self {
        let power = |number: i64| (number as u64).next_power_of_two() as i64;
        Self::new(
            if self.low < 0 { -power(-self.low) } else { 0 },
            power(self.high.max(0) + 1) - 1,
        )
    }

    /// For a span of natural numbers, the bits that all of them have, and those that any may have.
    pub fn bits(self) -> Self {
        let varying = u64::MAX.unbounded_shr((self.low ^ self.high).leading_zeros()) as i64;
        Self::new(self.low & !varying, self.high | varying)
    }

    /// The span of `self op other` in `int`.
    pub fn apply(self, op: BinaryOp, other: Self, int: Int) -> Self {
        let corners = |combine: fn(i64, i64) -> i64| {
            let pairs = [self.low, self.high]
                .into_iter()
                .flat_map(|a| [(a, other.low), (a, other.high)]);
            pairs
                .map(|(a, b)| Self::exactly(combine(a, b)))
                .reduce(Self::union)
        };
        let is_shift = other.low >= 0 && other.high < int.bits().into();
        let is_natural = self.low >= 0 && other.low >= 0;
        let (a, b) = (self.bits(), other.bits());
        let span = match op {
            BinaryOp::Add => corners(|a, b| a + b),
            BinaryOp::Sub => corners(|a, b| a - b),
            BinaryOp::Mul => corners(i64::saturating_mul),
            BinaryOp::Div if other.low > 0 || other.high < 0 => corners(|a, b| a / b),
            BinaryOp::Div if self.low >= 0 && other.low >= 0 => Some(Self::new(0, self.high)),
            BinaryOp::Rem => {
                let most = (other.high.max(-other.low) - 1).max(0);
                Some(Self::new(
                    self.low.clamp(-most, 0),
                    self.high.clamp(0, most),
                ))
            }
            BinaryOp::Shl if is_shift => corners(|a, b| a.saturating_mul(1 << b)),
            BinaryOp::Shr if is_shift => corners(|a, b| a >> b),
            BinaryOp::Shr => Some(self.union(Self::exactly(0))),
            BinaryOp::BitAnd if is_natural => {
                let most = (a.high & b.high).min(self.high).min(other.high);
                Some(Self::new(a.low & b.low, most))
            }
            BinaryOp::BitOr if is_natural => Some(Self::new(a.low | b.low, a.high | b.high)),
            BinaryOp::BitAnd => {
                let masks = [self, other].into_iter().filter(|side| side.low >= 0);
                masks
                    .map(|side| side.high)
                    .min()
                    .map(|high| Self::new(0, high))
            }
            BinaryOp::BitXor if is_natural => Some(Self::new(
                0,
                (self.high.max(other.high) as u64 + 1).next_power_of_two() as i64 - 1,
            )),
            _ => None,
        };
        span.map_or(Self::of(int), |span| span.within(int))
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub enum Fact {
    #[default]
    Unknown,
    Number(Span),
    /// For each variant that it can be, by position, the facts of its fields.
    Variants(Rc<[(usize, Vec<Fact>)]>),
    /// The length of an array or a slice, and what holds of every element.
    Elements(Span, Rc<Fact>),
    /// It is, or was read from, art whose images all fit in this size.
    Art(ImageSize),
    /// It is, or was read from, a map whose lists are no longer than this.
    Map(u32),
}

impl Fact {
    /// The facts of a number, which are none if they say no more than its type does.
    pub fn number(span: Span, int: Int) -> Self {
        if span == Span::of(int) {
            Self::Unknown
        } else {
            Self::Number(span)
        }
    }

    pub fn variant(index: usize, fields: Vec<Self>) -> Self {
        Self::Variants(Rc::new([(index, fields)]))
    }

    /// The facts of a struct or a tuple.
    pub fn record(fields: Vec<Self>) -> Self {
        if fields.iter().all(|field| *field == Self::Unknown) {
            Self::Unknown
        } else {
            Self::variant(0, fields)
        }
    }

    pub fn span(&self, int: Int) -> Span {
        if let Self::Number(span) = self {
            *span
        } else {
            Span::of(int)
        }
    }

    pub fn field(&self, variant: usize, field: usize) -> Self {
        let Self::Variants(variants) = self else {
            return self.art();
        };
        let fields = variants.iter().find(|(index, _)| *index == variant);
        fields
            .map(|(_, fields)| fields[field].clone())
            .unwrap_or_default()
    }

    pub fn length(&self) -> Span {
        match *self {
            Self::Elements(length, _) => length,
            Self::Map(longest) => Span::new(0, longest.into()),
            _ => Span::of(Int::WORD),
        }
    }

    pub fn element(&self) -> Self {
        if let Self::Elements(_, each) = self {
            (**each).clone()
        } else {
            self.art()
        }
    }

    /// What holds of each part of the value, and of its bytes as any type.
    pub fn art(&self) -> Self {
        match self {
            Self::Art(_) | Self::Map(_) => self.clone(),
            _ => Self::Unknown,
        }
    }

    /// The facts that a stored script is told apart by.
    pub fn without_art(&self) -> Self {
        match self {
            Self::Art(_) | Self::Map(_) => Self::Unknown,
            _ => self.map_parts(Self::without_art),
        }
    }

    fn map_parts(&self, change: fn(&Self) -> Self) -> Self {
        match self {
            Self::Elements(length, each) => Self::Elements(*length, Rc::new(change(each))),
            Self::Variants(variants) => Self::Variants(
                variants
                    .iter()
                    .map(|(index, fields)| (*index, fields.iter().map(change).collect()))
                    .collect(),
            ),
            _ => self.clone(),
        }
    }

    /// What is left when the value may be changed in place.
    pub fn mutable(&self) -> Self {
        match self {
            Self::Elements(length, _) => Self::Elements(*length, Rc::default()),
            _ => Self::Unknown,
        }
    }

    /// What holds of a value that is one or the other.
    pub fn union(&self, other: &Self) -> Self {
        match (self, other) {
            _ if self == other => self.clone(),
            (Self::Number(a), Self::Number(b)) => Self::Number(a.union(*b)),
            (Self::Map(a), Self::Map(b)) => Self::Map(*a.max(b)),
            (Self::Art(a), Self::Art(b)) => Self::Art(a.union(*b)),
            (Self::Elements(a, of_a), Self::Elements(b, of_b)) => {
                let each = match (a.high, b.high) {
                    (0, _) => of_b.clone(),
                    (_, 0) => of_a.clone(),
                    _ => Rc::new(of_a.union(of_b)),
                };
                Self::Elements(a.union(*b), each)
            }
            (Self::Variants(a), Self::Variants(b)) => {
                let mut variants = a.to_vec();
                for (index, fields) in b.iter() {
                    match variants.binary_search_by_key(index, |(index, _)| *index) {
                        Ok(at) => variants[at]
                            .1
                            .iter_mut()
                            .zip(fields)
                            .for_each(|(a, b)| *a = a.union(b)),
                        Err(at) => variants.insert(at, (*index, fields.clone())),
                    }
                }
                Self::Variants(variants.into())
            }
            _ => Self::Unknown,
        }
    }

    /// Weaker facts, of which a type has few.
    pub fn widened(&self) -> Self {
        match self {
            Self::Unknown | Self::Art(_) | Self::Map(_) => Self::Unknown,
            Self::Number(span) => Self::Number(span.widened()),
            Self::Elements(length, each) => {
                Self::Elements(length.widened(), Rc::new(each.widened()))
            }
            Self::Variants(_) => self.map_parts(Self::widened),
        }
    }

    /// The facts of an array of values.
    pub fn of_elements(elements: impl ExactSizeIterator<Item = Self>) -> Self {
        let length = Span::exactly(elements.len() as i64);
        Self::Elements(
            length,
            Rc::new(elements.reduce(|a, b| a.union(&b)).unwrap_or_default()),
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Every result that Rust gives for operands within two spans lies within the span worked out.
    #[test]
    fn spans_hold_every_result() {
        use BinaryOp::*;
        let int = Int {
            bytes: 1,
            signed: true,
        };
        let ends = [-128, -9, -1, 0, 1, 3, 7, 8, 100, 127];
        let spans: Vec<_> = (ends
            .iter()
            .flat_map(|&low| ends.map(|high| Span::new(low, high))))
        .filter(|span| span.low <= span.high)
        .collect();
        let samples = |span: Span| {
            (span.low..=span.high)
                .step_by(13)
                .chain([span.high])
                .map(|n| n as i8)
        };
        for op in [Add, Sub, Mul, Div, Rem, BitAnd, BitOr, BitXor, Shl, Shr] {
            for (&left, &right) in spans.iter().flat_map(|a| spans.iter().map(move |b| (a, b))) {
                let span = left.apply(op, right, int);
                for (a, b) in samples(left).flat_map(|a| samples(right).map(move |b| (a, b))) {
                    let result = match op {
                        Add => Some(a.wrapping_add(b)),
                        Sub => Some(a.wrapping_sub(b)),
                        Mul => Some(a.wrapping_mul(b)),
                        Div => a.checked_div(b),
                        Rem => a.checked_rem(b),
                        BitAnd => Some(a & b),
                        BitOr => Some(a | b),
                        BitXor => Some(a ^ b),
                        Shl => Some(a.wrapping_shl(b as u32)),
                        _ => Some(a.wrapping_shr(b as u32)),
                    };
                    let holds = |result: i8| (span.low..=span.high).contains(&result.into());
                    assert!(
                        result.is_none_or(holds),
                        "{a} {op:?} {b} is outside {span:?}"
                    );
                }
            }
        }
    }
}
