//! WAV, Ogg Vorbis and FLAC files.

use std::io::Cursor;

use symphonia::core::codecs::audio::AudioDecoderOptions;
use symphonia::core::errors::Error;
use symphonia::core::formats::{FormatReader, TrackType};
use symphonia::core::io::MediaSourceStream;
use symphonia::default::formats::{FlacReader, OggReader, WavReader};
use vblank_rom::memory::ROM;

use super::{FileError, refuse, riff};
use crate::Recording;
use crate::recording::Loop;

/// In each channel. At 96 kHz or less, a ROM is full sooner.
const MOST_SAMPLES: usize = 16 << 20;
pub(super) const EXPORT: &str = "export it again as a 16-bit WAV, Ogg Vorbis or FLAC file";

impl From<Error> for FileError {
    fn from(error: Error) -> FileError {
        let message =
            format!("this recording is damaged, cut short or of an unusual kind ({error})");
        FileError {
            message,
            remedy: EXPORT.into(),
        }
    }
}

pub fn read(file: &[u8], keeps_loop: bool) -> Result<Recording, FileError> {
    let stream =
        |bytes: Vec<u8>| MediaSourceStream::new(Box::new(Cursor::new(bytes)), Default::default());
    let (mut reader, looped): (Box<dyn FormatReader>, _) = match without_id3(file) {
        wav @ [
            b'R',
            b'I',
            b'F',
            b'F',
            _,
            _,
            _,
            _,
            b'W',
            b'A',
            b'V',
            b'E',
            ..,
        ] => {
            let reader = WavReader::try_new(stream(riff::plain(wav)?), Default::default())?;
            (
                Box::new(reader),
                if keeps_loop {
                    riff::sampler_loop(wav)?
                } else {
                    None
                },
            )
        }
        ogg @ [b'O', b'g', b'g', b'S', ..] => (
            Box::new(OggReader::try_new(
                stream(without_last_id3(ogg).into()),
                Default::default(),
            )?),
            None,
        ),
        flac @ [b'f', b'L', b'a', b'C', ..] => (
            Box::new(FlacReader::try_new(
                stream(without_last_id3(flac).into()),
                Default::default(),
            )?),
            None,
        ),
        _ => return refuse("this is not a WAV, Ogg Vorbis or FLAC file", EXPORT),
    };
    let looped = match looped {
        None if keeps_loop => tagged_loop(&mut *reader)?,
        own => own,
    };
    let (mono, rate) = decode(&mut *reader)?;
    let Some(looped) = looped else {
        return Ok(Recording::new(&mono, rate));
    };
    // Some editors count the end as the first sample after the loop.
    let end = if looped.end == usize::MAX || looped.end == mono.len() + 1 {
        mono.len()
    } else {
        looped.end
    };
    if looped.start >= end || end > mono.len() {
        let (start, count) = (looped.start, mono.len());
        return refuse(
            format!("this recording loops from sample {start} to {end}, and has {count}"),
            "set the loop again in a sound editor",
        );
    }
    let looped = Loop { end, ..looped };
    check_length(looped.unrolled_length(mono.len()), rate)?;
    Ok(Recording::with_loop(&mono, rate, looped))
}

/// Music players put such a tag before any kind of file.
fn without_id3(file: &[u8]) -> &[u8] {
    match file {
        [b'I', b'D', b'3', _, _, _, a, b, c, d, rest @ ..] => {
            let length = [a, b, c, d]
                .iter()
                .fold(0, |length, &&byte| length << 7 | usize::from(byte));
            rest.get(length..).unwrap_or_default()
        }
        _ => file,
    }
}

/// The first kind of that tag goes at the end.
fn without_last_id3(file: &[u8]) -> &[u8] {
    match file.split_last_chunk::<128>() {
        Some((rest, tag)) if tag.starts_with(b"TAG") => rest,
        _ => file,
    }
}

/// A count of samples, or a time such as `1:02.5` or `0.25`.
fn samples_in(text: &str, rate: u32) -> Option<usize> {
    if !text.contains([':', '.']) {
        return text.parse().ok();
    }
    let seconds = text.split(':').try_fold(0.0, |above: f64, part| {
        let part = part.parse::<f64>().ok().filter(|&it| it >= 0.0)?;
        Some(60.0 * above + part)
    })?;
    Some(libm::round(seconds * f64::from(rate)) as usize)
}

