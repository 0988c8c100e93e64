//! The pictures and sounds. None of this is `#[cart]`: it is plain Rust that runs as the ROM is built.

use crate::dungeon::{COLUMNS, ROWS};
use vblank_kit::prelude::*;
use vblank_kit::ui::Theme;

const STONE: Ramp = Ramp::new(&[0x1c1428, 0x3c2c40, 0x54404c, 0x7c6060, 0xa88878]);
const GLOOM: Ramp = Ramp::new(&[0x0c0a18, 0x16142a, 0x1c1c36, 0x282a48, 0x343a5c]);
const FLAME: Ramp = Ramp::of(0xffc040);
const JELLY: Ramp = Ramp::of(0x58c868);

pub const INK: Color = rgb(0x0c0a18);
pub const THEME: Theme = Theme { highlight: FLAME.at(3), ..Theme::DEFAULT };

const KEY: Legend = Legend::new()
    .ramp("01234", STONE)
    .color('k', INK)
    .color('w', rgb(0xf8f4f0))
    .color('g', rgb(0xb0b8d8))
    .color('s', rgb(0xf8c098))
    .color('S', rgb(0xc88868))
    .color('r', rgb(0xe04850))
    .color('R', rgb(0x982c48))
    .color('b', rgb(0x4878d0))
    .color('B', rgb(0x304888))
    .color('o', rgb(0xb87038))
    .color('O', rgb(0x784028))
    .color('y', FLAME.at(3))
    .color('Y', FLAME.base());

const HERO: &str = "
    ....kkkkkk......
    ...krrrrrrk..k..
    ..krrrrrrrrkkwk.
    ..krRRRRRRRkkwk.
    .kRrRssssssk.wk.
    .kRRRskssksk.gk.
    ..kRRskssksk.gk.
    ...kRSssssSkkYYk
    ..kbbkkkkkkbksk.
    .kbbbbbbbbbbbOk.
    .ksBbbbybbBkkk..
    ..kkOOOYOOOk....
    ...kBbbbbbBk....
    ...kOOkkkOOk....
    ...kkk...kkk....";
const KEEPER: &str = "
    .....kkk
    ....kbbb
    ...kBBBy
    ..kkkkkk
    ...kwsss
    ...kwsks
    ...kwwSs
    ...kgwww
    ..kBkgww
    .kbBBkgw
    .kbBBBkg
    .ksBBBBk
    ..kBBBBy
    ..kBBBBB
    ...kkkkk";
const GHOST: &str = "
    .....kkkkkk.....
    ...kkwwwwwwkk...
    ..kwwwwwwwwwwk..
    ..kwwwwwwwwwgk..
    .kwwwwkkwwkkwgk.
    .kwwwwkrwwkrwgk.
    .kwwwwwwwwwwwgk.
    kwwwwwwwkkwwwwgk
    kgkwwwwwkkwwgkgk
    .kkwwwwwwwwwgkk.
    ..kgwwwwwwwggk..
    ..kggwkggwkggk..
    ...kkk.kkk.kk...";
const CHEST: &str = "
    ..kkkkkk
    .kYooooo
    .kYooooo
    .kYOOOOk
    .kkkkkky
    .kYoooky
    .kYooook
    .kYOOOOO
    .kYOOOOO
    .kkkkkkk";
const STAIRS: &str = "
    4444444444444444
    4kkkkkkkkkkkkkk3
    4k44kkkkkkkkkkk3
    4k44kkkkkkkkkkk3
    4k44k33kkkkkkkk3
    4k44k33kkkkkkkk3
    4k44k33k22kkkkk3
    4k44k33k22kkkkk3
    4k44k33k22k11kk3
    4k44k33k22k11kk3
    4k44k33k22k11kk3
    4k44k33k22k11kk3
    4k44k33k22k11kk3
    4k33k22k11k00kk3
    4kkkkkkkkkkkkkk3
    3333333333333333";
const LANTERN: &str = "
    .....kk
    ....kOk
    ....kOk
    ...kOoo
    ..kOooo
    ..kOYyy
    ..kOyyw
    ..kOyww
    ..kOyww
    ..kOYyw
    ..kOYYy
    ..kOooo
    ...kkkk";
const FACE: &str = "
    .......kkkkkkk
    .....kkbbbbbbb
    ....kbbbbbbbbb
    ....kbbbbbbbby
    ....kBBBBBBByY
    ...kkBBBBBBBBy
    ..kkkkkkkkkkkk
    ...kgwSSSSSSSS
    ...kwwswwwwsss
    ..kSwwssskssss
    ..kSwwssskssss
    ..kSwwsssssssS
    ...kwwSssssSss
    ...kwwwSsssSss
    ...kwwwwwwwwSS
    ...kgwwwwwwwww
    ...kgwwwwwgkkk
    ..kBkgwwwwwwww
    .kbBBkgwwwwwww
    kbbBBBkgwwwwww
    kbbBBBBkggwwww
    kbbBBBBBkkggww
    kbbBBBBBBBkkgg
    kbbBBBBBBBBBkk";

