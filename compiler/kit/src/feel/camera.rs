//! Which part of the world is on the screen.

use crate::math::{Angle, Fx, Rect, Rng, Scalar, Vec2};
use crate::{Data, cart};

/// A view that follows something, stays inside the world, and shakes.
///
/// The default never leaves the origin, which suits a game that shakes but does not scroll.
///
/// ```
/// # use vblank_kit::prelude::*;
/// let mut camera = Camera::new(xy(320, 224), Rect::new(0, 0, 4000, 224));
/// for _ in 0..100 {
///     camera.follow(xy(1100, 200), Vec2::ZERO, fx(0.125));
///     camera.update();
/// }
/// assert_eq!(camera.origin(), xy(940, 0));
/// ```
#[derive(Data, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Camera {
    /// The part of the world in view, with no shake. Rules may depend on it.
    pub view: Rect,
    /// What the view stays inside. Where it is too small, their top left corners meet.
    pub world: Rect,
    /// The shake, in whole pixels. Players' saves hold a camera's layout, so there is no room for another
    /// field, and each fraction keeps a [`lean`].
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
    /// far as the world allows. A target that moves at a steady speed keeps a steady place on the
    /// screen.
    pub fn follow(&mut self, target: Vec2, slack: Vec2, share: Fx) {
        let calm = Rect::around(self.view.center(), slack * 2);
        let lag = target - calm.clamp(target);
        // The last of the way is taken whole, or the view would stop just short of a pixel.
        let step = |lag: Fx| {
            if lag.abs() < Fx::HALF {
                lag
            } else {
                lag * share
            }
        };
        let (corners, before, shown) = (self.corners(), self.view.pos, self.steady());
        let after = corners.clamp(before + Vec2::new(step(lag.x), step(lag.y)));
        let pixel = Vec2 {
            x: pixel_for(
                after.x,
                before.x,
                shown.x,
                target.x,
                (corners.left(), corners.right()),
            ),
            y: pixel_for(
                after.y,
                before.y,
                shown.y,
                target.y,
                (corners.top(), corners.bottom()),
            ),
        };
        self.view.pos = after;
        self.jolt = self.jolt.floor() + Vec2::new(lean(after.x, pixel.x), lean(after.y, pixel.y));
    }

    /// Where the view's top left corner may be.
    #[inline(always)]
    fn corners(&self) -> Rect {
        let room = self.world.size - self.view.size;
        Rect {
            pos: self.world.pos,
            size: Vec2::new(room.x.max(0), room.y.max(0)),
        }
    }

    /// The origin with no shake. The game may have moved the view itself since `follow` did.
    #[inline(always)]
    fn steady(&self) -> Vec2 {
        Vec2 {
            x: leant(self.view.pos.x, self.jolt.x.fraction()),
            y: leant(self.view.pos.y, self.jolt.y.fraction()),
        }
    }

    /// Starts a shake of up to `pixels` each way that dies away over `frames`, unless a stronger one
    /// is going on. It never shows what is beyond the world, so a view that fills its world from side
    /// to side shakes only up and down. A world with no area sets no limit.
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
        let leans = self.jolt - self.jolt.floor();
        self.jolt = (jolt + Vec2::new(Fx::HALF, Fx::HALF)).floor() + leans;
        self.strength = (self.strength - self.fade).max(0);
    }

    /// The whole pixel of the world to draw at the screen's top left, shake included.
    pub fn origin(&self) -> Vec2 {
        let (steady, jolt, corners) = (self.steady(), self.jolt.floor(), self.corners());
        if !self.world.has_area() {
            return steady + jolt;
        }
        Vec2 {
            x: jolted(steady.x, jolt.x, corners.left(), corners.right()),
            y: jolted(steady.y, jolt.y, corners.top(), corners.bottom()),
        }
    }

    /// Where on the screen a point of the world is, shake included.
    #[inline(always)]
    pub fn to_screen(&self, point: Vec2) -> Vec2 {
        point - self.origin()
    }
}

/// The whole pixel to show a view from, along one axis, now that it has moved from `before`.
///
/// Rounded each by itself, the view and its target step at different times, and the target flickers.
/// So it is the gap between them that is rounded. The picture never goes against the view's move.
#[cart]
#[inline(always)]
fn pixel_for(view: Fx, before: Fx, shown: Fx, target: Fx, limits: (Fx, Fx)) -> Fx {
    let pixel = Fx::int(target.floor() - (target - view).round());
    if view == limits.0 || view == limits.1 {
        view - view.fraction()
    } else if view > before {
        pixel.max(shown).min(Fx::int(limits.1.floor()))
    } else if view < before {
        pixel.min(shown).max(Fx::int(limits.0.floor()))
    } else {
        shown
    }
}

/// A fraction which records that a view is shown from the pixel before or after its own, or 0 if it is
/// not. Its low two bits say which, and the rest are a [`stamp`] of the view.
#[cart]
#[inline(always)]
fn lean(view: Fx, pixel: Fx) -> Fx {
    let pixels = pixel.floor() - view.floor();
    Fx::from_bits(if pixels == 0 {
        0
    } else {
        stamp(view) | pixels & 3
    })
}

/// The pixel that a view is shown from. A lean holds only for the view that it was made for.
#[cart]
#[inline(always)]
fn leant(view: Fx, lean: Fx) -> Fx {
    let rest = lean.to_bits() ^ stamp(view);
    let pixels = if rest < 4 { rest << 30 >> 30 } else { 0 };
    Fx::int(view.floor() + pixels)
}

/// Fourteen bits of a fraction that depend on all of a place's bits.
#[cart]
#[inline(always)]
fn stamp(view: Fx) -> i32 {
    ((view.to_bits() as u32).wrapping_mul(0x9e37_79b1) >> 18 << 2) as i32
}

/// A jolt that would leave the world goes the other way, so that a shake is felt at the edge too.
#[cart]
#[inline(always)]
fn jolted(steady: Fx, jolt: Fx, least: Fx, most: Fx) -> Fx {
    let least = Fx::int(least.ceil()).min(steady);
    let most = Fx::int(most.floor()).max(steady);
    let (ahead, back) = (steady + jolt, steady - jolt);
    if ahead >= least && ahead <= most {
        ahead
    } else {
        back.min(most).max(least)
    }
}
