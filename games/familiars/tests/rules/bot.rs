//! A player that reads the game's state and guesses where each danger is going.

use crate::support::{BOTTOM, LEFT, RIGHT, TOP};
use std::f64::consts::{FRAC_1_SQRT_2 as SLANT, TAU};
use vblank_harness::Harness;

const WAYS: [(&str, (f64, f64)); 9] = [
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

/// A box that keeps its velocity, and reflects off the walls if it `rebounds`.
struct Danger {
    pos: (f64, f64),
    vel: (f64, f64),
    half: (f64, f64),
    rebounds: bool,
}

impl Danger {
    fn gap(&self, to: (f64, f64), frames: f64) -> f64 {
        let along = |pos: f64, vel: f64, half: f64, (low, high): (f64, f64)| {
            let (ahead, low, high) = (pos + vel * frames, low + half, high - half);
            match self.rebounds {
                true => 2.0 * ahead.clamp(low, high) - ahead,
                false => ahead,
            }
        };
        let x = along(self.pos.0, self.vel.0, self.half.0, (LEFT, RIGHT));
        let y = along(self.pos.1, self.vel.1, self.half.1, (TOP, BOTTOM));
        ((x - to.0).abs() - self.half.0).max((y - to.1).abs() - self.half.1)
    }
}

pub struct Bot {
    /// How many frames it holds each choice for.
    reaction: u32,
    can_dodge: bool,
    last_foe: (f64, f64),
    has_dodged: bool,
}

impl Bot {
    pub const EXPERT: Bot = Bot {
        reaction: 4,
        can_dodge: true,
        last_foe: (0.0, 0.0),
        has_dodged: false,
    };
    /// Looks four times a second, and has not found the dodge.
    pub const BEGINNER: Bot = Bot {
        reaction: 15,
        can_dodge: false,
        ..Bot::EXPERT
    };

    /// Fights until the scene changes.
    pub fn play_scene(mut self, game: &mut Harness) {
        let (scene, start) = (game.variant("scene").to_owned(), game.frame());
        while game.variant("scene") == scene {
            let buttons = self.buttons(game);
            game.hold(buttons.as_str()).run(self.reaction);
            assert!(game.frame() - start < 3 * 60 * 60, "the fight never ends");
        }
    }

    /// What to hold for the next few frames.
    fn buttons(&mut self, game: &Harness) -> String {
        let is_ball = matches!(game.variant("pet.action"), "Rush" | "Return");
        let dangers = self.dangers(game, is_ball);
        let hero = game.point("world.hero.pos");
        let speed = if is_ball { 1.875 } else { 1.25 };
        let after = |(x, y): (f64, f64), frames: f64| {
            let x = (hero.0 + x * speed * frames).clamp(LEFT + 8.0, RIGHT - 8.0);
            (
                x,
                (hero.1 + y * speed * frames).clamp(TOP + 8.0, BOTTOM - 8.0),
            )
        };
        let gap = |way, frames: f64| {
            let gaps = dangers
                .iter()
                .map(|danger| danger.gap(after(way, frames), frames));
            gaps.fold(40.0, f64::min)
        };
        let cost = |way| {
            let fear = |frames: f64| (26.0 - gap(way, frames)).max(0.0).powi(2) / (frames + 6.0);
            let (x, y) = after(way, 12.0);
            let from_home = (x - 160.0).abs().max(40.0) + (y - 160.0).abs().max(20.0);
            [3.0, 6.0, 10.0, 15.0, 21.0, 28.0]
                .map(fear)
                .iter()
                .sum::<f64>()
                + from_home * 0.03
        };
        let costed = WAYS.map(|(name, way)| (cost(way), name, way));
        let (_, name, way) = costed
            .into_iter()
            .min_by(|a, b| a.0.total_cmp(&b.0))
            .unwrap();
        self.has_dodged = self.can_dodge && !self.has_dodged && gap(way, 5.0) < 5.0;
        let attack = if is_ball { "" } else { "a" };
        format!("{name} {attack} {}", if self.has_dodged { "b" } else { "" })
    }

    fn dangers(&mut self, game: &Harness, is_ball: bool) -> Vec<Danger> {
        let (pos, half) = match game.variant("scene") {
            "Duel" => (game.point("wizard.pos"), (10.0, 20.0)),
            _ => (
                game.point("pet.pos"),
                (22.0, if is_ball { 22.0 } else { 37.5 }),
            ),
        };
        let pace =
            |now: f64, before: f64| ((now - before) / f64::from(self.reaction)).clamp(-3.0, 3.0);
        let mut vel = (pace(pos.0, self.last_foe.0), pace(pos.1, self.last_foe.1));
        if game.variant("pet.action") == "Rush" {
            let ((x, y), speed) = (
                game.point("pet.diagonal"),
                vel.0.abs().max(vel.1.abs()).max(2.0),
            );
            vel = (x * speed, y * speed);
        }
        self.last_foe = pos;
        let foe = Danger {
            pos,
            vel,
            half,
            rebounds: is_ball,
        };
        let (radius, rebounds) = match (game.variant("scene"), game.variant("element")) {
            ("Pet", "Water") => (5.0, false),
            ("Pet", "Earth") => (7.0, true),
            ("Pet", _) => (4.0, false),
            _ => (3.0, false),
        };
        let shots = game.items("world.shots.flying.live").map(|shot| {
            let angle = shot.int("angle") as f64 * TAU / 65536.0;
            let speed = shot.number("speed");
            Danger {
                pos: shot.point("pos"),
                vel: (angle.cos() * speed, angle.sin() * speed),
                half: (radius, radius),
                rebounds,
            }
        });
        shots.chain([foe]).collect()
    }
}
