//! What grows on the ground, the crystal that takes its place, and the shrine.

use super::colors::*;
use super::{crystal, standing};
use vblank_kit::prelude::*;

asset!(pub FLORA: Sheet = Frames::new()
    .animation("kinds", 100, [
        tree(CANDY, BARK, 52.0, true),
        tree(MINT, BARK, 62.0, true),
        tree(LEMON, BARK, 44.0, true),
        toadstools(),
        eyebright(),
        lollipops(),
        tree(FIR, TIMBER, 54.0, false),
        fir(),
    ])
    .pivot_at_feet());
asset!(pub SPIRES: Sheet = Frames::new()
    .animation("kinds", 100, (0..).zip([58, 70, 50, 24, 32, 28, 56, 66]).map(spire))
    .pivot_at_feet());
asset!(pub SHRINE: Sheet = Frames::new()
    .animation("waiting", 130, poses(6, |phase| shrine(Some(phase))))
    .still("empty", shrine(None))
    .pivot_at_feet());

fn tree(leaves: Ramp, bark: Ramp, height: f64, is_hallowed: bool) -> Picture {
    standing(72, 88, |figure| {
        let trunk = Shape::stroke(
            [
                (0.0, 0.0),
                (-3.0, -height * 0.35),
                (2.0, -height * 0.7),
                (0.0, -height),
            ],
            4.4,
            2.4,
        );
        let bough = Shape::stroke(
            [
                (-1.0, -height * 0.5),
                (-10.0, -height * 0.62),
                (-16.0, -height * 0.85),
            ],
            2,
            1.2,
        );
        figure.part(
            Shape::all([trunk, bough, Shape::ellipse((0, 0), 8, 3)]),
            bark,
        );
        if is_hallowed {
            for turn in 0..7 {
                figure.mark(
                    Shape::limb((-9, -turn * 8), 1.2, (7, -turn * 8 - 7), 1.2),
                    CANDY,
                );
            }
        }
        let clumps = [
            (0, -10, 14),
            (-16, -3, 12),
            (16, -4, 12),
            (-22, 7, 8),
            (23, 6, 8),
            (-7, 4, 11),
            (9, 5, 10),
        ];
        for (x, y, radius) in clumps {
            let center = Joint::at(x, f64::from(y) - height);
            let scallops = (0..9).map(|nth| {
                let rim = center.turn(nth * 40 + x).go(0, f64::from(radius) * 0.66);
                Shape::circle(rim, f64::from(radius) * 0.38)
            });
            figure.part(
                Shape::all(scallops).plus(Shape::circle(center, radius - 3)),
                leaves,
            );
        }
        if is_hallowed {
            for (x, y) in [(-17, -4), (3, -14), (18, 0), (-4, 5)] {
                figure.part(
                    Shape::star((x, f64::from(y) - height), 4, 1.2, 3),
                    leaves.lightest(),
                );
            }
        }
    })
}

fn fir() -> Picture {
    standing(48, 84, |figure| {
        figure.part(Shape::rect((-3, -20), 6, 20), TIMBER);
        for tier in 0..5 {
            let boughs = Shape::path(
                "M0 -22 Q8 -6 21 0 L11 -1 L7 3 L0 0 L-7 3 L-11 -1 L-21 0 Q-8 -6 0 -22 Z",
            );
            figure.part(
                boughs
                    .scaled(1.0 - f64::from(tier) * 0.14, 1)
                    .moved(0, -14 - tier * 11),
                FIR,
            );
        }
    })
}

fn toadstools() -> Picture {
    standing(44, 36, |figure| {
        for (x, size, tilt, cap) in [(-5, 1.0, -6, CANDY), (10, 0.55, 12, LEMON)] {
            let root = Joint::at(x, 0).turn(tilt);
            let placed = |shape: Shape| shape.scaled(size, size).on(root);
            figure.part(placed(Shape::limb((0, 0), 4, (0, -18), 2.6)), BARK);
            figure.part(
                placed(Shape::path(
                    "M-14 -17 Q-12 -31 0 -31 Q12 -31 14 -17 Q0 -13 -14 -17 Z",
                )),
                cap,
            );
            for spot in [(-7, -22), (1, -27), (7, -20)] {
                figure.mark(placed(Shape::circle(spot, 2.6)), cap.lightest());
            }
        }
    })
}

