//! XM and MOD files, in the one form that is played.

use std::fmt::Display;

use xmrs::prelude::{CellNote, InstrumentType, LoopType};
use xmrs::tracker::import::amiga::{amiga_module::AmigaModule, amiga_sample::AmigaSample};
use xmrs::tracker::import::raw::{PatternSlot, RawModule, RawPcm};
use xmrs::tracker::import::xm::{
    xmheader::XmHeader, xminstrument::XmInstrument, xmpattern::XmPattern,
};

use crate::files::{FileError, refuse};
use crate::recording::Loop;

const MOST_BYTES: usize = 16 << 20;
const MOST_INSTRUMENTS: usize = 255;
const MOST_SAMPLES_EACH: usize = 96;
/// The value of the effect `8` that asks for it, where panning is halved.
pub const SURROUND: u8 = 0xa4;
const SAVE: &str = "save it again from the tracker, as XM or MOD";

#[derive(Default)]
pub struct Song {
    pub is_mod: bool,
    /// Whether it is a MOD that ProTracker itself could have made, and so has that one's quirks.
    pub is_protracker: bool,
    pub panning: Panning,
    /// Whether slides are even in pitch, rather than in the Amiga's periods.
    pub is_linear: bool,
    pub channels: usize,
    pub orders: Vec<u8>,
    pub restart: usize,
    /// Each one's cells, row by row.
    pub patterns: Vec<Vec<Cell>>,
    pub instruments: Vec<Instrument>,
    pub samples: Vec<Sample>,
    /// Ticks in a row, at first.
    pub speed: u32,
    pub tempo: u32,
}

