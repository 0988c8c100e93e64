//! The player's behaviour, with no window and no clock.

mod actions;
mod capture;
mod events;
mod games;
mod menu;
mod options;
mod pointing;
mod screen;
mod states;
mod transport;

use vblank_rom::Rom;
use vblank_vm::{Console, Fault};

pub use games::{Launch, Rebuild};

use crate::input::{Action, Input};
use crate::notices::Notices;
use crate::session::{Session, Stop};
use crate::settings::Settings;
use crate::sound::Stereo;
use crate::storage::{DataFolder, Disk, Recording, Shelf};
use crate::ui::{Image, Rect, Viewer};
use capture::Clip;
use menu::Menu;
use states::{Glimpse, Undo};
use transport::Transport;

/// What is in front of the game.
enum Cover {
    Menu(Box<Menu>),
    Viewer(Viewer),
}

/// The player. Give it events, tick it sixty times a second, and have it draw.
pub struct Player {
    folder: DataFolder,
    library: Vec<Rom>,
    disk: Disk,
    notices: Notices,
    input: Input,
    session: Option<Session>,
    /// The build of the game that a reset starts. A save state may have brought an older one.
    newest: Option<Rom>,
    /// What was asked for when the game was launched.
    seed: Option<u32>,
    uses_save: bool,
    /// Whether the game is one that the menu can offer to resume.
    keeps_place: bool,
    /// Where the game was last left, while the menu's first page offers that.
    offered_place: Option<Glimpse>,
    undo: Undo,
    recording: Option<Recording>,
    has_failed_to_write: bool,
    transport: Transport,
    cover: Option<Cover>,
    shows_help: bool,
    shows_overlay: bool,
    shows_input: bool,
    build_error: Option<String>,
    settings: Settings,
    /// The picture as it is shown while flashes are dampened.
    dampened: Image,
    /// In pixels.
    window: Rect,
    is_fullscreen: bool,
    fullscreen_request: Option<bool>,
    has_quit: bool,
    /// For how much longer the mouse counts as being in use.
    mouse_ticks_left: u32,
    /// For how long Select and Start have been held.
    chord_ticks: u32,
    slot: u32,
    clip: Option<Clip>,
}

impl Player {
    /// A player at its menu, which offers `library` and the ROMs played lately. With no library,
    /// as in an exported game, the menu offers no other game.
    pub fn new(folder: DataFolder, library: Vec<Rom>) -> Self {
        let mut input = Input::default();
        let (settings, problems) = Settings::load(&folder.settings(), &input.layout);
        input.bindings.clone_from(&settings.bindings);
        let mut notices = Notices::default();
        problems
            .into_iter()
            .for_each(|problem| notices.problem(problem));
        let mut player = Self {
            folder,
            library,
            disk: Disk::new(),
            notices,
            input,
            session: None,
            newest: None,
            seed: None,
            uses_save: true,
            keeps_place: false,
            offered_place: None,
            undo: Undo::default(),
            recording: None,
            has_failed_to_write: false,
            transport: Transport::default(),
            cover: None,
            shows_help: false,
            shows_overlay: false,
            shows_input: false,
            build_error: None,
            dampened: Image::default(),
            window: Rect::new(0, 0, 0, 0),
            is_fullscreen: false,
            fullscreen_request: settings.fullscreen.then_some(true),
            has_quit: false,
            mouse_ticks_left: 0,
            chord_ticks: 0,
            settings,
            slot: 1,
            clip: None,
        };
        player.open_menu(false);
        player
    }

    /// Lets a sixtieth of a second pass, and returns its sound.
    pub fn tick(&mut self) -> Vec<Stereo> {
        self.notices.tick();
        self.disk.report(&mut self.notices);
        self.mouse_ticks_left = self.mouse_ticks_left.saturating_sub(1);
        self.tick_chord();
        self.tick_menu();
        if let Some(save_file) = self.session.as_mut().and_then(|s| s.save_file.as_mut()) {
            save_file.tick(&mut self.disk);
        }
        let sound = self.run_game();
        self.go_on_recording();
        self.follow_picture();
        sound
    }

    /// The console of the game that is open.
    pub fn console(&self) -> Option<&Console> {
        Some(&self.session.as_ref()?.timeline.console)
    }

    /// The fault that has stopped the game.
    pub fn fault(&self) -> Option<&Fault> {
        match self.session.as_ref()?.timeline.stop.as_ref()? {
            Stop::Fault(fault) => Some(fault),
            Stop::Exit(_) => None,
        }
    }

    /// Whether the game has stopped, or the replay has ended.
    pub fn is_over(&self) -> bool {
        self.session
            .as_ref()
            .is_some_and(|s| s.timeline.stop.is_some() || s.is_played_out())
    }

    /// Whether it is hurrying towards a frame, as after a rebuild.
    pub fn is_seeking(&self) -> bool {
        self.session
            .as_ref()
            .is_some_and(|session| session.seeking.is_some())
    }

    /// The bytes that are held for rewinding.
    pub fn rewind_bytes(&self) -> usize {
        self.session
            .as_ref()
            .map_or(0, |session| session.timeline.memory_used())
    }

    /// What to call the window.
    pub fn title(&self) -> &str {
        self.session
            .as_ref()
            .map_or("Vblank", |session| &session.rom().manifest().title)
    }

    /// Shows a message from outside, and passes it on as the player's own are.
    pub fn announce(&mut self, text: String) {
        self.notices.news(text);
    }

    /// Shows a message until it is dismissed, or another game is launched.
    pub fn caution(&mut self, text: &str) {
        self.notices
            .lasting(text, &self.input.key_for(Action::Menu));
    }

    /// Takes the messages that belong in the terminal as well as on screen.
    pub fn take_messages(&mut self) -> Vec<String> {
        std::mem::take(&mut self.notices.unprinted)
    }

    /// Takes what the game has logged.
    pub fn take_log(&mut self) -> Vec<u8> {
        self.session
            .as_mut()
            .map(|s| s.timeline.console.take_log())
            .unwrap_or_default()
    }

    /// Whether the person playing has asked to leave.
    pub fn has_quit(&self) -> bool {
        self.has_quit
    }

    /// Ends any clip or recording, and waits until all that the game saved is on disk.
    pub fn finish(&mut self) {
        self.end_clip();
        self.end_recording();
        self.flush_save();
        let save_file = self.session.as_ref().and_then(|s| s.save_file.as_ref());
        self.has_failed_to_write |= save_file.is_some_and(|file| file.is_unwritten());
    }

    /// Whether a save or a recording has ended without being written where it belongs.
    pub fn has_failed_to_write(&self) -> bool {
        self.has_failed_to_write
    }

    fn flush_save(&mut self) {
        // Once a write has failed, it is known to need another try.
        self.disk.finish(&mut self.notices);
        if let Some(save_file) = self.session.as_mut().and_then(|s| s.save_file.as_mut()) {
            save_file.flush(&mut self.disk);
        }
        self.disk.finish(&mut self.notices);
    }

    fn shelf(&self, rom: &Rom) -> Shelf {
        Shelf::of(rom.manifest(), &self.folder, &self.library)
    }

    /// Whether something is in front of the game, and holds it still.
    fn is_covered(&self) -> bool {
        match &self.cover {
            Some(Cover::Viewer(viewer)) if viewer.lets_the_game_run() => self.shows_help,
            cover => cover.is_some() || self.shows_help,
        }
    }
}

/// A panic, too, leaves the save and the recording whole.
impl Drop for Player {
    fn drop(&mut self) {
        self.finish();
    }
}
