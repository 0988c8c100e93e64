//! Sparks, weather, lamplight, and what lies at the bottom of pits.

use super::colors::*;
use vblank_kit::prelude::*;

const KEY: Legend = Legend::new()
    .ramp("fFoyY", FIRE)
    .ramp("#sStW", LINEN)
    .ramp("abcde", WOOD)
    .ramp("mnpPq", BLOSSOM)
    .ramp("hjJkK", JADE)
    .ramp("01234", STEEL)
    .ramp("xrR", RED);

const SPARK: &str = "
    ..Y.. ..... ..... .....
    .YWY. ..Y.. ..y.. .....
    YWWWY .YWY. .yYy. ..o..
    .YWY. ..Y.. ..y.. .....
    ..Y.. ..... ..... .....";
const CHIP: &str = "
    ed.. ..e. .... .d..
    .cb. .dc. edcb .dc.
    ..b. .b.. .bb. ..b.";
const TWINKLE: &str = "
    ....... ...W... ...R...
    ...W... ...W... .......
    ..RWR.. ..RWR.. .......
    .WWWWW. WWWWWWW R..W..R
    ..RWR.. ..RWR.. .......
    ...W... ...W... .......
    ....... ...W... ...R...";
/// A falling leaf, in the middle three shades of the blossom's ramp.
const LEAF: &str = "
    .PP. .... P... ....
    Ppp. PPpn pP.. .Pp.
    .n.. .... .pn. .pn.";

const POINTER: &str = "
    ....4....
    ...434...
    ..43334..
    .4333334.
    433333332
    ...332...
    ...332...
    ...332...
    ...222...";
const CROSS: &str = "
    33.....33
    333...333
    .333.333.
    ..33433..
    ...444...
    ..33433..
    .233.332.
    223...322
    22.....22";
const SHIELD: &str = "
    44443
    43332
    43332
    43332
    .332.
    ..2..";

asset!(pub SPECKS: Sheet = Frames::new()
    .animation("spark", 100, Picture::grids(SPARK, KEY))
    .animation("chip", 100, Picture::grids(CHIP, KEY))
    .animation("dust", 100, poses(4, dust))
    .animation("star", 100, poses(3, star))
    .animation("ring", 100, poses(4, |phase| ring(6.0 + phase * 14.0, 2.0, AZURE.at(4)))));
asset!(pub MARKS: Sheet = Frames::new()
    .still("high", mark(POINTER, GOLD))
    .still("low", mark(POINTER, AZURE).flipped())
    .still("heavy", mark(CROSS, RED))
    .still("guard", mark(SHIELD, STEEL))
    .animation("closing", 50, poses(10, |phase| ring(16.0 - phase * 10.0, 1.0, LINEN.at(4))))
    .once());
