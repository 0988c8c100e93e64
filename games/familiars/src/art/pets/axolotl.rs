//! Water's pet: an axolotl with a wide head, feathery gills and a finned tail.

use super::{Poses, SIDES, collar, eye, lift, spokes, torso};
use crate::art::colors::{CORAL, FOAM, GOLD, INK, VOLT, WATER};
use vblank_kit::prelude::*;

pub const POSES: Poses = Poses {
    front,
    side,
    back,
    face,
    ball,
    iris: VOLT,
};

const SKIN: Paint = Paint::shiny(WATER).lined();
const BODY: &str = "M0 -16 Q16 -16 19 2 Q28 34 0 35 Q-28 34 -19 2 Q-16 -16 0 -16 Z";
const HEAD: &str = "M0 -42 Q20 -42 27 -27 Q34 -7 0 -6 Q-34 -7 -27 -27 Q-20 -42 0 -42 Z";

/// One gill, a plume that grows upward from `root` and curls toward `side`.
fn gill(figure: &mut Figure, root: Joint, side: i32, paint: Paint) {
    let place = |shape: Shape| {
        let curl = |p: Point| Point::new((p.x - p.y * p.y / 110.0) * f64::from(side), p.y);
        shape.warped(curl).on(root)
    };
    let barb = |(y, reach): (i32, i32)| Shape::limb((0, y), 3, (reach, y - 6), 1.6).symmetric(0);
    let plume = Shape::all([(-4, 5), (-10, 7), (-16, 6), (-21, 3)].map(barb));
    figure.part(
        place(plume.plus(Shape::limb((0, 0), 3, (0, -29), 1.5))),
        paint.lined(),
    );
    figure.mark(
        place(Shape::stroke([(0, 0), (0, -11), (0, -22)], 2.2, 0.6)),
        CORAL.at(1),
    );
}

fn gills(figure: &mut Figure, body: Joint, stride: i32) {
    for side in SIDES {
        for (x, y, tilt) in [(25, -17, 116), (24, -26, 80), (18, -33, 46)] {
            let root = body.go(x * side, y).turn(tilt * side + 7 * stride);
            gill(figure, root, side, Paint::round(CORAL));
        }
    }
}

/// A limb that ends in a webbed, clawed hand or foot, which points down from `wrist`.
fn limb(figure: &mut Figure, shape: Shape, wrist: Joint, paint: Paint) {
    let tips = [(-6, 6), (0, 8), (6, 6)];
    let fingers = Shape::all(tips.map(|tip| Shape::limb((0, 0), 4.5, tip, 2.2)));
    figure.part(shape.plus(fingers.on(wrist)), paint);
    for (x, y) in tips {
        let claw = Shape::limb((x, y), 1.7, (x + x / 6, y + 3), 0.7);
        figure.part(claw.on(wrist), Paint::flat(FOAM).lighter());
    }
}

fn legs(figure: &mut Figure, stride: i32) {
    for side in SIDES {
        let ankle = Joint::at(16 * side, 35 - lift(stride, side)).turn(-20 * side);
        let leg = Shape::limb((13 * side, 23), 10, ankle, 5.5);
        limb(figure, leg, ankle, Paint::round(WATER).lined());
    }
}

fn arms(figure: &mut Figure, body: Joint, stride: i32) {
    for side in SIDES {
        let elbow = body.go(26 * side, 5);
        let wrist = body.go(28 * side, 11 + 5 * stride * side).turn(10 * side);
        let arm = Shape::stroke([body.go(16 * side, -3), elbow, wrist], 6, 4);
        limb(figure, arm, wrist, SKIN);
    }
}

/// A tail inside a frilled fin.
fn tail(figure: &mut Figure, spine: [(i32, i32); 4]) {
    figure.part(Shape::stroke(spine, 13, 5), Paint::round(CORAL).lined());
    for &(x, y) in &spine[1..] {
        figure.shade(
            Shape::star((x, y), 7, 2, 14).within(Shape::stroke(spine, 13, 5)),
            -1,
        );
    }
    figure.part(Shape::stroke(spine, 10, 1), Paint::shiny(WATER));
    for &spot in &spine[1..3] {
        figure.shade(Shape::circle(spot, 2.2), -1);
    }
}

