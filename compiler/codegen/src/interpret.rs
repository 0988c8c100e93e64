//! Runs the IR directly, as a reference for the optimiser and the back end.
//!
//! It has the console's memory map and faults, and also checks each promise that the IR makes.

use crate::analysis::callees_first;
use crate::backend::Data;
use crate::ir::*;
use crate::{CodegenError, verify};
use vblank_rom::RomImage;
use vblank_rom::memory::{FRAME, RAM, ROM, SEED, WRITABLE};

/// What [`Operation::Undefined`] gives: not zero, so that relying on it shows.
const JUNK: i32 = 0x5a5a_5a5a;

/// How an interpreted run ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Ending {
    /// It ran all the frames that were asked for.
    OutOfFrames,
    /// It exited with this status.
    Exit(i32),
    /// It stopped itself with this message.
    Fault(String),
    /// It touched this address, which is unmapped, read-only or misaligned.
    BadAccess(u32),
    /// A loop bound, a limit or an unreachable block was not as the IR says.
    BrokenPromise(String),
}

/// What an interpreted run did.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Run {
    /// How it ended.
    pub ending: Ending,
    /// Its debug log.
    pub log: Vec<u8>,
    /// What each of the module's objects held at the end, unless it was left out.
    pub objects: Vec<Option<Vec<u8>>>,
}

/// Runs a module from power-on for up to `frames` frames, with no buttons held.
///
/// # Errors
/// If the module is malformed, or its data does not fit the console.
pub fn interpret(module: &Module, seed: u32, frames: u32) -> Result<Run, CodegenError> {
    verify(module)?;
    let data = Data::place(module, &callees_first(module))?;
    let mut image = RomImage::from_code("game", []);
    data.write(module, &mut image);
    let mut machine = Machine {
        module,
        data: &data,
        memory: vec![0; (data.rom_end - RAM.start) as usize],
        stack: image.manifest.stack_top(),
        frames_left: frames,
        log: Vec::new(),
    };
    let seed = vblank_rom::Segment::data(SEED, seed.to_le_bytes());
    for segment in image.segments.iter().chain([&seed]) {
        let start = (segment.address - RAM.start) as usize;
        machine.memory[start..][..segment.bytes.len()].copy_from_slice(&segment.bytes);
    }
    let returned = || Ending::BrokenPromise("the entry returned".into());
    let ending = machine
        .call(module.entry, &[])
        .err()
        .unwrap_or_else(returned);
    let contents = |(object, address): (&Object, &Option<u32>)| {
        Some(machine.memory[((*address)? - RAM.start) as usize..][..object.bytes.len()].to_vec())
    };
    let objects = module
        .objects
        .iter()
        .zip(&data.addresses)
        .map(contents)
        .collect();
    Ok(Run {
        ending,
        log: machine.log,
        objects,
    })
}

struct Machine<'a> {
    module: &'a Module,
    data: &'a Data,
    /// From the start of work RAM to the end of the ROM's data.
    memory: Vec<u8>,
    stack: u32,
    frames_left: u32,
    log: Vec<u8>,
}

fn promise(kept: bool, what: impl FnOnce() -> String) -> Result<(), Ending> {
    if kept {
        Ok(())
    } else {
        Err(Ending::BrokenPromise(what()))
    }
}

