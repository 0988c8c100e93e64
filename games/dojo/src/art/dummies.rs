//! The wooden dummies, at each angle of their turn.

use super::colors::*;
use crate::roster::{Kind, ROSTER};
use vblank_kit::prelude::*;

/// Frames from rods full left to rods full right.
pub const TURNS: i32 = 13;

asset!(pub STATIC_DUMMY: Sheet = turns(Kind::StaticDummy));
asset!(pub MOVING_DUMMY: Sheet = turns(Kind::MovingDummy));

fn turns(kind: Kind) -> Frames {
    let pictures = (0..TURNS).map(|n| dummy(kind, f64::from(n) / f64::from(TURNS - 1) / 2.0));
    Frames::new()
        .animation("turn", 100, pictures)
        .pivot_at_feet()
}

/// `turn` goes from 0, with the rods to the left, to half a turn.
fn dummy(kind: Kind, turn: f64) -> Figure {
    let breed = ROSTER[kind as usize];
    let rolls = breed.moves.is_some();
    let across = wave(turn - 0.25);
    let mut figure = Figure::new(64, breed.height);
    figure.part(Shape::rounded((25, 1), 14, 44, 3), Paint::flat(WOOD));
    for (left, width, shades) in [(26, 4, 1), (27, 1, 1), (36, 3, -1)] {
        figure.shade(Shape::rect((left, 1), width, 44), shades);
    }
    for (side, top) in [(-0.12, 9), (0.1, 24), (0.02, 33)] {
        let x = 32.0 + wave(turn - 0.25 + side) * 6.0;
        figure.shade(Shape::rect((x, top), 1, 6), -1);
    }
    let binding = if rolls { RED } else { LINEN };
    for top in [5, 19, 38] {
        figure.part(
            Shape::rounded((24.5, top), 15, 3, 1),
            Paint::bevel(binding, 1),
        );
    }
    if rolls {
        figure.part(Shape::rect((22, 42), 20, 3), Paint::bevel(WOOD, 1).darker());
        for x in [25, 39] {
            figure.part(Shape::circle((x, 45.5), 3.5), Paint::shiny(STEEL).lined());
        }
    } else {
        figure.part(
            Shape::path("M23 43 H41 L43 49 H21 Z"),
            Paint::bevel(STONE, 1),
        );
    }
    let reach = f64::from(breed.reach) - 2.0;
    for (height, length, droop) in [(15.0, 1.0, -1.0), (26.0, 0.85, 0.0), (34.0, 1.0, 3.0)] {
        let root = (32.0 + across * 6.0, height);
        let tip = (
            32.0 + across * reach * length,
            height + droop + wave(turn) * 2.0,
        );
        figure.part(
            Shape::limb(root, 1.6, tip, 2),
            Paint::round(WOOD).lighter().lined(),
        );
        figure.mark(Shape::circle(tip, 2.6), Paint::round(RED));
    }
    figure
}
