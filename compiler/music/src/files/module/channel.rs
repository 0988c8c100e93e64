//! One channel of a tracker, tick by tick, as FastTracker 2 and ProTracker play it.

use std::f64::consts::TAU;

use vblank_rom::sound::SAMPLE_RATE;

use super::rows::Row;
use super::song::{Cell, Envelope, Instrument, Note, Panning, Song};

/// The note at which a sample plays at its own rate.
const C4: f64 = 48.0;
/// Its periods. These are four times as fine as the Amiga's.
const LINEAR_C4: f64 = 4608.0;
const AMIGA_C4: f64 = 1712.0;
const LOUDEST: i32 = 64;

/// What a channel plays in one tick.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Sounding {
    /// The song's sample, and how far into it the note started.
    pub sample: Option<(usize, usize)>,
    /// Whether the note starts now.
    pub is_struck: bool,
    /// Above the sample's own rate.
    pub semitones: f64,
    /// From 0 to 1.
    pub volume: f64,
    /// From -1 to 1.
    pub pan: f64,
    /// Its period, volume and pan without envelopes, vibrato and tremolo.
    pub plain: [f32; 3],
}

impl Sounding {
    /// Whether the two differ at most in how far their envelopes and vibratos have got.
    pub fn is_like(&self, other: &Sounding) -> bool {
        (self.sample, self.is_struck, self.plain) == (other.sample, other.is_struck, other.plain)
    }

    pub fn sounds_as(&self, other: &Sounding) -> bool {
        let is_silent = |it: &Sounding| it.volume == 0.0 && !it.is_struck;
        self == other || is_silent(self) && is_silent(other)
    }
}

/// A vibrato or a tremolo.
#[derive(Clone, Copy, Default)]
struct Wobble {
    speed: u8,
    depth: u8,
    /// In 64ths of a cycle.
    phase: u8,
    /// Its shape, and in bit 2, whether it runs on through a new note.
    waveform: u8,
}

impl Wobble {
    fn set(&mut self, value: u8) {
        remember(&mut self.speed, value >> 4);
        remember(&mut self.depth, value & 15);
    }

    fn restart(&mut self) {
        if self.waveform & 4 == 0 {
            self.phase = 0;
        }
    }

    /// Its depth times a wave from -1 to 1.
    fn now(&self) -> f64 {
        let turn = f64::from(self.phase) / 64.0;
        let wave = match self.waveform & 3 {
            0 => libm::sin(turn * TAU),
            1 => 2.0 * (turn - libm::round(turn)),
            _ => 1.0 - 2.0 * libm::round(turn),
        };
        wave * f64::from(self.depth)
    }

    /// That, after which it moves on by a tick.
    fn next(&mut self) -> f64 {
        let now = self.now();
        self.phase = (self.phase + self.speed) % 64;
        now
    }
}

/// An effect whose value is 0 takes the last that it had.
fn remember(last: &mut u8, value: u8) -> u8 {
    if value != 0 {
        *last = value;
    }
    *last
}

/// Up by the high digit, or else down by the low one.
fn slide(value: u8) -> i32 {
    match value >> 4 {
        0 => -i32::from(value),
        up => up.into(),
    }
}

#[derive(Clone)]
pub struct Channel<'a> {
    song: &'a Song,
    /// The last that the pattern named, from 1.
    named: u8,
    instrument: Option<&'a Instrument>,
    sample: Option<(usize, usize)>,
    /// How far it has played a MOD's sample, until that ends.
    position: Option<f64>,
    /// The last that it struck.
    note: Option<u8>,
    is_struck: bool,
    finetune: i8,
    period: f64,
    /// Where a slide to a note is going.
    target: Option<f64>,
    glide: u8,
    glides_by_semitones: bool,
    volume: i32,
    pan: i32,
    is_held: bool,
    fade: f64,
    /// In ticks: how far the volume and pan envelopes have got, and the instrument's vibrato.
    ages: [u32; 3],
    vibrato: Wobble,
    tremolo: Wobble,
    /// What those add now.
    bend: f64,
    swell: f64,
    /// The ticks of a tremor, or since a retrigger.
    count: u8,
    is_muted: bool,
    /// The last value of each effect, by its letter, or by its first digit for `E` and `X`.
    memory: [u8; 128],
}

