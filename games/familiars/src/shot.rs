//! What pets and wizards fire.

use crate::arena::{ABOVE_STATUS, ARENA};
use crate::art::magic;
use vblank_kit::prelude::*;
use vblank_kit::shooter::{Barrage, Flier, Leg, Quarry};

const SHOTS: Style = Style::WORLD.priority(5).clip(ABOVE_STATUS);
const MOST_SHOTS: usize = 32;

const BOULDER_RADIUS: Fx = fx(7.0);
const SPELL_RADIUS: Fx = fx(3.0);
/// Shots that come this near to each other would be taken for one.
const SHOT_GAP: i32 = 15;
/// A shot bursts this far short of a wall, while all of it can be seen.
const WALL_GAP: i32 = 3;
const SWAY: Angle = Angle::degrees(2.5);
const SWAY_BACK: Angle = Angle::degrees(-2.5);
const FIRST_SWAY_FRAMES: u16 = 15;
const SWAY_FRAMES: u16 = 32;

/// A kind of shot, by which each of its legs is tagged.
#[derive(Data, Clone, Copy, PartialEq)]
pub enum Missile {
    Bubble,
    Boulder,
    Fireball,
    Spark,
    WaterSpell,
    EarthSpell,
    FireSpell,
    EnergySpell,
}

#[derive(Data)]
struct Look {
    fly: Animation,
    burst: Animation,
}

/// In the order of [`Missile`].
const SHEETS: [Sheet; 8] = [
    magic::BUBBLE,
    magic::BOULDER,
    magic::FIREBALL,
    magic::SPARK,
    magic::WATER_SPELL,
    magic::EARTH_SPELL,
    magic::FIRE_SPELL,
    magic::ENERGY_SPELL,
];

static LOOKS: [Look; 8] = [
    look(0),
    look(1),
    look(2),
    look(3),
    look(4),
    look(5),
    look(6),
    look(7),
];

const fn look(tag: usize) -> Look {
    Look {
        fly: SHEETS[tag].tag("fly"),
        burst: SHEETS[tag].tag("burst"),
    }
}

const fn straight(missile: Missile, radius: Fx) -> Leg {
    Leg::round(SHEETS[missile as usize].still("fly"), radius).tagged(missile as u8)
}

/// Sways from side to side, for longer than it takes to cross the arena.
const BUBBLE: &[Leg] = &{
    let bubble = straight(Missile::Bubble, fx(5.0));
    let (mut legs, mut index) = ([bubble; 16], 0_usize);
    while index < legs.len() - 1 {
        let turn = if index.is_multiple_of(2) {
            SWAY
        } else {
            SWAY_BACK
        };
        let frames = if index == 0 {
            FIRST_SWAY_FRAMES
        } else {
            SWAY_FRAMES
        };
        legs[index] = bubble.curving(turn).lasting(frames);
        index += 1;
    }
    legs
};

/// Comes back off the walls for a while.
const BOULDER: &[Leg] = {
    const ROCK: Leg = straight(Missile::Boulder, BOULDER_RADIUS);
    &[ROCK.bouncing().lasting(150), ROCK]
};

/// Gathers speed, and at first turns after the hero.
const FIREBALL: &[Leg] = {
    const FLAME: Leg = straight(Missile::Fireball, fx(4.0)).accelerating(fx(3.0), fx(0.035));
    &[FLAME.homing(Angle::degrees(1.6)).lasting(50), FLAME]
};

/// Slows to a stop, and then darts at where the hero is.
const SPARK: &[Leg] = {
    const DART: Leg = straight(Missile::Spark, fx(4.0));
    const CROUCH: Leg = DART.accelerating(Fx::ZERO, fx(0.06)).lasting(54);
    &[CROUCH.then_aim().then_speed(fx(2.75)), DART]
};

/// Bends to the right at first.
const WATER_SPELL: &[Leg] = {
    const DROP: Leg = straight(Missile::WaterSpell, SPELL_RADIUS);
    &[DROP.curving(Angle::degrees(0.7)).lasting(89), DROP]
};

static COURSES: [&[Leg]; 8] = [
    BUBBLE,
    BOULDER,
    FIREBALL,
    SPARK,
    WATER_SPELL,
    &[straight(Missile::EarthSpell, SPELL_RADIUS)],
    &[straight(Missile::FireSpell, SPELL_RADIUS)],
    &[straight(Missile::EnergySpell, SPELL_RADIUS)],
];

/// What is left of a shot that has burst.
#[derive(Data)]
struct Splash {
    pos: Vec2,
    look: Animation,
    age: u32,
}

#[cart]
impl Splash {
    fn of(shot: &Flier) -> Splash {
        Splash {
            pos: shot.pos,
            look: LOOKS[shot.tag() as usize].burst,
            age: 0,
        }
    }
}

#[derive(Data, Default)]
pub struct Shots {
    pub flying: Barrage<MOST_SHOTS>,
    splashes: Pool<Splash, MOST_SHOTS>,
}

#[cart]
impl Shots {
    pub fn fire(&mut self, flight: Flight, missile: Missile) {
        self.flying.fire(flight, COURSES[missile as usize]);
    }

    pub fn clear(&mut self) {
        self.flying.clear();
        self.splashes.clear();
    }

    /// Lets a frame pass, and says whether any shot has burst on the hero.
    pub fn advance(&mut self, hero: Quarry) -> bool {
        self.splashes.retain(|splash| {
            splash.age += 1;
            !splash.look.is_over(splash.age)
        });
        let walls = ARENA.grown(-BOULDER_RADIUS);
        let touches = self.flying.advance_with(walls, hero, |shot| {
            self.splashes.push(Splash::of(shot));
        });
        self.thin_out();
        touches.hits > 0
    }

    /// Bursts each that has reached a wall, and the newer of two that meet.
    fn thin_out(&mut self) {
        let mut older: Pool<Vec2, MOST_SHOTS> = Pool::default();
        self.burst(|shot| {
            let bursts = !ARENA.grown(-WALL_GAP).contains(shot.pos)
                || older.iter().any(|pos| pos.near(shot.pos, SHOT_GAP));
            if !bursts {
                older.push(shot.pos);
            }
            bursts
        });
    }

    /// Bursts those for which `bursts` gives `true`.
    pub fn burst(&mut self, mut bursts: impl FnMut(&Flier) -> bool) {
        self.flying.cancel(|shot| {
            let has_burst = bursts(shot);
            if has_burst {
                self.splashes.push(Splash::of(shot));
            }
            has_burst
        });
    }

    pub fn show(&self) {
        for splash in &self.splashes {
            SHOTS
                .priority(2)
                .draw(splash.look.at(splash.age), splash.pos);
        }
        for shot in self.flying.iter() {
            let image = LOOKS[shot.tag() as usize].fly.at(self.flying.age(shot));
            if shot.tag() == Missile::Fireball as u8 || shot.tag() >= Missile::WaterSpell as u8 {
                SHOTS.rotate(shot.angle).draw(image, shot.pos);
            } else {
                SHOTS.draw(image, shot.pos);
            }
        }
    }
}
