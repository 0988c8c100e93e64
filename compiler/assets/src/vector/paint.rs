//! How a part of a figure takes the light.

use super::mask::Mask;
use crate::picture::{CORNERS, SIDES};
use crate::{Color, Ramp, dither};

/// A ramp, and how a shape is shaded with it. A bare [`Ramp`] is [`Paint::round`], and a bare
/// [`Color`] is flat.
#[derive(Clone, Copy, Debug)]
pub struct Paint {
    pub(super) ramp: Ramp,
    form: Form,
    pub(super) lift: i32,
    dithered: bool,
    pub(super) casts_shadow: bool,
    pub(super) lined: bool,
    pub(super) outlined: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Form {
    Round { shiny: bool },
    Bevel(i32),
    Flat,
    Glow,
}

impl Paint {
    const fn new(ramp: Ramp, form: Form) -> Paint {
        Paint {
            ramp,
            form,
            lift: 0,
            dithered: false,
            casts_shadow: !matches!(form, Form::Glow),
            lined: false,
            outlined: true,
        }
    }

    /// A soft, full body, such as flesh or cloth, in bands of shadow, base and light.
    pub const fn round(ramp: Ramp) -> Paint {
        Paint::new(ramp, Form::Round { shiny: false })
    }

    /// A round body with a highlight: metal, jelly, hair.
    pub const fn shiny(ramp: Ramp) -> Paint {
        Paint::new(ramp, Form::Round { shiny: true })
    }

    /// A slab whose edges, `width` pixels deep, are lit on the top left and dark on the bottom right.
    pub const fn bevel(ramp: Ramp, width: i32) -> Paint {
        Paint::new(ramp, Form::Bevel(width))
    }

    /// The ramp's base shade all over.
    pub const fn flat(ramp: Ramp) -> Paint {
        Paint::new(ramp, Form::Flat)
    }

    /// Its own light, from dark at the rim to lightest at the core: flames and bullets.
    pub const fn glow(ramp: Ramp) -> Paint {
        Paint::new(ramp, Form::Glow)
    }

    /// One shade darker, as for a limb on the far side.
    pub const fn darker(mut self) -> Paint {
        self.lift -= 1;
        self
    }

    /// One shade lighter.
    pub const fn lighter(mut self) -> Paint {
        self.lift += 1;
        self
    }

    /// With dithering where two bands meet, for large, rough surfaces.
    pub const fn dithered(mut self) -> Paint {
        self.dithered = true;
        self
    }

    /// With a dark line round it where it crosses other parts, such as an arm over a coat.
    pub const fn lined(mut self) -> Paint {
        self.lined = true;
        self
    }

    /// Casting no shadow on the parts behind it.
    pub const fn shadowless(mut self) -> Paint {
        self.casts_shadow = false;
        self
    }

    /// Left out of the figure's outline, such as a spark or a smear.
    pub const fn unoutlined(mut self) -> Paint {
        self.outlined = false;
        self
    }

