//! Laying art out for the ROM.

use rustc_hash::FxHashMap;

use vblank_data::ImageSize;
use vblank_rom::video::{self, image};

use super::*;
use crate::{Frames, PaletteBuilder, Picture, Tag};

const IMAGE_SIZE: usize = image::SIZE as usize;

/// One asset's bytes, which can go at any word's address.
#[derive(Clone, Debug)]
pub struct Block {
    /// What the ROM's manifest calls it.
    pub kind: &'static str,
    /// Its bytes, with zeros where the pointers go.
    pub bytes: Vec<u8>,
    /// Where each pointer is, and where it points, both as offsets into the block.
    pub pointers: Vec<(usize, usize)>,
    /// If it holds images, a size that each of them fits in.
    pub largest_image: Option<ImageSize>,
    /// The most items that any list in it has.
    pub longest_list: u32,
    /// Where each different run of pixels is.
    stored: FxHashMap<Vec<u8>, usize>,
}

/// A picture without its clear margins, and its pivot.
pub(super) struct Cutout {
    picture: Picture,
    pivot: (i32, i32),
}

impl Cutout {
    pub(super) fn new(picture: &Picture, (x, y): (i32, i32), what: &str) -> Result<Cutout, String> {
        let (left, top, width, height) = picture.bounds();
        let most = video::MAX_IMAGE_SIDE as i32;
        if width > most || height > most {
            return Err(format!(
                "{what} is {width}×{height}, and a sprite is at most {most}×{most}; split it, or \
                 make it a Map or a Bitmap"
            ));
        }
        let pivot = (x.saturating_sub(left), y.saturating_sub(top));
        if i16::try_from(pivot.0).is_err() || i16::try_from(pivot.1).is_err() {
            return Err(format!(
                "the pivot of {what} is at ({x}, {y}), too far away; move it nearer"
            ));
        }
        let picture = picture.cropped(left, top, width, height);
        Ok(Cutout { picture, pivot })
    }
}

impl Block {
    pub(super) fn new(kind: &'static str, record_size: usize) -> Block {
        Block {
            kind,
            bytes: vec![0; record_size],
            pointers: Vec::new(),
            largest_image: None,
            longest_list: 0,
            stored: FxHashMap::default(),
        }
    }

    /// Where a sheet's frame is in its block.
    pub const fn frame_offset(frame: usize) -> usize {
        SHEET_SIZE + frame * IMAGE_SIZE
    }

    /// Where a tag is in the block of a sheet that has `frames` frames.
    pub const fn tag_offset(frames: usize, tag: usize) -> usize {
        Block::frame_offset(frames) + tag * TAG_SIZE
    }

    /// Its bytes as they are when it starts at `address`.
    pub fn placed_at(&self, address: u32) -> Vec<u8> {
        let mut bytes = self.bytes.clone();
        for &(at, target) in &self.pointers {
            bytes[at..at + 4].copy_from_slice(&(address + target as u32).to_le_bytes());
        }
        bytes
    }

    pub(super) fn append(&mut self, bytes: &[u8]) -> usize {
        let start = self.bytes.len();
        self.bytes.extend(bytes);
        self.bytes.resize(self.bytes.len().next_multiple_of(4), 0);
        start
    }

    pub(super) fn set<const N: usize>(&mut self, at: usize, bytes: [u8; N]) {
        self.bytes[at..at + N].copy_from_slice(&bytes);
    }

    pub(super) fn set_list(&mut self, at: usize, start: usize, count: usize) {
        self.pointers.push((at, start));
        self.longest_list = self.longest_list.max(count as u32);
        self.set(at + 4, (count as u32).to_le_bytes());
    }

