//! A pilot that reads the game's state and holds a pad. It takes every bullet to fly straight on.

use crate::runs::pattern;
use crate::support::{BOSS, Point, SINSACKS, bullets, distance, hero, polar, world};
use std::collections::VecDeque;
use std::f64::consts::TAU;
use vblank_harness::{Button, Harness, Part};

/// It thinks once in this many frames.
const STRIDE: u32 = 3;
/// It weighs each move as if it went on for so long, and then stood for so long.
const MOVE_FRAMES: f64 = 7.0;
const STAND_FRAMES: f64 = 12.0;
const SPEEDS: [(f64, bool); 2] = [(2.5, false), (1.125, true)];

#[derive(Clone, Copy, PartialEq)]
pub enum Temper {
    /// Flies close, and enters hyper whenever it can.
    Bold,
    /// As bold, but dodges the whole spiral without a hyper to clear it.
    Proud,
    /// Keeps to the bottom, and only shoots and dodges.
    Timid,
}

#[derive(Clone, Copy)]
struct Threat {
    pos: Point,
    vel: Point,
    radius: f64,
}

impl Threat {
    fn after(self, frames: f64) -> Threat {
        let pos = (
            self.pos.0 + self.vel.0 * frames,
            self.pos.1 + self.vel.1 * frames,
        );
        Threat { pos, ..self }
    }

    /// The least room that it leaves someone who flies from `pos` at `vel` for `frames`.
    fn room(&self, pos: Point, vel: Point, frames: f64) -> f64 {
        let (x, y) = (self.pos.0 - pos.0, self.pos.1 - pos.1);
        let (dx, dy) = (self.vel.0 - vel.0, self.vel.1 - vel.1);
        let when = (-(x * dx + y * dy) / (dx * dx + dy * dy + 1e-9)).clamp(1.0, frames);
        distance((x + dx * when, y + dy * when), (0.0, 0.0)) - self.radius
    }
}

/// What it saw in one frame.
#[derive(Default)]
struct Sight {
    threats: Vec<Threat>,
    goal: Option<Point>,
    wants_hyper: bool,
}

pub struct Bot {
    temper: Temper,
    /// Sights that it has not reacted to yet.
    pending: VecDeque<Sight>,
}

impl Bot {
    /// A bot that acts on what happened `delay` frames ago. It does know where it is itself.
    pub fn new(temper: Temper, delay: u32) -> Bot {
        let pending = (0..delay.div_ceil(STRIDE))
            .map(|_| Sight::default())
            .collect();
        Bot { temper, pending }
    }

    /// Plays for a few frames.
    pub fn fly(&mut self, game: &mut Harness) {
        let delay = f64::from(self.pending.len() as u32 * STRIDE);
        let here = hero(game);
        self.pending.push_back(self.look(game));
        let sight = self.pending.pop_front().expect("one was just added");
        let threats = sight.threats.iter().map(|threat| threat.after(delay));
        let near: Vec<_> = threats
            .filter(|threat| threat.room(here, (0.0, 0.0), 20.0) < 28.0)
            .collect();
        let goal = sight.goal.unwrap_or((108.0, 200.0));

        let mut best = (f64::MAX, (0, 0), false);
        for way in [0, -1, 1]
            .into_iter()
            .flat_map(|x| [(x, 0), (x, -1), (x, 1)])
        {
            for (speed, is_focused) in SPEEDS {
                let speed = if way.0 * way.1 == 0 {
                    speed
                } else {
                    speed * 0.707
                };
                let cost = cost(
                    here,
                    (f64::from(way.0) * speed, f64::from(way.1) * speed),
                    &near,
                    goal,
                );
                if cost < best.0 {
                    best = (cost, way, is_focused);
                }
            }
        }
        let (_, (x, y), is_focused) = best;
        let can_hyper = sight.wants_hyper;
        let buttons = [
            (Button::A, true),
            (Button::B, can_hyper && game.frame().is_multiple_of(2)),
            (Button::R, is_focused),
            (Button::Left, x < 0),
            (Button::Right, x > 0),
            (Button::Up, y < 0),
            (Button::Down, y > 0),
        ];
        // A button that is not wanted is replaced by one that always is.
        game.hold(buttons.map(|(button, is_held)| if is_held { button } else { Button::A }));
        game.run(STRIDE);
    }

