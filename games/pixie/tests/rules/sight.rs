//! What a player could see in one frame: what is on the screen or pointed to, and the gauges.

use crate::support::*;
use std::sync::LazyLock;
use vblank_harness::{Harness, Part};

const STILL: Point = Point(0.0, 0.0);

/// Something round that is taken to keep its course.
pub struct Threat {
    pos: Point,
    vel: Point,
    gravity: f64,
    radius: f64,
    /// How much the bot minds it.
    pub weight: f64,
}

impl Threat {
    fn new(pos: Point, vel: Point, radius: f64, weight: f64) -> Threat {
        Threat {
            pos,
            vel,
            gravity: 0.0,
            radius,
            weight,
        }
    }

    fn moving(motion: Part, radius: f64, weight: f64) -> Threat {
        Threat::new(point(motion, "pos"), point(motion, "vel"), radius, weight)
    }

    fn flying(flight: Part, radius: f64, weight: f64) -> Threat {
        Threat::new(point(flight, "pos"), velocity(flight), radius, weight)
    }

    /// How far within a safe distance of it a place will be.
    pub fn intrusion(&self, place: Point, frames: f64) -> f64 {
        let reach = self.radius + 13.0;
        let across = self.pos.0 + self.vel.0 * frames - place.0;
        let down = self.pos.1 + (self.vel.1 + self.gravity * frames / 2.0) * frames - place.1;
        let square = across * across + down * down;
        if square < reach * reach {
            reach - square.sqrt()
        } else {
            0.0
        }
    }
}

/// A shriek, which has no speed while the head still draws breath.
#[derive(Clone, Copy)]
pub struct Ring {
    center: Point,
    radius: f64,
    speed: f64,
}

impl Ring {
    /// How far outside it a place will be.
    pub fn gap(self, place: Point, frames: f64) -> f64 {
        (place - self.center).length() - self.radius - self.speed * frames * (1.0 + frames / 240.0)
    }
}

/// The horn's beams, or the lines that show where they will be.
pub struct Beams {
    pub tip: Point,
    turns: f64,
    turns_a_frame: f64,
}

impl Beams {
    pub fn turns_after(&self, frames: f64) -> f64 {
        self.turns + self.turns_a_frame * frames
    }

    /// How far a place will be from the middle of the nearest.
    pub fn room(&self, place: Point, frames: f64) -> f64 {
        let (along, offset) = (
            Point::polar(self.turns_after(frames), 1.0),
            place - self.tip,
        );
        (offset.dot(along).abs()).min(offset.dot(Point(-along.1, along.0)).abs())
    }
}

pub struct Sight {
    pub hero: Point,
    pub hero_vel: Point,
    pub health: i64,
    pub wings: i64,
    pub since_dash: u32,
    pub is_charging: bool,
    pub is_second_phase: bool,
    /// The gem or the Queen.
    pub target: Point,
    pub giant: Option<Point>,
    pub giants_gone_off: i64,
    pub has_pieces: bool,
    pub threats: Vec<Threat>,
    /// Where the head looks likely to be in each of the next frames.
    pub swing: Vec<Point>,
    /// The tongue, from the head, if Jollinesses may lunge from it.
    pub nest: Option<Point>,
    pub is_wild: bool,
    pub beams: Option<Beams>,
    pub shriek: Option<Ring>,
}

impl Sight {
    pub fn of(game: &Harness) -> Sight {
        let (heroine, is_second_phase) = (game.at(HERO), game.variant("phase") == "Second");
        Sight {
            hero: hero(game),
            hero_vel: point(heroine, "body.vel"),
            health: heroine.int("health"),
            wings: heroine.int("wings"),
            since_dash: 49 - heroine.int("dash.rest") as u32,
            is_charging: game.int("fight.world.wand.charge") > 0,
            is_second_phase,
            target: if is_second_phase {
                pos(game, QUEEN)
            } else {
                tongue(game)
            },
            giant: game
                .items(GIANTS)
                .next()
                .map(|giant| point(giant, "motion.pos")),
            giants_gone_off: game.int("fight.boss.crystals.gone_off"),
            has_pieces: game.count(PIECES) > 0,
            threats: threats(game),
            swing: swing(game),
            nest: (game.count(JOLLINESSES) > 0 && game.variant(HORN) == "Idle")
                .then(|| tongue(game) - pos(game, HEAD)),
            is_wild: game.flag("fight.boss.is_wild"),
            beams: beams(game),
            shriek: shriek(game),
        }
    }
}

