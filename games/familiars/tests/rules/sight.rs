//! What a player can see of a fight in one frame, and where they would expect each danger to go.

use crate::support::{BOTTOM, LEFT, RIGHT, TOP};
use std::f64::consts::TAU;
use vblank_harness::Harness;

pub type Point = (f64, f64);

pub fn ahead(from: Point, vel: Point, frames: f64) -> Point {
    (from.0 + vel.0 * frames, from.1 + vel.1 * frames)
}

pub fn distance(a: Point, b: Point) -> f64 {
    ((a.0 - b.0) * (a.0 - b.0) + (a.1 - b.1) * (a.1 - b.1)).sqrt()
}

pub fn gap_to_box(point: Point, center: Point, half: Point) -> f64 {
    let x = ((point.0 - center.0).abs() - half.0).max(0.0);
    let y = ((point.1 - center.1).abs() - half.1).max(0.0);
    (x * x + y * y).sqrt()
}

pub fn gap_to_line(point: Point, from: Point, to: Point) -> f64 {
    let span = (to.0 - from.0, to.1 - from.1);
    let along = (point.0 - from.0) * span.0 + (point.1 - from.1) * span.1;
    let share = along / (span.0 * span.0 + span.1 * span.1).max(1.0);
    distance(point, ahead(from, span, share.clamp(0.0, 1.0)))
}

/// Where something that has passed a wall would be, had it bounced.
fn reflected((x, y): Point, margin: f64) -> Point {
    (
        2.0 * x.clamp(LEFT + margin, RIGHT - margin) - x,
        2.0 * y.clamp(TOP + margin, BOTTOM - margin) - y,
    )
}

/// A danger's shape at one moment.
#[derive(Clone, Copy)]
pub enum Zone {
    Disc(Point, f64),
    Block(Point, Point),
    Line(Point, Point),
    Ring(Point, f64),
    Floor,
}

impl Zone {
    /// How far the hero's hit box is from it.
    pub fn gap(self, hero: Point) -> f64 {
        match self {
            Zone::Disc(center, radius) => distance(hero, center) - radius - 4.0,
            Zone::Block(center, half) => gap_to_box(hero, center, half) - 4.0,
            Zone::Line(from, to) => gap_to_line(hero, from, to) - 8.0,
            Zone::Ring(center, radius) => (distance(hero, center) - radius).abs() - 8.0,
            Zone::Floor => -1.0,
        }
    }
}

/// A shot or a marked spot.
struct Disc {
    pos: Point,
    vel: Point,
    radius: f64,
    bounces: bool,
    /// The frames between which it hurts. A mark shows them by filling.
    hurts: (f64, f64),
}

struct Sweep {
    kind: String,
    pos: Point,
    to: Point,
    vel: Point,
    radius: f64,
    growth: f64,
    hurts: (f64, f64),
}

pub struct Sight {
    pub clock: f64,
    pub hero: Point,
    pub dodge_left: f64,
    pub winded: f64,
    pub quiver: i64,
    pub current: Point,
    pub foe: Point,
    pub foe_vel: Point,
    pub foe_half: Point,
    pub is_open: bool,
    pub is_armored: bool,
    pub fears_bolts: bool,
    pub props: Vec<Point>,
    /// The pet's action, or nothing in a duel.
    action: String,
    /// Where its arrows point.
    aim: Point,
    discs: Vec<Disc>,
    sweeps: Vec<Sweep>,
}

