//! Text that is measured, wrapped and revealed: each picture against the same lines typed out.

use std::sync::LazyLock;

use vblank_harness::Harness;
use vblank_kit::prelude::*;
use vblank_kit::writing::Extent;

use crate::routines::build;

// Every character is a block whose notch tells it from the others, and takes 4 pixels.
asset!(BLOCKS: Font = CASES.iter().flat_map(|case| case.0.chars()).fold(Typeface::new(), |face, letter| {
    let is_inked = |x, y| letter != ' ' && (letter as u32 * 2 + 1) >> (x + 3 * y) & 1 != 0;
    face.glyph(letter, Picture::from_fn(3, 5, |x, y| if is_inked(x, y) { Color::WHITE } else { Color::CLEAR }))
}));

/// Each text, and its lines in a box ten characters wide.
const CASES: [(&str, &str); 12] = [
    ("", ""),
    ("one two three four", "one two\nthree four"),
    ("ten chars.   next", "ten chars.\nnext"),
    ("a\r\n\r\n  b c\n", "a\n\n  b c"),
    (
        "i abcdefghijklmnopqrstuvw x",
        "i\nabcdefghij\nklmnopqrst\nuvw x",
    ),
    ("so well-known a -12345678", "so well-\nknown a\n-12345678"),
    ("Où es-tu allé ? Là « ici »", "Où es-tu\nallé ? Là\n« ici »"),
    ("yes it was ... ( so so )", "yes it\nwas ...\n( so so )"),
    ("ça suffira !", "ça\nsuffira !"),
    ("abc de\u{a0}fghi", "abc\nde\u{a0}fghi"),
    (
        "これはとても長い文章。「日本語」ですがちょっと",
        "これはとても長い文\n章。「日本語」ですが\nちょっと",
    ),
    (
        "あいうえおかきくけ「こ」さしすせそたちっ",
        "あいうえおかきくけ\n「こ」さしすせそた\nちっ",
    ),
];

#[derive(Data, Default)]
struct Game {
    case: usize,
    alignment: u8,
    rows: i32,
    page: usize,
    revealed: usize,
    /// Draws the typed lines instead, this many pixels up.
    typed: Option<i32>,
    is_columns: bool,
    extent: Extent,
    measured: Vec2,
}

#[cart(main, id = "paragraphs", screen = "128x128")]
async fn run(game: &mut Game) {
    loop {
        let (text, lines) = CASES[game.case];
        let left = Pen::at(10, 20).font(BLOCKS);
        let pen = [
            left,
            left.moved(19, 0).centered(),
            left.moved(39, 0).right_aligned(),
        ];
        let pen = pen[game.alignment as usize];
        let column = pen
            .wrapped(Rect::new(10, 20, 39, 7 * game.rows))
            .page(game.page);
        if game.is_columns {
            for (row, number) in [7, -42, 1111, 123_456].into_iter().enumerate() {
                text!(
                    Pen::at(0, 12 * row as i32).font(Font::LARGE),
                    "{:>6}|",
                    number
                );
            }
        } else if let Some(up) = game.typed {
            text!(pen.moved(0, -up), "{}", lines);
            game.measured = pen.measure(lines);
        } else {
            game.extent = column.revealed(game.revealed).draw(text);
            assert!(game.extent == column.measure(text));
        }
        frame().await;
    }
}

fn boot() -> Harness {
    static ROM: LazyLock<Vec<u8>> = LazyLock::new(|| build(cartridge()));
    let mut game = Harness::boot(&ROM);
    game.step().set("rows", 9).set("revealed", 999);
    game
}

fn letters(game: &mut Harness) -> Vec<(i32, i32, Option<u32>)> {
    let sprites = game.step().sprites().into_iter();
    sprites.map(|it| (it.x, it.y, it.image)).collect()
}

