//! Draws layers into one map.
//!
//! Tiles can be offset, or larger than a cell, so each is first dealt to all the cells that it
//! touches. A cell holds a pile of such pieces, and each different pile is drawn once.

use std::collections::BTreeSet;
use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use super::stamps::{Cutter, Mask, Stamp};
use super::{GID_MASK, Layer, Level};
use crate::files::allowance::Allowance;
use crate::files::rgba::{Pixel, Rgba, times};
use crate::files::tiled::{Object, Options, Scenery};
use crate::map::{IN_SHAPE, Parallax, Traits};
use crate::recipe::warn;
use crate::records::common_divisor;
use crate::{Picture, TileMap};

/// The part of a stamp that lies in one cell.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Piece {
    /// The pile under it, where 0 is none.
    under: u32,
    /// The stamp's number.
    stamp: u32,
    /// From the cell's top left to the stamp's.
    offset: (i32, i32),
    /// Whether this is the cell that takes the tile's flags.
    is_home: bool,
}

struct Flattener<'a> {
    level: &'a Level,
    options: &'a Options,
    cutter: Cutter<'a>,
    /// The opaque colour that is behind every layer, if there is one.
    background: Option<Pixel>,
    /// Whether any pixel is a mix of two.
    has_blended: bool,
    /// Each with its layer, which a tile that is only named lacks.
    stamps: Vec<(Stamp, Option<&'a Layer>)>,
    /// The top piece of each pile, from pile 1.
    piles: Vec<Piece>,
    pile_numbers: FxHashMap<Piece, u32>,
    /// The pile in each cell.
    cells: Vec<u32>,
    pieces: Allowance,
    pile_count: Allowance,
    drawing: Allowance,
    slots: Allowance,
}

impl Scenery for Level {
    fn flatten(
        &self,
        layers: &[usize],
        on_background: bool,
        options: &Options,
    ) -> Result<TileMap, String> {
        TileMap::check_tiles(self.tile)
            .map_err(|problem| format!("{problem}, in Map > Map Properties"))?;
        let mut layers: Vec<&Layer> = layers.iter().map(|&number| &self.layers[number]).collect();
        layers.retain(|layer| {
            !layer.cells.is_empty()
                || layer.image.is_some()
                || layer.props.iter().any(|it| it.is_visible)
        });
        let mut map = TileMap::new(self.tile, self.columns, self.rows);
        if !options.without_parallax {
            map.parallax = self.parallax(&layers)?;
        }
        let mut flattener = Flattener {
            level: self,
            options,
            cutter: Cutter::new(self, options),
            background: self
                .background
                .filter(|color| on_background && color[3] == 255),
            has_blended: false,
            stamps: Vec::new(),
            piles: Vec::new(),
            pile_numbers: FxHashMap::default(),
            cells: vec![0; map.cells().len()],
            pieces: Allowance::new(1 << 24, "parts of tiles and images in its cells"),
            pile_count: Allowance::new(1 << 20, "different piles of tiles in its cells"),
            drawing: Allowance::new(1 << 28, "pixels to draw in its different cells"),
            slots: Allowance::new(1 << 22, "slots in its animations"),
        };
        for layer in layers {
            flattener.deal_layer(layer)?;
        }
        let mut drawn = vec![None; flattener.piles.len() + 1];
        for (i, pile) in (0..).zip(std::mem::take(&mut flattener.cells)) {
            let known = &mut drawn[pile as usize];
            if known.is_none() {
                let (x, y) = (
                    self.corner.0 + i % self.columns,
                    self.corner.1 + i / self.columns,
                );
                let cell = flattener.draw(pile, &mut map);
                *known = Some(cell.map_err(|problem| format!("at cell ({x}, {y}), {problem}"))?);
            }
            map.cells_mut()[i as usize] = known.unwrap_or(0);
        }
        for warning in std::mem::take(&mut flattener.cutter.warnings) {
            warn(warning);
        }
        flattener.name_tiles(&mut map)?;
        map.has_blended = flattener.has_blended;
        Ok(map)
    }

