//! A tiny game in machine code, in which a test can change one thing on a frame of its choice.
//!
//! A white 4×4 square moves while right is held, over a steady tone. The game copies its seed, its
//! second pad and the first word of its save into its state, and then adds one to that word.

use vblank_rom::{
    Budget, Button, Call, Field, LoopBound, Pad, RomImage, Screen, Segment, Shape, Symbol,
    SymbolKind, Variant, Watch,
    isa::{AluOp, Condition, Instruction, LoadWidth, Reg, StoreWidth},
    memory, sound, video,
};

use super::Scratch;

const STATE: u32 = memory::RAM.start + 0x1_0000;
const X: u32 = STATE;
const TICKS: u32 = STATE + 4;
const SEED: u32 = STATE + 8;
const BOOTS: u32 = STATE + 12;
const SECOND_PAD: u32 = STATE + 16;
const EXTRA_TRIPS: u32 = STATE + 252;
const VOICE: u32 = memory::SOUND_REGISTERS.start + sound::VOICE_REGISTERS;
/// How often the loop in `step` runs.
const TRIPS: u32 = 5;

pub struct Toy {
    pub id: &'static str,
    pub speed: i32,
    /// The frame on which pixel (100, 50) lights up, for that frame alone.
    pub blip_at: Option<u32>,
    /// The frame on which the tone goes up a semitone.
    pub note_at: Option<u32>,
    /// The frame on which the game exits, and its status.
    pub exit_at: Option<(u32, u32)>,
    /// What it does if up and B are held when the square is at 40 or more.
    pub bug: Option<Bug>,
    /// What the ROM says that [`TRIPS`] is.
    pub claimed_trips: u32,
    /// What it logs at start-up.
    pub log: &'static [u8],
    /// The name of the watch on the square's place.
    pub watch: &'static str,
    /// The other fields of its state that are watched.
    pub more_watches: &'static [&'static str],
    /// The budget of `step`.
    pub budget: Option<u32>,
}

pub enum Bug {
    Fault,
    Lag,
    /// It runs the loop in `step` once too often in the next frame.
    Overrun,
    /// It takes 200 cycles more.
    Dawdle,
    /// It asks for more sprites than there is room for.
    Drop,
}

impl Default for Toy {
    fn default() -> Self {
        Self {
            id: "toy",
            speed: 1,
            blip_at: None,
            note_at: None,
            exit_at: None,
            bug: None,
            claimed_trips: TRIPS,
            log: b"",
            watch: "x",
            more_watches: &[],
            budget: None,
        }
    }
}

type Code = Vec<Instruction>;

fn number(rd: Reg, value: u32) -> Code {
    Instruction::load_immediate(rd, value).collect()
}

fn load(rd: Reg, address: u32) -> Code {
    [
        number(rd, address),
        vec![Instruction::Load {
            width: LoadWidth::Word,
            rd,
            rs1: rd,
            offset: 0,
        }],
    ]
    .concat()
}

fn store(address: u32, rs2: Reg) -> Code {
    let store = Instruction::Store {
        width: StoreWidth::Word,
        rs1: Reg::T6,
        rs2,
        offset: 0,
    };
    [number(Reg::T6, address), vec![store]].concat()
}

fn put(address: u32, value: u32) -> Code {
    [number(Reg::T0, value), store(address, Reg::T0)].concat()
}

fn copy(to: u32, from: u32, plus: i32) -> Code {
    [
        load(Reg::T0, from),
        vec![Instruction::addi(Reg::T0, Reg::T0, plus)],
        store(to, Reg::T0),
    ]
    .concat()
}

fn call(call: Call, argument: u32) -> Code {
    [
        number(Reg::A0, argument),
        number(Call::NUMBER_REGISTER, call.number()),
        vec![Instruction::Ecall],
    ]
    .concat()
}

/// Runs `body` if the word at `address`, masked, meets the condition against `value`.
fn when(address: u32, mask: i32, condition: Condition, value: u32, body: Code) -> Code {
    let mask = Instruction::OpImm {
        op: AluOp::And,
        rd: Reg::T0,
        rs1: Reg::T0,
        imm: mask,
    };
    let offset = 4 * (body.len() as i32 + 1);
    let skip = Instruction::Branch {
        condition: condition.negated(),
        rs1: Reg::T0,
        rs2: Reg::T1,
        offset,
    };
    [
        load(Reg::T0, address),
        number(Reg::T1, value),
        vec![mask, skip],
        body,
    ]
    .concat()
}

