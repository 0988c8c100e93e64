//! The menu: a stack of pages, each a list of commands, driven by keys, gamepads or the mouse.

mod commands;
mod files;
mod library;
mod pages;
mod prompts;

use minifb::Key;
use vblank_rom::Button;

use super::{Cover, Player};
use crate::input::{Control, GamepadControl, Target};
use crate::ui::{self, Canvas, Cursor, Grid, Image, Row};
use commands::Command;
use library::Library;
use pages::Page;
use prompts::Prompt;

/// A held direction repeats after so many ticks, and then at this interval.
const REPEAT_DELAY: u32 = 24;
const REPEAT_INTERVAL: u32 = 4;
/// How many rows left and right go, where they have no value to change.
const LEAP: isize = 8;

/// What a control does in the menu.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    /// By so many rows.
    Down(isize),
    Right(i32),
    Choose,
    Clear,
    Back,
}

impl Move {
    /// Some controls do the same however they are bound, so that no binding can shut anyone out.
    pub fn of(control: Control, target: Option<Target>) -> Option<Self> {
        use {Control::Gamepad as Pad, GamepadControl::*};
        let button = match (control, target) {
            (Control::Key(Key::Up) | Pad(DpadUp | StickUp), _) => Button::Up,
            (Control::Key(Key::Down) | Pad(DpadDown | StickDown), _) => Button::Down,
            (Control::Key(Key::Left) | Pad(DpadLeft | StickLeft), _) => Button::Left,
            (Control::Key(Key::Right) | Pad(DpadRight | StickRight), _) => Button::Right,
            (Control::Key(Key::Enter) | Pad(South), _) => Button::A,
            (Control::Key(Key::Escape) | Pad(East), _) => Button::B,
            (Control::Key(Key::Delete) | Pad(West), _) => return Some(Self::Clear),
            (_, Some(Target::Button(_, button))) => button,
            _ => return None,
        };
        Some(match button {
            Button::Up => Self::Down(-1),
            Button::Down => Self::Down(1),
            Button::Left => Self::Right(-1),
            Button::Right => Self::Right(1),
            Button::A | Button::Start => Self::Choose,
            Button::B => Self::Back,
            _ => return None,
        })
    }
}

/// The open menu.
pub struct Menu {
    page: Page,
    cursor: Cursor,
    /// The pages that led to this one.
    behind: Vec<(Page, Cursor)>,
    prompt: Option<Prompt>,
    /// The direction that is held, by what, and for how many ticks.
    held: Option<(Move, Control, Option<usize>, u32)>,
    /// Whether a gamepad is what the hints should speak of.
    is_on_gamepad: bool,
}

impl Menu {
    fn enter(&mut self, page: Page, chosen: usize) {
        let page = std::mem::replace(&mut self.page, page);
        self.behind.push((page, self.cursor));
        self.cursor = Cursor::at(chosen);
    }

    /// Closes a prompt or goes back a page, and says whether there was one.
    pub fn go_back(&mut self) -> bool {
        self.prompt.take().is_some()
            || (self.behind.pop().map(|it| (self.page, self.cursor) = it)).is_some()
    }

    /// The picture of a game that is running in it.
    pub fn preview(&self) -> Option<&Image> {
        match &self.page {
            Page::Games(library) => Some(&library.0.get(self.cursor.chosen)?.picture),
            _ => None,
        }
    }
}

impl Player {
    pub(super) fn menu(&self) -> Option<&Menu> {
        match &self.cover {
            Some(Cover::Menu(menu)) => Some(menu),
            _ => None,
        }
    }

    pub(super) fn menu_mut(&mut self) -> Option<&mut Menu> {
        match &mut self.cover {
            Some(Cover::Menu(menu)) => Some(menu),
            _ => None,
        }
    }

    /// Opens the game's menu or, with no game, the list of games if there are any.
    pub(super) fn open_menu(&mut self, is_on_gamepad: bool) {
        let page = match &self.session {
            Some(_) => Page::Main,
            None if self.library.is_empty() => return,
            None => Page::Games(Library::new(&self.library, &self.folder, None)),
        };
        self.disk.finish(&mut self.notices);
        self.renew_offer();
        self.input.spend();
        self.cover = Some(Cover::Menu(Box::new(Menu {
            page,
            cursor: Cursor::default(),
            behind: Vec::new(),
            prompt: None,
            held: None,
            is_on_gamepad,
        })));
    }

    pub(super) fn tick_menu(&mut self) {
        self.tick_prompt();
        let Some(Cover::Menu(menu)) = &mut self.cover else {
            return;
        };
        if let Page::Games(library) = &mut menu.page {
            library.tick(menu.cursor.chosen);
        }
        (menu.held).take_if(|&mut (_, control, gamepad, _)| !self.input.is_down(control, gamepad));
        if let Some((direction, .., ticks)) = &mut menu.held {
            *ticks += 1;
            if *ticks >= REPEAT_DELAY && *ticks % REPEAT_INTERVAL == 0 {
                let direction = *direction;
                self.move_in_menu(direction);
            }
        }
    }

