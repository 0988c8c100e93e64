//! `vblank assets`: a game's art and sound, as files to look at and listen to.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use vblank_media::{Format, write_output};

use crate::sound_report::{unused_stem, write_sound_assets};
use vblank_rom::Rom;

use crate::failure::{Failure, Outcome};
use crate::{game, output, overview};

/// A small ROM can list one large picture thousands of times.
const MOST_PICTURE_BYTES: usize = 256 << 20;

#[derive(clap::Args)]
pub struct Args {
    /// A bundled game's id, a .rom file or a project folder
    game: PathBuf,
    /// The folder to write into
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
}

pub fn run(args: Args) -> Outcome {
    let rom = game::load(&args.game)?;
    let pictures = write_pictures(&rom, &args.output, MOST_PICTURE_BYTES)?;
    let sound = write_sound_assets(&rom, &args.output).map_err(Failure::bad_input)?;
    sound.lines.iter().for_each(output::say);
    for warning in &sound.warnings {
        output::remark(format_args!("warning: {warning}"));
    }
    if !pictures.unreadable.is_empty() {
        return Err(Failure::in_file(&args.game, pictures.unreadable.join("; ")));
    }
    if pictures.stems.is_empty() && sound.lines.is_empty() {
        output::say("This ROM lists no art or sound, so nothing was written.");
    }
    Ok(())
}

#[derive(Default)]
struct Pictures {
    stems: BTreeSet<String>,
    unreadable: Vec<String>,
}

fn write_pictures(rom: &Rom, folder: &Path, most_bytes: usize) -> Outcome<Pictures> {
    let (mut pictures, mut bytes) = (Pictures::default(), 0);
    for page in overview::overview(rom) {
        let page = match page {
            Ok(page) => page,
            Err(problem) => {
                pictures.unreadable.push(problem);
                continue;
            }
        };
        let name = format!("{}_{}", page.asset, page.view);
        let stem = unused_stem(&name, &mut pictures.stems);
        let path = folder.join(format!("{stem}.png"));
        let png = page.picture.png();
        bytes += png.len();
        if bytes > most_bytes {
            let limit = most_bytes >> 20;
            let problem = format_args!("not written: this ROM's pictures come to over {limit} MiB");
            return Err(Failure::in_file(&path, problem));
        }
        write_output(&path, Format::Png, &png)?;
        output::say(format_args!("{}: {}: {stem}.png", page.asset, page.summary));
    }
    Ok(pictures)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pictures_stop_at_the_limit() {
        const LIMIT: u64 = 200_000;
        let (rom, folder) = (
            game::load("heartfall".as_ref()),
            tempfile::tempdir().unwrap(),
        );
        let failure = write_pictures(&rom.unwrap(), folder.path(), LIMIT as usize).err();
        assert!(failure.unwrap().message.contains("pictures come to over"));
        let files = folder.path().read_dir().unwrap();
        let sizes = files.map(|file| file.unwrap().metadata().unwrap().len());
        assert!((1..=LIMIT).contains(&sizes.sum()));
    }
}
