//! Reading WAV files as programs really write them: with chunks of odd length, in the extensible
//! format, or with no length at all because they were written to a pipe.

use std::fmt;

use vblank_rom::memory::ROM;

use crate::Recording;

const INTEGER: u32 = 1;
const FLOAT: u32 = 3;
const EXTENSIBLE: u32 = 0xfffe;
/// Writers that cannot seek put this or more where the length should be.
const UNKNOWN_LENGTH: usize = 0x7fff_0000;
/// In each channel. At 96 kHz or less, a ROM is full sooner.
const MOST_SAMPLES: usize = 16 << 20;
const EXPORT: &str = "export it again as an uncompressed 16-bit WAV";

/// Why a WAV file cannot be taken.
#[derive(Clone, Debug)]
pub struct WavError {
    /// What is wrong.
    pub message: String,
    /// What to do.
    pub remedy: &'static str,
}

impl fmt::Display for WavError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.message, self.remedy)
    }
}

impl std::error::Error for WavError {}

fn refuse<T>(message: impl Into<String>, remedy: &'static str) -> Result<T, WavError> {
    Err(WavError {
        message: message.into(),
        remedy,
    })
}

/// Reads integer or float samples at any usual rate, and mixes their channels to one.
pub fn read_wav(file: &[u8]) -> Result<Recording, WavError> {
    if cfg!(not(feature = "recordings")) {
        return refuse(
            "a recording needs the kit's `recordings` feature",
            "add it to vblank-kit's `features` in Cargo.toml",
        );
    }
    if !file.starts_with(b"RIFF") || file.get(8..12) != Some(b"WAVE") {
        return refuse("this is not a WAV file", EXPORT);
    }
    let (format, data) = (chunk(file, "fmt ")?, chunk(file, "data")?);
    let (channels, rate, bits) = (
        number(format, 2, 2) as usize,
        number(format, 4, 4),
        number(format, 14, 2),
    );
    let encoding = match number(format, 0, 2) {
        EXTENSIBLE => number(format, 24, 2),
        plain => plain,
    };
    let width = bits.div_ceil(8) as usize;
    let decode: fn(&[u8]) -> f64 = match (encoding, width) {
        (INTEGER, 1) => |bytes| (f64::from(bytes[0]) - 128.0) / 128.0,
        (INTEGER, 2..=4) => |bytes| {
            let top_aligned = number(bytes, 0, bytes.len()) << (32 - 8 * bytes.len());
            f64::from(top_aligned as i32) / -f64::from(i32::MIN)
        },
        (FLOAT, 4) => |bytes| f32::from_bits(number(bytes, 0, 4)).into(),
        (FLOAT, 8) => |bytes| {
            f64::from_bits(u64::from(number(bytes, 4, 4)) << 32 | u64::from(number(bytes, 0, 4)))
        },
        _ => {
            return refuse(
                format!("this WAV is compressed or unusual (format {encoding}, {bits} bits)"),
                EXPORT,
            );
        }
    };
    if !(1_000..=384_000).contains(&rate)
        || channels == 0
        || number(format, 12, 2) as usize != channels * width
    {
        return refuse(
            format!("this WAV's header is damaged ({channels} channels at {rate} Hz)"),
            EXPORT,
        );
    }
    let moments = data.chunks_exact(channels * width);
    let seconds = moments.len() as f64 / f64::from(rate);
    if moments.len() == 0 {
        return refuse("this WAV has no sound in it", EXPORT);
    }
    if seconds * 2.0 * f64::from(Recording::rate_for(rate)) > f64::from(ROM.size) {
        return refuse(
            format!("this WAV's {seconds:.0} seconds would not fit in a ROM"),
            "shorten it",
        );
    }
    if moments.len() > MOST_SAMPLES {
        return refuse(
            format!("this WAV has over {MOST_SAMPLES} samples"),
            "export it at 48 kHz",
        );
    }
    let mono: Vec<f64> = moments
        .map(|moment| moment.chunks(width).map(decode).sum::<f64>() / channels as f64)
        .collect();
    if let Some(index) = mono.iter().position(|sample| !sample.is_finite()) {
        return refuse(
            format!("sample {index} of this WAV is not a number"),
            EXPORT,
        );
    }
    Ok(Recording::new(&mono, rate))
}

/// A little-endian number, whose missing bytes are zero.
fn number(bytes: &[u8], offset: usize, width: usize) -> u32 {
    bytes
        .iter()
        .skip(offset)
        .take(width)
        .rev()
        .fold(0, |number, &byte| number << 8 | u32::from(byte))
}

fn chunk<'a>(file: &'a [u8], name: &str) -> Result<&'a [u8], WavError> {
    let mut rest = &file[12..];
    while let Some((header, body)) = rest.split_first_chunk::<8>() {
        let length = number(header, 4, 4) as usize;
        if header.starts_with(name.as_bytes()) {
            return match body.get(..length) {
                Some(body) => Ok(body),
                None if length >= UNKNOWN_LENGTH => Ok(body),
                None => refuse(
                    format!("this WAV is cut short by {} bytes", length - body.len()),
                    "copy or export it again",
                ),
            };
        }
        rest = body.get(length.saturating_add(length % 2)..).unwrap_or(&[]);
    }
    refuse(
        format!("this WAV has no `{}` chunk", name.trim_end()),
        EXPORT,
    )
}
