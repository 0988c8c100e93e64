//! Energy's pet: a horned owl whose spread wings end in lightning.

use super::{Poses, SIDES, collar, lift, spokes, torso};
use crate::art::colors::{FOAM, GOLD, INK, IVORY, STORM, VOLT};
use vblank_kit::prelude::*;

pub const POSES: Poses = Poses {
    front,
    side,
    back,
    ball,
    iris: VOLT,
    coat: STORM,
};

const PLUMAGE: Paint = Paint::round(STORM).lined();
const LIGHTNING: Paint = Paint::bevel(VOLT, 1).lined();
const BODY: &str = "M0 -18 Q22 -16 20 6 Q17 28 0 31 Q-17 28 -20 6 Q-22 -16 0 -18 Z";
const HEAD: &str = "M0 -39 Q23 -41 23 -23 Q22 -7 0 -5 Q-22 -7 -23 -23 Q-23 -41 0 -39 Z";

/// A bolt 30 pixels long, which points up from (0, 0).
fn bolt() -> Shape {
    Shape::path("M-3 0 L-6 -16 L-1 -14 L-2 -30 L7 -9 L2 -11 L4 0 Z")
}

/// The wing on one `side`, raised by `flap` degrees.
fn wing(figure: &mut Figure, shoulder: Joint, side: i32, flap: i32, paint: Paint) {
    let place = |shape: Shape| {
        shape
            .on(Joint::at(0, 0).turn(-flap))
            .scaled(side, 1)
            .on(shoulder)
    };
    let quills = [
        (6, 2, 172),
        (12, -3, 154),
        (17, -8, 132),
        (19, -14, 104),
        (18, -19, 68),
    ];
    for (x, y, tilt) in quills {
        let root = Joint::at(x, y).turn(tilt);
        figure.part(
            place(bolt().scaled(0.9, 0.72).on(root.go(0, -8))),
            LIGHTNING,
        );
        figure.part(place(Shape::limb((0, 0), 5.5, (0, -13), 3).on(root)), paint);
    }
    let arm =
        Shape::path("M-3 -6 Q6 -24 22 -24 L25 -16 L21 -14 L23 -7 L17 -6 L16 1 L10 0 L7 7 L-3 6 Z");
    figure.part(place(arm), paint.lighter());
}

fn leg(figure: &mut Figure, hip: (i32, i32), foot: Joint) {
    figure.part(Shape::limb(hip, 3, foot, 2.2), GOLD);
    for x in [-6, 6, 0] {
        figure.part(
            Shape::limb((0, 0), 2.4, (x, 5), 1.8).on(foot),
            Paint::round(GOLD).lined(),
        );
        figure.part(
            Shape::limb((x, 5), 1.4, (x + x / 6, 8), 0.6).on(foot),
            IVORY,
        );
    }
    figure.part(Shape::ellipse(hip, 7, 7), PLUMAGE.darker());
}

fn limbs(figure: &mut Figure, body: Joint, stride: i32) {
    for side in SIDES {
        wing(
            figure,
            body.go(10 * side, -3),
            side,
            6 + 13 * stride,
            PLUMAGE,
        );
        leg(
            figure,
            (10 * side, 24),
            Joint::at(12 * side, 36 - lift(stride, side)),
        );
    }
}

fn horns(figure: &mut Figure, body: Joint) {
    for side in SIDES {
        let horn = bolt().scaled(1.1, 0.8).on(Joint::at(13, -34).turn(30));
        figure.part(horn.scaled(side, 1).on(body), LIGHTNING);
    }
}

/// A round, glaring eye under a heavy brow, whose outer end is toward `side`.
fn glare(figure: &mut Figure, centre: Joint, side: i32) {
    figure.part(Shape::circle(centre, 7), INK);
    figure.part(Shape::circle(centre, 5.6), VOLT.at(2));
    figure.mark(Shape::circle((-side, 0), 2.8).on(centre), INK);
    figure.mark(Shape::circle((2, 1), 1.1).on(centre), Color::WHITE);
    let brow = Shape::path("M-10 1 L-9 -5 L13 -14 L9 -6 Z").scaled(side, 1);
    figure.part(brow.on(centre), Paint::flat(STORM).darker().lined());
}

fn chevrons(figure: &mut Figure, body: Joint, places: &[(i32, i32)]) {
    for &(x, y) in places {
        figure.shade(
            Shape::line([(x - 3, y), (x, y + 3), (x + 3, y)]).on(body),
            -2,
        );
    }
}

