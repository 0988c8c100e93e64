#![no_main]

use vblank_checks::REPLAY;

libfuzzer_sys::fuzz_target!(init: REPLAY.write_seeds(), |input: &[u8]| {
    REPLAY.check(input);
});
