//! The sound unit: its registers, and the scores and samples that it reads from memory.
//!
//! Offsets here count from the start of the sound registers. Numbers are little-endian. A block of
//! zeroes is silence at full volume. docs/sound-hardware.md is the manual.

/// How many voices can sound at once.
pub const VOICES: usize = 8;
/// Stereo samples a second.
pub const SAMPLE_RATE: u32 = 48_000;
/// Stereo samples a frame.
pub const FRAME_SAMPLES: usize = 800;
/// The parts of a frame. Envelopes move, and [`Voice::delay`] counts, in ticks.
pub const FRAME_TICKS: usize = 25;
/// The mix is exact up to this level, and squeezed above it so that it never wraps or squares off.
pub const LIMITER_KNEE: i32 = 28_672;
/// Steps of [`Voice::pitch`] in a semitone.
pub const SEMITONE: i32 = 256;
/// The MIDI number of middle C, at which a sample plays at its own rate.
pub const MIDDLE_C: i32 = 60;
/// The highest MIDI number that a voice plays or a filter is tuned to. Higher ones act as this.
pub const HIGHEST_NOTE: i32 = 131;

/// u32: write a score's address to start it as the music. The console clears it.
pub const MUSIC_START: u32 = 0x00;
/// u32: the address of the music that is playing or paused, or 0. The console writes it.
pub const MUSIC_PLAYING: u32 = 0x04;
/// u32: the frame of its score that the music has reached. The console writes it.
pub const MUSIC_FRAME: u32 = 0x08;
/// u16: write n to fade the music out over n frames; 1 stops it at once. The console clears it.
pub const MUSIC_STOP: u32 = 0x0c;
/// u8: the music holds its place, in silence, while this is not 0.
pub const MUSIC_PAUSED: u32 = 0x0e;
/// u8: how far the music is turned down, from 0 (full volume) to 255 (silent).
pub const MUSIC_ATTENUATION: u32 = 0x0f;
/// u8: how far effects are turned down.
pub const EFFECTS_ATTENUATION: u32 = 0x10;
/// u8: write 1 to stop every effect. The console clears it.
pub const EFFECTS_STOP: u32 = 0x11;
/// u8: the echo's delay, in units of [`ECHO_DELAY_MS`]; 0 turns it off.
pub const ECHO_DELAY: u32 = 0x12;
/// u8: how much of each echo is heard again, in 256ths.
pub const ECHO_FEEDBACK: u32 = 0x13;
/// One u32 a voice: the address of the effect that has it, or 0. The console writes them.
pub const EFFECTS_PLAYING: u32 = 0x20;
/// The first voice's [`Voice`] registers.
pub const VOICE_REGISTERS: u32 = 0x100;
/// The distance from one voice's registers to the next's.
pub const VOICE_STRIDE: u32 = 0x20;
/// The first of the [`request`] slots.
pub const REQUESTS: u32 = 0x200;
/// The size of the sound registers.
pub const REGISTER_BYTES: usize = (REQUESTS + request::SLOTS * request::BYTES) as usize;

/// Milliseconds in a unit of [`ECHO_DELAY`].
pub const ECHO_DELAY_MS: u32 = 2;

/// A request to start or stop an effect. The console serves and clears every slot each frame.
///
/// There are many so that each effect can have its own: asking is then two stores, and asking for
/// one effect a thousand times in a frame cannot crowd out another.
pub mod request {
    /// How many slots there are.
    pub const SLOTS: u32 = 128;
    /// The size of a slot.
    pub const BYTES: u32 = 8;
    /// u32: the address of the effect's score, or 0 for no request.
    pub const SCORE: u32 = 0;
    /// u8: how far to turn it down.
    pub const ATTENUATION: u32 = 4;
    /// i8: added to its pan.
    pub const PAN: u32 = 5;
    /// i8: semitones added to its pitch.
    pub const TRANSPOSE: u32 = 6;
    /// u8: 1 to stop the effect instead of starting it.
    pub const STOP: u32 = 7;
}

