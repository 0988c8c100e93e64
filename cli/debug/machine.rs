//! A console that a debugger can stop.

use std::collections::BTreeSet;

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
    Breakpoint,
    /// The watched bytes at this address changed.
    Changed(u32),
    Fault(Cause),
    Exit(i32),
}

/// Bytes whose change stops the console.
pub struct Watchpoint {
    pub address: u32,
    pub bytes: Vec<u8>,
}

pub struct Machine<'a> {
    pub console: Console,
    pub breakpoints: BTreeSet<u32>,
    pub watchpoints: Vec<Watchpoint>,
    /// Whether to stop after one instruction.
    pub stepping: bool,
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
            return (0..SLICE).find_map(|_| self.run(1));
        }
        self.run(SLICE)
    }

    fn run(&mut self, mut instructions: u32) -> Option<Stop> {
        let outcome = self.console.run_to_breakpoint(self.controls, |address| {
            instructions -= 1;
            instructions == 0 || self.breakpoints.contains(&address)
        });
        let at_breakpoint = self.breakpoints.contains(&self.console.pc());
        self.settle(outcome)
            .or_else(|| self.changed_watchpoint())
            .or(self.stepping.then_some(Stop::Stepped))
            .or(at_breakpoint.then_some(Stop::Breakpoint))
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
        self.watchpoints
            .iter_mut()
            .find_map(|Watchpoint { address, bytes }| {
                let now = self.console.peek(*address, bytes.len() as u32)?;
                (now != bytes).then(|| {
                    bytes.copy_from_slice(now);
                    Stop::Changed(*address)
                })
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
