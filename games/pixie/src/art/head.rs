//! The unicorn's head, which faces right, and its hooks and chains.

use super::colors::*;
use super::sketch;
use vblank_kit::prelude::*;

// Places on the head, from its centre.
pub const HORN_TIP: Vec2 = xy(27, -56);
pub const HOOK_TIP: Vec2 = xy(39, -17);
pub const MOUTH: Vec2 = xy(37, 19);
pub const TONGUE: Vec2 = xy(41, 31);
pub const STUMP: Vec2 = xy(-22, 33);

asset!(pub HEAD: Sheet = Frames::new()
    .animation("whole", 140, poses(4, |phase| head(State::Whole, false, phase)))
    .animation("wild", 70, poses(2, |phase| head(State::Whole, true, phase + 0.25)))
    .animation("ruined", 140, poses(4, |phase| head(State::Ruined, false, phase)))
    .animation("ruined_wild", 70, poses(2, |phase| head(State::Ruined, true, phase + 0.25)))
    .still("wincing", head(State::Wincing, false, 0.25))
    .still("turning", head_on(State::Whole))
    .still("ruined_turning", head_on(State::Ruined))
    .animation("freed", 140, poses(4, |phase| head(State::Freed, false, phase))));
asset!(pub WEAK_SPOT: Sheet = Frames::new()
    .animation("throb", 90, poses(6, |phase| weak_spot(0, phase)))
    .animation("cracked", 70, poses(6, |phase| weak_spot(1, phase)))
    .animation("split", 50, poses(6, |phase| weak_spot(3, phase))));
asset!(pub LINKS: Sheet = links());

#[derive(Clone, Copy, PartialEq)]
enum State {
    Whole,
    Wincing,
    Ruined,
    Freed,
}

impl State {
    fn coat(self) -> Ramp {
        if self == State::Ruined { ASH } else { COAT }
    }

    fn muzzle(self) -> Paint {
        Paint::round(if self == State::Ruined { ASH } else { PINK }).lighter()
    }

    /// A ruined head's colours have faded.
    fn faded(self, paint: Paint) -> Paint {
        if self == State::Ruined {
            paint.darker()
        } else {
            paint
        }
    }
}

/// It looks out of the screen as it turns round.
fn head_on(state: State) -> Picture {
    sketch(150, 120, |figure| {
        let coat = Paint::round(state.coat()).lined();
        for (nth, hue) in (0..).zip(HUES) {
            let inset = f64::from(nth) * 3.0;
            let lock = [
                (6.0, -24.0),
                (30.0 - inset, -16.0),
                (38.0 - inset, 8.0),
                (40.0 - inset, 28.0),
            ];
            figure.part(
                Shape::stroke(lock, 5, 1.5).symmetric(0),
                state.faded(Paint::bevel(hue, 1)),
            );
        }
        hooks(figure);
        let ear = Shape::path("M0 2 Q-8 -8 -2 -21 Q8 -10 7 2 Z").on(Joint::at(-15, -17).turn(-18));
        figure.part(ear.symmetric(0), coat);
        let face = "M-22 -6 Q-21 -24 0 -24 Q21 -24 22 -6 Q20 12 13 22 L11 38 Q0 43 -11 38 L-13 22 Q-20 12 -22 -6 Z";
        figure.part(Shape::path(face), coat);
        figure.part(Shape::ellipse((0, 25), 11, 10), RED.darkest());
        figure.part(
            Shape::limb((0, 25), 5, (0, 35), 6),
            state.faded(Paint::round(PINK)),
        );
        figure.part(
            Shape::rounded((0.5, 16), 5, 7, 1.2).symmetric(0),
            Paint::flat(BONE).lined(),
        );
        figure.part(Shape::ellipse((0, 10), 15, 9), state.muzzle().lined());
        figure.mark(Shape::ellipse((7, 9), 2, 3).symmetric(0), PINK.darkest());
        figure.part(Shape::circle((14, -7), 7.5).symmetric(0), INK);
        if state == State::Ruined {
            figure.part(Shape::circle((14, -7), 2.5).symmetric(0), Paint::glow(RED));
        } else {
            figure.part(Shape::circle((14, -7), 6).symmetric(0), Color::WHITE);
            figure.mark(Shape::circle((13, -6), 4).symmetric(0), BLUE.at(2));
            figure.mark(Shape::circle((13, -6), 2).symmetric(0), INK);
        }
        horn(figure, Joint::at(0, -17));
    })
}

