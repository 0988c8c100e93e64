//! Arrows, which can be jumped, ducked or struck out of the air.

use crate::art::effects::ARROW;
use crate::layers::IN_FRONT;
use crate::levels::terrain;
use crate::scale::TILE;
use crate::sounds::CLANG;
use crate::specks::{CHIP, ONE, PUFF, STAR};
use crate::world::World;
use vblank_kit::prelude::*;

pub const ARROW_SPEED: Fx = fx(3.0);

#[derive(Data, Clone, Copy)]
pub struct Arrow {
    pub flight: Flight,
    pub damage: i32,
}

#[cart]
pub fn update(world: &mut World) {
    let mut arrows = core::mem::take(&mut world.arrows);
    arrows.retain(|arrow| fly(arrow, world));
    world.arrows = arrows;
}

/// Says whether it flies on.
#[cart]
fn fly(arrow: &mut Arrow, world: &mut World) -> bool {
    let from = arrow.flight.pos;
    arrow.flight.advance();
    let pos = arrow.flight.pos;
    let head = Rect::around(pos, xy(6, 4));
    if world.hero.blow().is_some_and(|blow| blow.hits(head)) {
        world.splash(pos, ONE, STAR);
        play(CLANG);
        false
    } else if terrain(pos.x.floor() / TILE, pos.y.floor() / TILE) == Terrain::Solid {
        world.splash(from, PUFF, CHIP);
        false
    } else {
        !world.strike_hero(head, from, arrow.damage) && world.sees(head)
    }
}

#[cart]
pub fn show(world: &World) {
    for arrow in &world.arrows {
        IN_FRONT
            .rotate(arrow.flight.angle)
            .draw(ARROW, arrow.flight.pos);
    }
}