    fn picture_of(&self, object: &Object) -> Result<Picture, String> {
        let prop = object
            .prop
            .and_then(|number| self.layers.get(object.layer)?.props.get(number));
        let Some((tile, outline)) = prop.and_then(|it| Some((it.tile?, &it.outline))) else {
            return Err("it has no picture; place it with Tiled's Insert Tile tool".into());
        };
        let options = Options {
            without_animations: true,
            without_shapes: true,
            ..Options::default()
        };
        let (stamp, _) = Cutter::new(self, &options)
            .prop(tile, outline)
            .map_err(|problem| format!("it {problem}"))?;
        Ok(stamp.steps[0].0.picture())
    }
}

impl Level {
    fn parallax(&self, layers: &[&Layer]) -> Result<Option<Parallax>, String> {
        let factor = layers.first().map_or([1.0; 2], |first| first.look.parallax);
        if let Some(other) = layers.iter().find(|layer| layer.look.parallax != factor) {
            return Err(format!(
                "the layers \"{}\" and \"{}\" have different parallax, and one map moves as one; make a map of each \
                 with `.layer(name)`, or leave parallax out with `.without_parallax()`",
                layers[0].name, other.name
            ));
        }
        let along = |origin: f32, corner: i32, side: i32| {
            (origin - corner as f32 * side as f32).round() as i16
        };
        let (x, y) = self.parallax_origin;
        let origin = [
            along(x, self.corner.0, self.tile.0),
            along(y, self.corner.1, self.tile.1),
        ];
        let origin = ((x, y) != (0.0, 0.0)).then_some(origin);
        Ok((factor != [1.0; 2]).then_some(Parallax { factor, origin }))
    }
}

impl<'a> Flattener<'a> {
    fn deal_layer(&mut self, layer: &'a Layer) -> Result<(), String> {
        let (level, name) = (self.level, &layer.name);
        if !layer.look.blend.is_empty() && !self.options.opaque {
            return Err(format!(
                "the layer \"{name}\" has the blend mode {}, which is not read; leave blending out with `.opaque()`",
                layer.look.blend
            ));
        }
        let pixel = |cell: i32, corner: i32, side: i32, offset: f32| {
            i64::from(cell - corner) * i64::from(side) + (offset + 0.5).floor() as i64
        };
        let (right, down) = layer.look.offset;
        let place = |x, y| {
            (
                pixel(x, level.corner.0, level.tile.0, right),
                pixel(y, level.corner.1, level.tile.1, down),
            )
        };
        if let Some((file, repeats)) = &layer.image {
            let refuse = |problem| format!("the layer \"{name}\" {problem}");
            let stamp = self
                .cutter
                .whole(file, *repeats)
                .map_err(|it| refuse(format!("needs its image, but {it}")))?;
            self.stamps.push((stamp, Some(layer)));
            self.deal(self.stamps.len() - 1, place(0, 0))
                .map_err(refuse)?;
        }
        let mut stamps = FxHashMap::default();
        for cell in &layer.cells {
            let refuse = |problem| {
                format!(
                    "cell ({}, {}) of the layer \"{name}\" {problem}",
                    cell.x, cell.y
                )
            };
            let stamp = match stamps.entry(cell.gid) {
                Entry::Occupied(known) => *known.get(),
                Entry::Vacant(room) => {
                    let (set, id) = level
                        .numbering
                        .find(cell.gid)
                        .expect("checked as it was read");
                    let stamp = self
                        .cutter
                        .tile(set, id, cell.gid & !GID_MASK, true)
                        .map_err(refuse)?;
                    self.pile_count.spend(4)?;
                    self.stamps.push((stamp, Some(layer)));
                    *room.insert(self.stamps.len() - 1)
                }
            };
            self.deal(stamp, place(cell.x, cell.y)).map_err(refuse)?;
        }
        self.deal_props(layer)
    }

