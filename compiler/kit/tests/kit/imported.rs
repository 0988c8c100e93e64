//! Editors' files and text in any language, as the console shows them.

use std::sync::LazyLock;

use vblank_harness::Harness;
use vblank_kit::Built;
use vblank_kit::prelude::*;

const SOLID: u8 = 1;
const RED: u32 = 0xc83c28;
const YELLOW: u32 = 0xf0c83c;

fn cave() -> TiledMap {
    tiled("tests/kit/art/cave.tmx").flag("ledge", SOLID)
}

fn own_face() -> Typeface {
    let dots = |count| Picture::filled(count, 2, rgb(0x10 * count as u32));
    (Typeface::small()
        .glyph('語', dots(1))
        .glyph('誤', dots(2))
        .glyph('🦀', dots(3))
        .glyph('あ', dots(4))
        .glyph('い', dots(5)))
    .including(['い'])
}

asset!(GROUND: Map = cave().layer("ground").editable());
// A flag need only be in one of the maps that ask for it.
asset!(ROOM: Map = tiled("tests/kit/art/room.tmx").flag("ledge", SOLID));
asset!(FAR: Map = cave().layer("far"));
asset!(BOXER: Sheet = aseprite("tests/kit/art/boxer.aseprite"));
asset!(OWN: Font = own_face());

const CRYSTAL: Tile = GROUND.named("crystal");
const FIST: SheetSlice = BOXER.slice("fist");
const GRID: TileGrid = TileGrid::new(8, xy(8, 8), 8);
const LINES: [&str; 2] = ["誤🦀語", "ñ"];

#[derive(Data, Default)]
struct Game {
    camera: i32,
    body: Mover,
    sizes: [i32; 3],
    flags: [u8; 4],
    boxes: [Rect; 5],
    has_fist: bool,
    code: u8,
}

#[cart(main, id = "imported")]
async fn run(game: &mut Game) {
    Layer::BACK.show(FAR, Style::WORLD);
    Layer::MIDDLE.show(GROUND, Style::WORLD);
    Layer::MIDDLE.set(2, 1, CRYSTAL.flip_x(true));
    game.sizes = [
        Layer::MIDDLE.tile_size(),
        Layer::MIDDLE.columns(),
        ROOM.rows().min(1),
    ];
    game.flags = [
        GROUND.flags_at(xy(8, 40)),
        GROUND.flags_at(xy(7, 40)),
        GROUND.flags_at(xy(40, 40)),
        GROUND.flags_at(xy(-9, 40)),
    ];
    let (image, feet) = (BOXER.frame(1), xy(64, 32));
    game.boxes = [
        GROUND.shape_box(1, 1),
        BOXER.frame(0).bounds(xy(32, 32)),
        image.bounds(feet),
        FIST.of(image, feet, false).unwrap(),
        FIST.of(image, feet, true).unwrap(),
    ];
    game.has_fist = FIST.of(BOXER.frame(0), feet, false).is_some();
    game.body = Mover::new(Rect::new(12, 0, 8, 8));
    loop {
        Viewport::WORLD.look_from(xy(game.camera, 0));
        game.body.vel.y += fx(0.25);
        game.body.advance(GRID, &[], |column, row| {
            match Layer::MIDDLE.flags_at(GRID.tile_rect(column, row).center()) {
                SOLID => Terrain::Solid,
                _ => Terrain::Open,
            }
        });
        text!(4, 60, "Émile’s Größe, 3×2 Łódź");
        text!(Pen::at(4, 80).font(OWN), "{}{}A", LINES[0], LINES[1]);
        text!(Pen::at(4, 100).font(OWN), "{}", Kana(game.code));
        log!("→");
        frame().await;
    }
}

/// A character that no text has.
#[derive(Data)]
struct Kana(u8);

#[cart]
impl vblank_kit::Show for Kana {
    fn show(&self, out: &mut impl vblank_kit::Sink, _format: vblank_kit::Format) {
        for byte in [0xe3, 0x81, self.0] {
            out.put(byte);
        }
    }
}

static BUILT: LazyLock<Built> = LazyLock::new(|| {
    cartridge()
        .build(&Default::default())
        .unwrap_or_else(|error| panic!("{error}"))
});

