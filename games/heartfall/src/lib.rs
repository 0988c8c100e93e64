//! Heartfall, a Valentine bullet-hell shooter: hit, catch hearts, enter hyper, hit more.
//!
//! `scenes` leads from the title to the ending. A `Stage` is one game in play. It has a `World`,
//! which is the heroine and all that flies, and a `Cast` of enemies that think. The script in
//! `waves` brings those on as `route` lays out, and each has a script of its own that fires into
//! the world: see `attacks`, `pyramid` and `zanmu`. Rules never draw, so a paused stage can still
//! be shown.

mod art;
mod attacks;
mod backdrop;
mod bodies;
mod boss;
mod bullets;
mod cast;
mod caster;
mod demo;
mod difficulty;
mod fighter;
mod game;
mod hearts;
mod hero;
mod lasers;
mod layers;
mod panel;
mod pyramid;
mod records;
mod results;
mod ribbon;
mod route;
mod scenes;
mod shots;
mod sinsacks;
mod sounds;
mod spears;
mod stage;
mod tally;
mod theme;
mod title;
mod waves;
mod wisps;
mod world;
mod zanmu;

use art::colors::PALETTE;
use game::Game;
use records::Records;
use vblank_kit::prelude::*;

#[cart(main, id = "heartfall", title = "Heartfall", screen = "320x224", palette = PALETTE)]
async fn run(game: &mut Game) {
    game.records = Records::load();
    game.records.volumes.apply();
    loop {
        scenes::visit(game).await;
    }
}
