//! The panel beside the field: a quilted chocolate box with a lace edge.

use super::colors::*;
use super::heart_shape;
use vblank_kit::prelude::*;
use vblank_kit::ui::{NineSlice, Panel};

asset!(pub PANEL: Image = backdrop().pivot(0, 0));
asset!(pub LIFE_ICON: Image = life_icon());
asset!(pub FIRST_BAR: Image = bar(ROSE).pivot(0, 0));
asset!(pub SECOND_BAR: Image = bar(GOLD).pivot(0, 0));
asset!(pub RIBBON: Sheet = Frames::new()
    .still("calm", ribbon(VELVET.at(1), GOLD.at(1)))
    .still("dangerous", ribbon(RED.at(0), RED.at(2)))
    .pivot(0, 0));
asset!(pub CARD: Panel = NineSlice::new(Picture::grid(CARD_GRID, TRIM), 4));
asset!(pub POINTER: Image = Picture::grid(POINTER_GRID, TRIM).pivot(8, 3));

const TRIM: Legend = Legend::new()
    .ramp("01234", VELVET)
    .ramp("abcde", GOLD)
    .ramp("ABCDE", ROSE)
    .color('#', INK);

const CARD_GRID: &str = "
    ..#####..
    .#ddccc#.
    #dD333Db#
    #c30003b#
    #c30003b#
    #c30003b#
    #cD333Db#
    .#bbbbb#.
    ..#####..";

const POINTER_GRID: &str = "
    .CC.CC.
    CEDCCCB
    CDCCCCB
    .CCCCB.
    ..CCB..
    ...B...";

pub const RIBBON_HEIGHT: i32 = 18;

/// The length of each bar of the meter.
pub const BAR_WIDTH: i32 = 84;
pub const BAR_HEIGHT: i32 = 7;
/// Where the bars lie in the panel.
pub const BAR_LEFT: i32 = 13;
pub const BAR_TOPS: [i32; 2] = [81, 91];

fn backdrop() -> Picture {
    let mut panel = Picture::from_fn(104, 224, |x, y| {
        let (down, up) = ((x + y).rem_euclid(16), (x - y).rem_euclid(16));
        VELVET.at(match (down, up) {
            (0, 0) => 4,
            (0, _) | (_, 0) => 1,
            (1, _) => 3,
            _ => 2,
        })
    });
    for y in (4..224).step_by(8) {
        panel.fill(Shape::circle((2, y), 4.4), PETAL.at(1));
        panel.fill(Shape::circle((2, y), 3.4), PETAL.at(3));
        panel.fill_rect(3, y - 1, 1, 2, PETAL.at(0));
    }
    panel
        .fill_rect(0, 0, 1, 224, INK)
        .fill_rect(1, 0, 1, 224, GOLD.at(2));
    let cards = [
        (9, 4, 92, 43),
        (9, 50, 37, 17),
        (48, 50, 53, 17),
        (9, 70, 92, 33),
    ];
    for (x, y, width, height) in cards {
        panel.fill(Shape::rounded((x, y), width, height, 3), GOLD.at(1));
        let inside = Shape::rounded((x + 1, y + 1), width - 2, height - 2, 2);
        panel.fill(inside, VELVET.at(0));
    }
    let labels = [
        ("SCORE", BAR_LEFT, 8),
        ("BEST", BAR_LEFT, 37),
        ("GRAZE", 53, 56),
        ("LOVELY", BAR_LEFT, 73),
    ];
    for (words, x, y) in labels {
        let label = Typeface::small().lettering(words).silhouette(PETAL.at(2));
        panel.stamp(&label, x, y);
    }
    for top in BAR_TOPS {
        panel.fill_rect(
            BAR_LEFT - 1,
            top - 1,
            BAR_WIDTH + 2,
            BAR_HEIGHT + 2,
            VELVET.at(4),
        );
        panel.fill_rect(BAR_LEFT, top, BAR_WIDTH, BAR_HEIGHT, INK);
    }
    panel
}

fn ribbon(cloth: Color, hem: Color) -> Picture {
    let mut ribbon = Picture::filled(216, RIBBON_HEIGHT, cloth);
    ribbon.fill_rect(0, RIBBON_HEIGHT - 1, 216, 1, hem);
    ribbon
}

fn bar(ramp: Ramp) -> Picture {
    Picture::from_fn(BAR_WIDTH, BAR_HEIGHT, |x, y| match y {
        1 => ramp.at(4),
        6 => ramp.at(1),
        _ if (x + y) % 8 < 3 => ramp.at(3),
        _ => ramp.at(2),
    })
}

fn life_icon() -> Figure {
    let mut figure = Figure::new(16, 16);
    figure.part(heart_shape(6.4).moved(8, 8), Paint::shiny(ROSE));
    figure
}
