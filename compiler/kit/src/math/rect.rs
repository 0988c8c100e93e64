//! Upright boxes.

use super::{Fx, Scalar, Vec2, vec2, xy};
use crate::{Data, cart};

/// An upright box. It includes its top and left edges, and not its bottom and right ones.
///
/// ```
/// # use vblank_kit::prelude::*;
/// let door = Rect::standing(xy(50, 100), xy(16, 32));
/// assert_eq!(door, Rect::new(42, 68, 16, 32));
/// assert!(door.contains(xy(42, 68)) && !door.hits(door.moved(xy(16, 0))));
/// ```
#[derive(Data, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Rect {
    /// The top left corner.
    pub pos: Vec2,
    /// The width and height, which must not be negative.
    pub size: Vec2,
}

#[cart]
impl Rect {
    /// A box of whole pixels, from its top left corner and its size.
    #[inline(always)]
    pub const fn new(x: i32, y: i32, width: i32, height: i32) -> Rect {
        Rect {
            pos: xy(x, y),
            size: xy(width, height),
        }
    }

    /// The box of this size whose centre is here.
    #[inline(always)]
    pub fn around(center: Vec2, size: Vec2) -> Rect {
        let pos = center - Rect::half(size);
        Rect { pos, size }
    }

    /// The box of this size whose bottom edge has its middle here.
    #[inline(always)]
    pub fn standing(feet: Vec2, size: Vec2) -> Rect {
        let pos = feet - Vec2::new(Rect::half(size).x, size.y);
        Rect { pos, size }
    }

    /// The x of the left edge.
    #[inline(always)]
    pub const fn left(self) -> Fx {
        self.pos.x
    }

    /// The y of the top edge.
    #[inline(always)]
    pub const fn top(self) -> Fx {
        self.pos.y
    }

    /// The x of the right edge.
    #[inline(always)]
    pub const fn right(self) -> Fx {
        Fx::from_bits(self.pos.x.to_bits() + self.size.x.to_bits())
    }

    /// The y of the bottom edge.
    #[inline(always)]
    pub const fn bottom(self) -> Fx {
        Fx::from_bits(self.pos.y.to_bits() + self.size.y.to_bits())
    }

    /// The centre.
    #[inline(always)]
    pub fn center(self) -> Vec2 {
        self.pos + Rect::half(self.size)
    }

    /// The middle of the bottom edge.
    #[inline(always)]
    pub fn feet(self) -> Vec2 {
        Vec2::new(self.center().x, self.bottom())
    }

    /// The corners, clockwise from the top left.
    #[inline(always)]
    pub fn corners(self) -> [Vec2; 4] {
        [
            self.pos,
            Vec2::new(self.right(), self.top()),
            self.pos + self.size,
            Vec2::new(self.left(), self.bottom()),
        ]
    }

    /// The same box somewhere else.
    #[inline(always)]
    pub fn moved(self, by: Vec2) -> Rect {
        Rect {
            pos: self.pos + by,
            size: self.size,
        }
    }

    /// The box with `margin` added on every side. A negative margin shrinks it, as far as its
    /// centre.
    #[inline(always)]
    pub fn grown(self, margin: impl Scalar) -> Rect {
        let size = self.size + vec2(margin, margin) * 2;
        Rect::around(self.center(), Vec2::new(size.x.max(0), size.y.max(0)))
    }

    /// Whether the point is inside.
    #[inline(always)]
    pub fn contains(self, point: Vec2) -> bool {
        // As unsigned numbers, offsets before the box are beyond it too.
        let across = point.x.to_bits().wrapping_sub(self.pos.x.to_bits()) as u32;
        let down = point.y.to_bits().wrapping_sub(self.pos.y.to_bits()) as u32;
        across < self.size.x.to_bits() as u32 && down < self.size.y.to_bits() as u32
    }

    /// Whether the point is inside or on any edge. What culls by this treats all sides alike.
    #[inline(always)]
    pub(crate) fn covers(self, point: Vec2) -> bool {
        let across = point.x.to_bits().wrapping_sub(self.pos.x.to_bits()) as u32;
        let down = point.y.to_bits().wrapping_sub(self.pos.y.to_bits()) as u32;
        across <= self.size.x.to_bits() as u32 && down <= self.size.y.to_bits() as u32
    }

    #[inline(always)]
    pub(crate) fn has_area(self) -> bool {
        self.size.x != Fx::ZERO && self.size.y != Fx::ZERO
    }

    /// The nearest point to `point` that is inside the box or on its edge.
    #[inline(always)]
    pub fn clamp(self, point: Vec2) -> Vec2 {
        Vec2 {
            x: point.x.min(self.right()).max(self.left()),
            y: point.y.min(self.bottom()).max(self.top()),
        }
    }

    #[inline(always)]
    fn half(size: Vec2) -> Vec2 {
        Vec2 {
            x: Fx::from_bits(size.x.to_bits() >> 1),
            y: Fx::from_bits(size.y.to_bits() >> 1),
        }
    }
}
