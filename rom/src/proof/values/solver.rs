//! Answers questions about a [`Trace`]. When its fuel runs out it knows less, and is still right.

use super::linear::{Linear, Unknown, exact_quotient};
use super::range::Range;
use super::trace::{Fact, Facts, Origin, Trace};
use crate::isa::Condition;
use crate::proof::claims::Derived;
use crate::proof::obstacle::Fuel;

/// How many of the latest facts are searched for a range. A guard is just before what it guards.
const FACTS_SEARCHED: usize = 128;
/// How many comparisons a range may pass through, as in `i < n` and `n <= 100`.
const LINKS: u32 = 2;
/// How many unknowns may wait at once for the ranges of those that they come from.
const DEEPEST: u32 = 48;

/// Finds ranges as they are needed, and remembers each unknown's.
pub(in crate::proof) struct Solver<'a> {
    trace: &'a Trace,
    fuel: &'a mut Fuel,
    ranges: Vec<Option<Range>>,
    depth: u32,
}

impl<'a> Solver<'a> {
    pub fn new(trace: &'a Trace, fuel: &'a mut Fuel) -> Self {
        Self {
            trace,
            fuel,
            ranges: vec![None; trace.origins.len()],
            depth: 0,
        }
    }

    /// The most runs of a loop's header for each entry. It is exact if one test fixes it.
    pub fn trips(&mut self, header: usize) -> Option<Derived> {
        let returns = self.returns(self.trace.loops[&header])?;
        Some(Derived {
            most: returns.most.checked_add(1)?,
            ..returns
        })
    }

    /// The most bytes that the copy or fill at the end of a block moves.
    pub fn size(&mut self, block: usize) -> Derived {
        let (size, facts) = self.trace.sizes[&block];
        derived(self.range(&self.trace[size], facts, LINKS))
    }

    fn can_afford(&mut self, units: u64) -> bool {
        self.fuel.spend(units, 0).is_ok()
    }

    /// The most times that a loop comes back to its header.
    fn returns(&mut self, trips: Unknown) -> Option<Derived> {
        let trace = self.trace;
        let Origin::Trips {
            on_entry,
            on_return,
            ..
        } = trace.origins[trips.0 as usize]
        else {
            return None;
        };
        let mut fewest: Option<Derived> = None;
        for test in trace.chain(on_return, on_entry) {
            if !self.can_afford(4) {
                break;
            }
            let found = self.passes(test, trips, on_entry);
            fewest = fewest.into_iter().chain(found).min_by_key(|it| it.most);
        }
        fewest
    }

    /// On how many trips in a row a test can hold, if both its sides move by fixed steps.
    fn passes(&mut self, test: Fact, trips: Unknown, on_entry: Facts) -> Option<Derived> {
        let motion = |side| {
            let sum: &Linear = &self.trace[side];
            let step = sum.factor_of(trips);
            // An older unknown is the same on every trip.
            let is_steady = sum.newest().is_none_or(|(newest, _)| newest <= trips);
            let first = sum.plus(step.wrapping_neg(), &trips.into())?;
            is_steady.then_some((first, step))
        };
        let (left, right) = (motion(test.sides[0])?, motion(test.sides[1])?);
        let closing = Some(left.1.wrapping_sub(right.1)).filter(|&step| step != 0)?;

        // If the gap is a whole number of steps, the sides are equal after that many, wrap as they may.
        let steps_apart = right.0.plus(-1, &left.0).and_then(|gap| gap.over(closing));
        let mut until_equal = || Some(derived(self.range(&steps_apart?, on_entry, LINKS)));
        match test.condition {
            Condition::Eq => Some(derived(Range::up_to(1))),
            Condition::Ne => until_equal(),
            Condition::Lt | Condition::Ltu => {
                let meeting = until_equal().map(|found| Derived {
                    is_exact: false,
                    ..found
                });
                let crossing = self.until_crossed(test.condition, left, right, on_entry);
                crossing.into_iter().chain(meeting).min_by_key(|it| it.most)
            }
            Condition::Ge | Condition::Geu => {
                self.until_crossed(test.condition, right, left, on_entry)
            }
        }
    }

