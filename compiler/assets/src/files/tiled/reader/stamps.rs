//! Tiles and images, ready to be drawn.

use std::rc::Rc;

use rustc_hash::FxHashMap;
use vblank_rom::video::cell;

use super::Level;
use super::node::FAR;
use super::outline::Outline;
use super::tile_set::{ImageFile, TileSet};
use crate::Point;
use crate::files::allowance::Allowance;
use crate::files::bitmap;
use crate::files::rgba::Rgba;
use crate::files::tiled::Options;
use crate::picture::MOST_PIXELS;

/// A tile with its flips, or a layer's image.
#[derive(Default)]
pub struct Stamp {
    /// Each step's picture and milliseconds. All have one size, and a still has one step.
    pub steps: Vec<(Rc<Rgba>, u32)>,
    /// From its cell's top left to its own.
    pub offset: (i32, i32),
    pub flags: u8,
    pub shape: Option<Mask>,
    /// An object's own share of its layer's opacity.
    pub opacity: Option<f64>,
    /// Whether it repeats across and down.
    pub repeats: [bool; 2],
    /// The file that it is from, and where in that.
    pub source: (String, i32, i32),
}

/// A stamp's collision shapes. It covers the stamp, and as far round it as they reach.
pub struct Mask {
    /// Opaque inside a shape.
    pub pixels: Rgba,
    /// From the stamp's top left to its own.
    pub offset: (i32, i32),
}

impl Stamp {
    pub fn size(&self) -> (i32, i32) {
        (self.steps[0].0.width, self.steps[0].0.height)
    }
}

pub struct Cutter<'a> {
    pub level: &'a Level,
    options: &'a Options,
    images: FxHashMap<ImageFile, Rc<Rgba>>,
    pub pixels: Allowance,
    pub warnings: Vec<String>,
}

/// A picture, and the file and place that it is from.
type Cut = (Rgba, (String, i32, i32));

