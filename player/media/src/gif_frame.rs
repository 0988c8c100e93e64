//! One frame of a GIF, which holds only what differs from the frame before.

use std::collections::HashMap;

use gif::{DisposalMethod, Frame};

use crate::Picture;

/// Stands for a pixel that is left as it was. No colour has these bits.
const UNCHANGED: u32 = u32::MAX;

/// How coarsely the colours of a frame that has more than 256 are sampled.
const SPEED: i32 = 20;

/// The frame that turns `last` into `picture`, enlarged and compressed.
pub fn changes(last: Option<&Picture>, picture: &Picture, scale: usize) -> Frame<'static> {
    let (x, y, width, height) = changed_area(last, picture);
    let part = picture.crop(x, y, width, height);
    let masked = last.and_then(|last| {
        let old = last.crop(x, y, width, height);
        let pairs = old.pixels().iter().zip(part.pixels());
        indexed(pairs.map(|(old, &new)| if *old == new { UNCHANGED } else { new }))
    });
    let mut ways = Vec::from_iter(
        masked
            .into_iter()
            .chain(indexed(part.pixels().iter().copied())),
    );
    if ways.is_empty() {
        let rgb = Vec::from_iter(part.pixels().iter().flat_map(|&pixel| rgb(pixel)));
        ways.push(Frame::from_rgb_speed(
            width as u16,
            height as u16,
            &rgb,
            SPEED,
        ));
    }
    for frame in &mut ways {
        let rows = frame.buffer.chunks(width).flat_map(|row| vec![row; scale]);
        let enlarged = rows
            .flatten()
            .flat_map(|&it| std::iter::repeat_n(it, scale));
        frame.buffer = Vec::from_iter(enlarged).into();
        [frame.left, frame.top, frame.width, frame.height] =
            [x, y, width, height].map(|it| (it * scale) as u16);
        frame.dispose = DisposalMethod::Keep;
        frame.make_lzw_pre_encoded();
    }
    // Where the picture scrolls, the holes in a masked frame cost more than they save.
    let smallest = ways.into_iter().min_by_key(|frame| frame.buffer.len());
    smallest.expect("there is always a way")
}

/// Its left, top, width and height. A frame cannot be empty, so it has at least a pixel.
fn changed_area(last: Option<&Picture>, picture: &Picture) -> (usize, usize, usize, usize) {
    let (width, height) = picture.size();
    let Some(last) = last else {
        return (0, 0, width, height);
    };
    let corners = (last.differing_pixels(picture).map(|(x, y)| (x, y, x, y)))
        .reduce(|a, b| (a.0.min(b.0), a.1.min(b.1), a.2.max(b.2), a.3.max(b.3)));
    let (left, top, right, bottom) = corners.unwrap_or_default();
    (left, top, right - left + 1, bottom - top + 1)
}

/// A frame with exactly these colours, if there are no more than a palette holds.
fn indexed(pixels: impl Iterator<Item = u32>) -> Option<Frame<'static>> {
    let (mut indices, mut palette, mut buffer) = (HashMap::new(), Vec::new(), Vec::new());
    let mut run = None;
    for pixel in pixels {
        let index = match run.filter(|&(colour, _)| colour == pixel) {
            Some((_, index)) => index,
            None => *indices.entry(pixel).or_insert_with(|| {
                palette.push(rgb(pixel));
                palette.len() - 1
            }),
        };
        run = Some((pixel, index));
        buffer.push(u8::try_from(index).ok()?);
    }
    Some(Frame {
        transparent: indices.get(&UNCHANGED).map(|&index| index as u8),
        palette: Some(palette.into_flattened()),
        buffer: buffer.into(),
        ..Frame::default()
    })
}

fn rgb(pixel: u32) -> [u8; 3] {
    let [_, red, green, blue] = pixel.to_be_bytes();
    [red, green, blue]
}