fn head(state: State, is_wild: bool, phase: f64) -> Picture {
    sketch(150, 120, |figure| {
        mane(figure, state, phase);
        if state != State::Freed {
            hooks(figure);
        }
        neck(figure, state);
        jaw(figure, state, if is_wild { 3.0 } else { wave(phase) * 0.8 });
        skull(figure, state);
        horn(figure, Joint::at(9, -19).turn(26));
        forelock(figure, phase);
        match state {
            State::Freed => closed_eye(figure),
            State::Wincing => screwed_eye(figure),
            State::Whole => eye(figure, is_wild, phase),
            State::Ruined => socket(figure, is_wild, phase),
        }
        if state != State::Freed {
            let holes = Shape::ellipse((25, -7), 3, 1.6).plus(Shape::ellipse((35, -4), 2.6, 1.5));
            let trickles = Shape::limb((25, -6), 1.2, (24, 1), 0.7);
            figure.part(
                holes.plus(trickles).symmetric(0),
                Paint::flat(RED).darker().shadowless(),
            );
        }
    })
}

fn mane(figure: &mut Figure, state: State, phase: f64) {
    for (nth, hue) in HUES.into_iter().enumerate() {
        // Each lock follows the last, a little further in, like the bands of a rainbow.
        let inset = nth as f64;
        let flutter = |lag: f64| wave(phase - lag - inset * 0.08) * 2.0;
        let lock = [
            (-8.0 - inset, -25.0 + inset * 3.0),
            (-31.0 + inset * 1.5, -29.0 + inset * 4.2),
            (
                -52.0 + inset * 3.6 + flutter(0.0) * 0.5,
                -16.0 + inset * 3.6,
            ),
            (-58.0 + inset * 3.6 + flutter(0.2), 5.0 + inset * 2.4),
            (-68.0 + inset * 4.2 + flutter(0.4), 14.0 + inset * 4.6),
        ];
        figure.part(
            Shape::stroke(lock, 6, 1.2),
            state.faded(Paint::bevel(hue, 1).shadowless()),
        );
    }
}

fn hooks(figure: &mut Figure) {
    for side in [-1, 1] {
        let bend = Shape::stroke(
            [(26, -18), (24, -10), (28, -1), (35, -3), (38, -10)],
            2.4,
            1.8,
        );
        let barb = Shape::path("M39.5 -20 L43 -9 L38 -11 L34 -9 Z");
        let ring = Shape::circle((26, -22), 5).minus(Shape::circle((26, -22), 2));
        let hook = Shape::all([bend, barb, ring]).scaled(side, 1);
        figure.part(hook, Paint::shiny(IRON).lined());
        figure.mark(Shape::rect((33, -21), 12, 9).scaled(side, 1), RED);
    }
}

fn neck(figure: &mut Figure, state: State) {
    let neck = "M-6 -18 Q-26 -14 -36 -4 Q-41 8 -39 24 L-5 35 Q-2 24 6 14 Z";
    figure.part(Shape::path(neck), Paint::round(state.coat()).lined());
    let cut = Joint::at(-22, 29).turn(17);
    if state == State::Freed {
        for (nth, hue) in (0..).zip(HUES) {
            let flower = cut.go(nth * 7 - 17, nth % 2 * 2 - 1);
            figure.part(Shape::star(flower, 5, 3.4, 6), hue);
            figure.part(Shape::circle(flower, 1.6), Color::WHITE);
        }
        return;
    }
    for (along, length) in [(-13, 9), (-4, 7), (9, 8)] {
        let root = cut.go(along, 2);
        figure.part(
            Shape::limb(root, 2.4, root.turn(-17).go(0, length), 1.3),
            RED,
        );
    }
    figure.part(
        Shape::ellipse((0, 0), 18.5, 6).on(cut),
        Paint::flat(RED).darker(),
    );
    // It is rainbow all the way through, like a stick of rock.
    for (nth, hue) in (0..).zip([RED, GOLD, GREEN, BLUE]) {
        let layer = Shape::ellipse(
            (0, 0.5),
            16.5 - f64::from(nth) * 3.4,
            4.8 - f64::from(nth) * 0.8,
        );
        figure.mark(layer.on(cut), hue.base());
    }
    figure.mark(Shape::ellipse((0, 0.5), 3, 1.8).on(cut), BONE.at(3));
}

