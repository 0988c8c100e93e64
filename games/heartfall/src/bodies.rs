//! Knocked-down sinsacks, which shots keep in the air for more hearts.

use crate::art::effects::GLITTER;
use crate::art::sinsacks::FIRST_FALLEN_FRAME;
use crate::fighter::Kind;
use crate::layers::ENEMIES;
use crate::sounds::JUGGLE;
use crate::world::World;
use vblank_kit::prelude::*;

const RADIUS: i32 = 15;
const GRAVITY: Fx = fx(0.06);
const TOP_SPEED: Fx = fx(2.4);
const WALLS: Rect = Rect::new(18, 16, 180, 400);
const KNOCK: Fx = fx(0.6);
/// The first hit lifts it this fast. Each lifts less, until none can keep it up.
const LIFT: Fx = fx(0.7);
const TIRING: Fx = fx(0.02);
const JUGGLE_POINTS: u32 = 50;

#[derive(Data, Clone, Copy)]
pub struct Body {
    kind: Kind,
    pub motion: Motion,
    juggles: i32,
}

#[cart]
impl Body {
    /// Thrown up, and away from whoever hit him.
    pub fn new(kind: Kind, pos: Vec2, attacker: Vec2) -> Body {
        let vel = vec2(away(pos, attacker), -LIFT);
        Body {
            kind,
            motion: Motion::new(pos, vel),
            juggles: 0,
        }
    }

    /// Says whether it is still in the field.
    fn update(&mut self, world: &mut World) -> bool {
        self.motion.fall(GRAVITY, TOP_SPEED);
        self.motion.advance();
        self.motion.bounce(WALLS);
        let pos = self.motion.pos;
        if world.strike(Circle::new(pos, RADIUS)) > 0 {
            let rise = (TIRING * self.juggles - LIFT).min(TOP_SPEED);
            self.motion.vel = vec2(away(pos, world.hero.pos), rise);
            self.juggles += 1;
            world.tally.juggles += 1;
            world.tally.earn(JUGGLE_POINTS);
            world.shed(pos, 1);
            world.effects.emit(
                pos,
                const {
                    Burst {
                        count: 1,
                        ..Burst::SPARKS
                    }
                },
                GLITTER,
            );
            JUGGLE.play_with(255, 0, self.juggles.min(48) / 4);
        }
        pos.y < 248
    }
}

#[cart]
fn away(pos: Vec2, attacker: Vec2) -> Fx {
    if pos.x < attacker.x { -KNOCK } else { KNOCK }
}

#[cart]
impl World {
    pub fn update_bodies(&mut self) {
        // Out of the world for a moment, so that each can change it.
        let mut bodies = self.bodies;
        bodies.retain(|body| body.update(self));
        self.bodies = bodies;
    }

    pub fn show_bodies(&self) {
        for body in &self.bodies {
            let image = body
                .kind
                .sheet()
                .frame(FIRST_FALLEN_FRAME + self.clock as usize / 8 % 2);
            ENEMIES
                .flip_x(body.motion.vel.x < 0)
                .draw(image, body.motion.pos);
        }
    }
}
