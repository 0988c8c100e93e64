//! The manual's formulas, applied one pixel at a time. It knows nothing of the fill limit.

use vblank_rom::memory::{FRAME, WRITABLE};
use vblank_rom::video::{
    self, animation, cell, extras, fade, image, layer, sprite, style, turn, view,
};
use vblank_vm::Console;

type Colour = [i64; 3];
type Place = (i64, i64);

pub fn render(console: &Console) -> Vec<u32> {
    let video = Reference(console);
    let palette: Vec<_> = (0..256).map(|index| video.colour(index)).collect();
    let mut parts = Vec::new();
    if video.u8(video::BITMAP_SHOWN) != 0 {
        parts.push((video.u32(video::BITMAP_STYLE), Part::Bitmap));
    }
    for at in (0..3).map(|number| video::LAYERS + number * layer::SIZE) {
        parts.push((video.u32(at + layer::STYLE), Part::Layer(at)));
    }
    for at in (0..video.u32(video::SPRITE_COUNT)).map(|n| video::SPRITES + n * sprite::SIZE) {
        parts.push((video.u32(at + sprite::STYLE), Part::Entry(at)));
    }
    parts.sort_by_key(|(bits, _)| bits & style::PRIORITY_MASK);

    let (width, height) = console.size();
    let places = (0..height as i64).flat_map(|y| (0..width as i64).map(move |x| (x, y)));
    let pixel = |place: Place| {
        let line = console.peek(video.u32(video::BACKDROP_LINES) + place.1 as u32, 1);
        let backdrop = line.map_or(video.u8(video::BACKDROP), |line| line[0].into());
        let mut colour = palette[backdrop as usize];
        for &(bits, part) in &parts {
            if let Some(index) = video.index(part, bits, place) {
                colour = [0, 1, 2].map(|c| blend(bits, colour[c], palette[index as usize][c]));
            }
        }
        (colour[0] << 16 | colour[1] << 8 | colour[2]) as u32
    };
    places.map(pixel).collect()
}

fn blend(bits: u32, old: i64, new: i64) -> i64 {
    match bits & style::BLEND_MASK {
        style::BLEND_OPAQUE => new,
        style::BLEND_HALF => (old + new) / 2,
        style::BLEND_ADD => (old + new).min(255),
        _ => (old - new).max(0),
    }
}

fn is_within((x, y): Place, (left, top): Place, (width, height): Place) -> bool {
    (left..left + width).contains(&x) && (top..top + height).contains(&y)
}

#[derive(Clone, Copy)]
enum Part {
    Bitmap,
    Layer(u32),
    Entry(u32),
}

struct Reference<'a>(&'a Console);

