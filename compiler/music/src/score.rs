//! Bringing a text's channels together, and packing them as the console reads them.

use vblank_rom::sound::{self, ECHO_DELAY_MS, NO_LOOP, Voice, score, track};

use crate::bake::{self, Track};
use crate::clock::{self, Clock, FRAMES_PER_SECOND, Pulses};
use crate::diagnostic::{Problem, Result, Span};
use crate::directive::Directives;
use crate::perform::{self, Part};
use crate::sheet::Sheet;
use crate::{Recording, Role};

const EFFECT_PRIORITY: u8 = 4;
const MUSIC_PRIORITY: u8 = 6;
/// Below an ordinary effect's, so that this is the channel that effects borrow.
const LAST_CHANNEL_PRIORITY: u8 = 3;

/// Music or an effect as the console reads it, but for the addresses of its samples.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Score {
    /// The score, with zeroes where those addresses go. It must start on a multiple of four.
    pub bytes: Vec<u8>,
    /// Each sample's bytes, and the offset in the score at which its address goes.
    pub samples: Vec<(usize, Vec<u8>)>,
}

impl Score {
    /// An effect that plays a recording as it is: once, or if it loops, until it is stopped.
    pub fn of_recording(recording: &Recording) -> Self {
        let frames = libm::ceil(recording.milliseconds() / 1_000.0 * FRAMES_PER_SECOND) as u32;
        let voice = Voice {
            wave: sound::wave::SAMPLE,
            pitch: (sound::MIDDLE_C * sound::SEMITONE) as u16,
            volume: u8::MAX,
            sustain: u8::MAX,
            key: sound::key::STRIKE,
            sample: 1,
            ..Voice::default()
        };
        // The score's own loop, of one frame that changes nothing, only keeps the note held.
        let loop_frame = recording.loop_start().map(|_| frames);
        let mut registers = vec![Some(voice)];
        if loop_frame.is_some() {
            registers.resize(frames as usize + 1, Some(voice.served()));
        }
        let frames = frames + u32::from(loop_frame.is_some());
        let header = Header {
            frames,
            loop_frame,
            gap: Directives::default().gap as u8,
            echo: [0; 2],
        };
        let track = bake::encode(&registers, loop_frame);
        pack(
            header,
            &[(track, frames, EFFECT_PRIORITY)],
            vec![recording.to_bytes()],
        )
    }

    /// Music whose tracks are already baked.
    pub(crate) fn of_tracks(
        tracks: Vec<Track>,
        frames: u32,
        loop_frame: Option<u32>,
        samples: Vec<Vec<u8>>,
    ) -> Self {
        let count = tracks.len();
        let entry = |(index, track)| (track, frames, music_priority(index, count));
        let tracks: Vec<_> = tracks.into_iter().enumerate().map(entry).collect();
        let (gap, echo) = (Directives::default().gap as u8, [0; 2]);
        pack(
            Header {
                frames,
                loop_frame,
                gap,
                echo,
            },
            &tracks,
            samples,
        )
    }

    /// The score and then its samples, for the score to be placed at `address`.
    pub fn link(&self, address: u32) -> Vec<u8> {
        let mut image = self.bytes.clone();
        for (offset, sample) in &self.samples {
            image.resize(image.len().next_multiple_of(4), 0);
            let place = address + image.len() as u32;
            image[*offset..][..4].copy_from_slice(&place.to_le_bytes());
            image.extend(sample);
        }
        image
    }
}

fn music_priority(channel: usize, channels: usize) -> u8 {
    match channel {
        0 => track::KEEP,
        _ if channel + 1 == channels => LAST_CHANNEL_PRIORITY,
        _ => MUSIC_PRIORITY,
    }
}

struct Header {
    frames: u32,
    loop_frame: Option<u32>,
    gap: u8,
    /// The delay and feedback registers.
    echo: [u8; 2],
}

/// Gives the score and any warnings.
pub fn arrange(sheet: &Sheet, role: Role) -> Result<(Score, Vec<Problem>)> {
    let directives = &sheet.directives;
    let parts = sheet
        .channels
        .iter()
        .map(|channel| perform::perform(sheet, channel));
    let parts = parts.collect::<Result<Vec<_>>>()?;
    let end = parts.iter().map(|part| part.length).max().unwrap_or(0);
    if end == 0 {
        return Err(Span::default().problem(
            "there is nothing to play",
            "add a channel, like `lead: c e g`",
        ));
    }
    let clock = Clock::new(
        directives.tempo,
        end,
        loop_start(&parts, end, directives, role)?,
    );
    let gain = f64::from(directives.volume_percent) / 100.0;
    let (mut samples, mut tracks) = (Vec::new(), Vec::new());
    for (index, part) in parts.iter().enumerate() {
        let priority = match (part.priority.or(directives.priority), role) {
            (_, Role::Music) if index == 0 && part.priority.is_none() => track::KEEP,
            (Some(priority), _) => priority as u8,
            (None, Role::Effect) => EFFECT_PRIORITY,
            (None, Role::Music) => music_priority(index, parts.len()),
        };
        let written = if part.length == end {
            clock.frames
        } else {
            clock.moment(part.length).frame
        };
        tracks.push((
            bake::bake(&part.notes, &clock, gain, &mut samples)?,
            written,
            priority,
        ));
    }
    let header = Header {
        frames: clock.frames,
        loop_frame: clock.loop_frame,
        gap: directives.gap as u8,
        echo: echo(directives)?,
    };
    let samples = samples.iter().map(|sample| sample.to_bytes()).collect();
    let warnings = if clock.loop_frame.is_some() {
        short_channels(sheet, &parts, end)
    } else {
        Vec::new()
    };
    Ok((pack(header, &tracks, samples), warnings))
}