/// The loop that games and their tools mark with the tags `LOOPSTART`, and `LOOPLENGTH` or `LOOPEND`.
fn tagged_loop(reader: &mut dyn FormatReader) -> Result<Option<Loop>, FileError> {
    let track = reader.default_track(TrackType::Audio);
    let rate = track.and_then(|it| it.codec_params.as_ref()?.audio()?.sample_rate);
    let mut metadata = reader.metadata();
    let (Some(revision), Some(rate)) = (metadata.skip_to_latest(), rate) else {
        return Ok(None);
    };
    let tags = || {
        revision
            .media
            .tags
            .iter()
            .chain(revision.per_track.iter().flat_map(|it| &it.metadata.tags))
    };
    let number = |name: &str| {
        let tag = tags().find(|tag| {
            tag.raw
                .key
                .replace(['_', '-'], "")
                .eq_ignore_ascii_case(name)
        });
        let Some(text) = tag.map(|tag| tag.raw.value.to_string()) else {
            return Ok(None);
        };
        match samples_in(text.trim(), rate) {
            None => refuse(
                format!("this recording's tag {name} is {text:.20?}"),
                "make it a count of samples, or a time such as 0:01.5",
            ),
            found => Ok(found),
        }
    };
    let start = number("LOOPSTART")?;
    let end = number("LOOPLENGTH")?
        .map(|length| start.unwrap_or(0).saturating_add(length))
        .or(number("LOOPEND")?);
    Ok(start.or(end).map(|_| Loop {
        start: start.unwrap_or(0),
        end: end.unwrap_or(usize::MAX),
        bounces: false,
        times: 0,
    }))
}

/// The samples, mixed to one channel, and their rate. An Ogg file may chain several streams.
fn decode(reader: &mut dyn FormatReader) -> Result<(Vec<f64>, u32), FileError> {
    let mut mono = Vec::new();
    let (rate, mut has_more) = decode_stream(reader, &mut mono)?;
    while has_more {
        let next_rate;
        (next_rate, has_more) = decode_stream(reader, &mut mono)?;
        if next_rate != rate {
            return refuse(
                format!("this recording chains parts at {rate} and {next_rate} Hz"),
                EXPORT,
            );
        }
    }
    if mono.is_empty() {
        return refuse("this recording has no sound in it", EXPORT);
    }
    if let Some(index) = mono.iter().position(|sample| !sample.is_finite()) {
        return refuse(
            format!("sample {index} of this recording is not a number"),
            EXPORT,
        );
    }
    Ok((mono, rate))
}

/// Adds a stream's samples. Gives their rate, and whether another stream follows.
fn decode_stream(
    reader: &mut dyn FormatReader,
    mono: &mut Vec<f64>,
) -> Result<(u32, bool), FileError> {
    let track = reader.default_track(TrackType::Audio);
    let Some((track, format)) = track.and_then(|it| Some((it, it.codec_params.as_ref()?.audio()?)))
    else {
        return refuse("this recording has no sound in it", EXPORT);
    };
    let (id, promised, rate) = (
        track.id,
        track.num_frames.unwrap_or(0),
        format.sample_rate.unwrap_or(0),
    );
    if !(1_000..=384_000).contains(&rate) {
        return refuse(
            format!("this recording's header is damaged ({rate} Hz)"),
            EXPORT,
        );
    }
    check_length(usize::try_from(promised).unwrap_or(usize::MAX), rate)?;
    let mut decoder = symphonia::default::get_codecs()
        .make_audio_decoder(format, &AudioDecoderOptions::default())?;
    let (before, mut block) = (mono.len(), Vec::<f64>::new());
    let has_more = loop {
        let packet = match reader.next_packet() {
            Ok(Some(packet)) => packet,
            Ok(None) => break false,
            Err(Error::ResetRequired) => break true,
            Err(error) => return Err(error.into()),
        };
        if packet.track_id == id {
            let decoded = decoder.decode(&packet)?;
            let channels = decoded.spec().channels().count().max(1);
            decoded.copy_to_vec_interleaved(&mut block);
            check_length(mono.len() + block.len() / channels, rate)?;
            mono.extend(
                block
                    .chunks(channels)
                    .map(|moment| moment.iter().sum::<f64>() / channels as f64),
            );
        }
    };
    let missing = promised.saturating_sub((mono.len() - before) as u64);
    if missing > 0 {
        return refuse(
            format!("this recording is damaged or cut short: {missing} samples are missing"),
            "copy or export it again",
        );
    }
    Ok((rate, has_more))
}

fn check_length(samples: usize, rate: u32) -> Result<(), FileError> {
    let seconds = samples as f64 / f64::from(rate);
    if seconds * 2.0 * f64::from(Recording::rate_for(rate)) > f64::from(ROM.size) {
        return refuse(
            format!("this recording's {seconds:.0} seconds would not fit in a ROM"),
            "shorten it",
        );
    }
    if samples > MOST_SAMPLES {
        return refuse(
            format!("this recording has over {MOST_SAMPLES} samples"),
            "export it at 48 kHz",
        );
    }
    Ok(())
}
