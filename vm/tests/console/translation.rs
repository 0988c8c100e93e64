//! Translated code against interpreted code.

use crate::hostile::telling_word;
use fastrand::Rng;
use vblank_rom::isa::{AluOp, Condition, Instruction, LoadWidth, Reg, StoreWidth};
use vblank_rom::memory::{RAM, ROM, VIDEO, WRITABLE};
use vblank_rom::{BlockSize, Call, ClaimedLoop, Rom, Screen, prove};
use vblank_test_support::random_programs::{self, Style};
use vblank_test_support::small_programs::{
    DATA, IDLE, Program, boot, on_each_processor, run_frame, seeds,
};
use vblank_vm::{Breach, Console, Executed, PowerOn};

const PROGRAMS_IN_A_ROM: u32 = 50;
const LONGEST_PROGRAM: u32 = 60;
/// Most loops count down in this register, which nothing else writes.
const COUNTER: Reg = Reg::new(4);

/// Writes programs on a few registers, so that results are used, and on a different few each time,
/// so that every mix of the host's registers and its stack comes up.
struct Writer<'a> {
    rng: &'a mut Rng,
    registers: [Reg; 6],
    start: u32,
}

impl Writer<'_> {
    fn pick<T: Copy>(&mut self, all: &[T]) -> T {
        all[self.rng.usize(..all.len())]
    }

    fn append(&mut self, code: Program) -> Program {
        let registers = self.registers;
        let [rd, rs1, rs2] = [(); 3].map(|()| self.pick(&registers));
        let offset = self.rng.i32(-8..8) * self.pick(&[1, 2, 4, 4, 4, 256]);
        let ahead = 4 * self.rng.i32(1..6);
        let back = -4 * self.rng.i32(0..=(code.here() - self.start) as i32 / 4);
        let branch = |condition, rs1, rs2, offset| Instruction::Branch {
            condition,
            rs1,
            rs2,
            offset,
        };
        let (op, condition) = (self.pick(&AluOp::ALL), self.pick(&Condition::ALL));
        let instruction = match self.rng.u16(..1000) {
            0..300 => Instruction::Op { op, rd, rs1, rs2 },
            300..450 => {
                let imm = if op.shifts() {
                    self.rng.i32(..).rem_euclid(32)
                } else {
                    offset
                };
                let op = if op.takes_immediate(imm) {
                    op
                } else {
                    AluOp::Add
                };
                Instruction::OpImm { op, rd, rs1, imm }
            }
            450..570 => return code.set(rd, self.value()),
            570..680 => Instruction::Load {
                width: self.pick(&LoadWidth::ALL),
                rd,
                rs1,
                offset,
            },
            680..790 => Instruction::Store {
                width: self.pick(&StoreWidth::ALL),
                rs1,
                rs2,
                offset,
            },
            790..880 => branch(
                condition,
                rs1,
                rs2,
                self.pick(&[ahead, ahead, ahead, ahead + 2]),
            ),
            880..910 => {
                let code = code.then(Instruction::addi(COUNTER, COUNTER, -1));
                return code.then(branch(Condition::Lt, Reg::ZERO, COUNTER, back - 4));
            }
            910..935 => Instruction::Jal {
                rd: self.pick(&[rd, Reg::RA]),
                offset: ahead,
            },
            935..965 => {
                // To the middle of a block, as often as not.
                let base = self.pick(&[rs1, Reg::RA]);
                let target = code.here() + 12 + self.pick(&[0, 0, 1, 2, 4, 8]);
                let rd = self.pick(&[rd, Reg::RA, Reg::ZERO]);
                return code.set(base, target).then(Instruction::Jalr {
                    rd,
                    rs1: base,
                    offset: 0,
                });
            }
            965..975 => Instruction::Auipc {
                rd,
                value: self.rng.u32(..) << 12,
            },
            975..990 => {
                return code
                    .set(Reg::A7, self.rng.u32(0..8))
                    .then(Instruction::Ecall);
            }
            // It may never end, and so meet the end of the cycles at any instruction.
            990 => branch(condition, rs1, rs2, back),
            991 => Instruction::Jalr { rd, rs1, offset },
            _ => self.pick(&[Instruction::Fence, Instruction::Ebreak]),
        };
        code.then(instruction)
    }

    /// Often an address near the edge of a region, or a number at the edge of an operation.
    fn value(&mut self) -> u32 {
        let edge = self.pick(&[DATA, DATA, RAM.start, VIDEO.end(), ROM.start, 0, 1 << 31]);
        match self.rng.u8(..4) {
            0 => telling_word(self.rng),
            1 => edge.wrapping_add_signed(self.rng.i32(-2..2)),
            _ => edge.wrapping_add_signed(4 * self.rng.i32(-8..8)),
        }
    }
}

