//! The intermissions' garden, their props, and the cast in close-up.

use vblank_kit::prelude::*;

use super::{BLUE, CREAM, GHOST_RAMPS, GOLD, HEDGE, PALE, RED, SLATE};

const KEY: Legend = Legend::new()
    .ramp("01234", GOLD)
    .ramp("abcde", SLATE)
    .ramp(" qrR", RED)
    .ramp("  fgG", HEDGE)
    .color('w', Color::WHITE)
    .color('p', BLUE.at(1))
    .color('m', CREAM.at(3));

/// Blinky scowls, Pinky has a bow, Inky has spectacles, and Clyde dozes under a cap.
const FACES: &str = "
    ............ RR..R....... ............ ..GGgggf....
    ............ RRqRr....... ............ .GGgggggf...
    ............ rr.rq....... ............ .ggggggffffg
    ............ ............ ............ ............
    ..aa.......a ..a......... ...aaa..aaa. ............
    ...aaa...aa. ...aww..wwa. ..awwwaawwwa ............
    ...wwaa.aaw. ...wwp..wwp. aaawwpaawwpa ...aaaa.aaa.
    ...wwpw.wpw. ...wpp..wpp. ..awwpaawwpa ...wwpp.wpp.
    ....ww..ww.. ...wpp..wpp. ...aaa..aaa. ....ww..ww..
    ............ ..RR......R. ............ ............
    .....awawa.. ......a.a... ......aaa... .......aa...
    ......aaa... .......a.... ............ .......aR...";

const DISMAY: &str = "
    ............
    ............
    ............
    ....m...m...
    ...m.....m..
    ....ww.ww...
    ....wa.aw...
    ....ww.ww...
    ............
    .....mmm....
    .....mam....
    .....mmm....";

const MUNCHERS_EYE: &str = "
    ...ww.
    ..wwaa
    ..wwaa
    ...ww.
    RR....";

const BANANA_SKIN: &str = "
    .....0.....
    ....343....
    ....332....
    ...33232...
    .3332.2332.
    0321...1220";

const LANTERN: &str = "
    ....d....
    ..dddcc..
    ddddccccb
    .c34443b.
    .c4www4b.
    .c4www4b.
    ..c343b..
    ..dcccb..";

const LAWN: i32 = 99;

fn muncher(phase: f64) -> Figure {
    let gape = 4.0 + 3.5 * wave(phase);
    let mouth = Shape::polygon([
        (9.0, 11.0),
        (21.0, 11.0 - gape * 1.3),
        (21.0, 11.0 + gape * 1.3),
    ]);
    let mut figure = Figure::new(22, 22);
    figure.part(Shape::circle((11, 11), 9), Paint::shiny(GOLD));
    figure.erase(mouth);
    figure.stamp(&Picture::grid(MUNCHERS_EYE, KEY), (9, 7));
    figure
}

fn ghost(ramp: Ramp, face: &Picture, hem: i32) -> Picture {
    let mut body = Shape::circle((11, 10), 8).plus(Shape::rect((3, 10), 16, 10));
    for notch in 0..4 {
        let x = 3 + 3 * hem + notch * 16 / 3;
        body = body.minus(Shape::polygon([(x - 3, 21), (x, 16), (x + 3, 21)]));
    }
    let mut figure = Figure::new(22, 22);
    figure.part(body, Paint::shiny(ramp));
    figure.picture().with(face, 6, 2)
}

/// Two hems for each ghost, and then for a blue one.
fn ghosts() -> Vec<Picture> {
    let cast = GHOST_RAMPS.into_iter().zip(Picture::grids(FACES, KEY));
    let cast = cast.chain([(BLUE, Picture::grid(DISMAY, KEY))]);
    cast.flat_map(|(ramp, face)| [0, 1].map(|hem| ghost(ramp, &face, hem)))
        .collect()
}

fn lamp_post() -> Frames {
    let mut post = Picture::new(9, 48);
    post.fill_rect(3, 8, 3, 40, SLATE.at(2))
        .fill_rect(3, 8, 1, 40, SLATE.at(4));
    post.fill_rect(2, 43, 5, 5, SLATE.at(2))
        .fill_rect(2, 43, 2, 5, SLATE.at(3));
    Frames::from(post.with(&Picture::grid(LANTERN, KEY), 0, 0)).pivot_at_feet()
}

/// A moonlit lawn before a hedge, with black bars above and below.
fn garden() -> Picture {
    let dusk = Ramp::new(&[SLATE.at(0).hex(), SLATE.at(1).hex(), SLATE.at(2).hex()]);
    let mut scene = Picture::gradient(128, 80, dusk).map(|x, y, sky| {
        if y < 55 && noise(x, y, 5) < 0.006 {
            SLATE.at(4)
        } else {
            sky
        }
    });
    let moon = Shape::circle((24, 16), 8).minus(Shape::circle((28, 14), 7));
    scene.fill(moon, PALE.at(2));
    for (x, height) in [(6, 24), (41, 18), (62, 30), (91, 21), (123, 27)] {
        scene.fill(Shape::ellipse((x, 66), 8, height), SLATE.at(0));
    }
    let mut garden = Picture::filled(128, 128, Color::BLACK).with(&scene, 0, 12);
    let hedge_top = |x: i32| 72 + (x % 16 - 8).pow(2) / 20;
    garden = garden.map(|x, y, behind| match y {
        _ if y < hedge_top(x) || y >= 111 => behind,
        _ if y == hedge_top(x) => HEDGE.at(2),
        ..LAWN => HEDGE.at(usize::from(
            noise(x / 2, y / 2, 2) * 24.0 > f64::from(y - 72),
        )),
        LAWN => HEDGE.at(3),
        _ => HEDGE.at(1 + usize::from(dither(x, y, f64::from(108 - y) / 7.0))),
    });
    garden
}

asset!(pub BIG_MUNCHER: Sheet = Frames::new().animation("chomp", 45, poses(6, muncher)));
asset!(pub BIG_GHOSTS: Sheet = ghosts());
asset!(pub PEEL: Image = Picture::grid(BANANA_SKIN, KEY).outlined(GOLD.at(0)));
asset!(pub STAR: Image = Picture::grid(".3.\n3w3\n.3.", KEY));
asset!(pub POST: Image = lamp_post());
asset!(pub GARDEN: Map = TileMap::cut(&garden(), 8));
