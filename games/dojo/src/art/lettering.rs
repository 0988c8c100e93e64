//! The logo, the banners, and the furniture of the title and the panel.

use super::colors::*;
use vblank_kit::prelude::*;
use vblank_kit::ui::{NineSlice, Panel};

const KEY: Legend = Legend::new()
    .ramp("#rRPp", RED)
    .ramp("kabc", RAVEN)
    .ramp("ngGy", GOLD)
    .color('i', INK);
const HEART: &str = "
    .kkk.kkk... .###.###...
    kbbbkbbbk.. #pPR#PRR#..
    kbaaaaaak.. #PRRRRRr#..
    kbaaaaaak.. #RRRRRRr#..
    .kaaaaak... .#RRRRr#...
    ..kaaak.... ..#RRr#....
    ...kak..... ...#r#.....
    ....k...... ....#......";

asset!(pub HEARTS: Sheet = Frames::from(Picture::grids(HEART, KEY))
    .each(|heart| heart.trimmed().outlined(LINEN.at(3))));
asset!(pub CURSOR: Image = Picture::grid("P...\nPR..\nPRR.\nPRRR\nRRr.\nRr..\nr...", KEY)
    .boxed(INK).pivot(6, 4));
asset!(pub MORE: Image = Picture::grid("PRRRr\n.RRr.\n..r..", KEY).boxed(INK));
asset!(pub LACQUER: Panel = NineSlice::new(Picture::grid("
    iiiiiiiiiii
    iyyGGgGGyyi
    iyiiiiiiiyi
    iGiRrirRiGi
    iGiriiiriGi
    igiiiiiiigi
    iGiriiiriGi
    iGiRrirRiGi
    iyiiiiiiiyi
    iyyGGgGGyyi
    iiiiiiiiiii", KEY), 5));
asset!(pub LOGO: Image = logo());
asset!(pub CLIFF: Image = cliff().pivot(0, 0));
asset!(pub BANNERS: Sheet = Frames::new()
    .still("cleared", banner("WELL FOUGHT", GOLD))
    .still("game over", banner("DEFEATED", RED))
    .still("master", banner("MASTER OF THE DOJO", GOLD)));

fn banner(words: &str, ramp: Ramp) -> Picture {
    let bright = Ramp::new(&[1, 2, 2, 3, 4].map(|shade| ramp.at(shade).hex()));
    let letters = Typeface::large().lettering(words).doubled();
    (letters.gilded(bright).shadowed(0, 2, ramp.darkest())).boxed(INK)
}

/// Brush strokes over a red sun.
fn logo() -> Picture {
    let ring = |x: i32| {
        let spine = [
            (20, 22),
            (6, 32),
            (4, 50),
            (18, 59),
            (32, 48),
            (33, 30),
            (24, 23),
        ];
        Shape::stroke(spine, 6.5, 2.5).moved(x, 0)
    };
    let strokes = Shape::all([
        Shape::stroke([(22, 12), (21, 38), (17, 66)], 7, 3),
        Shape::stroke([(8, 13), (32, 12), (50, 30), (44, 53), (8, 63)], 3.5, 6),
        ring(62),
        Shape::stroke([(103, 15), (119, 13), (136, 9)], 5.5, 2),
        Shape::stroke([(121, 14), (122, 46), (114, 68), (94, 71)], 7, 1.5),
        ring(136),
    ]);
    let mut word = Picture::new(184, 84);
    word.fill(
        strokes
            .moved(2, 2)
            .warped(|p| p + Point::new((40.0 - p.y) / 8.0, 0)),
        INK,
    );
    let bright = Ramp::new(&[2, 2, 3, 3, 4].map(|shade| GOLD.at(shade).hex()));
    let word = word.gilded(bright).boxed(GOLD.at(0)).shadowed(2, 3, INK);
    let mut logo = Picture::new(192, 100);
    logo.fill(Shape::circle((96, 50), 48), RED.at(0));
    logo.fill_with(Shape::circle((96, 50), 46), |x, y, _| {
        RED.at(1 + usize::from(dither(x, y, f64::from(84 - y) / 24.0)))
    });
    logo.with(&word.boxed(INK), 2, 6)
}

/// The rock that the hero stands on in the title.
fn cliff() -> Picture {
    let mut figure = Figure::new(120, 52);
    let crag = Shape::path("M-4 18 H96 L108 22 L98 32 L84 38 L76 54 H-4 Z");
    figure.part(crag, Paint::bevel(RAVEN, 2));
    for (x, y) in [(14, 30), (44, 36), (70, 27)] {
        figure.shade(
            Shape::polygon([(x, y), (x + 22, y - 2), (x + 8, y + 14)]),
            -1,
        );
        figure.shade(Shape::line([(x, y - 1), (x + 22, y - 3)]), 1);
    }
    for tuft in 0..17 {
        let (x, sway) = (f64::from(tuft * 6), noise(tuft, 0, 1) * 4.0);
        let blade = Shape::polygon([(x - 3.0, 21.0), (x - sway, 12.0 + sway), (x + 4.0, 21.0)]);
        figure.part(blade, Paint::flat(JADE).darker());
    }
    figure.picture()
}
