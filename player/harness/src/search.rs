//! Finds the replays under a folder. What is passed over goes untested, so little is.

use std::{
    collections::HashSet,
    path::{Path, PathBuf},
};

use walkdir::{DirEntry, WalkDir};

use crate::{Error, ReplayFile, check::HashFile, replay_file::hashes_path};

/// The folder that reports are written in, unless another is named.
pub const REPORT_FOLDER: &str = "vblank-report";

impl ReplayFile {
    /// The replay at `path`, or if it is a folder, every replay under it, in order of name. Links
    /// are followed. Hidden names, build folders and `vblank-report` are passed over.
    ///
    /// It also gives the path of a replay that has gone and left its hash file, and of a link that
    /// leads nowhere, so that opening them fails.
    pub fn find(path: &Path) -> Result<Vec<PathBuf>, Error> {
        if !path.is_dir() {
            return match path.exists() {
                true => Ok(vec![path.into()]),
                false => Err(Error::at(path, "no such file or folder")),
            };
        }
        // Two links to one folder would test it twice, and a maze of them without end.
        let mut folders = HashSet::new();
        let is_wanted = |entry: &DirEntry| {
            let is_new = || !entry.file_type().is_dir() || folders.insert(real(entry.path()));
            (entry.depth() == 0 || !is_passed_over(entry.path())) && { is_new }()
        };
        let (mut replays, mut hash_files) = (Vec::new(), Vec::new());
        let entries = WalkDir::new(path).follow_links(true).sort_by_file_name();
        for entry in entries.into_iter().filter_entry(is_wanted) {
            match entry {
                Ok(entry) if !entry.file_type().is_file() => {}
                Ok(entry) if has_ending(entry.path(), "hashes") => {
                    hash_files.push(entry.into_path())
                }
                Ok(entry) => replays.extend(Some(entry.into_path()).filter(|it| is_replay(it))),
                Err(error) => replays.extend(unreachable_replay(&error)?),
            }
        }
        let claimed = HashSet::<_>::from_iter(replays.iter().map(|it| real(&hashes_path(it))));
        hash_files.retain(|path| !claimed.contains(&real(path)) && HashFile::is_at(path));
        replays.extend(hash_files.iter().map(|path| path.with_extension("replay")));
        replays.sort();
        replays.dedup();
        Ok(replays)
    }
}

fn real(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| path.into())
}

/// Cargo and other tools tag the folders that they build in.
fn is_passed_over(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    name.starts_with('.')
        || name == REPORT_FOLDER
        || name == "target" && path.with_file_name("Cargo.toml").exists()
        || path.join("CACHEDIR.TAG").exists()
}

fn has_ending(path: &Path, ending: &str) -> bool {
    (path.extension()).is_some_and(|it| it.eq_ignore_ascii_case(ending))
}

/// Notepad adds `.txt` unasked, and a replay must not go untested for that.
fn is_replay(path: &Path) -> bool {
    has_ending(path, "replay") || has_ending(path, "txt") && is_replay(&path.with_extension(""))
}

/// A link that leads nowhere may have led to a replay, or to a folder of them.
fn unreachable_replay(error: &walkdir::Error) -> Result<Option<PathBuf>, Error> {
    let (Some(path), Some(cause)) = (error.path(), error.io_error()) else {
        // A link to a folder above it, which is being searched anyway.
        return Ok(None);
    };
    if is_passed_over(path) {
        return Ok(None);
    }
    if path.is_dir() || !path.is_symlink() {
        return Err(Error::at(path, format_args!("cannot be read: {cause}")));
    }
    Ok((is_replay(path) || path.extension().is_none()).then(|| path.into()))
}