    fn look(&self, game: &Harness) -> Sight {
        let here = hero(game);
        let still = |pos, radius| Threat {
            pos,
            vel: (0.0, 0.0),
            radius,
        };
        let pattern = pattern(game);
        let radius = if pattern == "Spiral" { 2.5 } else { 3.75 };
        let mut threats: Vec<_> = (bullets(game, |pos| distance(pos, here) < 90.0).iter())
            .map(|bullet| Threat {
                pos: bullet.pos,
                vel: bullet.vel,
                radius,
            })
            .collect();
        for spear in game.items(&world("spears")) {
            let (x, ground) = (spear.number("tip.x"), spear.number("ground"));
            let top = if spear.int("standing") > 0 {
                ground - 64.0
            } else {
                0.0
            };
            threats.extend(
                (top as i32..ground as i32 + 4)
                    .step_by(5)
                    .map(|y| still((x, f64::from(y)), 4.0)),
            );
        }
        for laser in game.items(&world("lasers")) {
            threats.extend(beads(laser).filter(|bead| distance(bead.pos, here) < 70.0));
        }
        let mut foes: Vec<_> = game
            .items(SINSACKS)
            .map(|sinsack| sinsack.point("fighter.pos"))
            .collect();
        foes.extend((pattern != "None").then(|| game.point(&format!("{BOSS}.caster.pos"))));
        threats.extend(foes.iter().map(|&pos| still(pos, 14.0)));

        let bodies = game
            .items(&world("bodies"))
            .map(|body| body.point("motion.pos"));
        let wisps = game.items(&world("wisps")).map(|wisp| wisp.point("pos"));
        let prey: Vec<_> = if foes.is_empty() {
            let is_in_reach = |pos: &Point| (0.0..130.0).contains(&pos.1);
            bodies.chain(wisps).filter(is_in_reach).collect()
        } else {
            foes
        };
        let nearest = prey
            .into_iter()
            .min_by_key(|pos| (pos.0 - here.0).abs() as i32);
        let range = if pattern == "None" { 66.0 } else { 110.0 };
        let is_bold = self.temper != Temper::Timid;
        let is_showing_off = self.temper == Temper::Proud && pattern == "Spiral";
        Sight {
            threats,
            goal: nearest
                .or(Some((108.0, 70.0)))
                .filter(|_| is_bold)
                .map(|(x, y)| (x, y.max(48.0) + range)),
            wants_hyper: is_bold && !is_showing_off && game.int(&world("tally.hyper")) < 20,
        }
    }
}

/// A laser or its warning line, as a string of bullets. Its sweep shows only once it burns.
fn beads(laser: Part) -> impl Iterator<Item = Threat> + use<> {
    let (from, turns) = (laser.point("from"), laser.int("angle") as f64 / 65536.0);
    let is_burning = laser.int("warning") == 0;
    let sweep = f64::from(laser.int("turn") as i16 * i16::from(is_burning)) / 65536.0 * TAU;
    let radius = laser.number("radius") + 2.0;
    let (x, y) = polar(turns, 1.0);
    let reaches = (0..=laser.number("length") as i32).step_by(5);
    reaches.map(f64::from).map(move |reach| Threat {
        pos: (from.0 + x * reach, from.1 + y * reach),
        vel: (-y * sweep * reach, x * sweep * reach),
        radius,
    })
}

fn cost(here: Point, vel: Point, threats: &[Threat], goal: Point) -> f64 {
    let at = |frames: f64| (here.0 + vel.0 * frames, here.1 + vel.1 * frames);
    let end = at(MOVE_FRAMES);
    if !(8.0..=208.0).contains(&end.0) || !(28.0..=212.0).contains(&end.1) {
        return 1e12;
    }
    let dread = |room: f64| match room {
        ..0.6 => 400.0 - room * 40.0,
        ..9.0 => 20.0 / room - 2.2,
        _ => 0.0,
    };
    let mut total = 0.0;
    for threat in threats {
        total += 3.0 * dread(threat.room(here, vel, MOVE_FRAMES));
        total += dread(
            threat
                .after(MOVE_FRAMES)
                .room(end, (0.0, 0.0), STAND_FRAMES),
        );
    }
    let next = at(f64::from(STRIDE));
    total + (next.0 - goal.0).abs() * 0.5 + (next.1 - goal.1).abs() * 0.3
}
