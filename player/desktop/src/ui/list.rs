//! A page of the menu: a list, and beside it a picture and some words for the row that is chosen.

use super::Scaling;
use super::canvas::{Canvas, Image, Rect};
use super::font::{self, LINE_HEIGHT};
use super::theme::*;

const THUMBNAIL_SIZE: (i32, i32) = (40, 28);
const ROW_HEIGHT: i32 = 19;
const TALL_ROW_HEIGHT: i32 = 38;
const LIST_WIDTH: i32 = 186;
/// What the picture leaves for the words under it.
const CAPTION_HEIGHT: i32 = 56;

/// One thing that can be chosen.
#[derive(Default)]
pub struct Row<'a> {
    pub label: String,
    /// A setting, or with a thumbnail a second line.
    pub value: String,
    /// Shown as keys, in place of a value.
    pub keys: Vec<String>,
    pub thumbnail: Option<&'a Image>,
    /// These two are shown beside the list while it is chosen.
    pub picture: Option<&'a Image>,
    pub about: String,
}

impl Row<'_> {
    fn height(&self) -> i32 {
        self.thumbnail.map_or(ROW_HEIGHT, |_| TALL_ROW_HEIGHT)
    }
}

/// Which row is chosen, and which is at the top.
#[derive(Clone, Copy, Debug, Default)]
pub struct Cursor {
    pub chosen: usize,
    first: usize,
}

impl Cursor {
    pub fn at(chosen: usize) -> Self {
        Self { chosen, first: 0 }
    }

    /// Scrolls no further than it must to show the chosen row, so that rows stay under the mouse.
    pub fn follow(&mut self, bounds: Rect, rows: &[Row]) {
        self.chosen = self.chosen.min(rows.len().saturating_sub(1));
        let mut room = list_area(bounds).height;
        let fitting = (rows.iter().take(self.chosen + 1).rev()).take_while(|row| {
            room -= row.height();
            room >= 0
        });
        let highest = self.chosen + 1 - fitting.count().max(1);
        self.first = self.first.clamp(highest, self.chosen);
    }

    /// The index and place of each row that shows.
    pub fn places(mut self, bounds: Rect, rows: &[Row]) -> Vec<(usize, Rect)> {
        self.follow(bounds, rows);
        let area = list_area(bounds);
        let mut y = area.y;
        let places = (rows.iter().enumerate().skip(self.first)).map(|(index, row)| {
            y += row.height();
            (
                index,
                Rect::new(area.x, y - row.height(), area.width, row.height()),
            )
        });
        Vec::from_iter(places.take_while(|(_, place)| place.bottom() <= area.bottom()))
    }
}

fn list_area(bounds: Rect) -> Rect {
    Rect {
        width: LIST_WIDTH,
        ..between_bars(bounds).inset(MARGIN)
    }
}

/// Draws a page, and returns the top of its footer.
pub fn draw_list(
    canvas: &mut Canvas,
    title: &str,
    rows: &[Row],
    cursor: Cursor,
    keys: &[(&str, &str)],
) -> i32 {
    let chosen = cursor.chosen.min(rows.len().saturating_sub(1));
    let count = format!("{} of {}", chosen + 1, rows.len());
    let title = font::shorten(
        title,
        (canvas.bounds().width - 3 * PADDING - font::width(&count)) / 2,
    );
    let room = page(canvas, &title, &count, keys);
    for (index, place) in cursor.places(canvas.bounds(), rows) {
        let card = Rect {
            height: place.height - 2,
            ..place
        };
        match index == chosen {
            true => panel(canvas, card, RAISED, ACCENT),
            false => panel(canvas, card, PANEL, PANEL),
        }
        draw_row(canvas, card, &rows[index]);
    }
    let (x, inside) = (LIST_WIDTH + 2 * MARGIN, room.inset(MARGIN));
    if let Some(row) = rows.get(chosen) {
        let width = inside.right() - x;
        draw_beside(canvas, Rect { x, width, ..inside }, row);
    }
    room.bottom()
}

fn draw_row(canvas: &mut Canvas, card: Rect, row: &Row) {
    let right = card.right() - MARGIN;
    if let Some(thumbnail) = row.thumbnail {
        let frame = Rect::new(card.x + 4, card.y + 4, THUMBNAIL_SIZE.0, THUMBNAIL_SIZE.1);
        canvas.fill(frame, NIGHT);
        canvas.image(frame, thumbnail, Scaling::Fill);
        let x = frame.right() + 5;
        canvas.text(x, card.y + 8, &font::shorten(&row.label, right - x), TEXT);
        canvas.text(x, card.y + 20, &font::shorten(&row.value, right - x), FAINT);
        return;
    }
    let (x, y) = (card.x + MARGIN, card.y + 5);
    canvas.text_to(right, y, &row.value, ACCENT);
    let room = keycaps_to(canvas, right, y, &row.keys) - MARGIN - x - font::width(&row.value);
    canvas.text(x, y, &font::shorten(&row.label, room), TEXT);
}

fn draw_beside(canvas: &mut Canvas, area: Rect, row: &Row) {
    let mut words = area.inset(MARGIN);
    if let Some(picture) = row.picture.filter(|it| !it.pixels.is_empty()) {
        let room = Rect {
            height: area.height - CAPTION_HEIGHT,
            ..area
        };
        let place = Scaling::Fill.place(room.inset(1), picture);
        let frame = Rect {
            y: area.y,
            ..place.inset(-1)
        };
        panel(canvas, frame, 0, EDGE);
        canvas.image(frame.inset(1), picture, Scaling::Fill);
        words.y = frame.bottom() + 8;
    }
    let tops = (words.y..area.bottom() - LINE_HEIGHT / 2).step_by(LINE_HEIGHT as usize);
    for (y, line) in tops.zip(font::wrap(&row.about, words.width)) {
        canvas.text(words.x, y, line, FAINT);
    }
}

/// A copy for a row, in which each pixel is the mean of those that it stands for.
pub fn thumbnail(image: &Image) -> Image {
    let height = 2 * THUMBNAIL_SIZE.1 as usize;
    let width = image.width * height / image.height;
    let span = |at: usize| at * image.height / height..(at + 1) * image.height / height;
    let mean = |index: usize| {
        let (mut sums, mut count) = ([0; 4], 0);
        for y in span(index / width) {
            for pixel in &image.pixels[y * image.width..][span(index % width)] {
                sums.iter_mut()
                    .zip(pixel.to_le_bytes())
                    .for_each(|(sum, part)| *sum += u32::from(part));
                count += 1;
            }
        }
        u32::from_le_bytes(sums.map(|sum| (sum / count) as u8))
    };
    Image {
        width,
        height,
        pixels: (0..width * height).map(mean).collect(),
    }
}