    /// For each pixel of the mask, how many shades lighter than the base it is.
    pub(super) fn shade(&self, mask: &Mask) -> Vec<i8> {
        let shades = self.ramp.colors().len() as i32;
        let (below, above) = ((shades / 2 - 1).max(1), (shades - 1) / 2);
        let height = match self.form {
            Form::Round { .. } | Form::Glow => inflate(mask),
            _ => Vec::new(),
        };
        let peak = height.iter().copied().fold(f32::MIN_POSITIVE, f32::max);
        let mut tones = vec![0; mask.coverage.len()];
        for (x, y) in mask.pixels() {
            let Some(i) = mask.index(x, y) else { continue };
            let grain = |amount: f32| match self.dithered {
                true if dither(x, y, 0.5) => amount,
                true => -amount,
                false => 0.0,
            };
            tones[i] = match self.form {
                Form::Flat => 0,
                Form::Bevel(width) => bevel(mask, x, y, width),
                Form::Round { shiny } => {
                    let light = facing(&height, i, mask.width as usize) + grain(0.045);
                    band(light, below, above, shiny)
                }
                Form::Glow => {
                    let depth = 1.0 - (1.0 - height[i] / peak).sqrt() + grain(0.04);
                    ((depth * 1.1 * (below + above + 1) as f32) as i32 - below).min(above)
                }
            } as i8;
        }
        if matches!(self.form, Form::Round { .. }) && !self.dithered {
            remove_strays(mask, &mut tones);
        }
        tones
    }
}

impl From<Ramp> for Paint {
    fn from(ramp: Ramp) -> Paint {
        Paint::round(ramp)
    }
}

impl From<Color> for Paint {
    fn from(color: Color) -> Paint {
        Paint::flat(color.into()).shadowless()
    }
}

/// Blows the shape up like a balloon, by solving ∇²h = -1 with h = 0 outside. Twice the root of h is
/// then a true sphere over a circle, and has no crease over any shape.
fn inflate(mask: &Mask) -> Vec<f32> {
    let width = mask.width as usize;
    // A part-covered pixel is held down in proportion, which keeps the bands from following the
    // staircase of the edge.
    let cells: Vec<(usize, f32)> = (mask.coverage.iter().enumerate())
        .filter(|&(_, &part)| part > 0.0)
        .map(|(i, &part)| (i, 1.0 / (3.0 + 1.0 / (part * part))))
        .collect();
    let span = mask.width.min(mask.height);
    let relaxation = 2.0 / (1.0 + 4.0 / span.max(4) as f32);
    let mut height = vec![0.0; mask.coverage.len()];
    for _ in 0..span + 8 {
        for &(i, share) in &cells {
            let around = height[i - 1] + height[i + 1] + height[i - width] + height[i + width];
            height[i] += ((around + 1.0) * share - height[i]) * relaxation;
        }
    }
    height
}

/// How squarely the surface at pixel `i` faces the light, from -1 to 1.
fn facing(height: &[f32], i: usize, width: usize) -> f32 {
    const LIGHT: [f32; 3] = [-0.53, -0.60, 0.60];
    let x = (height[i - 1] - height[i + 1]) / 2.0;
    let y = (height[i - width] - height[i + width]) / 2.0;
    let z = height[i].max(0.01).sqrt();
    (x * LIGHT[0] + y * LIGHT[1] + z * LIGHT[2]) / (x * x + y * y + z * z).sqrt()
}

/// Cuts light into hard bands. The lightest shade is kept for a shiny surface's highlight.
fn band(light: f32, below: i32, above: i32, shiny: bool) -> i32 {
    const SHADOW: f32 = 0.17;
    // Just under the most that an upright limb can catch, so that it has a lit side.
    const LIT: f32 = 0.775;
    const HIGHLIGHT: f32 = 0.955;
    if shiny && light > HIGHLIGHT {
        above
    } else if light > LIT {
        let bands = (above - 1).max(1);
        (1 + ((light - LIT) / (1.0 - LIT) * bands as f32) as i32).min(bands)
    } else if light < SHADOW {
        -(1 + ((SHADOW - light) / 0.7 * below as f32) as i32).min(below)
    } else {
        0
    }
}

fn bevel(mask: &Mask, x: i32, y: i32, width: i32) -> i32 {
    for reach in 1..=width.min(mask.width.max(mask.height)) {
        let lit = !mask.covers(x, y - reach) || !mask.covers(x - reach, y);
        let dark = !mask.covers(x, y + reach) || !mask.covers(x + reach, y);
        if lit || dark {
            return i32::from(lit) - i32::from(dark);
        }
    }
    0
}

/// Gives a pixel whose band none of its neighbours share the nearest of their bands.
fn remove_strays(mask: &Mask, tones: &mut [i8]) {
    for (x, y) in mask.pixels() {
        let Some(i) = mask.index(x, y) else { continue };
        let nearest = (SIDES.iter().chain(&CORNERS))
            .filter(|(dx, dy)| mask.covers(x + dx, y + dy))
            .filter_map(|(dx, dy)| mask.index(x + dx, y + dy))
            .map(|near| tones[near])
            .min_by_key(|tone| tone.abs_diff(tones[i]));
        // A lone highlight is a glint, and worth keeping.
        if let Some(tone) = nearest.filter(|_| tones[i] < 2) {
            tones[i] = tone;
        }
    }
}
