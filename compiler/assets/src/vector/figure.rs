//! A drawing made of shaded parts.

use super::mask::Mask;
use super::{Paint, Point, Shape};
use crate::picture::SIDES;
use crate::{Color, Picture};

/// A character or a prop, drawn part by part from back to front.
///
/// Each part is shaded in hard bands, lit from the top left, and casts a contact shadow on what is
/// behind it. [`Figure::picture`] then outlines the whole in the darkest shade of each part's ramp.
#[derive(Clone, Debug)]
pub struct Figure {
    canvas: Picture,
    steps: Vec<Step>,
    outline: Outline,
}

#[derive(Clone, Debug)]
enum Step {
    Part(Shape, Paint),
    Mark(Shape, Paint),
    Shade(Shape, i8),
    Erase(Shape),
    Stamp(Picture, Point),
}

#[derive(Clone, Copy, Debug)]
enum Outline {
    OwnShade,
    /// Clear for none.
    Fixed(Color),
}

impl Figure {
    /// An empty drawing of this size. Leave a pixel all round for the outline.
    #[track_caller]
    pub fn new(width: i32, height: i32) -> Figure {
        Figure {
            canvas: Picture::new(width, height),
            steps: Vec::new(),
            outline: Outline::OwnShade,
        }
    }

    fn then(&mut self, step: Step) -> &mut Self {
        self.steps.push(step);
        self
    }

    /// Adds a part in front of the others.
    pub fn part(&mut self, shape: Shape, paint: impl Into<Paint>) -> &mut Self {
        self.then(Step::Part(shape, paint.into()))
    }

    /// Recolours the latest part where it meets `shape`, keeping its shading: a belt, a stripe, a belly.
    pub fn mark(&mut self, shape: Shape, paint: impl Into<Paint>) -> &mut Self {
        self.then(Step::Mark(shape, paint.into()))
    }

    /// Makes what is already inside `shape` lighter by some shades, or darker if negative: folds,
    /// creases and glints.
    pub fn shade(&mut self, shape: Shape, shades: i8) -> &mut Self {
        self.then(Step::Shade(shape, shades))
    }

    /// Removes what is already inside `shape`.
    pub fn erase(&mut self, shape: Shape) -> &mut Self {
        self.then(Step::Erase(shape))
    }

    /// Adds a picture, such as a face typed as a grid, centred on a point. It stays upright and unshaded.
    pub fn stamp(&mut self, picture: &Picture, center: impl Into<Point>) -> &mut Self {
        self.then(Step::Stamp(picture.clone(), center.into()))
    }

    /// Outlines the figure in one colour, or not at all for [`Color::CLEAR`].
    pub fn outline(&mut self, color: Color) -> &mut Self {
        self.outline = Outline::Fixed(color);
        self
    }

    /// Moves every point drawn so far. The light stays where it is.
    pub fn warp(&mut self, change: impl Fn(Point) -> Point) -> &mut Self {
        for step in &mut self.steps {
            match step {
                Step::Stamp(_, center) => *center = change(*center),
                Step::Part(shape, _)
                | Step::Mark(shape, _)
                | Step::Shade(shape, _)
                | Step::Erase(shape) => shape.0.each_point(&mut |point| *point = change(*point)),
            }
        }
        self
    }

    /// Turns everything drawn so far clockwise about a point.
    pub fn turn(&mut self, about: impl Into<Point>, degrees: impl Into<f64>) -> &mut Self {
        let (about, degrees) = (about.into(), degrees.into());
        self.warp(|point| about + (point - about).turned(degrees))
    }

    /// Stretches everything drawn so far away from a point: squash and stretch, or another size.
    pub fn stretch(
        &mut self,
        about: impl Into<Point>,
        across: impl Into<f64>,
        down: impl Into<f64>,
    ) -> &mut Self {
        let (about, by) = (about.into(), Point::new(across, down));
        self.warp(|p| about + Point::new((p.x - about.x) * by.x, (p.y - about.y) * by.y))
    }

    /// The finished pixel art.
    pub fn picture(&self) -> Picture {
        let (width, height) = (self.canvas.width(), self.canvas.height());
        let mut surface = Surface {
            width,
            height,
            spots: vec![None; self.canvas.pixels().len()],
        };
        let mut latest = None;
        for step in &self.steps {
            let mask = |shape: &Shape| shape.clone().mask(width, height);
            match step {
                Step::Part(shape, paint) => surface.part(latest.insert(mask(shape)), paint),
                Step::Mark(shape, paint) => {
                    let on_latest = |&(x, y): &_| latest.as_ref().is_some_and(|m| m.covers(x, y));
                    for (x, y) in mask(shape).pixels().filter(on_latest) {
                        surface.change(x, y, |spot| spot.paint = paint);
                    }
                }
                Step::Shade(shape, by) => {
                    for (x, y) in mask(shape).pixels() {
                        surface.change(x, y, |spot| spot.shade(*by));
                    }
                }
                Step::Erase(shape) => mask(shape).pixels().for_each(|(x, y)| {
                    surface.put(x, y, None);
                }),
                Step::Stamp(picture, center) => surface.stamp(picture, *center),
            }
        }
        self.canvas.map(|x, y, _| match surface.get(x, y) {
            Some(spot) => spot.color(),
            None => surface.outline_at(x, y, self.outline),
        })
    }
}

