//! The interval of each value, from its definition and the tests and promises that dominate it.

use super::facts::{Ceiling, Facts};
use super::{Arguments, Definitions, Graph, Induction, Interval, Orders, Visit};
use crate::ir::{Binary, BlockId, Exit, Function, Home, Object, Operation, Parameter, Value};
use rustc_hash::FxHashMap;
use vblank_rom::memory::{RAM, ROM};

/// Where a reference can point.
const ADDRESSES: Interval = Interval::new(0, ROM.end() as i64);

/// What is known where a value is defined.
#[derive(Clone, Copy)]
pub struct Known {
    pub result: Interval,
    /// The operands of its operation, just before it.
    pub operands: [Interval; 2],
    /// How they are ordered, if it compares them.
    pub orders: Orders,
}

const UNKNOWN: Known = Known {
    result: Interval::ANY,
    operands: [Interval::ANY; 2],
    orders: Orders::ANY,
};

pub struct Ranges {
    values: Vec<Known>,
    /// For each block, the interval of the value that its branch or switch tests.
    pub tested: Vec<Interval>,
    /// For each header, the most trips that its parameters' intervals have room for.
    pub trips: Vec<u32>,
}

impl Ranges {
    /// Every loop must have a preheader.
    pub fn new(
        function: &Function,
        graph: &Graph,
        definitions: &Definitions,
        objects: &[Object],
    ) -> Self {
        let arguments = &Arguments::of(function, graph);
        let induction = Induction {
            function,
            graph,
            definitions,
            arguments,
        };
        // A falling counter is guessed never to pass zero. The walk checks each guess on the back
        // edge, which proves it by induction, and starts again if one is wrong.
        let mut refuted = Some(Vec::new());
        let mut retried = false;
        loop {
            let mut walk = Walk {
                induction: &induction,
                objects,
                facts: Facts::new(definitions, function.value_count),
                ranges: Self {
                    values: vec![UNKNOWN; function.value_count as usize],
                    tested: vec![Interval::ANY; function.blocks.len()],
                    trips: vec![u32::MAX; function.blocks.len()],
                },
                received: vec![None; function.value_count as usize],
                ceilings: FxHashMap::default(),
                refuted: refuted.as_deref(),
                guesses: Vec::new(),
            };
            walk.run();
            let Walk {
                ranges,
                mut guesses,
                received,
                ..
            } = walk;
            guesses.retain(|guess| received[guess.index()].is_some_and(|it: Interval| it.low < 0));
            if guesses.is_empty() {
                return ranges;
            }
            refuted = (!std::mem::replace(&mut retried, true)).then_some(guesses);
        }
    }

    pub fn at(&self, value: Value) -> Known {
        self.values.get(value.index()).copied().unwrap_or(UNKNOWN)
    }

    pub fn of(&self, value: Value) -> Interval {
        self.at(value).result
    }
}

struct Walk<'a> {
    induction: &'a Induction<'a>,
    objects: &'a [Object],
    facts: Facts<'a>,
    ranges: Ranges,
    /// What the edges seen so far pass to each parameter.
    received: Vec<Option<Interval>>,
    /// The ceiling that they all give it, if they agree.
    ceilings: FxHashMap<Value, Option<Ceiling>>,
    /// The guesses not to make, or nothing to make none.
    refuted: Option<&'a [Value]>,
    guesses: Vec<Value>,
}