/// Values of [`Voice::wave`]. Any other is silent.
pub mod wave {
    /// A pulse, as wide as the voice's duty.
    pub const PULSE: u8 = 1;
    /// A triangle.
    pub const TRIANGLE: u8 = 2;
    /// A rising saw.
    pub const SAW: u8 = 3;
    /// Noise that takes a new value sixteen times a cycle.
    pub const NOISE: u8 = 4;
    /// The sample that the voice points at.
    pub const SAMPLE: u8 = 5;
}

/// Values of [`Voice::filter`]. Any other leaves the wave unfiltered.
pub mod filter {
    /// Keeps what is below the cutoff.
    pub const LOW_PASS: u8 = 1;
    /// Keeps what is above the cutoff.
    pub const HIGH_PASS: u8 = 2;
    /// Keeps what is near the cutoff.
    pub const BAND_PASS: u8 = 3;
}

/// Values of [`Voice::key`]. Any other leaves the envelope alone.
pub mod key {
    /// Starts a note: the wave and the envelope begin again.
    pub const STRIKE: u8 = 1;
    /// Lets the note go.
    pub const RELEASE: u8 = 2;
}

/// One voice's registers, in the order in which they lie in memory.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Voice {
    /// One of [`wave`].
    pub wave: u8,
    /// The part of a cycle for which a pulse is high, in 256ths.
    pub duty: u8,
    /// The MIDI note number times [`SEMITONE`]; note 69 is 440 Hz.
    pub pitch: u16,
    /// Amplitude, in 255ths.
    pub volume: u8,
    /// From -127 (left only) to 127 (right only).
    pub pan: i8,
    /// The time to rise to full level: see [`envelope_ticks`].
    pub attack: u8,
    /// The time to fall 99% of the way to the sustain level.
    pub decay: u8,
    /// The level at which a held note stays, in 255ths.
    pub sustain: u8,
    /// The time for a released note to fall to 1%.
    pub release: u8,
    /// One of [`filter`].
    pub filter: u8,
    /// The filter's frequency, as a MIDI note number.
    pub cutoff: u8,
    /// From 0 (flat) to 255 (a sharp peak at the cutoff).
    pub resonance: u8,
    /// How much goes to the echo, in 256ths.
    pub echo: u8,
    /// One of [`key`]. The console clears it.
    pub key: u8,
    /// How many ticks into the frame this frame's changes take effect. The console clears it.
    pub delay: u8,
    /// The address of a [`sample`].
    pub sample: u32,
}

impl Voice {
    /// The size of a voice's registers.
    pub const BYTES: usize = 20;
    /// The offset of [`Voice::sample`]; the registers before it are set a byte at a time by tracks.
    pub const SAMPLE_OFFSET: usize = 16;

    /// Reads the registers as they lie in memory.
    pub fn from_bytes(bytes: [u8; Self::BYTES]) -> Self {
        Self {
            wave: bytes[0],
            duty: bytes[1],
            pitch: u16::from_le_bytes([bytes[2], bytes[3]]),
            volume: bytes[4],
            pan: bytes[5] as i8,
            attack: bytes[6],
            decay: bytes[7],
            sustain: bytes[8],
            release: bytes[9],
            filter: bytes[10],
            cutoff: bytes[11],
            resonance: bytes[12],
            echo: bytes[13],
            key: bytes[14],
            delay: bytes[15],
            sample: u32::from_le_bytes([bytes[16], bytes[17], bytes[18], bytes[19]]),
        }
    }

    /// The registers as they lie in memory.
    pub fn to_bytes(self) -> [u8; Self::BYTES] {
        let mut bytes = [0; Self::BYTES];
        bytes[..2].copy_from_slice(&[self.wave, self.duty]);
        bytes[2..4].copy_from_slice(&self.pitch.to_le_bytes());
        bytes[4..6].copy_from_slice(&[self.volume, self.pan as u8]);
        bytes[6..10].copy_from_slice(&[self.attack, self.decay, self.sustain, self.release]);
        bytes[10..14].copy_from_slice(&[self.filter, self.cutoff, self.resonance, self.echo]);
        bytes[14..16].copy_from_slice(&[self.key, self.delay]);
        bytes[16..].copy_from_slice(&self.sample.to_le_bytes());
        bytes
    }

