//! One skeleton and one book of poses for every fighter from the student to the shogun.
//!
//! A pose faces right, with the floor at y = 0, and its bare head reaches y = -34.

use super::colors::LINEN;
use vblank_kit::prelude::*;

type Place = (f64, f64);

/// What the hands hold. A sword's angle is in degrees clockwise from upright.
#[derive(Clone, Copy, PartialEq)]
pub enum Grip {
    Sword(f64),
    DrawnBow,
    SpentBow,
}

/// The streak that a blow leaves: a slice of a ring.
#[derive(Clone, Copy)]
pub struct Smear {
    center: Place,
    radius: f64,
    degrees: (f64, f64),
}

#[derive(Clone, Copy)]
pub struct Pose {
    hip: Place,
    lean: f64,
    /// Far, then near.
    feet: [Place; 2],
    hands: [Place; 2],
    pub grip: Grip,
    smear: Option<Smear>,
    /// Where cloth is in its flutter, from -1 to 1.
    pub flutter: f64,
}

/// A limb's root, its knee or elbow, and its end.
pub type Limb = [Joint; 3];

/// Where a pose puts each joint.
pub struct Bones {
    pub hip: Joint,
    pub chest: Joint,
    pub head: Joint,
    /// Far, then near.
    pub legs: [Limb; 2],
    pub arms: [Limb; 2],
}

const fn pose(hip: Place, lean: f64, feet: [Place; 2], hands: [Place; 2]) -> Pose {
    Pose {
        hip,
        lean,
        feet,
        hands,
        grip: Grip::Sword(40.0),
        smear: None,
        flutter: 0.0,
    }
}

const PLANTED: [Place; 2] = [(5.0, -1.5), (-5.5, -1.5)];
const LUNGE: [Place; 2] = [(8.0, -1.5), (-8.0, -1.5)];

#[rustfmt::skip]
mod book {
    use super::{Grip, LUNGE, PLANTED, Pose, pose};
    //                                  hip          lean   feet                            hands
    pub const GUARD: Pose       = pose((-0.5, -13.5),  3.0, PLANTED,                        [(9.0, -22.0), (4.0, -18.5)]);
    pub const RISE: Pose        = pose(( 0.0, -15.0),  4.0, [(5.0, -9.0), (-3.0, -2.0)],    [(8.0, -29.0), (-7.0, -17.0)]).sword(-50.0);
    pub const FALL: Pose        = pose(( 0.0, -14.5),  8.0, [(5.0, -2.0), (-5.0, -6.0)],    [(11.0, -23.0), (-9.0, -25.0)]);
    pub const CROUCH: Pose      = pose((-3.0,  -5.0), 42.0, [(5.0, -1.5), (-6.0, -1.5)],    [(11.0, -9.0), (5.0, -3.0)]);
    pub const WIND_UP: Pose     = pose((-2.5, -12.5), -12.0, PLANTED,                       [(5.0, -22.0), (-10.0, -19.0)]);
    pub const PUNCH: Pose       = pose(( 3.0, -12.0), 18.0, LUNGE,                          [(3.0, -16.0), (19.5, -21.0)]);
    pub const CHAMBER: Pose     = pose(( 0.0, -14.0), -8.0, [(-1.0, -1.5), (5.0, -10.0)],   [(6.0, -23.0), (-5.0, -19.0)]);
    pub const KICK: Pose        = pose(( 5.0, -15.0), -32.0, [(2.0, -1.5), (21.0, -21.0)],  [(6.0, -24.0), (-9.0, -18.0)]);
    pub const SWEEP: Pose       = pose(( 2.0,  -5.0), -14.0, [(-2.0, -1.5), (19.0, -2.5)],  [(6.0, -13.0), (-9.0, -3.0)]);
    pub const BACK_SWEEP: Pose  = pose((-2.0,  -5.0), 40.0, [(3.0, -1.5), (-19.0, -2.5)],   [(10.0, -3.0), (3.0, -3.0)]);
    pub const FLYING_KICK: Pose = pose(( 3.0, -13.0), -28.0, [(2.0, -6.0), (19.0, -9.0)],   [(7.0, -22.0), (-11.0, -21.0)]);
    pub const REEL: Pose        = pose((-1.0, -13.0), -26.0, [(6.0, -3.0), (-3.0, -1.5)],   [(5.0, -25.0), (2.0, -17.0)]).sword(-15.0);
    pub const DOWN: Pose        = pose(( 2.0,  -4.5), -80.0, [(14.0, -6.0), (15.0, -2.0)],  [(-2.0, -14.0), (0.0, -3.0)]).sword(80.0);
    pub const UPRIGHT: Pose     = pose(( 0.0, -14.5),  0.0, [(2.0, -1.5), (-1.5, -1.5)],    [(6.0, -20.0), (5.0, -20.0)]);
    pub const BOW: Pose         = pose((-2.0, -14.5), 48.0, [(2.0, -1.5), (-1.5, -1.5)],    [(8.0, -14.0), (7.0, -14.0)]);
    pub const ON_GUARD: Pose    = pose((-0.5, -13.5),  3.0, PLANTED,                        [(8.0, -17.0), (6.0, -15.0)]);
    pub const RAISE: Pose       = pose((-2.0, -13.0), -10.0, PLANTED,                       [(-10.5, -26.0), (-11.5, -23.5)]).sword(-22.0);
    pub const CUT: Pose         = pose(( 2.0, -11.5), 22.0, LUNGE,                          [(14.0, -16.0), (12.0, -16.0)]).sword(108.0);
    pub const DRAW_BACK: Pose   = pose((-3.0,  -9.5), 14.0, LUNGE,                          [(-5.0, -11.0), (-6.0, -11.0)]).sword(-104.0);
    pub const LOW_CUT: Pose     = pose(( 2.0,  -8.0), 36.0, LUNGE,                          [(14.0, -8.0), (12.0, -8.0)]).sword(98.0);
    pub const SPENT: Pose       = pose(( 0.0, -10.5), 30.0, LUNGE,                          [(11.0, -11.0), (9.0, -12.0)]).sword(124.0);
    pub const BLOCK: Pose       = pose((-2.0, -12.5), -6.0, LUNGE,                          [(9.0, -30.0), (8.0, -25.0)]).sword(12.0);
    pub const LOW_BLOCK: Pose   = pose((-3.0,  -6.0), 14.0, LUNGE,                          [(10.0, -12.0), (9.0, -6.0)]).sword(118.0);
    pub const AIM: Pose         = pose((-1.0, -13.5), -3.0, PLANTED,                        [(11.0, -24.0), (-2.0, -24.0)]).holding(Grip::DrawnBow);
    pub const LOOSE: Pose       = pose((-1.5, -13.5), -6.0, PLANTED,                        [(11.0, -24.0), (-10.0, -25.0)]).holding(Grip::SpentBow);
}
pub use book::*;

