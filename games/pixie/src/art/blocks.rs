//! The land's tiles. A texture is four blocks square, and a block shows its own part of it.

use super::colors::*;
use super::geography::{COLUMNS, ROWS, is_cave, is_hallow, is_stone, surface};
use vblank_kit::prelude::*;

// The flags of a block.
pub const SOLID: u8 = 1;
/// The back of a cave.
pub const WALL: u8 = 2;
pub const HALLOW: u8 = 4;
pub const CRYSTAL: u8 = 8;

asset!(pub LAND: Map = land());
// Sixteen places in the texture for each set of open sides, which count from the top, clockwise.
asset!(pub CRYSTAL_ROCK: Table<Tile> = family("rock", 256));
asset!(pub CRYSTAL_WALL: Table<Tile> = family("wall", 16));
// Four against the sky, and then four against a cave's wall.
asset!(pub SHARDS: Table<Tile> = family("shards", 8));

const TEXTURE: i32 = 32;
const SOLID_SYMBOLS: &str = "hHfF";

fn family(name: &str, count: usize) -> Vec<Tile> {
    (0..count)
        .map(|nth| LAND.named(format!("{name} {nth}").leak()))
        .collect()
}

/// Small letters are soil and capitals are stone, in the Hallow and in the forest.
fn symbol(column: i32, row: i32) -> char {
    let depth = row - surface(column);
    let choices = match depth {
        -1 if !is_cave(column, row + 1) => ['*', ','],
        ..0 => ['.', '.'],
        _ if is_cave(column, row) => ['w', 'v'],
        _ if is_stone(column, row) => ['H', 'F'],
        _ => ['h', 'f'],
    };
    choices[usize::from(!is_hallow(column, row))]
}

fn land() -> TileMap {
    let mut tiles = Tiles::new(8);
    for (symbol, flags, blocks) in [
        (
            'h',
            HALLOW,
            all_edges(&soil(SOIL, &[TURF, CANDY, LEMON]), SOIL, Some(TURF)),
        ),
        ('H', HALLOW, all_edges(&cobbles(PEARL), PEARL, Some(CANDY))),
        ('f', 0, all_edges(&soil(LOAM, &[IRON]), LOAM, Some(MOSS))),
        ('F', 0, all_edges(&cobbles(IRON), IRON, None)),
    ] {
        tiles = tiles.terrain(symbol, move |cell| {
            let is_open =
                |right, down| usize::from(!SOLID_SYMBOLS.contains(cell.symbol(right, down)));
            let edges =
                is_open(0, -1) | is_open(1, 0) << 1 | is_open(0, 1) << 2 | is_open(-1, 0) << 3;
            blocks[edges * 16 + place(cell.column, cell.row)].clone()
        });
        tiles = tiles.flags(SOLID | flags);
    }
    for (symbol, flags, wall) in [('w', HALLOW, wall(PLUM)), ('v', 0, wall(LOAM))] {
        tiles = tiles.terrain(symbol, move |cell| {
            part(&wall, place(cell.column, cell.row))
        });
        tiles = tiles.flags(WALL | flags);
    }
    tiles = tiles
        .variants('*', tufts(TURF, CANDY))
        .variants(',', tufts(MOSS, MOSS));
    with_crystal(tiles)
        .map_from_fn(COLUMNS, ROWS, symbol)
        .editable()
}