fn front(figure: &mut Figure, stride: i32) {
    let body = torso(stride);
    limbs(figure, body, stride);
    figure.part(Shape::path(BODY).on(body), PLUMAGE);
    figure.mark(
        Shape::ellipse((0, 11), 13, 18).on(body),
        Paint::round(STORM).lighter().lighter(),
    );
    chevrons(
        figure,
        body,
        &[(-8, 10), (8, 10), (-4, 16), (4, 16), (0, 22)],
    );
    collar(figure, body.go(0, -2), 15, FOAM);
    horns(figure, body);
    figure.part(Shape::path(HEAD).on(body), PLUMAGE);
    figure.mark(Shape::circle((10, -20), 11).symmetric(0).on(body), IVORY);
    for side in SIDES {
        glare(figure, body.go(10 * side, -21), side);
    }
    let beak = Shape::path("M0 -21 L4.5 -15 L0 -5 L-4.5 -15 Z");
    figure.part(beak.on(body), Paint::shiny(GOLD).lined());
}

fn back(figure: &mut Figure, stride: i32) {
    let body = torso(stride);
    limbs(figure, body, stride);
    for tilt in [150, 210, 180] {
        figure.part(
            bolt()
                .scaled(1, 0.8)
                .on(body.go(0, 22).turn(tilt + 8 * stride)),
            LIGHTNING,
        );
    }
    figure.part(Shape::path(BODY).on(body), PLUMAGE);
    figure.mark(Shape::rect((-22, -7), 44, 6).on(body), GOLD);
    figure.mark(bolt().scaled(1, 0.75).on(body.go(0, 2).turn(180)), VOLT);
    chevrons(figure, body, &[(-12, 4), (12, 4), (-10, 13), (10, 13)]);
    horns(figure, body);
    figure.part(Shape::path(HEAD).on(body), PLUMAGE);
    chevrons(
        figure,
        body,
        &[
            (-10, -30),
            (0, -32),
            (10, -30),
            (-6, -22),
            (6, -22),
            (0, -15),
        ],
    );
}

fn side(figure: &mut Figure, stride: i32) {
    let body = Joint::at(4, 2 * stride.abs() - 1);
    wing(
        figure,
        body.go(-4, -5),
        -1,
        32 + 10 * stride,
        PLUMAGE.darker(),
    );
    leg(figure, (6, 23), Joint::at(8 - 9 * stride, 35).turn(-30));
    for tilt in [-100, -140, -120] {
        figure.part(
            bolt().on(body.go(-12, 18).turn(tilt + 5 * stride)),
            LIGHTNING,
        );
    }
    let trunk = Shape::blob([(8, -18), (21, 0), (12, 25), (-6, 29), (-19, 20), (-12, -4)]);
    figure.part(trunk.on(body), PLUMAGE);
    figure.mark(
        Shape::ellipse((18, 9), 11, 20).on(body),
        Paint::round(STORM).lighter().lighter(),
    );
    figure.mark(Shape::rect((-14, -8), 40, 6).on(body), GOLD);
    chevrons(figure, body, &[(14, 5), (12, 13)]);
    leg(figure, (0, 25), Joint::at(1 + 10 * stride, 36).turn(-30));
    figure.part(
        bolt().scaled(-1, 0.7).on(body.go(17, -35)),
        LIGHTNING.darker(),
    );
    let beak = Shape::path("M26 -25 Q40 -24 36 -10 Q33 -15 26 -14 Z");
    figure.part(Shape::ellipse((11, -23), 20, 17).on(body), PLUMAGE);
    figure.mark(Shape::circle((21, -20), 12).on(body), IVORY);
    figure.part(beak.moved(2, 0).on(body), Paint::shiny(GOLD).lined());
    figure.part(
        bolt().scaled(-1.1, 0.8).on(body.go(6, -33).turn(-36)),
        LIGHTNING,
    );
    glare(figure, body.go(20, -22), -1);
    wing(figure, body.go(0, 4), -1, -4 + 16 * stride, PLUMAGE);
}

/// Ball lightning.
fn ball(figure: &mut Figure, spin: f64) {
    for spoke in spokes(4, spin) {
        figure.part(
            bolt().scaled(1, 0.7).on(spoke.go(0, -19).turn(-14)),
            LIGHTNING,
        );
        figure.part(bolt().scaled(0.8, 0.45).on(spoke.turn(45).go(0, -20)), FOAM);
    }
    figure.part(Shape::circle((0, 0), 24), Paint::shiny(STORM).lined());
    for spoke in spokes(4, spin) {
        figure.mark(bolt().scaled(0.7, 0.8).on(spoke), VOLT.at(3));
    }
    figure.part(Shape::star((0, 0), 8, 7, 11), Paint::glow(VOLT).lighter());
}
