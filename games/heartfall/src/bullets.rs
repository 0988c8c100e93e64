//! Enemy bullets.

use crate::art::bullets::*;
use crate::art::effects::GLITTER;
use crate::layers::BULLETS;
use crate::layers::FIELD;
use crate::world::World;
use vblank_kit::prelude::*;
use vblank_kit::shooter::Leg;

pub const MOST_BULLETS: usize = 2048;

const RADIUS: Fx = fx(2.25);
const PELLET_RADIUS: Fx = Fx::ONE;
/// A curling bullet flies straight after this many frames.
const CURL_FRAMES: u16 = 80;
pub const BLADE_CURL: Angle = Angle::degrees(0.7);
const RING_CURL: Angle = Angle::degrees(0.45);

/// Each life that she holds beyond those that she began with makes bullets this much faster.
const ENVY: Fx = fx(0.05);

const SWEPT_POINTS: u32 = 10;
const MOST_GLINTS: usize = 96;
const GLINT: Burst = Burst {
    count: 1,
    speed: (Fx::ZERO, Fx::ONE),
    life: (12, 24),
    ..Burst::SPARKS
};

/// A kind of bullet.
#[derive(Data, Clone, Copy)]
pub struct Ammo {
    course: &'static [Leg],
}

impl Ammo {
    pub const WISP: Ammo = Ammo::new(&[round(WISP_ORB, RADIUS)]);
    pub const SIN: Ammo = Ammo::new(&[round(SIN_ORB, RADIUS)]);
    pub const FIRE: Ammo = Ammo::new(&[pointed(FLAME)]);
    pub const ICE: Ammo = Ammo::new(&[round(SNOWFLAKE, RADIUS)]);
    pub const LIGHTNING: Ammo = Ammo::new(&[pointed(BOLT)]);
    pub const SEED: Ammo = Ammo::new(&[pointed(GOLD_SEED)]);
    /// It stops, turns to her, and darts.
    pub const DART: Ammo = Ammo::new(&[
        pointed(CYAN_BLADE)
            .accelerating(Fx::ZERO, fx(0.04))
            .lasting(55)
            .then_aim(),
        pointed(CYAN_BLADE).lasting(16),
        pointed(CYAN_BLADE).accelerating(fx(2.2), fx(0.08)),
    ]);
    /// It steers after her for a second.
    pub const SEEKER: Ammo = Ammo::new(&[
        pointed(GREEN_BLADE).homing(Angle::degrees(1.0)).lasting(60),
        pointed(GREEN_BLADE),
    ]);
    /// A pyramid's tip, which breaks in three.
    pub const CAPSTONE: Ammo = Ammo::new(&[
        round(GOLD_TRIANGLE, RADIUS)
            .lasting(54)
            .then_spread(3, Angle::degrees(32.0)),
        round(GOLD_TRIANGLE, RADIUS),
    ]);
    // The two of a pair are for the two parts of a pattern.
    pub const BLADES: [Ammo; 2] = [
        Ammo::new(&curling(pointed(GREEN_BLADE), BLADE_CURL, 1)),
        Ammo::new(&curling(pointed(CYAN_BLADE), BLADE_CURL, -1)),
    ];
    pub const RINGS: [Ammo; 2] = [
        Ammo::new(&curling(round(RED_ORB, RADIUS), RING_CURL, 1)),
        Ammo::new(&curling(pointed(GOLD_SEED), RING_CURL, -1)),
    ];
    pub const TRIANGLES: [Ammo; 2] = [
        Ammo::new(&[round(GOLD_TRIANGLE, RADIUS)]),
        Ammo::new(&[round(BLUE_TRIANGLE, RADIUS)]),
    ];
    pub const PELLETS: [Ammo; 2] = [
        Ammo::new(&[round(GOLD_PELLET, PELLET_RADIUS)]),
        Ammo::new(&[round(GREEN_PELLET, PELLET_RADIUS)]),
    ];

    const fn new(course: &'static [Leg]) -> Ammo {
        Ammo { course }
    }
}

const fn round(sheet: Sheet, radius: Fx) -> Leg {
    Leg::round(sheet.numbered(0), radius).animated(sheet)
}

/// It is drawn at its heading, but its hit box is as round as the others'.
const fn pointed(sheet: Sheet) -> Leg {
    let length = Fx::from_bits(2 * RADIUS.to_bits());
    Leg::long(sheet.numbered(0), RADIUS, length).animated(sheet)
}

/// `way` is 1 for clockwise, or −1.
const fn curling(look: Leg, curl: Angle, way: i32) -> [Leg; 2] {
    let curl = Angle::from_bits((curl.signed() * way) as u16);
    [look.curving(curl).lasting(CURL_FRAMES), look]
}

#[cart]
impl World {
    /// A bullet's speed just now, from its speed on the normal difficulty.
    pub fn pace(&self, speed: Fx) -> Fx {
        let spare = (self.tally.lives).saturating_sub(self.difficulty.lives()) as i32;
        speed * (self.difficulty.pick(fx(0.8), Fx::ONE, fx(1.15)) + ENVY * spare)
    }

    /// A shot at the heroine.
    pub fn aim(&self, from: Vec2, speed: Fx) -> Flight {
        Flight::aimed(from, self.hero.pos, self.pace(speed))
    }

    pub fn fire(&mut self, shot: Flight, ammo: Ammo) {
        self.bullets.fire(shot, ammo.course);
    }

    #[budget(280_000)]
    pub fn move_bullets(&mut self) {
        let touches = self.bullets.advance(FIELD, self.hero.quarry());
        self.touch_hero(touches);
    }

    #[budget(70_000)]
    pub fn show_bullets(&self) {
        self.bullets.draw(BULLETS);
    }

    /// Turns every bullet to points and glitter. Several things ask for this, and doing it in one
    /// place means that the proof counts it once.
    pub fn sweep_if_due(&mut self) {
        if !self.is_sweeping {
            return;
        }
        let stride = self.bullets.len() / MOST_GLINTS + 1;
        for glint in 0..MOST_GLINTS {
            if let Some(bullet) = self.bullets.get(glint * stride) {
                self.effects.emit(bullet.pos, GLINT, GLITTER);
            }
        }
        if !self.hero.away.is_running() {
            self.tally.earn(self.bullets.len() as u32 * SWEPT_POINTS);
        }
        self.bullets.clear();
        self.spears.clear();
        self.lasers.clear();
        self.is_sweeping = false;
    }
}
