//! A console that a debugger can stop.

use std::collections::BTreeSet;

use vblank_rom::isa::Instruction;
use vblank_rom::{Button, Pad};
use vblank_vm::{Cause, Console, Controls, Fault, Outcome, watch};

/// How many instructions run between two looks for an interrupt from the debugger.
const SLICE: u32 = 100_000;

const MONITOR_HELP: &str = "\
monitor frame          the frame's number, and its cycles so far
monitor watches        every watch
monitor print PATH     any part of the game's state, such as ghosts[2].mode
monitor hold BUTTONS   hold these on the first pad from the next frame on, in place of any replay";

/// Why the console stopped.
pub enum Stop {
    Stepped,
    Breakpoint(BreakpointKind),
    /// The next instruction changes the watched bytes at this address, or the console just has.
    Changed(u32),
    Fault(Cause),
    Exit(i32),
}

/// Code is never patched, so the two differ only in what gdb calls them.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum BreakpointKind {
    Software,
    Hardware,
}

/// Bytes whose change stops the console.
pub struct Watchpoint {
    pub address: u32,
    pub bytes: Vec<u8>,
}

impl Watchpoint {
    fn new_bytes<'a>(&self, console: &'a Console) -> Option<&'a [u8]> {
        let now = console.peek(self.address, self.bytes.len() as u32);
        now.filter(|&now| now != self.bytes)
    }
}

fn breakpoint_at(all: &BTreeSet<(u32, BreakpointKind)>, address: u32) -> Option<BreakpointKind> {
    let mut here =
        all.range((address, BreakpointKind::Software)..=(address, BreakpointKind::Hardware));
    here.next().map(|&(_, kind)| kind)
}

pub struct Machine<'a> {
    pub console: Console,
    pub breakpoints: BTreeSet<(u32, BreakpointKind)>,
    pub watchpoints: Vec<Watchpoint>,
    /// Whether to stop after one instruction.
    pub stepping: bool,
    /// The instruction that a watchpoint has just stopped, and is not to stop again.
    held_back: Option<u32>,
    inputs: Box<dyn Iterator<Item = Controls> + 'a>,
    /// The input of the frame that is running, or is next.
    controls: Controls,
    log: vblank_media::LogText,
}

impl<'a> Machine<'a> {
    /// Once the inputs run out, nothing is held.
    pub fn new(console: Console, mut inputs: impl Iterator<Item = Controls> + 'a) -> Self {
        Self {
            console,
            breakpoints: BTreeSet::new(),
            watchpoints: Vec::new(),
            stepping: false,
            held_back: None,
            controls: inputs.next().unwrap_or_default(),
            inputs: Box::new(inputs),
            log: Default::default(),
        }
    }

    /// Runs whole frames at full speed, or until the game ends.
    pub fn skip(&mut self, frames: u64) {
        for _ in 0..frames {
            let outcome = self.console.run_frame(self.controls).map(Some);
            if self.settle(outcome).is_some() {
                break;
            }
        }
    }

    /// Runs for a moment, and says why the console stopped if it did.
    pub fn run_slice(&mut self) -> Option<Stop> {
        if self.stepping || !self.watchpoints.is_empty() {
            return (0..SLICE).find_map(|_| self.foresee_change().or_else(|| self.run(1)));
        }
        self.held_back = None;
        self.run(SLICE)
    }

    fn run(&mut self, mut instructions: u32) -> Option<Stop> {
        let outcome = self.console.run_to_breakpoint(self.controls, |address| {
            instructions -= 1;
            instructions == 0 || breakpoint_at(&self.breakpoints, address).is_some()
        });
        let breakpoint = breakpoint_at(&self.breakpoints, self.console.pc());
        self.settle(outcome)
            .or_else(|| self.changed_watchpoint())
            .or(self.stepping.then_some(Stop::Stepped))
            .or(breakpoint.map(Stop::Breakpoint))
    }

