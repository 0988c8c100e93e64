//! Dots, pellets and fruit.

use vblank_kit::prelude::*;

use super::{CREAM, GOLD, HEDGE, ORANGE, PINK, RED};
use crate::board::LAYOUT;

const KEY: Legend = Legend::new()
    .ramp("0123", CREAM)
    .ramp(" qrR", RED)
    .ramp(" noO", ORANGE)
    .ramp(" xyY", GOLD)
    .ramp("  fgG", HEDGE)
    .ramp("uvV", PINK)
    .color('k', Color::BLACK)
    .color('w', Color::WHITE);

/// Cherries, a strawberry, an orange, a pear, grapes, a banana, a melon and a pineapple.
const FRUIT: &str = "
    ....gG. .gGgg.. ...fGg. ...1... ..1Gg.. .....1. ....... .G.g.G.
    ...g.g. rRfgrq. .oOfo.. ..Gg... .VvVvV. .....Yx ....... ..gGg..
    ..g..g. RwrrYq. oOwOon. ..Gg... .vuvuv. .....Yy grRRRrg ..Yyx..
    .rr..g. rrrYrq. oOOoon. .GwGg.. ..VvV.. ....YYy grkRkrg .YnYnx.
    rwrq.rr .Yrrq.. ooooon. GGGggf. ..vuv.. 1YYYYyx g3rkr3g .yYnyx.
    rrrqrwq .rrYq.. ooonnn. gGggff. ...V... .yyyyx. .g333g. .ynynx.
    .qq..qq ..qq... .nnnn.. .ggff.. ...v... ..xxx.. ..fff.. ..xxx..";

const PELLETS: &str = "
    ..00.. ......
    .0w30. ..10..
    0w3330 .1110.
    033320 .0100.
    .0320. ..00..
    ..00.. ......";

fn dot() -> Picture {
    Picture::grid("....\n.21.\n.10.\n....", KEY)
}

fn dot_map() -> TileMap {
    let tiles = Tiles::new(4).tile('.', dot()).empty("#_-o");
    tiles.map(&LAYOUT.join("\n")).editable()
}

asset!(pub DOT: Image = dot());
asset!(pub DOT_MAP: Map = dot_map());
asset!(pub PELLET: Sheet = Frames::new()
    .animation("flash", 200, Picture::grids(PELLETS, KEY))
    .timed(&[267, 133]));
asset!(pub FRUITS: Sheet = Picture::grids(FRUIT, KEY));
