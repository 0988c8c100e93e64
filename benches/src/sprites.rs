//! 2,048 keyed 16×16 sprites over two scrolling layers, to 32-bit pixels.

use crate::sdl::{Surface, Turner};
use crate::{Bench, Contestant, Figure, Measured, Race};
use vblank_rom::isa::{Instruction, Reg, StoreWidth};
use vblank_rom::video::{self, image, layer, sprite, style};
use vblank_rom::{Call, Pad, Rom, RomImage, memory::RAM};
use vblank_vm::{Console, PowerOn};

const SPRITES: u32 = 2048;
const KINDS: u32 = 8;
/// The maps are 32×16 tiles of 16 pixels, and scroll within that.
const COLUMNS: u32 = 32;
const ROWS: u32 = 16;
const IMAGES: u32 = RAM.start + 0x1_0000;
const TILES: u32 = IMAGES + 0x1000;
/// The registers from which the game sets each layer's scroll.
const SCROLLS: [Reg; 2] = [Reg::S0, Reg::S1];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Look {
    Plain,
    Additive,
    Turned,
}

/// In 65,536ths of a turn.
fn angle(number: u32) -> u32 {
    noise(number) & 0xfff0
}

fn noise(seed: u32) -> u32 {
    let mixed = seed.wrapping_mul(0x9e37_79b9);
    (mixed ^ mixed >> 15).wrapping_mul(0x85eb_ca6b) >> 12
}

fn colour(index: u8) -> u32 {
    u32::from(index) * 0x01_0101
}

/// Tiles 1 to 8 are discs, which the sprites use too, and 9 to 16 are solid.
fn pixel(tile: u32, x: u32, y: u32) -> u8 {
    let outside = (2 * x).abs_diff(15).pow(2) + (2 * y).abs_diff(15).pow(2) > 256;
    if tile == 0 || tile <= KINDS && outside {
        0
    } else {
        (1 + 14 * tile + x + y) as u8
    }
}

/// The back layer is solid, and half of the front one is empty.
fn tile_at(layer: u32, cell: u32) -> u32 {
    match layer {
        0 => 1 + KINDS + noise(cell) % KINDS,
        _ => (noise(cell) % (2 * KINDS)).saturating_sub(KINDS - 1),
    }
}

fn scroll(layer: u32, round: u32) -> [i32; 2] {
    [(round * (layer + 1) % 192) as i32, (round % 32) as i32]
}

fn position(number: u32) -> [i32; 2] {
    [
        (noise(2 * number) % 336) as i32 - 16,
        (noise(2 * number + 1) % 240) as i32 - 16,
    ]
}

fn pair([x, y]: [i32; 2]) -> u32 {
    u32::from(x as u16) | (y as u32) << 16
}

fn set_word(console: &mut Console, address: u32, word: u32) {
    console
        .poke(address, &word.to_le_bytes())
        .expect("it is writable");
}

/// A game that runs `work` and then makes its frame call, for ever.
pub fn looping_game(work: Vec<Instruction>) -> RomImage {
    let mut code = work;
    code.extend(Instruction::load_immediate(Reg::A7, Call::Frame.number()));
    code.push(Instruction::Ecall);
    code.push(Instruction::Jal {
        rd: Reg::ZERO,
        offset: -4 * code.len() as i32,
    });
    RomImage::from_code("bench", code)
}

/// Code that sets the sprite count.
pub fn show(sprites: u32) -> Vec<Instruction> {
    let (width, rs1, rs2) = (StoreWidth::Word, Reg::T0, Reg::T1);
    Instruction::load_immediate(rs1, video::SPRITE_COUNT)
        .chain(Instruction::load_immediate(rs2, sprites))
        .chain([Instruction::Store {
            width,
            rs1,
            rs2,
            offset: 0,
        }])
        .collect()
}

/// The first rounds' whole pictures are compared. After that, a checksum would only add time.
fn checksum(picture: &[u32], look: Look, round: u32) -> u32 {
    let pixels = picture.iter().take(if round <= 3 { usize::MAX } else { 1 });
    pixels.fold(0, |sum: u32, &pixel| match look {
        // Each turns by arithmetic of its own, so only the brightness can be compared.
        Look::Turned => sum + (pixel & 0xff),
        _ => sum.wrapping_mul(31).wrapping_add(pixel),
    })
}

