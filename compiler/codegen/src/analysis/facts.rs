//! What is known at one point of a walk down the dominator tree.

use super::{Definitions, Interval, Orders};
use crate::ir::{Binary, Exit, Value};
use rustc_hash::FxHashMap;

/// Stands for any value that is zero, in a pair whose order is known.
const ZERO: Value = Value(u32::MAX);

/// Says of a count, as an unsigned number, that `start + count` is at most `end`. It is what keeps
/// `start + index` in range in a loop over `start..end`.
#[derive(Clone, Copy)]
pub struct Ceiling {
    pub start: Value,
    pub end: i64,
}

enum Change {
    Ceiling(Value, Option<Ceiling>),
    Interval(Value, Interval),
    Orders((Value, Value), Orders),
}

/// An interval for each value and an order for some pairs, learnt in scopes that can be undone.
pub struct Facts<'a> {
    definitions: &'a Definitions,
    intervals: Vec<Interval>,
    orders: FxHashMap<(Value, Value), Orders>,
    ceilings: FxHashMap<Value, Option<Ceiling>>,
    changes: Vec<Change>,
    scopes: Vec<usize>,
}

impl<'a> Facts<'a> {
    pub fn new(definitions: &'a Definitions, value_count: u32) -> Self {
        Self {
            definitions,
            intervals: vec![Interval::ANY; value_count as usize],
            orders: FxHashMap::default(),
            ceilings: FxHashMap::default(),
            changes: Vec::new(),
            scopes: Vec::new(),
        }
    }

    pub fn open_scope(&mut self) {
        self.scopes.push(self.changes.len());
    }

    pub fn close_scope(&mut self) {
        let start = self.scopes.pop().unwrap_or(0);
        for change in self.changes.drain(start..).rev() {
            match change {
                Change::Ceiling(value, old) => _ = self.ceilings.insert(value, old),
                Change::Interval(value, old) => self.intervals[value.index()] = old,
                Change::Orders(pair, old) => _ = self.orders.insert(pair, old),
            }
        }
    }

    pub fn interval(&self, value: Value) -> Interval {
        self.intervals[value.index()]
    }

    pub fn define(&mut self, value: Value, interval: Interval) {
        self.intervals[value.index()] = interval;
    }

    /// Learns that a value is in an interval, and what follows for the value it was made from.
    pub fn narrow(&mut self, value: Value, interval: Interval) {
        let old = self.interval(value);
        let Some(new) = old.meet(interval).filter(|&new| new != old) else {
            return;
        };
        self.changes.push(Change::Interval(value, old));
        self.intervals[value.index()] = new;
        match self.definitions.with_constant(value) {
            Some((Binary::Add, source, offset)) => {
                self.narrow(
                    source,
                    new.plus(Interval::exactly(-i64::from(offset))).wrapped(),
                );
            }
            Some((Binary::Shr, source, shift @ 0..32)) => {
                self.narrow(
                    source,
                    Interval::new(new.low << shift, ((new.high + 1) << shift) - 1),
                );
            }
            _ => {}
        }
    }

    fn name(&self, value: Value) -> Value {
        if self.definitions.constant(value) == Some(0) {
            ZERO
        } else {
            value
        }
    }

    pub fn ceiling(&self, count: Value) -> Option<Ceiling> {
        self.ceiling_within(count, 2)
    }

    fn ceiling_within(&self, count: Value, depth: u32) -> Option<Ceiling> {
        if let Some(&Some(ceiling)) = self.ceilings.get(&count) {
            return Some(ceiling);
        }
        match self.definitions.binary(count)? {
            (Binary::Sub, end, start) if self.is_at_most(start, end) => Some(Ceiling {
                start,
                end: self.interval(end).high,
            }),
            (Binary::Add, first, extra) if depth > 0 && self.interval(extra).is_natural() => {
                let Ceiling { start, end } = self.ceiling_within(first, depth - 1)?;
                Some(Ceiling {
                    start,
                    end: end + self.interval(extra).high,
                })
            }
            _ => None,
        }
    }

    pub fn set_ceiling(&mut self, count: Value, ceiling: Ceiling) {
        let old = self.ceilings.insert(count, Some(ceiling));
        self.changes.push(Change::Ceiling(count, old.flatten()));
    }

    /// Whether `a <= b` as signed numbers.
    pub fn is_at_most(&self, a: Value, b: Value) -> bool {
        let orders = self.orders(a, b);
        orders.implies(Binary::Le)
            || (orders.implies(Binary::LeUnsigned) && self.interval(b).is_natural())
    }

