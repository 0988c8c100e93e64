//! Beams: lines with thickness.
//!
//! Two convex shapes that do not cross are nearest at a corner of one of them. So each test here
//! looks for a crossing, and then measures from corners.

use super::circle::{combined, reach};
use super::{Circle, Hits, Swept};
use crate::math::{Angle, Fx, Rect, Scalar, Vec2, Wide};
use crate::{Data, cart};

/// A thick line with round ends: every point nearer than `radius` to the line between two points.
#[derive(Data, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Beam {
    /// One end.
    pub from: Vec2,
    /// The other end.
    pub to: Vec2,
    /// Half of its width, which must not be negative.
    pub radius: Fx,
}

#[cart]
impl Beam {
    /// The beam between two points.
    #[inline(always)]
    pub fn new(from: Vec2, to: Vec2, radius: impl Scalar) -> Beam {
        let radius = radius.to_fx();
        Beam { from, to, radius }
    }

    /// The beam that shines from a point in a direction.
    #[inline(always)]
    pub fn shining(from: Vec2, angle: Angle, length: impl Scalar, radius: impl Scalar) -> Beam {
        Beam::new(from, from + Vec2::polar(angle, length), radius)
    }

    /// Whether the point is inside, and not on the edge.
    pub fn contains(self, point: Vec2) -> bool {
        let radius = reach(self.radius).to_bits() as u32;
        point.within(self.from, radius) || point.within(self.to, radius) || self.flanks(point)
    }

    /// Whether the point is inside the straight part, between the round ends.
    pub(super) fn flanks(self, point: Vec2) -> bool {
        let (along, offset) = (self.to - self.from, point - self.from);
        let (length_squared, progress) = (along.wide_dot(along), along.wide_dot(offset));
        // The distance from the line is the cross product over the length. Squares avoid the root.
        let side = along.wide_cross(offset).abs();
        let radius = reach(self.radius).to_bits();
        let close =
            Wide::product_is_below(side, side, Wide::product(radius, radius), length_squared);
        // No early answer: a proof charges for the whole test whether or not it is run.
        progress.is_positive() & progress.is_below(length_squared) & close
    }

    /// Whether the centre lines cross, each with an end on either side of the other.
    pub(super) fn crosses(self, other: Beam) -> bool {
        self.parts(other.from, other.to) & other.parts(self.from, self.to)
    }

    #[inline(always)]
    fn parts(self, first: Vec2, second: Vec2) -> bool {
        // An end that lies on the line counts as on one side. Either answer is right then, as that
        // end is measured anyway.
        let along = self.to - self.from;
        let first_side = along.wide_cross(first - self.from).is_negative();
        first_side != along.wide_cross(second - self.from).is_negative()
    }
}

#[cart]
impl Hits<Circle> for Beam {
    #[inline(always)]
    fn hits(self, other: Circle) -> bool {
        Beam::new(self.from, self.to, combined(self.radius, other.radius)).contains(other.center)
    }
}

#[cart]
impl Hits<Beam> for Beam {
    fn hits(self, other: Beam) -> bool {
        let radius = combined(self.radius, other.radius);
        let this = Beam::new(self.from, self.to, radius);
        let that = Beam::new(other.from, other.to, radius);
        this.crosses(that)
            || this.contains(that.from)
            || this.contains(that.to)
            || that.flanks(this.from)
            || that.flanks(this.to)
    }
}

#[cart]
impl Hits<Rect> for Beam {
    fn hits(self, other: Rect) -> bool {
        let path = Swept {
            rect: Rect::around(self.from, Vec2::ZERO),
            by: self.to - self.from,
        };
        let (leftmost, rightmost) = path.outermost(other);
        let all_on_the_left = !path.by.wide_cross(rightmost - self.from).is_positive();
        let nearest = if all_on_the_left { rightmost } else { leftmost };
        path.hits(other)
            || Circle::new(self.from, self.radius).hits(other)
            || Circle::new(self.to, self.radius).hits(other)
            || self.flanks(nearest)
    }
}
