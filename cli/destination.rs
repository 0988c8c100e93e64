//! Arguments that name a file to write. One that cannot be written is refused before any work.

use std::path::{Path, PathBuf};

use clap::builder::{PathBufValueParser, TypedValueParser};
use vblank_media::{Error, Format, check_output};

/// Takes a path that is free, or that holds an earlier output of this format.
pub fn of(format: Format) -> impl TypedValueParser<Value = PathBuf> {
    PathBufValueParser::new().try_map(move |path| {
        check_output(&path, format)?;
        check_name(&path, format).map(|()| path)
    })
}

/// Takes a path that is free. What a person plays replaces nothing.
pub fn of_recording() -> impl TypedValueParser<Value = PathBuf> {
    PathBufValueParser::new().try_map(|path| {
        if path.metadata().is_ok_and(|it| it.is_file() && it.len() > 0) {
            let problem = "this file exists, and a recording replaces nothing; \
                           choose another name, or remove it first";
            return Err(Error::at(&path, problem));
        }
        check_output(&path, Format::Replay).map(|()| path)
    })
}

/// Other programs open pictures and sound by their names.
fn check_name(path: &Path, format: Format) -> Result<(), Error> {
    let wanted = format.extension();
    let given = path.extension().unwrap_or_default().to_string_lossy();
    let names_a_format = (3..=4).contains(&given.len()) && given.starts_with(char::is_alphabetic);
    let is_media = matches!(format, Format::Png | Format::Gif | Format::Wav);
    if is_media && names_a_format && !given.eq_ignore_ascii_case(wanted) {
        let name = wanted.to_uppercase();
        let problem = format_args!("this flag writes a {name}; end the name with .{wanted}");
        return Err(Error::at(path, problem));
    }
    Ok(())
}
