//! The hero and one enemy, with all the others sent away.

use crate::support::*;
use vblank_harness::{Harness, Part};

pub struct Duel {
    pub game: Harness,
    path: String,
}

impl Duel {
    /// Takes the enemy of this kind that has the longest floor in a level.
    pub fn new(number: usize, kind: &str) -> Duel {
        let mut game = level(number);
        let (chosen, _) = (foes(&game).enumerate())
            .filter(|(_, foe)| foe.variant("kind") == kind)
            .max_by_key(|(_, foe)| foe.number("beat.size.x") as i64)
            .unwrap_or_else(|| panic!("level {number} has no {kind}"));
        for other in (0..game.count("stage.foes")).filter(|&other| other != chosen) {
            game.set(&format!("stage.foes[{other}].body.feet.y"), -9000.0);
        }
        let path = format!("stage.foes[{chosen}].body");
        let mut duel = Duel { game, path };
        if !kind.ends_with("Dummy") {
            let foe = duel.foe();
            let end = foe.number("beat.pos.x") + foe.number("beat.size.x");
            duel.set("feet.x", end - 48.0);
        }
        duel
    }

    pub fn foe(&self) -> Part<'_> {
        self.game.at(&self.path)
    }

    pub fn set(&mut self, field: &str, value: impl std::fmt::Display) {
        self.game.set(&format!("{}.{field}", self.path), value);
    }

    /// Stands the hero this far to the enemy's left.
    pub fn stand_off(&mut self, gap: f64) -> &mut Duel {
        let place = (
            self.foe().number("feet.x") - gap,
            self.foe().number("beat.pos.y"),
        );
        put_hero(&mut self.game, place);
        self
    }

    /// Runs until the enemy does this, and gives the frames that it took.
    pub fn until(&mut self, act: &str) -> u32 {
        let path = format!("{}.act", self.path);
        self.game.run_until(600, |game| game.variant(&path) == act)
    }

    /// A number of the enemy's, now and after each of some frames.
    pub fn trace(&mut self, field: &str, frames: usize) -> Vec<f64> {
        let read = |_| {
            let value = self.foe().number(field);
            self.game.step();
            value
        };
        (0..frames).map(read).collect()
    }

    /// How many strikes bring it down, if twenty do. Each is made when it is open to one.
    pub fn strikes_to_fell(&mut self) -> Option<i64> {
        shield(&mut self.game);
        let crowd = self.game.count("stage.foes");
        (1..=20).find(|_| {
            if self.foe().variant("kind") == "Shogun" {
                self.stand_off(30.0).until("WindUp");
                self.until("Recover");
            }
            while self.foe().number("feet.y") < self.foe().number("beat.pos.y") {
                self.game.step();
            }
            self.game.tap("b");
            for _ in 0..26 {
                if self.game.count("stage.foes") < crowd {
                    return true;
                }
                self.stand_off(18.0).game.step();
            }
            self.foe().variant("act") == "Floored"
        })
    }

    /// The enemy's pixels as it stands: each one's row, and its red, green and blue.
    pub fn portrait(&mut self) -> Vec<(usize, [u8; 3])> {
        self.game.run(140);
        self.stand_off(70.0).game.set("stage.world.hit_stop", 9);
        let mut without = self.game.clone();
        let shown = self.game.step().picture();
        without.set(&format!("{}.feet.y", self.path), -9000.0);
        let behind = without.step().picture();
        let pixels = shown.differing_pixels(&behind).map(|(x, y)| {
            let [_, red, green, blue] = shown.pixel(x, y).to_be_bytes();
            (y, [red, green, blue])
        });
        pixels.collect()
    }
}
