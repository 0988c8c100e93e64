//! The Queen and the head: where they can be hurt, and all that they have let loose.

use crate::art::geography::SHRINE_FOOT;
use crate::art::head::{HEAD, HOOK_TIP, HORN_TIP, MOUTH, STUMP, TONGUE, WEAK_SPOT};
use crate::art::queen::{QUEEN, QUEEN_WINGS};
use crate::attacks::charge::Charge;
use crate::attacks::chompers::Brood;
use crate::attacks::giant::Crystals;
use crate::attacks::horn::Horn;
use crate::attacks::jolliness::Jollinesses;
use crate::attacks::lasers::Lasers;
use crate::attacks::rainbomb::Rainbombs;
use crate::attacks::scythes::Scythes;
use crate::land::is_in_hallow;
use crate::layers::{BOSS, DANGERS};
use crate::rig::Rig;
use crate::vitals::Vitals;
use crate::world::World;
use vblank_kit::prelude::*;

pub const WEAK_SPOT_VITALS: Vitals = Vitals::new(18_000, 45, 100);
pub const QUEEN_VITALS: Vitals = Vitals::new(9_000, 30, 98);
const HEAD_DAMAGE: i32 = 120;
const HEAD_RADIUS: i32 = 23;
const WEAK_SPOT_RADIUS: i32 = 10;
const QUEEN_RADIUS: i32 = 15;
const LURE: i32 = 30;
/// The head turns round once the heroine is this far behind it.
const TURNING_MARGIN: i32 = 20;
const TURNING_SPEED: Fx = fx(0.25);
/// She goes no nearer than this to the end of the Hallow.
const EDGE_MARGIN: i32 = 32;
const DRIP_FRAMES: u32 = 12;

#[derive(Data, Clone, Copy, Default, PartialEq)]
pub enum Phase {
    #[default]
    Absent,
    First,
    Second,
    Dying,
    Dead,
}

#[derive(Data, Default)]
pub struct Boss {
    #[watch("phase")]
    pub phase: Phase,
    pub rig: Rig,
    #[watch("weak_spot")]
    pub weak_spot: Vitals,
    #[watch("queen")]
    pub queen: Vitals,
    pub faces_left: bool,
    /// The head's width as it turns round, from -1 for left to 1 for right.
    turn: Fx,
    /// Its eye is red: it is about to be swung.
    pub is_wild: bool,
    /// What is swelling in its mouth, and how large that has grown.
    mouthful: Image,
    pub swelling: Fx,
    /// Her lasers are gathering.
    pub is_casting: bool,
    pub rainbombs: Rainbombs,
    pub brood: Brood,
    pub lasers: Lasers,
    pub horn: Horn,
    pub scythes: Scythes,
    pub jollinesses: Jollinesses,
    pub crystals: Crystals,
    pub charge: Charge,
}

/// Warns of whatever the head is about to spit, by showing it grow in the mouth.
#[cart]
pub async fn swell(me: &mut Boss, world: &mut World, mouthful: Image, size: Fx, frames: i32) {
    me.mouthful = mouthful;
    for age in 1..=frames {
        me.swelling = size * Ease::Out.after(age, frames);
        if age % 4 == 0 {
            world.effects.glint(me.mouth());
        }
        frame().await;
    }
    me.swelling = Fx::ZERO;
}

#[cart]
impl Boss {
    pub fn appear(&mut self, pos: Vec2) {
        *self = Boss::default();
        self.phase = Phase::First;
        self.weak_spot = WEAK_SPOT_VITALS;
        self.queen = QUEEN_VITALS;
        self.faces_left = true;
        self.turn = -Fx::ONE;
        self.rig.place(pos);
    }

    pub fn is_fighting(&self) -> bool {
        matches!(self.phase, Phase::First | Phase::Second)
    }

    /// One figure in the first phase, and another after it.
    #[inline(always)]
    pub fn by_phase<T>(&self, first: T, second: T) -> T {
        if self.phase == Phase::First {
            first
        } else {
            second
        }
    }

    /// -1 if the head faces left, and otherwise 1.
    pub fn facing(&self) -> i32 {
        if self.faces_left { -1 } else { 1 }
    }

    /// Where a point of the head is, given as it is drawn: facing right.
    fn feature(&self, point: Vec2) -> Vec2 {
        self.rig.on_head(vec2(point.x * self.turn, point.y))
    }

    pub fn mouth(&self) -> Vec2 {
        self.feature(MOUTH)
    }

    pub fn tongue(&self) -> Vec2 {
        self.feature(TONGUE)
    }

    pub fn horn_tip(&self) -> Vec2 {
        self.feature(HORN_TIP)
    }

