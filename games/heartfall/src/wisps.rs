//! Wisps: small lights that keep coming, and snipe at a heroine who stands still.

use crate::art::effects::BLAST;
use crate::art::effects::PUFF;
use crate::art::sinsacks::WISP;
use crate::bullets::Ammo;
use crate::shots::{BEAT, show_target};
use crate::sounds::POP;
use crate::world::World;
use vblank_kit::prelude::*;

pub const MOST_WISPS: usize = 16;

const ARRIVAL_FRAMES: u32 = 50;
const RADIUS: i32 = 9;
const LIFE: i32 = 2;
const TURNED_LIFE: i32 = 12;
const SINK: Fx = fx(0.7);
const BULLET_SPEED: Fx = fx(1.1);
/// It holds its fire when it is this near her, or this low.
const MERCY: i32 = 48;
const LOWEST_SHOT: i32 = 150;
const KILL_POINTS: u32 = 300;
const KILL_HEARTS: i32 = 4;

const ABOVE_FIELD: i32 = -12;
/// A flock swoops in out of reach, so that its shape is seen whole.
const SWOOP_FRAMES: u32 = 48;
const SWOOP_BRAKE: Fx = fx(0.08);
const ORBIT_RADIUS: i32 = 58;

#[derive(Data, Clone, Copy)]
pub struct Wisp {
    pub pos: Vec2,
    life: i32,
    phase: Angle,
    reload: Timer,
    flinch: Timer,
    swoop: Timer,
    /// What it circles, once Zanmu has turned it to her side.
    mistress: Option<Vec2>,
}

#[cart]
impl Wisp {
    fn new(pos: Vec2, phase: Angle, first_shot: u32) -> Wisp {
        Wisp {
            pos: pos + xy(0, ABOVE_FIELD),
            life: LIFE,
            phase,
            reload: Timer::new(first_shot),
            flinch: Timer::default(),
            swoop: Timer::default(),
            mistress: None,
        }
    }

    fn drift(&mut self) {
        if let Some(center) = self.mistress {
            self.phase += Angle::degrees(1.0);
            self.pos = self
                .pos
                .toward(center + Vec2::polar(self.phase, ORBIT_RADIUS), 2);
        } else {
            self.phase += Angle::degrees(3.0);
            self.pos += vec2(self.phase.sin() / 2, SINK);
        }
    }

    /// Says whether it is still in play.
    fn update(&mut self, world: &mut World) -> bool {
        self.drift();
        self.flinch.tick();
        self.swoop.tick();
        if self.swoop.is_running() {
            self.pos.y += SWOOP_BRAKE * self.swoop.left() as i32;
            return true;
        }
        if self.pos.y > 0 && self.reload.tick() {
            self.reload.start(world.difficulty.pick(240, 150, 100));
            if self.pos.y < LOWEST_SHOT && !self.pos.near(world.hero.pos, MERCY) {
                let ammo = if self.mistress.is_some() {
                    Ammo::SEEKER
                } else {
                    Ammo::WISP
                };
                world.fire(world.aim(self.pos, BULLET_SPEED), ammo);
            }
        }
        let damage = world.strike(Circle::new(self.pos, RADIUS));
        if damage > 0 {
            self.life -= damage;
            self.flinch.start(BEAT);
        }
        if self.life <= 0 {
            world.tally.earn(KILL_POINTS);
            world.shed(self.pos, KILL_HEARTS);
            world.effects.emit(self.pos, BLAST, PUFF);
            play(POP);
        }
        self.life > 0 && self.pos.y < 244
    }
}

#[cart]
impl World {
    pub fn update_wisps(&mut self) {
        let is_due = self.clock.is_multiple_of(ARRIVAL_FRAMES);
        if is_due && !self.is_dangerous && !self.is_over {
            let pos = xy(self.dice.range(20..196), 0);
            let wisp = Wisp::new(pos, self.dice.angle(), self.dice.range(30..90));
            self.wisps.push(wisp);
        }
        // Out of the world for a moment, so that each can change it.
        let mut wisps = self.wisps;
        wisps.retain(|wisp| wisp.update(self));
        self.wisps = wisps;
    }

    /// Lets in wisps that sway as one, and so keep their shape.
    pub fn release_flock(&mut self, places: &[Vec2]) {
        for place in places.iter().take(MOST_WISPS) {
            let mut wisp = Wisp::new(*place, Angle::DOWN, self.dice.range(30..130));
            wisp.swoop.start(SWOOP_FRAMES);
            self.wisps.push(wisp);
        }
    }

    /// Turns free wisps to circle a point, until `most` do.
    pub fn turn_wisps(&mut self, center: Vec2, most: usize) {
        let mut turned = self
            .wisps
            .iter()
            .filter(|wisp| wisp.mistress.is_some())
            .count();
        for wisp in &mut self.wisps {
            if wisp.mistress.is_none() && turned < most {
                turned += 1;
                wisp.life = TURNED_LIFE;
            } else if wisp.mistress.is_none() {
                continue;
            }
            wisp.mistress = Some(center);
        }
    }

    /// Puts out every wisp.
    pub fn snuff_wisps(&mut self) {
        for wisp in &mut self.wisps {
            wisp.life = 0;
        }
    }

    pub fn show_wisps(&self) {
        for wisp in &self.wisps {
            let look = if wisp.mistress.is_some() {
                WISP.tag("turned")
            } else {
                WISP.tag("free")
            };
            show_target(look.at(self.clock), wisp.pos, wisp.flinch);
        }
    }
}
