//! Energy's pet: a horned owl whose brows and flight feathers are lightning.

use super::{Poses, SIDES, collar, lift, spokes, torso};
use crate::art::colors::{FOAM, GOLD, INK, IVORY, STORM, VOLT, WATER};
use vblank_kit::prelude::*;

pub const POSES: Poses = Poses {
    front,
    side,
    back,
    face,
    ball,
    iris: FOAM,
};

const PLUMAGE: Paint = Paint::round(STORM).lined();
const DOWN: Paint = Paint::round(STORM).lighter().lighter();
const QUILL: Paint = Paint::flat(STORM).lined();
const LIGHTNING: Paint = Paint::bevel(VOLT, 1).lined();
const BODY: &str = "M0 -18 Q22 -16 20 6 Q18 22 9 28 L6 26 L0 32 L-6 26 L-9 28 \
                    Q-18 22 -20 6 Q-22 -16 0 -18 Z";
const HEAD: &str = "M0 -38 Q22 -40 23 -23 L25 -14 L20 -14 L19 -8 L13 -9 L0 -4 \
                    L-13 -9 L-19 -8 L-20 -14 L-25 -14 L-23 -23 Q-22 -40 0 -38 Z";
/// From above the beak out to the right, round the center of an eye.
const BROW: &str = "M-10 3 L-9 -4 L5 -12 L3 -15 L19 -31 L14 -18 L18 -17 L8 -5 Z";

/// A flight feather with a charged tip. It points up, until `place` moves it.
fn feather(figure: &mut Figure, length: i32, paint: Paint, place: impl Fn(Shape) -> Shape) {
    let sized = |path| place(Shape::path(path).scaled(1, f64::from(length) / 30.0));
    let vane = "M-3 0 L-5 -19 Q-4 -26 0 -31 Q6 -22 5 -14 L3 0 Z";
    figure.part(sized(vane), paint);
    figure.mark(
        sized("M-7 -22 L-1 -18 L0 -23 L7 -17 V-32 H-7 Z"),
        Paint::flat(VOLT),
    );
    figure.shade(sized("M-2 0 L-4 -19 L0 -29 Z"), 1);
}

/// The wing on one `side`, raised by `flap` degrees.
fn wing(figure: &mut Figure, shoulder: Joint, side: i32, flap: i32, paint: Paint) {
    let hinge = Joint::at(0, 0).turn(-flap);
    let place = |shape: Shape| {
        shape
            .on(hinge)
            .scaled(0.92 * f64::from(side), 1)
            .on(shoulder)
    };
    let quills = [
        (4, 0, 166, 24),
        (9, -3, 148, 28),
        (13, -7, 130, 31),
        (16, -11, 111, 32),
        (18, -15, 91, 31),
        (19, -18, 70, 31),
        (19, -20, 48, 31),
    ];
    for (x, y, tilt, length) in quills {
        let root = Joint::at(x, y).turn(tilt);
        feather(figure, length, paint.darker(), |shape| {
            place(shape.on(root))
        });
    }
    for (x, y, tilt, _) in quills {
        let covert = Shape::path("M-4 2 Q-6 -9 0 -15 Q6 -9 4 2 Z");
        figure.part(
            place(covert.on(Joint::at(x, y).turn(tilt))),
            paint.lighter().shadowless(),
        );
    }
    let arm = "M-6 -3 Q8 -8 15 -22 Q20 -27 27 -25 L23 -20 L27 -15 L20 -13 L21 -6 L15 -6 L14 1 L9 0 L5 7 L-4 6 Z";
    figure.part(place(Shape::path(arm)), PLUMAGE.lighter());
}

fn leg(figure: &mut Figure, hip: (i32, i32), foot: Joint) {
    figure.part(Shape::limb(hip, 3, foot, 2.2), GOLD);
    for x in [-6, 6, 0] {
        let toe = Shape::limb((0, 0), 2.4, (x, 5), 1.8);
        figure.part(toe.on(foot), Paint::round(GOLD).lined());
        figure.part(
            Shape::limb((x, 5), 1.4, (x + x / 6, 8), 0.6).on(foot),
            IVORY,
        );
    }
    figure.part(Shape::ellipse(hip, 7, 7), PLUMAGE.darker());
}

fn limbs(figure: &mut Figure, body: Joint, stride: i32) {
    for side in SIDES {
        wing(figure, body.go(10 * side, 1), side, 11 * stride - 2, QUILL);
        leg(
            figure,
            (10 * side, 24),
            Joint::at(12 * side, 37 - lift(stride, side)),
        );
    }
}

/// A round, glaring eye under a brow whose outer end is toward `side`.
fn glare(figure: &mut Figure, center: Joint, side: i32) {
    figure.part(Shape::circle(center, 7), INK);
    figure.part(Shape::circle(center, 5.6), WATER.at(3));
    figure.mark(Shape::circle((0, 3), 5).on(center), WATER.at(5));
    figure.mark(Shape::circle((-side, 0), 2.8).on(center), INK);
    let place = |path| Shape::path(path).scaled(side, 1).on(center.go(0, -1));
    figure.part(place(BROW), Paint::flat(VOLT).lined());
    figure.shade(place("M-10 3 L8 -5 L18 -17 L7 -8 Z"), -1);
    figure.shade(place("M-9 -4 L5 -12 L3 -15 L19 -31 L8 -12 Z"), 1);
}

/// Rows of small feathers, each row given as its height and its count.
fn barring(figure: &mut Figure, on: Joint, rows: &[(i32, i32)]) {
    for &(y, count) in rows {
        for i in 0..count {
            let bar = Shape::path("M-3.5 0 L0 2 L3.5 0 L0 5 Z").moved(4 * (2 * i - count + 1), y);
            figure.shade(bar.on(on), -1);
        }
    }
}

