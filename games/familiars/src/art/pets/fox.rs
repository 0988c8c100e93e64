//! Fire's pet: a long-legged fox with tall ears and six burning tails.

use super::{Poses, SIDES, collar, eye, lift, spokes, torso};
use crate::art::colors::{FLAME, FUR, GOLD, INK, IVORY, RUBY, SOOT, VOLT};
use vblank_kit::prelude::*;

pub const POSES: Poses = Poses {
    front,
    side,
    back,
    face,
    ball,
    iris: VOLT,
};

const COAT: Paint = Paint::round(FUR).lined();
const WHITE_FUR: Paint = Paint::round(IVORY).lighter();
const HEAD: &str = "M0 -38 Q14 -38 17 -27 L27 -22 L21 -19 L25 -13 L13 -11 L0 -4 \
                    L-13 -11 L-25 -13 L-21 -19 L-27 -22 L-17 -27 Q-14 -38 0 -38 Z";
/// One shape of flame for each stride.
const TONGUES: [&str; 3] = [
    "M0 8 Q-15 6 -14 -10 Q-13 -18 -16 -27 Q-9 -24 -6 -18 Q-9 -34 5 -48 Q1 -35 8 -25 L12 -31 Q21 4 0 8 Z",
    "M0 8 Q-17 5 -13 -14 L-11 -31 L-6 -24 Q2 -34 -3 -50 Q10 -38 8 -20 Q13 -23 14 -29 Q20 5 0 8 Z",
    "M0 8 Q-18 4 -13 -20 L-9 -16 Q-4 -30 -9 -45 Q3 -38 4 -26 Q10 -30 9 -38 Q22 2 0 8 Z",
];

/// Fire that rises from `root`, as tongues inside one another, each hotter than the last.
fn flame(figure: &mut Figure, root: Joint, size: f64, flicker: i32) {
    let tongue = |layer: i32, share: f64| {
        let outline = TONGUES[(flicker + layer / 2).rem_euclid(3) as usize];
        Shape::path(outline)
            .scaled(size * share, size * share)
            .on(root)
    };
    figure.part(
        tongue(0, 1.0),
        Paint::flat(FLAME).darker().shadowless().lined(),
    );
    for (layer, share) in [(0, 0.8), (1, 0.62), (2, 0.42), (3, 0.22)] {
        figure.mark(tongue(layer, share), FLAME.at(3 + layer as usize));
    }
}

/// A brush that bends through `spine`, and whose end is alight.
fn tail(figure: &mut Figure, spine: [(i32, i32); 3], tilt: i32, size: f64, flicker: i32) {
    let (x, y) = spine[2];
    figure.part(Shape::stroke(spine, 3, 13.0 * size), COAT.darker());
    flame(figure, Joint::at(x, y).turn(tilt), size, flicker);
}

/// All six tails, from the front or behind.
fn fan(figure: &mut Figure, stride: i32) {
    let tails = [
        (1, (23, 4), (32, -15), 12, 0.72),
        (2, (29, 18), (43, 4), 24, 0.62),
        (3, (23, 28), (37, 27), 58, 0.5),
    ];
    for (i, (x, y), (end_x, end_y), tilt, size) in tails {
        for side in SIDES {
            let spine = [
                (0, 20),
                (x * side, y),
                (end_x * side + stride, end_y + stride * side),
            ];
            tail(figure, spine, tilt * side, size, stride + i + side);
        }
    }
}

fn leg(figure: &mut Figure, joints: [(i32, i32); 3], thigh: i32, paint: Paint) {
    let [hip, knee, (x, y)] = joints;
    let limb = Shape::limb(hip, thigh, knee, 4).plus(Shape::limb(knee, 4, (x, y), 3));
    figure.part(limb.plus(Shape::ellipse((x, y + 1), 5.5, 3.5)), paint);
    let sock = Shape::path("M-14 -14 L-4 -9 L-2 -14 L1 -9 L4 -14 L14 -9 V8 H-14 Z");
    figure.mark(sock.moved(x, y), Paint::round(SOOT).lighter());
    for toe in [x - 3, x, x + 3] {
        figure.part(Shape::line([(toe, y + 3), (toe, y + 4)]), FLAME.at(4));
    }
}

