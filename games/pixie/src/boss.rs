//! The Queen and the head: where they can be hurt, and all that they have let loose.

use crate::art::colors::RED;
use crate::art::geography::SHRINE_FOOT;
use crate::art::head::{HEAD, HOOK_TIP, HORN_TIP, MOUTH, STUMP, TONGUE, WEAK_SPOT};
use crate::art::queen::{QUEEN, QUEEN_WINGS};
use crate::art::signs::MAW;
use crate::attacks::charge::Charge;
use crate::attacks::chompers::Brood;
use crate::attacks::crowd::Crowd;
use crate::attacks::giant::Crystals;
use crate::attacks::horn::Horn;
use crate::attacks::jolliness::Jollinesses;
use crate::attacks::lasers::Lasers;
use crate::attacks::notice::Notice;
use crate::attacks::rainbomb::Rainbombs;
use crate::attacks::scythes::Scythes;
use crate::attacks::shriek::Shriek;
use crate::land::{floor_near, is_in_hallow, is_solid, is_under_open_sky};
use crate::layers::{BOSS, DANGERS};
use crate::pointers::show_halo;
use crate::rig::Rig;
use crate::sounds::{CRUNCH, THWACK};
use crate::vitals::Vitals;
use crate::world::World;
use vblank_kit::prelude::*;

pub const WEAK_SPOT_VITALS: Vitals = Vitals::new(18_000, 45, 100);
pub const QUEEN_VITALS: Vitals = Vitals::new(9_000, 30, 98);
const HEAD_DAMAGE: i32 = 120;
const HEAD_RADIUS: i32 = 23;
/// The jaw and the neck are round too, and lie this far to each side.
const JOWL: Vec2 = xy(16, 21);
const JOWL_RADIUS: i32 = 18;
/// It bristles when the heroine is this near, and goes on for so long after she or a swing has gone.
const TOUCHINESS: i32 = 68;
const GRUDGE_FRAMES: u32 = 24;
const RIM: [(Vec2, Color); 2] = [(xy(3, 3), RED.at(2)), (xy(2, 0), Color::WHITE)];
const MAW_RADIUS: i32 = 20;
const HEROINE_RADIUS: i32 = 12;
/// It rides on the highest ground within this, which is a little beyond its tongue.
const GROUND_REACH: i32 = 56;
const FURROW_RADIUS: i32 = 12;
/// A blow of this much stops the game for a moment, and each as much again stops it longer.
const HEAVY_BLOW: i32 = 100;
const WEAK_SPOT_RADIUS: i32 = 10;
const QUEEN_RADIUS: i32 = 15;
const LURE: i32 = 30;
/// The head turns round once the heroine is this far behind it.
const TURNING_MARGIN: i32 = 20;
const TURNING_FRAMES: u32 = 9;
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
    /// Where the head points: -1 for left, 1 for right, and 0 at the screen as it turns round.
    turn: Fx,
    turning: Timer,
    /// Where it ploughs the ground as it is dragged, which leaves no hollow to hide in.
    furrow: Option<Vec2>,
    /// How far a blow has jolted the picture of whatever took it.
    recoil: Fx,
    /// The life that the gauge has yet to drain.
    pub lately_lost: i32,
    /// It is being swung, or is about to be.
    pub is_wild: bool,
    /// Runs while it bristles, in a red and white rim. Only then can it hurt, once that has been seen.
    pub grudge: Timer,
    notice: Notice,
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
    pub shriek: Shriek,
}

