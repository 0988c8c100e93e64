//! Trackers' modules, baked to the console's scores.
//!
//! `song` reads the file, `rows` follows its jumps and tempos, and `channel` plays its effects. Here
//! each channel's ticks become one voice's registers in every frame.

mod channel;
mod rows;
mod song;

use vblank_rom::memory::ROM;
use vblank_rom::sound::{
    FRAME_SAMPLES, FRAME_TICKS, HIGHEST_NOTE, MIDDLE_C, SAMPLE_RATE, SEMITONE, VOICES, Voice, key,
    wave,
};

use super::{FileError, ModuleOptions, refuse};
use crate::{Recording, Score, bake};
use channel::{Channel, Sounding};
use rows::Row;
use song::{Cell, Note, Panning, SURROUND, Song};

const FRAME: u64 = FRAME_SAMPLES as u64;
const MOST_SAMPLES: usize = 256;
/// How often a loop may be played before it comes round the same each time.
const MOST_PASSES: usize = 4;
/// In all channels and all passes of a loop, since they are in memory together.
const MOST_TICKS: usize = 3 << 20;

/// A channel's tick, at a time in samples of the console's.
type Tick<'a> = (u64, Sounding, &'a Row);

/// Each voiced channel's ticks, and the times at which they end and loop.
type Performance<'a> = (Vec<Vec<Tick<'a>>>, u64, Option<u64>);

pub fn read(file: &[u8], options: &ModuleOptions) -> Result<Score, FileError> {
    let mut song = Song::read(file)?;
    leave_out(&mut song, options)?;
    let percent = options.volume_percent.unwrap_or(100);
    if !(1..=100).contains(&percent) {
        return refuse(
            format!("a module's volume cannot be {percent}"),
            "give a percentage from 1 to 100",
        );
    }
    let (rows, again) = rows::play_order(&song, options.once)?;
    let voiced = voiced_channels(&song, &rows, options)?;

    let (parts, end, loop_start) = perform(&song, &rows, again, &voiced)?;
    let loop_frame = loop_start.map(|start| (start / FRAME) as u32);
    let frames = loop_frame.unwrap_or(0)
        + ((end - loop_start.unwrap_or(0) + FRAME / 2) / FRAME).max(1) as u32;
    let mut baker = Baker {
        song: &song,
        // Channels seldom peak together.
        gain: f64::from(percent) / 100.0 / (voiced.len().max(2) as f64).sqrt(),
        used: Vec::new(),
        samples: Vec::new(),
    };
    let mut tracks = Vec::new();
    for (ticks, number) in parts.iter().zip(voiced) {
        tracks.push(bake::encode(
            &baker.bake(ticks, frames, number)?,
            loop_frame,
        ));
    }
    Ok(Score::of_tracks(tracks, frames, loop_frame, baker.samples))
}

fn leave_out(song: &mut Song, options: &ModuleOptions) -> Result<(), FileError> {
    if let Some(number) =
        (options.without_channels.iter()).find(|&number| !(1..=song.channels).contains(number))
    {
        return refuse(
            format!("this module has no channel {number}"),
            format!("name one from 1 to {}", song.channels),
        );
    }
    for name in &options.without_effects {
        let mut cells = song.patterns.iter_mut().flatten();
        let is_named = |cell: &&mut Cell| {
            name.as_bytes()
                .first()
                .is_some_and(|it| it.eq_ignore_ascii_case(&cell.effect))
                && cell.effect_name().eq_ignore_ascii_case(name)
        };
        if cells
            .by_ref()
            .filter(is_named)
            .map(|cell| (cell.effect, cell.value) = (b'0', 0))
            .count()
            == 0
        {
            return refuse(
                format!("this module has no effect {name}"),
                "name one as a tracker shows it, without its value: 9, E0 or Z",
            );
        }
    }
    Ok(())
}

/// Where a row is, as a tracker shows it.
fn place(song: &Song, row: Row, channel: usize) -> String {
    format!(
        "pattern {}, row {}, channel {}",
        song.orders[row.order],
        row.number,
        channel + 1
    )
}

