//! Harm that spans the arena: a line, a ring or the whole floor. Red beads show it first.

use crate::arena::{ABOVE_STATUS, ARENA};
use crate::art::colors::{RUBY, VOLT};
use crate::art::perils::{ARROW, BEAD, CREST, FIRE_ROPE, LIGHTNING, RUBBLE};
use crate::audio;
use vblank_kit::prelude::*;

const WARNING_FRAMES: u32 = 48;
const HALF_WIDTH: i32 = 4;
const BEAD_GAP: i32 = 12;
const MOST_ON_A_LINE: i32 = 30;
const MOST_ON_A_RING: i32 = 128;
const MOST_ON_A_NOOSE: i32 = 40;

const TIDE_SPEED: Fx = fx(2.5);
const QUAKE_SPEED: Fx = fx(2.25);
/// A quake's beads are this far outside the ring that it starts from, to clear a wizard's body.
const TREMOR_MARGIN: i32 = 14;
const NOOSE_RADIUS: i32 = 72;
const NOOSE_SPEED: Fx = fx(1.25);
const SPOKE_LENGTH: i32 = 176;
const SPOKE_TURN: Angle = Angle::degrees(0.75);
const OVERLOAD_WARNING_FRAMES: u32 = 66;
/// The wires under the floor are this far apart.
const WIRE_GAP: i32 = 30;

const SWEEP: Style = Style::WORLD.priority(3).clip(ABOVE_STATUS);

#[derive(Data, Clone, Copy, Default, PartialEq)]
pub enum Force {
    /// A wave from one wall to the other.
    #[default]
    Tide,
    /// A ring that spreads.
    Quake,
    /// A ring that follows the hero, and then closes.
    Noose,
    /// The path of a dash.
    Streak,
    Arc,
    /// An arc that turns about one end.
    Spoke,
    /// The whole floor, for a moment.
    Overload,
}

#[derive(Data, Clone, Copy, Default)]
pub struct Sweep {
    pub kind: Force,
    /// A ring's center, or a line's two ends.
    pos: Vec2,
    to: Vec2,
    vel: Vec2,
    radius: Fx,
    growth: Fx,
    /// Frames until it hurts, and then for which it does.
    pub wait: u32,
    left: u32,
    age: u32,
}

#[cart]
impl Sweep {
    fn new(kind: Force, pos: Vec2, to: Vec2, left: u32) -> Sweep {
        Sweep {
            kind,
            pos,
            to,
            wait: WARNING_FRAMES,
            left,
            ..Sweep::default()
        }
    }

    /// `way` is along one axis, and of length 1.
    pub fn tide(way: Vec2) -> Sweep {
        let (start, along) = (ARENA.center() - way * 200, way.perpendicular() * 200);
        let shore = ARENA.grown(-HALF_WIDTH);
        let (from, to) = (shore.clamp(start - along), shore.clamp(start + along));
        let frames = (shore.size.dot(way).abs() / TIDE_SPEED).ceil();
        Sweep {
            vel: way * TIDE_SPEED,
            ..Sweep::new(Force::Tide, from, to, frames as u32)
        }
    }

    pub fn quake(center: Vec2) -> Sweep {
        Sweep {
            radius: fx(22.0),
            growth: QUAKE_SPEED,
            ..Sweep::new(Force::Quake, center, center, 135)
        }
    }

    pub fn noose(hero: Vec2) -> Sweep {
        let frames = (Fx::int(NOOSE_RADIUS) / NOOSE_SPEED).floor();
        Sweep {
            radius: Fx::int(NOOSE_RADIUS),
            growth: -NOOSE_SPEED,
            ..Sweep::new(Force::Noose, hero, hero, frames as u32)
        }
    }

    pub fn streak(from: Vec2, to: Vec2) -> Sweep {
        Sweep::new(Force::Streak, from, to, 24)
    }

    pub fn arc(from: Vec2, to: Vec2) -> Sweep {
        Sweep::new(Force::Arc, from, to, 20)
    }

    pub fn spoke(hub: Vec2, angle: Angle, frames: u32) -> Sweep {
        let tip = hub + Vec2::polar(angle, SPOKE_LENGTH);
        Sweep::new(Force::Spoke, hub, tip, frames)
    }

    pub fn overload(hero: Vec2) -> Sweep {
        Sweep {
            wait: OVERLOAD_WARNING_FRAMES,
            ..Sweep::new(Force::Overload, hero, hero, 4)
        }
    }

    /// Whether only a roll gets past it.
    pub fn is_inescapable(&self) -> bool {
        !matches!(self.kind, Force::Streak | Force::Arc | Force::Spoke)
    }

    /// Says whether it lasts.
    pub fn advance(&mut self, hero: Vec2) -> bool {
        self.age += 1;
        if self.wait > 0 {
            self.wait -= 1;
            if matches!(self.kind, Force::Noose | Force::Overload) {
                self.pos = hero;
            }
            if self.wait == 0 {
                play(self.report());
            }
            return true;
        }
        self.pos += self.vel;
        self.to += self.vel;
        self.radius += self.growth;
        if self.kind == Force::Spoke {
            self.to = self.pos + (self.to - self.pos).rotated(SPOKE_TURN);
        }
        self.left -= 1;
        self.left > 0
    }

