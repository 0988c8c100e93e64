//! The mouse, as the game's pointer.

use vblank_rom::PointerButton;

use super::Player;
use crate::input::View;
use crate::ui::Rect;

impl Player {
    /// Where the picture is, if the game has a pointer and it is the mouse's to move.
    pub(super) fn view(&self) -> Option<View> {
        let session = self.session.as_ref().filter(|it| !it.is_playback)?;
        let manifest = session.rom().manifest();
        let is_in_front = self.cover.is_none() && !self.shows_help;
        (manifest.uses_pointer && is_in_front).then(|| View {
            screen: manifest.screen,
            place: self.settings.scaling.place(self.window, &session.picture),
        })
    }

    pub(super) fn resize(&mut self, width: usize, height: usize) {
        self.window = Rect::new(0, 0, width as i32, height as i32);
    }

    pub(super) fn click(&mut self, button: PointerButton, down: bool) {
        match self.view() {
            Some(view) => self.input.mouse.set(button, down, view),
            None => self.input.mouse.spend(),
        }
    }

    pub(super) fn turn_wheel(&mut self, amount: i32) {
        if self.view().is_some() {
            self.input.mouse.turn(amount);
        }
    }
}
