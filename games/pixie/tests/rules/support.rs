//! The ROM, and ways to read and arrange a fight.

use std::ops::{Add, Mul, Sub};
use std::sync::LazyLock;
use vblank_harness::{Harness, Part, Sprite};
use vblank_kit::prelude::wave;
use vblank_rom::video::{self, cell};

pub static ROM: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let built = pixie::cartridge().build(&Default::default());
    built.unwrap_or_else(|error| panic!("{error}")).bytes
});

pub const QUEEN: &str = "fight.boss.rig.queen";
pub const HEAD: &str = "fight.boss.rig.head";
pub const HERO: &str = "fight.world.hero";
pub const BOMBS: &str = "fight.boss.rainbombs.live";
pub const CHOMPERS: &str = "fight.boss.brood.live";
pub const LASERS: &str = "fight.boss.lasers.flying.live";
pub const JOLLINESSES: &str = "fight.boss.jollinesses.live";
pub const GIANTS: &str = "fight.boss.crystals.giants";
pub const PIECES: &str = "fight.boss.crystals.pieces";
pub const RAINBOW: &str = "fight.boss.charge.trail";
pub const SHRIEK: &str = "fight.boss.shriek";
pub const HORN: &str = "fight.boss.horn.stage";
pub const SCYTHES: &str = "fight.boss.scythes.stage";

pub const MINUTE: u64 = 60 * 60;
pub const REPLAYS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/replays/pixie");

/// Where the heroine's centre is when she stands at the shrine.
pub const SHRINE: Point = Point(1920.0, 439.0);
/// Open sky, far from the boss.
pub const ALOFT: Point = Point(1600.0, 200.0);
/// From her box's corner to her centre.
const HALF_HERO: Point = Point(5.0, 9.0);

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Point(pub f64, pub f64);

impl Add for Point {
    type Output = Point;
    fn add(self, other: Point) -> Point {
        Point(self.0 + other.0, self.1 + other.1)
    }
}

impl Sub for Point {
    type Output = Point;
    fn sub(self, other: Point) -> Point {
        self + other * -1.0
    }
}

impl Mul<f64> for Point {
    type Output = Point;
    fn mul(self, factor: f64) -> Point {
        Point(self.0 * factor, self.1 * factor)
    }
}

impl Point {
    /// The kit's sine is the same on every host, and so the bot's replays are.
    pub fn polar(turns: f64, length: f64) -> Point {
        Point(wave(turns + 0.25), wave(turns)) * length
    }

    pub fn dot(self, other: Point) -> f64 {
        self.0 * other.0 + self.1 * other.1
    }

    pub fn length(self) -> f64 {
        self.dot(self).sqrt()
    }

    /// Clockwise from the right.
    pub fn degrees(self) -> f64 {
        self.1.atan2(self.0).to_degrees()
    }
}

/// The shorter turn between two headings, in degrees.
pub fn turn(from: f64, to: f64) -> f64 {
    (to - from + 180.0).rem_euclid(360.0) - 180.0
}

pub fn point(part: Part, path: &str) -> Point {
    let (x, y) = part.point(path);
    Point(x, y)
}

/// An angle, in turns.
pub fn turns(part: Part, path: &str) -> f64 {
    part.int(path) as f64 / 65536.0
}

pub fn velocity(flight: Part) -> Point {
    Point::polar(turns(flight, "angle"), flight.number("speed"))
}

pub fn pos(game: &Harness, path: &str) -> Point {
    point(game.at(path), "pos")
}

pub fn hero(game: &Harness) -> Point {
    point(game.at(HERO), "body.rect.pos") + HALF_HERO
}

/// Where a point of the head's picture is.
pub fn on_head(game: &Harness, Point(x, y): Point) -> Point {
    let tilt = game.number("fight.boss.rig.tilt") / std::f64::consts::TAU;
    let across = x * game.number("fight.boss.turn");
    pos(game, HEAD) + Point::polar(tilt, across) + Point::polar(tilt + 0.25, y)
}

pub fn tongue(game: &Harness) -> Point {
    on_head(game, Point(41.0, 31.0))
}

pub fn horn_tip(game: &Harness) -> Point {
    on_head(game, Point(27.0, -56.0))
}

pub fn scythes(game: &Harness) -> Vec<Point> {
    let corners = game.items("fight.boss.scythes.ring.corners");
    corners.map(|corner| point(corner, "")).collect()
}

pub fn place(game: &mut Harness, path: &str, Point(x, y): Point) {
    game.set(&format!("{path}.x"), x)
        .set(&format!("{path}.y"), y);
}

pub fn place_hero(game: &mut Harness, center: Point) {
    place(game, "fight.world.hero.body.rect.pos", center - HALF_HERO);
    place(game, "fight.world.hero.body.vel", Point(0.0, 0.0));
}