fn when_held(pad: Pad, body: Code) -> Code {
    when(
        memory::PADS,
        pad.bits().into(),
        Condition::Eq,
        pad.bits().into(),
        body,
    )
}

fn on_frame(frame: Option<u32>, body: Code) -> Code {
    frame.map_or_else(Code::new, |frame| {
        when(TICKS, -1, Condition::Eq, frame, body)
    })
}

fn spin(trips: u32) -> Code {
    let again = Instruction::Branch {
        condition: Condition::Ne,
        rs1: Reg::T2,
        rs2: Reg::ZERO,
        offset: -4,
    };
    [
        number(Reg::T2, trips),
        vec![Instruction::addi(Reg::T2, Reg::T2, -1), again],
    ]
    .concat()
}

fn tone(note: u16) -> Code {
    let pitch = note * sound::SEMITONE as u16;
    let silence = sound::Voice::from_bytes([0; sound::Voice::BYTES]);
    let voice = sound::Voice {
        wave: sound::wave::SAW,
        pitch,
        volume: 200,
        sustain: 255,
        key: sound::key::STRIKE,
        ..silence
    };
    let bytes = voice.to_bytes();
    (VOICE..)
        .step_by(4)
        .zip(bytes.as_chunks().0)
        .flat_map(|(address, &word)| put(address, u32::from_le_bytes(word)))
        .collect()
}

impl Toy {
    pub fn rom(&self) -> Vec<u8> {
        let step = self.step();
        let start_up = [
            self.log
                .iter()
                .flat_map(|&byte| call(Call::Log, byte.into()))
                .collect(),
            copy(SEED, memory::SEED, 0),
            copy(BOOTS, memory::SAVE.start, 0),
            copy(memory::SAVE.start, BOOTS, 1),
            put(video::PALETTE + 4, 0xff_ffff),
            put(video::BITMAP_SHOWN, 1),
            tone(60),
        ]
        .concat();
        let back = |rd, instructions: usize| {
            vec![Instruction::Jal {
                rd,
                offset: -4 * instructions as i32,
            }]
        };
        let frame = [
            back(Reg::RA, step.len() + start_up.len()),
            call(Call::Frame, 0),
        ]
        .concat();
        let again = back(Reg::ZERO, frame.len());
        let main = [start_up, frame, again].concat();

        let mut image = RomImage::from_code(self.id, [step.as_slice(), &main].concat());
        let bytes = |code: &Code| 4 * code.len() as u32;
        image.entry = memory::ROM.start + bytes(&step);
        for (name, address, code) in [
            ("step", memory::ROM.start, &step),
            ("main", image.entry, &main),
        ] {
            image.symbols.push(Symbol {
                name: name.into(),
                address,
                size: bytes(code),
                kind: SymbolKind::Function,
            });
        }
        image.segments.push(Segment::data(STATE, [0; 256]));
        let manifest = &mut image.manifest;
        manifest.screen = Screen::Square;
        manifest.loop_bounds.push(LoopBound {
            header: memory::ROM.start + 4 * self.count_trips().len() as u32,
            trips: self.claimed_trips,
            place: None,
            is_enforced: false,
        });
        manifest.watches.push(Watch {
            name: self.watch.into(),
            address: X,
            shape: int(4, true),
        });
        let Shape::Struct { fields } = state() else {
            unreachable!()
        };
        for field in fields
            .into_iter()
            .filter(|it| self.more_watches.contains(&it.name.as_str()))
        {
            manifest.watches.push(Watch {
                name: field.name,
                address: STATE + field.offset,
                shape: field.shape,
            });
        }
        let routine = memory::ROM.start;
        manifest.budgets.extend(self.budget.map(|cycles| Budget {
            routine,
            cycles,
            place: None,
        }));
        manifest.state = Some(Watch {
            name: "game".into(),
            address: STATE,
            shape: state(),
        });
        vblank_rom::write(&image).unwrap()
    }

    fn count_trips(&self) -> Code {
        let add = Instruction::addi(Reg::T2, Reg::T2, TRIPS as i32);
        [load(Reg::T2, EXTRA_TRIPS), vec![add]].concat()
    }

