//! Harm that comes to one place on the floor, after a red mark has filled there.

use crate::art::perils::{BLAZE, GEYSER, MARK, ROCK, SPIKE};
use crate::audio;
use vblank_kit::prelude::*;

const WARNING_FRAMES: u32 = 42;
const MARK_RADIUS: i32 = 12;
const FALL_FRAMES: u32 = 10;
const FALL_SPEED: i32 = 12;
/// A flame shrinks for this long before it goes out.
const GUTTER_FRAMES: u32 = 20;

/// In front of a pet, which would hide it.
const SPOT: Style = Style::WORLD.priority(3);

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
            Eruption::Flame => (7, 240),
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

    pub fn touches(&self, body: Circle) -> bool {
        self.wait == 0 && Circle::new(self.pos, self.radius).hits(body)
    }

    pub fn show(&self) {
        if self.wait > 0 {
            let filled = self.age as usize * MARK.frame_count() / WARNING_FRAMES as usize;
            let style = SPOT.scale(Fx::ratio(self.radius, MARK_RADIUS));
            style.draw(MARK.frame(filled), self.pos);
            // It shows through the hero too, who is often standing on it.
            style
                .priority(5)
                .translucent()
                .draw(MARK.frame(filled), self.pos);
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
