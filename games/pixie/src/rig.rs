//! The Queen, her two chains and the head that hangs on them.
//!
//! The head is a rigid body. Each frame it flies free, and then any chain that is taut pulls on its
//! hook, which both moves the head and turns it. Whatever it was moved by becomes its speed. The
//! Queen's hands are closer together than the hooks, so a swing tilts it.

use crate::art::head::LINKS;
use crate::layers::BOSS;
use vblank_kit::prelude::*;

/// Her right hand from her centre, and the right hook's ring from the head's. The left mirror them.
pub const HAND: Vec2 = xy(12, 16);
pub const RING: Vec2 = xy(26, -22);
/// With the 14 pixels that it runs sideways, a chain of this length drops exactly 48.
const CHAIN_LENGTH: i32 = 50;
/// From the Queen to the head at rest.
pub const HANG: Vec2 = xy(0, 16 + 48 + 22);
const JOINTS: usize = 9;

const GRAVITY: Fx = fx(0.2);
const DRAG: Fx = fx(0.015);
/// Enough to stop a swing in one pass.
const STEADYING_DRAG: Fx = fx(0.09);
const SPIN_DRAG: Fx = fx(0.08);
/// The head's moment of inertia for a mass of 1, in square pixels.
const INERTIA: i32 = 700;
const MOST_TILT: Fx = fx(0.9);
const ANGLE_BITS_PER_RADIAN: i32 = 10_430;
const PASSES: i32 = 3;
/// The head's half width and its depth below its centre, by which it rests on the ground.
const FOOTPRINT: Vec2 = xy(44, 42);
/// The ground lifts it by no more than this in a frame, as when it comes up from the caves.
const MOST_LIFT: i32 = 5;
const MOST_SLACK: i32 = 22;
/// The share of its tilt that the ground takes from it in a frame.
const LEVELLING: Fx = fx(0.125);

/// How much of her speed the Queen can change in a frame, and how soon she slows for her goal.
const THRUST: Fx = fx(0.14);
const BRAKING_FRAMES: i32 = 16;

#[derive(Data, Default)]
pub struct Rig {
    pub queen: Motion,
    pub head: Motion,
    /// Clockwise, in radians.
    tilt: Fx,
    spin: Fx,
    chains: [Rope<JOINTS>; 2],
    /// The height of the ground under the head.
    pub floor: Fx,
    pub is_scraping: bool,
    /// She is holding the head still.
    pub is_steadied: bool,
}

/// A point on the right for chain 1, and its mirror image for chain 0.
#[cart]
fn on_side(point: Vec2, chain: usize) -> Vec2 {
    vec2(point.x * (chain as i32 * 2 - 1), point.y)
}

#[cart]
impl Rig {
    /// Puts the Queen here, with the head at rest.
    pub fn place(&mut self, pos: Vec2) {
        *self = Rig::default();
        self.queen.pos = pos;
        self.floor = pos.y + HANG.y + FOOTPRINT.y;
        self.head.pos = pos + HANG;
        for chain in 0..2 {
            self.chains[chain] = Rope::new(self.hand(chain), self.ring(chain), CHAIN_LENGTH);
        }
    }

    pub fn angle(&self) -> Angle {
        Angle::from_bits((self.tilt * ANGLE_BITS_PER_RADIAN).round() as u16)
    }

    /// Where a point of the head is.
    pub fn on_head(&self, point: Vec2) -> Vec2 {
        self.head.pos + point.rotated(self.angle())
    }

    fn hand(&self, chain: usize) -> Vec2 {
        self.queen.pos + on_side(HAND, chain)
    }

    fn ring(&self, chain: usize) -> Vec2 {
        self.on_head(on_side(RING, chain))
    }

    /// Steers the Queen for a frame. She goes no lower than lets the head drag.
    pub fn fly_to(&mut self, goal: Vec2, top_speed: Fx) {
        let goal = vec2(
            goal.x,
            goal.y.min(self.floor - FOOTPRINT.y - HANG.y + MOST_SLACK),
        );
        let wanted = ((goal - self.queen.pos) / BRAKING_FRAMES).limited(top_speed);
        self.queen.vel = self.queen.vel.toward(wanted, THRUST);
    }

