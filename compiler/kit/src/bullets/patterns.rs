//! Many shots from one.

use super::Flight;
use crate::cart;
use crate::math::{Angle, Scalar, Vec2};

/// Each pattern calls `fire` for every shot in it, so it fills a pool of any type of bullet, and
/// patterns nest: `shot.ring(8, |arm| arm.line(3, fx(0.5), |shot| ..))`. What `fire` returns is
/// ignored.
#[cart]
impl Flight {
    /// `count` shots evenly round a circle, clockwise from this one.
    #[track_caller]
    pub fn ring<R>(self, count: i32, mut fire: impl FnMut(Flight) -> R) {
        for index in 0..count {
            // Each is rounded by itself, so that the ring is even and its two sides match.
            let turn = ((index as u32) << 16).wrapping_add(count as u32 / 2) / count as u32;
            fire(self.turned(Angle::from_bits(turn as u16)));
        }
    }

    /// A fan of `count` shots, `gap` apart and centred on this one. An odd fan has a shot on the
    /// heading, and an even one leaves it clear.
    #[track_caller]
    pub fn spread<R>(self, count: i32, gap: Angle, mut fire: impl FnMut(Flight) -> R) {
        for index in 0..count {
            let turn = gap.signed() * (2 * index + 1 - count) / 2;
            fire(self.turned(Angle::from_bits(turn as u16)));
        }
    }

    /// `count` shots on this heading, each faster by `gain` than the one before, so that they
    /// string out into a line.
    #[track_caller]
    pub fn line<R>(self, count: i32, gain: impl Scalar, mut fire: impl FnMut(Flight) -> R) {
        for index in 0..count {
            fire(self.with_speed(self.speed + gain.to_fx() * index));
        }
    }

    /// `count` shots abreast, `gap` pixels apart and centred on this one.
    #[track_caller]
    pub fn row<R>(self, count: i32, gap: impl Scalar, mut fire: impl FnMut(Flight) -> R) {
        let step = Vec2::polar(self.angle + Angle::QUARTER, gap);
        for index in 0..count {
            let pos = self.pos + step * (2 * index + 1 - count) / 2;
            fire(Flight::new(pos, self.angle, self.speed));
        }
    }
}
