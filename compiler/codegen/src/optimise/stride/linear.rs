//! Values that are linear in a loop's counter.

use crate::analysis::{Arguments, Definitions};
use crate::edit::Writer;
use crate::ir::{Binary, Operation, Value};
use rustc_hash::FxHashMap;

const MOST_MEMBERS: usize = 64;
const MOST_TERMS: usize = 4;

/// `x * scale + terms + offset`, in wrapping arithmetic.
#[derive(Clone, PartialEq, Eq)]
pub struct Linear {
    pub scale: i32,
    /// Values from outside the loop, each with its factor.
    pub terms: Vec<(Value, i32)>,
    pub offset: i32,
}

impl Linear {
    /// Whether it is just `x + offset`.
    pub fn is_plain(&self) -> bool {
        self.scale == 1 && self.terms.is_empty()
    }

    fn times(mut self, factor: i32) -> Self {
        let factors = self.terms.iter_mut().map(|(_, factor)| factor);
        for number in factors.chain([&mut self.scale, &mut self.offset]) {
            *number = number.wrapping_mul(factor);
        }
        self
    }

    fn plus(mut self, other: Self) -> Self {
        self.scale = self.scale.wrapping_add(other.scale);
        self.offset = self.offset.wrapping_add(other.offset);
        self.terms.extend(other.terms);
        self.terms.sort_unstable();
        self
    }

    /// Writes the instructions that work it out for one `x`.
    pub fn at(&self, writer: &mut Writer, x: Value) -> Value {
        let mut sum = writer.constant(self.offset);
        for &(value, factor) in self.terms.iter().chain([&(x, self.scale)]) {
            let product = writer.with_constant(Binary::Mul, value, factor);
            sum = writer.binary(Binary::Add, sum, product);
        }
        sum
    }
}

/// A header's parameter that moves only by constant steps, though perhaps not on every trip.
pub struct Counter {
    /// It, and the parameters within the loop that carry it round.
    pub members: Vec<Value>,
    /// Each value in the loop that is linear in a member.
    pub values: FxHashMap<Value, (Value, Linear)>,
}

impl Counter {
    pub fn find(
        parameter: Value,
        definitions: &Definitions,
        arguments: &Arguments,
        inside: impl Fn(Value) -> bool,
    ) -> Option<Self> {
        let header = definitions.block(parameter);
        let mut members = vec![parameter];
        let mut pending = arguments.to(parameter).get(1..)?.to_vec();
        while let Some(value) = pending.pop() {
            let (base, _) = definitions.split(value);
            if !members.contains(&base) {
                let carries = inside(base)
                    && definitions.block(base) != header
                    && !arguments.to(base).is_empty();
                if !carries || members.len() == MOST_MEMBERS {
                    return None;
                }
                members.push(base);
                pending.extend(arguments.to(base));
            }
        }
        let itself = Linear {
            scale: 1,
            terms: Vec::new(),
            offset: 0,
        };
        let values = members
            .iter()
            .map(|&member| (member, (member, itself.clone())))
            .collect();
        Some(Self { members, values })
    }

    /// Records an instruction's result if it is linear, and says whether it is.
    pub fn learn(
        &mut self,
        result: Value,
        operation: &Operation,
        definitions: &Definitions,
        inside: impl Fn(Value) -> bool,
    ) -> bool {
        let mut members = Vec::new();
        operation.for_each_operand(|value| {
            members.extend(self.values.get(&value).map(|(member, _)| *member))
        });
        let Some(&member) = members
            .first()
            .filter(|&first| members.iter().all(|it| it == first))
        else {
            return false;
        };
        let form = |value| {
            if let Some((_, linear)) = self.values.get(&value) {
                return Some(linear.clone());
            }
            let (base, offset) = definitions.split(value);
            match definitions.constant(base) {
                Some(number) => Some(Linear {
                    scale: 0,
                    terms: Vec::new(),
                    offset: offset.wrapping_add(number),
                }),
                None => (!inside(base)).then(|| Linear {
                    scale: 0,
                    terms: vec![(base, 1)],
                    offset,
                }),
            }
        };
        let linear = || match *operation {
            Operation::Offset(base, offset) => Some(form(base)?.plus(Linear {
                scale: 0,
                terms: Vec::new(),
                offset,
            })),
            Operation::Element {
                base,
                index,
                stride,
                ..
            } => Some(form(base)?.plus(form(index)?.times(stride as i32))),
            Operation::Binary(Binary::Add, a, b) => Some(form(a)?.plus(form(b)?)),
            Operation::Binary(Binary::Sub, a, b) => Some(form(a)?.plus(form(b)?.times(-1))),
            Operation::Binary(Binary::Mul, a, b) => Some(form(a)?.times(definitions.constant(b)?)),
            Operation::Binary(Binary::Shl, a, b) => {
                Some(form(a)?.times(Binary::Shl.apply(1, definitions.constant(b)?)))
            }
            _ => None,
        };
        let linear =
            linear().filter(|linear| linear.scale != 0 && linear.terms.len() <= MOST_TERMS);
        linear
            .map(|linear| self.values.insert(result, (member, linear)))
            .is_some()
    }
}
