//! Video states to draw: built field by field, or at random.

use crate::small_programs::{DATA, boot, program, run_frame};
use fastrand::Rng;
use vblank_rom::isa::Reg;
use vblank_rom::memory::{ROM, VIDEO};
use vblank_rom::video::{self, fade, image, layer, sprite, style, view};
use vblank_rom::{Call, Screen, Segment};
use vblank_vm::Console;

/// Pixels at the very end of the ROM, where a span that reads ahead has nothing to read.
pub const ART: u32 = ROM.start + 0x1000;
pub const ART_BYTES: u32 = 80_000;
pub const IMAGES: u32 = DATA;

/// A console whose game does nothing but show what is poked into it.
pub struct Stage(pub Console);

impl Stage {
    pub fn new(screen: Screen, rng: &mut Rng) -> Self {
        // The console empties the sprite table, so the game takes the count from `s0`.
        let code = program().set(Reg::T0, video::SPRITE_COUNT);
        let mut image = code
            .forever(|code| code.store(Reg::S0, Reg::T0, 0).call(Call::Frame))
            .image();
        image.manifest.screen = screen;
        image
            .segments
            .push(Segment::data(ART, pixels(ART_BYTES, rng)));
        Self(boot(&image))
    }

    pub fn bytes(&mut self, address: u32, bytes: &[u8]) {
        self.0.poke(address, bytes).unwrap();
    }

    pub fn half(&mut self, address: u32, value: i32) {
        self.bytes(address, &(value as u16).to_le_bytes());
    }

    pub fn word(&mut self, address: u32, value: u32) {
        self.bytes(address, &value.to_le_bytes());
    }

    /// Sets an entry's style and some of its 16-bit fields, and returns its address.
    pub fn entry(&mut self, number: u32, style: u32, fields: &[(u32, i32)]) -> u32 {
        let entry = video::SPRITES + number * sprite::SIZE;
        self.word(entry + sprite::STYLE, style);
        for &(field, value) in fields {
            self.half(entry + field, value);
        }
        entry
    }

    pub fn show(&mut self, sprites: u32) {
        self.0.set_register(Reg::S0, sprites);
        run_frame(&mut self.0);
    }
}

fn pixels(count: u32, rng: &mut Rng) -> Vec<u8> {
    (0..count)
        .map(|_| if rng.u8(0..3) == 0 { 0 } else { rng.u8(..) })
        .collect()
}

/// Usually in the range, and now and then as extreme as 16 bits allow.
fn mostly(range: std::ops::Range<i32>, rng: &mut Rng) -> i32 {
    match rng.u8(0..60) {
        0 => rng.choice([0, 1, -1, 32767, -32768]).unwrap(),
        1 => rng.i16(..).into(),
        _ => rng.i32(range),
    }
}

/// A scene that uses every feature, and has just been shown.
pub fn random_scene(seed: u64) -> Stage {
    let rng = &mut Rng::with_seed(seed);
    let screen = if seed.is_multiple_of(4) {
        Screen::Wide
    } else {
        Screen::Square
    };
    let mut stage = Stage::new(screen, rng);
    stage.bytes(video::PALETTE, &pixels(VIDEO.end() - video::PALETTE, rng));
    // A third of the scenes never blend, and so stay on the indexed path.
    let allowed = if seed.is_multiple_of(3) {
        !style::BLEND_MASK
    } else {
        !0
    };
    let random_style = move |rng: &mut Rng| {
        let rare = style::FLASH | style::CLIP | style::BLEND_MASK | style::VIEW_MASK;
        let colour = if rng.bool() { style::COLOUR_MASK } else { 0 };
        rng.u32(..) & (rng.u32(..) | !rare) & allowed & !colour
    };
    random_registers(&mut stage, rng);
    stage.word(
        video::BITMAP_STYLE,
        random_style(rng) & !(4 << style::PRIORITY_SHIFT),
    );
    for number in 0..video::LAYER_COUNT {
        random_layer(&mut stage, number, random_style(rng), rng);
    }
    let count = rng.u32(0..80);
    for number in 0..count {
        let plain = !(style::KIND_MASK | style::TRANSFORM | style::FLIP_X | style::FLIP_Y);
        let kind_mask = rng.choice([plain, !style::KIND_MASK, !0, !0]).unwrap();
        random_entry(&mut stage, number, random_style(rng) & kind_mask, rng);
    }
    stage.show(count);
    stage
}

