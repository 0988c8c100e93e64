//! Encodings and arithmetic, against the RISC-V manual and GNU `as`.

use crate::c_programs::run;
use vblank_rom::isa::{AluOp, Instruction, Reg};

/// Random words that are instructions, with the instructions that they are.
fn samples() -> impl Iterator<Item = (u32, Instruction)> {
    let mut rng = fastrand::Rng::with_seed(1);
    let words = (0..200_000).map(move |_| match rng.u32(..) | 3 {
        // Register operations need most of their top bits clear.
        word if rng.bool() => word & 0x43ff_ffff,
        word => word,
    });
    let instructions = words.filter_map(|word| Some((word, Instruction::decode(word)?)));
    instructions.filter(|(_, instruction)| *instruction != Instruction::Fence)
}

#[test]
fn encoding_undoes_decoding() {
    assert!(samples().count() > 10_000);
    for (word, instruction) in samples() {
        assert_eq!(instruction.encode(), word, "{instruction}");
    }
}

#[test]
fn other_extensions_are_not_instructions() {
    // Zeros, c.nop, ld, flw, amoadd.w, csrr, fence.i and a shift by 32.
    for word in [
        0,
        1,
        0x0005_3503,
        0x0005_2507,
        0x00b5_252f,
        0xc000_2573,
        0x0000_100f,
        0x0205_1513,
    ] {
        assert_eq!(Instruction::decode(word), None, "{word:#x}");
    }
}

#[test]
fn edge_cases_give_the_manuals_results() {
    const MIN: u32 = i32::MIN as u32;
    const MINUS_ONE: u32 = u32::MAX;
    for (op, a, b, result) in [
        (AluOp::Div, 7, 0, MINUS_ONE),
        (AluOp::Divu, 7, 0, u32::MAX),
        (AluOp::Rem, 7, 0, 7),
        (AluOp::Remu, 7, 0, 7),
        (AluOp::Div, MIN, MINUS_ONE, MIN),
        (AluOp::Rem, MIN, MINUS_ONE, 0),
        (AluOp::Mulh, MINUS_ONE, MINUS_ONE, 0),
        (AluOp::Mulhsu, MINUS_ONE, u32::MAX, MINUS_ONE),
        (AluOp::Mulhu, u32::MAX, u32::MAX, u32::MAX - 1),
        (AluOp::Sll, 1, 33, 2),
        (AluOp::Sra, MIN, 31, MINUS_ONE),
    ] {
        assert_eq!(op.apply(a, b), result, "{op:?}");
    }
}

#[test]
fn any_number_can_be_loaded() {
    for value in [
        0,
        2047,
        2048,
        0x1000,
        0x7fff_f800,
        0x8000_0000,
        0xffff_f7ff,
        0xffff_f800,
        u32::MAX,
    ] {
        let parts =
            Instruction::load_immediate(Reg::A0, value).map(
                |instruction| match Instruction::decode(instruction.encode()) {
                    Some(Instruction::Lui { value, .. }) => value,
                    Some(Instruction::OpImm { imm, .. }) => imm as u32,
                    other => panic!("{other:?}"),
                },
            );
        assert_eq!(parts.fold(0, u32::wrapping_add), value);
    }
}

#[test]
#[ignore = "needs the RISC-V binutils"]
fn gnu_as_assembles_our_text_to_the_same_words() {
    let folder = tempfile::tempdir().unwrap();
    let fixed = [
        Instruction::Fence,
        Instruction::Ecall,
        Instruction::Ebreak,
        Instruction::RET,
    ];
    let fixed = fixed.map(|instruction| (instruction.encode(), instruction));
    let samples: Vec<_> = samples().take(5000).chain(fixed).collect();
    let source: String = samples
        .iter()
        .map(|(_, instruction)| format!("{instruction}\n"))
        .collect();
    std::fs::write(folder.path().join("all.s"), source).unwrap();
    for command in [
        "riscv64-unknown-elf-as -march=rv32im -mno-relax all.s -o all.o",
        "riscv64-unknown-elf-ld -m elf32lriscv -Ttext=0x400000 -e 0x400000 all.o -o all",
        "riscv64-unknown-elf-objcopy -O binary -j .text all",
    ] {
        run(folder.path(), command);
    }
    let bytes = std::fs::read(folder.path().join("all")).unwrap();
    assert_eq!(bytes.len(), 4 * samples.len());
    for (theirs, (ours, instruction)) in bytes.as_chunks().0.iter().zip(samples) {
        assert_eq!(u32::from_le_bytes(*theirs), ours, "{instruction}");
    }
}