fn with_crystal(mut tiles: Tiles<'_>) -> Tiles<'_> {
    let (flags, wall) = (HALLOW | CRYSTAL, wall(AMETHYST));
    for (nth, block) in all_edges(&facets(), AMETHYST, Some(CANDY))
        .into_iter()
        .enumerate()
    {
        tiles = tiles
            .tile(format!("rock {nth}"), block)
            .flags(flags | SOLID);
    }
    for nth in 0..16 {
        tiles = tiles
            .tile(format!("wall {nth}"), part(&wall, nth))
            .flags(flags | WALL);
    }
    for (nth, shards) in shards().into_iter().enumerate() {
        let in_cave = part(&wall, nth).with(&shards, 0, 0);
        tiles = tiles.tile(format!("shards {nth}"), shards).flags(flags);
        tiles = tiles
            .tile(format!("shards {}", nth + 4), in_cave)
            .flags(flags | WALL);
    }
    tiles
}

fn place(column: i32, row: i32) -> usize {
    (column & 3 | (row & 3) << 2) as usize
}

fn part(texture: &Picture, place: usize) -> Picture {
    texture.cropped(place as i32 % 4 * 8, place as i32 / 4 * 8, 8, 8)
}

/// Every part of a texture with every set of open sides. An open top may have a fringe growing on it.
fn all_edges(texture: &Picture, ramp: Ramp, fringe: Option<Ramp>) -> Vec<Picture> {
    let block = |nth: usize| {
        let is_open = |side: usize| (nth / 16) >> side & 1 != 0;
        part(texture, nth % 16).map(|x, y, own| {
            let depths = [y, 7 - x, 7 - y, x];
            let inside = (0..4)
                .filter(|&side| is_open(side))
                .map(|side| depths[side])
                .min();
            let hang = 4 + (noise((nth as i32 % 4 * 8 + x) / 2, 0, 6) * 3.0) as i32;
            match (fringe.filter(|_| is_open(0)), inside) {
                (Some(fringe), Some(0)) if y <= hang => fringe.at(0),
                (Some(fringe), _) if y < hang => fringe.at([3, 4, 3, 2, 2, 2][y as usize]),
                (Some(fringe), _) if y == hang => fringe.at(1),
                (Some(_), _) if y == hang + 1 => ramp.at(0),
                (_, Some(0)) => ramp.at(0),
                (_, Some(1)) => ramp.at(1),
                _ => own,
            }
        })
    };
    (0..256).map(block).collect()
}

/// Wavy layers like a cake's, with sprinkles.
fn soil(ramp: Ramp, sprinkles: &[Ramp]) -> Picture {
    let mut soil = Picture::from_fn(TEXTURE, TEXTURE, |x, y| {
        let layer = (y + 4 + (wave(f64::from(x) / 32.0) * 2.4).round() as i32) % 16;
        ramp.at(match layer {
            0 => 3,
            1..=9 => 2,
            10 => 1 + (x % 2) as usize,
            _ => 1,
        })
    });
    for nth in 0..6 {
        let hue = sprinkles[nth as usize % sprinkles.len()];
        let sprinkle = Picture::grid("ab\n00", Legend::new().ramp("  ba", hue).ramp("0", ramp));
        soil.stamp_wrapped(
            &sprinkle,
            nth * 13,
            nth * 5 + (noise(nth, 0, 3) * 4.0) as i32,
        );
    }
    soil
}

/// The stone that a pixel is in, how far it is from a crack, and how far down and right in the stone.
fn stone_at(x: i32, y: i32) -> (usize, f64, f64) {
    const STONES: [(i32, i32); 7] = [
        (4, 3),
        (17, 6),
        (28, 11),
        (8, 15),
        (20, 19),
        (2, 25),
        (15, 29),
    ];
    let wrapped = |gap: i32| f64::from((gap + TEXTURE * 3 / 2) % TEXTURE - TEXTURE / 2);
    let mut stones: Vec<_> = (STONES.iter().enumerate())
        .map(|(nth, stone)| {
            let (dx, dy) = (wrapped(x - stone.0), wrapped(y - stone.1));
            (nth, (dx * dx + dy * dy).sqrt(), dx + dy)
        })
        .collect();
    stones.sort_by(|a, b| a.1.total_cmp(&b.1));
    (stones[0].0, stones[1].1 - stones[0].1, stones[0].2)
}

fn cobbles(ramp: Ramp) -> Picture {
    Picture::from_fn(TEXTURE, TEXTURE, |x, y| {
        ramp.at(match stone_at(x, y) {
            (_, ..1.1, _) => 0,
            (_, ..3.6, ..-1.0) => 3,
            (_, ..4.2, 1.0..) => 1,
            _ => 2,
        })
    })
}

fn wall(ramp: Ramp) -> Picture {
    Picture::from_fn(TEXTURE, TEXTURE, |x, y| {
        ramp.at(usize::from(stone_at(y, x).1 > 2.0))
    })
}

fn facets() -> Picture {
    Picture::from_fn(TEXTURE, TEXTURE, |x, y| {
        let (stone, gap, slope) = stone_at(x, y);
        let ramp = [AMETHYST, AMETHYST, TURF, AMETHYST, AMETHYST, SOIL, AMETHYST][stone];
        match (gap, slope) {
            (..1.2, _) => AMETHYST.at(0),
            (..2.8, ..-2.0) => AMETHYST.at(4),
            (_, ..-1.0) => ramp.at(2),
            _ if ramp == AMETHYST && slope < 1.0 => ramp.at(3),
            _ => ramp.at(1),
        }
    })
}

fn tufts(grass: Ramp, petals: Ramp) -> Vec<Picture> {
    let tufts = "
        ........ ........ ........ ........ ........
        ........ ........ ...p.... ........ ........
        ........ ........ ..pYp... ........ ........
        ........ ........ ...p.... ........ ........
        ........ .....3.. ...1.... ........ ........
        ........ .3...2.. ...1.2.. ........ ......Y.
        ........ .2.3.2.. ...12... ..3..... .3....1.
        ........ .12121.. ...1.... ..21.2.. .12...1.";
    Picture::grids(
        tufts,
        Legend::new()
            .ramp(" 123", grass)
            .ramp("  p", petals)
            .ramp("   Y", LEMON),
    )
}

fn shards() -> Vec<Picture> {
    let shards = "
        ...0.... ......a. .p...... ....0...
        ..040... .....aea pts..... ...040..
        ..0430.. .a..aeda ptrp..p. ...0430.
        .04320.. aea.adca psrqpptp .a.0320.
        .0332000 adcaedba .psrqsrp aea03210
        .0322043 adcadcba .psrpsqp adc03210
        .0321032 .acadca. ..prqrqp .adb0210
        .0221021 .abacba. ..prqrp. .acb0210";
    Picture::grids(
        shards,
        Legend::new()
            .ramp("01234", CANDY)
            .ramp("abcde", MINT)
            .ramp("pqrst", AMETHYST),
    )
}
