//! Pointer stepping: an address that is linear in a loop's counter becomes a pointer that moves
//! with it. If the counter is then needed only for tests, and after the loop, those use the pointer.
//!
//! The old instructions are left for `dead`, so a use that is missed costs time and nothing else.

mod linear;

use super::Context;
use crate::analysis::{Arguments, Definitions, Graph, Interval, Loops, Ranges};
use crate::edit::{self, Writer};
use crate::ir::{Binary, BlockId, Function, Operation, Value, Width};
use linear::{Counter, Linear};
use rustc_hash::FxHashMap;

const FEWEST_TRIPS: u32 = 3;
const MOST_POINTERS: usize = 4;
/// How far from a pointer its uses may be, leaving room in an immediate for a field's offset.
const REACH: u32 = 1024;

struct Stepper<'a> {
    graph: &'a Graph,
    loops: &'a Loops,
    ranges: Ranges,
    arguments: Arguments,
    definitions: Definitions,
    /// The blocks that use each value.
    users: Vec<Vec<BlockId>>,
    /// The loop in hand.
    index: usize,
}

/// How a loop uses a counter, besides making linear values of it.
#[derive(Default)]
struct Uses {
    /// Linear values that take arithmetic to make.
    derived: Vec<Value>,
    /// The results of comparing the counter with something from outside the loop.
    tests: Vec<Value>,
    /// Plain values that are used after the loop.
    results: Vec<Value>,
    other: bool,
}

/// A linear function of a counter, with a parameter beside each of the counter's.
struct Pointer {
    linear: Linear,
    parameters: FxHashMap<Value, Value>,
}

impl Pointer {
    /// The pointer for `member + ahead`, and then this many bytes on.
    fn at(&self, writer: &mut Writer, member: Value, ahead: i32, bytes: i32) -> Value {
        let offset = ahead.wrapping_mul(self.linear.scale).wrapping_add(bytes);
        writer.value(Operation::Offset(self.parameters[&member], offset))
    }
}

fn serves(pointer: &Linear, value: &Linear) -> bool {
    (pointer.scale, &pointer.terms) == (value.scale, &value.terms)
        && pointer.offset.abs_diff(value.offset) < REACH
}

pub fn run(function: &mut Function, context: &Context) -> bool {
    if function.blocks.iter().all(|block| block.bound.is_none()) {
        return false;
    }
    edit::split_exits(function, context.graphs);
    let (graph, loops) = &edit::loops_with_preheaders(function, context.graphs);
    let definitions = Definitions::of(function);
    let mut users = vec![Vec::new(); function.value_count as usize];
    for &id in &graph.order {
        function[id].for_each_operand(|value| {
            if users[value.index()].last() != Some(&id) {
                users[value.index()].push(id);
            }
        });
    }
    let ranges = Ranges::new(function, graph, &definitions, context.objects);
    let arguments = Arguments::of(function, graph);
    let mut stepper = Stepper {
        graph,
        loops,
        ranges,
        arguments,
        definitions,
        users,
        index: 0,
    };
    let mut changed = false;
    // Outer loops first: a counter that runs on through an inner loop then needs one pointer.
    for (index, this) in loops.all.iter().enumerate().rev() {
        if function[this.header]
            .bound
            .is_some_and(|bound| bound.trips >= FEWEST_TRIPS)
        {
            stepper.index = index;
            for parameter in function[this.header].parameters.clone() {
                changed |= stepper.step(function, parameter).is_some();
            }
        }
    }
    changed
}

