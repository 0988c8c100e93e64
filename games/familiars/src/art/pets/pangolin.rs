//! Earth's pet: a hunched, tusked pangolin, plated in stone, that walks on its claws.

use super::{Poses, SIDES, collar, eye, lift, spokes, torso};
use crate::art::colors::{EARTH, GOLD, HIDE, INK, IVORY, JADE, MOSS, SKIN};
use vblank_kit::prelude::*;

pub const POSES: Poses = Poses {
    front,
    side,
    back,
    face,
    ball,
    iris: JADE,
};

const PLATE: Paint = Paint::bevel(EARTH, 2).lined();
const FLESH: Paint = Paint::round(HIDE).lined();
const HORN: Paint = Paint::round(IVORY).lighter().lined();
const DOME: &str = "M-36 22 Q-46 -38 0 -38 Q46 -38 36 22 Q0 36 -36 22 Z";

/// One scale, which points down from `root`. Its edge is worn pale.
fn plate(figure: &mut Figure, root: Joint, size: f64) {
    let place = |path| Shape::path(path).scaled(size, size).on(root);
    figure.part(
        place("M-8 -6 L0 -8 L8 -6 Q9 5 0 11 Q-9 5 -8 -6 Z"),
        Paint::flat(EARTH).lined(),
    );
    figure.shade(place("M-7 -5 L0 -7 L0 10 Q-8 5 -7 -5 Z"), 1);
    figure.shade(place("M-7 2 L0 7 L7 2 Q5 8 0 10.5 Q-5 8 -7 2 Z"), 1);
}

/// Shades a heap of plates as one dome, round `center`.
fn round_off(figure: &mut Figure, center: Joint, radius: i32) {
    for lit in [radius, radius * 5 / 4] {
        let light = Shape::circle(center.go(-radius / 3, -radius / 3), lit);
        figure.shade(Shape::circle(center, radius * 3 / 2).minus(light), -1);
    }
}

/// A crystal, which points up from `root`.
fn crag(figure: &mut Figure, root: Joint, size: f64) {
    let place = |path| Shape::path(path).scaled(size, size).on(root);
    let shard = place("M-6 4 L-6 -8 L0 -17 L6 -7 L6 4 Z");
    figure.part(shard, Paint::flat(JADE).lined());
    // Its facets are flat colours, so that it still shines in the shell's shadow.
    figure.part(place("M-6 4 L-6 -8 L0 -17 L-2 -7 V4 Z"), JADE.at(3));
    figure.part(place("M-2 4 V-7 L0 -17 L3 -7 V4 Z"), JADE.at(2));
    figure.part(place("M3 4 V-7 L0 -17 L6 -7 V4 Z"), JADE.at(1));
}

/// The crystals that grow from its back.
fn ridge(figure: &mut Figure, body: Joint) {
    for (tilt, size) in [
        (-64, 0.8),
        (62, 0.8),
        (-46, 1.1),
        (44, 1.25),
        (12, 0.9),
        (27, 0.8),
        (-8, 1.0),
        (-25, 1.4),
    ] {
        crag(figure, body.turn(tilt).go(0, -34), size);
    }
}

fn moss(figure: &mut Figure, at: Joint) {
    let tuft = "M-9 0 Q-7 -6 0 -5 Q8 -6 9 0 L7 4 L5 1 L2 6 L0 1 L-4 4 L-6 1 Z";
    figure.part(Shape::path(tuft).on(at), MOSS);
}

fn claws(figure: &mut Figure, paw: Joint, length: i32) {
    for x in [-6, 6, 0] {
        let claw = Shape::stroke([(x, 0), (x + x / 5, length / 2), (x, length)], 3, 0.8);
        figure.part(claw.on(paw), HORN);
    }
}

fn leg(figure: &mut Figure, hip: (i32, i32), (x, y): (i32, i32), paint: Paint) {
    figure.part(
        Shape::limb(hip, 11, (x, y - 2), 7).plus(Shape::rounded((x - 9, y - 3), 18, 9, 4)),
        paint,
    );
    for toe in [x - 5, x, x + 5] {
        figure.part(Shape::limb((toe, y + 3), 2.2, (toe, y + 6), 1.2), HORN);
    }
}

