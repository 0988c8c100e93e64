//! Convex polygons.

use super::circle::reach;
use super::{Beam, Circle, Hits};
use crate::math::{Angle, Rect, Vec2, Wide};
use crate::{Data, cart};

/// A convex polygon.
#[derive(Data, Clone, Copy, Debug, PartialEq, Eq)]
pub struct Polygon<const N: usize> {
    /// Its corners, in order either way round. Some may be the same.
    pub corners: [Vec2; N],
}

impl<const N: usize> Default for Polygon<N> {
    fn default() -> Self {
        Polygon::new([Vec2::ZERO; N])
    }
}

#[cart]
impl<const N: usize> Polygon<N> {
    /// The polygon with these corners, in order either way round.
    #[inline(always)]
    pub const fn new(corners: [Vec2; N]) -> Polygon<N> {
        Polygon { corners }
    }

    /// The polygon turned clockwise about the origin, and then moved so that the origin is at
    /// `pos`: a hit box that tilts with its sprite.
    pub fn placed(self, pos: Vec2, angle: Angle) -> Polygon<N> {
        let mut corners = self.corners;
        for corner in corners.iter_mut() {
            *corner = pos + corner.rotated(angle);
        }
        Polygon { corners }
    }

    /// Whether the point is inside or on the edge. A polygon with no area contains nothing.
    pub fn contains(&self, point: Vec2) -> bool {
        let (mut on_a_left, mut on_a_right) = (false, false);
        self.for_each_edge(|from, to| {
            let side = (to - from).wide_cross(point - from);
            on_a_left |= side.is_negative();
            on_a_right |= side.is_positive();
        });
        on_a_left != on_a_right
    }

    #[inline(always)]
    pub(super) fn for_each_edge(&self, mut visit: impl FnMut(Vec2, Vec2)) {
        let mut from = self.corners[N - 1];
        for to in self.corners.iter() {
            visit(from, *to);
            from = *to;
        }
    }

    /// Twice the area, and negative if the corners run anticlockwise.
    pub(super) fn signed_area(&self) -> Wide {
        let origin = self.corners[0];
        let mut sum = Wide::product(0, 0);
        self.for_each_edge(|from, to| sum = sum.plus((from - origin).wide_cross(to - origin)));
        sum
    }

    /// Whether one of the edges has none of `other` on its inner side.
    fn shuts_out<const M: usize>(&self, area: Wide, other: &Polygon<M>) -> bool {
        let backward = if area.is_negative() { 1 } else { -1 };
        let mut apart = false;
        self.for_each_edge(|from, to| {
            let edge = (to - from) * backward;
            let mut entered = edge == Vec2::ZERO;
            for corner in other.corners.iter() {
                entered |= edge.wide_cross(*corner - from).is_negative();
            }
            apart |= !entered;
        });
        apart
    }
}

#[cart]
impl<const N: usize, const M: usize> Hits<Polygon<M>> for Polygon<N> {
    fn hits(self, other: Polygon<M>) -> bool {
        let (this, that) = (self.signed_area(), other.signed_area());
        (this.abs().is_positive() | that.abs().is_positive())
            && !self.shuts_out(this, &other)
            && !other.shuts_out(that, &self)
    }
}

#[cart]
impl<const N: usize> Hits<Rect> for Polygon<N> {
    fn hits(self, other: Rect) -> bool {
        self.hits(Polygon::new(other.corners()))
    }
}

#[cart]
impl<const N: usize> Hits<Circle> for Polygon<N> {
    fn hits(self, other: Circle) -> bool {
        let radius = reach(other.radius);
        let mut hit = self.contains(other.center);
        self.for_each_edge(|from, to| {
            hit = hit
                || to.within(other.center, radius.to_bits() as u32)
                || Beam::new(from, to, radius).flanks(other.center);
        });
        hit
    }
}

#[cart]
impl<const N: usize> Hits<Beam> for Polygon<N> {
    fn hits(self, other: Beam) -> bool {
        let mut hit = self.contains(other.from);
        self.for_each_edge(|from, to| {
            let edge = Beam::new(from, to, other.radius);
            hit = hit
                || edge.crosses(other)
                || other.contains(to)
                || edge.flanks(other.from)
                || edge.flanks(other.to);
        });
        hit
    }
}
