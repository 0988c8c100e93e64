//! The video unit's sines: `round(65536 × sin(2π × step / 4096))`, made with integers alone.

const QUARTER: usize = 1024;

static QUARTER_WAVE: [i32; QUARTER + 1] = {
    const ONE: i128 = 1 << 60;
    const HALF_PI: i128 = 0x1921_fb54_442d_1846;
    let mut table = [0; QUARTER + 1];
    let mut step = 0;
    while step <= QUARTER {
        // Taylor's series, whose terms soon fall below the last bit.
        let x = HALF_PI * step as i128 / QUARTER as i128;
        let (mut term, mut sum, mut power) = (x, 0, 1);
        while term != 0 {
            sum += term;
            term = -(term * x / ONE * x / ONE) / ((power + 1) * (power + 2));
            power += 2;
        }
        table[step] = ((sum * 65536 + ONE / 2) / ONE) as i32;
        step += 1;
    }
    table
};

/// The sine and cosine of an angle in 65,536ths of a turn.
pub(super) fn sine_and_cosine(angle: u16) -> (i64, i64) {
    let step = usize::from(angle >> 4);
    let rising = i64::from(QUARTER_WAVE[step % QUARTER]);
    let falling = i64::from(QUARTER_WAVE[QUARTER - step % QUARTER]);
    match step / QUARTER {
        0 => (rising, falling),
        1 => (falling, -rising),
        2 => (-rising, -falling),
        _ => (-falling, rising),
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_angle_matches_the_documented_formula() {
        for angle in 0..=u16::MAX {
            let (sine, cosine) = (f64::from(angle / 16) * std::f64::consts::TAU / 4096.0).sin_cos();
            let rounded = |value: f64| (value * 65536.0).round() as i64;
            let expected = (rounded(sine), rounded(cosine));
            assert_eq!(super::sine_and_cosine(angle), expected, "angle {angle}");
        }
    }
}
