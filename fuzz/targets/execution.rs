#![no_main]

use vblank_checks::EXECUTION;

libfuzzer_sys::fuzz_target!(init: EXECUTION.write_seeds(), |input: &[u8]| {
    EXECUTION.check(input);
});
