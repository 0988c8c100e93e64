//! Keeps a sound device's queue short but never empty.
//!
//! Frames are paced by the clock and the device by its own crystal, so the two drift apart. Rather
//! than stretch the sound, the feeder asks for a frame rate a few millionths off, which leaves
//! every sample as the console made it.

use std::io;

use super::Stereo;
use super::resample::Resampler;
use crate::pacing::MOST_TRIM_PPM;

/// What should be left in the queue as a frame arrives: how late a frame may be without a gap.
/// It leaves room for two frames more, since a sound server takes its first bite late.
const CUSHION_MS: usize = 24;

/// The most that is ever queued.
pub const QUEUE_MS: usize = 58;

/// The pull on the frame rate for each millisecond that the queue is off its mark.
const TRIM_PPM_PER_MS: f32 = 100.0;

/// Devices take sound in bursts, so the queue's length is averaged over about this many frames.
const SMOOTHING_FRAMES: f32 = 120.0;

/// A sound output that never blocks. An error means that it has gone.
pub trait Device {
    /// Stereo samples a second.
    fn rate(&self) -> u32;
    /// How many samples wait to be played; `None` if it has not started, or has run dry.
    fn queued(&mut self) -> io::Result<Option<usize>>;
    /// Queues samples, and starts to play if it was not playing.
    fn write(&mut self, samples: &[Stereo]) -> io::Result<()>;
}

/// Feeds one open device.
pub struct Feeder<D> {
    device: D,
    resampler: Resampler,
    usual_queue_ms: f32,
}

impl<D: Device> Feeder<D> {
    pub fn new(device: D) -> Self {
        Self {
            resampler: Resampler::new(device.rate()),
            device,
            usual_queue_ms: CUSHION_MS as f32,
        }
    }

    /// Queues a frame's sound, less whatever would make the queue too long.
    pub fn feed(&mut self, frame: &[Stereo]) -> io::Result<()> {
        let rate = self.device.rate() as usize;
        let mut samples = self.resampler.convert(frame);
        if let Some(queued) = self.device.queued()? {
            let queue_ms = queued as f32 * 1000.0 / rate as f32;
            self.usual_queue_ms += (queue_ms - self.usual_queue_ms) / SMOOTHING_FRAMES;
            samples.truncate((rate * QUEUE_MS / 1000).saturating_sub(queued));
        } else {
            samples.splice(..0, vec![[0; 2]; rate * CUSHION_MS / 1000]);
        }
        self.device.write(&samples)
    }

    /// How many millionths faster the frames should come.
    pub fn trim_ppm(&self) -> i32 {
        let short_by_ms = CUSHION_MS as f32 - self.usual_queue_ms;
        ((short_by_ms * TRIM_PPM_PER_MS) as i32).clamp(-MOST_TRIM_PPM, MOST_TRIM_PPM)
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::pacing::Pacer;

    /// A card that takes 5 ms of sound at a time, by a clock of its own.
    #[derive(Default)]
    struct Card {
        rate: u32,
        written: Vec<Stereo>,
        played: usize,
        bursts: usize,
        playing: bool,
        gaps: usize,
        longest_queue: usize,
    }

    impl Card {
        fn play_until(&mut self, seconds: f64) {
            while (self.bursts as f64) < seconds * 200.0 {
                let rate = self.rate as usize;
                self.played += (self.bursts + 1) * rate / 200 - self.bursts * rate / 200;
                self.bursts += 1;
                if self.played > self.written.len() {
                    self.played = self.written.len();
                    self.gaps += usize::from(std::mem::take(&mut self.playing));
                }
            }
        }
    }

    impl Device for Card {
        fn rate(&self) -> u32 {
            self.rate
        }
        fn queued(&mut self) -> io::Result<Option<usize>> {
            Ok(self.playing.then_some(self.written.len() - self.played))
        }
        fn write(&mut self, samples: &[Stereo]) -> io::Result<()> {
            self.written.extend(samples);
            self.playing = true;
            self.longest_queue = self.longest_queue.max(self.written.len() - self.played);
            Ok(())
        }
    }

    /// Plays two minutes, with frames up to 8 ms late, and returns the card and what it was given.
    fn play(rate: u32, card_speed: f64) -> (Card, Vec<Stereo>) {
        let mut random = fastrand::Rng::with_seed(2);
        let mut feeder = Feeder::new(Card {
            rate,
            ..Card::default()
        });
        let (mut pacer, mut now, mut sent) = (Pacer::default(), Duration::ZERO, Vec::new());
        for frame in 0..7200 {
            now += pacer.wait(now);
            pacer.take_due(now);
            let late = if frame == 0 {
                0.0
            } else {
                random.f64() / 125.0
            };
            let card_time = (now.as_secs_f64() + late) * card_speed;
            feeder.device.play_until(card_time);
            let samples = [[frame, -frame]; 800];
            feeder.feed(&samples).unwrap();
            sent.extend(samples);
            pacer.trim(feeder.trim_ppm());
        }
        (feeder.device, sent)
    }

    #[test]
    fn a_drifting_card_gets_every_sample_with_no_gap_and_a_short_queue() {
        for card_speed in [0.9997, 1.0003] {
            let (card, sent) = play(48_000, card_speed);
            assert_eq!(card.gaps, 0);
            assert!(card.written[48 * 24..] == sent);
            assert!(card.longest_queue < 48 * 60);
        }
    }

    #[test]
    fn a_card_at_44_1_khz_has_no_gap() {
        let (card, _) = play(44_100, 1.0);
        assert!(card.gaps == 0 && card.written.len().abs_diff(1058 + 120 * 44_100) <= 8);
    }

    #[test]
    fn a_card_that_is_far_too_slow_does_not_build_up_a_delay() {
        assert!(play(48_000, 0.9).0.longest_queue < 48 * 60);
    }
}
