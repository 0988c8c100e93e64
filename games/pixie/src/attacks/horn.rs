//! The horn laser: four beams that turn through a full circle, and then four more.

use crate::art::attacks::{BEAM, FLARE};
use crate::art::signs::SIGHT;
use crate::boss::Boss;
use crate::effects::in_hue;
use crate::hero::WING_FRAMES;
use crate::land::surface_at;
use crate::layers::LOOMING;
use crate::rig::HANG;
use crate::sounds::{BEAMS, SHATTER, SHINE};
use crate::world::{Mode, World};
use vblank_kit::prelude::*;

const DAMAGE: i32 = 250;
const RADIUS: i32 = 6;
/// How far past the heroine the beams reach, which is off the screen.
const OVERREACH: i32 = 320;
/// The head stops at least this far above the ground, so that she can fly under it.
const CLEARANCE: i32 = 112;
const SIDE_GAP: i32 = 104;

const CLIMB_FRAMES: i32 = 50;
/// The Hallow's edge may keep her from where she means to stop.
const MOST_CLIMB_FRAMES: i32 = 240;
/// The frames from each glint to the next: a second in all.
const GLINTS: [u32; 7] = [16, 13, 10, 8, 6, 4, 3];
const SIGHTING_FRAMES: u32 = 60;
const HOLD_FRAMES: i32 = 36;
const TURN_FRAMES: i32 = 480;
const BREAK_FRAMES: u32 = 16;
const X: Angle = Angle::degrees(45.0);
const PLUS: Angle = Angle::ZERO;

/// The length of the picture that a beam is made of, and how many reach the screen's far corner.
const SECTION: i32 = 48;
const SECTIONS: i32 = 9;

#[derive(Data, Clone, Copy, Default, PartialEq)]
enum Stage {
    #[default]
    Idle,
    Climbing,
    Shining,
    /// Thin lines show where the beams will be.
    Sighting,
    Firing,
    Breaking,
}

#[derive(Data, Default)]
pub struct Horn {
    stage: Stage,
    /// The direction of the first beam.
    angle: Angle,
    length: Fx,
    glint: Timer,
    /// The beams' width, as a share of the full.
    width: Fx,
}

#[cart]
pub async fn attack(me: &mut Boss, world: &mut World) {
    let mut stop = world.hero.pos() - xy(me.facing() * SIDE_GAP, 0);
    stop.y = stop.y.min(surface_at(stop.x) - CLEARANCE).max(HANG.y + 48);
    stop -= HANG;
    me.horn.stage = Stage::Climbing;
    for climbed in 0..MOST_CLIMB_FRAMES {
        if climbed >= CLIMB_FRAMES && me.rig.queen.pos.near(stop, 40) {
            break;
        }
        me.rig.fly_to(stop, fx(2.2));
        frame().await;
    }

    me.horn.stage = Stage::Shining;
    for (glint, frames) in GLINTS.into_iter().enumerate() {
        me.horn.glint.start(frames);
        SHINE.play_with(255, 0, glint as i32 * 2);
        while me.horn.glint.is_running() {
            me.rig.fly_to(stop, fx(2.2));
            frame().await;
            me.horn.glint.tick();
        }
    }

    me.rig.queen.vel = Vec2::ZERO;
    me.rig.is_steadied = true;
    // Whether she can get round must not hang on when she last landed.
    world.hero.wings = WING_FRAMES;
    sweep(me, world, X).await;
    if world.mode == Mode::Normal {
        sweep(me, world, PLUS).await;
    }
    me.rig.is_steadied = false;
    me.horn.stage = Stage::Idle;
}

#[cart]
async fn sweep(me: &mut Boss, world: &mut World, start: Angle) {
    me.horn.angle = start;
    me.horn.stage = Stage::Sighting;
    wait(SIGHTING_FRAMES).await;
    while !me.rig.is_at_rest() {
        frame().await;
    }

    me.horn.stage = Stage::Firing;
    world.camera.shake(3, 20);
    for age in -HOLD_FRAMES..=TURN_FRAMES {
        me.horn.angle = start + Angle::turns(age.max(0), TURN_FRAMES);
        me.horn.width = Ease::Overshoot.after(age + HOLD_FRAMES + 1, 8);
        let tip = me.horn_tip();
        me.horn.burn(world, tip);
        BEAMS.keep_playing();
        frame().await;
    }

    me.horn.stage = Stage::Breaking;
    BEAMS.stop();
    play(SHATTER);
    for age in 1..=BREAK_FRAMES as i32 {
        me.horn.width = Fx::ONE - Fx::ratio(age, BREAK_FRAMES as i32);
        let along = Flight::new(me.horn_tip(), start, 0);
        along.ring(4, |beam| {
            world.effects.confetti(beam.ahead(age * 12).pos, 1)
        });
        frame().await;
    }
}

#[cart]
impl Horn {
    pub fn is_in_use(&self) -> bool {
        self.stage != Stage::Idle
    }

    fn burn(&mut self, world: &mut World, tip: Vec2) {
        self.length = tip.distance(world.hero.pos()) + OVERREACH;
        for quarter in 0..4 {
            let angle = self.angle + Angle::QUARTER * quarter;
            if Beam::shining(tip, angle, self.length, RADIUS).hits(world.hero.hitbox()) {
                // No dash gets through: she must go round with them.
                world.sear(DAMAGE, tip);
            }
        }
    }

    pub fn show(&self, tip: Vec2, clock: u32) {
        let size = match self.stage {
            Stage::Idle | Stage::Climbing => return,
            Stage::Shining => Fx::ratio(self.glint.left().min(8) as i32 + 1, 7),
            Stage::Sighting => {
                self.show_sights(tip, clock);
                fx(0.75)
            }
            Stage::Firing | Stage::Breaking => {
                self.show_beams(tip, clock);
                self.width * fx(1.25)
            }
        };
        let spin = Angle::degrees(5.0) * (clock % 72) as i32;
        LOOMING.scale(size).rotate(spin).draw(FLARE, tip);
    }

    fn show_sights(&self, tip: Vec2, clock: u32) {
        for quarter in 0..4 {
            let angle = self.angle + Angle::QUARTER * quarter;
            let (style, along) = (LOOMING.rotate(angle), angle.direction());
            for dash in 0..24 {
                style.draw(SIGHT, tip + along * (dash * 16 + (clock % 16) as i32));
            }
        }
    }

    /// Short sections cost the video unit far less than one long slanting picture would.
    fn show_beams(&self, tip: Vec2, clock: u32) {
        let heroine = (self.length - OVERREACH).floor() / SECTION;
        let first = (heroine - SECTIONS / 2).max(0);
        for quarter in 0..4 {
            let angle = self.angle + Angle::QUARTER * quarter;
            let step = Vec2::polar(angle, SECTION);
            let style = LOOMING.stretch(1, self.width).rotate(angle);
            for nth in 0..SECTIONS {
                let section = first + nth;
                let hue = clock / 4 + 5 * section as u32;
                in_hue(style, hue).draw(BEAM, tip + step * section + step / 2);
            }
        }
    }
}
