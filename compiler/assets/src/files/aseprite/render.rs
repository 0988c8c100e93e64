//! Draws frames as Aseprite does.

use std::borrow::Cow;
use std::collections::BTreeMap;

use super::blend::Mode;
use super::document::{Cel, Document, Frame, Layer, Tiling, damaged};
use crate::files::allowance::Allowance;
use crate::files::rgba::{Pixel, Rgba, times};
use crate::picture::MOST_PIXELS;

pub struct Renderer<'a> {
    document: &'a Document<'a>,
    /// For each layer.
    shown: Vec<bool>,
    /// The layer that is read by itself, whose own opacity and mode are left out.
    alone: Option<usize>,
    palette: [Pixel; 256],
    tiles: BTreeMap<u32, Cow<'a, [u8]>>,
    tile_pixels: Allowance,
    /// The layers in the latest frame that were drawn with less than full opacity.
    pub faded: Vec<&'a str>,
}

impl<'a> Renderer<'a> {
    pub fn new(document: &'a Document<'a>, alone: Option<usize>) -> Result<Renderer<'a>, String> {
        let mut shown: Vec<bool> = Vec::new();
        for (number, layer) in document.layers.iter().enumerate() {
            let is_within = layer.group.map_or(alone.is_none(), |group| shown[group]);
            shown.push(
                alone == Some(number) || (is_within && layer.is_visible && !layer.is_reference),
            );
        }
        check_work(document, &shown)?;
        Ok(Renderer {
            document,
            shown,
            alone,
            palette: [[0; 4]; 256],
            tiles: BTreeMap::new(),
            tile_pixels: Allowance::new(MOST_PIXELS, "pixels in its tile sets"),
            faded: Vec::new(),
        })
    }

    /// Draws the next frame. They come in order, since each may change the palette.
    pub fn frame(&mut self, frame: &'a Frame<'a>) -> Result<Rgba, String> {
        for (&index, &color) in &frame.colors {
            self.palette[usize::from(index)] = color;
        }
        self.faded.clear();
        let outer = self
            .alone
            .and_then(|number| self.document.layers[number].group);
        self.group(frame, outer)
    }

    fn group(&mut self, frame: &'a Frame<'a>, group: Option<usize>) -> Result<Rgba, String> {
        let document = self.document;
        let is_member = |&(number, layer): &(usize, &Layer)| {
            self.shown[number]
                && if document.composes_groups {
                    layer.group == group
                } else {
                    !layer.is_group
                }
        };
        let mut members: Vec<_> = document
            .layers
            .iter()
            .enumerate()
            .filter(is_member)
            .collect();
        members.sort_by_key(|&(number, _)| {
            let z = frame.cels.get(&number).map_or(0, |cel| cel.z);
            (number as i32 + z, z)
        });
        let mut canvas = Rgba::clear(document.width, document.height);
        for (number, layer) in members {
            let cel = frame.cels.get(&number);
            let (blend, opacity) = match self.alone == Some(number) {
                true => (0, 255),
                false => (
                    layer.blend,
                    times(layer.opacity, cel.map_or(255, |cel| cel.opacity)),
                ),
            };
            let Some(mode) = Mode::numbered(blend, document.pixel_bytes == 2) else {
                return Err(format!(
                    "the layer \"{}\" has an unknown blend mode; in Aseprite, set it to Normal",
                    layer.name
                ));
            };
            let mut put = |x: i32, y: i32, pixel: Pixel| {
                let under = &mut canvas.pixels[(y * document.width + x) as usize];
                *under = mode.blend(*under, pixel, opacity);
            };
            if layer.is_group {
                for (i, pixel) in (0..).zip(self.group(frame, Some(number))?.pixels) {
                    put(i % document.width, i / document.width, pixel);
                }
            } else if let Some(cel) = cel {
                self.cel(layer, cel, &mut put)?;
            }
            self.faded.extend(
                (opacity < 255 && (layer.is_group || cel.is_some())).then_some(layer.name.as_str()),
            );
        }
        Ok(canvas)
    }

    /// Puts each of a cel's pixels that is on the canvas.
    fn cel(
        &mut self,
        layer: &Layer,
        cel: &Cel<'a>,
        put: &mut dyn FnMut(i32, i32, Pixel),
    ) -> Result<(), String> {
        let (document, bytes) = (self.document, self.document.pixel_bytes);
        let broken = || damaged(format_args!("the layer \"{}\"", layer.name));
        let count = cel.size.0 as u64 * cel.size.1 as u64;
        let data = cel
            .data
            .unpack(count as usize * cel.tiling.map_or(bytes, |it| it.cell_bytes))
            .ok_or_else(broken)?;
        let (mut tile, mut tiles) = ((1, 1), None);
        if let Some(tiling) = cel.tiling {
            let id = layer.tile_set.ok_or_else(broken)?;
            let set = document
                .tile_sets
                .get(&id)
                .filter(|it| it.size.0.min(it.size.1) > 0)
                .ok_or_else(broken)?;
            let packed = set.data.ok_or_else(|| {
                format!("the layer \"{}\" has its tiles in another file; in Aseprite, convert it to an ordinary layer", layer.name)
            })?;
            if !self.tiles.contains_key(&id) {
                let count =
                    (set.size.0 as u64 * set.size.1 as u64).saturating_mul(set.count.into());
                self.tile_pixels.spend(count)?;
                self.tiles.insert(
                    id,
                    packed.unpack(count as usize * bytes).ok_or_else(broken)?,
                );
            }
            (tile, tiles) = (
                set.size,
                Some((tiling, set.zero_is_empty, &self.tiles[&id])),
            );
        }
        let span = |start: i32, count: i32, side: i32, whole: i32| {
            start.max(0)..count.saturating_mul(side).saturating_add(start).min(whole)
        };
        for y in span(cel.y, cel.size.1, tile.1, document.height) {
            for x in span(cel.x, cel.size.0, tile.0, document.width) {
                let (dx, dy) = (x - cel.x, y - cel.y);
                let index = (dy / tile.1) as usize * cel.size.0 as usize + (dx / tile.0) as usize;
                let found = match tiles {
                    None => data.get(index * bytes..),
                    Some((tiling, zero_is_empty, tiles)) => {
                        let cell = &data[index * tiling.cell_bytes..][..tiling.cell_bytes];
                        let at =
                            tiling.locate(cell, zero_is_empty, tile, (dx % tile.0, dy % tile.1));
                        at.and_then(|at| tiles.get(at.checked_mul(bytes)?..))
                    }
                };
                match found.and_then(|it| it.get(..bytes)) {
                    Some(&[red, green, blue, alpha]) => put(x, y, [red, green, blue, alpha]),
                    Some(&[grey, alpha]) => put(x, y, [grey, grey, grey, alpha]),
                    Some(&[index]) if layer.is_background => {
                        put(x, y, with_alpha(self.palette[usize::from(index)], 255))
                    }
                    Some(&[index]) if index != document.clear_index => {
                        put(x, y, self.palette[usize::from(index)])
                    }
                    _ => {}
                }
            }
        }
        Ok(())
    }
}

