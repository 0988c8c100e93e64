//! A ROM of three routines, for tests of the tools that read one.

use tempfile::TempDir;
use vblank_rom::{
    Budget, Call, LineRow, LoopBound, RomImage, Symbol, SymbolKind,
    isa::{Condition, Instruction, LoadWidth, Reg, StoreWidth},
    memory::ROM,
};

/// `main` calls `step` and ends the frame, for ever. `step` calls `World::move_bullets`, whose loop
/// makes 2,000 trips of 2 cycles. Each instruction is on the line of its position in game.rs.
pub fn image(budget: u32) -> RomImage {
    let (sp, ra, count) = (Reg::SP, Reg::RA, Reg::T0);
    let code = [
        Instruction::Jal { rd: ra, offset: 16 },
        Instruction::addi(Reg::A7, Reg::ZERO, Call::Frame.number() as i32),
        Instruction::Ecall,
        Instruction::Jal {
            rd: Reg::ZERO,
            offset: -12,
        },
        Instruction::addi(sp, sp, -32),
        Instruction::Store {
            width: StoreWidth::Word,
            rs1: sp,
            rs2: ra,
            offset: 8,
        },
        Instruction::Jal { rd: ra, offset: 16 },
        Instruction::Load {
            width: LoadWidth::Word,
            rd: ra,
            rs1: sp,
            offset: 8,
        },
        Instruction::addi(sp, sp, 32),
        Instruction::RET,
        Instruction::addi(count, Reg::ZERO, 2000),
        Instruction::addi(count, count, -1),
        Instruction::Branch {
            condition: Condition::Ne,
            rs1: count,
            rs2: Reg::ZERO,
            offset: -4,
        },
        Instruction::RET,
    ];
    let at = |index: u32| ROM.start + 4 * index;
    let mut image = RomImage::from_code("small", code);
    for (name, first, length) in [
        ("main", 0, 4),
        ("step", 4, 6),
        ("World::move_bullets", 10, 4),
    ] {
        image.symbols.push(Symbol {
            name: name.into(),
            address: at(first),
            size: 4 * length,
            kind: SymbolKind::Function,
        });
    }
    image.lines.files.push("small/src/game.rs".into());
    let row = |index| LineRow {
        address: at(index),
        file: 0,
        line: index + 1,
        column: 1,
    };
    image.lines.rows.extend((0..code.len() as u32).map(row));
    image.manifest.loop_bounds.push(LoopBound {
        header: at(11),
        trips: 2000,
        place: None,
        is_enforced: true,
    });
    image.manifest.budgets.push(Budget {
        routine: at(10),
        cycles: budget,
        place: None,
    });
    image
}

/// A folder that holds the image as `game.rom`.
pub fn saved(image: &RomImage) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(
        folder.path().join("game.rom"),
        vblank_rom::write(image).unwrap(),
    )
    .unwrap();
    folder
}
