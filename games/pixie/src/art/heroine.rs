//! The heroine, who is a small witch with borrowed wings, and her things.

use super::colors::*;
use super::sketch;
use vblank_kit::prelude::*;

asset!(pub WITCH: Sheet = witch());
asset!(pub WINGS: Sheet = Frames::new()
    .animation("flap", 65, [35, 0, -55, -20].map(|degrees| wing(degrees, 1.0)))
    .still("glide", wing(15, 1.0))
    .still("folded", wing(-50, 0.7)));
asset!(pub WAND: Sheet = poses(8, wand));
// In the order of `Weapon`. They are green, which nothing that hurts her is.
asset!(pub SHOTS: Sheet = [star(), thorn(), comet()]);
asset!(pub ORB: Image = sketch(20, 20, |figure| {
    figure.part(Shape::circle((0, 0), 7), Paint::glow(GREEN).lighter());
}));
// The light that she stands in, which is added to what is behind her.
asset!(pub AURA: Image = sketch(44, 44, |figure| {
    figure.part(Shape::circle((0, 0), 20), GREEN.at(0));
    figure.outline(GREEN.at(1));
}));
// Its edge, which is drawn in front, since light does not show on the head's white coat.
asset!(pub AURA_EDGE: Image = sketch(48, 48, |figure| {
    figure.part(Shape::circle((0, 0), 21.5).minus(Shape::circle((0, 0), 20)), GREEN.at(2));
    figure.outline(INK);
}));
asset!(pub HEART: Image = Picture::grid(HEART_GRID, KEY));
asset!(pub FEATHER: Image = Picture::grid(FEATHER_GRID, KEY));
asset!(pub POTION: Image = Picture::grid(POTION_GRID, KEY));
asset!(pub ARROW: Image = Picture::grid(ARROW_GRID, KEY));

const KEY: Legend = Legend::new()
    .color('#', INK)
    .color('W', Color::WHITE)
    .ramp("01234", RED)
    .ramp("abcde", BLUE)
    .ramp("pqrst", PLUM)
    .ramp("fghi", GOLD)
    .ramp("uvwx", SKIN)
    .ramp("  Y", YELLOW);

const HAT_AND_FACE: &str = "
    ...####.........
    ..#sssr#........
    .#s##ssr#.......
    .#Y##ssrr#......
    ..#.#ssrrq#.....
    ....#ssrrq#.....
    ...#YYYYYhh#....
    .##sssrrrrrq###.
    #sssrrrrrrrrqqq#
    .###gghhghhg###.
    ..#hhhwwxxxx#...
    .#hihgwx#xx##...
    .#hhhgwx#xx##...
    #hhgg#v3xxxx#...
    .#gg#.#vwww#....
    ..##.#2222#.....
    ....#cdc21c#....
    ....#cdcccb#....";

/// Standing, four steps of a run, and two of flight.
const SKIRTS: &str = "
    ...#cdccccbb#... ...#cdccccbb#... ...#cdccccbb#... ...#cdccccbb#... ...#cdccccbb#... ..##cdccccb#.... ...#cdccccb#....
    ...#WWWWWWdd#... ..#WWWWWWWdd#... ...#WWWWWWdd#... ..#WWWWWWWdd#... ...#WWWWWWdd#... .#WWWWWWWdd#.... ..#WWWWWWdd#....
    ....##w##w##.... ..##w#####w##... ....##ww###..... ..##v#####v##... ....###ww##..... ..##w##w###..... ...##w##w##.....
    ....#gg#gg#..... .#gg#....#ggg#.. ....#ggg#....... .#gg#....#ggg#.. ...#gg#gg#...... .#gg#gg#........ ...#gg#gg#......
    ....#ggg#gg#.... .#g#......###... .....#ggg#...... .#g#......###... ....##ggg#...... .#g##g#......... ...#g##g#.......
    .....######..... ..#............. ......###....... ..#............. ......###....... ..#..#.......... ....#..#........";

const HEART_GRID: &str = "
    .000.000.
    034302220
    043222220
    032222210
    .0222210.
    ..02210..
    ...010...
    ....0....";
const FEATHER_GRID: &str = "
    .....aaa.
    ...aaeeda
    ..aeeedca
    .aeeedca.
    .aeddca..
    .adcaa...
    aeaa.....
    .a.......";
const POTION_GRID: &str = "
    ...#####...
    ...#ihg#...
    ...#####...
    ...#edd#...
    ..#eeddd#..
    .#eeddddd#.
    #e43333332#
    #343222221#
    #332222221#
    #322222211#
    .#2221111#.
    ..#######..";
const ARROW_GRID: &str = "
    000......
    04400....
    0344400..
    .03333400
    .02222210
    0222100..
    01100....
    000......";

fn witch() -> Frames {
    let top = Picture::grid(HAT_AND_FACE, KEY);
    let skirts = Picture::grids(SKIRTS, KEY);
    let pose = |skirt: usize, stoop: i32| {
        Picture::new(16, 25)
            .with(&skirts[skirt], 0, 19)
            .with(&top, 0, 1 + stoop)
    };
    Frames::new()
        .animation("stand", 400, [pose(0, 0), pose(0, 1)])
        .animation("run", 80, [pose(1, 0), pose(2, 1), pose(3, 0), pose(4, 1)])
        .animation("fly", 120, [pose(5, 0), pose(6, 0)])
        .pivot_at_feet()
}

fn wing(degrees: i32, size: f64) -> Picture {
    sketch(44, 44, |figure| {
        let shoulder = Joint::at(-3, 1).turn(degrees);
        let feathers = "M0 0 Q-5 -8 -17 -7 L-13 -3 L-15 -1 L-10 1 L-10 4 L-5 3 Z";
        figure.part(
            Shape::path(feathers).scaled(size, size).on(shoulder),
            Paint::round(COAT).lighter(),
        );
        figure.mark(
            Shape::rect((-19, -10), 9, 16)
                .scaled(size, size)
                .on(shoulder),
            BLUE.at(3),
        );
    })
}

fn wand(phase: f64) -> Picture {
    sketch(36, 36, |figure| {
        let arm = Joint::at(0, 2).turn(phase * 360.0);
        figure.part(Shape::line([arm.go(4, 0), arm.go(11, 0)]), GOLD.at(1));
        figure.part(Shape::circle(arm.go(4, 0), 1.4), SKIN.at(2));
        figure.part(Shape::star(arm.go(12, 0), 4, 1.5, 3.4), GREEN.at(3));
        figure.outline(INK);
    })
}

fn star() -> Picture {
    sketch(36, 14, |figure| {
        figure.part(
            Shape::limb((0, 0), 2.4, (-16, 0), 0.4),
            Paint::flat(GREEN).lighter().unoutlined(),
        );
        let star = Shape::star((0, 0), 5, 2.6, 5.6);
        figure.part(star, Paint::glow(GREEN).lighter());
    })
}

fn thorn() -> Picture {
    sketch(18, 10, |figure| {
        figure.part(Shape::path("M-6 -2.5 L7 0 L-6 2.5 L-4 0 Z"), GREEN.at(3));
        figure.outline(GREEN.at(0));
    })
}

fn comet() -> Picture {
    sketch(64, 22, |figure| {
        figure.part(Shape::limb((0, 0), 8, (-28, 0), 0.6), Paint::glow(GREEN));
        figure.part(Shape::star((0, 0), 4, 3, 7), Color::WHITE);
    })
}
