//! When and where shapes meet, and how to part them.
//!
//! Every shape is some corners, grown by a radius. Two are apart exactly if there is a gap between
//! them along some axis, and the only axes to try are across their edges and through their nearest
//! corners. One method then serves every pair.

use super::{Beam, Circle, Hits, Polygon};
use crate::math::{Fx, Rect, Vec2, Wide};
use crate::{Data, cart};

/// The first touch of something that moves.
///
/// ```
/// # use vblank_kit::prelude::*;
/// let (ball, vel) = (Circle::new(xy(0, 20), 2), xy(16, 0));
/// let impact = ball.impact(vel, Rect::new(10, 0, 1, 40)).unwrap();
/// assert_eq!((vel * impact.time, impact.normal), (xy(8, 0), Vec2::LEFT));
/// assert_eq!(impact.rebound(vel), xy(-16, 0));
/// ```
#[derive(Data, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Impact {
    /// The share of the move that it can make without overlapping: 0 or more, and under 1.
    pub time: Fx,
    /// The direction straight out of the surface that it meets, with a length of 1.
    pub normal: Vec2,
}

#[cart]
impl Impact {
    /// A velocity, bounced off the surface.
    pub fn rebound(self, vel: Vec2) -> Vec2 {
        vel - self.normal * (vel.dot(self.normal).min(0) * 2)
    }

    /// A velocity, less the part that goes into the surface.
    pub fn slide(self, vel: Vec2) -> Vec2 {
        vel - self.normal * vel.dot(self.normal).min(0)
    }
}

/// What `impact` and `push_out` work between: a [`Circle`], [`Rect`], [`Beam`] or [`Polygon`], or a
/// [`Vec2`], which is a point. Its methods are the kit's own business.
#[cart]
pub trait Convex: Copy {
    #[doc(hidden)]
    fn each_corner(&self, visit: impl FnMut(Vec2));

    /// Shows a direction across each edge, either way round, as [`axis`] makes them.
    #[doc(hidden)]
    fn each_axis(&self, visit: impl FnMut(Vec2));

    #[doc(hidden)]
    fn rounding(&self) -> Fx;

    #[doc(hidden)]
    fn is_box(&self) -> bool;

    /// Whether it is a box or a polygon with no area.
    #[doc(hidden)]
    fn is_flat(&self) -> bool;
}

/// Axes and times have this many bits of fraction, so that they are good across 30,000 pixels.
const BITS: u32 = 30;
const WHOLE: i32 = 1 << BITS;
const UNIT: Fx = Fx::from_bits(WHOLE);
const ACROSS: Vec2 = Vec2::new(UNIT, Fx::ZERO);
const UPWARD: Vec2 = Vec2::new(Fx::ZERO, Fx::from_bits(-WHOLE));

/// The most 65,536ths of a pixel by which a gap along a slanting axis may be out.
const BLUR: i32 = 4;

/// The same direction, with a length of [`UNIT`]. For none, it is up.
#[cart]
#[inline(always)]
fn axis(direction: Vec2) -> Vec2 {
    if direction == Vec2::ZERO {
        UPWARD
    } else {
        direction.resized(UNIT, false)
    }
}

#[cart]
#[inline(always)]
fn along(axis: Vec2, vector: Vec2) -> i32 {
    axis.wide_dot(vector).rounded(BITS)
}

#[cart]
#[inline(always)]
fn blur(axis: Vec2) -> i32 {
    if axis.x == Fx::ZERO || axis.y == Fx::ZERO {
        0
    } else {
        BLUR
    }
}

#[cart]
#[inline(always)]
fn scaled(vector: Vec2, share: i32) -> Vec2 {
    let part = |size: Fx| Fx::from_bits(Wide::product(size.to_bits(), share).rounded(BITS));
    Vec2::new(part(vector.x), part(vector.y))
}

/// `part ÷ whole` as a time, rounded down, where `0 <= part < whole`.
#[cart]
#[inline(always)]
fn share(part: i32, whole: i32) -> i32 {
    Wide::product(part, WHOLE).over(whole as u32).0 as i32
}

#[cart]
#[inline(always)]
fn impact_at(time: i32, axis: Vec2) -> Impact {
    Impact {
        time: Fx::from_bits(time >> (BITS - 16)),
        normal: scaled(axis, Fx::ONE.to_bits()),
    }
}

