//! How each pet walks. All go only up, down, left and right, one leg of the walk at a time.

use super::{Action, BODY_SIZE, Pet, traces};
use crate::arena::ARENA;
use crate::audio;
use crate::element::Element;
use crate::world::World;
use vblank_kit::prelude::*;

/// Cinder creeps for this long, with arrows before it, and then springs.
const STALK_FRAMES: u32 = 44;
/// How far into a walk a furious pet surges.
const FURIOUS_SURGE_AGE: u32 = 100;
const TURNING_SPEED: Fx = fx(0.25);

#[derive(Data, Clone, Copy, Default, PartialEq)]
pub enum Heading {
    Right,
    #[default]
    Down,
    Left,
    Up,
}

/// Clockwise from the right, as angles go.
const HEADINGS: [Heading; 4] = [Heading::Right, Heading::Down, Heading::Left, Heading::Up];
pub const DIRECTIONS: [Vec2; 4] = [Vec2::RIGHT, Vec2::DOWN, Vec2::LEFT, Vec2::UP];

#[cart]
impl Heading {
    fn between(from: Vec2, to: Vec2) -> Heading {
        HEADINGS[from.angle_to(to).sector(4)]
    }

    fn turned(self, quarters: usize) -> Heading {
        HEADINGS[(self as usize + quarters) % 4]
    }
}

#[cart]
pub async fn walk(me: &mut Pet, world: &mut World, frames: u32) {
    me.begin(Action::Walk);
    traces::charge_rods(world);
    let mut leg_age = 0;
    for _ in 0..frames {
        if me.is_furious && me.age == FURIOUS_SURGE_AGE {
            world.surge(me.pos);
        }
        if leg_age == 0 {
            me.heading = choose_heading(me, world);
        }
        let speed = me.hastened(pace(me, world, leg_age));
        if !step(me, speed) {
            // A spring ends at the wall: one in another direction would come with no warning.
            if world.element == Element::Fire {
                leg_age = 0;
            }
            me.heading = Heading::between(me.pos, ARENA.center());
            step(me, speed.min(TURNING_SPEED));
        }
        let is_stalking = world.element == Element::Fire && leg_age < STALK_FRAMES;
        me.aim = if is_stalking {
            DIRECTIONS[me.heading as usize]
        } else {
            Vec2::ZERO
        };
        leg_age = (leg_age + 1) % leg_frames(world.element);
        frame().await;
    }
    me.aim = Vec2::ZERO;
}

#[cart]
fn leg_frames(element: Element) -> u32 {
    match element {
        Element::Water => 60,
        Element::Earth => 58,
        Element::Fire => 67,
        Element::Energy => 30,
    }
}

#[cart]
fn choose_heading(me: &Pet, world: &mut World) -> Heading {
    let at_hero = Heading::between(me.pos, world.hero.pos);
    match world.element {
        // Circles the pool, whatever the hero does.
        Element::Water => me.heading.turned(1),
        // Goes for her, or now and then to one side of her.
        Element::Earth | Element::Fire if world.dice.one_in(4) => {
            at_hero.turned(world.dice.pick(&[1, 3]))
        }
        Element::Earth | Element::Fire => at_hero,
        // Zigzags: every leg is at right angles to the last.
        Element::Energy => me.heading.turned(if world.dice.one_in(2) { 1 } else { 3 }),
    }
}

/// The speed in this frame of a leg.
#[cart]
fn pace(me: &Pet, world: &mut World, leg_age: u32) -> Fx {
    match world.element {
        // Surges and ebbs.
        Element::Water => fx(0.25) + Angle::turns(leg_age as i32, 120).sin(),
        // Plods, and shakes the floor.
        Element::Earth => {
            if me.age.is_multiple_of(19) {
                world.camera.shake(1, 6);
                play(audio::STOMP);
            }
            fx(0.625)
        }
        // Stalks, and then springs.
        Element::Fire if leg_age < STALK_FRAMES => fx(0.25),
        Element::Fire => {
            world.speck(me.pos + xy(0, 36));
            traces::scorch(me, world);
            fx(2.5)
        }
        Element::Energy => fx(1.125),
    }
}

/// Walks on until its hit box meets a wall, and says whether it could move at all.
#[cart]
fn step(me: &mut Pet, speed: Fx) -> bool {
    let floor = Rect::around(ARENA.center(), ARENA.size - BODY_SIZE);
    let before = me.pos;
    me.pos = floor.clamp(me.pos + DIRECTIONS[me.heading as usize] * speed);
    me.pos != before
}
