//! The five sinsacks, standing and knocked down, and the wisps.

use super::colors::*;
use super::flame_shape;
use vblank_kit::prelude::*;

asset!(pub PLAIN_SACK: Sheet = sheet(Costume::Plain));
asset!(pub FIRE_SACK: Sheet = sheet(Costume::Fire));
asset!(pub ICE_SACK: Sheet = sheet(Costume::Ice));
asset!(pub WIND_SACK: Sheet = sheet(Costume::Wind));
asset!(pub LIGHTNING_SACK: Sheet = sheet(Costume::Lightning));
asset!(pub WISP: Sheet = Frames::new()
    .animation("free", 80, poses(6, |phase| wisp(BLUE, phase)))
    .animation("turned", 80, poses(6, |phase| wisp(RED, phase)))
    .pivot(14, 20));

/// Where the knocked-down frames start in a sinsack's sheet, after four standing ones.
pub const FIRST_FALLEN_FRAME: usize = 4;

const STROKES: Legend = Legend::new().color('#', INK).color('W', Color::WHITE);

/// 罪, 火, 氷, 風 and 雷: sin, fire, ice, wind and thunder.
const CHARACTERS: &str = "
    .#########. .....#..... ..#..#..... .#########. .#########.
    .#..#.#..#. .....#..... ...#.#...#. .#.....#.#. .....#.....
    .#########. ..#..#...#. .....##.#.. .#.####..#. ###########
    ....#.#.... ..#..#..#.. ####.###... .#...#...#. #.##.#.##.#
    .####.####. .#...#.#... ...#.#.#... .#.#####.#. .....#.....
    ....#.#.... .....#..... ...#.#.#... .#.#.#.#.#. ...........
    .####.####. ....#.#.... ..#..#..#.. .#.#####.#. ..#######..
    ....#.#.... ....#.#.... .#...#...#. .#...#...#. ..#..#..#..
    #####.##### ...#...#... #....#....# .#...#.#.#. ..#######..
    ...#..#.... ..#.....#.. .....#..... #..#####.## ..#..#..#..
    ..#...#.... ##.......## ....##..... #......#..# ..#######..";

/// In the order of [`CHARACTERS`].
#[derive(Clone, Copy)]
pub enum Costume {
    Plain,
    Fire,
    Ice,
    Wind,
    Lightning,
}

impl Costume {
    pub fn character(self) -> Picture {
        Picture::grids(CHARACTERS, STROKES).swap_remove(self as usize)
    }

    fn cloth(self) -> Ramp {
        match self {
            Costume::Plain => LINEN,
            Costume::Fire => RED,
            Costume::Ice => BLUE,
            Costume::Wind => GREEN,
            Costume::Lightning => YELLOW,
        }
    }

    /// Where the left elbow and fist are. Each has his own pose, so that his outline tells him apart.
    fn arm(self) -> [(f64, f64); 2] {
        match self {
            Costume::Plain => [(8.5, 29.0), (8.5, 20.0)],
            Costume::Fire => [(10.0, 31.0), (7.0, 33.0)],
            Costume::Ice => [(10.0, 33.0), (20.0, 33.0)],
            Costume::Wind => [(8.5, 32.0), (15.0, 38.0)],
            Costume::Lightning => [(9.0, 20.0), (9.0, 11.0)],
        }
    }
}

fn sheet(costume: Costume) -> Frames {
    Frames::new()
        .animation("stand", 130, poses(4, |phase| standing(costume, phase)))
        .animation("fallen", 130, poses(2, |phase| fallen(costume, phase)))
}

/// The line that a standing sinsack is symmetric about.
const MIDDLE: f64 = 23.5;

fn standing(costume: Costume, phase: f64) -> Figure {
    let mut figure = Figure::new(47, 54);
    let (cloth, flex) = (costume.cloth(), wave(phase));
    behind(&mut figure, costume, phase);
    for (x, kick) in [(19.0, flex), (28.0, -flex)] {
        let out = (x - MIDDLE) * 0.4;
        let thigh = Shape::limb((x, 40), 4, (x + out, 45.0 + kick), 3.2);
        let foot = Shape::ellipse((x + out * 1.3, 49.0 + kick), 3.2, 2.2);
        figure.part(thigh.plus(foot), BRAWN);
    }
    let trunk = Shape::path("M23.5 20 L12 23 Q11 31 17 37 V41 H23.5 Z");
    figure.part(trunk.symmetric(MIDDLE), BRAWN);
    let chest = Shape::line([(16, 30), (18, 31), (21, 31), (23, 29), (23, 37)]);
    figure.shade(chest.symmetric(MIDDLE), -1);
    figure.shade(Shape::line([(20, 34), (26, 34)]), -1);
    let loincloth = Shape::path("M16 38 H31 V41 L27 42 L26 47 H21 L20 42 L16 41 Z");
    figure.part(loincloth, Paint::bevel(cloth, 1));
    let [elbow, (fist_x, fist_y)] = costume.arm();
    let fist = (fist_x, fist_y + flex);
    let arm = Shape::all([
        Shape::limb((13.5, 25.5), 4.6, elbow, 3.3),
        Shape::limb(elbow, 3, fist, 2.5),
        Shape::circle(fist, 3.3),
    ]);
    figure.part(arm.clone(), Paint::round(BRAWN).lined());
    figure.part(arm.mirrored(MIDDLE), Paint::round(BRAWN).lined());
    if let Costume::Fire = costume {
        let torch = flame_shape((6.5, 29.0), 3.3, 12.0, phase).symmetric(MIDDLE);
        figure.part(torch, Paint::glow(GLOW_FIRE));
    }
    let sack = "M23.5 5 L18 5 L13 2 L14 9 Q13 18 17 22 L14 26 L20 25 L23.5 27 Z";
    figure.part(
        Shape::path(sack).symmetric(MIDDLE),
        Paint::round(cloth).lined(),
    );
    figure.mark(Shape::rect((14, 21), 19, 2), GOLD.at(1));
    figure.stamp(&costume.character(), (MIDDLE, 13.5));
    figure
}

