//! Whole-picture changes that pixel art keeps needing.

use super::{CORNERS, SIDES};
use crate::{Color, Picture, Ramp, dither, noise};

impl Picture {
    fn touches(&self, x: i32, y: i32, around: &[(i32, i32)]) -> bool {
        around.iter().any(|(dx, dy)| self.covers(x + dx, y + dy))
    }

    fn rimmed(&self, color: Color, around: &[(i32, i32)]) -> Picture {
        let padded = self.padded(1);
        padded.map(|x, y, own| {
            let rim = own.is_clear() && padded.touches(x, y, around);
            if rim { color } else { own }
        })
    }

    /// With a line round it, which leaves corners soft. It grows by a pixel on every side.
    pub fn outlined(&self, color: Color) -> Picture {
        self.rimmed(color, &SIDES)
    }

    /// As [`Picture::outlined`], with the corners filled in too.
    pub fn boxed(&self, color: Color) -> Picture {
        self.rimmed(color, &[SIDES, CORNERS].concat())
    }

    /// With a shadow that reaches (dx, dy) from it, like the side of a thick letter. It grows to fit.
    pub fn shadowed(&self, dx: i32, dy: i32, color: Color) -> Picture {
        let mut out = Picture::new(self.width + dx.abs(), self.height + dy.abs());
        let (x, y, steps) = ((-dx).max(0), (-dy).max(0), dx.abs().max(dy.abs()));
        let shadow = self.silhouette(color);
        for step in 1..=steps {
            out.stamp(&shadow, x + dx * step / steps, y + dy * step / steps);
        }
        out.with(self, x, y)
    }

    /// Everything that is not clear, in one colour.
    pub fn silhouette(&self, color: Color) -> Picture {
        self.map(|_, _, own| if own.is_clear() { own } else { color })
    }

    /// With one colour replaced by another.
    pub fn replaced(&self, from: Color, to: Color) -> Picture {
        Picture {
            source: self.source.clone(),
            ..self.map(|_, _, own| if own == from { to } else { own })
        }
    }

    /// With a key colour made clear, for files that have no transparency.
    pub fn keyed(&self, key: Color) -> Picture {
        self.replaced(key, Color::CLEAR)
    }

    /// With each shade of one ramp replaced by the matching shade of another.
    pub fn recolored(&self, from: Ramp, to: Ramp) -> Picture {
        let (old, new) = (from.colors().len() - 1, to.colors().len() - 1);
        self.map(|_, _, own| match from.step_of(own) {
            Some(step) => to.at((step * new + old / 2) / old.max(1)),
            None => own,
        })
    }

    /// With every colour replaced by the nearest in `ramps`, for art that has too many.
    pub fn limited_to(&self, ramps: &[Ramp]) -> Picture {
        let distance = |a: Color, b: Color| -> u32 {
            (a.channels().into_iter().zip(b.channels()).zip([3, 4, 2]))
                .map(|((a, b), weight)| u32::from(a.abs_diff(b)).pow(2) * weight)
                .sum()
        };
        self.map(|_, _, own| {
            let shades = ramps.iter().flat_map(Ramp::colors).copied();
            let nearest = shades.min_by_key(|&shade| distance(own, shade));
            nearest.filter(|_| !own.is_clear()).unwrap_or(own)
        })
    }

    /// With its shape filled in bands of a ramp, lightest at the top, and its edges lit from the
    /// top left: lettering for a logo.
    pub fn gilded(&self, ramp: Ramp) -> Picture {
        let (_, top, _, height) = self.bounds();
        let lightest = ramp.colors().len() - 1;
        let bands = lightest.saturating_sub(1) as f64;
        self.map(|x, y, own| {
            let level = 1.0 - (f64::from(y - top) + 0.5) / f64::from(height);
            let band = (level * (bands - 0.6) + 0.6).max(0.0);
            let step = 1 + band as usize + usize::from(dither(x, y, band % 1.0 * 4.0 - 3.0));
            if own.is_clear() {
                own
            } else if !self.covers(x, y + 1) || !self.covers(x + 1, y) {
                ramp.at(step.min(bands as usize).saturating_sub(1).max(1))
            } else if !self.covers(x, y - 1) || !self.covers(x - 1, y) {
                ramp.at(step + 1)
            } else {
                ramp.at(step.min(bands as usize))
            }
        })
    }

    /// With about `amount` (0 to 1) of the ramp's pixels a shade darker or lighter, in short
    /// horizontal flecks: grain for stone, earth and wood.
    pub fn speckled(&self, ramp: Ramp, amount: f64, seed: u32) -> Picture {
        self.map(|x, y, own| {
            let roll = noise((x + y * 3) / 2, y, seed);
            match ramp.step_of(own) {
                Some(step) if step > 1 && roll < amount * 0.6 => ramp.at(step - 1),
                Some(step) if step > 0 && roll > 1.0 - amount * 0.4 => ramp.at(step + 1),
                _ => own,
            }
        })
    }

    /// With `amount` (0 to 1) of its pixels dithered away.
    pub fn dissolved(&self, amount: f64) -> Picture {
        self.map(|x, y, own| match dither(x, y, amount) {
            true => Color::CLEAR,
            false => own,
        })
    }

    /// Without stray pixels: one that matches none of its eight neighbours takes the colour that
    /// three of its sides share.
    pub fn despeckled(&self) -> Picture {
        self.map(|x, y, own| {
            let near = |(dx, dy): (i32, i32)| self.get(x + dx, y + dy);
            let sides = SIDES.map(near);
            if sides.contains(&own) || CORNERS.map(near).contains(&own) {
                return own;
            }
            let shared = |color: &Color| sides.iter().filter(|&side| side == color).count() >= 3;
            sides.iter().copied().find(shared).unwrap_or(own)
        })
    }

    /// Twice the size, with diagonal steps smoothed and no new colours.
    pub fn doubled(&self) -> Picture {
        Picture::from_fn(self.width * 2, self.height * 2, |x, y| {
            let (dx, dy) = (x % 2 * 2 - 1, y % 2 * 2 - 1);
            let (x, y) = (x / 2, y / 2);
            let (beside, over) = (self.get(x + dx, y), self.get(x, y + dy));
            let cuts_corner =
                beside == over && beside != self.get(x - dx, y) && over != self.get(x, y - dy);
            if cuts_corner { beside } else { self.get(x, y) }
        })
    }

    /// Turned clockwise about its centre, in a picture of the same size. Pad it first if its
    /// corners matter.
    pub fn turned(&self, degrees: impl Into<f64>) -> Picture {
        const FINE: f64 = 4.0;
        let fine = self.doubled().doubled();
        let (sin, cos) = crate::vector::sin_cos(degrees.into());
        let (cx, cy) = (f64::from(self.width) / 2.0, f64::from(self.height) / 2.0);
        self.map(|x, y, _| {
            let (x, y) = (f64::from(x) + 0.5 - cx, f64::from(y) + 0.5 - cy);
            let (u, v) = (cx + x * cos + y * sin, cy - x * sin + y * cos);
            fine.get((u * FINE).floor() as i32, (v * FINE).floor() as i32)
        })
    }

    /// With each row slid right by `shift(y)` pixels: a lean, a ripple, or italics.
    pub fn slid(&self, shift: impl Fn(i32) -> i32) -> Picture {
        self.map(|x, y, _| self.get(x - shift(y), y))
    }
}