    /// Fills in consecutive image descriptors from `first`.
    pub(super) fn set_images(
        &mut self,
        first: usize,
        cutouts: Vec<Cutout>,
        name: &str,
        palette: &mut PaletteBuilder,
    ) -> Result<(), String> {
        let (pictures, pivots): (Vec<_>, Vec<_>) =
            cutouts.into_iter().map(|c| (c.picture, c.pivot)).unzip();
        for (i, pixels) in palette.index(name, &pictures)?.into_iter().enumerate() {
            let start = match self.stored.get(&pixels) {
                Some(&start) => start,
                None => self.append(&pixels),
            };
            self.stored.insert(pixels, start);
            let size = ImageSize {
                width: pictures[i].width() as u16,
                height: pictures[i].height() as u16,
            };
            self.largest_image = Some(size.union(self.largest_image.unwrap_or_default()));
            let at = first + i * IMAGE_SIZE;
            self.pointers.push((at + image::PIXELS as usize, start));
            for (field, value) in [
                (image::WIDTH, pictures[i].width()),
                (image::HEIGHT, pictures[i].height()),
                (image::PIVOT_X, pivots[i].0),
                (image::PIVOT_Y, pivots[i].1),
                (image::STRIDE, pictures[i].width()),
            ] {
                self.set(at + field as usize, (value as i16).to_le_bytes());
            }
        }
        Ok(())
    }

    /// Lays out a sprite sheet.
    pub fn sheet(
        name: &str,
        frames: &Frames,
        palette: &mut PaletteBuilder,
    ) -> Result<Block, String> {
        let (count, tags) = (frames.pictures().len(), frames.tags());
        if !(1..=usize::from(u16::MAX)).contains(&count) {
            return Err(format!(
                "{name} has {count} frames; give it from 1 to 65535"
            ));
        }
        let mut block = Block::new(SHEET, Block::tag_offset(count, tags.len()));
        block.set_list(0, Block::frame_offset(0), count);
        block.set_list(LIST_SIZE, Block::tag_offset(count, 0), tags.len());
        let cutouts = frames.pictures().iter().enumerate().map(|(i, frame)| {
            Cutout::new(frame, frames.pivot_at(i), &format!("frame {i} of {name}"))
        });
        let cutouts = cutouts.collect::<Result<_, _>>()?;
        block.set_images(Block::frame_offset(0), cutouts, name, palette)?;
        for (i, tag) in tags.iter().enumerate() {
            block.set_tag(Block::tag_offset(count, i), tag);
        }
        Ok(block)
    }

    /// Cuts a tag into slots of equal time, so that finding the step for an age needs no search.
    fn set_tag(&mut self, at: usize, tag: &Tag) {
        let grain = tag.steps.iter().map(|step| step.1).fold(0, common_divisor);
        let first = self.bytes.len();
        for (step, &(frame, millis)) in tag.steps.iter().enumerate() {
            for _ in 0..millis / grain {
                let slot = self.append(&[0; SLOT_SIZE]);
                self.pointers.push((slot, Block::frame_offset(frame)));
                self.set(slot + 4, (step as u16).to_le_bytes());
                self.set(slot + 6, (frame as u16).to_le_bytes());
            }
        }
        self.set_list(at, first, (self.bytes.len() - first) / SLOT_SIZE);
        self.set(at + 8, grain.to_le_bytes());
        self.set(at + 12, [tag.loops.into()]);
        let name = self.append(tag.name.as_bytes());
        self.set_list(at + 16, name, tag.name.len());
    }

    /// Lays out a picture for the bitmap.
    pub fn bitmap(
        name: &str,
        art: &Picture,
        palette: &mut PaletteBuilder,
    ) -> Result<Block, String> {
        let (width, height) = (art.width(), art.height());
        let (widest, highest) = (video::BITMAP_STRIDE as i32, video::MAX_HEIGHT as i32);
        if width > widest || height > highest {
            return Err(format!(
                "{name} is {width}×{height}, and the bitmap is {widest}×{highest}; crop it, or \
                 make it a Map"
            ));
        }
        let pixels = palette
            .index(name, &[art.cropped(0, 0, widest, height)])?
            .concat();
        let mut block = Block::new(BITMAP, LIST_SIZE);
        let start = block.append(&pixels);
        block.set_list(0, start, pixels.len());
        Ok(block)
    }
}
