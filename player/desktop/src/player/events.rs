//! Who gets each thing that the person playing does.

use minifb::Key;
use vblank_rom::Button;

use super::{Cover, Player};
use crate::input::{Action, Control, Event, GamepadControl, GamepadInfo, Mapping, Source, Target};

/// How far left and right, and up and down, go in a replay.
const SHORT_SKIP_FRAMES: i64 = 5 * 60;
const LONG_SKIP_FRAMES: i64 = 60 * 60;

/// How long Select and Start are held to open the menu, on a gamepad that may have no Home.
const CHORD_TICKS: u32 = 45;

impl Player {
    /// Takes something that the person playing did.
    pub fn handle(&mut self, event: Event) {
        match event {
            Event::Key { key, down } => self.press(Control::Key(key), None, down),
            Event::Layout(layout) => self.set_layout(layout),
            Event::Gamepad { id, .. } if self.own_mapping(id).is_some() => {}
            Event::Gamepad { id, control, down } => {
                self.press(Control::Gamepad(control), Some(id), down);
            }
            Event::GamepadSource { id, source, down } => self.press_source(id, source, down),
            Event::GamepadConnected { id, gamepad } => self.plug_in(id, gamepad),
            Event::GamepadDisconnected { id } => self.unplug(id),
            Event::FocusLost => self.input.release(None),
            Event::Fullscreen(is_on) => self.note_fullscreen(is_on),
            Event::Resized { width, height } => self.resize(width, height),
            Event::MouseMoved { x, y } => self.move_mouse(x, y),
            Event::MouseLeft => self.input.mouse.leave(),
            Event::MouseButton { button, down } => self.click(button, down),
            Event::Wheel(amount) => self.turn_wheel(amount),
        }
    }

    fn press(&mut self, control: Control, gamepad: Option<usize>, down: bool) {
        if !self.input.set(control, gamepad, down) {
            return;
        }
        if control == Control::Key(Key::Enter) && self.input.holds_alt() {
            self.input.spend();
            return self.toggle_fullscreen();
        }
        if !self.shows_help && self.press_in_menu(control, gamepad) {
            return;
        }
        match self.input.target_of(control) {
            Some(Target::Action(action)) => self.act(action, gamepad.is_some()),
            Some(Target::Button(_, button)) => self.navigate(button),
            // No rebinding may leave the menu without a key.
            None if control == Control::Key(Key::Escape) => self.act(Action::Menu, false),
            None => {}
        }
    }

    /// Gives a button to whatever is in front, if that is not a game being played.
    fn navigate(&mut self, button: Button) {
        let is_covered = self.is_covered();
        match (&mut self.cover, &mut self.session) {
            _ if self.shows_help => self.shows_help = false,
            (Some(Cover::Viewer(viewer)), Some(session)) if is_covered => {
                viewer.press(button, &session.timeline.console);
            }
            _ if is_covered => {}
            (_, Some(session)) if session.is_playback => match button {
                Button::Left => session.skip(-SHORT_SKIP_FRAMES),
                Button::Right => session.skip(SHORT_SKIP_FRAMES),
                Button::Down => session.skip(-LONG_SKIP_FRAMES),
                Button::Up => session.skip(LONG_SKIP_FRAMES),
                _ => {}
            },
            _ => return,
        }
        self.input.spend();
    }

    pub(super) fn tick_chord(&mut self) {
        let chord = [GamepadControl::Select, GamepadControl::Start].map(Control::Gamepad);
        let holds_it = |id| chord.iter().all(|&it| self.input.is_down(it, Some(id)));
        let is_held = self.input.seats.all().any(|(_, id, _)| holds_it(id));
        self.chord_ticks = if is_held { self.chord_ticks + 1 } else { 0 };
        if self.chord_ticks == CHORD_TICKS && self.menu().is_none() {
            self.open_menu(true);
        }
    }

    /// The mapping that the user has made for a gamepad's model.
    fn own_mapping(&self, id: usize) -> Option<&Mapping> {
        (self.settings.mappings).get(&self.input.seats.find(id)?.1.model)
    }

    fn press_source(&mut self, id: usize, source: Source, down: bool) {
        if self.map_source(id, source, down) {
            return;
        }
        let mapping = self.own_mapping(id).into_iter();
        for control in Vec::from_iter(mapping.flat_map(|it| it.controls(source))) {
            self.press(Control::Gamepad(control), Some(id), down);
        }
    }

    fn plug_in(&mut self, id: usize, gamepad: GamepadInfo) {
        let name = gamepad.name.clone();
        let is_guessed = gamepad.is_guessed && !self.settings.mappings.contains_key(&gamepad.model);
        match self.input.seats.seat(id, gamepad).map(|pad| pad + 1) {
            Some(pad) if is_guessed => self.notices.problem(format!(
                "{name} is pad {pad}. Its buttons are a guess: if they are wrong, map them in the \
                 menu, under Keys and gamepads"
            )),
            Some(pad) => self.notices.status(format!("{name} is pad {pad}")),
            None => (self.notices).status(format!("There is no free pad for {name}")),
        }
    }

    fn unplug(&mut self, id: usize) {
        self.input.release(Some(id));
        if let Some(pad) = self.input.seats.unseat(id) {
            self.notices.status(format!("Pad {} is unplugged", pad + 1));
        }
    }
}
