//! Scripts that move things.
//!
//! Each takes a step and then ends the frame, so one of 30 frames lasts as long as `wait(30)`.

use crate::math::{Ease, Fx, Scalar, Vec2};
use crate::{cart, frame};

/// Moves by `offset` in all, evenly over `frames`. With no frames it jumps.
///
/// It only adds to `pos`, so other moves made meanwhile are kept.
#[cart]
pub async fn glide(pos: &mut Vec2, offset: Vec2, frames: i32) {
    let mut done = Vec2::ZERO;
    for gone in 0..frames {
        let due = part_way(Vec2::ZERO, offset, Ease::Linear.progress(gone + 1, frames));
        *pos += due - done;
        done = due;
        frame().await;
    }
    *pos += offset - done;
}

#[cart]
fn part_way(start: Vec2, end: Vec2, progress: i32) -> Vec2 {
    Vec2 {
        x: Ease::blend(start.x, end.x, progress),
        y: Ease::blend(start.y, end.y, progress),
    }
}

/// Moves in a straight line to `target` over `frames`, paced by `ease`. With no frames it jumps.
#[cart]
pub async fn glide_to(pos: &mut Vec2, target: Vec2, frames: i32, ease: Ease) {
    let start = *pos;
    for gone in 0..frames {
        *pos = part_way(start, target, ease.progress(gone + 1, frames));
        frame().await;
    }
    *pos = target;
}

/// Moves straight to `target` at `speed` pixels a frame, for as long as that takes.
#[cart]
pub async fn travel_to(pos: &mut Vec2, target: Vec2, speed: impl Scalar) {
    while *pos != target {
        *pos = (*pos).toward(target, speed);
        frame().await;
    }
}

/// Changes a number to `target` over `frames`, paced by `ease`. With no frames it jumps.
#[cart]
pub async fn tween(value: &mut Fx, target: impl Scalar, frames: i32, ease: Ease) {
    let start = *value;
    for gone in 0..frames {
        *value = ease.between(start, target.to_fx(), gone + 1, frames);
        frame().await;
    }
    *value = target.to_fx();
}
