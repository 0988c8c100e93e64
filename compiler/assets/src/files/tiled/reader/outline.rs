//! The shapes of objects, on a map or in a tile.

use super::node::Node;
use crate::Point;

/// A shape, whose own coordinates start at its position and turn about that.
#[derive(Clone)]
pub struct Outline {
    pub position: Point,
    pub degrees: f64,
    /// The top left of its box, in its own coordinates.
    pub corner: Point,
    pub size: Point,
    pub form: Form,
}

#[derive(Clone)]
pub enum Form {
    Rectangle,
    Ellipse,
    Capsule,
    Polygon(Vec<Point>),
    Polyline(Vec<Point>),
}

impl Outline {
    /// Reads an object, which takes from its template's object whatever it leaves out.
    pub fn read(object: &Node, template: Option<&Node>) -> Result<Outline, String> {
        let length = |name| match (object.get(name), template) {
            (None, Some(template)) => template.length(name).map(f64::from),
            _ => object.length(name).map(f64::from),
        };
        let mut outline = Outline {
            position: Point::new(object.length("x")?, object.length("y")?),
            degrees: length("rotation")?,
            corner: Point::default(),
            size: Point::new(length("width")?, length("height")?),
            form: Form::Rectangle,
        };
        for part in template
            .into_iter()
            .chain([object])
            .flat_map(|it| &it.children)
        {
            outline.form = match part.tag.as_str() {
                "ellipse" => Form::Ellipse,
                "capsule" => Form::Capsule,
                "polygon" => Form::Polygon(corners(part)?),
                "polyline" => Form::Polyline(corners(part)?),
                "point" => Form::Polyline(Vec::new()),
                _ => continue,
            };
        }
        if let Form::Polygon(_) | Form::Polyline(_) = outline.form {
            outline.size = Point::default();
        }
        Ok(outline)
    }

    /// Where a point of its own is.
    pub fn place(&self, own: Point) -> Point {
        self.position + own.turned(self.degrees)
    }

    pub fn path(&self) -> &[Point] {
        match &self.form {
            Form::Polygon(corners) | Form::Polyline(corners) => corners,
            _ => &[],
        }
    }

    /// The top left and bottom right of the box round it.
    pub fn bounds(&self) -> (Point, Point) {
        let half = self.size * 0.5;
        let across = Point::new(half.x, 0).turned(self.degrees);
        let down = Point::new(0, half.y).turned(self.degrees);
        let reach = |across: f64, down: f64| match self.form {
            Form::Ellipse => (across * across + down * down).sqrt(),
            Form::Capsule if half.x > half.y => across.abs() * (1.0 - half.y / half.x) + half.y,
            Form::Capsule if half.y > 0.0 => down.abs() * (1.0 - half.x / half.y) + half.x,
            _ => across.abs() + down.abs(),
        };
        let reach = Point::new(reach(across.x, down.x), reach(across.y, down.y));
        let center = self.place(self.corner + half);
        let corners = self
            .path()
            .iter()
            .map(|&own| (self.place(own), self.place(own)));
        let widened = |(low, high): (Point, Point), (it, _): (Point, Point)| {
            (
                Point::new(low.x.min(it.x), low.y.min(it.y)),
                Point::new(high.x.max(it.x), high.y.max(it.y)),
            )
        };
        corners
            .reduce(widened)
            .unwrap_or((center - reach, center + reach))
    }

    /// Whether a point is inside it. A polyline is a pixel thick.
    pub fn holds(&self, point: Point) -> bool {
        let own = (point - self.position).turned(-self.degrees);
        let half = self.size * 0.5;
        let from_center = own - self.corner - half;
        let (x, y) = (from_center.x.abs(), from_center.y.abs());
        let square = |it: f64| it * it;
        match &self.form {
            Form::Rectangle => x < half.x && y < half.y,
            Form::Ellipse => square(x / half.x) + square(y / half.y) < 1.0,
            Form::Capsule => {
                let radius = half.x.min(half.y);
                let beyond = |at: f64, half: f64| square((at - half + radius).max(0.0));
                beyond(x, half.x) + beyond(y, half.y) < square(radius)
            }
            Form::Polygon(corners) => {
                let sides = corners.iter().zip(corners.iter().cycle().skip(1));
                let crossed = sides.filter(|(a, b)| {
                    (a.y > own.y) != (b.y > own.y)
                        && own.x < a.x + (own.y - a.y) / (b.y - a.y) * (b.x - a.x)
                });
                crossed.count() % 2 == 1
            }
            Form::Polyline(corners) => corners.windows(2).any(|ends| {
                let (along, to) = (ends[1] - ends[0], own - ends[0]);
                let share = (to.x * along.x + to.y * along.y) / (square(along.x) + square(along.y));
                let gap = to - along * share.clamp(0.0, 1.0);
                square(gap.x) + square(gap.y) <= 0.25
            }),
        }
    }
}

fn corners(list: &Node) -> Result<Vec<Point>, String> {
    const MOST_CORNERS: usize = 1 << 16;
    let number = |text: &str| text.parse::<f32>().ok().filter(|it| it.is_finite());
    let typed = list
        .string("points")
        .split_whitespace()
        .enumerate()
        .map(|(index, pair)| {
            let point = pair
                .split_once(',')
                .and_then(|(x, y)| Some(Point::new(number(x)?, number(y)?)));
            let wrong = || {
                list.problem(format!(
                    "corner {index} is {pair:.20?}; make it x,y, and keep to {MOST_CORNERS} corners"
                ))
            };
            point.filter(|_| index < MOST_CORNERS).ok_or_else(wrong)
        });
    let listed = list
        .all("corner")
        .map(|it| Ok(Point::new(it.length("x")?, it.length("y")?)));
    typed.chain(listed).collect()
}