    /// On RISC-V a watchpoint stops the instruction before it writes, and gdb then steps over it. So
    /// one that might write there is tried on a copy of the console.
    fn foresee_change(&mut self) -> Option<Stop> {
        if self.held_back.take() == Some(self.console.pc()) || !self.might_write_watched() {
            return None;
        }
        let mut copy = self.console.clone();
        copy.step(self.controls).ok()?;
        let mut watchpoints = self.watchpoints.iter();
        let changed = watchpoints.find(|it| it.new_bytes(&copy).is_some())?;
        self.held_back = Some(self.console.pc());
        Some(Stop::Changed(changed.address))
    }

    fn might_write_watched(&self) -> bool {
        const WIDEST_STORE: u32 = 4;
        let word = self.console.peek(self.console.pc(), 4);
        let word = word
            .and_then(|it| it.try_into().ok())
            .map(u32::from_le_bytes);
        match word.and_then(Instruction::decode) {
            Some(Instruction::Store { rs1, offset, .. }) => {
                let last = self.console.registers()[rs1.index()]
                    .wrapping_add_signed(offset)
                    .wrapping_add(WIDEST_STORE - 1);
                (self.watchpoints.iter())
                    .any(|it| last.wrapping_sub(it.address) < it.bytes.len() as u32 + WIDEST_STORE)
            }
            // It may copy or fill a block.
            Some(Instruction::Ecall) => !self.watchpoints.is_empty(),
            _ => false,
        }
    }

    /// Prints the log, moves the input on after a frame, and says if the game has ended.
    fn settle(&mut self, outcome: Result<Option<Outcome>, Fault>) -> Option<Stop> {
        crate::output::say_part(&self.log.push(&self.console.take_log()));
        match outcome {
            Ok(None) => None,
            Ok(Some(Outcome::Frame)) => {
                self.controls = self.inputs.next().unwrap_or_default();
                None
            }
            Ok(Some(Outcome::Exit(status))) => Some(Stop::Exit(status)),
            Err(fault) => {
                crate::output::remark(&fault);
                Some(Stop::Fault(fault.cause))
            }
        }
    }

    fn changed_watchpoint(&mut self) -> Option<Stop> {
        self.watchpoints.iter_mut().find_map(|watchpoint| {
            watchpoint.bytes = watchpoint.new_bytes(&self.console)?.into();
            Some(Stop::Changed(watchpoint.address))
        })
    }

    /// Answers gdb's `monitor` command.
    pub fn monitor(&mut self, command: &str) -> String {
        let console = &self.console;
        match command.split_whitespace().collect::<Vec<_>>()[..] {
            ["frame"] => format!(
                "frame {}, cycle {}",
                console.frame(),
                console.cycles_in_frame()
            ),
            ["watches"] => {
                let watches = watch::all(console)
                    .into_iter()
                    .map(|(name, value)| format!("{name} = {value}"));
                Vec::from_iter(watches).join("\n")
            }
            ["print", path] => match watch::find(console, path) {
                Ok(variable) => format!("{path} = {}", variable.value()),
                Err(error) => error.to_string(),
            },
            ["hold", ref names @ ..] => self.hold(names),
            _ => MONITOR_HELP.into(),
        }
    }

    fn hold(&mut self, names: &[&str]) -> String {
        let buttons = names.iter().map(|name| Button::from_name(name).ok_or(name));
        match buttons.collect::<Result<Pad, _>>() {
            Ok(pad) => {
                self.controls = [pad, Pad::NONE, Pad::NONE, Pad::NONE].into();
                self.inputs = Box::new(std::iter::repeat(self.controls));
                format!(
                    "holding {}",
                    if names.is_empty() {
                        "nothing".into()
                    } else {
                        names.join(" ")
                    }
                )
            }
            Err(name) => format!(
                "there is no button `{name}`; use {}",
                Button::ALL.map(Button::name).join(" ")
            ),
        }
    }
}
