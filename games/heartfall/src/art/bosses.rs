//! The triangular sinsack, and Zanmu.

use super::colors::*;
use super::flame_shape;
use super::sinsacks::Costume;
use vblank_kit::prelude::*;

asset!(pub PYRAMID: Sheet = Frames::new().animation("hover", 120, poses(4, pyramid)));
asset!(pub ZANMU: Sheet = Frames::new()
    .animation("level", 130, poses(4, |phase| zanmu(0.0, RESTING, phase)))
    .animation("left", 130, poses(4, |phase| zanmu(-11.0, RESTING, phase)))
    .animation("right", 130, poses(4, |phase| zanmu(11.0, RESTING, phase)))
    .animation("summon", 90, poses(4, summoning))
    .animation("hurl", 90, poses(4, |phase| zanmu(6.0, HURLING, phase)))
    .animation("gather", 90, poses(4, gathering))
    .animation("release", 90, poses(4, releasing)));
asset!(pub TRIANGLE_SEAL: Image = seal(3, GOLD.at(1)));
asset!(pub LOTUS_SEAL: Image = seal(8, RED.at(1)));

fn pyramid(phase: f64) -> Figure {
    let mut figure = Figure::new(47, 56);
    let flex = wave(phase);
    let leg = Shape::limb((19, 42), 3.8, (16.0, 50.0 + flex), 2.8);
    figure.part(leg.symmetric(23.5), BRAWN);
    figure.part(Shape::rect((19, 40), 9, 9), Paint::bevel(GOLD, 1));
    let arm = Shape::all([
        Shape::limb((16, 27), 4, (7, 24), 3.3),
        Shape::limb((7, 24), 3, (7.0, 15.0 + flex), 2.5),
        Shape::circle((7.0, 14.0 + flex), 3.4),
    ]);
    figure.part(arm.symmetric(23.5), BRAWN);
    let sack = Shape::polygon([(23.5, 2.0), (44.0, 42.0), (3.0, 42.0)]);
    figure.part(sack, Paint::bevel(LINEN, 2).lined());
    figure.mark(Shape::rect((0, 0), 47, 15), GOLD);
    figure.mark(Shape::rect((0, 36), 47, 3), BLUE);
    figure.mark(Shape::rect((0, 39), 47, 3), GOLD);
    figure.shade(
        Shape::polygon([(23.5, 2.0), (44.0, 42.0), (36.0, 42.0)]),
        -1,
    );
    figure.stamp(&Costume::Plain.character(), (22.5, 27.5));
    figure
}

const FACE: Legend = Legend::new()
    .color('#', INK)
    .color('W', Color::WHITE)
    .color('r', RED.at(1))
    .color('R', RED.at(2))
    .color('u', SKIN.at(0));

const SMIRK: &str = "
    ####..####
    WrW....WrW
    WRr....rRW
    ..........
    ......u...
    ....uu....";

/// Where her hands are, left and right as we see them.
type Hands = [(f64, f64); 2];

const RESTING: Hands = [(8.5, 27.0), (35.5, 27.0)];
const SUMMONING: Hands = [(19.0, 31.0), (36.0, 12.0)];
const HURLING: Hands = [(8.0, 17.0), (24.0, 42.0)];
const GATHERING: Hands = [(15.5, 34.0), (28.5, 34.0)];
const RELEASING: Hands = [(8.5, 14.0), (35.5, 14.0)];

fn summoning(phase: f64) -> Figure {
    let mut figure = zanmu(0.0, SUMMONING, phase);
    figure.part(Shape::rect((35, 9), 2, 28), Paint::flat(RED).lighter());
    let blade = Shape::path("M36 0 L39 7 L36 11 L33 7 Z");
    figure.part(blade, Paint::flat(LINEN).lighter());
    figure.part(Shape::circle((36, 15), 2), Paint::flat(SKIN));
    figure
}

/// A ball of light throbs between her hands.
fn gathering(phase: f64) -> Figure {
    let mut figure = zanmu(0.0, GATHERING, phase);
    let ball = Shape::circle((22, 32), 4.6 + wave(phase) * 0.8);
    figure.part(ball, Paint::glow(GLOW_VIOLET));
    figure
}

