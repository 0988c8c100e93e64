//! Buttons that repeat while they are held, as a keyboard's keys do.

use super::Pad;
use crate::{Data, cart};

const BUTTONS: usize = vblank_rom::Button::ALL.len();

/// Presses each held button again and again. Keep one for each pad that needs it.
///
/// ```
/// use vblank_kit::{input::Repeat, prelude::*};
///
/// let (mut repeat, mut held, mut steps) = (Repeat::new(10, 2), Pad::default(), 0);
/// for _ in 0..15 {
///     held = held.next_frame().with(Button::Left, true);
///     steps += repeat.update(held).pressed(Button::Left) as u32;
/// }
/// assert_eq!(steps, 4);
/// ```
#[derive(Data, Clone, Copy, Debug, PartialEq, Eq)]
pub struct Repeat {
    delay: u8,
    period: u8,
    /// The frames until each button repeats. One that was down before the first update has 0.
    left: [u8; BUTTONS],
}

/// The pace of a menu: 18 frames, and then every 5.
impl Default for Repeat {
    fn default() -> Self {
        Repeat::new(18, 5)
    }
}

#[cart]
impl Repeat {
    /// The first repeat comes `delay` frames after a press, and the rest `period` frames apart.
    #[track_caller]
    pub const fn new(delay: u8, period: u8) -> Repeat {
        assert!(delay > 0 && period > 0, "a repeat takes at least 1 frame");
        Repeat {
            delay,
            period,
            left: [0; BUTTONS],
        }
    }

    /// The same pad, except that `pressed` is also true for a button that repeats now. Call it
    /// once a frame.
    pub fn update(&mut self, mut pad: Pad) -> Pad {
        for (bit, left) in self.left.iter_mut().enumerate() {
            let mask = 1 << bit;
            if pad.now & mask == 0 {
                *left = 0;
            } else if pad.before & mask == 0 {
                *left = self.delay;
            } else if *left == 1 {
                *left = self.period;
                pad.before &= !mask;
            } else {
                *left = left.saturating_sub(1);
            }
        }
        pad
    }
}
