//! Water's pet: an axolotl with a wide head, feathery gills and a finned tail.

use super::{Poses, SIDES, collar, eye, lift, spokes, torso};
use crate::art::colors::{CORAL, FOAM, GOLD, INK, VOLT, WATER};
use vblank_kit::prelude::*;

pub const POSES: Poses = Poses {
    front,
    side,
    back,
    ball,
    iris: VOLT,
    coat: WATER,
};

const SKIN: Paint = Paint::shiny(WATER).lined();
const BODY: &str = "M0 -16 Q16 -16 19 2 Q28 34 0 35 Q-28 34 -19 2 Q-16 -16 0 -16 Z";
const HEAD: &str = "M0 -42 Q20 -42 27 -27 Q34 -7 0 -6 Q-34 -7 -27 -27 Q-20 -42 0 -42 Z";

/// One gill, which grows upward from `root`.
fn gill(figure: &mut Figure, root: Joint, paint: Paint) {
    let frond = "M-2 0 L-6 -7 L-4 -8 L-8 -14 L-5 -14 L-7 -21 L-3 -19 L0 -28 \
                 L3 -19 L7 -21 L5 -14 L8 -14 L4 -8 L6 -7 L2 0 Z";
    figure.part(Shape::path(frond).on(root), paint.lined());
    figure.mark(Shape::limb((0, 0), 2.4, (0, -19), 0.7).on(root), WATER);
}

fn gills(figure: &mut Figure, body: Joint, stride: i32) {
    for side in SIDES {
        for (x, y, tilt) in [(25, -17, 104), (24, -26, 68), (18, -33, 36)] {
            let root = body.go(x * side, y).turn(tilt * side + 7 * stride);
            gill(figure, root, Paint::round(CORAL));
        }
    }
}

/// A webbed hand or foot, which points down from `wrist`.
fn paddle(wrist: Joint) -> Shape {
    Shape::all([-5, 0, 5].map(|x| Shape::limb((0, 0), 4, (x, 7 - x * x / 16), 1.8))).on(wrist)
}

fn legs(figure: &mut Figure, stride: i32) {
    for side in SIDES {
        let ankle = Joint::at(16 * side, 35 - lift(stride, side)).turn(-20 * side);
        let leg = Shape::limb((13 * side, 23), 10, ankle, 5.5);
        figure.part(leg.plus(paddle(ankle)), Paint::round(WATER).lined());
    }
}

fn arms(figure: &mut Figure, body: Joint, stride: i32) {
    for side in SIDES {
        let elbow = body.go(26 * side, 5);
        let wrist = body.go(28 * side, 13 + 3 * stride * side).turn(10 * side);
        let arm = Shape::stroke([body.go(16 * side, -3), elbow, wrist], 6, 4);
        figure.part(arm.plus(paddle(wrist)), SKIN);
    }
}

fn tail(figure: &mut Figure, spine: [(i32, i32); 4]) {
    figure.part(Shape::stroke(spine, 14, 5), Paint::round(FOAM).lined());
    for (x, y) in &spine[1..] {
        figure.shade(Shape::line([(x - 9, y - 7), (x + 9, y + 7)]), -1);
    }
    figure.part(Shape::stroke(spine, 10, 1), Paint::shiny(WATER));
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
    gills(figure, body, stride);
    collar(figure, body.go(0, -2), 15, CORAL);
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
    figure.part(Shape::path(BODY).on(body), SKIN);
    figure.mark(Shape::rect((-20, -8), 40, 6).on(body), GOLD);
    gills(figure, body, stride);
    figure.part(Shape::path(HEAD).on(body), SKIN);
    let spots = [
        (-12, -30),
        (-17, -23),
        (13, -27),
        (9, -19),
        (-12, 10),
        (13, 6),
    ];
    freckles(figure, body, &spots);
    let sway = 9 * stride;
    tail(
        figure,
        [(0, 20), (sway, 35), (16 + sway, 43), (34 + sway, 38)],
    );
    for y in [14, 5, -4, -17, -26, -35] {
        let spine = Shape::path("M0 -8 L4 2 L0 5 L-4 2 Z").on(body.go(0, y));
        figure.part(spine, Paint::bevel(FOAM, 1).lined());
    }
}

