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
    /// Where `follow` last left the view, and the whole pixel that it chose to show it from.
    followed: Vec2,
    pixel: Vec2,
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
            followed: Vec2::ZERO,
            pixel: Vec2::ZERO,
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
        self.pixel = Vec2 {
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
        self.followed = after;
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
        let pick = |view: Fx, followed: Fx, pixel: Fx| {
            if view == followed {
                pixel
            } else {
                view - view.fraction()
            }
        };
        Vec2 {
            x: pick(self.view.pos.x, self.followed.x, self.pixel.x),
            y: pick(self.view.pos.y, self.followed.y, self.pixel.y),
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
        self.jolt = (jolt + Vec2::new(Fx::HALF, Fx::HALF)).floor();
        self.strength = (self.strength - self.fade).max(0);
    }

    /// The whole pixel of the world to draw at the screen's top left, shake included.
    pub fn origin(&self) -> Vec2 {
        let (steady, corners) = (self.steady(), self.corners());
        if !self.world.has_area() {
            return steady + self.jolt;
        }
        Vec2 {
            x: jolted(steady.x, self.jolt.x, corners.left(), corners.right()),
            y: jolted(steady.y, self.jolt.y, corners.top(), corners.bottom()),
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