impl Machine<'_> {
    fn bytes(
        &mut self,
        address: i32,
        size: u32,
        align: u32,
        write: bool,
    ) -> Result<&mut [u8], Ending> {
        let address = address as u32;
        if size == 0 {
            return Ok(&mut []);
        }
        let mapped = WRITABLE.holds(address, size) || (!write && ROM.holds(address, size));
        let start = address.wrapping_sub(RAM.start) as usize;
        let bytes = self
            .memory
            .get_mut(start..)
            .and_then(|rest| rest.get_mut(..size as usize));
        bytes
            .filter(|_| mapped && address.is_multiple_of(align))
            .ok_or(Ending::BadAccess(address))
    }

    fn load(&mut self, address: i32, width: Width) -> Result<i32, Ending> {
        let bytes = self.bytes(address, width.bytes(), width.bytes(), false)?;
        Ok(width.extend(
            bytes
                .iter()
                .rfold(0, |word, &byte| word << 8 | i32::from(byte)),
        ))
    }

    fn store(&mut self, address: i32, width: Width, word: i32) -> Result<(), Ending> {
        let bytes = self.bytes(address, width.bytes(), width.bytes(), true)?;
        bytes.copy_from_slice(&word.to_le_bytes()[..width.bytes() as usize]);
        Ok(())
    }

    fn call(&mut self, id: FunctionId, arguments: &[i32]) -> Result<Vec<i32>, Ending> {
        let function = &self.module.functions[id.index()];
        let stack = self.stack;
        let mut slots = Vec::new();
        for slot in &function.slots {
            self.stack = self.stack.saturating_sub(slot.size.next_multiple_of(4));
            slots.push(self.stack as i32);
        }
        let graph = crate::analysis::Graph::of(function);
        let mut values = vec![JUNK; function.value_count as usize];
        let mut trips = vec![0; function.blocks.len()];
        let (mut id, mut arguments) = (Function::ENTRY, arguments.to_vec());
        loop {
            let block = &function[id];
            block
                .parameters
                .iter()
                .zip(arguments)
                .for_each(|(value, word)| values[value.index()] = word);
            for step in &block.instructions {
                self.step(step, &mut values, &slots)?;
            }
            let words = |list: &[Value]| {
                list.iter()
                    .map(|value| values[value.index()])
                    .collect::<Vec<_>>()
            };
            let edge = match &block.exit {
                Exit::Return(results) => {
                    self.stack = stack;
                    return Ok(words(results));
                }
                Exit::Fault(message) => return Err(Ending::Fault(message.clone())),
                Exit::Jump(edge) => Some(edge),
                exit => words(exit.own_operands())
                    .first()
                    .and_then(|&tested| exit.edge_for(tested)),
            };
            let edge = edge.ok_or_else(|| {
                Ending::BrokenPromise(format!("{id} of {} was reached", function.name))
            })?;
            let runs = &mut trips[edge.block.index()];
            *runs = if graph.is_back_edge(id, edge.block) {
                *runs + 1
            } else {
                1
            };
            (id, arguments) = (edge.block, words(&edge.arguments));
            let within = function[id]
                .bound
                .is_none_or(|bound| *runs <= bound.trips.max(1));
            promise(within, || {
                format!("{id} of {} passed its bound", function.name)
            })?;
        }
    }

    fn step(
        &mut self,
        step: &Instruction,
        values: &mut [i32],
        slots: &[i32],
    ) -> Result<(), Ending> {
        let word = |value: Value| values[value.index()];
        let at_most = |value, most| {
            promise(word(value) as u32 <= most, || {
                format!("`{}` met {}", step.operation, word(value))
            })
            .map(|()| word(value))
        };
        let result = match step.operation {
            Operation::Constant(number) => number,
            Operation::Undefined => JUNK,
            Operation::ObjectAddress(object) => self.data.address(object) as i32,
            Operation::SlotAddress(slot) => slots[slot.index()],
            Operation::Binary(operator, a, b) => operator.apply(word(a), word(b)),
            Operation::Extend(width, value) => width.extend(word(value)),
            Operation::AtMost(value, most) => at_most(value, most)?,
            Operation::Offset(base, offset) => word(base).wrapping_add(offset),
            Operation::Element {
                base,
                index,
                stride,
                ..
            } => word(base).wrapping_add(word(index).wrapping_mul(stride as i32)),
            Operation::Load(access, address) => self.load(word(address), access.width)?,
            Operation::Store {
                access,
                address,
                value,
            } => return self.store(word(address), access.width, word(value)),
            Operation::Copy { to, from, extent } => {
                let size = at_most(extent.bytes, extent.most)? as u32;
                let bytes = self.bytes(word(from), size, extent.align, false)?.to_vec();
                self.bytes(word(to), size, extent.align, true)?
                    .copy_from_slice(&bytes);
                return Ok(());
            }
            Operation::Fill { to, byte, extent } => {
                let size = at_most(extent.bytes, extent.most)? as u32;
                self.bytes(word(to), size, extent.align, true)?
                    .fill(word(byte) as u8);
                return Ok(());
            }
            Operation::Call(callee, ref arguments) => {
                let results = self.call(
                    callee,
                    &arguments.iter().copied().map(word).collect::<Vec<_>>(),
                )?;
                step.results
                    .iter()
                    .zip(results)
                    .for_each(|(value, word)| values[value.index()] = word);
                return Ok(());
            }
            Operation::EndFrame => {
                self.frames_left = self.frames_left.saturating_sub(1);
                let frame = self.load(FRAME as i32, Width::Word)?;
                self.store(FRAME as i32, Width::Word, frame + 1)?;
                return if self.frames_left == 0 {
                    Err(Ending::OutOfFrames)
                } else {
                    Ok(())
                };
            }
            Operation::Log(byte) => {
                self.log.push(word(byte) as u8);
                return Ok(());
            }
            Operation::Exit(status) => return Err(Ending::Exit(word(status))),
        };
        values[step.results[0].index()] = result;
        Ok(())
    }
}