impl<'a> Channel<'a> {
    pub fn new(song: &'a Song, number: usize) -> Channel<'a> {
        Channel {
            song,
            named: 0,
            instrument: None,
            sample: None,
            position: None,
            note: None,
            is_struck: false,
            finetune: 0,
            period: AMIGA_C4,
            target: None,
            glide: 0,
            glides_by_semitones: false,
            volume: 0,
            // The Amiga's channels are left, right, right, left. Players bring them halfway in.
            pan: if song.is_mod {
                [64, 192, 192, 64][number % 4]
            } else {
                128
            },
            is_held: false,
            fade: 1.0,
            ages: [0; 3],
            vibrato: Wobble::default(),
            tremolo: Wobble::default(),
            bend: 0.0,
            swell: 0.0,
            count: 0,
            is_muted: false,
            memory: [0; 128],
        }
    }

    /// Plays one of a row's ticks.
    pub fn tick(&mut self, cell: Cell, row: Row, tick: u32, song_volume: &mut i32) -> Sounding {
        let length = row.time_of(tick + 1) - row.time_of(tick);
        // A row that is delayed is played again, without its notes.
        let (speed, again, tick) = (row.speed, tick >= row.speed, tick % row.speed);
        self.is_struck = false;
        let delay = match (cell.effect, cell.value) {
            (b'E', 0xd0..=0xdf) => u32::from(cell.value & 15),
            _ => 0,
        };
        if tick == 0 {
            (self.bend, self.swell) = (0.0, 0.0);
        }
        if tick == 0 && delay > 0 && self.song.is_mod && !again {
            // Only the note waits.
            self.start_row(Cell {
                note: Note::None,
                ..cell
            });
        }
        if tick == delay && !again {
            match delay > 0 && !self.song.is_mod {
                true => self.start_late(cell),
                false => self.start_row(cell),
            }
        }
        let is_first = tick == 0 && !again;
        self.volume_column(cell.volume, tick == delay && !again, is_first);
        if is_first || (tick == 0 && self.song.is_mod && cell.effect == b'E') {
            self.first_tick(cell, song_volume);
        }
        if !is_first {
            self.later_tick(cell, song_volume);
        } else if !self.song.is_mod {
            // Only ProTracker leaves vibrato and tremolo out of a row's first tick.
            if matches!(cell.effect, b'4' | b'6') || cell.volume >> 4 == 0xb {
                self.bend = 8.0 * self.vibrato.now();
            }
            if cell.effect == b'7' {
                self.swell = 4.0 * self.tremolo.now();
            }
        }
        self.any_tick(cell, tick, is_first);
        self.volume = self.volume.clamp(0, LOUDEST);
        self.pan = self.pan.clamp(0, 255);
        if matches!(
            (cell.effect, cell.value >> 4),
            (b'1' | b'2', _) | (b'E' | b'X', 1 | 2)
        ) {
            // ProTracker's slides stop at the ends of its three octaves.
            self.period = match self.song.is_protracker {
                true => self.period.clamp(452.0, 3424.0),
                false => self.period.clamp(1.0, 32_000.0),
            };
        }
        *song_volume = (*song_volume).clamp(0, LOUDEST);

        // FastTracker counts a row's ticks down.
        let step = if self.song.is_mod || tick == 0 {
            tick
        } else {
            speed - tick
        };
        let arpeggio = match (cell.effect, step % 3) {
            (b'0', 1) => cell.value >> 4,
            (b'0', 2) => cell.value & 15,
            _ => 0,
        };
        let is_stepped = self.glides_by_semitones && matches!(cell.effect, b'3' | b'5');
        let mut sounding = self.sound(arpeggio.into(), is_stepped);
        if self.song.is_mod {
            let rate = f64::from(self.song.rate()) * libm::exp2(sounding.semitones / 12.0);
            self.play_on(rate * length as f64 / f64::from(SAMPLE_RATE));
            (sounding.sample, sounding.is_struck) = (self.sample, self.is_struck);
        }
        sounding
    }

    /// Follows a MOD's sample through `count` of its values. Where it or its loop ends, ProTracker goes
    /// on with the loop of the instrument that was last named, which a voice does at the nearest tick.
    fn play_on(&mut self, count: f64) {
        let Some((index, offset)) = self.sample else {
            self.position = None;
            return;
        };
        let (song, sample) = (self.song, &self.song.samples[index]);
        if self.is_struck {
            let start = Some(offset).filter(|&it| it < sample.own_length);
            self.position = start.or(sample.loop_start).map(|it| it as f64);
        }
        let Some(mut position) = self.position else {
            return;
        };
        let named = usize::from(self.named).wrapping_sub(1);
        let next = (song.samples.get(named)).filter(|_| song.is_protracker && named != index);
        let end = match position < sample.own_length as f64 {
            true => sample.own_length as f64,
            false => sample.values.len() as f64,
        };
        self.position = match (next, sample.loop_start) {
            (Some(next), _) if position + count / 2.0 >= end - 1.0 => {
                (self.sample, self.is_struck) = (Some((named, next.own_length)), true);
                return self.play_on(count);
            }
            (Some(_), _) => Some((position + count).min(end - 1.0)),
            _ if position + count < end => Some(position + count),
            (None, Some(start)) => {
                position += count - start as f64;
                Some(start as f64 + position % (sample.values.len() - start) as f64)
            }
            (None, None) => None,
        };
    }

    /// In FastTracker a delay strikes a note even where there is none, or only one to slide to.
    fn start_late(&mut self, cell: Cell) {
        let note = match (cell.note, self.note) {
            (Note::None, Some(last)) => Note::Play(last),
            _ => cell.note,
        };
        self.start_row(Cell {
            note,
            volume: 0,
            ..cell
        });
        if note != Note::Off {
            self.hold();
        }
    }

    fn period_of(&self, note: u8) -> f64 {
        let transpose = self
            .sample
            .map_or(0, |(sample, _)| self.song.samples[sample].transpose);
        let semitones =
            f64::from(note) + f64::from(transpose) + f64::from(self.finetune) / 128.0 - C4;
        match self.song.is_linear {
            true => LINEAR_C4 - 64.0 * semitones,
            false => AMIGA_C4 * libm::exp2(-semitones / 12.0),
        }
    }

    fn start_row(&mut self, cell: Cell) {
        let song = self.song;
        remember(&mut self.named, cell.instrument);
        let named = song
            .instruments
            .get(usize::from(self.named).wrapping_sub(1));
        let sample_for = |note: u8| named.and_then(|it| *it.samples.get(usize::from(note))?);
        let glides = matches!(cell.effect, b'3' | b'5') || cell.volume >> 4 == 0xf;
        match cell.note {
            // In a MOD, a slide to a note starts the sample if none is playing.
            Note::Play(note) if glides && (self.position.is_some() || !song.is_mod) => {
                if let Some(sample) = sample_for(note).filter(|_| song.is_protracker) {
                    self.finetune = song.samples[sample].finetune;
                }
                self.target = Some(self.period_of(note));
            }
            Note::Play(note) => {
                let offset = if cell.effect == b'9' {
                    remember(&mut self.memory[usize::from(b'9')], cell.value)
                } else {
                    0
                };
                self.instrument = named;
                self.sample = sample_for(note).map(|sample| (sample, usize::from(offset) << 8));
                self.finetune = match (cell.effect, cell.value) {
                    (b'E', 0x50..=0x5f) if song.is_mod => (cell.value << 4) as i8,
                    (b'E', 0x50..=0x5f) => (cell.value << 4 ^ 0x80) as i8,
                    _ => self
                        .sample
                        .map_or(0, |(sample, _)| song.samples[sample].finetune),
                };
                if glides {
                    self.target = Some(self.period_of(note));
                }
                if !glides || self.note.is_none() {
                    self.period = self.period_of(note);
                }
                (self.note, self.is_struck, self.bend) = (Some(note), true, 0.0);
                self.vibrato.restart();
                self.tremolo.restart();
            }
            Note::Off => self.let_go(),
            Note::None => {}
        }
        if cell.instrument != 0 {
            let sample = if song.is_mod {
                sample_for(0)
            } else {
                self.sample.map(|it| it.0)
            };
            if let Some(sample) = sample
                .map(|it| &song.samples[it])
                .filter(|_| cell.note != Note::Off || self.has_envelope())
            {
                self.volume = sample.volume.into();
                self.pan = sample.pan.map_or(self.pan, i32::from);
            }
            if cell.note != Note::Off {
                self.hold();
            }
        }
    }

    fn has_envelope(&self) -> bool {
        self.instrument
            .is_some_and(|it| !it.volume.points.is_empty())
    }

    fn hold(&mut self) {
        (
            self.is_held,
            self.fade,
            self.ages,
            self.count,
            self.is_muted,
        ) = (true, 1.0, [0; 3], 0, false);
    }

    fn let_go(&mut self) {
        self.is_held = false;
        if !self.has_envelope() {
            self.volume = 0;
        }
    }

    fn strike_again(&mut self) {
        self.sample = self.sample.map(|(sample, _)| (sample, 0));
        self.is_struck = true;
    }

    fn volume_column(&mut self, byte: u8, starts: bool, is_first: bool) {
        let (low, amount) = (byte & 15, i32::from(byte & 15));
        match byte >> 4 {
            1..=5 if starts && byte <= 0x50 => {
                (self.volume, self.is_muted) = (i32::from(byte - 0x10), false)
            }
            6 if !is_first => self.volume -= amount,
            7 if !is_first => self.volume += amount,
            8 if is_first => self.volume -= amount,
            9 if is_first => self.volume += amount,
            0xa => _ = remember(&mut self.vibrato.speed, low),
            0xb if is_first => self.vibrato.set(low),
            0xb => self.bend = 8.0 * self.vibrato.next(),
            0xc if starts => self.pan = amount << 4,
            0xd if !is_first => self.pan -= amount,
            0xe if !is_first => self.pan += amount,
            0xf if is_first => _ = remember(&mut self.glide, low << 4),
            0xf => self.glide(),
            _ => {}
        }
    }

    /// An effect's value, or its last if that is 0. A MOD's slides do not remember.
    fn recall(&mut self, key: u8, value: u8) -> u8 {
        match self.song.is_mod {
            true => value,
            false => remember(&mut self.memory[usize::from(key)], value),
        }
    }

    fn first_tick(&mut self, cell: Cell, song_volume: &mut i32) {
        let (value, high, low) = (cell.value, cell.value >> 4, cell.value & 15);
        match (cell.effect, high) {
            (b'1' | b'2' | b'H' | b'P' | b'T', _) => _ = self.recall(cell.effect, value),
            (b'5' | b'6' | b'A', _) => _ = self.recall(b'A', value),
            (b'3', _) => _ = remember(&mut self.glide, value),
            (b'4', _) => self.vibrato.set(value),
            (b'7', _) => self.tremolo.set(value),
            (b'8', _) | (b'E', 8) if self.song.panning == Panning::Ignored => {}
            (b'8', _) if self.song.panning == Panning::Halved => self.pan = 2 * i32::from(value),
            (b'8', _) => self.pan = value.into(),
            (b'C', _) => (self.volume, self.is_muted) = (value.into(), false),
            (b'E', 1) => self.period -= 4.0 * f64::from(self.recall(high, low)),
            (b'E', 2) => self.period += 4.0 * f64::from(self.recall(high, low)),
            (b'E', 3) => self.glides_by_semitones = low != 0,
            (b'E', 4) => self.vibrato.waveform = low,
            (b'E', 7) => self.tremolo.waveform = low,
            (b'E', 8) => self.pan = i32::from(low) * 17,
            (b'E', 0xa) => self.volume += i32::from(self.recall(high, low)),
            (b'E', 0xb) => self.volume -= i32::from(self.recall(high, low)),
            (b'G', _) => *song_volume = value.into(),
            (b'L', _) => self.ages[..2].fill(value.into()),
            (b'X', 1) => self.period -= f64::from(self.recall(16 + high, low)),
            (b'X', 2) => self.period += f64::from(self.recall(16 + high, low)),
            _ => {}
        }
    }

    fn later_tick(&mut self, cell: Cell, song_volume: &mut i32) {
        let value = cell.value;
        match cell.effect {
            b'1' => self.period -= 4.0 * f64::from(self.recall(b'1', value)),
            b'2' => self.period += 4.0 * f64::from(self.recall(b'2', value)),
            b'3' | b'5' => self.glide(),
            b'4' | b'6' => self.bend = 8.0 * self.vibrato.next(),
            b'7' => self.swell = 4.0 * self.tremolo.next(),
            b'H' => *song_volume += slide(self.recall(b'H', value)),
            b'P' => self.pan += slide(self.recall(b'P', value)),
            b'T' => {
                let times = self.recall(b'T', value);
                let (on, off) = ((times >> 4) + 1, (times & 15) + 1);
                self.is_muted = self.count % (on + off) >= on;
                self.count = (self.count % (on + off)) + 1;
            }
            _ => {}
        }
        if matches!(cell.effect, b'5' | b'6' | b'A') {
            self.volume += slide(self.recall(b'A', value));
        }
    }

    fn any_tick(&mut self, cell: Cell, tick: u32, is_first: bool) {
        let low = u32::from(cell.value & 15);
        match (cell.effect, cell.value >> 4) {
            (b'E', 9)
                if low > 0
                    && tick.is_multiple_of(low)
                    && (tick > 0 || self.song.is_mod)
                    && !self.is_struck =>
            {
                self.strike_again();
                self.hold();
            }
            (b'E', 0xc) if tick == low => self.volume = 0,
            (b'K', _) if tick == u32::from(cell.value) => self.let_go(),
            (b'R', high) => {
                let change = remember(&mut self.memory[usize::from(b'r')], high);
                let every = remember(&mut self.memory[usize::from(b'R')], low as u8);
                if is_first && cell.volume != 0 {
                    return;
                }
                self.count = self.count.saturating_add(1);
                if self.count >= every.max(1) {
                    self.volume = match change {
                        1..=5 => self.volume - (1 << (change - 1)),
                        6 => self.volume * 11 / 16,
                        7 => self.volume / 2,
                        9..=13 => self.volume + (1 << (change - 9)),
                        14 => self.volume * 3 / 2,
                        15 => self.volume * 2,
                        _ => self.volume,
                    };
                    self.count = 0;
                    self.strike_again();
                }
            }
            _ => {}
        }
    }

    fn glide(&mut self) {
        let step = 4.0 * f64::from(self.glide);
        if let Some(target) = self.target {
            self.period += (target - self.period).clamp(-step, step);
            // ProTracker forgets a note that it has reached.
            self.target = self
                .target
                .filter(|_| !self.song.is_mod || (self.period - target).abs() > 1e-9);
        }
    }

    /// What is heard, after the instrument's envelopes and vibrato, which then move on.
    fn sound(&mut self, arpeggio: f64, is_stepped: bool) -> Sounding {
        let Some(instrument) = self.instrument else {
            return Sounding {
                is_struck: self.is_struck,
                ..Sounding::default()
            };
        };
        if !self.is_held {
            self.fade = (self.fade - instrument.fade).max(0.0);
        }
        let level = instrument
            .volume
            .step(&mut self.ages[0], self.is_held)
            .unwrap_or(1.0);
        let swing = instrument
            .pan
            .step(&mut self.ages[1], self.is_held)
            .map_or(0.0, |it| 2.0 * it - 1.0);
        self.ages[2] += 1;
        let [waveform, sweep, depth, rate] = instrument.vibrato.map(f64::from);
        let turn = (f64::from(self.ages[2]) * rate / 256.0).fract();
        let wave = match waveform as u8 {
            1 => 2.0 * libm::round(turn) - 1.0,
            2 => 2.0 * (turn - libm::round(turn)),
            3 => 2.0 * (libm::round(turn) - turn),
            _ => -libm::sin(turn * TAU),
        };
        let grown = (f64::from(self.ages[2]) / sweep.max(1.0)).min(1.0);
        let period = (self.period + self.bend + wave * depth * grown).max(1.0);
        let mut semitones = match self.song.is_linear {
            true => (LINEAR_C4 - period) / 64.0,
            false => 12.0 * libm::log2(AMIGA_C4 / period),
        };
        if is_stepped {
            let fine = f64::from(self.finetune) / 128.0;
            semitones = libm::round(semitones - fine) + fine;
        }
        let volume =
            (f64::from(self.volume) + self.swell).clamp(0.0, LOUDEST.into()) / f64::from(LOUDEST);
        let pan = f64::from(self.pan) / 128.0 - 1.0;
        Sounding {
            sample: self.sample,
            is_struck: self.is_struck,
            semitones: semitones + arpeggio,
            volume: if self.is_muted {
                0.0
            } else {
                volume * level * self.fade
            },
            pan: pan + swing * (1.0 - pan.abs()),
            plain: [self.period, self.volume.into(), pan].map(|it| it as f32),
        }
    }
}

impl Envelope {
    /// Its level at an age, which then moves on by a tick.
    fn step(&self, age: &mut u32, is_held: bool) -> Option<f64> {
        let last = self.points.last()?;
        let waits = |age: u32| is_held && self.sustain == Some(age);
        if let Some((start, end)) = self.repeat
            && *age == end
            && (is_held || self.sustain != Some(end))
        {
            *age = start;
        }
        let now = *age;
        *age += u32::from(!waits(now));
        let mut sides = self.points.windows(2).map(|pair| (pair[0], pair[1]));
        Some(
            match sides.find(|(from, to)| (from.0..to.0).contains(&now)) {
                Some((from, to)) => {
                    from.1 + (to.1 - from.1) * f64::from(now - from.0) / f64::from(to.0 - from.0)
                }
                None => last.1,
            },
        )
    }
}
