//! Gives a map's ground the look of its place.
//!
//! Tiled ties classes and brushes to one picture. So every map lays its ground from one tile set,
//! `ground.tsx`, and each of those tiles is swapped for the one that lies in the same spot of the
//! place's own picture.

use super::{LEDGE, SOLID};
use crate::scale::TILE;
use std::collections::HashMap;
use vblank_kit::prelude::*;

/// The place whose picture `ground.tsx` shows.
const MODEL: &str = "garden";

fn tiles_of(place: &str) -> Vec<Picture> {
    let sheet = load_picture(format!("maps/tiles/{place}.png"));
    let columns = sheet.width() / TILE;
    (0..columns * (sheet.height() / TILE))
        .map(|n| sheet.cropped(n % columns * TILE, n / columns * TILE, TILE, TILE))
        .collect()
}

/// All of a map's tile layers, merged.
pub fn dressed(map: TiledMap) -> TileMap {
    let own = tiles_of(map.whole().text("theme"));
    let swaps: HashMap<_, _> = tiles_of(MODEL).into_iter().zip(own).rev().collect();
    let ground = map.layer("ground");
    let (model, scenery) = (ground.picture(), map.without("ground").merged().picture());
    let draw = |column: i32, row: i32| {
        let crop = |whole: &Picture| whole.cropped(column * TILE, row * TILE, TILE, TILE);
        if ground.flags(column, row) == 0 {
            return crop(&scenery).with(&crop(&model), 0, 0);
        }
        let tile = crop(&model);
        crop(&scenery).with(swaps.get(&tile).unwrap_or(&tile), 0, 0)
    };
    let mut tiles = Tiles::new(TILE);
    for (symbol, flags) in [(' ', 0), ('#', SOLID), ('=', LEDGE)] {
        tiles = (tiles.terrain(symbol, |cell| draw(cell.column, cell.row))).flags(flags);
    }
    tiles.map_from_fn(
        ground.columns(),
        ground.rows(),
        |column, row| match ground.flags(column, row) {
            0 => ' ',
            LEDGE => '=',
            _ => '#',
        },
    )
}