    /// The registers as the console leaves them once it has acted on them.
    pub fn served(self) -> Self {
        Self {
            key: 0,
            delay: 0,
            ..self
        }
    }
}

/// The ticks that an attack, decay or release register stands for: about `value² / 8` ms.
pub const fn envelope_ticks(value: u8) -> u32 {
    value as u32 * value as u32 * 3 / 16 + 1
}

/// A recording: this header, then signed 16-bit mono samples.
pub mod sample {
    /// u32: how many samples there are.
    pub const LENGTH: u32 = 0;
    /// u32: the sample to go back to after the last, or [`NO_LOOP`](super::NO_LOOP).
    pub const LOOP_START: u32 = 4;
    /// u32: samples a second, when played at middle C.
    pub const RATE: u32 = 8;
    /// The first sample.
    pub const DATA: u32 = 12;
}

/// The loop point of a sample or a score that plays once.
pub const NO_LOOP: u32 = u32::MAX;

/// A piece of music or an effect: this header, a [`track`] entry for each voice that it uses, the
/// address (u32) of each of its samples, and then its tracks' [`command`]s.
pub mod score {
    /// u32: its length in frames.
    pub const FRAMES: u32 = 0;
    /// u32: the frame to go back to after the last, or [`NO_LOOP`](super::NO_LOOP).
    pub const LOOP_FRAME: u32 = 4;
    /// u32: effects of one priority that are asked for in one frame start in order of this. It
    /// keeps the sound the same wherever a rebuild puts them.
    pub const RANK: u32 = 8;
    /// u8: how many tracks it has.
    pub const TRACK_COUNT: u32 = 12;
    /// u8: an effect does not start again until it has sounded for this many frames.
    pub const GAP: u32 = 13;
    /// u8: copied to [`ECHO_DELAY`](super::ECHO_DELAY) when it starts, unless it is an effect and
    /// the echo is already on.
    pub const ECHO_DELAY: u32 = 14;
    /// u8: copied to [`ECHO_FEEDBACK`](super::ECHO_FEEDBACK) with the delay.
    pub const ECHO_FEEDBACK: u32 = 15;
    /// The first track entry.
    pub const TRACKS: u32 = 16;
}

/// A score's entry for one track.
pub mod track {
    /// u32: where its commands start, from the start of the score.
    pub const START: u32 = 0;
    /// u32: where its commands for the loop frame start, from the start of the score.
    pub const LOOP: u32 = 4;
    /// u32: its length in frames as its author wrote it. Only tools read this.
    pub const WRITTEN_FRAMES: u32 = 8;
    /// u8: an effect's track can take the voice of a track whose priority is no higher.
    pub const PRIORITY: u32 = 12;
    /// The size of an entry.
    pub const BYTES: u32 = 16;
    /// The priority of a track whose voice is never taken.
    pub const KEEP: u8 = 255;
}

/// The bytes of a track. Any byte that is not listed ends it.
pub mod command {
    /// Ends the track. Its voice carries on as it is until the score ends or loops.
    pub const END: u8 = 0;
    /// A byte from 1 to this ends the frame's changes; the next come that many frames later.
    pub const LONGEST_WAIT: u8 = 0x7f;
    /// This plus an offset below 16 sets that byte of the voice's registers to the next byte.
    pub const SET: u8 = 0x80;
    /// Points the voice at the score's sample whose number is the next byte.
    pub const SAMPLE: u8 = 0x90;
    /// A track with more commands than this in a frame is ended, so that none can stall the host.
    pub const MOST_PER_FRAME: usize = 32;
}

/// The kinds of asset in a ROM's manifest whose address is a [`score`]'s.
pub mod asset_kind {
    /// A tune.
    pub const MUSIC: &str = "music";
    /// An effect written in notes.
    pub const EFFECT: &str = "effect";
    /// An effect that plays one recording.
    pub const SAMPLE: &str = "sample";
}
