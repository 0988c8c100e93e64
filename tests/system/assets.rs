//! `vblank assets`.

use vblank_assets::{Block, PaletteBuilder, Picture, rgb};
use vblank_rom::{AssetEntry, RomImage, Segment, isa::Instruction, memory, video};

use crate::support::vblank;

const PINK: u32 = 0xff40a0;

/// A ROM with one sheet, which the manifest lists under each name and address.
fn rom_listing(entries: &[(&str, u32)]) -> Vec<u8> {
    let mut palette = PaletteBuilder::default();
    let frames = Picture::filled(3, 2, rgb(PINK)).into();
    let block = Block::sheet("HERO", &frames, &mut palette).unwrap();
    let mut image = RomImage::from_code("art", [Instruction::Ebreak]);
    let colors: Vec<u8> = palette
        .words()
        .into_iter()
        .flat_map(u32::to_le_bytes)
        .collect();
    image.segments.push(Segment::data(video::PALETTE, colors));
    image
        .segments
        .push(Segment::data(SHEET, block.placed_at(SHEET)));
    for &(name, address) in entries {
        let (name, kind, size) = (name.into(), block.kind.into(), 4);
        image.manifest.assets.push(AssetEntry {
            name,
            kind,
            address,
            size,
        });
    }
    vblank_rom::write(&image).unwrap()
}

const SHEET: u32 = memory::ROM.start + 0x100;

#[test]
fn each_asset_gets_its_own_file_inside_the_folder() {
    let folder = tempfile::tempdir().unwrap();
    let rom = rom_listing(&[("HERO", SHEET), ("hero", SHEET), ("../up", SHEET)]);
    std::fs::write(folder.path().join("a.rom"), rom).unwrap();
    let ran = vblank(folder.path(), &["assets", "a.rom", "-o", "out"]);
    assert_eq!(ran.status, 0, "{ran:?}");
    for name in ["hero_sheet.png", "hero_sheet-2.png", "___up_sheet.png"] {
        assert!(ran.stdout.contains(name), "{ran:?}");
        let page = vblank_harness::Picture::open(&folder.path().join("out").join(name)).unwrap();
        let pink = page.pixels().iter().filter(|&&pixel| pixel == PINK);
        assert_eq!(pink.count(), 3 * 2 * 4 * 4);
    }
}

#[test]
fn a_damaged_asset_is_named_and_the_rest_are_written() {
    let folder = tempfile::tempdir().unwrap();
    let rom = rom_listing(&[("BROKEN", SHEET + 4), ("HERO", SHEET)]);
    std::fs::write(folder.path().join("a.rom"), rom).unwrap();
    let ran = vblank(folder.path(), &["assets", "a.rom", "-o", "out"]);
    assert_eq!(ran.status, 2);
    assert!(
        ran.stderr.contains("a.rom: the sheet BROKEN is damaged"),
        "{ran:?}"
    );
    assert!(folder.path().join("out/hero_sheet.png").exists());
}