/// Refuses a file that would take too long, or too much memory, to draw.
fn check_work(document: &Document<'_>, shown: &[bool]) -> Result<(), String> {
    let area = document.width as u64 * document.height as u64;
    let mut work = Allowance::new(
        32 * MOST_PIXELS,
        "pixels in the cels and groups of all its frames",
    );
    for (number, layer) in document.layers.iter().enumerate().filter(|it| shown[it.0]) {
        if layer.is_group && document.composes_groups {
            let depth =
                std::iter::successors(Some(number), |&it| document.layers[it].group).count();
            Allowance::new(2 * MOST_PIXELS, "pixels in a group and those round it")
                .spend(area * depth as u64)?;
            work.spend(area * document.frames.len() as u64)?;
        }
        for cel in document
            .frames
            .iter()
            .filter_map(|frame| frame.cels.get(&number))
        {
            let count = cel.size.0 as u64 * cel.size.1 as u64;
            Allowance::new(MOST_PIXELS, "pixels in a cel").spend(count)?;
            work.spend(count + cel.tiling.map_or(0, |_| area))?;
        }
    }
    Ok(())
}

fn with_alpha([red, green, blue, _]: Pixel, alpha: u8) -> Pixel {
    [red, green, blue, alpha]
}

impl Tiling {
    /// Which of a tile set's pixels shows at (x, y) of a cell.
    fn locate(
        self,
        cell: &[u8],
        zero_is_empty: bool,
        (width, height): (i32, i32),
        (x, y): (i32, i32),
    ) -> Option<usize> {
        let bits = cell
            .iter()
            .rev()
            .fold(0, |bits, &byte| bits << 8 | u32::from(byte));
        let [number, across, down, diagonal] = self.masks.map(|mask| bits & mask);
        let x = if across != 0 { width - 1 - x } else { x };
        let y = if down != 0 { height - 1 - y } else { y };
        let (x, y) = if diagonal != 0 { (y, x) } else { (x, y) };
        let is_shown = x < width && y < height && !(zero_is_empty && number == 0);
        let row = u64::from(number) * height as u64 + y as u64;
        usize::try_from(row.checked_mul(width as u64)? + x as u64)
            .ok()
            .filter(|_| is_shown)
    }
}
