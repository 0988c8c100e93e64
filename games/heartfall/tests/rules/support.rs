//! The ROM, and ways to read and arrange a game.

use crate::runs::WIN;
use std::f64::consts::TAU;
use std::sync::LazyLock;
use vblank_harness::{Harness, Picture, Sprite};

pub static ROM: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let built = heartfall::cartridge().build(&Default::default());
    built.unwrap_or_else(|error| panic!("{error}")).bytes
});

pub const SINSACKS: &str = "stage.cast.sinsacks";
pub const BOSS: &str = "stage.cast.boss";
pub const KINDS: [&str; 5] = ["Plain", "Fire", "Ice", "Wind", "Lightning"];
pub const PATTERNS: [&str; 5] = ["Triangles", "Pyramids", "Spears", "Spiral", "Rings"];

pub type Point = (f64, f64);

/// The path of a field of the world.
pub fn world(field: &str) -> String {
    format!("stage.world.{field}")
}

pub fn distance(a: Point, b: Point) -> f64 {
    let (x, y) = (a.0 - b.0, a.1 - b.1);
    (x * x + y * y).sqrt()
}

/// It uses the kit's sine, which is the same on every host, and so the bots' replays are.
pub fn polar(turns: f64, length: f64) -> Point {
    let sine = vblank_kit::prelude::wave;
    (sine(turns + 0.25) * length, sine(turns) * length)
}

pub fn hero(game: &Harness) -> Point {
    game.point("stage.world.hero.pos")
}

pub fn place(game: &mut Harness, path: &str, (x, y): Point) {
    game.set(&format!("{path}.x"), x)
        .set(&format!("{path}.y"), y);
}

pub fn place_hero(game: &mut Harness, pos: Point) {
    place(game, &world("hero.pos"), pos);
}

#[derive(Clone, Copy, Debug)]
pub struct Bullet {
    pub pos: Point,
    pub vel: Point,
    pub speed: f64,
    /// Clockwise from the right.
    pub degrees: f64,
    /// Frames since it was fired.
    pub age: i64,
}

/// The bullets whose places are `wanted`, oldest first.
pub fn bullets(game: &Harness, wanted: impl Fn(Point) -> bool) -> Vec<Bullet> {
    let clock = game.int(&world("bullets.clock"));
    let read = |bullet: vblank_harness::Part| {
        let pos = Some(bullet.point("pos")).filter(|&pos| wanted(pos))?;
        let (turns, speed) = (bullet.int("angle") as f64 / 65536.0, bullet.number("speed"));
        let vel = polar(turns, speed);
        let age = clock - bullet.int("fired");
        Some(Bullet {
            pos,
            vel,
            speed,
            degrees: turns * 360.0,
            age,
        })
    };
    game.items("stage.world.bullets.live")
        .filter_map(read)
        .collect()
}

pub fn all_bullets(game: &Harness) -> Vec<Bullet> {
    bullets(game, |_| true)
}

/// Runs until there are new bullets, and gives them.
pub fn next_volley(game: &mut Harness) -> Vec<Bullet> {
    let fresh = |game: &Harness| {
        let mut all = all_bullets(game);
        let older = all.iter().rposition(|bullet| bullet.age != 1);
        all.split_off(older.map_or(0, |last| last + 1))
    };
    game.step().run_until(300, |game| !fresh(game).is_empty());
    fresh(game)
}

impl Bullet {
    /// How many degrees its heading is off a target.
    pub fn error(&self, target: Point) -> f64 {
        let wanted = (target.1 - self.pos.1).atan2(target.0 - self.pos.0) / TAU * 360.0;
        turn(wanted, self.degrees).abs()
    }
}

/// The shorter turn between two headings, in degrees.
pub fn turn(from: f64, to: f64) -> f64 {
    (to - from + 180.0).rem_euclid(360.0) - 180.0
}

/// The sprites that show one asset.
pub fn drawn(game: &Harness, asset: &str) -> Vec<Sprite> {
    let mut sprites = game.sprites();
    sprites.retain(|sprite| sprite.asset.as_deref() == Some(asset) && !sprite.flash);
    sprites
}

/// Moves a menu's cursor down, and chooses.
pub fn choose(game: &mut Harness, steps: usize) -> &mut Harness {
    game.release().run(3);
    for _ in 0..steps {
        game.tap("down");
    }
    game.tap("start").run(3)
}

pub fn reach<'a>(game: &'a mut Harness, scene: &str) -> &'a mut Harness {
    game.run_until(600, |game| game.variant("scene") == scene);
    game
}

/// A game that has just begun, on difficulty 0, 1 or 2.
pub fn started(difficulty: usize) -> Harness {
    started_after(60, difficulty)
}

/// How long the title was shown for decides a game's luck.
pub fn started_after(frames: u32, difficulty: usize) -> Harness {
    let mut game = Harness::boot(&ROM);
    choose(choose(game.run(frames), 0), difficulty);
    reach(&mut game, "Play");
    game
}

/// The practice of one part of the stage has just begun, on Normal.
pub fn practising(part: usize) -> Harness {
    practising_on(1, part)
}

pub fn practising_on(difficulty: usize, part: usize) -> Harness {
    let mut game = Harness::boot(&ROM);
    choose(choose(choose(game.run(60), 1), difficulty), part);
    reach(&mut game, "Play");
    game
}

pub fn empty(game: &mut Harness, pools: &[&str]) {
    for pool in pools {
        game.set(&world(&format!("{pool}.len")), 0);
    }
}

/// The pixels, with their places, that are in one picture and not in the other.
pub fn added(with: &Picture, without: &Picture) -> Vec<(usize, usize, u32)> {
    let places = (0..224).flat_map(|y| (0..216).map(move |x| (x, y)));
    places
        .filter(|&(x, y)| with.pixel(x, y) != without.pixel(x, y))
        .map(|(x, y)| (x, y, with.pixel(x, y)))
        .collect()
}

/// The game as a sinsack comes on alone or a boss's pattern begins, with nothing else in the field.
/// Hisami is at the bottom, idle and shielded.
pub fn meeting(name: &str) -> Harness {
    let mut game = WIN.meetings[name].clone();
    empty(&mut game, &["bullets.live", "lasers", "wisps", "bodies"]);
    empty(&mut game, &["hearts", "shots.vines", "shots.petals"]);
    for field in [
        "tally.hyper",
        "tally.grace",
        "tally.chain",
        "tally.meter",
        "hero.away",
    ] {
        game.set(&world(field), 0);
    }
    game.set(&world("is_dangerous"), true)
        .set("lives", 3)
        .set(&world("hero.shield"), 100_000);
    place_hero(&mut game, (108.0, 200.0));
    game.release();
    game
}

/// Drops a heart on Hisami.
pub fn feed(game: &mut Harness) {
    let pos = hero(game);
    game.set(&world("hearts.len"), 1);
    place(game, &world("hearts[0].pos"), pos);
    game.step();
}
