//! A tiny game in machine code, for the tests of every front end.
//!
//! Its backdrop's colour depends on all the input so far, and its note on the frame. It counts in
//! save RAM the frames in which A is held, and faults if L and R alone are held.

use vblank_rom::isa::{AluOp, Condition, Instruction, LoadWidth, Reg, StoreWidth};
use vblank_rom::{Button, Call, Rom, RomImage, Segment, Shape, Watch, memory, sound, video};

const VOICE: u32 = memory::SOUND_REGISTERS.start + sound::VOICE_REGISTERS;

/// Each `build` is another ROM, with other colours.
pub fn image(id: &str, build: i32) -> RomImage {
    let (pad, address, value, colour) = (Reg::T0, Reg::T1, Reg::T2, Reg::S0);
    let at = |place| Instruction::load_immediate(address, place);
    let load = |rd| Instruction::Load {
        width: LoadWidth::Word,
        rd,
        rs1: address,
        offset: 0,
    };
    let store = |width, rs2| Instruction::Store {
        width,
        rs1: address,
        rs2,
        offset: 0,
    };
    let skip_unless = |rs2, count: i32| Instruction::Branch {
        condition: Condition::Ne,
        rs1: pad,
        rs2,
        offset: 4 * (count + 1),
    };
    let mut code = Vec::from_iter(at(memory::PADS));
    code.push(load(pad));
    code.extend(at(u32::from(Button::L.mask() | Button::R.mask())));
    code.extend([skip_unless(address, 1), Instruction::Ebreak]);

    code.push(Instruction::Op {
        op: AluOp::Add,
        rd: colour,
        rs1: colour,
        rs2: pad,
    });
    code.push(Instruction::addi(colour, colour, build));
    code.extend(at(video::PALETTE).chain([store(StoreWidth::Word, colour)]));
    code.push(Instruction::addi(value, Reg::ZERO, 1));
    code.extend(at(video::SPRITE_COUNT).chain([store(StoreWidth::Word, value)]));
    code.extend(at(memory::FRAME).chain([load(value)]));
    code.extend(at(VOICE + 2).chain([store(StoreWidth::Byte, value)]));

    code.push(Instruction::OpImm {
        op: AluOp::And,
        rd: pad,
        rs1: pad,
        imm: Button::A.mask().into(),
    });
    code.push(Instruction::Op {
        op: AluOp::Sltu,
        rd: pad,
        rs1: Reg::ZERO,
        rs2: pad,
    });
    code.extend(at(memory::SAVE.start).chain([load(value)]));
    code.push(Instruction::Op {
        op: AluOp::Add,
        rd: value,
        rs1: value,
        rs2: pad,
    });
    code.push(store(StoreWidth::Word, value));

    code.extend(
        Instruction::load_immediate(Reg::A7, Call::Frame.number()).chain([Instruction::Ecall]),
    );
    code.push(Instruction::Jal {
        rd: Reg::ZERO,
        offset: -4 * code.len() as i32,
    });

    let mut image = RomImage::from_code(id, code);
    let voice = sound::Voice {
        wave: sound::wave::SAW,
        pitch: (sound::MIDDLE_C * sound::SEMITONE) as u16,
        volume: 200,
        sustain: 255,
        key: sound::key::STRIKE,
        ..Default::default()
    };
    image.segments.push(Segment::data(VOICE, voice.to_bytes()));
    image.segments.extend(art());
    image.manifest.watches.push(Watch {
        name: "colour".into(),
        address: video::PALETTE,
        shape: Shape::Int {
            bytes: 4,
            signed: false,
        },
    });
    image
}

/// A palette, and one picture that is both a sprite and a tile, well away from the top left.
fn art() -> [Segment; 6] {
    let [pixels, descriptor, map] = [0, 256, 512].map(|offset| video::CELLS + offset);
    let words = |address, words: &[u32]| {
        Segment::data(
            address,
            Vec::from_iter(words.iter().flat_map(|word| word.to_le_bytes())),
        )
    };
    let pair = |low: u32, high: u32| low | high << 16;
    let colours = Vec::from_iter((0..256).map(|n| (n / 16 * 0x11_0000) | (n % 16 * 0x1100) | 0x80));
    [
        words(video::PALETTE, &colours),
        Segment::data(pixels, Vec::from_iter(0..=255)),
        words(descriptor, &[pixels, pair(16, 16), 0, 16]),
        words(video::SPRITES, &[pair(200, 100), 0, descriptor]),
        words(map, &[0, 0, 0, 1]),
        words(video::LAYERS, &[map, pixels, pair(2, 2), 16]),
    ]
}

pub fn rom(id: &str, build: i32) -> Rom {
    Rom::from_image(&image(id, build)).unwrap()
}
