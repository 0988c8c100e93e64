//! What the elements do to the floor, and the signs that warn of it. Ruby red means harm.

use super::colors::*;
use super::magic::centered;
use vblank_kit::prelude::*;

asset!(pub MARK: Sheet = poses(6, mark));
asset!(pub FLAME_MARK: Sheet = poses(6, flame_mark));
asset!(pub LANDING: Image = landing());
asset!(pub BEAD: Sheet = Frames::new().animation("blink", 120, Picture::grids(BEADS, SIGN)));
asset!(pub ARROW: Sheet = Frames::new().animation("blink", 120, [2, 3].map(arrow)));

asset!(pub GEYSER: Sheet = Frames::new().animation("play", 70, poses(4, geyser)));
asset!(pub CREST: Sheet = Frames::new().animation("roll", 80, poses(4, crest)));
asset!(pub RIPPLE: Image = ripple());
asset!(pub SPIKE: Sheet = Frames::new().animation("rise", 40, [0.5, 1.15, 1.0].map(spike)).once());
asset!(pub RUBBLE: Sheet = Frames::new().animation("heave", 110, [0.55, 0.7].map(spike)));
asset!(pub ROCK: Image = rock());
asset!(pub BLAZE: Sheet = Frames::new().animation("burn", 80, poses(4, blaze)));
asset!(pub FIRE_ROPE: Sheet = Frames::new().animation("burn", 80, Picture::grids(STRANDS, HEAT)));
asset!(pub LIGHTNING: Sheet = Frames::new().animation("crackle", 60, [1, -1].map(lightning)));
asset!(pub ROD: Image = rod(Paint::round(STONE).lighter()));
asset!(pub LIVE_ROD: Image = rod(Paint::glow(VOLT).lighter()));

const SIGN: Legend = Legend::new().color('#', INK).ramp("01234", RUBY);
const BEADS: &str = "
    ...###... ...###...
    ..##2##.. ..##2##..
    .##222##. .##232##.
    ##22322## ##23432##
    #2234322# #2344432#
    ##22322## ##23432##
    .##222##. .##232##.
    ..##2##.. ..##2##..
    ...###... ...###...";

const HEAT: Legend = Legend::new().color('#', INK).ramp("0123456", FLAME);
/// Pieces of a rope of fire that runs from left to right. It is low, so that flames stand out of it.
const STRANDS: &str = "
    ...##.....##.. .##.....##....
    ###22#####22## #22#####22####
    ##2332###2332# 2332###2332###
    22344322234432 34432223443222
    44566544456654 56654445665444
    66666666666666 66666666666666
    54445665444566 44566544456654
    32223443222344 22344322234432
    ############## ##############
    ############## ##############";

/// A ring that fills from the middle.
fn mark(phase: f64) -> Picture {
    let disc = |radius: f64| Shape::circle((14, 14), radius);
    let mut mark = Picture::new(28, 28);
    mark.fill(disc(13.5).minus(disc(9.5)), INK);
    mark.fill(disc(12.5).minus(disc(10.5)), RUBY.at(2));
    mark.fill(disc(3.0 + 8.0 * phase), RUBY.at(1));
    mark.fill(disc(1.5), RUBY.at(3));
    mark
}

/// A small mark, solid and edged in white, since it appears on Cinder's red fur.
fn flame_mark(phase: f64) -> Picture {
    let disc = |radius: f64| Shape::circle((11, 11), radius);
    let mut mark = Picture::new(22, 22);
    mark.fill(disc(10.0), INK);
    mark.fill(disc(8.0), RUBY.at(4));
    mark.fill(disc(7.0), RUBY.at(2));
    mark.fill(disc(5.5), INK);
    mark.fill(disc(1.5 + 4.5 * phase), RUBY.at(2));
    mark
}

/// The corners of the hit box that a pet will have once it has uncurled.
fn landing() -> Picture {
    let mut corners = Picture::new(52, 83);
    let frame = Shape::rect((2, 2), 48, 79).minus(Shape::rect((5, 5), 42, 73));
    let gaps = Shape::rect((14, 0), 24, 83).plus(Shape::rect((0, 14), 52, 55));
    corners.fill(frame.minus(gaps), RUBY.at(2));
    corners.boxed(INK).outlined(INK)
}

/// It points toward the right.
fn arrow(shade: usize) -> Picture {
    let mut arrow = Picture::new(12, 12);
    arrow.fill(Shape::path("M1 0 H6 L11 6 L6 12 H1 L6 6 Z"), RUBY.at(shade));
    arrow.boxed(INK)
}