impl Stepper<'_> {
    fn blocks(&self) -> &[BlockId] {
        &self.loops.all[self.index].blocks
    }

    fn preheader(&self) -> BlockId {
        self.graph.dominator(self.blocks()[0])
    }

    fn inside(&self, value: Value) -> bool {
        self.loops
            .contains(self.index, self.definitions.block(value))
    }

    fn users_outside(&self, value: Value) -> impl Iterator<Item = BlockId> {
        let users = self.users.get(value.index()).into_iter().flatten().copied();
        users.filter(|&id| !self.loops.contains(self.index, id))
    }

    fn step(&mut self, function: &mut Function, parameter: Value) -> Option<()> {
        let mut counter = Counter::find(parameter, &self.definitions, &self.arguments, |it| {
            self.inside(it)
        })?;
        let uses = self.survey(function, &mut counter);
        let mut wanted: Vec<Linear> = Vec::new();
        for (_, linear) in uses.derived.iter().map(|value| &counter.values[value]) {
            if !wanted.iter().any(|pointer| serves(pointer, linear)) {
                wanted.push(linear.clone());
            }
        }
        let replaces = |linear: &Linear| {
            let recoverable = |&value| {
                self.interval(counter.values[&value].0)
                    .times(Interval::exactly(linear.scale))
                    .fits_word()
            };
            uses.results.iter().all(recoverable)
                && uses
                    .tests
                    .iter()
                    .all(|&test| self.test_on(test, linear).is_some())
        };
        let successor = wanted
            .iter()
            .position(replaces)
            .filter(|_| !uses.other && wanted.len() <= MOST_POINTERS);
        match successor {
            Some(position) => wanted.swap(0, position),
            // Beside the counter, a pointer costs an addition and must save two.
            None => wanted.retain(|linear| {
                linear.scale != 1
                    && (!linear.terms.is_empty() || linear.offset.unsigned_abs() > 2 * REACH)
            }),
        }
        wanted.truncate(MOST_POINTERS);
        wanted.first()?;
        let pointers: Vec<_> = wanted
            .into_iter()
            .map(|linear| self.add_pointer(function, &counter, linear))
            .collect();
        self.use_pointers(function, &counter, &uses, &pointers, successor.is_some());
        let mut touched = [self.blocks(), &[self.preheader()]].concat();
        if successor.is_some() {
            touched.extend(self.recover_results(function, &counter, &uses.results, &pointers[0]));
        }
        for id in touched {
            self.definitions.read_block(function, id);
        }
        Some(())
    }

    fn interval(&self, value: Value) -> Interval {
        self.ranges.of(value)
    }

    fn survey(&self, function: &Function, counter: &mut Counter) -> Uses {
        let mut uses = Uses::default();
        let mut used = Vec::new();
        for block in self.blocks().iter().map(|&id| &function[id]) {
            for step in &block.instructions {
                let plain = |counter: &Counter, value| {
                    counter
                        .values
                        .get(&value)
                        .is_some_and(|(_, it)| it.is_plain())
                };
                match step.operation {
                    Operation::AtMost(..) => {}
                    Operation::Binary(operator, a, b)
                        if operator.compares()
                            && [(a, b), (b, a)]
                                .iter()
                                .any(|&(x, y)| plain(counter, x) && !self.inside(y)) =>
                    {
                        uses.tests.push(step.results[0]);
                    }
                    ref operation
                        if operation.is_pure()
                            && counter.learn(
                                step.results[0],
                                operation,
                                &self.definitions,
                                |it| self.inside(it),
                            ) => {}
                    ref operation => operation.for_each_operand(|value| used.push(value)),
                }
            }
            used.extend(block.exit.own_operands());
            for edge in block.exit.edges() {
                let passed = edge.arguments.iter().zip(&function[edge.block].parameters);
                used.extend(
                    passed
                        .filter(|(_, to)| !counter.members.contains(to))
                        .map(|(value, _)| value),
                );
            }
        }
        for value in used {
            match counter.values.get(&value) {
                Some((_, linear)) if linear.is_plain() => uses.other = true,
                Some(_) => uses.derived.push(value),
                None => {}
            }
        }
        let mut later: Vec<_> = counter
            .values
            .keys()
            .copied()
            .filter(|&it| self.users_outside(it).next().is_some())
            .collect();
        later.sort_unstable();
        for value in later {
            if counter.values[&value].1.is_plain() {
                &mut uses.results
            } else {
                &mut uses.derived
            }
            .push(value);
        }
        uses
    }

    /// The comparison of pointers that gives the same answer as a comparison of counters.
    fn test_on(&self, test: Value, linear: &Linear) -> Option<Binary> {
        let (operator, ..) = self.definitions.binary(test)?;
        let known = self.ranges.at(test);
        let counters = known.operands[0].hull(known.operands[1]);
        let scaled = counters.times(Interval::exactly(linear.scale));
        let distinct = scaled.high - scaled.low < 1 << 32;
        let terms = linear
            .terms
            .iter()
            .map(|&(value, factor)| self.interval(value).times(Interval::exactly(factor)));
        let addresses = terms.fold(
            scaled.plus(Interval::exactly(linear.offset)),
            Interval::plus,
        );
        let ordered = linear.scale > 0 && addresses.fits_word();
        match operator {
            Binary::Eq | Binary::Ne if distinct => Some(operator),
            Binary::Lt if distinct && known.orders.implies(Binary::Le) => Some(Binary::Ne),
            Binary::LtUnsigned if distinct && known.orders.implies(Binary::LeUnsigned) => {
                Some(Binary::Ne)
            }
            Binary::Lt | Binary::Le if ordered => Some(operator),
            Binary::LtUnsigned if ordered && counters.is_natural() => Some(Binary::Lt),
            Binary::LeUnsigned if ordered && counters.is_natural() => Some(Binary::Le),
            _ => None,
        }
    }

    fn add_pointer(&self, function: &mut Function, counter: &Counter, linear: Linear) -> Pointer {
        let mut pointer = Pointer {
            linear,
            parameters: FxHashMap::default(),
        };
        let mut positions = Vec::new();
        for &member in &counter.members {
            let (parameter, id) = (function.new_value(), self.definitions.block(member));
            positions.extend(
                function[id]
                    .parameters
                    .iter()
                    .position(|&it| it == member)
                    .map(|at| (id, at)),
            );
            function[id].parameters.push(parameter);
            pointer.parameters.insert(member, parameter);
        }
        for (id, position) in positions {
            let mut sources = self.graph.predecessors(id).to_vec();
            sources.dedup();
            for from in sources {
                let mut exit = function[from].exit.clone();
                for edge in exit.edges_mut().filter(|edge| edge.block == id) {
                    let argument = edge.arguments[position];
                    let (member, ahead) = self.definitions.split(argument);
                    edge.arguments.push(edit::append(function, from, |writer| {
                        match from == self.preheader() {
                            true => pointer.linear.at(writer, argument),
                            false => pointer.at(writer, member, ahead, 0),
                        }
                    }));
                }
                function[from].exit = exit;
            }
        }
        pointer
    }

    fn use_pointers(
        &self,
        function: &mut Function,
        counter: &Counter,
        uses: &Uses,
        pointers: &[Pointer],
        for_tests: bool,
    ) {
        let mut tests = FxHashMap::default();
        for &test in uses.tests.iter().filter(|_| for_tests) {
            let Some((_, a, b)) = self.definitions.binary(test) else {
                continue;
            };
            let limit = if counter.values.contains_key(&a) {
                b
            } else {
                a
            };
            let limit = edit::append(function, self.preheader(), |writer| {
                pointers[0].linear.at(writer, limit)
            });
            tests.extend(
                self.test_on(test, &pointers[0].linear)
                    .map(|operator| (test, (operator, [a, b], limit))),
            );
        }
        for &id in self.blocks() {
            edit::rewrite_block(function, id, |writer, mut step| {
                let [result] = step.results[..] else {
                    return Some(step);
                };
                if let Some(&(operator, operands, limit)) = tests.get(&result) {
                    let [a, b] = operands.map(|value| match counter.values.get(&value) {
                        Some((member, linear)) => pointers[0].at(writer, *member, linear.offset, 0),
                        None => limit,
                    });
                    step.operation = Operation::Binary(operator, a, b);
                } else if let Some((member, linear)) = counter.values.get(&result)
                    && let Some(pointer) = pointers
                        .iter()
                        .find(|pointer| serves(&pointer.linear, linear))
                {
                    let bytes = linear.offset.wrapping_sub(pointer.linear.offset);
                    step.operation =
                        Operation::Extend(Width::Word, pointer.at(writer, *member, 0, bytes));
                }
                Some(step)
            });
        }
    }

    /// Works the counter out from the pointer wherever it is used after the loop.
    fn recover_results(
        &self,
        function: &mut Function,
        counter: &Counter,
        results: &[Value],
        pointer: &Pointer,
    ) -> Vec<BlockId> {
        let mut blocks: Vec<_> = results
            .iter()
            .flat_map(|&value| self.users_outside(value))
            .collect();
        blocks.sort_unstable();
        blocks.dedup();
        let origin = edit::append(function, self.preheader(), |writer| {
            let zero = writer.constant(0);
            pointer.linear.at(writer, zero)
        });
        // The division is exact: a shift, then a product with the odd part's inverse.
        let shift = pointer.linear.scale.trailing_zeros() as i32;
        let odd = pointer.linear.scale >> shift;
        let inverse = (0..5).fold(odd, |x, _| {
            x.wrapping_mul(2_i32.wrapping_sub(odd.wrapping_mul(x)))
        });
        for &id in &blocks {
            edit::replace_uses(function, id, |writer, value| {
                let Some((member, linear)) = counter
                    .values
                    .get(&value)
                    .filter(|_| results.contains(&value))
                else {
                    return value;
                };
                // Starting from the pointer that goes round the loop lets the two share a register.
                let reached = self
                    .interval(*member)
                    .plus(Interval::exactly(linear.offset));
                let ahead = if reached
                    .times(Interval::exactly(pointer.linear.scale))
                    .fits_word()
                {
                    linear.offset
                } else {
                    0
                };
                let end = pointer.at(writer, *member, ahead, 0);
                let distance = writer.binary(Binary::Sub, end, origin);
                let shifted = writer.with_constant(Binary::Shr, distance, shift);
                let count = writer.with_constant(Binary::Mul, shifted, inverse);
                writer.with_constant(Binary::Add, count, linear.offset.wrapping_sub(ahead))
            });
        }
        blocks
    }
}
