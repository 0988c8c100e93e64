//! `vblank inspect`

use std::{cmp::Reverse, collections::BTreeMap, path::PathBuf};

use vblank_rom::nearest;
use vblank_rom::{
    Call, Grouped, Rom, Shape, Symbol, SymbolKind,
    isa::{INSTRUCTION_BYTES, Instruction, Reg},
    memory::{self, Region},
};

use crate::{
    failure::{Failure, Outcome},
    game,
    output::say,
};

/// How many symbols the summary names.
const LARGEST_SHOWN: usize = 10;

#[derive(clap::Args)]
pub struct Args {
    /// A bundled game's id, a .rom file or a project folder
    #[arg(default_value = ".")]
    game: PathBuf,
    /// List every routine and piece of data
    #[arg(long)]
    symbols: bool,
    /// Show the code, or only the routines whose names contain this text
    #[arg(short, long, value_name = "ROUTINE", num_args = 0..=1, default_missing_value = "", conflicts_with = "symbols")]
    disassemble: Option<String>,
}

pub fn run(args: Args) -> Outcome {
    let rom = game::load(&args.game)?;
    match args.disassemble.as_deref() {
        None if args.symbols => rom
            .symbols()
            .iter()
            .for_each(|symbol| say(symbol_row(symbol))),
        None => summarise(&rom),
        Some(name) => return disassemble(&rom, name),
    }
    Ok(())
}

fn summarise(rom: &Rom) {
    let manifest = rom.manifest();
    let bytes = |count: usize| Grouped(count as u64);
    let in_ram = rom
        .segments()
        .iter()
        .filter(|segment| memory::RAM.contains(segment.address));
    let in_ram = in_ram.map(|segment| segment.address + segment.bytes.len() as u32);
    let named = rom
        .symbols()
        .iter()
        .filter(|symbol| memory::RAM.holds(symbol.address, symbol.size));
    let ram_end = in_ram
        .chain(named.map(|symbol| symbol.address + symbol.size))
        .fold(manifest.stack_top(), u32::max);
    let used = |count: u32, region: Region| {
        format!(
            "{} of {} bytes",
            Grouped(count.into()),
            Grouped(region.size.into())
        )
    };
    for (name, value) in [
        ("id", manifest.id.clone()),
        ("title", manifest.title.clone()),
        ("author", manifest.author.clone()),
        ("screen", manifest.screen.to_string()),
        (
            "file",
            format!("{} bytes, hash {}", bytes(rom.bytes().len()), rom.hash()),
        ),
        (
            "ROM",
            format!(
                "{}, of which {} are code",
                used(rom.memory().len() as u32, memory::ROM),
                Grouped(rom.code().size.into())
            ),
        ),
        (
            "work RAM",
            format!(
                "{}, of which {} are stack",
                used(ram_end - memory::RAM.start, memory::RAM),
                Grouped(manifest.stack_size.into())
            ),
        ),
        ("entry", format!("{:#010x}", rom.entry())),
    ] {
        if !value.is_empty() {
            say(format_args!("{name:9} {value}"));
        }
    }

    section(
        "Watches",
        manifest.watches.iter().map(|watch| {
            format!(
                "{:#010x}  {}: {}",
                watch.address,
                watch.name,
                type_name(&watch.shape)
            )
        }),
    );
    section(
        "Assets",
        manifest
            .assets
            .iter()
            .map(|asset| row(asset.address, asset.size, &asset.kind, &asset.name)),
    );
    let mut symbols: Vec<_> = rom.symbols().iter().collect();
    symbols.sort_by_key(|symbol| Reverse(symbol.size));
    section(
        "Largest parts",
        symbols.into_iter().take(LARGEST_SHOWN).map(symbol_row),
    );
}

fn section(title: &str, rows: impl Iterator<Item = String>) {
    for (index, row) in rows.enumerate() {
        if index == 0 {
            say(format_args!("\n{title}:"));
        }
        say(format_args!("  {row}"));
    }
}

fn row(address: u32, size: u32, kind: &str, name: &str) -> String {
    format!(
        "{address:#010x} {:>10}  {kind:8} {name}",
        Grouped(size.into())
    )
}

