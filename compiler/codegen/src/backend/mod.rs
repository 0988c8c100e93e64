//! From IR to an RV32IM image.

mod allocate;
mod data;
mod emit;
mod enforce;
mod frame;
mod layout;
mod link;
mod machine;
mod select;
mod spills;
mod tidy;

pub(crate) use data::Data;

use crate::analysis::{Graph, GraphCache, Loops, callees, callees_first};
use crate::ir::{BlockId, Exit, Function, FunctionId, Module};
use crate::{CodegenError, Program, edit};
use allocate::{Problem, physical};
use emit::Item;
use enforce::Enforcement;
use layout::Layout;
use machine::{REGISTERS, SCRATCH, Summary};
use regalloc2::PRegSet;
use std::collections::{BTreeMap, BTreeSet};
use vblank_rom::isa::Reg;
use vblank_rom::memory::{RAM, ROM};
use vblank_rom::{FalseClaim, Limited, Rom, RomImage, prove};

/// A function's code, with the number that each piece had as a block before its bounds were enforced.
struct Compiled {
    layout: Layout,
    origins: Vec<BlockId>,
}

/// Compiles the module, and asks the checker which bounds it cannot verify. Those are enforced, and
/// their functions compiled again, until there are none. So no test is added that is not needed.
pub(crate) fn build(module: &mut Module, hoist_literals: bool) -> Result<Program, CodegenError> {
    let order = callees_first(module);
    for id in &order {
        prepare(&mut module.functions[id.index()]);
    }
    let data = Data::place(module, &order)?;
    let mut summaries = vec![Summary::default(); module.functions.len()];
    let mut enforcements = Vec::from_iter(summaries.iter().map(|_| Enforcement::default()));
    let mut compiled = BTreeMap::<FunctionId, Compiled>::new();
    let mut stale = BTreeSet::from_iter(order.iter().copied());
    let (mut image, end) = loop {
        let mut reshaped = BTreeSet::new();
        for &id in &order {
            let source = &module.functions[id.index()];
            if stale.remove(&id) || callees(source).any(|callee| reshaped.contains(&callee)) {
                let mut function = source.clone();
                enforcements[id.index()].apply(&mut function, &module.objects);
                let origins = prepare(&mut function);
                let layout = compile_function(&function, &data, &summaries, hoist_literals)?;
                let summary = summarise(&function, &layout, &summaries);
                if summary.clobbers != summaries[id.index()].clobbers {
                    reshaped.insert(id);
                }
                summaries[id.index()] = summary;
                compiled.insert(id, Compiled { layout, origins });
            }
        }

        let mut linker = link::Linker::new(module, data.rom_end);
        for &id in &order {
            let Compiled { layout, origins } = &compiled[&id];
            linker.add(id, layout, |piece| {
                enforcements[id.index()].enforces(origins[piece.index()])
            });
        }
        let linked = linker.finish();
        for claim in false_claims(&linked.image) {
            let (id, piece) = linked.claimants[&(claim.limited, claim.address)];
            let enforcement = &mut enforcements[id.index()];
            let has_more = match claim.limited {
                Limited::Loop => enforcement.strengthen_loop(compiled[&id].origins[piece.index()]),
                Limited::Block => enforcement.strengthen_blocks(),
            };
            stale.extend(has_more.then_some(id));
        }
        if stale.is_empty() {
            break (linked.image, linked.end);
        }
    };
    data.write(module, &mut image);
    image.segments.sort_by_key(|segment| segment.address);
    let in_rom = image
        .symbols
        .iter()
        .filter(|symbol| symbol.address >= ROM.start);
    let contents = in_rom.map(|symbol| (symbol.name.as_str(), symbol.size.into()));
    data::check_room("the ROM", ROM, (end - ROM.start).into(), contents)?;
    Ok(Program {
        image,
        object_addresses: data.addresses,
    })
}

/// What the checker refuses in linked code. Code that makes no ROM is refused later, with the reason.
fn false_claims(linked: &RomImage) -> Vec<FalseClaim> {
    let bare = RomImage {
        entry: linked.entry,
        segments: linked.segments.clone(),
        manifest: linked.manifest.clone(),
        ..RomImage::from_code("game", [])
    };
    Rom::from_image(&bare).map_or(Vec::new(), |rom| prove(&rom).false_claims)
}

/// Gives the allocator a block for the moves of each edge, and each loop's blocks together. Says
/// what number each block had.
fn prepare(function: &mut Function) -> Vec<BlockId> {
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
    let order = Loops::new(&graph).nested_order(&graph);
    edit::reorder(function, &order);
    order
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