/// How far `mover` is clear of `still`, along an axis that points from the second to the first.
#[derive(Data, Clone, Copy)]
struct Gap {
    axis: Vec2,
    /// In 65,536ths, and negative if they overlap.
    width: i32,
}

/// The gaps between two shapes along an axis, and along its opposite.
#[cart]
#[inline(always)]
fn gaps(mover: &impl Convex, still: &impl Convex, origin: Vec2, axis: Vec2) -> (Gap, Gap) {
    let (least, most) = extent(mover, origin, axis);
    let (floor, ceiling) = extent(still, origin, axis);
    let ahead = Gap {
        axis,
        width: least.saturating_sub(ceiling),
    };
    let behind = Gap {
        axis: -axis,
        width: floor.saturating_sub(most),
    };
    (ahead, behind)
}

#[cart]
#[inline(always)]
fn extent(shape: &impl Convex, origin: Vec2, axis: Vec2) -> (i32, i32) {
    let (mut least, mut most) = (i32::MAX, i32::MIN);
    shape.each_corner(|corner| {
        let place = along(axis, corner - origin);
        least = least.min(place);
        most = most.max(place);
    });
    let radius = shape.rounding().to_bits();
    (least - radius, most + radius)
}

/// Shows both gaps across every edge of either shape.
#[cart]
#[inline(always)]
fn each_gap(mover: &impl Convex, still: &impl Convex, mut visit: impl FnMut(Gap, Gap)) {
    if mover.is_box() && still.is_box() {
        // The same as below, for a fraction of the cost.
        let (a, b) = (bounds(mover), bounds(still));
        let gap = |axis: Vec2, width: Fx| Gap {
            axis,
            width: width.to_bits(),
        };
        visit(gap(UPWARD, b.0.y - a.1.y), gap(-UPWARD, a.0.y - b.1.y));
        visit(gap(ACROSS, a.0.x - b.1.x), gap(-ACROSS, b.0.x - a.1.x));
        return;
    }
    // Measured from between them, so that errors grow with their size and not with their place.
    let (from, to) = nearest_corners(mover, still, Vec2::ZERO);
    let origin = from + (to - from) / 2;
    let mut both = |axis: Vec2| {
        let (ahead, behind) = gaps(mover, still, origin, axis);
        visit(ahead, behind);
    };
    mover.each_axis(&mut both);
    still.each_axis(both);
}

/// The first corner, and the one across from it.
#[cart]
#[inline(always)]
fn bounds(shape: &impl Convex) -> (Vec2, Vec2) {
    let (mut first, mut last, mut seen) = (Vec2::ZERO, Vec2::ZERO, false);
    shape.each_corner(|corner| {
        if !seen {
            first = corner;
        }
        seen = true;
        last = corner;
    });
    (first, last)
}

#[cart]
#[inline(always)]
fn as_rect(shape: &impl Convex) -> Rect {
    let (pos, far) = bounds(shape);
    let size = far - pos;
    Rect { pos, size }
}

/// The corner of `still` and the corner of `mover` that are nearest once `mover` has `moved`.
#[cart]
fn nearest_corners(mover: &impl Convex, still: &impl Convex, moved: Vec2) -> (Vec2, Vec2) {
    let (mut pair, mut least) = ((Vec2::ZERO, Vec2::ZERO), Wide::product(i32::MIN, i32::MIN));
    mover.each_corner(|mine| {
        still.each_corner(|theirs| {
            let apart = mine + moved - theirs;
            let squared = apart.wide_dot(apart);
            if squared.is_below(least) {
                pair = (theirs, mine);
                least = squared;
            }
        });
    });
    pair
}

/// The gap through the nearest corners once `mover` has `moved`, and the way between those corners
/// before it did.
#[cart]
fn corner_gap(mover: &impl Convex, still: &impl Convex, moved: Vec2) -> (Gap, Vec2) {
    let (from, to) = nearest_corners(mover, still, moved);
    let axis = axis(to + moved - from);
    let width = gaps(mover, still, from, axis).0.width;
    let gap = Gap {
        axis,
        width: width.saturating_add(along(axis, moved)),
    };
    (gap, to - from)
}

/// What the axes so far say of a move.
#[derive(Data, Clone, Copy)]
struct Passage {
    /// When the last gap closes, or −1 if there is none. It is [`WHOLE`] if one never does.
    enters: i32,
    /// The gap that closes then, or else the least overlap.
    gap: Gap,
    /// When the first gap opens on the far side.
    leaves: i32,
}

