//! Fire's pet: a long-legged fox with tall ears and five burning tails.

use super::{Poses, SIDES, collar, eye, lift, spokes, torso};
use crate::art::colors::{FLAME, FUR, GOLD, INK, IVORY, RUBY, SOOT, VOLT};
use vblank_kit::prelude::*;

pub const POSES: Poses = Poses {
    front,
    side,
    back,
    ball,
    iris: VOLT,
    coat: FUR,
};

const COAT: Paint = Paint::round(FUR).lined();
const HEAD: &str = "M0 -38 Q14 -38 17 -27 L26 -20 L20 -18 L24 -12 L14 -11 L0 -5 \
                    L-14 -11 L-24 -12 L-20 -18 L-26 -20 L-17 -27 Q-14 -38 0 -38 Z";

/// A tongue of fire that rises from `root`. Its tip leans the way of `flicker`.
fn flame(figure: &mut Figure, root: Joint, size: f64, flicker: i32) {
    let tongue = "M0 0 Q-15 -10 -13 -26 L-14 -37 L-8 -31 Q-8 -44 3 -54 Q1 -43 7 -36 \
                  L12 -43 Q17 -14 0 0 Z";
    let facing = if flicker == 0 { -size } else { size };
    let shape = Shape::path(tongue).scaled(facing, size);
    figure.part(shape.on(root.turn(5 * flicker)), Paint::glow(FLAME).lined());
}

fn leg(figure: &mut Figure, joints: [(i32, i32); 3], thigh: i32, paint: Paint) {
    let [hip, knee, (x, y)] = joints;
    let limb = Shape::limb(hip, thigh, knee, 4).plus(Shape::limb(knee, 4, (x, y), 3));
    figure.part(limb.plus(Shape::ellipse((x, y + 1), 5.5, 3.5)), paint);
    let sock = Shape::path("M-14 -14 L-4 -9 L-2 -14 L1 -9 L4 -14 L14 -9 V8 H-14 Z");
    figure.mark(sock.moved(x, y), Paint::round(SOOT).lighter());
    for toe in [x - 2, x + 1] {
        figure.shade(Shape::line([(toe, y + 2), (toe, y + 4)]), -2);
    }
}

fn ear(figure: &mut Figure, root: Joint, lining: Option<Ramp>) {
    figure.part(
        Shape::path("M-8 3 Q-9 -12 0 -23 Q9 -12 8 3 Z").on(root),
        COAT,
    );
    figure.mark(
        Shape::rect((-9, -24), 18, 8).on(root),
        Paint::round(SOOT).lighter(),
    );
    if let Some(lining) = lining {
        figure.mark(
            Shape::path("M-4 2 Q-4 -8 0 -14 Q4 -8 4 2 Z").on(root),
            lining,
        );
    }
}

fn front(figure: &mut Figure, stride: i32) {
    let body = torso(stride);
    for (tilt, size) in [(-30, 1.0), (-86, 0.85), (-57, 1.0), (38, 1.0), (74, 0.92)] {
        flame(figure, body.go(tilt / 12, 21).turn(tilt), size, stride);
    }
    for side in SIDES {
        let paw = (21 * side, 34 - lift(stride, -side));
        leg(
            figure,
            [(14 * side, 17), (21 * side, 26), paw],
            9,
            COAT.darker(),
        );
    }
    figure.part(Shape::ellipse((0, 8), 16, 21).on(body), COAT);
    for side in SIDES {
        let up = lift(stride, side);
        leg(
            figure,
            [(10 * side, 6), (9 * side, 24 - up), (8 * side, 39 - up)],
            7,
            COAT,
        );
    }
    let ruff = "M-15 -12 L-19 0 L-13 -1 L-13 9 L-8 6 L-5 16 L-3 13 L0 23 \
                L3 13 L5 16 L8 6 L13 9 L13 -1 L19 0 L15 -12 Z";
    figure.part(Shape::path(ruff).on(body), Paint::round(IVORY).lined());
    collar(figure, body.go(0, -1), 13, RUBY);
    for side in SIDES {
        ear(figure, body.go(12 * side, -32).turn(22 * side), Some(IVORY));
    }
    figure.part(Shape::path(HEAD).on(body), COAT);
    let cheeks = Shape::path("M0 -14 L5 -19 Q14 -17 28 -22 V0 H0 Z").symmetric(0);
    figure.mark(cheeks.on(body), Paint::round(IVORY).lighter());
    figure.part(
        Shape::path("M-8 -13 L0 -11 L8 -13 Q0 -1 -8 -13 Z").on(body),
        INK,
    );
    figure.mark(
        Shape::path("M2 -13 H7 L4 -8 Z").symmetric(0).on(body),
        Color::WHITE,
    );
    figure.part(Shape::path("M-3.5 -17 H3.5 L0 -12 Z").on(body), INK);
    for side in SIDES {
        eye(figure, body.go(9 * side, -23), side, 0.9, VOLT);
    }
    flame(figure, body.go(0, -29), 0.36, stride);
}

