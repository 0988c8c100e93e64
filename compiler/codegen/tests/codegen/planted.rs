//! The random tests can fail: each bug here is planted in a finished build, and must be caught.

use crate::oracle::{Built, INPUTS, build, extra_trips, flaw, options, overrun};
use crate::random::program;
use vblank_codegen::ir::{Binary, Module, Operation};
use vblank_rom::isa::{AluOp, Instruction};
use vblank_rom::{Rom, RomImage, prove};

/// The first complaint about any of the programs that the quick slice runs.
fn first_complaint(test: impl Fn(&Module, Built) -> Option<String>) -> String {
    let complaint = (0..100)
        .map(program)
        .find_map(|source| test(&source, build(&source, &options(true))));
    complaint.expect("no program showed the bug")
}

fn altered(built: &Built, alter: impl FnOnce(&mut RomImage)) -> Rom {
    let mut image = built.program.image.clone();
    alter(&mut image);
    Rom::from_image(&image).expect("the image is still a valid ROM")
}

/// As if a last pass took every shifted value to be positive.
#[test]
fn an_optimiser_bug_is_caught() {
    let complaint = first_complaint(|source, Built { mut module, .. }| {
        let blocks = module
            .functions
            .iter_mut()
            .flat_map(|function| &mut function.blocks);
        for step in blocks.flat_map(|block| &mut block.instructions) {
            if let Operation::Binary(operator @ Binary::Shr, ..) = &mut step.operation {
                *operator = Binary::ShrUnsigned;
            }
        }
        flaw(source, &build(&module, &options(false)))
    });
    assert!(complaint.starts_with("the final IR gave"), "{complaint}");
}

/// A checker that charged a division as one cycle would give the proof of a ROM that multiplied.
#[test]
fn a_checker_bug_is_caught() {
    let complaint = first_complaint(|_, built| {
        let misread = altered(&built, |image| {
            let code = image
                .segments
                .iter_mut()
                .filter(|segment| segment.executable);
            for word in code.flat_map(|segment| segment.bytes.as_chunks_mut().0) {
                if let Some(Instruction::Op { op, rd, rs1, rs2 }) =
                    Instruction::decode(u32::from_le_bytes(*word))
                    && op.divides()
                {
                    *word = Instruction::Op {
                        op: AluOp::Mul,
                        rd,
                        rs1,
                        rs2,
                    }
                    .encode()
                    .to_le_bytes();
                }
            }
        });
        overrun(&built.rom, &prove(&misread), INPUTS[0])
    });
    assert!(complaint.contains("cycles, against"), "{complaint}");
}

fn halve_the_longest_loop(image: &mut RomImage) {
    if let Some(bound) = image
        .manifest
        .loop_bounds
        .iter_mut()
        .max_by_key(|bound| bound.trips)
    {
        bound.trips = bound.trips.div_ceil(2);
    }
}

#[test]
fn a_halved_loop_bound_is_caught_by_its_trips_and_by_the_checker() {
    let by_trips = first_complaint(|_, built| {
        extra_trips(&altered(&built, halve_the_longest_loop), INPUTS[0])
    });
    assert!(by_trips.contains("passed its bound"), "{by_trips}");
    let by_the_checker = first_complaint(|_, built| {
        let proof = prove(&altered(&built, halve_the_longest_loop));
        proof.false_claims.first().map(ToString::to_string)
    });
    assert!(
        by_the_checker.contains("but its code allows"),
        "{by_the_checker}"
    );
}