/// With a flame in each hand.
fn releasing(phase: f64) -> Figure {
    let mut figure = zanmu(0.0, RELEASING, phase);
    let flames = RELEASING.map(|(x, y)| flame_shape((x, y - 3.0), 2.6, 8.0, phase));
    figure.part(Shape::all(flames), Paint::glow(GLOW_VIOLET));
    figure
}

/// A wide sleeve that hangs from the arm, with a gold cuff.
fn arm(figure: &mut Figure, shoulder: (f64, f64), hand: (f64, f64), drift: f64) {
    let hem = (hand.0, (hand.1 + 10.0).min(44.0) + drift);
    let armpit = (shoulder.0, shoulder.1 + 8.0);
    let cloth = Shape::polygon([shoulder, hand, hem, armpit]);
    let sleeve = cloth.plus(Shape::limb(shoulder, 2.4, hand, 2));
    figure.part(sleeve, Paint::round(JADE).lined());
    figure.mark(Shape::limb(hand, 2.4, hem, 1.6), GOLD);
}

/// She sits cross-legged in the air. `lean` is in degrees.
fn zanmu(lean: f64, hands: Hands, phase: f64) -> Figure {
    let mut figure = Figure::new(44, 52);
    let drift = wave(phase);
    let mane = [
        (22.0, 6.0),
        (12.0, 11.0),
        (10.0, 24.0),
        (8.0 + drift, 36.0),
        (22.0, 34.0),
    ];
    figure.part(Shape::blob(mane).symmetric(22), RAVEN);
    let knee = Shape::limb((19, 39), 5, (12, 42), 4).plus(Shape::limb((12, 43), 3, (24, 45), 2.5));
    figure.part(knee.symmetric(22), RED);
    figure.part(
        Shape::ellipse((17, 47), 2.6, 1.6).symmetric(22),
        Paint::flat(SKIN),
    );
    figure.part(
        Shape::path("M22 22 L16 24 L15 39 H22 Z").symmetric(22),
        JADE,
    );
    figure.mark(Shape::rect((10, 34), 24, 3), GOLD);
    figure.mark(Shape::path("M18 22 L22 30 L26 22 Z"), LINEN);
    for (shoulder, hand) in [(16.5, 25.5), (27.5, 25.5)].into_iter().zip(hands) {
        arm(&mut figure, shoulder, hand, drift);
    }
    figure.part(
        Shape::ellipse((22, 16.5), 7.5, 7),
        Paint::flat(SKIN).lighter(),
    );
    figure.stamp(&Picture::grid(SMIRK, FACE), (22, 19));
    let fringe = "M22 6 Q12 6 13 18 L14 26 L16 15 L19 12 L20 15 L22 12 Z";
    figure.part(
        Shape::path(fringe).symmetric(22),
        Paint::shiny(RAVEN).shadowless(),
    );
    let horn = Shape::stroke([(17, 9), (14, 6), (14, 2)], 2, 0.6);
    figure.part(horn.symmetric(22), Paint::flat(GOLD).lighter());
    for hand in hands {
        figure.part(Shape::circle(hand, 2), Paint::flat(SKIN).lighter());
    }
    figure.turn((22, 26), lean);
    figure
}

/// The ring that turns behind a boss, with a star of `tips` in it.
fn seal(tips: i32, color: Color) -> Picture {
    let mut picture = Picture::new(88, 88);
    let center = Joint::at(44, 44);
    for radius in [42, 37] {
        let ring =
            Shape::circle(center, radius).minus(Shape::circle(center, f64::from(radius) - 1.3));
        picture.fill(ring, color);
    }
    let tip = |n: i32| {
        center
            .turn(f64::from(n) * 360.0 / f64::from(tips))
            .go(0, -36)
    };
    for n in 0..tips {
        picture.fill(
            Shape::limb(tip(n), 0.7, tip(n + (tips - 1) / 2), 0.7),
            color,
        );
        picture.fill(Shape::circle(tip(n).go(0, -3), 3), color);
    }
    picture
}