fn geyser(phase: f64) -> Figure {
    centered(72, |figure| {
        let top = -22.0 + 2.0 * wave(phase);
        figure.part(Shape::ellipse((0, 3), 13, 8), Paint::glow(WATER));
        figure.part(
            Shape::limb((0, 1), 8, (0.0, top), 5),
            Paint::glow(WATER).lighter(),
        );
        for i in -1..=1 {
            let sway = wave(phase + f64::from(i) / 3.0);
            let puff = (f64::from(i) * 7.0, top + f64::from(i * i) * 4.0 + sway);
            figure.part(
                Shape::circle(puff, 5.0 + sway),
                Paint::round(FOAM).lighter(),
            );
        }
    })
}

/// A piece of a wave that runs toward the right.
fn crest(phase: f64) -> Figure {
    centered(44, |figure| {
        let swell = wave(phase);
        let wake = Shape::limb((-1, 0), 8, (-15.0 + 2.0 * swell, 0.0), 2);
        figure.part(wake, Paint::flat(WATER).unoutlined());
        figure.part(
            Shape::ellipse((-1, 0), 6, 8),
            Paint::flat(WATER).lighter().unoutlined(),
        );
        for y in [-4.0, 4.0] {
            let foam = Shape::circle((2.0 + swell * y / 4.0, y), 4);
            figure.part(foam, Paint::round(FOAM).lighter().unoutlined());
        }
    })
}

fn ripple() -> Picture {
    let mut ripple = Picture::new(16, 7);
    ripple.fill(
        Shape::line([(0, 3), (3, 2), (7, 4), (11, 3), (15, 3)]),
        WATER.at(0),
    );
    ripple.fill(Shape::line([(12, 0), (15, 3), (12, 6)]), WATER.at(1));
    ripple
}

fn spike(size: f64) -> Picture {
    let figure = centered(56, |figure| {
        let shard = |path| Shape::path(path).scaled(size, size);
        let stone = Paint::bevel(EARTH, 2).lighter().lighter();
        figure.part(shard("M-12 8 L-10 -8 L-1 8 Z"), stone);
        figure.part(shard("M2 8 L11 -6 L12 8 Z"), stone);
        figure.part(shard("M-7 9 L0 -20 L7 9 Z"), stone.lined());
        figure.shade(shard("M0 -20 L7 9 H1 Z"), -1);
    });
    figure.picture().boxed(INK)
}

fn rock() -> Figure {
    centered(32, |figure| {
        let stone = Shape::path("M-12 7 L-11 -4 L-4 -12 L6 -11 L12 -2 L11 8 L0 11 Z");
        figure.part(stone, Paint::bevel(STONE, 3).lighter());
        figure.mark(Shape::path("M-12 -3 L-4 -13 L7 -12 L3 -6 L-4 -5 Z"), MOSS);
        figure.shade(Shape::line([(4, -2), (1, 3), (3, 8)]), -2);
    })
}

fn blaze(phase: f64) -> Picture {
    let figure = centered(40, |figure| {
        let sway = 2.5 * wave(phase);
        let tongue = Shape::stroke([(0.0, 1.0), (-sway, -6.0), (sway, -15.0)], 6.5, 0.6);
        let lick = Shape::limb((0, 2), 5, (-2.6 * sway, -8.0), 0.6);
        figure.part(tongue.plus(lick), Paint::glow(FLAME));
        // The pale base and the thick rim tell it from Cinder's tails.
        figure.part(Shape::ellipse((0, 5), 8.5, 4.0), FOXFIRE.at(3));
        figure.part(Shape::ellipse((0, 4), 5.0, 2.5), Color::WHITE);
    });
    figure.picture().boxed(INK).outlined(INK)
}

/// A piece of an arc that runs from left to right.
fn lightning(side: i32) -> Picture {
    let mut bolt = Picture::new(16, 12);
    let bends = [(1, 6), (4, 6 - 3 * side), (10, 6 + 3 * side), (14, 6)];
    bolt.fill(Shape::line(bends), Color::WHITE);
    bolt.boxed(VOLT.at(2)).outlined(STORM.at(3))
}

fn rod(tip: Paint) -> Picture {
    let figure = centered(48, |figure| {
        figure.part(Shape::ellipse((0, 6), 9, 5), Paint::round(STONE).lighter());
        figure.part(
            Shape::rect((-2, -12), 4, 18),
            Paint::bevel(STONE, 1).lighter(),
        );
        for y in [-6, -1] {
            figure.part(Shape::ellipse((0, y), 6, 2), Paint::round(STORM).lined());
        }
        figure.part(Shape::circle((0, -14), 4), tip);
    });
    // The rims show it against Volta, whose colours it shares.
    figure.picture().boxed(INK).outlined(MIST)
}