fn on_console(look: Look) -> Contestant {
    let mut code = show(SPRITES);
    for (number, rs2) in (0..).zip(SCROLLS) {
        // `show` leaves the sprite count's address in `t0`.
        let at = video::LAYERS + number * layer::SIZE + layer::SCROLL_X;
        let (width, offset) = (StoreWidth::Word, (at - video::SPRITE_COUNT) as i32);
        code.push(Instruction::Store {
            width,
            rs1: Reg::T0,
            rs2,
            offset,
        });
    }
    let rom = Rom::from_image(&looping_game(code)).expect("it is valid");
    let mut console = Console::new(&rom, PowerOn::default());
    let pixels: Vec<_> = (0..2 * KINDS * 256)
        .map(|i| pixel(1 + i / 256, i % 16, i / 16 % 16))
        .collect();
    console.poke(TILES, &pixels).expect("it is writable");
    let mut set = |address, word| set_word(&mut console, address, word);
    (0..=255).for_each(|index| set(video::PALETTE + 4 * u32::from(index), colour(index)));
    for kind in 0..KINDS {
        let at = IMAGES + kind * image::SIZE;
        set(at + image::PIXELS, TILES + 256 * kind);
        set(at + image::WIDTH, pair([16, 16]));
        set(at + image::PIVOT_X, pair([8, 8]));
        set(at + image::STRIDE, 16);
    }
    for number in 0..SPRITES {
        let at = video::SPRITES + number * sprite::SIZE;
        set(at + sprite::X, pair(position(number).map(|at| at + 8)));
        set(
            at + sprite::STYLE,
            match look {
                Look::Plain => 0,
                Look::Additive => style::BLEND_ADD,
                Look::Turned => style::TRANSFORM,
            },
        );
        set(at + sprite::ANGLE, angle(number));
        set(at + sprite::SCALE_X, pair([sprite::SCALE_ONE as i32; 2]));
        set(at + sprite::SOURCE, IMAGES + number % KINDS * image::SIZE);
    }
    for number in 0..2 {
        let (at, cells) = (
            video::LAYERS + number * layer::SIZE,
            video::CELLS + number * 0x1000,
        );
        (0..COLUMNS * ROWS).for_each(|cell| set(cells + 4 * cell, tile_at(number, cell)));
        set(at + layer::CELLS, cells);
        set(at + layer::TILES, TILES);
        set(at + layer::COLUMNS, COLUMNS | ROWS << 16);
        set(at + layer::TILE_SIZE, 16);
    }
    let mut round = 0;
    Contestant::new("vblank", move || {
        round += 1;
        for (number, register) in (0..).zip(SCROLLS) {
            console.set_register(register, pair(scroll(number, round)));
        }
        console
            .run_frame([Pad::NONE; 4])
            .expect("it does not fault");
        checksum(console.picture(), look, round)
    })
}

/// SDL is given each layer ready drawn, so that it is one blit.
fn on_sdl(look: Look) -> Contestant {
    let layers = [0, 1].map(|layer| {
        let places = (0..16 * ROWS).flat_map(|y| (0..16 * COLUMNS).map(move |x| (x, y)));
        let pixels = places.map(|(x, y)| {
            colour(pixel(
                tile_at(layer, y / 16 * COLUMNS + x / 16),
                x % 16,
                y % 16,
            ))
        });
        Surface::new(pixels.collect(), 16 * COLUMNS as usize, layer == 1)
    });
    let disc = |tile| {
        (0..256)
            .map(|i| colour(pixel(tile, i % 16, i / 16)))
            .collect()
    };
    let images: Vec<_> = (1..=KINDS)
        .map(|tile| match look {
            // Black adds nothing, so it needs no key.
            Look::Additive => Surface::new(disc(tile), 16, false).additive(),
            _ => Surface::new(disc(tile), 16, true),
        })
        .collect();
    let places: Vec<_> = (0..SPRITES)
        .map(|number| (position(number), f64::from(angle(number)) * 360.0 / 65536.0))
        .collect();
    let screen = Surface::new(vec![0; 320 * 224], 320, false);
    let turned = if look == Look::Turned {
        &images[..]
    } else {
        &[]
    };
    let (mut turner, mut round) = (Turner::new(screen, turned), 0);
    Contestant::new("sdl2", move || {
        round += 1;
        for (number, layer) in (0..).zip(&layers) {
            let [x, y] = scroll(number, round);
            turner.screen.draw(layer, -x, -y);
        }
        for (&([x, y], degrees), kind) in places.iter().zip((0..images.len()).cycle()) {
            match look {
                Look::Turned => turner.draw(kind, [x, y, 16, 16], degrees),
                _ => turner.screen.draw(&images[kind], x, y),
            }
        }
        checksum(turner.screen.pixels(), look, round)
    })
}

pub fn against_sdl(bench: &mut Bench) -> Measured {
    let looks = [
        ("plain", Look::Plain, 0.0),
        ("blended", Look::Additive, 0.0),
        ("turned", Look::Turned, 0.01),
    ];
    let figure = |(name, look, tolerance)| {
        let race = Race {
            name,
            contestants: vec![on_console(look), on_sdl(look)],
            turns: 200,
        };
        let times = race.checked_within(tolerance).run(bench);
        let ratio = times["vblank"] / times["sdl2"];
        Ok(Figure::at_most(
            0.3,
            format!("{name}, Vblank / SDL2"),
            ratio,
        ))
    };
    Ok(looks.map(figure).into())
}
