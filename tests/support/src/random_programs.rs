//! Seeded random programs whose loop bounds and block sizes are true.

use crate::assembler::{Assembler, Label};
use fastrand::Rng;
use vblank_rom::isa::{AluOp, Condition, Instruction, Reg};
use vblank_rom::{Call, RomImage, memory};

/// Holds the program's own random number, which its branches test.
const DICE: Reg = Reg::S0;
const MULTIPLIER: Reg = Reg::S1;
const DEEPEST: usize = 3;
/// Each routine has counters of its own among the registers from this one on.
const FIRST_COUNTER: usize = Reg::S2.index();

/// What a program may contain.
#[derive(Clone, Copy, PartialEq)]
pub enum Style {
    /// Fixed loops, calls and constant transfers, so that every run is the dearest.
    BranchFree,
    /// Also branches, tables, early exits, faults, and frame calls anywhere.
    Anything,
}

/// A program that plays frames for ever, unless it faults.
pub fn program(seed: u64, style: Style) -> RomImage {
    let mut writer = Writer {
        code: Assembler::default(),
        rng: Rng::with_seed(seed),
        style,
        callees: Vec::new(),
        escapes: Vec::new(),
    };
    for number in 0..writer.rng.usize(1..5) {
        writer.routine(number);
    }
    let Writer {
        mut code, callees, ..
    } = writer;
    code.routine("main");
    code.li(DICE, memory::SEED)
        .lw(DICE, DICE, 0)
        .li(MULTIPLIER, 1_664_525);
    let frame = code.here();
    code.call(callees[callees.len() - 1])
        .ecall(Call::Frame)
        .jump(frame);
    code.image()
}

struct Writer {
    code: Assembler,
    rng: Rng,
    style: Style,
    callees: Vec<Label>,
    /// Where `return`, and each enclosing loop's `break` and `continue`, lead.
    escapes: Vec<Label>,
}

impl Writer {
    fn routine(&mut self, number: usize) {
        let start = self.code.routine(&format!("routine_{number}"));
        let extra = [0, 48, 5000][self.rng.usize(..3)];
        self.code
            .enter(16)
            .li(Reg::T6, extra)
            .op(AluOp::Sub, Reg::SP, Reg::SP, Reg::T6);
        self.code.addi(Reg::SP, Reg::SP, -16);
        let end = self.code.label();
        self.escapes = vec![end];
        self.statements(0);
        self.code
            .bind(end)
            .li(Reg::T6, extra + 16)
            .op(AluOp::Add, Reg::SP, Reg::SP, Reg::T6)
            .leave(16);
        match self
            .rng
            .choice(&self.callees)
            .filter(|_| self.rng.u8(..4) == 0)
        {
            Some(&callee) => self.code.jump(callee),
            None => self.code.ret(),
        };
        self.callees.push(start);
    }

    fn statements(&mut self, depth: usize) {
        for _ in 0..self.rng.usize(1..4) {
            let kinds = if self.style == Style::Anything { 12 } else { 6 };
            match (self.rng.usize(..kinds), depth < DEEPEST) {
                (0, true) if self.callees.len() < 3 => self.loop_with_no_bound(depth),
                (0 | 1, true) => self.counted_loop(depth),
                (2, _) => self.call(depth),
                (3, _) => self.transfer(),
                (6 | 7, true) => self.choice(depth),
                (8, true) => self.switch(depth),
                (9, _) => self.escape(),
                (10, _) => self.rare_ending(),
                _ => self.arithmetic(),
            }
        }
    }

    fn arithmetic(&mut self) {
        for _ in 0..self.rng.usize(1..4) {
            self.code.op(
                AluOp::ALL[self.rng.usize(..AluOp::ALL.len())],
                Reg::A3,
                Reg::A3,
                DICE,
            );
        }
    }

    /// Leaves a fresh random number of this many bits in `t2`.
    fn roll(&mut self, bits: i32) -> &mut Assembler {
        self.code
            .op(AluOp::Mul, DICE, DICE, MULTIPLIER)
            .addi(DICE, DICE, 1013)
            .op_imm(AluOp::Srl, Reg::T2, DICE, 32 - bits)
    }

    fn call(&mut self, depth: usize) {
        match self.rng.choice(&self.callees).filter(|_| depth < 2) {
            Some(&callee) => self.code.call(callee),
            None => self.code.idle(1),
        };
    }

    fn transfer(&mut self) {
        let call = [Call::Copy, Call::Fill][self.rng.usize(..2)];
        self.code
            .li(Reg::A0, memory::RAM.end() - 512)
            .addi(Reg::A1, Reg::A0, 3);
        if self.style == Style::Anything && self.rng.bool() {
            self.roll(5)
                .addi(Reg::A2, Reg::T2, 0)
                .ecall(call)
                .of_at_most(31);
        } else {
            self.code.li(Reg::A2, self.rng.u32(..200)).ecall(call);
        }
    }

