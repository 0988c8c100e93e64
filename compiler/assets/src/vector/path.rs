//! Curves, flattened here with plain arithmetic so that no host's trigonometry touches them.

use std::fmt::Display;

use svgtypes::{PathParser, PathSegment::*};

use super::Point;

const CURVE_STEPS: u32 = 12;

/// The points of a cubic Bézier curve, without its first.
fn cubic([a, b, c, d]: [Point; 4]) -> impl Iterator<Item = Point> {
    (1..=CURVE_STEPS).map(move |step| {
        let t = f64::from(step) / f64::from(CURVE_STEPS);
        let s = 1.0 - t;
        a * (s * s * s) + b * (3.0 * s * s * t) + c * (3.0 * s * t * t) + d * (t * t * t)
    })
}

/// A Catmull-Rom curve through `points`.
pub(super) fn spline(points: &[Point], closed: bool) -> Vec<Point> {
    let count = points.len() as isize;
    let at = |i: isize| match closed {
        true => points[i.rem_euclid(count) as usize],
        false => points[i.clamp(0, count - 1) as usize],
    };
    let mut curve: Vec<Point> = points.first().copied().into_iter().collect();
    for i in 0..count - isize::from(!closed) {
        let (from, to) = (at(i), at(i + 1));
        if from != to {
            let leave = from + (to - at(i - 1)) * (1.0 / 6.0);
            let arrive = to - (at(i + 2) - from) * (1.0 / 6.0);
            curve.extend(cubic([from, leave, arrive, to]));
        }
    }
    curve
}

/// The outlines of an SVG path.
pub(super) fn parse(text: &str) -> Result<Vec<Vec<Point>>, String> {
    let (mut outlines, mut outline) = (Vec::new(), Vec::new());
    let mut pen = Point::default();
    for (number, segment) in (1..).zip(PathParser::from(text)) {
        let refuse = |problem: &dyn Display| {
            format!(
                "command {number} of the path {problem}; start with M, and go on with M, L, H, V, \
                 Q, C and Z and their numbers"
            )
        };
        let segment = segment.map_err(|error| refuse(&format_args!("is wrong ({error})")))?;
        let origin = if segment.is_abs() {
            Point::default()
        } else {
            pen
        };
        let at = |x: f64, y: f64| origin + Point::new(x, y);
        match segment {
            MoveTo { x, y, .. } => outlines.push(std::mem::replace(&mut outline, vec![at(x, y)])),
            LineTo { x, y, .. } => outline.push(at(x, y)),
            HorizontalLineTo { x, .. } => outline.push(Point::new(origin.x + x, pen.y)),
            VerticalLineTo { y, .. } => outline.push(Point::new(pen.x, origin.y + y)),
            Quadratic { x1, y1, x, y, .. } => {
                let (control, end) = (at(x1, y1), at(x, y));
                let pull = |from: Point| from + (control - from) * (2.0 / 3.0);
                outline.extend(cubic([pen, pull(pen), pull(end), end]));
            }
            CurveTo {
                x1,
                y1,
                x2,
                y2,
                x,
                y,
                ..
            } => {
                outline.extend(cubic([pen, at(x1, y1), at(x2, y2), at(x, y)]));
            }
            ClosePath { .. } => outline.push(outline[0]),
            _ => {
                return Err(refuse(&format_args!(
                    "is {}",
                    char::from(segment.command())
                )));
            }
        }
        pen = outline[outline.len() - 1];
    }
    outlines.push(outline);
    Ok(outlines)
}
