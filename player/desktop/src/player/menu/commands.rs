//! What each row of the menu does.

use std::path::PathBuf;

use vblank_rom::Rom;

use super::Library;
use super::files::{self, Folder};
use super::pages::Page;
use super::prompts::Prompt;
use crate::input::{Action, Target};
use crate::player::states::SLOTS;
use crate::session::Session;
use crate::settings::{FULL_VOLUME, Section, Settings};
use crate::storage::{SaveState, Slot};
use crate::ui::{Cursor, Scaling};
use crate::{Launch, Player};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Setting {
    Fullscreen,
    Scaling,
    Flashes,
    Volume,
    Sound,
}

pub enum Command {
    Resume,
    States {
        is_for_saving: bool,
    },
    Save(u32),
    Load(Slot),
    UndoSave,
    UndoJump,
    Reset,
    TakeOver,
    Options,
    Adjust(Setting),
    Controls,
    Bindings(Section),
    Rebind(Section, Target),
    Defaults(Section),
    /// The gamepad with this id.
    Map(usize),
    /// For this model.
    ForgetMapping(String),
    Games,
    /// A game, and its file if it has one.
    Choose(Rom, Option<PathBuf>),
    /// The same, and whether to go on from where it was left.
    Play(Rom, Option<PathBuf>, bool),
    /// A folder, a ROM or a replay.
    Open(PathBuf),
    Quit,
}

impl Player {
    pub(super) fn perform(&mut self, command: Command) {
        match command {
            Command::Resume => self.cover = None,
            Command::States { is_for_saving } => self.enter_states(is_for_saving),
            Command::Save(slot) => {
                self.slot = slot;
                self.save_state(slot);
                self.go_back_a_page();
                self.enter_states(true);
            }
            Command::Load(slot) => {
                if let Slot::Number(number) = slot {
                    self.slot = number;
                }
                if self.load_state(slot) {
                    self.cover = None;
                }
            }
            Command::UndoSave => self.undo_save(),
            Command::UndoJump => {
                self.cover = None;
                self.undo_jump();
            }
            Command::Reset => self.resume_with(Action::Reset),
            Command::TakeOver => self.resume_with(Action::TakeOver),
            Command::Options => self.enter(Page::Options, 0),
            // With one button, the volume goes round.
            Command::Adjust(Setting::Volume) if self.settings.volume == FULL_VOLUME => {
                self.change(|it| it.volume = 0);
            }
            Command::Adjust(setting) => self.adjust(setting, 1),
            Command::Controls => self.enter(Page::Controls, 0),
            Command::Bindings(section) => self.enter(Page::Bindings(section), 0),
            Command::Rebind(section, target) => self.ask(Prompt::binding(section, target)),
            Command::Defaults(section) => self.change(move |settings| {
                let defaults = Settings::defaults();
                for (_, target) in section.targets() {
                    let controls = Vec::from_iter(defaults.controls(section, target));
                    settings.bind(section, target, &controls);
                }
            }),
            Command::Map(id) => self.ask(Prompt::mapping(id)),
            Command::ForgetMapping(model) => {
                self.input.release_gamepads();
                self.change(move |it| _ = it.mappings.remove(&model));
            }
            Command::Games => {
                let library = Library::new(&self.library, &self.folder, self.newest.as_ref());
                let open = self.newest.as_ref().and_then(|rom| library.place_of(rom));
                self.enter(Page::Games(library), open.unwrap_or(0));
            }
            Command::Choose(rom, file) => self.choose(rom, file),
            Command::Play(rom, file, goes_on) => self.play(rom, file, goes_on),
            Command::Open(path) => {
                let opened = self.open(path);
                opened.unwrap_or_else(|problem| self.notices.problem(problem));
            }
            Command::Quit => self.has_quit = true,
        }
    }

