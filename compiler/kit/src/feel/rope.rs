//! Ropes and chains.
//!
//! Links that pass a heavy load along stretch like elastic unless they are solved hundreds of times
//! a frame. So the load hangs straight from the anchor, as a [`Weight`], and the links carry only
//! themselves between the two ends.

use super::Weight;
use crate::math::{Fx, Scalar, Vec2, fx};
use crate::{Data, cart};

/// A rope or chain of `N` joints, both ends included.
///
/// However it is thrown about, no link is more than 5% too long, unless its ends are held further
/// apart than it can reach. Left alone, it comes to a dead stop.
#[derive(Data, Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rope<const N: usize> {
    /// What [`hang`](Self::hang) hangs on the far end. Its gravity pulls the links too.
    pub weight: Weight,
    /// The length from end to end. Change it to reel the rope in or out.
    pub length: Fx,
    joints: [Vec2; N],
    /// The joints as they are simulated, which may be more stretched than those that are shown.
    loose: [Vec2; N],
    loose_before: [Vec2; N],
    /// For how many frames no joint has moved to speak of.
    calm_frames: u32,
    /// The length when it was last moved, so that reeling wakes it.
    length_before: Fx,
}

/// The share of its speed that a joint keeps from one frame to the next.
const MOMENTUM: Fx = fx(0.94);
/// How many times a frame each link is pulled back to length.
const PASSES: i32 = 4;
const MOST_STRETCH: Fx = fx(1.04);
const CALM_SPEED: Fx = fx(1.0 / 32.0);
/// Longer than a swinging rope lingers at the top of its swing.
const FRAMES_TO_SLEEP: u32 = 30;

impl<const N: usize> Default for Rope<N> {
    fn default() -> Self {
        Rope::new(Vec2::ZERO, Vec2::ZERO, 0)
    }
}

#[cart]
impl<const N: usize> Rope<N> {
    /// A rope of this length, at rest in a straight line from `anchor` to `end`.
    pub fn new(anchor: Vec2, end: Vec2, length: impl Scalar) -> Rope<N> {
        let mut joints = [anchor; N];
        for (index, joint) in joints.iter_mut().enumerate() {
            *joint = anchor.lerp(end, Fx::ratio(index as i32, Rope::<N>::links()));
        }
        Rope {
            weight: Weight::new(end),
            length: length.to_fx(),
            joints,
            loose: joints,
            loose_before: joints,
            calm_frames: 0,
            length_before: Fx::ZERO,
        }
    }

    /// Where the joints are, from the anchor to the far end.
    #[inline(always)]
    pub fn joints(&self) -> &[Vec2; N] {
        &self.joints
    }

    /// Where the far end is.
    #[inline(always)]
    pub fn end(&self) -> Vec2 {
        self.joints[N - 1]
    }

    /// Moves on by a frame, with one end at `anchor` and the weight swinging on the other.
    pub fn hang(&mut self, anchor: Vec2) {
        self.weight.swing(anchor, self.length);
        self.span(anchor, self.weight.pos);
    }

    /// Moves on by a frame, with both ends held.
    pub fn span(&mut self, anchor: Vec2, end: Vec2) {
        if anchor != self.joints[0] || end != self.end() || self.length != self.length_before {
            self.calm_frames = 0;
        }
        if self.calm_frames >= FRAMES_TO_SLEEP {
            return;
        }
        self.length_before = self.length;
        self.coast();
        self.loose[0] = anchor;
        self.loose[N - 1] = end;
        let link = self.length / Rope::<N>::links();
        for pass in 0..PASSES {
            for step in 0..N - 1 {
                // There and back, so that a tug on either end travels the whole way.
                self.tighten(if pass % 2 == 0 { step } else { N - 2 - step }, link);
            }
        }
        self.straighten(link * MOST_STRETCH);

        let mut calm = true;
        for (now, before) in self.loose.iter().zip(self.loose_before.iter()) {
            calm &= now.near(*before, CALM_SPEED);
        }
        self.calm_frames = if calm { self.calm_frames + 1 } else { 0 };
    }

    #[inline(always)]
    fn links() -> i32 {
        const {
            assert!(N >= 2, "a rope needs two joints at least: its ends");
            N as i32 - 1
        }
    }

    fn coast(&mut self) {
        for (now, before) in self.loose.iter_mut().zip(self.loose_before.iter_mut()) {
            let vel = (*now - *before) * MOMENTUM;
            *before = *now;
            *now += vel + Vec2::new(Fx::ZERO, self.weight.gravity);
        }
    }

    /// Draws two neighbours together if they are more than `link` apart. The ends stay put.
    fn tighten(&mut self, first: usize, link: Fx) {
        let gap = self.loose[first + 1] - self.loose[first];
        let length = gap.length();
        if length <= link.max(0) {
            return;
        }
        let (first_is_free, second_is_free) = (first > 0, first + 2 < N);
        let share = if first_is_free && second_is_free {
            Fx::HALF
        } else {
            Fx::ONE
        };
        let pull = gap * ((length - link) / length * share);
        if first_is_free {
            self.loose[first] += pull;
        }
        if second_is_free {
            self.loose[first + 1] -= pull;
        }
    }

    /// Shows the rope drawn toward the straight line between its ends, until no link is longer than
    /// `most`. Length is convex, so a blend of two shapes has no link longer than the same blend of
    /// their longest links. Fed back into the simulation, this would keep it trembling.
    fn straighten(&mut self, most: Fx) {
        let mut longest = Fx::ZERO;
        for first in 0..N - 1 {
            longest = longest.max(self.loose[first].distance(self.loose[first + 1]));
        }
        let anchor = self.loose[0];
        let step = (self.loose[N - 1] - anchor) / Rope::<N>::links();
        let straight = step.length();
        let allowed = most.max(straight);
        self.joints = self.loose;
        if longest > allowed {
            let kept = (allowed - straight) / (longest - straight);
            for index in 1..N - 1 {
                let on_line = anchor + step * index as i32;
                self.joints[index] = on_line.lerp(self.loose[index], kept);
            }
        }
    }
}
