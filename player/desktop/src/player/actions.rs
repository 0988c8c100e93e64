//! What each hotkey does.

use super::states::SLOTS;
use super::{Cover, Menu, Player};
use crate::input::Action;
use crate::storage::Slot;
use crate::ui::Viewer;

impl Player {
    pub(super) fn act(&mut self, action: Action, is_on_gamepad: bool) {
        match action {
            Action::Menu => self.go_back(is_on_gamepad),
            Action::Help => self.shows_help ^= true,
            Action::Fullscreen => self.toggle_fullscreen(),
            Action::Mute => self.toggle_sound(),
            Action::VolumeUp => self.step_volume(1),
            Action::VolumeDown => self.step_volume(-1),
            _ if self.menu().is_some() => {}
            Action::Pause => self.transport.is_paused ^= true,
            Action::Step => {
                self.transport.is_paused = true;
                self.transport.steps += 1;
            }
            Action::SlowMotion => self.transport.is_slow ^= true,
            // These two act for as long as they are held.
            Action::FastForward | Action::Rewind => {}
            Action::Reset => self.reset(),
            Action::SaveState => self.save_state(self.slot),
            Action::LoadState => _ = self.load_state(Slot::Number(self.slot)),
            Action::NextSlot => self.next_slot(),
            Action::KeepReplay => self.keep_replay(),
            Action::Record => self.toggle_recording(),
            Action::TakeOver => self.take_over(),
            Action::Screenshot => self.screenshot(),
            Action::Clip => self.toggle_clip(),
            Action::Overlay => self.shows_overlay ^= true,
            Action::InputDisplay => self.shows_input ^= true,
            Action::Viewer => {
                let next = match &self.cover {
                    Some(Cover::Viewer(viewer)) => viewer.next(),
                    _ => Some(Viewer::Palette),
                };
                self.cover = next.map(Cover::Viewer);
            }
        }
    }

    /// Closes whatever is in front, or else opens the menu.
    pub(super) fn go_back(&mut self, is_on_gamepad: bool) {
        if self.shows_help {
            self.shows_help = false;
        } else if self.menu_mut().is_some_and(Menu::go_back) || self.notices.dismiss() {
            // That was in front.
        } else if self.cover.is_some() && self.session.is_some() {
            self.cover = None;
        } else if self.build_error.take().is_none() && self.cover.is_none() {
            self.open_menu(is_on_gamepad);
        }
    }

    fn next_slot(&mut self) {
        self.slot = self.slot % SLOTS + 1;
        let is_used = self
            .session
            .as_ref()
            .is_some_and(|s| self.shelf(s.rom()).state(Slot::Number(self.slot)).exists());
        self.notices.status(format!(
            "Slot {}: {}",
            self.slot,
            if is_used { "in use" } else { "empty" }
        ));
    }

    fn take_over(&mut self) {
        if let Some(session) = self.session.as_mut().filter(|session| session.is_playback) {
            session.is_playback = false;
            self.notices
                .status("You have the pad. Your own save stays as it is");
        }
    }
}