fn legs(figure: &mut Figure, stride: i32) {
    for side in SIDES {
        leg(
            figure,
            (13 * side, 22),
            (14 * side, 38 - lift(stride, side)),
            Paint::round(EARTH).lighter().lined(),
        );
    }
}

fn arm(figure: &mut Figure, shoulder: Joint, paw: Joint, elbow: Joint) {
    let limb = Shape::limb(shoulder, 11, elbow, 9).plus(Shape::limb(elbow, 9, paw, 11));
    figure.part(limb, FLESH);
    claws(figure, paw.go(0, 5), 13);
    plate(figure, elbow.go(0, 4), 1.0);
    plate(figure, shoulder.go(0, 8), 1.15);
    plate(figure, shoulder.go(0, -3), 1.4);
}

fn arms(figure: &mut Figure, body: Joint, stride: i32) {
    for side in SIDES {
        let shoulder = body.go(32 * side, -12).turn(-24 * side);
        let paw = Joint::at(37 * side, 26 - lift(stride, -side) * 3 / 2);
        arm(figure, shoulder, paw, body.go(42 * side, 7));
    }
}

fn front(figure: &mut Figure, stride: i32) {
    let body = torso(stride);
    ridge(figure, body);
    figure.part(Shape::path(DOME).on(body), Paint::round(EARTH).darker());
    for tilt in [-52, 52, -26, 26, 0] {
        plate(figure, body.turn(tilt).go(0, -28).turn(180), 0.9);
    }
    legs(figure, stride);
    figure.part(Shape::ellipse((0, 10), 24, 22).on(body), FLESH.darker());
    for (y, reach) in [(26, 13), (20, 19), (13, 22)] {
        let band = Shape::stroke([(-reach, y - 4), (0, y + 3), (reach, y - 4)], 3.2, 3.2);
        figure.part(band.on(body), FLESH.shadowless());
    }

    arms(figure, body, stride);
    moss(figure, body.go(-33, -21).turn(-20));
    collar(figure, body.go(0, 14), 17, JADE);
    face(figure, body.go(0, 14), stride);
}

fn face(figure: &mut Figure, neck: Joint, _stride: i32) {
    let head = neck.go(0, -22);
    let skull = "M0 -18 Q21 -18 20 0 Q19 18 0 19 Q-19 18 -20 0 Q-21 -18 0 -18 Z";
    figure.part(Shape::path(skull).on(head), FLESH.lighter());
    figure.part(
        Shape::path("M-13 11 Q0 8 13 11 Q0 21 -13 11 Z").on(head),
        INK,
    );
    for side in SIDES {
        eye(figure, head.go(10 * side, -2), side, 0.9, JADE);
        let tusk = Shape::stroke(
            [(11 * side, 14), (20 * side, 11), (24 * side, -2)],
            3.4,
            0.8,
        );
        figure.part(tusk.on(head), HORN);
    }
    figure.part(
        Shape::ellipse((0, 7), 7.5, 4.5).on(head),
        Paint::round(SKIN).darker().lined(),
    );
    figure.mark(Shape::ellipse((3.5, 7), 1.4, 2).symmetric(0).on(head), INK);
    let helm = Shape::path("M-21 -8 L-16 -19 L0 -22 L16 -19 L21 -8 L16 -9 L0 -1 L-16 -9 Z");
    figure.part(helm.on(head), PLATE.darker());
    figure.part(Shape::limb((0, -10), 4.5, (0, -27), 0.8).on(head), HORN);
}

fn back(figure: &mut Figure, stride: i32) {
    let body = torso(stride);
    arms(figure, body, stride);
    legs(figure, stride);
    ridge(figure, body);
    figure.part(Shape::path(DOME).on(body), Paint::round(EARTH).darker());
    for (y, size) in [(44, 0.7), (37, 0.9), (28, 1.1)] {
        plate(figure, Joint::at(stride * (y - 24) / 3, y), size);
    }
    for (y, count) in [(17, 4), (6, 5), (-5, 4), (-16, 5), (-27, 4)] {
        for i in 0..count {
            let x: i32 = (2 * i - count + 1) * (if y < -10 { 13 } else { 15 }) / 2;
            plate(figure, body.go(x, y + x.abs() / 9).turn(-x / 2), 1.0);
        }
    }
    round_off(figure, body, 36);
    for (x, y, tilt) in [(-9, -12, -24), (2, -11, 26), (-4, -9, 0)] {
        crag(figure, body.go(x, y).turn(tilt), 0.7);
    }
    moss(figure, body.go(-4, -5));
    moss(figure, body.go(17, -26));
}

