//! The hero and one enemy, with all the others sent away.

use crate::support::*;
use vblank_harness::{Harness, Part};

#[derive(Clone)]
pub struct Duel {
    pub game: Harness,
    path: String,
}

impl Duel {
    /// Takes the enemy of this kind that has the longest floor in a level.
    pub fn new(number: usize, kind: &str) -> Duel {
        Duel::with(number, |foe| foe.variant("kind") == kind)
    }

    pub fn with(number: usize, is_wanted: impl Fn(&Part) -> bool) -> Duel {
        let mut game = level(number);
        let (chosen, _) = (foes(&game).enumerate())
            .filter(|(_, foe)| is_wanted(foe))
            .max_by_key(|(_, foe)| foe.number("beat.size.x") as i64)
            .unwrap_or_else(|| panic!("level {number} has no such enemy"));
        for other in (0..game.count("stage.foes")).filter(|&other| other != chosen) {
            game.set(&format!("stage.foes[{other}].body.feet.y"), -9000.0);
        }
        let path = format!("stage.foes[{chosen}].body");
        let mut duel = Duel { game, path };
        if !duel.foe().variant("kind").ends_with("Dummy") {
            let foe = duel.foe();
            let end = foe.number("beat.pos.x") + foe.number("beat.size.x");
            duel.set("feet.x", end - 48.0);
        }
        duel
    }

    pub fn foe(&self) -> Part<'_> {
        self.game.at(&self.path)
    }

    pub fn path(&self, field: &str) -> String {
        format!("{}.{field}", self.path)
    }

    pub fn set(&mut self, field: &str, value: impl std::fmt::Display) {
        self.game.set(&self.path(field), value);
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
        let path = self.path("act");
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

    /// The frames that its next blow takes.
    pub fn swing(&mut self) -> u32 {
        let act = self.path("act");
        self.until("Strike");
        self.game
            .run_until(600, |game| game.variant(&act) != "Strike")
    }

    /// How many strikes bring it down, if twenty do. Each is a sweep at an open guard.
    pub fn strikes_to_fell(&mut self) -> Option<i64> {
        shield(&mut self.game);
        let crowd = self.game.count("stage.foes");
        (1..=20).find(|_| {
            while self.foe().number("feet.y") < self.foe().number("beat.pos.y") {
                self.game.step();
            }
            self.stand_off(18.0).game.step().tap("down b");
            for _ in 0..26 {
                if self.game.count("stage.foes") < crowd {
                    return true;
                }
                self.set("guard", "Open");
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
