//! A page's icon and its preview for links, made from the game's opening.

use std::collections::HashSet;

use vblank_media::Picture;
use vblank_rom::{Rom, cycles::FRAMES_PER_SECOND};
use vblank_vm::{Console, Controls, Outcome, PowerOn};

/// Long enough for a title to fade in.
const OPENING_FRAMES: u32 = 3 * FRAMES_PER_SECOND;
const FRAMES_BETWEEN_LOOKS: u32 = 20;
/// Near the 1.91 to 1 that sites crop to, and three times the wide screen's height.
const PREVIEW_SIZE: (usize, usize) = (1280, 672);

/// The most colourful picture that the game shows in its first seconds, left alone.
pub fn opening(rom: &Rom) -> Picture {
    let mut console = Console::new(rom, PowerOn::default());
    let mut pictures = Vec::new();
    for tick in 0..=OPENING_FRAMES {
        if tick.is_multiple_of(FRAMES_BETWEEN_LOOKS) {
            pictures.push(Picture::of(&mut console));
        }
        if !matches!(
            console.run_tick(Controls::NONE),
            Ok(None | Some(Outcome::Frame))
        ) {
            break;
        }
    }
    let colours = |picture: &Picture| HashSet::<_>::from_iter(picture.pixels()).len();
    (pictures.into_iter().max_by_key(colours)).expect("the first tick has a picture")
}

/// The picture in a square.
pub fn icon(opening: &Picture) -> Picture {
    let side = opening.size().0;
    on_black(opening, (side, side))
}

/// The picture, enlarged.
pub fn preview(opening: &Picture) -> Picture {
    let scale = PREVIEW_SIZE.1 / opening.size().1;
    on_black(&opening.scaled(scale), PREVIEW_SIZE)
}

fn on_black(picture: &Picture, (width, height): (usize, usize)) -> Picture {
    let (across, down) = picture.size();
    let mut pixels = vec![0; width * height];
    let rows = pixels.chunks_mut(width).skip((height - down) / 2);
    for (row, source) in rows.zip(picture.pixels().chunks(across)) {
        row[(width - across) / 2..][..across].copy_from_slice(source);
    }
    Picture::new(width, pixels)
}