impl Sight {
    pub fn of(game: &Harness, before: Option<&Sight>) -> Sight {
        let (world, hero) = (game.at("world"), game.at("world.hero"));
        let is_duel = game.variant("scene") == "Duel";
        let action = if is_duel {
            ""
        } else {
            game.variant("pet.action")
        };
        let is_armored = !is_duel && game.variant("element") == "Earth";
        let shots = world.items("shots.flying.live").map(|shot| {
            let (angle, speed) = (
                shot.int("angle") as f64 * TAU / 65536.0,
                shot.number("speed"),
            );
            Disc {
                pos: shot.point("pos"),
                vel: (angle.cos() * speed, angle.sin() * speed),
                radius: if is_armored { 7.0 } else { 5.0 },
                bounces: is_armored,
                hurts: (0.0, f64::MAX),
            }
        });
        let spots = world.items("spots").map(|spot| Disc {
            pos: spot.point("pos"),
            vel: (0.0, 0.0),
            radius: spot.int("radius") as f64,
            bounces: false,
            hurts: (
                spot.int("wait") as f64,
                (spot.int("wait") + spot.int("left")) as f64,
            ),
        });
        let sweeps = world.items("sweeps").map(|sweep| Sweep {
            kind: sweep.variant("kind").to_owned(),
            pos: sweep.point("pos"),
            to: sweep.point("to"),
            vel: sweep.point("vel"),
            radius: sweep.number("radius"),
            growth: sweep.number("growth"),
            hurts: (
                sweep.int("wait") as f64,
                (sweep.int("wait") + sweep.int("left")) as f64,
            ),
        });
        let clock = game.int("clock") as f64;
        let foe = game.point(if is_duel { "wizard.pos" } else { "pet.pos" });
        let foe_vel = match before {
            Some(before) if matches!(action, "Walk" | "Rush") && before.action == action => {
                let frames = clock - before.clock;
                match frames > 0.0 {
                    true => (
                        (foe.0 - before.foe.0) / frames,
                        (foe.1 - before.foe.1) / frames,
                    ),
                    false => before.foe_vel,
                }
            }
            _ => (0.0, 0.0),
        };
        let is_dodging = hero.variant("stance") == "Dodge";
        let mut sight = Sight {
            clock,
            hero: hero.point("pos"),
            dodge_left: if is_dodging {
                17.0 - hero.int("age") as f64
            } else {
                0.0
            },
            winded: hero.int("winded") as f64,
            quiver: hero.int("quiver"),
            current: world.point("ground.current"),
            foe,
            foe_vel,
            foe_half: if is_duel { (10.0, 20.0) } else { (22.0, 37.5) },
            is_open: matches!(action, "Walk" | "Rest" | "Fire")
                || is_duel && matches!(game.variant("wizard.mood"), "Float" | "Cast"),
            is_armored,
            fears_bolts: !is_duel && game.variant("element") == "Fire",
            props: world
                .items("ground.props")
                .map(|prop| prop.point("pos"))
                .collect(),
            action: action.to_owned(),
            aim: game.point("pet.aim"),
            discs: shots.chain(spots).collect(),
            sweeps: sweeps.collect(),
        };
        if action == "Rush" {
            // A bounce between two looks does not make the ball seem slow.
            let seen = before.map_or(0.0, |before| before.foe_vel.0.abs());
            let speed = foe_vel.0.abs().max(foe_vel.1.abs()).max(seen).max(1.6);
            sight.foe_vel = ahead((0.0, 0.0), game.point("pet.diagonal"), speed);
        }
        sight
    }

    /// Whether the pet is a ball, or is about to be.
    pub fn is_rushing(&self) -> bool {
        self.action == "Rush" || self.aim.0 != 0.0 && self.aim.1 != 0.0
    }

    pub fn expects_overload(&self) -> bool {
        self.sweeps
            .iter()
            .any(|sweep| sweep.kind == "Overload" && sweep.hurts.0 < 42.0)
    }

    /// The dangers, so many frames on. Each says whether it can only be rolled through.
    pub fn zones(&self, frames: f64) -> Vec<(Zone, bool)> {
        let mut zones = Vec::new();
        let foe = ahead(self.foe, self.foe_vel, frames);
        match self.action.as_str() {
            "" | "Spawn" | "Die" | "Gone" => {}
            "Rush" => zones.push((Zone::Block(reflected(foe, 22.0), (24.0, 24.0)), false)),
            "Return" | "Uncurl" => {
                zones.push((Zone::Block((160.0, TOP + 37.5), self.foe_half), false))
            }
            _ => zones.push((Zone::Block(foe, self.foe_half), false)),
        }
        if self.aim != (0.0, 0.0) {
            let half = if self.is_rushing() {
                (22.0, 22.0)
            } else {
                self.foe_half
            };
            for reach in [20.0, 50.0] {
                zones.push((Zone::Block(ahead(self.foe, self.aim, reach), half), false));
            }
        }
        for disc in &self.discs {
            if frames >= disc.hurts.0 - 8.0 && frames <= disc.hurts.1 + 4.0 {
                let pos = ahead(disc.pos, disc.vel, frames);
                let pos = if disc.bounces {
                    reflected(pos, 7.0)
                } else {
                    pos
                };
                zones.push((Zone::Disc(pos, disc.radius), false));
            }
        }
        for sweep in &self.sweeps {
            let is_inescapable =
                matches!(sweep.kind.as_str(), "Tide" | "Quake" | "Noose" | "Overload");
            let early = if is_inescapable { 0.0 } else { 10.0 };
            if frames >= sweep.hurts.0 - early && frames <= sweep.hurts.1 + 2.0 {
                zones.push((
                    sweep.zone((frames - sweep.hurts.0).max(0.0)),
                    is_inescapable,
                ));
            }
        }
        zones
    }
}

impl Sweep {
    fn zone(&self, moving: f64) -> Zone {
        match self.kind.as_str() {
            "Overload" => Zone::Floor,
            "Quake" | "Noose" => Zone::Ring(self.pos, self.radius + self.growth * moving),
            "Spoke" => {
                let (sin, cos) = (0.75 * moving).to_radians().sin_cos();
                let (x, y) = (self.to.0 - self.pos.0, self.to.1 - self.pos.1);
                Zone::Line(
                    self.pos,
                    ahead(self.pos, (x * cos - y * sin, x * sin + y * cos), 1.0),
                )
            }
            _ => Zone::Line(
                ahead(self.pos, self.vel, moving),
                ahead(self.to, self.vel, moving),
            ),
        }
    }
}
