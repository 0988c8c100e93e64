//! Paints the tile sets in `maps/tiles` and the pictures in `backdrops`.
//!
//! The game is built from those files and not from this code, so an artist may paint over them.
//! `cargo run -p vblank-dojo --example paint` makes them afresh.

mod backdrops;
mod furniture;
mod ground;
mod nature;
mod places;
mod skyline;
mod tile_set;
mod walls;

use dojo::colors;
use std::{fs, io, path::Path};

fn main() -> io::Result<()> {
    let game = Path::new(env!("CARGO_MANIFEST_DIR"));
    for place in &places::PLACES {
        let file = |folder: &str, end: &str| game.join(folder).join(place.name.to_owned() + end);
        let (picture, description) = tile_set::paint(place);
        picture.save(file("maps/tiles", ".png"))?;
        // Every picture has the same layout, so the first is described for all.
        if place.name == places::PLACES[0].name {
            fs::write(game.join("maps/tiles/ground.tsx"), description)?;
        }
        let (far, near) = (place.backdrop)(place);
        far.save(file("backdrops", "-far.png"))?;
        near.save(file("backdrops", "-near.png"))?;
    }
    Ok(())
}
