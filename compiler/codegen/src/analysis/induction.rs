//! What edges pass to parameters, and how a loop's parameters move from trip to trip.

use super::{Definitions, Graph, Interval};
use crate::ir::{Function, Value};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

/// How many parameters a search looks through before it gives up.
const SEARCH_LIMIT: usize = 64;

/// The arguments of each block parameter, in the order of their blocks. For a loop with a
/// preheader the first is the value on entry, and the rest come round the loop.
pub struct Arguments(FxHashMap<Value, SmallVec<[Value; 2]>>);

impl Arguments {
    pub fn of(function: &Function, graph: &Graph) -> Self {
        let mut all: FxHashMap<_, SmallVec<_>> = FxHashMap::default();
        for edge in graph.order.iter().flat_map(|&id| function[id].exit.edges()) {
            for (&parameter, &argument) in
                function[edge.block].parameters.iter().zip(&edge.arguments)
            {
                all.entry(parameter).or_default().push(argument);
            }
        }
        Self(all)
    }

    /// Empty for anything but a parameter.
    pub fn to(&self, parameter: Value) -> &[Value] {
        self.0.get(&parameter).map_or(&[], |arguments| arguments)
    }
}

/// Finds the parameters that move only by constant steps. Every loop needs a preheader.
pub struct Induction<'a> {
    pub function: &'a Function,
    pub graph: &'a Graph,
    pub definitions: &'a Definitions,
    pub arguments: &'a Arguments,
}

type Seen = FxHashMap<(Value, Value), Option<Interval>>;

impl Induction<'_> {
    /// What one trip can add to a header's parameter.
    pub fn step(&self, parameter: Value) -> Option<Interval> {
        self.step_with(parameter, &mut Seen::default())
    }

    /// What all the trips before the last can add, given what one can.
    pub fn travel(&self, parameter: Value, step: Interval) -> Option<Interval> {
        let trips = self.function[self.definitions.block(parameter)]
            .bound?
            .trips;
        Some(step.times(Interval::new(0, i64::from(trips.max(1)) - 1)))
    }

    fn step_with(&self, parameter: Value, seen: &mut Seen) -> Option<Interval> {
        self.distance_of_any(parameter, &self.arguments.to(parameter)[1..], seen)
    }

    fn distance_of_any(
        &self,
        origin: Value,
        values: &[Value],
        seen: &mut Seen,
    ) -> Option<Interval> {
        let mut distances = values
            .iter()
            .map(|&value| self.distance(origin, value, seen));
        let first = distances.next()??;
        distances.try_fold(first, |all, next| Some(all.hull(next?)))
    }

    /// `value - origin`, within one trip of the loop that `origin` heads.
    fn distance(&self, origin: Value, value: Value, seen: &mut Seen) -> Option<Interval> {
        let (base, offset) = self.definitions.split(value);
        let offset = Interval::exactly(offset);
        if base == origin {
            return Some(offset);
        }
        if let Some(known) = seen.get(&(origin, base)) {
            return known.map(|distance| distance.plus(offset));
        }
        let (header, block) = (self.definitions.block(origin), self.definitions.block(base));
        let arguments = self.arguments.to(base);
        let inside = block != header && self.graph.dominates(header, block);
        if !inside || arguments.is_empty() || seen.len() > SEARCH_LIMIT {
            return None;
        }
        seen.insert((origin, base), None);
        let distance = if self.graph.is_header(block) {
            let travel = self.travel(base, self.step_with(base, seen)?)?;
            self.distance(origin, arguments[0], seen)?.plus(travel)
        } else {
            self.distance_of_any(origin, arguments, seen)?
        };
        seen.insert((origin, base), Some(distance));
        Some(distance.plus(offset))
    }
}
