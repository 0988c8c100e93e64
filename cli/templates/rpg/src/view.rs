//! What is on the screen.

use crate::art::{CAST, HEART, INK, LOGO, MAP, PORCH, TILES};
use crate::dungeon::{Dungeon, Kind, Thing};
use crate::words::{CONTROLS, FLOOR};
use crate::{FULL_LIFE, Game};
use vblank_kit::grid::Cell;
use vblank_kit::prelude::*;

pub const STEP_FRAMES: i32 = 7;
const ACTORS: Style = Style::WORLD.priority(2);

/// Shows what the hero can see as it is, what he has seen dimly, and the rest not at all.
#[cart]
pub fn lay_tiles(dungeon: &Dungeon) {
    Layer::BACK.show(MAP, Style::WORLD);
    for cell in dungeon.known.cells().filter(|&cell| dungeon.known[cell]) {
        let look = match dungeon.is_open(cell) {
            true => 2 + ((cell.x * 7 + cell.y * 13) % 11 == 0) as usize,
            false => dungeon.is_open(cell + Cell::DOWN) as usize,
        };
        Layer::BACK.set(cell.x, cell.y, TILES[dungeon.sight.sees(cell) as usize][look]);
    }
}

#[cart]
pub fn show_title(game: &mut Game) {
    game.age += 1;
    Layer::BACK.show(PORCH, Style::SCREEN);
    draw(LOGO, xy(160, 36));
    draw(CAST.tag("hero"), xy(128, 120));
    draw(CAST.tag("lantern"), xy(160, 116));
    Style::SCREEN.flip_x(true).draw(CAST.tag("ghost"), xy(192, 120));
    text!(Pen::at(160, 208).centered().outline(INK), "{}", game.words(CONTROLS));
}

#[cart]
pub fn show(game: &mut Game) {
    game.stepping = (game.stepping - 1).max(0);
    let (dungeon, left) = (&game.dungeon, Fx::ratio(game.stepping, STEP_FRAMES));
    let place = |thing: &Thing| thing.cell.center(16).lerp(thing.from.center(16), left).floor();
    let style = |thing: &Thing| ACTORS.flash_if(thing.is_hurt && game.stepping > 2);
    Viewport::WORLD.look_from(place(&dungeon.hero) - xy(160, 100));
    for thing in dungeon.things.iter().filter(|thing| dungeon.sight.sees(thing.cell)) {
        let look = match thing.kind {
            Kind::Slime => CAST.tag("slime"),
            Kind::Ghost => CAST.tag("ghost"),
            Kind::Keeper => CAST.tag("keeper"),
            Kind::Chest(_) => CAST.tag("chest"),
            Kind::Stairs => CAST.tag("stairs"),
            Kind::Lantern => CAST.tag("lantern"),
        };
        style(thing).draw(look, place(thing));
    }
    style(&dungeon.hero).flip_x(dungeon.faces_left).draw(CAST.tag("hero"), place(&dungeon.hero));

    for heart in 0..FULL_LIFE {
        let look = HEART.frame((heart < game.quest.life) as usize);
        Style::SCREEN.priority(7).draw(look, xy(10 + 10 * heart as i32, 10));
    }
    let pen = Pen::at(314, 6).right_aligned().outline(INK);
    text!(pen, "{} {}", game.words(FLOOR), game.quest.floor);
}