    /// For how many steps one number can stay below another, if they close in and neither can wrap.
    fn until_crossed(
        &mut self,
        condition: Condition,
        (lower, rise): (Linear, i32),
        (upper, fall): (Linear, i32),
        on_entry: Facts,
    ) -> Option<Derived> {
        let (domain, rise, fall) = (Range::domain(condition), i64::from(rise), -i64::from(fall));
        let [lower, upper] =
            [lower, upper].map(|it| self.range(&it, on_entry, LINKS).within(domain));
        let margin = i64::from(matches!(condition, Condition::Lt | Condition::Ltu));
        let closes = rise >= 0 && fall >= 0;
        let wraps =
            upper.high - margin + rise > domain.high || lower.low + margin - fall < domain.low;
        let room = Some(upper.high - margin - lower.low).filter(|_| closes && !wraps)?;
        Some(Derived {
            most: (room.div_euclid(rise + fall) + 1).max(0).try_into().ok()?,
            is_exact: lower.width() + upper.width() == 0,
        })
    }

    /// What a sum can be where some facts hold. If they cannot all hold, any answer is true.
    fn range(&mut self, sum: &Linear, facts: Facts, links: u32) -> Range {
        (self.possible_range(sum, facts, links)).unwrap_or(Range::exactly(0))
    }

    fn possible_range(&mut self, sum: &Linear, facts: Facts, links: u32) -> Option<Range> {
        let mut range = Range::exactly(sum.constant);
        for (unknown, factor) in sum.terms() {
            let anywhere = self.range_of(unknown);
            let here = self.narrow(&unknown.into(), anywhere, facts, links)?;
            range = range.plus(here.times(Range::exactly(factor)));
        }
        match sum.terms().count() {
            1 if sum.terms().all(|term| term.1 == 1) => Some(range),
            0 if links < LINKS => Some(range),
            _ => self.narrow(sum, range, facts, links),
        }
    }

    /// Applies the facts that are about this very sum, unless they cannot hold.
    fn narrow(
        &mut self,
        sum: &Linear,
        mut range: Range,
        facts: Facts,
        links: u32,
    ) -> Option<Range> {
        let trace = self.trace;
        let mut excluded = Vec::new();
        for fact in trace.chain(facts, None).take(FACTS_SEARCHED) {
            if links == 0 || !self.can_afford(4) {
                break;
            }
            let [left, right] = fact.sides.map(|side| &trace[side]);
            if let (Some(a), Some(b)) = (left.as_number(), right.as_number())
                && !fact.condition.holds(a as u32, b as u32)
            {
                return None;
            }
            for (side, other, is_on_right) in [(left, right, true), (right, left, false)] {
                if let Some((factor, offset)) = sum.in_terms_of(side) {
                    let other = self.range(other, fact.earlier, links - 1);
                    let allowed = other.opposite(fact.condition, is_on_right);
                    let scaled = allowed.times(Range::exactly(factor));
                    range = range.and(scaled.plus(Range::exactly(offset)))?;
                }
            }
            if matches!(
                fact.condition,
                Condition::Ne | Condition::Lt | Condition::Ltu
            ) && let Some((factor, offset)) =
                left.plus(-1, right).and_then(|gap| gap.in_terms_of(sum))
            {
                excluded.extend(exact_quotient(offset, factor).map(i32::wrapping_neg));
            }
        }
        Some(excluded.into_iter().rev().fold(range, Range::without))
    }

    /// What an unknown can be, wherever it is used.
    fn range_of(&mut self, unknown: Unknown) -> Range {
        let (trace, index) = (self.trace, unknown.0 as usize);
        if let Some(range) = self.ranges[index] {
            return range;
        }
        if self.depth == DEEPEST || !self.can_afford(4) {
            return Range::ANY;
        }
        self.depth += 1;
        let range = match &trace.origins[index] {
            Origin::Within(range) => *range,
            Origin::Operation(op, operands, facts) => {
                let [left, right] = operands.map(|it| self.range(&trace[it], *facts, LINKS));
                Range::apply(*op, left, right)
            }
            Origin::Choice(choices) => {
                let ranges = choices.iter();
                let ranges = ranges.map(|&(sum, facts)| self.range(&trace[sum], facts, LINKS));
                ranges.reduce(Range::or).unwrap_or(Range::ANY)
            }
            Origin::Trips { .. } => {
                (self.returns(unknown)).map_or(Range::ANY, |it| Range::up_to(it.most.into()))
            }
        };
        self.depth -= 1;
        self.ranges[index] = Some(range);
        range
    }
}

fn derived(range: Range) -> Derived {
    Derived {
        most: range.most(),
        is_exact: range.width() == 0,
    }
}