/// One blade of the crest down its back.
fn fin(figure: &mut Figure, root: Joint) {
    figure.part(
        Shape::path("M0 -8 L4 1 L0 6 L-4 1 Z").on(root),
        Paint::flat(CORAL).lined(),
    );
    figure.shade(Shape::path("M0 -8 V6 L-4 1 Z").on(root), 1);
}

fn freckles(figure: &mut Figure, on: Joint, spots: &[(i32, i32)]) {
    for (i, &spot) in spots.iter().enumerate() {
        figure.shade(Shape::circle(spot, [2.6, 1.6][i % 2]).on(on), -1);
    }
}

fn front(figure: &mut Figure, stride: i32) {
    let body = torso(stride);
    tail(figure, [(6, 24), (30, 30), (45, 20), (47 + 4 * stride, 3)]);
    legs(figure, stride);
    figure.part(Shape::path(BODY).on(body), SKIN);
    figure.mark(Shape::ellipse((0, 17), 14, 19).on(body), FOAM);
    for y in [13, 19, 25] {
        figure.shade(Shape::line([(-11, y), (0, y + 2), (11, y)]).on(body), -1);
    }
    arms(figure, body, stride);
    collar(figure, body.go(0, -2), 15, CORAL);
    face(figure, body, stride);
}

fn face(figure: &mut Figure, body: Joint, stride: i32) {
    gills(figure, body, stride);
    figure.part(Shape::path(HEAD).on(body), SKIN);
    let jaw = Shape::path("M-32 -22 Q0 -14 32 -22 V0 H-32 Z");
    figure.mark(jaw.on(body), Paint::round(FOAM).lighter());
    freckles(figure, body, &[(0, -36), (-6, -33), (8, -37), (5, -32)]);
    let mouth = Shape::path("M-21 -22 Q0 -16 21 -22 Q14 -9 0 -9 Q-14 -9 -21 -22 Z");
    figure.part(mouth.on(body), INK);
    figure.mark(Shape::ellipse((0, -9), 9, 4).on(body), CORAL.at(2));
    for x in [-14, -7, 7, 14] {
        let tooth = Shape::polygon([(x - 3, -22), (x + 3, -22), (x, -14)]);
        figure.mark(tooth.on(body), Color::WHITE);
    }
    for side in SIDES {
        eye(figure, body.go(16 * side, -28), side, 1.0, VOLT);
        figure.part(Shape::circle((3 * side, -23), 1).on(body), WATER.darkest());
    }
}

fn back(figure: &mut Figure, stride: i32) {
    let body = torso(stride);
    legs(figure, stride);
    arms(figure, body, stride);
    let spine = |y: i32| Joint::at(-stride * (y - 14).max(0).pow(2) / 80, y);
    let tail = Shape::stroke([20, 32, 43, 53].map(spine), 14, 1.5);
    figure.part(Shape::path(BODY).on(body).plus(tail), SKIN);
    figure.mark(Shape::rect((-20, -8), 40, 6).on(body), GOLD);
    for y in [50, 42, 33, 24, 15, 6] {
        fin(figure, spine(y).turn(stride * y / 2));
    }
    gills(figure, body, stride);
    figure.part(Shape::path(HEAD).on(body), SKIN);
    for side in SIDES {
        let spots = [
            (12, -30),
            (19, -24),
            (11, -19),
            (19, -16),
            (11, 7),
            (15, 14),
            (11, 21),
        ];
        freckles(figure, body, &spots.map(|(x, y)| (x * side, y + side)));
    }
    for y in [-13, -23, -33] {
        fin(figure, body.go(0, y));
    }
}

