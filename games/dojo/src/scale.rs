//! The game's measures of length and speed.

use vblank_kit::prelude::*;

pub const TILE: i32 = 16;
pub const SCREEN: Vec2 = xy(320, 224);

/// In pixels.
pub const fn metres(length: f64) -> i32 {
    (length * 20.0 + 0.5) as i32
}

/// The one scale that all running and striking is measured on. The hero is `Medium` at both.
#[derive(Data, Clone, Copy, Default, PartialEq)]
pub enum Speed {
    Slowest = 2,
    Slower,
    #[default]
    Medium,
    Fast,
    Fastest,
}

#[cart]
impl Speed {
    /// Pixels a frame.
    pub fn pace(self) -> Fx {
        fx(0.375) * self as i32
    }

    /// The frames that a strike takes.
    pub fn swing(self) -> u32 {
        72 / self as u32
    }

    /// Whether a strike of this age can hit.
    pub fn lands_at(self, age: u32) -> bool {
        age >= self.swing() / 6 && age <= self.swing() / 2
    }
}

/// The box that reaches `reach` from `feet` in the way that `facing` points, and `height` up.
#[cart]
pub fn ahead_of(feet: Vec2, facing: i32, reach: i32, height: i32) -> Rect {
    Rect::standing(feet + xy(facing * reach / 2, 0), xy(reach, height))
}

/// -1 if `to` is left of `from`, and otherwise 1.
#[cart]
pub fn side(from: Vec2, to: Vec2) -> i32 {
    if to.x < from.x { -1 } else { 1 }
}