fn ear(figure: &mut Figure, root: Joint, shows_inside: bool) {
    let place = |path| Shape::path(path).on(root);
    figure.part(place("M-8 3 Q-9 -12 0 -23 Q9 -12 8 3 Z"), COAT);
    figure.mark(
        place("M-9 -24 H9 V-13 L3 -16 L0 -12 L-3 -16 L-9 -13 Z"),
        Paint::round(SOOT).lighter(),
    );
    if shows_inside {
        figure.mark(place("M-5 2 Q-5 -8 0 -15 Q5 -8 5 2 Z"), FUR.at(1));
        figure.mark(
            place("M-5 3 L-4 -7 L-1 -3 L1 -9 L2 -3 L5 -5 V3 Z"),
            IVORY.at(3),
        );
    }
}

fn face(figure: &mut Figure, body: Joint, stride: i32) {
    let place = |path| Shape::path(path).symmetric(0).on(body);
    for side in SIDES {
        ear(figure, body.go(12 * side, -32).turn(20 * side), true);
    }
    figure.part(Shape::path(HEAD).on(body), COAT);
    figure.mark(place("M0 -14 L5 -19 Q14 -16 28 -23 V0 H0 Z"), WHITE_FUR);
    figure.part(place("M0 -11 Q6 -9 11 -15 Q8 -3 0 -2 Z"), INK);
    figure.mark(Shape::ellipse((0, -3), 4, 3).on(body), RUBY.at(2));
    figure.mark(place("M3.5 -12 H8.5 L5.5 -5 Z"), Color::WHITE);
    figure.part(place("M0 -17 H4 L0 -12 Z"), INK);
    for side in SIDES {
        eye(figure, body.go(9 * side, -23), side, 0.95, VOLT);
    }
    flame(figure, body.go(0, -34), 0.38, stride);
}

fn front(figure: &mut Figure, stride: i32) {
    let body = torso(stride);
    fan(figure, stride);
    for side in SIDES {
        let paw = (20 * side, 35 - lift(stride, -side));
        leg(
            figure,
            [(13 * side, 17), (20 * side, 26), paw],
            9,
            COAT.darker(),
        );
    }
    figure.part(Shape::ellipse((0, 8), 16, 21).on(body), COAT);
    for side in SIDES {
        let up = lift(stride, side);
        leg(
            figure,
            [(10 * side, 6), (9 * side, 26 - up), (8 * side, 41 - up)],
            7,
            COAT,
        );
    }
    let ruff = Shape::path("M0 -12 H15 L20 1 L14 0 L14 10 L9 7 L6 18 L3 14 L0 24 Z").symmetric(0);
    figure.part(ruff.on(body), WHITE_FUR.lined());
    collar(figure, body.go(0, 2), 14, RUBY);
    face(figure, body, stride);
}

fn back(figure: &mut Figure, stride: i32) {
    let body = torso(stride);
    for side in SIDES {
        let paw = (7 * side, 31 - lift(stride, -side));
        leg(
            figure,
            [(9 * side, 2), (8 * side, 18), paw],
            6,
            COAT.darker(),
        );
        ear(figure, body.go(12 * side, -32).turn(20 * side), false);
    }
    figure.part(Shape::ellipse((0, 6), 16, 22).on(body), COAT);
    figure.mark(Shape::rect((-18, -8), 36, 6).on(body), GOLD);
    flame(figure, body.go(0, -34), 0.38, stride);
    figure.part(Shape::path(HEAD).on(body), COAT);
    let cheeks = Shape::path("M28 -25 L17 -21 L20 -18 L13 -14 L16 -8 H28 Z").symmetric(0);
    figure.mark(cheeks.on(body), WHITE_FUR);
    for y in [-32, -24, -16, 0, 7] {
        let stripe = Shape::path("M-8 0 L0 3 L8 0 L0 7 Z").moved(0, y);
        figure.shade(stripe.on(body), -1);
    }
    for side in SIDES {
        let up = lift(stride, side);
        leg(
            figure,
            [(10 * side, 20), (15 * side, 31 - up), (13 * side, 42 - up)],
            10,
            COAT,
        );
    }
    fan(figure, stride);
    let saddle = Shape::path("M0 3 Q11 4 13 17 L8 16 L8 24 L4 22 L0 29 Z").symmetric(0);
    figure.part(saddle.on(body), COAT);
    figure.shade(Shape::path("M-7 11 L0 14 L7 11 L0 18 Z").on(body), -1);
}