    pub(super) fn adjust(&mut self, setting: Setting, steps: i32) {
        match setting {
            Setting::Fullscreen => self.toggle_fullscreen(),
            Setting::Scaling => {
                let next = self.settings.scaling as i32 + steps;
                let scaling = Scaling::ALL[next.rem_euclid(Scaling::ALL.len() as i32) as usize];
                self.change(move |it| it.scaling = scaling);
            }
            Setting::Flashes => {
                let is_on = !self.settings.dampen_flashes;
                self.change(move |it| it.dampen_flashes = is_on);
            }
            Setting::Volume => self.step_volume(steps),
            Setting::Sound => self.toggle_sound(),
        }
    }

    fn resume_with(&mut self, action: Action) {
        self.cover = None;
        self.act(action, false);
    }

    fn enter(&mut self, page: Page, chosen: usize) {
        if let Some(menu) = self.menu_mut() {
            menu.enter(page, chosen);
        }
    }

    fn go_back_a_page(&mut self) {
        self.menu_mut().map(|menu| menu.go_back());
    }

    fn enter_states(&mut self, is_for_saving: bool) {
        self.flush_save();
        let Some(rom) = &self.newest else { return };
        let numbered = (1..=SLOTS).map(Slot::Number);
        let mut slots = Vec::from_iter(numbered.map(|slot| (slot, self.glimpse(rom, slot))));
        let left_off = (!is_for_saving).then(|| self.left_off(rom)).flatten();
        slots.splice(..0, left_off.map(|it| (Slot::LeftOff, it)));
        let chosen = slots
            .iter()
            .position(|(it, _)| *it == Slot::Number(self.slot));
        let page = Page::States {
            is_for_saving,
            slots,
        };
        self.enter(page, chosen.unwrap_or(0));
    }

    /// Goes back to a game if it is the one that is open. Otherwise starts it, or asks from where.
    fn choose(&mut self, rom: Rom, file: Option<PathBuf>) {
        // What follows from a replay never saves. A starting point would not if it were begun again.
        let is_own = |it: &Session| {
            self.uses_save && it.save_file.is_some() || rom.manifest().start.is_some()
        };
        let is_playing = (self.session.as_ref()).is_some_and(|it| !it.is_playback && is_own(it));
        if is_playing && (self.newest.as_ref()).is_some_and(|it| it.hash() == rom.hash()) {
            return self.cover = None;
        }
        match self.left_off(&rom) {
            Some(left_off) => self.enter(
                Page::Start {
                    rom,
                    file,
                    left_off,
                },
                0,
            ),
            None => self.play(rom, file, false),
        }
    }

    fn play(&mut self, rom: Rom, rom_file: Option<PathBuf>, goes_on: bool) {
        let left_off = self.shelf(&rom).state(Slot::LeftOff);
        let state = goes_on.then(|| SaveState::read(&left_off)).transpose();
        let launched = state.and_then(|state| {
            let launch = Launch {
                state,
                rom_file,
                ..Launch::default()
            };
            self.start(rom, launch)
        });
        launched.unwrap_or_else(|problem| self.notices.problem(problem));
    }

    fn open(&mut self, path: PathBuf) -> Result<(), String> {
        if !path.is_file() {
            let Some(menu) = self.menu_mut() else {
                return Ok(());
            };
            let folder = Folder::read(path);
            match &mut menu.page {
                // One step back leaves the folders, however far they were followed.
                Page::Folder(old) => {
                    let came_from = folder.entries.iter().position(|it| it.path == old.path);
                    menu.cursor = Cursor::at(came_from.filter(|&row| row > 0).unwrap_or(0));
                    *old = folder;
                }
                _ => menu.enter(Page::Folder(folder), 0),
            }
        } else if files::kind_of(&path) == Some(files::REPLAY) {
            let known = self.newest.iter().chain(&self.library).cloned();
            let (rom, replay) = files::read_replay(&path, known, &self.folder)?;
            let launch = Launch {
                replay: Some(replay),
                ..Launch::default()
            };
            (self.launch(rom, launch)).map_err(|why| format!("{}: {why}", path.display()))?;
        } else {
            self.choose(crate::storage::read_rom(&path)?, Some(path));
        }
        Ok(())
    }
}
