//! The two pictures that slide behind each place: a far one with the sky, and a near one.

use crate::colors::*;
use crate::places::Place;
use crate::skyline::*;
use vblank_kit::prelude::*;

type Layers = (Picture, Picture);

fn shades<const N: usize>(ramp: Ramp, steps: [usize; N]) -> [Color; N] {
    steps.map(|step| ramp.at(step))
}

pub fn garden(place: &Place) -> Layers {
    let (haze, air) = (place.haze, place.sky);
    let (mut far, mut near) = (sky(air, 150), glass());
    disc(&mut far, (84, 92), 17, [BLOSSOM.at(4), air.at(4)]);
    volcano(
        &mut far,
        (214, 44),
        [haze.at(2), haze.at(3), BLOSSOM.at(4), air.at(2)],
    );
    clouds(&mut far, 22, 90, 3, [BLOSSOM.at(4), air.at(3)]);
    range(&mut far, 166, 50, 4, [haze.at(2), haze.at(3), air.at(2)]);
    pagoda(
        &mut near,
        (300, 190),
        26,
        4,
        [haze.at(0), haze.at(1), haze.at(3)],
    );
    woods(&mut near, 186, 5, [haze.at(2), air.at(3)]);
    woods(&mut near, 214, 6, shades(haze, [0, 1]));
    (far, near)
}

pub fn hall(place: &Place) -> Layers {
    let (haze, light) = (place.haze, place.sky);
    // The far side of the hall is paper, with the sun behind it.
    let mut far = Picture::from_fn(WIDTH, 224, |x, y| {
        let glow = 0.5 - f64::from((y - 116).abs()) / 190.0 + wave(f64::from(x) / 256.0) * 0.13;
        match () {
            () if !(40..184).contains(&y) => haze.at(1 + usize::from(x % 8 != 0)),
            () if x % 8 == 0 || y % 12 == 4 => light.dithered(x, y, glow - 0.25),
            () => light.dithered(x, y, glow),
        }
    });
    colonnade(&mut far, 64, 6, &[36, 108, 182], shades(haze, [2, 3, 3]));
    let mut near = glass();
    for x in (0..WIDTH).step_by(128) {
        fill(&mut near, Shape::rect((x - 12, 28), 24, 70), RED.at(0));
        fill(
            &mut near,
            Shape::polygon([(x - 12, 98), (x + 12, 98), (x, 108)]),
            RED.at(0),
        );
        fill(&mut near, Shape::star((x, 66), 5, 4, 8), haze.at(3));
    }
    near.fill_rect(0, 0, WIDTH, 24, haze.at(0))
        .fill_rect(0, 236, WIDTH, 40, haze.at(0));
    for x in (0..WIDTH).step_by(8) {
        near.fill_rect(x, 216, 2, 20, haze.at(0))
            .fill_rect(x, 214, 8, 3, haze.at(1));
    }
    colonnade(&mut near, 128, 18, &[22], shades(haze, [0, 1, 2]));
    (far, near)
}

pub fn grove(place: &Place) -> Layers {
    let (haze, air) = (place.haze, place.sky);
    let (mut far, mut near) = (sky(air, 200), glass());
    canes(&mut far, 26, 3, [air.at(3), air.at(2)]);
    for x in [60, 150, 330, 420] {
        let shaft = Shape::polygon([(x, 0), (x + 16, 0), (x + 96, 224), (x + 56, 224)]);
        far.fill_with(shaft, |x, y, old| {
            if dither(x, y, 0.6 - f64::from(y) / 360.0) {
                air.at(0)
            } else {
                old
            }
        });
    }
    canes(&mut far, 14, 5, shades(haze, [2, 3]));
    woods(&mut far, 140, 2, shades(haze, [2, 3]));
    canes(&mut near, 9, 9, shades(haze, [1, 2]));
    woods(&mut near, 200, 8, shades(haze, [0, 1]));
    (far, near)
}

pub fn temple(place: &Place) -> Layers {
    let (haze, air) = (place.haze, place.sky);
    let (mut far, mut near) = (sky(air, 150), glass());
    disc(&mut far, (96, 108), 26, [GOLD.at(4), air.at(4)]);
    clouds(&mut far, 18, 80, 11, [air.at(2), air.at(3)]);
    range(&mut far, 156, 66, 12, [haze.at(3), air.at(2), air.at(3)]);
    range(&mut far, 190, 60, 13, [haze.at(2), haze.at(3), haze.at(3)]);
    pagoda(
        &mut near,
        (400, 196),
        28,
        5,
        [haze.at(0), haze.at(1), air.at(3)],
    );
    range(&mut near, 226, 64, 14, shades(haze, [1, 2, 1]));
    pines(&mut near, 256, 15, shades(haze, [0, 1]));
    (far, near)
}

