//! Smooth paths, flown at an even speed.
//!
//! The curve is a centripetal Catmull-Rom spline, which neither loops nor makes a cusp between two
//! points. It is measured when the ROM is built, and kept as marks at equal distances along it.

use crate::math::{Angle, Fx, Scalar, Vec2, Wide, fx};
use crate::{Data, cart, frame};

/// A smooth path through some points, kept as `N` marks that are joined by straight lines. A mark
/// for every four pixels or so looks smooth.
///
/// ```
/// # use vblank_kit::{prelude::*, shooter::Spline};
/// static SWOOP: Spline<100> = Spline::through(&[xy(0, 0), xy(160, 120), xy(320, 0)]);
/// assert!(SWOOP.at(SWOOP.length() / 2).near(xy(160, 120), 1));
/// assert_eq!(SWOOP.at(1000), xy(320, 0));
/// ```
#[derive(Data, Clone, Copy, Debug, PartialEq, Eq)]
pub struct Spline<const N: usize> {
    marks: [Vec2; N],
    length: Fx,
}

type Point = (f64, f64);

/// How many straight pieces the curve between two points is measured in.
const PIECES: usize = 64;

impl<const N: usize> Spline<N> {
    /// The path through these points, for a `static`. If the last is the first, it closes smoothly.
    ///
    /// # Panics
    /// If there are not two points, two in a row are the same, or the path is over 32,767 pixels long.
    pub const fn through(points: &[Vec2]) -> Spline<N> {
        assert!(
            N >= 2 && N <= 32_768 && points.len() >= 2,
            "a spline needs two points at least, and from 2 to 32,768 marks"
        );
        let mut marks = [points[points.len() - 1]; N];
        let length = walk(points, &mut [], 0.0);
        assert!(
            length < 32_767.0,
            "a spline may be 32,767 pixels long at most"
        );
        walk(points, marks.split_at_mut(N - 1).0, length / (N - 1) as f64);
        Spline {
            marks,
            length: fx(length),
        }
    }
}

#[cart]
impl<const N: usize> Spline<N> {
    /// How long it is.
    #[inline(always)]
    pub fn length(&self) -> Fx {
        self.length
    }

    /// The point so far along it. Before its start or past its end, it is that end.
    pub fn at(&self, distance: impl Scalar) -> Vec2 {
        let (index, share) = self.locate(distance.to_fx_limit());
        self.marks[index].lerp(self.marks[index + 1], share)
    }

    /// Which way it is heading, so far along it.
    pub fn heading(&self, distance: impl Scalar) -> Angle {
        let index = self.locate(distance.to_fx_limit()).0;
        self.marks[index].angle_to(self.marks[index + 1])
    }

    /// The mark before a place, and the share of the way to the next.
    fn locate(&self, distance: Fx) -> (usize, Fx) {
        let gone = distance.max(0).min(self.length).to_bits() as u32;
        let scaled = Wide::unsigned_product(gone, (N as u32 - 1) << 16);
        let place = scaled.over(self.length.to_bits() as u32).0 as usize;
        let index = (place >> 16).min(N - 2);
        (index, Fx::from_bits((place - (index << 16)) as i32))
    }
}

/// Flies along a path from its start to its end, at `speed` pixels a frame. The speed's sign is
/// ignored.
#[cart]
pub async fn follow_spline<const N: usize>(
    pos: &mut Vec2,
    path: &'static Spline<N>,
    speed: impl Scalar,
) {
    let mut gone = Fx::ZERO;
    while gone < path.length() {
        gone = gone.toward(path.length(), speed);
        *pos = path.at(gone);
        frame().await;
    }
}

/// Goes along the curve, puts a mark at every `spacing` while there are any, and gives its length.
const fn walk(points: &[Vec2], marks: &mut [Vec2], spacing: f64) -> f64 {
    let (mut gone, mut marked, mut span) = (0.0, 0, 0);
    while span + 1 < points.len() {
        let (start, end) = (exact(points[span]), exact(points[span + 1]));
        let pace = root(distance(start, end));
        assert!(
            pace > 0.0,
            "two points in a row of a spline are the same: remove one"
        );
        let (leaving, arriving) = (tangent(points, span), tangent(points, span + 1));
        let (mut from, mut piece) = (start, 1);
        while piece <= PIECES {
            let time = piece as f64 / PIECES as f64;
            let to = (
                hermite(start.0, leaving.0 * pace, arriving.0 * pace, end.0, time),
                hermite(start.1, leaving.1 * pace, arriving.1 * pace, end.1, time),
            );
            let length = distance(from, to);
            while marked < marks.len() && (marked as f64 * spacing) < gone + length {
                let share = (marked as f64 * spacing - gone) / length;
                marks[marked] = Vec2::new(
                    fx(from.0 + (to.0 - from.0) * share),
                    fx(from.1 + (to.1 - from.1) * share),
                );
                marked += 1;
            }
            gone += length;
            from = to;
            piece += 1;
        }
        span += 1;
    }
    gone
}

/// The curve's velocity at a point, where a span takes the root of its length in time.
const fn tangent(points: &[Vec2], index: usize) -> Point {
    let last = points.len() - 1;
    let is_closed = distance(exact(points[0]), exact(points[last])) == 0.0;
    let before = match index {
        0 if is_closed => last - 1,
        0 => 0,
        _ => index - 1,
    };
    let after = match last - index {
        0 if is_closed => 1,
        0 => last,
        _ => index + 1,
    };
    let (a, b, c) = (
        exact(points[before]),
        exact(points[index]),
        exact(points[after]),
    );
    let (first, second) = (root(distance(a, b)), root(distance(b, c)));
    if first == 0.0 || second == 0.0 {
        return (
            (c.0 - a.0) / (first + second),
            (c.1 - a.1) / (first + second),
        );
    }
    // The mean of the two spans' velocities, leaning toward the shorter.
    let (early, late) = (
        second / first / (first + second),
        first / second / (first + second),
    );
    (
        (b.0 - a.0) * early + (c.0 - b.0) * late,
        (b.1 - a.1) * early + (c.1 - b.1) * late,
    )
}

/// The cubic with these ends, and these velocities there.
const fn hermite(start: f64, leaving: f64, arriving: f64, end: f64, time: f64) -> f64 {
    let left = 1.0 - time;
    left * left * (start * (1.0 + 2.0 * time) + leaving * time)
        + time * time * (end * (1.0 + 2.0 * left) - arriving * left)
}

const fn exact(point: Vec2) -> Point {
    (point.x.to_f64(), point.y.to_f64())
}

const fn distance(a: Point, b: Point) -> f64 {
    root((b.0 - a.0) * (b.0 - a.0) + (b.1 - a.1) * (b.1 - a.1))
}

/// Newton's square root, since `f64::sqrt` cannot make a constant. Halving the exponent starts it
/// within 7%.
const fn root(square: f64) -> f64 {
    if square == 0.0 {
        return 0.0;
    }
    let (mut root, mut step) = (f64::from_bits((square.to_bits() >> 1) + (1023 << 51)), 0);
    while step < 4 {
        root = (root + square / root) / 2.0;
        step += 1;
    }
    root
}
