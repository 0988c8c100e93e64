//! A pilot that holds a pad. All that it knows of the game is a `Sight` that is some frames old,
//! and it works out where it has got to since from the buttons that it has held.

use crate::sight::{Sight, ground_at};
use crate::signs::Lookout;
use crate::support::*;
use std::collections::VecDeque;
use vblank_harness::Harness;

/// It thinks once in this many frames, and looks this many thoughts ahead.
const STRIDE: u32 = 3;
const FORESIGHT: u32 = 10;
/// It lands to rest its wings when they have fewer frames left than this.
const TIRED: i64 = 240;
const DASH_FRAMES: u32 = 12;
/// A little less than the truth, and a little more.
const BLUR_FRAMES: u32 = 16;
const REST_FRAMES: u32 = 51;
const WEAPONS: [&str; 3] = ["Stars", "Thorns", "Comet"];

#[derive(Clone, Copy, Default)]
struct Move {
    across: i32,
    /// -1 climbs, 0 hovers and 1 falls.
    down: i32,
    dashes: bool,
}

impl Move {
    fn buttons(self) -> String {
        let across = ["left", "", "right"][(self.across + 1) as usize];
        let down = match self.dashes {
            true => ["r a up", "r a down", "r down"],
            false => ["a", "a down", ""],
        };
        format!("{across} {}", down[(self.down + 1) as usize])
    }
}

/// The heroine as the bot imagines her.
#[derive(Clone, Copy)]
struct Body {
    pos: Point,
    vel: Point,
    pace: f64,
    since_dash: u32,
}

impl Body {
    fn make(&mut self, step: Move) {
        let pointed = Point(step.across.into(), step.down.into());
        if step.dashes {
            self.vel = pointed * (5.0 / pointed.length());
            self.since_dash = 0;
        }
        for _ in 0..STRIDE {
            if self.since_dash == DASH_FRAMES {
                self.vel = self.vel * 0.4;
            } else if self.since_dash > DASH_FRAMES {
                let wanted = pointed * (2.25 * self.pace);
                self.vel.0 += (wanted.0 - self.vel.0).clamp(-0.25, 0.25);
                self.vel.1 = match step.down {
                    1 => (self.vel.1 + 0.1875).min(2.75),
                    _ => self.vel.1 + (wanted.1 - self.vel.1).clamp(-0.25, 0.25),
                };
            }
            self.since_dash += 1;
            self.pos = self.pos + self.vel;
            let floor = ground_at(self.pos.0) - 9.0;
            if self.pos.1 > floor {
                (self.pos.1, self.vel.1) = (floor, 0.0);
            }
        }
    }
}

pub struct Bot {
    pub dashes: bool,
    /// With none, it chooses as the fight goes.
    pub weapon: Option<&'static str>,
    /// It lets this many Crystal Giants go off.
    pub giants_to_spare: i64,
    /// Is shown every frame. The bot learns nothing from it.
    pub lookout: Option<Lookout>,
    /// In thoughts.
    delay: usize,
    /// What it has seen and not yet reacted to, each with the move that it made then.
    pending: VecDeque<(Sight, Move)>,
    since_dash: u32,
    weapon_changes: usize,
    is_changing_weapon: bool,
}

impl Bot {
    /// A bot that acts on what it saw `delay` frames ago.
    pub fn new(delay: u32) -> Bot {
        Bot {
            dashes: true,
            weapon: None,
            giants_to_spare: 0,
            lookout: None,
            delay: delay.div_ceil(STRIDE) as usize,
            pending: VecDeque::new(),
            since_dash: REST_FRAMES,
            weapon_changes: 0,
            is_changing_weapon: false,
        }
    }

    /// Plays until the fight is decided, and says whether it won.
    pub fn wins(&mut self, game: &mut Harness) -> bool {
        while is_undecided(game) && game.frame() < 10 * MINUTE {
            self.fly(game);
        }
        game.int("health") > 0 && !is_undecided(game)
    }

    fn hold(&mut self, game: &mut Harness, buttons: &str) {
        game.hold(buttons);
        for _ in 0..STRIDE {
            game.step();
            if let Some(lookout) = &mut self.lookout {
                lookout.watch(game);
            }
        }
    }

    /// Plays for a few frames.
    pub fn fly(&mut self, game: &mut Harness) {
        self.pending.push_back((Sight::of(game), Move::default()));
        if self.pending.len() <= self.delay {
            self.hold(game, &Move::default().buttons());
            return;
        }
        let sight = &self.pending[0].0;
        let mut body = Body {
            pos: sight.hero,
            vel: sight.hero_vel,
            pace: if sight.is_charging { 0.625 } else { 1.0 },
            since_dash: sight.since_dash,
        };
        (self.pending.iter().take(self.delay)).for_each(|past| body.make(past.1));
        let spares = sight.giant.is_some() && sight.giants_gone_off < self.giants_to_spare;
        let weapon = self.weapon.unwrap_or(favourite_weapon(sight));
        let plan = Plan {
            sight,
            goal: goal(sight, body.pos, weapon, spares),
            delay: f64::from(self.delay as u32 * STRIDE),
        };
        let step = plan.best(body, self.dashes && self.since_dash >= REST_FRAMES);

        self.is_changing_weapon =
            !self.is_changing_weapon && WEAPONS[self.weapon_changes % 3] != weapon;
        self.weapon_changes += usize::from(self.is_changing_weapon);
        let mut buttons = step.buttons();
        for (button, is_held) in [
            (" b", !spares),
            (" x", sight.health < 300),
            (" l", self.is_changing_weapon),
        ] {
            buttons += if is_held { button } else { "" };
        }
        self.hold(game, &buttons);
        self.since_dash = if step.dashes {
            STRIDE
        } else {
            self.since_dash + STRIDE
        };
        self.pending[self.delay].1 = step;
        self.pending.pop_front();
    }
}

