use vblank_assets::{Block, Frames, Legend, PaletteBuilder, Picture, TileMap, rgb};
use vblank_rom::{AssetEntry, Rom, RomImage, Segment, memory, video};

use super::{Page, overview};

fn grid(text: &str) -> Picture {
    let legend = Legend::new()
        .color('r', rgb(0xff0000))
        .color('g', rgb(0x00ff00));
    Picture::grid(
        text,
        legend.color('b', rgb(0x0000ff)).color('#', rgb(0xffffff)),
    )
}

const START: u32 = memory::ROM.start + 0x100;

fn image(lay_out: impl Fn(&mut PaletteBuilder) -> Result<Block, String>) -> RomImage {
    let mut palette = PaletteBuilder::default();
    let block = lay_out(&mut palette).unwrap();
    let mut image = RomImage::from_code("art", [vblank_rom::isa::Instruction::Ebreak]);
    image.manifest.assets.push(AssetEntry {
        name: "ART".into(),
        kind: block.kind.into(),
        address: START,
        size: block.bytes.len() as u32,
    });
    let words = palette.words().into_iter().flat_map(u32::to_le_bytes);
    image
        .segments
        .push(Segment::data(video::PALETTE, words.collect::<Vec<u8>>()));
    image
        .segments
        .push(Segment::data(START, block.placed_at(START)));
    image
}

/// Whether a page, which is enlarged four times, shows `art` anywhere.
fn shows(page: &Page, art: &Picture) -> bool {
    let (width, height) = page.picture.size();
    let (across, down) = (art.width() as usize, art.height() as usize);
    let mut places =
        (0..=width / 4 - across).flat_map(|x| (0..=height / 4 - down).map(move |y| (x, y)));
    places.any(|(x, y)| {
        let shown = |i| {
            page.picture
                .pixel((x + i % across) * 4, (y + i / across) * 4)
        };
        art.pixels()
            .iter()
            .enumerate()
            .all(|(i, color)| color.hex() == shown(i))
    })
}

fn samples() -> [RomImage; 3] {
    let frames = Frames::from([grid("rg\nb#").padded(2), grid("gg\nrb")]).tag("go", 30, [1, 0]);
    let map = TileMap::cut(&grid("rgb\nbrg").scaled(4), 4);
    [
        image(|palette| Block::sheet("ART", &frames, palette)),
        image(|palette| Block::map("ART", &map, palette)),
        image(|palette| Block::bitmap("ART", &grid("br\ngg"), palette)),
    ]
}

#[test]
fn the_overview_shows_what_went_in() {
    let pages = samples().map(|image| {
        let rom = Rom::from_image(&image).unwrap();
        overview(&rom).collect::<Result<Vec<Page>, _>>().unwrap()
    });
    let [sheet, map, bitmap] = &pages;
    assert_eq!(sheet[0].summary, "4 of 255 colours");
    assert_eq!(sheet[1].summary, "2 frames in 2x2, pivot (1, 1)");
    for page in &sheet[1..=2] {
        assert!(shows(page, &grid("rg\nb#")) && shows(page, &grid("gg\nrb")));
    }
    assert!(shows(&map[1], &grid("rgb\nbrg").scaled(4)));
    assert!(shows(&bitmap[1], &grid("br\ngg")));
}

#[test]
fn the_overview_names_a_damaged_asset() {
    for sample in samples() {
        let mut refused = 0;
        for at in (0..sample.segments[2].bytes.len().min(96)).step_by(4) {
            let mut image = sample.clone();
            image.segments[2].bytes[at..at + 4].copy_from_slice(&[0xff, 0x7f, 0xff, 0xff]);
            let rom = Rom::from_image(&image).unwrap();
            refused += overview(&rom)
                .filter_map(Result::err)
                .filter(|e| e.contains("ART"))
                .count();
        }
        assert!(refused >= 2);
    }
}

#[test]
fn the_overview_reads_a_built_rom() {
    let rom = crate::game::load("maze".as_ref()).unwrap();
    let pages: Vec<Page> = overview(&rom).map(Result::unwrap).collect();
    let has =
        |view, summary| (pages.iter()).any(|it| it.view == view && it.summary.contains(summary));
    assert!(has("colors", "of 255 colours") && has("sheet", "frames in"));
    assert!(has("font", "line height") && has("map", "cells of"));
}