impl Reference<'_> {
    fn read<const N: usize>(&self, address: u32) -> [u8; N] {
        let bytes = self.0.peek(address, N as u32);
        bytes.map_or([0; N], |bytes| bytes.try_into().unwrap())
    }

    fn u8(&self, address: u32) -> i64 {
        self.read::<1>(address)[0].into()
    }

    fn u32(&self, address: u32) -> u32 {
        u32::from_le_bytes(self.read(address))
    }

    fn u16(&self, address: u32) -> i64 {
        u16::from_le_bytes(self.read(address)).into()
    }

    fn pair(&self, address: u32) -> Place {
        let half = |address| i16::from_le_bytes(self.read(address)).into();
        (half(address), half(address + 2))
    }

    fn opaque(&self, start: u32, offset: i64) -> Option<i64> {
        Some(self.u8(start + offset as u32)).filter(|&pixel| pixel != 0)
    }

    fn colour(&self, index: i64) -> Colour {
        let channels = |word: u32| [16, 8, 0].map(|shift| i64::from(word >> shift & 255));
        let mut colour = channels(self.u32(video::PALETTE + 4 * index as u32));
        for at in (0..4).map(|number| video::FADES + number * fade::SIZE) {
            let (first, amount) = (self.u8(at + fade::FIRST), self.u8(at + fade::AMOUNT));
            if (first..=self.u8(at + fade::LAST)).contains(&index) {
                let mut target = self.u32(at + fade::TARGET);
                if self.u8(at + fade::TO_TABLE) != 0 {
                    target = self.u32(target + 4 * (index - first) as u32);
                }
                let target = channels(target);
                colour = [0, 1, 2]
                    .map(|c| (colour[c] * (255 - amount) + target[c] * amount + 127) / 255);
            }
        }
        colour
    }

    /// The palette index that a part puts at a place on the screen.
    fn index(&self, part: Part, bits: u32, (x, y): Place) -> Option<i64> {
        let view = video::VIEWS + (bits >> style::VIEW_SHIFT & 7) * view::SIZE;
        let (width, height) = self.0.size();
        let margin = |field| self.u16(view + field);
        let across = margin(view::MARGIN_LEFT)..width as i64 - margin(view::MARGIN_RIGHT);
        let down = margin(view::MARGIN_TOP)..height as i64 - margin(view::MARGIN_BOTTOM);
        (across.contains(&x) && down.contains(&y)).then_some(())?;
        let camera = self.pair(view + view::X);
        let world = (x + camera.0, y + camera.1);
        let pixel = match part {
            Part::Bitmap if !is_within(world, (0, 0), (320, 224)) => None,
            Part::Bitmap => self.opaque(video::BITMAP, world.1 * 320 + world.0),
            Part::Layer(at) => self.layer(at, world, (x, y)),
            Part::Entry(at) => self.entry(at, bits, world),
        }?;
        let flash = (bits & style::FLASH != 0).then_some(i64::from(bits >> 8 & 255));
        Some(flash.unwrap_or((pixel + i64::from(bits & 255)) % 256))
    }

    fn layer(&self, at: u32, world: Place, (column, line): Place) -> Option<i64> {
        let size = Some(self.u8(at + layer::TILE_SIZE)).filter(|s| [4, 8, 16].contains(s))?;
        let (columns, rows) = (self.u16(at + layer::COLUMNS), self.u16(at + layer::ROWS));
        let extras = Some(self.u32(at + layer::EXTRAS));
        let extras = extras.filter(|&at| self.u32(at + extras::MARK) == extras::MARKED);
        let span = |field| extras.map_or(1, |at| self.u8(at + field));
        let (across, down) = (span(extras::SPAN_X), span(extras::SPAN_Y));
        let (wide, high) = (across * size, down * size);
        let camera = (world.0 - column, world.1 - line);
        let camera = extras.map_or(camera, |at| self.parallax(at, camera));
        let world = (column + camera.0, line + camera.1);
        let scroll = self.pair(at + layer::SCROLL_X);
        let extra = self.pair(self.u32(at + layer::LINE_SCROLL) + 4 * line as u32);
        let (mut x, mut y) = (world.0 + scroll.0 + extra.0, world.1 + scroll.1 + extra.1);
        if self.u16(at + layer::TURNED) == layer::TURNED_MARK.into() {
            let record = self.u32(at + layer::LINE_SCROLL) + turn::SIZE * line as u32;
            let field = |offset| i64::from(self.u32(record + offset) as i32);
            ((columns * wide).max(rows * high) <= turn::MOST_SIDE.into()).then_some(())?;
            (field(turn::STEP_X) != 0 || field(turn::STEP_Y) != 0).then_some(())?;
            let along = |start, step, flag| {
                let exact = field(start) + column * field(step);
                let repeats = self.u8(at + layer::WRAP) & flag != 0;
                (if repeats {
                    exact
                } else {
                    (exact as i32).into()
                }) >> 16
            };
            (x, y) = (
                along(turn::X, turn::STEP_X, 1),
                along(turn::Y, turn::STEP_Y, 2),
            );
        }
        if self.u8(at + layer::WRAP) & 1 != 0 {
            x = x.checked_rem_euclid(columns * wide)?;
        }
        if self.u8(at + layer::WRAP) & 2 != 0 {
            y = y.checked_rem_euclid(rows * high)?;
        }
        is_within((x, y), (0, 0), (columns * wide, rows * high)).then_some(())?;
        let address = i64::from(self.u32(at + layer::CELLS)) + 4 * (y / high * columns + x / wide);
        (address < i64::from(WRITABLE.end())).then_some(())?;
        let cell = self.u32(address as u32);
        let flipped = |flag, at: i64, side: i64| {
            if cell & flag != 0 {
                side - 1 - at % side
            } else {
                at % side
            }
        };
        let (u, v) = (
            flipped(cell::FLIP_X, x, wide),
            flipped(cell::FLIP_Y, y, high),
        );
        let swapped = |(u, v), is_square| match is_square && cell & cell::FLIP_DIAGONAL != 0 {
            true => (v, u),
            false => (u, v),
        };
        let (tile_x, tile_y) = swapped((u / size, v / size), across == down);
        let (u, v) = swapped((u % size, v % size), true);
        let look = extras.and_then(|at| self.animated(at, cell & 0xffff));
        let look = i64::from(look.unwrap_or(cell & 0xffff).checked_sub(1)?);
        let number = (look * down + tile_y) * across + tile_x;
        let tile = i64::from(self.u32(at + layer::TILES)) + number * size * size;
        let tile = u32::try_from(tile).ok()?;
        self.0.peek(tile, (size * size) as u32)?;
        Some(self.opaque(tile, v * size + u)? + i64::from(cell >> 16 & 255))
    }

    fn parallax(&self, at: u32, camera: Place) -> Place {
        let ((width, height), origin) = (self.0.size(), self.pair(at + extras::ORIGIN_X));
        let along = |camera: i64, origin: i64, side: usize, factor| {
            let rest = origin - self.u8(at + extras::CENTERED).min(1) * side as i64 / 2;
            let moved = (camera - rest) * i64::from(self.u32(at + factor) as i32);
            i64::from((rest + moved.div_euclid(65536)) as i16)
        };
        (
            along(camera.0, origin.0, width, extras::PARALLAX_X),
            along(camera.1, origin.1, height, extras::PARALLAX_Y),
        )
    }

    fn animated(&self, at: u32, number: u32) -> Option<u32> {
        let table = Some(self.u32(at + extras::ANIMATIONS)).filter(|&table| table != 0)?;
        let played = self.u32(table + 4 * number);
        self.0.peek(played, animation::SLOTS)?;
        let [millis, count] = [animation::MILLIS, animation::COUNT].map(|it| self.u16(played + it));
        let slot = (i64::from(self.u32(FRAME)) * 1000)
            .checked_div(60 * millis)?
            .checked_rem(count)?;
        Some(self.u16(played + animation::SLOTS + 2 * slot as u32) as u32)
    }

    fn entry(&self, at: u32, bits: u32, world: Place) -> Option<i64> {
        let (corner, size) = (
            self.pair(at + sprite::CLIP_X),
            self.pair(at + sprite::CLIP_WIDTH),
        );
        (bits & style::CLIP == 0 || is_within(world, corner, size)).then_some(())?;
        let origin = self.pair(at + sprite::X);
        let place = (world.0 - origin.0, world.1 - origin.1);
        let covered = match bits & style::KIND_MASK {
            style::KIND_IMAGE => return self.image(at, bits, place),
            style::KIND_RECTANGLE => is_within(place, (0, 0), self.pair(at + sprite::WIDTH)),
            style::KIND_LINE => {
                let end = self.pair(at + sprite::END_X);
                let thickness = self.u16(at + sprite::THICKNESS);
                is_on_line(place, (end.0 - origin.0, end.1 - origin.1), thickness)
            }
            _ => {
                let count = Some(self.u16(at + sprite::CORNERS) as u32).filter(|&n| n <= 64)?;
                let corner = |n| self.pair(self.u32(at + sprite::SOURCE) + 4 * n);
                is_in_polygon(place, &(0..count).map(corner).collect::<Vec<_>>())
            }
        };
        covered.then_some(0)
    }

    fn image(&self, at: u32, bits: u32, (x, y): Place) -> Option<i64> {
        let source = self.u32(at + sprite::SOURCE);
        let [width, height, stride] =
            [image::WIDTH, image::HEIGHT, image::STRIDE].map(|field| self.u16(source + field));
        let (pixels, pivot) = (
            self.u32(source + image::PIXELS),
            self.pair(source + image::PIVOT_X),
        );
        (width <= 256 && height <= 256).then_some(())?;
        self.0
            .peek(pixels, ((height - 1) * stride + width) as u32)?;
        let flips = [style::FLIP_X, style::FLIP_Y].map(|flag| bits & flag != 0);
        let (mut u, mut v) = (x, y);
        if bits & style::TRANSFORM != 0 {
            let turn = (self.u16(at + sprite::ANGLE) / 16) as f64 / 4096.0 * std::f64::consts::TAU;
            let [sin, cos] = [turn.sin(), turn.cos()].map(|value| (value * 65536.0).round() as i64);
            let (scale_x, scale_y) = (
                self.u16(at + sprite::SCALE_X),
                self.u16(at + sprite::SCALE_Y),
            );
            let along = |a: i64, b: i64, scale: i64| {
                Some(
                    ((2 * x + 1) * (a * 256).checked_div(scale)? + (2 * y + 1) * (b * 256 / scale))
                        >> 17,
                )
            };
            (u, v) = (along(cos, sin, scale_x)?, along(-sin, cos, scale_y)?);
            let corners = [(0, 0), (width, 0), (0, height), (width, height)].map(|(a, b)| {
                let a = (a - pivot.0) * scale_x * if flips[0] { -1 } else { 1 };
                let b = (b - pivot.1) * scale_y * if flips[1] { -1 } else { 1 };
                (a * cos - b * sin, a * sin + b * cos)
            });
            meets_bounding_box((x, y), &corners, 1 << 24).then_some(())?;
        }
        let column = pivot.0 + if flips[0] { -1 - u } else { u };
        let row = pivot.1 + if flips[1] { -1 - v } else { v };
        is_within((column, row), (0, 0), (width, height)).then_some(())?;
        self.opaque(pixels, row * stride + column)
    }
}

