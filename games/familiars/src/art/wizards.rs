//! The four wizards, who share a robe and differ in build, headgear and staff.

use super::colors::*;
use vblank_kit::prelude::*;

asset!(pub WATER_WIZARD: Sheet = sheet(WATER, FOAM, 10, sea_witch));
asset!(pub EARTH_WIZARD: Sheet = sheet(EARTH, JADE, 14, druid));
asset!(pub FIRE_WIZARD: Sheet = sheet(FUR, FLAME, 11, pyromancer));
asset!(pub ENERGY_WIZARD: Sheet = sheet(STORM, VOLT, 9, storm_caller));

const FACE: Legend = Legend::new().color('#', INK).color('o', Color::WHITE);
const GLARING: &str = "
    ##......##
    .###..###.
    .oo#..#oo.
    ..o#..#o..";
const DAZED: &str = "
    .#.#..#.#.
    ..#....#..
    .#.#..#.#.";

/// Draws a head and what is on it, round a joint.
type Head = fn(&mut Figure, Joint);

fn sheet(robe: Ramp, magic: Ramp, girth: i32, head: Head) -> Frames {
    let pose = |phase: f64, raise: f64, slump: f64| {
        let mut figure = Figure::new(64, 80);
        let chest = Joint::at(32, 42.0 + wave(phase) + 7.0 * slump.max(0.0)).turn(14.0 * slump);
        gown(&mut figure, chest, robe, girth, wave(phase + 0.25) * 2.0);
        let hand = chest.go(-girth - 5, 4.0 - 11.0 * raise);
        let free_hand = chest.go(girth + 4, 7.0 - 13.0 * raise);
        for (side, hand) in [(-1, hand), (1, free_hand)] {
            let sleeve = Shape::limb(chest.go(5 * side, -2), 3, hand.go(-2 * side, 1), 4.2);
            figure.part(sleeve, Paint::round(robe).lined());
        }
        head(&mut figure, chest.go(0, -10));
        let eyes = if slump == 0.0 { GLARING } else { DAZED };
        figure.stamp(&Picture::grid(eyes, FACE), chest.go(0, -10));
        figure.part(Shape::limb(hand.go(0, -14), 1.3, hand.go(0, 17), 1), HIDE);
        figure.part(Shape::arc(hand.go(0, -18), 4, 6, -20, 200), GOLD);
        let orb = Shape::circle(hand.go(0, -19), 3.6 + raise * (1.5 + wave(phase + 0.25)));
        figure.part(orb, Paint::glow(magic).lighter());
        figure.part(
            Shape::circle(hand, 2.2).plus(Shape::circle(free_hand, 2.2)),
            SKIN,
        );
        figure
    };
    Frames::new()
        .animation("float", 160, poses(4, |phase| pose(phase, 0.0, 0.0)))
        .animation("cast", 100, poses(2, |phase| pose(phase, 1.0, 0.0)))
        .still("hurt", pose(0.0, 0.6, -0.5))
        .still("beaten", pose(0.0, -0.2, 1.0))
}

fn gown(figure: &mut Figure, chest: Joint, robe: Ramp, girth: i32, sway: f64) {
    let hem = f64::from(girth + 2);
    let corners = [
        (-6.0, -6.0),
        (6.0, -6.0),
        (hem + sway, 19.0),
        (sway, 22.0),
        (sway - hem, 19.0),
    ];
    figure.part(Shape::polygon(corners).on(chest), robe);
    figure.mark(Shape::rect((-20, 17), 40, 6).on(chest), GOLD);
    figure.mark(Shape::rect((-20, 5), 40, 2).on(chest), GOLD);
    for side in [-1, 1] {
        figure.shade(Shape::line([(2 * side, 8), (4 * side, 16)]).on(chest), -1);
    }
}

fn face(figure: &mut Figure, head: Joint) {
    figure.part(Shape::ellipse(head, 6.5, 6), Paint::round(SKIN).lighter());

    figure.shade(Shape::line([(-1, 4), (1, 4)]).on(head), -2);
}

fn sea_witch(figure: &mut Figure, head: Joint) {
    let hair = Shape::stroke([(5, -3), (9, 4), (7, 10), (10, 15)], 3.5, 1.2);
    figure.part(hair.symmetric(0).on(head), Paint::shiny(CORAL));
    face(figure, head);
    let hat = "M-15 -3 Q-8 -6 -6 -9 Q-4 -24 9 -22 Q14 -20 12 -15 Q8 -20 5 -15 L7 -8 L15 -3 Q0 -2 -15 -3 Z";
    figure.part(Shape::path(hat).on(head), Paint::round(WATER).lined());
    figure.mark(Shape::rect((-8, -9), 16, 3).on(head), FOAM);
}

fn druid(figure: &mut Figure, head: Joint) {
    let antler = Shape::stroke([(4, -7), (10, -12), (11, -20)], 1.8, 0.9)
        .plus(Shape::limb((9, -11), 1.3, (16, -14), 0.8))
        .plus(Shape::limb((9, -12), 1.2, (5, -17), 0.8));
    figure.part(antler.symmetric(0).on(head), IVORY);
    figure.part(
        Shape::ellipse((0, -1), 10, 9.5).on(head),
        Paint::round(MOSS).lined(),
    );
    face(figure, head);
    let beard = Shape::path("M-7 1 L-3 3 H3 L7 1 Q9 12 0 19 Q-9 12 -7 1 Z");
    figure.part(beard.on(head), Paint::round(IVORY).lined());
    figure.shade(Shape::line([(-2, 5), (1, 5)]).on(head), -2);
}

fn pyromancer(figure: &mut Figure, head: Joint) {
    let mantle = Shape::path("M0 10 L9 8 L14 -5 L4 1 Z").symmetric(0);
    figure.part(mantle.on(head), Paint::round(SOOT).lighter().lined());
    let hair = "M-7 1 Q-12 -8 -8 -16 L-5 -11 Q-5 -20 2 -25 Q1 -17 5 -13 L8 -18 Q12 -7 7 1 Z";
    figure.part(Shape::path(hair).on(head), Paint::glow(FLAME));
    face(figure, head);
    figure.part(Shape::path("M-2 5 H2 L0 11 Z").on(head), FUR);
    figure.part(Shape::rect((-7, -6), 14, 2).on(head), GOLD);
}

fn storm_caller(figure: &mut Figure, head: Joint) {
    figure.part(Shape::star(head.go(0, 0), 10, 7, 13), FOAM);
    face(figure, head);
    let hat = "M-10 -4 L-4 -14 L-7 -14 L5 -28 L3 -18 L7 -18 L4 -11 L10 -4 Z";
    figure.part(Shape::path(hat).on(head), Paint::bevel(VOLT, 1).lined());
    figure.mark(Shape::rect((-11, -7), 22, 3).on(head), STORM);
}
