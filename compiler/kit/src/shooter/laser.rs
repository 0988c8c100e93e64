//! Straight lasers.

use super::{Quarry, Touches};
use crate::collision::Beam;
use crate::math::{Angle, Fx, Scalar, Vec2};
use crate::video::{Color, Style};
use crate::{Data, cart};

/// How many frames a laser takes to swell to its width, and to fade.
const SWELL_FRAMES: u32 = 8;

/// A straight laser. It shows a thin warning line, swells and burns, and fades.
///
/// It hurts only once it is at its full width. The default is done.
///
/// ```
/// # use vblank_kit::{prelude::*, shooter::*};
/// let mut laser = Laser::new(xy(100, 0), Angle::DOWN, 300, 4).timed(30, 60);
/// let ship = Quarry::new(Circle::new(xy(100, 200), 2), 8);
/// let mut hits = 0;
/// while !laser.is_done() {
///     hits += laser.update(ship).hits;
/// }
/// assert_eq!(hits, 60);
/// ```
#[derive(Data, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Laser {
    /// Where it shines from. Change it to carry the laser about.
    pub from: Vec2,
    /// Which way it shines.
    pub angle: Angle,
    /// How far it turns in each frame that it burns.
    pub turn: Angle,
    /// How far it reaches.
    pub length: Fx,
    /// Half of its width.
    pub radius: Fx,
    /// Frames until it burns, and until it has faded.
    warning: u32,
    life: u32,
}

#[cart]
impl Laser {
    /// A laser that warns for a second and burns for a second.
    #[inline(always)]
    pub fn new(from: Vec2, angle: Angle, length: impl Scalar, radius: impl Scalar) -> Laser {
        let laser = Laser {
            from,
            angle,
            length: length.to_fx(),
            radius: radius.to_fx(),
            ..Laser::default()
        };
        laser.timed(60, 60)
    }

    /// The same laser, which is harmless for `warning` frames, and then hurts for `burning`. It swells
    /// in the last 8 of the first, and fades for 8 after the second.
    #[inline(always)]
    pub fn timed(self, warning: u16, burning: u16) -> Laser {
        Laser {
            warning: warning as u32 + 1,
            life: warning as u32 + burning as u32 + SWELL_FRAMES + 1,
            ..self
        }
    }

    /// The same laser, which turns clockwise by so much in each frame that it burns.
    #[inline(always)]
    pub fn sweeping(self, turn: Angle) -> Laser {
        Laser { turn, ..self }
    }

    /// Whether it hurts now.
    #[inline(always)]
    pub fn is_burning(&self) -> bool {
        self.warning == 0 && self.life > SWELL_FRAMES
    }

    /// Whether it has faded away.
    #[inline(always)]
    pub fn is_done(&self) -> bool {
        self.life == 0
    }

    /// Its shape at its full width.
    #[inline(always)]
    pub fn beam(&self) -> Beam {
        Beam::shining(self.from, self.angle, self.length, self.radius)
    }

    /// Lets a frame pass. It hits or grazes once in every frame that it burns near the quarry, and
    /// cannot sweep past it without hitting.
    pub fn update(&mut self, quarry: Quarry) -> Touches {
        self.warning = self.warning.saturating_sub(1);
        self.life = self.life.saturating_sub(1);
        if !self.is_burning() {
            return Touches::default();
        }
        let before = self.angle;
        self.angle += self.turn;
        let (is_hit, is_near) = quarry.meets(self.beam());
        let is_passed = self.has_passed(before, quarry);
        quarry.touched(is_hit || is_passed, is_near)
    }

    /// Whether the quarry is within reach, between where it shone before and where it shines now.
    #[inline(always)]
    fn has_passed(&self, before: Angle, quarry: Quarry) -> bool {
        let (first, last) = if self.turn.signed() > 0 {
            (before, self.angle)
        } else {
            (self.angle, before)
        };
        let ship = quarry.hitbox;
        let way = ship.center - self.from;
        first.direction().wide_cross(way).is_positive()
            && last.direction().wide_cross(way).is_negative()
            && way.near(Vec2::ZERO, self.length + self.radius + ship.radius)
    }

    /// Draws it in a colour, with a white core.
    pub fn draw(&self, style: Style, color: Color) {
        if self.is_done() {
            return;
        }
        let swollen = SWELL_FRAMES.saturating_sub(self.warning).min(self.life);
        let width = (self.radius * 2 * swollen as i32 / SWELL_FRAMES as i32).round();
        let beam = self.beam();
        draw_glow(style, beam.from, beam.to, width, color);
        draw_core(style, beam.from, beam.to, width);
    }
}

/// With no width, it is a warning line.
#[cart]
pub(super) fn draw_glow(style: Style, from: Vec2, to: Vec2, width: i32, color: Color) {
    // A little wider than what hurts, as players expect.
    style.line(from, to, if width > 0 { width + 2 } else { 1 }, color);
}

#[cart]
pub(super) fn draw_core(style: Style, from: Vec2, to: Vec2, width: i32) {
    if width > 1 {
        style.line(from, to, width / 2, Color::WHITE);
    }
}
