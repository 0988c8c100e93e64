//! Arrows, which can be jumped, ducked, blocked or struck out of the air, and the shogun's waves,
//! which run along the floor.

use crate::art::effects::{ARROW, WAVE};
use crate::blows::{Line, Outcome};
use crate::layers::IN_FRONT;
use crate::levels::terrain;
use crate::scale::TILE;
use crate::sounds::CLANG;
use crate::specks::{CHIP, ONE, PUFF, STAR};
use crate::world::World;
use vblank_kit::prelude::*;

pub const ARROW_SPEED: Fx = fx(3.0);
pub const WAVE_SPEED: Fx = fx(2.0);

#[derive(Data, Clone, Copy)]
pub struct Arrow {
    pub flight: Flight,
    pub damage: i32,
    pub is_wave: bool,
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
    if !arrow.is_wave && world.hero.blow().is_some_and(|blow| blow.hits(head)) {
        world.splash(pos, ONE, STAR);
        play(CLANG);
        false
    } else if terrain(pos.x.floor() / TILE, pos.y.floor() / TILE) == Terrain::Solid {
        world.splash(from, PUFF, CHIP);
        false
    } else {
        let is_low = arrow.is_wave || world.hero.is_low();
        let line = if is_low { Line::Low } else { Line::High };
        let source = pos + (from - pos) * 8;
        world.attack_hero(head, source, arrow.damage, line) == Outcome::Missed && world.sees(head)
    }
}

#[cart]
pub fn show(world: &World) {
    for arrow in &world.arrows {
        let (pos, angle) = (arrow.flight.pos, arrow.flight.angle);
        if arrow.is_wave {
            let crest = WAVE.tag("roll").at(world.clock);
            IN_FRONT.flip_x(angle.cos() < 0).draw(crest, pos);
        } else {
            IN_FRONT.rotate(angle).draw(ARROW, pos);
        }
    }
}
