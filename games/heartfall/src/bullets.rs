//! Enemy bullets.

use crate::art::bullets::*;
use crate::art::effects::GLITTER;
use crate::world::{BULLETS, World};
use vblank_kit::prelude::*;

pub const MOST_BULLETS: usize = 2048;

/// A bullet lives until it is wholly off the field.
const BULLET_FIELD: Rect = Rect::new(-6, -6, 228, 236);
const RADIUS: Fx = fx(2.25);
const PELLET_RADIUS: Fx = Fx::ONE;
/// A curling bullet flies straight after this many frames.
const CURL_FRAMES: u16 = 80;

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
    sheet: Sheet,
    /// How many ways its sheet shows it facing.
    headings: usize,
    radius: Fx,
}

impl Ammo {
    pub const WISP: Ammo = Ammo::round(WISP_ORB);
    pub const SIN: Ammo = Ammo::round(SIN_ORB);
    pub const BLOOD: Ammo = Ammo::round(RED_ORB);
    pub const FIRE: Ammo = Ammo::pointed(FLAME);
    pub const ICE: Ammo = Ammo::round(SNOWFLAKE);
    pub const LIGHTNING: Ammo = Ammo::pointed(BOLT);
    pub const SEED: Ammo = Ammo::pointed(GOLD_SEED);
    // The two of a pair are for the two parts of a pattern.
    pub const BLADES: [Ammo; 2] = [Ammo::pointed(GREEN_BLADE), Ammo::pointed(CYAN_BLADE)];
    pub const TRIANGLES: [Ammo; 2] = [Ammo::round(GOLD_TRIANGLE), Ammo::round(BLUE_TRIANGLE)];
    pub const PELLETS: [Ammo; 2] = [Ammo::pellet(GOLD_PELLET), Ammo::pellet(GREEN_PELLET)];

    const fn round(sheet: Sheet) -> Ammo {
        Ammo {
            sheet,
            headings: 1,
            radius: RADIUS,
        }
    }

    const fn pointed(sheet: Sheet) -> Ammo {
        Ammo {
            headings: HEADINGS,
            ..Ammo::round(sheet)
        }
    }

    const fn pellet(sheet: Sheet) -> Ammo {
        Ammo {
            radius: PELLET_RADIUS,
            ..Ammo::round(sheet)
        }
    }
}

/// One bullet.
#[derive(Data, Clone, Copy)]
pub struct Danmaku {
    pub flight: Flight,
    /// How far it turns in a frame.
    curl: Angle,
    age: u16,
    ammo: Ammo,
}

#[cart]
impl Projectile for Danmaku {
    #[inline(always)]
    fn advance(&mut self) {
        self.age += 1;
        if self.age == CURL_FRAMES {
            self.curl = Angle::ZERO;
        }
        self.flight.curve(self.curl);
        self.flight.advance();
    }

    #[inline(always)]
    fn hitbox(&self) -> Circle {
        Circle::new(self.flight.pos, self.ammo.radius)
    }

    #[inline(always)]
    fn image(&self) -> Image {
        let heading = self.flight.angle.sector(self.ammo.headings);
        self.ammo
            .sheet
            .frame(heading * BEATS + self.age as usize / 4 % BEATS)
    }
}

#[cart]
impl World {
    /// A shot at the heroine, at the pace of the difficulty.
    pub fn aim(&self, from: Vec2, speed: Fx) -> Flight {
        Flight::aimed(from, self.hero.pos, self.difficulty.pace(speed))
    }

    pub fn fire(&mut self, shot: Flight, ammo: Ammo) {
        self.fire_curling(shot, ammo, Angle::ZERO);
    }

    pub fn fire_curling(&mut self, flight: Flight, ammo: Ammo, curl: Angle) {
        self.bullets.push(Danmaku {
            flight,
            curl,
            age: 0,
            ammo,
        });
    }

    #[budget(220_000)]
    pub fn move_bullets(&mut self) {
        self.bullets.advance(BULLET_FIELD);
    }

    #[budget(80_000)]
    pub fn collide_bullets(&mut self) {
        let target = self.hero.hit_box();
        if self
            .bullets
            .iter()
            .any(|bullet| bullet.hitbox().hits(target))
        {
            self.hurt_hero();
        }
    }

    #[budget(120_000)]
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
                self.effects.emit(bullet.flight.pos, GLINT, GLITTER);
            }
        }
        if !self.hero.away.is_running() {
            self.tally.earn(self.bullets.len() as u32 * SWEPT_POINTS);
        }
        self.bullets.clear();
        self.spears.clear();
        self.is_sweeping = false;
    }
}