pub fn town(place: &Place) -> Layers {
    let (haze, air) = (place.haze, place.sky);
    let (mut far, mut near) = (sky(air, 170), glass());
    stars(&mut far, LINEN.at(1));
    disc(&mut far, (230, 54), 20, [LINEN.at(2), air.at(3)]);
    clouds(&mut far, 30, 60, 21, shades(air, [3, 2]));
    range(&mut far, 170, 50, 22, shades(haze, [2, 3, 2]));
    pagoda(
        &mut far,
        (90, 150),
        30,
        4,
        [haze.at(1), haze.at(3), GOLD.at(1)],
    );
    for (row, base) in [(1, 178), (0, 212)] {
        for n in 0..7 {
            let foot = (n * 73 + row * 36, base + pick(n, row as u32, 16));
            let colors = [
                haze.at(row as usize),
                haze.at(row as usize + 2),
                GOLD.at(2 - row as usize),
            ];
            pagoda(&mut near, foot, 40, 1 + pick(n, 23 + row as u32, 2), colors);
        }
    }
    (far, near)
}

pub fn cellar(place: &Place) -> Layers {
    let (mut far, mut near) = (sky(place.sky, 210), glass());
    cavern(&mut far, 120.0, 31, shades(place.haze, [2, 3]));
    cavern(&mut near, 130.0, 33, shades(place.haze, [0, 2]));
    (far, near)
}

pub fn forge(place: &Place) -> Layers {
    let (haze, glow) = (place.haze, place.sky);
    let (mut far, mut near) = (sky(glow, 200), glass());
    for x in [70, 210, 400] {
        far.fill_rect(x - 2, 0, 11, 224, glow.at(3))
            .fill_rect(x, 0, 7, 224, glow.at(4));
        for n in 0..14 {
            far.fill_rect(x + pick(n, 41, 6), n * 16, 1, 11, FIRE.at(3));
        }
    }
    cavern(&mut far, 90.0, 42, [haze.at(2), glow.at(3)]);
    for (x, y, radius) in [(110, 60, 44), (176, 96, 26), (380, 200, 52)] {
        let teeth = Shape::star((x, y), radius / 3, radius - 6, radius + 8)
            .within(Shape::circle((x, y), radius + 2));
        let holes = (0..6)
            .map(|n| Shape::circle(Joint::at(x, y).turn(n * 60).go(0, radius / 2), radius / 5));
        let wheel = teeth.minus(Shape::all(holes));
        fill(&mut near, wheel.clone().moved(0, 2), haze.at(3));
        fill(&mut near, wheel, haze.at(1));
    }
    colonnade(&mut near, 256, 16, &[16, 236], shades(haze, [0, 1, 3]));
    (far, near)
}

pub fn keep(place: &Place) -> Layers {
    let (haze, air) = (place.haze, place.sky);
    let (mut far, mut near) = (sky(air, 170), glass());
    stars(&mut far, haze.at(3));
    disc(&mut far, (70, 48), 14, [LINEN.at(3), air.at(2)]);
    range(&mut far, 150, 96, 51, [haze.at(2), haze.at(3), air.at(3)]);
    clouds(&mut far, 130, 24, 52, shades(air, [4, 3]));
    range(&mut far, 204, 56, 53, shades(haze, [1, 2, 2]));
    pagoda(
        &mut near,
        (250, 220),
        44,
        4,
        [haze.at(0), haze.at(2), GOLD.at(2)],
    );
    pines(&mut near, 244, 54, shades(haze, [0, 2]));
    (far, near)
}

pub fn palace(place: &Place) -> Layers {
    let (haze, air) = (place.haze, place.sky);
    let (mut far, mut near) = (sky(air, 180), glass());
    stars(&mut far, BLOSSOM.at(2));
    for x in [150, 406] {
        clouds(&mut far, 150, 40, x as u32, shades(air, [4, 3]));
    }
    disc(&mut far, (500 - 120, 84), 40, [BLOSSOM.at(3), air.at(4)]);
    clouds(&mut far, 60, 70, 61, shades(haze, [3, 2]));
    range(&mut far, 216, 40, 62, shades(haze, [2, 3, 2]));
    for x in (0..WIDTH).step_by(32) {
        fill(&mut near, Shape::ellipse((x, 30), 19, 22), GOLD.at(0));
        fill(&mut near, Shape::ellipse((x, 28), 18, 21), RED.at(0));
        near.fill_rect(x + 15, 218, 3, 54, haze.at(0));
    }
    near.fill_rect(0, 0, WIDTH, 24, haze.at(0))
        .fill_rect(0, 240, WIDTH, 40, haze.at(0));
    colonnade(
        &mut near,
        256,
        20,
        &[20, 214],
        [haze.at(0), RED.at(0), GOLD.at(0)],
    );
    (far, near)
}
