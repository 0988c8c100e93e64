//! The bosses' patterns, and the part of a boss that a pattern's script moves.

use crate::art::lettering::TITLES;
use crate::world::World;
use vblank_kit::prelude::*;

/// Where every pattern begins.
pub const HOME: Vec2 = xy(108, 56);
#[derive(Data, Clone, Copy, Default, PartialEq)]
pub enum Pattern {
    #[default]
    None,
    Triangles,
    Pyramids,
    Spears,
    Spiral,
    Rings,
}

#[cart]
impl Pattern {
    pub fn is_zanmus(self) -> bool {
        matches!(self, Pattern::Spears | Pattern::Spiral | Pattern::Rings)
    }

    pub fn full_life(self) -> i32 {
        if self.is_zanmus() { 640 } else { 440 }
    }

    pub fn seconds(self) -> u32 {
        if self.is_zanmus() { 36 } else { 26 }
    }

    pub fn title(self) -> Image {
        TITLES.frame((self as usize).saturating_sub(1))
    }
}

/// The part of a boss that a pattern's script moves.
#[derive(Data, Clone, Copy, Default)]
pub struct Caster {
    pub pos: Vec2,
    pub pattern: Pattern,
}

/// Crosses to somewhere on the other side of home.
#[cart]
pub async fn sidestep(me: &mut Caster, world: &mut World, frames: i32) {
    let side = if me.pos.x < HOME.x { 1 } else { -1 };
    let target = HOME + xy(side * world.dice.range(16..44), world.dice.range(-8..8));
    glide_to(&mut me.pos, target, frames, Ease::InOut).await;
}
