//! Save states, the place where a game was left, and undoing a jump or an overwrite.

use std::fs;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use vblank_rom::Rom;
use vblank_vm::{Console, PowerOn};

use super::Player;
use crate::input::Action;
use crate::session::Session;
use crate::storage::{SaveFile, SaveState, Slot};
use crate::ui::{self, Image};

pub const SLOTS: u32 = 9;

const PLACE_IS_KEPT: &str = "Your place from last time is kept";

/// The last overwrite and the last jump. Undoing either swaps old for new, so it can be redone.
#[derive(Default)]
pub struct Undo {
    /// Each save so far. The disk's thread gives it its slot if that held a state.
    saves: Vec<Arc<OnceLock<u32>>>,
    is_save_undone: bool,
    /// The game as it was, and what took it away.
    jump: Option<(Box<Session>, &'static str)>,
    is_jump_undone: bool,
    /// The game has been rebuilt since the jump.
    is_jump_stale: bool,
}

impl Undo {
    fn replaced_slot(&self) -> Option<u32> {
        self.saves.iter().rev().find_map(|it| it.get().copied())
    }

    pub fn save_label(&self) -> Option<String> {
        let verb = ["Undo", "Redo"][usize::from(self.is_save_undone)];
        Some(format!("{verb} the save in slot {}", self.replaced_slot()?))
    }

    /// With the picture that it leads to.
    pub fn jump_label(&self) -> Option<(String, &Image)> {
        let (session, what) = self.jump.as_ref()?;
        let verb = ["Undo", "Redo"][usize::from(self.is_jump_undone)];
        Some((format!("{verb} the {what}"), &session.picture))
    }

    pub fn jumped_from(&mut self, session: Option<Session>, what: &'static str) {
        (self.jump, self.is_jump_undone) = (session.map(|it| (Box::new(it), what)), false);
        self.is_jump_stale = false;
    }

    pub fn rebuilt(&mut self) {
        self.is_jump_stale = true;
    }
}

/// What the menu shows of a slot.
#[derive(Default)]
pub struct Glimpse {
    pub picture: Image,
    pub thumbnail: Image,
    /// Its age, or why it has none.
    pub remark: String,
    pub about: String,
    /// Whether playing on from it goes on with the game's save as that is now.
    pub follows_save: bool,
}

impl Player {
    pub(super) fn save_state(&mut self, slot: u32) {
        let Some(session) = &self.session else { return };
        let (state, rom) = (session.state(), session.rom().clone());
        let (shelf, replaced) = (self.shelf(&rom), Arc::<OnceLock<u32>>::default());
        self.undo.saves.push(Arc::clone(&replaced));
        self.undo.is_save_undone &= !shelf.state(Slot::Number(slot)).exists();
        self.disk.queue(move || {
            if !state.shelve(&rom, &shelf, Slot::Number(slot))? {
                return Ok(Some(format!("Saved in slot {slot}")));
            }
            replaced.get_or_init(|| slot);
            Ok(Some(format!(
                "Saved in slot {slot}; the menu can undo that"
            )))
        });
    }

    pub(super) fn undo_save(&mut self) {
        self.disk.finish(&mut self.notices);
        let (Some(rom), Some(slot)) = (&self.newest, self.undo.replaced_slot()) else {
            return;
        };
        match SaveState::swap(&self.shelf(rom), Slot::Number(slot)) {
            Ok(()) => {
                self.undo.is_save_undone ^= true;
                (self.notices).news(format!("Slot {slot} has its other state back"));
            }
            Err(problem) => self.notices.problem(problem),
        }
    }

    /// Says whether it could.
    pub(super) fn load_state(&mut self, slot: Slot) -> bool {
        self.flush_save();
        let Some(rom) = self.newest.clone() else {
            return false;
        };
        let path = self.shelf(&rom).state(slot);
        if !path.exists() {
            self.notices.status(format!("There is nothing in {slot}"));
            return false;
        }
        let loaded = SaveState::read(&path).and_then(|state| {
            self.session_at(&state, &rom)
                .map_err(|why| format!("{}: {why}", path.display()))
        });
        let Ok(session) = loaded.map_err(|problem| self.notices.problem(problem)) else {
            return false;
        };
        let note = match session.rom().hash() == rom.hash() {
            true => "",
            false => ", with the older build that it was made on",
        };
        let old = self.jump_to(session);
        self.undo.jumped_from(old, "load");
        if slot == Slot::LeftOff {
            self.withdraw_place();
        }
        self.notices.news(format!("Loaded {slot}{note}"));
        true
    }

    pub(super) fn undo_jump(&mut self) {
        self.flush_save();
        let Some((mut session, what)) = self.undo.jump.take() else {
            return;
        };
        let is_stale = std::mem::take(&mut self.undo.is_jump_stale);
        if let Some(rom) =
            (self.newest.as_ref()).filter(|it| is_stale && it.hash() != session.rom().hash())
        {
            match session.move_to(rom) {
                Ok(moved) => *session = moved,
                Err(why) => {
                    return (self.notices).problem(format!("the new build cannot go there: {why}"));
                }
            }
        }
        self.undo.jump = self.jump_to(*session).map(|old| (Box::new(old), what));
        self.undo.is_jump_undone ^= true;
    }

