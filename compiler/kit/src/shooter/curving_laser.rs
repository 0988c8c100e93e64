//! Lasers that bend.

use super::laser::{draw_core, draw_glow};
use super::{Quarry, Touches};
use crate::bullets::Flight;
use crate::collision::Beam;
use crate::math::{Angle, Fx, Rect, Scalar, Vec2};
use crate::video::{Color, Style};
use crate::{Data, cart};

/// How many frames of the head's flight lie between two joints.
const STRIDE: u16 = 4;
/// How many frames of flight one that starts outside the field has, to come into it.
const FRAMES_TO_ENTER: u16 = 600;

/// A laser whose body follows its head like a snake's. It has `N` joints, and is as long as the head
/// flies in `4 × (N − 2)` frames.
///
/// ```
/// # use vblank_kit::{prelude::*, shooter::*};
/// let shot = Flight::new(xy(160, 40), Angle::DOWN, 3);
/// let mut snake = CurvingLaser::<12>::new(shot, Angle::degrees(0.25), 3).warning(30);
/// let ship = Quarry::new(Circle::new(xy(160, 50), 2), 8);
/// let mut touches = Touches::default();
/// while !snake.has_left(Rect::new(0, 0, 320, 224)) {
///     touches += snake.update(ship);
/// }
/// assert!(touches.hits > 30);
/// ```
#[derive(Data, Clone, Copy, Debug, PartialEq, Eq)]
pub struct CurvingLaser<const N: usize> {
    /// Its tip. Steer that, with [`Flight::home`] say, and the body follows.
    pub head: Flight,
    /// How far the head turns in a frame.
    pub turn: Angle,
    /// Half of its width.
    pub radius: Fx,
    /// From the head to the tail.
    joints: [Vec2; N],
    /// Frames since the newest joint was laid.
    phase: u16,
    warning: u16,
    /// Frames left to come into the field, or 0 once it has been seen there.
    entering: u16,
}

#[cart]
impl<const N: usize> CurvingLaser<N> {
    /// A laser that grows from where the shot is, and turns clockwise by `turn` in each frame.
    #[inline(always)]
    pub fn new(shot: Flight, turn: Angle, radius: impl Scalar) -> CurvingLaser<N> {
        let phase = const {
            assert!(N >= 3, "a curving laser needs three joints at least");
            0
        };
        CurvingLaser {
            head: shot,
            turn,
            radius: radius.to_fx(),
            joints: [shot.pos; N],
            phase,
            warning: 0,
            entering: FRAMES_TO_ENTER,
        }
    }

    /// The same laser, which first waits for so many frames, showing a thin line along the way that
    /// its `turn` will take it.
    #[inline(always)]
    pub fn warning(self, frames: u16) -> CurvingLaser<N> {
        CurvingLaser {
            warning: frames,
            ..self
        }
    }

    /// Where its joints are, from the head to the tail.
    #[inline(always)]
    pub fn joints(&self) -> &[Vec2; N] {
        &self.joints
    }

    /// Whether it has been in the field, and now all of it is outside. Ask in every frame. One that
    /// never comes in has left after ten seconds' flight.
    pub fn has_left(&mut self, field: Rect) -> bool {
        if self.warning > 0 {
            return false;
        }
        let seen = field.grown(self.radius + self.head.speed.abs() * STRIDE as i32);
        let is_seen = self.joints.iter().any(|joint| seen.covers(*joint));
        if is_seen {
            self.entering = 0;
        }
        !is_seen && self.entering == 0
    }

    /// Lets a frame pass. It hits or grazes once in every frame that any of it is near the quarry.
    pub fn update(&mut self, quarry: Quarry) -> Touches {
        if self.warning > 0 {
            self.warning -= 1;
            return Touches::default();
        }
        self.entering = self.entering.saturating_sub(1);
        if self.phase == STRIDE {
            self.phase = 0;
            for index in (1..N).rev() {
                self.joints[index] = self.joints[index - 1];
            }
        }
        self.head.curve(self.turn);
        self.head.advance();
        self.joints[0] = self.head.pos;
        // The tail draws in as the head draws out.
        let (tail, next) = (self.joints[N - 1], self.joints[N - 2]);
        self.joints[N - 1] = tail + (next - tail) / (STRIDE - self.phase) as i32;
        self.phase += 1;

        let (mut is_hit, mut is_near) = (false, false);
        for index in 1..N {
            let link = Beam::new(self.joints[index - 1], self.joints[index], self.radius);
            let (hits, nears) = quarry.meets(link);
            is_hit |= hits;
            is_near |= nears;
        }
        quarry.touched(is_hit, is_near)
    }

    /// Draws it in a colour, with a white core. The warning line is twice as long as the laser.
    pub fn draw(&self, style: Style, color: Color) {
        if self.warning > 0 {
            // A chord of four frames' flight lies along the mean of their headings.
            let first = Angle::from_bits((self.turn.signed() * 5 / 2) as u16);
            let mut chord = self
                .head
                .turned(first)
                .with_speed(self.head.speed * STRIDE as i32);
            for _ in 0..2 * N {
                let from = chord.pos;
                chord.advance();
                chord.curve(self.turn * STRIDE as i32);
                draw_glow(style, from, chord.pos, 0, color);
            }
            return;
        }
        let width = (self.radius * 2).round();
        for index in 1..N {
            draw_glow(
                style,
                self.joints[index - 1],
                self.joints[index],
                width,
                color,
            );
        }
        for index in 1..N {
            draw_core(style, self.joints[index - 1], self.joints[index], width);
        }
    }
}