asset!(pub WAVE: Sheet = Frames::new().animation("roll", 70, poses(4, floor_wave)).pivot(18, 18));
asset!(pub GLINT: Sheet = Frames::new().animation("glint", 70, Picture::grids(TWINKLE, KEY)));
asset!(pub ARROW: Image = Picture::grid("
    RR...........3..
    .tteeeeeeeee3444
    RR...........3..", KEY).outlined(INK).pivot(14, 2));
asset!(pub WEATHER: Sheet = Frames::new()
    .animation("petal", 170, leaves(BLOSSOM))
    .animation("bamboo", 200, leaves(JADE))
    .animation("maple", 150, leaves(FIRE))
    .animation("dust", 400, Picture::grids("d e c .", KEY))
    .animation("ember", 110, Picture::grids("yo o. Y. F.\no. .. y. ..", KEY))
    .animation("firefly", 260, Picture::grids("... .J. ... ...\n.k. JKJ .J. ...\n... .J. ... ...", KEY))
    .animation("snow", 500, Picture::grids("Wt W.\ntS ..", KEY))
    .still("rain", Picture::grid("..1\n..1\n.1.\n.2.\n.2.\n2..\n3..", KEY)));
asset!(pub HALO: Sheet = Frames::new().animation("flicker", 140, [23.0, 24.0, 22.5].map(halo)));
asset!(pub PITS: Sheet = Frames::new()
    .animation("fire", 85, poses(6, fire))
    .animation("water", 140, poses(6, water))
    .still("spikes", spikes())
    .pivot(0, 16));

fn leaves(ramp: Ramp) -> impl Iterator<Item = Picture> {
    let pictures = Picture::grids(LEAF, KEY).into_iter();
    pictures.map(move |leaf| leaf.recolored(BLOSSOM, ramp))
}

fn mark(grid: &str, ramp: Ramp) -> Picture {
    Picture::grid(grid, Legend::new().ramp("01234", ramp)).boxed(INK)
}

fn ring(radius: f64, width: f64, color: Color) -> Picture {
    let mut picture = Picture::new(40, 40);
    picture.fill(Shape::circle((20, 20), radius), color);
    picture.fill(Shape::circle((20, 20), radius - width), Color::CLEAR);
    picture
}

/// It is blue, as every low blow's mark is.
fn floor_wave(phase: f64) -> Picture {
    let mut picture = Picture::new(28, 24);
    for (shade, share) in [(2, 1.0), (3, 0.7), (4, 0.4)] {
        for (x, height, lag) in [(19.0, 17.0, 0.0), (11.0, 11.0, 0.3), (5.0, 6.0, 0.6)] {
            let crest = flame((x, 21.0), 1.0 + 3.5 * share, height * share, phase + lag);
            picture.fill(crest, AZURE.at(shade));
        }
    }
    picture
}

fn dust(phase: f64) -> Picture {
    let mut figure = Figure::new(10, 10);
    figure.part(
        Shape::circle((5, 5), 2.4 + phase * 2.0),
        Paint::round(LINEN).unoutlined(),
    );
    figure.picture().dissolved(phase)
}

fn star(phase: f64) -> Picture {
    let mut picture = Picture::new(30, 30);
    let burst = |size: f64| Shape::star((15, 15), 7, size * 0.2, size * 0.7);
    picture.fill(burst(11.0 + phase * 6.0), FIRE.at(3));
    picture.fill(burst(8.0 + phase * 6.0), Color::WHITE);
    picture.fill(Shape::circle((15, 15), 0.1 + phase * 9.0), Color::CLEAR);
    picture
}

fn halo(radius: f64) -> Picture {
    let mut picture = Picture::new(48, 48);
    for (shade, share) in [1.0, 0.72, 0.46].into_iter().enumerate() {
        picture.fill(Shape::circle((24, 24), radius * share), LAMPLIGHT.at(shade));
    }
    picture
}

/// A flame whose round base is at `base`, and whose tip sways as `phase` goes from 0 to 1.
pub fn flame(base: (f64, f64), radius: f64, height: f64, phase: f64) -> Shape {
    let ((x, y), sway) = (base, wave(phase) * radius * 0.4);
    let spine = [(x, y), (x - sway, y - height / 2.0), (x + sway, y - height)];
    Shape::stroke(spine, radius, 0.4)
}

fn fire(phase: f64) -> Picture {
    let mut picture = Picture::new(16, 32);
    for (shade, share) in [(1, 1.0), (2, 0.78), (3, 0.52), (4, 0.26)] {
        for (x, height, lag) in [(5.0, 22.0, 0.0), (12.0, 15.0, 0.4)] {
            let height = (height + wave(phase + lag + 0.2) * 5.0) * share;
            let tongue = flame((x, 29.0), 1.0 + 4.5 * share, height, phase + lag);
            picture.fill(tongue, FIRE.at(shade));
        }
    }
    picture
}

fn water(phase: f64) -> Picture {
    Picture::from_fn(16, 32, |x, y| {
        let swell = wave(f64::from(x) / 16.0) * wave(phase) * 1.6;
        let glints = (x + y * 5 + (phase * 16.0) as i32) % 16 < 4 && y % 3 == 0;
        match f64::from(y) - 17.0 + swell {
            ..0.0 => Color::CLEAR,
            ..1.0 => AZURE.at(4),
            ..3.0 => AZURE.at(3),
            ..8.0 => AZURE.at(2 + usize::from(glints)),
            _ => AZURE.at(1 + usize::from(glints)),
        }
    })
}

fn spikes() -> Figure {
    let mut figure = Figure::new(16, 32);
    for (x, tip) in [(4.0, 14.0), (12.0, 17.0)] {
        let blade = Shape::polygon([(x - 3.0, 32.0), (x, tip), (x + 3.0, 32.0)]);
        figure.part(blade, Paint::flat(STEEL).lighter());
        figure.shade(Shape::rect((x, 10), 4, 22), -2);
    }
    figure
}
