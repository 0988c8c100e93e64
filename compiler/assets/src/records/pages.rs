//! Laying pictures out with labels. A page that would be too large is `None`.

use std::sync::LazyLock;

use crate::picture::MOST_PIXELS;
use crate::{Color, Picture, Typeface, rgb};

const PAGE: Color = rgb(0x24242e);
/// Dark outlines and white highlights both show against this.
const GROUND: Color = rgb(0x6c7484);
const GAP: i32 = 3;
/// Rows wrap at about this width, before the page is enlarged.
const ROW_WIDTH: i32 = 540;

/// One tag: its name, and a label and a frame for each step.
pub(super) struct Strip<'a> {
    pub title: String,
    pub steps: Vec<(String, &'a Picture)>,
}

fn label(text: &str) -> Picture {
    static SMALL: LazyLock<Typeface> = LazyLock::new(Typeface::small);
    let shown = |c: char| if c.is_ascii_graphic() { c } else { ' ' };
    SMALL.lettering(&text.chars().take(120).map(shown).collect::<String>())
}

fn page(width: i64, height: i64) -> Option<Picture> {
    let fits = (width.max(1)).checked_mul(height.max(1))? <= MOST_PIXELS as i64;
    fits.then(|| Picture::filled(width as i32, height as i32, PAGE))
}

fn stacked(parts: &[Picture]) -> Option<Picture> {
    let width = parts.iter().map(Picture::width).max()?;
    let height: i64 = parts.iter().map(|p| i64::from(p.height() + GAP)).sum();
    let (mut whole, mut y) = (page(width.into(), height - i64::from(GAP))?, 0);
    for part in parts {
        whole.stamp(part, 0, y);
        y += part.height() + GAP;
    }
    Some(whole)
}

fn on_ground(picture: &Picture) -> Picture {
    picture.replaced(Color::CLEAR, GROUND)
}

/// Pictures of one size in rows, each over its label.
pub(super) fn contact(items: &[(String, &Picture)]) -> Option<Picture> {
    let Some((longest, first)) = items.iter().max_by_key(|(text, _)| text.len()) else {
        return page(1, 1);
    };
    let caption = label(longest);
    let across = (first.width() + 2).max(caption.width() + 2) + GAP;
    let down = first.height() + 2 + caption.height() + 1 + GAP;
    let columns = (ROW_WIDTH / across).clamp(1, items.len() as i32);
    let rows = items.len().div_ceil(columns as usize) as i64;
    let mut whole = page((columns * across).into(), rows * i64::from(down))?;
    for (i, (text, picture)) in (0..).zip(items) {
        let (x, y) = (i % columns * across, i / columns * down);
        whole.fill_rect(x, y, picture.width() + 2, picture.height() + 2, GROUND);
        whole.stamp(picture, x + 1, y + 1);
        whole.stamp(&label(text), x, y + picture.height() + 3);
    }
    Some(whole)
}

pub(super) fn strips(strips: &[Strip<'_>]) -> Option<Picture> {
    let (mut parts, mut room) = (Vec::new(), MOST_PIXELS as usize);
    for strip in strips {
        let title = label(&strip.title).silhouette(rgb(0xffd866));
        let steps = contact(&strip.steps)?;
        room = room.checked_sub(title.pixels().len() + steps.pixels().len())?;
        parts.extend([title, steps]);
    }
    stacked(&parts)
}

/// The finished page, enlarged as far as still suits a screen.
pub(super) fn titled(title: &str, body: &Picture) -> Option<Picture> {
    let whole = stacked(&[label(title), on_ground(body)])?;
    let (width, height) = (whole.width() + 2 * GAP, whole.height() + 2 * GAP);
    let framed = page(width.into(), height.into())?.with(&whole, GAP, GAP);
    Some(framed.scaled((1700 / width.max(height)).clamp(1, 4)))
}

/// Each entry of the palette, over its number.
pub(super) fn palette(colors: &[Color]) -> Picture {
    let swatches: Vec<Picture> = colors.iter().map(|&c| Picture::filled(27, 12, c)).collect();
    let numbered: Vec<_> = (0..).map(|i: u32| i.to_string()).zip(&swatches).collect();
    let whole = contact(&numbered).and_then(|body| titled("palette", &body));
    whole.expect("256 swatches fit on a page")
}
