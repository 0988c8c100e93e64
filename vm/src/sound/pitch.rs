//! From pitches to frequencies, in equal temperament.

use vblank_rom::sound::{HIGHEST_NOTE, MIDDLE_C, SAMPLE_RATE, SEMITONE};

const OCTAVE: usize = 12 * SEMITONE as usize;

/// 2 to the power of each pitch step in an octave, with 30 bits of fraction.
static RATIOS: [u32; OCTAVE] = {
    /// 2^(1/3072), with 40 bits of fraction.
    const STEP: u128 = 1_099_759_742_806;
    let mut table = [0; OCTAVE];
    let mut ratio: u128 = 1 << 60;
    let mut index = 0;
    while index < OCTAVE {
        table[index] = (ratio >> 30) as u32;
        ratio = (ratio * STEP) >> 40;
        index += 1;
    }
    table
};

/// The frequency of `pitch` over middle C's, with 24 bits of fraction. It is below 2^30.
fn ratio_to_middle_c(pitch: u16) -> u64 {
    let pitch = usize::from(pitch).min((HIGHEST_NOTE * SEMITONE) as usize);
    u64::from(RATIOS[pitch % OCTAVE]) << (pitch / OCTAVE) >> (6 + MIDDLE_C / 12)
}

/// How far a tone moves each sample, where 2^32 is a cycle. It is always under a third of one.
pub fn phase_step(pitch: u16) -> u32 {
    /// 261.6256 Hz.
    const MIDDLE_C_STEP: u64 = 23_409_859;
    ((ratio_to_middle_c(pitch) * MIDDLE_C_STEP) >> 24) as u32
}

/// How far a recording made at `rate` moves each sample, with 32 bits of fraction.
pub fn sample_step(pitch: u16, rate: u32) -> u64 {
    (ratio_to_middle_c(pitch) * u64::from(rate) / u64::from(SAMPLE_RATE)) << 8
}