fn side(figure: &mut Figure, stride: i32) {
    let body = Joint::at(0, 2 * stride.abs() - 1);
    let place = |path| Shape::path(path).on(body);
    let leg = |figure: &mut Figure, step: i32, paint| {
        let (x, y) = (12 * step - 3, 39 - 2 * step.max(0));
        let foot = Shape::limb((x, y), 4.5, (x + 9, y + 2), 3);
        figure.part(Shape::limb((-3, 24), 10, (x, y), 5).plus(foot), paint);
        for toe in [7, 11] {
            let claw = Shape::limb((x + toe, y + 3), 1.7, (x + toe + 3, y + 4), 0.7);
            figure.part(claw, Paint::flat(FOAM).lighter());
        }
    };
    let arm = |figure: &mut Figure, x: i32, swing: i32, paint| {
        let wrist = body.go(x + 15 + 6 * swing, 10 - 3 * swing).turn(-55);
        let bones = [body.go(x, 3), body.go(x + 5 + 3 * swing, 10), wrist];
        limb(figure, Shape::stroke(bones, 5.5, 4), wrist, paint);
    };
    leg(figure, -stride, Paint::round(WATER).darker());
    arm(figure, 12, stride, Paint::round(WATER).darker());
    tail(
        figure,
        [(-8, 20), (-29, 26), (-45, 16), (-50 + 4 * stride, -3)],
    );
    figure.part(
        place("M-4 -14 Q-22 -12 -18 -3 Q-29 2 -23 9 Q-30 14 -20 20 L0 10 Z"),
        CORAL,
    );
    let trunk = Shape::blob([(6, -16), (20, 0), (21, 24), (2, 35), (-18, 23), (-12, -2)]);
    figure.part(trunk.on(body), SKIN);
    figure.mark(
        Shape::ellipse((20, 16), 12, 22).on(body),
        Paint::round(FOAM).lighter(),
    );
    figure.mark(Shape::rect((-14, -8), 40, 5).on(body), GOLD);
    freckles(figure, body, &[(-8, 5), (-12, 12)]);
    leg(figure, stride, Paint::round(WATER).lined());
    arm(figure, 3, -stride, Paint::round(WATER).lined());
    gill(
        figure,
        body.go(8, -30).turn(-8),
        -1,
        Paint::round(CORAL).darker(),
    );
    figure.part(
        place("M10 -42 Q30 -42 42 -29 Q49 -6 14 -7 Q-12 -7 -11 -24 Q-10 -42 10 -42 Z"),
        SKIN,
    );
    figure.mark(
        place("M0 -6 Q8 -22 48 -22 V0 Z"),
        Paint::round(FOAM).lighter(),
    );
    freckles(figure, body, &[(8, -35), (14, -38), (5, -28), (9, -24)]);
    figure.part(
        place("M13 -23 Q28 -18 43 -23 Q41 -17 38 -13 Q20 -9 13 -23 Z"),
        INK,
    );
    figure.mark(Shape::ellipse((29, -12), 8, 3).on(body), CORAL.at(2));
    figure.mark(
        place("M20 -23 H26 L23 -16 Z M28 -22 H34 L31 -16 Z M35 -23 H41 L38 -16 Z"),
        Color::WHITE,
    );
    figure.part(Shape::circle((38, -27), 1).on(body), WATER.darkest());
    eye(figure, body.go(23, -30), -1, 1.05, VOLT);
    for (x, y, tilt) in [(-4, -17, -116), (-4, -26, -84), (0, -33, -52)] {
        let root = body.go(x, y).turn(tilt + 7 * stride);
        gill(figure, root, -1, Paint::round(CORAL));
    }
}

/// A whirlpool of breaking waves, with the gills trailing from its rim.
fn ball(figure: &mut Figure, spin: f64) {
    for spoke in spokes(3, spin) {
        gill(
            figure,
            spoke.turn(62).go(6, -20).turn(-42),
            1,
            Paint::round(CORAL),
        );
    }
    figure.part(
        Shape::circle((0, 0), 24),
        Paint::round(WATER).darker().lined(),
    );
    for spoke in spokes(3, spin) {
        let wave =
            "M0 2 Q16 -2 17 -16 Q12 -36 -14 -31 Q-24 -28 -27 -20 Q-14 -27 -4 -21 Q8 -10 0 2 Z";
        figure.part(Shape::path(wave).on(spoke), SKIN.lighter());
        let crest = Shape::stroke([(17, -14), (8, -29), (-10, -31), (-27, -21)], 1, 4.5);
        figure.mark(crest.on(spoke), Paint::round(FOAM).lighter());
    }
}
