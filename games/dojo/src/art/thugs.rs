//! The thugs: small, grey, hooded and many.

use super::colors::*;
use vblank_kit::prelude::*;

asset!(pub THUG: Sheet = thug(false));
asset!(pub CLUB_THUG: Sheet = thug(true));

/// Pale, since their town is dark.
const ASH: Ramp = Ramp::new(&[0x07060e, 0x9c9290, 0xb8c2cc, 0xdedce8, 0xffffff]);
/// The row of a pose that is its sash.
const WAIST: i32 = 10;
const KEY: Legend = Legend::new().ramp("#1234", ASH).ramp("abcde", GOLD);

/// Standing twice, running three times, winding up, and striking.
const POSES: &str = "
    ....####.... ............ .....####... ............ .....####... ............ ............
    ...#4433#... ....####.... ....#4433#.. .....####... ....#4433#.. ...####..... ......####..
    ..#433332#.. ...#4433#... ...#433332#. ....#4433#.. ...#433332#. ..#4433#.... .....#4433#.
    ..#333322#.. ..#433332#.. ...#333322#. ...#433332#. ...#333322#. ##433332#... ....#433332#
    .##233222#.. ..#333322#.. .###233222#. ...#333322#. .###233222#. 43333322#... ..###333322#
    #2##1221#... .##233222#.. #22##1221#.. .###233222#. #22##1221#.. 33#33222#... .#22#233222#
    .#.#1111#... #2##1221#... .###1111###. #22##1221#.. .###1111#... #2#1221#.... ..###1111###
    ..#322221##. .##321111##. .#32222134#. .###3111#... ..#132221#.. .#21111###.. ...#32333344
    .#3#2221#43# .#3#2221#43# #43#222###.. ..#2343#1#.. .#1#2343#... ..#2222143#. ...#22222233
    .#43#221###. .#43#221###. .###1111#... ..#1###11#.. ..##1###1#.. ..#22221##.. ..#1111#####
    ..##1111#... ..##1111#... .#222#221#.. ...#2221#... .#111#222#.. ..#11111#... .#222#221#..
    ..#22##21#.. ..#22##21#.. #32##.#21#.. ...#221#.... #11##.#32#.. .#22##221#.. #22##.#21#..
    ..#32##211#. ..#32##211#. .##...#211#. ...#332#.... .##...#332#. #32#..#211#. #32#..#211#.
    ...##..###.. ...##..###.. .......###.. ....###..... .......###.. .##....###.. .##....###..";

const CLUB: &str = "
    .aaa.
    aedca
    adcba
    adcba
    .acb.
    .aca.
    .aca.
    .aba.";

fn thug(has_club: bool) -> Frames {
    let club = Picture::grid(CLUB, KEY);
    let armed = |(number, body): (usize, &Picture)| {
        let mut picture = Picture::new(36, 22);
        match number {
            _ if !has_club => &mut picture,
            5 => picture.stamp(&club, 10, 4),
            6 => picture.stamp(&club.quarter_turned(1), 23, 13),
            _ => picture.stamp(&club, 20, 9),
        };
        picture.with(body, 12, 8)
    };
    let sash = if has_club { GOLD.at(2) } else { RED.at(2) };
    let belted = |body: &Picture| {
        body.map(|_, y, color| {
            if y == WAIST && color == ASH.at(1) {
                sash
            } else {
                color
            }
        })
    };
    let bodies: Vec<_> = Picture::grids(POSES, KEY).iter().map(belted).collect();
    let pictures: Vec<_> = bodies.iter().enumerate().map(armed).collect();
    let tumble = (1..=4).map(|quarters| bodies[5].quarter_turned(-quarters));
    Frames::new()
        .animation("all", 100, pictures)
        .tag("idle", 220, [0, 1])
        .tag("run", 80, [2, 3, 4, 3])
        .tag("wind up", 100, [5])
        .tag("strike", 260, [6, 1])
        .once()
        .tag("guard", 220, [0, 1])
        .tag("low guard", 220, [0, 1])
        .tag("low wind up", 100, [5])
        .tag("low strike", 260, [6, 1])
        .once()
        .tag("spent", 220, [1])
        .tag("rise", 100, [2])
        .tag("reel", 100, [5])
        .animation("down", 70, tumble)
        .pivot_at_feet()
}