impl Walk<'_> {
    fn run(&mut self) {
        for &visit in &self.induction.graph.tour {
            match visit {
                Visit::Enter(id) => {
                    self.facts.open_scope();
                    self.enter(id);
                    self.block(id);
                }
                Visit::Leave => self.facts.close_scope(),
            }
        }
    }

    fn enter(&mut self, id: BlockId) {
        let Induction {
            function, graph, ..
        } = *self.induction;
        let parameters = &function[id].parameters;
        for &parameter in parameters {
            self.facts.define(
                parameter,
                self.received[parameter.index()].unwrap_or(Interval::ANY),
            );
            if let Some(&Some(ceiling)) = self
                .ceilings
                .get(&parameter)
                .filter(|_| !graph.is_header(id))
            {
                self.facts.set_ceiling(parameter, ceiling);
            }
        }
        match *graph.predecessors(id) {
            [] => {
                for (&value, promise) in parameters.iter().zip(&function.parameters) {
                    if *promise != Parameter::Word {
                        self.facts.define(value, ADDRESSES);
                    }
                }
            }
            [from] => {
                let edge = graph.successors(from).iter().position(|&to| to == id);
                self.facts
                    .assume_edge(&function[from].exit, edge.unwrap_or(0));
            }
            _ if graph.is_header(id) => self.enter_loop(id),
            _ => {}
        }
        for &parameter in parameters {
            self.ranges.values[parameter.index()].result = self.facts.interval(parameter);
        }
    }

    fn enter_loop(&mut self, header: BlockId) {
        let parameters = &self.induction.function[header].parameters;
        let steps: Vec<_> = parameters
            .iter()
            .map(|&it| self.induction.step(it))
            .collect();
        for (&parameter, &step) in parameters.iter().zip(&steps) {
            let first = self.facts.interval(parameter);
            let mut all = match step {
                Some(step) => {
                    let travel = self.induction.travel(parameter, step);
                    travel.map_or(Interval::ANY, |travel| first.plus(travel).wrapped())
                }
                None => self.by_form(parameter, parameter, first, 3),
            };
            let may_guess = self
                .refuted
                .is_some_and(|refuted| !refuted.contains(&parameter));
            if may_guess && step.is_some() && first.is_natural() && !all.is_natural() {
                self.guesses.push(parameter);
                all.low = 0;
            }
            self.facts.define(parameter, all);
        }
        if let Some((operator, a, b)) = self.invariant(header) {
            self.facts.assume(operator, a, b);
        }
        for (&parameter, step) in parameters.iter().zip(steps) {
            let all = self.facts.interval(parameter);
            if let Some(step) = step.filter(|&step| all.plus(step).fits_word())
                && let least @ 1.. = step.low.max(-step.high)
            {
                let room = u32::try_from((all.high - all.low) / least + 1).unwrap_or(u32::MAX);
                self.ranges.trips[header.index()] = room.min(self.ranges.trips[header.index()]);
            }
        }
    }

    /// An interval for something that `origin` receives, from no more than the look of it.
    fn by_form(&self, origin: Value, value: Value, first: Interval, depth: u32) -> Interval {
        let Induction {
            definitions,
            arguments,
            ..
        } = *self.induction;
        let operand = |value| {
            definitions
                .constant(value)
                .map_or(Interval::ANY, Interval::exactly)
        };
        match definitions.operation(value) {
            Some(&Operation::Constant(number)) => Interval::exactly(number),
            Some(&Operation::Binary(operator, a, b)) => {
                Interval::apply(operator, operand(a), operand(b))
            }
            Some(&Operation::Extend(width, _)) => Interval::of_width(width),
            Some(Operation::Load(access, _)) => Interval::of_width(access.width),
            None if depth > 0 && (1..8).contains(&arguments.to(value).len()) => {
                let later = &arguments.to(value)[usize::from(value == origin)..];
                let others = later.iter().filter(|&&argument| argument != origin);
                others.fold(first, |all, &it| {
                    all.hull(self.by_form(origin, it, first, depth - 1))
                })
            }
            _ => Interval::ANY,
        }
    }

    /// The test that lets the loop go round, in terms of its header, if it also holds on entry.
    fn invariant(&self, header: BlockId) -> Option<(Binary, Value, Value)> {
        let Induction {
            function,
            graph,
            definitions,
            arguments,
        } = *self.induction;
        let &[_, latch] = graph.predecessors(header) else {
            return None;
        };
        let (tester, onward) = match (&function[latch].exit, graph.predecessors(latch)) {
            (Exit::Jump(_), &[before]) => (before, latch),
            _ => (latch, header),
        };
        let Exit::Branch {
            condition, then, ..
        } = &function[tester].exit
        else {
            return None;
        };
        let (operator, a, b) = self.facts.comparison(*condition, then.block == onward)?;
        let on_entry_and_within = |value| {
            let mut parameters = function[header].parameters.iter();
            let home = definitions.block(value);
            match parameters.find(|&&parameter| arguments.to(parameter)[1] == value) {
                Some(&parameter) => Some((arguments.to(parameter)[0], parameter)),
                None => (home != header && graph.dominates(home, header)).then_some((value, value)),
            }
        };
        let (a, b) = (on_entry_and_within(a)?, on_entry_and_within(b)?);
        self.facts
            .orders(a.0, b.0)
            .implies(operator)
            .then_some((operator, a.1, b.1))
    }

    fn block(&mut self, id: BlockId) {
        let function = self.induction.function;
        let block = &function[id];
        for step in &block.instructions {
            if let [result] = step.results[..] {
                let known = self.evaluate(&step.operation);
                self.facts.define(result, known.result);
                self.ranges.values[result.index()] = known;
            }
        }
        if let [tested] = *block.exit.own_operands() {
            let mut interval = self.facts.interval(tested);
            if let Some((operator, a, b)) = self.facts.comparison(tested, true) {
                interval = interval
                    .meet(self.facts.orders(a, b).decide(operator))
                    .unwrap_or(interval);
            }
            self.ranges.tested[id.index()] = interval;
        }
        for (index, edge) in block
            .exit
            .edges()
            .enumerate()
            .filter(|(_, edge)| !edge.arguments.is_empty())
        {
            self.facts.open_scope();
            self.facts.assume_edge(&block.exit, index);
            for (parameter, &argument) in
                function[edge.block].parameters.iter().zip(&edge.arguments)
            {
                let (all, interval) = (
                    &mut self.received[parameter.index()],
                    self.facts.interval(argument),
                );
                *all = Some(all.map_or(interval, |all| all.hull(interval)));
                let ceiling = self.facts.ceiling(argument);
                let all = self.ceilings.entry(*parameter).or_insert(ceiling);
                let both = all.zip(ceiling).filter(|(a, b)| a.start == b.start);
                *all = both.map(|(a, b)| Ceiling {
                    end: a.end.max(b.end),
                    ..a
                });
            }
            self.facts.close_scope();
        }
    }

    fn evaluate(&mut self, operation: &Operation) -> Known {
        let mut known = UNKNOWN;
        let mut slots = known.operands.iter_mut();
        operation.for_each_operand(|value| {
            slots
                .next()
                .into_iter()
                .for_each(|it| *it = self.facts.interval(value))
        });
        let [first, second] = known.operands;
        known.result = match *operation {
            Operation::Constant(number) => Interval::exactly(number),
            Operation::SlotAddress(_) => Interval::new(0, RAM.end().into()),
            Operation::ObjectAddress(object) => match self.objects[object.index()].home {
                Home::Rom => Interval::new(ROM.start.into(), ROM.end().into()),
                Home::Ram => Interval::new(RAM.start.into(), RAM.end().into()),
                Home::Device(address) => Interval::exactly(address),
            },
            Operation::Binary(operator, a, b) if operator.compares() => {
                known.orders = self.facts.orders(a, b);
                known.orders.decide(operator)
            }
            Operation::Binary(Binary::Sub, a, b) if self.facts.is_at_most(b, a) => {
                let least = (first.low - second.high).max(0);
                Interval::new(least, (first.high - second.low).max(least)).wrapped()
            }
            Operation::Binary(Binary::Add, a, b) => {
                let below = |start, count| {
                    let ceiling = self
                        .facts
                        .ceiling(count)
                        .filter(|ceiling| ceiling.start == start)?;
                    Some(Interval::new(self.facts.interval(start).low, ceiling.end))
                        .filter(|it| it.fits_word())
                };
                let sum = first.plus(second).wrapped();
                below(a, b)
                    .or_else(|| below(b, a))
                    .and_then(|it| it.meet(sum))
                    .unwrap_or(sum)
            }
            Operation::Binary(operator, ..) => Interval::apply(operator, first, second),
            Operation::Extend(width, _) if first.within(Interval::of_width(width)) => first,
            Operation::Extend(width, _) => Interval::of_width(width),
            Operation::Load(access, _) => Interval::of_width(access.width),
            Operation::AtMost(value, most) => {
                self.facts
                    .narrow(value, Interval::new(0, most.into()).wrapped());
                self.facts.interval(value)
            }
            Operation::Offset(_, offset) => first.plus(Interval::exactly(offset)).wrapped(),
            Operation::Element { stride, .. } => first
                .plus(second.times(Interval::exactly(stride)))
                .wrapped(),
            _ => Interval::ANY,
        };
        known
    }
}
