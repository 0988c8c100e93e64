//! Draws the plan of a map's maze.

use super::plan::{Plan, cell};
use crate::art::colors::{GOLD, INK, JADE, WOOD};
use crate::mazes::{PLAN_MARGIN, PLAN_SCALE};
use crate::scale::TILE;
use vblank_kit::prelude::*;

/// In tiles. The plan of a larger maze would hide the play.
const LARGEST: (i32, i32) = (64, 24);

pub fn area(plan: &Plan) -> Option<Rect> {
    plan.all("maze").next()?;
    let maze = plan.only("maze");
    let is_snapped = [maze.x, maze.y, maze.width, maze.height].map(|it| it % TILE) == [0; 4];
    let (columns, rows) = LARGEST;
    if !is_snapped || maze.width > columns * TILE || maze.height > rows * TILE {
        maze.reject(format!(
            "it must be whole tiles, up to {columns}×{rows}; snap it to the grid, or shrink it"
        ));
    }
    Some(maze.rect())
}

/// Walls in ink on paper, with a spot for each gong and key.
pub fn picture(map: &TiledMap, number: usize) -> Picture {
    let plan = Plan::new(map, number);
    let Some(area) = area(&plan) else {
        return Picture::filled(1, 1, INK);
    };
    let ((left, top), (columns, rows)) = (cell(area.pos), cell(area.size));
    let mut walls = Picture::from_fn(columns, rows, |x, y| {
        if plan.is_solid(left + x, top + y) {
            INK
        } else {
            GOLD.at(4)
        }
    });
    for object in plan.all("gong").chain(plan.all("key")) {
        if area.contains(object.center()) {
            let (column, row) = cell(object.center());
            let spot = Picture::filled(2, 2, JADE.at(2));
            walls.stamp(&spot, column - left - 1, row - top - 1);
        }
    }
    let [width, height] = [columns, rows].map(|tiles| tiles * PLAN_SCALE + 2 * PLAN_MARGIN);
    let frame = Picture::filled(width - 2, height - 2, WOOD.at(3)).boxed(INK);
    frame.with(&walls.scaled(PLAN_SCALE), PLAN_MARGIN, PLAN_MARGIN)
}
