//! Changes to the settings, which take effect at once and are kept.

use super::Player;
use crate::input::Layout;
use crate::settings::{self, FULL_VOLUME, Settings};

const VOLUME_STEP: i32 = 10;

impl Player {
    /// Takes the wish to go fullscreen, or to come back. The window answers with an event.
    pub fn take_fullscreen_request(&mut self) -> Option<bool> {
        self.fullscreen_request.take()
    }

    /// Takes the window's answer that it cannot, and its advice. The setting goes off, or else
    /// nothing here could switch it off, and every start would ask again.
    pub fn refuse_fullscreen(&mut self, advice: &str) {
        self.note_fullscreen(self.is_fullscreen);
        self.notices.news(advice.to_owned());
    }

    /// The change is made twice, here and to the file, so it must set a value and not toggle one.
    pub(super) fn change(&mut self, change: impl Fn(&mut Settings) + Send + 'static) {
        change(&mut self.settings);
        self.input.bindings.clone_from(&self.settings.bindings);
        let (path, layout) = (self.folder.settings(), self.input.layout.clone());
        (self.disk).queue(move || settings::change(&path, &layout, change));
    }

    pub(super) fn set_layout(&mut self, layout: Layout) {
        if self.settings.depends_on_layout() {
            self.disk.finish(&mut self.notices);
            self.settings = Settings::load(&self.folder.settings(), &layout).0;
            self.input.bindings.clone_from(&self.settings.bindings);
        }
        self.input.layout = layout;
    }

    pub(super) fn toggle_fullscreen(&mut self) {
        self.fullscreen_request = Some(!self.is_fullscreen);
    }

    pub(super) fn note_fullscreen(&mut self, is_on: bool) {
        self.is_fullscreen = is_on;
        self.change(move |it| it.fullscreen = is_on);
    }

    pub(super) fn toggle_sound(&mut self) {
        let mute = !self.settings.mute;
        self.change(move |it| it.mute = mute);
        (self.notices).status(if mute { "Sound off" } else { "Sound on" });
    }

    pub(super) fn step_volume(&mut self, steps: i32) {
        let volume = (self.settings.volume).saturating_add_signed(steps * VOLUME_STEP);
        let volume = volume.min(FULL_VOLUME);
        self.change(move |it| it.volume = volume);
        let muted = ["", " (sound is off)"][usize::from(self.settings.mute)];
        self.notices.status(format!("Volume {volume}{muted}"));
    }
}
