//! Why a game was stopped, and where.

use std::fmt;
use vblank_rom::memory::{RAM, ROM};
use vblank_rom::{Rom, cycles, printable};

/// A game did something that the console does not allow. The instruction at fault has not run.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    /// What went wrong.
    pub cause: Cause,
    /// The frame in progress, counted from 1, which includes start-up.
    pub frame: u64,
    /// The address of the instruction.
    pub pc: u32,
    /// The instruction's source.
    pub place: CodePlace,
    /// The calls that led there, innermost first. Only the outermost 256 are known.
    pub callers: Vec<CodePlace>,
}

/// What a [`Fault`] is.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the fields are explained by the messages")]
pub enum Cause {
    /// An access within 4 KiB of address zero.
    #[error("null pointer: {access} {address:#010x}")]
    NullPointer { access: Access, address: u32 },
    /// An access below work RAM while the stack pointer is there too.
    #[error("stack overflow: keep large values off the stack, or make it larger")]
    StackOverflow,
    /// An access to an address that has no memory.
    #[error("bad access: {access} {address:#010x}, where there is no memory")]
    Unmapped { access: Access, address: u32 },
    /// A write to the ROM.
    #[error("bad access: write to {address:#010x}, which is in the read-only ROM")]
    ReadOnly { address: u32 },
    /// An access to an address that is no multiple of its size.
    #[error("misaligned access: {size}-byte {access} {address:#010x}")]
    Misaligned {
        access: Access,
        address: u32,
        size: u32,
    },
    /// A jump to, or a run into, something that is not code.
    #[error("bad jump: there is no instruction at {target:#010x}")]
    BadJump { target: u32 },
    /// A word that is no RV32IM instruction.
    #[error("illegal instruction {word:#010x}: the console runs only RV32IM, uncompressed")]
    IllegalInstruction { word: u32 },
    /// An `ebreak`.
    #[error("trap: the game ran an ebreak instruction")]
    Trap,
    /// An `ecall` whose number is no console call.
    #[error("unknown console call {number} in a7")]
    UnknownCall { number: u32 },
    /// The game stopped itself, as a Rust program would by panicking. The message is printable.
    #[error("{0}")]
    Panic(String),
    /// Too long passed with no frame call.
    #[error(
        "no frame call in {frames} frames' worth of cycles ({} each): is a loop endless?",
        cycles::PER_FRAME
    )]
    Watchdog { frames: u32 },
}

/// Which way an access goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    /// A load, or the source of a copy.
    Read,
    /// A store, or the target of a copy or fill.
    Write,
}

/// As much as the ROM says about where an instruction came from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CodePlace {
    /// The instruction's address.
    pub address: u32,
    /// The routine that holds it.
    pub function: Option<String>,
    /// Its source file.
    pub file: Option<String>,
    /// Its line there.
    pub line: Option<u32>,
}

impl Cause {
    /// How near zero an address must be to pass for a field of a null pointer.
    const NULL_REACH: u32 = 4096;
    /// The most bytes of a game's own message that are kept.
    const MESSAGE_LIMIT: usize = 1024;

    /// Names an access that found no memory that would take it.
    pub(crate) fn bad_access(access: Access, address: u32, stack_pointer: u32) -> Self {
        if address < Self::NULL_REACH {
            Self::NullPointer { access, address }
        } else if address < RAM.start && stack_pointer < RAM.start {
            Self::StackOverflow
        } else if access == Access::Write && ROM.contains(address) {
            Self::ReadOnly { address }
        } else {
            Self::Unmapped { access, address }
        }
    }

    /// The fault whose NUL-terminated message starts these bytes.
    pub(crate) fn panic(bytes: &[u8]) -> Self {
        let bytes = &bytes[..bytes.len().min(Self::MESSAGE_LIMIT)];
        let message = bytes.split(|&byte| byte == 0).next().unwrap_or_default();
        let message = printable(String::from_utf8_lossy(message).trim()).into_owned();
        if message.is_empty() {
            Self::Panic("the game stopped itself, with no message".into())
        } else {
            Self::Panic(message)
        }
    }
}

impl CodePlace {
    pub(crate) fn new(rom: &Rom, address: u32) -> Self {
        let place = rom.place_at(address);
        Self {
            address,
            function: rom.function_at(address).map(|f| f.name.clone()),
            file: place.as_ref().map(|place| place.file.clone()),
            line: place.map(|place| place.line),
        }
    }
}

impl fmt::Display for Access {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Read => "read of",
            Self::Write => "write to",
        })
    }
}

impl fmt::Display for CodePlace {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(function) = &self.function {
            write!(f, "{function} ")?;
        }
        match (&self.file, self.line) {
            (Some(file), Some(line)) => write!(f, "at {file}:{line}"),
            _ => write!(f, "at {:#010x}", self.address),
        }
    }
}

/// One line; with `{:#}`, the callers follow on a line each.
impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const CALLERS_SHOWN: usize = 12;
        let within = if self.place.function.is_some() {
            "in "
        } else {
            ""
        };
        let Self { frame, place, .. } = self;
        write!(f, "fault in frame {frame}, {within}{place}: {}", self.cause)?;
        if f.alternate() {
            for caller in self.callers.iter().take(CALLERS_SHOWN) {
                write!(f, "\n  called from {caller}")?;
            }
            if self.callers.len() > CALLERS_SHOWN {
                write!(f, "\n  and {} more", self.callers.len() - CALLERS_SHOWN)?;
            }
        }
        Ok(())
    }
}

impl std::error::Error for Fault {}
