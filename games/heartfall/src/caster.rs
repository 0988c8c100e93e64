//! The bosses' patterns, and the part of a boss that a pattern's script moves.

use crate::art::lettering::TITLES;
use crate::world::World;
use vblank_kit::prelude::*;

/// Where every pattern begins.
pub const HOME: Vec2 = xy(108, 58);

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

impl Pattern {
    pub const NAMES: [&str; 5] = [
        "Love Triangle",
        "Pyramid Scheme",
        "Cupid's Armoury",
        "Spiral of Longing",
        "Rings for the Lost",
    ];
}

#[cart]
impl Pattern {
    pub fn is_zanmus(self) -> bool {
        matches!(self, Pattern::Spears | Pattern::Spiral | Pattern::Rings)
    }

    /// Whether the boss has no more after it.
    pub fn is_last(self) -> bool {
        matches!(self, Pattern::Pyramids | Pattern::Rings)
    }

    /// What its speed bonus starts from.
    pub fn worth(self) -> u32 {
        if self.is_zanmus() { 1_200_000 } else { 400_000 }
    }

    pub fn full_life(self) -> i32 {
        if self.is_zanmus() { 600 } else { 400 }
    }

    pub fn seconds(self) -> u32 {
        if self.is_zanmus() { 45 } else { 32 }
    }

    pub fn title(self) -> Image {
        TITLES.frame((self as usize).saturating_sub(1))
    }
}

/// What Zanmu is doing with her arms.
#[derive(Data, Clone, Copy, Default, PartialEq)]
pub enum Gesture {
    #[default]
    Rest,
    /// A spear held high.
    Summon,
    /// The same arm, flung down.
    Hurl,
    /// Hands together, before a volley.
    Gather,
    /// Both hands up and alight.
    Release,
}

/// The part of a boss that a pattern's script moves.
#[derive(Data, Clone, Copy, Default)]
pub struct Caster {
    pub pos: Vec2,
    pub pattern: Pattern,
    pub gesture: Gesture,
}

/// Crosses to somewhere on the other side of home.
#[cart]
pub async fn sidestep(me: &mut Caster, world: &mut World, frames: i32) {
    me.gesture = Gesture::Rest;
    let side = if me.pos.x < HOME.x { 1 } else { -1 };
    let target = HOME + xy(side * world.dice.range(16..44), world.dice.range(-6..8));
    glide_to(&mut me.pos, target, frames, Ease::InOut).await;
}