fn face(figure: &mut Figure, body: Joint, _stride: i32) {
    figure.part(Shape::path(HEAD).on(body), PLUMAGE);
    let discs = |radius: f64| Shape::circle((9.5, -19), radius).symmetric(0).on(body);
    figure.mark(discs(12.5), STORM.at(1));
    figure.mark(discs(11.0), DOWN.lighter().lighter());
    barring(figure, body, &[(-36, 1)]);
    for side in SIDES {
        glare(figure, body.go(10 * side, -20), side);
    }
    let beak = Shape::path("M0 -20 L4.5 -14 L0 -4 L-4.5 -14 Z");
    figure.part(beak.on(body), Paint::shiny(GOLD).lined());
}

fn front(figure: &mut Figure, stride: i32) {
    let body = torso(stride);
    limbs(figure, body, stride);
    figure.part(Shape::path(BODY).on(body), PLUMAGE);
    figure.mark(Shape::ellipse((0, 10), 14, 19).on(body), DOWN);
    barring(figure, body, &[(8, 3), (14, 2), (20, 1)]);
    collar(figure, body.go(0, 0), 16, FOAM);
    face(figure, body, stride);
}

fn back(figure: &mut Figure, stride: i32) {
    let body = torso(stride);
    limbs(figure, body, stride);
    for tilt in [158, 202, 180] {
        let root = body.go(0, 18).turn(tilt + 9 * stride);
        feather(figure, 28, QUILL.darker(), |shape| shape.on(root));
    }
    figure.part(Shape::path(BODY).on(body), PLUMAGE);
    figure.mark(Shape::rect((-22, -7), 44, 6).on(body), GOLD);
    barring(figure, body, &[(1, 4), (8, 5), (15, 4), (21, 1)]);
    let blaze = Shape::path("M0 1 H7 L2 9 H7 L-4 24 L-1 13 H-6 Z");
    figure.part(blaze.on(body), LIGHTNING.shadowless());
    let brows = Shape::path(BROW).moved(10, -20).symmetric(0);
    figure.part(brows.on(body), LIGHTNING);
    figure.part(Shape::path(HEAD).on(body), PLUMAGE);
    barring(figure, body, &[(-34, 3), (-27, 4), (-20, 5), (-13, 2)]);
}

fn side(figure: &mut Figure, stride: i32) {
    let body = Joint::at(4, 2 * stride.abs() - 1);
    let place = |path| Shape::path(path).on(body);
    leg(figure, (8, 23), Joint::at(9 - 10 * stride, 36).turn(-30));
    for tilt in [-134, -102, -118] {
        let root = body.go(-10, 20).turn(tilt + 5 * stride);
        feather(figure, 32, QUILL.darker(), |shape| shape.on(root));
    }
    let trunk = Shape::blob([(8, -18), (23, 0), (14, 24), (-4, 29), (-18, 21), (-11, -4)]);
    figure.part(trunk.on(body), PLUMAGE);
    figure.mark(Shape::ellipse((18, 9), 13, 20).on(body), DOWN);
    figure.mark(Shape::rect((-14, -7), 40, 6).on(body), GOLD);
    barring(figure, body.go(13, 0), &[(4, 2), (11, 1), (17, 2)]);
    leg(figure, (2, 26), Joint::at(2 + 11 * stride, 37).turn(-30));
    wing(figure, body.go(-1, 4), -1, 8 + 13 * stride, QUILL);
    let far_brow = Shape::path(BROW).scaled(-0.6, 0.9).moved(27, -26);
    figure.part(far_brow.on(body), LIGHTNING.darker());
    let head = "M12 -39 Q32 -39 32 -22 Q31 -6 12 -5 L0 -7 L1 -11 L-7 -12 L-5 -17 Q-10 -38 12 -39 Z";
    figure.part(place(head), PLUMAGE);
    figure.mark(Shape::circle((22, -19), 13.5).on(body), STORM.at(1));
    figure.mark(
        Shape::circle((22, -19), 12).on(body),
        DOWN.lighter().lighter(),
    );
    barring(figure, body.go(2, 0), &[(-25, 1), (-18, 1)]);
    figure.part(
        place("M29 -22 Q41 -21 36 -7 Q34 -12 28 -12 Z"),
        Paint::shiny(GOLD).lined(),
    );
    glare(figure, body.go(21, -20), -1);
}

/// Ball lightning, in a whirl of feathers.
fn ball(figure: &mut Figure, spin: f64) {
    for spoke in spokes(5, spin) {
        for (turn, length) in [(36, 24), (0, 32)] {
            let root = spoke.turn(turn).go(6, -17).turn(-52);
            feather(figure, length, QUILL, |shape| shape.on(root));
        }
    }
    figure.part(
        Shape::circle((0, 0), 22),
        Paint::shiny(STORM).lighter().lined(),
    );
    figure.mark(Shape::circle((0, 0), 19), STORM.at(0));
    figure.mark(Shape::circle((0, 0), 13), STORM.at(1));
    for spoke in spokes(5, spin) {
        let arc = Shape::path("M-2 0 L-5 -11 L0 -10 L-2 -21 L5 -7 L1 -8 L2 0 Z");
        figure.mark(arc.on(spoke), VOLT.at(2));
        figure.mark(
            Shape::line([(0, 0), (-1, -9), (2, -13), (0, -18)]).on(spoke.turn(38)),
            FOAM.at(2),
        );
    }
    figure.part(
        Shape::circle((0, 0), 6),
        Paint::glow(VOLT).lighter().lighter(),
    );
}
