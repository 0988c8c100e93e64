//! The tables behind sines and arctangents.
//!
//! They are summed from series in constants. IEEE arithmetic is exact to the bit, which a
//! platform's `sin` is not, so every host builds the same tables.

use core::f64::consts::TAU;

/// The sine of each 1,024th of a turn, in 65,536ths, with the whole turn at the end.
pub(super) static SINES: [i32; 1025] = {
    let mut table = [0; 1025];
    let mut step = 0;
    while step <= 256 {
        let sine = (sine(step as f64 / 1024.0 * TAU) * 65_536.0).round() as i32;
        table[step] = sine;
        table[512 - step] = sine;
        table[512 + step] = -sine;
        table[1024 - step] = -sine;
        step += 1;
    }
    table
};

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
