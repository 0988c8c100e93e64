//! The panel beside the field: a quilted chocolate box with a lace edge.

use super::colors::*;
use super::heart_shape;
use vblank_kit::prelude::*;

asset!(pub PANEL: Image = backdrop().pivot(0, 0));
asset!(pub LIFE_ICON: Image = life_icon());
asset!(pub FIRST_BAR: Image = bar(ROSE).pivot(0, 0));
asset!(pub SECOND_BAR: Image = bar(GOLD).pivot(0, 0));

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
    for (top, height) in [(4, 43), (50, 17), (70, 33)] {
        panel.fill(Shape::rounded((9, top), 92, height, 3), GOLD.at(1));
        panel.fill(
            Shape::rounded((10, top + 1), 90, height - 2, 2),
            VELVET.at(0),
        );
    }
    for (words, y) in [("SCORE", 8), ("BEST", 37), ("LIVES", 56), ("LOVELY", 73)] {
        panel.stamp(
            &Typeface::small().lettering(words).silhouette(PETAL.at(2)),
            BAR_LEFT,
            y,
        );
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
