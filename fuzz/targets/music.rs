#![no_main]

use vblank_checks::MUSIC;

libfuzzer_sys::fuzz_target!(init: MUSIC.write_seeds(), |input: &[u8]| {
    MUSIC.check(input);
});