#[track_caller]
fn assert_shows(game: &mut Harness, x: usize, y: usize, art: &Picture) {
    let screen = game.picture();
    let shown = art.map(|dx, dy, _| rgb(screen.pixel(x + dx as usize, y + dy as usize)));
    assert_eq!(shown, art.replaced(Color::CLEAR, Color::BLACK));
}

#[test]
fn large_tiles_are_drawn_set_and_counted_as_the_editor_has_them() {
    let mut game = Harness::boot(&BUILT.bytes);
    let ground = cave().layer("ground").picture();
    assert_shows(game.step(), 0, 0, &ground.cropped(0, 0, 48, 48));
    assert_shows(&mut game, 48, 24, &ground.cropped(0, 0, 24, 24).mirrored());
    game.expect("sizes[0] == 24").expect("sizes[1] == 3");
}

#[test]
fn tiles_play_their_animations_and_layers_have_parallax() {
    let mut game = Harness::boot(&BUILT.bytes);
    let seen: Vec<u32> = (0..25).map(|_| game.step().pixel(30, 8)).collect();
    assert_eq!(seen, [[RED; 12].as_slice(), &[YELLOW; 12], &[RED]].concat());
    game.set("camera", 32).step();
    assert_eq!(
        [15, 16, 31, 32, 55, 56].map(|x| game.pixel(x, 8)),
        [RED, 0, 0, YELLOW, YELLOW, 0]
    );
}

#[test]
fn collision_shapes_pivots_and_slices_are_where_they_were_drawn() {
    let mut game = Harness::boot(&BUILT.bytes);
    game.run(60)
        .expect("body.rect.pos.y == 32")
        .expect("has_fist == false");
    assert_eq!(
        [0, 1, 2, 3].map(|it| game.int(&format!("flags[{it}]"))),
        [1, 0, 0, 0]
    );
    let boxes = [0, 1, 2, 3, 4].map(|it| {
        ["pos.x", "pos.y", "size.x", "size.y"]
            .map(|field| game.number(&format!("boxes[{it}].{field}")) as i32)
    });
    assert_eq!(
        boxes,
        [
            [24, 40, 16, 8],
            [28, 24, 8, 8],
            [60, 24, 8, 8],
            [65, 25, 3, 2],
            [60, 25, 3, 2]
        ]
    );
}

#[test]
fn text_is_utf_8_and_the_rom_has_only_the_glyphs_that_it_uses() {
    assert!(BUILT.warnings.is_empty(), "{:?}", BUILT.warnings);
    let mut game = Harness::boot(&BUILT.bytes);
    assert_shows(
        game.step(),
        4,
        57,
        &Typeface::large().lettering("Émile’s Größe, 3×2 Łódź"),
    );
    assert_shows(&mut game, 4, 78, &own_face().lettering("誤🦀語ñA"));
    assert_shows(
        game.set("code", 0x84).step(),
        4,
        100,
        &own_face().lettering("い"),
    );
    let hollow = Picture::grid(
        "###\n#.#\n#.#\n#.#\n###",
        Legend::new().color('#', Color::WHITE),
    );
    assert_shows(game.set("code", 0x82).step(), 4, 100, &hollow);
}

mod floor {
    use super::*;

    asset!(FLOOR: Map = tiled("tests/kit/art/floor.tmx").flag("ledge", SOLID));

    #[cart(main, id = "floor")]
    async fn run(game: &mut Game) {
        game.body = Mover::new(Rect::new(20, 0, 8, 8));
        game.boxes[0] = FLOOR.shape_box(3, 1);
        game.flags[0] = FLOOR.flags_at(xy(56, 25));
        game.flags[1] = FLOOR.flags_at(xy(56, 26));
        loop {
            game.body.vel.y += fx(0.25);
            game.body.advance(GRID, &[], |column, row| {
                match FLOOR.flags_at(GRID.tile_rect(column, row).center()) {
                    SOLID => Terrain::Solid,
                    _ => Terrain::Open,
                }
            });
            game.sizes[0] = game.body.rect.bottom().floor();
            frame().await;
        }
    }

    #[test]
    fn shapes_that_are_lower_or_higher_than_their_tiles_are_met_where_they_are() {
        let mut game = Harness::boot(&cartridge().build(&Default::default()).unwrap().bytes);
        game.run(60).expect("sizes[0] == 40");
        game.expect("flags[0] == 0").expect("flags[1] == 1");
        game.expect("boxes[0].pos.y == 26")
            .expect("boxes[0].size.x == 8");
    }
}

