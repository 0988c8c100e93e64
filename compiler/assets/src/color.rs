//! Colours, and ramps of them from dark to light.
//!
//! Everything here is `const` and uses only `+ - * /`, so it is the same on any host.

use std::fmt;

/// A 24-bit colour, or [`Color::CLEAR`]. In cart code it is the colour's place in the palette.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Color(u32);

/// The colour `0xRRGGBB`.
pub const fn rgb(hex: u32) -> Color {
    assert!(hex <= 0xff_ffff, "a colour is six hex digits: 0xRRGGBB");
    Color(hex)
}

impl Color {
    /// No colour: what is behind shows through.
    pub const CLEAR: Color = Color(u32::MAX);
    /// `0x000000`.
    pub const BLACK: Color = Color(0);
    /// `0xffffff`.
    pub const WHITE: Color = Color(0xff_ffff);

    /// The colour with these amounts of red, green and blue.
    pub const fn new(red: u8, green: u8, blue: u8) -> Color {
        Color(u32::from_be_bytes([0, red, green, blue]))
    }

    /// A colour by hue in degrees (0 red, 120 green, 240 blue), and saturation and value from 0 to 1.
    pub const fn hsv(hue: f64, saturation: f64, value: f64) -> Color {
        const fn channel(sector: f64, saturation: f64, value: f64) -> u8 {
            let k = (sector % 6.0 + 6.0) % 6.0;
            let fall = k.min(4.0 - k).clamp(0.0, 1.0) * saturation.clamp(0.0, 1.0);
            (value.clamp(0.0, 1.0) * (1.0 - fall) * 255.0 + 0.5) as u8
        }
        Color::new(
            channel(5.0 + hue / 60.0, saturation, value),
            channel(3.0 + hue / 60.0, saturation, value),
            channel(1.0 + hue / 60.0, saturation, value),
        )
    }

    /// Whether this is [`Color::CLEAR`].
    pub const fn is_clear(self) -> bool {
        self.0 == Self::CLEAR.0
    }

    /// As `0xRRGGBB`; clear counts as black.
    pub const fn hex(self) -> u32 {
        if self.is_clear() { 0 } else { self.0 }
    }

    /// Red, green and blue.
    pub const fn channels(self) -> [u8; 3] {
        let [_, red, green, blue] = self.hex().to_be_bytes();
        [red, green, blue]
    }

    /// The colour `percent` of the way to `other`.
    pub const fn mix(self, other: Color, percent: u32) -> Color {
        const fn between(a: u8, b: u8, percent: u32) -> u8 {
            ((a as u32 * (100 - percent) + b as u32 * percent + 50) / 100) as u8
        }
        let percent = if percent > 100 { 100 } else { percent };
        let (a, b) = (self.channels(), other.channels());
        Color::new(
            between(a[0], b[0], percent),
            between(a[1], b[1], percent),
            between(a[2], b[2], percent),
        )
    }

    /// How light it looks, from 0 to 255.
    pub const fn brightness(self) -> u8 {
        let [red, green, blue] = self.channels();
        ((red as u32 * 77 + green as u32 * 150 + blue as u32 * 29) >> 8) as u8
    }

    /// Hue, saturation and value. A grey has the hue of shadow.
    const fn to_hsv(self) -> (f64, f64, f64) {
        let [red, green, blue] = self.channels();
        let (red, green, blue) = (red as f64, green as f64, blue as f64);
        let most = red.max(green).max(blue);
        let span = most - red.min(green).min(blue);
        if span == 0.0 {
            return (SHADOW_HUE, 0.0, most / 255.0);
        }
        let sector = if most == red {
            (green - blue) / span
        } else if most == green {
            2.0 + (blue - red) / span
        } else {
            4.0 + (red - green) / span
        };
        (sector * 60.0, span / most, most / 255.0)
    }

    /// Darker and cooler, by `depth` from 0 to 1.
    const fn shadowed(self, depth: f64) -> Color {
        const SHADOW: Color = Color(0x1c_1236);
        let (hue, saturation, value) = self.to_hsv();
        let hue = toward(hue, SHADOW_HUE, 34.0 * depth);
        let saturation = saturation + (1.0 - saturation) * 0.3 * depth;
        let value = value * (1.0 - 0.44 * depth - 0.13 * depth * depth);
        // The tint must not lighten a colour that is already darker than it.
        let tint = if self.brightness() < 48 { 0.0 } else { 38.0 };
        Color::hsv(hue, saturation, value).mix(SHADOW, (tint * depth * depth) as u32)
    }

    /// Lighter and warmer, by `height` from 0 to 1.
    const fn lit(self, height: f64) -> Color {
        let (hue, saturation, value) = self.to_hsv();
        let hue = toward(hue, LIGHT_HUE, 26.0 * height * saturation.min(0.5) * 2.0);
        let saturation = saturation * (1.0 - 0.25 * height - 0.35 * height * height);
        let value = value + (0.42 * height).min((1.0 - value) * (0.5 + 0.5 * height));
        Color::hsv(hue, saturation, value)
    }
}

const SHADOW_HUE: f64 = 250.0;
const LIGHT_HUE: f64 = 55.0;

