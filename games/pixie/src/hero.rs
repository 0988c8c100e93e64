//! The heroine: running, flying, dashing, being hurt and healing.

use crate::art::colors::{BLUE, GREEN, INK, RED};
use crate::art::heroine::{AURA, AURA_EDGE, WAND, WINGS, WITCH};
use crate::dash::Dash;
use crate::land::{BLOCK, is_solid_block};
use crate::layers::{HEROINE, SPELLS};
use crate::sounds::{CLOSE_CALL, DRINK, FALLEN, FLAP, JUMP, OUCH};
use crate::vitals::after_defence;
use crate::wand::{SURGE_FRAMES, Wand};
use crate::world::World;
use vblank_kit::prelude::*;

pub const FULL_HEALTH: i32 = 500;
/// Enough to go round the horn twice without landing.
pub const WING_FRAMES: i32 = 22 * 60;
const POTION_FRAMES: u32 = 24 * 60;
const POTION_HEALING: i32 = 200;
/// She regains a point of life this often, and three times as often on Easy.
const MENDING_FRAMES: u32 = 30;
const CLOSE_CALL_POINTS: u32 = 25;

const SIZE: Vec2 = xy(10, 18);
const HIT_RADIUS: i32 = 4;
const GRID: TileGrid = TileGrid::new(BLOCK, SIZE, 6);

const RUN_SPEED: Fx = fx(2.25);
const RUN_GAIN: Fx = fx(0.25);
const JUMP_SPEED: Fx = fx(3.5);
const CLIMB_SPEED: Fx = fx(2.25);
const CLIMB_GAIN: Fx = fx(0.25);
const GRAVITY: Fx = fx(0.1875);
const FALL_SPEED: Fx = fx(2.75);
const GLIDE_SPEED: Fx = fx(0.75);
/// The share of her speed that is left while a comet charges.
const LADEN: Fx = fx(0.625);
const KNOCKBACK: Vec2 = xy(3, -2);

#[derive(Data, Default)]
pub struct Hero {
    pub body: Mover,
    #[watch("health")]
    pub health: i32,
    defence: i32,
    /// Runs while nothing can hurt her.
    pub safety: Timer,
    /// Runs until she may drink again.
    pub potion: Timer,
    /// The frames of flight that she has left before she must land.
    pub wings: i32,
    pub faces_left: bool,
    is_flapping: bool,
    pub dash: Dash,
    pub hits_taken: u32,
    pub damage_taken: u32,
}

#[cart]
impl Hero {
    pub fn new(feet: Vec2, defence: i32) -> Hero {
        Hero {
            body: Mover::new(Rect::standing(feet, SIZE)),
            health: FULL_HEALTH,
            defence,
            wings: WING_FRAMES,
            ..Hero::default()
        }
    }

    pub fn pos(&self) -> Vec2 {
        self.body.rect.center()
    }

    pub fn hitbox(&self) -> Circle {
        Circle::new(self.pos(), HIT_RADIUS)
    }

    pub fn is_alive(&self) -> bool {
        self.health > 0
    }

    fn steer(&mut self, held: Pad, pace: Fx) {
        let vel = &mut self.body.vel;
        vel.x = vel.x.toward(RUN_SPEED * pace * held.horizontal(), RUN_GAIN);
        if held.horizontal() != 0 {
            self.faces_left = held.horizontal() < 0;
        }
        self.is_flapping = false;
        if self.body.contacts.ground {
            self.wings = WING_FRAMES;
        }
        if !held.held(Button::A) {
            vel.y = (vel.y + GRAVITY).min(FALL_SPEED);
        } else if self.body.contacts.ground {
            vel.y = -JUMP_SPEED;
            play(JUMP);
        } else if self.wings > 0 {
            let climb = CLIMB_SPEED * pace * !held.held(Button::Down) as i32;
            vel.y = vel.y.toward(-climb, CLIMB_GAIN);
            self.wings -= 1;
            self.is_flapping = true;
        } else {
            vel.y = (vel.y + GRAVITY).min(GLIDE_SPEED);
        }
    }

    fn advance(&mut self) {
        // She walks up a single block without a jump.
        let ahead = self.body.rect.moved(vec2(self.body.vel.x, 0));
        if self.body.contacts.ground
            && GRID.any_under(ahead, is_solid_block)
            && !GRID.any_under(ahead.moved(xy(0, -BLOCK)), is_solid_block)
        {
            self.body.rect.pos.y -= Fx::int(BLOCK);
        }
        self.body.advance(GRID, &[], |column, row| {
            if is_solid_block(column, row) {
                Terrain::Solid
            } else {
                Terrain::Open
            }
        });
    }

