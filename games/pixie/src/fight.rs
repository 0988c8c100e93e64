//! One game in play: the shrine, the phases, and the order of a frame.

use crate::art::colors::INK;
use crate::art::geography::SHRINE_FOOT;
use crate::art::lettering::{AWAKENS, ENRAGED, VANISHED};
use crate::art::plants::SHRINE;
use crate::boss::{Boss, Phase};
use crate::hero::Hero;
use crate::land::{IN_VIEW, is_in_hallow};
use crate::layers::{HEROINE, SCENERY};
use crate::mind::Mind;
use crate::sounds::{
    BEAMS, EXPLODE, FIRST_TUNE, GO_OFF, HALLOW_TUNE, SECOND_TUNE, SHATTER, SUMMON,
};
use crate::world::{Mode, SCREEN, World, sway};
use crate::{backdrop, land};
use vblank_kit::prelude::*;

const START: Vec2 = xy(-56, 0);
const SHRINE_RANGE: i32 = 30;
/// Where the Queen appears, from the shrine.
const ENTRANCE: Vec2 = xy(110, -230);
/// The camera's centre keeps within a box of this size round the heroine.
const LEEWAY: Vec2 = xy(256, 146);
/// Further off than this the Queen cannot be shown, and the heroine is given room to see ahead.
const FRAMING_RANGE: i32 = 250;
const IDLE_LEAN: Vec2 = xy(0, -48);
const BANNER_FRAMES: u32 = 130;
const DYING_FRAMES: u32 = 200;
/// The results come this long after the last blow.
const AFTERMATH_FRAMES: u32 = 100;

/// A win scores for each second under this, and for each point of life left.
const PAR_SECONDS: u32 = 8 * 60;
const POINTS_A_SECOND: u32 = 100;
const POINTS_A_LIFE: u32 = 20;

/// The whole fight, or one phase of it for practice.
#[derive(Data, Clone, Copy, Default, PartialEq)]
pub enum Bout {
    #[default]
    Whole,
    FirstPhase,
    SecondPhase,
}

#[derive(Data, Default)]
pub struct Fight {
    pub bout: Bout,
    pub world: World,
    pub boss: Boss,
    mind: Mind,
    /// How long the Queen has been fought.
    pub frames: u32,
    dying: Timer,
    /// Frames since it was decided.
    pub aftermath: u32,
    pub vanishings: u32,
    /// How dim the land and the sky are, from 0 to 1.
    gloom: Fx,
    pub banner: Image,
    pub banner_timer: Timer,
}

#[cart]
impl Fight {
    pub fn begin(&mut self, mode: Mode, bout: Bout, luck: u32) {
        *self = Fight::default();
        self.bout = bout;
        land::restore();
        let world = &mut self.world;
        world.mode = mode;
        world.dice = Rng::new(luck);
        world.hero = Hero::new(SHRINE_FOOT + START, mode.pick(140, 90));
        world.camera = Camera::new(SCREEN.size, IN_VIEW);
        world.camera.look_at(world.hero.pos() + IDLE_LEAN);
        if bout != Bout::Whole {
            self.summon();
        }
    }

    pub fn is_over(&self) -> bool {
        self.aftermath > AFTERMATH_FRAMES
    }

    pub fn is_at_shrine(&self) -> bool {
        self.boss.phase == Phase::Absent && self.world.hero.pos().near(SHRINE_FOOT, SHRINE_RANGE)
    }

    pub fn update(&mut self, held: Pad) {
        self.world.heed(held);
        if self.world.hit_stop.holds() {
            return;
        }
        let hits_before = self.world.hero.hits_taken;
        let close_calls_before = self.world.hero.dash.close_calls;
        self.world.veil.is_drawn = self.boss.is_fighting();
        self.world.move_shots();
        if self.world.hero.is_alive() {
            self.world.update_hero(held);
            self.world.use_wand(held);
        } else {
            self.aftermath += 1;
        }
        match self.boss.phase {
            Phase::Absent if self.is_at_shrine() && held.pressed(Button::Up) => self.summon(),
            Phase::Absent => {}
            Phase::First | Phase::Second => self.struggle(),
            Phase::Dying => self.die(),
            Phase::Dead => self.aftermath += 1,
        }
        if self.world.hero.hits_taken > hits_before {
            self.world.flinch();
        } else if self.world.hero.dash.close_calls > close_calls_before {
            self.world.reward_close_call();
        }
        self.world.update_hearts();
        self.world.land.spread_crystal();
        self.follow_with_camera();
        self.update_scenery();
    }

    pub fn update_scenery(&mut self) {
        self.world.clock += 1;
        self.world.effects.update();
        self.world.camera.update();
        self.banner_timer.tick();
        let gloom = match self.boss.phase {
            Phase::Absent | Phase::Dead => Fx::ZERO,
            // No one is fighting her on the title screen.
            _ if self.frames == 0 => Fx::ZERO,
            _ if self.boss.horn.is_in_use() => Fx::ONE,
            _ => self.boss.by_phase(fx(0.45), fx(0.8)) + Fx::ratio(self.boss.brood.count(), 20),
        };
        self.gloom = self.gloom.toward(gloom, fx(0.02));
    }

    fn announce(&mut self, banner: Image) {
        self.banner = banner;
        self.banner_timer.start(BANNER_FRAMES);
    }

