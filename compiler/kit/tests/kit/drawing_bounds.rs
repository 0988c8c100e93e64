//! The compiler's bounds on a frame's sprites and fill, against what the console counts.

use vblank_harness::Harness;
use vblank_kit::prelude::*;
use vblank_rom::Rom;

const RED: Color = rgb(0xff0000);

asset!(DOT: Image = Picture::filled(3, 2, RED));
asset!(SLAB: Image = Picture::filled(40, 30, RED));
asset!(GROWING: Sheet = Frames::from([4, 6, 10].map(|side| Picture::filled(side, side, RED)))
    .tag("grow", 50, [0, 1, 2]));

/// The bounds on sprites, on fill and on sprites of unknown size, and the peaks of the first two.
fn bounds_and_peaks(bytes: Vec<u8>) -> ([u32; 3], [u32; 2]) {
    let rom = Rom::parse(bytes).unwrap();
    let bound = rom.manifest().sprite_bound.as_ref().unwrap();
    let mut game = Harness::new(&rom, Default::default());
    let totals = game.run(200).console().totals();
    assert!(totals.peak_sprites <= bound.most);
    assert!(u64::from(totals.peak_fill) <= bound.whole_fill());
    (
        [bound.most, bound.fill, bound.of_unknown_size],
        [totals.peak_sprites, totals.peak_fill],
    )
}

#[derive(Data, Default)]
struct Game {
    age: u32,
    image: Image,
}

/// A game that does one thing in each frame, and the test of its figures.
macro_rules! each_frame {
    ($name:ident, |$game:ident| $frame:block, $figures:pat) => {
        mod $name {
            use super::*;

            #[cart]
            fn show($game: &Game) $frame

            #[cart(main, id = "bounds")]
            async fn run(game: &mut Game) {
                loop {
                    (game.age, game.image) = (game.age + 1, SLAB);
                    show(game);
                    frame().await;
                }
            }

            #[test]
            fn has_its_bounds_and_peaks() {
                let built = cartridge().build(&Default::default()).unwrap();
                let figures = bounds_and_peaks(built.bytes);
                assert!(matches!(figures, $figures), "{figures:?}");
            }
        }
    };
}

#[cart]
#[inline(never)]
fn row(image: Image, count: i32) {
    for x in 0..count {
        draw(image, xy(100 + x, 100));
    }
}

// 5 × 6 + 5 × 1,200, though both calls run the same code.
each_frame!(
    images_through_one_function,
    |_game| {
        row(DOT, 5);
        row(SLAB, 5);
    },
    ([10, 6030, 0], [10, 6030])
);

// The most sprites and the most fill are on different paths.
each_frame!(
    either_of_two,
    |game| {
        if game.age & 1 == 0 {
            row(DOT, 9)
        } else {
            Style::WORLD
                .priority(2)
                .flip_x(game.age > 9)
                .draw(SLAB, xy(99, 99))
        }
    },
    ([9, 1200, 0], [9, 1200])
);

each_frame!(
    frames_of_a_sheet,
    |game| {
        draw(const { GROWING.tag("grow") }, xy(50, 50));
        draw(GROWING.frame(game.age as usize % 3), xy(50, 50));
    },
    ([2, 200, 0], [2, 200])
);

// Doubled, its diagonal is 100.
each_frame!(
    turned_and_scaled,
    |game| {
        let angle = Angle::from_bits((game.age * 300) as u16);
        Style::SCREEN
            .rotate(angle)
            .scale(2)
            .draw(SLAB, xy(160, 112));
    },
    ([1, 10_609, 0], [1, ..=10_609])
);

each_frame!(
    a_bar_of_any_length,
    |game| {
        draw_rect(Rect::new(0, 0, game.age as i32 * 2, 4), RED);
    },
    ([1, 1280, 0], [1, 1280])
);

each_frame!(
    sizes_that_are_not_known,
    |game| {
        draw(DOT, xy(50, 50));
        draw(game.image, xy(50, 50));
        draw_line(xy(0, 0), xy(9, 9), 1, RED);
    },
    ([3, 6, 2], [3, (1206..)])
);

// Centred text is put twice, to measure it and to draw it.
each_frame!(
    drawn_while_text_is_measured,
    |_game| {
        let dot = || Style::SCREEN.rect(Rect::new(1, 1, 2, 2), RED);
        Pen::at(64, 3).centered().write(|_| dot());
    },
    ([2, 8, 0], [2, 8])
);

each_frame!(
    letters,
    |_game| {
        text!(2, 2, "WWW");
    },
    ([3..=9, 1..=2000, 0], [(3..), (1..)])
);

#[cart]
#[inline(never)]
fn label() {
    text!(2, 20, "W");
}

each_frame!(
    text_inside_measured_text,
    |_game| {
        Pen::at(64, 3).centered().write(|_| {
            label();
            text!(2, 2, "WW");
        });
    },
    ([18, _, 0], [(6..), _])
);
