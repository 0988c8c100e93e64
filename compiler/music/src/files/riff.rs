//! What the decoder does not take from a WAV file: its loop, and headers as programs really write
//! them, with samples that do not fill their bytes, or no length because they went to a pipe.

use super::recorded::EXPORT;
use super::{FileError, refuse};
use crate::recording::Loop;

const INTEGER: u32 = 1;
const FLOAT: u32 = 3;
const EXTENSIBLE: u32 = 0xfffe;
/// Writers that cannot seek put this or more where the length should be.
const UNKNOWN_LENGTH: usize = 0x7fff_0000;

/// The same sound under the plainest header.
pub fn plain(file: &[u8]) -> Result<Vec<u8>, FileError> {
    let needed = |name: &str| match chunk(file, name)? {
        Some(body) => Ok(body),
        None => refuse(
            format!("this WAV has no `{}` chunk", name.trim_end()),
            EXPORT,
        ),
    };
    let (format, data) = (needed("fmt ")?, needed("data")?);
    let [tag, channels, block, bits, inner_tag] =
        [0, 2, 12, 14, 24].map(|at| number(format, at, 2));
    let (encoding, rate) = (
        if tag == EXTENSIBLE { inner_tag } else { tag },
        number(format, 4, 4),
    );
    if ![INTEGER, FLOAT].contains(&encoding) {
        return refuse(
            format!("this WAV is compressed or unusual (format {encoding}, {bits} bits)"),
            EXPORT,
        );
    }
    let width = block.checked_div(channels).unwrap_or(0);
    let is_low_24 = (encoding, bits, width) == (INTEGER, 24, 4);
    if width == 0 || block != channels * width || (bits.div_ceil(8) != width && !is_low_24) {
        return refuse(
            format!("this WAV's header is damaged ({channels} channels at {rate} Hz)"),
            EXPORT,
        );
    }
    let data = &data[..data.len() - data.len() % block as usize];
    let (length, pair) = (data.len() as u32, |low: u32, high: u32| {
        (low | high << 16).to_le_bytes()
    });
    let header = [
        *b"RIFF",
        (36 + length).to_le_bytes(),
        *b"WAVE",
        *b"fmt ",
        16u32.to_le_bytes(),
        pair(encoding, channels),
        rate.to_le_bytes(),
        rate.wrapping_mul(block).to_le_bytes(),
        pair(block, 8 * width),
        *b"data",
        length.to_le_bytes(),
    ];
    let mut plain = [header.as_flattened(), data].concat();
    // ALSA puts 24 bits in the low three bytes, under a sign or zeros. Others use the high three.
    let (words, _) = plain[size_of_val(&header)..].as_chunks_mut::<4>();
    if is_low_24
        && (words.iter().any(|word| word[0] != 0)
            || words.iter().all(|word| matches!(word[3], 0 | 0xff)))
    {
        words
            .iter_mut()
            .for_each(|word| *word = [0, word[0], word[1], word[2]]);
    }
    Ok(plain)
}

/// The loop in the sampler chunk, if there is one.
pub fn sampler_loop(file: &[u8]) -> Result<Option<Loop>, FileError> {
    const LOOP_COUNT: usize = 28;
    const FIRST_LOOP: usize = 36;
    // Tags that are added after the last chunk can look like a chunk that is cut short.
    let Some(sampler) = chunk(file, "smpl").ok().flatten() else {
        return Ok(None);
    };
    let [kind, start, last, times] =
        [4, 8, 12, 20].map(|at| number(sampler, FIRST_LOOP + at, 4) as usize);
    let remedy = "in a sound editor, keep one loop that goes forward, or to and fro";
    match number(sampler, LOOP_COUNT, 4) {
        0 => Ok(None),
        // Editors that have no loop to save may still write an empty one.
        1 if start == 0 && last == 0 => Ok(None),
        1 if kind > 1 => refuse("this WAV's loop goes backward", remedy),
        1 => Ok(Some(Loop {
            start,
            end: last.saturating_add(1),
            bounces: kind == 1,
            times,
        })),
        count => refuse(
            format!("this WAV has {count} loops, and a voice plays one"),
            remedy,
        ),
    }
}

/// A little-endian number, whose missing bytes are zero.
fn number(bytes: &[u8], offset: usize, width: usize) -> u32 {
    let bytes = bytes.iter().skip(offset).take(width).rev();
    bytes.fold(0, |number, &byte| number << 8 | u32::from(byte))
}

fn chunk<'a>(file: &'a [u8], name: &str) -> Result<Option<&'a [u8]>, FileError> {
    let mut rest = file.get(12..).unwrap_or_default();
    while let Some((header, body)) = rest.split_first_chunk::<8>() {
        let length = number(header, 4, 4) as usize;
        if header.starts_with(name.as_bytes()) {
            return match body.get(..length) {
                Some(body) => Ok(Some(body)),
                None if length >= UNKNOWN_LENGTH => Ok(Some(body)),
                None => refuse(
                    format!("this WAV is cut short by {} bytes", length - body.len()),
                    "copy or export it again",
                ),
            };
        }
        rest = body.get(length.saturating_add(length % 2)..).unwrap_or(&[]);
    }
    Ok(None)
}
