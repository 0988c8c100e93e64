//! Decides when frames are due, from the clock alone, so that the display's rate does not matter.

use std::time::Duration;

use vblank_rom::cycles::FRAMES_PER_SECOND;

/// A backlog longer than this is a stall: it is forgotten, so that the game does not race.
const MOST_FRAMES_AT_ONCE: u32 = 6;

/// The most that the sound device may bend the frame rate, in millionths.
pub const MOST_TRIM_PPM: i32 = 500;

/// Keeps the deadline of the next frame. Times count from any fixed moment.
///
/// Each deadline follows from the one before, never from when the thread woke, so errors in
/// sleeping do not add up.
#[derive(Debug, Default)]
pub struct Pacer {
    next: Duration,
    trim_ppm: i32,
}

impl Pacer {
    /// How long to sleep until a frame is due.
    pub fn wait(&self, now: Duration) -> Duration {
        self.next.saturating_sub(now)
    }

    /// How many frames to run now. More than one when showing the last took too long.
    pub fn take_due(&mut self, now: Duration) -> u32 {
        let period = self.period();
        if now >= self.next + period * MOST_FRAMES_AT_ONCE {
            self.next = now;
        }
        let mut due = 0;
        while self.next <= now {
            self.next += period;
            due += 1;
        }
        due
    }

    /// Runs faster by so many millionths, to keep step with a sound device's own crystal.
    pub fn trim(&mut self, ppm: i32) {
        self.trim_ppm = ppm.clamp(-MOST_TRIM_PPM, MOST_TRIM_PPM);
    }

    fn period(&self) -> Duration {
        let rate = f64::from(FRAMES_PER_SECOND) * (1.0 + f64::from(self.trim_ppm) / 1e6);
        Duration::from_secs_f64(rate.recip())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The frame rate over a minute of a loop that oversleeps, and whose display blocks until its
    /// next refresh.
    fn frame_rate(display_hz: f64, trim_ppm: i32) -> f64 {
        let mut random = fastrand::Rng::with_seed(1);
        let mut pacer = Pacer::default();
        pacer.trim(trim_ppm);
        let (mut now, mut frames) = (Duration::ZERO, 0);
        while now < Duration::from_secs(60) {
            now = Duration::from_secs_f64((now.as_secs_f64() * display_hz).ceil() / display_hz);
            now += pacer.wait(now) + Duration::from_micros(random.u64(1..3000));
            frames += pacer.take_due(now);
        }
        f64::from(frames) / now.as_secs_f64()
    }

    #[test]
    fn the_rate_is_within_a_thousandth_of_60_on_any_display() {
        for display_hz in [24.0, 30.0, 50.0, 59.94, 60.0, 75.0, 144.0, 240.0] {
            for trim_ppm in [i32::MIN, 0, i32::MAX] {
                let rate = frame_rate(display_hz, trim_ppm);
                assert!((rate - 60.0).abs() < 0.06, "{rate} at {display_hz} Hz");
            }
        }
    }

    #[test]
    fn a_stall_is_not_made_up_for() {
        let mut pacer = Pacer::default();
        assert_eq!(pacer.take_due(Duration::ZERO), 1);
        let after = Duration::from_secs(3);
        assert_eq!(pacer.take_due(after), 1);
        assert_eq!(pacer.wait(after).as_micros(), 16_666);
    }
}