/// What he wears on his back.
fn behind(figure: &mut Figure, costume: Costume, phase: f64) {
    match costume {
        Costume::Plain | Costume::Fire => {}
        Costume::Ice => {
            let shards = Shape::path("M14 22 L8 7 L7 19 L3 16 L6 28 L14 30 Z");
            figure.part(shards.symmetric(MIDDLE), Paint::bevel(BLUE, 2).lighter());
        }
        Costume::Wind => {
            let billow = wave(phase) * 1.5;
            let scarf = [
                (12.0, 30.0),
                (6.0, 19.0 + billow),
                (9.0, 8.0 + billow),
                (17.0, 8.0),
            ];
            figure.part(Shape::stroke(scarf, 1.5, 3).symmetric(MIDDLE), LINEN);
            let tail = [(10.0, 33.0), (6.0 + billow, 41.0), (8.0 - billow, 49.0)];
            figure.part(Shape::stroke(tail, 2.2, 0.6).symmetric(MIDDLE), LINEN);
        }
        Costume::Lightning => {
            let bolt = Shape::path("M14 27 L4 33 L9 36 L4 47 L16 36 L12 33 L17 30 Z");
            let paint = Paint::bevel(YELLOW, 1);
            let flicker = if phase < 0.5 { paint } else { paint.lighter() };
            figure.part(bolt.symmetric(MIDDLE), flicker);
        }
    }
}

const DAZED: &str = "
    #.#..#.#
    .#....#.
    #.#..#.#
    ........
    ...##...
    ...##...";

/// Flat on his back and flying head first to the right, with his limbs trailing.
fn fallen(costume: Costume, phase: f64) -> Figure {
    let mut figure = Figure::new(46, 40);
    let flail = if phase < 0.5 { 0.0 } else { 2.0 };
    let (near, far) = (
        Paint::round(BRAWN).darker(),
        Paint::round(BRAWN).darker().lined(),
    );
    let leg = |knee: (f64, f64), foot: (f64, f64)| {
        Shape::limb((16, 25), 4, knee, 3).plus(Shape::limb(knee, 2.6, foot, 2.2))
    };
    figure.part(leg((13.0, 14.0), (8.0, 6.0 + flail)), near);
    figure.part(Shape::limb((26, 22), 3, (22.0 - flail, 9.0), 2.4), near);
    figure.part(Shape::limb((17, 25), 5.5, (27, 26), 7), BRAWN);
    figure.part(leg((9.0, 21.0), (5.5, 15.0 - flail)), far);
    figure.part(Shape::limb((15, 22), 2, (15, 29), 2), costume.cloth());
    figure.part(Shape::limb((26, 29), 3, (18.0 + flail, 35.0), 2.4), far);
    let sack =
        Shape::path("M28 16 Q34 11 39 13 L43 10 L42 18 Q44 24 41 29 L42 34 L36 31 Q28 32 27 26 Z");
    figure.part(sack, Paint::round(costume.cloth()).lined());
    figure.stamp(&Picture::grid(DAZED, STROKES), (35, 22));
    figure.part(
        Shape::star((32.0 + flail * 2.0, 6.0), 5, 1.6, 3.8),
        Paint::flat(GOLD).lighter(),
    );
    figure
}

fn wisp(ramp: Ramp, phase: f64) -> Figure {
    let mut figure = Figure::new(28, 32);
    let flames = Shape::all([
        flame_shape((14.0, 20.0), 8.5, 18.0, phase),
        flame_shape((7.5, 20.0), 3.5, 11.0, phase + 0.3),
        flame_shape((20.5, 20.0), 3.5, 12.0, phase + 0.6),
    ]);
    figure.part(flames, Paint::glow(ramp));
    let eyes = Picture::grid("#W...#W\n##...##\n##...##\n...#...", STROKES);
    figure.stamp(&eyes, (14, 21));
    figure
}
