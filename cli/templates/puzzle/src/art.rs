//! The pictures and sounds. None of this is `#[cart]`: it is plain Rust that runs as the ROM is built.

use crate::view::TURNING_FRAMES;
use vblank_kit::prelude::*;
use vblank_kit::ui::{NineSlice, Panel, Theme};

const BAIZE: Ramp = Ramp::new(&[0x0c3a34, 0x14584a, 0x1b6c54, 0x20775a, 0x38946a]);
const OAK: Ramp = Ramp::new(&[0x24121c, 0x42222a, 0x57302e, 0x653a32, 0x8c5a3c, 0xc08c58]);
const JET: Ramp = Ramp::new(&[0x08060f, 0x191730, 0x2a2a48, 0x45496c, 0x8c96bc]);
const IVORY: Ramp = Ramp::new(&[0x50404c, 0xb8a8a0, 0xe8dcc4, 0xf8f2e0, 0xffffff]);
const BRASS: Ramp = Ramp::of(0xf0c050);

pub const CELL_PIXELS: i32 = 24;
pub const BOARD_CORNER: Vec2 = xy(64, 16);

pub const THEME: Theme = Theme {
    panel: PLAQUE,
    ink: IVORY.at(3),
    highlight: BRASS.at(3),
    shadow: JET.darkest(),
    ..Theme::DEFAULT
};

const KEY: Legend =
    Legend::new().ramp("012345", OAK).color('b', BRASS.at(1)).color('B', BRASS.at(3));

asset!(PLAQUE: Panel = NineSlice::new(Picture::grid("
    .0000000.
    0BB444BB0
    0B00000b0
    040111030
    040111030
    040111030
    0B00000b0
    0bb333bb0
    .0000000.", KEY), 4));
asset!(pub MARKER: Image = Picture::from_fn(24, 24, |x, y| {
    let (across, down) = (x.min(23 - x), y.min(23 - y));
    if across.min(down) < 2 && across.max(down) < 6 { BRASS.at(3) } else { Color::CLEAR }
}));
asset!(pub HINT: Image = Picture::filled(4, 4, BAIZE.lightest()).outlined(BAIZE.at(1)));
asset!(pub DISC: Sheet = discs());
asset!(pub LOGO: Image = Typeface::large().lettering("Reversi").doubled().doubled()
    .gilded(BRASS).shadowed(1, 3, OAK.at(1)).boxed(JET.darkest()));
asset!(pub FELT: Map = TileMap::cut(&felt(48), 16));
asset!(pub TABLE: Map = TileMap::cut(&table(), 16));

asset!(pub CLACK: Effect = effect("@pulse25 v9 o5 l64 c g >c"));
asset!(pub REFUSED: Effect = effect("@pulse25 v7 o3 l32 e c"));
asset!(pub JINGLE: Effect = effect("@pulse25 v9 o5 l16 f a >c f4"));
asset!(pub TUNE: Music = music("
    tempo 84
    1: @bell v6 o5 l8 loop a4 >c4 <a g f4 | g4 b-4 g f e4 | f4 a4 >d4 c<b- | a2 g2 |
       a4 >c4 f e d4 | c4 <a4 b- a g4 | f4 d4 e4 g4 | f2. r4 |
    2: @bass v7 o3 l2 loop f c | e c | d <b- | >c c | f d | <a b- | b- >c | f <f> |"));

/// One disc, as it turns from its dark side to its light one.
fn discs() -> Frames {
    let last = usize::from(TURNING_FRAMES);
    let turning = (0..=last).map(|frame| {
        let facing = wave(0.25 + frame as f64 / last as f64 / 2.0);
        let (face, rim) = if facing > 0.0 { (JET, IVORY) } else { (IVORY, JET) };
        let (width, edge) = (9.5 * facing.abs() + 0.5, 2.0 * (1.0 - facing * facing));
        let middle = 12.0 - 2.0 * edge;
        let mut figure = Figure::new(24, 32);
        figure.part(Shape::ellipse((12.0 + edge * facing.signum(), middle + 4.0), width, 10), rim);
        figure.part(Shape::ellipse((12, middle + 4.0), width, 10), Paint::shiny(face));
        figure.picture()
    });
    let there_and_back = (0..last).chain([last; 20]).chain((1..=last).rev()).chain([0; 20]);
    Frames::from(turning.collect::<Vec<_>>()).tag("spin", 33, there_and_back)
}

fn felt(side: i32) -> Picture {
    Picture::from_fn(side, side, |x, y| {
        let is_pale = (x / CELL_PIXELS + y / CELL_PIXELS) % 2 == 0;
        let is_flecked = noise(x % 48, y % 48, 3) < 0.06;
        BAIZE.at(2 + usize::from(is_pale != is_flecked))
    })
}

fn table() -> Picture {
    let mut table =
        Picture::from_fn(320, 224, |x, y| match (y % 32, noise((x + y * 37) / 24, y, 1)) {
            (0, _) => OAK.at(1),
            (_, grain) => OAK.at(2 + usize::from(grain < 0.3)),
        });
    for (margin, shade) in [(7, 0), (6, 5), (5, 4), (1, 0)] {
        table.fill_rect(
            64 - margin,
            16 - margin,
            192 + 2 * margin,
            192 + 2 * margin,
            OAK.at(shade),
        );
    }
    let is_line = |at: i32| at % CELL_PIXELS == CELL_PIXELS - 1;
    let board =
        felt(192).map(|x, y, color| if is_line(x) || is_line(y) { BAIZE.at(1) } else { color });
    table.with(&board, 64, 16)
}
