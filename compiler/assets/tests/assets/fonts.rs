//! The built-in fonts, and font files put together from their formats' specifications.

use std::collections::HashMap;

use fastrand::Rng;

use super::*;

#[test]
fn the_built_in_fonts_cover_latin_1_and_latin_extended_a() {
    let (small, large) = (Typeface::small(), Typeface::large());
    assert_eq!((small.line_height(), large.line_height()), (7, 12));
    for character in (' '..='~')
        .chain('\u{a0}'..='\u{17f}')
        .chain("‘’“”–—…€".chars())
    {
        assert!(small.has(character) && large.has(character), "{character}");
    }
    assert!(large.characters().all(|it| small.has(it) || it == 'ȷ'));
    let mut owners = HashMap::new();
    for letter in ('A'..='\u{17f}').filter(|it| it.is_alphabetic() && *it != 'Đ') {
        assert_eq!(
            owners.insert(large.lettering(&letter.to_string()), letter),
            None,
            "{letter}"
        );
    }
}

#[test]
fn an_accent_stays_above_the_line_as_letters_grow() {
    for (face, above) in [
        (Typeface::large(), 3),
        (Typeface::large().each(|it| it.scaled(2)), 6),
        (Typeface::large().each(|it| it.boxed(RED)), 3),
    ] {
        let (plain, marked) = (face.lettering("E"), face.lettering("É"));
        assert_eq!(
            (marked.width(), marked.height()),
            (plain.width(), plain.height() + above)
        );
        assert_eq!(face.line_height(), plain.height() + 2);
    }
}

const BDF: &str = "STARTFONT 2.1\nCOMMENT ours\nSIZE 4 75 75\nFONTBOUNDINGBOX 4 4 0 -1\nSTARTPROPERTIES 2\n\
    CHARSET_REGISTRY \"ISO10646\"\nCHARSET_ENCODING \"1\"\nENDPROPERTIES\nCHARS 3\n\
    STARTCHAR L\nENCODING 76\nDWIDTH 3 0\nBBX 2 3 0 0\nBITMAP\n80\n80\nC0\nENDCHAR\n\
    STARTCHAR a\nENCODING 12354\nDWIDTH 2 0\nBBX 3 2 -1 -1\nBITMAP\n20\nE0\nENDCHAR\n\
    STARTCHAR spare\nENCODING -1\nBBX 0 0 0 0\nBITMAP\nENDCHAR\nENDFONT\n";

#[test]
fn a_bdf_font_keeps_its_baseline_and_advances() {
    let jis = BDF
        .replace("ISO10646", "JISX0208.1983")
        .replace("12354", "9250");
    let load = |text: &str| Folder::new().with("a.bdf", text).load(|| load_bdf("a.bdf"));
    for text in [BDF, &format!("\u{feff}{}", BDF.replace('\n', " \r\n"))] {
        let face = load(text);
        assert_eq!(
            face.lettering("Lあ").trimmed(),
            grid("#....\n#....\n##..#\n..###")
        );
        assert_eq!((face.line_height(), face.characters().count()), (4, 2));
    }
    assert!(load(&jis).has('あ'));
    for (from, to, part) in [
        ("C0", "x", "line 17 needs a row"),
        ("BBX 2 3", "BBX 2000 3", "line 13 needs 4 whole numbers"),
        ("ENDFONT", "", "cut short"),
        ("ISO10646", "KLINGON", "KLINGON-1 is not known"),
        ("75 75", "75 75 4", "shades of grey"),
        ("STARTFONT", "", "not a BDF font"),
    ] {
        Folder::new()
            .with("a.bdf", BDF.replace(from, to))
            .refuses(|| load_bdf("a.bdf"), &["a.bdf", part]);
    }
}