fn side(figure: &mut Figure, stride: i32) {
    let body = Joint::at(0, 2 * stride.abs() - 1);
    let leg = |step: i32| {
        let ankle = Joint::at(11 * step - 2, 37 - 2 * step.max(0)).turn(-65);
        Shape::limb((-4, 22), 11, ankle, 5).plus(paddle(ankle))
    };
    let arm = |swing: i32| {
        let wrist = body.go(19 + 6 * swing, 12 - 2 * swing).turn(-50);
        Shape::stroke([body.go(4, 0), body.go(9 + 3 * swing, 10), wrist], 6, 4).plus(paddle(wrist))
    };
    figure.part(leg(-stride), Paint::round(WATER).darker());
    figure.part(arm(stride).moved(5, -4), Paint::round(WATER).darker());
    tail(
        figure,
        [(-8, 20), (-29, 26), (-45, 16), (-50 + 4 * stride, -3)],
    );
    let fin = Shape::path("M-4 -14 Q-22 -12 -18 -3 Q-29 2 -23 9 Q-30 14 -20 20 L0 10 Z");
    figure.part(fin.on(body), FOAM);
    let trunk = Shape::blob([(6, -16), (19, 0), (18, 24), (0, 34), (-17, 22), (-11, -2)]);
    figure.part(trunk.on(body), SKIN);
    figure.mark(Shape::ellipse((19, 15), 11, 22).on(body), FOAM);
    figure.mark(Shape::rect((-14, -8), 40, 6).on(body), GOLD);
    freckles(figure, body, &[(-7, 6), (-10, 13)]);
    figure.part(leg(stride), SKIN);
    figure.part(arm(-stride), SKIN);
    gill(
        figure,
        body.go(6, -28).turn(-12),
        Paint::round(CORAL).darker(),
    );
    let head = "M8 -42 Q28 -42 41 -28 Q48 -8 14 -7 Q-12 -7 -11 -24 Q-10 -42 8 -42 Z";
    figure.part(Shape::path(head).on(body), SKIN);
    let jaw = Shape::path("M0 -6 Q8 -22 48 -21 V0 Z");
    figure.mark(jaw.on(body), Paint::round(FOAM).lighter());
    let mouth = Shape::path("M13 -22 Q28 -18 43 -22 L41 -15 Q24 -9 13 -22 Z");
    figure.part(mouth.on(body), INK);
    for x in [24, 31, 38] {
        let tooth = Shape::polygon([(x - 3, -22), (x + 3, -22), (x, -15)]);
        figure.mark(tooth.on(body), Color::WHITE);
    }
    eye(figure, body.go(21, -29), -1, 1.0, VOLT);
    for (x, y, tilt) in [(-4, -17, -108), (-4, -26, -74), (0, -33, -42)] {
        let root = body.go(x, y).turn(tilt + 7 * stride);
        gill(figure, root, Paint::round(CORAL));
    }
}

/// A whirlpool, with the gills trailing from its rim.
fn ball(figure: &mut Figure, spin: f64) {
    for spoke in spokes(3, spin) {
        let crest =
            Shape::path("M14 -18 Q4 -40 -22 -30 Q-12 -29 -14 -24 Q-24 -25 -28 -17 L-14 -12 Z");
        figure.part(crest.on(spoke), FOAM);
        let frill = Shape::path("M22 -8 L33 -12 L29 -15 L33 -22 L26 -21 L24 -28 L14 -18 Z");
        figure.part(frill.on(spoke), CORAL);
    }
    figure.part(Shape::circle((0, 0), 25), SKIN);
    for spoke in spokes(3, spin) {
        let swirl = Shape::stroke([(0, 0), (8, -6), (4, -17), (-12, -21)], 3, 0.8);
        figure.mark(swirl.on(spoke), Paint::shiny(FOAM).lighter());
    }
}