    pub fn show(&self, wand: &Wand, clock: u32) {
        let aim = wand.aim;
        let faces_left = aim.map_or(self.faces_left, |aim| aim.cos() < fx(-0.5));
        let style = HEROINE.flip_x(faces_left);
        let (wings, pose) = if self.is_flapping {
            (WINGS.tag("flap"), WITCH.tag("fly"))
        } else if !self.body.contacts.ground {
            (WINGS.tag("glide"), WITCH.tag("fly"))
        } else if self.body.vel.x != 0 {
            (WINGS.tag("folded"), WITCH.tag("run"))
        } else {
            (WINGS.tag("folded"), WITCH.tag("stand"))
        };
        let figure = |style: Style, offset: Vec2| {
            style.draw(wings.at(clock), self.pos() + offset);
            style.draw(pose.at(clock), self.body.rect.feet() + offset);
        };
        SPELLS.additive().draw(AURA, self.pos() - xy(0, 2));
        HEROINE.draw(AURA_EDGE, self.pos() - xy(0, 2));
        if self.dash.blur.is_running() {
            for ghost in 1..=3 {
                let behind = self.body.vel * (-2 * ghost);
                figure(style.translucent().flash(const { BLUE.at(3) }), behind);
            }
        }
        // A rim sets her off from whatever is behind, and tells how her dash and her wand stand.
        let rim = if self.dash.rest.is_running() {
            const { BLUE.at(2) }
        } else if wand.surge.is_running() {
            const { GREEN.at(3) }
        } else {
            Color::WHITE
        };
        for (width, color) in [(2, INK), (1, rim)] {
            for side in [xy(-1, 0), xy(1, 0), xy(0, -1), xy(0, 1)] {
                figure(style.flash(color), side * width);
            }
        }
        figure(style, Vec2::ZERO);
        if self.safety.left() & 4 != 0 {
            figure(style.translucent().flash(const { RED.at(3) }), Vec2::ZERO);
        }
        if let Some(aim) = aim {
            HEROINE.draw(WAND.frame(aim.sector(8)), self.pos());
        }
    }
}

#[cart]
impl World {
    /// Takes the presses that must not be lost while a hit holds the game still.
    pub fn heed(&mut self, held: Pad) {
        if held.pressed(Button::R) {
            self.hero.dash.ask();
        }
        if held.pressed(Button::L) {
            self.wand.change_weapon();
        }
    }

    pub fn update_hero(&mut self, held: Pad) {
        self.hero.safety.tick();
        self.hero.potion.tick();
        let pace = if self.wand.charge > 0 { LADEN } else { Fx::ONE };
        self.hero.steer(held, pace);
        if let Some(vel) = self.hero.dash.update(held, self.hero.faces_left, self.mode) {
            self.hero.body.vel = vel;
        }
        if self.veil.holds(self.hero.pos(), self.hero.body.vel.x) {
            self.hero.body.vel.x = Fx::ZERO;
        }
        self.hero.advance();
        if self.hero.is_flapping && self.clock.is_multiple_of(16) {
            play(FLAP);
        }
        if self.hero.health == FULL_HEALTH {
            return;
        }
        if held.held(Button::X) && !self.hero.potion.is_running() {
            self.hero.potion.start(POTION_FRAMES);
            self.heal(POTION_HEALING);
            self.effects.confetti(self.hero.pos(), 10);
            play(DRINK);
        } else if self
            .clock
            .is_multiple_of(MENDING_FRAMES / self.mode.pick(3, 1))
        {
            self.hero.health += 1;
        }
    }

    pub fn heal(&mut self, life: i32) {
        self.hero.health = (self.hero.health + life).min(FULL_HEALTH);
        let above = self.hero.pos() - xy(0, 16);
        self.effects
            .number(above, life, const { GREEN.at(3) }, false);
    }

    /// Hurts her if she touches a circle, and says whether she touches it.
    pub fn threaten(&mut self, danger: Circle, damage: i32) -> bool {
        let touches = danger.hits(self.hero.hitbox());
        if touches {
            self.hurt(damage, danger.center);
        }
        touches
    }

    /// Hurts her, unless she is dashing.
    pub fn hurt(&mut self, damage: i32, from: Vec2) {
        if self.hero.dash.blur.is_running() {
            self.hero.dash.pass_through();
        } else {
            self.sear(damage, from);
        }
    }

    /// Hurts her, unless she was only just hurt. The fight adds the noise and sparks, once for the
    /// frame.
    pub fn sear(&mut self, damage: i32, from: Vec2) {
        let hero = &mut self.hero;
        if hero.safety.is_running() || !hero.is_alive() {
            return;
        }
        let lost = after_defence(damage, hero.defence);
        hero.health = (hero.health - lost).max(0);
        hero.hits_taken += 1;
        hero.damage_taken += lost as u32;
        hero.safety.start(self.mode.pick(110, 80));
        let away = if from.x > hero.pos().x { -1 } else { 1 };
        hero.body.vel = vec2(KNOCKBACK.x * away, KNOCKBACK.y);
        let above = hero.pos() - xy(0, 16);
        self.effects.number(above, lost, const { RED.at(3) }, true);
    }

    pub fn reward_close_call(&mut self) {
        self.wand.surge.start(SURGE_FRAMES);
        self.score += CLOSE_CALL_POINTS;
        self.hit_stop.hold(3);
        self.effects.ripple(self.hero.pos(), 3);
        play(CLOSE_CALL);
    }

    /// Makes a hit felt.
    pub fn flinch(&mut self) {
        self.hit_stop.hold(4);
        self.camera.shake(4, 14);
        self.effects.gore(self.hero.pos(), 8);
        if self.hero.is_alive() {
            play(OUCH);
        } else {
            self.effects.puff(self.hero.pos());
            self.effects.confetti(self.hero.pos(), 30);
            Music::stop();
            play(FALLEN);
        }
    }
}
