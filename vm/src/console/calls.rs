//! A short way through the calls that a frame can make by the hundred thousand. Whatever is not a
//! copy, a fill or a log that succeeds is left to the processor's `step`, which is their definition.

use super::Console;
use vblank_rom::isa::{INSTRUCTION_BYTES, Reg};
use vblank_rom::{Call, cycles};

const ECALL: [u8; 4] = 0x73_u32.to_le_bytes();

/// How far the interpreter would be ahead of translated code, in the cycles that it can run in that
/// time. It is the slower, but far quicker to stop for a call and start again.
#[derive(Default)]
pub(super) struct Lead {
    cycles: u64,
    is_interpreting: bool,
}

impl Lead {
    const GAIN_AT_A_BLOCK: u64 = 24;
    /// Translated code does not stop for a log.
    const LOSS_AT_A_LOG: u64 = 16;
    /// The interpreter leaves its last two thousand cycles to `step`, so less is no use.
    const TO_GO_ON: u64 = 4096;
    /// Well above that, since changing over at every call would be slower than either.
    const TO_BEGIN: u64 = 4 * Self::TO_GO_ON;

    #[inline(always)]
    pub fn cycles_to_interpret(&self) -> Option<u64> {
        self.is_interpreting.then_some(self.cycles)
    }

    /// Counts a run of `cycles`, and the number of the call that followed it.
    #[inline(always)]
    pub fn count(&mut self, cycles: u64, call: Option<u32>) {
        let (gain, loss) = match call {
            Some(number) if number == Call::Log.number() => (0, Self::LOSS_AT_A_LOG),
            Some(_) => (Self::GAIN_AT_A_BLOCK, 0),
            None => (0, 0),
        };
        self.cycles = (self.cycles + gain).saturating_sub(cycles + loss);
        let needed = if self.is_interpreting {
            Self::TO_GO_ON
        } else {
            Self::TO_BEGIN
        };
        self.is_interpreting = self.cycles >= needed;
    }
}

impl Console {
    /// Runs the next instruction at cycle `now` of the frame, if it is such a call, and gives its
    /// cycles.
    #[inline(always)]
    pub(super) fn make_common_call(&mut self, now: u64) -> Option<u32> {
        let (cpu, memory) = (&mut self.cpu, &mut self.memory);
        if memory.bytes(cpu.pc, INSTRUCTION_BYTES)? != ECALL
            || !self.rom.code().contains(cpu.pc)
            || !cpu.pc.is_multiple_of(INSTRUCTION_BYTES)
        {
            return None;
        }
        let [number, first, second, size] =
            [Call::NUMBER_REGISTER, Reg::A0, Reg::A1, Call::SIZE_REGISTER].map(|it| cpu.get(it));
        let extra_cycles = match Call::from_number(number)? {
            Call::Log => {
                self.log.push(first as u8);
                0
            }
            Call::Copy | Call::Fill if size == 0 => cycles::block(0),
            Call::Copy => {
                memory.bytes(second, size)?;
                memory.bytes_mut(first, size)?;
                memory.copy(first, second, size);
                cycles::block(size)
            }
            Call::Fill => {
                memory.bytes_mut(first, size)?.fill(second as u8);
                cycles::block(size)
            }
            _ => return None,
        };
        // A probe reads only registers, and the call has changed none.
        cpu.probe_here(now);
        cpu.pc += INSTRUCTION_BYTES;
        Some(cycles::BASIC + extra_cycles)
    }
}