fn symbol_row(symbol: &Symbol) -> String {
    let kind = match symbol.kind {
        SymbolKind::Function => "code",
        SymbolKind::Object if memory::ROM.contains(symbol.address) => "constant",
        SymbolKind::Object => "variable",
    };
    row(symbol.address, symbol.size, kind, &symbol.name)
}

fn type_name(shape: &Shape) -> String {
    match shape {
        Shape::Int { bytes, signed } => format!("{}{}", if *signed { 'i' } else { 'u' }, bytes * 8),
        Shape::Bool => "bool".into(),
        Shape::Fixed { .. } => "fixed point".into(),
        Shape::Struct { fields } => format!(
            "{{ {} }}",
            Vec::from_iter(fields.iter().map(|field| &*field.name)).join(", ")
        ),
        Shape::Enum { variants, .. } => {
            Vec::from_iter(variants.iter().map(|variant| &*variant.name)).join(" | ")
        }
        Shape::Array { count, element, .. } => format!("[{}; {count}]", type_name(element)),
        Shape::List {
            capacity, element, ..
        } => format!("[{}; up to {capacity}]", type_name(element)),
        Shape::Opaque => "opaque".into(),
    }
}

fn disassemble(rom: &Rom, name: &str) -> Outcome {
    if !name.is_empty() && !rom.functions().any(|function| function.name.contains(name)) {
        let hint = match nearest(name, rom.functions().map(|function| &*function.name)) {
            Some(near) => format!("it may have been inlined, and the nearest name is `{near}`"),
            None => "the ROM names none, so leave the name out".into(),
        };
        return Err(Failure::bad_input(format_args!(
            "no routine's name contains `{name}`; {hint}"
        )));
    }
    let bounds = &rom.manifest().loop_bounds;
    let trips: BTreeMap<_, _> = bounds
        .iter()
        .map(|bound| (bound.header, bound.trips))
        .collect();
    let mut shown = None;
    for address in (rom.code().start..rom.code().end()).step_by(INSTRUCTION_BYTES as usize) {
        let function = rom.function_at(address);
        if !function
            .map_or("", |function| &function.name)
            .contains(name)
        {
            continue;
        }
        if let Some(function) = function.filter(|function| function.address == address) {
            say(format_args!("\n{}:", function.name));
            shown = None;
        }
        let place = rom.place_at(address).map(|place| place.to_string());
        if let Some(place) = place.as_ref().filter(|_| place != shown) {
            say(format_args!("  ; {place}"));
        }
        shown = place;
        if let Some(&trips) = trips.get(&address) {
            say(format_args!(
                "  ; loop, at most {} times",
                Grouped(trips.into())
            ));
        }
        let text = match rom.instruction_at(address) {
            Some(instruction) => format!(
                "{instruction:28}{}",
                remark(rom, address, instruction).unwrap_or_default()
            ),
            None => format!(".word {:#010x}", rom.word_at(address).unwrap_or_default()),
        };
        say(format_args!("  {address:08x}  {}", text.trim_end()));
    }
    Ok(())
}

/// Where a jump leads, or which console call this is.
fn remark(rom: &Rom, address: u32, instruction: Instruction) -> Option<String> {
    match instruction {
        Instruction::Jal { offset, .. } | Instruction::Branch { offset, .. } => {
            let target = address.wrapping_add_signed(offset);
            Some(match rom.function_at(target) {
                Some(function) if function.address == target => format!("; {}", function.name),
                _ => format!("; {target:08x}"),
            })
        }
        Instruction::Ecall => {
            let before = rom.instruction_at(address - INSTRUCTION_BYTES);
            let asks_for = |call: &Call| {
                before
                    == Some(Instruction::addi(
                        Call::NUMBER_REGISTER,
                        Reg::ZERO,
                        call.number() as i32,
                    ))
            };
            Call::ALL
                .into_iter()
                .find(asks_for)
                .map(|call| format!("; {call:?}").to_lowercase())
        }
        _ => None,
    }
}
