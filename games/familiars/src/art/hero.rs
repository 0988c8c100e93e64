//! The hero: a small swordswoman in a white hood and a jade scarf.

use super::colors::{EARTH, GOLD, INK, IVORY, JADE, RUBY, SKIN};
use vblank_kit::prelude::*;

asset!(pub HERO: Sheet = hero());
asset!(pub SLASH: Sheet = Frames::new().animation("swing", 50, poses(4, slash)).once());
asset!(pub BOLT: Image = bolt());
asset!(pub HEART: Sheet = Picture::grids(HEARTS, KEY.ramp("01234", RUBY)));

const KEY: Legend = Legend::new()
    .color('#', INK)
    .ramp("abcde", IVORY)
    .ramp("fghij", JADE)
    .ramp("klmno", SKIN)
    .ramp("pqrstuv", EARTH)
    .ramp("ABCDE", GOLD)
    .ramp("01234", RUBY);

/// From the front, the right and behind, down to the hem.
const BODIES: &str = "
    .......aa....... ...aaa.......... .......aa.......
    .....aaddaa..... ..adddaaaaa..... .....aaddaa.....
    ....addeddca.... ...addeedddaa... ....addeddca....
    ...adeedddcca... ...adeddddddca.. ...adeedddcca...
    ..adddd11cccba.. ..addddddd111a.. ..addedddcccba..
    ..add123221cba.. ..addddc123221.. ..adddd00cccbaDA
    ..ad12322221ba.. ..adddc1232221.. ..addd0320ccbaqA
    ..ad12n12n21ba.. ..adccc121nn1... ..addd0321cbbqq.
    ..ac1n#nn#m1ba.. ..acccb11nn#nk.. ..accc1321cbACDA
    ..ac1n#nn#m1ba.. ..acccb1mnn#nk.. ...acc0221bbada.
    ...abmnnnmlba... ...abbbblmnmk... ...fab0210badef.
    ...fhiihhhhgf... .ffhhiihhhgf.... ...fhih010hdef..
    ..adfghhhgfcba.. fihgfghhggf..... ..adfggh0adebca.
    .addcdfhgfcbcba. fhf.addccba..... .adddcffadefbba.
    .adacdfhgfcbaba. .f.addcacbba.... .adadccadefbaba.
    .knkrrsDCrrqkmk. ...arrknmkqa.... .knkdcadehfbkmk.
    ..kaddcccccbak.. ..addcckkcbba... ..kaddaeffcbak..
    ...adcbccbcba... ..adcbcccbbba... ...adcbacbcba...
    ....aaaaaaaa.... ...aaaaaaaaa.... ....aaaaaaaa....";

/// Standing, and the two steps, from the front or behind; then the same from the side.
const BOOTS: &str = "
    ....ptspptrp.... ....ptspptrp.... ....ptspptrp.... .....ptsrp...... ...ptsp.psrp.... ....psrptsp.....
    ....ptspptrp.... ....ptsp.pp..... .....pp.ptrp.... .....pttsrp..... ..ptsp...psrp... ...psrp.ptsp....
    .....pp..pp..... ....ptsp........ ........ptrp.... ......pppp...... ...pp.....pp.... ....pp..pttsp...";

const HEARTS: &str = "
    .000.000. .aaa.aaa.
    034202210 a###a###a
    033222210 a#######a
    022222210 a#######a
    .0222210. .a#####a.
    ..02210.. ..a###a..
    ...010... ...a#a...
    ....0.... ....a....";

fn hero() -> Frames {
    let (bodies, boots) = (Picture::grids(BODIES, KEY), Picture::grids(BOOTS, KEY));
    let pose = |view: usize, step: usize| {
        let feet = &boots[step + if view == 1 { 3 } else { 0 }];
        let bob = i32::from(step == 0);
        Picture::new(16, 24)
            .with(feet, 0, 19)
            .with(&bodies[view], 0, bob)
    };
    let walk = |view| [0, 1, 0, 2].map(|step| pose(view, step));
    let tucked = bodies[1].cropped(0, 0, 16, 16);
    Frames::new()
        .animation("down", 110, walk(0))
        .animation("right", 110, walk(1))
        .animation("up", 110, walk(2))
        .animation(
            "tumble",
            60,
            [1, 2, 3, 0].map(|turns| tucked.quarter_turned(turns)),
        )
        .still("fallen", pose(1, 0).quarter_turned(3))
}

/// The sword's sweep, toward the right.
fn slash(phase: f64) -> Figure {
    let mut figure = Figure::new(72, 72);
    let center = Joint::at(36, 36);
    let tip = pose_at(&[[-40.0], [35.0], [70.0], [78.0]], phase)[0];
    let smear = Shape::arc(center, 8, 32, -80.0 + 130.0 * phase * phase, tip - 8.0);
    let hollow = Shape::circle(center.go(-8.0 + 6.0 * phase, -3), 29);
    let wake = Shape::all([14, 20].map(|r| Shape::arc(center, r, r + 2, tip - 45.0, tip)));
    figure.part(wake, Paint::flat(JADE).unoutlined());
    figure.part(smear.minus(hollow), Paint::glow(JADE).unoutlined());
    let hilt = center.turn(tip);
    let blade = Shape::path("M10 -2 H25 L30 0 L25 2 H10 Z");
    figure.part(blade.on(hilt), Paint::bevel(IVORY, 1).lighter());
    figure.part(Shape::rect((8, -4), 2.5, 8).on(hilt), GOLD);
    figure
}

fn bolt() -> Figure {
    let mut figure = Figure::new(20, 10);
    let dart = Shape::path("M1 5 L13 2 L19 5 L13 8 Z");
    figure.part(dart, Paint::glow(JADE).lighter());
    figure
}
