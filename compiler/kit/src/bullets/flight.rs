//! Movement by heading and speed.

use super::Motion;
use crate::math::{Angle, Fx, Rect, Scalar, Vec2};
use crate::{Data, cart};

/// A place, a heading and a speed: how a shot is fired, and the state of one that steers.
///
/// It keeps its heading when it stops, and its speed however long it curves. For what falls, or
/// flies straight, a [`Motion`] is cheaper.
///
/// ```
/// # use vblank_kit::prelude::*;
/// let mut fan = Pool::<Flight, 8>::default();
/// let shot = Flight::aimed(xy(50, 0), xy(50, 90), 2);
/// shot.spread(3, Angle::QUARTER, |shot| fan.push(shot));
/// assert_eq!([fan[0].vel(), fan[1].vel()], [xy(2, 0), xy(0, 2)]);
/// ```
#[derive(Data, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Flight {
    /// Where it is.
    pub pos: Vec2,
    /// Pixels a frame. A negative speed flies backward.
    pub speed: Fx,
    /// Which way it is going.
    pub angle: Angle,
}

#[cart]
impl Flight {
    /// A shot on a heading.
    #[inline(always)]
    pub fn new(pos: Vec2, angle: Angle, speed: impl Scalar) -> Flight {
        let speed = speed.to_fx();
        Flight { pos, speed, angle }
    }

    /// A shot at a target.
    #[inline(always)]
    pub fn aimed(pos: Vec2, target: Vec2, speed: impl Scalar) -> Flight {
        Flight::new(pos, pos.angle_to(target), speed)
    }

    /// The same shot, turned clockwise.
    #[inline(always)]
    pub fn turned(self, turn: Angle) -> Flight {
        Flight::new(self.pos, self.angle + turn, self.speed)
    }

    /// The same shot at another speed.
    #[inline(always)]
    pub fn with_speed(self, speed: impl Scalar) -> Flight {
        Flight::new(self.pos, self.angle, speed)
    }

    /// The same shot, starting further along its way: at the muzzle, say.
    #[inline(always)]
    pub fn ahead(self, distance: impl Scalar) -> Flight {
        let pos = self.pos + Vec2::polar(self.angle, distance);
        Flight::new(pos, self.angle, self.speed)
    }

    /// How far it moves in a frame.
    pub fn vel(self) -> Vec2 {
        Vec2::polar(self.angle, self.speed)
    }

    /// The same place and movement, as a velocity.
    #[inline(always)]
    pub fn motion(self) -> Motion {
        Motion::new(self.pos, self.vel())
    }

    /// Moves on by a frame.
    #[inline(always)]
    pub fn advance(&mut self) {
        self.pos += Vec2::polar(self.angle, self.speed);
    }

    /// Speeds up or slows down by `step`, until it flies at `speed`. The step's sign is ignored.
    #[inline(always)]
    pub fn accelerate(&mut self, speed: impl Scalar, step: impl Scalar) {
        self.speed = self.speed.toward(speed, step);
    }

    /// Turns clockwise. Done every frame, it flies in a circle.
    #[inline(always)]
    pub fn curve(&mut self, turn: Angle) {
        self.angle += turn;
    }

    /// Turns toward `target`, by no more than `turn` either way. On the target it flies straight on.
    #[inline(always)]
    pub fn home(&mut self, target: Vec2, turn: Angle) {
        if self.pos != target {
            self.angle = self.angle.toward(self.pos.angle_to(target), turn);
        }
    }

    /// Reflects off any of the walls that it is flying out through, and says whether it did.
    pub fn bounce(&mut self, walls: Rect) -> bool {
        // Only the signs of its velocity matter.
        let before = Motion::new(self.pos, self.angle.direction() * self.speed.signum());
        let mut after = before;
        let bounced = after.bounce(walls);
        self.pos = after.pos;
        if after.vel.x != before.vel.x {
            self.angle = Angle::HALF - self.angle;
        }
        if after.vel.y != before.vel.y {
            self.angle = -self.angle;
        }
        bounced
    }
}
