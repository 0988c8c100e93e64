//! Draws the maze and what is in it.

use vblank_kit::prelude::*;

use crate::art::{
    BLUE_GHOST, BURST, COLLAPSE, CYAN, DOT_MAP, EYES, FRUITS, GHOSTS, HEDGE, MUNCHER, PELLET, WALLS,
};
use crate::board::{COLUMNS, Cell, Dots, Heading, PELLETS, ROWS, Spot};
use crate::chase::{PRIZE_FRAMES, Prize};
use crate::fruit::FRUIT_SPOT;
use crate::ghost::Ghost;
use crate::muncher::Muncher;
use crate::{Game, Scene, panel};

/// The maze is 124 pixels high, and sits in the middle of 128.
const ORIGIN: Vec2 = xy(0, -2);
const WINDOW: Rect = Rect::new(0, 0, 112, 128);
pub const MIDDLE: i32 = 56;
const FIELD: Style = Style::WORLD.priority(1);
/// No spark shows within this many pixels of the muncher.
const CLEARING: i32 = 7;
/// The picture's sideways jolt on each frame after the muncher is caught.
const JOLTS: [i32; 10] = [2, 2, -2, -2, 1, 1, -1, -1, 1, 0];

/// Sets up the walls, and all of the dots.
#[cart]
pub fn show_maze() {
    Viewport::WORLD.look_from(ORIGIN);
    Viewport::WORLD.set_window(WINDOW);
    Layer::BACK.show(WALLS, Style::WORLD);
    Layer::MIDDLE.show(DOT_MAP, Style::WORLD);
}

#[cart]
pub fn erase_dot(cell: Cell) {
    Layer::MIDDLE.set(cell.column, cell.row, Tile::EMPTY);
}

#[cart]
pub fn erase_eaten(dots: &Dots) {
    for row in 0..ROWS as i32 {
        for column in 0..COLUMNS {
            let cell = Cell::new(column, row);
            if !dots.has(cell) {
                erase_dot(cell);
            }
        }
    }
}

#[cart]
pub fn light_walls(lit: bool) {
    tint_ramp(HEDGE, 0xa0ff70, if lit { fx(0.5) } else { fx(0.0) });
}

#[cart]
pub fn shake(age: u32) {
    Viewport::WORLD.look_from(ORIGIN + xy(JOLTS[age.min(9) as usize], 0));
}

/// The pen for a line below the box.
#[cart]
pub fn banner(color: Color) -> Pen {
    Pen::at(MIDDLE, 69)
        .centered()
        .color(color)
        .outline(Color::BLACK)
}

/// The pen for a line above the box.
#[cart]
pub fn headline() -> Pen {
    banner(CYAN.shade(3)).moved(0, -24)
}

/// Everything but the actors.
#[cart]
pub fn show_board(game: &Game) {
    for cell in PELLETS {
        if game.dots.has(cell) {
            FIELD.draw(
                PELLET.tag("flash").at(game.clock % 24),
                cell.center().pixel(),
            );
        }
    }
    panel::show(game);
}

#[cart]
pub fn show_play(game: &Game) {
    show_board(game);
    if game.fruit.left > 0 {
        FIELD.draw(FRUITS.frame(game.stage.fruit()), FRUIT_SPOT.pixel());
    }
    // Sparks and points go behind the actors, so that they hide none.
    for spark in game.sparks.iter() {
        if !spark.pos.near(game.muncher.spot.pixel(), CLEARING) {
            let side = 2 - spark.stage(2) as i32;
            FIELD.rect(Rect::around(spark.pos, xy(side, side)), spark.look);
        }
    }
    if game.prize.left > 0 {
        show_prize(game.prize);
    }
    if game.freeze == 0 {
        show_muncher(&game.muncher);
    }
    let still = game.scene == Scene::Paused || game.freeze > 0;
    let clock = if still { 0 } else { game.clock };
    let flashing = game.fright.is_flashing(game.stage);
    for who in (0..4).rev() {
        let ghost = &game.ghosts[who];
        FIELD.draw(look_of(ghost, who, flashing, clock), ghost.spot.pixel());
    }
    // He covers a ghost that he is swallowing, and a ghost that catches him covers him.
    if game.freeze > 0 {
        show_muncher(&game.muncher);
    }
}

#[cart]
pub fn show_muncher(muncher: &Muncher) {
    // At rest his mouth is half open, which shows the way that he faces.
    let travelled = if muncher.moving { muncher.travelled } else { 2 };
    FIELD.draw(
        muncher_image(muncher.heading, travelled),
        muncher.spot.pixel(),
    );
}

#[cart]
pub fn show_collapse(spot: Spot, age: u32) {
    let fold = COLLAPSE.tag("fold");
    if fold.is_over(age) {
        FIELD.draw(BURST.tag("pop").at(age - fold.ticks()), spot.pixel());
    } else {
        FIELD.draw(fold.at(age), spot.pixel());
    }
}

#[cart]
fn show_prize(prize: Prize) {
    let age = PRIZE_FRAMES - prize.left;
    let at = prize.spot.pixel();
    let x = at.x.floor().clamp(9, 103);
    // It drifts up from over his head, or down from under him at the top of the screen.
    let drift = (age as i32 / 4).min(3);
    let y = at.y.floor() + if at.y < 16 { 5 + drift } else { -10 - drift };
    let color = if age % 12 < 6 {
        Color::WHITE
    } else {
        CYAN.shade(3)
    };
    text!(
        Pen::at(x, y)
            .centered()
            .color(color)
            .outline(Color::BLACK)
            .priority(1),
        "{}",
        prize.points
    );
}

#[cart]
fn look_of(ghost: &Ghost, who: usize, flashing: bool, clock: u32) -> Image {
    if ghost.is_eyes() {
        EYES.frame(ghost.heading as usize)
    } else if ghost.blue {
        blue_image(flashing, clock)
    } else {
        ghost_image(who, ghost.heading, clock)
    }
}

/// His jaw opens and shuts once a cell.
#[cart]
pub fn muncher_image(heading: Heading, travelled: u32) -> Image {
    MUNCHER.frame(heading as usize * 4 + (travelled / 2 % 4) as usize)
}

#[cart]
pub fn ghost_image(who: usize, heading: Heading, clock: u32) -> Image {
    GHOSTS.frame((who * 4 + heading as usize) * 2 + hem(clock))
}

#[cart]
pub fn blue_image(flashing: bool, clock: u32) -> Image {
    BLUE_GHOST.frame(flashing as usize * 2 + hem(clock))
}

/// Which of its two shapes a ghost's hem has.
#[cart]
pub fn hem(clock: u32) -> usize {
    (clock / 8 % 2) as usize
}
