//! Keeps a sound device's queue short but never empty.
//!
//! Frames are paced by the clock and the device by its own crystal, so the two drift apart. Rather
//! than stretch the sound, the feeder asks for a frame rate a few millionths off, which leaves
//! every sample as the console made it.

use std::io;
use std::time::Duration;

use super::Stereo;
use super::resample::Resampler;
use crate::pacing::MOST_TRIM_PPM;

/// What should be left in the queue as a frame arrives: how late a frame may be without a gap. A
/// device that takes large bites needs more, so it grows whenever it has not been enough.
const FIRST_CUSHION_MS: usize = 24;
const CUSHION_STEP_MS: usize = 16;
const MOST_CUSHION_MS: usize = 200;

/// The most that is ever queued.
#[cfg(target_os = "linux")]
pub const MOST_QUEUE_MS: usize = longest_queue_ms(MOST_CUSHION_MS);

/// A gap is the player's own fault if a frame comes this long after the last.
const LATE: Duration = Duration::from_millis(30);

/// A device has gone, though it may never say so, if it takes nothing for so many frames, or is dry
/// at each. PipeWire's is, once its server has restarted. One that has yet to start, such as a radio
/// link, gets longer.
const MOST_DRY_FRAMES: u32 = 15;
const MOST_IDLE_FRAMES: u32 = 45;
const MOST_FRAMES_TO_START: u32 = 240;

/// There is room over the cushion, since a sound server takes its first bite late.
const fn longest_queue_ms(cushion_ms: usize) -> usize {
    2 * cushion_ms + 10
}

/// The pull on the frame rate for each millisecond that the queue is off its mark.
const TRIM_PPM_PER_MS: f32 = 100.0;

/// Devices take sound in bursts, so the queue's length is averaged over about this many frames.
const SMOOTHING_FRAMES: f32 = 120.0;

/// A sound output that never blocks. An error means that it has gone.
pub trait Device {
    /// Stereo samples a second.
    fn rate(&self) -> u32;
    /// How many samples can wait.
    fn capacity(&self) -> usize {
        usize::MAX
    }
    /// How many samples wait to be played; `None` if it has not started, or has run dry.
    fn queued(&mut self) -> io::Result<Option<usize>>;
    /// Queues samples, and starts to play if it was not playing.
    fn write(&mut self, samples: &[Stereo]) -> io::Result<()>;
}

/// Feeds one open device.
pub struct Feeder<D> {
    device: D,
    resampler: Resampler,
    cushion_ms: usize,
    usual_queue_ms: f32,
    /// How much was queued after the last frame, and for how many frames none of it has been taken.
    left: usize,
    idle_frames: u32,
    dry_frames: u32,
    /// Whether the device has ever taken any sound.
    pub has_played: bool,
}

impl<D: Device> Feeder<D> {
    pub fn new(device: D) -> Self {
        Self {
            resampler: Resampler::new(device.rate()),
            device,
            cushion_ms: FIRST_CUSHION_MS,
            usual_queue_ms: FIRST_CUSHION_MS as f32,
            left: 0,
            idle_frames: 0,
            dry_frames: 0,
            has_played: false,
        }
    }

    /// Queues a frame's sound, less whatever would make the queue too long.
    pub fn feed(&mut self, frame: &[Stereo], since_last: Duration) -> io::Result<()> {
        let rate = self.device.rate() as usize;
        let mut samples = self.resampler.convert(frame);
        let queued = self.device.queued()?;
        self.note_progress(queued)?;
        if let Some(queued) = queued {
            let queue_ms = queued as f32 * 1000.0 / rate as f32;
            self.usual_queue_ms += (queue_ms - self.usual_queue_ms) / SMOOTHING_FRAMES;
        } else {
            if self.left > 0 && since_last < LATE {
                self.cushion_ms = (self.cushion_ms + CUSHION_STEP_MS).min(MOST_CUSHION_MS);
                self.usual_queue_ms = self.cushion_ms as f32;
            }
            samples.splice(..0, vec![[0; 2]; rate * self.cushion_ms / 1000]);
        }
        let queued = queued.unwrap_or(0);
        let longest = (rate * longest_queue_ms(self.cushion_ms) / 1000).min(self.device.capacity());
        samples.truncate(longest.saturating_sub(queued));
        self.left = queued + samples.len();
        self.device.write(&samples)
    }

