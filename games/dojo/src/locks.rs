//! Doors, and the keys, gongs, targets and guards that open them. A door that has opened stays open.

use crate::art::fixtures::{CLUE, DOORS, EMBLEMS, GONG, KEY, TARGETS};
use crate::blows::Stroke;
use crate::foes::Foes;
use crate::layers::{BEHIND, IN_FRONT};
use crate::solids::MOST_DOORS;
use crate::solids::Solids;
use crate::sounds::{BOOM, KNOCK, OPEN, TREASURE, WRONG};
use crate::specks::{CHIP, DEBRIS, SPARK};
use crate::world::World;
use vblank_kit::prelude::*;

pub const MOST_GONGS: usize = 12;
/// A puzzle has up to this many gongs, each with an emblem of its own.
pub const EMBLEM_NAMES: [&str; 4] = ["sun", "moon", "wave", "leaf"];
pub const DOOR_SIZE: Vec2 = xy(16, 64);
const OPENING_POINTS: u32 = 500;
const RING_FRAMES: u32 = 30;

#[derive(Data, Clone, Copy, PartialEq)]
pub enum Lock {
    /// Its key lies here, until it is picked up.
    Key(Vec2),
    /// The hero has its key.
    Carried,
    /// Its gongs must be struck in order; the scroll at `clue` shows which that is.
    Gongs {
        count: usize,
        struck: usize,
        clue: Vec2,
    },
    /// Its target must be hit with this stroke.
    Target {
        center: Vec2,
        stroke: Stroke,
    },
    Guards,
}

#[derive(Data, Clone, Copy)]
pub struct Door {
    pub frame: Rect,
    pub lock: Lock,
    pub is_open: bool,
    /// How many pixels it has slid up.
    pub raised: i32,
}

#[derive(Data, Clone, Copy)]
pub struct Gong {
    pub feet: Vec2,
    pub door: usize,
    /// Its place in the order, from 0.
    pub turn: usize,
    pub emblem: usize,
    pub ringing: Timer,
}

#[derive(Data, Clone, Copy, Default)]
pub struct Locks {
    pub doors: Pool<Door, MOST_DOORS>,
    pub gongs: Pool<Gong, MOST_GONGS>,
}

#[cart]
impl Locks {
    pub fn update(&mut self, world: &mut World, foes: &Foes, solids: &mut Solids) {
        let blow = world.hero.blow();
        for gong in self.gongs.iter_mut() {
            gong.ringing.tick();
            let disc = Rect::standing(gong.feet, xy(24, 36));
            if !gong.ringing.is_running() && blow.is_some_and(|blow| blow.hits(disc)) {
                gong.ringing.start(RING_FRAMES);
                world.splash(disc.center(), Burst::SPARKS, SPARK);
                self.doors[gong.door].hear(gong.turn);
            }
        }
        for (number, door) in self.doors.iter_mut().enumerate() {
            if door.is_open {
                door.raised = (door.raised + 2).min(const { DOOR_SIZE.y.floor() });
            } else if door.is_unlocked(number, world, foes) {
                door.is_open = true;
                world.score += OPENING_POINTS;
                world.camera.shake(1, 30);
                play(OPEN);
            }
            if door.raised < const { DOOR_SIZE.y.floor() } {
                solids.push(Platform::solid(Rect {
                    pos: door.frame.pos,
                    size: door.frame.size - xy(0, door.raised),
                }));
            }
        }
    }

    /// A bit for each door that is open.
    pub fn open_doors(&self) -> u32 {
        (self.doors.iter().enumerate()).fold(0, |bits, (n, door)| bits | (door.is_open as u32) << n)
    }

    /// Puts doors back as [`Locks::open_doors`] found them.
    pub fn reopen(&mut self, open_doors: u32) {
        for (number, door) in self.doors.iter_mut().enumerate() {
            if open_doors >> number & 1 != 0 {
                door.is_open = true;
                door.raised = const { DOOR_SIZE.y.floor() };
                match &mut door.lock {
                    Lock::Key(_) => door.lock = Lock::Carried,
                    Lock::Gongs { count, struck, .. } => *struck = *count,
                    Lock::Carried | Lock::Target { .. } | Lock::Guards => {}
                }
            }
        }
    }

    pub fn keys_carried(&self) -> usize {
        (self.doors.iter())
            .filter(|door| door.lock == Lock::Carried && !door.is_open)
            .count()
    }

    pub fn show(&self, world: &World) {
        for door in &self.doors {
            door.show(world);
        }
        for gong in &self.gongs {
            let door = &self.doors[gong.door];
            if let Lock::Gongs {
                count,
                struck,
                clue,
            } = door.lock
            {
                let is_lit = gong.turn < struck;
                let emblem = EMBLEMS.frame(gong.emblem * 2 + is_lit as usize);
                let shudder = xy((gong.ringing.left() / 2 % 2) as i32, 0);
                BEHIND.draw(GONG.frame(is_lit as usize), gong.feet + shudder);
                BEHIND.draw(emblem, gong.feet + shudder - xy(0, 20));
                let place = gong.turn as i32 * 14 - (count as i32 - 1) * 7;
                BEHIND.draw(emblem, clue + xy(place, 0));
            }
        }
    }
}

#[cart]
impl Door {
    /// A gong out of turn starts the puzzle again. Striking the last one again does no harm.
    fn hear(&mut self, turn: usize) {
        if let Lock::Gongs { struck, .. } = &mut self.lock {
            if turn == *struck {
                *struck += 1;
            } else if turn + 1 != *struck && !self.is_open {
                *struck = 0;
                play(WRONG);
                return;
            }
            BOOM.play_with(255, 0, [0, 1, 5, 7][turn]);
        }
    }

    fn is_unlocked(&mut self, number: usize, world: &mut World, foes: &Foes) -> bool {
        let hero = world.hero.mover.rect;
        match self.lock {
            Lock::Key(place) => {
                if hero.grown(8).contains(place) {
                    self.lock = Lock::Carried;
                    world.splash(place, Burst::SPARKS, SPARK);
                    play(TREASURE);
                }
                false
            }
            Lock::Carried => hero.grown(12).hits(self.frame),
            Lock::Gongs { count, struck, .. } => struck == count,
            Lock::Target { center, stroke } => {
                let disc = Rect::around(center, xy(16, 16));
                let is_hit = world.hero.blow().is_some_and(|blow| blow.hits(disc));
                let breaks = is_hit && world.hero.stroke() == stroke;
                if breaks {
                    world.splash(center, DEBRIS, CHIP);
                } else if is_hit {
                    KNOCK.keep_playing();
                }
                breaks
            }
            Lock::Guards => {
                world.sees(self.frame) && !foes.iter().any(|foe| foe.body.guards == Some(number))
            }
        }
    }

    fn show(&self, world: &World) {
        let look = match self.lock {
            Lock::Key(place) => {
                let bob = Angle::turns(world.clock as i32 % 90, 90).sin() * 2;
                IN_FRONT.draw(KEY.tag("gleam"), place + vec2(0, bob));
                DOORS.still("key")
            }
            Lock::Carried => DOORS.still("key"),
            Lock::Gongs { clue, .. } => {
                BEHIND.draw(CLUE, clue);
                DOORS.still("gongs")
            }
            Lock::Target { center, stroke } => {
                if !self.is_open {
                    BEHIND.draw(TARGETS.frame((stroke == Stroke::Sweep) as usize), center);
                }
                DOORS.still("target")
            }
            Lock::Guards => DOORS.still("guards"),
        };
        let top = self.frame.pos - xy(0, self.raised);
        BEHIND.clip(self.frame).draw(look, top);
    }
}