/// `VBLANK_SOAK=200` makes it a million programs.
#[test]
fn random_and_hostile_programs_leave_the_same_registers_memory_cycles_and_faults() {
    let (mut faults, mut lags, mut ends) = (0, 0, 0);
    for seed in seeds(100) {
        let rng = &mut Rng::with_seed(seed);
        let mut writer = Writer {
            rng,
            registers: [Reg::ZERO; 6],
            start: 0,
        };
        let (mut code, mut programs) = (Program::default(), Vec::new());
        for _ in 0..PROGRAMS_IN_A_ROM {
            let others = Vec::from_iter(Reg::all().filter(|&register| register != COUNTER));
            writer.registers = [(); 6].map(|()| writer.pick(&others));
            writer.start = code.here();
            for _ in 0..writer.rng.u32(1..LONGEST_PROGRAM) {
                code = writer.append(code);
            }
            programs.push(writer.start..code.here());
            code = code.then(Instruction::Ebreak);
        }
        // The last runs off the end of the code.
        code.0.pop();
        let rom_end = code.here();
        let mut image = code.image();
        image.manifest.screen = Screen::Square;
        let words = image.segments[0].bytes.as_chunks_mut().0;
        for _ in 0..10 {
            words[writer.rng.usize(..words.len())] = writer.rng.u32(..).to_le_bytes();
        }
        let mut consoles = on_each_processor(boot(&image));
        for program in programs {
            for register in Reg::all() {
                let (value, near_end) = (writer.value(), rom_end - writer.rng.u32(..9));
                let value = match register {
                    COUNTER => writer.rng.u32(..40),
                    _ => writer.pick(&[value, value, value, near_end]),
                };
                consoles
                    .iter_mut()
                    .for_each(|it| it.set_register(register, value));
            }
            // It goes on past each fault.
            let mut pc = program.start;
            for _ in 0..LONGEST_PROGRAM {
                let [translated, interpreted] = consoles.each_mut().map(|console| {
                    console.set_pc(pc);
                    let outcome = console.run_tick(IDLE);
                    (
                        outcome,
                        console.pc(),
                        console.registers(),
                        console.cycles_in_frame(),
                        console.frame_stats(),
                        console.take_log(),
                    )
                });
                assert_eq!(translated, interpreted, "seed {seed}, from {pc:#x}");
                (faults, pc) = (faults + u64::from(translated.0.is_err()), translated.1 + 4);
                lags += u64::from(translated.0 == Ok(None));
                ends += u64::from(translated.1 == program.end);
                if !program.contains(&translated.1) || translated.0 == Ok(None) {
                    break;
                }
            }
            let [ours, theirs] = consoles.each_ref().map(|it| it.peek(DATA - 4096, 8192));
            assert!(ours == theirs, "seed {seed}, in {program:x?}");
        }
        let [ours, theirs] = consoles
            .each_ref()
            .map(|it| it.peek(WRITABLE.start, WRITABLE.size));
        assert!(ours == theirs, "seed {seed}");
        let [ours, theirs] = consoles.each_ref().map(Console::raw_snapshot);
        assert!(ours == theirs, "seed {seed}");
    }
    println!("{faults} faults, {lags} lag frames, {ends} programs run to their end");
    assert!(faults > 10_000 && lags > 20 && ends > 3000);
}

