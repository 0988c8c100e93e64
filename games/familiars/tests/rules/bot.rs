//! A player with a quarter of a second's delay. It acts on what it saw 15 frames ago, and on its
//! memory of the buttons that it has held since.

use crate::sight::{Point, Sight, Zone, ahead, distance, gap_to_box};
use crate::support::{BOTTOM, LEFT, RIGHT, TOP};
use std::collections::VecDeque;
use std::f64::consts::FRAC_1_SQRT_2 as SLANT;
use vblank_harness::Harness;

/// It holds each choice for this many frames, and looks and plans in steps of the same length.
const BEAT: f64 = 3.0;
const DELAY_BEATS: usize = 5;
const PLAN_BEATS: usize = 9;
/// It rolls only if walking would get it hurt within this many beats.
const PANIC_BEATS: usize = 3;

const WAYS: [(&str, Point); 9] = [
    ("", (0.0, 0.0)),
    ("left", (-1.0, 0.0)),
    ("right", (1.0, 0.0)),
    ("up", (0.0, -1.0)),
    ("down", (0.0, 1.0)),
    ("up left", (-SLANT, -SLANT)),
    ("up right", (SLANT, -SLANT)),
    ("down left", (-SLANT, SLANT)),
    ("down right", (SLANT, SLANT)),
];

#[derive(Clone, Copy, Default)]
struct Move {
    way: usize,
    /// "a", "x", "b" or nothing.
    button: &'static str,
}

/// The hero as the bot imagines her.
#[derive(Clone, Copy)]
struct Body {
    pos: Point,
    rolling: Point,
    dodge_left: f64,
    winded: f64,
}

impl Body {
    fn make(&mut self, step: Move, sight: &Sight) {
        let way = WAYS[step.way].1;
        if step.button == "b" && self.winded <= 1.0 {
            (self.rolling, self.dodge_left, self.winded) = (way, 18.0, 39.0);
        }
        let rolled = self.dodge_left.clamp(0.0, BEAT);
        let speed = if step.button.is_empty() { 1.875 } else { 1.25 };
        let mut pos = ahead(self.pos, self.rolling, 3.0 * rolled);
        pos = ahead(
            ahead(pos, way, speed * (BEAT - rolled)),
            sight.current,
            BEAT - rolled,
        );
        for &prop in sight.props.iter().filter(|_| rolled == 0.0) {
            let apart = distance(pos, prop).max(0.1);
            pos = ahead(
                pos,
                (pos.0 - prop.0, pos.1 - prop.1),
                (14.0 / apart - 1.0).max(0.0),
            );
        }
        self.pos = (
            pos.0.clamp(LEFT + 8.0, RIGHT - 8.0),
            pos.1.clamp(TOP + 8.0, BOTTOM - 8.0),
        );
        self.dodge_left -= BEAT;
        self.winded -= BEAT;
    }
}

/// How a plan turns out.
#[derive(Clone, Copy)]
struct Forecast {
    first: Move,
    cost: f64,
    is_hurt_soon: bool,
}

#[derive(Clone, Copy)]
pub struct Bot {
    can_dodge: bool,
    has_sword: bool,
}

impl Bot {
    pub const WHOLE: Bot = Bot {
        can_dodge: true,
        has_sword: true,
    };
    pub const WITHOUT_DODGE: Bot = Bot {
        can_dodge: false,
        ..Bot::WHOLE
    };
    pub const WITHOUT_SWORD: Bot = Bot {
        has_sword: false,
        ..Bot::WHOLE
    };

