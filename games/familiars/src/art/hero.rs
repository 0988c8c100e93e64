//! The hero: a red-haired swordswoman in a white tunic and a jade cape.

use super::colors::{EARTH, GOLD, INK, IVORY, JADE, RUBY, SKIN, STONE};
use super::magic::centered;
use vblank_kit::prelude::*;

asset!(pub HERO: Sheet = hero());
asset!(pub SLASH: Sheet = Frames::new().animation("swing", 50, poses(4, slash)).once());
asset!(pub BOLT: Image = bolt());
asset!(pub HEART: Sheet = Picture::grids(HEARTS, KEY));
asset!(pub PIP: Sheet = Picture::grids(PIPS, KEY));

const KEY: Legend = Legend::new()
    .color('#', INK)
    .color('s', STONE.at(2))
    .ramp("abcde", IVORY)
    .ramp("fghij", JADE)
    .ramp("klmno", SKIN)
    .ramp("01234", RUBY);

/// From the front, the right and behind.
const HEADS: &str = "
    .....000000..... ......000000.... .....000000.....
    ...0023332200... .00.0023332200.. ...0023332200...
    ..023433222210.. 03202334332220.. ..023433222210..
    .02333222222110. 0321h3322222220. .02333222222110.
    .0hiiiihhhhhgg0. 0210hiiiihhhhg0. .0hiiih00hhhgg0.
    .02212n221n2110. 0210222212nn210. .02222033021110.
    .021nnnn2nnnn10. 021022221nnnnk.. .02222032011110.
    .01nn#nnnn#nm10. 010.0221mnn#nk.. .01222032011110.
    .01nn#nnnn#nm10. 010.011mmnn#nnk. .01122022011110.
    .01mnnnnnnnmm10. .0..011lmnnnnk.. ..011102101110..
    ..0kmnnllnmmk0.. .....00klmnlmk.. ...0000210000...
    ....kkmmmmkk.... ........kkkkk... .......00.......";

const HEARTS: &str = "
    .000.000. .aaa.aaa.
    034202210 a###a###a
    033222210 a#######a
    022222210 a#######a
    .0222210. .a#####a.
    ..02210.. ..a###a..
    ...010... ...a#a...
    ....0.... ....a....";

const PIPS: &str = "
    .j. ...
    .j. ...
    iji .s.
    iji .s.
    hih .s.
    hih .s.
    .h. ...
    .g. ...";

#[derive(Clone, Copy, PartialEq)]
enum View {
    Front,
    Side,
    Back,
}

#[derive(Clone, Copy)]
struct Pose {
    /// Which foot leads, and by how much.
    stride: f64,
    /// How far she leans toward what she faces.
    lunge: f64,
    /// Her arms, in degrees from hanging down toward what she faces.
    sword_arm: f64,
    free_arm: f64,
    /// In a swing, the sword is part of `SLASH`.
    holds_sword: bool,
}

const STANDING: Pose = Pose {
    stride: 0.0,
    lunge: 0.0,
    sword_arm: 20.0,
    free_arm: -15.0,
    holds_sword: true,
};

fn walking(stride: f64) -> Pose {
    Pose {
        stride,
        sword_arm: 20.0 - 15.0 * stride,
        free_arm: -15.0 + 25.0 * stride,
        ..STANDING
    }
}

fn shooting(stride: f64) -> Pose {
    Pose {
        stride,
        lunge: 0.5,
        sword_arm: -30.0,
        free_arm: 95.0,
        holds_sword: true,
    }
}

/// A wind-up, the blow, its overshoot and a recovery.
fn swinging() -> [Pose; 4] {
    let pose = |lunge, sword_arm: f64| Pose {
        stride: 1.5,
        lunge,
        sword_arm,
        free_arm: -70.0,
        holds_sword: false,
    };
    let recovery = Pose {
        holds_sword: true,
        ..pose(1.0, 35.0)
    };
    [
        pose(-1.5, 160.0),
        pose(3.0, 95.0),
        pose(3.5, 45.0),
        recovery,
    ]
}

fn hero() -> Frames {
    let mut frames = Frames::new();
    for (view, walk, shoot, swing) in [
        (View::Front, "down", "shoot_down", "swing_down"),
        (View::Side, "right", "shoot_right", "swing_right"),
        (View::Back, "up", "shoot_up", "swing_up"),
    ] {
        let steps = [0.0, 1.0, 0.0, -1.0];
        frames = frames
            .animation(walk, 110, steps.map(|step| posed(view, walking(step))))
            .animation(shoot, 110, steps.map(|step| posed(view, shooting(step))))
            .animation(swing, 50, swinging().map(|pose| posed(view, pose)))
            .timed(&[50, 50, 100, 100])
            .once();
    }
    let tumble = [1, 2, 3, 0].map(|turns| tucked().quarter_turned(turns));
    frames
        .animation("tumble", 60, tumble)
        .still("fallen", posed(View::Front, STANDING).quarter_turned(3))
}

fn head(view: View) -> Picture {
    Picture::grids(HEADS, KEY).swap_remove(view as usize)
}

