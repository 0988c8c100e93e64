//! The tables behind sines and arctangents.
//!
//! They are summed from series in constants. IEEE arithmetic is exact to the bit, which a
//! platform's `sin` is not, so every host builds the same tables.

use core::f64::consts::TAU;

/// A 1,024th of a turn, over which the cosine and the sine are taken to be straight lines. Each is a
/// start and a rise, such that `(start + rise × part) >> 6` is the value in 65,536ths at `part`
/// 64ths of the way along.
pub(super) static ARCS: [[i32; 4]; 1024] = {
    let mut table = [[0; 4]; 1024];
    let mut step = 0;
    while step < 1024 {
        let (cosine, sine) = (sine_line(step + 256), sine_line(step));
        table[step] = [cosine.0, cosine.1, sine.0, sine.1];
        step += 1;
    }
    table
};

const fn sine_line(step: usize) -> (i32, i32) {
    // Halves round away from zero, so that opposite directions are exact opposites.
    let half = if step % 1024 < 512 { 32 } else { 31 };
    let start = sine_at(step);
    (start * 64 + half, sine_at(step + 1) - start)
}

/// The sine of so many 1,024ths of a turn, in 65,536ths.
const fn sine_at(step: usize) -> i32 {
    let within = step % 512;
    let folded = if within > 256 { 512 - within } else { within };
    let size = (sine(folded as f64 / 1024.0 * TAU) * 65_536.0).round() as i32;
    if step % 1024 < 512 { size } else { -size }
}

/// The arctangent of each 128th from 0 to one step past 1, in 2²⁴ths of a turn.
pub(super) static ARCTANGENTS: [i32; 130] = {
    let mut table = [0; 130];
    let mut step = 0;
    while step < table.len() {
        table[step] = (arctangent(step as f64 / 128.0) / TAU * 16_777_216.0).round() as i32;
        step += 1;
    }
    table
};

/// Taylor's series, for up to a quarter turn.
const fn sine(radians: f64) -> f64 {
    let (mut sum, mut term, mut power) = (0.0, radians, 1.0);
    while power < 24.0 {
        sum += term;
        term *= -radians * radians / ((power + 1.0) * (power + 2.0));
        power += 2.0;
    }
    sum
}

/// Euler's series, which gains a bit with each term for slopes up to about 1.
const fn arctangent(slope: f64) -> f64 {
    let square = slope * slope;
    let (mut sum, mut term, mut even) = (0.0, slope / (1.0 + square), 2.0);
    while even < 100.0 {
        sum += term;
        term *= even / (even + 1.0) * square / (1.0 + square);
        even += 2.0;
    }
    sum
}
