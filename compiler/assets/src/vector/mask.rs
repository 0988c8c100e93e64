//! Which pixels a shape covers.

use tiny_skia::{FillRule, PathBuilder, Transform};

use super::shape::Area;
use super::{Point, Shape};

/// Samples along each side of a pixel. Shapes are combined at this fineness, so that two that meet
/// inside a pixel leave no seam.
const FINE: i32 = 4;

/// How far past the canvas a shape is still followed, so that one that runs off the edge is shaded
/// as the whole of it would be.
const OVERHANG: i32 = 64;

/// A rectangle of pixels round a shape, with how much of each it covers.
pub(crate) struct Mask {
    pub(super) left: i32,
    pub(super) top: i32,
    pub(super) width: i32,
    pub(super) height: i32,
    /// From 0 to 1. The outermost pixels are never covered.
    pub(super) coverage: Vec<f32>,
}

impl Shape {
    /// The shape's mask, on a canvas of the given size.
    pub(crate) fn mask(mut self, canvas_width: i32, canvas_height: i32) -> Mask {
        let (mut low, mut high) = ([f64::MAX; 2], [f64::MIN; 2]);
        self.0.each_point(&mut |point| {
            low = [low[0].min(point.x), low[1].min(point.y)];
            high = [high[0].max(point.x), high[1].max(point.y)];
        });
        let extent = |axis: usize, canvas: i32| {
            let limit = |at: f64| (at.floor() as i32).clamp(-OVERHANG, canvas + OVERHANG);
            let start = limit(low[axis]);
            (start - 1, (limit(high[axis]) - start).max(0) + 3)
        };
        let ((left, width), (top, height)) = (extent(0, canvas_width), extent(1, canvas_height));
        let mut mask = Mask {
            left,
            top,
            width,
            height,
            coverage: vec![0.0; (width * height) as usize],
        };
        let mut samples = mask.blank();
        mask.sample(&self.0, &mut samples);
        let (fine, width) = (FINE as usize, width as usize);
        let rows = samples.data().chunks(width * fine).enumerate();
        for (y, row) in rows.skip(fine).take((height as usize - 2) * fine) {
            for (x, four) in row.as_chunks::<4>().0.iter().enumerate() {
                if *four != [0; 4] && x != 0 && x != width - 1 {
                    let hits = u32::from_ne_bytes(*four).count_ones() / 8;
                    mask.coverage[y / fine * width + x] += hits as f32 / (FINE * FINE) as f32;
                }
            }
        }
        mask
    }
}

impl Mask {
    /// Where the canvas's pixel (x, y) is in `coverage`.
    pub(super) fn index(&self, x: i32, y: i32) -> Option<usize> {
        let (x, y) = (x - self.left, y - self.top);
        ((0..self.width).contains(&x) && (0..self.height).contains(&y))
            .then(|| (y * self.width + x) as usize)
    }

    pub(super) fn covers(&self, x: i32, y: i32) -> bool {
        self.index(x, y).is_some_and(|i| self.coverage[i] >= 0.5)
    }

    /// The canvas's pixels that are at least half covered.
    pub(crate) fn pixels(&self) -> impl Iterator<Item = (i32, i32)> {
        ((0..).zip(&self.coverage).filter(|&(_, &part)| part >= 0.5))
            .map(|(i, _)| (self.left + i % self.width, self.top + i / self.width))
    }

    fn blank(&self) -> tiny_skia::Mask {
        tiny_skia::Mask::new((self.width * FINE) as u32, (self.height * FINE) as u32)
            .expect("a mask is at least three pixels each way")
    }

    /// Adds an area to `samples`.
    fn sample(&self, area: &Area, samples: &mut tiny_skia::Mask) {
        match area {
            Area::Outlines(outlines) => self.fill(outlines, samples),
            Area::Line(points) => {
                let mut previous = points.first().copied().unwrap_or_default();
                for &point in points {
                    self.trace(std::mem::replace(&mut previous, point), point, samples);
                }
            }
            Area::Union(areas) => areas.iter().for_each(|area| self.sample(area, samples)),
            Area::Minus(pair) | Area::Within(pair) => {
                let invert = if matches!(area, Area::Minus(_)) {
                    255
                } else {
                    0
                };
                let (mut first, mut second) = (self.blank(), self.blank());
                self.sample(&pair[0], &mut first);
                self.sample(&pair[1], &mut second);
                let both = first.data().iter().zip(second.data());
                for (sample, (first, second)) in samples.data_mut().iter_mut().zip(both) {
                    *sample |= first & (second ^ invert);
                }
            }
        }
    }

    fn fill(&self, outlines: &[Vec<Point>], samples: &mut tiny_skia::Mask) {
        let place = |at: f64, start: i32| ((at - f64::from(start)) * f64::from(FINE)) as f32;
        let mut path = PathBuilder::new();
        for outline in outlines {
            for (i, point) in outline.iter().enumerate() {
                let (x, y) = (place(point.x, self.left), place(point.y, self.top));
                match i {
                    0 => path.move_to(x, y),
                    _ => path.line_to(x, y),
                }
            }
            path.close();
        }
        if let Some(path) = path.finish() {
            samples.fill_path(&path, FillRule::EvenOdd, false, Transform::identity());
        }
    }

    fn trace(&self, from: Point, to: Point, samples: &mut tiny_skia::Mask) {
        const LONGEST: f64 = 65_536.0;
        let middle = |point: Point| Point::new(point.x.floor() + 0.5, point.y.floor() + 0.5);
        let (from, span) = (middle(from), middle(to) - middle(from));
        let steps = span.x.abs().max(span.y.abs()).clamp(1.0, LONGEST);
        for step in 0..=steps as u32 {
            let at = from + span * (f64::from(step) / steps);
            if let Some(i) = self.index(at.x.floor() as i32, at.y.floor() as i32) {
                let (fine, width) = (FINE as usize, self.width as usize);
                for row in 0..fine {
                    let start = ((i / width * fine + row) * width + i % width) * fine;
                    samples.data_mut()[start..start + fine].fill(255);
                }
            }
        }
    }
}
