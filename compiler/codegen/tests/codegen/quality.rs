//! What the optimiser makes of small routines, in proven cycles that can be counted by hand.

use crate::builder::{Builder, WORD, module, object};
use crate::oracle::{Built, build, flaw, options};
use vblank_codegen::ir::Binary::*;
use vblank_codegen::ir::*;
use vblank_rom::memory::SEED;

const SIZE: u32 = 1024;
const STATE: Value = Value(0);
const INPUT: Value = Value(1);

/// Builds `fn routine(state: &mut [u8; SIZE], input: i32) -> i32`, whose helpers come first.
fn routine(mut helpers: Vec<Function>, write: impl FnOnce(&mut Builder) -> Value) -> Built {
    let mut code = Builder::new("routine", &[Parameter::Unique(SIZE), Parameter::Word], 1);
    code.function.inline = Inline::Never;
    let result = write(&mut code);
    let mut main = Builder::new("main", &[], 0);
    let (state, seed) = (
        main.value(Operation::ObjectAddress(ObjectId(0))),
        main.constant(SEED as i32),
    );
    let input = main.load(
        Access {
            device: true,
            ..WORD
        },
        seed,
    );
    let status = main.value(Operation::Call(
        FunctionId(helpers.len() as u32),
        vec![state, input],
    ));
    helpers.extend([code.finish(&[result]), main.finish_with_exit(status)]);
    let source = module(
        helpers,
        vec![object(
            "state",
            Home::Ram,
            (0..SIZE).map(|it| it as u8).collect(),
        )],
    );
    let built = build(&source, &options(true));
    assert_eq!(flaw(&source, &built), None);
    built
}

#[track_caller]
fn assert_cycles(built: &Built, cycles: u64) {
    assert_eq!(built.bound("routine"), cycles, "\n{}", built.listing());
}

#[test]
fn a_sum_steps_a_pointer_with_no_index_or_check() {
    let built = routine(Vec::new(), |code| {
        let (total, limit) = (code.variable(INPUT), code.constant(100));
        code.count_to(limit, 100, |code, index| {
            let element = code.checked_element(STATE, index, 8, 100);
            let (word, old) = (code.load(WORD, element), code.load(WORD, total));
            let new = code.binary(Add, old, word);
            code.store(WORD, total, new);
        });
        code.load(WORD, total)
    });
    // The end pointer; a load, two additions and a branch each trip; a move and the return.
    assert_cycles(&built, 1 + 100 * 4 + 2);
}

#[test]
fn a_counter_in_memory_and_an_invariant_load_leave_the_loop() {
    let built = routine(Vec::new(), |code| {
        let limit = code.constant(100);
        code.count_to(limit, 100, |code, index| {
            let (array, speed) = (code.offset(STATE, 8), code.offset(STATE, 4));
            let (element, speed) = (
                code.checked_element(array, index, 4, 100),
                code.load(WORD, speed),
            );
            code.store(WORD, element, speed);
            code.add_to(STATE, 3);
        });
        INPUT
    });
    // A store, two additions and a branch each trip.
    assert_eq!(built.bound("routine") / 100, 4, "\n{}", built.listing());
}

#[test]
fn an_option_that_is_returned_and_matched_vanishes() {
    let mut helper = Builder::new("checked_predecessor", &[Parameter::Word], 2);
    let none = helper.new_block(0);
    helper.unless(Value(0), none);
    let some = [helper.constant(1), helper.with(Sub, Value(0), 1)];
    helper.exit(Exit::Return(some.into()));
    helper.enter(none);
    let none = [helper.constant(0), helper.value(Operation::Undefined)];
    let built = routine(vec![helper.finish(&none)], |code| {
        let (option, after) = (
            code.push(Operation::Call(FunctionId(0), vec![INPUT]), 2),
            code.new_block(0),
        );
        let is_some = code.with(Eq, option[0], 1);
        code.unless(is_some, after);
        code.store(WORD, STATE, option[1]);
        code.jump(after, &[]);
        code.enter(after);
        STATE
    });
    // A branch, the subtraction, the store and the return.
    assert_cycles(&built, 4);
}

#[test]
fn division_by_a_constant_is_exact_and_cheaper_than_dividing() {
    let dividends = [
        i32::MIN,
        i32::MIN + 1,
        -1001,
        -1000,
        -7,
        -1,
        0,
        6,
        7,
        999,
        1000,
        i32::MAX - 1,
        i32::MAX,
    ];
    for divisor in [2, 3, 5, 7, 10, 16, 60, 641, 1000, 1 << 30, i32::MAX] {
        routine(Vec::new(), |code| {
            // The offset is zero, but the optimiser cannot know.
            let first = code.load(
                Access {
                    width: Width::U8,
                    device: false,
                },
                STATE,
            );
            for (dividend, operator) in dividends
                .iter()
                .flat_map(|&it| [Div, Rem, DivUnsigned, RemUnsigned].map(|op| (it, op)))
            {
                let dividend = code.with(Xor, first, dividend);
                let result = code.with(operator, dividend, divisor);
                code.log_word(result);
            }
            INPUT
        });
    }
    // Two to make the reciprocal, a multiplication, a shift and the return.
    assert_cycles(
        &routine(Vec::new(), |code| code.with(DivUnsigned, INPUT, 10)),
        5,
    );
}

#[test]
fn a_check_of_the_row_is_made_once_for_all_its_columns() {
    let built = routine(Vec::new(), |code| {
        let limit = code.constant(100);
        code.count_to(limit, 100, |code, column| {
            let row = code.checked_element(STATE, INPUT, 100, 10);
            let cell = code.checked_element(row, column, 1, 100);
            code.store(
                Access {
                    width: Width::U8,
                    device: false,
                },
                cell,
                INPUT,
            );
        });
        INPUT
    });
    // A store, an addition and a branch each trip.
    assert_eq!(built.bound("routine") / 100, 3, "\n{}", built.listing());
}

#[test]
fn a_loop_between_two_variables_needs_no_index_check() {
    let built = routine(Vec::new(), |code| {
        let (start, end) = (
            code.with(And, INPUT, 127),
            code.with(ShrUnsigned, INPUT, 25),
        );
        code.count_between([start, end], 100, |code, index| {
            let element = code.checked_element(STATE, index, 4, 128);
            code.store(WORD, element, INPUT);
        });
        INPUT
    });
    assert_eq!(built.bound("routine") / 100, 3, "\n{}", built.listing());
}
