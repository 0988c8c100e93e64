//! Random statements.

use super::expressions::WIDTHS;
use super::{GLOBAL, Generator, RECORD, Record};
use crate::builder::{WORD, plain};
use vblank_codegen::ir::Binary::*;
use vblank_codegen::ir::*;

const MOST_TRIPS: u32 = 12;
/// Keeps a frame far within its cycles.
const MOST_WORK: u32 = 600;

impl Generator<'_> {
    pub fn statements(&mut self, most: u32) {
        for _ in 0..self.dice.u32(1..=most) {
            self.work += self.scope.runs;
            self.statements_left = self.statements_left.saturating_sub(1);
            let may_loop = self.scope.runs < 40;
            match self
                .dice
                .u8(..if self.statements_left == 0 { 9 } else { 26 })
            {
                0 | 1 => self.assign(),
                2 => self.declare(),
                3..7 => self.update(),
                7 => self.observe(),
                8 => self.block_operation(),
                9 | 10 => self.local_record(),
                11..14 => self.conditional(),
                14 => self.switch(),
                15 => self.option(),
                16 if self.dice.bool() => self.either_record(),
                16 if may_loop => self.optional_record(),
                17..20 if may_loop => self.for_loop(),
                20 if may_loop => self.range_loop(),
                21 if may_loop => self.while_loop(),
                _ if self.callees.is_empty() => self.update(),
                _ => {
                    let callee = self.dice.usize(..self.callees.len());
                    if self.work + self.scope.runs * self.callees[callee].1 < MOST_WORK {
                        self.call(callee);
                    }
                }
            }
        }
    }

    fn body(&mut self) {
        self.scoped(|this| this.statements(3));
    }

    pub fn observe(&mut self) {
        let value = self.expression(2);
        self.code.log_word(value);
    }

    pub fn leave(&mut self) {
        let results = (0..self.code.function.results)
            .map(|_| self.expression(1))
            .collect();
        self.code.exit(Exit::Return(results));
    }

    fn declare(&mut self) {
        let (width, first) = (self.pick(&WIDTHS), self.expression(2));
        let address = self.code.slot(width.bytes());
        self.code.store(plain(width), address, first);
        self.scope.variables.push((address, width));
    }

    fn assign(&mut self) {
        let Some((address, width)) = self.dice.choice(self.scope.variables.clone()) else {
            return self.declare();
        };
        let old = self.code.load(plain(width), address);
        let change = if self.dice.bool() {
            self.number()
        } else {
            self.expression(2)
        };
        let operator = self.pick(&[Add, Add, Sub, Xor]);
        let new = self.code.binary(operator, old, change);
        self.code.store(plain(width), address, new);
    }

    fn update(&mut self) {
        let (mut value, (access, address)) = (self.expression(2), self.place(true, 1));
        if self.dice.bool() {
            let old = self.code.load(access, address);
            value = self.code.binary(Add, old, value);
        }
        self.code.store(access, address, value);
    }

    fn block_operation(&mut self) {
        let (Some(to), Some(from)) = (self.record(|it| it.writable), self.record(|_| true)) else {
            return;
        };
        let align = self.pick(&[1, 2, 4, 4]);
        let units = self.dice.u32(0..=to.size.min(from.size).min(40) / align);
        let mut extent = self.code.extent(units * align, align);
        if self.one_in(6) {
            let units = self.at_most(units, 0);
            extent.bytes = self.code.with(Mul, units, align as i32);
        }
        let [to_address, from_address] = [to, from].map(|record| {
            let offset = self
                .dice
                .u32(0..=(record.size - extent.most).min(12) / align)
                * align;
            self.code.offset(record.address, offset)
        });
        let operation = if self.one_in(4) {
            Operation::Fill {
                to: to_address,
                byte: self.expression(0),
                extent: Extent {
                    device: to.device,
                    ..extent
                },
            }
        } else {
            Operation::Copy {
                to: to_address,
                from: from_address,
                extent: Extent {
                    device: to.device || from.device,
                    ..extent
                },
            }
        };
        self.code.push(operation, 0);
    }

    fn local_record(&mut self) {
        let size = self.pick(&[4, 8, 12, 24, 24, RECORD, RECORD]);
        let Some(from) = self.record(|it| it.size >= size) else {
            return;
        };
        let padding = if self.one_in(12) { 5_000 } else { 0 };
        let slot = self.code.slot(size + padding);
        let to = self.code.offset(slot, padding);
        let extent = Extent {
            device: from.device,
            ..self.code.extent(size, 4)
        };
        self.code.push(
            Operation::Copy {
                to,
                from: from.address,
                extent,
            },
            0,
        );
        self.add_record(to, size, true, true);
    }

    /// A pointer to one of two records, which may pass through memory.
    fn either_record(&mut self) {
        let suits = |it: &Record| it.writable && !it.device;
        let (Some(a), Some(b), condition) =
            (self.record(suits), self.record(suits), self.condition(0))
        else {
            return;
        };
        let mut address = self.choose(condition, [a, b].map(|it| move |_: &mut Self| it.address));
        if self.dice.bool() {
            let (slot, index) = (self.code.slot(8), self.at_most(1, 0));
            let element = self.code.checked_element(slot, index, 4, 2);
            self.code.store(WORD, element, address);
            address = self.code.load(WORD, element);
        }
        self.add_record(address, a.size.min(b.size), true, false);
    }

    /// An `Option<&mut T>` that a loop looks into.
    fn optional_record(&mut self) {
        let Some(record) = self.record(|it| it.writable && !it.device) else {
            return;
        };
        let is_some = self.condition(0);
        let payloads = [
            Operation::Offset(record.address, record.size as i32 - 4),
            Operation::Undefined,
        ];
        let address = self.choose(
            is_some,
            payloads.map(|payload| move |this: &mut Self| this.code.value(payload)),
        );
        let limit = self.at_most(5, 0);
        self.code.count_to(limit, 5, |code, _| {
            let after = code.new_block(0);
            code.unless(is_some, after);
            let word = code.load(WORD, address);
            code.log_word(word);
            code.jump(after, &[]);
            code.enter(after);
        });
    }

    fn conditional(&mut self) {
        let condition = self.condition(1);
        let [otherwise, after] = [(); 2].map(|()| self.code.new_block(0));
        self.code.unless(condition, otherwise);
        self.body();
        match self.dice.choice(self.scope.exits.clone()) {
            Some(exit) if self.one_in(3) => self.code.jump(exit, &[]),
            _ if self.code.function.name != "main" && self.one_in(8) => self.scoped(Self::leave),
            _ => self.code.jump(after, &[]),
        }
        self.code.enter(otherwise);
        if self.dice.bool() {
            self.body();
        }
        self.code.jump(after, &[]);
        self.code.enter(after);
    }

    fn switch(&mut self) {
        let count = self.pick(&[1, 2, 3, 5, 40]);
        let most = count - self.dice.u32(..2);
        let index = if self.one_in(4) {
            self.expression(1)
        } else {
            self.at_most(most, 1)
        };
        let after = self.code.new_block(1);
        let mut arms: Vec<Edge> = (0..self.dice.u32(1..5))
            .map(|_| self.code.new_block(0).into())
            .collect();
        let bodies = arms.clone();
        arms.push(Edge {
            block: after,
            arguments: vec![self.number()],
        });
        let mut arm = || arms[self.dice.usize(..arms.len())].clone();
        let (otherwise, cases) = (arm(), (0..count).map(|_| arm()).collect());
        self.code.exit(Exit::Switch {
            index,
            cases,
            otherwise,
        });
        for arm in bodies {
            self.code.enter(arm.block);
            self.body();
            let result = self.scoped(|this| this.expression(0));
            self.code.jump(after, &[result]);
        }
        let result = self.code.enter(after)[0];
        self.scope.values.push(result);
    }

    /// Builds an enum whose variants' payloads overlap, moves it, and matches on it.
    fn option(&mut self) {
        let payloads = [None, Some(self.pick(&WIDTHS)), Some(self.pick(&WIDTHS))];
        let (from, to, built) = (self.code.slot(8), self.code.slot(8), self.code.new_block(0));
        for (tag, payload) in (0..).zip(payloads) {
            let next = self.code.new_block(0);
            self.scoped(|this| {
                if tag < 2 {
                    let condition = this.condition(0);
                    this.code.unless(condition, next);
                }
                let (tag, field) = (this.code.constant(tag), this.code.offset(from, 4));
                this.code.store(plain(Width::U8), from, tag);
                let value = if payload.is_some() {
                    this.expression(1)
                } else {
                    this.code.value(Operation::Undefined)
                };
                this.code
                    .store(plain(payload.unwrap_or(Width::Word)), field, value);
                this.code.jump(built, &[]);
            });
            self.code.enter(next);
        }
        self.code.enter(built);
        let extent = self.code.extent(8, 4);
        self.code.push(Operation::Copy { to, from, extent }, 0);
        let index = self.code.load(plain(Width::U8), to);
        let (arms, [never, after]) = (
            payloads.map(|_| self.code.new_block(0)),
            [(); 2].map(|()| self.code.new_block(0)),
        );
        self.code.exit(Exit::Switch {
            index,
            cases: arms.map(Edge::from).into(),
            otherwise: never.into(),
        });
        for (arm, payload) in arms.into_iter().zip(payloads) {
            self.code.enter(arm);
            if let Some(width) = payload {
                let field = self.code.offset(to, 4);
                let value = self.code.load(plain(width), field);
                self.code.log_word(value);
            }
            self.body();
            self.code.jump(after, &[]);
        }
        self.code.enter(after);
    }

    /// A loop between two values, which tests its number near where the range ends.
    fn range_loop(&mut self) {
        let (start, most, extra) = (
            self.at_most(9, 1),
            self.dice.u32(4..12),
            self.dice.i32(0..2),
        );
        let end = if self.one_in(5) {
            self.expression(1)
        } else {
            self.at_most(most, 1)
        };
        let ends = [
            self.code.with(Sub, start, extra),
            self.code.with(Add, end, extra),
        ];
        let (less, near) = (
            self.pick(&[Lt, LtUnsigned]),
            most as i32 + self.dice.i32(-1..2),
        );
        self.code
            .count_between(ends, self.dice.u32(2..12), |code, number| {
                let within = code.with(less, number, near);
                code.push(Operation::Log(within), 0);
            });
    }

    fn loop_body(&mut self, trips: u32, indices: &[Value], after: BlockId) {
        let latch = self.code.new_block(0);
        self.scoped(|this| {
            this.scope.runs *= trips;
            this.scope.indices.extend(indices);
            this.scope.exits.extend([latch, after]);
            this.statements(4);
        });
        self.code.jump(latch, &[]);
        self.code.enter(latch);
    }

    /// A counted loop, forwards or backwards, with a second counter that moves on some trips.
    fn for_loop(&mut self) {
        let (most, step) = (self.dice.u32(1..=MOST_TRIPS), self.pick(&[1, 1, 1, 2]));
        let limit = if self.dice.bool() {
            self.code.constant(most as i32)
        } else {
            self.at_most(most, 1)
        };
        let (less, first) = (self.pick(&[Lt, LtUnsigned]), self.pick(&[0, 0, 0, 1]));
        let (start, after) = (self.code.constant(first), self.code.new_block(0));
        let (counter, kept) = (self.code.variable(start), self.code.variable(start));
        let any = self.code.binary(less, start, limit);
        self.code.unless(any, after);
        let header = self.code.start_loop(Some(most.div_ceil(step)));
        let mut index = self.code.load(WORD, counter);
        if self.one_in(4) {
            let ahead = self.code.with(Add, index, 1);
            index = self.code.binary(Sub, limit, ahead);
        }
        let indices = [index, self.code.load(WORD, kept)];
        let (shown, skip) = (self.dice.usize(1..3), self.code.new_block(0));
        self.loop_body(most, &indices[..shown], after);
        if self.dice.bool() {
            let keeps = self.scoped(|this| this.condition(0));
            self.code.unless(keeps, skip);
        }
        self.code.add_to(kept, 1);
        self.code.jump(skip, &[]);
        self.code.enter(skip);
        let next = self.code.add_to(counter, step as i32);
        let more = self.code.binary(less, next, limit);
        self.code.branch(more, header, after);
        self.code.enter(after);
        let result = self.pick(&[counter, kept]);
        let result = self.code.load(WORD, result);
        self.scope.indices.push(result);
    }

    /// `#[bound(..)] while left > 0 && ..`, which may pass its bound and fault.
    fn while_loop(&mut self) {
        let most = self.dice.u32(1..=MOST_TRIPS);
        let (start, zero, after) = (
            self.at_most(most, 1),
            self.code.constant(0),
            self.code.new_block(0),
        );
        let (left, trips) = (self.code.variable(start), self.code.variable(zero));
        let bound = most - u32::from(self.one_in(10));
        let header = self.code.start_loop(Some(bound + 1));
        let (less, now) = (self.pick(&[Lt, LtUnsigned, Ne]), self.code.load(WORD, left));
        let more = self.code.binary(less, zero, now);
        self.code.unless(more, after);
        let done = self.code.add_to(trips, 1);
        let within = self.code.with(LeUnsigned, done, bound as i32);
        self.code.require(within, "the loop passed its bound");
        let index = self.code.add_to(left, -1);
        self.loop_body(most, &[index], after);
        self.code.jump(header, &[]);
        self.code.enter(after);
    }

    pub fn call(&mut self, callee: usize) {
        let lendable = |it: &Record| it.exclusive && it.size == RECORD;
        let Some(unique) = self.record(|it| lendable(it) && it.writable) else {
            return;
        };
        let Some(shared) = self.record(|it| lendable(it) && it.address != unique.address) else {
            return;
        };
        let spare = self.record(|it| {
            lendable(it) && it.writable && ![unique.address, shared.address].contains(&it.address)
        });
        let global = self.code.value(Operation::ObjectAddress(GLOBAL));
        let mut arguments = vec![
            unique.address,
            shared.address,
            spare.map_or(global, |it| it.address),
        ];
        let (function, work) = &self.callees[callee];
        arguments.resize_with(function.parameters.len(), || self.expression(1));
        let results = self.code.push(
            Operation::Call(FunctionId(callee as u32), arguments),
            function.results,
        );
        self.scope.values.extend(results);
        self.work += self.scope.runs * work;
    }
}
