//! Curves, flattened here with plain arithmetic so that no host's trigonometry touches them.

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

struct Scanner<'a> {
    text: &'a str,
    rest: &'a str,
}

impl Scanner<'_> {
    fn peek(&mut self) -> Option<char> {
        let gap = |c: char| c.is_whitespace() || c == ',' || c == '\u{feff}';
        self.rest = self.rest.trim_start_matches(gap);
        self.rest.chars().next()
    }

    fn problem(&self, wanted: &str) -> String {
        let done = &self.text[..self.text.len() - self.rest.len()];
        let found: String = self.rest.chars().take(12).collect();
        let column = done.chars().count() + 1;
        format!("the path needs {wanted} at character {column}, where it has \"{found}\"")
    }

    fn number(&mut self) -> Result<f64, String> {
        self.peek();
        let mut had_point = false;
        let length = (self.rest.bytes().enumerate())
            .take_while(|&(i, byte)| match byte {
                b'-' | b'+' => i == 0,
                b'.' => !std::mem::replace(&mut had_point, true),
                _ => byte.is_ascii_digit(),
            })
            .count();
        let number = self.rest[..length].parse();
        let number = number.map_err(|_| self.problem("a number"))?;
        self.rest = &self.rest[length..];
        Ok(number)
    }

    fn point(&mut self, origin: Point) -> Result<Point, String> {
        Ok(origin + Point::new(self.number()?, self.number()?))
    }
}

/// The outlines of an SVG path.
pub(super) fn parse(text: &str) -> Result<Vec<Vec<Point>>, String> {
    let mut scan = Scanner { text, rest: text };
    let (mut outlines, mut outline) = (Vec::new(), Vec::new());
    let (mut pen, mut command) = (Point::default(), None);
    while let Some(next) = scan.peek() {
        if outline.is_empty() && !"Mm".contains(next) {
            return Err(scan.problem("M, to start an outline,"));
        }
        if "MLHVQCZ".contains(next.to_ascii_uppercase()) {
            command = Some(next);
            scan.rest = &scan.rest[1..];
        }
        let Some(letter) = command.filter(|&c| c == next || !next.is_alphabetic()) else {
            return Err(scan.problem("one of M, L, H, V, Q, C and Z"));
        };
        let relative = letter.is_ascii_lowercase();
        let origin = if relative { pen } else { Point::default() };
        match letter.to_ascii_uppercase() {
            'M' => {
                outlines.push(std::mem::replace(&mut outline, vec![scan.point(origin)?]));
                command = Some(if relative { 'l' } else { 'L' });
            }
            'L' => outline.push(scan.point(origin)?),
            'H' => outline.push(Point::new(origin.x + scan.number()?, pen.y)),
            'V' => outline.push(Point::new(pen.x, origin.y + scan.number()?)),
            'Q' => {
                let (control, end) = (scan.point(origin)?, scan.point(origin)?);
                let pull = |from: Point| from + (control - from) * (2.0 / 3.0);
                outline.extend(cubic([pen, pull(pen), pull(end), end]));
            }
            'C' => {
                let (leave, arrive) = (scan.point(origin)?, scan.point(origin)?);
                outline.extend(cubic([pen, leave, arrive, scan.point(origin)?]));
            }
            _ => {
                outline.push(outline[0]);
                command = None;
            }
        }
        pen = outline[outline.len() - 1];
    }
    outlines.push(outline);
    Ok(outlines)
}