fn loop_start(
    parts: &[Part],
    end: Pulses,
    directives: &Directives,
    role: Role,
) -> Result<Option<Pulses>> {
    let mut marks = parts.iter().filter_map(|part| part.loop_mark);
    let Some((start, span)) = marks.next() else {
        return Ok((role == Role::Music && !directives.once).then_some(0));
    };
    if let Some((other, span)) = marks.find(|mark| mark.0 != start) {
        let message = format!(
            "this `loop` is {} from another channel's",
            clock::in_words(other.abs_diff(start))
        );
        return Err(span.problem(message, "make the two introductions as long as each other"));
    }
    if directives.once {
        return Err(span.problem(
            "this text says both `once` and `loop`",
            "remove one of them",
        ));
    }
    if start == end {
        return Err(span.problem(
            "nothing follows this `loop`",
            "put it before the part that repeats",
        ));
    }
    let mut notes = parts.iter().flat_map(|part| &part.notes);
    match notes.find(|note| {
        (note.start < start && start < note.start + note.length)
            || (note.start == start && note.slurred)
    }) {
        Some(note) => Err(note.span.problem(
            "this note is held across the loop point",
            "end it there, and strike it again",
        )),
        None => Ok(Some(start)),
    }
}

fn echo(directives: &Directives) -> Result<[u8; 2]> {
    let Some(echo) = directives.echo else {
        return Ok([0; 2]);
    };
    let ms = directives.tempo.frames(echo.delay as f64) / FRAMES_PER_SECOND * 1_000.0;
    let delay = libm::round(ms / f64::from(ECHO_DELAY_MS));
    if delay > 255.0 {
        let remedy = format!(
            "the console's longest is {} ms: use a shorter note",
            255 * ECHO_DELAY_MS
        );
        return Err(echo
            .span
            .problem(format!("this echo takes {ms:.0} ms"), remedy));
    }
    Ok([delay as u8, (echo.feedback_percent * 256 / 100) as u8])
}

fn short_channels(sheet: &Sheet, parts: &[Part], end: Pulses) -> Vec<Problem> {
    let bars = |length: Pulses| {
        libm::round(1_000.0 * length as f64 / sheet.directives.bar as f64) / 1_000.0
    };
    let short = sheet
        .channels
        .iter()
        .zip(parts)
        .filter(|(_, part)| part.length < end);
    short
        .map(|(channel, part)| {
            let message = format!(
                "`{}` has {} bars and the longest channel has {}",
                channel.name,
                bars(part.length),
                bars(end)
            );
            channel.span.problem(
                message,
                "make them even, with rests if it is meant to fall silent",
            )
        })
        .collect()
}

/// Each track comes with its written length in frames and its priority.
fn pack(header: Header, tracks: &[(Track, u32, u8)], samples: Vec<Vec<u8>>) -> Score {
    let table = (score::TRACKS + track::BYTES * tracks.len() as u32) as usize;
    let mut bytes = vec![0; table + 4 * samples.len()];
    let put = |bytes: &mut [u8], offset: u32, value: &[u8]| {
        bytes[offset as usize..][..value.len()].copy_from_slice(value);
    };
    put(&mut bytes, score::FRAMES, &header.frames.to_le_bytes());
    put(
        &mut bytes,
        score::LOOP_FRAME,
        &header.loop_frame.unwrap_or(NO_LOOP).to_le_bytes(),
    );
    put(&mut bytes, score::TRACK_COUNT, &[tracks.len() as u8]);
    put(&mut bytes, score::GAP, &[header.gap]);
    put(&mut bytes, score::ECHO_DELAY, &header.echo[..1]);
    put(&mut bytes, score::ECHO_FEEDBACK, &header.echo[1..]);
    for (index, (baked, written, priority)) in (0..).zip(tracks) {
        let (entry, start) = (score::TRACKS + index * track::BYTES, bytes.len() as u32);
        put(&mut bytes, entry + track::START, &start.to_le_bytes());
        put(
            &mut bytes,
            entry + track::LOOP,
            &(start + baked.loop_offset as u32).to_le_bytes(),
        );
        put(
            &mut bytes,
            entry + track::WRITTEN_FRAMES,
            &written.to_le_bytes(),
        );
        put(&mut bytes, entry + track::PRIORITY, &[*priority]);
        bytes.extend(&baked.commands);
    }
    let content = bytes.iter().chain(samples.iter().flatten());
    let rank = content.fold(0u32, |hash, &byte| {
        hash.wrapping_mul(31).wrapping_add(byte.into())
    });
    put(&mut bytes, score::RANK, &rank.to_le_bytes());
    Score {
        bytes,
        samples: (table..).step_by(4).zip(samples).collect(),
    }
}
