//! What a map places that never changes: deadly pits, lamps and signs.

use crate::art::colors::{GOLD, INK};
use crate::art::effects::{HALO, PITS};
use crate::art::fixtures::{LAMPS, SIGN};
use crate::layers::{BEHIND, IN_FRONT};
use crate::scale::TILE;
use crate::world::World;
use vblank_kit::prelude::*;

pub const MOST_PITS: usize = 24;
pub const MOST_LAMPS: usize = 80;
pub const MOST_SIGNS: usize = 12;
const READING_RANGE: i32 = 36;

#[derive(Data, Clone, Copy, PartialEq)]
pub enum Peril {
    Fire,
    Water,
    Spikes,
}

/// It kills at a touch.
#[derive(Data, Clone, Copy)]
pub struct Pit {
    pub rect: Rect,
    pub peril: Peril,
}

#[derive(Data, Clone, Copy)]
pub struct Lamp {
    pub center: Vec2,
    pub is_torch: bool,
}

#[derive(Data, Clone, Copy)]
pub struct Sign {
    pub feet: Vec2,
    pub words: &'static str,
}

#[cart]
impl Pit {
    /// The tips of flames and spikes are forgiven.
    pub fn kills(&self, hero: Rect) -> bool {
        self.rect.moved(xy(0, 6)).contains(hero.feet())
    }

    pub fn show(&self, world: &World) {
        let look = match self.peril {
            Peril::Fire => PITS.tag("fire"),
            Peril::Water => PITS.tag("water"),
            Peril::Spikes => PITS.tag("spikes"),
        };
        let view = world.camera.view.grown(TILE);
        let first = self.rect.left().max(view.left()).floor() / TILE;
        let last = self.rect.right().min(view.right()).floor() / TILE;
        for step in 0..(last - first).clamp(0, 23) {
            let column = first + step;
            let pose = look.at(world.clock + (column * column % 7) as u32 * 6);
            IN_FRONT.draw(pose, vec2(column * TILE, self.rect.top()));
        }
    }
}

#[cart]
impl Lamp {
    pub fn show(&self, clock: u32) {
        let age = clock + self.center.x.floor() as u32 / 3;
        let look = if self.is_torch {
            LAMPS.tag("torch")
        } else {
            LAMPS.tag("lantern")
        };
        let halo = HALO.tag("flicker").at(age);
        BEHIND.additive().decoration().draw(halo, self.center);
        BEHIND.draw(look.at(age), self.center);
    }
}

#[cart]
impl Sign {
    pub fn show(&self) {
        BEHIND.draw(SIGN, self.feet);
    }

    pub fn is_read_from(&self, feet: Vec2) -> bool {
        self.feet.near(feet, READING_RANGE)
    }

    pub fn show_words(&self) {
        let (card, style) = (Rect::new(30, 26, 260, 31), Style::SCREEN.priority(6));
        style.rect(card, INK);
        style.border(card.grown(-1), const { GOLD.at(1) });
        text!(Pen::at(160, 31).centered(), "{}", self.words);
    }
}
