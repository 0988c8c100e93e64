//! The plan of a maze, which is on the screen for as long as the hero is inside.

use crate::art::colors::RED;
use crate::levels::PLANS;
use crate::scale::TILE;
use crate::stage::Stage;
use vblank_kit::prelude::*;

/// Pixels of a plan to a tile, and round its edge.
pub const PLAN_SCALE: i32 = 2;
pub const PLAN_MARGIN: i32 = 3;
const PLAN: Style = Style::SCREEN.priority(6);

#[cart]
pub fn show_plan(stage: &Stage) {
    let hero = stage.world.hero.mover.rect.center();
    if let Some(maze) = stage.level().maze.filter(|maze| maze.contains(hero)) {
        let shrink = TILE / PLAN_SCALE;
        let corner = xy(314 - PLAN_MARGIN, 218 - PLAN_MARGIN) - maze.size / shrink;
        PLAN.draw(PLANS.frame(stage.number - 1), corner);
        let mark = Rect::around(corner + (hero - maze.pos) / shrink, xy(3, 4));
        PLAN.rect(mark, const { RED.at(2) });
    }
}