fn back(figure: &mut Figure, stride: i32) {
    let body = torso(stride);
    for side in SIDES {
        let paw = (8 * side, 30 - lift(stride, -side));
        leg(
            figure,
            [(9 * side, 2), (9 * side, 18), paw],
            6,
            COAT.darker(),
        );
        ear(figure, body.go(12 * side, -32).turn(22 * side), None);
    }
    figure.part(Shape::ellipse((0, 6), 16, 22).on(body), COAT);
    figure.mark(Shape::rect((-18, -8), 36, 6).on(body), GOLD);
    figure.part(Shape::path(HEAD).on(body), COAT);
    figure.mark(Shape::rect((19, -24), 9, 16).symmetric(0).on(body), IVORY);
    for y in [-31, -23] {
        let stripe = Shape::path("M-7 0 L0 3 L7 0 L0 7 Z").moved(0, y);
        figure.shade(stripe.on(body), -1);
    }
    for side in SIDES {
        let up = lift(stride, side);
        leg(
            figure,
            [(11 * side, 16), (16 * side, 28 - up), (14 * side, 39 - up)],
            10,
            COAT,
        );
    }
    for (tilt, size) in [(-78, 0.95), (78, 0.95), (-42, 0.95), (42, 0.95), (0, 0.62)] {
        flame(figure, body.go(0, 23).turn(tilt), size, stride);
    }
}

fn side(figure: &mut Figure, stride: i32) {
    let body = Joint::at(0, 2 * stride.abs() - 1);
    let fore = |step: i32| {
        [
            (14, 8),
            (15 + 6 * step, 24),
            (16 + 13 * step, 39 - 2 * step.abs()),
        ]
    };
    let hind = |step: i32| [(-16, 11), (-23 + 6 * step, 27), (-19 + 12 * step, 39)];
    flame(figure, body.go(-18, 4).turn(4), 0.85, stride);
    flame(figure, body.go(-20, 10).turn(-98), 0.7, stride);
    for (tilt, size) in [(-14, 1.0), (-58, 0.88), (-35, 1.0)] {
        flame(figure, body.go(-15, 5).turn(tilt), size, stride);
    }
    leg(
        figure,
        fore(-stride).map(|(x, y)| (x + 4, y - 1)),
        6,
        COAT.darker(),
    );
    leg(
        figure,
        hind(stride).map(|(x, y)| (x + 5, y - 1)),
        8,
        COAT.darker(),
    );
    let trunk = Shape::blob([
        (16, -18),
        (27, -2),
        (18, 19),
        (-4, 16),
        (-24, 15),
        (-22, -1),
        (2, -4),
    ]);
    figure.part(trunk.on(body), COAT);
    for x in [-12, -5, 2] {
        figure.shade(Shape::path("M-2 -5 H3 L-1 7 Z").moved(x, 0).on(body), -1);
    }
    leg(figure, hind(-stride), 10, COAT);
    leg(figure, fore(stride), 7, COAT);
    let ruff = Shape::path("M10 -14 L8 -2 L14 -3 L15 7 L19 4 L23 16 Q35 2 29 -14 Z");
    figure.part(ruff.on(body), Paint::round(IVORY).lined());
    let band = Shape::stroke([(8, -13), (18, -7), (30, -8)], 2.5, 2.5);
    figure.part(band.on(body), Paint::shiny(GOLD).lined());
    ear(figure, body.go(24, -33).turn(4), None);
    let head = "M20 -38 Q32 -38 36 -27 L51 -22 Q50 -15 38 -12 Q24 -8 14 -12 \
                L3 -13 L8 -18 L1 -21 L8 -26 Q9 -38 20 -38 Z";
    figure.part(Shape::path(head).on(body), COAT);
    let cheek = Shape::path("M0 -22 Q22 -16 32 -20 L54 -20 V0 H0 Z");
    figure.mark(cheek.on(body), Paint::round(IVORY).lighter());
    figure.part(
        Shape::path("M27 -18 L48 -19 L44 -15 Q33 -13 27 -18 Z").on(body),
        INK,
    );
    figure.mark(
        Shape::path("M34 -19 H38 L36 -15 Z M40 -19 H44 L42 -14 Z").on(body),
        Color::WHITE,
    );
    figure.part(Shape::circle((50, -22), 2.4).on(body), SOOT);
    eye(figure, body.go(27, -26), -1, 0.85, VOLT);
    ear(figure, body.go(14, -32).turn(-20), Some(IVORY));
    flame(figure, body.go(31, -33).turn(10), 0.3, stride);
}

/// A wheel of tails.
fn ball(figure: &mut Figure, spin: f64) {
    for spoke in spokes(5, spin) {
        flame(figure, spoke.go(13, -16).turn(-62), 0.72, 1);
    }
    figure.part(Shape::circle((0, 0), 22), Paint::shiny(FUR).lined());
    for spoke in spokes(5, spin) {
        let streak = Shape::stroke([(0, -4), (5, -12), (-4, -21)], 2.6, 0.7);
        figure.mark(streak.on(spoke), Paint::round(FLAME).lighter());
    }
    figure.part(Shape::circle((0, 0), 8), Paint::glow(FLAME).lighter());
}
