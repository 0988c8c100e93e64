//! What is in the window, from back to front.

use super::{Cover, Player};
use crate::input::Action;
use crate::ui::{self, Canvas, Image};

impl Player {
    /// Keeps the dampened picture up with the game's.
    pub(super) fn follow_picture(&mut self) {
        let preview = match &self.cover {
            Some(Cover::Menu(menu)) => menu.preview(),
            _ => None,
        };
        match preview.or(self.session.as_ref().map(|session| &session.picture)) {
            Some(picture) if self.settings.dampen_flashes => {
                ui::dampen(&mut self.dampened, picture)
            }
            _ => self.dampened = Image::default(),
        }
    }

    pub(super) fn as_shown<'a>(&'a self, picture: &'a Image) -> &'a Image {
        match self.settings.dampen_flashes {
            true => &self.dampened,
            false => picture,
        }
    }

    /// Draws the whole window. Any size will do.
    pub fn draw(&self, window: &mut Image) {
        let mut canvas = Canvas::new(window);
        let canvas = &mut canvas;
        let mut floor = canvas.bounds().bottom();
        match (&self.cover, &self.session) {
            (Some(Cover::Menu(menu)), _) => floor = self.draw_menu(canvas, menu),
            (Some(Cover::Viewer(viewer)), Some(session)) if !viewer.lets_the_game_run() => {
                floor = viewer.draw(canvas, &session.timeline.console, &self.input);
            }
            (cover, Some(session)) => {
                let place = canvas.screen(self.as_shown(&session.picture), self.settings.scaling);
                if let Some(stop) = &session.timeline.stop {
                    ui::draw_stop(canvas, stop, &self.input);
                }
                if session.is_playback {
                    ui::draw_pointer(canvas, &session.timeline, place);
                    floor = ui::draw_seek_bar(canvas, &session.timeline, &self.input);
                }
                if cover.is_some() {
                    floor = ui::draw_voices(canvas, &session.timeline.console, floor);
                }
                if self.shows_input {
                    ui::draw_pads(canvas, &session.timeline, floor);
                }
                if self.shows_overlay {
                    ui::draw_overlay(canvas, session);
                }
                let recording = session
                    .recording_from
                    .map(|_| (Action::Record, "Recording"));
                let filming = self.clip.as_ref().map(|_| (Action::Clip, "Clip"));
                let captures = recording.into_iter().chain(filming);
                let captures = captures.map(|(action, what)| {
                    format!("● {what} · {} keeps it", self.input.key_for(action))
                });
                ui::draw_badges(canvas, self.speed_label().into_iter().chain(captures));
            }
            (_, None) => _ = canvas.screen(&Image::default(), self.settings.scaling),
        }
        if self.shows_menu_button() {
            ui::draw_menu_button(canvas);
        }
        if let Some(message) = &self.build_error {
            ui::draw_build_error(canvas, message, &self.input);
        }
        if self.shows_help {
            ui::draw_help(canvas, &self.input, &self.folder.settings());
        }
        ui::draw_notices(canvas, &self.notices.shown, floor);
    }
}
