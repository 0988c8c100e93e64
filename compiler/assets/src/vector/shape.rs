//! Shapes: areas with no colour yet.

use super::{Joint, Point, path};

/// An area of a drawing. Pixel (0, 0) is the square from (0, 0) to (1, 1), so an odd-sized circle
/// has its centre on a half.
#[derive(Clone, Debug)]
pub struct Shape(pub(super) Area);

#[derive(Clone, Debug)]
pub(super) enum Area {
    /// Closed outlines; one inside another makes a hole.
    Outlines(Vec<Vec<Point>>),
    /// A line exactly one pixel thick.
    Line(Vec<Point>),
    Union(Vec<Area>),
    Minus(Box<[Area; 2]>),
    Within(Box<[Area; 2]>),
}

impl Area {
    pub(super) fn each_point(&mut self, visit: &mut dyn FnMut(&mut Point)) {
        match self {
            Area::Outlines(outlines) => outlines.iter_mut().flatten().for_each(visit),
            Area::Line(points) => points.iter_mut().for_each(visit),
            Area::Union(areas) => areas.iter_mut().for_each(|area| area.each_point(visit)),
            Area::Minus(areas) | Area::Within(areas) => {
                areas.iter_mut().for_each(|area| area.each_point(visit));
            }
        }
    }
}

fn points<P: Into<Point>>(points: impl IntoIterator<Item = P>) -> Vec<Point> {
    points.into_iter().map(Into::into).collect()
}

/// Points along a circle, close enough together to pass for it.
fn arc(center: Point, radius: f64, from: f64, to: f64) -> impl Iterator<Item = Point> {
    let steps = ((to - from).abs() / 6.0).ceil().clamp(1.0, 120.0) as u32;
    (0..=steps).map(move |step| {
        center
            + Point::polar(
                radius,
                from + (to - from) * f64::from(step) / f64::from(steps),
            )
    })
}

impl Shape {
    /// A circle.
    pub fn circle(center: impl Into<Point>, radius: impl Into<f64>) -> Shape {
        Shape::polygon(arc(center.into(), radius.into(), 0.0, 360.0))
    }

    /// An ellipse, by its half width and half height.
    pub fn ellipse(
        center: impl Into<Point>,
        across: impl Into<f64>,
        down: impl Into<f64>,
    ) -> Shape {
        let center = center.into();
        (Shape::circle((0, 0), 1).scaled(across, down)).moved(center.x, center.y)
    }

    /// A rectangle, by its top left and its size.
    pub fn rect(corner: impl Into<Point>, width: impl Into<f64>, height: impl Into<f64>) -> Shape {
        Shape::rounded(corner, width, height, 0)
    }

    /// A rectangle with round corners.
    pub fn rounded(
        corner: impl Into<Point>,
        width: impl Into<f64>,
        height: impl Into<f64>,
        radius: impl Into<f64>,
    ) -> Shape {
        let (corner, width, height) = (corner.into(), width.into(), height.into());
        let r = radius.into().min(width / 2.0).min(height / 2.0).max(0.0);
        let (right, bottom) = (width - r, height - r);
        let turns = [(right, bottom), (r, bottom), (r, r), (right, r)];
        Shape::polygon((0..4).zip(turns).flat_map(|(quarter, center)| {
            let from = f64::from(quarter * 90);
            arc(corner + center.into(), r, from, from + 90.0)
        }))
    }

    /// A polygon through its corners.
    pub fn polygon<P: Into<Point>>(corners: impl IntoIterator<Item = P>) -> Shape {
        Shape(Area::Outlines(vec![points(corners)]))
    }

    /// A smooth closed curve through some points. Give a point twice to make a corner of it.
    pub fn blob<P: Into<Point>>(through: impl IntoIterator<Item = P>) -> Shape {
        Shape::polygon(path::spline(&points(through), true))
    }

    /// An outline in the notation of SVG paths: `M L H V Q C Z`, with small letters for relative moves.
    #[track_caller]
    pub fn path(commands: &str) -> Shape {
        match path::parse(commands) {
            Ok(outlines) => Shape(Area::Outlines(outlines)),
            Err(problem) => crate::reject(problem),
        }
    }