#[test]
fn lines_end_where_a_typist_would_end_them() {
    for (case, (text, lines)) in CASES.into_iter().enumerate() {
        for alignment in 0..3 {
            let mut game = boot();
            let wrapped = letters(game.set("case", case).set("alignment", alignment));
            assert_eq!(wrapped, letters(game.set("typed", "Some")), "{text:?}");
            assert_eq!(game.int("extent.lines") as usize, lines.lines().count());
            let widest = lines.lines().map(|it| 4 * it.chars().count()).max();
            let width = widest.map_or(0.0, |it| it as f64 - 1.0);
            assert_eq!(
                [game.number("extent.size.x"), game.number("measured.x")],
                [width; 2]
            );
        }
    }
}

#[test]
fn pages_and_revealed_letters_are_parts_of_the_whole() {
    let mut game = boot();
    let whole = letters(game.set("case", 4).set("alignment", 1));
    for revealed in 0..28 {
        let inked = CASES[4].0.chars().take(revealed).filter(|&it| it != ' ');
        assert_eq!(
            letters(game.set("revealed", revealed)),
            whole[..inked.count()]
        );
    }
    let (mut paged, mut count) = (Vec::new(), 0);
    for page in 0..3 {
        let shown = letters(game.set("rows", 3).set("page", page));
        paged.extend(shown.iter().map(|&(x, y, image)| (x, y + 21 * page, image)));
        count += game.int("extent.letters") as usize;
    }
    assert_eq!((paged, count), (whole, CASES[4].0.len()));
    assert_eq!(game.int("extent.pages"), 2);
}

#[test]
fn padded_numbers_line_up() {
    let drawn = letters(boot().set("is_columns", true));
    let bar = drawn.last().unwrap().2;
    let bars = drawn.iter().filter(|it| it.2 == bar).map(|it| it.0);
    assert_eq!(Vec::from_iter(bars), [6 * 7; 4]);
}

mod other_scripts {
    use super::*;

    const RUSSIAN: &str = "Съешь ещё этих булок";
    const JAPANESE: &str = "勇者よ、ようこそ。";

    asset!(UNIFONT: Font = load_font("/usr/share/fonts/opentype/unifont/unifont.otf", 16));

    #[cart(main, id = "scripts")]
    async fn run(_: &mut Game) {
        let pen = Pen::at(0, 0).font(UNIFONT);
        pen.wrapped(Rect::new(0, 0, 90, 100)).draw(RUSSIAN);
        pen.wrapped(Rect::new(160, 0, 60, 100)).draw(JAPANESE);
        log!("{}", UNIFONT.line_height());
        frame().await;
    }

    /// The font's own source has each glyph as rows of bits.
    #[test]
    #[ignore = "needs Debian's unifont and fonts-unifont"]
    fn russian_and_japanese_are_drawn_from_a_font_file() {
        let source = std::fs::read_to_string("/usr/share/unifont/unifont.hex").unwrap();
        let mut game = Harness::boot(&build(cartridge()));
        let line_height: usize = game.step().take_log().trim().parse().unwrap();
        let mut expected = vec![0; 320 * 224];
        for (left, lines) in [
            (0, "Съешь ещё\nэтих булок"),
            (160, "勇者\nよ、よ\nうこ\nそ。"),
        ] {
            for (row, line) in lines.lines().enumerate() {
                let mut x = left;
                for letter in line.chars() {
                    let code = format!("{:04X}:", letter as u32);
                    let digits = source
                        .lines()
                        .find_map(|it| it.strip_prefix(&code))
                        .unwrap();
                    let width = digits.len() / 4;
                    for (index, digit) in digits.chars().enumerate() {
                        for bit in (0..4).filter(|bit| digit.to_digit(16).unwrap() & 8 >> bit != 0)
                        {
                            let at = 4 * index + bit;
                            expected[(row * line_height + at / width) * 320 + x + at % width] =
                                0xff_ffff;
                        }
                    }
                    x += width;
                }
            }
        }
        assert!(game.picture().pixels() == expected);
    }
}