    /// Goes to another moment of the game, and returns the one that is left.
    fn jump_to(&mut self, mut session: Session) -> Option<Session> {
        let was_recording = self.recording.is_some();
        match (self.session.as_mut()).filter(|old| old.timeline.starts_as(&session.timeline)) {
            // Within one game this is a rewind, which the save and the recording follow.
            Some(old) => session.take_over_from(old),
            None => self.end_recording(),
        }
        if (self.session.as_ref()).is_some_and(|old| old.rom().hash() != session.rom().hash()) {
            self.end_clip();
        }
        let mut old = self.session.replace(session);
        old.iter_mut().for_each(|old| old.recording_from = None);
        if was_recording && self.recording.is_none() {
            self.begin_recording(None);
        }
        old
    }

    /// Ends as [`finish`](Self::finish) does, and first keeps the player's place in the game.
    pub fn leave(&mut self) {
        self.flush_save();
        if let Some(session) = self.session_with_a_place()
            && session.timeline.stop.is_none()
            && session.has_been_played()
            && let shelf = self.shelf(session.rom())
            // Any other place would never be offered, and the one that is kept may still be.
            && SaveFile::holds(&shelf, session.timeline.console.save_ram())
        {
            let (state, rom) = (session.state(), session.rom().clone());
            (self.disk).queue(move || state.shelve(&rom, &shelf, Slot::LeftOff).map(|_| None));
        }
        self.finish();
    }

    fn session_with_a_place(&self) -> Option<&Session> {
        (self.session.as_ref()).filter(|it| self.keeps_place && it.save_file.is_some())
    }

    /// Tells of a place that this sitting would replace.
    pub(super) fn offer_place(&mut self) {
        self.offered_place = (self.session_with_a_place()).and_then(|it| self.left_off(it.rom()));
        if self.offered_place.is_some() {
            let key = self.input.key_for(Action::Menu);
            self.notices.note(format!(
                "{PLACE_IS_KEPT}: the menu ({key}) goes on from there. Playing from here replaces it"
            ));
        }
    }

    /// As the menu opens. The game may have saved since the offer was made.
    pub(super) fn renew_offer(&mut self) {
        if self.offered_place.is_some() {
            self.withdraw_place();
            self.flush_save();
            self.offered_place = self.newest.as_ref().and_then(|rom| self.left_off(rom));
        }
    }

    pub(super) fn withdraw_place(&mut self) {
        self.offered_place = None;
        self.notices.withdraw(PLACE_IS_KEPT);
    }

    /// Where a game was left, unless it has saved since.
    pub(super) fn left_off(&self, rom: &Rom) -> Option<Glimpse> {
        Some(self.glimpse(rom, Slot::LeftOff)).filter(|it| it.follows_save)
    }

    pub(super) fn glimpse(&self, rom: &Rom, slot: Slot) -> Glimpse {
        let shelf = self.shelf(rom);
        let path = shelf.state(slot);
        let Ok(written) = fs::metadata(&path).and_then(|it| it.modified()) else {
            let remark = "Empty".to_owned();
            return Glimpse {
                remark,
                ..Glimpse::default()
            };
        };
        let restored = SaveState::read(&path).and_then(|state| {
            let mut console =
                Console::new(&state.rom(Some(rom), &self.folder)?, PowerOn::default());
            (console.restore(&state.snapshot)).map_err(|error| error.to_string())?;
            Ok(console)
        });
        let mut console = match restored {
            Ok(console) => console,
            Err(about) => {
                let remark = "Cannot be loaded".to_owned();
                return Glimpse {
                    remark,
                    about,
                    ..Glimpse::default()
                };
            }
        };
        let picture = Image::of(&mut console);
        let build = match console.rom().hash() == rom.hash() {
            true => "",
            false => ", on an older build",
        };
        Glimpse {
            thumbnail: ui::thumbnail(&picture),
            picture,
            remark: age(written.elapsed().unwrap_or_default()),
            about: format!("{} into the game{build}", ui::clock(console.frame())),
            follows_save: SaveFile::holds(&shelf, console.save_ram()),
        }
    }
}

fn age(time: Duration) -> String {
    let units = [("day", 86_400), ("hour", 3600), ("minute", 60)];
    let counts = units.map(|(unit, seconds)| (unit, time.as_secs() / seconds));
    match counts.into_iter().find(|&(_, count)| count > 0) {
        Some((unit, 1)) => format!("1 {unit} ago"),
        Some((unit, count)) => format!("{count} {unit}s ago"),
        None => "Just now".to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_age_is_in_its_largest_unit() {
        let ages = [59, 60, 7199, 7200, 864_000].map(|it| age(Duration::from_secs(it)));
        let expected = [
            "Just now",
            "1 minute ago",
            "1 hour ago",
            "2 hours ago",
            "10 days ago",
        ];
        assert_eq!(ages, expected);
    }
}
