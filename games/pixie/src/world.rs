//! All that the boss's scripts can see and change, apart from the boss.

use crate::effects::Effects;
use crate::hearts::Heart;
use crate::hero::Hero;
use crate::land::Land;
use crate::veil::Veil;
use crate::wand::Wand;
use vblank_kit::prelude::*;
use vblank_kit::shooter::Pickup;

pub const SCREEN: Rect = Rect::new(0, 0, 320, 224);
const STAGE: Rect = Rect::new(22, 36, 276, 160);

#[derive(Data, Clone, Copy, Default, PartialEq)]
pub enum Mode {
    #[default]
    Easy,
    Normal,
}

#[cart]
impl Mode {
    #[inline(always)]
    pub fn pick<T>(self, easy: T, normal: T) -> T {
        if self == Mode::Easy { easy } else { normal }
    }
}

#[derive(Data, Default)]
pub struct World {
    /// Frames since the game began.
    pub clock: u32,
    pub mode: Mode,
    pub dice: Rng,
    #[watch("score")]
    pub score: u32,
    pub hero: Hero,
    pub wand: Wand,
    pub hearts: Pool<Pickup<Heart>, 4>,
    pub land: Land,
    pub veil: Veil,
    pub camera: Camera,
    pub hit_stop: HitStop,
    pub effects: Effects,
}

#[cart]
impl World {
    /// Whether something small at a place can be seen whole.
    pub fn is_in_sight(&self, place: Vec2) -> bool {
        self.camera.view.grown(-10).contains(place)
    }

    /// Where minions keep to: the screen, but for its edges and its gauges.
    pub fn stage(&self) -> Rect {
        STAGE.moved(self.camera.view.pos)
    }
}

/// Swings between -1 and 1, once in `period` frames.
#[cart]
pub fn sway(clock: u32, period: u32) -> Fx {
    Angle::turns((clock % period) as i32, period as i32).sin()
}
