//! Speaks gdb's remote protocol for a [`Machine`].

use std::{convert::Infallible, io, marker::PhantomData, net::TcpStream};

use gdbstub::{
    common::Signal,
    conn::ConnectionExt,
    stub::{
        GdbStub, GdbStubError, SingleThreadStopReason,
        run_blocking::{BlockingEventLoop, Event, WaitForStopReasonError},
    },
    target::{
        Target, TargetError, TargetResult,
        ext::{
            base::{
                BaseOps,
                singlethread::{
                    SingleThreadBase, SingleThreadResume, SingleThreadResumeOps,
                    SingleThreadSingleStep, SingleThreadSingleStepOps,
                },
            },
            breakpoints::{
                Breakpoints, BreakpointsOps, HwBreakpoint, HwBreakpointOps, HwWatchpoint,
                HwWatchpointOps, SwBreakpoint, SwBreakpointOps, WatchKind,
            },
            monitor_cmd::{ConsoleOutput, MonitorCmd, MonitorCmdOps},
        },
    },
};
use gdbstub_arch::riscv::{Riscv32, reg::RiscvCoreRegs};
use vblank_rom::isa::Reg;
use vblank_vm::Cause;

use super::machine::{BreakpointKind, Machine, Stop, Watchpoint};

type StopReason = SingleThreadStopReason<u32>;

/// Serves one session, until gdb leaves or the game exits.
pub fn serve(
    machine: &mut Machine<'_>,
    connection: TcpStream,
) -> Result<(), GdbStubError<Infallible, io::Error>> {
    GdbStub::new(connection)
        .run_blocking::<EventLoop<'_>>(machine)
        .map(drop)
}

struct EventLoop<'a>(PhantomData<Machine<'a>>);

impl<'a> BlockingEventLoop for EventLoop<'a> {
    type Target = Machine<'a>;
    type Connection = TcpStream;
    type StopReason = StopReason;

    fn wait_for_stop_reason(
        machine: &mut Machine<'a>,
        connection: &mut TcpStream,
    ) -> Result<Event<StopReason>, WaitForStopReasonError<Infallible, io::Error>> {
        loop {
            if let Some(stop) = machine.run_slice() {
                return Ok(Event::TargetStopped(stop_reason(stop)));
            }
            if ConnectionExt::peek(connection)
                .map_err(WaitForStopReasonError::Connection)?
                .is_some()
            {
                return connection
                    .read()
                    .map(Event::IncomingData)
                    .map_err(WaitForStopReasonError::Connection);
            }
        }
    }

    fn on_interrupt(_: &mut Machine<'a>) -> Result<Option<StopReason>, Infallible> {
        Ok(Some(StopReason::Signal(Signal::SIGINT)))
    }
}

fn stop_reason(stop: Stop) -> StopReason {
    match stop {
        Stop::Stepped => StopReason::DoneStep,
        Stop::Breakpoint(BreakpointKind::Software) => StopReason::SwBreak(()),
        Stop::Breakpoint(BreakpointKind::Hardware) => StopReason::HwBreak(()),
        Stop::Changed(addr) => StopReason::Watch {
            tid: (),
            kind: WatchKind::Write,
            addr,
        },
        Stop::Exit(status) => StopReason::Exited(status as u8),
        Stop::Fault(cause) => StopReason::Signal(match cause {
            Cause::Panic(_) | Cause::Trap => Signal::SIGABRT,
            Cause::IllegalInstruction { .. } | Cause::UnknownCall { .. } => Signal::SIGILL,
            Cause::Misaligned { .. } => Signal::SIGBUS,
            Cause::Watchdog { .. } => Signal::SIGXCPU,
            _ => Signal::SIGSEGV,
        }),
    }
}

impl Target for Machine<'_> {
    type Arch = Riscv32;
    type Error = Infallible;

    fn base_ops(&mut self) -> BaseOps<'_, Riscv32, Infallible> {
        BaseOps::SingleThread(self)
    }

    fn support_breakpoints(&mut self) -> Option<BreakpointsOps<'_, Self>> {
        Some(self)
    }

    fn support_monitor_cmd(&mut self) -> Option<MonitorCmdOps<'_, Self>> {
        Some(self)
    }
}

