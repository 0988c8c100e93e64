//! Boxes that move by themselves, and carry or push what they meet.

use crate::math::{Rect, Vec2};
use crate::{Data, cart};

/// A lift, a swinging plank, a stamping block or a door: a box in the way of a
/// [`Mover`](super::Mover), which need not keep to the grid or keep still.
#[derive(Data, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Platform {
    /// Where it is now.
    pub rect: Rect,
    /// How far it has moved in this frame.
    pub moved: Vec2,
    /// Whether only its top edge stops anything, and only from above.
    pub one_way: bool,
}

#[cart]
impl Platform {
    /// A platform that is solid on every side.
    #[inline(always)]
    pub const fn solid(rect: Rect) -> Platform {
        Platform {
            rect,
            moved: Vec2::ZERO,
            one_way: false,
        }
    }

    /// A platform that can be jumped through from below.
    #[inline(always)]
    pub const fn one_way(rect: Rect) -> Platform {
        Platform {
            rect,
            moved: Vec2::ZERO,
            one_way: true,
        }
    }

    /// Puts its top left corner here. A platform that has moved needs this in every frame, even
    /// one in which it stays where it is, and before anything that may ride it moves.
    #[inline(always)]
    pub fn move_to(&mut self, pos: Vec2) {
        self.moved = pos - self.rect.pos;
        self.rect.pos = pos;
    }
}
