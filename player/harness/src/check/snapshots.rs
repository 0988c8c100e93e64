//! The PNG of a `snapshot` line.

use std::path::Path;

use vblank_media::{Format, check_output, read_file, write_file, write_output};

use crate::{Error, Picture, counted, words::shown};

/// How `actual` differs from the snapshot at `path`, if it does, and that picture.
pub(super) fn objection(
    name: &str,
    path: &Path,
    actual: &Picture,
) -> Result<Option<(String, Option<Picture>)>, Error> {
    if !path.exists() {
        let remedy = format!("`vblank test --bless` writes {}", shown(path));
        return Ok(Some((
            format!("snapshot `{name}` has no PNG yet; {remedy}"),
            None,
        )));
    }
    let expected = Picture::open(path)?;
    let message = match actual.differing_pixels(&expected).next() {
        _ if expected.size() != actual.size() => {
            format!("snapshot `{name}` is not the size of the screen")
        }
        Some((x, y)) => {
            let count = counted(actual.differing_pixels(&expected).count() as u64, "pixel");
            format!("snapshot `{name}` differs in {count}, first at ({x}, {y})")
        }
        None => return Ok(None),
    };
    Ok(Some((message, Some(expected))))
}

/// Refuses to bless over a file that is not an earlier snapshot.
pub(super) fn check_replaceable(path: &Path) -> Result<(), Error> {
    match is_unsealed_snapshot(path) {
        true => Ok(()),
        false => check_output(path, Format::Png),
    }
}

pub(super) fn write(path: &Path, png: &[u8]) -> Result<(), Error> {
    if is_unsealed_snapshot(path) {
        write_file(path, &[])?;
    }
    write_output(path, Format::Png, png)
}

/// Version 1 has no seal, but no other program writes a picture as just these bytes.
fn is_unsealed_snapshot(path: &Path) -> bool {
    let is_ours = |png: Vec<u8>| read_file(path, png.len()).is_ok_and(|old| old == png);
    !path.is_symlink() && Picture::open(path).is_ok_and(|old| is_ours(old.png()))
}