/// A daisy that stares.
fn eyebright() -> Picture {
    standing(32, 44, |figure| {
        figure.part(
            Shape::stroke([(0, 0), (-3, -12), (1, -28)], 1.6, 1.2),
            Paint::flat(MINT),
        );
        figure.part(Shape::path("M-1 -5 Q2 -15 11 -14 Q9 -5 -1 -5 Z"), MINT);
        let center = Joint::at(1, -30);
        let petals = (0..8).map(|nth| Shape::ellipse((0, -8), 2.8, 4).on(center.turn(nth * 45)));
        figure.part(Shape::all(petals), LEMON);
        figure.part(
            Shape::circle(center, 5.4),
            Paint::round(BARK).lighter().lined(),
        );
        figure.mark(Shape::circle(center.go(0, -1), 3), MINT.at(1));
        figure.mark(Shape::circle(center.go(0, -1), 1.5), BARK.at(0));
    })
}

fn lollipops() -> Picture {
    standing(40, 44, |figure| {
        for (x, height, radius, ramp) in [(-6, 30, 9.0, MINT), (9, 15, 6.0, CANDY)] {
            let center = Joint::at(x, -height);
            figure.part(
                Shape::limb((x / 2, 0), 1.3, center, 1.3),
                Paint::flat(BARK).lighter(),
            );
            figure.part(Shape::circle(center, radius), ramp);
            let swirl =
                (0..20).map(|nth| center.turn(nth * 45).go(0, f64::from(nth) * radius / 19.0));
            figure.mark(Shape::stroke(swirl, 0.7, 0.9), ramp.lightest());
        }
    })
}

fn spire((nth, height): (usize, i32)) -> Picture {
    let (height, hues) = (f64::from(height), [AMETHYST, CANDY, MINT]);
    standing(64, 76, |figure| {
        let prongs = [
            (-4, -24, 0.6),
            (4, 20, 0.72),
            (0, -3, 1.0),
            (-5, -48, 0.34),
            (5, 44, 0.38),
        ];
        for (index, (x, tilt, share)) in prongs.into_iter().enumerate() {
            let (root, length) = (Joint::at(x, 2).turn(tilt), height * share);
            crystal(
                figure,
                root,
                2.0 + length / 13.0,
                length,
                hues[(nth + index) % 3],
            );
        }
    })
}

/// A golden horseshoe on an altar. Until the Queen is summoned, her star floats in it.
fn shrine(phase: Option<f64>) -> Picture {
    let lit = lit_shrine(phase);
    // During the fight it fades in with the trees.
    match phase {
        Some(_) => lit,
        None => lit
            .recolored(GOLD, LEMON)
            .recolored(COAT, BARK)
            .limited_to(&[BARK, CANDY, MINT, LEMON]),
    }
}

fn lit_shrine(phase: Option<f64>) -> Picture {
    standing(64, 64, |figure| {
        figure.part(Shape::rect((-26, -5), 52, 5), Paint::bevel(COAT, 1));
        figure.part(
            Shape::rect((-13, -15), 26, 10),
            Paint::bevel(PEARL, 1).lighter(),
        );
        for (nth, hue) in (0..).zip(HUES) {
            figure.mark(Shape::rect((nth * 4 - 11, -11), 2, 4), hue.base());
        }
        figure.part(Shape::rect((-18, -19), 36, 4), Paint::bevel(COAT, 1));
        let center = Joint::at(0, -38);
        let heels = Shape::rounded((8, -56), 11, 5, 1.5).symmetric(0);
        figure.part(
            Shape::arc(center, 12.5, 19.5, -55, 235).plus(heels),
            Paint::shiny(GOLD).lined(),
        );
        for nail in -3..=3 {
            figure.mark(
                Shape::circle(center.turn(nail * 36).go(0, 16), 1.2),
                GOLD.at(0),
            );
        }
        if let Some(phase) = phase {
            let star = Shape::star((0, 0), 5, 4, 9)
                .on(center.go(0, wave(phase) * 2.0 - 1.0).turn(phase * 72.0));
            figure.part(star, Paint::glow(PINK));
        }
    })
}
