//! The budget checker on arbitrary code and claims, against a run of that code.

use crate::patch::{self, Writer};
use crate::{Target, assert_printable};
use vblank_rom::isa::{INSTRUCTION_BYTES, Instruction, Reg};
use vblank_rom::{BlockSize, Bound, Budget, Call, LoopBound, Proof, Rom, RomImage, Segment};
use vblank_rom::{Symbol, SymbolKind, memory, prove};
use vblank_test_support::assembler::CODE;
use vblank_test_support::random_programs::{Style, program};
use vblank_test_support::small_programs::IDLE;
use vblank_vm::{Console, Executed, LoopTrips, Observer, Outcome, PowerOn};

/// The checker ends on any code, and no run that keeps the proof's assumptions passes a bound.
pub const PROOF: Target = Target {
    name: "proof",
    check,
    seeds,
    words: &[],
};

const MOST_INSTRUCTIONS: usize = 3000;

/// Apart from `Tables`, each takes its offset from the start of the code. The top bit of a loop's or
/// a block's number says that it is enforced.
#[derive(Clone, Copy, PartialEq)]
enum Area {
    Code,
    Tables,
    Entry,
    Routine,
    Loop,
    Block,
    Budget,
}

const AREAS: &[Area] = {
    use Area::*;
    &[Code, Tables, Entry, Routine, Loop, Block, Budget]
};

fn check(input: &[u8]) -> bool {
    let Ok(rom) = Rom::from_image(&image(input)) else {
        return false;
    };
    let proof = prove(&rom);
    assert_reportable(&proof);
    if [&proof.frame, &proof.startup, &proof.stack].map(Bound::figure) == [None; 3] {
        return false;
    }
    hold_to_a_run(&rom, &proof);
    true
}

pub fn assert_reportable(proof: &Proof) {
    assert_printable(&proof.to_string());
    for failure in proof.failures() {
        assert_printable(&failure.to_string());
    }
}

fn hold_to_a_run(rom: &Rom, proof: &Proof) {
    let within = |what: &str, figure: u64, bound: &Bound| {
        let is_kept = bound.figure().is_none_or(|most| figure <= most);
        assert!(is_kept, "{what} took {figure}, with a bound of {bound:?}");
    };
    let mut console = Console::new(rom, PowerOn::default());
    let mut assumptions = Assumptions::new(rom, proof);
    for _ in 0..MOST_INSTRUCTIONS {
        let (pc, before, frame) = (console.pc(), console.registers(), console.frame());
        let Ok(outcome) = console.step(IDLE) else {
            return;
        };
        if !assumptions.hold_after(pc, &before, &console) {
            return;
        }
        let cycles = match outcome {
            Some(Outcome::Frame) => console.frame_stats().cycles,
            Some(Outcome::Exit(_)) => return,
            None => console.cycles_in_frame(),
        };
        match frame {
            0 => within("start-up", cycles, &proof.startup),
            _ => within("a frame", cycles, &proof.frame),
        }
        let sp = console.registers()[Reg::SP.index()];
        let depth = rom.manifest().stack_top().wrapping_sub(sp);
        within("the stack", depth.into(), &proof.stack);
    }
}

/// Follows a run, to see whether it keeps to [`Proof::SCOPE`] and to the bounds that are assumed.
/// A verified bound is no excuse: a run that passes one goes on, and fails.
struct Assumptions<'a> {
    proof: &'a Proof,
    trips: LoopTrips,
    /// For each call in progress, its return address and what `sp` held when it began.
    calls: Vec<(u32, u32)>,
}

impl<'a> Assumptions<'a> {
    fn new(rom: &Rom, proof: &'a Proof) -> Self {
        Self {
            proof,
            trips: LoopTrips::new(rom),
            calls: vec![(0, rom.manifest().stack_top())],
        }
    }

