//! The trick floor. A slab that has fallen comes back, so that no way is ever closed for good.

use crate::art::fixtures::SLABS;
use crate::layers::BEHIND;
use crate::solids::Solids;
use crate::sounds::{CRACK, CRUMBLE};
use crate::specks::{DUST, PUFF};
use crate::world::World;
use vblank_kit::prelude::*;

pub const SLAB_SIZE: Vec2 = xy(32, 16);
const CRACKED_FRAMES: u32 = 75;
const FALL_FRAMES: u32 = 30;
const GONE_FRAMES: u32 = 180;

/// Each has its own mark: a whole crest, a split one, or an empty socket.
#[derive(Data, Clone, Copy, PartialEq)]
pub enum Footing {
    Firm,
    Cracked,
    False,
}

#[derive(Data, Clone, Copy)]
pub struct Slab {
    pub rect: Rect,
    pub footing: Footing,
    /// Frames since it was stepped on, or 0.
    pub trodden: u32,
}

#[cart]
impl Slab {
    /// Frames since it gave way, if it has.
    fn fallen(&self) -> Option<u32> {
        let holds = match self.footing {
            Footing::Cracked => CRACKED_FRAMES,
            _ => 1,
        };
        self.trodden.checked_sub(holds)
    }

    pub fn update(&mut self, world: &mut World, solids: &mut Solids) {
        if self.trodden == 0 && !world.sees(self.rect) {
            return;
        }
        let platform = Platform::one_way(self.rect);
        if self.trodden > 0 {
            self.trodden += 1;
        } else if self.footing != Footing::Firm && world.hero.mover.stands_on(&platform) {
            self.trodden = 1;
            play(CRACK);
        }
        match self.fallen() {
            None => {
                solids.push(platform);
            }
            Some(0) => {
                world.splash(self.rect.center(), PUFF, DUST);
                play(CRUMBLE);
            }
            Some(GONE_FRAMES) => {
                self.trodden = 0;
                world.splash(self.rect.center(), PUFF, DUST);
            }
            Some(_) => {}
        }
    }

    pub fn show(&self) {
        let image = SLABS.frame(self.footing as usize);
        match self.fallen() {
            None => BEHIND.draw(image, self.rect.pos + xy(0, self.trodden as i32 / 3 % 2)),
            Some(age) if age < FALL_FRAMES => {
                BEHIND.draw(image, self.rect.pos + xy(0, (age * (age + 12) / 7) as i32));
            }
            Some(_) => {}
        }
    }
}
