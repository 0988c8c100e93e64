//! Pixie Scythes, and the Pixie Circle that they draw.

use super::crowd::Crowd;
use crate::art::attacks::SCYTHE;
use crate::art::colors::{CIRCLE_LIGHT, INK};
use crate::art::signs::BOUND;
use crate::boss::Boss;
use crate::effects::bright_hue;
use crate::layers::{BOSS, DANGERS, LOOMING};
use crate::sounds::{CIRCLE, SHINE, UNSHEATHE, WHIRL};
use crate::world::World;
use vblank_kit::prelude::*;

const COUNT: usize = 8;
const RADIUS: i32 = 8;
const MELEE_DAMAGE: i32 = 100;
const FIRST_REACH: Fx = fx(48.0);
/// The whole ring fits the screen.
const LAST_REACH: Fx = fx(98.0);
/// As the scythes fly, their ring drifts this far at most toward where the heroine was.
const MOST_DRIFT: i32 = 60;
/// The Queen's place, from the heroine.
const POST: Vec2 = xy(84, -70);
const FULL_SPIN: Angle = Angle::degrees(18.0);

const APPEARING_FRAMES: i32 = 30;
const SPINNING_FRAMES: i32 = 36;
const FLYING_FRAMES: i32 = 110;
/// The time that the beam takes from one scythe to the next.
const SIDE_FRAMES: i32 = 11;
const BURNING_FRAMES: i32 = 50;

#[derive(Data, Clone, Copy, Default, PartialEq)]
enum Stage {
    #[default]
    Idle,
    Appearing,
    Spinning,
    Flying,
    Joining,
    Burning,
}

#[derive(Data, Default)]
pub struct Scythes {
    stage: Stage,
    pub center: Vec2,
    /// Where the centre will stop.
    goal: Vec2,
    /// Where each is, clockwise from the top.
    ring: Polygon<COUNT>,
    spin: Angle,
    size: Fx,
    /// How many sides the beam has drawn.
    joined: Fx,
}

#[cart]
pub async fn attack(me: &mut Boss, world: &mut World) {
    me.scythes = Scythes::default();
    play(UNSHEATHE);
    let hero = world.hero.pos();
    let post = hero + vec2(POST.x * -me.facing(), POST.y);
    for age in 1..=APPEARING_FRAMES + SPINNING_FRAMES {
        me.rig.fly_to(post, fx(1.25));
        me.scythes.center = me.rig.queen.pos;
        me.scythes.goal = me.scythes.center;
        me.scythes.size = Ease::Overshoot.after(age, APPEARING_FRAMES);
        me.scythes.arrange(FIRST_REACH, FULL_SPIN);
        if age <= APPEARING_FRAMES {
            me.scythes.stage = Stage::Appearing;
        } else {
            me.scythes.stage = Stage::Spinning;
            me.scythes.cut(world, MELEE_DAMAGE);
        }
        frame().await;
    }

    me.scythes.stage = Stage::Flying;
    let damage = me.by_phase(160, 200);
    let start = me.scythes.center;
    me.scythes.goal = start + (world.hero.pos() - start).limited(MOST_DRIFT);
    play(WHIRL);
    for age in 1..=FLYING_FRAMES {
        me.rig.fly_to(start, Fx::ONE);
        let flown = Ease::InOut.after(age, FLYING_FRAMES);
        me.scythes.center = start.lerp(me.scythes.goal, flown);
        let reach = FIRST_REACH.lerp(LAST_REACH, flown);
        let slowing = Ease::In.after(age, FLYING_FRAMES);
        me.scythes
            .arrange(reach, FULL_SPIN.lerp(Angle::ZERO, slowing));
        me.scythes.cut(world, damage);
        frame().await;
    }

    me.scythes.stage = Stage::Joining;
    for age in 0..SIDE_FRAMES * COUNT as i32 {
        if age % SIDE_FRAMES == 0 {
            SHINE.play_with(200, 0, age / SIDE_FRAMES * 2 - 12);
        }
        me.rig.fly_to(start, Fx::ONE);
        me.scythes.joined = Fx::ratio(age + 1, SIDE_FRAMES);
        me.scythes.cut(world, damage);
        frame().await;
    }

    me.scythes.stage = Stage::Burning;
    world.camera.shake(3, BURNING_FRAMES);
    play(CIRCLE);
    for _ in 0..BURNING_FRAMES {
        me.rig.fly_to(start, Fx::ONE);
        if me.scythes.ring.hits(world.hero.hitbox()) {
            world.hurt(me.by_phase(200, 260), me.scythes.center);
        }
        me.scythes.cut(world, damage);
        frame().await;
    }
    for scythe in me.scythes.ring.corners {
        world.effects.confetti(scythe, 4);
    }
    me.scythes.stage = Stage::Idle;
}

