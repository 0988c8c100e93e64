//! Objects that the editor draws as part of the scene: tiles and texts.

use std::rc::Rc;

use super::outline::Outline;
use super::stamps::{Cutter, Mask, Stamp};
use crate::Point;
use crate::files::rgba::Rgba;

pub struct Prop {
    pub id: u32,
    /// Its tile's set, number and flips. A text has none.
    pub tile: Option<(usize, u32, u32)>,
    /// In the map's pixels.
    pub outline: Outline,
    pub is_visible: bool,
    pub opacity: f64,
}

impl Cutter<'_> {
    /// A tile stretched over an object's box and turned with it, and the top left of a cell that
    /// would have the same bottom left corner.
    pub fn prop(
        &mut self,
        (set, id, flips): (usize, u32, u32),
        outline: &Outline,
    ) -> Result<(Stamp, (i64, i64)), String> {
        let mut stamp = self.tile(set, id, flips, false)?;
        let (own, mut outline) = (Point::from(stamp.size()), outline.clone());
        if self.level.sets[set].keeps_aspect {
            let size = own * (outline.size.x / own.x).min(outline.size.y / own.y);
            outline.corner = outline.corner + (outline.size - size) * 0.5;
            outline.size = size;
        }
        let mut corner = (0, 0);
        for (step, _) in &mut stamp.steps {
            let picture;
            (picture, corner) = self.placed(step, (0, 0), own, &outline)?;
            *step = Rc::new(picture);
        }
        if let Some(shape) = &mut stamp.shape {
            let (pixels, (x, y)) = self.placed(&shape.pixels, shape.offset, own, &outline)?;
            let offset = (x - corner.0, y - corner.1);
            *shape = Mask { pixels, offset };
        }
        stamp.offset = (0, self.level.tile.1 - stamp.size().1);
        let place = (corner.0.into(), (corner.1 - stamp.offset.1).into());
        Ok((stamp, place))
    }

    /// An image that lies at `offset` in a tile of size `tile`, when that tile fills the outline;
    /// and its top left on the map.
    fn placed(
        &mut self,
        image: &Rgba,
        offset: (i32, i32),
        tile: Point,
        outline: &Outline,
    ) -> Result<(Rgba, (i32, i32)), String> {
        let scale = Point::new(outline.size.x / tile.x, outline.size.y / tile.y);
        let scaled =
            |(x, y): (i32, i32)| Point::new(f64::from(x) * scale.x, f64::from(y) * scale.y);
        let own = Outline {
            corner: outline.corner + scaled(offset),
            size: scaled((image.width, image.height)),
            ..outline.clone()
        };
        let (low, high) = own.bounds();
        let whole = |at: f64| (at + 0.5).floor().clamp(-1e9, 1e9) as i32;
        let (left, top) = (whole(low.x), whole(low.y));
        let (width, height) = ((whole(high.x) - left).max(1), (whole(high.y) - top).max(1));
        self.pixels
            .spend(width as u64 * height as u64)
            .map_err(|problem| format!("is too large: {problem}"))?;
        let pixels = Rgba::from_fn(width, height, |x, y| {
            let middle = Point::new(f64::from(left + x) + 0.5, f64::from(top + y) + 0.5);
            let at = (middle - own.position).turned(-own.degrees) - own.corner;
            // A point between two pixels takes the first, however the turn rounded it.
            let pixel = |at: f64, scale: f64| (at / scale - 1e-6).floor() as i32;
            image.get(pixel(at.x, scale.x), pixel(at.y, scale.y))
        });
        Ok((pixels, (left, top)))
    }
}
