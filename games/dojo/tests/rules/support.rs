//! The ROM, and ways to read and arrange a game.

use std::sync::LazyLock;
use vblank_harness::{Harness, Part, Sprite};
use vblank_kit::prelude::{TiledMap, tiled};

pub static ROM: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let built = dojo::cartridge().build(&Default::default());
    built.unwrap_or_else(|error| panic!("{error}")).bytes
});

pub const HERO: &str = "stage.world.hero";
pub const DOORS: &str = "stage.locks.doors";
pub const GONGS: &str = "stage.locks.gongs";
pub const CLOCK: &str = "stage.world.clock";
pub const METRE: f64 = 20.0;

pub type Point = (f64, f64);

pub fn map(level: usize) -> TiledMap {
    tiled(format!("maps/{level}.tmx"))
}

/// The middle of the foot of each object of a class in a map.
pub fn feet_of(level: usize, class: &str) -> Vec<Point> {
    let map = map(level);
    let found = map.objects().iter().filter(|it| it.class() == class);
    found
        .map(|it| ((it.x + it.width / 2).into(), (it.y + it.height).into()))
        .collect()
}

/// A level that has just begun.
pub fn level(number: usize) -> Harness {
    static TITLE: LazyLock<Harness> = LazyLock::new(|| Harness::boot(&ROM).step().clone());
    let mut game = TITLE.clone();
    game.set("records.furthest", number)
        .set("records.level", number);
    game.tap("start").step();
    game
}

/// The buttons for one frame. `toward` is negative for left, and positive for right.
pub fn buttons(toward: f64, others: &str) -> String {
    let way = ["left", "", "right"][(1.0 + toward.clamp(-1.0, 1.0)) as usize];
    format!("{way} {others}")
}

pub fn hero(game: &Harness) -> Point {
    let (x, y) = game.point("stage.world.hero.mover.rect.pos");
    (x + 6.0, y + 36.0)
}

pub fn is_grounded(game: &Harness) -> bool {
    game.flag("stage.world.hero.mover.contacts.ground")
}

/// Stands the hero at a place, with the camera on him.
pub fn put_hero(game: &mut Harness, (x, y): Point) {
    for (path, (x, y)) in [
        ("stage.world.hero.mover.rect.pos", (x - 6.0, y - 36.0)),
        ("stage.world.hero.mover.vel", (0.0, 0.0)),
        ("stage.world.camera.view.pos", (x - 160.0, y - 164.0)),
        ("stage.focus", (x, y - 52.0)),
    ] {
        game.set(&format!("{path}.x"), x);
        game.set(&format!("{path}.y"), y);
    }
}

pub fn shield(game: &mut Harness) {
    game.set("stage.world.hero.shield", 100_000);
}

pub fn foes(game: &Harness) -> impl Iterator<Item = Part<'_>> {
    game.items("stage.foes").map(|foe| foe.at("body"))
}

/// The sprites that show one asset.
pub fn drawn(game: &Harness, asset: &str) -> Vec<Sprite> {
    let mut sprites = game.sprites();
    sprites.retain(|sprite| sprite.asset.as_deref() == Some(asset));
    sprites
}
