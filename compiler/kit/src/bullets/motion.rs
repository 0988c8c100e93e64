//! Movement by velocity.

use crate::math::{Fx, Rect, Scalar, Vec2};
use crate::{Data, cart};

/// A place and a velocity: the state of whatever drifts, falls or bounces.
///
/// ```
/// # use vblank_kit::prelude::*;
/// let mut ball = Motion::new(xy(98, 50), xy(4, 0));
/// ball.advance();
/// assert!(ball.bounce(Rect::new(0, 0, 100, 100)));
/// assert_eq!(ball, Motion::new(xy(98, 50), xy(-4, 0)));
/// ```
#[derive(Data, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Motion {
    /// Where it is.
    pub pos: Vec2,
    /// How far it moves in a frame.
    pub vel: Vec2,
}

#[cart]
impl Motion {
    /// Something here that moves so.
    #[inline(always)]
    pub const fn new(pos: Vec2, vel: Vec2) -> Motion {
        Motion { pos, vel }
    }

    /// A throw that reaches `target` after `frames`, if each is a [`fall`](Self::fall) with this
    /// gravity that stays under its top speed, and then an [`advance`](Self::advance). Faults if
    /// `frames` is 0.
    #[track_caller]
    pub fn lobbed(pos: Vec2, target: Vec2, gravity: impl Scalar, frames: i32) -> Motion {
        let lift = gravity.to_fx() * (frames + 1) / 2;
        Motion::new(pos, (target - pos) / frames - Vec2::new(Fx::ZERO, lift))
    }

    /// Moves on by a frame.
    #[inline(always)]
    pub fn advance(&mut self) {
        self.pos += self.vel;
    }

    /// Gains `gravity` of downward speed, up to `top_speed`.
    #[inline(always)]
    pub fn fall(&mut self, gravity: impl Scalar, top_speed: impl Scalar) {
        self.vel.y = (self.vel.y + gravity.to_fx()).min(top_speed);
    }

    /// Loses this share of its speed, and so in time comes to a dead stop.
    #[inline(always)]
    pub fn drag(&mut self, share: Fx) {
        self.vel *= Fx::ONE - share;
    }

    /// Reflects off any of the walls that it is flying out through, and says whether it did. A
    /// corner is one bounce, and what is flying in from outside is left alone.
    #[inline(always)]
    pub fn bounce(&mut self, walls: Rect) -> bool {
        let across = reflect(
            &mut self.pos.x,
            &mut self.vel.x,
            walls.left(),
            walls.right(),
        );
        let down = reflect(
            &mut self.pos.y,
            &mut self.vel.y,
            walls.top(),
            walls.bottom(),
        );
        across | down
    }
}

#[cart]
#[inline(always)]
fn reflect(place: &mut Fx, speed: &mut Fx, least: Fx, most: Fx) -> bool {
    let inside = if *place < least && *speed < Fx::ZERO {
        (least + (least - *place)).min(most)
    } else if *place > most && *speed > Fx::ZERO {
        (most - (*place - most)).max(least)
    } else {
        return false;
    };
    *place = inside;
    *speed = -*speed;
    true
}