fn posed(view: View, pose: Pose) -> Picture {
    let figure = centered(56, |figure| {
        let bob = pose.stride.abs().min(1.0);
        let chest = match view {
            View::Front => Joint::at(0, bob + pose.lunge.round()),
            View::Side => Joint::at(pose.lunge.round(), bob),
            View::Back => Joint::at(0, bob - pose.lunge.round()),
        };
        if view != View::Back {
            cape(figure, view, chest, pose);
        }
        legs(figure, view, pose.stride);
        if view != View::Front {
            free_arm(figure, view, chest, pose);
        }
        let tunic = Shape::path("M-4 -4 H4 L4 2 L6 9 H-6 L-4 2 Z");
        figure.part(tunic.on(chest), Paint::round(IVORY).lighter());
        figure.mark(Shape::rect((-7, 3), 14, 2).on(chest), GOLD);
        if view == View::Back {
            cape(figure, view, chest, pose);
        }
        figure.part(Shape::ellipse(chest.go(0, -4), 6, 2), JADE);
        if view == View::Front {
            free_arm(figure, view, chest, pose);
        }
        figure.stamp(&head(view), chest.go(0, -11));
        sword_arm(figure, view, chest, pose);
    });
    // The dark edge parts her from whatever she stands in front of.
    figure.picture().boxed(INK).outlined(INK)
}

fn cape(figure: &mut Figure, view: View, chest: Joint, pose: Pose) {
    let flutter = pose.stride * 1.5;
    let corners = match view {
        View::Side => [
            (1.0, -5.0),
            (-4.0, -5.0),
            (-11.0 - flutter.abs(), 7.0 - pose.lunge * 2.0),
            (-3.0, 10.0),
        ],
        View::Front => [
            (5.0, -4.0),
            (-5.0, -4.0),
            (flutter - 9.0, 11.0),
            (flutter + 9.0, 11.0),
        ],
        View::Back => [
            (4.0, -4.0),
            (-4.0, -4.0),
            (flutter - 6.0, 6.0),
            (flutter + 6.0, 6.0),
        ],
    };
    figure.part(Shape::polygon(corners).on(chest), Paint::round(JADE));
}

fn legs(figure: &mut Figure, view: View, stride: f64) {
    for side in [-1.0, 1.0] {
        let foot = match view {
            View::Side => (side * (1.0 + 3.5 * stride), 15.0),
            _ => (
                side * (1.5 + stride.abs().max(1.0).powi(3)),
                14.5 + side * stride,
            ),
        };
        let leg = Shape::limb((side * 2.0, 8.0), 1.8, foot, 2.2);
        figure.part(leg, Paint::round(EARTH).lighter().lighter());
    }
}

/// Draws the arm on one side, and gives its hand.
fn arm(figure: &mut Figure, view: View, chest: Joint, side: f64, degrees: f64) -> Joint {
    let (shoulder, degrees) = match view {
        View::Side => (chest.go(0, -2), degrees),
        View::Front => (
            chest.go(5.0 * side, -2),
            side * (15.0 + degrees.abs() * 0.7),
        ),
        View::Back => (
            chest.go(-5.0 * side, -2),
            -side * (20.0 + degrees.abs() * 1.1),
        ),
    };
    let hand = shoulder.swing(degrees, 8);
    let sleeve = Shape::limb(shoulder, 2, hand, 1.6);
    figure.part(sleeve, Paint::round(IVORY).lighter().lined());
    figure.part(Shape::circle(hand, 2), Paint::flat(SKIN));
    hand
}

fn free_arm(figure: &mut Figure, view: View, chest: Joint, pose: Pose) {
    let hand = arm(figure, view, chest, 1.0, pose.free_arm);
    if pose.free_arm > 90.0 {
        figure.part(Shape::star(hand, 4, 2.5, 5.5), Paint::glow(JADE).lighter());
    }
}

fn sword_arm(figure: &mut Figure, view: View, chest: Joint, pose: Pose) {
    let hand = arm(figure, view, chest, -1.0, pose.sword_arm).point;
    if pose.holds_sword {
        let tilt = match view {
            View::Front => -25,
            View::Side => 55,
            View::Back => 25,
        };
        let hilt = Joint::at(hand.x, hand.y).turn(tilt);
        let blade = Shape::path("M-1.5 -2 V-13 L0 -16 L1.5 -13 V-2 Z");
        figure.part(blade.on(hilt), Paint::flat(IVORY).lighter().lighter());
        figure.part(Shape::rect((-3.5, -3), 7, 2).on(hilt), Paint::flat(GOLD));
    }
}

fn tucked() -> Picture {
    let figure = centered(28, |figure| {
        figure.part(Shape::circle((-1, 1), 9), Paint::round(JADE));
        figure.part(Shape::ellipse((2, 4), 6, 5), Paint::round(IVORY).lighter());
        figure.part(Shape::circle((7, 7), 3), Paint::round(EARTH).lighter());
        figure.stamp(&head(View::Side), (3, -4));
    });
    figure.picture().boxed(INK).outlined(INK)
}

/// The sword's sweep, toward the right.
fn slash(phase: f64) -> Figure {
    let mut figure = Figure::new(84, 84);
    let center = Joint::at(42, 42);
    let tip = pose_at(&[[-60.0], [25.0], [65.0], [75.0]], phase)[0];
    let smear = Shape::arc(center, 12, 38, -85.0 + 130.0 * phase * phase, tip - 8.0);
    let hollow = Shape::circle(center.go(-8.0 + 6.0 * phase, -3), 35);
    figure.part(smear.minus(hollow), Paint::glow(JADE).unoutlined());
    let hilt = center.turn(tip);
    let blade = Shape::path("M12 -2 H30 L36 0 L30 2 H12 Z");
    figure.part(blade.on(hilt), Paint::bevel(IVORY, 1).lighter());
    figure.part(Shape::rect((10, -4), 2.5, 8).on(hilt), GOLD);
    figure
}

fn bolt() -> Figure {
    let mut figure = Figure::new(20, 10);
    let dart = Shape::path("M1 5 L13 2 L19 5 L13 8 Z");
    figure.part(dart, Paint::glow(JADE).lighter());
    figure
}