    fn recorded(&self, a: Value, b: Value) -> Orders {
        if a == b {
            return Orders::satisfying(Binary::Eq);
        }
        let (x, y) = (self.name(a), self.name(b));
        let orders = self
            .orders
            .get(&(x.min(y), x.max(y)))
            .copied()
            .unwrap_or(Orders::ANY);
        let orders = if x < y { orders } else { orders.swapped() };
        orders.and(Orders::between(self.interval(a), self.interval(b)))
    }

    /// How `a` can compare with `b`.
    pub fn orders(&self, a: Value, b: Value) -> Orders {
        let mut orders = self.recorded(a, b);
        let Some((base, step)) = self.definitions.step(a) else {
            return orders;
        };
        let before = self.recorded(base, b);
        let lowest = self.interval(base).low + i64::from(step);
        let not_zero = || self.interval(base).low > 0;
        for (less, at_most, stays_in_range) in [
            (Binary::Lt, Binary::Le, lowest >= i32::MIN.into()),
            (
                Binary::LtUnsigned,
                Binary::LeUnsigned,
                lowest >= 0 && not_zero(),
            ),
        ] {
            if step == 1 && before.implies(less) {
                orders = orders.and(Orders::satisfying(at_most));
            } else if step < 0 && stays_in_range && before.implies(at_most) {
                orders = orders.and(Orders::satisfying(less));
            }
        }
        orders
    }

    fn record(&mut self, operator: Binary, a: Value, b: Value) {
        let learnt = Orders::satisfying(operator);
        let (pair, learnt) = if a < b {
            ((a, b), learnt)
        } else {
            ((b, a), learnt.swapped())
        };
        let orders = self.orders.entry(pair).or_insert(Orders::ANY);
        self.changes.push(Change::Orders(pair, *orders));
        *orders = orders.and(learnt);
    }

    /// Learns that a comparison holds.
    pub fn assume(&mut self, operator: Binary, a: Value, b: Value) {
        self.record(operator, self.name(a), self.name(b));

        let (of_a, of_b) = (self.interval(a), self.interval(b));
        let gap = i64::from(matches!(operator, Binary::Lt | Binary::LtUnsigned));
        if matches!(operator, Binary::LtUnsigned | Binary::LeUnsigned)
            && let Some(Ceiling { start, end }) = self.ceiling(b)
        {
            self.set_ceiling(
                a,
                Ceiling {
                    start,
                    end: end - gap,
                },
            );
        }
        match operator {
            Binary::Eq => {
                self.narrow(a, of_b);
                self.narrow(b, of_a);
            }
            Binary::Ne => {
                self.exclude(a, of_b);
                self.exclude(b, of_a);
            }
            Binary::Lt | Binary::Le => {
                self.narrow(a, Interval::new(of_a.low, of_b.high - gap));
                self.narrow(b, Interval::new(of_a.low + gap, of_b.high));
            }
            _ if of_b.is_natural() => {
                self.narrow(a, Interval::new(0, of_b.high - gap));
                self.narrow(b, Interval::new(of_a.low.max(0) + gap, of_b.high));
            }
            _ => {}
        }
    }

    fn exclude(&mut self, value: Value, excluded: Interval) {
        let Interval { low, high } = self.interval(value);
        if excluded == Interval::exactly(low) {
            self.narrow(value, Interval::new(low + 1, high));
        } else if excluded == Interval::exactly(high) {
            self.narrow(value, Interval::new(low, high - 1));
        }
    }

    /// The comparison that holds when a condition is true, or false.
    pub fn comparison(&self, condition: Value, truth: bool) -> Option<(Binary, Value, Value)> {
        let (operator, a, b) = self.definitions.binary(condition)?;
        let opposite = operator.opposite()?;
        Some(if truth {
            (operator, a, b)
        } else {
            (opposite, b, a)
        })
    }

    fn assume_condition(&mut self, condition: Value, truth: bool, depth: u32) {
        if truth {
            self.record(Binary::Ne, condition, ZERO);
            self.exclude(condition, Interval::exactly(0));
        } else {
            self.narrow(condition, Interval::exactly(0));
        }
        if let Some((operator, a, b)) = self.comparison(condition, truth) {
            self.assume(operator, a, b);
        } else if let Some((operator, a, b)) = self.definitions.binary(condition)
            && operator == if truth { Binary::And } else { Binary::Or }
            && depth > 0
        {
            self.assume_condition(a, truth, depth - 1);
            self.assume_condition(b, truth, depth - 1);
        }
    }

    /// Learns that an exit took its edge of this number.
    pub fn assume_edge(&mut self, exit: &Exit, edge: usize) {
        match exit {
            Exit::Branch { condition, .. } => self.assume_condition(*condition, edge == 0, 3),
            Exit::Switch { index, cases, .. } if edge < cases.len() => {
                self.narrow(*index, Interval::exactly(edge as i64));
            }
            _ => {}
        }
    }
}