/// Whether a pixel overlaps the box around corners that are measured in `1 / unit` of a pixel.
fn meets_bounding_box((x, y): Place, corners: &[Place], unit: i64) -> bool {
    let any = |test: &dyn Fn(&Place) -> bool| corners.iter().any(test);
    any(&|c| c.0 > x * unit)
        && any(&|c| c.0 < (x + 1) * unit)
        && any(&|c| c.1 > y * unit)
        && any(&|c| c.1 < (y + 1) * unit)
}

fn is_on_line((x, y): Place, (dx, dy): Place, thickness: i64) -> bool {
    let near =
        |at, end: i64| (end.min(0) - thickness / 2..=end.max(0) + thickness / 2).contains(&at);
    if thickness == 0 || !near(x, dx) || !near(y, dy) {
        return false;
    }
    let squared = dx * dx + dy * dy;
    let dx = if squared == 0 { 1 } else { dx };
    let breadth = match thickness {
        1 => dx.abs().max(dy.abs()),
        _ => (i128::from(thickness * thickness) * i128::from(dx * dx + dy * dy)).isqrt() as i64,
    };
    (0..=squared).contains(&(x * dx + y * dy))
        && (-breadth..breadth).contains(&(2 * (y * dx - x * dy)))
}

fn is_in_polygon((x, y): Place, corners: &[Place]) -> bool {
    let edges = || (0..corners.len()).map(|i| (corners[i], corners[(i + 1) % corners.len()]));
    let winding = edges()
        .map(|(a, b)| a.0 * b.1 - b.0 * a.1)
        .sum::<i64>()
        .signum();
    let is_inside = |(a, b): (Place, Place)| {
        let (dx, dy) = (winding * (b.0 - a.0), winding * (b.1 - a.1));
        let side = dx * (2 * (y - a.1) + 1) - dy * (2 * (x - a.0) + 1);
        a == b || side > 0 || side == 0 && dy < 0
    };
    winding != 0 && meets_bounding_box((x, y), corners, 1) && edges().all(is_inside)
}
