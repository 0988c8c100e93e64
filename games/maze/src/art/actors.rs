//! The muncher and the ghosts as the maze shows them: six pixels square, in a black border.

use vblank_kit::prelude::*;

use super::{BLUE, CREAM, GHOST_RAMPS, GOLD, PALE, RED};

const SHAPE: Legend = Legend::new().color('#', Color::WHITE);
const FACE: Legend = Legend::new()
    .color('w', Color::WHITE)
    .color('p', BLUE.at(1))
    .color('c', CREAM.at(3));

/// Facing right, through one bite.
const JAWS: &str = "
    .####. .####. .####. .####.
    ###### ###### ####.. ######
    ###### ###... ##.... ###...
    ###### ###... ##.... ###...
    ###### ###### ####.. ######
    .####. .####. .####. .####.";

const FOLDING: &str = "
    .####. .#..#. ...... ...... ...... ...... ...... ......
    ###### ##..## #....# ...... ...... ...... ...... ......
    ###### ##..## ##..## #....# ...... ...... ...... ......
    ###### ###### ###### ###### ###### ..##.. ..##.. ......
    ###### ###### ###### ###### ###### .####. ..##.. ..##..
    .####. .####. .####. .####. .####. ###### .####. ..##..";

const SHEETS: &str = "
    .####. .####.
    ###### ######
    ###### ######
    ###### ######
    ###### ######
    #.##.# ##..##";

/// Looking up, left, down and right.
const GLANCES: &str = "
    ...... ...... ...... ......
    .pw.pw ww.ww. ...... .ww.ww
    .ww.ww pw.pw. ww.ww. .wp.wp
    ...... ...... wp.wp. ......
    ...... ...... ...... ......
    ...... ...... ...... ......";

const DISMAY: &str = "
    ......
    .c..c.
    ......
    ..cc..
    .c..c.
    ......";

/// The shade of each pixel of a body that is lit from the top left.
const LIGHT: &str = "
    344332
    433322
    333222
    332222
    222221
    222111";

fn lit(shape: &Picture, ramp: Ramp) -> Picture {
    let light = Picture::grid(LIGHT, Legend::new().ramp("01234", ramp));
    light.map(|x, y, shade| {
        if shape.covers(x, y) {
            shade
        } else {
            Color::CLEAR
        }
    })
}

fn bordered(body: Picture) -> Picture {
    body.outlined(Color::BLACK)
}

/// Four jaws for each heading.
fn munchers() -> Vec<Picture> {
    let jaws = Picture::grids(JAWS, SHAPE);
    let facing = |quarters| jaws.iter().map(move |jaw| jaw.quarter_turned(quarters));
    let shapes = [3, 2, 1, 0].into_iter().flat_map(facing);
    shapes.map(|shape| bordered(lit(&shape, GOLD))).collect()
}

/// The menus' cursor.
fn pointer() -> Frames {
    bordered(lit(&Picture::grids(JAWS, SHAPE)[1], GOLD)).pivot(9, 4)
}

fn both_hems(ramp: Ramp, face: &Picture) -> Vec<Picture> {
    let dress = |sheet| bordered(lit(sheet, ramp).with(face, 0, 0));
    Picture::grids(SHEETS, SHAPE).iter().map(dress).collect()
}

/// Two hems for each heading of each ghost.
fn ghosts() -> Vec<Picture> {
    let glances = Picture::grids(GLANCES, FACE);
    let looks = |ramp| glances.iter().flat_map(move |face| both_hems(ramp, face));
    GHOST_RAMPS.into_iter().flat_map(looks).collect()
}

/// Two hems in blue, and two in white.
fn blue_ghosts() -> Vec<Picture> {
    let face = Picture::grid(DISMAY, FACE);
    [
        both_hems(BLUE, &face),
        both_hems(PALE, &face.silhouette(RED.at(2))),
    ]
    .concat()
}

fn eyes() -> Vec<Picture> {
    let brighten = |eyes: Picture| bordered(eyes.replaced(BLUE.at(1), BLUE.at(3)));
    Picture::grids(GLANCES, FACE)
        .into_iter()
        .map(brighten)
        .collect()
}

fn collapse() -> Frames {
    let shapes = Picture::grids(FOLDING, SHAPE);
    let steps = shapes.iter().map(|shape| bordered(lit(shape, GOLD)));
    Frames::new().animation("fold", 170, steps).once()
}

/// Eight sparks fly out and fade. The last frame is empty.
fn burst() -> Frames {
    let sparks = (0..7).map(|step: i32| {
        let mut picture = Picture::new(24, 24);
        let (straight, slant) = (3 + step * 3 / 2, 2 + step);
        let size = if step < 4 { 2 } else { 1 };
        for (x, y) in [
            (-1, -1),
            (0, -1),
            (1, -1),
            (-1, 0),
            (1, 0),
            (-1, 1),
            (0, 1),
            (1, 1),
        ] {
            let reach = if x * y == 0 { straight } else { slant };
            if step < 6 {
                let color = GOLD.at(4 - step as usize * 2 / 3);
                picture.fill_rect(11 + x * reach, 11 + y * reach, size, size, color);
            }
        }
        picture
    });
    Frames::new().animation("pop", 50, sparks).once()
}

asset!(pub MUNCHER: Sheet = munchers());
asset!(pub POINTER: Image = pointer());
asset!(pub COLLAPSE: Sheet = collapse());
asset!(pub GHOSTS: Sheet = ghosts());
asset!(pub BLUE_GHOST: Sheet = blue_ghosts());
asset!(pub EYES: Sheet = eyes());
asset!(pub BURST: Sheet = burst());
