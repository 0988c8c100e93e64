//! Plays the built ROM, and holds it to the game's rules, M1 to M16.

mod board;
mod bot;
mod ghosts;
mod looks;
mod pellets;
mod players;
mod records;
mod replays;
mod scenes;
mod speeds;

use std::sync::LazyLock;

use vblank_harness::{Harness, Rom, Sprite};

/// A column and a row.
type Cell = (i64, i64);

const SECOND: u32 = 60;
const LAYOUT: &str = include_str!("maze.txt");
const HEADINGS: [(&str, Cell); 4] = [
    ("Up", (0, -1)),
    ("Left", (-1, 0)),
    ("Down", (0, 1)),
    ("Right", (1, 0)),
];
/// Inside a wall, where no ghost can reach.
const HIDEOUT: Cell = (3, 3);

static ROM: LazyLock<Rom> = LazyLock::new(|| {
    let built = maze::cartridge().build(&Default::default());
    let built = built.unwrap_or_else(|error| panic!("{error}"));
    Rom::parse(built.bytes).unwrap()
});

fn title() -> Harness {
    let mut game = Harness::boot(ROM.bytes());
    game.run(10);
    game
}

/// A game of this stage, just before its first move.
fn playing(stage: u32) -> Harness {
    thread_local!(static STARTED: Harness = started(title()));
    let mut game = STARTED.with(Harness::clone);
    game.set("stage", stage);
    game
}

fn started(mut game: Harness) -> Harness {
    game.tap("start");
    reach(&mut game, "Play");
    game
}

fn reach(game: &mut Harness, scene: &str) {
    game.run_until(12 * SECOND, |game| game.variant("scene") == scene);
}

fn symbol((column, row): Cell) -> u8 {
    let line = LAYOUT.lines().nth(row as usize).unwrap_or("");
    line.as_bytes()
        .get(column as usize)
        .copied()
        .unwrap_or(b'#')
}

/// The cells that start with a symbol, from the bottom right.
fn cells_of(wanted: u8) -> Vec<Cell> {
    let cells = (0..28 * 31).rev().map(|index| (index % 28, index / 28));
    cells.filter(|&cell| symbol(cell) == wanted).collect()
}

fn ghost(who: usize, field: &str) -> String {
    format!("ghosts[{who}].{field}")
}

fn spot_of(game: &Harness, actor: &str) -> (i64, i64) {
    let spot = game.at(actor).at("spot");
    (spot.int("x"), spot.int("y"))
}

fn cell_of(game: &Harness, actor: &str) -> Cell {
    let (x, y) = spot_of(game, actor);
    (x.div_euclid(8), y.div_euclid(8))
}

fn target_of(game: &Harness, who: usize) -> Cell {
    (
        game.int(&ghost(who, "target.column")),
        game.int(&ghost(who, "target.row")),
    )
}

fn place(game: &mut Harness, actor: &str, (column, row): Cell, heading: &str) {
    game.set(&format!("{actor}.spot.x"), column * 8 + 4)
        .set(&format!("{actor}.spot.y"), row * 8 + 4)
        .set(&format!("{actor}.heading"), heading);
}

fn place_muncher(game: &mut Harness, cell: Cell, heading: &str) {
    place(game, "muncher", cell, heading);
    game.set("muncher.wish", heading);
}

fn place_ghost(game: &mut Harness, who: usize, cell: Cell, heading: &str) {
    place(game, &format!("ghosts[{who}]"), cell, heading);
    game.set(&ghost(who, "mode"), "Roaming");
}

fn hide(game: &mut Harness) {
    place_muncher(game, HIDEOUT, "Left");
}

/// Takes one frame to eat what is in a cell, and hides again.
fn eat(game: &mut Harness, cell: Cell) {
    place_muncher(game, cell, "Left");
    hide(game.step());
}

fn eat_pellet(game: &mut Harness) {
    eat(game, (1, 3));
}

/// Makes the ghosts harmless for the next frame.
fn disarm(game: &mut Harness) {
    for who in 0..4 {
        game.set(&ghost(who, "mode"), "Returning");
    }
}

/// Brings a ghost and the muncher together for a frame.
fn collide(game: &mut Harness, who: usize) {
    place_muncher(game, (12, 17), "Left");
    place_ghost(game, who, (12, 17), "Right");
    game.step();
}

fn lose_life(game: &mut Harness) {
    collide(game, 0);
    reach(game, "Ready");
    reach(game, "Play");
    hide(game);
}

fn sprites_of(game: &Harness, asset: &str) -> Vec<Sprite> {
    let mut sprites = game.sprites();
    sprites.retain(|sprite| sprite.asset.as_deref() == Some(asset));
    sprites
}

fn loudest(game: &mut Harness, frames: u32) -> u16 {
    (0..frames).map(|_| game.step().loudness()).max().unwrap()
}

/// One of the four pixels in the middle of a cell.
fn middle(game: &mut Harness, (column, row): Cell) -> u32 {
    game.pixel(column as usize * 4 + 1, row as usize * 4 + 3)
}

/// The name of a pixel's colour.
fn hue(pixel: u32) -> &'static str {
    let [_, red, green, blue] = pixel.to_be_bytes();
    match (red, green, blue) {
        (0, 0, 0) => "black",
        (220.., 220.., 220..) => "white",
        (200.., 180.., ..100) => "yellow",
        (200.., ..90, ..90) => "red",
        (200.., 100..180, 180..) => "pink",
        (200.., 100..180, ..90) => "orange",
        (..100, 180.., 200..) => "cyan",
        (..70, ..90, 160..) => "blue",
        _ if green > red.saturating_add(20) && green > blue.saturating_add(10) => "green",
        _ => "other",
    }
}

/// The colour of a ghost's body, below its face.
fn hue_of(game: &mut Harness, who: usize) -> &'static str {
    let (x, y) = spot_of(game, &format!("ghosts[{who}]"));
    hue(game.pixel(x as usize / 2 - 1, y as usize / 2 + 3))
}