fn threats(game: &Harness) -> Vec<Threat> {
    let mut small = Vec::new();
    for (pool, radius, weight) in [
        (CHOMPERS, 8.0, 1.0),
        (GIANTS, 36.0, 5.0),
        (BOMBS, 25.0, 1.5),
    ] {
        small.extend(game.items(pool).map(|one| Threat {
            gravity: if pool == BOMBS { 0.08 } else { 0.0 },
            ..Threat::moving(one.at("motion"), radius, weight)
        }));
    }
    small.extend(game.items(LASERS).map(|one| Threat::flying(one, 2.0, 1.2)));
    small.extend(
        game.items(PIECES)
            .map(|one| Threat::flying(one.at("flight"), 10.0, 9.0)),
    );
    let slices = game.items(RAINBOW).step_by(5);
    small.extend(slices.map(|slice| Threat::new(point(slice, "pos"), STILL, 8.0, 2.0)));
    if game.int("fight.boss.charge.life") > 0 {
        let tip = game.at("fight.boss.charge.tip");
        let (front, vel) = (point(tip, "pos"), velocity(tip));
        let homing = (hero(game) - front) * (vel.length() / (hero(game) - front).length());
        for course in [vel, vel * 0.6, (vel + homing) * 0.5] {
            small.push(Threat::new(front, course, 14.0, 3.0));
        }
    }
    for giant in game.items(GIANTS) {
        let Point(x, y) = point(giant, "motion.pos");
        let landing = ground_at(x) - 46.0;
        for height in [landing, landing.midpoint(y)] {
            small.push(Threat::new(Point(x, height), STILL, 44.0, 4.0));
        }
    }
    let lumps = game.items(JOLLINESSES);
    small.extend(lumps.map(|one| Threat::new(point(one, "motion.pos"), STILL, 8.0, 0.7)));
    // One with an alarm over it will go for where she was when that appeared.
    let seething = game
        .items(JOLLINESSES)
        .filter(|one| one.int("patience") < 24 || one.int("lunge") > 20);
    small.extend(seething.map(|one| Threat::new(point(one, "mark"), STILL, 12.0, 0.5)));
    let corner = pos(game, "fight.world.camera.view");
    small.retain(|threat| is_on_screen(threat.pos - corner));

    if game.variant(SCYTHES) != "Idle" {
        let center = point(game.at("fight.boss.scythes"), "goal");
        small.push(Threat::new(center, STILL, 106.0, 1.0));
    }
    small
}

/// A pendulum under a Queen who keeps coming if the eye is red, and otherwise slows.
fn swing(game: &Harness) -> Vec<Point> {
    let (mut queen, mut head) = (pos(game, QUEEN), pos(game, HEAD));
    let (mut flight, mut vel) = (point(game.at(QUEEN), "vel"), point(game.at(HEAD), "vel"));
    let toward = (hero(game).0 - head.0).signum();
    let is_coming = game.flag("fight.boss.is_wild") && flight.0 * toward > 0.2;
    let step = |_| {
        flight = match is_coming {
            true => Point((flight.0 + toward * 0.14).clamp(-3.4, 3.4), flight.1 * 0.95),
            false => flight * 0.97,
        };
        queen = queen + flight;
        let before = head;
        head = head + vel * 0.985 + Point(0.0, 0.2);
        let pivot = queen + Point(0.0, 10.0);
        head = pivot + (head - pivot) * (76.0 / (head - pivot).length()).min(1.0);
        head.1 = head.1.min(ground_at(head.0) - 42.0);
        vel = head - before;
        head
    };
    (0..64).map(step).collect()
}

fn shriek(game: &Harness) -> Option<Ring> {
    let shriek = game.at(SHRIEK);
    let (center, radius) = (point(shriek, "center"), shriek.number("radius"));
    let speed = if game.variant("mode") == "Easy" {
        2.0
    } else {
        2.5
    } + radius / 128.0;
    if shriek.int("breath") > 0 {
        return Some(Ring {
            center: pos(game, HEAD),
            radius: 0.0,
            speed: 0.0,
        });
    }
    (radius > 0.0).then_some(Ring {
        center,
        radius,
        speed,
    })
}

fn beams(game: &Harness) -> Option<Beams> {
    let turns = turns(game.at("fight.boss.horn"), "angle");
    let turns_a_frame = match game.variant(HORN) {
        "Firing" if turns % 0.125 != 0.0 => 1.0 / 480.0,
        "Firing" | "Sighting" | "Breaking" => 0.0,
        _ => return None,
    };
    Some(Beams {
        tip: horn_tip(game),
        turns,
        turns_a_frame,
    })
}

/// The top of the first solid block under the sky.
pub fn ground_at(x: f64) -> f64 {
    static ROWS: LazyLock<Vec<usize>> = LazyLock::new(|| {
        let land = cells(&arena(1));
        let top = |column| (0..).find(|row| land[row * COLUMNS + column] & SOLID != 0);
        (0..COLUMNS).filter_map(top).collect()
    });
    ROWS[(x as usize / 8).min(COLUMNS - 1)] as f64 * 8.0
}