impl<'a> Cutter<'a> {
    pub fn new(level: &'a Level, options: &'a Options) -> Cutter<'a> {
        Cutter {
            level,
            options,
            images: FxHashMap::default(),
            pixels: Allowance::new(
                3 * MOST_PIXELS,
                "pixels in the images and tiles that are used",
            ),
            warnings: Vec::new(),
        }
    }

    fn image(&mut self, file: &ImageFile) -> Result<Rc<Rgba>, String> {
        if let Some(known) = self.images.get(file) {
            return Ok(known.clone());
        }
        let mut image = bitmap::load(&file.path)?;
        self.pixels.spend(image.pixels.len() as u64)?;
        for pixel in &mut image.pixels {
            if file.key.is_some_and(|key| key[..3] == pixel[..3]) {
                pixel[3] = 0;
            } else if self.options.opaque {
                pixel[3] = if pixel[3] < 128 { 0 } else { 255 };
            }
        }
        Ok(self
            .images
            .entry(file.clone())
            .or_insert(Rc::new(image))
            .clone())
    }

    pub fn whole(&mut self, file: &ImageFile, repeats: [bool; 2]) -> Result<Stamp, String> {
        Ok(Stamp {
            steps: vec![(self.image(file)?, 0)],
            repeats,
            source: (file.path.display().to_string(), 0, 0),
            ..Stamp::default()
        })
    }

    /// A tile's own picture. As in Tiled, a sheet has as many tiles as its image now holds.
    fn cut(&mut self, set: &TileSet, id: u32) -> Result<Cut, String> {
        let missing = || "which has no such tile; erase it, or restore the tile".to_owned();
        let tile = set.tiles.get(&id);
        let own = tile.and_then(|tile| Some((tile.image.as_ref()?, tile.part)));
        let file = own
            .map(|it| it.0)
            .or(set.sheet.as_ref())
            .ok_or_else(missing)?;
        let name = file.path.display().to_string();
        let is_new = !self.images.contains_key(file);
        let image = self
            .image(file)
            .map_err(|problem| format!("but {problem}"))?;
        let [x, y, width, height] = match own {
            Some((_, [.., 0, _] | [.., 0])) => [0, 0, image.width, image.height],
            Some((_, part)) => part,
            None => {
                let pitch = (set.size.0 + set.spacing, set.size.1 + set.spacing);
                let count =
                    |whole: i32, pitch: i32| ((whole - set.margin + set.spacing) / pitch).max(0);
                let (columns, rows) = (count(image.width, pitch.0), count(image.height, pitch.1));
                if is_new && ![0, columns].contains(&set.saved_columns) {
                    self.warnings.push(format!(
                        "{name} is now {columns} tiles wide, and the tile set \"{}\" was saved with {}, so its \
                         tiles have new numbers; open the map in Tiled, let it adjust them, and save",
                        set.name, set.saved_columns
                    ));
                }
                let id = i32::try_from(id)
                    .ok()
                    .filter(|&id| id < columns * rows)
                    .ok_or_else(missing)?;
                [
                    set.margin + id % columns * pitch.0,
                    set.margin + id / columns * pitch.1,
                    set.size.0,
                    set.size.1,
                ]
            }
        };
        if x + width > image.width || y + height > image.height || width.min(height) == 0 {
            return Err(format!(
                "which lies outside {name}; reload the tile set in Tiled"
            ));
        }
        (self.pixels.spend((width * height) as u64)).map_err(|problem| format!("but {problem}"))?;
        Ok((
            Rgba::from_fn(width, height, |dx, dy| image.get(x + dx, y + dy)),
            (name, x, y),
        ))
    }

    /// A tile with these flips. Its set may fit it to the grid, if it is `in_cell`.
    pub fn tile(
        &mut self,
        set: usize,
        id: u32,
        flips: u32,
        in_cell: bool,
    ) -> Result<Stamp, String> {
        let set = &self.level.sets[set];
        let stamp = self.try_tile(set, id, flips, in_cell);
        stamp.map_err(|problem| {
            format!("uses tile {id} of the tile set \"{}\", {problem}", set.name)
        })
    }

    fn try_tile(
        &mut self,
        set: &TileSet,
        id: u32,
        flips: u32,
        in_cell: bool,
    ) -> Result<Stamp, String> {
        let (own, source) = self.cut(set, id)?;
        let (own_size, grid) = ((own.width, own.height), self.level.tile);
        let (mut size, mut room) = (own_size, own_size);
        if set.fits_grid && in_cell {
            (size, room) = (grid, grid);
            if set.keeps_aspect {
                let scale = (f64::from(grid.0) / f64::from(own.width))
                    .min(f64::from(grid.1) / f64::from(own.height));
                let scaled = |side: i32| ((f64::from(side) * scale).round() as i32).max(1);
                size = (scaled(own.width), scaled(own.height));
            }
        }
        let is_turned = flips & cell::FLIP_DIAGONAL != 0;
        let turned = |(x, y): (i32, i32)| if is_turned { (y, x) } else { (x, y) };
        let (width, height) = turned(size);
        // Which pixel of a picture of the tile is shown at a place, which may be outside it.
        let unflipped = |x: i32, y: i32, picture: &Rgba| {
            let flipped =
                |at: i32, side: i32, bit: u32| if flips & bit != 0 { side - 1 - at } else { at };
            let (x, y) = turned((
                flipped(x, width, cell::FLIP_X),
                flipped(y, height, cell::FLIP_Y),
            ));
            let nearest = |at: i32, new: i32, old: i32| {
                (i64::from(2 * at + 1) * i64::from(old)).div_euclid(i64::from(2 * new)) as i32
            };
            (
                nearest(x, size.0, picture.width),
                nearest(y, size.1, picture.height),
            )
        };
        let shown = |picture: &Rgba| {
            Rgba::from_fn(width, height, |x, y| {
                let (x, y) = unflipped(x, y, picture);
                picture.get(x, y)
            })
        };
        let scaled = |offset: i32, new: i32, old: i32| {
            (i64::from(offset) * i64::from(new) / i64::from(old)).clamp(-1 << 24, 1 << 24) as i32
        };
        let room = turned(room);
        let mut stamp = Stamp {
            // A tile stands on its cell's bottom left corner.
            offset: (
                scaled(set.offset.0, size.0, own.width) + (room.0 - width) / 2,
                scaled(set.offset.1, size.1, own.height) + (room.1 - height) / 2 + grid.1 - room.1,
            ),
            source,
            ..Stamp::default()
        };
        let (area, over) = ((width * height) as u64, |problem| format!("but {problem}"));
        if let Some(tile) = set.tiles.get(&id) {
            let has = |name: &str| tile.flags().any(|flag| flag == (name, true));
            let flags = self.options.flags.iter().filter(|(name, _)| has(name));
            stamp.flags = flags.fold(0, |all, (_, bits)| all | bits);
            for &(id, millis) in tile
                .animation
                .iter()
                .filter(|_| !self.options.without_animations)
            {
                self.pixels.spend(area).map_err(over)?;
                stamp
                    .steps
                    .push((Rc::new(shown(&self.cut(set, id)?.0)), millis));
            }
            if !tile.shapes.is_empty() && !self.options.without_shapes {
                let tests: usize = tile
                    .shapes
                    .iter()
                    .map(|shape| 1 + shape.path().len() / 8)
                    .sum();
                let [left, top, right, bottom] = overhang(&tile.shapes, own_size, size);
                let (mut before, mut after) = (turned((left, top)), turned((right, bottom)));
                if flips & cell::FLIP_X != 0 {
                    std::mem::swap(&mut before.0, &mut after.0);
                }
                if flips & cell::FLIP_Y != 0 {
                    std::mem::swap(&mut before.1, &mut after.1);
                }
                let (across, down) = (before.0 + width + after.0, before.1 + height + after.1);
                self.pixels
                    .spend((across as u64 * down as u64).saturating_mul(tests as u64))
                    .map_err(over)?;
                let pixels = Rgba::from_fn(across, down, |x, y| {
                    let (x, y) = unflipped(x - before.0, y - before.1, &own);
                    let middle = Point::new(f64::from(x) + 0.5, f64::from(y) + 0.5);
                    [255 * u8::from(tile.shapes.iter().any(|shape| shape.holds(middle))); 4]
                });
                let offset = (-before.0, -before.1);
                // Points alone mark places, and enclose nothing.
                stamp.shape =
                    (pixels.pixels.contains(&[255; 4])).then_some(Mask { pixels, offset });
            }
        }
        // Tiled stops for good at a step of no time.
        match stamp.steps.iter().position(|&(_, millis)| millis == 0) {
            Some(0) => stamp.steps.truncate(1),
            Some(_) => {
                return Err("whose animation stops at a step of 0 ms, and the console's all loop; give the step a \
                            time, or leave animations out with `.without_animations()`".into());
            }
            None => {}
        }
        if stamp.steps.is_empty() {
            self.pixels.spend(area).map_err(over)?;
            stamp.steps.push((Rc::new(shown(&own)), 0));
        }
        Ok(stamp)
    }
}

/// How far shapes reach beyond the left, top, right and bottom of a tile of size `own`, when that is
/// shown at size `shown`.
fn overhang(shapes: &[Outline], own: (i32, i32), shown: (i32, i32)) -> [i32; 4] {
    let (own, shown) = (Point::from(own), Point::from(shown));
    let scales = [shown.x / own.x, shown.y / own.y];
    shapes.iter().fold([0; 4], |most, shape| {
        let (low, high) = shape.bounds();
        let beyond = [-low.x, -low.y, high.x - own.x, high.y - own.y];
        std::array::from_fn(|side| {
            let pixels = (beyond[side] * scales[side % 2]).round() as i32;
            pixels.clamp(most[side], FAR)
        })
    })
}