fn side(figure: &mut Figure, stride: i32) {
    let body = Joint::at(-6, 2 * stride.abs() - 1);
    leg(figure, (-16, 18), (-15 + 9 * stride, 35), FLESH.darker());
    let far_paw = Joint::at(22 - 9 * stride, 28);
    figure.part(Shape::limb((14, 0), 9, far_paw, 9), FLESH.darker());
    claws(figure, far_paw.go(0, 4).turn(-25), 11);
    for (x, y, size) in [(-52, 27, 0.7), (-47, 22, 0.9), (-39, 16, 1.1)] {
        plate(
            figure,
            Joint::at(x, y + stride * (x + 39) / 5).turn(60),
            size,
        );
    }
    leg(
        figure,
        (-22, 18),
        (-23 - 9 * stride, 37),
        Paint::round(EARTH).lighter().lined(),
    );
    ridge(figure, body.turn(-16));
    let dome = Shape::path("M-36 20 Q-44 -36 2 -38 Q38 -36 32 12 Q0 28 -36 20 Z");
    figure.part(dome.on(body), Paint::round(EARTH).darker());
    for (x, top, count) in [
        (-28, -10, 3),
        (-17, -23, 4),
        (-5, -28, 4),
        (7, -29, 4),
        (19, -23, 3),
    ] {
        for i in (0..count).rev() {
            plate(figure, body.go(x, top + 12 * i).turn(65 - 12 * i), 1.0);
        }
    }
    round_off(figure, body.go(0, -6), 38);
    moss(figure, body.go(-10, -30).turn(-15));
    let head = body.go(37, -4);
    figure.part(
        Shape::stroke([(-8, -13), (-13, 2), (-5, 17)], 3, 3).on(head),
        GOLD,
    );
    let skull = Shape::path("M-10 -10 Q6 -20 15 -4 L25 2 Q27 12 18 13 Q0 22 -10 10 Z");
    figure.part(skull.on(head), FLESH.lighter());
    figure.shade(Shape::line([(4, 9), (13, 10), (23, 9)]).on(head), -2);
    figure.part(
        Shape::ellipse((23, 5), 3, 5).on(head),
        Paint::round(SKIN).darker().lined(),
    );
    eye(figure, head.go(6, -2), -1, 0.85, JADE);
    let helm = Shape::path("M-13 -4 L-11 -17 L4 -19 L15 -8 L15 -2 L-1 -9 Z");
    figure.part(helm.on(head), PLATE.darker());
    let horn = Shape::stroke([(7, -12), (14, -19), (16, -29)], 4.5, 0.8);
    let tusk = Shape::stroke([(7, 12), (14, 9), (17, -1)], 3, 0.8);
    figure.part(horn.plus(tusk).on(head), HORN);
    let paw = Joint::at(12 + 10 * stride, 27).turn(-20);
    arm(figure, body.go(12, -6), paw, body.go(10 + 4 * stride, 12));
}

/// A boulder of overlapping plates, studded with crystals.
fn ball(figure: &mut Figure, spin: f64) {
    for spoke in spokes(4, spin) {
        crag(figure, spoke.go(0, -22).turn(-14), 1.0);
        crag(figure, spoke.turn(45).go(0, -22).turn(-14), 0.65);
    }
    figure.part(Shape::circle((0, 0), 25), Paint::round(EARTH).darker());
    for spoke in spokes(8, spin * 2.0) {
        plate(figure, spoke.go(0, -18).turn(80), 0.95);
    }
    for spoke in spokes(4, spin) {
        plate(figure, spoke.go(0, -8).turn(80), 0.85);
    }
    round_off(figure, Joint::at(0, 0), 24);
    figure.part(
        Shape::star((0, 0), 4, 3.5, 6).on(Joint::at(0, 0).turn(90.0 * spin)),
        Paint::glow(JADE).lined(),
    );
}