#[test]
fn a_bdf_fonts_codes_mean_what_its_character_set_says() {
    for (registry, part, code, characters) in [
        ("ISO8859", "16", 0xaa, "Ș"),
        ("ISO8859", "2", 0xa3, "Ł"),
        ("JISX0201.1976", "0", 0x5c, "¥"),
        ("JISX0201.1976", "0", 0x7e, "‾"),
        ("JISX0201.1976", "0", 0xb1, "ｱ"),
        ("JISX0208.1983", "0", 0x2141, "\u{301c}\u{ff5e}"),
        ("JISX0208.1983", "0", 0x215d, "\u{2212}\u{ff0d}"),
    ] {
        let text = (BDF.replace("ISO10646", registry).replace("\"1\"", part))
            .replace("ENCODING 76", "ENCODING -1")
            .replace("12354", &code.to_string());
        let face = Folder::new().with("a.bdf", text).load(|| load_bdf("a.bdf"));
        assert_eq!(String::from_iter(face.characters()), characters);
    }
}

fn words(words: &[i64]) -> Vec<u8> {
    words
        .iter()
        .flat_map(|&it| (it as u16).to_be_bytes())
        .collect()
}

fn ttf(count: i64) -> Vec<u8> {
    ttf_with(count, Vec::new())
}

/// A font of eight pixels to the em, whose `count` characters from `L` on are all an L.
fn ttf_with(count: i64, mut tables: Vec<(&[u8; 4], Vec<u8>)>) -> Vec<u8> {
    let glyph = [
        words(&[1, 0, -128, 256, 256, 5, 0]),
        vec![1; 6],
        words(&[0, 0, 128, 0, 128, 0]),
        words(&[-128, 384, 0, -256, 0, -128]),
    ]
    .concat();
    tables.extend([
        (
            b"cmap",
            words(
                &[
                    [0, 1, 3, 1, 0, 12, 6, 0, 0, 76, count].as_slice(),
                    &vec![1; count as usize],
                ]
                .concat(),
            ),
        ),
        (b"glyf", glyph.clone()),
        (
            b"head",
            words(&[[0; 9].as_slice(), &[1024], &[0; 17]].concat()),
        ),
        (
            b"hhea",
            words(&[[1, 0, 384, -128, 128].as_slice(), &[0; 12], &[2]].concat()),
        ),
        (b"hmtx", words(&[0, 0, 384, 0])),
        (b"loca", words(&[0, 0, glyph.len() as i64 / 2])),
        (b"maxp", words(&[1, 0, 2])),
    ]);
    let (mut file, mut body) = (words(&[1, 0, tables.len() as i64, 0, 0, 0]), Vec::new());
    for (name, table) in &tables {
        let start = 12 + 16 * tables.len() + body.len();
        file.extend(
            [
                **name,
                [0; 4],
                (start as u32).to_be_bytes(),
                (table.len() as u32).to_be_bytes(),
            ]
            .concat(),
        );
        body.extend(table);
    }
    [file, body].concat()
}

#[test]
fn a_pixel_font_is_exact_at_its_own_size_and_warns_at_another() {
    let folder = Folder::new().with("a.ttf", ttf(1));
    let twice = grid(".....\n#..#.\n#..#.\n##.##").cropped(0, 0, 6, 4);
    for scale in [1, 3] {
        let made = folder.make(|| load_font("a.ttf", 8 * scale));
        let face = made.result.unwrap();
        assert_eq!(
            (face.lettering("LL"), face.line_height()),
            (twice.scaled(scale as i32), 5 * scale as i32)
        );
        assert!(made.warnings.is_empty());
    }
    assert_mentions(
        &folder.make(|| load_font("a.ttf", 11)).warnings[0].message,
        &["a.ttf is drawn for a size of 8"],
    );
    folder
        .with("a.ttf", BDF)
        .refuses(|| load_font("a.ttf", 8), &["a.ttf", "load_bdf"]);
}