    /// Roughly where it will be after some frames.
    pub fn after(&self, frames: u32) -> Sweep {
        let moving = frames.saturating_sub(self.wait) as i32;
        Sweep {
            pos: self.pos + self.vel * moving,
            to: self.to + self.vel * moving,
            radius: self.radius + self.growth * moving,
            wait: self.wait.saturating_sub(frames),
            ..*self
        }
    }

    fn report(&self) -> Effect {
        match self.kind {
            Force::Tide => audio::SURF,
            Force::Quake => audio::THUD,
            Force::Noose | Force::Streak => audio::FLARE,
            Force::Arc | Force::Spoke | Force::Overload => audio::CRACKLE,
        }
    }

    pub fn touches(&self, body: Circle) -> bool {
        match self.kind {
            _ if self.wait > 0 => false,
            Force::Overload => true,
            Force::Quake | Force::Noose => {
                (self.pos.distance(body.center) - self.radius).abs() < body.radius + HALF_WIDTH
            }
            _ => Beam::new(self.pos, self.to, HALF_WIDTH).hits(body),
        }
    }

    pub fn show(&self) {
        match self.kind {
            Force::Overload => self.show_overload(),
            Force::Quake if self.wait > 0 => self.show_tremor(),
            Force::Noose if self.wait == 0 => self.show_rope(),
            Force::Quake | Force::Noose => self.show_ring(self.radius),
            _ => self.show_line(),
        }
    }

    /// What it is strung from.
    fn bead(&self) -> Animation {
        match self.kind {
            Force::Tide if self.wait > 0 => ARROW.tag("blink"),
            _ if self.wait > 0 => BEAD.tag("blink"),
            Force::Tide => CREST.tag("roll"),
            Force::Quake => RUBBLE.tag("heave"),
            Force::Noose | Force::Streak => FIRE_ROPE.tag("burn"),
            Force::Arc | Force::Spoke | Force::Overload => LIGHTNING.tag("crackle"),
        }
    }

    /// Two images, for neighbours to be out of step.
    fn images(&self) -> [Image; 2] {
        [self.bead().at(self.age), self.bead().at(self.age + 7)]
    }

    fn show_line(&self) {
        let (span, images) = (self.to - self.pos, self.images());
        let count = (span.length().floor() / BEAD_GAP).clamp(1, MOST_ON_A_LINE);
        let style = match self.kind {
            Force::Tide => SWEEP.rotate(self.vel.angle()),
            Force::Streak | Force::Arc | Force::Spoke if self.wait == 0 => {
                SWEEP.rotate(span.angle())
            }
            _ => SWEEP,
        };
        let step = span / count;
        for i in 0..=count {
            put(style, images[i as usize % 2], self.pos + step * i);
        }
    }

    fn show_ring(&self, radius: Fx) {
        let count = beads_round(radius).clamp(8, MOST_ON_A_RING);
        let images = self.images();
        for i in 0..count {
            let pos = self.pos + Vec2::polar(Angle::turns(i, count), radius);
            put(SWEEP, images[i as usize % 2], pos);
        }
    }

    /// Turned sprites cost more fill, so this has a lower limit than other rings.
    fn show_rope(&self) {
        let count = beads_round(self.radius).clamp(8, MOST_ON_A_NOOSE);
        let images = self.images();
        for i in 0..count {
            let way = Angle::turns(i, count);
            let pos = self.pos + Vec2::polar(way, self.radius);
            put(SWEEP.rotate(way + Angle::DOWN), images[i as usize % 2], pos);
        }
    }

    /// The ring that it starts from is small, so arrows point out from it.
    fn show_tremor(&self) {
        self.show_ring(self.radius + TREMOR_MARGIN);
        let (arrow, reach) = (ARROW.tag("blink").at(self.age), 50 + self.age as i32 / 2);
        for i in 0..12 {
            let way = Angle::turns(i, 12);
            put(SWEEP.rotate(way), arrow, self.pos + Vec2::polar(way, reach));
        }
    }

    /// The wires light up, and a ring closes on the hero to give her the moment.
    fn show_overload(&self) {
        let (width, color) = if self.wait > 0 {
            self.show_ring(Fx::int(8 + self.wait as i32));
            (1, const { RUBY.at(1) })
        } else {
            (3, const { VOLT.at(3) })
        };
        let floor = Style::WORLD.priority(1);
        for i in 0..10 {
            let pos = ARENA.pos + xy(17 + i * WIRE_GAP, 0);
            floor.line(pos, vec2(pos.x, ARENA.bottom()), width, color);
        }
        for i in 0..6 {
            let pos = ARENA.pos + xy(0, 14 + i * WIRE_GAP);
            floor.line(pos, vec2(ARENA.right(), pos.y), width, color);
        }
    }
}

/// In steps of eight, so that the beads do not crawl as a ring grows.
#[cart]
fn beads_round(radius: Fx) -> i32 {
    (radius.floor() / 16 + 1) * 8
}

#[cart]
fn put(style: Style, image: Image, pos: Vec2) {
    if ARENA.contains(pos) {
        style.draw(image, pos);
    }
}
