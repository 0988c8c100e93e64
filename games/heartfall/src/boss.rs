//! What the two bosses share: a run of patterns, each with its own life and time.

use crate::art::bosses::{LOTUS_SEAL, PYRAMID, TRIANGLE_SEAL, ZANMU};
use crate::art::colors::{GOLD, INK, PETAL, ROSE};
use crate::art::effects::EXPLOSION;
use crate::caster::{Caster, Gesture, HOME, Pattern};
use crate::layers::{FRONT, HEARTS};
use crate::pyramid::{pyramids, triangles};
use crate::ribbon::show_ribbon;
use crate::shots::{BEAT, show_target};
use crate::sounds::{BREAK, DECLARE};
use crate::world::World;
use crate::zanmu::{rings, spears, spiral};
use vblank_kit::prelude::*;

const OFF_STAGE: Vec2 = xy(108, -50);
const RADIUS: i32 = 18;
const TOUCH_RADIUS: i32 = 10;
/// A boss takes this long to get home, and cannot be hit meanwhile.
const ENTRY_FRAMES: i32 = 70;
const BREAK_HEARTS: i32 = 48;
const LIFE_BAR: Rect = Rect::new(4, 14, 208, 2);

const BLASTS: Burst = Burst {
    count: 7,
    speed: (fx(1.0), fx(3.5)),
    life: (22, 44),
    ..Burst::SPARKS
};

#[derive(Data, Default)]
pub struct Boss {
    pub caster: Caster,
    /// Set from a boss's first pattern to the end of the last.
    pub is_present: bool,
    pub is_attacking: bool,
    life: i32,
    /// Her count of lost lives as the pattern began, and whether that is still her count.
    misses_before: u32,
    is_clean: bool,
    time: Timer,
    guard: Timer,
    flinch: Timer,
    /// How far the boss moved sideways in the last frame.
    drift: Fx,
    brain: Script<Caster, World>,
}

#[cart]
async fn perform(me: &mut Caster, world: &mut World) {
    glide_to(&mut me.pos, HOME, ENTRY_FRAMES, Ease::InOut).await;

    play(DECLARE);
    match me.pattern {
        Pattern::None => {}
        Pattern::Triangles => triangles(me, world).await,
        Pattern::Pyramids => pyramids(me, world).await,
        Pattern::Spears => spears(me, world).await,
        Pattern::Spiral => spiral(me, world).await,
        Pattern::Rings => rings(me, world).await,
    }
}

#[cart]
impl Boss {
    pub fn begin(&mut self, pattern: Pattern, world: &mut World) {
        if !self.is_present {
            self.caster.pos = OFF_STAGE;
        }
        (self.is_present, self.is_attacking, self.is_clean) = (true, true, true);
        self.misses_before = world.tally.lives_lost;
        world.is_dangerous = pattern == Pattern::Spiral;
        self.caster.pattern = pattern;
        self.life = pattern.full_life();
        self.time.start(pattern.seconds() * 60);
        self.guard.start(ENTRY_FRAMES as u32);
        self.brain = Script::new(perform);
    }

    pub fn is_broken(&self) -> bool {
        self.life <= 0
    }

    /// It runs down with the pattern's time.
    pub fn speed_bonus(&self) -> u32 {
        let pattern = self.caster.pattern;
        pattern.worth() / 100 * self.time.left() / (pattern.seconds() * 60) * 100
    }

    pub fn no_miss_bonus(&self) -> u32 {
        self.caster.pattern.worth() / 2 * self.is_clean as u32
    }

    pub fn update(&mut self, world: &mut World) {
        if !self.is_attacking {
            return;
        }
        let before = self.caster.pos.x;
        self.brain.resume(&mut self.caster, world);
        let pos = self.caster.pos;
        self.drift = pos.x - before;
        self.flinch.tick();
        self.guard.tick();
        if !self.guard.is_running() {
            if pos.near(world.hero.pos, TOUCH_RADIUS) {
                world.hurt_hero();
            }
            let damage = world.strike(Circle::new(pos, RADIUS));
            if damage > 0 {
                self.life -= damage;
                self.flinch.start(BEAT);
            }
        }
        self.is_clean = world.tally.lives_lost == self.misses_before;
        if self.time.tick() || self.is_broken() {
            self.finish(world);
        }
    }

    fn finish(&mut self, world: &mut World) {
        if self.is_broken() {
            world.shed(self.caster.pos, BREAK_HEARTS);
        }
        world.effects.emit(self.caster.pos, BLASTS, EXPLOSION);
        world.camera.shake(4, 30);
        world.is_sweeping = true;
        play(BREAK);
        self.is_attacking = false;
        self.is_present = !self.caster.pattern.is_last();
        self.caster.gesture = Gesture::Rest;
        self.drift = Fx::ZERO;
        self.flinch.stop();
    }

    pub fn show(&self, clock: u32) {
        if !self.is_present {
            return;
        }
        let (seal, pose) = if self.caster.pattern.is_zanmus() {
            (LOTUS_SEAL, self.zanmus_pose())
        } else {
            (TRIANGLE_SEAL, PYRAMID.tag("hover"))
        };
        HEARTS
            .translucent()
            .rotate(Angle::degrees(0.8) * clock as i32)
            .draw(seal, self.caster.pos);
        show_target(pose.at(clock), self.caster.pos, self.flinch);
    }

    fn zanmus_pose(&self) -> Animation {
        match self.caster.gesture {
            Gesture::Summon => ZANMU.tag("summon"),
            Gesture::Hurl => ZANMU.tag("hurl"),
            Gesture::Gather => ZANMU.tag("gather"),
            Gesture::Release => ZANMU.tag("release"),
            Gesture::Rest if self.drift < fx(-0.25) => ZANMU.tag("left"),
            Gesture::Rest if self.drift > fx(0.25) => ZANMU.tag("right"),
            Gesture::Rest => ZANMU.tag("level"),
        }
    }

    /// The pattern's name, its life, its time, and what it would pay if it broke now.
    pub fn show_status(&self, is_dangerous: bool) {
        let pattern = self.caster.pattern;
        show_ribbon(0, is_dangerous);
        FRONT.draw(pattern.title(), xy(3, 1));
        let mut left = LIFE_BAR;
        left.size.x *= Fx::ratio(self.life, pattern.full_life());
        FRONT.rect(LIFE_BAR, INK);
        FRONT.rect(left, const { ROSE.at(2) });

        let pen = Pen::at(212, 3).right_aligned();
        text!(pen, "{:02}", self.time.left().div_ceil(60) as u8);
        let small = pen.moved(-20, -2).font(Font::SMALL);
        if self.is_clean {
            text!(small.color(const { PETAL.at(3) }), "NO MISS");
        }
        let bonus = self.speed_bonus() + self.no_miss_bonus();
        text!(small.moved(0, 6).color(const { GOLD.at(3) }), "{}", bonus);
    }
}
