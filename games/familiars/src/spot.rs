//! Harm that comes to one place on the floor, after a red mark has filled there.

use crate::arena::ABOVE_STATUS;
use crate::art::perils::{BLAZE, FLAME_MARK, GEYSER, MARK, ROCK, SPIKE};
use crate::audio;
use vblank_kit::prelude::*;

const WARNING_FRAMES: u32 = 42;
const MARK_RADIUS: i32 = 12;
/// A mark that is this near the hero may be hidden by her.
const UNDERFOOT: i32 = 28;
const FALL_FRAMES: u32 = 10;
const FALL_SPEED: i32 = 12;
/// A flame shrinks for this long before it goes out.
const GUTTER_FRAMES: u32 = 20;
const FLAME_FRAMES: u32 = 240;
const FLAME_WIDTH: i32 = 22;

/// In front of a pet, which would hide it.
const SPOT: Style = Style::WORLD.priority(3).clip(ABOVE_STATUS);

#[derive(Data, Clone, Copy, PartialEq)]
pub enum Eruption {
    Geyser,
    Spike,
    Rockfall,
    Flame,
}

#[derive(Data)]
pub struct Spot {
    pub kind: Eruption,
    pub pos: Vec2,
    radius: i32,
    /// Frames until it hurts, and then for which it does.
    wait: u32,
    left: u32,
    age: u32,
}

#[cart]
impl Spot {
    pub fn new(kind: Eruption, pos: Vec2) -> Spot {
        let (radius, left) = match kind {
            Eruption::Geyser => (12, 30),
            Eruption::Spike => (10, 36),
            Eruption::Rockfall => (12, 4),
            Eruption::Flame => (7, FLAME_FRAMES),
        };
        Spot {
            kind,
            pos,
            radius,
            wait: WARNING_FRAMES,
            left,
            age: 0,
        }
    }

    /// Says whether it lasts.
    pub fn advance(&mut self) -> bool {
        self.age += 1;
        if self.wait == 0 {
            self.left -= 1;
        } else {
            self.wait -= 1;
            if self.wait == 0 && self.kind != Eruption::Flame {
                play(audio::ERUPT);
            }
        }
        self.left > 0
    }

    /// If this is a flame that a new one at `pos` would overlap, makes it burn for as long as that
    /// one would have, and says so.
    pub fn rekindle(&mut self, pos: Vec2) -> bool {
        let is_in_the_way = self.kind == Eruption::Flame && self.pos.near(pos, FLAME_WIDTH);
        if is_in_the_way {
            self.left = WARNING_FRAMES + FLAME_FRAMES - self.wait;
        }
        is_in_the_way
    }

    pub fn touches(&self, body: Circle) -> bool {
        self.wait == 0 && Circle::new(self.pos, self.radius).hits(body)
    }

    fn show_mark(&self, hero: Vec2) {
        let sized = SPOT.scale(Fx::ratio(self.radius, MARK_RADIUS));
        let (sheet, style) = match self.kind {
            Eruption::Flame => (FLAME_MARK, SPOT),
            _ => (MARK, sized),
        };
        let image = sheet.frame(self.age as usize * sheet.frame_count() / WARNING_FRAMES as usize);
        style.draw(image, self.pos);
        if self.pos.near(hero, UNDERFOOT) {
            style.priority(5).translucent().draw(image, self.pos);
        }
    }

    pub fn show(&self, hero: Vec2) {
        if self.wait > 0 {
            self.show_mark(hero);
            if self.kind == Eruption::Rockfall && self.wait < FALL_FRAMES {
                SPOT.draw(ROCK, self.pos - xy(0, self.wait as i32 * FALL_SPEED));
            }
            return;
        }
        let age = self.age - WARNING_FRAMES;
        match self.kind {
            Eruption::Geyser => SPOT.draw(GEYSER.tag("play").at(age), self.pos),
            Eruption::Spike => SPOT.draw(SPIKE.tag("rise").at(age), self.pos),
            Eruption::Rockfall => SPOT.draw(ROCK, self.pos),
            Eruption::Flame => {
                let size = GUTTER_FRAMES + self.left.min(GUTTER_FRAMES);
                SPOT.scale(Fx::ratio(size as i32, 2 * GUTTER_FRAMES as i32))
                    .draw(BLAZE.tag("burn").at(age), self.pos);
            }
        }
    }
}