/// What the effects `8` and `E8` mean, which in a MOD must be guessed from their values.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Panning {
    #[default]
    Whole,
    /// `880` is the far right.
    Halved,
    /// They are cues for a demo's pictures.
    Ignored,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub struct Cell {
    pub note: Note,
    /// From 1.
    pub instrument: u8,
    pub volume: u8,
    /// The digit or letter that a tracker shows.
    pub effect: u8,
    pub value: u8,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Note {
    #[default]
    None,
    /// In semitones from C-0.
    Play(u8),
    Off,
}

#[derive(Default)]
pub struct Instrument {
    /// The sample for each note.
    pub samples: Vec<Option<usize>>,
    pub volume: Envelope,
    pub pan: Envelope,
    /// The share of its volume that it loses in each tick, once it is let go.
    pub fade: f64,
    /// Its own vibrato's waveform, sweep, depth and rate.
    pub vibrato: [u8; 4],
}

/// It is off if it has no points.
#[derive(Default)]
pub struct Envelope {
    /// Each one's tick, and its level from 0 to 1.
    pub points: Vec<(u32, f64)>,
    /// The tick at which it waits while the note is held.
    pub sustain: Option<u32>,
    /// The ticks at which its loop starts and ends.
    pub repeat: Option<(u32, u32)>,
}

pub struct Sample {
    /// With any loop played out so that it goes forward and comes last.
    pub values: Vec<i16>,
    pub loop_start: Option<usize>,
    /// How many of the values the file has, before a loop that turns back.
    pub own_length: usize,
    pub volume: u8,
    /// A MOD's samples have none.
    pub pan: Option<u8>,
    pub transpose: i8,
    /// In 128ths of a semitone.
    pub finetune: i8,
}

impl Cell {
    fn of(slot: &PatternSlot) -> Cell {
        let letter = char::from_digit(slot.effect_type.into(), 36).unwrap_or('?');
        Cell {
            note: match slot.note {
                CellNote::Play(pitch) if pitch.value() < 96 => Note::Play(pitch.value()),
                CellNote::KeyOff => Note::Off,
                _ => Note::None,
            },
            instrument: slot.instrument.map_or(0, |number| number as u8 + 1),
            volume: slot.volume,
            effect: letter.to_ascii_uppercase() as u8,
            value: slot.effect_parameter,
        }
    }

    /// Its effect's name without its value, such as `9` or `E9`.
    pub fn effect_name(self) -> String {
        match self.effect {
            b'E' | b'X' => format!("{}{:X}", char::from(self.effect), self.value >> 4),
            effect => char::from(effect).into(),
        }
    }
}

impl Sample {
    fn new(
        read: &xmrs::prelude::Sample,
        pcm: RawPcm<'_>,
        loop_start: u32,
        loop_length: u32,
    ) -> Sample {
        let mut values: Vec<i16> = match pcm {
            RawPcm::Mono8(values) => values.iter().map(|&value| i16::from(value) << 8).collect(),
            RawPcm::Mono16(values) => values.to_vec(),
            _ => Vec::new(),
        };
        let (start, end) = (
            loop_start as usize,
            values.len().min(loop_start as usize + loop_length as usize),
        );
        let loops = read.loop_flag != LoopType::No && start < end;
        let own_length = if loops { end } else { values.len() };
        if loops {
            let bounces = read.loop_flag == LoopType::PingPong;
            values = Loop {
                start,
                end,
                bounces,
                times: 0,
            }
            .unroll(&values);
        }
        Sample {
            values,
            loop_start: loops.then_some(start),
            own_length,
            volume: read.volume.to_byte_64(),
            pan: None,
            transpose: read.relative_pitch,
            finetune: 0,
        }
    }
}

impl Envelope {
    /// `flags` says whether it is on, sustains and loops, and `marks` at which points.
    fn new(read: &xmrs::prelude::Envelope, flags: u8, marks: [u8; 3]) -> Envelope {
        let points = read.point.iter().filter(|_| flags & 1 != 0);
        let points: Vec<_> = points
            .map(|it| (it.frame as u32, f64::from(it.value.to_byte_64()) / 64.0))
            .collect();
        let [sustain, start, end] =
            marks.map(|mark| points.get(usize::from(mark)).map(|point| point.0));
        Envelope {
            sustain: sustain.filter(|_| flags & 2 != 0),
            repeat: start.zip(end).filter(|_| flags & 4 != 0),
            points,
        }
    }
}

fn damaged(error: impl Display) -> FileError {
    FileError {
        message: format!("this module is damaged or cut short ({error})"),
        remedy: SAVE.into(),
    }
}

/// A little-endian number, whose missing bytes are zero.
fn number(bytes: &[u8], offset: usize, width: usize) -> usize {
    let bytes = bytes.iter().skip(offset).take(width).rev();
    bytes.fold(0, |number, &byte| number << 8 | usize::from(byte))
}

impl Song {
    pub fn read(file: &[u8]) -> Result<Song, FileError> {
        if file.len() > MOST_BYTES {
            return refuse(
                "this module is over 16 MiB, which is all that a ROM holds",
                "shorten its samples",
            );
        } else if file.starts_with(b"Extended Module: ") {
            return Song::read_xm(file);
        } else if file.starts_with(b"IMPM") || file.get(44..48) == Some(b"SCRM") {
            return refuse(
                "this module is an IT or S3M file",
                "convert it to XM, as OpenMPT can",
            );
        }
        Song::read_mod(file)
    }

    fn read_mod(file: &[u8]) -> Result<Song, FileError> {
        let Ok(read) = AmigaModule::load(file) else {
            return refuse("this is not an XM or MOD file, or it is cut short", SAVE);
        };
        let count = read.raw_sample_count();
        let mut song = Song {
            is_mod: true,
            channels: read.raw_channel_count(),
            orders: read.raw_orders().to_vec(),
            restart: number(file, 21 + 30 * count, 1),
            patterns: read
                .raw_patterns()
                .map(|rows| rows.iter().flatten().map(Cell::of).collect())
                .collect(),
            speed: 6,
            tempo: 125,
            ..Song::default()
        };
        let headers =
            (0..count).map(|index| AmigaSample::load(&file[20 + 30 * index..]).map(|it| it.1));
        let headers = headers.collect::<Result<Vec<_>, _>>().map_err(damaged)?;
        let mut notes = song.patterns.iter().flatten().map(|cell| cell.note);
        song.is_protracker = matches!(file.get(1080..1084), Some(b"M.K." | b"M!K!" | b"PATT"))
            && notes.all(|it| !matches!(it, Note::Play(..36 | 72..)))
            && (headers.iter()).all(|it| it.length_div2 == 0 || it.repeat_length_div2 > 0);
        song.panning = song.guess_panning();
        // Scream Tracker and NoiseTracker leave these where the restart goes.
        let is_screamed = song.restart == 0x7f;
        if is_screamed || (song.restart, song.channels) == (0x78, 4) {
            song.restart = 0;
        }
        for (index, header) in headers.iter().enumerate() {
            let pcm = read.raw_sample(index).map_or(RawPcm::Empty, |it| it.pcm);
            // Many trackers drop a last word or two.
            if pcm.len() + 4 < 2 * usize::from(header.length_div2) {
                return Err(damaged(format_args!("in sample {}", index + 1)));
            }
            let (mut start, length) = (
                2 * u32::from(header.repeat_offset_div2),
                2 * u32::from(header.repeat_length_div2),
            );
            // The first trackers counted a loop's start in bytes.
            if count == 15
                || (start + length > pcm.len() as u32 && start / 2 + length <= pcm.len() as u32)
            {
                start /= 2;
            }
            let mut about = header.to_sample();
            about.loop_flag = if length > 2 {
                LoopType::Forward
            } else {
                LoopType::No
            };
            let mut sample = Sample::new(&about, pcm, start, length);
            // An Amiga plays all of a sample before a loop that begins at its start.
            if sample.loop_start == Some(0) && song.panning == Panning::Ignored && !is_screamed {
                about.loop_flag = LoopType::No;
                let repeated = sample.values;
                sample = Sample::new(&about, pcm, 0, 0);
                sample.loop_start = Some(sample.own_length);
                sample.values.extend(repeated);
            }
            let finetune = (header.finetune << 4) as i8;
            song.samples.push(Sample { finetune, ..sample });
            song.instruments.push(Instrument {
                samples: vec![Some(index); 96],
                ..Instrument::default()
            });
        }
        Ok(song)
    }

    /// By OpenMPT's rules.
    fn guess_panning(&self) -> Panning {
        let values = |effect: u8| {
            let cells = self.patterns.iter().flatten();
            cells
                .filter(move |it| it.effect == effect)
                .map(|it| it.value)
        };
        let coarse = values(b'E').filter(|it| it >> 4 == 8).map(|it| it << 4);
        if values(b'8').chain(coarse).all(|it| it < 0x30) {
            return match self.is_protracker {
                true => Panning::Ignored,
                false => Panning::Whole,
            };
        }
        let is_low = |value: u8| value < 0x90 || value == SURROUND;
        match values(b'8').any(|it| it < 0x80) && values(b'8').all(is_low) {
            true => Panning::Halved,
            false => Panning::Whole,
        }
    }

    /// Goes through the file a part at a time, since the crate's whole module is not laid out as a
    /// tracker plays it, and rounds some figures.
    fn read_xm(file: &[u8]) -> Result<Song, FileError> {
        let (mut rest, _, orders) = XmHeader::load(file).map_err(damaged)?;
        let [
            version,
            restart,
            channels,
            patterns,
            instruments,
            flags,
            speed,
            tempo,
        ] = [58, 66, 68, 70, 72, 74, 76, 78].map(|at| number(file, at, 2));
        if version < 0x104 {
            return refuse("this XM is from before FastTracker 2.0's last format", SAVE);
        } else if instruments > MOST_INSTRUMENTS {
            return refuse(
                format!("this module has over {MOST_INSTRUMENTS} instruments"),
                "remove some",
            );
        }
        let mut song = Song {
            is_linear: flags & 1 != 0,
            channels,
            orders,
            restart,
            speed: if speed == 0 { 6 } else { speed as u32 },
            tempo: if tempo == 0 {
                125
            } else {
                tempo.clamp(32, 1000) as u32
            },
            ..Song::default()
        };
        for _ in 0..patterns {
            let rows = match number(rest, 5, 2) {
                0 => 64,
                rows => rows.min(1024),
            };
            let (after, pattern) = XmPattern::load(rest, channels as u16).map_err(damaged)?;
            let mut cells: Vec<Cell> = pattern
                .pattern
                .iter()
                .take(rows)
                .flatten()
                .map(Cell::of)
                .collect();
            cells.resize(rows * channels, Cell::default());
            song.patterns.push(cells);
            rest = after;
        }
        for count in 1..=instruments {
            rest = song.read_instrument(rest).map_err(|error| FileError {
                message: format!("in instrument {count}, {}", error.message),
                ..error
            })?;
        }
        Ok(song)
    }

    /// Gives what follows the instrument.
    fn read_instrument<'a>(&mut self, bytes: &'a [u8]) -> Result<&'a [u8], FileError> {
        const SAMPLE_HEADER: usize = 40;
        const STEREO: u8 = 0x20;
        const PACKED: u8 = 0xad;
        let cut_short = || damaged("in its samples");
        let (header, after) = bytes
            .split_at_checked(number(bytes, 0, 4).max(4))
            .ok_or_else(cut_short)?;
        let count = number(header, 27, 2);
        if count > MOST_SAMPLES_EACH {
            return Err(damaged(format_args!("it has {count} samples")));
        }
        let (sample_headers, data) = after
            .split_at_checked(count * SAMPLE_HEADER)
            .ok_or_else(cut_short)?;
        let sample_headers = sample_headers.as_chunks::<SAMPLE_HEADER>().0;
        if sample_headers
            .iter()
            .any(|it| it[14] & STEREO != 0 || it[17] == PACKED)
        {
            return refuse(
                "a sample is in stereo or compressed, and a voice plays plain mono",
                "convert it in the tracker",
            );
        } else if sample_headers
            .iter()
            .map(|it| number(it, 0, 4) as u64)
            .sum::<u64>()
            > data.len() as u64
        {
            return Err(cut_short());
        }
        let (rest, read) = XmInstrument::load(bytes).map_err(damaged)?;
        let InstrumentType::Default(read) = read.to_instrument().instr_type else {
            self.instruments.push(Instrument::default());
            return Ok(rest);
        };
        let first = self.samples.len();
        for (sample, header) in read.sample.iter().flatten().zip(sample_headers) {
            let pcm = sample.data.as_ref().map_or(RawPcm::Empty, RawPcm::from);
            let (finetune, pan) = (header[13] as i8, Some(header[15]));
            self.samples.push(Sample {
                finetune,
                pan,
                ..Sample::new(sample, pcm, sample.loop_start, sample.loop_length)
            });
        }
        let byte = |at: usize| number(header, at, 1) as u8;
        self.instruments.push(Instrument {
            samples: read
                .keyboard
                .sample_for_pitch
                .iter()
                .map(|own| own.map(|own| first + own))
                .collect(),
            volume: Envelope::new(
                &read.voice.volume_envelope,
                byte(233),
                [227, 228, 229].map(byte),
            ),
            pan: Envelope::new(
                &read.voice.pan_envelope,
                byte(234),
                [230, 231, 232].map(byte),
            ),
            vibrato: [235, 236, 237, 238].map(byte),
            fade: number(header, 239, 2) as f64 / 32_768.0,
        });
        Ok(rest)
    }

    /// The first place in the order, from this one on, whose pattern is in the file.
    pub fn order_from(&self, first: usize) -> Option<usize> {
        let cells = |order: usize| self.patterns.get(usize::from(self.orders[order]));
        (first..self.orders.len()).find(|&order| cells(order).is_some_and(|it| !it.is_empty()))
    }

    fn cells(&self, order: usize) -> &[Cell] {
        &self.patterns[usize::from(self.orders[order])]
    }

    pub fn rows(&self, order: usize) -> usize {
        self.cells(order).len() / self.channels
    }

    /// The samples a second of a C-4. A European Amiga's clock is a little slower than FastTracker's.
    pub fn rate(&self) -> u32 {
        if self.is_mod { 8287 } else { 8363 }
    }

    pub fn cell(&self, order: usize, row: usize, channel: usize) -> Cell {
        self.cells(order)
            .get(row * self.channels + channel)
            .copied()
            .unwrap_or_default()
    }
}
