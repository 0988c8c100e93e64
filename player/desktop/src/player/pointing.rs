//! The mouse: the game's pointer, or else a way through the menu.

use vblank_rom::PointerButton;
use vblank_rom::cycles::FRAMES_PER_SECOND;

use super::Player;
use crate::input::View;
use crate::ui::{self, Grid, Rect};

/// How long the cursor and the menu's button stay after the mouse has moved.
const SHOWN_TICKS: u32 = 2 * FRAMES_PER_SECOND;

impl Player {
    /// Whether the mouse's cursor should be seen.
    pub fn shows_cursor(&self) -> bool {
        self.mouse_ticks_left > 0 || self.cover.is_some() || self.view().is_some()
    }

    /// Where the picture is, if the game has a pointer and it is the mouse's to move.
    pub(super) fn view(&self) -> Option<View> {
        let session = self.session.as_ref().filter(|it| !it.is_playback)?;
        let manifest = session.rom().manifest();
        (manifest.uses_pointer && !self.is_covered()).then(|| View {
            screen: manifest.screen,
            place: self.settings.scaling.place(self.window, &session.picture),
        })
    }

    /// Whether there is a button that opens the menu. It never lies over a game that has a pointer.
    pub(super) fn shows_menu_button(&self) -> bool {
        let button = Grid::of(self.window).pixels(ui::MENU_BUTTON);
        let is_clear =
            |view: View| button.right() <= view.place.x || button.bottom() <= view.place.y;
        self.mouse_ticks_left > 0 && !self.is_covered() && self.view().is_none_or(is_clear)
    }

    pub(super) fn resize(&mut self, width: usize, height: usize) {
        self.window = Rect::new(0, 0, width as i32, height as i32);
    }

    pub(super) fn move_mouse(&mut self, x: i32, y: i32) {
        // A window that opens under the mouse is no sign that anyone is using it.
        let has_moved = self.input.mouse.position().is_some_and(|it| it != (x, y));
        self.input.mouse.move_to(x, y);
        if has_moved {
            self.mouse_ticks_left = SHOWN_TICKS;
            (self.row_under_mouse().into_iter()).for_each(|row| self.choose_row(row));
        }
    }

    pub(super) fn click(&mut self, button: PointerButton, down: bool) {
        let is_on_button = self.input.mouse.position().is_some_and(|at| {
            let (x, y) = Grid::of(self.window).unit_at(at);
            ui::MENU_BUTTON.contains(x, y) && self.shows_menu_button()
        });
        match (button, self.view()) {
            (PointerButton::Left, _) if down && is_on_button => self.open_menu(false),
            (_, Some(view)) => return self.input.mouse.set(button, down, view),
            _ if !down => {}
            (PointerButton::Left, _) if self.shows_help => self.go_back(false),
            (PointerButton::Left, _) => self.click_in_menu(),
            (PointerButton::Right, _) => self.go_back(false),
            (PointerButton::Middle, _) => {}
        }
        self.input.mouse.spend();
    }

    pub(super) fn turn_wheel(&mut self, amount: i32) {
        self.input.mouse.turn(amount);
        if self.view().is_none() {
            let notches = self.input.mouse.take_notches(i32::MAX);
            self.scroll_menu(notches as isize);
        }
    }
}