    fn hold_after(&mut self, pc: u32, before: &[u32; Reg::COUNT], console: &Console) -> bool {
        let (rom, next_pc) = (console.rom(), console.pc());
        let instruction = rom.instruction_at(pc).expect("it ran");
        self.trips.executed(&Executed {
            pc,
            instruction,
            cycles: 0,
            next_pc,
        });
        let Some(&(return_address, frame_top)) = self.calls.last() else {
            return false;
        };
        let read = |register: Reg| before[register.index()];
        let (sp, size) = (read(Reg::SP), read(Call::SIZE_REGISTER));
        let call = Call::from_number(read(Call::NUMBER_REGISTER));
        let is_transfer =
            instruction == Instruction::Ecall && matches!(call, Some(Call::Copy | Call::Fill));
        let mut stray = is_transfer.then(|| (read(Reg::A0), size));
        match instruction {
            Instruction::Jal { rd: Reg::RA, .. } | Instruction::Jalr { rd: Reg::RA, .. } => {
                self.calls.push((pc + INSTRUCTION_BYTES, sp));
            }
            Instruction::Jalr { .. } if (next_pc, sp) == (return_address, frame_top) => {
                _ = self.calls.pop()
            }
            Instruction::Store { rs1, offset, .. } => {
                let address = read(rs1).wrapping_add_signed(offset);
                stray = (rs1 != Reg::SP || address >= frame_top).then_some((address, 1));
            }
            _ => {}
        }
        let harms_the_stack = stray.is_some_and(|(address, size)| {
            address < rom.manifest().stack_top() && address.saturating_add(size) > sp
        });
        let is_too_large = |block: &BlockSize| block.address == pc && size > block.most_bytes;
        let is_too_long = |bound: &LoopBound| {
            bound.header == pc && self.trips.most_trips(pc) > bound.trips.into()
        };
        let (manifest, Proof { loops, blocks, .. }) = (rom.manifest(), self.proof);
        let moves_too_much =
            blocks.assumed.contains(&pc) && manifest.block_sizes.iter().any(is_too_large);
        let runs_too_long =
            loops.assumed.contains(&pc) && manifest.loop_bounds.iter().any(is_too_long);
        !(harms_the_stack || moves_too_much || runs_too_long)
    }
}

fn image(input: &[u8]) -> RomImage {
    let mut image = RomImage::from_code("proof", []);
    let (mut code, mut tables, manifest) = (Vec::new(), Vec::new(), &mut image.manifest);
    image.entry = CODE;
    for patch in patch::read(input, AREAS) {
        let (address, number) = (CODE + u32::from(patch.offset), patch.word());
        match patch.area {
            Area::Code => patch.grow_into(&mut code),
            Area::Tables => patch.grow_into(&mut tables),
            Area::Entry => image.entry = address,
            Area::Routine => image.symbols.push(Symbol {
                name: format!("at_{address:x}"),
                address,
                size: number,
                kind: SymbolKind::Function,
            }),
            Area::Loop => manifest.loop_bounds.push(LoopBound {
                header: address,
                trips: number & !(1 << 31),
                place: None,
                is_enforced: number >> 31 != 0,
            }),
            Area::Block => manifest.block_sizes.push(BlockSize {
                address,
                most_bytes: number & !(1 << 31),
                is_enforced: number >> 31 != 0,
            }),
            Area::Budget => manifest.budgets.push(Budget {
                routine: address,
                cycles: number,
                place: None,
            }),
        }
    }
    let code = Segment {
        executable: true,
        ..Segment::data(CODE, code)
    };
    image.segments = vec![Segment::data(memory::ROM.start, tables), code];
    image
}

/// Without its loop bounds, a program leaves the checker to count the trips.
fn seed(image: &RomImage, with_loop_bounds: bool) -> Vec<u8> {
    let mut seed = Writer::new(AREAS);
    seed.put(Area::Code, 0, &image.segments[0].bytes);
    seed.put(Area::Tables, 0, &image.segments[1].bytes);
    let mut claim =
        |area, address: u32, number: u32| seed.put(area, address - CODE, &number.to_le_bytes());
    claim(Area::Entry, image.entry, 0);
    for routine in &image.symbols {
        claim(Area::Routine, routine.address, routine.size);
    }
    claim(Area::Budget, CODE, 99);
    for block in &image.manifest.block_sizes {
        claim(Area::Block, block.address, block.most_bytes);
    }
    for bound in (image.manifest.loop_bounds.iter()).filter(|_| with_loop_bounds) {
        claim(Area::Loop, bound.header, bound.trips);
    }
    seed.input
}

fn seeds() -> Vec<Vec<u8>> {
    let bounded = (0..24).map(|number| seed(&program(number, Style::Anything), true));
    let counted = (0..8).map(|number| seed(&program(number, Style::BranchFree), false));
    bounded.chain(counted).collect()
}

#[test]
fn no_run_of_a_damaged_program_passes_its_bounds() {
    PROOF.try_damaged_seeds(1000);
}
