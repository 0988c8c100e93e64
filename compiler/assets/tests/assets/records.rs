//! The palette, and art going into a ROM.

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
}

#[test]
fn only_the_glyphs_that_are_used_take_room() {
    let size = |face: Typeface, used: &str| {
        let block = Block::glyphs(
            "OWN",
            &face,
            &used.chars().collect(),
            &mut PaletteBuilder::default(),
        );
        block.unwrap().bytes.len()
    };
    let kanji = || ('一'..'龥').fold(Typeface::small(), |face, it| face.glyph(it, grid("r")));
    assert_eq!(size(kanji(), ""), size(Typeface::small(), "語"));
    assert!((1..1000).contains(&(size(kanji(), "語") - size(kanji(), ""))));
    assert_eq!(size(kanji().including(['語']), ""), size(kanji(), "語"));
}
