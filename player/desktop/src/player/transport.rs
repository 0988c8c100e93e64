//! How the game's time passes: paused, slow, fast or backwards.

use vblank_rom::sound::FRAME_SAMPLES;

use super::Player;
use crate::input::Action;
use crate::settings::FULL_VOLUME;
use crate::sound::Stereo;

const FAST_FACTOR: usize = 4;
const SLOW_FACTOR: usize = 4;

/// The switches that change the game's speed.
#[derive(Debug, Default)]
pub struct Transport {
    pub is_paused: bool,
    pub is_slow: bool,
    /// Frames to run although it is paused.
    pub steps: u32,
    /// In slow motion, the drawn-out sound of the last frame that has yet to be played.
    slow_sound: Vec<Stereo>,
}

impl Player {
    /// Runs the game for a tick, and returns that tick's sound at the chosen volume.
    pub(super) fn run_game(&mut self) -> Vec<Stereo> {
        let had_faulted = self.fault().is_some();
        let was_seeking = self.is_seeking();
        let mut sound = self.move_in_time();
        if !had_faulted && self.fault().is_some() {
            self.report_fault(!was_seeking);
        }
        sound.resize(FRAME_SAMPLES, [0; 2]);
        // Loudness is heard more nearly as the square root of the amplitude.
        let gain = if self.settings.mute {
            0
        } else {
            self.settings.volume.pow(2) as i32
        };
        for sample in sound.as_flattened_mut() {
            *sample = (i32::from(*sample) * gain / FULL_VOLUME.pow(2) as i32) as i16;
        }
        sound
    }

    fn move_in_time(&mut self) -> Vec<Stereo> {
        let is_in_menu = self.shows_help || self.menu().is_some();
        let is_covered = self.is_covered();
        let Some(session) = self.session.as_mut().filter(|_| !is_in_menu) else {
            return Vec::new();
        };
        let transport = &mut self.transport;
        if session.seeking.is_some() {
            session.go_on_seeking();
        } else if self.input.holds(Action::Rewind) {
            session.rewind();
            self.input.forget_taps();
        } else if transport.steps > 0 {
            transport.steps -= 1;
            return self.advance();
        } else if transport.is_paused || is_covered {
            self.input.forget_taps();
        } else if self.input.holds(Action::FastForward) {
            (1..FAST_FACTOR).for_each(|_| drop(self.advance()));
            return self.advance();
        } else if transport.is_slow {
            return self.advance_slowly();
        } else {
            return self.advance();
        }
        Vec::new()
    }

    fn advance(&mut self) -> Vec<Stereo> {
        let (view, Some(session)) = (self.view(), &mut self.session) else {
            return Vec::new();
        };
        if !session.advance(&mut self.input, view) {
            return Vec::new();
        }
        let sound = session.timeline.console.samples().to_vec();
        self.film();
        sound
    }

    fn advance_slowly(&mut self) -> Vec<Stereo> {
        if self.transport.slow_sound.is_empty() {
            let drawn_out = self
                .advance()
                .into_iter()
                .flat_map(|sample| [sample; SLOW_FACTOR]);
            self.transport.slow_sound.extend(drawn_out);
            self.transport
                .slow_sound
                .resize(FRAME_SAMPLES * SLOW_FACTOR, [0; 2]);
        }
        self.transport.slow_sound.drain(..FRAME_SAMPLES).collect()
    }

    /// What to show of the game's speed, unless it is the usual one.
    pub(super) fn speed_label(&self) -> Option<String> {
        Some(if self.input.holds(Action::Rewind) {
            "◀◀ Rewind".to_owned()
        } else if self.is_seeking() {
            "▶▶ Seeking".to_owned()
        } else if self.transport.is_paused {
            "⏸ Paused".to_owned()
        } else if self.input.holds(Action::FastForward) {
            format!("▶▶ ×{FAST_FACTOR}")
        } else if self.transport.is_slow {
            format!("▶ 1/{SLOW_FACTOR}")
        } else {
            return None;
        })
    }
}
