//! From the mouse in the window to the console's pointer.

use std::collections::VecDeque;

use vblank_rom::{Pointer, PointerButton, Screen};

use super::NOTCH;
use crate::ui::Rect;

/// Presses and releases that wait for a frame each. More are a stall's, and not worth acting out.
const MOST_WAITING: usize = 16;

/// Where a game's picture is in the window, in pixels.
#[derive(Clone, Copy, Debug)]
pub struct View {
    pub screen: Screen,
    pub place: Rect,
}

/// The mouse, and what the game has yet to be told of it.
#[derive(Debug, Default)]
pub struct Mouse {
    /// The last pixel of the window that it was at.
    at: (i32, i32),
    is_in_window: bool,
    /// The buttons that went down on the picture. While there are any, it is a drag.
    held: Vec<PointerButton>,
    /// The pointer just after each press and release, so that none is missed or moved.
    waiting: VecDeque<Pointer>,
    wheel: i32,
}

impl Mouse {
    /// Its pixel, if it is over the window.
    pub fn position(&self) -> Option<(i32, i32)> {
        self.is_in_window.then_some(self.at)
    }

    pub fn move_to(&mut self, x: i32, y: i32) {
        (self.at, self.is_in_window) = ((x, y), true);
    }

    pub fn leave(&mut self) {
        self.is_in_window = false;
    }

    /// Takes a press or a release that is the game's.
    pub fn set(&mut self, button: PointerButton, down: bool, view: View) {
        let before = self.pointer(view);
        if before.position().is_some() && before.holds(button) != down {
            self.held.retain(|&it| it != button);
            self.held.extend(down.then_some(button));
            if self.waiting.len() < MOST_WAITING {
                self.waiting.push_back(before.with(button, down));
            }
        }
    }

    pub fn turn(&mut self, amount: i32) {
        self.wheel = self.wheel.saturating_add(amount);
    }

    /// Takes whole notches, up to a limit. The rest wait.
    pub fn take_notches(&mut self, most: i32) -> i32 {
        let notches = (self.wheel / NOTCH).clamp(-most, most);
        self.wheel -= notches * NOTCH;
        notches
    }

    /// The pointer for a frame.
    pub fn take_pointer(&mut self, view: View) -> Pointer {
        let pointer = (self.waiting.pop_front()).unwrap_or_else(|| self.pointer(view));
        if pointer.position().is_none() {
            self.wheel = 0;
        }
        pointer.turning(self.take_notches(Pointer::MOST_NOTCHES))
    }

    /// Forgets all but what is still held.
    pub fn forget_taps(&mut self) {
        self.waiting.clear();
        self.wheel = 0;
    }

    /// Keeps from the game all that has been pressed so far.
    pub fn spend(&mut self) {
        self.forget_taps();
        self.held.clear();
    }

    fn pointer(&self, View { screen, place }: View) -> Pointer {
        let (x, y) = self.at;
        if self.held.is_empty() && !(self.is_in_window && place.contains(x, y)) {
            return Pointer::AWAY;
        }
        // The console's pixel that is under the middle of the window's.
        let along = |at: i32, start: i32, length: i32, size: u32| {
            let at = at.saturating_sub(start).clamp(-1, length);
            (2 * at + 1) * size as i32 / (2 * length.max(1))
        };
        let x = along(x, place.x, place.width, screen.width());
        let y = along(y, place.y, place.height, screen.height());
        (self.held.iter()).fold(Pointer::on(screen, x, y), |it, &held| it.with(held, true))
    }
}
