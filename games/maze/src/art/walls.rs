//! The walls of the maze and of the title, the logo, and the plates of the panel and the menus.

use vblank_kit::prelude::*;
use vblank_kit::ui::{NineSlice, Panel};

use super::{GOLD, HEDGE, PINK, SLATE};
use crate::board::{COLUMNS, LAYOUT, ROWS};

/// Pixels in a cell.
const SIDE: i32 = 4;
/// How far a wall's line is set into its cells, which widens each corridor to fit an actor.
const INSET: i32 = 2;
const NEIGHBOURS: [(i32, i32); 4] = [(0, -1), (-1, 0), (0, 1), (1, 0)];

/// Thin lines with round corners, lit from the top left, round dark hedges.
fn walls(columns: i32, rows: i32, is_wall: impl Fn(i32, i32) -> bool) -> Picture {
    let in_wall_cell = |x: i32, y: i32| {
        is_wall(
            (x / SIDE).clamp(0, columns - 1),
            (y / SIDE).clamp(0, rows - 1),
        )
    };
    let square = |x: i32, y: i32| {
        let reach = [-INSET, INSET];
        reach
            .iter()
            .all(|dx| reach.iter().all(|dy| in_wall_cell(x + dx, y + dy)))
    };
    let solid = |x: i32, y: i32| {
        let sides = NEIGHBOURS.iter().filter(|(dx, dy)| square(x + dx, y + dy));
        square(x, y) && sides.count() > 2
    };
    Picture::from_fn(columns * SIDE, rows * SIDE, |x, y| {
        if !solid(x, y) {
            return Color::CLEAR;
        }
        match NEIGHBOURS.map(|(dx, dy)| !solid(x + dx, y + dy)) {
            [true, true, ..] => HEDGE.at(4),
            [true, ..] | [_, true, ..] => HEDGE.at(3),
            [_, _, true, _] | [.., true] => HEDGE.at(2),
            _ if (x + y) % 2 == 0 && noise(x, y, 1) < 0.6 => HEDGE.at(1),
            _ => HEDGE.at(0),
        }
    })
}

fn maze() -> Picture {
    let in_box = |column, row| (10..=17).contains(&column) && (12..=16).contains(&row);
    let mut picture = walls(COLUMNS, ROWS as i32, |column, row| {
        in_box(column, row) || LAYOUT[row as usize].as_bytes()[column as usize] == b'#'
    });
    // The box is hollow, and has a door.
    picture.fill_rect(43, 51, 26, 14, SLATE.at(0));
    picture.fill_rect(52, 50, 8, 1, PINK.at(3));
    picture
}

/// One corridor round a plate as wide as the screen.
fn track(rows: i32) -> Picture {
    let columns = 32;
    walls(columns, rows, |column, row| {
        column
            .min(columns - 1 - column)
            .min(row)
            .min(rows - 1 - row)
            != 1
    })
}

fn logo() -> Picture {
    let word = |text, ramp: Ramp| {
        let face = Ramp::new(&[1, 2, 3, 4].map(|shade| ramp.at(shade).hex()));
        let letters = Typeface::large().lettering(text).trimmed().doubled();
        letters
            .gilded(face)
            .shadowed(0, 1, ramp.darkest())
            .boxed(Color::BLACK)
    };
    let (top, bottom) = (word("MAZE", PINK), word("MUNCHER", GOLD));
    Picture::new(bottom.width(), top.height() + bottom.height())
        .with(&top, (bottom.width() - top.width()) / 2, 0)
        .with(&bottom, 0, top.height())
}

/// How far the scores' plates reach into the maze.
const REACH: i32 = 21;

/// A plate each for the stage and the lives, and one with a tab for each score.
fn panel() -> Picture {
    let mut picture = Picture::new(REACH + 16, 128);
    for (top, height) in [(1, 30), (32, 9), (79, 9), (89, 37)] {
        picture.fill_rect(REACH + 1, top, 15, height, SLATE.at(0));
        picture.fill_rect(REACH + 1, top + height - 1, 15, 1, SLATE.at(2));
    }
    for top in [41, 65] {
        picture.fill_rect(0, top, REACH + 16, 14, SLATE.at(0));
    }
    // The tunnel's walls run on between them.
    picture.fill_rect(REACH, 55, 16, 1, HEDGE.at(2));
    picture.fill_rect(REACH, 64, 16, 1, HEDGE.at(3));
    picture.fill_rect(REACH + 1, 40, 15, 1, SLATE.at(0));
    picture
}

/// A menu's box has the walls' line.
fn signboard() -> NineSlice {
    const KEY: Legend = Legend::new()
        .ramp("  234", HEDGE)
        .color('k', Color::BLACK)
        .color('s', SLATE.at(0));
    let frame = "
        .kkkkk.
        kk433kk
        k4sss2k
        k3sss2k
        k3sss2k
        kk222kk
        .kkkkk.";
    NineSlice::new(Picture::grid(frame, KEY), 3)
}

asset!(pub WALLS: Map = TileMap::cut(&maze(), SIDE));
asset!(pub MARQUEE: Map = TileMap::cut(&track(16), SIDE));
asset!(pub ARENA: Map = TileMap::cut(&track(32), SIDE));
asset!(pub LOGO: Image = logo());
asset!(pub PANEL: Image = panel().pivot(REACH, 0));
asset!(pub SIGNBOARD: Panel = signboard());
