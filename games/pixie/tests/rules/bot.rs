//! A pilot that reads the game's state and holds a pad.

use crate::support::*;
use crate::threats::{Beams, Threat, beams, threats};
use std::collections::VecDeque;
use vblank_harness::Harness;

/// It thinks once in this many frames, and looks this many thoughts ahead.
const STRIDE: u32 = 4;
const FORESIGHT: u32 = 8;
const HERO_RADIUS: f64 = 4.0;
/// It lands to rest its wings when they have fewer frames left than this.
const TIRED: i64 = 240;

const ACROSS: [(&str, f64); 3] = [("", 0.0), ("left", -2.25), ("right", 2.25)];
const UPWARD: [(&str, f64); 3] = [("", 2.75), ("a", -2.25), ("a down", 0.0)];

pub struct Bot {
    pub shoots: bool,
    /// It lets this many Crystal Giants go off.
    pub giants_to_spare: i64,
    /// What it has seen and not yet reacted to.
    pending: VecDeque<Vec<Threat>>,
}

impl Bot {
    /// A bot that dodges what it saw `delay` frames ago.
    pub fn new(delay: u32) -> Bot {
        let pending = vec![Vec::new(); delay.div_ceil(STRIDE) as usize].into();
        Bot {
            shoots: true,
            giants_to_spare: 0,
            pending,
        }
    }

    /// Plays for a few frames.
    pub fn fly(&mut self, game: &mut Harness) {
        let delay = f64::from(self.pending.len() as u32 * STRIDE);
        self.pending.push_back(threats(game));
        let threats = self.pending.pop_front().expect("one was just added");
        let spares = game.count(GIANTS) > 0
            && game.int("fight.boss.crystals.gone_off") < self.giants_to_spare;
        let (goal, urgency) = goal(game, spares);
        let outlook = Outlook {
            here: hero(game),
            vel: point(game.at(HERO), "body.vel"),
            floor: ground_below(game),
            goal,
            urgency,
            threats,
            delay,
            beams: beams(game),
        };
        let moves = ACROSS
            .into_iter()
            .flat_map(|across| UPWARD.map(|upward| (across, upward)));
        let costs = moves
            .map(|(across, upward)| (outlook.cost(Point(across.1, upward.1)), across.0, upward.0));
        let (_, across, upward) = costs
            .min_by(|a, b| a.0.total_cmp(&b.0))
            .expect("there are nine");
        let wand = if self.shoots && !spares { "b" } else { "" };
        let is_thirsty = game.int("health") < 300 && game.int("fight.world.hero.potion") == 0;
        let potion = if is_thirsty && game.frame() % 8 < 4 {
            "x"
        } else {
            ""
        };
        game.hold(format!("{across} {upward} {wand} {potion}").as_str())
            .run(STRIDE);
    }
}

/// The lowest that the heroine can be. In the air, it guesses that the ground is level.
fn ground_below(game: &Harness) -> f64 {
    match game.flag("fight.world.hero.body.contacts.ground") {
        true => hero(game).1,
        false => hero(game).1.max(SHRINE.1),
    }
}

/// Where it would like to be, and how much.
fn goal(game: &Harness, spares_giant: bool) -> (Point, f64) {
    let here = hero(game);
    let nearest = |places: &mut dyn Iterator<Item = Point>| {
        let effort = |place: &Point| {
            let underground = (place.1 - SHRINE.1).max(0.0);
            let astray = ((place.0 - SHRINE.0).abs() - 300.0).max(0.0);
            (*place - here).length() + underground * 3.0 + astray * 2.0
        };
        places
            .min_by(|a, b| effort(a).total_cmp(&effort(b)))
            .expect("there are places")
    };
    if matches!(game.variant(HORN), "Sighting" | "Firing" | "Breaking") {
        let mut beam = turns(game.at("fight.boss.horn"), "angle");
        if game.variant(HORN) == "Firing" {
            beam += 0.03;
        }
        let gaps = (0..4).map(|gap| Point::polar(beam + 0.125 + f64::from(gap) / 4.0, 124.0));
        return (nearest(&mut gaps.map(|gap| horn_tip(game) + gap)), 6.0);
    }
    if let Some(giant) = game.items(GIANTS).next() {
        let range = if spares_giant { 150.0 } else { 70.0 };
        let giant = point(giant, "motion.pos");
        return (
            nearest(&mut [-range, range].into_iter().map(|x| giant + Point(x, 0.0))),
            1.5,
        );
    }
    if game.int("fight.world.hero.wings") < TIRED || here.1 < SHRINE.1 - 240.0 {
        return (Point(here.0, SHRINE.1 + 40.0), 2.0);
    }
    let (target, headings, range) = match game.variant("phase") {
        "First" => (tongue(game), [0.0, 0.5], 80.0),
        _ => (pos(game, QUEEN), [0.125, 0.375], 150.0),
    };
    let posts = headings.map(|turns| target + Point::polar(turns, range));
    (nearest(&mut posts.into_iter()), 0.6)
}

struct Outlook {
    here: Point,
    vel: Point,
    floor: f64,
    goal: Point,
    urgency: f64,
    threats: Vec<Threat>,
    delay: f64,
    beams: Option<Beams>,
}

impl Outlook {
    /// How bad it would be to go on steering toward this velocity.
    fn cost(&self, wanted: Point) -> f64 {
        let stride = f64::from(STRIDE);
        let (mut here, mut vel, mut total) = (self.here, self.vel, 0.0);
        for thought in 1..=FORESIGHT {
            vel = vel
                + Point(
                    (wanted.0 - vel.0).clamp(-1.0, 1.0),
                    (wanted.1 - vel.1).clamp(-1.0, 0.75),
                );
            here = here + vel * stride;
            here.1 = here.1.min(self.floor);
            let frames = f64::from(thought) * stride;
            for threat in &self.threats {
                let gap = (threat.after(frames + self.delay) - here).length();
                let intrusion = (threat.radius + HERO_RADIUS + 9.0 - gap).max(0.0);
                total += threat.weight * intrusion * 120.0 / (frames + 12.0);
            }
            if let Some(beams) = &self.beams {
                total += (20.0 - beams.room(here, frames)).max(0.0) * 500.0 / (frames + 12.0);
            }
            if thought == 3 {
                total += (here - self.goal).length() * self.urgency;
            }
        }
        total
    }
}
