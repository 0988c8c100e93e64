//! Hisami: from behind as she flies, and from the front for the title and the panel.

use super::colors::*;
use super::heart_shape;
use vblank_kit::prelude::*;

asset!(pub HISAMI: Sheet = Frames::new()
    .animation("level", 110, poses(4, |phase| flying(0, phase)))
    .animation("left", 110, poses(4, |phase| flying(-1, phase)))
    .animation("right", 110, poses(4, |phase| flying(1, phase))));
asset!(pub PORTRAIT: Sheet = Frames::new()
    .still("calm", portrait(CALM_EYE, SMILE))
    .still("smitten", portrait(SMITTEN_EYE, LAUGH))
    .still("hurt", portrait(TEARFUL_EYE, WAIL))
    .pivot_at_feet());
asset!(pub HIT_BOX: Sheet = Frames::new().animation("turn", 60, poses(6, hit_box)));

const KEY: Legend = Legend::new()
    .ramp("01234", HAIR)
    .ramp("abcde", DRESS)
    .ramp("ghijk", VINE)
    .ramp("pqrst", PETAL)
    .ramp("uvwxy", SKIN)
    .ramp("ABCDE", ROSE)
    .ramp("  ZY", GOLD)
    .ramp("  Tl", BLUE)
    .color('#', INK)
    .color('W', Color::WHITE);

const LEFT_HALF: &str = "
    .........pp
    ....ppp.pts
    ...ptsspsss
    ..ptssrrsrY
    ..psssrqrYY
    .ppqrsssrrZ
    ptsspqrssqr
    psssrpqssps
    .pqqp1pqqpp
    ..pp0232112
    ...02342232
    ...02342232
    ..aa0232232
    .adda022321
    .addca02121
    addcba01210
    addcbab0101
    adcbabcb0b0
    aeeeabcdcbb
    .uxwuiijjii
    .uwwuabcccc
    ..uu.acdcdc
    ....acddcdc
    ...acdcccdc
    ...acdcbcdc
    ..acdcbccjc
    ..ajccbcjic
    .acijjcjicb
    .adcciiicbb
    .aeeddeedde
    ..aaaaaaaaa
    ......uxwu.
    ......0320.
    .......00..";

/// The clasp on her back, which marks where her hit box is.
const CLASP: &str = "
    .AA..AA.
    AEEAAEEA
    AEWWWWDA
    AEWWWWDA
    .ADWWDA.
    ..ADDA..
    ...AA...";

/// `lean` is -1, 0 or 1.
fn flying(lean: i32, phase: f64) -> Picture {
    let upright = Picture::grid(LEFT_HALF, KEY).symmetric();
    let clasped = upright.with(&Picture::grid(CLASP, KEY), 7, 14).padded(4);
    let waist = clasped.height() / 2;
    clasped.slid(|y| {
        let below = f64::from((y - waist - 4).max(0));
        let flutter = wave(phase - below / 24.0) * below / 10.0;
        lean * (waist - y) / 5 + flutter.round() as i32
    })
}

fn hit_box(phase: f64) -> Picture {
    let mut picture = Picture::new(24, 24);
    for quarter in 0..4 {
        let from = (f64::from(quarter) + phase) * 90.0;
        picture.fill(Shape::arc((12, 12), 9.5, 11, from, from + 45.0), ROSE.at(4));
    }
    picture.fill(Shape::circle((12, 12), 4.2), INK);
    picture.fill(Shape::circle((12, 12), 3.2), GLOW_RED.at(1));
    picture.fill(Shape::circle((12, 12), 2), Color::WHITE);
    picture
}

const CALM_EYE: &str = "
    ...#####..
    .########.
    ###0000W##
    #WW0WW00W.
    .WW0WW01W.
    .WW10012W.
    .WW21123W.
    ..W23343..
    ...2344...
    ...uuuu...";

const SMITTEN_EYE: &str = "
    ...#####..
    .########.
    ###AAAAA##
    #WAEEAEEA.
    .WAEWEEEA.
    .WBDEEEDB.
    .WWBDEDBW.
    ..WCCDCC..
    ...CDDC...
    ...uuuu...";

const TEARFUL_EYE: &str = "
    ..........
    .###......
    ..#####...
    .....####.
    .########.
    l####.....
    lWl.......
    TlT.......
    .lT.......
    .TT.......";

const WAIL: &str = "
    ..uuuu..
    .uAAAAu.
    uABCCBAu
    uuuuuuuu";

const SMILE: &str = "
    u......u
    .uu..uu.
    ...uu...";