impl Pose {
    const fn holding(self, grip: Grip) -> Pose {
        Pose { grip, ..self }
    }

    const fn sword(self, degrees: f64) -> Pose {
        self.holding(Grip::Sword(degrees))
    }

    pub fn smeared(self, center: Place, radius: f64, degrees: (f64, f64)) -> Pose {
        let smear = Some(Smear {
            center,
            radius,
            degrees,
        });
        Pose { smear, ..self }
    }

    /// The same pose, bobbing as `phase` goes from 0 to 1.
    pub fn breathing(mut self, phase: f64) -> Pose {
        let sink = (1.0 - wave(phase + 0.25)) * 0.55;
        self.hip.1 += sink;
        self.hands = self.hands.map(|(x, y)| (x, y + sink * 1.3));
        self.flutter = wave(phase);
        self
    }

    pub fn running(phase: f64) -> Pose {
        let foot = |phase: f64| {
            let lift = wave(phase + 0.32).max(0.0) * 6.0;
            (wave(phase) * 8.5 - 1.0, -1.5 - lift)
        };
        let hand = |phase: f64| (3.0 + wave(phase) * 7.0, -18.0 - wave(phase).abs() * 2.0);
        let hip = (0.0, -13.5 - wave(phase).abs());
        let feet = [foot(phase), foot(phase + 0.5)];
        Pose {
            flutter: wave(phase * 2.0),
            ..pose(hip, 16.0, feet, [hand(phase + 0.5), hand(phase)])
        }
    }

    /// A run with both hands on a sword.
    pub fn charging(phase: f64) -> Pose {
        let hands = [(9.0, -17.0), (7.0, -15.0)];
        Pose {
            hands,
            ..Pose::running(phase).sword(55.0)
        }
    }

    pub fn bones(&self) -> Bones {
        let hip = Joint::at(self.hip.0, self.hip.1).turn(self.lean);
        let chest = hip.go(0, -8);
        let limb = |root: Joint, (x, y): Place, bone: f64| {
            [root, root.bend_to((x, y), bone), Joint::at(x, y)]
        };
        Bones {
            hip,
            chest,
            head: chest.go(0.6, -7.4).turn(-self.lean * 0.6),
            legs: [0, 1].map(|n| limb(hip.go([1.2, -1.2][n], 0), self.feet[n], 6.8)),
            arms: [0, 1].map(|n| limb(chest.go([2.2, -1.6][n], -0.4), self.hands[n], -5.2)),
        }
    }

    /// Draws the smear, and then brings the figure to `scale` with its feet at the bottom middle.
    pub fn render(&self, scale: f64, dress: impl FnOnce(&mut Figure, &Bones)) -> Picture {
        let (half, height) = ((scale * 36.0) as i32 + 4, (scale * 54.0) as i32);
        let mut figure = Figure::new(half * 2, height);
        if let Some(smear) = self.smear {
            let (from, to) = smear.degrees;
            let ring = Shape::arc(smear.center, 1, smear.radius, from, to);
            let hollow = Joint::at(smear.center.0, smear.center.1).turn(from);
            let crescent = ring.minus(Shape::circle(hollow.go(2.5, -3), smear.radius - 2.5));
            figure.part(crescent, Paint::from(LINEN.at(3)).unoutlined());
        }
        dress(&mut figure, &self.bones());
        figure.warp(|point| point * scale + Point::new(half, height - 1));
        figure.picture()
    }
}

/// Both bones of a limb, `radii` thick at its three joints, stopping `short` of its end.
pub fn sleeve([root, middle, end]: Limb, radii: [f64; 3], short: f64) -> Shape {
    let cuff = end.point + (middle.point - end.point) * short;
    Shape::limb(root, radii[0], middle, radii[1])
        .plus(Shape::limb(middle, radii[1], cuff, radii[2]))
}

/// Limb 0 is on the far side, in shadow.
pub fn on_side(side: usize, paint: Paint) -> Paint {
    if side == 0 { paint.darker() } else { paint }
}
