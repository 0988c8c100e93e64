//! The player's character.

use vblank_kit::prelude::*;

use crate::board::{HEADINGS, Heading, Spot, Stride};

const START: Spot = Spot::midway(23);

#[derive(Data, Clone, Copy, Default)]
pub struct Muncher {
    pub spot: Spot,
    pub heading: Heading,
    /// The way that he will go as soon as he can.
    pub wish: Heading,
    pub moving: bool,
    /// Frames that he stops for, to swallow.
    pub chewing: u32,
    /// Units travelled, which work his jaw.
    pub travelled: u32,
    stride: Stride,
}

#[cart]
impl Muncher {
    pub fn new() -> Muncher {
        Muncher {
            spot: START,
            ..Muncher::default()
        }
    }

    /// The latest press wins. Once he is stuck, so does a button that was down all along.
    pub fn steer(&mut self, pad: Pad) {
        let idle = !self.moving && !pad.held(self.wish.button());
        for heading in HEADINGS {
            if pad.pressed(heading.button()) || (idle && pad.held(heading.button())) {
                self.wish = heading;
            }
        }
    }

    pub fn advance(&mut self, speed: u32) {
        if self.chewing > 0 {
            self.chewing -= 1;
            return;
        }
        for _ in 0..self.stride.units(speed) {
            self.step();
        }
    }

    /// He may turn anywhere in a cell, and drifts to the middle of the new corridor as he goes. So
    /// he cuts corners, which ghosts cannot.
    fn step(&mut self) {
        let cell = self.spot.cell();
        if cell.toward(self.wish, 1).is_open() {
            self.heading = self.wish;
        }
        let center = cell.center();
        let (across, down) = (center.x - self.spot.x, center.y - self.spot.y);
        let to_center = across * self.heading.across() + down * self.heading.down();
        self.moving = to_center > 0 || cell.toward(self.heading, 1).is_open();
        if self.moving {
            self.spot = self.spot.stepped(self.heading);
            self.travelled = self.travelled.wrapping_add(1);
        }
        if self.heading.across() == 0 {
            self.spot.x += across.signum();
        } else {
            self.spot.y += down.signum();
        }
    }
}