/// Centres the camera on a place at once.
pub fn look_at(game: &mut Harness, center: Point) {
    place(
        game,
        "fight.world.camera.view.pos",
        center - Point(160.0, 112.0),
    );
}

/// Lets the head, a minion or a piece hurt, as if it had long been shown.
pub fn serve_notice(game: &mut Harness, path: &str) {
    game.set(&format!("{path}.notice.frames"), 100);
}

pub fn clear(game: &mut Harness, pool: &str) {
    game.set(&format!("{pool}.len"), 0);
}

pub fn shield(game: &mut Harness, frames: u32) {
    game.set("fight.world.hero.safety", frames);
}

pub fn hits(game: &Harness) -> i64 {
    game.int("fight.world.hero.hits_taken")
}

/// The sprites that show one asset.
pub fn drawn(game: &Harness, asset: &str) -> Vec<Sprite> {
    let mut sprites = game.sprites();
    sprites.retain(|sprite| sprite.asset.as_deref() == Some(asset));
    sprites
}

/// Where in the world a sprite is, to within any shake.
pub fn place_of(game: &Harness, sprite: &Sprite) -> Point {
    pos(game, "fight.world.camera.view") + Point(sprite.x.into(), sprite.y.into())
}

#[derive(Clone, Copy, PartialEq)]
pub enum Mode {
    Easy,
    Normal,
}

pub fn title() -> Harness {
    static TITLE: LazyLock<Harness> = LazyLock::new(|| Harness::boot(&ROM).run(30).clone());
    TITLE.clone()
}

/// Picks the item of a menu that is so far below the cursor, and waits for any fade.
pub fn choose(game: &mut Harness, below: u32) -> &mut Harness {
    (0..below).for_each(|_| _ = game.tap("down"));
    game.tap("a").run(26)
}

pub fn give_up(game: &mut Harness) -> &mut Harness {
    choose(game.release().tap("start"), 2)
}

/// A game that has just begun, with the pad alone. The time that is spent on the title seeds the
/// dice.
pub fn begun(mode: Mode, luck: u32) -> Harness {
    let mut game = title();
    choose(choose(game.run(luck), 0), mode as u32);
    assert_eq!(game.variant("scene"), "Play");
    game
}

pub fn is_undecided(game: &Harness) -> bool {
    matches!(game.variant("phase"), "First" | "Second")
        && game.int("health") > 0
        && game.variant("scene") == "Play"
}

pub fn is_on_screen(Point(x, y): Point) -> bool {
    (0.0..320.0).contains(&x) && (0.0..224.0).contains(&y)
}

pub fn brightness(pixel: u32) -> i64 {
    pixel.to_be_bytes()[1..]
        .iter()
        .map(|&channel| i64::from(channel))
        .sum()
}

/// Plays a committed replay, and shows each of its frames to a closure.
pub fn each_frame_of(name: &str, mut visit: impl FnMut(&Harness)) {
    let replay = std::fs::read_to_string(format!("{REPLAYS}/{name}.replay")).unwrap();
    let mut game = Harness::boot(&ROM);
    for line in replay.lines() {
        let (frames, buttons) = line.split_once(' ').unwrap_or((line, ""));
        for _ in 0..frames.parse().unwrap_or(0) {
            visit(game.hold(buttons).step());
        }
    }
}

/// A game in which the Queen has just been summoned, with the pad alone.
pub fn summoned(mode: Mode, luck: u32) -> Harness {
    let mut game = begun(mode, luck);
    game.press("right", 24).run(8).tap("up");
    assert_eq!(game.variant("phase"), "First");
    game
}

/// Stops everything from coming but the swing.
pub fn calm(game: &mut Harness) {
    for timer in ["main", "rainbomb", "giant", "charge", "volley", "shriek"] {
        game.set(&format!("fight.mind.agenda.{timer}"), 0);
    }
    game.set("fight.boss.brood.timer", 0);
    clear(game, JOLLINESSES);
}

/// Kills the weak spot, and waits out the pause that follows.
pub fn ruin(game: &mut Harness) {
    game.set("weak_spot.life", 0).run(13);
}

/// A calm fight in phase 1 or 2, in which nothing can hurt the heroine. The Queen has come down.
pub fn arena(phase: u32) -> Harness {
    static ARENAS: LazyLock<[Harness; 2]> = LazyLock::new(|| {
        [1, 2].map(|phase| {
            let mut game = summoned(Mode::Normal, 0);
            shield(&mut game, 1_000_000);
            if phase == 2 {
                ruin(&mut game);
            }
            calm(&mut game);
            game.run(65).clone()
        })
    });
    ARENAS[phase as usize - 1].clone()
}

