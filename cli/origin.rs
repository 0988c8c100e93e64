//! Finds the very ROM that a recording or a save state was made on, which it names by hash.

use std::path::Path;

use vblank_harness::ReplayFile;
use vblank_player::DataFolder;
use vblank_rom::{ContentHash, Rom};

use crate::{
    failure::Outcome,
    finder::Finder,
    game::{BUNDLED, Game},
};

/// The ROM with this hash, if it is bundled, kept by the player, or beside `file`.
pub fn rom_with(hash: ContentHash, file: &Path) -> Option<Rom> {
    let parse = |bytes: &[u8]| Rom::parse(bytes).ok().filter(|rom| rom.hash() == hash);
    (DataFolder::of_user().rom_with(hash, file))
        .or_else(|| BUNDLED.iter().find_map(|(_, bytes)| parse(bytes)))
}

/// The ROM that a replay was recorded on, if it names one and that can be found.
pub fn rom_of(file: &ReplayFile) -> Option<Rom> {
    let hash = ContentHash::from_hex(file.replay().header.rom.as_deref()?)?;
    rom_with(hash, file.path())
}

/// The game for a replay that comes with no `GAME`: your project as it is now, if the replay is
/// for that, and otherwise the ROM that it was recorded on or the game that it names.
pub fn game_of(file: &ReplayFile, finder: &mut Finder) -> Outcome<(Game, Rom)> {
    let found = finder.game_and_rom(file);
    let is_settled = match &found {
        Ok((Game::Project(_), rom)) => file.start(rom).is_ok(),
        Ok(_) => file.game_path().is_some(),
        Err(failure) => !failure.is_bad_input(),
    };
    match (!is_settled).then(|| rom_of(file)).flatten() {
        Some(rom) => Ok((Game::Found(rom.clone().into()), rom)),
        None => found,
    }
}