    /// Drops whatever she was in the middle of.
    pub fn break_off(&mut self) {
        self.rig.is_steadied = false;
        self.is_wild = false;
        self.is_casting = false;
        self.swelling = Fx::ZERO;
        self.horn = Horn::default();
        self.scythes = Scythes::default();
        self.rainbombs = Rainbombs::default();
    }

    /// Swings the head, turns it to a point, and lets it bleed.
    pub fn move_body(&mut self, world: &mut World, looks_at: Vec2) {
        self.keep_to_the_hallow();
        self.rig.update();
        let ahead = (looks_at.x - self.rig.head.pos.x) * self.facing();
        if ahead < -TURNING_MARGIN && !self.rig.is_steadied {
            self.faces_left = !self.faces_left;
        }
        self.turn = self.turn.toward(self.facing(), TURNING_SPEED);

        let beat = world.clock % DRIP_FRAMES;
        if beat.is_multiple_of(DRIP_FRAMES / 2) {
            let side = if beat == 0 { 1 } else { -1 };
            let tip = self.feature(vec2(HOOK_TIP.x * side, HOOK_TIP.y));
            world.effects.drip_blood(tip);
        } else if self.phase != Phase::First && beat % 2 == 1 {
            let wound = if beat % 4 == 1 { STUMP } else { TONGUE };
            let spread = xy(world.clock as i32 % 7 - 3, 0);
            world.effects.drip_rainbow(self.feature(wound + spread));
        } else if beat == 2 {
            let wingtip = xy((world.clock * 7 % 80) as i32 - 40, 6);
            world.effects.glint(self.rig.queen.pos + wingtip);
        }
    }

    fn keep_to_the_hallow(&mut self) {
        let queen = &mut self.rig.queen;
        let outward = (queen.pos.x - SHRINE_FOOT.x).signum();
        if queen.vel.x * outward > 0 && !is_in_hallow(queen.pos + vec2(outward * EDGE_MARGIN, 0)) {
            queen.vel.x = Fx::ZERO;
        }
    }

    /// Trades blows with the heroine.
    pub fn fight(&mut self, world: &mut World) {
        world.threaten(Circle::new(self.rig.head.pos, HEAD_RADIUS), HEAD_DAMAGE);
        let before = self.weak_spot.life + self.queen.life;
        let push = if self.phase == Phase::First {
            let target = Circle::new(self.tongue(), WEAK_SPOT_RADIUS);
            world.expose(target, &mut self.weak_spot, LURE)
        } else {
            let target = Circle::new(self.rig.queen.pos, QUEEN_RADIUS);
            world.expose(target, &mut self.queen, LURE)
        };
        if !self.rig.is_steadied {
            self.rig.queen.vel += push;
        }
        world.score += (before - self.weak_spot.life - self.queen.life) as u32;

        let tongue = self.tongue();
        self.rainbombs.update(world);
        self.brood.update(world, &mut self.lasers);
        self.lasers.update(world);
        self.jollinesses.update(world, tongue, self.rig.is_steadied);
        self.crystals.update(world);
        self.charge.update(world);
    }

    pub fn show_body(&self, clock: u32) {
        let queen = self.rig.queen.pos;
        let pose = if self.phase == Phase::Dying {
            QUEEN.tag("stricken")
        } else if self.is_casting {
            QUEEN.tag("casting")
        } else {
            self.by_phase(QUEEN.tag("smug"), QUEEN.tag("furious"))
        };
        BOSS.draw(QUEEN_WINGS.tag("beat").at(clock), queen);

        let face = if self.is_wild {
            self.by_phase(HEAD.tag("wild"), HEAD.tag("ruined_wild"))
        } else {
            self.by_phase(HEAD.tag("whole"), HEAD.tag("ruined"))
        };
        BOSS.flip_x(self.turn < 0)
            .stretch(self.turn.abs().max(fx(0.4)), 1)
            .rotate(self.rig.angle())
            .draw(face.at(clock), self.rig.head.pos);
        self.rig.show_chains();
        let is_struck = self.queen.is_flashing() && self.is_fighting();
        BOSS.flash_if(is_struck).draw(pose.at(clock), queen);
        if self.phase == Phase::First {
            let style = BOSS.flash_if(self.weak_spot.is_flashing());
            style.draw(WEAK_SPOT.tag("throb").at(clock), self.tongue());
        }
        if self.swelling > 0 {
            let style = DANGERS.scale(self.swelling).flash_if(clock & 12 == 0);
            style.draw(self.mouthful, self.mouth());
        }
    }

    pub fn show_attacks(&self, world: &World) {
        self.crystals.show();
        self.jollinesses.show(self.tongue(), world.clock);
        self.brood.show(world.hero.pos());
        self.scythes.show(world.clock);
        self.horn.show(self.horn_tip(), world.clock);
        self.charge.show();
        self.rainbombs.show();
        self.lasers.show();
    }
}