/// With an L of its own for a size of 11, 2 by 3, that advances by 6 in a line of 7 and 2.
fn with_strike(index_format: i64, image_format: i64) -> Vec<u8> {
    let metrics = [3, 2, 1, 3, 6, 0, 0, 0];
    let own_metrics = match image_format {
        1 | 2 => &metrics[..5],
        5 => &[],
        _ => &metrics[..],
    };
    let bits: &[u8] = match image_format {
        1 | 6 => &[0x80, 0x80, 0xc0],
        _ => &[0b1010_1100],
    };
    let image = [own_metrics, bits].concat();
    let size = image.len() as i64;
    let index = match index_format {
        1 => words(&[0, 0, 0, size]),
        2 => [words(&[0, size]), metrics.into()].concat(),
        3 => words(&[0, size]),
        4 => words(&[0, 1, 1, 0, 0, size]),
        _ => [words(&[0, size]), metrics.into(), words(&[0, 1, 1])].concat(),
    };
    let places = [
        words(&[2, 0, 0, 1, 0, 56, 0, 0, 0, 1, 0, 0]),
        fields(&[(7, 1), (-2, 1), (0, 22)]),
        words(&[1, 1, 0x0b0b, 0x0101]),
        words(&[1, 1, 0, 8, index_format, image_format, 0, 4]),
        index,
    ];
    let data = [words(&[2, 0]), image].concat();
    ttf_with(1, vec![(b"EBDT", data), (b"EBLC", places.concat())])
}

#[test]
fn a_fonts_own_bitmaps_bring_their_advances_and_line() {
    for formats in [(1, 1), (1, 6), (2, 5), (3, 2), (4, 7), (5, 5)] {
        let folder = Folder::new().with("a.ttf", with_strike(formats.0, formats.1));
        let face = folder.load(|| load_font("a.ttf", 11));
        let ink = grid("#.\n#.\n##");
        let twice = Picture::new(12, 9).with(&ink, 1, 4).with(&ink, 7, 4);
        assert_eq!(
            (face.lettering("LL"), face.line_height()),
            (twice, 9),
            "{formats:?}"
        );
        assert_eq!(folder.load(|| load_font("a.ttf", 8)).line_height(), 5);
    }
}

#[test]
fn a_font_past_a_limit_is_refused() {
    let folder = Folder::new().with("a.ttf", ttf(9000));
    folder.refuses(|| load_font("a.ttf", 257), &["a.ttf", "from 1 to 256"]);
    folder.refuses(
        || load_font("a.ttf", 256),
        &["a.ttf", "over 33554432 pixels"],
    );
    let wide: String = (300..900)
        .map(|code| format!("STARTCHAR x\nENCODING {code}\nDWIDTH 256 0\nBBX 0 0 0 0\nBITMAP\n"))
        .collect();
    let folder = folder.with(
        "a.bdf",
        format!("STARTFONT 2.1\nFONT_ASCENT 256\n{wide}ENDFONT"),
    );
    folder.refuses(|| load_bdf("a.bdf"), &["a.bdf", "over 33554432 pixels"]);
}

#[test]
fn damaged_fonts_give_errors_or_fonts() {
    let (mut folder, rng) = (Folder::new(), &mut Rng::with_seed(24));
    for round in 0..600 {
        let is_bdf = round % 10 != 0;
        let (file, size) = match round % 20 {
            0 => (ttf(2), 8),
            10 => (with_strike(rng.i64(1..6), rng.i64(5..8)), 11),
            _ => (BDF.into(), 0),
        };
        folder = folder.with("a.font", damaged(file, rng));
        let made = folder.make(|| {
            if is_bdf {
                load_bdf("a.font")
            } else {
                load_font("a.font", size)
            }
        });
        match made.result {
            Ok(face) => {
                _ = Block::font("A", &face.proportional(), 0, &mut PaletteBuilder::default())
            }
            Err(error) => assert_mentions(&error.message, &["a.font", "; "]),
        }
    }
}