/// Warns of whatever the head is about to spit, by showing it grow in the mouth.
#[cart]
pub async fn swell(me: &mut Boss, world: &mut World, mouthful: Image, size: Fx, frames: i32) {
    me.mouthful = mouthful;
    for age in 1..=frames {
        me.swelling = size * Fx::HALF.lerp(Fx::ONE, Ease::Out.after(age, frames));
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
        self.grudge.stop();
        self.is_casting = false;
        self.swelling = Fx::ZERO;
        self.horn = Horn::default();
        self.shriek = Shriek::default();
        self.scythes = Scythes::default();
        self.rainbombs = Rainbombs::default();
    }

    /// Swings the head, turns it to a point, and lets it bleed.
    pub fn move_body(&mut self, world: &mut World, looks_at: Vec2) {
        self.keep_to_the_hallow();
        let (head, is_above_ground) = (self.rig.head, is_under_open_sky(looks_at));
        self.rig.floor = floor_near(head.pos.x, GROUND_REACH, is_above_ground);
        self.rig.update();
        let ground = floor_near(head.pos.x, 0, is_above_ground);
        let ploughs = self.rig.is_scraping && head.vel.x.abs() > 1;
        self.furrow = ploughs.then_some(vec2(head.pos.x, ground - FURROW_RADIUS / 2));
        if let Some(furrow) = self.furrow
            && world.clock.is_multiple_of(2)
        {
            world.effects.smoke(furrow);
        }
        self.recoil = self.recoil.toward(0, Fx::HALF);
        let ahead = (looks_at.x - self.rig.head.pos.x) * self.facing();
        if ahead < -TURNING_MARGIN && !self.rig.is_steadied {
            self.faces_left = !self.faces_left;
            self.turning.start(TURNING_FRAMES);
        }
        self.turning.tick();
        self.turn = Fx::int(self.facing() * !self.turning.is_running() as i32);

        let beat = world.clock % DRIP_FRAMES;
        if beat.is_multiple_of(DRIP_FRAMES / 2) {
            let side = if beat == 0 { 1 } else { -1 };
            let tip = self.rig.on_head(vec2(HOOK_TIP.x * side, HOOK_TIP.y));
            world.effects.drip_blood(tip);
        } else if self.phase != Phase::First && beat % 2 == 1 {
            let wound = if beat % 4 == 1 { STUMP } else { TONGUE };
            let spread = xy(world.clock as i32 % 7 - 3, 0);
            world.effects.drip_rainbow(self.feature(wound + spread));
        }
    }

    fn keep_to_the_hallow(&mut self) {
        let queen = &mut self.rig.queen;
        let outward = (queen.pos.x - SHRINE_FOOT.x).signum();
        if queen.vel.x * outward > 0 && !is_in_hallow(queen.pos + vec2(outward * EDGE_MARGIN, 0)) {
            queen.vel.x = Fx::ZERO;
        }
    }

    fn butt(&mut self, world: &mut World) {
        self.grudge.tick();
        if self.is_wild || self.rig.head.pos.near(world.hero.pos(), TOUCHINESS) {
            self.grudge.start(GRUDGE_FRAMES);
        }
        // Off the screen, its badge has an alarm for as long.
        self.notice.update(self.grudge.is_running());
        if !self.notice.is_served() {
            return;
        }
        world.threaten(Circle::new(self.rig.head.pos, HEAD_RADIUS), HEAD_DAMAGE);
        for jowl in [JOWL, vec2(-JOWL.x, JOWL.y)] {
            world.threaten(
                Circle::new(self.rig.on_head(jowl), JOWL_RADIUS),
                HEAD_DAMAGE,
            );
        }
        if let Some(furrow) = self.furrow {
            world.threaten(Circle::new(furrow, FURROW_RADIUS), HEAD_DAMAGE);
        }
    }

    /// Trades blows with the heroine.
    pub fn fight(&mut self, world: &mut World) {
        self.butt(world);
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
        self.lately_lost = (self.lately_lost - 3 - self.lately_lost / 32).max(0);
        let lost = before - self.weak_spot.life - self.queen.life;
        if lost > 0 {
            self.reel(world, lost);
        }

        self.rainbombs.update(world);
        self.crystals.update(world);
        self.charge.update(world);
        self.shriek.update(world, self.rig.head.pos);
        self.move_minions(world);
        self.lasers.update(world);
        self.lasers.thin_out(world, |place, distance| {
            self.brood.is_near(place, distance)
                || self.jollinesses.is_near(place, distance)
                || self.rainbombs.is_near(place, distance)
                || self.charge.is_near(place, distance)
        });
    }

    /// Jollinesses give way to missiles, and Chompers to both.
    fn move_minions(&mut self, world: &mut World) {
        let (tongue, mut crowd) = (self.tongue(), Crowd::default());
        if self.swelling > 0 {
            crowd.add(self.mouth(), MAW_RADIUS);
        }
        // One that has bitten her backs off, or it would hide her.
        if world.hero.safety.is_running() {
            crowd.add(world.hero.pos(), HEROINE_RADIUS);
        }
        self.rainbombs.join(&mut crowd);
        self.charge.join(&mut crowd);
        self.scythes.join(&mut crowd);
        self.crystals.join(&mut crowd);
        self.jollinesses
            .update(world, tongue, self.rig.is_steadied, &crowd);
        self.jollinesses.join(&mut crowd);
        self.brood.update(world, &mut self.lasers, &crowd);
    }

    /// Gives a blow its weight. She resists knockback, so it is only the picture that is jolted.
    fn reel(&mut self, world: &mut World, lost: i32) {
        let place = self.by_phase(self.tongue(), self.rig.queen.pos);
        let weight = (lost / HEAVY_BLOW).min(3);
        let away = (place.x - world.hero.pos().x).signum();
        self.recoil = Fx::int(2 + 2 * weight) * away;
        self.lately_lost += lost;
        world.score += lost as u32;
        world
            .effects
            .number(place - xy(0, 14), lost, Color::WHITE, weight > 0);
        if weight == 0 {
            world.effects.chips(place, 2);
            play(THWACK);
        } else {
            world.hit_stop.hold(2 * weight as u32);
            world.camera.shake(1 + weight, 10);
            world.effects.ripple(place, 4);
            world.effects.chips(place, 10);
            play(CRUNCH);
        }
    }

    pub fn show_body(&self, clock: u32) {
        let jolt = vec2(self.recoil, 0);
        let queen = self.rig.queen.pos + self.by_phase(Vec2::ZERO, jolt);
        let pose = if self.phase == Phase::Dying {
            QUEEN.tag("stricken")
        } else if self.is_casting {
            QUEEN.tag("casting")
        } else {
            self.by_phase(QUEEN.tag("smug"), QUEEN.tag("furious"))
        };
        // Her wings cannot hurt, so they are gauze, and hide nothing that can.
        BOSS.translucent()
            .draw(QUEEN_WINGS.tag("beat").at(clock), queen);
        self.show_head(self.by_phase(jolt, Vec2::ZERO), clock);
        self.rig.show_chains();
        self.queen.draw(BOSS, pose.at(clock), queen);
        if self.phase == Phase::First {
            let gem = match self.weak_spot.life * 3 / WEAK_SPOT_VITALS.life {
                0 => WEAK_SPOT.tag("split"),
                1 => WEAK_SPOT.tag("cracked"),
                _ => WEAK_SPOT.tag("throb"),
            };
            let style = BOSS.scale(self.recoil.abs() / 10 + 1);
            self.weak_spot
                .draw(style, gem.at(clock), self.tongue() + jolt);
        }
    }

    fn show_head(&self, jolt: Vec2, clock: u32) {
        let face = if self.turning.is_running() {
            self.by_phase(HEAD.tag("turning"), HEAD.tag("ruined_turning"))
        } else if self.is_wild || self.shriek.breath.is_running() {
            self.by_phase(HEAD.tag("wild"), HEAD.tag("ruined_wild"))
        } else if jolt.x.abs() > 2 {
            HEAD.tag("wincing")
        } else {
            self.by_phase(HEAD.tag("whole"), HEAD.tag("ruined"))
        };
        let mut style = BOSS.flip_x(self.turn < 0).rotate(self.rig.angle());
        if self.grudge.is_running() {
            for (mut side, color) in RIM {
                for _ in 0..4 {
                    style
                        .flash(color)
                        .draw(face.at(clock), self.rig.head.pos + jolt + side);
                    side = side.perpendicular();
                }
            }
        } else if is_solid(self.rig.head.pos) {
            // To follow the heroine into the caves, it goes through the rock as a ghost.
            style = style.translucent();
        }
        style.draw(face.at(clock), self.rig.head.pos + jolt);
    }

    fn show_signs(&self, clock: u32) {
        let spun = DANGERS.rotate(Angle::degrees(6.0) * (clock % 60) as i32);
        if self.is_casting {
            show_halo(self.rig.queen.pos, 2 * QUEEN_RADIUS - 8, 24 - clock % 24);
        }
        self.brood.show_signs();
        self.jollinesses.show_signs();
        if self.swelling > 0 {
            let mouth = self.mouth();
            spun.draw(MAW, mouth);
            DANGERS.scale(self.swelling).draw(self.mouthful, mouth);
        }
    }

    /// The middle of all that should be on the screen with the heroine.
    pub fn frame_with(&self, hero: Vec2) -> Vec2 {
        if self.scythes.is_in_use() {
            return self.scythes.center;
        }
        let (queen, head) = (self.rig.queen.pos, self.rig.head.pos);
        let least = vec2(
            queen.x.min(head.x).min(hero.x + 24),
            (queen.y - 50).min(hero.y - 24),
        );
        let most = vec2(
            queen.x.max(head.x).max(hero.x - 24),
            (head.y + 48).max(hero.y + 24),
        );
        // Where there is no room for both, the Queen comes before the head.
        Rect::around(queen, xy(250, 140)).clamp(least.lerp(most, Fx::HALF))
    }

    /// What is large enough to hide the heroine, and so goes behind her.
    pub fn show_large_attacks(&self, world: &World) {
        self.crystals.show_giants();
        self.horn.show(self.horn_tip(), world.clock);
        self.scythes.show_circle(world.clock);
        self.shriek.show(self.rig.head.pos);
        self.charge.show_trail();
    }

    /// What she could hide. The smallest come last.
    pub fn show_small_attacks(&self, world: &World) {
        self.brood.show(world.hero.pos());
        self.jollinesses.show(self.tongue(), world.clock);
        self.scythes.show_blades();
        self.show_signs(world.clock);
        self.charge.show_tip();
        self.rainbombs.show();
        self.crystals.show_pieces();
        self.lasers.show();
    }
}
