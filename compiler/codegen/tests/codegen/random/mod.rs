//! Seeded random programs that keep all the IR's promises.

mod expressions;
mod statements;

use crate::builder::{Builder, WORD, module, object};
use fastrand::Rng;
use vblank_codegen::ir::*;
use vblank_rom::memory::{SEED, VIDEO};

/// The size of every piece of memory that a program works on.
const RECORD: u32 = 192;
/// Reached only through `&mut` parameters, at an offset that no immediate holds.
const GAME: ObjectId = ObjectId(0);
const GAME_OFFSET: u32 = 6_040;
/// Reached by name and through pointers that promise nothing.
const GLOBAL: ObjectId = ObjectId(1);
const TABLE: ObjectId = ObjectId(2);
/// A pointer to the table.
const INDIRECT: ObjectId = ObjectId(3);
/// Each script's resume label.
const LABELS: ObjectId = ObjectId(4);
const PIXELS: u32 = VIDEO.end() - 4096;
pub const FRAMES: u32 = 3;

/// Memory that is in scope.
#[derive(Clone, Copy)]
struct Record {
    address: Value,
    size: u32,
    writable: bool,
    device: bool,
    /// Whether no other record in scope overlaps it, so that it can be lent.
    exclusive: bool,
}

/// What the code being written can name.
#[derive(Clone, Default)]
struct Scope {
    values: Vec<Value>,
    variables: Vec<(Value, Width)>,
    /// Values that are meant to be small, such as loop counters.
    indices: Vec<Value>,
    records: Vec<Record>,
    /// Where `break` and `continue` can go.
    exits: Vec<BlockId>,
    /// The most times that this code runs in a call.
    runs: u32,
}

struct Generator<'a> {
    dice: &'a mut Rng,
    code: Builder,
    /// Each with a rough count of the statements that it runs.
    callees: &'a [(Function, u32)],
    scope: Scope,
    statements_left: u32,
    work: u32,
}

pub fn program(seed: u64) -> Module {
    let dice = &mut Rng::with_seed(seed);
    let mut functions = Vec::new();
    for index in 0..dice.u32(1..6) {
        functions.push(function(dice, &functions, index));
    }
    let entry = entry(dice, &functions);
    let mut noise = |size| (0..size).map(|_| dice.u8(..)).collect();
    let objects = vec![
        object("game", Home::Ram, noise(GAME_OFFSET + RECORD)),
        object("global", Home::Ram, noise(RECORD)),
        object("table", Home::Rom, noise(RECORD + 4)),
        Object {
            pointers: vec![Pointer {
                offset: 0,
                target: TABLE,
            }],
            ..object("indirect", Home::Rom, vec![4, 0, 0, 0])
        },
        object("labels", Home::Ram, vec![0; 32]),
        object("pixels", Home::Device(PIXELS), noise(RECORD)),
    ];
    module(
        functions
            .into_iter()
            .map(|(function, _)| function)
            .chain([entry])
            .collect(),
        objects,
    )
}

fn function(dice: &mut Rng, callees: &[(Function, u32)], index: u32) -> (Function, u32) {
    let mut parameters = vec![
        Parameter::Unique(RECORD),
        Parameter::Shared(RECORD),
        Parameter::Word,
    ];
    let words = if dice.u8(..8) == 0 {
        16
    } else {
        dice.usize(1..4)
    };
    parameters.resize(3 + words, Parameter::Word);
    let results = [0, 1, 1, 2, 3, MAX_RESULTS][dice.usize(..6)];
    let mut code = Builder::new(&format!("f{index}"), &parameters, results);
    code.function.inline = [Inline::Auto, Inline::Hint, Inline::Never][dice.usize(..3)];
    let mut generator = Generator::new(dice, code, callees);
    generator
        .scope
        .values
        .extend((3..parameters.len() as u32).map(Value));
    generator.add_record(Value(0), RECORD, true, true);
    generator.add_record(Value(1), RECORD, false, true);
    generator.add_record(Value(2), RECORD, true, false);
    if generator.dice.u8(..4) == 0 {
        generator.script(index);
    }
    generator.statements(8);
    generator.leave();
    (generator.code.function, generator.work)
}

fn entry(dice: &mut Rng, callees: &[(Function, u32)]) -> Function {
    let mut generator = Generator::new(dice, Builder::new("main", &[], 0), callees);
    let code = &mut generator.code;
    let (game, seed) = (
        code.value(Operation::ObjectAddress(GAME)),
        code.constant(SEED as i32),
    );
    let (game, seed) = (
        code.offset(game, GAME_OFFSET),
        code.load(
            Access {
                device: true,
                ..WORD
            },
            seed,
        ),
    );
    let state = code.variable(seed);
    generator.add_record(game, RECORD, true, true);
    generator.scope.variables.push((state, Width::Word));
    generator.scope.values.push(seed);
    let header = generator.code.start_loop(None);
    generator.statements(3);
    for callee in 0..callees.len() {
        generator.call(callee);
        generator.observe();
    }
    generator.code.push(Operation::EndFrame, 0);
    generator.code.jump(header, &[]);
    generator.code.function
}

impl<'a> Generator<'a> {
    fn new(dice: &'a mut Rng, code: Builder, callees: &'a [(Function, u32)]) -> Self {
        let scope = Scope {
            runs: 1,
            ..Scope::default()
        };
        let statements_left = dice.u32(2..40);
        let mut this = Self {
            dice,
            code,
            callees,
            scope,
            statements_left,
            work: 0,
        };
        let global = this.code.value(Operation::ObjectAddress(GLOBAL));
        this.add_record(global, RECORD, true, false);
        let indirect = this.code.value(Operation::ObjectAddress(INDIRECT));
        let table = this.code.load(WORD, indirect);
        this.add_record(table, RECORD, false, true);
        let address = this.code.constant(PIXELS as i32);
        this.scope.records.push(Record {
            address,
            size: RECORD,
            writable: true,
            device: true,
            exclusive: false,
        });
        this
    }

    fn add_record(&mut self, address: Value, size: u32, writable: bool, exclusive: bool) {
        self.scope.records.push(Record {
            address,
            size,
            writable,
            device: false,
            exclusive,
        });
    }

    fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.dice.usize(..items.len())]
    }

    fn one_in(&mut self, chances: u32) -> bool {
        self.dice.u32(..chances) == 0
    }

    /// Writes code whose names are gone afterwards.
    fn scoped<T>(&mut self, write: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.scope.clone();
        let result = write(self);
        self.scope = outer;
        result
    }

    /// A step routine: a switch on its label into a run of segments, any of which may yield.
    fn script(&mut self, index: u32) {
        let labels = self.code.value(Operation::ObjectAddress(LABELS));
        let label = self.code.offset(labels, index * 4);
        let segments: Vec<_> = (0..self.dice.u32(2..6))
            .map(|_| self.code.new_block(0))
            .collect();
        let (never, index) = (self.code.new_block(0), self.code.load(WORD, label));
        let cases = segments.iter().map(|&block| block.into()).collect();
        self.code.exit(Exit::Switch {
            index,
            cases,
            otherwise: never.into(),
        });
        for pair in segments.windows(2) {
            self.code.enter(pair[0]);
            self.scoped(|this| {
                this.statements(2);
                let waits = this.condition(1);
                this.code.unless(waits, pair[1]);
                let next = this.dice.i32(0..segments.len() as i32);
                let next = this.code.constant(next);
                this.code.store(WORD, label, next);
                this.leave();
            });
        }
        self.code.enter(segments[segments.len() - 1]);
    }
}