    /// A limb with round ends, from one radius to another.
    pub fn limb(
        from: impl Into<Point>,
        from_radius: impl Into<f64>,
        to: impl Into<Point>,
        to_radius: impl Into<f64>,
    ) -> Shape {
        let (from, to) = (from.into(), to.into());
        let (first, last) = (from_radius.into(), to_radius.into());
        let (length, heading) = ((to - from).length(), (to - from).heading());
        if length <= (first - last).abs() {
            return Shape::circle(if first > last { from } else { to }, first.max(last));
        }
        // Where the straight sides touch the two ends.
        let side = libm::acos((first - last) / length).to_degrees();
        let near = arc(from, first, heading + side, heading + 360.0 - side);
        Shape::polygon(near.chain(arc(to, last, heading - side, heading + side)))
    }

    /// A smooth stroke through some points, from one radius to another: a tail, a horn, a lock of hair.
    pub fn stroke<P: Into<Point>>(
        through: impl IntoIterator<Item = P>,
        from_radius: impl Into<f64>,
        to_radius: impl Into<f64>,
    ) -> Shape {
        let (first, last) = (from_radius.into(), to_radius.into());
        let spine = path::spline(&points(through), false);
        let radius = |i: usize| first + (last - first) * i as f64 / (spine.len() - 1) as f64;
        let piece = |i: usize| Shape::limb(spine[i - 1], radius(i - 1), spine[i], radius(i));
        Shape::all((1..spine.len()).map(piece))
    }

    /// Straight lines exactly one pixel thick, through the pixels that hold these points.
    pub fn line<P: Into<Point>>(through: impl IntoIterator<Item = P>) -> Shape {
        Shape(Area::Line(points(through)))
    }

    /// A slice of a ring between two radii, clockwise from one angle to another: a sword's smear.
    pub fn arc(
        center: impl Into<Point>,
        inner: impl Into<f64>,
        outer: impl Into<f64>,
        from_degrees: impl Into<f64>,
        to_degrees: impl Into<f64>,
    ) -> Shape {
        let (center, from, to) = (center.into(), from_degrees.into(), to_degrees.into());
        let rim = arc(center, outer.into(), from, to);
        Shape::polygon(rim.chain(arc(center, inner.into(), to, from)))
    }

    /// A star with one tip straight up.
    pub fn star(
        center: impl Into<Point>,
        tips: u32,
        inner: impl Into<f64>,
        outer: impl Into<f64>,
    ) -> Shape {
        let (center, radii) = (center.into(), [outer.into(), inner.into()]);
        Shape::polygon((0..tips * 2).map(|i| {
            let degrees = f64::from(i) * 180.0 / f64::from(tips) - 90.0;
            center + Point::polar(radii[i as usize % 2], degrees)
        }))
    }

    /// Several shapes as one, which is shaded as one body.
    pub fn all(shapes: impl IntoIterator<Item = Shape>) -> Shape {
        Shape(Area::Union(shapes.into_iter().map(|s| s.0).collect()))
    }

    /// This shape and another, as one.
    pub fn plus(self, other: Shape) -> Shape {
        Shape::all([self, other])
    }

    /// This shape with another cut out of it.
    pub fn minus(self, other: Shape) -> Shape {
        Shape(Area::Minus(Box::new([self.0, other.0])))
    }

    /// The part of this shape that is inside another.
    pub fn within(self, other: Shape) -> Shape {
        Shape(Area::Within(Box::new([self.0, other.0])))
    }

    /// With every point moved by `change`. Straight edges stay straight.
    pub fn warped(mut self, change: impl Fn(Point) -> Point) -> Shape {
        self.0.each_point(&mut |point| *point = change(*point));
        self
    }

    /// Moved right and down.
    pub fn moved(self, right: impl Into<f64>, down: impl Into<f64>) -> Shape {
        let by = Point::new(right, down);
        self.warped(|point| point + by)
    }

    /// Stretched away from (0, 0).
    pub fn scaled(self, across: impl Into<f64>, down: impl Into<f64>) -> Shape {
        let by = Point::new(across, down);
        self.warped(|point| Point::new(point.x * by.x, point.y * by.y))
    }

    /// Drawn round (0, 0), and now fixed to a joint: moved to it and tilted with it.
    pub fn on(self, joint: Joint) -> Shape {
        self.warped(|point| joint.go(point.x, point.y).point)
    }

    /// Reflected in the upright line at `x`.
    pub fn mirrored(self, x: impl Into<f64>) -> Shape {
        self.scaled(-1, 1).moved(x.into() * 2.0, 0)
    }

    /// Together with its reflection in the upright line at `x`.
    pub fn symmetric(self, x: impl Into<f64>) -> Shape {
        self.clone().plus(self.mirrored(x))
    }
}
