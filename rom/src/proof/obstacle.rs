//! What can stand in the way of a proof.

use crate::{Place, limits};
use std::fmt;

/// Why the checker could not find a bound, and where.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Obstacle {
    /// What it met.
    pub reason: Reason,
    /// The instruction at which it met it.
    pub address: u32,
    /// The routine that holds that instruction, if it has a name.
    pub routine: Option<String>,
    /// That instruction's source.
    pub place: Option<Place>,
}

/// Something that the checker cannot follow.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Reason {
    /// A loop can go round with no frame call, and neither its code nor the ROM says how often.
    UnboundedLoop,
    /// A loop can be entered at more than one place.
    TangledLoop,
    /// A routine calls itself, perhaps through others.
    Recursion,
    /// A call's target is not a constant.
    IndirectCall,
    /// A jump is neither a return nor an entry of a range-tested table in the ROM.
    IndirectJump,
    /// A console call's number is not a constant.
    UnknownConsoleCall,
    /// A block copy or fill has a size that neither the code nor the ROM limits.
    UnboundedBlock,
    /// The stack pointer moves by something other than a constant, or is not put back.
    UnknownStack,
    /// A call is made with another `gp` than the entry's first instructions set.
    MovedGlobalPointer,
    /// Calls or loops nest past [`limits::PROOF_DEPTH`].
    TooDeep,
    /// The bound does not fit in 64 bits.
    TooLong,
    /// The code would take the checker more than a second or so.
    TooComplex,
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::UnboundedLoop => "a loop has no bound",
            Self::TangledLoop => "a loop has more than one way in",
            Self::Recursion => "a call is recursive",
            Self::IndirectCall => "a call goes through a pointer",
            Self::IndirectJump => "a jump goes through a pointer or an unchecked table",
            Self::UnknownConsoleCall => "a console call's number is not a constant",
            Self::UnboundedBlock => "a block copy or fill has no bound on its size",
            Self::UnknownStack => "the stack does not have one fixed depth",
            Self::MovedGlobalPointer => "`gp` does not keep the value that start-up gives it",
            Self::TooDeep => {
                return write!(
                    f,
                    "calls or loops nest more than {} deep",
                    limits::PROOF_DEPTH
                );
            }
            Self::TooLong => "the bound is too large to count",
            Self::TooComplex => "the code is too large or tangled to follow",
        })
    }
}

impl fmt::Display for Obstacle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.reason)?;
        if let Some(routine) = &self.routine {
            write!(f, " in `{routine}`")?;
        }
        match &self.place {
            Some(place) => write!(f, ", {place}"),
            None => write!(f, ", at {:#x}", self.address),
        }
    }
}

/// An [`Obstacle`] whose names have not been looked up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Stuck {
    pub reason: Reason,
    pub address: u32,
}

impl Reason {
    pub(super) fn at(self, address: u32) -> Stuck {
        Stuck {
            reason: self,
            address,
        }
    }
}

/// The work that the checker may still do, which bounds its time and memory on any ROM. A unit is
/// about the effort of following one instruction.
pub(super) struct Fuel(u64);

impl Fuel {
    /// What it costs to keep some hundreds of bytes: a block's registers, or a step's names.
    pub const RECORD: u64 = 128;

    const FULL: u64 = 64_000_000;

    pub fn full() -> Self {
        Self(Self::FULL)
    }

    /// Whether there is enough for work that only betters a bound.
    pub fn is_plentiful(&self) -> bool {
        self.0 > Self::FULL / 2
    }

    pub fn spend(&mut self, units: u64, address: u32) -> Result<(), Stuck> {
        self.0 = self.0.saturating_sub(units);
        match self.0 {
            0 => Err(Reason::TooComplex.at(address)),
            _ => Ok(()),
        }
    }
}
