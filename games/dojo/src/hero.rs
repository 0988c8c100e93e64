//! The hero: running, jumping, striking and guarding.

use crate::art::fighters::HERO;
use crate::blows::{Line, Outcome, Stroke};
use crate::layers::{ACTORS, draw_figure};
use crate::levels::terrain;
use crate::scale::{Speed, TILE, ahead_of, metres};
use crate::solids::Solids;
use crate::sounds::{JUMP, LAND, SWISH};
use vblank_kit::prelude::*;

pub const FULL_HEALTH: i32 = 6;
const SIZE: Vec2 = xy(12, metres(1.8));
const CROUCHED: Vec2 = xy(12, 22);
const SPEED: Speed = Speed::Medium;
const GRID: TileGrid = TileGrid::new(TILE, SIZE, 8);

pub const GRAVITY: Fx = fx(0.28);
/// It clears three tiles, or a dummy, with a little to spare.
const JUMP_SPEED: Fx = fx(6.0);
/// What a rise is cut to when the button is let go.
const HOP_SPEED: Fx = fx(2.0);
const FALL_SPEED: Fx = fx(6.0);
const GRIP: Fx = fx(0.375);
/// A jump still works this long after a ledge, and a press is remembered this long.
const GRACE_FRAMES: u32 = 6;
const BUFFER_FRAMES: u32 = 7;

/// A guard parries for this long after its press, unless the press before was within `REST_FRAMES`.
const PARRY_FRAMES: u32 = 12;
const REST_FRAMES: u32 = 30;

const REEL_FRAMES: u32 = 14;
const SHIELD_FRAMES: u32 = 90;
const BLESSING_FRAMES: u32 = 150;

#[derive(Data, Clone, Copy, Default, PartialEq)]
pub enum Stance {
    #[default]
    Stand,
    Run,
    Air,
    Crouch,
    Guard,
    LowGuard,
    Punch,
    Kick,
    Sweep,
    FlyingKick,
    Reel,
    Dead,
    Bow,
}

#[derive(Data, Default)]
pub struct Hero {
    pub mover: Mover,
    #[watch("health")]
    pub health: i32,
    pub stance: Stance,
    /// Frames in this stance.
    pub age: u32,
    /// -1 for left, and 1 for right.
    pub facing: i32,
    /// Blows on the ground go hand, foot, hand, foot.
    kicks_next: bool,
    pub holds_guard: bool,
    parry: Timer,
    rest: Timer,
    shield: Timer,
    grace: Timer,
    jump_wish: Timer,
    strike_wish: Timer,
}

#[cart]
impl Hero {
    pub fn new(feet: Vec2) -> Hero {
        Hero {
            mover: Mover::new(Rect::standing(feet, SIZE)),
            health: FULL_HEALTH,
            facing: 1,
            ..Hero::default()
        }
    }

    pub fn feet(&self) -> Vec2 {
        self.mover.rect.feet()
    }

    pub fn hurt_box(&self) -> Rect {
        if self.is_low() {
            Rect::standing(self.feet(), CROUCHED)
        } else {
            self.mover.rect
        }
    }

    pub fn is_low(&self) -> bool {
        matches!(
            self.stance,
            Stance::Crouch | Stance::LowGuard | Stance::Sweep
        )
    }

    /// What kind of strike [`Hero::blow`] is.
    pub fn stroke(&self) -> Stroke {
        match self.stance {
            Stance::Sweep => Stroke::Sweep,
            Stance::FlyingKick => Stroke::FlyingKick,
            _ => Stroke::Standing,
        }
    }

    /// What his guard makes of a blow that reaches him from the side of `from`.
    pub fn meet(&self, line: Line, from: Vec2) -> Outcome {
        let is_covered = match line {
            Line::High => self.stance == Stance::Guard,
            Line::Low => self.stance == Stance::LowGuard,
            Line::Heavy => false,
        };
        let is_behind = (from.x - self.feet().x) * self.facing < -SIZE.x;
        if !is_covered || is_behind {
            Outcome::Landed
        } else if self.parry.is_running() {
            Outcome::Parried
        } else {
            Outcome::Blocked
        }
    }

    /// Where his strike lands in this frame, if it does.
    pub fn blow(&self) -> Option<Rect> {
        let (feet, lands) = (self.feet(), SPEED.lands_at(self.age));
        match self.stance {
            Stance::Punch if lands => Some(ahead_of(feet, self.facing, 24, 34)),
            Stance::Kick if lands => Some(ahead_of(feet, self.facing, 26, 34)),
            Stance::Sweep if lands => Some(Rect::standing(feet, xy(48, 12))),
            Stance::FlyingKick if self.age > 1 => Some(ahead_of(feet, self.facing, 24, 28)),
            _ => None,
        }
    }

    pub fn can_be_hurt(&self) -> bool {
        !self.shield.is_running() && !matches!(self.stance, Stance::Dead | Stance::Bow)
    }

    /// Shields him while he finds his feet at a shrine, where the enemies are all back.
    pub fn bless(&mut self) {
        self.shield.start(BLESSING_FRAMES);
    }

    /// Loses health, and is thrown to the side `away`.
    pub fn reel(&mut self, damage: i32, away: i32) {
        self.health = (self.health - damage).max(0);
        self.mover.vel = vec2(SPEED.pace() * away, -2);
        self.shield.start(SHIELD_FRAMES);
        self.take(if self.health == 0 {
            Stance::Dead
        } else {
            Stance::Reel
        });
    }

    pub fn take(&mut self, stance: Stance) {
        if stance != self.stance {
            self.stance = stance;
            self.age = 0;
        }
    }

