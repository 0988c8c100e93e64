//! A game as one executable: a copy of this one, followed by the ROM and a trailer that finds it.

use std::{
    env,
    fs::{self, File},
    io::{Read, Seek, SeekFrom},
    path::{Path, PathBuf},
};

use vblank_media::{Format, write_output};
use vblank_rom::{Rom, limits};

use crate::failure::{Failure, Outcome};

/// The trailer is the ROM's length as a u32, then this. The digit is the format's version.
const MAGIC: [u8; 12] = *b"VBLANK-GAME1";
const TRAILER_BYTES: usize = size_of::<u32>() + MAGIC.len();

/// Writes the executable, and returns its path, which on Windows has gained `.exe` if it lacked it.
pub fn write(rom: &Rom, path: &Path) -> Outcome<PathBuf> {
    let path = match path.extension() {
        None => path.with_extension(env::consts::EXE_EXTENSION),
        Some(_) => path.to_owned(),
    };
    let own = env::current_exe().map_err(Failure::failed)?;
    let mut bytes = fs::read(&own).map_err(|error| Failure::in_file(&own, error))?;
    super::privacy::blank_folders(&mut bytes);
    bytes.extend(rom.bytes());
    bytes.extend((rom.bytes().len() as u32).to_le_bytes());
    bytes.extend(MAGIC);
    write_output(&path, Format::Executable, &bytes)?;
    Ok(path)
}

/// The game that this executable carries, if it is an exported one.
pub fn carried_rom() -> Option<Outcome<Rom>> {
    let own = env::current_exe().ok()?;
    let mut file = File::open(&own).ok()?;
    let trailer = tail(&mut file, TRAILER_BYTES)?;
    let length = u32::from_le_bytes(*trailer.strip_suffix(&MAGIC)?.first_chunk()?) as usize;
    let rom = tail(&mut file, length.min(limits::FILE_BYTES) + TRAILER_BYTES)
        .and_then(|bytes| Rom::parse(bytes.get(..length)?).ok());
    Some(rom.ok_or_else(|| Failure::in_file(&own, "the game in it is damaged; get another copy")))
}

/// The last bytes before the seal.
fn tail(file: &mut File, length: usize) -> Option<Vec<u8>> {
    let mut bytes = vec![0; length];
    let from_end = length + Format::Executable.seal_bytes();
    file.seek(SeekFrom::End(-(from_end as i64))).ok()?;
    file.read_exact(&mut bytes).ok().map(|()| bytes)
}