    fn deal_props(&mut self, layer: &'a Layer) -> Result<(), String> {
        let mut props: Vec<_> = layer.props.iter().filter(|it| it.is_visible).collect();
        if layer.sorts_props {
            props.sort_by(|a, b| a.outline.position.y.total_cmp(&b.outline.position.y));
        }
        let name = &layer.name;
        for prop in props {
            let refuse = |problem| format!("object {} of the layer \"{name}\" {problem}", prop.id);
            let Some(tile) = prop.tile else {
                return Err(refuse(format!(
                    "is text, and a map holds only pictures; hide it, or leave the layer out with `.without({name:?})`"
                )));
            };
            let (mut stamp, place) = self.cutter.prop(tile, &prop.outline).map_err(refuse)?;
            stamp.opacity = Some(prop.opacity);
            self.stamps.push((stamp, Some(layer)));
            self.deal(self.stamps.len() - 1, place).map_err(refuse)?;
        }
        Ok(())
    }

    /// Adds a stamp to the cells that it touches, when its own cell's top left is at `place`.
    fn deal(&mut self, number: usize, place: (i64, i64)) -> Result<(), String> {
        let (level, stamp) = (self.level, &self.stamps[number].0);
        let (width, height) = stamp.size();
        let across = Reach::new(
            place.0,
            stamp.offset.0,
            width,
            level.tile.0,
            level.columns,
            stamp.repeats[0],
        );
        let down = Reach::new(
            place.1,
            stamp.offset.1,
            height,
            level.tile.1,
            level.rows,
            stamp.repeats[1],
        );
        let over = |problem| format!("is too much: {problem}");
        let mut check_edges = |image: &Rgba, across: Reach, down: Reach, problem: &str| {
            if self.options.clipped || across.is_inside() && down.is_inside() {
                return Ok(());
            }
            self.drawing
                .spend(image.pixels.len() as u64)
                .map_err(over)?;
            let mut inked = (0..).zip(&image.pixels).filter(|(_, pixel)| pixel[3] > 0);
            match inked.any(|(i, _)| !across.holds(i % image.width) || !down.holds(i / image.width))
            {
                true => Err(format!(
                    "{problem} beyond the map's edge; enlarge the map, or cut it off with `.clipped()`"
                )),
                false => Ok(()),
            }
        };
        for (step, _) in &stamp.steps {
            check_edges(step, across, down, "is drawn")?;
        }
        let (mut columns, mut rows) = (across.cells(), down.cells());
        if let Some(Mask { pixels, offset }) = &stamp.shape {
            let (across, down) = (
                across.part(offset.0, pixels.width),
                down.part(offset.1, pixels.height),
            );
            check_edges(pixels, across, down, "has a collision shape")?;
            (columns, rows) = (across.cells(), down.cells());
        }
        let touched = rows
            .clone()
            .flat_map(|row| columns.clone().map(move |column| (column, row)));
        let home = across.home().zip(down.home());
        let apart = home.filter(|(column, row)| !columns.contains(column) || !rows.contains(row));
        for (column, row) in touched.chain(apart) {
            self.pieces.spend(1).map_err(over)?;
            let cell = (row * level.columns + column) as usize;
            self.cells[cell] = self
                .pile(Piece {
                    under: self.cells[cell],
                    stamp: number as u32,
                    offset: (across.offset_in(column), down.offset_in(row)),
                    is_home: home == Some((column, row)),
                })
                .map_err(over)?;
        }
        Ok(())
    }

    fn pile(&mut self, top: Piece) -> Result<u32, String> {
        Ok(match self.pile_numbers.entry(top) {
            Entry::Occupied(known) => *known.get(),
            Entry::Vacant(room) => {
                self.pile_count.spend(1)?;
                self.piles.push(top);
                *room.insert(self.piles.len() as u32)
            }
        })
    }

