//! What a game can ask of the console.

use crate::isa::Reg;

/// In a build that counts pushes, this byte in the debug log says that one is about to be tried. It
/// is in no UTF-8 text. Three little-endian words follow: the address of the pool's length, that
/// length, and the pool's capacity.
pub const PUSH_MARK: u8 = 0xff;

/// A console call: `ecall` with its number in `a7` and arguments from `a0`. No register changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Call {
    /// Ends the frame: the picture and sound are made, and the pads are read.
    Frame = 1,
    /// Copies `a2` bytes from `a1` to `a0`, as if through a buffer.
    Copy = 2,
    /// Sets `a2` bytes from `a0` to the low byte of `a1`.
    Fill = 3,
    /// Adds the low byte of `a0` to the debug log.
    Log = 4,
    /// Ends the run with the status in `a0`.
    Exit = 5,
    /// Stops the game with the NUL-terminated message at `a0`.
    Fault = 6,
}

impl Call {
    /// Every call.
    pub const ALL: [Self; 6] = [
        Self::Frame,
        Self::Copy,
        Self::Fill,
        Self::Log,
        Self::Exit,
        Self::Fault,
    ];
    /// The register that holds the call's number.
    pub const NUMBER_REGISTER: Reg = Reg::A7;
    /// The register that holds the size of a copy or fill.
    pub const SIZE_REGISTER: Reg = Reg::A2;

    /// The number that asks for this call.
    pub const fn number(self) -> u32 {
        self as u32
    }

    /// Whether nothing runs after it.
    pub const fn ends_the_run(self) -> bool {
        matches!(self, Self::Exit | Self::Fault)
    }

    /// The call with this number.
    #[inline]
    pub fn from_number(number: u32) -> Option<Self> {
        Self::ALL.into_iter().find(|call| call.number() == number)
    }
}