impl From<Figure> for Picture {
    fn from(figure: Figure) -> Picture {
        figure.picture()
    }
}

/// A drawn pixel. It keeps its paint and tone apart, so that later parts can darken it.
#[derive(Clone, Copy)]
struct Spot<'a> {
    paint: &'a Paint,
    tone: i8,
    in_shadow: bool,
    on_line: bool,
    stamped: Option<Color>,
}

impl<'a> Spot<'a> {
    fn new(paint: &'a Paint, tone: i8) -> Spot<'a> {
        Spot {
            paint,
            tone,
            in_shadow: false,
            on_line: false,
            stamped: None,
        }
    }

    fn shade(&mut self, by: i8) {
        self.tone = self.tone.saturating_add(by);
        // Light never reaches the outline's shade, but a crease cut this deep does.
        self.on_line |= by <= -2;
    }

    fn color(self) -> Color {
        let shades = self.paint.ramp.colors().len() as i32;
        let tone = match self.in_shadow {
            true => self.tone.saturating_sub(1).min(-1),
            false => self.tone,
        };
        let darkest_lit = i32::from(shades > 3);
        let step = (shades / 2 + i32::from(tone) + self.paint.lift).max(darkest_lit);
        let step = if self.on_line { 0 } else { step as usize };
        self.stamped.unwrap_or(self.paint.ramp.at(step))
    }
}

struct Surface<'a> {
    width: i32,
    height: i32,
    spots: Vec<Option<Spot<'a>>>,
}

impl<'a> Surface<'a> {
    fn index(&self, x: i32, y: i32) -> Option<usize> {
        ((0..self.width).contains(&x) && (0..self.height).contains(&y))
            .then(|| (y * self.width + x) as usize)
    }

    fn get(&self, x: i32, y: i32) -> Option<Spot<'a>> {
        self.spots[self.index(x, y)?]
    }

    fn put(&mut self, x: i32, y: i32, spot: Option<Spot<'a>>) {
        if let Some(i) = self.index(x, y) {
            self.spots[i] = spot;
        }
    }

    fn change(&mut self, x: i32, y: i32, change: impl FnOnce(&mut Spot<'a>)) {
        if let Some(spot) = self.index(x, y).and_then(|i| self.spots[i].as_mut()) {
            change(spot);
        }
    }

    fn part(&mut self, mask: &Mask, paint: &'a Paint) {
        // Larger parts stand further out, so their shadows are longer.
        let reach = (mask.pixels().count().isqrt() as i32 / 12).clamp(1, 4);
        for (x, y) in mask.pixels() {
            if paint.casts_shadow {
                for down in 1..=reach + i32::from(paint.lined) {
                    self.change(x + down / 2, y + down, |spot| spot.in_shadow = true);
                }
            }
            if paint.lined {
                for (dx, dy) in SIDES {
                    self.change(x + dx, y + dy, |spot| {
                        *spot = Spot::new(paint, 0);
                        spot.on_line = true;
                    });
                }
            }
        }
        let tones = paint.shade(mask);
        for (x, y) in mask.pixels() {
            let spot = mask.index(x, y).map(|i| Spot::new(paint, tones[i]));
            self.put(x, y, spot);
        }
    }

    fn stamp(&mut self, picture: &Picture, center: Point) {
        static TYPED: Paint = Paint::flat(crate::Ramp::new(&[0])).unoutlined();
        let corner = |middle: f64, size: i32| (middle - f64::from(size) / 2.0 + 0.5).floor() as i32;
        let left = corner(center.x, picture.width());
        let top = corner(center.y, picture.height());
        for (i, &color) in (0..).zip(picture.pixels()) {
            let (x, y) = (left + i % picture.width(), top + i / picture.width());
            if !color.is_clear() {
                // Over a part, it keeps that part's outline.
                let mut spot = self.get(x, y).unwrap_or(Spot::new(&TYPED, 0));
                spot.stamped = Some(color);
                self.put(x, y, Some(spot));
            }
        }
    }

    fn outline_at(&self, x: i32, y: i32, outline: Outline) -> Color {
        (SIDES.iter())
            .filter_map(|(dx, dy)| self.get(x + dx, y + dy))
            .filter(|spot| spot.paint.outlined)
            .map(|spot| match outline {
                Outline::OwnShade => spot.paint.ramp.darkest(),
                Outline::Fixed(color) => color,
            })
            .min_by_key(|color| color.brightness())
            .unwrap_or(Color::CLEAR)
    }
}