/// The channels that need voices. Refuses what the console cannot play.
fn voiced_channels(
    song: &Song,
    rows: &[Row],
    options: &ModuleOptions,
) -> Result<Vec<usize>, FileError> {
    let mut counts = Vec::new();
    for channel in (0..song.channels).filter(|it| !options.without_channels.contains(&(it + 1))) {
        let mut notes = 0;
        for &row in rows {
            let cell = song.cell(row.order, row.number, channel);
            notes += usize::from(matches!(cell.note, Note::Play(_)));
            let what = match (cell.effect, cell.value) {
                (b'E', 0x00) if song.is_mod => "turns on the Amiga's filter",
                (b'8', SURROUND) if song.panning == Panning::Halved => "asks for surround sound",
                (b'E', 0xf1..) => "rewrites a sample or picks a macro",
                (0 | b'0'..=b'9' | b'A'..=b'H' | b'K' | b'L' | b'P' | b'R' | b'T', _)
                | (b'X', 0x10..0x30) => continue,
                _ => "is not one of FastTracker's",
            };
            let name = cell.effect_name();
            return refuse(
                format!(
                    "at {}, the effect {name} {what}, and the console cannot play it",
                    place(song, row, channel)
                ),
                format!("remove it, or leave it out with `.without_effect(\"{name}\")`"),
            );
        }
        counts.extend((notes > 0).then_some((notes, channel)));
    }
    let voiced: Vec<usize> = counts.iter().map(|&(_, channel)| channel).collect();
    if voiced.is_empty() {
        return refuse("this module has no notes to play", "add some");
    }
    if voiced.len() > VOICES {
        counts.sort_unstable();
        let mut spare: Vec<usize> = counts[..voiced.len() - VOICES]
            .iter()
            .map(|it| it.1 + 1)
            .collect();
        spare.sort_unstable();
        return refuse(
            format!(
                "this module has notes in {} channels, and the console has {VOICES} voices",
                voiced.len()
            ),
            format!(
                "merge some, or leave out those with the fewest notes with `.without_channels(&{spare:?})`"
            ),
        );
    }
    Ok(voiced)
}