    /// Fights until the scene changes.
    pub fn play_scene(self, game: &mut Harness) {
        let (scene, start) = (game.variant("scene").to_owned(), game.frame());
        let mut memory: VecDeque<(Sight, Move)> = VecDeque::new();
        let mut rolling = (0.0, 0.0);
        while game.variant("scene") == scene && game.frame() - start < 3 * 60 * 60 {
            let now = Sight::of(game, memory.back().map(|(sight, _)| sight));
            let mut step = Move::default();
            if memory.len() == DELAY_BEATS {
                let seen = &memory[0].0;
                let mut body = Body {
                    pos: seen.hero,
                    rolling,
                    dodge_left: seen.dodge_left,
                    winded: seen.winded,
                };
                memory.iter().for_each(|&(_, held)| body.make(held, seen));
                step = self.choose(seen, body);
                memory.pop_front();
            }
            if step.button == "b" {
                rolling = WAYS[step.way].1;
            }
            memory.push_back((now, step));
            let buttons = format!("{} {}", WAYS[step.way].0, step.button);
            game.hold(buttons.as_str()).run(BEAT as u32);
        }
        game.release();
    }

    fn choose(self, seen: &Sight, body: Body) -> Move {
        let future: Vec<_> = (1..=PLAN_BEATS)
            .map(|beat| {
                let mut zones = seen.zones((DELAY_BEATS + beat) as f64 * BEAT);
                zones.retain(|(zone, _)| zone.gap(body.pos) < 16.0 + 9.0 * beat as f64);
                zones
            })
            .collect();
        let best = |button, first_way| {
            let plans = (first_way..WAYS.len()).map(|way| Move { way, button });
            let forecasts = plans.map(|first| self.forecast(seen, &future, body, first));
            forecasts.min_by(|a, b| a.cost.total_cmp(&b.cost)).unwrap()
        };
        let walk = best(self.attack(seen, body), 0);
        if walk.is_hurt_soon && self.can_dodge && body.winded <= 1.0 {
            let roll = best("b", 1);
            if roll.cost < walk.cost {
                return roll.first;
            }
        }
        walk.first
    }

    fn attack(self, seen: &Sight, body: Body) -> &'static str {
        let foe = ahead(seen.foe, seen.foe_vel, DELAY_BEATS as f64 * BEAT);
        let is_by_prop = seen
            .props
            .iter()
            .any(|&prop| distance(prop, body.pos) < 32.0);
        // A blow's pause would spoil the timing of a roll.
        if !seen.is_open || seen.is_rushing() || seen.expects_overload() {
            ""
        } else if seen.fears_bolts && seen.quiver > 1 {
            "a"
        } else if self.has_sword && (is_by_prop || gap_to_box(body.pos, foe, seen.foe_half) < 42.0)
        {
            "x"
        } else if seen.quiver > 0 && !seen.is_armored {
            "a"
        } else {
            ""
        }
    }

    fn forecast(
        self,
        seen: &Sight,
        future: &[Vec<(Zone, bool)>],
        mut body: Body,
        first: Move,
    ) -> Forecast {
        let (mut cost, mut is_hurt_soon, mut goal) = (0.0, false, body.pos);
        for (beat, zones) in future.iter().enumerate() {
            let will_roll = self.can_dodge && beat >= PANIC_BEATS && body.winded < -BEAT;
            body.make(
                if beat == 0 || first.button != "b" {
                    first
                } else {
                    Move {
                        button: "",
                        ..first
                    }
                },
                seen,
            );
            if beat == 1 {
                goal = body.pos;
            }
            if body.dodge_left > 2.0 {
                continue;
            }
            for &(zone, is_inescapable) in zones {
                let gap = zone.gap(body.pos);
                let fear = match is_inescapable {
                    true if will_roll || gap > 4.0 => 0.0,
                    true => 400.0,
                    false => (14.0 - gap).clamp(0.0, 20.0).powi(2),
                };
                cost += fear / (2.0 + beat as f64);
                is_hurt_soon |= beat < PANIC_BEATS && gap < 4.0;
            }
        }
        let foe = ahead(seen.foe, seen.foe_vel, (DELAY_BEATS + 2) as f64 * BEAT);
        let from_middle = distance(goal, (160.0, 125.0));
        cost += match seen.is_rushing() || !self.has_sword {
            true => from_middle * 0.1,
            false => (gap_to_box(goal, foe, seen.foe_half) - 32.0).abs() * 0.8 + from_middle * 0.08,
        };
        cost += if first.way == 0 { 0.0 } else { 1.0 };
        Forecast {
            first,
            cost,
            is_hurt_soon,
        }
    }
}