fn favourite_weapon(sight: &Sight) -> &'static str {
    if sight.has_pieces {
        "Stars"
    } else if sight.giant.is_some() {
        "Thorns"
    } else if sight.is_second_phase && sight.beams.is_none() {
        "Comet"
    } else {
        "Stars"
    }
}

/// Where it would like to be, and how much.
fn goal(sight: &Sight, here: Point, weapon: &str, spares_giant: bool) -> (Point, f64) {
    let nearest = |places: &[Point]| {
        let effort = |place: &Point| {
            let underground = (place.1 - SHRINE.1).max(0.0);
            let astray = ((place.0 - SHRINE.0).abs() - 300.0).max(0.0);
            (*place - here).length() + underground * 3.0 + astray * 3.0
        };
        let best = places.iter().min_by(|a, b| effort(a).total_cmp(&effort(b)));
        *best.expect("there are places")
    };
    if let Some(beams) = &sight.beams {
        let gap = |nth: f64| beams.tip + Point::polar(beams.turns_after(26.0) + nth / 8.0, 128.0);
        return (nearest(&[1.0, 3.0, 5.0, 7.0].map(gap)), 6.0);
    }
    if let Some(giant) = sight.giant {
        let range = if spares_giant { 150.0 } else { 84.0 };
        return (
            nearest(&[-range, range].map(|x| giant + Point(x, 0.0))),
            1.5,
        );
    }
    if sight.wings < TIRED || here.1 < SHRINE.1 - 240.0 {
        return (Point(here.0, SHRINE.1 + 40.0), 2.0);
    }
    let headings = if sight.is_second_phase {
        [0.0, 0.125, 0.375, 0.5]
    } else {
        [0.0, 0.5, 0.0, 0.5]
    };
    let range = match (weapon, sight.is_second_phase) {
        ("Thorns", _) => 56.0,
        (_, false) => 90.0,
        (_, true) => 170.0,
    };
    (
        nearest(&headings.map(|turns| sight.target + Point::polar(turns, range))),
        if sight.is_wild { 0.2 } else { 0.8 },
    )
}

struct Plan<'a> {
    sight: &'a Sight,
    goal: (Point, f64),
    delay: f64,
}

impl Plan<'_> {
    fn best(&self, body: Body, may_dash: bool) -> Move {
        let moves = (0..18).map(|nth| Move {
            across: nth % 3 - 1,
            down: nth / 3 % 3 - 1,
            dashes: nth >= 9,
        });
        let possible =
            |step: &Move| !step.dashes || (may_dash && (step.across, step.down) != (0, 0));
        let costs = moves
            .filter(possible)
            .map(|step| (self.cost(body, step), step));
        costs
            .min_by(|a, b| a.0.total_cmp(&b.0))
            .expect("there are moves")
            .1
    }

    /// How bad it would be to make this move, and go on steering the same way.
    fn cost(&self, mut body: Body, mut step: Move) -> f64 {
        let (sight, dashes) = (self.sight, step.dashes);
        // It keeps its dash for a shriek that is on its way.
        let is_awaiting_shriek = sight
            .shriek
            .is_some_and(|ring| ring.gap(body.pos, self.delay) > 0.0);
        let mut total = match (dashes, is_awaiting_shriek) {
            (false, _) => 0.0,
            (true, false) => 220.0,
            (true, true) => 6000.0,
        };
        for thought in 1..=FORESIGHT {
            body.make(step);
            step.dashes = false;
            let frames = f64::from(thought * STRIDE);
            let (age, soonness) = (frames + self.delay, 1.0 / (frames + 12.0));
            if body.since_dash > BLUR_FRAMES {
                let head = sight.swing[age as usize];
                let mut room = 54.0 - (body.pos - head - Point(0.0, 14.0)).length();
                if let Some(nest) = sight.nest {
                    room =
                        room.max(0.0) + (84.0 - (body.pos - head - nest).length()).max(0.0) * 0.6;
                }
                total += room.max(0.0) * 150.0 * soonness;
                for threat in &sight.threats {
                    total += threat.weight * threat.intrusion(body.pos, age) * 100.0 * soonness;
                }
            }
            if let Some(beams) = &sight.beams {
                total += (22.0 - beams.room(body.pos, age)).max(0.0) * 500.0 * soonness;
            }
            if thought == 3 && dashes && is_awaiting_shriek {
                // Halfway through its blur, a dash must already have met the ring.
                let has_met = sight
                    .shriek
                    .is_some_and(|ring| ring.gap(body.pos, age) < -6.0);
                total -= f64::from(has_met) * 12_000.0;
            }
            if thought == 4 {
                total += (body.pos - self.goal.0).length() * self.goal.1;
            }
        }
        total
    }
}
