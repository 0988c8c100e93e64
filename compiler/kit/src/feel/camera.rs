//! Which part of the world is on the screen.

use crate::math::{Angle, Fx, Rect, Rng, Scalar, Vec2};
use crate::{Data, cart};

/// A view that follows something, stays inside the world, and shakes.
///
/// The default never leaves the origin, which suits a game that shakes but does not scroll.
#[derive(Data, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Camera {
    /// The part of the world in view, with no shake. Rules may depend on it.
    pub view: Rect,
    /// What the view stays inside. Where it is too small, their top left corners meet.
    pub world: Rect,
    jolt: Vec2,
    heading: Angle,
    strength: Fx,
    fade: Fx,
    /// Its own stream, so that a shake never changes how a game plays out.
    dice: Rng,
}

#[cart]
impl Camera {
    /// A view of this size, at the top left of the world.
    pub fn new(size: Vec2, world: Rect) -> Camera {
        Camera {
            view: Rect {
                pos: world.pos,
                size,
            },
            world,
            jolt: Vec2::ZERO,
            heading: Angle::ZERO,
            strength: Fx::ZERO,
            fade: Fx::ZERO,
            dice: Rng::decoration(0),
        }
    }

    /// Centres the view on `target` at once, as far as the world allows.
    pub fn look_at(&mut self, target: Vec2) {
        self.follow(target, Vec2::ZERO, Fx::ONE);
    }

    /// Moves this `share` of the way to where `target` is within `slack` of the view's centre, as
    /// far as the world allows.
    pub fn follow(&mut self, target: Vec2, slack: Vec2, share: Fx) {
        let calm = Rect::around(self.view.center(), slack * 2);
        let lag = target - calm.clamp(target);
        // The last of the way is taken whole, or the view would stop just short of a pixel.
        let step = if lag.near(Vec2::ZERO, Fx::HALF) {
            lag
        } else {
            lag * share
        };
        let corners = Rect {
            pos: self.world.pos,
            size: self.world.size - self.view.size,
        };
        self.view.pos = corners.clamp(self.view.pos + step);
    }

    /// Starts a shake of up to `pixels` each way that dies away over `frames`, unless a stronger one
    /// is going on.
    #[inline(always)]
    pub fn shake(&mut self, pixels: impl Scalar, frames: i32) {
        let strength = pixels.to_fx();
        if strength >= self.strength && frames > 0 {
            self.strength = strength;
            self.fade = strength / frames + Fx::EPSILON;
        }
    }

    /// Lets a frame of any shake pass.
    pub fn update(&mut self) {
        // Each jolt goes roughly against the last. Independent ones often bunch, and feel weak.
        self.heading += Angle::HALF + self.dice.wobble(Angle::degrees(60.0));
        let jolt = Vec2::polar(self.heading, self.strength);
        self.jolt = (jolt + Vec2::new(Fx::HALF, Fx::HALF)).floor();
        self.strength = (self.strength - self.fade).max(0);
    }

    /// The whole pixel of the world to draw at the screen's top left, shake included.
    #[inline(always)]
    pub fn origin(&self) -> Vec2 {
        self.view.pos.floor() + self.jolt
    }

    /// Where on the screen a point of the world is, shake included.
    #[inline(always)]
    pub fn to_screen(&self, point: Vec2) -> Vec2 {
        point - self.origin()
    }
}
