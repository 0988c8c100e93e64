//! The heroine's dash, which takes her through all but the horn's beams.

use crate::sounds::DASH;
use crate::world::Mode;
use vblank_kit::prelude::*;

const SPEED: i32 = 5;
/// What is left of her speed as it ends.
const EXIT_SPEED: i32 = 2;
const MOVING_FRAMES: u32 = 12;
/// From the start of one dash until the next may start.
pub const REST_FRAMES: u32 = 48;
/// A press that comes this much too soon still counts.
const WISH_FRAMES: u32 = 6;

#[derive(Data, Default)]
pub struct Dash {
    wish: Timer,
    pub rest: Timer,
    /// Runs while things pass through her.
    pub blur: Timer,
    pub heading: Vec2,
    has_had_close_call: bool,
    /// How many dashes have taken her through something.
    pub close_calls: u32,
}

#[cart]
impl Dash {
    pub fn ask(&mut self) {
        self.wish.start(WISH_FRAMES);
    }

    pub fn is_moving(&self) -> bool {
        self.rest.left() > REST_FRAMES - MOVING_FRAMES
    }

    /// Gives her velocity, for as long as the dash decides it.
    pub fn update(&mut self, held: Pad, faces_left: bool, mode: Mode) -> Option<Vec2> {
        self.rest.tick();
        self.blur.tick();
        if self.wish.is_running() && !self.rest.is_running() {
            self.heading = heading(held, faces_left);
            self.has_had_close_call = false;
            self.wish.stop();
            self.rest.start(REST_FRAMES);
            self.blur.start(mode.pick(26, 18));
            play(DASH);
        }
        self.wish.tick();
        if self.is_moving() {
            Some(self.heading * SPEED)
        } else if self.rest.left() == REST_FRAMES - MOVING_FRAMES {
            Some(self.heading * EXIT_SPEED)
        } else {
            None
        }
    }

    pub fn pass_through(&mut self) {
        self.close_calls += !self.has_had_close_call as u32;
        self.has_had_close_call = true;
    }
}

/// Where the pad points, or else ahead. Down with A is a hover, so that dash is level.
#[cart]
fn heading(held: Pad, faces_left: bool) -> Vec2 {
    let hovers = held.held(Button::A) && held.held(Button::Down);
    let pointed = xy(held.horizontal(), held.vertical() * !hovers as i32);
    if pointed == Vec2::ZERO {
        xy(1 - 2 * faces_left as i32, 0)
    } else {
        pointed.normalized()
    }
}