    /// The cell that shows a pile.
    #[track_caller]
    fn draw(&mut self, mut pile: u32, map: &mut TileMap) -> Result<u32, String> {
        let mut pieces = Vec::new();
        while let Some(below) = pile.checked_sub(1) {
            pieces.push(self.piles[below as usize]);
            pile = self.piles[below as usize].under;
        }
        pieces.reverse();
        let Some(top) = pieces.last() else {
            return Ok(0);
        };
        let (mut traits, flags) = self.shape(&pieces);
        let (file, x, y) = self.stamps[top.stamp as usize].0.source.clone();
        let (x, y) = (x - top.offset.0, y - top.offset.1);
        let (changes, slot_millis, slots) = self.timing(&pieces)?;
        self.slots.spend(slots.into())?;
        let first = self
            .paint(&pieces, 0)?
            .picture()
            .with_source_at(&file, x, y);
        let mut number = 0;
        for millis in (0..slots).map(|slot| u64::from(slot) * u64::from(slot_millis)) {
            if changes.contains(&millis) {
                number = map.cell_for(&self.paint(&pieces, millis)?.picture(), 0) as u16;
            }
            traits.slots.push(number);
        }
        if traits.slots.iter().all(|&slot| slot == number) {
            traits.slots.clear();
        } else {
            traits.slot_millis = slot_millis;
        }
        Ok(map.cell_with(&first, traits, flags))
    }

    /// A pile's collision shapes, and all of its flags.
    fn shape(&self, pieces: &[Piece]) -> (Traits, u8) {
        let (width, height) = self.level.tile;
        let (mut shape, mut flags, mut everywhere) = (Vec::new(), 0, 0);
        for piece in pieces {
            let stamp = &self.stamps[piece.stamp as usize].0;
            let own = if piece.is_home { stamp.flags } else { 0 };
            flags |= own;
            let Some(mask) = &stamp.shape else {
                everywhere |= own;
                continue;
            };
            let (left, top) = (
                piece.offset.0 + mask.offset.0,
                piece.offset.1 + mask.offset.1,
            );
            let is_inside = |i: i32| mask.pixels.get(i % width - left, i / width - top)[3] > 0;
            if piece.is_home || (0..width * height).any(is_inside) {
                shape.resize((width * height) as usize, 0);
            }
            for (_, bits) in (0..).zip(&mut shape).filter(|&(i, _)| is_inside(i)) {
                *bits |= stamp.flags | IN_SHAPE;
                flags |= stamp.flags;
            }
        }
        if everywhere != 0 {
            shape
                .iter_mut()
                .for_each(|bits| *bits |= everywhere | IN_SHAPE);
        }
        (
            Traits {
                shape,
                ..Traits::default()
            },
            flags,
        )
    }

    /// When in its round a pile's look changes, and the length and number of slots in that round.
    fn timing(&self, pieces: &[Piece]) -> Result<(BTreeSet<u64>, u16, u16), String> {
        let stamps = pieces
            .iter()
            .map(|piece| &self.stamps[piece.stamp as usize].0.steps);
        let animations: Vec<_> = stamps.filter(|steps| steps.len() > 1).collect();
        let too_long = || {
            "the animations take too long to come round together; give them times in common, or leave them \
             out with `.without_animations()`".to_owned()
        };
        let times = animations
            .iter()
            .flat_map(|steps| steps.iter().map(|step| step.1));
        let grain = match times.fold(0, common_divisor) {
            0 => return Ok(Default::default()),
            grain => u16::try_from(grain).unwrap_or(common_divisor(grain, 60_000) as u16),
        };
        let mut slots: u16 = 1;
        for steps in &animations {
            let own: u64 = steps
                .iter()
                .map(|step| u64::from(step.1 / u32::from(grain)))
                .sum();
            let own = u16::try_from(own).map_err(|_| too_long())?;
            let shared = common_divisor(slots.into(), own.into()) as u16;
            slots = slots.checked_mul(own / shared).ok_or_else(too_long)?;
        }
        let round = u64::from(slots) * u64::from(grain);
        let changes = animations.iter().flat_map(|steps| {
            let starts = steps.iter().cycle().scan(0, |now, step| {
                Some(std::mem::replace(now, *now + u64::from(step.1)))
            });
            starts.take_while(move |&start| start < round)
        });
        Ok((
            changes.fold(BTreeSet::new(), |mut all, it| {
                all.insert(it);
                all
            }),
            grain,
            slots,
        ))
    }

