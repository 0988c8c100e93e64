//! What pets and wizards fire.

use crate::arena::ARENA;
use vblank_kit::prelude::*;

const SHOTS: Style = Style::WORLD.priority(5);

/// How a shot flies.
#[derive(Data, Clone, Copy, PartialEq)]
pub enum Path {
    Straight,
    /// Bends to the right at first.
    Curve,
    /// Sways from side to side.
    Weave,
    /// Comes back off the walls for a while.
    Rebound,
    /// Gathers speed, and at first turns after the hero.
    Seek,
    /// Slows to a stop, and then darts at where the hero is.
    Pounce,
}

const CURVE_FRAMES: u32 = 90;
const REBOUND_FRAMES: u32 = 150;
const SEEK_FRAMES: u32 = 50;
const POUNCE_AGE: u32 = 55;

/// A kind of shot.
#[derive(Data, Clone, Copy)]
pub struct Missile {
    pub fly: Animation,
    burst: Animation,
    radius: i32,
    path: Path,
}

impl Missile {
    pub const fn new(sheet: Sheet, radius: i32, path: Path) -> Missile {
        Missile {
            fly: sheet.tag("fly"),
            burst: sheet.tag("burst"),
            radius,
            path,
        }
    }
}

#[derive(Data, Clone, Copy)]
pub struct Shot {
    pub flight: Flight,
    missile: Missile,
    /// Frames since it was fired, or since it burst.
    age: u32,
    has_burst: bool,
}

#[cart]
impl Shot {
    pub fn new(flight: Flight, missile: Missile) -> Shot {
        Shot {
            flight,
            missile,
            age: 0,
            has_burst: false,
        }
    }

    /// Lets a frame pass, and says whether the shot is still there.
    pub fn advance(&mut self, hero: Vec2) -> bool {
        self.age += 1;
        if self.has_burst {
            return !self.missile.burst.is_over(self.age);
        }
        self.steer(hero);
        self.flight.advance();
        ARENA.grown(6).contains(self.flight.pos)
    }

    fn steer(&mut self, hero: Vec2) {
        let age = self.age;
        match self.missile.path {
            Path::Curve if age < CURVE_FRAMES => self.flight.curve(Angle::degrees(0.7)),
            Path::Weave => {
                let swings_right = (age + 16) % 64 < 32;
                let turn = Angle::degrees(2.5);
                self.flight.curve(if swings_right { turn } else { -turn });
            }
            Path::Rebound if age < REBOUND_FRAMES => {
                self.flight.bounce(ARENA.grown(-self.missile.radius));
            }
            Path::Seek => {
                self.flight.accelerate(3, fx(0.035));
                if age < SEEK_FRAMES {
                    self.flight.home(hero, Angle::degrees(1.6));
                }
            }
            Path::Pounce if age < POUNCE_AGE => self.flight.accelerate(0, fx(0.06)),
            Path::Pounce if age == POUNCE_AGE => {
                self.flight = Flight::aimed(self.flight.pos, hero, fx(2.75));
            }
            _ => {}
        }
    }

    /// Whether it is in flight, and touches a circle.
    pub fn touches(&self, circle: Circle) -> bool {
        !self.has_burst && Circle::new(self.flight.pos, self.missile.radius).hits(circle)
    }

    pub fn burst(&mut self) {
        if !self.has_burst {
            self.has_burst = true;
            self.age = 0;
        }
    }

    pub fn show(&self) {
        let pos = self.flight.pos;
        if self.has_burst {
            SHOTS.draw(self.missile.burst.at(self.age), pos);
        } else if self.missile.path == Path::Seek {
            let pointed = SHOTS.rotate(self.flight.angle);
            pointed.draw(self.missile.fly.at(self.age), pos);
        } else {
            SHOTS.draw(self.missile.fly.at(self.age), pos);
        }
    }
}
