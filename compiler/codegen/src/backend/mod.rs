//! From IR to an RV32IM image.

mod allocate;
mod data;
mod emit;
mod frame;
mod layout;
mod link;
mod machine;
mod select;
mod spills;
mod tidy;

pub(crate) use data::Data;

use crate::analysis::{Graph, GraphCache, Loops, callees_first};
use crate::ir::{Exit, Function, Module};
use crate::{CodegenError, Program, edit};
use allocate::{Problem, physical};
use emit::Item;
use layout::Layout;
use machine::{REGISTERS, SCRATCH, Summary};
use regalloc2::PRegSet;
use vblank_rom::isa::Reg;
use vblank_rom::memory::{RAM, ROM};
use vblank_rom::{Lines, Manifest, RomImage};

pub(crate) fn build(module: &mut Module, hoist_literals: bool) -> Result<Program, CodegenError> {
    let order = callees_first(module);
    for id in &order {
        prepare(&mut module.functions[id.index()]);
    }
    let data = Data::place(module, &order)?;
    let mut image = RomImage {
        entry: 0,
        segments: Vec::new(),
        symbols: Vec::new(),
        lines: Lines {
            files: module.files.clone(),
            rows: Vec::new(),
        },
        source_functions: Vec::new(),
        manifest: Manifest::new("game"),
    };
    data.write(module, &mut image);
    let mut linker = link::Linker::new(module, &mut image, data.rom_end);
    let mut summaries = vec![Summary::default(); module.functions.len()];
    for id in order {
        let function = &module.functions[id.index()];
        let layout = compile_function(function, &data, &summaries, hoist_literals)?;
        summaries[id.index()] = summarise(function, &layout, &summaries);
        linker.add(id, function, &layout);
    }
    let size = linker.finish() - ROM.start;
    let in_rom = image
        .symbols
        .iter()
        .filter(|symbol| symbol.address >= ROM.start);
    let contents = in_rom.map(|symbol| (symbol.name.as_str(), symbol.size.into()));
    data::check_room("the ROM", ROM, size.into(), contents)?;
    Ok(Program {
        image,
        object_addresses: data.addresses,
    })
}

/// Gives the allocator a block for the moves of each edge, and each loop's blocks together.
fn prepare(function: &mut Function) {
    let graph = edit::add_preheaders(function, &GraphCache::default());
    let blocks = &function.blocks;
    let chooses: Vec<_> = blocks
        .iter()
        .map(|block| !matches!(block.exit, Exit::Jump(_)))
        .collect();
    let receives: Vec<_> = blocks
        .iter()
        .map(|block| !block.parameters.is_empty())
        .collect();
    edit::split_edges(function, |from, to| {
        chooses[from.index()] && (receives[to.index()] || graph.predecessors(to).len() > 1)
    });
    let graph = Graph::of(function);
    edit::reorder(function, &Loops::new(&graph).nested_order(&graph));
}

fn compile_function(
    function: &Function,
    data: &Data,
    callees: &[Summary],
    hoist_literals: bool,
) -> Result<Layout, CodegenError> {
    let graph = Graph::of(function);
    let mut routine = select::select(function, &graph, data);
    tidy::sweep(&mut routine);
    tidy::delay_increments(&mut routine);
    let loops = Loops::new(&graph);
    let frequencies = loops.frequencies(|header| function[header].bound);
    tidy::shield_loops(&mut routine, &frequencies);
    let mut pressure = tidy::pressure(&routine, &graph, callees);
    if hoist_literals {
        tidy::hoist_literals(&mut routine, &graph, &loops, &frequencies, &mut pressure);
    }
    let problem = Problem::new(&routine, &graph, &frequencies, callees);
    let wanted = pressure.into_iter().max().unwrap_or(0) as usize + 1;
    let allocation = problem
        .solve(wanted)
        .map_err(|error| CodegenError::internal(function, error))?;
    let Some(frame) = frame::Frame::new(&routine, &function.slots, allocation.num_spillslots)
    else {
        let needed = function.slots.iter().map(|slot| u64::from(slot.size)).sum();
        let largest = vec![(format!("the locals of {}", function.name), needed)];
        return Err(CodegenError::Full {
            memory: "work RAM",
            needed,
            capacity: RAM.size,
            largest,
        });
    };
    let mut pieces = emit::emit(&routine, &problem, &allocation, &frame);
    let slots = frame.spill(0)..frame.spill(allocation.num_spillslots);
    spills::tidy(&mut pieces, slots);
    Ok(layout::lay_out(pieces, callees))
}

fn summarise(function: &Function, layout: &Layout, callees: &[Summary]) -> Summary {
    let mut clobbers: PRegSet = REGISTERS[..function.results]
        .iter()
        .copied()
        .map(physical)
        .collect();
    // What a path to a fault changes does not matter to the caller.
    for piece in layout.pieces.iter().filter(|piece| !piece.cold) {
        for (item, _) in &piece.items {
            match *item {
                Item::Plain(instruction) => instruction
                    .destination()
                    .into_iter()
                    .for_each(|rd| clobbers.add(physical(rd))),
                Item::Call(callee) => clobbers.union_from(callees[callee.index()].clobbers),
                Item::Table { temporary, .. } => clobbers.add(physical(temporary)),
                Item::BlockCall(_) | Item::Jump(_) | Item::Branch(..) => {}
            }
        }
    }
    for reserved in [Reg::RA, Reg::SP, Reg::TP, SCRATCH] {
        clobbers.remove(physical(reserved));
    }
    Summary {
        clobbers,
        cost: layout.cost,
    }
}