#[cart]
impl Passage {
    fn narrow(&mut self, ahead: Gap, behind: Gap, by: Vec2) {
        let speed = along(ahead.axis, by);
        let (facing, away) = if speed <= 0 {
            (ahead, behind)
        } else {
            (behind, ahead)
        };
        let speed = speed.abs();
        if away.width >= 0 || facing.width >= speed {
            self.enters = WHOLE;
            return;
        }
        if facing.width >= 0 {
            let enters = share(facing.width, speed);
            if enters > self.enters {
                self.enters = enters;
                self.gap = facing;
            }
        } else if self.enters < 0 {
            let shallower = if ahead.width >= behind.width {
                ahead
            } else {
                behind
            };
            if shallower.width > self.gap.width {
                self.gap = shallower;
            }
        }
        if away.width > -speed {
            // What has no thickness is left as soon as it is entered, but it is still hit.
            let is_flat = facing.width == -away.width;
            self.leaves = self.leaves.min(share(-away.width, speed) + is_flat as i32);
        }
    }
}

#[cart]
fn first_impact(mover: &impl Convex, by: Vec2, still: &impl Convex) -> Option<Impact> {
    // The gaps cannot tell touching from overlapping where there is no area, so the rules of `hits` do.
    if mover.is_box() && still.is_box() {
        if !as_rect(mover).swept(by).hits(as_rect(still)) {
            return None;
        }
    } else if by == Vec2::ZERO && mover.is_flat() && still.is_flat() {
        return None;
    }
    let mut passage = Passage {
        enters: -1,
        gap: Gap {
            axis: UPWARD,
            width: i32::MIN,
        },
        leaves: WHOLE,
    };
    each_gap(mover, still, |ahead, behind| {
        passage.narrow(ahead, behind, by)
    });
    if passage.enters >= passage.leaves {
        return None;
    }
    let mut gap = passage.gap;
    if !(mover.is_box() && still.is_box()) {
        // The edges take corners to be sharp. If there is still a gap, a round one is in question.
        let moved = scaled(by, passage.enters.max(0));
        let (corner, apart) = corner_gap(mover, still, moved);
        if corner.width > if passage.enters < 0 { -1 } else { BLUR } {
            return meet_circle(apart, by, mover.rounding() + still.rounding());
        }
        if passage.enters < 0 && corner.width > gap.width {
            gap = corner;
        }
        if passage.enters > 0 {
            passage.enters = share((gap.width - blur(gap.axis)).max(0), -along(gap.axis, by));
        }
    }
    Some(impact_at(passage.enters.max(0), gap.axis))
}

/// Where a point that starts at `start` first comes within `radius` of the origin.
#[cart]
fn meet_circle(start: Vec2, by: Vec2, radius: Fx) -> Option<Impact> {
    let heading = axis(by);
    let (ahead, aside) = (
        -along(heading, start),
        along(heading.perpendicular(), start),
    );
    let (radius, length) = (radius.to_bits(), along(heading, by));
    if length == 0 || ahead <= 0 || aside.abs() >= radius {
        return None;
    }
    // Half the chord that the line cuts from a circle of this radius.
    let chord = |radius: i32| Wide::product(radius - aside, radius + aside).sqrt() as i32;
    let depth = chord(radius);
    if ahead - depth >= length {
        return None;
    }
    // It stops at a slightly larger circle, so that no error leaves it inside the real one.
    let is_square_on = aside == 0 && blur(heading) == 0;
    let clear = ahead
        - if is_square_on {
            depth
        } else {
            chord(radius + BLUR)
        };
    let touch = scaled(heading.perpendicular(), aside) - scaled(heading, depth);
    Some(impact_at(share(clear.max(0), length), axis(touch)))
}

/// The shortest move that leaves a gap, for two shapes that overlap.
#[cart]
fn least_push(mover: &impl Convex, still: &impl Convex) -> Vec2 {
    let mut best = Gap {
        axis: UPWARD,
        width: i32::MIN,
    };
    let mut consider = |gap: Gap| {
        if gap.width > best.width {
            best = gap;
        }
    };
    each_gap(mover, still, |ahead, behind| {
        consider(ahead);
        consider(behind);
    });
    if !(mover.is_box() && still.is_box()) {
        consider(corner_gap(mover, still, Vec2::ZERO).0);
    }
    scaled(best.axis, blur(best.axis) - best.width)
}

#[cart]
impl Convex for Vec2 {
    #[inline(always)]
    fn each_corner(&self, mut visit: impl FnMut(Vec2)) {
        visit(*self);
    }