mod loops {
    use super::*;

    asset!(HELD: Sample = wav("tests/kit/art/hum.wav"));
    asset!(SHORT: Sample = wav("tests/kit/art/hum.wav").once());
    asset!(MENDED: Sample = wav("tests/kit/art/backward.wav").once());

    #[cart(main, id = "loops")]
    async fn run(game: &mut Game) {
        play(HELD);
        play(SHORT);
        play(MENDED);
        loop {
            game.sizes = [
                HELD.is_playing() as i32,
                SHORT.is_playing() as i32,
                MENDED.is_playing() as i32,
            ];
            frame().await;
        }
    }

    #[test]
    fn a_recordings_loop_can_be_left_out() {
        let mut game = Harness::boot(&cartridge().build(&Default::default()).unwrap().bytes);
        for (frames, playing) in [(1, [1, 1, 1]), (30, [1, 0, 0])] {
            game.run(frames);
            assert_eq!(
                [0, 1, 2].map(|it| game.int(&format!("sizes[{it}]"))),
                playing
            );
        }
    }
}

/// A game of these statements, and what building it says.
macro_rules! mistake {
    ($name:ident, $body:block, $($part:literal),*) => {
        mod $name {
            use super::*;

            #[cart(main, id = "mistake")]
            async fn run(_game: &mut Game) $body

            #[test]
            fn is_named() {
                let said = match cartridge().build(&Default::default()) {
                    Ok(built) => built.warnings.concat(),
                    Err(error) => error.to_string(),
                };
                $(assert!(said.contains($part), "{said}");)*
            }
        }
    };
}

asset!(DIGITS: Font = Typeface::new().typed("0", "#"));
asset!(BACKWARD: Sample = wav("tests/kit/art/backward.wav"));
asset!(MISSPELT: Map = cave().flag("legde", 2).layer("far"));

mistake!(
    a_built_in_font_lacks_it,
    {
        text!(Pen::at(0, 0).font(OWN), "語");
        text!(0, 9, "a語");
    },
    "error",
    "`LARGE_FONT` has no '語' (U+8A9E)",
    "imported.rs"
);
mistake!(
    its_own_font_lacks_it,
    {
        text!(Pen::at(0, 0).font(DIGITS).centered(), "0 é1");
    },
    "error",
    "`DIGITS` has no '1' (U+0031), 'é'"
);
mistake!(
    the_font_of_a_pen_in_a_let_lacks_it,
    {
        let (pen, font) = (Pen::at(0, 0).font(OWN), OWN);
        text!(pen.font(font), "é1");
        let font = DIGITS;
        let pen = Pen::at(0, 0).font(font);
        let pen = pen.centered();
        {
            let pen = Pen::at(0, 0);
            text!(pen, "2");
        }
        text!(pen.moved(0, 9), "01");
    },
    "error",
    "`DIGITS` has no '1'"
);
mistake!(
    the_built_in_font_of_a_pen_in_a_let_lacks_it,
    {
        let pen = Pen::at(0, 0);
        text!(pen.font(OWN), "語");
        text!(pen, "語");
    },
    "error",
    "`LARGE_FONT` has no '語'"
);
mistake!(
    a_loop_cannot_be_played,
    {
        play(BACKWARD);
    },
    "error",
    "backward.wav",
    "`.once()`"
);
mistake!(
    every_font_lacks_it,
    {
        let mut pen = Pen::at(0, 0).font(DIGITS);
        pen = pen.font(Font::LARGE);
        text!(pen, "é{}", '語');
    },
    "error",
    "no font of the game has '語'"
);
mistake!(
    a_table_has_it,
    {
        text!(0, 0, "{}", LINES[0]);
    },
    "warning",
    "'誤' (U+8AA4)"
);
mistake!(
    a_flag_matches_nothing,
    {
        Layer::BACK.show(MISSPELT, Style::SCREEN);
    },
    "error",
    "\"legde\"; did you mean \"ledge\"?"
);
mistake!(
    shapes_are_never_read,
    {
        Layer::BACK.show(GROUND, Style::SCREEN);
    },
    "error",
    "`GROUND` have collision shapes",
    "`.without_shapes()`"
);
