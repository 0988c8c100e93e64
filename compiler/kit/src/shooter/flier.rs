//! One bullet that does things.

use super::Leg;
use super::leg::{Ending, HARMLESS};
use crate::bullets::{Flight, Motion};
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
    /// [`GRAZED`], and the low bits of the clock when it last steered. They share half a word, since
    /// each field costs the pass a load and a store.
    pub(super) marks: i16,
    /// The leg that it is on, and those to come. With none, it is about to be removed.
    pub(super) legs: &'static [Leg],
    /// The barrage's clock when it was fired.
    pub(super) fired: i32,
    /// The clock when its leg ends. Once the clock is past this, it waits for a turn. While it has a
    /// wall to bounce off, the bits are inverted, which makes it long past.
    pub(super) due: i32,
}

/// The bits of `marks` that are set once it has grazed, which make them negative.
pub(super) const GRAZED: i16 = -2048;

/// A bullet's move in one frame.
#[derive(Data, Clone, Copy)]
pub(super) struct Stroke {
    /// Where it ends.
    pub end: Vec2,
    /// The cosine and sine of its heading, in 2³⁰ths.
    pub cos: i32,
    pub sin: i32,
    pub speed: Fx,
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
    pub(super) fn begin(&mut self, legs: &'static [Leg], clock: i32) {
        self.legs = legs;
        self.note_steering(clock);
        if let Some(leg) = legs.first() {
            self.due = clock + leg.frames;
        }
    }

    #[inline(always)]
    fn note_steering(&mut self, clock: i32) {
        self.marks = (self.marks & GRAZED) | (clock as i16 & !GRAZED);
    }

    /// Moves on by a frame exactly as a [`Flight`] does, unless it is waiting for a turn.
    #[inline(always)]
    pub(super) fn fly(&mut self, leg: &Leg, clock: i32) -> Stroke {
        let (mut turned, mut speed) = (self.angle.to_bits() as u32, Fx::ZERO);
        if clock <= self.due {
            self.speed = self.speed.stepped(leg.top_speed, leg.gain);
            speed = self.speed;
            turned += leg.curve.to_bits() as u32;
        }
        self.angle = Angle::from_bits(turned as u16);
        let mut stroke = Stroke::to(self.pos, turned, speed);
        // Scaled so, a product's high word is the answer, once it is rounded toward zero.
        let speed = speed.to_bits() << 2;
        let moved = |place: Fx, share: i32| {
            let floor = mul_high(share, speed);
            if floor < 0 {
                place - Fx::from_bits(mul_high(share, -speed))
            } else {
                place + Fx::from_bits(floor)
            }
        };
        self.pos = Vec2::new(moved(self.pos.x, stroke.cos), moved(self.pos.y, stroke.sin));
        stroke.end = self.pos;
        stroke
    }

    /// Whether its leg could end if it took a turn now.
    #[inline(always)]
    pub(super) fn may_end(&self, leg: &Leg, clock: i32) -> bool {
        leg.ends_at_wall || clock >= self.due.max(!self.due)
    }

    /// Reflects off the field's edges. If it did, it gives the strokes that it has made since it met
    /// one, which are the same unless it turned a corner.
    ///
    /// They reach back beyond the walls. That part is a mirror image of the way that it came, and so is
    /// no nearer to anything in the field.
    #[inline(always)]
    pub(super) fn bounce(&mut self, field: Rect) -> Option<(Stroke, Stroke)> {
        let (old, speed) = (self.pos, self.speed);
        let before = Stroke::to(old, self.angle.to_bits() as u32, speed);
        let backward = speed.to_bits() >> 31;
        let sign = |share: i32| Fx::from_bits((share ^ backward) - backward);
        let heading = Vec2::new(sign(before.cos), sign(before.sin));
        let mut motion = Motion::new(old, heading);
        if !motion.bounce(field) {
            return None;
        }
        let mut last = before;
        if motion.vel.x != heading.x {
            self.angle = Angle::HALF - self.angle;
            last.cos = -last.cos;
        }
        if motion.vel.y != heading.y {
            self.angle = -self.angle;
            last.sin = -last.sin;
        }
        self.pos = motion.pos;
        last.end = motion.pos;
        // The wall that it is further beyond, in time, is the one that it met first.
        let jump = motion.pos - old;
        let lead = |jump: Fx, other: i32| mul_high(jump.to_bits(), other).abs();
        let mut first = last;
        if jump.x == Fx::ZERO || lead(jump.x, before.sin) < lead(jump.y, before.cos) {
            first.end.x = old.x;
            first.cos = before.cos;
        } else {
            first.end.y = old.y;
            first.sin = before.sin;
        }
        Some((first, last))
    }

    /// Aims or homes, as its leg says, and says whether that is over.
    #[inline(always)]
    pub(super) fn steer(&mut self, leg: &Leg, quarry: Vec2, clock: i32) -> bool {
        let is_over = clock >= self.due;
        let most = if is_over {
            if leg.ending.aims { 0x8000 } else { 0 }
        } else {
            // A homing bullet makes up for the frames that it has waited.
            let frames = (clock - self.marks as i32) & !GRAZED as i32;
            self.note_steering(clock);
            (leg.homing.to_bits() as i32 * frames).min(0x8000)
        };
        let mut flight = self.flight();
        flight.home(quarry, Angle::from_bits(most as u16));
        self.angle = flight.angle;
        is_over
    }

    /// Goes on to its next leg.
    #[inline(always)]
    pub(super) fn end_leg(&mut self, ending: &Ending, clock: i32) {
        self.angle += ending.turn;
        self.speed = ending.speed.unwrap_or(self.speed);
        self.begin(&self.legs[1..], clock);
    }
}

#[cart]
impl Stroke {
    #[inline(always)]
    fn to(end: Vec2, angle: u32, speed: Fx) -> Stroke {
        let direction = Angle::direction_of(angle);
        Stroke {
            end,
            cos: direction.x.to_bits() << 14,
            sin: direction.y.to_bits() << 14,
            speed,
        }
    }

    /// The square of the distance to a point from the line that the bullet's middle swept, in
    /// 4,096ths of a square pixel, unless the point is out of sight.
    #[inline(always)]
    pub(super) fn clearance(&self, leg: &Leg, point: Vec2) -> Option<i32> {
        // In the bullet's own frame, its length and its move lie along one axis.
        let x = point.x.to_bits().wrapping_sub(self.end.x.to_bits());
        let y = point.y.to_bits().wrapping_sub(self.end.y.to_bits());
        let (cos, sin) = (self.cos, self.sin);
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
}

#[cart]
#[inline(always)]
pub(super) fn square(length: i32) -> i32 {
    mul_high(length, length)
}
