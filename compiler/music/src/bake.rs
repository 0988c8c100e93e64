//! From a part's notes to a voice's registers in every frame, and from those to track commands.

use std::rc::Rc;

use vblank_rom::sound::{SEMITONE, Voice, command, key};

use crate::clock::{Clock, FRAMES_PER_SECOND, Moment, Pulses};
use crate::diagnostic::Result;
use crate::instrument::Sample;
use crate::perform::Note;
use crate::phrase::{FULL_GATE, LOUDEST, WIDEST_PAN};

const FRAME_MS: f64 = 1_000.0 / FRAMES_PER_SECOND;

/// One track's commands.
#[derive(Default)]
pub struct Track {
    pub commands: Vec<u8>,
    /// Where the loop frame's commands start.
    pub loop_offset: usize,
}

/// `gain` scales every note, and `samples` gathers the recordings that the score's tracks use.
pub fn bake(notes: &[Note], clock: &Clock, gain: f64, samples: &mut Vec<Sample>) -> Result<Track> {
    let mut frames = vec![None; clock.frames as usize];
    let mut struck = 0;
    for (index, note) in notes.iter().enumerate() {
        let (last, next) = (
            index.checked_sub(1).map(|index| &notes[index]),
            notes.get(index + 1),
        );
        let start = clock.moment(note.start);
        if !note.slurred {
            struck = start.frame;
        }
        let from = last
            .filter(|_| note.slurred)
            .map(|last| last.slide.map_or(last.pitch, |slide| slide.0));
        let slide_end = note
            .slide
            .map_or(0, |(_, length)| clock.moment(note.start + length).frame);
        let playing = Playing {
            note,
            start,
            struck,
            from,
            slide_end,
            fixed: fixed_registers(note, gain, samples)?,
        };

        let mut end = next.map_or(clock.frames, |next| clock.moment(next.start).frame);
        // What follows the loop point must not depend on how it was reached.
        if let Some(loop_frame) = clock.loop_frame.filter(|&frame| frame > start.frame) {
            end = end.min(loop_frame);
        }
        let release = (!next.is_some_and(|next| next.slurred)).then(|| playing.release(clock));
        if let Some(release) = release {
            end = end.min(release.frame + 1 + (note.instrument.release / FRAME_MS) as u32);
        }
        for frame in start.frame..end.min(clock.frames) {
            frames[frame as usize] = Some(playing.registers(frame, release));
        }
    }
    Ok(encode(&frames, clock.loop_frame))
}

/// `sample` is the recording's number in the score, plus one.
fn fixed_registers(note: &Note, gain: f64, samples: &mut Vec<Sample>) -> Result<Voice> {
    let number = note.instrument.sample.as_ref().map_or(0, |sample| {
        1 + samples
            .iter()
            .position(|known| Rc::ptr_eq(known, sample))
            .unwrap_or_else(|| {
                samples.push(sample.clone());
                samples.len() - 1
            })
    });
    if number > 256 {
        return Err(note
            .span
            .problem("this score uses more than 256 recordings", "use fewer"));
    }
    let loudness = f64::from(note.volume) / f64::from(LOUDEST);
    Ok(Voice {
        volume: libm::round(255.0 * loudness * loudness * gain * note.instrument.level / 100.0)
            as u8,
        pan: (note.pan * 127 / WIDEST_PAN) as i8,
        sample: number as u32,
        ..note.instrument.fixed_registers()
    })
}

struct Playing<'a> {
    note: &'a Note,
    start: Moment,
    /// The frame of the last strike, which is before the start if the note is slurred.
    struck: u32,
    /// The pitch that it is slurred from.
    from: Option<i32>,
    slide_end: u32,
    fixed: Voice,
}

impl Playing<'_> {
    /// A voice takes one key a frame, so a note is never let go in the frame that starts it.
    fn release(&self, clock: &Clock) -> Moment {
        let held = self.note.length * self.note.gate as Pulses / FULL_GATE as Pulses;
        let earliest = Moment {
            frame: self.start.frame + 1,
            tick: 0,
        };
        let release = clock.moment(self.note.start + held);
        if release < earliest {
            earliest
        } else {
            release
        }
    }

    fn registers(&self, frame: u32, release: Option<Moment>) -> Voice {
        let (key, delay) = match release {
            _ if frame == self.start.frame => (
                if self.note.slurred { 0 } else { key::STRIKE },
                self.start.tick,
            ),
            Some(release) if frame == release.frame => (key::RELEASE, release.tick),
            _ => (0, 0),
        };
        let instrument = &self.note.instrument;
        let ms = f64::from(frame - self.struck) * FRAME_MS;
        let pitch = self.written_pitch(frame - self.start.frame) + instrument.detune(ms);
        Voice {
            pitch: libm::round(pitch * f64::from(SEMITONE)) as u16,
            duty: instrument.duty(ms),
            cutoff: instrument.cutoff(ms),
            key,
            delay,
            ..self.fixed
        }
    }

    /// The note with its slide, glide and arpeggio, `age` frames after its start.
    fn written_pitch(&self, age: u32) -> f64 {
        let Note {
            pitch,
            slide,
            arpeggio,
            instrument,
            ..
        } = self.note;
        let (age, mut heard) = (f64::from(age), f64::from(*pitch));
        if let Some((target, _)) = slide {
            let last_frame = self.slide_end.saturating_sub(self.start.frame + 1).max(1);
            heard += f64::from(target - pitch) * (age / f64::from(last_frame)).min(1.0);
        }
        if let Some(from) = self.from.filter(|_| instrument.glide > 0.0) {
            heard += f64::from(from - pitch)
                * (1.0 - (age + 1.0) * FRAME_MS / instrument.glide).max(0.0);
        }
        if !arpeggio.is_empty() {
            heard +=
                f64::from(arpeggio[(age / instrument.arpeggio_frames) as usize % arpeggio.len()]);
        }
        heard
    }
}

/// Writes what differs from each frame to the next. A frame that is `None` changes nothing.
pub fn encode(frames: &[Option<Voice>], loop_frame: Option<u32>) -> Track {
    let mut track = Track::default();
    // What the console's registers hold, unless a loop has made that unknown.
    let mut known = Some(Voice::default());
    let mut waited = 0;
    for (frame, voice) in (0..).zip(frames) {
        let at_loop = Some(frame) == loop_frame;
        if at_loop {
            known = None;
        }
        let mut changes = Vec::new();
        if let Some(voice) = voice {
            set_registers(known, *voice, &mut changes);
            known = Some(voice.served());
        } else if at_loop {
            // The score's last note may still be held.
            set_registers(
                Some(Voice::default()),
                Voice {
                    key: key::RELEASE,
                    ..Voice::default()
                },
                &mut changes,
            );
        }
        if waited == command::LONGEST_WAIT || (waited > 0 && !changes.is_empty()) {
            track.commands.push(std::mem::take(&mut waited));
        }
        if at_loop {
            track.loop_offset = track.commands.len();
        }
        track.commands.extend(changes);
        waited += 1;
    }
    track.commands.push(command::END);
    track
}

fn set_registers(known: Option<Voice>, voice: Voice, commands: &mut Vec<u8>) {
    let old = known.map(Voice::to_bytes);
    for (offset, &byte) in voice.to_bytes()[..Voice::SAMPLE_OFFSET].iter().enumerate() {
        if old.is_none_or(|old| old[offset] != byte) {
            commands.extend([command::SET + offset as u8, byte]);
        }
    }
    if voice.sample != 0 && known.is_none_or(|known| known.sample != voice.sample) {
        commands.extend([command::SAMPLE, (voice.sample - 1) as u8]);
    }
}
