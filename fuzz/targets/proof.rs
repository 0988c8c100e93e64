#![no_main]

use vblank_checks::PROOF;

libfuzzer_sys::fuzz_target!(init: PROOF.write_seeds(), |input: &[u8]| {
    PROOF.check(input);
});