    fn note_progress(&mut self, queued: Option<usize>) -> io::Result<()> {
        let has_moved = queued.is_some_and(|queued| queued < self.left);
        self.dry_frames = queued.map_or(self.dry_frames + 1, |_| 0);
        self.has_played |= has_moved;
        self.idle_frames = if has_moved { 0 } else { self.idle_frames + 1 };
        let patience = [MOST_FRAMES_TO_START, MOST_IDLE_FRAMES][usize::from(self.has_played)];
        if self.idle_frames > patience || self.dry_frames > MOST_DRY_FRAMES {
            return Err(io::Error::other("the device takes no sound"));
        }
        Ok(())
    }

    /// How many millionths faster the frames should come.
    pub fn trim_ppm(&self) -> i32 {
        let short_by_ms = self.cushion_ms as f32 - self.usual_queue_ms;
        ((short_by_ms * TRIM_PPM_PER_MS) as i32).clamp(-MOST_TRIM_PPM, MOST_TRIM_PPM)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pacing::Pacer;

    const ON_TIME: Duration = Duration::from_millis(17);

    /// A card that takes so many samples at a time, by a clock of its own.
    #[derive(Default)]
    struct Card {
        rate: u32,
        bite: usize,
        written: Vec<Stereo>,
        played: usize,
        bursts: usize,
        playing: bool,
        /// When each began.
        gaps: Vec<f64>,
        longest_queue: usize,
    }

    impl Card {
        fn play_until(&mut self, seconds: f64) {
            while ((self.bursts * self.bite) as f64) < seconds * f64::from(self.rate) {
                self.played += self.bite;
                self.bursts += 1;
                if self.played > self.written.len() {
                    self.played = self.written.len();
                    let had_begun = std::mem::take(&mut self.playing);
                    self.gaps.extend(had_begun.then_some(seconds));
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
    fn play(rate: u32, bite: usize, card_speed: f64) -> (Card, Vec<Stereo>) {
        let mut random = fastrand::Rng::with_seed(2);
        let mut feeder = Feeder::new(Card {
            rate,
            bite,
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
            feeder.feed(&samples, ON_TIME).unwrap();
            sent.extend(samples);
            pacer.trim(feeder.trim_ppm());
        }
        (feeder.device, sent)
    }

    #[test]
    fn a_drifting_card_gets_every_sample_with_no_gap_and_a_short_queue() {
        for card_speed in [0.9997, 1.0003] {
            let (card, sent) = play(48_000, 240, card_speed);
            assert_eq!(card.gaps, []);
            assert!(card.written[48 * 24..] == sent);
            assert!(card.longest_queue < 48 * 60);
        }
    }

    #[test]
    fn a_card_at_44_1_khz_has_no_gap() {
        let (card, _) = play(44_100, 220, 1.0);
        assert!(card.gaps.is_empty() && card.written.len().abs_diff(1058 + 120 * 44_100) <= 8);
    }

    #[test]
    fn a_card_that_is_far_too_slow_does_not_build_up_a_delay() {
        assert!(play(48_000, 240, 0.9).0.longest_queue < 48 * 60);
    }

    #[test]
    fn a_server_that_takes_large_bites_soon_has_no_gap() {
        for (bite, most_ms) in [(1024, 90), (2048, 130), (4096, 250)] {
            let (card, _) = play(48_000, bite, 1.0);
            assert!(
                card.gaps.iter().all(|&at| at < 2.0),
                "{bite}: {:?}",
                card.gaps
            );
            assert!(
                card.longest_queue <= 48 * most_ms,
                "{bite}: {}",
                card.longest_queue
            );
        }
    }

    #[test]
    fn a_frame_that_is_late_adds_no_delay_and_a_card_that_stops_is_given_up_within_a_second() {
        let mut feeder = Feeder::new(Card {
            rate: 48_000,
            bite: 240,
            ..Card::default()
        });
        let frame = [[1, 1]; 800];
        feeder.feed(&frame, ON_TIME).unwrap();
        feeder.device.play_until(1.0);
        feeder.feed(&frame, Duration::from_secs(1)).unwrap();
        assert_eq!(feeder.device.queued().unwrap(), Some(48 * 24 + 800));
        feeder.device.play_until(1.01);
        let taken = (0..).take_while(|_| feeder.feed(&frame, ON_TIME).is_ok());
        assert!((30..60).contains(&taken.take(600).count()));
    }
}
