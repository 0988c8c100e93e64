//! The four pets' sheets. Each pet is drawn round (0, 0), the center of its hit box.

mod axolotl;
mod fox;
mod owl;
mod pangolin;

use super::colors::{GOLD, INK};
use vblank_kit::prelude::*;

const FRAME_SIZE: i32 = 128;
const WALK_MILLIS: u32 = 160;
const BALL_MILLIS: u32 = 80;

asset!(pub WATER_PET: Sheet = sheet(&axolotl::POSES));
asset!(pub EARTH_PET: Sheet = sheet(&pangolin::POSES));
asset!(pub FIRE_PET: Sheet = sheet(&fox::POSES));
asset!(pub ENERGY_PET: Sheet = sheet(&owl::POSES));

asset!(pub WATER_CUB: Sheet = cub(&axolotl::POSES));
asset!(pub EARTH_CUB: Sheet = cub(&pangolin::POSES));
asset!(pub FIRE_CUB: Sheet = cub(&fox::POSES));
asset!(pub ENERGY_CUB: Sheet = cub(&owl::POSES));

/// How to draw one pet. A walking pose takes its stride: -1, 0 or 1.
struct Poses {
    front: fn(&mut Figure, i32),
    side: fn(&mut Figure, i32),
    back: fn(&mut Figure, i32),
    /// The head from the front, about 22 pixels above the joint.
    face: fn(&mut Figure, Joint, i32),
    /// Takes how far through its spin it is, from 0 up to 1.
    ball: fn(&mut Figure, f64),
    iris: Ramp,
}

/// Sixteen frames in four rows: down, right, up and the ball. The first three rows each end with a
/// stage of curling up.
fn sheet(pet: &Poses) -> Frames {
    let mut frames = Vec::new();
    for (stage, view) in [pet.front, pet.side, pet.back].into_iter().enumerate() {
        frames.extend([-1, 0, 1].map(|stride| framed(|figure| view(figure, stride))));
        frames.push(framed(|figure| curling(figure, pet, stage)));
    }
    frames.extend(poses(4, |spin| framed(|figure| (pet.ball)(figure, spin))));
    Frames::from(frames)
        .tag("down", WALK_MILLIS, [0, 1, 2, 1])
        .tag("right", WALK_MILLIS, [4, 5, 6, 5])
        .tag("up", WALK_MILLIS, [8, 9, 10, 9])
        .tag("rest", WALK_MILLIS, [2])
        .tag("roll", BALL_MILLIS, [12, 13, 14, 15])
        .tag("curl", BALL_MILLIS, [1, 3, 7, 11])
        .once()
        .tag("uncurl", BALL_MILLIS, [11, 7, 3, 1])
        .once()
}

/// The pet at half its size.
fn cub(pet: &Poses) -> Frames {
    let walk = |view: fn(&mut Figure, i32)| {
        [-1, 0, 1, 0].map(|stride| {
            framed(|figure| {
                view(figure, stride);
                figure.stretch((0, 0), 0.5, 0.5);
            })
        })
    };
    Frames::new()
        .animation("down", WALK_MILLIS, walk(pet.front))
        .animation("right", WALK_MILLIS, walk(pet.side))
}

fn framed(pose: impl FnOnce(&mut Figure)) -> Picture {
    let mut figure = Figure::new(FRAME_SIZE, FRAME_SIZE);
    pose(&mut figure);
    let center = Point::new(FRAME_SIZE / 2, FRAME_SIZE / 2);
    figure.warp(|point| point + center).picture()
}

/// A crouch, then a head sinking into a ball, then a ball with the eyes still showing.
fn curling(figure: &mut Figure, pet: &Poses, stage: usize) {
    match stage {
        0 => {
            (pet.front)(figure, 0);
            figure.stretch((0, 36), 1.02, 0.8);
        }
        1 => {
            (pet.ball)(figure, 0.5);
            figure.stretch((0, -12), 1.4, 1.4);
            (pet.face)(figure, Joint::at(0, 21), 0);
            figure.stretch((0, 0), 0.88, 0.88);
        }
        _ => {
            (pet.ball)(figure, 0.0);
            figure.part(Shape::path("M-20 0 Q0 -17 20 0 Q0 16 -20 0 Z"), INK);
            for side in SIDES {
                eye(figure, (8 * side, 0), side, 0.85, pet.iris);
            }
            figure.stretch((0, 0), 1.08, 0.96);
        }
    }
}

/// Left and right, as factors for x.
const SIDES: [i32; 2] = [-1, 1];

/// How far the foot on one side is off the ground.
fn lift(stride: i32, side: i32) -> i32 {
    if stride == side { 5 } else { 0 }
}

/// Where the upper body is: it rises between steps, and rolls over the planted foot.
fn torso(stride: i32) -> Joint {
    Joint::at(-stride, 2 * stride.abs() - 1).turn(-2 * stride)
}

/// A scowling eye, whose outer corner is toward `side`.
fn eye(figure: &mut Figure, center: impl Into<Point>, side: i32, size: f64, iris: Ramp) {
    let center = center.into();
    let place = |shape: Shape| {
        shape
            .scaled(size * f64::from(side), size)
            .moved(center.x, center.y)
    };
    figure.part(place(Shape::path("M-7 0 L7 -7 Q9 5 0 5 Q-5 5 -7 0 Z")), INK);
    let ball = Shape::path("M-5 1 L6 -4 Q6.5 4 0 4 Q-3 4 -5 1 Z");
    figure.part(place(ball), iris.at(3));
    figure.mark(place(Shape::rect((-8, 2.5), 16, 3)), iris.at(2));
    figure.mark(place(Shape::ellipse((0, 0), 1.6, 3.4)), INK);
    figure.mark(place(Shape::circle((3.5, -1), 1.2)), Color::WHITE);
}

/// Every pet wears its wizard's collar and gem.
fn collar(figure: &mut Figure, throat: Joint, reach: i32, gem: Ramp) {
    let band = Shape::stroke([(-reach, -5), (0, 0), (reach, -5)], 2.5, 2.5);
    figure.part(band.on(throat), Paint::shiny(GOLD).lined());
    let setting = Shape::path("M0 -3 L6 4 L0 12 L-6 4 Z");
    figure.part(setting.on(throat), Paint::bevel(GOLD, 1).lined());
    let stone = Shape::path("M0 0 L3.5 4 L0 9 L-3.5 4 Z");
    figure.part(stone.on(throat), Paint::glow(gem));
}

/// Joints spaced evenly round a ball. As `spin` goes from 0 to 1, each turns to the next one's place.
fn spokes(count: i32, spin: f64) -> impl Iterator<Item = Joint> {
    (0..count).map(move |i| Joint::at(0, 0).turn((f64::from(i) + spin) * 360.0 / f64::from(count)))
}