    /// Offers a new press to the menu, and says whether it took it.
    pub(super) fn press_in_menu(&mut self, control: Control, gamepad: Option<usize>) -> bool {
        let found = Move::of(control, self.input.target_of(control));
        let Some(menu) = self.menu_mut() else {
            return false;
        };
        menu.is_on_gamepad = gamepad.is_some();
        if menu.prompt.is_some() {
            self.answer_prompt(control);
        } else if let Some(found) = found {
            menu.held = matches!(found, Move::Down(_)).then_some((found, control, gamepad, 0));
            self.move_in_menu(found);
        } else {
            return false;
        }
        self.input.spend();
        true
    }

    fn move_in_menu(&mut self, movement: Move) {
        let Some(menu) = self
            .menu()
            .filter(|it| it.prompt.is_none() || movement == Move::Back)
        else {
            return;
        };
        let mut commands = self.items(menu).1;
        let count = commands.len() as isize;
        let chosen = (menu.cursor.chosen as isize).min(count - 1);
        match (movement, commands.swap_remove(chosen as usize)) {
            (Move::Back, _) => self.go_back(false),
            (Move::Choose, command) => self.perform(command),
            (Move::Clear, Command::Rebind(section, target)) => self.unbind(section, target),
            (Move::Clear, _) => {}
            (Move::Right(steps), Command::Adjust(option)) => self.adjust(option, steps),
            (Move::Right(steps), _) => self.scroll_menu(steps as isize * LEAP),
            (Move::Down(rows), _) => self.choose_row((chosen + rows).rem_euclid(count) as usize),
        }
    }

    /// Goes so many rows down, and stops at either end.
    pub(super) fn scroll_menu(&mut self, rows: isize) {
        if let Some(menu) = self.menu() {
            self.choose_row(menu.cursor.chosen.saturating_add_signed(rows));
        }
    }

    pub(super) fn choose_row(&mut self, row: usize) {
        let Some(menu) = self.menu().filter(|menu| menu.prompt.is_none()) else {
            return;
        };
        let mut cursor = menu.cursor;
        cursor.chosen = row;
        cursor.follow(Grid::of(self.window).bounds, &self.items(menu).0);
        self.menu_mut()
            .into_iter()
            .for_each(|it| it.cursor = cursor);
    }

    /// The row that the mouse is over. A prompt covers them all.
    pub(super) fn row_under_mouse(&self) -> Option<usize> {
        let (menu, grid) = (self.menu()?, Grid::of(self.window));
        let (x, y) = grid.unit_at(self.input.mouse.position()?);
        let places = menu.cursor.places(grid.bounds, &self.items(menu).0);
        let (row, _) = places.into_iter().find(|(_, place)| place.contains(x, y))?;
        menu.prompt.is_none().then_some(row)
    }

    /// Takes a click of the main button: on a row, or else on the title or a prompt, to go back.
    pub(super) fn click_in_menu(&mut self) {
        let (grid, Some(menu)) = (Grid::of(self.window), self.menu()) else {
            return;
        };
        let is_on_title = |at| grid.unit_at(at).1 < ui::HEADER_HEIGHT;
        if let Some(row) = self.row_under_mouse() {
            self.choose_row(row);
            self.move_in_menu(Move::Choose);
        } else if menu.prompt.is_some() || self.input.mouse.position().is_some_and(is_on_title) {
            self.go_back(false);
        }
    }

    /// Draws it, and returns the top of its footer.
    pub(super) fn draw_menu(&self, canvas: &mut Canvas, menu: &Menu) -> i32 {
        let (rows, commands): (Vec<Row>, _) = self.items(menu);
        let [choose, back, clear] = match menu.is_on_gamepad {
            true => ["South", "East", "West"],
            false => ["Enter", "Escape", "Delete"],
        };
        let mut keys = vec![("↑ ↓", "Move")];
        match commands.get(menu.cursor.chosen) {
            Some(Command::Adjust(_)) => keys.push(("← →", "Change")),
            Some(Command::Rebind(..)) => keys.extend([(choose, "Change"), (clear, "Clear")]),
            _ => keys.push((choose, "Choose")),
        }
        let can_go_back = self.session.is_some() || !menu.behind.is_empty();
        keys.extend(can_go_back.then_some((back, "Back")));
        let title = format!(
            "{}{}",
            if can_go_back { "◀ " } else { "" },
            self.page_title(&menu.page)
        );
        let floor = ui::draw_list(canvas, &title, &rows, menu.cursor, &keys);
        if let Some(prompt) = &menu.prompt {
            prompt.draw(canvas, &self.input);
        }
        floor
    }
}