#[test]
fn limits_are_breached_alike_however_the_code_is_run() {
    let (mut breaches, mut clean) = (0, 0);
    for seed in seeds(150) {
        let rng = &mut Rng::with_seed(seed);
        let rom = Rom::from_image(&random_programs::program(seed, Style::Anything)).unwrap();
        let mut proof = prove(&rom);
        for claimed in &mut proof.claimed_loops {
            claimed.trips -= u32::from(rng.u8(..6) == 0);
        }
        proof.routines.retain(|_| rng.bool());
        for routine in &mut proof.routines {
            routine.budget = rng.bool().then(|| rng.u32(..400));
        }
        let mut stepped = Console::new(&rom, PowerOn::default());
        stepped.hold_to(&proof);
        let mut consoles = on_each_processor(stepped.clone());
        for _ in 0..20 {
            let outcome = stepped.run_frame_observed(IDLE, &mut |_: &Executed| {});
            let breach = stepped.take_breach();
            for console in &mut consoles {
                assert_eq!(console.run_frame(IDLE), outcome, "seed {seed}");
                assert_eq!(console.take_breach(), breach, "seed {seed}");
            }
            *(if breach.is_some() {
                &mut breaches
            } else {
                &mut clean
            }) += 1;
        }
    }
    assert!(breaches > 200 && clean > 200, "{breaches}, {clean}");
}

/// The first breach of a frame, stepped, translated and interpreted.
fn breaches(rom: &Rom, claimed: ClaimedLoop) -> [Option<Breach>; 3] {
    let (mut proof, mut stepped) = (prove(rom), Console::new(rom, PowerOn::default()));
    proof.routines.clear();
    proof.claimed_loops = vec![claimed];
    stepped.hold_to(&proof);
    let mut fast = on_each_processor(stepped.clone());
    (stepped.run_frame_observed(IDLE, &mut |_: &Executed| {})).unwrap();
    fast.iter_mut().for_each(run_frame);
    let [translated, interpreted] = fast;
    [stepped, translated, interpreted].map(|mut console| console.take_breach())
}

#[test]
fn a_jump_to_an_odd_address_is_one_trip_of_the_loop_that_it_heads() {
    for rd in [Reg::ZERO, Reg::RA] {
        let (rs1, offset) = (Reg::T1, 1);
        let code = Program::default().then(Instruction::Auipc { rd: rs1, value: 0 });
        let code = code.repeat(Reg::T0, 5, |code| {
            let offset = offset + (code.here() + 4 - ROM.start) as i32;
            code.then(Instruction::Jalr { rd, rs1, offset })
        });
        let rom = Rom::from_image(&code.call(Call::Frame).image()).unwrap();
        let header = ROM.start + 8;
        let claimed = ClaimedLoop {
            header,
            trips: 4,
            ..ClaimedLoop::default()
        };
        let (trips, most) = (5, 4);
        let expected = Breach::Loop {
            header,
            trips,
            most,
        };
        assert_eq!(breaches(&rom, claimed), [Some(expected); 3]);
    }
}

#[test]
fn a_loops_header_keeps_its_other_limits() {
    let code = Program::default().set(Reg::A2, 9);
    let code = code.repeat(Reg::T0, 5, |code| code);
    let (mut image, address) = (code.call(Call::Frame).image(), ROM.start + 8);
    image.manifest.block_sizes.push(BlockSize {
        address,
        most_bytes: 8,
        is_enforced: false,
    });
    let claimed = ClaimedLoop {
        header: address,
        trips: 5,
        ..ClaimedLoop::default()
    };
    let (bytes, most) = (9, 8);
    let expected = Breach::Block {
        address,
        bytes,
        most,
    };
    let rom = Rom::from_image(&image).unwrap();
    assert_eq!(breaches(&rom, claimed), [Some(expected); 3]);
}

