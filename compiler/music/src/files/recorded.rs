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
            Box::new(OggReader::try_new(stream(ogg.into()), Default::default())?),
            None,
        ),
        flac @ [b'f', b'L', b'a', b'C', ..] => (
            Box::new(FlacReader::try_new(
                stream(flac.into()),
                Default::default(),
            )?),
            None,
        ),
        _ => return refuse("this is not a WAV, Ogg Vorbis or FLAC file", EXPORT),
    };
    let looped = looped
        .or_else(|| tagged_loop(&mut *reader))
        .filter(|_| keeps_loop);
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

/// The loop that games and their tools mark with the tags `LOOPSTART`, and `LOOPLENGTH` or `LOOPEND`.
fn tagged_loop(reader: &mut dyn FormatReader) -> Option<Loop> {
    let mut metadata = reader.metadata();
    let revision = metadata.skip_to_latest()?;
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
        })?;
        tag.raw.value.to_string().trim().parse::<usize>().ok()
    };
    let start = number("LOOPSTART")?;
    let end = number("LOOPLENGTH")
        .map(|length| start.saturating_add(length))
        .or(number("LOOPEND"));
    Some(Loop {
        start,
        end: end.unwrap_or(usize::MAX),
        bounces: false,
        times: 0,
    })
}

/// The samples, mixed to one channel, and their rate.
fn decode(reader: &mut dyn FormatReader) -> Result<(Vec<f64>, u32), FileError> {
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
    let (mut mono, mut block) = (Vec::new(), Vec::<f64>::new());
    while let Some(packet) = reader.next_packet()? {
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
    }
    if mono.is_empty() {
        return refuse("this recording has no sound in it", EXPORT);
    }
    if (mono.len() as u64) < promised {
        let missing = promised - mono.len() as u64;
        return refuse(
            format!("this recording is damaged or cut short: {missing} samples are missing"),
            "copy or export it again",
        );
    }
    if let Some(index) = mono.iter().position(|sample| !sample.is_finite()) {
        return refuse(
            format!("sample {index} of this recording is not a number"),
            EXPORT,
        );
    }
    Ok((mono, rate))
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
