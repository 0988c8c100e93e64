//! Code for the instructions that only compute. It touches nothing but its operands and the frame.

use crate::frame::{SPARE, copy, in_register, register_or};
use crate::x86::{Assembler, Bits::*, Host, Op, Operand, RAX, RCX, RDX, Shift, Unary, When};
use vblank_rom::isa::AluOp;

/// The second operand.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Right {
    Place(Operand),
    Constant(i32),
}

impl Right {
    fn load_ecx(self, code: &mut Assembler) {
        match self {
            Self::Place(place) => copy(code, RCX, place),
            Self::Constant(constant) => code.set(B32, RCX, constant),
        }
    }
}

/// `to = left op right`.
pub fn compute(code: &mut Assembler, op: AluOp, to: Operand, left: Operand, right: Right) {
    use AluOp::*;
    let (left, right) = match (op, right) {
        (Add | Xor | Or | And | Mul, Right::Place(place)) if place == to => {
            (to, Right::Place(left))
        }
        _ => (left, right),
    };
    // The result's own register will do, unless loading it would lose the second operand.
    let work = match right {
        Right::Place(place) if place == to && left != to => RAX,
        _ => register_or(to, RAX),
    };
    let result = match op {
        Add => add(code, work, left, right),
        Sub => simple(code, Op::Subtract, work, left, right),
        Xor => simple(code, Op::Xor, work, left, right),
        Or => simple(code, Op::Or, work, left, right),
        And => simple(code, Op::And, work, left, right),
        Mul => simple(code, Op::Multiply, work, left, right),
        Sll => shift(code, Shift::Left, work, left, right),
        Srl => shift(code, Shift::Right, work, left, right),
        Sra => shift(code, Shift::RightSigned, work, left, right),
        Slt | Sltu => {
            code.op(B32, Op::Xor, RAX, RAX);
            compare(code, left, right);
            code.set_al(if op == Slt { When::Less } else { When::Below });
            RAX
        }
        Mulh | Mulhsu | Mulhu | Div | Divu | Rem | Remu => {
            copy(code, RAX, left);
            right.load_ecx(code);
            match op.divides() {
                true => divide(code, matches!(op, Div | Rem), matches!(op, Rem | Remu)),
                false => multiply_high(code, [op != Mulhu, op == Mulh]),
            }
            RAX
        }
    };
    copy(code, to, result);
}

/// Sets the flags. It may use `ecx`.
pub fn compare(code: &mut Assembler, left: Operand, right: Right) {
    match right {
        Right::Constant(constant) => code.op_constant(B32, Op::Compare, left, constant),
        Right::Place(right) => {
            let left = in_register(code, left, RCX);
            code.op(B32, Op::Compare, left, right);
        }
    }
}

/// Leaves the sum in `work`, with the top half of that register clear.
pub fn add(code: &mut Assembler, work: Host, left: Operand, right: Right) -> Host {
    let sum = match (left, right) {
        (Operand::Register(left), _) if left == work => None,
        (Operand::Register(left), Right::Constant(constant)) => Some(Operand::At(left, constant)),
        (Operand::Register(left), Right::Place(Operand::Register(right))) => {
            Some(Operand::Indexed(left, right, 1, 0))
        }
        _ => None,
    };
    match sum {
        Some(sum) => code.op(B32, Op::LoadAddress, work, sum),
        None => _ = simple(code, Op::Add, work, left, right),
    }
    work
}

/// No multiplication has a constant.
fn simple(code: &mut Assembler, op: Op, work: Host, left: Operand, right: Right) -> Host {
    copy(code, work, left);
    match right {
        Right::Place(right) => code.op(B32, op, work, right),
        Right::Constant(constant) => code.op_constant(B32, op, work, constant),
    }
    work
}

/// Both machines use only the low five bits of the amount.
fn shift(code: &mut Assembler, shift: Shift, work: Host, left: Operand, right: Right) -> Host {
    let amount = match right {
        Right::Constant(amount) => Some(amount as u8),
        Right::Place(_) => {
            right.load_ecx(code);
            None
        }
    };
    copy(code, work, left);
    code.shift(B32, shift, work, amount);
    work
}

/// Of `eax` and `ecx`, into `eax`.
fn multiply_high(code: &mut Assembler, is_signed: [bool; 2]) {
    for (register, is_signed) in [RAX, RCX].into_iter().zip(is_signed) {
        if is_signed {
            code.op(B64, Op::SignExtend32, register, register);
        }
    }
    code.op(B64, Op::Multiply, RAX, RCX);
    code.shift(B64, Shift::Right, RAX, Some(32));
}

/// `eax` by `ecx`, into `eax`. The host would trap on a divisor of 0, and could on one of −1.
fn divide(code: &mut Assembler, is_signed: bool, is_remainder: bool) {
    let [by_zero, by_other, done] = [(); 3].map(|()| code.label());
    code.op_constant(B32, Op::Compare, RCX, 0);
    code.jump_if(When::Equal, if is_remainder { done } else { by_zero });
    if is_signed {
        code.op_constant(B32, Op::Compare, RCX, -1);
        code.jump_if(When::NotEqual, by_other);
        match is_remainder {
            true => code.set(B32, RAX, 0),
            false => code.unary(Unary::Negate, RAX),
        }
        code.jump(done);
    }
    code.bind(by_other);
    copy(code, SPARE, RDX);
    if is_signed {
        code.extend_sign_to_edx();
        code.unary(Unary::DivideSigned, RCX);
    } else {
        code.set(B32, RDX, 0);
        code.unary(Unary::Divide, RCX);
    }
    if is_remainder {
        copy(code, RAX, RDX);
    }
    copy(code, RDX, SPARE);
    if !is_remainder {
        code.jump(done);
        code.bind(by_zero);
        code.set(B32, RAX, -1);
    }
    code.bind(done);
}
