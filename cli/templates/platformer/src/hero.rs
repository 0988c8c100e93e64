//! How the hero runs and jumps. Speeds are in pixels a frame.

use crate::art::{HERO, HOP};
use crate::level::{self, GRID, GROUND};
use vblank_kit::prelude::*;

const SIZE: Vec2 = xy(8, 18);
const RUN_SPEED: Fx = fx(2.0);
const GRIP: Fx = fx(0.2);
const JUMP_SPEED: Fx = fx(5.0);
/// Holding the button makes a jump higher.
const GRAVITY_HELD: Fx = fx(0.22);
const GRAVITY: Fx = fx(0.42);
/// A jump still counts this many frames after leaving a ledge, or before landing.
const GRACE_FRAMES: u8 = 6;

#[derive(Data, Clone, Copy, Default)]
pub struct Hero {
    pub body: Mover,
    /// The frames for which nothing can hurt him.
    pub safe_for: u8,
    faces_left: bool,
    may_jump_for: u8,
    wants_to_jump_for: u8,
    age: u32,
}

#[cart]
impl Hero {
    pub fn new(feet: Vec2) -> Hero {
        let mut body = Mover::new(Rect::standing(feet, SIZE));
        body.contacts.ground = true;
        Hero { body, ..Hero::default() }
    }

    pub fn feet(&self) -> Vec2 {
        self.body.rect.feet()
    }

    pub fn update(&mut self, pad: Pad) {
        let grace = |starts, left: u8| if starts { GRACE_FRAMES } else { left.saturating_sub(1) };
        self.may_jump_for = grace(self.body.contacts.ground, self.may_jump_for);
        self.wants_to_jump_for = grace(pad.pressed(Button::A), self.wants_to_jump_for);
        if self.may_jump_for > 0 && self.wants_to_jump_for > 0 {
            (self.may_jump_for, self.wants_to_jump_for) = (0, 0);
            self.body.vel.y = -JUMP_SPEED;
            play(HOP);
        }
        let vel = &mut self.body.vel;
        vel.x = vel.x.toward(RUN_SPEED * pad.horizontal(), GRIP);
        vel.y += if vel.y < 0 && pad.held(Button::A) { GRAVITY_HELD } else { GRAVITY };
        self.body.drop_through = pad.held(Button::Down);
        self.body.advance_on_slopes(GRID, &[], level::terrain, level::slope);

        if pad.horizontal() != 0 {
            self.faces_left = pad.horizontal() < 0;
        }
        self.safe_for = self.safe_for.saturating_sub(1);
        self.age += 1;
    }

    pub fn bounce(&mut self) {
        self.body.vel.y = -JUMP_SPEED;
    }

    pub fn is_on_thorns(&self) -> bool {
        let (column, row) = GRID.tile_at(self.feet() - xy(0, 1));
        self.body.contacts.ground && level::has_thorns(column, row)
    }

    pub fn has_fallen(&self) -> bool {
        self.body.rect.top() > GROUND.size().y
    }

    pub fn show(&self, style: Style) {
        let pose = if !self.body.contacts.ground {
            HERO.tag("jump")
        } else if self.body.vel.x != 0 {
            HERO.tag("run")
        } else {
            HERO.tag("stand")
        };
        if self.safe_for % 8 < 4 {
            style.flip_x(self.faces_left).draw(pose.at(self.age), self.feet());
        }
    }
}