/// All channels are played, since any can change the song's volume.
///
/// A score's loop is the same each time, and a song's need not be: volumes and held notes carry over.
/// So the loop is played until it settles, and the score's starts after the last tick that changed.
fn perform<'a>(
    song: &Song,
    rows: &'a [Row],
    again: Option<usize>,
    voiced: &[usize],
) -> Result<Performance<'a>, FileError> {
    let mut channels: Vec<_> = (0..song.channels)
        .map(|number| Channel::new(song, number))
        .collect();
    let mut song_volume = 64;
    let mut play = |rows: &'a [Row], later: u64| {
        let mut parts: Vec<Vec<Tick<'a>>> =
            (voiced.iter().map(|_| Vec::with_capacity(ticks_in(rows)))).collect();
        for row in rows {
            for tick in 0..row.speed * row.passes {
                let time = row.time_of(tick) + later;
                for (number, channel) in channels.iter_mut().enumerate() {
                    let cell = song.cell(row.order, row.number, number);
                    let part = voiced.binary_search(&number);
                    if part.is_ok() || matches!(cell.effect, b'G' | b'H') {
                        let sounding = channel.tick(cell, *row, tick, &mut song_volume);
                        part.iter()
                            .for_each(|&part| parts[part].push((time, sounding, row)));
                    }
                }
                for (_, sounding, _) in parts.iter_mut().filter_map(|part| part.last_mut()) {
                    sounding.volume *= f64::from(song_volume) / 64.0;
                    sounding.plain[1] *= song_volume as f32;
                }
            }
        }
        parts
    };
    let (mut parts, end) = (play(rows, 0), rows[rows.len() - 1].end());
    let Some(again) = again else {
        return Ok((parts, end, None));
    };
    let length = end - rows[again].start;
    let count = ticks_in(&rows[again..]);
    for pass in 1.. {
        if (parts[0].len() + count) * parts.len() > MOST_TICKS {
            return refuse(
                format!(
                    "this module takes over {MOST_TICKS} ticks, in all its channels, to follow round its loop"
                ),
                "shorten it, or leave the loop out with `.once()`",
            );
        }
        let next = play(&rows[again..], pass as u64 * length);
        let is_settled = pass > 1
            && parts.iter().zip(&next).all(|(part, next)| {
                let mut pairs = part[part.len() - count..].iter().zip(next);
                pairs.all(|(old, new)| old.1.is_like(&new.1) || old.1.sounds_as(&new.1))
            });
        if is_settled {
            break;
        } else if pass == MOST_PASSES {
            return refuse(
                "this module's pitches, volumes or pans go on changing each time that it loops",
                "set them where the loop starts, or leave the loop out with `.once()`",
            );
        }
        for (part, next) in parts.iter_mut().zip(next) {
            part.reserve_exact(count);
            part.extend(next);
        }
    }
    // Before its first note a voice is silent whatever its registers hold, so they can hold what
    // the song's last note needs to ring on when it loops.
    for part in &mut parts {
        let silent = part.iter().take_while(|tick| !tick.1.is_struck).count();
        for at in 0..silent.min(part.len() - count) {
            part[at].1 = Sounding {
                is_struck: false,
                ..part[at + count].1
            };
        }
    }
    let first = parts[0].partition_point(|tick| tick.0 < rows[again].start);
    let changes = |&at: &usize| (parts.iter()).any(|it| !it[at].1.sounds_as(&it[at + count].1));
    let changed = (first..parts[0].len() - count).rfind(changes);
    let first = changed.map_or(first, |at| at + 1);
    let start = parts[0][first].0;
    let copies = copies_for(length);
    for part in &mut parts {
        part.truncate(first + count);
        for at in first..first + count * (copies as usize - 1) {
            let (time, sounding, row) = part[at];
            part.push((time + length, sounding, row));
        }
    }
    Ok((parts, start + copies * length, Some(start)))
}

fn ticks_in(rows: &[Row]) -> usize {
    rows.iter()
        .map(|row| (row.speed * row.passes) as usize)
        .sum()
}

/// How many passes of a song's loop make the score's. That is a whole number of frames, and is to
/// gain or lose no more than one a minute, as any loop of half a minute does.
fn copies_for(length: u64) -> u64 {
    let keeps_time = |whole: u64| {
        let over = whole % FRAME;
        over.min(FRAME - over) * 60 * u64::from(SAMPLE_RATE) <= whole * FRAME
    };
    let mut copies = 1;
    while !keeps_time(copies * length) {
        copies += 1;
    }
    copies
}

struct Baker<'a> {
    song: &'a Song,
    gain: f64,
    /// The song's sample and the offset that each of the score's samples is.
    used: Vec<(usize, usize)>,
    samples: Vec<Vec<u8>>,
}

