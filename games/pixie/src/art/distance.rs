//! The two layers behind the land. Both repeat across, and are pale so that the fight shows.

use super::colors::*;
use super::sketch;
use vblank_kit::prelude::*;

asset!(pub MOUNTAINS: Map = mountains());
asset!(pub HILLS: Map = hills());

const WIDTH: i32 = 512;

fn mountains() -> Picture {
    let mut picture = Picture::new(WIDTH, 296);
    // These are in no ramp that darkens, so at night they are stars.
    for nth in 0..70 {
        let (x, y) = (
            (noise(nth, 0, 1) * 508.0) as i32,
            (noise(nth, 1, 1) * 150.0) as i32,
        );
        let star = if nth % 6 == 0 { ".o.\nooo\n.o." } else { "o" };
        picture.stamp(
            &Picture::grid(star, Legend::new().color('o', PLUM.at(4))),
            x,
            y,
        );
    }
    for (nth, &color) in (0..).zip(ARCH.colors()) {
        picture.fill(
            Shape::arc((370, 230), 150 - nth * 5, 156 - nth * 5, 180, 360),
            color,
        );
    }
    picture.stamp_wrapped(&moon(), 236, 46);
    for (nth, (x, y)) in (0..).zip([
        (10, 60),
        (130, 22),
        (440, 40),
        (196, 104),
        (400, 112),
        (80, 118),
        (320, 4),
    ]) {
        picture.stamp_wrapped(&cloud(nth), x, y);
    }
    for (nth, top) in (0..).zip([104, 136, 116, 144, 126, 148, 110, 138]) {
        picture.stamp_wrapped(&peak(nth, 296 - top), nth * 192 % WIDTH - 30, top);
    }
    picture
}

/// It sleeps through everything.
fn moon() -> Picture {
    sketch(52, 52, |figure| {
        let crescent = Shape::circle((0, 0), 22).minus(Shape::circle((12, -6), 18));
        figure.part(
            crescent.plus(Shape::path("M-7 -5 L1 3 L-5 5 Z")),
            ARCH.at(2),
        );
        figure.mark(
            Shape::circle((0, 0), 24).minus(Shape::circle((2, -2), 22)),
            ARCH.at(1),
        );
        figure.mark(Shape::circle((-13, 4), 3), ARCH.at(0));
        figure.mark(
            Shape::line([(-15, -5), (-13, -3), (-11, -3), (-9, -5)]),
            PEAK.at(0),
        );
        figure.mark(Shape::line([(-9, 9), (-6, 12), (-2, 12)]), PEAK.at(0));
        figure.outline(Color::CLEAR);
    })
}

fn cloud(seed: i32) -> Picture {
    let mut picture = Picture::new(96, 32);
    let puffs = Shape::all((0..7).map(|nth| {
        let radius = 4.0 + f64::from(3 - (nth - 3i32).abs()) * 2.4 + noise(nth, seed, 2) * 4.5;
        Shape::circle((15 + nth * 11, 30.0 - radius * 0.7), radius)
    }));
    for (shade, drop) in [(3, 0), (2, 3), (1, 11)] {
        picture.fill(
            puffs.clone().moved(drop / 3, drop).within(puffs.clone()),
            CLOUD.at(shade),
        );
    }
    picture.fill_rect(0, 30, 96, 2, Color::CLEAR);
    picture
}

/// A mountain that is twisted like a horn, and has icing on top.
fn peak(seed: i32, height: i32) -> Picture {
    Picture::from_fn(160, height, |x, y| {
        let (down, lean) = (
            f64::from(y),
            wave(f64::from(y) / 90.0 + noise(seed, 0, 5)) * 4.0,
        );
        let across = f64::from(x - 80) - lean;
        let half_width = (down * 0.3 + down * down * 0.0034 + 1.0).min(74.0);
        let is_lit = across < half_width * 0.15;
        let is_iced = down < 22.0 + wave(across / 9.0) * 3.0;
        let is_groove = (down + across * 0.6).rem_euclid(20.0) < 3.0;
        match () {
            _ if across.abs() > half_width => Color::CLEAR,
            _ if is_iced => PEAK.at(3 + usize::from(is_lit)),
            _ if is_lit => PEAK.at(3 - usize::from(is_groove)),
            _ => PEAK.at(2 - usize::from(is_groove)),
        }
    })
}

fn hills() -> Picture {
    let mut picture = Picture::new(WIDTH, 192);
    for (row, ramp, level) in [(0, FAR_HILL, 48.0), (1, NEAR_HILL, 76.0)] {
        let ridge = |x: i32| {
            let along = f64::from(x) / f64::from(WIDTH) + f64::from(row) * 0.23;
            (level + wave(along * 3.0) * 8.0 + wave(along * 7.0) * 4.0) as i32
        };
        for nth in 0..15 {
            let x = nth * 34 + (noise(nth, row, 7) * 22.0) as i32;
            let leaves = if (nth + row) % 3 == 0 { ramp } else { BLOSSOM };
            let tree = far_tree(
                leaves,
                ramp,
                4.0 + f64::from(row) * 2.0 + noise(nth, row, 8) * 4.0,
            );
            picture.stamp_wrapped(&tree, x - 16, ridge(x) - 34);
        }
        picture = picture.map(|x, y, behind| match y - ridge(x) {
            ..0 => behind,
            0..2 => ramp.at(3),
            depth @ 2..16 if depth < 12 || (x + y) % 2 == 0 => ramp.at(2),
            depth if depth < 40 || (depth < 44 && (x + y) % 2 == 0) => ramp.at(1),
            _ => ramp.at(0),
        });
    }
    picture
}

fn far_tree(leaves: Ramp, trunk: Ramp, radius: f64) -> Picture {
    let mut picture = Picture::new(32, 40);
    let center = Joint::at(16, 30.0 - radius * 1.6);
    picture.fill(Shape::limb((16, 40), 1.2, center, 1), trunk.at(0));
    for (shade, shift, share) in [(1, 0.0, 1.0), (2, 0.15, 0.8), (3, 0.36, 0.36)] {
        let crown = Shape::circle(center.go(-radius * shift, -radius * shift), radius * share);
        picture.fill(crown, leaves.at(shade));
    }
    picture
}
