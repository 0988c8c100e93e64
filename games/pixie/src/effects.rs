//! Sparks, smoke, blood and floating numbers. No rule depends on them.

use crate::art::colors::{HUE_COUNT, HUE_SHADES, INK, RAINBOW};
use crate::art::effects::{BLAST, DROP, FLAME, RIPPLE, SMOKE, TWINKLE};
use crate::layers::EFFECTS;
use vblank_kit::prelude::*;

const NUMBER_FRAMES: u32 = 22;

/// One particle that stays where it is put.
const STILL: Burst = Burst {
    count: 1,
    speed: (Fx::ZERO, Fx::ZERO),
    life: (24, 24),
    ..Burst::SPARKS
};
const DRIFT: Burst = Burst {
    count: 1,
    speed: (fx(0.1), fx(0.5)),
    life: (16, 28),
    gravity: fx(-0.02),
    ..Burst::SPARKS
};
const DRIP: Burst = Burst {
    count: 1,
    speed: (Fx::ZERO, fx(0.3)),
    life: (26, 34),
    gravity: fx(0.1),
    drag: fx(0.02),
    ..Burst::SPARKS
};
const SPRAY: Burst = Burst {
    count: 1,
    speed: (fx(1.0), fx(4.5)),
    life: (24, 50),
    gravity: fx(0.04),
    drag: fx(0.05),
    ..Burst::SPARKS
};
const BRIEF: Burst = Burst {
    life: (12, 12),
    ..STILL
};
const CHIP: Burst = Burst {
    speed: (fx(1.5), fx(3.5)),
    life: (8, 16),
    ..SPRAY
};
const CLOUD: Burst = Burst {
    count: 6,
    speed: (fx(0.6), fx(1.6)),
    life: (20, 34),
    ..DRIFT
};

/// A sheet that plays once over a particle's life, and how far round the rainbow it is shifted.
#[derive(Data, Clone, Copy, Default)]
struct Look {
    sheet: Sheet,
    hue: u8,
}

#[derive(Data, Clone, Copy)]
struct Number {
    pos: Vec2,
    value: u16,
    color: Color,
    is_large: bool,
    age: u32,
}

#[derive(Data, Default)]
pub struct Effects {
    particles: Particles<Look, 256>,
    numbers: Pool<Number, 8>,
    next_hue: u8,
}

/// Shows art that is drawn in the rainbow's red in another of its hues.
#[cart]
pub fn in_hue(style: Style, hue: u32) -> Style {
    style.palette_offset((hue % HUE_COUNT * HUE_SHADES) as u8)
}

/// One of the rainbow's hues at its purest.
#[cart]
pub fn bright_hue(hue: u32) -> Color {
    RAINBOW.shade((hue % HUE_COUNT * HUE_SHADES + HUE_SHADES / 2) as usize)
}

#[cart]
impl Effects {
    fn emit(&mut self, pos: Vec2, burst: Burst, sheet: Sheet) {
        self.particles.emit(pos, burst, Look { sheet, hue: 0 });
    }

    fn emit_in_next_hue(&mut self, pos: Vec2, burst: Burst, sheet: Sheet) {
        self.next_hue = (self.next_hue + 1) % HUE_COUNT as u8;
        let hue = self.next_hue;
        self.particles.emit(pos, burst, Look { sheet, hue });
    }

    pub fn blast(&mut self, pos: Vec2) {
        self.emit(pos, STILL, BLAST);
    }

    pub fn ripple(&mut self, pos: Vec2, hue: u8) {
        self.particles.emit(pos, BRIEF, Look { sheet: RIPPLE, hue });
    }

    /// Sparks in the wand's green, where it has hit.
    #[track_caller]
    pub fn chips(&mut self, pos: Vec2, count: i32) {
        for _ in 0..count {
            self.particles.emit(
                pos,
                CHIP,
                Look {
                    sheet: TWINKLE,
                    hue: 3,
                },
            );
        }
    }

    pub fn puff(&mut self, pos: Vec2) {
        self.emit(pos, CLOUD, SMOKE);
    }

    pub fn smoke(&mut self, pos: Vec2) {
        self.emit(pos, DRIFT, SMOKE);
    }

    pub fn flame(&mut self, pos: Vec2) {
        self.emit(pos, DRIFT, FLAME);
    }

    pub fn glint(&mut self, pos: Vec2) {
        self.emit_in_next_hue(pos, DRIFT, TWINKLE);
    }

    pub fn drip_blood(&mut self, pos: Vec2) {
        self.emit(pos, DRIP, DROP);
    }

    pub fn drip_rainbow(&mut self, pos: Vec2) {
        self.emit_in_next_hue(pos, DRIP, DROP);
    }

    /// Sparks of every colour.
    #[track_caller]
    pub fn confetti(&mut self, pos: Vec2, count: i32) {
        for _ in 0..count {
            self.emit_in_next_hue(pos, SPRAY, TWINKLE);
        }
    }

    /// Drops of every colour.
    #[track_caller]
    pub fn gore(&mut self, pos: Vec2, count: i32) {
        for _ in 0..count {
            self.emit_in_next_hue(pos, SPRAY, DROP);
        }
    }

    pub fn number(&mut self, pos: Vec2, value: i32, color: Color, is_large: bool) {
        self.numbers.push(Number {
            pos,
            value: value as u16,
            color,
            is_large,
            age: 0,
        });
    }

    pub fn update(&mut self) {
        self.particles.update();
        self.numbers.retain(|number| {
            number.pos.y -= Fx::ratio((NUMBER_FRAMES - number.age) as i32, 9);
            number.age += 1;
            number.age < NUMBER_FRAMES
        });
    }

    pub fn show(&self) {
        for particle in self.particles.iter() {
            let Look { sheet, hue } = particle.look;
            let image = sheet.frame(particle.stage(sheet.frame_count()));
            let style = EFFECTS.palette_offset(hue * HUE_SHADES as u8);
            style.draw(image, particle.pos);
        }
        for number in &self.numbers {
            let font = if number.is_large {
                Font::LARGE
            } else {
                Font::SMALL
            };
            let pen = Pen::at_point(number.pos).font(font).style(EFFECTS);
            let pen = pen.centered().color(number.color).outline(INK);
            text!(pen, "{}", number.value);
        }
    }
}
