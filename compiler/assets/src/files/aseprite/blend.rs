//! Aseprite's blend modes. Most are those of the W3C's Compositing and Blending, in 8-bit integers.

use crate::files::rgba::Pixel;

type Rgb = [f64; 3];

/// How a pixel's colour meets the one under it.
#[derive(Clone, Copy)]
pub enum Mode {
    Normal,
    /// Each channel by itself, from 0 to 255.
    Channels(fn(i32, i32) -> i32),
    /// All three together, from 0 to 1.
    Whole(fn(Rgb, Rgb) -> Rgb),
}

impl Mode {
    /// The mode with this number in a file. Grey has no hue, so it blends as normal in the modes for that.
    pub fn numbered(number: u16, is_grey: bool) -> Option<Mode> {
        use Mode::{Channels, Normal, Whole};
        Some(match number {
            0 => Normal,
            1 => Channels(multiply),
            2 => Channels(screen),
            3 => Channels(|under, top| hard_light(top, under)),
            4 => Channels(i32::min),
            5 => Channels(i32::max),
            6 => Channels(|under, top| divide(under, 255 - top)),
            7 => Channels(|under, top| 255 - divide(255 - under, top)),
            8 => Channels(hard_light),
            9 => Channels(soft_light),
            10 => Channels(|under, top| (under - top).abs()),
            11 => Channels(|under, top| under + top - 2 * multiply(under, top)),
            12..=15 if is_grey => Normal,
            12 => Whole(|under, top| lit(saturated(top, saturation(under)), light(under))),
            13 => Whole(|under, top| lit(saturated(under, saturation(top)), light(under))),
            14 => Whole(|under, top| lit(top, light(under))),
            15 => Whole(|under, top| lit(under, light(top))),
            16 => Channels(|under, top| (under + top).min(255)),
            17 => Channels(|under, top| (under - top).max(0)),
            18 => Channels(divide),
            _ => return None,
        })
    }

    pub fn blend(self, under: Pixel, top: Pixel, opacity: u8) -> Pixel {
        let plain = over(under, top, opacity);
        let [red, green, blue] = match self {
            Mode::Normal => return plain,
            _ if under[3] == 0 || top[3] == 0 => return plain,
            Mode::Channels(mix) => [0, 1, 2].map(|c| mix(under[c].into(), top[c].into()) as u8),
            Mode::Whole(mix) => {
                let unit = |pixel: Pixel| [0, 1, 2].map(|c| f64::from(pixel[c]) / 255.0);
                mix(unit(under), unit(top)).map(|share| (255.0 * share) as u8)
            }
        };
        // The mode counts only as far as there is something under the pixel to blend with.
        let blended = over(under, [red, green, blue, top[3]], opacity);
        let overlap = multiply(under[3].into(), multiply(top[3].into(), opacity.into()));
        toward(toward(plain, blended, under[3].into()), blended, overlap)
    }
}

fn over(under: Pixel, top: Pixel, opacity: u8) -> Pixel {
    let alpha = multiply(top[3].into(), opacity.into());
    if under[3] == 0 || alpha == 255 {
        return [top[0], top[1], top[2], alpha as u8];
    }
    let total = screen(under[3].into(), alpha);
    let channel = |c: usize| {
        (i32::from(under[c]) + (i32::from(top[c]) - i32::from(under[c])) * alpha / total) as u8
    };
    [channel(0), channel(1), channel(2), total as u8]
}

fn toward(from: Pixel, to: Pixel, share: i32) -> Pixel {
    [0, 1, 2, 3].map(|c| {
        (i32::from(from[c]) + multiply(i32::from(to[c]) - i32::from(from[c]), share)) as u8
    })
}

/// A product of 255ths, of which the first may be negative.
fn multiply(a: i32, b: i32) -> i32 {
    let product = a * b + 128;
    (product + (product >> 8)) >> 8
}

fn divide(under: i32, top: i32) -> i32 {
    match under {
        0 => 0,
        _ if under >= top => 255,
        _ => (under * 255 + top / 2) / top,
    }
}

fn screen(under: i32, top: i32) -> i32 {
    under + top - multiply(under, top)
}

fn hard_light(under: i32, top: i32) -> i32 {
    match top {
        ..128 => multiply(under, 2 * top),
        _ => screen(under, 2 * top - 255),
    }
}

fn soft_light(under: i32, top: i32) -> i32 {
    let [under, top] = [under, top].map(|it| f64::from(it) / 255.0);
    let lifted = if under <= 0.25 {
        ((16.0 * under - 12.0) * under + 4.0) * under
    } else {
        under.sqrt()
    };
    let room = if top <= 0.5 {
        under * (1.0 - under)
    } else {
        lifted - under
    };
    ((under + (2.0 * top - 1.0) * room) * 255.0 + 0.5) as i32
}

fn light([red, green, blue]: Rgb) -> f64 {
    0.3 * red + 0.59 * green + 0.11 * blue
}

fn extremes([red, green, blue]: Rgb) -> (f64, f64) {
    (red.min(green).min(blue), red.max(green).max(blue))
}

fn saturation(color: Rgb) -> f64 {
    let (least, most) = extremes(color);
    most - least
}

fn saturated(color: Rgb, saturation: f64) -> Rgb {
    let (least, most) = extremes(color);
    color.map(|it| {
        if most > least {
            (it - least) * saturation / (most - least)
        } else {
            0.0
        }
    })
}

/// The colour at another lightness, drawn toward grey as far as it must be to stay in range.
fn lit(color: Rgb, wanted: f64) -> Rgb {
    let change = wanted - light(color);
    let mut color = color.map(|it| it + change);
    let (middle, (least, most)) = (light(color), extremes(color));
    if least < 0.0 {
        color = color.map(|it| middle + (it - middle) * middle / (middle - least));
    }
    if most > 1.0 {
        color = color.map(|it| middle + (it - middle) * (1.0 - middle) / (most - middle));
    }
    color
}