asset!(pub CAST: Sheet = Frames::new()
    .animation("hero", 400, breathing(Picture::grid(HERO, KEY)))
    .animation("keeper", 700, breathing(Picture::grid(KEEPER, KEY).symmetric()))
    .animation("ghost", 150, poses(6, |phase| floating(Picture::grid(GHOST, KEY), phase)))
    .animation("lantern", 150, poses(6, |phase| floating(Picture::grid(LANTERN, KEY).symmetric(), phase)))
    .animation("slime", 130, poses(6, slime))
    .still("chest", Picture::grid(CHEST, KEY).symmetric())
    .still("stairs", Picture::grid(STAIRS, KEY)));
asset!(pub KEEPER_FACE: Image = Picture::grid(FACE, KEY).symmetric());
asset!(pub HEART: Sheet = Picture::grids("
    .kkk.kkk. .kkk.kkk.
    k111k111k kwrrkrrrk
    k1111111k krrrrrrRk
    k1111111k krrrrrRRk
    .k11111k. .krrrRRk.
    ..k111k.. ..krRRk..
    ...k1k... ...kRk...
    ....k.... ....k....", KEY));
asset!(pub LOGO: Image = Typeface::large().lettering("Lantern").doubled().doubled()
    .gilded(FLAME).shadowed(1, 3, STONE.at(1)).boxed(INK));

asset!(pub MAP: Map = tiles().map_from_fn(COLUMNS as i32, ROWS as i32, |_, _| '.').editable());
asset!(pub PORCH: Map = tiles().map_from_fn(20, 14, |column, row| {
    let is_lit = (2 * column - 19).pow(2) + 4 * (row - 7).pow(2) < 90;
    let look = if row < 4 { 0 } else if row < 6 { 1 } else { 2 + usize::from(noise(column, row, 5) < 0.15) };
    SYMBOLS[usize::from(is_lit)][look]
}));
/// Remembered, and then lit: the top of a wall, its face, and two floors.
pub const TILES: [[Tile; 4]; 2] = [
    [MAP.named("t"), MAP.named("w"), MAP.named("f"), MAP.named("c")],
    [MAP.named("T"), MAP.named("W"), MAP.named("F"), MAP.named("C")],
];
const SYMBOLS: [[char; 4]; 2] = [['t', 'w', 'f', 'c'], ['T', 'W', 'F', 'C']];

asset!(pub BLOW: Effect = effect("@pulse25 v10 o4 l64 a e <a"));
asset!(pub OUCH: Effect = effect("@boom v9 o3 c8"));
asset!(pub FOUND: Effect = effect("@pulse25 v8 o5 l16 e g b >e8"));
asset!(pub TUNE: Music = music("
    tempo 96
    1: @bell v6 o5 l4 loop e2 g f+ | e2 <b2> | c2 e d | <b2. r> |
       e2 g a | b2 a g | f+ e d+ f+ | e2. r |
    2: @bass v7 o2 l2 loop e b | e g | a >c< | b f+ | e >c< | g a | b b | e r |"));

fn breathing(figure: Picture) -> [Picture; 2] {
    let head = figure.cropped(0, 0, 16, 11);
    let legs = figure.cropped(0, 11, 16, 4);
    [0, 1].map(|sunk| Picture::new(16, 16).with(&legs, 0, 11).with(&head, 0, sunk))
}

fn floating(figure: Picture, phase: f64) -> Picture {
    Picture::new(figure.width(), 18).with(&figure, 0, 2 + (wave(phase) * 1.4).round() as i32)
}

fn slime(phase: f64) -> Figure {
    let mut figure = Figure::new(20, 18);
    figure.part(
        Shape::blob([(10, 5), (15, 9), (16, 14), (10, 15), (4, 14), (5, 9)]),
        Paint::shiny(JELLY),
    );
    figure.stamp(&Picture::grid("k...k\nk...k", KEY), (10, 11));
    figure.stretch((10, 15), 1.0 + wave(phase) * 0.1, 1.0 - wave(phase) * 0.14);
    figure
}

fn tiles() -> Tiles<'static> {
    let brick = |x: i32, y: i32| match (y % 5, (x + y / 5 * 4) % 8) {
        _ if y == 15 => 0,
        (4, _) | (_, 7) => 1,
        (0, _) => 4,
        _ => 3,
    };
    let flag = |x: i32, y: i32| if x == 15 || y == 15 || noise(x, y, 1) < 0.04 { 1 } else { 2 };
    let looks: [&dyn Fn(i32, i32) -> usize; 4] = [
        &|x, y| brick(x, y % 15).min(usize::from(brick(x, y % 15) > 1)),
        &brick,
        &flag,
        &|x, y| {
            if (x - y + y / 3 % 2 == 1 || x + y == 17 && x > 8) && y > 2 { 1 } else { flag(x, y) }
        },
    ];
    let mut tiles = Tiles::new(16);
    for (symbols, ramp) in SYMBOLS.into_iter().zip([GLOOM, STONE]) {
        for (symbol, look) in symbols.into_iter().zip(looks) {
            tiles = tiles.tile(symbol, Picture::from_fn(16, 16, |x, y| ramp.at(look(x, y))));
        }
    }
    tiles
}