/// The ring lies on a side, which makes it less tall.
#[cart]
fn bearing(index: usize) -> Angle {
    Angle::degrees(-112.5) + Angle::turns(index as i32, COUNT as i32)
}

#[cart]
impl Scythes {
    /// Whether the Circle is to burn at a place, or burns there now.
    pub fn endangers(&self, place: Vec2) -> bool {
        self.is_in_use() && place.near(self.goal, LAST_REACH + 4)
    }

    pub fn is_in_use(&self) -> bool {
        self.stage != Stage::Idle
    }

    pub fn join(&self, crowd: &mut Crowd) {
        if self.is_in_use() {
            for scythe in self.ring.corners {
                crowd.add(scythe, self.size * 2 * RADIUS);
            }
        }
    }

    fn arrange(&mut self, reach: Fx, spin: Angle) {
        self.spin += spin;
        for index in 0..COUNT {
            self.ring.corners[index] = self.center + Vec2::polar(bearing(index), reach);
        }
    }

    fn cut(&self, world: &mut World, damage: i32) {
        for scythe in self.ring.corners {
            world.threaten(Circle::new(scythe, RADIUS), damage);
        }
    }

    fn corner(&self, index: usize) -> Vec2 {
        self.ring.corners[index % COUNT]
    }

    pub fn show_circle(&self, clock: u32) {
        match self.stage {
            Stage::Flying => self.show_bounds(),
            Stage::Joining => {
                self.show_bounds();
                self.show_sides(clock);
            }
            Stage::Burning => {
                self.show_light(clock);
                self.show_sides(clock);
            }
            _ => {}
        }
    }

    pub fn show_blades(&self) {
        if !self.is_in_use() {
            return;
        }
        for index in 0..COUNT {
            let angle = self.spin + Angle::turns(index as i32, COUNT as i32);
            let style = DANGERS.scale(self.size).rotate(angle);
            style.draw(SCYTHE, self.corner(index));
        }
    }

    /// Dashes mark where the ring will close.
    fn show_bounds(&self) {
        for side in 0..COUNT {
            let from = self.goal + Vec2::polar(bearing(side), LAST_REACH);
            let step = (self.goal + Vec2::polar(bearing(side + 1), LAST_REACH) - from) / 12;
            let style = LOOMING.rotate(step.angle());
            for dash in 0..6 {
                style.draw(BOUND, from + step * (dash * 2 + 1));
            }
        }
    }

    fn show_sides(&self, clock: u32) {
        for side in 0..COUNT {
            let drawn = (self.joined - side as i32).min(1);
            if drawn > 0 {
                let from = self.corner(side);
                let to = from.lerp(self.corner(side + 1), drawn);
                DANGERS.line(from, to, 7, INK);
                DANGERS.line(from, to, 5, bright_hue(side as u32 + clock / 4));
                DANGERS.line(from, to, 2, Color::WHITE);
            }
        }
    }

    fn show_light(&self, clock: u32) {
        BOSS.additive().polygon(&self.ring.corners, CIRCLE_LIGHT);
        for index in 0..COUNT {
            let from = self.corner(index);
            let color = bright_hue(index as u32 + clock / 4);
            BOSS.line(from, self.corner(index + 3), 4, color);
            BOSS.line(from, self.corner(index + 3), 1, Color::WHITE);
        }
    }
}