/// Gives the fight's dice another seed.
pub fn reseed(game: &mut Harness, seed: u32) {
    let bits = (vblank_kit::prelude::noise(seed as i32, 0, 0) * f64::from(u32::MAX)) as u32;
    game.set("fight.world.dice.state", bits);
}

/// Makes one attack come as soon as it can.
pub fn provoke(game: &mut Harness, attack: &str) {
    match attack {
        "Horn" | "Scythes" => game
            .set("fight.mind.agenda.next_main", attack)
            .set("fight.mind.agenda.main", 1),
        "chompers" => game.set("fight.boss.brood.timer", 1),
        _ => game.set(&format!("fight.mind.agenda.{attack}"), 1),
    };
}

/// An arena in which an attack has begun, and no other will follow.
pub fn under(attack: &str, phase: u32) -> Harness {
    let mut game = arena(phase);
    provoke(&mut game, attack);
    game.step();
    calm(&mut game);
    game
}

/// Runs for a frame with the Queen and the head held where they are.
pub fn step_pinned(game: &mut Harness) {
    let before = [QUEEN, HEAD].map(|part| (part, pos(game, part)));
    game.step();
    for (part, pos) in before {
        place(game, &format!("{part}.pos"), pos);
        place(game, &format!("{part}.vel"), Point(0.0, 0.0));
    }
}

/// What the heroine would lose at a place in the next frame, if she had no defence and life to spare.
pub fn damage_at(game: &Harness, place: Point) -> i64 {
    let mut game = game.clone();
    game.set("fight.world.hero.defence", 0)
        .set("health", 5000)
        .set("fight.world.clock", 1);
    game.set("fight.world.hero.dash.blur", 0);
    shield(&mut game, 0);
    place_hero(&mut game, place);
    look_at(&mut game, place);
    5000 - game.step().int("health")
}

/// Runs for a frame in which one of the wand's stars, flying right, reaches a place.
pub fn shoot(game: &mut Harness, target: Point) {
    let star = "fight.world.wand.shots[0]";
    game.set("fight.world.wand.shots.len", 1)
        .set(&format!("{star}.weapon"), "Stars")
        .set(&format!("{star}.damage"), 64)
        .set(&format!("{star}.age"), 0);
    place(
        game,
        &format!("{star}.motion.pos"),
        target - Point(8.0, 0.0),
    );
    place(game, &format!("{star}.motion.vel"), Point(8.0, 0.0));
    game.step();
}

/// Runs until a pool has something in it, and gives the frames that that took.
pub fn until_any(game: &mut Harness, pool: &str) -> u32 {
    game.run_until(400, |game| game.count(pool) > 0)
}

pub fn until(game: &mut Harness, path: &str, variant: &str) -> u32 {
    game.run_until(900, |game| game.variant(path) == variant)
}

/// An arena with one Chomper, Jolliness or Crystal Giant, which is full grown and alone in the sky.
/// Gives its path too.
pub fn lone(pool: &str) -> (Harness, String) {
    let mut game = match pool {
        CHOMPERS => under("chompers", 1),
        GIANTS => under("giant", 2),
        _ => {
            let mut game = arena(1);
            ruin(&mut game);
            calm(&mut game);
            game.set(&format!("{pool}.len"), 1).clone()
        }
    };
    until_any(&mut game, pool);
    let path = format!("{pool}[0]");
    game.set(&format!("{path}.age"), 100);
    serve_notice(&mut game, &path);
    let spot = match pool {
        JOLLINESSES => tongue(&game) + Point(-40.0, -10.0),
        _ => ALOFT,
    };
    look_at(&mut game, spot);
    place(&mut game, &format!("{path}.motion.pos"), spot);
    place(&mut game, &format!("{path}.motion.vel"), Point(0.0, 0.0));
    (game, path)
}

/// The least and the greatest.
pub fn span(values: impl IntoIterator<Item = i64>) -> (i64, i64) {
    let widen = |(least, most): (i64, i64), value: i64| (least.min(value), most.max(value));
    values.into_iter().fold((i64::MAX, i64::MIN), widen)
}

pub const COLUMNS: usize = 480;
pub const SOLID: u32 = 1 << cell::USER_SHIFT;

/// The land's cells, row by row, from video memory.
pub fn cells(game: &Harness) -> Vec<u32> {
    let words = |address, count: u32| {
        let bytes = game.console().peek(address, count * 4).unwrap();
        bytes
            .as_chunks()
            .0
            .iter()
            .map(|&word| u32::from_le_bytes(word))
            .collect::<Vec<_>>()
    };
    let front = words(video::LAYERS + 2 * video::layer::SIZE, 3);
    assert_eq!(front[2], 96 << 16 | COLUMNS as u32);
    words(front[0], COLUMNS as u32 * 96)
}
