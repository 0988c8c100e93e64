//! Earth's pet: a hunched, tusked pangolin, plated in stone, that walks on its claws.

use super::{Poses, SIDES, collar, eye, lift, spokes, torso};
use crate::art::colors::{EARTH, GOLD, HIDE, INK, IVORY, JADE, MOSS};
use vblank_kit::prelude::*;

pub const POSES: Poses = Poses {
    front,
    side,
    back,
    ball,
    iris: JADE,
    coat: EARTH,
};

const PLATE: Paint = Paint::bevel(EARTH, 2).lined();
const FLESH: Paint = Paint::round(HIDE).lined();
const HORN: Paint = Paint::round(IVORY).lined();
const DOME: &str = "M-36 22 Q-46 -38 0 -38 Q46 -38 36 22 Q0 36 -36 22 Z";

/// One scale, which points down from `root`.
fn plate(figure: &mut Figure, root: Joint, size: f64) {
    let place = |path| Shape::path(path).scaled(size, size).on(root);
    figure.part(place("M-8 -6 L0 -8 L8 -6 L8 3 L0 11 L-8 3 Z"), PLATE);
    figure.shade(place("M-7 -5 L0 -7 L0 9 L-7 3 Z"), 1);
}

/// A shard of rock, which points up from `root`.
fn crag(figure: &mut Figure, root: Joint, size: f64, ramp: Ramp) {
    let place = |path| Shape::path(path).scaled(size, size).on(root);
    let shard = place("M-6 4 L-6 -8 L0 -17 L6 -7 L6 4 Z");
    figure.part(shard, Paint::flat(ramp).lined());
    figure.shade(place("M-6 4 L-6 -8 L0 -17 L-1 4 Z"), 1);
    figure.shade(place("M3 4 L3 -6 L0 -17 L6 -7 L6 4 Z"), -1);
}

fn ridge(figure: &mut Figure, body: Joint) {
    for tilt in [-66, 66, -44, 44, -22, 22, 0] {
        let (size, ramp) = match tilt {
            -22 | 44 => (1.1, JADE),
            _ => (0.95, EARTH),
        };
        crag(figure, body.turn(tilt).go(0, -35), size, ramp);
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

fn legs(figure: &mut Figure, stride: i32) {
    for side in SIDES {
        let paw = Joint::at(14 * side, 35 - lift(stride, side));
        figure.part(Shape::limb((13 * side, 20), 11, paw, 8), FLESH.darker());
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
    figure.part(Shape::ellipse((0, 10), 24, 21).on(body), FLESH);
    for y in [16, 22] {
        figure.shade(Shape::line([(-17, y), (0, y + 4), (17, y)]).on(body), -1);
    }
    arms(figure, body, stride);
    moss(figure, body.go(-33, -21).turn(-20));
    collar(figure, body.go(0, 14), 17, JADE);
    let head = body.go(0, -8);
    let skull = "M0 -18 Q21 -18 20 0 Q19 18 0 19 Q-19 18 -20 0 Q-21 -18 0 -18 Z";
    figure.part(Shape::path(skull).on(head), FLESH);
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
    figure.part(Shape::ellipse((0, 7), 8, 5).on(head), FLESH.lighter());
    figure.mark(Shape::ellipse((3.5, 7), 1.4, 2).symmetric(0).on(head), INK);
    let helm = Shape::path("M-21 -8 L-16 -19 L0 -22 L16 -19 L21 -8 L16 -9 L0 -1 L-16 -9 Z");
    figure.part(helm.on(head), PLATE.lighter());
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
    moss(figure, body.go(14, -26));
    moss(figure, body.go(-20, -8));
}

fn side(figure: &mut Figure, stride: i32) {
    let body = Joint::at(-6, 2 * stride.abs() - 1);
    let hind = |step: i32| Shape::limb((-22, 16), 13, (-22 + 8 * step, 34), 8);
    figure.part(hind(stride).moved(6, -1), FLESH.darker());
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
    figure.part(hind(-stride), FLESH);
    claws(
        figure,
        Joint::at(-17 - 8 * stride, 37).turn(-70).go(2, 0),
        7,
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
    moss(figure, body.go(-10, -30).turn(-15));
    let head = body.go(37, -4);
    figure.part(
        Shape::stroke([(-8, -13), (-13, 2), (-5, 17)], 3, 3).on(head),
        GOLD,
    );
    let skull = Shape::path("M-10 -10 Q6 -20 15 -4 L25 2 Q27 12 18 13 Q0 22 -10 10 Z");
    figure.part(skull.on(head), FLESH);
    figure.shade(Shape::line([(4, 9), (13, 10), (23, 9)]).on(head), -2);
    figure.part(Shape::circle((22, 4), 1.4).on(head), INK);
    eye(figure, head.go(6, -2), -1, 0.85, JADE);
    let helm = Shape::path("M-13 -4 L-11 -17 L4 -19 L15 -8 L15 -2 L-1 -9 Z");
    figure.part(helm.on(head), PLATE.lighter());
    let horn = Shape::stroke([(7, -12), (14, -19), (16, -29)], 4.5, 0.8);
    let tusk = Shape::stroke([(7, 12), (14, 9), (17, -1)], 3, 0.8);
    figure.part(horn.plus(tusk).on(head), HORN);
    let paw = Joint::at(12 + 10 * stride, 27).turn(-20);
    arm(figure, body.go(12, -6), paw, body.go(10 + 4 * stride, 12));
}

/// A spiked boulder of overlapping plates.
fn ball(figure: &mut Figure, spin: f64) {
    for spoke in spokes(4, spin) {
        crag(figure, spoke.go(0, -22), 0.8, JADE);
        crag(figure, spoke.turn(45).go(0, -22), 0.7, EARTH);
    }
    figure.part(Shape::circle((0, 0), 25), EARTH);
    for spoke in spokes(8, spin * 2.0) {
        plate(figure, spoke.go(0, -17).turn(80), 0.95);
    }
    figure.part(Shape::circle((0, 0), 10), Paint::shiny(EARTH).lined());
    let shadow = Shape::circle((0, 0), 26).minus(Shape::circle((-5, -6), 26));
    figure.shade(shadow, -1);
}
