//! Hisami.

use crate::art::colors::ROSE;
use crate::art::effects::BLAST;
use crate::art::effects::{EXPLOSION, GLITTER, HEART_WAVE, SPARK};
use crate::art::hisami::{HISAMI, HIT_BOX};
use crate::layers::{HEROINE, MARKS, SHOTS};
use crate::sounds::{GRAZE, HYPER, MISS};
use crate::tally::HYPER_FRAMES;
use crate::world::World;
use vblank_kit::prelude::*;
use vblank_kit::shooter::{Quarry, Touches};

const START: Vec2 = xy(108, 196);
const BOUNDS: Rect = Rect::new(8, 28, 200, 184);
const SPEED: Fx = fx(2.5);
const FOCUSED_SPEED: Fx = fx(1.125);
const DIAGONAL: Fx = fx(0.707);
const HIT_RADIUS: Fx = fx(1.5);
/// What passes this near to her hit box grazes her.
const GRAZE_REACH: i32 = 9;

const AWAY_FRAMES: u32 = 50;
const RETURN_SHIELD_FRAMES: u32 = 150;
const HYPER_SHIELD_FRAMES: u32 = 30;

const SCATTER: Burst = Burst {
    count: 24,
    speed: (fx(1.5), fx(5.0)),
    life: (24, 44),
    ..Burst::SPARKS
};

const SCRAPE: Burst = Burst {
    count: 2,
    speed: (fx(1.5), fx(3.0)),
    life: (10, 16),
    ..Burst::SPARKS
};

#[derive(Data)]
pub struct Hero {
    pub pos: Vec2,
    /// -1, 0 or 1.
    lean: i32,
    is_focused: bool,
    /// Runs between losing a life and coming back.
    pub away: Timer,
    /// Nothing hurts her while this runs.
    pub shield: Timer,
}

impl Default for Hero {
    fn default() -> Hero {
        Hero {
            pos: START,
            lean: 0,
            is_focused: false,
            away: Timer::default(),
            shield: Timer::default(),
        }
    }
}

#[cart]
impl Hero {
    pub fn hit_box(&self) -> Circle {
        Circle::new(self.pos, HIT_RADIUS)
    }

    pub fn quarry(&self) -> Quarry {
        Quarry::new(self.hit_box(), GRAZE_REACH).shielded(self.shield.is_running())
    }

    fn steer(&mut self, held: Pad) {
        self.lean = held.horizontal();
        self.is_focused = held.held(Button::L) || held.held(Button::R) || held.held(Button::X);
        let speed = if self.is_focused {
            FOCUSED_SPEED
        } else {
            SPEED
        };
        let is_diagonal = self.lean != 0 && held.vertical() != 0;
        let step = if is_diagonal { speed * DIAGONAL } else { speed };
        self.pos = BOUNDS.clamp(self.pos + held.direction() * step);
    }
}

#[cart]
impl World {
    pub fn update_hero(&mut self, held: Pad) {
        self.tally.run_down();
        self.hero.shield.tick();
        if self.hero.away.tick() {
            self.hero.pos = START;
        }
        if self.hero.away.is_running() {
            return;
        }
        self.hero.steer(held);
        if held.pressed(Button::B) && self.tally.try_hyper() {
            self.is_sweeping = true;
            self.hero
                .shield
                .start(self.hero.shield.left().max(HYPER_SHIELD_FRAMES));
            self.effects.emit(self.hero.pos, SCATTER, GLITTER);
            play(HYPER);
        }
        if held.held(Button::A) {
            self.shots
                .fire(self.hero.pos, self.tally.hyper.is_running(), self.clock);
        }
    }

    pub fn touch_hero(&mut self, touches: Touches) {
        if touches.hits > 0 {
            self.hurt_hero();
        } else if touches.grazes > 0 {
            self.tally.graze(touches.grazes);
            self.effects.emit(self.hero.pos, SCRAPE, SPARK);
            play(GRAZE);
        }
    }

    /// Takes a life, unless she is shielded.
    pub fn hurt_hero(&mut self) {
        if self.hero.shield.is_running() {
            return;
        }
        self.tally.lose_life();
        self.hero.away.start(AWAY_FRAMES);
        self.hero.shield.start(AWAY_FRAMES + RETURN_SHIELD_FRAMES);
        self.is_sweeping = true;
        self.effects.emit(self.hero.pos, BLAST, EXPLOSION);
        self.effects.emit(self.hero.pos, SCATTER, GLITTER);
        self.camera.shake(4, 24);
        play(MISS);
    }

    pub fn show_hero(&self) {
        let hero = &self.hero;
        if hero.away.is_running() || self.tally.lives == 0 {
            return;
        }
        let pose = match hero.lean {
            0 => HISAMI.tag("level"),
            1 => HISAMI.tag("right"),
            _ => HISAMI.tag("left"),
        };
        let image = pose.at(self.clock);
        if self.tally.hyper.is_running() {
            show_hyper(image, hero.pos, self.tally.hyper.left());
        }
        let is_faint = hero.shield.left() & 4 != 0;
        let style = if is_faint {
            HEROINE.translucent()
        } else {
            HEROINE
        };
        style.draw(image, hero.pos);
        if hero.is_focused {
            MARKS.draw(HIT_BOX.tag("turn").at(self.clock), hero.pos);
        }
    }
}

/// A heart that bursts from her, a halo, and a heart that closes on her as the time runs out.
#[cart]
fn show_hyper(image: Image, pos: Vec2, frames_left: u32) {
    const WAVE_FRAMES: i32 = 28;
    const WARNING_FRAMES: i32 = 60;
    let left = frames_left as i32;
    let age = HYPER_FRAMES as i32 - left;
    let glow = SHOTS.additive();
    if age < WAVE_FRAMES {
        glow.scale(Fx::ratio(age + 1, 13)).draw(HEART_WAVE, pos);
    } else if left < WARNING_FRAMES {
        glow.scale(Fx::ratio(left + 20, 200)).draw(HEART_WAVE, pos);
    }
    for side in [xy(-2, 0), xy(2, 0), xy(0, -2), xy(0, 2)] {
        HEROINE.flash(const { ROSE.at(3) }).draw(image, pos + side);
    }
}