    #[inline(always)]
    fn each_axis(&self, _visit: impl FnMut(Vec2)) {}

    #[inline(always)]
    fn rounding(&self) -> Fx {
        Fx::ZERO
    }

    #[inline(always)]
    fn is_box(&self) -> bool {
        true
    }

    #[inline(always)]
    fn is_flat(&self) -> bool {
        true
    }
}

#[cart]
impl Convex for Circle {
    #[inline(always)]
    fn each_corner(&self, mut visit: impl FnMut(Vec2)) {
        visit(self.center);
    }

    #[inline(always)]
    fn each_axis(&self, _visit: impl FnMut(Vec2)) {}

    #[inline(always)]
    fn rounding(&self) -> Fx {
        self.radius
    }

    #[inline(always)]
    fn is_box(&self) -> bool {
        false
    }

    #[inline(always)]
    fn is_flat(&self) -> bool {
        false
    }
}

#[cart]
impl Convex for Rect {
    /// From the top left to the bottom right, as [`bounds`] needs.
    #[inline(always)]
    fn each_corner(&self, mut visit: impl FnMut(Vec2)) {
        visit(self.pos);
        visit(Vec2::new(self.right(), self.top()));
        visit(Vec2::new(self.left(), self.bottom()));
        visit(self.pos + self.size);
    }

    #[inline(always)]
    fn each_axis(&self, mut visit: impl FnMut(Vec2)) {
        visit(UPWARD);
        visit(ACROSS);
    }

    #[inline(always)]
    fn rounding(&self) -> Fx {
        Fx::ZERO
    }

    #[inline(always)]
    fn is_box(&self) -> bool {
        true
    }

    #[inline(always)]
    fn is_flat(&self) -> bool {
        !self.has_area()
    }
}

#[cart]
impl Convex for Beam {
    #[inline(always)]
    fn each_corner(&self, mut visit: impl FnMut(Vec2)) {
        visit(self.from);
        visit(self.to);
    }

    #[inline(always)]
    fn each_axis(&self, mut visit: impl FnMut(Vec2)) {
        visit(axis((self.to - self.from).perpendicular()));
    }

    #[inline(always)]
    fn rounding(&self) -> Fx {
        self.radius
    }

    #[inline(always)]
    fn is_box(&self) -> bool {
        false
    }

    #[inline(always)]
    fn is_flat(&self) -> bool {
        false
    }
}

#[cart]
impl<const N: usize> Convex for Polygon<N> {
    #[inline(always)]
    fn each_corner(&self, mut visit: impl FnMut(Vec2)) {
        for corner in self.corners.iter() {
            visit(*corner);
        }
    }

    #[inline(always)]
    fn each_axis(&self, mut visit: impl FnMut(Vec2)) {
        self.for_each_edge(|from, to| visit(axis((to - from).perpendicular())));
    }

    #[inline(always)]
    fn rounding(&self) -> Fx {
        Fx::ZERO
    }

    #[inline(always)]
    fn is_box(&self) -> bool {
        false
    }

    #[inline(always)]
    fn is_flat(&self) -> bool {
        !self.signed_area().abs().is_positive()
    }
}

#[cart]
impl Vec2 {
    /// Casts a ray from here to `self + by`, and gives where it first meets a shape. A ray that starts
    /// inside meets it at once.
    pub fn impact(self, by: Vec2, other: impl Convex) -> Option<Impact> {
        first_impact(&self, by, &other)
    }
}

/// Gives each shape the two methods as its own, so that a game need import nothing to call them.
macro_rules! contacts {
    ($([$($generics:tt)*] $shape:ty;)*) => {$(
        #[cart]
        impl<$($generics)*> $shape {
            /// Where this first meets another shape, as it moves `by` so much. If they overlap already
            /// the time is 0, and the normal is the shortest way out. If both move, give the
            /// difference of their moves.
            pub fn impact(self, by: Vec2, other: impl Convex) -> Option<Impact> {
                first_impact(&self, by, &other)
            }

            /// The shortest move that takes this out of another shape, or `None` if it does not hit.
            pub fn push_out<Other: Convex>(self, other: Other) -> Option<Vec2>
            where
                Self: Hits<Other>,
            {
                if self.hits(other) { Some(least_push(&self, &other)) } else { None }
            }
        }
    )*};
}

contacts! {
    [] Circle;
    [] Rect;
    [] Beam;
    [const N: usize] Polygon<N>;
}
