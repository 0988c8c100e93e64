//! Each fault, and what it tells the author.

use vblank_rom::isa::{Instruction, Reg};
use vblank_rom::memory::ROM;
use vblank_rom::{Call, LineRow, Lines, Segment, Symbol, SymbolKind};
use vblank_test_support::small_programs::{DATA, IDLE, Program, boot, program, run_frame};
use vblank_vm::{Access, Cause};

fn cause_of(code: Program) -> Cause {
    let mut console = code.call(Call::Frame).boot();
    let fault = console.run_frame(IDLE).unwrap_err();
    assert_eq!(console.run_frame(IDLE).as_ref(), Err(&fault), "it repeats");
    fault.cause
}

#[test]
fn bad_accesses_are_told_apart() {
    let read = |address| cause_of(program().set(Reg::T0, address).load(Reg::ZERO, Reg::T0, 0));
    let write = |address| cause_of(program().set(Reg::T0, address).store(Reg::T0, Reg::T0, 0));
    let access = Access::Read;
    assert_eq!(read(8), Cause::NullPointer { access, address: 8 });
    for address in [0xf_fffc, ROM.start + 0x100, 0xffff_fffc] {
        assert_eq!(read(address), Cause::Unmapped { access, address });
    }
    for address in [DATA + 2, ROM.start + 1] {
        assert_eq!(
            read(address),
            Cause::Misaligned {
                access,
                address,
                size: 4
            }
        );
    }
    let (access, address) = (Access::Write, DATA + 1);
    assert_eq!(
        write(address),
        Cause::Misaligned {
            access,
            address,
            size: 4
        }
    );
    let address = ROM.start;
    assert_eq!(write(address), Cause::ReadOnly { address });
    let long_fill = program().call_with(Call::Fill, [DATA, 0, u32::MAX]);
    assert_eq!(cause_of(long_fill), Cause::ReadOnly { address });
}

#[test]
fn a_bad_jump_faults_at_the_jump() {
    for target in [0, DATA, ROM.start + 2, ROM.start + 0x1000, 0xffff_fffc] {
        let mut console = program().set(Reg::RA, target).then(Instruction::RET).boot();
        let fault = console.run_frame(IDLE).unwrap_err();
        assert_eq!(fault.cause, Cause::BadJump { target });
        assert_eq!(
            console.rom().instruction_at(fault.pc),
            Some(Instruction::RET)
        );
    }
    for target in [ROM.start - 4, ROM.start + 6, ROM.start + 12] {
        assert_eq!(
            cause_of(program().jump(Reg::ZERO, target)),
            Cause::BadJump { target }
        );
    }
    let off_the_end = program().then(Instruction::Fence).boot().run_frame(IDLE);
    assert_eq!(
        off_the_end.unwrap_err().cause,
        Cause::BadJump {
            target: ROM.start + 4
        }
    );
}

#[test]
fn traps_and_foreign_instructions_fault() {
    assert_eq!(cause_of(program().then(Instruction::Ebreak)), Cause::Trap);
    assert_eq!(
        cause_of(program().then(Instruction::Ecall)),
        Cause::UnknownCall { number: 0 }
    );
    // Zeros, two `c.nop`s, and `rdcycle a0`.
    for word in [0, 0x0001_0001, 0xc000_2573_u32] {
        let mut image = program().image();
        image.segments[0].bytes = word.to_le_bytes().into();
        let fault = boot(&image).run_frame(IDLE).unwrap_err();
        assert_eq!(fault.cause, Cause::IllegalInstruction { word });
    }
}

#[test]
fn endless_recursion_overflows_the_stack() {
    let code = program().then(Instruction::addi(Reg::SP, Reg::SP, -16));
    let mut console = code
        .store(Reg::RA, Reg::SP, 12)
        .jump(Reg::RA, ROM.start)
        .boot();
    let fault = console.run_frame(IDLE).unwrap_err();
    assert_eq!(fault.cause, Cause::StackOverflow);
    assert_eq!(format!("{fault:#}").lines().count(), 14);
}

#[test]
fn a_fault_names_its_frame_function_line_and_callers() {
    let code = program().call(Call::Frame).jump(Reg::RA, ROM.start + 16);
    let code = code.jump(Reg::RA, ROM.start + 20).then(Instruction::RET);
    let mut image = code.set(Reg::A0, DATA).call(Call::Fault).image();
    image
        .segments
        .push(Segment::data(DATA, *b"no \x1b[2Jghost\0rest"));
    image.lines = Lines {
        files: vec!["src/lib.rs".into()],
        rows: Vec::new(),
    };
    for (name, offset, size, line) in [("main", 0, 16, 7), ("chase", 20, 12, 42)] {
        let (address, kind) = (ROM.start + offset, SymbolKind::Function);
        image.symbols.push(Symbol {
            name: name.into(),
            address,
            size,
            kind,
        });
        image.lines.rows.push(LineRow {
            address,
            file: 0,
            line,
            column: 1,
        });
    }
    let mut console = boot(&image);
    run_frame(&mut console);
    assert_eq!(
        format!("{:#}", console.run_frame(IDLE).unwrap_err()),
        "fault in frame 2, in chase at src/lib.rs:42: no \\u{1b}[2Jghost\n  \
         called from main at src/lib.rs:7"
    );
}
