//! Programs at the back end's limits, and IR that breaks the rules.

use crate::builder::{Builder, WORD, module, object};
use crate::oracle::{build, flaw, options};
use vblank_codegen::ir::*;
use vblank_codegen::{CodegenError, Options, compile};
use vblank_rom::memory::RAM;

fn exits_at_once() -> Function {
    let mut code = Builder::new("main", &[], 0);
    let zero = code.constant(0);
    code.finish_with_exit(zero)
}

fn error(mut module: Module) -> String {
    compile(&mut module, &Options::default())
        .expect_err("it should not compile")
        .to_string()
}

fn assert_correct(source: &Module) {
    for optimise in [false, true] {
        assert_eq!(flaw(source, &build(source, &options(optimise))), None);
    }
}

#[test]
fn a_full_memory_says_what_fills_it() {
    let objects = vec![
        object("score", Home::Ram, vec![0; 4]),
        object("level", Home::Ram, vec![0; 600_000]),
    ];
    let expected = "work RAM is full: the game needs 600260 bytes, and there are 524288. \
        Make one of these smaller:\n     600000 bytes  level\n          4 bytes  score";
    assert_eq!(error(module(vec![exits_at_once()], objects)), expected);
    let message = error(module(
        vec![exits_at_once()],
        vec![object("film", Home::Rom, vec![0; 17 << 20])],
    ));
    assert!(
        message.starts_with("the ROM is full") && message.ends_with("film"),
        "{message}"
    );
}

#[test]
fn zeroed_ram_takes_no_rom_and_the_stack_gets_what_is_left() {
    let unused = Object {
        keep: false,
        ..object("unused", Home::Ram, vec![1; 64])
    };
    let source = module(
        vec![exits_at_once()],
        vec![object("level", Home::Ram, vec![0; 400_000]), unused],
    );
    let built = build(&source, &options(true));
    assert!(built.rom.bytes().len() < 4096);
    assert_eq!(
        built.program.object_addresses,
        [Some(RAM.end() - 400_000), None]
    );
    assert_eq!(built.rom.manifest().stack_size, RAM.size - 400_000);
}

#[test]
fn an_unknown_pass_is_refused_with_the_real_ones() {
    let options = Options {
        optimise: true,
        skip_pass: Some("licm".into()),
    };
    let error = compile(&mut module(vec![exits_at_once()], Vec::new()), &options).unwrap_err();
    assert_eq!(error, CodegenError::UnknownPass("licm".into()));
    assert!(error.to_string().contains("hoist"));
}

/// More live values than registers or an immediate's reach of spills, in a loop that is too long
/// for a branch, in a frame that is too large for an `addi`.
#[test]
fn a_huge_function_works() {
    let mut code = Builder::new("main", &[], 0);
    let (table, buffer) = (
        code.value(Operation::ObjectAddress(ObjectId(0))),
        code.slot(100_000),
    );
    let limit = code.constant(9);
    code.count_to(limit, 9, |code, index| {
        let addresses: Vec<_> = (0..600).map(|word| code.offset(table, word * 4)).collect();
        let words: Vec<_> = addresses
            .iter()
            .map(|&address| code.load(WORD, address))
            .collect();
        let far = code.checked_element(buffer, index, 10_000, 10);
        code.store(WORD, far, index);
        for (&address, &word) in addresses.iter().zip(words.iter().rev()) {
            let sum = code.binary(Binary::Add, word, index);
            code.store(WORD, address, sum);
        }
    });
    let last = code.offset(buffer, 80_000);
    let status = code.load(WORD, last);
    let table = object(
        "table",
        Home::Ram,
        (0..2400).map(|byte| (byte % 251) as u8).collect(),
    );
    assert_correct(&module(vec![code.finish_with_exit(status)], vec![table]));
}

#[test]
fn nested_loops_with_nothing_between_their_headers_keep_their_own_bounds() {
    let mut code = Builder::new("main", &[], 0);
    let counter = code.value(Operation::ObjectAddress(ObjectId(0)));
    let [outer, inner] = [3, 4].map(|trips| code.start_loop(Some(trips)));
    let count = code.add_to(counter, 1);
    for (header, period) in [(inner, 4), (outer, 12)] {
        let rest = code.with(Binary::RemUnsigned, count, period);
        let done = code.with(Binary::Eq, rest, 0);
        code.unless(done, header);
    }
    let source = module(
        vec![code.finish_with_exit(count)],
        vec![object("counter", Home::Ram, vec![0; 4])],
    );
    assert_correct(&source);
    let mut bounds = build(&source, &options(true))
        .program
        .image
        .manifest
        .loop_bounds;
    bounds.sort_by_key(|bound| bound.trips);
    assert_eq!((bounds[0].trips, bounds[1].trips), (3, 4));
    assert_ne!(bounds[0].header, bounds[1].header);
}

#[test]
fn the_verifier_names_each_broken_rule() {
    type Write = fn(&mut Builder);
    let complaint = |write: Write| {
        let mut code = Builder::new("broken", &[], 0);
        write(&mut code);
        let mut main = Builder::new("main", &[], 0);
        main.push(Operation::Call(FunctionId(0), Vec::new()), 0);
        error(module(vec![code.finish(&[]), main.function], Vec::new()))
    };
    let cases: [(Write, &str); 4] = [
        (
            |code| _ = code.push(Operation::Call(FunctionId(0), Vec::new()), 0),
            "it is recursive",
        ),
        (
            |code| {
                let target = code.new_block(1);
                code.jump(target, &[]);
            },
            "b1 takes 1 arguments",
        ),
        (
            |code| {
                let (condition, [a, b]) = (code.constant(1), [(); 2].map(|()| code.new_block(0)));
                code.branch(condition, a, b);
                code.function[a].exit = Exit::Jump(b.into());
                code.function[b].exit = Exit::Jump(a.into());
            },
            "has two ways in",
        ),
        (
            |code| {
                let (condition, after) = (code.constant(1), code.new_block(0));
                code.unless(condition, after);
                let sometimes = code.constant(2);
                code.jump(after, &[]);
                code.enter(after);
                code.push(Operation::Log(sometimes), 0);
            },
            "v1 is not defined on every path",
        ),
    ];
    for (write, expected) in cases {
        let message = complaint(write);
        assert!(
            message.contains("`broken`") && message.contains(expected),
            "{message}"
        );
    }
}
