//! Encodes the few forms of x86-64 instruction that a translation uses.

/// A register, by its number in the encoding.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Host(pub u8);

pub const RAX: Host = Host(0);
pub const RCX: Host = Host(1);
pub const RDX: Host = Host(2);
pub const RSP: Host = Host(4);
pub const RDI: Host = Host(7);

/// A register or a place in memory.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Operand {
    Register(Host),
    /// A base and a displacement.
    At(Host, i32),
    /// A base, an index that is scaled by so many bytes, and a displacement.
    Indexed(Host, Host, u8, i32),
}

impl From<Host> for Operand {
    fn from(register: Host) -> Self {
        Self::Register(register)
    }
}

/// The size of an operation.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Bits {
    B8,
    B16,
    B32,
    B64,
}

/// An opcode that takes a register and an operand. Each writes the register, but for the stores.
#[derive(Clone, Copy)]
pub enum Op {
    Add = 0x03,
    Or = 0x0b,
    AddWithCarry = 0x13,
    And = 0x23,
    Subtract = 0x2b,
    Xor = 0x33,
    Compare = 0x3b,
    SignExtend32 = 0x63,
    StoreByte = 0x88,
    Store = 0x89,
    Move = 0x8b,
    LoadAddress = 0x8d,
    Multiply = 0x0faf,
    ZeroExtend8 = 0x0fb6,
    ZeroExtend16 = 0x0fb7,
    SignExtend8 = 0x0fbe,
    SignExtend16 = 0x0fbf,
}

/// A shift, by its extension of the opcode.
#[derive(Clone, Copy)]
pub enum Shift {
    Left = 4,
    Right = 5,
    RightSigned = 7,
    RotateRight = 1,
}

/// An operation on one operand, by its extension of the opcode.
#[derive(Clone, Copy)]
pub enum Unary {
    Negate = 3,
    Divide = 6,
    DivideSigned = 7,
}

/// A condition of the flags.
#[derive(Clone, Copy)]
pub enum When {
    Below = 2,
    NotBelow = 3,
    Equal = 4,
    NotEqual = 5,
    Above = 7,
    Less = 12,
    NotLess = 13,
}

/// A place in the code, which may be named before it is bound.
#[derive(Clone, Copy)]
pub struct Label(usize);

#[derive(Default)]
pub struct Assembler {
    bytes: Vec<u8>,
    labels: Vec<Option<u32>>,
    /// Where each jump's displacement ends, and where it leads.
    jumps: Vec<(u32, Label)>,
}

impl Assembler {
    pub fn position(&self) -> usize {
        self.bytes.len()
    }

    pub fn label(&mut self) -> Label {
        self.labels.push(None);
        Label(self.labels.len() - 1)
    }

    pub fn bind(&mut self, label: Label) {
        self.labels[label.0] = Some(self.position() as u32);
    }

    pub fn here(&mut self) -> Label {
        let label = self.label();
        self.bind(label);
        label
    }

    pub fn finish(mut self) -> Vec<u8> {
        for (end, Label(label)) in self.jumps {
            let target = self.labels[label].expect("every label that is jumped to is bound");
            let displacement = target.wrapping_sub(end).to_le_bytes();
            self.bytes[end as usize - 4..][..4].copy_from_slice(&displacement);
        }
        self.bytes
    }

    pub fn op(&mut self, bits: Bits, op: Op, register: Host, operand: impl Into<Operand>) {
        self.encode(bits, op as u16, register.0, operand.into());
    }

    /// One of the operations from `Add` to `Compare`.
    pub fn op_constant(&mut self, bits: Bits, op: Op, operand: impl Into<Operand>, constant: i32) {
        let (is_short, extension) = (i8::try_from(constant).is_ok(), op as u8 >> 3);
        self.encode(
            bits,
            if is_short { 0x83 } else { 0x81 },
            extension,
            operand.into(),
        );
        self.constant(constant, is_short);
    }

