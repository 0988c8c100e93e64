//! Keeps threats from hiding each other.

use vblank_kit::prelude::*;

/// A minion gives way by no more than this at a time, so that it is never seen to jump.
const MOST_GIVE: i32 = 4;

/// The places that other threats take up in this frame, and that minions keep out of.
#[derive(Data, Default)]
pub struct Crowd {
    taken: Pool<Circle, 13>,
}

#[cart]
impl Crowd {
    pub fn add(&mut self, center: Vec2, radius: impl Scalar) {
        self.taken.push(Circle::new(center, radius));
    }

    /// How a minion of this radius should move, if it is in the way of one of them.
    pub fn way_out(&self, pos: Vec2, radius: i32) -> Option<Vec2> {
        for place in &self.taken {
            let spacing = place.radius + radius;
            if pos.near(place.center, spacing) {
                let push = overlap(place.center, pos, spacing.floor())?;
                return Some(push.limited(MOST_GIVE));
            }
        }
        None
    }
}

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
