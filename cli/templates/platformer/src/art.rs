//! The pictures and sounds. None of this is `#[cart]`: it is plain Rust that runs as the ROM is built.

use vblank_kit::prelude::*;
use vblank_kit::ui::Theme;

const NUT: Ramp = Ramp::of(0xe0a040);
const BARK: Ramp = Ramp::of(0x8a5434);
const SHELL: Ramp = Ramp::of(0x7858d0);
const BERRY: Ramp = Ramp::of(0xe84858);
const SUN: Ramp = Ramp::of(0xffd050);
const FAR: Ramp = Ramp::new(&[0x8cb4d8, 0xa0c4e0, 0xe8f4f8]);
const NEAR: Ramp = Ramp::new(&[0x4c9490, 0x5ca494, 0x70b498]);
const DAY: Ramp = Ramp::between(0x58a0e8, 0xd8f0f0, 12);

pub const INK: Color = rgb(0x24182c);
pub const GOLD: Color = SUN.at(3);
pub const SKY: [Color; 224] = DAY.bands();
pub const THEME: Theme = Theme { shadow: INK, ..Theme::DEFAULT };

asset!(pub HERO: Sheet = aseprite("art/hero.aseprite").pivot_at_feet());
asset!(pub ACORN: Sheet = Frames::new().animation("bob", 120, poses(6, acorn)).pivot_at_feet());
asset!(pub BEETLE: Sheet = Frames::new().animation("crawl", 90, poses(4, beetle)).pivot_at_feet());
asset!(pub FLAG: Sheet = Frames::new()
    .still("furled", flag(0.0, 24, None))
    .animation("raised", 110, poses(6, |phase| flag(phase, 24, Some(SUN))))
    .animation("goal", 110, poses(6, |phase| flag(phase, 52, Some(BERRY))))
    .pivot_at_feet());
asset!(pub SPARK: Sheet = [3, 2, 1].map(|side| Picture::filled(side, side, SUN.lightest())));
asset!(pub HEART: Image = Picture::grid("
    .000..
    03w20.
    0w3220
    032222
    .02222
    ..0122
    ...012
    ....01
    .....0", Legend::new().ramp("01234", BERRY).color('w', Color::WHITE)).symmetric());
asset!(pub LOGO: Image = Typeface::large().lettering("Acorn Run").doubled().doubled()
    .gilded(SUN).shadowed(1, 3, BARK.at(1)).boxed(INK));
asset!(pub HILLS: Map = TileMap::cut(&hills(), 16));
asset!(pub WOODS: Map = TileMap::cut(&woods(), 16));

asset!(pub HOP: Effect = effect("@pulse25 v7 o4 l64 g >c e"));
asset!(pub MUNCH: Effect = effect("@pulse25 v8 o6 l32 d a"));
asset!(pub SQUASH: Effect = effect("@pulse25 v9 o4 l32 e <a >>c"));
asset!(pub OUCH: Effect = effect("@boom o3 c4"));
asset!(pub CHEER: Effect = effect("@pulse25 v10 o5 l16 g b >d g8 d g4"));
asset!(pub TUNE: Music = music("
    tempo 138
    1: @pulse25 v6 o5 l8 loop d g b g a4 g4 | e g >c <g b4 a4 | d g b g a b >c4 | <b g a f+ g4 r4 |
       >e4 c4 d4 <b4 | >c <b a g a4 r4 | d g b >d e d <b g | a4 f+4 g4 r4 |
    2: @bass v8 o2 l4 loop g >d <g >d | c g c g | <g >d <a >e | d d <g r |
       >c g <b >g | <a >e d <a | g b >c <b | >d d <g r |"));

fn acorn(phase: f64) -> Figure {
    let (mut figure, y) = (Figure::new(16, 18), 10.0 + wave(phase) * 1.2);
    figure.part(Shape::ellipse((8, y), 3.6, 5), Paint::shiny(NUT));
    figure.part(Shape::line([(8.0, y - 4.0), (9.0, y - 7.0)]), Paint::flat(BARK));
    figure.part(Shape::ellipse((8, y - 2.5), 4.8, 2.6), BARK);
    figure
}

fn beetle(phase: f64) -> Figure {
    let mut figure = Figure::new(22, 15);
    for (leg, x) in [(0.0, 6.0), (0.5, 10.0), (0.0, 14.0)] {
        figure.part(
            Shape::line([(x, 10.0), (x + wave(phase + leg) * 1.6, 14.0)]),
            Paint::flat(SHELL).darker().unoutlined(),
        );
    }
    figure.part(Shape::circle((16, 8.5), 3.2), Paint::round(SHELL).darker());
    figure.part(
        Shape::ellipse((9, 9), 7, 7).within(Shape::rect((0, 0), 22, 11)),
        Paint::shiny(SHELL),
    );
    figure.stamp(
        &Picture::grid("ww\nwk", Legend::new().color('w', Color::WHITE).color('k', INK)),
        (17, 8),
    );
    figure
}

fn flag(phase: f64, height: i32, cloth: Option<Ramp>) -> Figure {
    let (mut figure, flap) = (Figure::new(40, height + 4), wave(phase) * 1.5);
    figure.part(Shape::rect((19, 4), 2, height), Paint::flat(BARK).lighter());
    figure.part(Shape::circle((20, 4), 2), Paint::shiny(SUN));
    if let Some(cloth) = cloth {
        let length = 8.0 + f64::from(height) / 6.0;
        let outline = [(21.0, 6.0), (21.0 + length, 10.0 + flap), (21.0, 6.0 + length * 0.75)];
        figure.part(Shape::polygon(outline), Paint::bevel(cloth, 1));
    }
    figure
}

/// Both backgrounds are made of whole waves across their width, so that they repeat.
fn hills() -> Picture {
    Picture::from_fn(384, 224, |x, y| {
        let along = f64::from(x) / 384.0;
        let peaks =
            |along: f64| 104.0 - 34.0 * wave(along * 1.5).abs() - 12.0 * wave(along * 5.0 + 0.2);
        let is_cloud = [(40, 34, 26), (62, 28, 18), (230, 22, 22), (252, 27, 30)]
            .iter()
            .any(|(left, top, width)| (x - left).pow(2) + 9 * (y - top).pow(2) < width * width);
        match f64::from(y) - peaks(along) {
            ..0.0 if is_cloud => FAR.lightest(),
            ..0.0 => Color::CLEAR,
            _ if f64::from(y) < 72.0 + 3.0 * wave(along * 24.0) => FAR.lightest(),
            _ => {
                let leaning = along + f64::from(y) / 900.0 - 0.08;
                FAR.at(usize::from(peaks(leaning) < peaks(leaning - 0.003)))
            }
        }
    })
}

fn woods() -> Picture {
    let mut woods = Picture::new(256, 224);
    for (row, shade) in [(138, 2), (156, 1), (178, 0)] {
        for tree in -1..=8_i32 {
            let x = tree * 32 + row % 32;
            let y = f64::from(row) + 16.0 * noise(tree.rem_euclid(8), row, 2);
            woods.fill(Shape::ellipse((x, y), 21, 18), NEAR.at(shade));
        }
        woods.fill_rect(0, row + 16, 256, 224, NEAR.at(shade));
    }
    woods
}