fn side(figure: &mut Figure, stride: i32) {
    let body = Joint::at(0, 2 * stride.abs() - 1);
    let place = |path| Shape::path(path).on(body);
    let fore = |step: i32| {
        [
            (15, 8),
            (16 + 7 * step, 25 - step),
            (17 + 13 * step, 39 - 2 * step.abs()),
        ]
    };
    let hind = |step: i32| [(-14, 11), (-23 + 6 * step, 27), (-19 + 12 * step, 39)];
    let tails = [
        (0, (-19, -8), (-14, -21), -4, 0.66),
        (1, (-29, -4), (-32, -18), -16, 0.72),
        (2, (-34, 7), (-43, -2), -26, 0.6),
        (3, (-30, 16), (-40, 19), -58, 0.46),
    ];
    for (i, bend, (x, y), tilt, size) in tails {
        tail(
            figure,
            [(-18, 6), bend, (x, y + stride)],
            tilt,
            size,
            stride + i,
        );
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
    let trunk = [
        (16, -18),
        (27, -2),
        (18, 20),
        (-4, 17),
        (-23, 15),
        (-21, 0),
        (2, -3),
    ];
    figure.part(Shape::blob(trunk).on(body), COAT);
    figure.mark(place("M-8 20 L-3 13 L0 15 L5 12 L14 22 Z"), IVORY);
    for x in [-8, -1, 6] {
        figure.shade(Shape::path("M-2 -5 H3 L-1 7 Z").moved(x, 0).on(body), -1);
    }
    leg(figure, hind(-stride), 10, COAT);
    leg(figure, fore(stride), 7, COAT);
    let ruff = place("M10 -14 L6 -1 L13 -2 L14 8 L19 5 L23 17 Q36 2 29 -14 Z");
    figure.part(ruff, WHITE_FUR.lined());
    let band = Shape::stroke([(8, -12), (18, -6), (30, -6)], 2.5, 2.5);
    figure.part(band.on(body), Paint::shiny(GOLD).lined());
    figure.part(
        place("M30 -6 L34 -1 L30 5 L27 -1 Z"),
        Paint::glow(RUBY).lined(),
    );
    ear(figure, body.go(23, -33).turn(0), false);
    flame(figure, body.go(30, -36).turn(-8), 0.36, stride);
    figure.part(place("M24 -20 H46 L44 -10 L24 -12 Z"), RUBY.darkest());
    figure.part(
        place("M20 -18 Q32 -13 47 -12 Q44 -6 20 -9 Z"),
        WHITE_FUR.lined(),
    );
    let head = "M20 -38 Q32 -38 36 -29 L52 -25 Q52 -19 44 -19 L30 -18 Q25 -8 14 -12 \
                L2 -13 L8 -18 L0 -22 L8 -26 Q9 -38 20 -38 Z";
    figure.part(place(head), COAT);
    figure.mark(place("M0 -23 Q20 -16 32 -21 L54 -22 V0 H0 Z"), WHITE_FUR);
    figure.part(
        place("M41 -19 H46 L43 -13 Z M34 -18 H38 L36 -14 Z"),
        Color::WHITE,
    );
    figure.part(
        Shape::circle((51, -25), 2.4).on(body),
        Paint::round(SOOT).lighter(),
    );
    eye(figure, body.go(27, -27), -1, 0.9, VOLT);
    ear(figure, body.go(14, -32).turn(-24), true);
}

/// A wheel of tails round a molten heart.
fn ball(figure: &mut Figure, spin: f64) {
    for spoke in spokes(6, spin) {
        flame(figure, spoke.go(4, -19).turn(-64), 0.66, 0);
    }
    figure.part(Shape::circle((0, 0), 21), Paint::glow(FLAME).lighter());
    for spoke in spokes(6, spin) {
        let lock = Shape::path("M12 -19 Q-2 -28 -12 -18 Q-14 -12 -10 -4 Q-6 -19 12 -19 Z");
        figure.part(lock.on(spoke), Paint::round(FUR).shadowless());
    }
}
