//! What flies at the foe: the hero's bolts, and whatever her sword sends its way.

use crate::arena::ARENA;
use vblank_kit::prelude::*;

const SPEED: i32 = 6;

#[derive(Data)]
pub struct Bolt {
    pub flight: Flight,
    pub damage: u32,
    look: Image,
}

#[cart]
impl Bolt {
    pub fn new(from: Vec2, foe: Vec2, damage: u32, look: Image) -> Bolt {
        Bolt {
            flight: Flight::aimed(from, foe, SPEED),
            damage,
            look,
        }
    }

    /// Says whether it is still in the arena.
    pub fn advance(&mut self) -> bool {
        self.flight.advance();
        ARENA.contains(self.flight.pos)
    }

    /// Whether the way that it has just come crosses a box.
    pub fn has_met(&self, hitbox: Rect) -> bool {
        Rect::around(self.flight.pos, Vec2::ZERO)
            .swept(-self.flight.vel())
            .hits(hitbox)
    }

    pub fn show(&self, style: Style) {
        style
            .rotate(self.flight.angle)
            .draw(self.look, self.flight.pos);
    }
}