    pub fn is_at_rest(&self) -> bool {
        self.queen.vel == Vec2::ZERO
            && self.head.pos.near(self.queen.pos + HANG, Fx::ONE)
            && self.head.vel.near(Vec2::ZERO, fx(0.06))
            && self.tilt.abs() < fx(0.02)
    }

    #[budget(40_000)]
    pub fn update(&mut self) {
        self.queen.advance();
        self.is_scraping = false;
        if self.is_at_rest() {
            // What is left of the swing would only flicker between two pixels.
            self.head = Motion::new(self.queen.pos + HANG, Vec2::ZERO);
            self.tilt = Fx::ZERO;
            self.spin = Fx::ZERO;
        } else {
            self.swing();
        }
        for chain in 0..2 {
            let (hand, ring) = (self.hand(chain), self.ring(chain));
            self.chains[chain].span(hand, ring);
        }
    }

    fn swing(&mut self) {
        let (pos_before, tilt_before) = (self.head.pos, self.tilt);
        let drag = if self.is_steadied {
            STEADYING_DRAG
        } else {
            DRAG
        };
        self.head.drag(drag);
        self.head.vel.y += GRAVITY;
        self.head.advance();
        self.tilt += self.spin - self.spin * SPIN_DRAG;
        for _ in 0..PASSES {
            self.pull_taut();
        }
        let lift = self.rest_on_floor();
        // The pulls are not exact, and a chain must never be seen to stretch.
        for chain in [0, 1, 0, 1] {
            let reach = self.ring(chain) - self.hand(chain);
            self.head.pos += reach.limited(CHAIN_LENGTH + 1) - reach;
        }
        self.head.vel = self.head.pos - pos_before;
        if lift > 0 {
            self.head.vel.y = self.head.vel.y.clamp(-1, 0);
        }
        self.spin = self.tilt - tilt_before;
    }

    /// Takes the head out of the ground, and gives how far that lifted it.
    fn rest_on_floor(&mut self) -> Fx {
        let along = self.angle().direction();
        let depth = FOOTPRINT.y * along.x + FOOTPRINT.x * along.y.abs();
        let sunk = self.head.pos.y + depth - self.floor;
        let lift = sunk.clamp(0, self.head.vel.y.max(0) + MOST_LIFT);
        self.head.pos.y -= lift;
        if lift > 0 {
            self.tilt -= self.tilt * LEVELLING;
        }
        self.is_scraping = lift > 0 && lift == sunk;
        lift
    }

    /// Both chains pull at once. If they took turns, the head would hang a little crooked.
    fn pull_taut(&mut self) {
        let (mut shift, mut turn) = (Vec2::ZERO, Fx::ZERO);
        for chain in 0..2 {
            let ring = self.ring(chain);
            let reach = self.hand(chain) - ring;
            let excess = reach.length() - CHAIN_LENGTH;
            if excess > 0 {
                let along = reach.normalized();
                let leverage = (ring - self.head.pos).perpendicular().dot(along);
                let pull = excess / (leverage * leverage / INERTIA + 1);
                shift += along * pull;
                turn += leverage * pull / INERTIA;
            }
        }
        self.head.pos += shift * fx(0.75);
        self.tilt = (self.tilt + turn * fx(0.75)).clamp(-MOST_TILT, MOST_TILT);
    }

    pub fn show_chains(&self) {
        for chain in &self.chains {
            let joints = chain.joints();
            // Links that are seen edge on lie over their neighbours, so they come second.
            for edge_on in 0..2 {
                for pair in 0..JOINTS / 2 {
                    let (from, to) = (joints[pair * 2 + edge_on], joints[pair * 2 + edge_on + 1]);
                    let style = BOSS.rotate(from.angle_to(to));
                    style.draw(LINKS.frame(edge_on), from.lerp(to, Fx::HALF));
                }
            }
        }
    }
}
