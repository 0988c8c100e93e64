//! The built ROM, ways into a fight, and ways to read what is on the screen.

use std::sync::LazyLock;
use vblank_harness::{Harness, PowerOn, Sprite};

pub static ROM: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let built = familiars::cartridge().build(&Default::default());
    let built = built.unwrap_or_else(|error| panic!("{error}"));
    assert_eq!(built.warnings, Vec::<String>::new());
    built.bytes
});

/// The floor's edges, inside the walls.
pub const LEFT: f64 = 8.0;
pub const TOP: f64 = 26.0;
pub const RIGHT: f64 = 312.0;
pub const BOTTOM: f64 = 204.0;

/// The pad's eight directions, clockwise.
pub const WAYS: [&str; 8] = [
    "left",
    "up left",
    "up",
    "up right",
    "right",
    "down right",
    "down",
    "down left",
];

/// The size of an image descriptor, from the hardware manual.
const DESCRIPTOR_SIZE: u32 = 16;

/// An element: its place on the choosing screen, its assets, and its N and M.
#[derive(Clone, Copy, Debug)]
pub struct Element {
    place: u32,
    pub name: &'static str,
    pub sheet: &'static str,
    pub projectile: &'static str,
    pub wizard: &'static str,
    pub walk_frames: usize,
    pub bounces: usize,
}

pub const ELEMENTS: [Element; 4] = [
    Element {
        place: 0,
        name: "Water",
        sheet: "WATER_PET",
        projectile: "BUBBLE",
        wizard: "WATER_WIZARD",
        walk_frames: 240,
        bounces: 4,
    },
    Element {
        place: 1,
        name: "Earth",
        sheet: "EARTH_PET",
        projectile: "BOULDER",
        wizard: "EARTH_WIZARD",
        walk_frames: 300,
        bounces: 3,
    },
    Element {
        place: 2,
        name: "Fire",
        sheet: "FIRE_PET",
        projectile: "FIREBALL",
        wizard: "FIRE_WIZARD",
        walk_frames: 200,
        bounces: 5,
    },
    Element {
        place: 3,
        name: "Energy",
        sheet: "ENERGY_PET",
        projectile: "SPARK",
        wizard: "ENERGY_WIZARD",
        walk_frames: 180,
        bounces: 7,
    },
];

pub fn title() -> Harness {
    static BOOTED: LazyLock<Harness> = LazyLock::new(|| {
        let mut game = Harness::boot(&ROM);
        game.run(2);
        game
    });
    BOOTED.clone()
}

/// Presses A, and waits for the next scene.
pub fn confirm(game: &mut Harness) {
    let scene = game.variant("scene").to_owned();
    game.tap("a")
        .run_until(60, |game| game.variant("scene") != scene);
}

/// Goes from the title to the choice of a foe, on the normal setting.
pub fn set_out(game: &mut Harness) {
    confirm(game.tap("a").run(2));
}

impl Element {
    /// The first frame of its fight, reached with the pad.
    pub fn seeded_fight(self, seed: u32) -> Harness {
        let mut game = Harness::boot_with(&ROM, PowerOn { seed, save: None });
        set_out(game.run(2));
        game.run(20);
        for _ in 0..self.place {
            game.tap("right");
        }
        confirm(&mut game);
        game.run_until(30, |game| game.int("clock") > 0);
        game
    }

    pub fn fight(self) -> Harness {
        static FIGHTS: LazyLock<[Harness; 4]> =
            LazyLock::new(|| ELEMENTS.map(|element| element.seeded_fight(0)));
        FIGHTS[self.place as usize].clone()
    }

    /// The start of the duel with its wizard.
    pub fn duel(self) -> Harness {
        let mut game = self.dying();
        game.run_until(200, |game| game.variant("scene") == "Duel");
        put(&mut game, "world.hero.pos", (160.0, 180.0));
        game.set("world.hero.mercy", 0);
        game
    }

    /// The first frame of one of the pet's actions, with the hero still unhurt.
    pub fn doing(self, action: &str) -> Harness {
        let mut game = self.fight();
        shield(&mut game);
        game.run_until(3000, |game| game.variant("pet.action") == action);
        game.set("world.hero.mercy", 0);
        game
    }

    /// The first frame of the pet's death.
    pub fn dying(self) -> Harness {
        let mut game = self.doing("Walk");
        shield(&mut game);
        put(&mut game, "world.hero.pos", (160.0, 125.0));
        game.set("pet.life", 1).hold("x");
        game.run_until(120, |game| game.int("pet.life") == 0);
        game.release();
        game
    }
}

/// Keeps the hero from harm, as just after a hit.
pub fn shield(game: &mut Harness) {
    game.set("world.hero.mercy", 90_000);
}

pub fn put(game: &mut Harness, path: &str, (x, y): (f64, f64)) {
    game.set(&format!("{path}.x"), x)
        .set(&format!("{path}.y"), y);
}

/// The step that an animation of `millis` a step is on at a tick.
pub fn step_at(tick: usize, millis: usize) -> usize {
    tick * 1000 / (60 * millis)
}

/// A sheet as it lies in the ROM.
pub struct Sheet {
    first: u32,
    pub frames: u32,
}

/// One frame of a sheet on the screen.
#[derive(Clone, Debug)]
pub struct Shown {
    pub frame: usize,
    pub sprite: Sprite,
}

impl Sheet {
    pub fn named(game: &Harness, name: &str) -> Sheet {
        let assets = &game.console().rom().manifest().assets;
        let asset = assets.iter().find(|asset| asset.name == name).expect(name);
        Sheet {
            first: word(game, asset.address),
            frames: word(game, asset.address + 4),
        }
    }

    /// Those of `sprites` that are its frames, in the order they were drawn.
    pub fn among(&self, sprites: &[Sprite]) -> Vec<Shown> {
        let shown = |sprite: &Sprite| {
            let frame = sprite.image?.checked_sub(self.first)? / DESCRIPTOR_SIZE;
            (frame < self.frames).then(|| Shown {
                frame: frame as usize,
                sprite: sprite.clone(),
            })
        };
        sprites.iter().filter_map(shown).collect()
    }

    /// Whether each pixel of a frame is drawn, row by row.
    pub fn mask(&self, game: &Harness, frame: u32) -> Vec<bool> {
        let at = self.first + frame * DESCRIPTOR_SIZE;
        let [width, height, stride] = [4, 6, 12].map(|field| word(game, at + field) & 0xffff);
        let row = |y| {
            let pixels = game.console().peek(word(game, at) + y * stride, width);
            Vec::from_iter(pixels.unwrap().iter().map(|&pixel| pixel != 0))
        };
        (0..height).flat_map(row).collect()
    }

    /// How far a frame's pixels reach from its pivot: left, up, right and down.
    pub fn reach(&self, game: &Harness, frame: u32) -> [i32; 4] {
        let at = self.first + frame * DESCRIPTOR_SIZE;
        let [width, height, x, y] = [4, 6, 8, 10].map(|field| word(game, at + field) as i16 as i32);
        [x, y, width - x, height - y]
    }
}

pub fn shown(game: &Harness, sheet: &str) -> Vec<Shown> {
    Sheet::named(game, sheet).among(&game.sprites())
}

fn word(game: &Harness, address: u32) -> u32 {
    let bytes = game.console().peek(address, 4).unwrap();
    u32::from_le_bytes(bytes.try_into().unwrap())
}
