use ::png::{BitDepth, ColorType};

use super::*;

fn load(bytes: &[u8]) -> Picture {
    Folder::new()
        .with("a.png", bytes)
        .load(|| load_picture("a.png"))
}

/// A PNG put together chunk by chunk, from rows that each start with their filter byte.
fn png(
    size: (u32, u32),
    format: (ColorType, BitDepth),
    extra: &[(&[u8; 4], &[u8])],
    rows: &[u8],
) -> Vec<u8> {
    let interlaced = extra.iter().any(|(kind, _)| *kind == b"adAm");
    let header = [format.1 as u8, format.0 as u8, 0, 0, interlaced.into()];
    let header = [&size.0.to_be_bytes()[..], &size.1.to_be_bytes(), &header].concat();
    let data = deflate(rows);
    let chunks = [
        &[(b"IHDR", &header[..])],
        extra,
        &[(b"IDAT", &data), (b"IEND", &[])],
    ]
    .concat();
    let mut file = b"\x89PNG\r\n\x1a\n".to_vec();
    for (kind, body) in chunks {
        let mut sum = flate2::Crc::new();
        sum.update(&[kind, body].concat());
        file.extend(
            [
                &(body.len() as u32).to_be_bytes(),
                kind,
                body,
                &sum.sum().to_be_bytes(),
            ]
            .concat(),
        );
    }
    file
}

const RGB: (ColorType, BitDepth) = (ColorType::Rgb, BitDepth::Eight);
const INDEXED: (ColorType, BitDepth) = (ColorType::Indexed, BitDepth::Eight);

#[test]
fn every_kind_of_png_loads() {
    use {BitDepth::*, ColorType::*};
    let expected = grid("r.");
    let palette: [(_, &[u8]); 2] = [(b"PLTE", &[9, 9, 9, 255, 0, 0]), (b"tRNS", &[0])];
    let key: [(_, &[u8]); 1] = [(b"tRNS", &[0, 1, 0, 2, 0, 3])];
    let deep = [0, 255, 255, 0, 0, 0, 0, 255, 255, 1, 1, 1, 1, 1, 1, 0, 0];
    for file in [
        png(
            (2, 1),
            (Rgba, Eight),
            &[],
            &[0, 255, 0, 0, 128, 7, 7, 7, 127],
        ),
        png((2, 1), (Rgba, Sixteen), &[], &deep),
        png((2, 1), INDEXED, &palette, &[0, 1, 0]),
        png((2, 1), (Indexed, One), &palette, &[0, 0b1000_0000]),
        png((2, 1), RGB, &key, &[0, 255, 0, 0, 1, 2, 3]),
    ] {
        assert_eq!(load(&file), expected);
    }
    let grey = [rgb(0x555555), Color::WHITE];
    assert_eq!(
        load(&png((2, 1), (Grayscale, Two), &[], &[0, 0b0111_0000])).pixels(),
        grey
    );
    assert_eq!(
        load(&png(
            (2, 1),
            (Grayscale, Sixteen),
            &[],
            &[0, 85, 85, 255, 255]
        ))
        .pixels(),
        grey
    );
    let with_alpha = load(&png(
        (2, 1),
        (GrayscaleAlpha, Eight),
        &[],
        &[0, 255, 255, 9, 0],
    ));
    assert_eq!(with_alpha, grid("#."));
}

#[test]
fn an_interlaced_png_loads() {
    // Of a 2×2 image, pass 1 holds the top left, pass 6 the top right and pass 7 the bottom row.
    let passes = [0, 255, 0, 0, 0, 0, 255, 0, 0, 0, 0, 255, 255, 255, 255];
    assert_eq!(
        load(&png((2, 2), RGB, &[(b"adAm", &[])], &passes)),
        grid("rg\nb#")
    );
}

fn bmp(width: i64, height: i64, bits: i64, palette: &[u8], pixels: &[u8]) -> Vec<u8> {
    let start = 54 + palette.len() as i64;
    let file = fields(&[(0x4d42, 2), (start + pixels.len() as i64, 8), (start, 4)]);
    let info = fields(&[(40, 4), (width, 4), (height, 4), (1, 2), (bits, 2), (0, 16)]);
    [
        &file,
        &info,
        &fields(&[(palette.len() as i64 / 4, 8)]),
        palette,
        pixels,
    ]
    .concat()
}

