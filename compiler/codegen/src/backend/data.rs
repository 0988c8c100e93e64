//! Gives data its addresses, before any code is chosen, so that an address is just a number.

use super::enforce::BROKEN_BOUND;
use crate::CodegenError;
use crate::ir::{Exit, FunctionId, Home, Module, Object, ObjectId, Operation};
use std::collections::BTreeMap;
use vblank_rom::memory::{RAM, ROM, Region};
use vblank_rom::{RomImage, Segment, Symbol, SymbolKind};

/// What the manifest's stack size must be a multiple of.
const STACK_ALIGN: u32 = 16;
/// The least that data must leave for the stack.
const LEAST_STACK: u32 = 256;

/// Where the data is: constants and fault messages at the ROM's start, the rest at RAM's end.
pub struct Data {
    pub addresses: Vec<Option<u32>>,
    messages: BTreeMap<String, u32>,
    ram_start: u32,
    /// The first free word of the ROM.
    pub rom_end: u32,
}

/// An error unless all these things fit in the region.
pub fn check_room<'a>(
    memory: &'static str,
    region: Region,
    needed: u64,
    contents: impl Iterator<Item = (&'a str, u64)>,
) -> Result<(), CodegenError> {
    if needed <= region.size.into() {
        return Ok(());
    }
    let mut largest: Vec<_> = contents
        .map(|(name, size)| (name.to_owned(), size))
        .collect();
    largest.sort_by_key(|&(_, size)| std::cmp::Reverse(size));
    largest.truncate(5);
    Err(CodegenError::Full {
        memory,
        needed,
        capacity: region.size,
        largest,
    })
}

impl Data {
    pub fn place(module: &Module, functions: &[FunctionId]) -> Result<Self, CodegenError> {
        let used = used_objects(module, functions);
        let mut addresses = vec![None; module.objects.len()];
        let (mut rom_size, mut ram_size) = (0_u64, 0_u64);
        for &(index, object) in &used {
            let size = padded_size(object);
            addresses[index] = Some(match object.home {
                Home::Rom => {
                    rom_size += size;
                    ROM.start.wrapping_add((rom_size - size) as u32)
                }
                Home::Ram => {
                    ram_size += size;
                    RAM.end().wrapping_sub(ram_size as u32)
                }
                Home::Device(address) => address,
            });
        }
        let mut messages = BTreeMap::new();
        let blocks = functions
            .iter()
            .flat_map(|id| &module.functions[id.index()].blocks);
        let faults = blocks.filter_map(|block| match &block.exit {
            Exit::Fault(message) => Some(message.as_str()),
            _ => None,
        });
        for message in faults.chain([BROKEN_BOUND]) {
            if !messages.contains_key(message) {
                messages.insert(message.to_owned(), ROM.start.wrapping_add(rom_size as u32));
                rom_size += message.len() as u64 + 1;
            }
        }
        let within = |home| {
            let objects = used.iter().filter(move |(_, object)| object.home == home);
            objects.map(|(_, object)| (object.name.as_str(), object.bytes.len() as u64))
        };
        check_room(
            "work RAM",
            RAM,
            ram_size + u64::from(LEAST_STACK),
            within(Home::Ram),
        )?;
        check_room("the ROM", ROM, rom_size, within(Home::Rom))?;
        Ok(Self {
            addresses,
            messages,
            ram_start: RAM.end() - ram_size as u32,
            rom_end: ROM.start + (rom_size as u32).next_multiple_of(4),
        })
    }

    pub fn address(&self, object: ObjectId) -> u32 {
        self.addresses[object.index()].expect("every object that is referred to is placed")
    }

    pub fn message(&self, text: &str) -> u32 {
        self.messages[text]
    }

    /// Adds the data's segments and symbols, and the stack's size.
    pub fn write(&self, module: &Module, image: &mut RomImage) {
        let mut rom = vec![0; (self.rom_end - ROM.start) as usize];
        let mut put = |address: u32, bytes: &[u8]| {
            rom[(address - ROM.start) as usize..][..bytes.len()].copy_from_slice(bytes);
        };
        self.messages
            .iter()
            .for_each(|(text, &address)| put(address, text.as_bytes()));
        for (object, &address) in module.objects.iter().zip(&self.addresses) {
            let Some(address) = address else { continue };
            let bytes = self.contents(object);
            let (name, size) = (object.name.clone(), bytes.len() as u32);
            image.symbols.push(Symbol {
                name,
                address,
                size,
                kind: SymbolKind::Object,
            });
            // Memory starts as zeros, so those at either end need not be stored.
            let first = bytes.iter().position(|&byte| byte != 0);
            let last = bytes.iter().rposition(|&byte| byte != 0);
            match (object.home, first.zip(last)) {
                (_, None) => {}
                (Home::Rom, _) => put(address, &bytes),
                (_, Some((first, last))) => {
                    image
                        .segments
                        .push(Segment::data(address + first as u32, &bytes[first..=last]));
                }
            }
        }
        image.segments.push(Segment::data(ROM.start, rom));
        image.manifest.stack_size = (self.ram_start - RAM.start) / STACK_ALIGN * STACK_ALIGN;
    }

    /// An object's bytes, with its pointers filled in.
    fn contents(&self, object: &Object) -> Vec<u8> {
        let mut bytes = object.bytes.clone();
        for pointer in &object.pointers {
            if let Some(word) = bytes[pointer.offset as usize..].first_chunk_mut() {
                *word = u32::from_le_bytes(*word)
                    .wrapping_add(self.address(pointer.target))
                    .to_le_bytes();
            }
        }
        bytes
    }
}

fn padded_size(object: &Object) -> u64 {
    (object.bytes.len() as u64).next_multiple_of(4)
}

fn used_objects<'a>(module: &'a Module, functions: &[FunctionId]) -> Vec<(usize, &'a Object)> {
    let objects = module.objects.iter().enumerate();
    let mut pending: Vec<_> = objects
        .clone()
        .filter(|(_, it)| it.keep)
        .map(|(index, _)| index)
        .collect();
    for step in functions
        .iter()
        .flat_map(|id| module.functions[id.index()].instructions())
    {
        if let Operation::ObjectAddress(object) = step.operation {
            pending.push(object.index());
        }
    }
    let mut used = vec![false; module.objects.len()];
    while let Some(index) = pending.pop() {
        if !std::mem::replace(&mut used[index], true) {
            pending.extend(
                module.objects[index]
                    .pointers
                    .iter()
                    .map(|it| it.target.index()),
            );
        }
    }
    objects.filter(|&(index, _)| used[index]).collect()
}
