//! A record of every tick of each pet's first attack loops, which many rules are checked against.

use crate::support::{ELEMENTS, Element, Sheet, Shown, put, shield};
use std::sync::LazyLock;

pub const LOOPS: usize = 3;

pub struct Tick {
    pub action: String,
    pub pos: (f64, f64),
    /// How far the pet moved in this tick.
    pub moved: (f64, f64),
    /// How far the screen is shaken.
    pub jolt: (f64, f64),
    pub pet: Shown,
    /// How many sprites of the status line are drawn in front of it.
    pub covering: usize,
    /// Those in flight, which are drawn after those that have burst.
    pub projectiles: Vec<Shown>,
    /// Each projectile's age, and where it is.
    pub shots: Vec<(usize, (f64, f64))>,
}

pub struct Film {
    pub element: Element,
    pub ticks: Vec<Tick>,
}

pub static FILMS: LazyLock<[Film; 4]> = LazyLock::new(|| ELEMENTS.map(Film::shoot));

impl Film {
    fn shoot(element: Element) -> Film {
        let mut game = element.fight();
        shield(&mut game);
        let sheet = Sheet::named(&game, element.sheet);
        let projectile = Sheet::named(&game, element.projectile);
        let mut ticks: Vec<Tick> = Vec::new();
        let (mut walks, mut walked) = (0, 0);
        loop {
            let action = game.variant("pet.action").to_owned();
            if action == "Walk" && ticks.last().is_some_and(|last| last.action != "Walk") {
                walks += 1;
            }
            if walks > LOOPS {
                return Film { element, ticks };
            }
            // The hero hops round the arena, so that a pet that follows her goes every way.
            walked += usize::from(action == "Walk");
            let lure = [(160.0, 196.0), (160.0, 34.0), (20.0, 130.0), (300.0, 130.0)];
            put(&mut game, "world.hero.pos", lure[walked / 100 % 4]);

            let (pos, sprites) = (game.point("pet.pos"), game.sprites());
            let before = ticks.last().map_or(pos, |last| last.pos);
            let shots = game.items("world.shots.flying.live");
            let clock = game.int("world.shots.flying.clock");
            let pet = sheet.among(&sprites).pop().expect("the pet is drawn");
            ticks.push(Tick {
                action,
                pos,
                moved: (pos.0 - before.0, pos.1 - before.1),
                covering: sprites
                    .iter()
                    .filter(|it| it.y > 212 && it.priority >= pet.sprite.priority)
                    .filter(|it| {
                        matches!(
                            it.asset.as_deref(),
                            None | Some("HEART" | "PIP" | "LARGE_FONT")
                        )
                    })
                    .count(),
                jolt: game.point("world.camera.jolt"),
                pet,
                projectiles: projectile
                    .among(&sprites)
                    .split_off(game.count("world.shots.splashes")),
                shots: shots
                    .map(|shot| ((clock - shot.int("fired")) as usize, shot.point("pos")))
                    .collect(),
            });
            assert!(ticks.len() < 6000, "{} is stuck", element.name);
            game.step();
        }
    }

    /// The ticks, split wherever the action changes.
    pub fn phases(&self) -> impl Iterator<Item = &[Tick]> {
        self.ticks.chunk_by(|a, b| a.action == b.action)
    }

    /// The phases of one action, of which there is at least one in each loop.
    pub fn each(&self, action: &str) -> Vec<&[Tick]> {
        let found: Vec<_> = self
            .phases()
            .filter(|phase| phase[0].action == action)
            .collect();
        assert!(found.len() >= LOOPS, "{action} is missing");
        found
    }
}
