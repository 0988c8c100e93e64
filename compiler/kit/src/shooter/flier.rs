//! One bullet that does things.

use super::Leg;
use super::leg::{Ending, HARMLESS};
use crate::bullets::Flight;
use crate::collision::Beam;
use crate::hardware::mul_high;
use crate::math::{Angle, Fx, Rect, Vec2};
use crate::{Data, cart};

/// The hit test works in 16,384ths of a pixel, and looks this far to either side of a bullet's path.
const SIGHT: i32 = 256 << 14;

/// One bullet of a [`Barrage`](super::Barrage).
#[derive(Data, Clone, Copy)]
pub struct Flier {
    /// Where it is.
    pub pos: Vec2,
    /// Pixels a frame, under 8,192.
    pub speed: Fx,
    /// Which way it is heading.
    pub angle: Angle,
    /// 1 or 0. It fills out the word, since padding would be copied too.
    pub(super) grazes: u16,
    /// The leg that it is on, and those to come. With none, it is about to be removed.
    pub(super) legs: &'static [Leg],
    /// The barrage's clock when this leg began, and when the bullet is next due for a turn.
    pub(super) began: u32,
    pub(super) due: u32,
}

#[cart]
impl Flier {
    /// Where it is, and how it is flying.
    #[inline(always)]
    pub fn flight(&self) -> Flight {
        Flight::new(self.pos, self.angle, self.speed)
    }

    /// What hurts, where it is now.
    pub fn hitbox(&self) -> Beam {
        let (pos, leg) = (self.pos, &self.legs[0]);
        let reach = Fx::from_bits(leg.reach.max(0) << 2);
        let half = Vec2::polar(self.angle, reach);
        Beam::new(pos - half, pos + half, Fx::from_bits(leg.radius >> 6))
    }

    /// Whether its leg can hit.
    #[inline(always)]
    pub fn is_harmful(&self) -> bool {
        self.legs[0].reach != HARMLESS
    }

    /// The number that its leg is [`tagged`](Leg::tagged) with.
    #[inline(always)]
    pub fn tag(&self) -> u8 {
        self.legs[0].tag
    }

    /// Starts it on the first of these legs.
    #[inline(always)]
    pub(super) fn begin(&mut self, legs: &'static [Leg], clock: u32) {
        self.legs = legs;
        self.began = clock;
        if let Some(leg) = legs.first() {
            let homes = leg.homing != Angle::ZERO;
            self.due = clock + if homes { 1 } else { leg.frames };
        }
    }

    /// Moves on by a frame exactly as a [`Flight`] does, and gives the cosine and sine of its heading
    /// in 2³⁰ths.
    #[inline(always)]
    pub(super) fn fly(&mut self, leg: &Leg) -> (i32, i32) {
        self.speed = self.speed.stepped(leg.top_speed, leg.gain);
        let turned = self.angle.to_bits() as u32 + leg.curve.to_bits() as u32;
        self.angle = Angle::from_bits(turned as u16);
        let direction = Angle::direction_of(turned);
        let (cos, sin) = (direction.x.to_bits() << 14, direction.y.to_bits() << 14);
        // Scaled so, a product's high word is the answer, once it is rounded toward zero.
        let speed = self.speed.to_bits() << 2;
        let part = |share: i32| {
            let mut floor = mul_high(share, speed);
            if floor < 0 {
                floor += (share.wrapping_mul(speed) != 0) as i32;
            }
            Fx::from_bits(floor)
        };
        self.pos += Vec2::new(part(cos), part(sin));
        (cos, sin)
    }

    /// The square of the distance to a point from the line that its middle has just swept, in
    /// 4,096ths of a square pixel, unless the point is out of sight.
    #[inline(always)]
    pub(super) fn clearance(&self, leg: &Leg, direction: (i32, i32), point: Vec2) -> Option<i32> {
        // In the bullet's own frame, its length and its move lie along one axis.
        let x = point.x.to_bits().wrapping_sub(self.pos.x.to_bits());
        let y = point.y.to_bits().wrapping_sub(self.pos.y.to_bits());
        let (cos, sin) = direction;
        let mut ahead = mul_high(x, cos) + mul_high(y, sin);
        let aside = mul_high(y, cos) - mul_high(x, sin);
        let travel = self.speed.to_bits() >> 2;
        // The way that it came lies behind it, or ahead if it is flying backward.
        if ahead < 0 {
            if travel > 0 {
                ahead += travel;
            }
            ahead = -ahead;
        } else if travel < 0 {
            ahead += travel;
        }
        let beyond = (ahead - leg.reach).max(0);
        if ((beyond | (aside + SIGHT)) as u32) < 2 * SIGHT as u32 {
            Some(square(beyond << 8) + square(aside << 8))
        } else {
            None
        }
    }

    /// Whether its leg could end if it took a turn now.
    #[inline(always)]
    pub(super) fn may_end(&self, leg: &Leg, clock: u32) -> bool {
        leg.ends_at_wall || clock.wrapping_sub(self.began) >= leg.frames
    }

    /// Does one dear thing, and says whether its leg is over.
    #[inline(always)]
    pub(super) fn take_turn(&mut self, leg: &Leg, field: Rect, quarry: Vec2, clock: u32) -> bool {
        let is_over = clock.wrapping_sub(self.began) >= leg.frames;
        let mut flight = self.flight();
        let most = if is_over {
            if leg.ending.aims { 0x8000 } else { 0 }
        } else if leg.bounces && !field.covers(self.pos) {
            let is_over = flight.bounce(field) && leg.ends_at_wall;
            self.pos = flight.pos;
            self.angle = flight.angle;
            if is_over && leg.ending.aims {
                // To aim as well takes another turn.
                self.began = clock.wrapping_sub(leg.frames);
                self.due = clock;
                return false;
            }
            return is_over;
        } else if clock >= self.due {
            // Only a homing bullet is due so soon. It makes up for the frames that it has waited.
            let frames = (clock - self.due + 1).min(0x8000);
            self.due = clock + 1;
            (leg.homing.to_bits() as u32 * frames).min(0x8000)
        } else {
            0
        };
        flight.home(quarry, Angle::from_bits(most as u16));
        self.angle = flight.angle;
        is_over
    }

    /// Goes on to its next leg.
    #[inline(always)]
    pub(super) fn end_leg(&mut self, ending: &Ending, clock: u32) {
        self.angle += ending.turn;
        self.speed = ending.speed.unwrap_or(self.speed);
        self.begin(&self.legs[1..], clock);
    }
}

#[cart]
#[inline(always)]
pub(super) fn square(length: i32) -> i32 {
    mul_high(length, length)
}
