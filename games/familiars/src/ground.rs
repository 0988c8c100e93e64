//! What a fight leaves on the floor: a current, fallen rocks and lightning rods.

use crate::arena::ARENA;
use crate::art::perils::{LIVE_ROD, RIPPLE, ROCK, ROD};
use vblank_kit::prelude::*;

const CURRENT_SPEED: Fx = fx(0.5);
const PROP_RADIUS: i32 = 10;
const MOST_PROPS: usize = 4;
const RIPPLES: i32 = 28;

#[derive(Data, Clone, Copy, PartialEq)]
pub enum Fixture {
    Rock,
    Rod,
}

/// It stands in the hero's way, until her sword sends it at the foe.
#[derive(Data, Clone, Copy)]
pub struct Prop {
    kind: Fixture,
    pub pos: Vec2,
}

#[cart]
impl Prop {
    pub fn body(&self) -> Circle {
        Circle::new(self.pos, PROP_RADIUS)
    }

    pub fn image(&self) -> Image {
        match self.kind {
            Fixture::Rock => ROCK,
            Fixture::Rod => ROD,
        }
    }
}

#[derive(Data, Default)]
pub struct Ground {
    /// How far the water carries the hero in a frame.
    current: Vec2,
    /// How far it has carried the ripples, within one arena's size.
    drifted: Vec2,
    pub props: Pool<Prop, MOST_PROPS>,
}

#[cart]
impl Ground {
    pub fn flood(&mut self, way: Vec2) {
        self.current = way * CURRENT_SPEED;
    }

    /// The oldest gives way if there are too many.
    pub fn plant(&mut self, kind: Fixture, pos: Vec2) {
        if self.props.is_full() {
            self.props.remove(0);
        }
        self.props.push(Prop { kind, pos });
    }

    pub fn update(&mut self) {
        let drifted = self.drifted + self.current * 2 + ARENA.size;
        self.drifted = vec2(drifted.x % ARENA.size.x, drifted.y % ARENA.size.y);
    }

    /// How far it moves someone who stands on it.
    pub fn shove(&self, body: Circle) -> Vec2 {
        let mut by = self.current;
        for prop in &self.props {
            by += body.push_out(prop.body()).unwrap_or(Vec2::ZERO);
        }
        by
    }

    pub fn show(&self, is_arcing: bool) {
        if self.current != Vec2::ZERO {
            let water = Style::WORLD.clip(ARENA).rotate(self.current.angle());
            for i in 0..RIPPLES {
                let at = self.drifted + xy(i * 113, i * 51);
                let wrapped = vec2(at.x % ARENA.size.x, at.y % ARENA.size.y);
                water.draw(RIPPLE, ARENA.pos + wrapped);
            }
        }
        for prop in &self.props {
            let is_live = is_arcing && prop.kind == Fixture::Rod;
            let image = if is_live { LIVE_ROD } else { prop.image() };
            // In front of a pet, which would hide it.
            Style::WORLD.priority(3).draw(image, prop.pos);
        }
    }
}
