//! Keeps minions of a kind from hiding each other.

use vblank_kit::prelude::*;

/// How far `other` must move to be `spacing` from `one`, if it is nearer than that.
#[cart]
pub fn overlap(one: Vec2, other: Vec2, spacing: i32) -> Option<Vec2> {
    let apart = other - one;
    if apart.x.abs() >= spacing || apart.y.abs() >= spacing || apart.length() >= spacing {
        None
    } else if apart == Vec2::ZERO {
        Some(xy(spacing, 0))
    } else {
        // A little further, so that rounding does not leave them touching.
        Some(apart.with_length(Fx::HALF + spacing) - apart)
    }
}
