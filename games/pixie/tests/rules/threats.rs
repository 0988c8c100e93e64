//! What the bot can see coming.

use crate::support::*;
use vblank_harness::Harness;

/// Something round that is taken to keep its course.
#[derive(Clone, Copy)]
pub struct Threat {
    pub pos: Point,
    pub vel: Point,
    pub gravity: f64,
    pub radius: f64,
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

    pub fn after(&self, frames: f64) -> Point {
        self.pos + self.vel * frames + Point(0.0, self.gravity * frames * frames / 2.0)
    }
}

pub fn threats(game: &Harness) -> Vec<Threat> {
    let moving = |motion, radius, weight| {
        Threat::new(point(motion, "pos"), point(motion, "vel"), radius, weight)
    };
    let mut threats = vec![moving(game.at(HEAD), 28.0, 1.5)];
    for (pool, radius, weight) in [(CHOMPERS, 8.0, 1.0), (GIANTS, 22.0, 5.0)] {
        threats.extend(
            game.items(pool)
                .map(|one| moving(one.at("motion"), radius, weight)),
        );
    }
    for bomb in game.items(BOMBS) {
        threats.push(Threat {
            gravity: 0.08,
            ..moving(bomb.at("motion"), 25.0, 1.5)
        });
    }
    let lasers = game.items(LASERS).map(|one| (one, 2.0, 1.0));
    let pieces = game.items(PIECES).map(|one| (one.at("flight"), 10.0, 9.0));
    for (one, radius, weight) in lasers.chain(pieces) {
        threats.push(Threat::new(
            point(one, "pos"),
            velocity(one),
            radius,
            weight,
        ));
    }
    let still = Point(0.0, 0.0);
    for slice in game.items(RAINBOW).step_by(5) {
        threats.push(Threat::new(point(slice, "pos"), still, 8.0, 2.0));
    }
    if game.int("fight.boss.charge.life") > 0 {
        let tip = game.at("fight.boss.charge.tip");
        for share in [1.0, 0.6] {
            threats.push(Threat::new(
                point(tip, "pos"),
                velocity(tip) * share,
                12.0,
                3.0,
            ));
        }
    }
    if game.count(JOLLINESSES) > 0 && game.variant(HORN) == "Idle" {
        threats.push(Threat::new(
            tongue(game),
            point(game.at(HEAD), "vel"),
            70.0,
            0.3,
        ));
    }
    threats.extend(
        game.items(JOLLINESSES)
            .map(|one| Threat::new(pos_of(one), still, 8.0, 0.7)),
    );
    if game.variant(SCYTHES) != "Idle" {
        let center = point(game.at("fight.boss.scythes"), "center");
        threats.push(Threat::new(center, still, 138.0, 1.0));
    }
    threats
}

fn pos_of(minion: vblank_harness::Part) -> Point {
    point(minion, "motion.pos")
}

/// The horn's beams, or the lines that show where they will be.
pub struct Beams {
    tip: Point,
    turns: f64,
    turns_a_frame: f64,
}

pub fn beams(game: &Harness) -> Option<Beams> {
    let turns = turns(game.at("fight.boss.horn"), "angle");
    let turns_a_frame = match game.variant(HORN) {
        "Firing" if turns % 0.125 != 0.0 => 1.0 / 480.0,
        "Firing" | "Sighting" => 0.0,
        _ => return None,
    };
    Some(Beams {
        tip: horn_tip(game),
        turns,
        turns_a_frame,
    })
}

impl Beams {
    /// How far a place will be from the middle of the nearest.
    pub fn room(&self, place: Point, frames: f64) -> f64 {
        let along = Point::polar(self.turns + self.turns_a_frame * frames, 1.0);
        let offset = place - self.tip;
        offset
            .dot(along)
            .abs()
            .min(offset.dot(Point(-along.1, along.0)).abs())
    }
}
