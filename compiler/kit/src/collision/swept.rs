//! Boxes in motion.

use super::{Arrival, Hits};
use crate::math::{Fx, Rect, Vec2, Wide};
use crate::{Data, cart};

/// All that a box passes over in one straight move. It [`Hits`] a [`Rect`], and is the cheapest
/// test for a fast shot. A box with no area hits another only by moving across it.
#[derive(Data, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Swept {
    /// The box before it moves.
    pub rect: Rect,
    /// The move.
    pub by: Vec2,
}

#[cart]
impl Rect {
    /// All that the box passes over as it moves. Test this for a fast shot, and it cannot jump a
    /// thin target.
    #[inline(always)]
    pub fn swept(self, by: Vec2) -> Swept {
        Swept { rect: self, by }
    }
}

#[cart]
impl Swept {
    /// When it reaches a box, if it [`hits`](Hits::hits) it. With this for its test,
    /// [`strike`](crate::Pool::strike) knows which target is in front.
    #[inline(always)]
    pub fn arrival(self, target: Rect) -> Option<Arrival> {
        if !self.hits(target) {
            return None;
        }
        let (me, by) = (self.rect, self.by);
        let across = if by.x < Fx::ZERO {
            me.left() - target.right()
        } else {
            target.left() - me.right()
        };
        let down = if by.y < Fx::ZERO {
            me.top() - target.bottom()
        } else {
            target.top() - me.bottom()
        };
        // The time at which each gap closes, multiplied by both parts of the move.
        let time = |gap: Fx, other: Fx| {
            Wide::product(
                gap.to_bits(),
                other.to_bits().abs() | (other == Fx::ZERO) as i32,
            )
        };
        let (side, top) = (time(across, by.y), time(down, by.x));
        Some(Arrival(if side.is_below(top) { top } else { side }))
    }

    /// The corners of `target` that lie furthest to the left and to the right of the way ahead.
    #[inline(always)]
    pub(super) fn outermost(self, target: Rect) -> (Vec2, Vec2) {
        let (left_x, right_x) = if self.by.y > Fx::ZERO {
            (target.right(), target.left())
        } else {
            (target.left(), target.right())
        };
        let (left_y, right_y) = if self.by.x > Fx::ZERO {
            (target.top(), target.bottom())
        } else {
            (target.bottom(), target.top())
        };
        (Vec2::new(left_x, left_y), Vec2::new(right_x, right_y))
    }
}

#[cart]
impl Hits<Rect> for Swept {
    #[inline(always)]
    fn hits(self, other: Rect) -> bool {
        // With the target grown by the box, the box is a point that starts at the origin.
        let target = Rect {
            pos: other.pos - self.rect.pos - self.rect.size,
            size: other.size + self.rect.size,
        };
        let (leftmost, rightmost) = self.outermost(target);
        let in_the_way = self.by.wide_cross(leftmost).is_negative()
            & self.by.wide_cross(rightmost).is_positive();
        (in_the_way || (self.by == Vec2::ZERO && (self.rect.has_area() || other.has_area())))
            && target.left() < self.by.x.max(0)
            && target.right() > self.by.x.min(0)
            && target.top() < self.by.y.max(0)
            && target.bottom() > self.by.y.min(0)
    }
}
