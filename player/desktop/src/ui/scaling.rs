//! How the game's picture is enlarged to the window.

use super::canvas::{Image, Rect, mix};

/// How much of the light shows in the gap between two scanlines, in 256ths.
const BETWEEN_LINES: u32 = 140;

/// A way to enlarge the picture. All keep its shape.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Scaling {
    /// By the largest whole number that fits.
    #[default]
    Whole,
    /// As far as fits, with a blend only where two of its pixels meet within one of the window's.
    Fill,
    /// By a whole number, with the foot of each line dimmed.
    Scanlines,
}

impl Scaling {
    pub const ALL: [Self; 3] = [Self::Whole, Self::Fill, Self::Scanlines];

    /// Its name in the settings.
    pub fn name(self) -> &'static str {
        ["whole", "fill", "scanlines"][self as usize]
    }

    /// Where a picture goes in an area. In one that is too small for it, it shrinks.
    pub fn place(self, area: Rect, picture: &Image) -> Rect {
        let [width, height] = [picture.width, picture.height].map(|it| it.max(1) as i32);
        let whole = (area.width / width).min(area.height / height);
        if whole >= 1 && self != Self::Fill {
            area.centred(width * whole, height * whole)
        } else if area.width * height <= area.height * width {
            area.centred(area.width, (height * area.width / width).max(1))
        } else {
            area.centred((width * area.height / height).max(1), area.height)
        }
    }

    /// Draws a picture in an area of another, both in pixels.
    pub(super) fn draw(self, target: &mut Image, area: Rect, picture: &Image) {
        if picture.pixels.is_empty() || area.width <= 0 || area.height <= 0 {
            return;
        }
        let place = self.place(area, picture);
        let visible = target.clip(place);
        let columns: Vec<_> = (visible.x..visible.right())
            .map(|x| source(x - place.x, place.width, picture.width))
            .collect();
        let widen = |row: usize, line: &mut Vec<u32>| {
            let row = &picture.pixels[row * picture.width..];
            line.clear();
            line.extend(columns.iter().map(|&(x, next)| match next {
                0 => row[x],
                _ => mix(row[x], row[x + 1], next),
            }));
        };
        let scale = place.height / picture.height as i32;
        let (mut line, mut below, mut line_is_of) = (Vec::new(), Vec::new(), None);
        for y in visible.y..visible.bottom() {
            let (row, next) = source(y - place.y, place.height, picture.height);
            if line_is_of.replace(row) != Some(row) {
                widen(row, &mut line);
            }
            let out = target.row(y, visible);
            out.copy_from_slice(&line);
            if next > 0 {
                widen(row + 1, &mut below);
                (out.iter_mut().zip(&below)).for_each(|(it, &under)| *it = mix(*it, under, next));
                std::mem::swap(&mut line, &mut below);
                line_is_of = Some(row + 1);
            } else if self == Self::Scanlines && scale > 1 && (y - place.y) % scale >= scale * 2 / 3
            {
                (out.iter_mut()).for_each(|it| *it = mix(0, *it, BETWEEN_LINES));
            }
        }
    }
}

/// For a pixel along a side of `length`, the first of the picture's `size` that it covers, and how
/// many 256ths of it the next one covers. A shrunken side takes the nearest.
fn source(at: i32, length: i32, size: usize) -> (usize, u32) {
    let (at, length) = (at as usize, length as usize);
    if length < size {
        return ((2 * at + 1) * size / (2 * length), 0);
    }
    let first = at * size / length;
    let beyond = ((at + 1) * size).saturating_sub((first + 1) * length);
    (first, (beyond * 256 / size) as u32)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rows(scaling: Scaling, pixels: [u32; 2], width: usize, height: usize) -> Vec<Vec<u32>> {
        let mut picture = Image::new(2, 1);
        picture.pixels = pixels.into();
        let mut window = Image::new(width, height);
        let all = window.bounds();
        scaling.draw(&mut window, all, &picture);
        window.pixels.chunks(width).map(Vec::from).collect()
    }

    #[test]
    fn each_scaling_gives_its_pixels_between_black_bars() {
        let whole = [[0; 5], [1, 1, 2, 2, 0], [1, 1, 2, 2, 0], [0; 5]];
        assert_eq!(rows(Scaling::Whole, [1, 2], 5, 4), whole);
        let blended = [100, 100, 150, 200, 200];
        assert_eq!(rows(Scaling::Fill, [100, 200], 5, 3)[..2], [blended; 2]);
        let (lit, dim) = ([128, 128, 128, 0, 0, 0], [70, 70, 70, 0, 0, 0]);
        assert_eq!(rows(Scaling::Scanlines, [128, 0], 6, 3), [lit, lit, dim]);
    }

    #[test]
    fn a_window_smaller_than_the_picture_keeps_its_shape() {
        let picture = Image::new(320, 224);
        let fit = |width, height| Scaling::Whole.place(Rect::new(0, 0, width, height), &picture);
        assert_eq!(fit(160, 500), Rect::new(0, 194, 160, 112));
        assert_eq!(fit(500, 112), Rect::new(170, 0, 160, 112));
        assert_eq!(fit(1, 1), Rect::new(0, 0, 1, 1));
    }
}