impl SingleThreadBase for Machine<'_> {
    fn read_registers(&mut self, registers: &mut RiscvCoreRegs<u32>) -> TargetResult<(), Self> {
        (registers.x, registers.pc) = (self.console.registers(), self.console.pc());
        Ok(())
    }

    fn write_registers(&mut self, registers: &RiscvCoreRegs<u32>) -> TargetResult<(), Self> {
        for (register, value) in Reg::all().zip(registers.x) {
            self.console.set_register(register, value);
        }
        self.console.set_pc(registers.pc);
        Ok(())
    }

    fn read_addrs(&mut self, start: u32, bytes: &mut [u8]) -> TargetResult<usize, Self> {
        let mapped = (start..=u32::MAX).map_while(|address| self.console.peek(address, 1));
        match bytes
            .iter_mut()
            .zip(mapped)
            .map(|(byte, found)| *byte = found[0])
            .count()
        {
            0 => Err(TargetError::NonFatal),
            count => Ok(count),
        }
    }

    fn write_addrs(&mut self, start: u32, bytes: &[u8]) -> TargetResult<(), Self> {
        self.console
            .poke(start, bytes)
            .map_err(|_| TargetError::NonFatal)
    }

    fn support_resume(&mut self) -> Option<SingleThreadResumeOps<'_, Self>> {
        Some(self)
    }
}

// The console has no signals to deliver. An instruction that faulted is simply tried again.
impl SingleThreadResume for Machine<'_> {
    fn resume(&mut self, _: Option<Signal>) -> Result<(), Infallible> {
        self.stepping = false;
        Ok(())
    }

    fn support_single_step(&mut self) -> Option<SingleThreadSingleStepOps<'_, Self>> {
        Some(self)
    }
}

impl SingleThreadSingleStep for Machine<'_> {
    fn step(&mut self, _: Option<Signal>) -> Result<(), Infallible> {
        self.stepping = true;
        Ok(())
    }
}

impl Breakpoints for Machine<'_> {
    fn support_sw_breakpoint(&mut self) -> Option<SwBreakpointOps<'_, Self>> {
        Some(self)
    }

    fn support_hw_breakpoint(&mut self) -> Option<HwBreakpointOps<'_, Self>> {
        Some(self)
    }

    fn support_hw_watchpoint(&mut self) -> Option<HwWatchpointOps<'_, Self>> {
        Some(self)
    }
}

impl SwBreakpoint for Machine<'_> {
    fn add_sw_breakpoint(&mut self, address: u32, _: usize) -> TargetResult<bool, Self> {
        self.breakpoints.insert((address, BreakpointKind::Software));
        Ok(true)
    }

    fn remove_sw_breakpoint(&mut self, address: u32, _: usize) -> TargetResult<bool, Self> {
        Ok(self
            .breakpoints
            .remove(&(address, BreakpointKind::Software)))
    }
}

impl HwBreakpoint for Machine<'_> {
    fn add_hw_breakpoint(&mut self, address: u32, _: usize) -> TargetResult<bool, Self> {
        self.breakpoints.insert((address, BreakpointKind::Hardware));
        Ok(true)
    }

    fn remove_hw_breakpoint(&mut self, address: u32, _: usize) -> TargetResult<bool, Self> {
        Ok(self
            .breakpoints
            .remove(&(address, BreakpointKind::Hardware)))
    }
}

impl HwWatchpoint for Machine<'_> {
    fn add_hw_watchpoint(
        &mut self,
        address: u32,
        size: u32,
        kind: WatchKind,
    ) -> TargetResult<bool, Self> {
        let bytes = self
            .console
            .peek(address, size)
            .filter(|_| kind == WatchKind::Write);
        self.watchpoints.extend(bytes.map(|bytes| Watchpoint {
            address,
            bytes: bytes.into(),
        }));
        Ok(bytes.is_some())
    }

    fn remove_hw_watchpoint(
        &mut self,
        address: u32,
        size: u32,
        _: WatchKind,
    ) -> TargetResult<bool, Self> {
        let is_it = |watchpoint: &Watchpoint| {
            (watchpoint.address, watchpoint.bytes.len()) == (address, size as usize)
        };
        let position = self.watchpoints.iter().position(is_it);
        Ok(position
            .map(|position| self.watchpoints.swap_remove(position))
            .is_some())
    }
}

impl MonitorCmd for Machine<'_> {
    fn handle_monitor_cmd(
        &mut self,
        command: &[u8],
        mut out: ConsoleOutput<'_>,
    ) -> Result<(), Infallible> {
        let answer = self.monitor(&String::from_utf8_lossy(command));
        out.write_raw(format!("{answer}\n").as_bytes());
        Ok(())
    }
}