#[test]
fn bmps_load_either_way_up() {
    let rows = [0, 0, 255, 0, 255, 0, 0, 0];
    assert_eq!(load(&bmp(1, 2, 24, &[], &rows)), grid("b\nr"));
    assert_eq!(load(&bmp(1, -2, 24, &[], &rows)), grid("r\nb"));
    // The fourth byte of a plain 32-bit BMP is padding, not an alpha of nothing.
    assert_eq!(load(&bmp(2, 1, 32, &[], &rows)), grid("rb"));
    let indexed = load(&bmp(2, 1, 8, &rows, &[1, 0, 0, 0]));
    assert_eq!(indexed.keyed(BLUE), grid(".r"));
}

#[test]
fn palettes_of_255_fit_and_256_need_a_transparent_entry() {
    let colors: Vec<u8> = (0..=255).flat_map(|i| [i, 1, 2]).collect();
    let rows: Vec<u8> = (0..16)
        .flat_map(|y| [0].into_iter().chain(y * 16..=y * 16 + 15))
        .collect();
    let index = |picture| PaletteBuilder::default().index("ART", &[picture]);
    let keyed = load(&png(
        (16, 16),
        INDEXED,
        &[(b"PLTE", &colors), (b"tRNS", &[0])],
        &rows,
    ));
    assert_eq!(index(keyed).unwrap()[0], Vec::from_iter(0..=255));
    let row: Vec<u8> = [0].into_iter().chain(0..255).collect();
    let exact = load(&png((255, 1), INDEXED, &[(b"PLTE", &colors[..765])], &row));
    assert_eq!(index(exact).unwrap()[0], Vec::from_iter(1..=255));

    let opaque = load(&png((16, 16), INDEXED, &[(b"PLTE", &colors)], &rows));
    let error = PaletteBuilder::default()
        .index("ART", opaque.cut(8, 8).pictures())
        .unwrap_err();
    assert_mentions(
        &error,
        &["ART uses 256", "#ff0102", "(15, 15) of a.png", "limited_to"],
    );
}

#[test]
fn sheets_are_cut_or_refused() {
    let folder = Folder::new().with("a.png", grid(".....\n.r.g.\n.....").to_png().unwrap());
    let frames = folder.load(|| load_picture("a.png").cut_spaced(1, 1, 1, 1));
    assert_eq!(frames.pictures(), [grid("r"), grid("g")]);
    let parts = [
        "a.png is 5×3",
        "2×3 frames",
        "1 pixels of its width",
        "crop",
    ];
    folder.refuses(|| load_picture("a.png").cut(2, 3), &parts);
    folder.refuses(|| load_picture("a.png").cut(0, 0), &["0×0 frames"]);
}

#[test]
fn bad_image_files_are_named() {
    let whole = grid("rg\nb#").to_png().unwrap();
    let folder = (Folder::new().with("art/cut.png", &whole[..whole.len() - 20]))
        .with("art/photo.png", b"\xff\xd8\xff\xe0 JFIF")
        .with("art/empty.png", b"")
        .with("huge.png", png((60_000, 60_000), RGB, &[], &[0]))
        .with("huge.bmp", bmp(30_000, -30_000, 24, &[], &[]));
    let long = std::fs::File::create(folder.0.path().join("long.png"));
    long.unwrap().set_len(1 << 30).unwrap();
    for (file, part) in [
        ("long.png", "over 64 MiB"),
        ("art/cut.png", "cut short"),
        ("art/photo.png", "is a JPEG file"),
        ("art/empty.png", "not a PNG or BMP"),
        ("huge.png", "60000×60000"),
        ("huge.bmp", "30000×30000"),
        ("art/Cut.png", "did you mean cut.png?"),
        ("art", "not a file"),
    ] {
        folder.refuses(|| load_picture(file), &[file, part]);
    }
    let missing = folder.make(|| load_picture("new.png"));
    assert_eq!(missing.files, [folder.0.path().join("new.png")]);
}
