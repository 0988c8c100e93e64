//! The ROM loader, and everything that trusts what it has taken.

use crate::{Target, assert_printable};
use vblank_rom::isa::Instruction;
use vblank_rom::{Rom, RomImage, check_id, prove, write};
use vblank_test_support::full_image::full_image;
use vblank_test_support::random_programs::{Style, program};
use vblank_test_support::small_programs::IDLE;
use vblank_vm::replay::Channel;
use vblank_vm::{Console, PowerOn, watch};

/// A ROM file is refused in one line, or it can be proven, watched and run, and its text is safe.
pub const ROM: Target = Target {
    name: "rom",
    check,
    seeds,
    words: &[],
};

const MOST_INSTRUCTIONS: usize = 200;

fn check(input: &[u8]) -> bool {
    let rom = match Rom::parse(input) {
        Ok(rom) => rom,
        Err(error) => {
            assert_one_line(&error.to_string());
            return false;
        }
    };
    let manifest = rom.manifest();
    assert_eq!(check_id(&manifest.id), Ok(()));
    let assets = manifest.assets.iter();
    (assets.flat_map(|asset| [&asset.name, &asset.kind]))
        .chain([&manifest.title, &manifest.author])
        .chain(rom.symbols().iter().map(|symbol| &symbol.name))
        .chain(&rom.lines().files)
        .for_each(|text| assert_one_line(text));
    crate::proof::assert_reportable(&prove(&rom));

    let mut console = Console::new(&rom, PowerOn::default());
    for (name, value) in watch::all(&console) {
        assert_one_line(&format!("{name} {value}"));
    }
    Channel::Watches.hash(&mut console);
    let mut instructions = 0..MOST_INSTRUCTIONS;
    if let Err(fault) = console.run_to_breakpoint(IDLE, |_| instructions.next().is_none()) {
        assert_printable(&fault.to_string());
    }
    true
}

#[track_caller]
fn assert_one_line(text: &str) {
    assert_eq!(vblank_rom::printable(text), text);
}

fn seeds() -> Vec<Vec<u8>> {
    let images = [
        full_image(),
        program(1, Style::BranchFree),
        RomImage::from_code("least", [Instruction::Ebreak]),
    ];
    let file = |image| write(&image).expect("it is sound");
    images.map(file).into()
}

#[test]
fn a_damaged_rom_is_refused_or_harmless() {
    ROM.try_damaged_seeds(3000);
}