    fn summon(&mut self) {
        self.boss.appear(SHRINE_FOOT + ENTRANCE);
        self.mind.begin_first_phase(&mut self.boss, &mut self.world);
        self.frames = 0;
        self.world.score = 0;
        self.world.hero.hits_taken = 0;
        self.world.hero.damage_taken = 0;
        self.world.effects.confetti(SHRINE_FOOT - xy(0, 32), 36);
        self.world.camera.shake(3, 40);
        self.announce(AWAKENS);
        play(FIRST_TUNE);
        play(SUMMON);
        if self.bout == Bout::SecondPhase {
            self.boss.weak_spot.life = 0;
        }
    }

    fn struggle(&mut self) {
        let hero = self.world.hero.pos();
        self.frames += 1;
        self.mind.update(&mut self.boss, &mut self.world);
        self.boss.move_body(&mut self.world, hero);
        self.boss.fight(&mut self.world);
        if !self.world.hero.is_alive() {
            return;
        }
        if !is_in_hallow(hero) {
            self.vanish();
        } else if !self.boss.queen.is_alive() {
            self.interrupt();
            self.boss.phase = Phase::Dying;
            self.dying.start(DYING_FRAMES);
            Music::fade_out(60);
        } else if self.boss.phase == Phase::First && !self.boss.weak_spot.is_alive() {
            if self.bout == Bout::FirstPhase {
                self.interrupt();
                self.burst();
                self.boss.phase = Phase::Dead;
            } else {
                self.ruin_head();
            }
        }
    }

    fn interrupt(&mut self) {
        self.boss.break_off();
        self.world.hit_stop.hold(12);
        self.world.camera.shake(7, 50);
        BEAMS.stop();
        play(GO_OFF);
    }

    fn ruin_head(&mut self) {
        let tongue = self.boss.tongue();
        self.interrupt();
        self.boss.phase = Phase::Second;
        self.boss.rig.head.vel += xy(-4 * self.boss.facing(), -4);
        self.boss
            .jollinesses
            .sprout_first_crop(&mut self.world, tongue);
        self.mind
            .begin_second_phase(&mut self.boss, &mut self.world);
        self.world.effects.blast(tongue);
        self.world.effects.gore(tongue, 60);
        self.announce(ENRAGED);
        play(SECOND_TUNE);
    }

    fn burst(&mut self) {
        for part in [self.boss.rig.queen.pos, self.boss.rig.head.pos] {
            self.world.effects.blast(part);
            self.world.effects.confetti(part, 60);
            self.world.effects.gore(part, 40);
        }
        play(SHATTER);
    }

    fn vanish(&mut self) {
        self.burst();
        self.boss = Boss::default();
        self.vanishings += 1;
        self.announce(VANISHED);
        BEAMS.stop();
        play(HALLOW_TUNE);
    }

    /// She jerks about among explosions, and bursts.
    fn die(&mut self) {
        let (world, rig) = (&mut self.world, &mut self.boss.rig);
        rig.queen.vel = vec2(sway(self.dying.left(), 20) * 2, fx(-0.1));
        if self.dying.left().is_multiple_of(14) {
            let pos = world.dice.point_in(Rect::around(rig.queen.pos, xy(80, 60)));
            world.effects.blast(pos);
            world.effects.confetti(pos, 8);
            world.camera.shake(3, 12);
            play(EXPLODE);
        }
        let hero = world.hero.pos();
        self.boss.move_body(world, hero);
        if self.dying.tick() {
            self.boss.phase = Phase::Dead;
            world.score += PAR_SECONDS.saturating_sub(self.frames / 60) * POINTS_A_SECOND;
            world.score += world.hero.health as u32 * POINTS_A_LIFE;
            self.burst();
        }
    }

    fn follow_with_camera(&mut self) {
        let hero = self.world.hero.pos();
        let center = if self.boss.phase == Phase::Absent {
            hero + IDLE_LEAN
        } else {
            let excess = (self.boss.rig.queen.pos.x - hero.x).abs() - FRAMING_RANGE;
            let leeway = LEEWAY - vec2(excess.clamp(0, 80) * 2, 0);
            Rect::around(hero, leeway).clamp(self.boss.frame_with(hero))
        };
        self.world.camera.follow(center, xy(4, 2), fx(0.16));
    }

    pub fn show_land(&self) {
        backdrop::show(self.world.camera.origin(), self.gloom);
        let pose = if self.boss.phase == Phase::Absent {
            SHRINE.tag("waiting")
        } else {
            SHRINE.tag("empty")
        };
        SCENERY.draw(pose.at(self.world.clock), SHRINE_FOOT);
    }

    pub fn show(&self) {
        let world = &self.world;
        self.show_land();
        if self.boss.is_fighting() || self.boss.phase == Phase::Dying {
            self.boss.show_body(world.clock);
        }
        world.effects.show();
        if self.boss.is_fighting() {
            world.show_veil();
            self.boss.show_large_attacks(world);
        }
        world.show_hearts();
        if world.hero.is_alive() {
            world.hero.show(&world.wand, world.clock);
        }
        if self.boss.is_fighting() {
            self.boss.show_small_attacks(world);
        }
        world.wand.show(world.hero.pos());
        if self.is_at_shrine() {
            let pen = Pen::at_point(SHRINE_FOOT - xy(0, 78)).style(HEROINE);
            text!(pen.centered().outline(INK), "UP: summon the Queen");
        }
    }
}