    /// How a pile looks at a time.
    fn paint(&mut self, pieces: &[Piece], millis: u64) -> Result<Rgba, String> {
        let (width, height) = self.level.tile;
        let mut canvas = Rgba::clear(width, height);
        // At each pixel, the last layer that is seen through, until something opaque is behind it.
        let mut faded: Vec<Option<&Layer>> = vec![None; canvas.pixels.len()];
        for piece in pieces {
            let (stamp, layer) = &self.stamps[piece.stamp as usize];
            self.drawing
                .spend((canvas.pixels.len() + stamp.steps.len()) as u64)?;
            let image = step_at(&stamp.steps, millis);
            let mut tint = layer.map_or([255; 4], |it| {
                it.look.tint.map(|share| (share * 255.0).round() as u8)
            });
            // Tiled's painter rounds an opacity down, twice.
            let mut opacity = layer.map_or(255, |it| {
                (((it.look.opacity * stamp.opacity.unwrap_or(1.0) * 256.0) as u32 * 255) >> 8) as u8
            });
            if self.options.opaque {
                (tint[3], opacity) = (255, 255);
            }
            for (i, under) in (0..).zip(&mut canvas.pixels) {
                let (x, y) = (i % width - piece.offset.0, i / width - piece.offset.1);
                let wrapped = |at: i32, side: i32, repeats: bool| {
                    if repeats { at.rem_euclid(side) } else { at }
                };
                let pixel = image.get(
                    wrapped(x, image.width, stamp.repeats[0]),
                    wrapped(y, image.height, stamp.repeats[1]),
                );
                if pixel[3] == 0 || opacity.min(tint[3]) == 0 {
                    continue;
                }
                if under[3] == 0 {
                    *under = self.background.unwrap_or(*under);
                }
                self.has_blended |= under[3] > 0 && opacity.min(tint[3]).min(pixel[3]) < 255;
                *under = over(*under, tinted(pixel, tint), opacity);
                if opacity.min(tint[3]) < 255 {
                    faded[i as usize] = *layer;
                }
            }
        }
        match (faded.iter().zip(&canvas.pixels))
            .find_map(|(layer, pixel)| layer.filter(|_| pixel[3] < 255))
        {
            Some(layer) => Err(format!(
                "the layer \"{}\" is see-through with nothing behind it, and a tile's pixels are opaque or clear; \
                 merge it with what is behind, or leave its opacity out with `.opaque()` and show it in a \
                 `translucent()` style",
                layer.name
            )),
            None => Ok(canvas),
        }
    }

    /// Lets cart code ask for the first tile of each class, whether or not the map shows it yet.
    #[track_caller]
    fn name_tiles(&mut self, map: &mut TileMap) -> Result<(), String> {
        let level = self.level;
        let mut named = BTreeSet::from([""]);
        for &set in level.numbering.0.values() {
            for (&id, tile) in &level.sets[set].tiles {
                // A tile set may also hold pictures of objects, which are no use as tiles.
                if !named.contains(tile.class.as_str())
                    && let Ok(stamp) = self.cutter.tile(set, id, 0, true)
                    && stamp.size() == level.tile
                {
                    let top = Piece {
                        under: 0,
                        stamp: self.stamps.len() as u32,
                        offset: (0, 0),
                        is_home: true,
                    };
                    self.stamps.push((stamp, None));
                    let pile = self.pile(top)?;
                    let cell = self.draw(pile, map)?;
                    map.name(&tile.class, cell);
                    named.insert(&tile.class);
                }
            }
        }
        Ok(())
    }
}

