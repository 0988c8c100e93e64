//! Laying pictures out with labels. A page that would be too large is `None`.

use vblank_media::Picture;
use vblank_player::font;

use super::canvas::{CLEAR, Canvas, MOST_PIXELS};

const PAGE: u32 = 0x24242e;
/// Dark outlines and white highlights both show against this.
const GROUND: u32 = 0x6c7484;
const INK: u32 = 0xffffff;
const TAG_INK: u32 = 0xffd866;
const GAP: i32 = 3;
/// Rows wrap at about this width, before the page is enlarged.
const ROW_WIDTH: i32 = 540;

/// One tag: its name, and a label and a frame for each step.
pub struct Strip<'a> {
    pub title: String,
    pub steps: Vec<(String, &'a Canvas)>,
}

fn label(text: &str, ink: u32) -> Canvas {
    let text: String = text.chars().take(120).collect();
    let (mut label, mut left) = (
        Canvas::filled(font::width(&text), font::LINE_HEIGHT - 2, CLEAR),
        0,
    );
    for glyph in text.chars().map(font::glyph) {
        for &(x, y) in &glyph.dots {
            label.set(left + x, y, ink);
        }
        left += glyph.width + 1;
    }
    label
}

fn page(width: i64, height: i64) -> Option<Canvas> {
    let fits = (width.max(1)).checked_mul(height.max(1))? <= MOST_PIXELS as i64;
    fits.then(|| Canvas::filled(width as i32, height as i32, PAGE))
}

fn stacked(parts: &[Canvas], margin: i32) -> Option<Canvas> {
    let width = parts.iter().map(|part| part.width).max()? + 2 * margin;
    let height: i64 = parts.iter().map(|p| i64::from(p.height + GAP)).sum();
    let (mut whole, mut y) = (
        page(width.into(), height + i64::from(2 * margin - GAP))?,
        margin,
    );
    for part in parts {
        whole.stamp(part, margin, y);
        y += part.height + GAP;
    }
    Some(whole)
}

/// Pictures of one size in rows, each over its label.
pub fn contact(items: &[(String, &Canvas)]) -> Option<Canvas> {
    let Some((longest, first)) = items.iter().max_by_key(|(text, _)| font::width(text)) else {
        return page(1, 1);
    };
    let caption = label(longest, INK);
    let across = first.width.max(caption.width) + 2 + GAP;
    let down = first.height + 2 + caption.height + 1 + GAP;
    let columns = (ROW_WIDTH / across).clamp(1, items.len() as i32);
    let rows = items.len().div_ceil(columns as usize) as i64;
    let mut whole = page((columns * across).into(), rows * i64::from(down))?;
    for (i, (text, picture)) in (0..).zip(items) {
        let (x, y) = (i % columns * across, i / columns * down);
        whole.stamp(&picture.mounted(1, GROUND), x, y);
        whole.stamp(&label(text, INK), x, y + picture.height + 3);
    }
    Some(whole)
}

pub fn strips(strips: &[Strip<'_>]) -> Option<Canvas> {
    let (mut parts, mut room) = (Vec::new(), MOST_PIXELS as usize);
    for strip in strips {
        let (title, steps) = (label(&strip.title, TAG_INK), contact(&strip.steps)?);
        room = room.checked_sub(title.pixels.len() + steps.pixels.len())?;
        parts.extend([title, steps]);
    }
    stacked(&parts, 0)
}

/// The finished page, enlarged as far as still suits a screen.
pub fn titled(title: &str, body: &Canvas) -> Option<Picture> {
    let whole = stacked(&[label(title, INK), body.mounted(0, GROUND)], GAP)?;
    let scale = (1700 / whole.width.max(whole.height)).clamp(1, 4);
    Some(Picture::new(whole.width as usize, whole.pixels).scaled(scale as usize))
}

/// Each entry of the palette, over its number.
pub fn palette(colors: &[u32]) -> Picture {
    let swatches: Vec<Canvas> = colors.iter().map(|&c| Canvas::filled(27, 12, c)).collect();
    let numbered: Vec<_> = (0..).map(|i: u32| i.to_string()).zip(&swatches).collect();
    let whole = contact(&numbered).and_then(|body| titled("palette", &body));
    whole.expect("256 swatches fit on a page")
}