fn jaw(figure: &mut Figure, state: State, gape: f64) {
    let throat = Shape::polygon([
        (4.0, 8.0),
        (38.0, 10.0),
        (29.0, 20.0),
        (30.0, 30.0 + gape),
        (4.0, 22.0),
    ]);
    figure.part(throat, RED.darkest());
    let chin = Joint::at(28, 34.0 + gape);
    figure.part(
        Shape::limb((2, 17), 9, chin, 5),
        Paint::round(state.coat()).lined(),
    );
    figure.mark(Shape::circle(chin.go(3, 0), 8), state.muzzle());
    if state == State::Ruined {
        figure.mark(Shape::limb((6, 22), 5, (18, 29), 4), BONE);
        let rag = "M10 15 L30 21 L42 26 L37 28 L43 34 L36 32 L35 38 L30 29 L12 22 Z";
        figure.part(Shape::path(rag), Paint::round(RED).lined());
    } else {
        let tongue = Shape::stroke([(12, 17), (27, 23), (39, 27), (43, 37)], 3, 6.5);
        figure.part(tongue, Paint::shiny(PINK).lined());
        figure.shade(Shape::line([(22, 21), (32, 24), (40, 28), (44, 38)]), -1);
    }
    for (x, y) in [(19, 12), (25, 13), (31, 13), (37, 13)] {
        let tooth = Shape::rounded((x, y), 5, 6, 1.2);
        figure.part(tooth, Paint::bevel(BONE, 1).lighter().lined().shadowless());
    }
}

fn skull(figure: &mut Figure, state: State) {
    let ear = Shape::path("M0 2 Q-8 -8 -2 -21 Q8 -10 7 2 Z");
    figure.part(
        ear.clone().on(Joint::at(-3, -19).turn(-4)),
        Paint::round(state.coat()).darker(),
    );
    let face = "M-20 -6 Q-18 -23 0 -23 Q12 -23 19 -13 Q26 -7 36 -5 Q47 -3 47 6 Q47 14 38 14 \
                Q24 14 14 11 Q10 22 -4 21 Q-22 17 -20 -6 Z";
    figure.part(Shape::path(face), Paint::round(state.coat()).lined());
    figure.mark(Shape::ellipse((44, 6), 13, 14), state.muzzle());
    figure.mark(
        Shape::ellipse((0, 0), 2, 3.4).on(Joint::at(40, 3).turn(-25)),
        PINK.darkest(),
    );
    if state == State::Ruined {
        let tear = "M-14 -12 L-4 -19 L2 -17 L12 -19 L17 -10 L26 0 L22 5 L29 14 L14 12 L8 18 \
                    L2 10 L-6 12 L-7 3 L-15 0 L-11 -5 Z";
        figure.mark(Shape::path(tear), RED);
        let bare = "M-9 -11 L-2 -16 L11 -16 L15 -8 L22 1 L19 6 L23 13 L12 10 L3 6 L-4 6 L-8 -2 Z";
        figure.mark(Shape::path(bare), BONE);
        figure.shade(Shape::line([(12, -2), (15, 2), (13, 5), (16, 9)]), -2);
    } else {
        figure.mark(Shape::ellipse((-3, 8), 7, 4), PINK.at(3));
        figure.mark(Shape::star((-13, 1), 5, 1.7, 4), BLUE.at(3));
    }
    let near = Joint::at(-13, -17).turn(if state == State::Ruined { -50 } else { -18 });
    figure.part(ear.clone().on(near), Paint::round(state.coat()).lined());
    figure.mark(
        ear.scaled(0.5, 0.7).moved(0.5, -1).on(near),
        Paint::flat(PINK),
    );
}

fn horn(figure: &mut Figure, root: Joint) {
    let cone = Shape::limb(root, 6, root.go(0, -41), 0.6);
    figure.part(cone, Paint::shiny(BONE).lined());
    for turn in 0..6 {
        let band = Shape::limb(root.go(-7, -turn * 7), 1.2, root.go(7, -turn * 7 - 6), 1.2);
        figure.mark(band, Paint::round(VIOLET));
    }
}

fn forelock(figure: &mut Figure, phase: f64) {
    let flutter = wave(phase);
    let curl = [
        (-4.0, -22.0),
        (6.0, -21.0),
        (15.0, -17.0),
        (19.0 + flutter, -11.0),
    ];
    figure.part(Shape::stroke(curl, 4, 0.7), Paint::shiny(VIOLET));
}