/// Where a stamp lies along one axis of the map.
#[derive(Clone, Copy)]
struct Reach {
    /// The first pixel of its own cell.
    place: i64,
    /// Its first pixel.
    start: i64,
    length: i64,
    /// The pixels of a cell.
    side: i64,
    /// The cells of the map.
    count: i64,
    repeats: bool,
}

impl Reach {
    fn new(place: i64, offset: i32, length: i32, side: i32, count: i32, repeats: bool) -> Reach {
        Reach {
            place,
            start: place + i64::from(offset),
            length: length.into(),
            side: side.into(),
            count: count.into(),
            repeats,
        }
    }

    /// Where something lies that starts `offset` into the stamp.
    fn part(self, offset: i32, length: i32) -> Reach {
        Reach {
            start: self.start + i64::from(offset),
            length: length.into(),
            ..self
        }
    }

    /// Whether this pixel of the stamp is on the map.
    fn holds(self, pixel: i32) -> bool {
        self.repeats || (0..self.count * self.side).contains(&(self.start + i64::from(pixel)))
    }

    fn is_inside(self) -> bool {
        self.holds(0) && self.holds(self.length as i32 - 1)
    }

    fn cells(self) -> std::ops::Range<i32> {
        let cell = |pixel: i64| pixel.div_euclid(self.side).clamp(0, self.count) as i32;
        match self.repeats {
            true => 0..self.count as i32,
            false => cell(self.start)..cell(self.start + self.length + self.side - 1),
        }
    }

    /// The cell that is nearest its own, once its layer has been offset.
    fn home(self) -> Option<i32> {
        let cell = (self.place + (self.side - 1) / 2).div_euclid(self.side);
        (0..self.count).contains(&cell).then_some(cell as i32)
    }

    fn offset_in(self, cell: i32) -> i32 {
        let offset = self.start - i64::from(cell) * self.side;
        (if self.repeats {
            offset.rem_euclid(self.length)
        } else {
            offset
        }) as i32
    }
}

fn step_at<T>(steps: &[(T, u32)], millis: u64) -> &T {
    let total: u64 = steps.iter().map(|step| u64::from(step.1)).sum();
    let mut left = millis % total.max(1);
    let is_now = |step: &&(T, u32)| {
        left.checked_sub(step.1.into())
            .map(|rest| left = rest)
            .is_none()
    };
    &steps.iter().find(is_now).unwrap_or(&steps[0]).0
}

/// A colour times its alpha, as Tiled's painter rounds that.
fn weighted(color: u8, alpha: u8) -> u8 {
    let product = u32::from(color) * u32::from(alpha);
    ((product + (product >> 8) + 128) >> 8) as u8
}

/// Tiled tints a pixel that is half clear as if it lay on white.
fn tinted(pixel: Pixel, tint: Pixel) -> Pixel {
    if tint == [255; 4] {
        return pixel;
    }
    let channel = |c: usize| times(weighted(pixel[c], pixel[3]) + (255 - pixel[3]), tint[c]);
    [channel(0), channel(1), channel(2), times(pixel[3], tint[3])]
}

/// One pixel drawn over another. Tiled's painter works in 16 bits, and rounds each product.
fn over(under: Pixel, top: Pixel, opacity: u8) -> Pixel {
    const WHOLE: u64 = 0xffff;
    if times(top[3], opacity) == 255 || under[3] == 0 {
        return [top[0], top[1], top[2], times(top[3], opacity)];
    }
    let wide = |byte: u8| u64::from(byte) * 257;
    let narrow = |wide: u64| ((wide.min(WHOLE) + 128) / 257) as u8;
    let product = |a: u64, b: u64| (a * b + ((a * b) >> 16) + 0x8000) >> 16;
    let alpha = product(wide(top[3]), wide(opacity));
    let showing = product(wide(under[3]), WHOLE - alpha);
    let channel = |c: usize| {
        let own = product(wide(weighted(top[c], top[3])), wide(opacity));
        narrow((own + product(wide(under[c]), showing)) * WHOLE / (alpha + showing))
    };
    [channel(0), channel(1), channel(2), narrow(alpha + showing)]
}