    /// Plays one frame, and says whether he landed hard in it.
    pub fn update(&mut self, held: Pad, solids: &Solids) -> bool {
        self.age += 1;
        self.shield.tick();
        self.remember(held);
        if self.is_free() {
            self.choose(held);
        }
        self.steer(held);
        let falls_fast = self.mover.vel.y > 3;
        self.mover.vel.y = (self.mover.vel.y + GRAVITY).min(FALL_SPEED);
        self.mover.advance(GRID, solids.as_slice(), terrain);
        let lands = falls_fast && self.mover.contacts.ground;
        if lands {
            play(LAND);
        }
        lands
    }

    fn remember(&mut self, held: Pad) {
        self.grace.tick();
        self.parry.tick();
        self.rest.tick();
        self.jump_wish.tick();
        self.strike_wish.tick();
        if self.mover.contacts.ground {
            self.grace.start(GRACE_FRAMES);
        }
        self.listen(held);
    }

    /// Notes presses, even in a frame when the game stands still.
    pub fn listen(&mut self, held: Pad) {
        self.holds_guard = held.held(Button::X);
        if held.pressed(Button::X) {
            if !self.rest.is_running() {
                self.parry.start(PARRY_FRAMES);
            }
            self.rest.start(REST_FRAMES);
        }
        if held.pressed(Button::A) {
            self.jump_wish.start(BUFFER_FRAMES);
        }
        if held.pressed(Button::B) {
            self.strike_wish.start(BUFFER_FRAMES);
        }
    }

    /// Whether he has finished what he was doing.
    fn is_free(&self) -> bool {
        match self.stance {
            Stance::Stand | Stance::Run | Stance::Air | Stance::Crouch => true,
            Stance::Guard | Stance::LowGuard => true,
            Stance::Punch | Stance::Kick | Stance::Sweep => {
                // A jump or a guard cuts a strike's follow-through short, to escape a counter.
                let wishes = self.jump_wish.is_running() || self.parry.is_running();
                let escapes = wishes && self.age > SPEED.swing() / 3;
                self.age >= SPEED.swing() || escapes
            }
            Stance::FlyingKick => self.age >= SPEED.swing() || self.mover.contacts.ground,
            Stance::Reel => self.age >= REEL_FRAMES,
            Stance::Dead | Stance::Bow => false,
        }
    }

    fn choose(&mut self, held: Pad) {
        let crouches = held.held(Button::Down) && held.horizontal() == 0;
        let mut is_grounded = self.mover.contacts.ground;
        if held.horizontal() != 0 {
            self.facing = held.horizontal();
        }
        if self.jump_wish.is_running() && self.grace.is_running() {
            self.jump_wish.stop();
            self.grace.stop();
            is_grounded = false;
            if crouches {
                self.mover.drop_through = true;
            } else {
                self.mover.vel.y = -JUMP_SPEED;
                play(JUMP);
            }
        }
        if self.strike_wish.is_running() {
            self.strike(is_grounded, held.held(Button::Down));
        } else if !is_grounded {
            self.take(Stance::Air);
        } else if self.holds_guard && held.held(Button::Down) {
            self.take(Stance::LowGuard);
        } else if self.holds_guard {
            self.take(Stance::Guard);
        } else if crouches {
            self.take(Stance::Crouch);
        } else if held.horizontal() != 0 {
            self.take(Stance::Run);
        } else {
            self.take(Stance::Stand);
        }
    }

    fn strike(&mut self, is_grounded: bool, is_low: bool) {
        self.strike_wish.stop();
        self.age = 0;
        self.stance = if !is_grounded {
            Stance::FlyingKick
        } else if is_low {
            Stance::Sweep
        } else if self.kicks_next {
            Stance::Kick
        } else {
            Stance::Punch
        };
        self.kicks_next = self.stance == Stance::Punch;
        play(SWISH);
    }

    fn steer(&mut self, held: Pad) {
        let vel = &mut self.mover.vel;
        match self.stance {
            Stance::Run | Stance::Air | Stance::FlyingKick => {
                vel.x = vel.x.toward(SPEED.pace() * held.horizontal(), GRIP);
                if !held.held(Button::A) {
                    vel.y = vel.y.max(-HOP_SPEED);
                }
            }
            Stance::Reel | Stance::Dead => vel.x = vel.x.toward(0, GRIP / 4),
            _ => vel.x = vel.x.toward(0, GRIP),
        }
    }

    pub fn show(&self, clock: u32) {
        let pose = match self.stance {
            Stance::Stand => HERO.tag("idle"),
            Stance::Run => HERO.tag("run"),
            Stance::Air if self.mover.vel.y < 0 => HERO.tag("rise"),
            Stance::Air => HERO.tag("fall"),
            Stance::Crouch => HERO.tag("crouch"),
            Stance::Guard => HERO.tag("guard"),
            Stance::LowGuard => HERO.tag("low guard"),
            Stance::Punch => HERO.tag("strike"),
            Stance::Kick => HERO.tag("kick"),
            Stance::Sweep => HERO.tag("sweep"),
            Stance::FlyingKick => HERO.tag("flying kick"),
            Stance::Reel => HERO.tag("reel"),
            Stance::Dead => HERO.tag("down"),
            Stance::Bow => HERO.tag("bow"),
        };
        let is_hurt = matches!(self.stance, Stance::Reel | Stance::Dead);
        let blinks = self.shield.is_running() && !is_hurt && clock & 4 != 0;
        let style = if blinks { ACTORS.translucent() } else { ACTORS };
        let is_hit = self.stance == Stance::Reel && self.age < 2;
        draw_figure(
            style.flip_x(self.facing < 0),
            pose.at(self.age),
            self.feet(),
            is_hit,
        );
    }
}