fn eye(figure: &mut Figure, is_wild: bool, phase: f64) {
    let center = Joint::at(4, -6);
    for lash in [-75, -48, -20] {
        let out = center.turn(lash);
        figure.part(
            Shape::limb(out.go(0, -7), 1.2, out.go(-1.5, -12.5), 0.5),
            INK,
        );
    }
    figure.part(Shape::circle(center, 9), INK);
    if is_wild {
        figure.part(Shape::circle(center, 7.8), Paint::glow(RED));
        figure.mark(Shape::ellipse(center.go(1, 0), 1.4, 6), INK);
        figure.part(Shape::limb((-5, -16), 2, (14, -10), 1.4), INK);
        return;
    }
    figure.part(Shape::circle(center.go(0, 0.5), 7.6), Color::WHITE);
    let pupil = center.go(1.5 + wave(phase) * 0.8, 0.5 + wave(phase + 0.25) * 0.8);
    for (radius, color) in [
        (5.6, VIOLET.at(1)),
        (4.5, BLUE.at(2)),
        (3.3, GREEN.at(3)),
        (2.2, INK),
    ] {
        figure.mark(Shape::circle(pupil, radius), color);
    }
    figure.mark(Shape::circle(pupil.go(-2, -2.5), 1.5), Color::WHITE);
}

/// The eye has come out, and hangs by its nerve.
fn socket(figure: &mut Figure, is_wild: bool, phase: f64) {
    figure.part(
        Shape::blob([(-4, -11), (8, -13), (12, -5), (5, 1), (-3, -2)]),
        INK,
    );
    for (nth, hue) in (0..).zip([RED, YELLOW, GREEN, BLUE]) {
        let length = 15.0 + wave(phase + f64::from(nth) * 0.3) * 2.0 + f64::from(nth % 2 * 5);
        figure.part(
            Shape::rounded((nth * 2 - 3, -2), 2, length, 0.9),
            hue.base(),
        );
    }
    figure.part(
        Shape::circle((4, -6), if is_wild { 6.0 } else { 2.4 }),
        Paint::glow(RED),
    );
    let ball = Joint::at(8, -2).swing(wave(phase) * 9.0 + 4.0, 15);
    figure.part(Shape::limb((8, -2), 1.3, ball, 1), RED.at(1));
    figure.part(
        Shape::circle(ball, 4.8),
        Paint::round(COAT).lighter().lined(),
    );
    figure.mark(Shape::circle(ball.go(1, 1), 2.8), BLUE.at(2));
    figure.mark(Shape::circle(ball.go(1, 1), 1.4), INK);
}

fn screwed_eye(figure: &mut Figure) {
    for corner in [(-3, -13), (-5, -6), (-3, 1)] {
        figure.part(Shape::limb(corner, 1, (11, -5), 1.5), INK);
    }
}

fn closed_eye(figure: &mut Figure) {
    figure.part(
        Shape::stroke([(-3, -3), (0, -8), (7, -8), (11, -3)], 1.3, 1.3),
        INK,
    );
    figure.part(
        Shape::line([(-2, -7), (-6, -9)]).plus(Shape::line([(0, -9), (-3, -12)])),
        INK,
    );
}

fn weak_spot(cracks: usize, phase: f64) -> Picture {
    sketch(34, 34, |figure| {
        let rays = Shape::star((0, 0), 4, 3.4, 11.5).on(Joint::at(0, 0).turn(phase * 90.0));
        figure.part(rays, Paint::flat(GREEN).lighter());
        figure.part(
            Shape::path("M-4 -5 H4 L7 -1 L0 8 L-7 -1 Z"),
            Paint::flat(BLUE).lined(),
        );
        figure.mark(Shape::path("M-7 -1 L-4 -5 H4 L7 -1 Z"), BLUE.at(3));
        figure.mark(Shape::path("M2.5 -1 H7 L0 8 Z"), BLUE.at(1));
        figure.mark(Shape::path("M-3 -5 H0 L-2 -1 H-5 Z"), Color::WHITE);
        for end in [(3, -5), (-6, -1), (1, 6)].into_iter().take(cracks) {
            figure.mark(Shape::line([(0, 0), end]), INK);
        }
        let size = 1.15 + wave(phase) * 0.1;
        figure.stretch((0, 0), size, size);
    })
}

/// Face on, and edge on.
fn links() -> Vec<Picture> {
    let links = "
        ..000000.. ..........
        .04433330. ..........
        0330000320 .00000000.
        030....020 0444333320
        0320000210 .00000000.
        .02222110. ..........
        ..000000.. ..........";
    Picture::grids(links, Legend::new().ramp("01234", IRON))
}