/// Turns `hue` the short way toward `target`, by at most `most` degrees.
const fn toward(hue: f64, target: f64, most: f64) -> f64 {
    let mut gap = ((target - hue) % 360.0 + 540.0) % 360.0 - 180.0;
    // Yellows darken through orange; through green they look ill.
    if target == SHADOW_HUE && gap > 175.0 {
        gap -= 360.0;
    }
    hue + gap.clamp(-most, most)
}

impl Default for Color {
    fn default() -> Self {
        Color::CLEAR
    }
}

impl fmt::Debug for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_clear() {
            f.write_str("clear")
        } else {
            write!(f, "#{:06x}", self.0)
        }
    }
}

/// The shades of one material, darkest first. Shading takes the darkest for outlines and the
/// middle one for the body.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Ramp {
    colors: [Color; Ramp::LONGEST],
    count: usize,
}

impl Ramp {
    /// The most colours in a ramp.
    pub const LONGEST: usize = 32;

    const fn unfilled(count: usize) -> Ramp {
        assert!(
            count >= 1 && count <= Ramp::LONGEST,
            "a ramp has from 1 to 32 colours"
        );
        Ramp {
            colors: [Color::CLEAR; Ramp::LONGEST],
            count,
        }
    }

    /// A ramp of exactly these `0xRRGGBB` colours.
    pub const fn new(hexes: &[u32]) -> Ramp {
        let mut ramp = Ramp::unfilled(hexes.len());
        let mut i = 0;
        while i < hexes.len() {
            ramp.colors[i] = rgb(hexes[i]);
            i += 1;
        }
        ramp
    }

    /// Five shades around `hex`: outline, shadow, the colour itself, light and highlight. Shadows
    /// turn toward blue and lights toward yellow.
    pub const fn of(hex: u32) -> Ramp {
        Ramp::around(hex, 5)
    }

    /// As [`Ramp::of`], in `count` shades.
    pub const fn around(hex: u32, count: usize) -> Ramp {
        let (base, middle) = (rgb(hex), count / 2);
        let mut ramp = Ramp::unfilled(count);
        let mut i = 0;
        while i < count {
            ramp.colors[i] = if i < middle {
                base.shadowed((middle - i) as f64 / middle as f64)
            } else if i > middle {
                base.lit((i - middle) as f64 / (count - 1 - middle) as f64)
            } else {
                base
            };
            i += 1;
        }
        ramp
    }

    /// Five shades for a bullet or a spark: a dark rim, a body of `hex`, and a white core.
    pub const fn glowing(hex: u32) -> Ramp {
        let base = rgb(hex);
        let mut ramp = Ramp::of(hex);
        ramp.colors[1] = base.shadowed(0.25);
        ramp.colors[3] = base.lit(0.5).mix(Color::WHITE, 40);
        ramp.colors[4] = Color::WHITE;
        ramp
    }

    /// `count` colours in even steps from one to another, as for a sky.
    pub const fn between(from: u32, to: u32, count: usize) -> Ramp {
        let mut ramp = Ramp::unfilled(count);
        ramp.colors[0] = rgb(from);
        let mut i = 1;
        while i < count {
            ramp.colors[i] = rgb(from).mix(rgb(to), (i * 100 / (count - 1)) as u32);
            i += 1;
        }
        ramp
    }

    /// This ramp's colours followed by `other`'s, so that one palette offset recolours both.
    pub const fn then(self, other: Ramp) -> Ramp {
        let mut ramp = Ramp::unfilled(self.count + other.count);
        let mut i = 0;
        while i < ramp.count {
            ramp.colors[i] = if i < self.count {
                self.colors[i]
            } else {
                other.colors[i - self.count]
            };
            i += 1;
        }
        ramp
    }

    /// Every colour `percent` of the way to `color`: haze for distant things, or a night version.
    pub const fn mix(mut self, color: Color, percent: u32) -> Ramp {
        let mut i = 0;
        while i < self.count {
            self.colors[i] = self.colors[i].mix(color, percent);
            i += 1;
        }
        self
    }

    /// The shades in even bands over `N` lines, for a backdrop.
    pub const fn bands<const N: usize>(self) -> [Color; N] {
        let mut lines = [Color::CLEAR; N];
        let mut i = 0;
        while i < N {
            lines[i] = self.colors[i * self.count / N];
            i += 1;
        }
        lines
    }

    /// Shade number `step`, from 0 for the darkest. Past the end is the lightest.
    pub const fn at(self, step: usize) -> Color {
        self.colors[if step < self.count {
            step
        } else {
            self.count - 1
        }]
    }

    /// The darkest shade, which outlines use.
    pub const fn darkest(self) -> Color {
        self.colors[0]
    }

    /// The middle shade.
    pub const fn base(self) -> Color {
        self.colors[self.count / 2]
    }

    /// The lightest shade.
    pub const fn lightest(self) -> Color {
        self.colors[self.count - 1]
    }

    /// The colours, darkest first.
    pub const fn colors(&self) -> &[Color] {
        self.colors.split_at(self.count).0
    }

    pub(crate) fn step_of(&self, color: Color) -> Option<usize> {
        self.colors().iter().position(|&shade| shade == color)
    }
}

impl From<Color> for Ramp {
    fn from(color: Color) -> Ramp {
        let mut ramp = Ramp::unfilled(1);
        ramp.colors[0] = color;
        ramp
    }
}

impl fmt::Debug for Ramp {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.colors().fmt(f)
    }
}