/// To stop at each would make a frame of them many times slower than any other.
#[cfg(target_arch = "x86_64")]
#[test]
fn translated_code_stops_at_a_branch_to_nowhere_only_if_it_is_taken() {
    let to_nowhere = |condition| Instruction::Branch {
        condition,
        rs1: Reg::ZERO,
        rs2: Reg::ZERO,
        offset: -4096,
    };
    let code = [Condition::Ne, Condition::Lt, Condition::Eq, Condition::Ne].map(to_nowhere);
    let rom = Rom::from_image(&Program(code.into()).image()).unwrap();
    let translation = vblank_jit::Translation::new(&rom, &Default::default()).unwrap();
    let (mut pc, mut memory) = (ROM.start, vec![0; WRITABLE.size as usize]);
    let machine = vblank_jit::Machine {
        registers: &mut [0; _],
        pc: &mut pc,
        memory: memory.first_chunk_mut().unwrap(),
        call_sites: &mut [0; _],
        call_depth: &mut 0,
        watched_depth: 0,
        trips: &mut [],
    };
    assert_eq!(translation.run(machine, 100, |_| {}), 2);
    assert_eq!(pc, ROM.start + 8);
}

/// Without this, the tests above could be comparing the interpreter with itself.
#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
#[test]
fn code_is_translated_into_pages_that_cannot_be_written() {
    let code = Program::default().repeat(Reg::T0, 9, |code| code);
    let [mut translated, _] = on_each_processor(code.boot());
    translated.run_frame(IDLE).unwrap_err();
    assert!(has_translated_code());
}

#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
#[test]
fn code_is_interpreted_where_the_host_refuses_executable_memory() {
    const IS_CHILD: &str = "VBLANK_TEST_REFUSES_EXECUTABLE_MEMORY";

    // The refusal is for a whole process and for good, so the test runs again in one of its own.
    if std::env::var_os(IS_CHILD).is_none() {
        let mut child = std::process::Command::new(std::env::current_exe().unwrap());
        let child = child.arg("the_host_refuses_executable_memory");
        let ran = child.env(IS_CHILD, "1").output().unwrap();
        let said = String::from_utf8_lossy(&ran.stdout);
        assert!(said.contains("ok. 1 passed"), "{said}");
    } else if refuse_executable_memory() {
        let code = Program::default().repeat(Reg::T0, 9, |code| code);
        let [mut console, _] = on_each_processor(code.call(Call::Frame).boot());
        run_frame(&mut console);
        assert_eq!(console.frame_stats().cycles, 1 + 9 * 2 + 2);
        assert!(!has_translated_code());
    }
}

/// Whether Linux agrees to, as it has since 6.3.
#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
#[allow(unsafe_code)]
fn refuse_executable_memory() -> bool {
    const PR_SET_MDWE: i32 = 65;
    const REFUSE_EXEC_GAIN: u64 = 1;
    unsafe extern "C" {
        fn prctl(option: i32, ...) -> i32;
    }
    // SAFETY: this option takes four numbers, and no pointer.
    unsafe { prctl(PR_SET_MDWE, REFUSE_EXEC_GAIN, 0_u64, 0_u64, 0_u64) == 0 }
}

/// Whether this process has executable pages that are from no file. None may be writable too.
#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
fn has_translated_code() -> bool {
    let maps = std::fs::read_to_string("/proc/self/maps").unwrap();
    let maps = Vec::from_iter(
        maps.lines()
            .map(|line| Vec::from_iter(line.split_whitespace())),
    );
    assert!(!maps.iter().any(|map| map[1].contains("wx")));
    let has_no_file = |map: &Vec<&str>| map.len() == 5;
    maps.iter().any(|map| map[1] == "r-xp" && has_no_file(map))
}