    /// A loop that tests at its top, or at its bottom, or is entered by a jump to its bottom.
    fn counted_loop(&mut self, depth: usize) {
        let (trips, slot) = (self.rng.u32(1..5), 4 * depth as i32);
        let [body, next, test, end] = [(); 4].map(|()| self.code.label());
        let count_down = |code: &mut Assembler| {
            code.lw(Reg::T3, Reg::SP, slot)
                .addi(Reg::T3, Reg::T3, -1)
                .sw(Reg::T3, Reg::SP, slot);
        };
        self.code.li(Reg::T3, trips).sw(Reg::T3, Reg::SP, slot);
        self.escapes.extend([next, end]);
        match self.rng.u8(..3) {
            0 => {
                self.code.header(trips + 1);
                count_down(self.code.bind(next));
                self.code.branch(Condition::Lt, Reg::T3, Reg::ZERO, end);
                self.statements(depth + 1);
                self.code.jump(next);
            }
            1 => {
                self.code.bind(body).header(trips);
                self.code.idle(1);
                self.statements(depth + 1);
                count_down(self.code.bind(next));
                self.code.branch(Condition::Ne, Reg::T3, Reg::ZERO, body);
            }
            _ => {
                self.code.jump(test).bind(body);
                self.statements(depth + 1);
                self.code.bind(next).bind(test).header(trips + 1);
                count_down(&mut self.code);
                self.code.branch(Condition::Ge, Reg::T3, Reg::ZERO, body);
            }
        }
        self.code.bind(end);
        self.escapes.truncate(self.escapes.len() - 2);
    }

    /// A loop on a register, whose trips the checker must count for itself.
    fn loop_with_no_bound(&mut self, depth: usize) {
        let counter = Reg::new((FIRST_COUNTER + DEEPEST * self.callees.len() + depth) as u8);
        let (first, step) = (self.rng.i32(-9..9), self.rng.i32(1..5));
        let limit = first + step * self.rng.i32(1..5);
        let [next, end] = [(); 2].map(|()| self.code.label());
        let body = self.code.li(counter, first as u32).here();
        self.escapes.extend([next, end]);
        self.code.idle(1);
        self.statements(depth + 1);
        self.code
            .bind(next)
            .addi(counter, counter, step)
            .li(Reg::T3, limit as u32);
        match self.rng.u8(..3) {
            0 => self.code.branch(Condition::Ne, counter, Reg::T3, body),
            1 => self.code.branch(Condition::Lt, counter, Reg::T3, body),
            _ => self
                .code
                .branch(Condition::Ge, counter, Reg::T3, end)
                .jump(body),
        };
        self.code.bind(end);
        self.escapes.truncate(self.escapes.len() - 2);
    }

    fn choice(&mut self, depth: usize) {
        let [otherwise, end] = [(); 2].map(|()| self.code.label());
        self.roll(1)
            .branch(Condition::Eq, Reg::T2, Reg::ZERO, otherwise);
        self.statements(depth + 1);
        self.code.jump(end).bind(otherwise);
        self.statements(depth + 1);
        self.code.bind(end);
    }

    fn switch(&mut self, depth: usize) {
        let cases: Vec<_> = (0..self.rng.usize(1..4))
            .map(|_| self.code.label())
            .collect();
        let [within, end] = [(); 2].map(|()| self.code.label());
        let count = cases.len() as u32;
        self.roll(2);
        match self.rng.u8(..3) {
            0 => self
                .code
                .li(Reg::T0, count)
                .branch(Condition::Geu, Reg::T2, Reg::T0, end),
            1 => self
                .code
                .li(Reg::T0, count - 1)
                .branch(Condition::Ltu, Reg::T0, Reg::T2, end),
            _ => self
                .code
                .li(Reg::T0, count)
                .branch(Condition::Ltu, Reg::T2, Reg::T0, within)
                .jump(end),
        };
        self.code.bind(within).table_jump(Reg::T2, &cases);
        for case in cases {
            self.code.bind(case);
            self.statements(depth + 1);
            if self.rng.bool() {
                self.code.jump(end);
            }
        }
        self.code.bind(end);
    }

    fn escape(&mut self) {
        let (escape, stay) = (
            self.escapes[self.rng.usize(..self.escapes.len())],
            self.code.label(),
        );
        self.roll(2)
            .branch(Condition::Ne, Reg::T2, Reg::ZERO, stay)
            .jump(escape)
            .bind(stay);
    }

    fn rare_ending(&mut self) {
        let (usual, kind) = (self.code.label(), self.rng.u8(..4));
        self.roll(if kind == 0 { 4 } else { 1 })
            .branch(Condition::Ne, Reg::T2, Reg::ZERO, usual);
        match kind {
            0 => self
                .code
                .idle(self.rng.usize(..40))
                .emit(Instruction::Ebreak),
            _ => self.code.ecall(Call::Frame),
        };
        self.code.bind(usual);
    }
}
