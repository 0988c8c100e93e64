//! The palette, and art going into a ROM and coming out again.

use vblank_rom::{AssetEntry, Rom, RomImage, Segment, memory, video};

use super::*;

const WARM: Ramp = Ramp::new(&[0x000001, 0xff0000, 0xffffff]);
const COOL: Ramp = Ramp::new(&[0x000001, 0x0000ff, 0xffffff]);
const BOTH: Palette = Palette::new(&[WARM, COOL]);

#[test]
fn listed_ramps_stay_whole_even_where_they_share_colours() {
    let mut palette = PaletteBuilder::new(BOTH).unwrap();
    assert_eq!(
        (palette.ramp_entry(WARM), palette.ramp_entry(COOL)),
        (Ok(1), Ok(4))
    );
    assert_eq!(palette.index("A", &[grid("b#.")]).unwrap(), [[5, 6, 0]]);
    assert_eq!(palette.index("B", &[grid("gb#")]).unwrap(), [[7, 5, 3]]);
    assert_eq!(
        palette.words(),
        [0, 1, 0xff0000, 0xffffff, 1, 0x0000ff, 0xffffff, 0x00ff00]
    );
    assert_mentions(
        &palette.ramp_entry(Ramp::of(0x808080)).unwrap_err(),
        &["Palette::new"],
    );
}

#[test]
fn a_full_or_closed_palette_says_what_is_over() {
    let mut closed = PaletteBuilder::new(BOTH.closed()).unwrap();
    let error = closed.index("HERO", &[grid("rr\nrg")]).unwrap_err();
    assert_mentions(&error, &["HERO", "closed", "#00ff00, at (1, 1)"]);

    let mut palette = PaletteBuilder::default();
    let shades = |count, blue| Picture::from_fn(count, 1, |x, _| Color::new(x as u8, 0, blue));
    palette.index("SKY", &[shades(250, 1)]).unwrap();
    let error = palette.index("SEA", &[shades(9, 2)]).unwrap_err();
    assert_mentions(
        &error,
        &["SEA uses 9", "5 of its 255 left", "SKY (250)", "(5, 0)"],
    );
}

#[test]
fn art_that_the_console_cannot_hold_is_refused() {
    let palette = &mut PaletteBuilder::default();
    let wide = Picture::filled(321, 2, RED);
    let error = Block::sheet("LOGO", &wide.clone().into(), palette).unwrap_err();
    assert_mentions(&error, &["frame 0 of LOGO is 321×2", "256×256"]);
    assert!(Block::sheet("DOT", &grid("r").padded(200).into(), palette).is_ok());
    assert_mentions(
        &Block::bitmap("SKY", &wide, palette).unwrap_err(),
        &["SKY is 321×2"],
    );
    let map = Tiles::new(4).map_from_fn(1000, 74, |_, _| '.');
    assert!(Block::map("WORLD", &map, palette).is_ok());
    let error = Block::map("WORLD", &map.editable(), palette).unwrap_err();
    assert_mentions(&error, &["video memory is full", "WORLD", "74000", "73728"]);
    let face = Typeface::small().glyph('♥', grid("r"));
    assert_mentions(
        &Block::font("OWN", &face, palette).unwrap_err(),
        &["'♥'", "ASCII"],
    );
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
    let small = page
        .picture
        .resized(page.picture.width() / 4, page.picture.height() / 4);
    let mut places = (0..small.width()).flat_map(|x| (0..small.height()).map(move |y| (x, y)));
    places.any(|(x, y)| small.cropped(x, y, art.width(), art.height()) == *art)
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
    assert!(shows(
        &sheet[2],
        &Typeface::small()
            .lettering("1:30")
            .replaced(Color::CLEAR, rgb(0x24242e))
    ));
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