    fn step(&self) -> Code {
        let blip = video::BITMAP + 50 * video::BITMAP_STRIDE + 100;
        let bug = match self.bug {
            Some(Bug::Fault) => vec![Instruction::Ebreak],
            Some(Bug::Lag) => spin(600_000),
            Some(Bug::Overrun) => put(EXTRA_TRIPS, 1),
            Some(Bug::Dawdle) => spin(100),
            Some(Bug::Drop) => put(video::SPRITE_COUNT, video::MAX_SPRITES + 3),
            None => Code::new(),
        };
        [
            self.count_trips(),
            spin(1)[1..].into(),
            put(EXTRA_TRIPS, 0),
            put(video::SPRITE_COUNT, 1),
            copy(TICKS, TICKS, 1),
            copy(SECOND_PAD, memory::PADS + 4, 0),
            when_held(Button::Right.into(), copy(X, X, self.speed)),
            when_held(
                Pad::from(Button::Up).with(Button::B),
                when(X, -1, Condition::Ge, 40, bug),
            ),
            copy(video::SPRITES + video::sprite::X, X, 0),
            put(
                video::SPRITES + video::sprite::STYLE,
                video::style::KIND_RECTANGLE | 1,
            ),
            put(video::SPRITES + video::sprite::WIDTH, 0x4_0004),
            put(blip, 0),
            on_frame(self.blip_at, put(blip, 1)),
            on_frame(self.note_at, tone(61)),
            on_frame(
                self.exit_at.map(|(frame, _)| frame),
                call(Call::Exit, self.exit_at.map_or(0, |(_, status)| status)),
            ),
            vec![Instruction::RET],
        ]
        .concat()
    }
}

fn int(bytes: u8, signed: bool) -> Shape {
    Shape::Int { bytes, signed }
}

fn fields<const N: usize>(fields: [(&str, u32, Shape); N]) -> Vec<Field> {
    fields
        .map(|(name, offset, shape)| Field {
            name: name.into(),
            offset,
            shape,
        })
        .into()
}

fn one_of<const N: usize>(variants: [(&str, Vec<Field>); N]) -> Shape {
    let variants = (0..).zip(variants).map(|(tag, (name, fields))| Variant {
        name: name.into(),
        tag,
        fields,
    });
    Shape::Enum {
        tag_bytes: 1,
        variants: variants.collect(),
    }
}

/// After `second_pad` come fields of every shape, which the code leaves alone.
fn state() -> Shape {
    let fixed = || Shape::Fixed { fraction_bits: 16 };
    let point = || Shape::Struct {
        fields: fields([("x", 0, fixed()), ("y", 4, fixed())]),
    };
    let fields = fields([
        ("x", 0, int(4, true)),
        ("ticks", 4, int(4, false)),
        ("seed", 8, int(4, false)),
        ("boots", 12, int(4, false)),
        ("second_pad", 16, int(4, false)),
        ("lives", 20, int(1, true)),
        ("alive", 21, Shape::Bool),
        (
            "scene",
            22,
            one_of([("Title", vec![]), ("Play", vec![]), ("GameOver", vec![])]),
        ),
        (
            "target",
            24,
            one_of([("None", vec![]), ("Some", fields([("0", 4, point())]))]),
        ),
        (
            "ghosts",
            36,
            Shape::Array {
                count: 4,
                stride: 8,
                element: point().into(),
            },
        ),
        (
            "bullets",
            68,
            Shape::List {
                length_offset: 0,
                items_offset: 4,
                capacity: 8,
                stride: 8,
                element: point().into(),
            },
        ),
    ]);
    Shape::Struct { fields }
}

/// The start of a replay of `toy.rom`.
pub const HEAD: &str = "vblank-replay 1\ngame toy.rom\n";

impl Toy {
    /// The plain toy, but for this bug.
    pub fn with(bug: Bug) -> Self {
        Self {
            bug: Some(bug),
            ..Self::default()
        }
    }

    /// A folder with it as `toy.rom`, and one replay of it, `a.replay`.
    pub fn beside(&self, body: &str) -> Scratch {
        let scratch = Scratch::new();
        scratch
            .write("toy.rom", self.rom())
            .write("a.replay", format!("{HEAD}{body}"));
        scratch
    }

    /// The same, blessed.
    pub fn blessed(&self, body: &str) -> Scratch {
        let scratch = self.beside(body);
        scratch.vblank("test --bless").exits(0);
        scratch
    }
}