const LAUGH: &str = "
    uuuuuuuu
    uAAAAAAu
    uABCCBAu
    .uCDDCu.
    ..uuuu..";

/// From the waist up, with a heart in her hands.
fn portrait(eye: &str, mouth: &str) -> Picture {
    let mut figure = Figure::new(96, 116);
    let mane = "M48 14 C22 14 20 40 20 56 C20 72 8 84 12 100 Q16 94 19 92 Q18 104 26 110 L48 104 Z";
    figure.part(Shape::path(mane).symmetric(48), Paint::round(HAIR).darker());
    let gown = "M48 70 L36 72 Q30 76 33 92 L35 100 Q26 108 24 118 H48 Z";
    figure.part(Shape::path(gown).symmetric(48), DRESS);
    figure.mark(Shape::rect((20, 101), 56, 4), VINE);
    figure.part(Shape::rect((44, 62), 8, 12), Paint::flat(SKIN).darker());
    let collar = Shape::path("M48 76 L43 69 L35 72 Q38 81 48 76 Z").symmetric(48);
    figure.part(collar, Paint::bevel(LINEN, 1));
    head(&mut figure, eye, mouth);
    flower(&mut figure);
    figure.part(heart_shape(13.0).moved(48, 91), Paint::shiny(ROSE).lined());
    for side in [-1.0, 1.0] {
        let at = |across: f64, y: f64| (48.0 + side * across, y);
        let sleeve = Shape::limb(at(17.0, 79.0), 6, at(23.0, 96.0), 5.5);
        let cuff = Shape::limb(at(23.0, 97.0), 5, at(16.0, 96.0), 4.5);
        figure.part(sleeve.plus(cuff), Paint::round(DRESS).lined());
        figure.mark(Shape::limb(at(25.0, 84.0), 1, at(14.0, 89.0), 1), VINE);
        let hand = Shape::limb(at(13.0, 95.0), 3.2, at(9.0, 92.0), 2.6);
        figure.part(hand, Paint::round(SKIN).lined());
    }
    figure.picture()
}

fn head(figure: &mut Figure, eye: &str, mouth: &str) {
    let face =
        "M48 26 C32 26 29 38 30 50 C31 60 41 68 48 68 C55 68 65 60 66 50 C67 38 64 26 48 26 Z";
    figure.part(Shape::path(face), Paint::flat(SKIN).lighter());
    figure.mark(Shape::ellipse((36, 58), 4, 1.8).symmetric(48), ROSE.at(3));

    let eye = Picture::grid(eye, KEY);
    figure
        .stamp(&eye, (39, 51))
        .stamp(&eye.mirrored(), (57, 51));
    figure.stamp(&Picture::grid(mouth, KEY), (48, 62));
    let fringe = "M48 16 C28 16 23 34 25 52 Q25 66 31 76 Q33 62 31 46 L35 38 L37 44 L43 36 \
                  L47 47 L53 36 L58 44 L61 38 L65 46 Q63 62 65 76 Q71 66 71 52 C73 34 68 16 48 16 Z";
    figure.part(Shape::path(fringe), Paint::round(HAIR));
    for x in [32, 39, 47, 55, 62] {
        figure.shade(Shape::limb((x, 32), 0.9, (x + (x - 48) / 10, 36), 0.6), 2);
    }
}

/// Her hat: a great flower, with grapes hanging from it.
fn flower(figure: &mut Figure) {
    for (x, y) in [
        (72, 31),
        (78, 31),
        (69, 36),
        (75, 36),
        (81, 36),
        (72, 41),
        (78, 41),
        (75, 46),
    ] {
        figure.part(Shape::circle((x, y), 3.3), Paint::shiny(DRESS).lined());
    }
    let tendril = [(24, 24), (14, 32), (17, 42), (11, 48), (8, 43)];
    figure.part(Shape::stroke(tendril, 1.8, 1), VINE);
    figure.part(Shape::path("M24 24 Q10 14 3 26 Q14 32 24 24 Z"), VINE);
    let petal = Shape::path("M0 0 C-13 -10 -12 -26 0 -33 C12 -26 13 -10 0 0 Z");
    for degrees in [0, -48, 48, -96, 96, -150, 150] {
        let turned = petal.clone().on(Joint::at(0, 0).turn(degrees));
        figure.part(
            turned.scaled(1, 0.48).moved(48, 18),
            Paint::round(PETAL).lined(),
        );
    }
    figure.part(Shape::ellipse((48, 16), 7, 4.5), Paint::shiny(GOLD).lined());
}
