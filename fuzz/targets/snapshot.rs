#![no_main]

use vblank_checks::SNAPSHOT;

libfuzzer_sys::fuzz_target!(init: SNAPSHOT.write_seeds(), |input: &[u8]| {
    SNAPSHOT.check(input);
});