impl Baker<'_> {
    /// A voice changes once a frame, so where ticks are shorter, one that starts a note comes first.
    fn bake(
        &mut self,
        ticks: &[Tick<'_>],
        frames: u32,
        channel: usize,
    ) -> Result<Vec<Option<Voice>>, FileError> {
        let frame_of = |tick: &Tick<'_>| (tick.0 / FRAME).min(u64::from(frames - 1));
        let mut voices = vec![None; frames as usize];
        for ticks in ticks.chunk_by(|a, b| frame_of(a) == frame_of(b)) {
            let mut struck = ticks.iter().filter(|tick| tick.1.is_struck);
            let tick = struck.next().unwrap_or(&ticks[ticks.len() - 1]);
            let frame = frame_of(tick);
            if let Some(&(_, _, &row)) = struck.next().filter(|next| next.0 / FRAME == frame) {
                let cell = self.song.cell(row.order, row.number, channel);
                let call = match (cell.effect, cell.value >> 4) {
                    (b'R', _) | (b'E', 9 | 0xd) => {
                        format!(".without_effect(\"{}\")", cell.effect_name())
                    }
                    _ => format!(".without_channels(&[{}])", channel + 1),
                };
                return refuse(
                    format!(
                        "at {}, two notes start in one frame, and a voice starts one",
                        place(self.song, row, channel)
                    ),
                    format!("slow them down, or leave them out with `{call}`"),
                );
            }
            let delay =
                ((tick.0 - frame * FRAME) * FRAME_TICKS as u64 / FRAME).min(FRAME_TICKS as u64 - 1);
            let voice = self.registers(tick.1)?;
            let last = voices[..frame as usize]
                .iter()
                .rev()
                .take(8)
                .flatten()
                .next();
            let is_same = last.is_some_and(|last: &Voice| last.served() == voice);
            voices[frame as usize] = Some(Voice {
                delay: if is_same { 0 } else { delay as u8 },
                ..voice
            });
        }
        // The loop may start in a frame that has no tick.
        for frame in 1..voices.len() {
            voices[frame] = voices[frame].or(voices[frame - 1].map(Voice::served));
        }
        Ok(voices)
    }

    fn registers(&mut self, sounding: Sounding) -> Result<Voice, FileError> {
        let key = if sounding.is_struck { key::STRIKE } else { 0 };
        let Some(sample) = sounding.sample.map_or(Ok(None), |it| self.sample(it))? else {
            return Ok(Voice {
                key,
                ..Voice::default()
            });
        };
        let note = (f64::from(MIDDLE_C) + sounding.semitones).clamp(0.0, HIGHEST_NOTE.into());
        // Between its ears a MOD keeps the sum of the levels, and an XM the sum of their powers. A
        // voice keeps the nearer ear's level.
        let [near, far] = [1.0, -1.0].map(|side| 1.0 + side * sounding.pan.abs().min(1.0));
        let [near, far] = [near, far].map(|share| {
            if self.song.is_mod {
                share / 1.5
            } else {
                share.sqrt()
            }
        });
        Ok(Voice {
            wave: wave::SAMPLE,
            pitch: libm::round(note * f64::from(SEMITONE)) as u16,
            volume: libm::round(255.0 * sounding.volume * near * self.gain) as u8,
            pan: libm::round((127.0 * (1.0 - far / near)).copysign(sounding.pan)) as i8,
            sustain: u8::MAX,
            key,
            sample,
            ..Voice::default()
        })
    }

    /// The score's number, from 1, for a sample of the song's from an offset, unless that is silent.
    /// A voice starts at the start, so each offset needs a copy.
    fn sample(&mut self, (index, offset): (usize, usize)) -> Result<Option<u32>, FileError> {
        let sample = &self.song.samples[index];
        let offset = match sample.loop_start {
            _ if offset < sample.own_length => offset,
            Some(start) if self.song.is_mod => start,
            _ => return Ok(None),
        };
        if let Some(known) = self.used.iter().position(|&it| it == (index, offset)) {
            return Ok(Some(known as u32 + 1));
        }
        let (mut values, mut loop_start) = (sample.values[offset..].to_vec(), None);
        if let Some(start) = sample.loop_start {
            values.extend(&sample.values[start..offset.max(start)]);
            loop_start = Some(start.saturating_sub(offset));
        }
        self.used.push((index, offset));
        self.samples
            .push(Recording::exact(values, self.song.rate(), loop_start).to_bytes());
        if self.samples.len() > MOST_SAMPLES
            || self.samples.iter().map(Vec::len).sum::<usize>() > ROM.size as usize
        {
            let remedy = match self.used.iter().any(|it| it.1 > 0) {
                true => {
                    "each offset into one needs a copy, so use fewer, or leave them out with `.without_effect(\"9\")`"
                }
                false => "use fewer or shorter ones",
            };
            return refuse(
                format!(
                    "this module's samples are more than the {MOST_SAMPLES} that a score holds, or larger than a ROM"
                ),
                remedy,
            );
        }
        Ok(Some(self.samples.len() as u32))
    }
}
