//! A game as one executable: a copy of this one, followed by the ROM and a trailer that finds it.

use std::{
    env,
    fs::{self, File},
    io::{Read, Seek, SeekFrom},
    path::{Path, PathBuf},
};

use vblank_rom::{Rom, limits};

use crate::{
    destination::holds_data,
    failure::{Failure, Outcome},
};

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
    if fs::canonicalize(&path).is_ok_and(|path| path == own) {
        return Err(Failure::in_file(
            &path,
            "this is Vblank itself; choose another name",
        ));
    }
    if holds_data(&path) && !is_export(&path) {
        return Err(Failure::in_file(
            &path,
            "this file exists and is not an exported game; choose another name, or remove it first",
        ));
    }
    let mut bytes = fs::read(&own).map_err(|error| Failure::in_file(&own, error))?;
    bytes.extend(rom.bytes());
    bytes.extend((rom.bytes().len() as u32).to_le_bytes());
    bytes.extend(MAGIC);
    vblank_harness::write_file(&path, &bytes)?;
    #[cfg(unix)]
    if path.is_file() {
        use std::os::unix::fs::PermissionsExt;
        fs::set_permissions(&path, fs::Permissions::from_mode(0o755))
            .map_err(|error| Failure::in_file(&path, error))?;
    }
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

fn is_export(path: &Path) -> bool {
    File::open(path).is_ok_and(|mut file| tail(&mut file, MAGIC.len()) == Some(MAGIC.into()))
}

fn tail(file: &mut File, length: usize) -> Option<Vec<u8>> {
    let mut bytes = vec![0; length];
    file.seek(SeekFrom::End(-(length as i64))).ok()?;
    file.read_exact(&mut bytes).ok().map(|()| bytes)
}