    pub fn set(&mut self, bits: Bits, operand: impl Into<Operand>, constant: i32) {
        self.encode(bits, 0xc7, 0, operand.into());
        self.constant(constant, false);
    }

    pub fn test_eax(&mut self, mask: u32) {
        self.bytes.push(0xa9);
        self.constant(mask as i32, false);
    }

    /// By `amount`, or else by `cl`.
    pub fn shift(&mut self, bits: Bits, shift: Shift, register: Host, amount: Option<u8>) {
        let opcode = if amount.is_some() { 0xc1 } else { 0xd3 };
        self.encode(bits, opcode, shift as u8, register.into());
        self.bytes.extend(amount);
    }

    pub fn unary(&mut self, op: Unary, register: Host) {
        self.encode(Bits::B32, 0xf7, op as u8, register.into());
    }

    /// Fills `edx` with the sign of `eax`.
    pub fn extend_sign_to_edx(&mut self) {
        self.bytes.push(0x99);
    }

    pub fn set_al(&mut self, when: When) {
        self.encode(Bits::B32, 0x0f90 | when as u16, 0, RAX.into());
    }

    pub fn jump(&mut self, target: Label) {
        self.bytes.push(0xe9);
        self.displacement(target);
    }

    pub fn jump_if(&mut self, when: When, target: Label) {
        self.bytes.extend([0x0f, 0x80 | when as u8]);
        self.displacement(target);
    }

    pub fn jump_through(&mut self, operand: Operand) {
        self.encode(Bits::B32, 0xff, 4, operand);
    }

    pub fn push(&mut self, register: Host) {
        self.encode(Bits::B32, 0xff, 6, register.into());
    }

    pub fn pop(&mut self, register: Host) {
        self.encode(Bits::B32, 0x8f, 0, register.into());
    }

    pub fn ret(&mut self) {
        self.bytes.push(0xc3);
    }

    fn displacement(&mut self, target: Label) {
        self.constant(0, false);
        self.jumps.push((self.position() as u32, target));
    }

    fn constant(&mut self, value: i32, is_short: bool) {
        match is_short {
            true => self.bytes.push(value as u8),
            false => self.bytes.extend(value.to_le_bytes()),
        }
    }

    /// `field` is a register's number, or an extension of the opcode.
    fn encode(&mut self, bits: Bits, opcode: u16, field: u8, operand: Operand) {
        // As an index, the stack pointer means that there is none.
        let (base, index, scale, displacement) = match operand {
            Operand::Register(register) => (register, RSP, 1, None),
            Operand::At(base, displacement) => (base, RSP, 1, Some(displacement)),
            Operand::Indexed(base, index, scale, by) => (base, index, scale, Some(by)),
        };
        if bits == Bits::B16 {
            self.bytes.push(0x66);
        }
        let rex =
            u8::from(bits == Bits::B64) << 3 | field >> 3 << 2 | index.0 >> 3 << 1 | base.0 >> 3;
        // Without the prefix, the byte registers from 4 on are `ah` to `bh`.
        if rex != 0 || bits == Bits::B8 {
            self.bytes.push(0x40 | rex);
        }
        if opcode > 0xff {
            self.bytes.push((opcode >> 8) as u8);
        }
        self.bytes.push(opcode as u8);
        let pack = |top: u8, middle: u8, bottom: u8| top << 6 | (middle & 7) << 3 | bottom & 7;
        let Some(displacement) = displacement else {
            return self.bytes.push(pack(3, field, base.0));
        };
        let is_short = i8::try_from(displacement).is_ok();
        let mode = if is_short { 1 } else { 2 };
        if index != RSP || base.0 & 7 == RSP.0 {
            let scale = scale.trailing_zeros() as u8;
            (self.bytes).extend([pack(mode, field, RSP.0), pack(scale, index.0, base.0)]);
        } else {
            self.bytes.push(pack(mode, field, base.0));
        }
        self.constant(displacement, is_short);
    }
}
