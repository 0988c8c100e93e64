//! The colours and the small parts that every screen shares.

use super::canvas::{Canvas, Colour, Rect};
use super::font;

pub const NIGHT: Colour = 0x0f_1120;
pub const PANEL: Colour = 0x19_1c32;
/// A panel that the game shows through.
pub const GLASS: Colour = 0x2000_0000 | NIGHT;
/// Dims what a dialog covers.
pub const SHADE: Colour = 0x6005_060c;
pub const RAISED: Colour = 0x2c_3154;
pub const EDGE: Colour = 0x44_4b78;
pub const TEXT: Colour = 0xec_eefa;
pub const FAINT: Colour = 0x96_9cc4;
pub const ACCENT: Colour = 0x5c_e0c8;
pub const CAUTION: Colour = 0xff_c85c;
pub const DANGER: Colour = 0xff_6b7d;

/// The space between a panel and the window's edge, and between a dialog's edge and its contents.
pub const MARGIN: i32 = 6;
pub const PADDING: i32 = 12;

pub const HEADER_HEIGHT: i32 = 34;
pub const FOOTER_HEIGHT: i32 = 23;

pub fn panel(canvas: &mut Canvas, area: Rect, fill: Colour, edge: Colour) {
    canvas.rounded(area, fill);
    canvas.outline(area, edge);
}

fn keycap_width(name: &str) -> i32 {
    (font::width(name) + 5).max(11)
}

/// Draws a key's name as a key, with its text at `y`, and returns where the next thing goes.
fn keycap(canvas: &mut Canvas, x: i32, y: i32, name: &str) -> i32 {
    let cap = Rect::new(x, y - 2, keycap_width(name), 11);
    canvas.rounded(
        Rect {
            height: cap.height + 1,
            ..cap
        },
        EDGE,
    );
    canvas.rounded(cap, RAISED);
    canvas.text_in(cap, name, TEXT);
    cap.right() + 3
}

/// Draws the first few keys so that they end at `right`, and returns where they begin.
pub fn keycaps_to(canvas: &mut Canvas, right: i32, y: i32, names: &[String]) -> i32 {
    let names = names.iter().take(3);
    let left = right + 3 - names.clone().map(|it| keycap_width(it) + 3).sum::<i32>();
    names.fold(left, |x, name| keycap(canvas, x, y, name));
    left
}

/// A row of keys, each with what it does.
pub fn hints(canvas: &mut Canvas, mut x: i32, y: i32, hints: &[(&str, &str)]) {
    for (key, meaning) in hints {
        x = keycap(canvas, x, y, key);
        x = canvas.text(x + 1, y, meaning, FAINT) + 10;
    }
}

/// Clears the window for a screen of its own, and returns the room between header and footer.
pub fn page(canvas: &mut Canvas, title: &str, remark: &str, keys: &[(&str, &str)]) -> Rect {
    let all = canvas.bounds();
    canvas.fill(all, NIGHT);
    canvas.fill(
        Rect {
            height: HEADER_HEIGHT,
            ..all
        },
        PANEL,
    );
    canvas.fill(Rect::new(0, HEADER_HEIGHT - 1, all.width, 1), ACCENT);
    canvas.large_text(PADDING + 1, 11, 2, title, EDGE);
    canvas.large_text(PADDING, 10, 2, title, TEXT);
    canvas.text_to(all.right() - PADDING, 14, remark, FAINT);
    let floor = between_bars(all).bottom();
    canvas.fill(Rect { y: floor, ..all }, PANEL);
    hints(canvas, PADDING, floor + 8, keys);
    between_bars(all)
}

/// The room that a page leaves between its header and its footer.
pub fn between_bars(all: Rect) -> Rect {
    let height = all.height - HEADER_HEIGHT - FOOTER_HEIGHT;
    Rect::new(0, HEADER_HEIGHT, all.width, height)
}
