//! What each of the kit's markers of a sprite can be charged against the fill limit.

use crate::facts::{Fact, Span};
use crate::types::Int;
use vblank_data::ImageSize;
use vblank_rom::video::{MAX_HEIGHT, MAX_WIDTH, sprite, style};

/// The most pixels, if `name` is a marker and the facts of its arguments give a size.
pub fn most_pixels(name: &str, arguments: &[Fact], largest_letter: ImageSize) -> Option<u32> {
    match (name, arguments) {
        ("count_letter", []) => Some(upright(largest_letter)),
        ("count_image", [Fact::Art(size), bits, across, down]) => {
            if bits.span(Int::WORD).bits().high & i64::from(style::TRANSFORM) == 0 {
                return Some(upright(*size));
            }
            let scaled = |side: u16, scale: &Fact| {
                let most = number(scale)?.high as u64;
                Some((u64::from(side) * most).div_ceil(sprite::SCALE_ONE.into()))
            };
            let (width, height) = (scaled(size.width, across)?, scaled(size.height, down)?);
            // At any angle it lies within its diagonal, which is rounded outward at each end.
            let side = (width * width + height * height).isqrt() as i64 + 3;
            Some(on_screen(side, side))
        }
        ("count_rectangle", [width, height]) => {
            // One that starts between pixels can reach into one more.
            let side = |fact: &Fact| {
                let whole = |bits: i64| (bits.max(0) as u64).div_ceil(1 << 16) as i64;
                number(&fact.field(0, 0)).map(|bits| whole(bits.high))
            };
            match (side(width), side(height)) {
                (None, None) => None,
                (width, height) => Some(on_screen(
                    width.unwrap_or(i64::MAX),
                    height.unwrap_or(i64::MAX),
                )),
            }
        }
        _ => None,
    }
}

fn number(fact: &Fact) -> Option<Span> {
    match fact {
        Fact::Number(span) => Some(*span),
        _ => None,
    }
}

fn upright(size: ImageSize) -> u32 {
    on_screen(size.width.into(), size.height.into())
}

fn on_screen(width: i64, height: i64) -> u32 {
    (width.min(MAX_WIDTH.into()) * height.min(MAX_HEIGHT.into())) as u32
}
