#![no_main]

use vblank_checks::ROM;

libfuzzer_sys::fuzz_target!(init: ROM.write_seeds(), |input: &[u8]| {
    ROM.check(input);
});
