//! What a frame put in the sprite table.

use vblank_rom::video::{self, image, sprite, style, view};
use vblank_vm::Console;

/// One entry of the sprite table: an image or a shape.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Sprite {
    /// Where on the screen an image's pivot, or a shape's first point, is.
    pub x: i32,
    /// See `x`.
    pub y: i32,
    /// The size of an image, before any scaling, or of a rectangle. Otherwise zero.
    pub size: (i32, i32),
    /// The address of its image, which tells one frame of an animation from another. `None` for a
    /// shape.
    pub image: Option<u32>,
    /// The name of the asset that the image lies in, if the ROM lists one.
    pub asset: Option<String>,
    /// Its clockwise turn, in 65,536ths.
    pub angle: u16,
    /// Whether it is mirrored left to right.
    pub flip_x: bool,
    /// Whether it is mirrored top to bottom.
    pub flip_y: bool,
    /// Whether it is painted in one colour.
    pub flash: bool,
    /// Whether it is blended with what is behind it.
    pub blended: bool,
    /// From 0 at the back to 7 in front.
    pub priority: u32,
    /// The whole style word, whose bits are in `vblank_rom::video::style`.
    pub style: u32,
}

pub(crate) fn drawn(console: &Console) -> Vec<Sprite> {
    let count = console.frame_stats().sprites.min(video::MAX_SPRITES);
    (0..count)
        .map(|index| read(console, video::SPRITES + index * sprite::SIZE))
        .collect()
}

fn read(console: &Console, entry: u32) -> Sprite {
    let word = |address| {
        console
            .peek(address, 4)
            .and_then(|bytes| bytes.try_into().ok())
            .map_or(0, u32::from_le_bytes)
    };
    let half = |address| i32::from(word(address) as i16);
    let style = word(entry + sprite::STYLE);
    let camera = video::VIEWS + ((style & style::VIEW_MASK) >> style::VIEW_SHIFT) * view::SIZE;
    let kind = style & style::KIND_MASK;
    let image = (kind == style::KIND_IMAGE).then(|| word(entry + sprite::SOURCE));
    let size = match image {
        Some(at) => (
            half(at.wrapping_add(image::WIDTH)),
            half(at.wrapping_add(image::HEIGHT)),
        ),
        None if kind == style::KIND_RECTANGLE => {
            (half(entry + sprite::WIDTH), half(entry + sprite::HEIGHT))
        }
        None => (0, 0),
    };
    let assets = &console.rom().manifest().assets;
    let asset = image.and_then(|at| {
        assets
            .iter()
            .find(|asset| at.wrapping_sub(asset.address) < asset.size)
    });
    Sprite {
        x: half(entry + sprite::X) - half(camera + view::X),
        y: half(entry + sprite::Y) - half(camera + view::Y),
        size,
        image,
        asset: asset.map(|asset| asset.name.clone()),
        angle: if style & style::TRANSFORM == 0 {
            0
        } else {
            word(entry + sprite::ANGLE) as u16
        },
        flip_x: style & style::FLIP_X != 0,
        flip_y: style & style::FLIP_Y != 0,
        flash: style & style::FLASH != 0,
        blended: style & style::BLEND_MASK != style::BLEND_OPAQUE,
        priority: (style & style::PRIORITY_MASK) >> style::PRIORITY_SHIFT,
        style,
    }
}
