//! What the two bosses share: a run of patterns, each with its own life and time.

use crate::art::bosses::{LOTUS_SEAL, PYRAMID, TRIANGLE_SEAL, ZANMU};
use crate::art::colors::{INK, ROSE};
use crate::art::effects::EXPLOSION;
use crate::art::lettering::BROKEN;
use crate::caster::{Caster, HOME, Pattern};
use crate::layers::{ENEMIES, HEARTS, MARKS};
use crate::pyramid::{pyramids, triangles};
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
const BREAK_POINTS: u32 = 10_000;
/// For each second that was left.
const TIME_POINTS: u32 = 500;
const BREAK_HEARTS: i32 = 48;
const LIFE_BAR: Rect = Rect::new(6, 4, 186, 3);

const BLASTS: Burst = Burst {
    count: 7,
    speed: (fx(1.0), fx(3.5)),
    life: (22, 44),
    ..Burst::SPARKS
};

#[derive(Data, Default)]
pub struct Boss {
    pub caster: Caster,
    life: i32,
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
        if matches!(pattern, Pattern::Triangles | Pattern::Spears) {
            self.caster.pos = OFF_STAGE;
        }
        world.is_dangerous = pattern == Pattern::Spiral;
        self.caster.pattern = pattern;
        self.life = pattern.full_life();
        self.time.start(pattern.seconds() * 60);
        self.guard.start(ENTRY_FRAMES as u32);
        self.brain = Script::new(perform);
    }

    pub fn is_attacking(&self) -> bool {
        self.caster.pattern != Pattern::None
    }

    pub fn update(&mut self, world: &mut World) {
        if !self.is_attacking() {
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
        if self.time.tick() || self.life <= 0 {
            self.finish(world);
        }
    }

    fn finish(&mut self, world: &mut World) {
        if self.life <= 0 {
            world
                .tally
                .earn(BREAK_POINTS + self.time.left() / 60 * TIME_POINTS);
            world.shed(self.caster.pos, BREAK_HEARTS);
            world.notice.post(BROKEN);
        }
        world.effects.emit(self.caster.pos, BLASTS, EXPLOSION);
        world.camera.shake(4, 30);
        world.is_sweeping = true;
        play(BREAK);
        self.caster.pattern = Pattern::None;
    }

    pub fn show(&self, clock: u32) {
        if !self.is_attacking() {
            return;
        }
        let Caster { pos, pattern } = self.caster;
        let (seal, pose) = if !pattern.is_zanmus() {
            (TRIANGLE_SEAL, PYRAMID.tag("hover"))
        } else if self.drift < fx(-0.25) {
            (LOTUS_SEAL, ZANMU.tag("left"))
        } else if self.drift > fx(0.25) {
            (LOTUS_SEAL, ZANMU.tag("right"))
        } else {
            (LOTUS_SEAL, ZANMU.tag("level"))
        };
        HEARTS
            .translucent()
            .rotate(Angle::degrees(0.8) * clock as i32)
            .draw(seal, pos);
        show_target(pose.at(clock), pos, self.flinch);

        let left = vec2(
            LIFE_BAR.size.x * Fx::ratio(self.life, pattern.full_life()),
            LIFE_BAR.size.y,
        );
        ENEMIES.draw(pattern.title(), LIFE_BAR.pos + xy(-1, 5));
        ENEMIES.rect(LIFE_BAR.grown(1), INK);
        ENEMIES.rect(
            Rect {
                pos: LIFE_BAR.pos,
                size: left,
            },
            const { ROSE.at(2) },
        );
        let pen = Pen::at(212, 2).right_aligned().style(MARKS).outline(INK);
        text!(pen, "{:02}", self.time.left().div_ceil(60));
    }
}
