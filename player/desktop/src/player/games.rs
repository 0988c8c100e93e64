//! Starting games, and swapping one for a rebuild or a save state.

use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;

use vblank_rom::{ContentHash, Rom};
use vblank_vm::PowerOn;
use vblank_vm::replay::Replay;

use super::{Player, Transport, Undo};
use crate::input::Action;
use crate::session::Session;
use crate::storage::{SaveFile, SaveState, Shelf};

const ANOTHER_BUILD: &str = "This replay was recorded on another build, so it may go differently";

/// How to start a game. The default is an ordinary game, from power-on.
#[derive(Clone, Debug, Default)]
pub struct Launch {
    /// The seed, in place of a random one.
    pub seed: Option<u32>,
    /// A replay to watch.
    pub replay: Option<Replay>,
    /// A moment to start from.
    pub state: Option<SaveState>,
    /// Records from the start, to this file.
    pub record_to: Option<PathBuf>,
    /// The ROM's file, for the menu's recent games.
    pub rom_file: Option<PathBuf>,
}

/// News of a game whose source is being watched.
#[derive(Clone, Debug)]
pub enum Rebuild {
    /// A change has been seen.
    Started,
    /// The new ROM.
    Done(Rom),
    /// The compiler's message.
    Failed(String),
}

impl Player {
    /// Starts a game, in place of any other.
    ///
    /// # Errors
    /// If the replay or the state does not belong with the ROM.
    pub fn launch(&mut self, rom: Rom, launch: Launch) -> Result<(), String> {
        self.start(rom, launch).map(|()| self.offer_place())
    }

    /// The same, for one who has been asked already whether to resume.
    pub(super) fn start(&mut self, rom: Rom, launch: Launch) -> Result<(), String> {
        let given = match (&launch.replay, &launch.state) {
            (Some(replay), _) => Some(Session {
                is_playback: true,
                ..Session::new(&rom, replay)?
            }),
            (_, Some(state)) => Some(self.session_at(state, &rom)?),
            _ => None,
        };
        self.leave();
        self.seed = launch.seed;
        // A score that is reached from a starting point has not been earned.
        self.uses_save = rom.manifest().start.is_none() && launch.replay.is_none();
        // Each build of a project would leave a copy of its ROM behind.
        self.keeps_place = launch.rom_file.is_some()
            || self.library.is_empty()
            || self.library.iter().any(|it| it.hash() == rom.hash());
        self.undo = Undo::default();
        self.withdraw_place();
        self.notices.dismiss();
        let session = given.unwrap_or_else(|| self.power_on(&rom));
        self.shows_input = session.is_playback;
        let recorded_on = (launch.replay).and_then(|it| ContentHash::from_hex(&it.header.rom?));
        if recorded_on.is_some_and(|hash| hash != rom.hash()) {
            self.caution(ANOTHER_BUILD);
        }
        self.newest = Some(rom);
        self.begin(session);
        if launch.record_to.is_some() {
            self.begin_recording(launch.record_to);
        }
        if let Some(file) = launch.rom_file {
            let folder = self.folder.clone();
            self.disk
                .queue(move || folder.add_recent(&file).map(|()| None));
        }
        self.notices.status(format!(
            "{} opens the menu, and {} shows the keys",
            self.input.key_for(Action::Menu),
            self.input.key_for(Action::Help)
        ));
        Ok(())
    }

    /// Takes news of a rebuild. A new ROM is given all the input so far, at full speed.
    pub fn rebuilt(&mut self, news: Rebuild) {
        match news {
            Rebuild::Started => self.notices.status("Building…"),
            Rebuild::Failed(message) => {
                self.notices.status("The last good build is still running");
                self.notices.unprinted.push(message.clone());
                self.build_error = Some(message);
            }
            Rebuild::Done(rom) => {
                self.build_error = None;
                match self.swap_rom(&rom) {
                    Ok(()) => {
                        self.undo.rebuilt();
                        self.notices.news("Rebuilt".to_owned());
                    }
                    Err(problem) => self
                        .notices
                        .problem(format!("the new build was not loaded: {problem}")),
                }
                // Under another id it has other slots.
                if (self.newest.as_ref()).is_some_and(|it| it.manifest().id != rom.manifest().id) {
                    self.undo = Undo::default();
                }
                self.newest = Some(rom);
            }
        }
    }

    fn swap_rom(&mut self, rom: &Rom) -> Result<(), String> {
        self.flush_save();
        let Some(old) = self
            .session
            .as_mut()
            .filter(|old| old.rom().hash() != rom.hash())
        else {
            return Ok(());
        };
        let new = old.move_to(rom)?;
        if old.timeline.console.size() != new.timeline.console.size() {
            self.end_clip();
        }
        if self.session.insert(new).is_playback {
            self.caution(ANOTHER_BUILD);
        }
        Ok(())
    }

    pub(super) fn reset(&mut self) {
        let (Some(old), Some(rom)) = (&mut self.session, self.newest.clone()) else {
            return;
        };
        if old.is_playback {
            return old.skip(i64::MIN);
        }
        self.finish();
        let session = self.power_on(&rom);
        let old = self.begin(session);
        self.undo.jumped_from(old, "reset");
        self.notices.status("Reset");
    }

    pub(super) fn session_at(&self, state: &SaveState, current: &Rom) -> Result<Session, String> {
        let mut session = Session::from_state(&state.rom(Some(current), &self.folder)?, state)?;
        let save_ram = session.timeline.console.save_ram();
        session.save_file =
            (state.uses_save_file).then(|| SaveFile::new(self.shelf(current), save_ram));
        Ok(session)
    }

    fn power_on(&mut self, rom: &Rom) -> Session {
        let shelf = self.uses_save.then(|| self.shelf(rom));
        let power_on = PowerOn {
            seed: self
                .seed
                .unwrap_or_else(|| RandomState::new().hash_one(()) as u32),
            save: shelf.as_ref().and_then(|shelf| self.load_save(shelf)),
        };
        let session = Session::new(rom, &Replay::from_power_on(rom, &power_on));
        let mut session = session.expect("the replay was made for this ROM");
        let save_ram = session.timeline.console.save_ram();
        session.save_file = shelf.map(|shelf| SaveFile::new(shelf, save_ram));
        session
    }

    /// Also says now, and not after an evening's play, if the game will not be able to save.
    fn load_save(&mut self, shelf: &Shelf) -> Option<Vec<u8>> {
        let loaded = SaveFile::load(shelf);
        let unwritable = vblank_media::check_writable(&shelf.save()).err();
        let problems = [
            shelf.news(),
            unwritable.map(|it| it.to_string()),
            loaded.clone().err(),
        ];
        (problems.into_iter().flatten()).for_each(|problem| self.notices.problem(problem));
        loaded.ok()?
    }

    /// Returns the session that it replaces.
    fn begin(&mut self, session: Session) -> Option<Session> {
        self.transport = Transport::default();
        self.cover = None;
        self.session.replace(session)
    }
}