fn random_registers(stage: &mut Stage, rng: &mut Rng) {
    stage.bytes(video::BACKDROP, &[rng.u8(..)]);
    stage.word(
        video::BACKDROP_LINES,
        rng.choice([0, ART, ART + ART_BYTES - 50]).unwrap(),
    );
    stage.bytes(video::BITMAP_SHOWN, &[rng.u8(0..2)]);
    for at in (0..video::FADE_COUNT).map(|number| video::FADES + number * fade::SIZE) {
        let to_table = rng.bool();
        stage.word(
            at + fade::TARGET,
            if to_table {
                ART + rng.u32(..ART_BYTES)
            } else {
                rng.u32(..)
            },
        );
        stage.bytes(
            at + fade::FIRST,
            &[rng.u8(..), rng.u8(..), rng.u8(..), to_table.into()],
        );
    }
    for at in (1..video::VIEW_COUNT).map(|number| video::VIEWS + number * view::SIZE) {
        for field in [view::X, view::Y] {
            stage.half(at + field, mostly(-30..30, rng));
        }
        for field in [
            view::MARGIN_LEFT,
            view::MARGIN_TOP,
            view::MARGIN_RIGHT,
            view::MARGIN_BOTTOM,
        ] {
            stage.half(at + field, mostly(0..40, rng));
        }
    }
}

fn random_layer(stage: &mut Stage, number: u32, style: u32, rng: &mut Rng) {
    let at = video::LAYERS + number * layer::SIZE;
    let cells = video::CELLS + number * 0x4000;
    for index in 0..0x1000 {
        let tile = if rng.bool() { 0 } else { rng.u32(0..330) };
        stage.word(
            cells + 4 * index,
            rng.u32(..) & rng.choice([0, 0xff << 16, !0xffff]).unwrap() | tile,
        );
    }
    let lines = video::LINE_SCROLL + number * video::LINE_SCROLL_SIZE;
    let mut scroll = 0;
    for line in 0..video::MAX_HEIGHT {
        scroll = if rng.u8(0..4) == 0 {
            rng.u32(..) & 0x803f_803f
        } else {
            scroll
        };
        stage.word(lines + 4 * line, scroll);
    }
    stage.word(at + layer::CELLS, cells);
    stage.word(at + layer::TILES, ART + rng.u32(0..9));
    stage.word(at + layer::LINE_SCROLL, if rng.bool() { lines } else { 0 });
    stage.word(at + layer::STYLE, style);
    stage.bytes(
        at + layer::TILE_SIZE,
        &[rng.choice([0, 4, 8, 16]).unwrap(), rng.u8(..)],
    );
    for (field, range) in [
        (layer::COLUMNS, 1..50),
        (layer::ROWS, 1..50),
        (layer::SCROLL_X, -90..90),
        (layer::SCROLL_Y, -90..90),
    ] {
        stage.half(at + field, mostly(range, rng));
    }
}

fn random_entry(stage: &mut Stage, number: u32, bits: u32, rng: &mut Rng) {
    let (width, height) = stage.0.size();
    let (across, down) = (-50..width as i32 + 50, -50..height as i32 + 50);
    let is_polygon = bits & style::KIND_MASK == style::KIND_POLYGON;
    let ranges = [
        (sprite::X, across.clone()),
        (sprite::Y, down.clone()),
        (sprite::ANGLE, 0..65536),
        (sprite::THICKNESS, if is_polygon { 2..9 } else { 0..6 }),
        (sprite::SCALE_X, 40..700),
        (sprite::SCALE_Y, 40..700),
        (sprite::END_X, across.clone()),
        (sprite::END_Y, down.clone()),
        (sprite::CLIP_X, -20..60),
        (sprite::CLIP_Y, -20..60),
        (sprite::CLIP_WIDTH, across),
        (sprite::CLIP_HEIGHT, down),
    ];
    let entry = stage.entry(
        number,
        bits,
        &ranges.map(|(field, range)| (field, mostly(range, rng))),
    );
    let source = IMAGES + number * 64;
    stage.word(entry + sprite::SOURCE, source);
    if is_polygon {
        let (radius, turn) = (
            f64::from(mostly(0..60, rng)),
            if rng.bool() { 0.9 } else { -0.9 },
        );
        let mut angle = rng.f64() * 7.0;
        for corner in 0..16 {
            angle += turn * rng.f64();
            stage.half(source + 4 * corner, (radius * angle.cos()) as i32);
            stage.half(source + 4 * corner + 2, (radius * angle.sin()) as i32);
        }
        return;
    }
    let most = if rng.u8(0..8) == 0 { 258 } else { 40 };
    let (width, height, gap) = (rng.i32(0..most), rng.i32(1..most), rng.i32(0..3));
    // Images one span wide have a loop of their own.
    let (width, gap) = if rng.u8(0..3) == 0 {
        (16 - gap, gap)
    } else {
        (width, gap)
    };
    let last_start = ART_BYTES - ((height - 1) * (width + gap) + width) as u32;
    let start = if rng.bool() {
        rng.u32(..last_start)
    } else {
        last_start + u32::from(rng.u8(0..9) == 0)
    };
    stage.word(source + image::PIXELS, ART + start);
    stage.half(source + image::WIDTH, width);
    stage.half(source + image::HEIGHT, height);
    stage.half(source + image::STRIDE, width + gap);
    stage.half(source + image::PIVOT_X, mostly(-10..40, rng));
    stage.half(source + image::PIVOT_Y, mostly(-10..40, rng));
}
