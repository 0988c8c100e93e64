//! Points, and the joints that pose a figure.

use std::ops::{Add, Mul, Sub};

/// The sine and cosine of an angle in degrees, the same on any host.
pub(crate) fn sin_cos(degrees: f64) -> (f64, f64) {
    libm::sincos(degrees.to_radians())
}

/// A sine wave from -1 to 1 that repeats as `phase` goes from 0 to 1.
pub fn wave(phase: f64) -> f64 {
    sin_cos(phase * 360.0).0
}

/// The pose at `phase` (0 to 1) of a cycle through evenly spaced key poses and back to the first.
pub fn pose_at<const N: usize>(keys: &[[f64; N]], phase: f64) -> [f64; N] {
    if keys.is_empty() {
        return [0.0; N];
    }
    let along = (phase - phase.floor()) * keys.len() as f64;
    let key = |ahead: usize| keys[(along as usize + ahead) % keys.len()];
    std::array::from_fn(|i| key(0)[i] + (key(1)[i] - key(0)[i]) * along.fract())
}

/// A place in a drawing. Wherever one is wanted, a pair of numbers or a [`Joint`] will do.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Point {
    /// Pixels from the left edge.
    pub x: f64,
    /// Pixels from the top edge.
    pub y: f64,
}

impl Point {
    /// The point (x, y).
    pub fn new(x: impl Into<f64>, y: impl Into<f64>) -> Point {
        let (x, y) = (x.into(), y.into());
        Point { x, y }
    }

    pub(crate) fn polar(radius: f64, degrees: f64) -> Point {
        let (sin, cos) = sin_cos(degrees);
        Point::new(cos, sin) * radius
    }

    pub(crate) fn length(self) -> f64 {
        (self.x * self.x + self.y * self.y).sqrt()
    }

    pub(crate) fn heading(self) -> f64 {
        libm::atan2(self.y, self.x).to_degrees()
    }

    pub(crate) fn turned(self, degrees: f64) -> Point {
        let (sin, cos) = sin_cos(degrees);
        Point::new(self.x * cos - self.y * sin, self.x * sin + self.y * cos)
    }
}

impl<X: Into<f64>, Y: Into<f64>> From<(X, Y)> for Point {
    fn from((x, y): (X, Y)) -> Point {
        Point::new(x, y)
    }
}

impl From<Joint> for Point {
    fn from(joint: Joint) -> Point {
        joint.point
    }
}

impl Add for Point {
    type Output = Point;
    fn add(self, other: Point) -> Point {
        Point::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Point;
    fn sub(self, other: Point) -> Point {
        Point::new(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f64> for Point {
    type Output = Point;
    fn mul(self, factor: f64) -> Point {
        Point::new(self.x * factor, self.y * factor)
    }
}

/// A place and a tilt. Joints are made from one another, so turning a hip carries the whole leg.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Joint {
    /// Where it is.
    pub point: Point,
    /// Its tilt, in degrees clockwise.
    pub degrees: f64,
}

impl Joint {
    /// An upright joint at (x, y).
    pub fn at(x: impl Into<f64>, y: impl Into<f64>) -> Joint {
        let point = Point::new(x, y);
        let degrees = 0.0;
        Joint { point, degrees }
    }

    /// The same place, tilted further clockwise.
    pub fn turn(mut self, degrees: impl Into<f64>) -> Joint {
        self.degrees += degrees.into();
        self
    }

    /// The joint `right` and `down` from this one, as this one is tilted.
    pub fn go(mut self, right: impl Into<f64>, down: impl Into<f64>) -> Joint {
        self.point = self.point + Point::new(right, down).turned(self.degrees);
        self
    }

    /// The far end of a bone that hangs from here, swung `degrees` toward the right.
    pub fn swing(self, degrees: impl Into<f64>, length: impl Into<f64>) -> Joint {
        self.turn(-degrees.into()).go(0, length)
    }

    /// The knee or elbow of a limb of two bones that reaches from here to `end`. A limb that hangs
    /// down bends to the right; make `bone` negative to bend it the other way.
    pub fn bend_to(self, end: impl Into<Point>, bone: impl Into<f64>) -> Joint {
        let (span, bone) = (end.into() - self.point, bone.into());
        let half = span.length() / 2.0;
        let bulge = (bone * bone - half * half).max(0.0).sqrt().copysign(bone);
        let degrees = span.heading() - 90.0;
        Joint { degrees, ..self }.go(bulge, half)
    }
}
