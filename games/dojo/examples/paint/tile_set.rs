//! Packs a place's tiles into one picture, and describes to Tiled the ground that all places share.

use crate::colors::{STONE, WOOD};
use crate::ground::{self, AROUND, Cap};
use crate::places::Place;
use crate::{furniture, nature, walls};
use vblank_kit::prelude::*;

const COLUMNS: i32 = 24;
const ROWS: i32 = 32;
const GROUND_VARIANTS: u32 = 3;

const PROPS: [fn(&Place) -> Figure; 20] = [
    nature::tree,
    furniture::statue,
    furniture::furnace,
    furniture::crest,
    furniture::scroll,
    furniture::banner,
    nature::bamboo,
    furniture::rack,
    furniture::drum,
    furniture::bell,
    furniture::shop_front,
    nature::crystals,
    furniture::stone_lantern,
    furniture::casks,
    furniture::fence,
    nature::waterfall,
    nature::bush,
    nature::grass,
    furniture::chain,
    furniture::ladder,
];

/// Pictures are laid from left to right, on shelves. A map names tiles by where they lie, so add
/// new pictures only at the end.
struct Shelves {
    picture: Picture,
    tiles: String,
    column: i32,
    row: i32,
    next_row: i32,
}

impl Shelves {
    /// Gives the number of its first tile. `class` is what the game reads, and scenery has none.
    fn add(&mut self, class: &str, picture: &Picture) -> i32 {
        let (columns, rows) = (picture.width() / 16, picture.height() / 16);
        if self.column + columns > COLUMNS {
            (self.column, self.row) = (0, self.next_row);
        }
        assert!(self.row + rows <= ROWS, "the tile set is full");
        self.picture.stamp(picture, self.column * 16, self.row * 16);
        let first = self.row * COLUMNS + self.column;
        if !class.is_empty() {
            for id in first..first + columns {
                self.tiles += &format!(" <tile id=\"{id}\" type=\"{class}\"/>\n");
            }
        }
        self.column += columns;
        self.next_row = self.next_row.max(self.row + rows);
        first
    }
}

/// The 47 ways that ground can meet its neighbours: a corner counts only between two sides.
fn joinings() -> impl Iterator<Item = u8> {
    (0..=u8::MAX).filter(|joins| {
        let between_sides = joins.rotate_left(1) & joins.rotate_right(1);
        joins & 0b1010_1010 & !between_sides == 0
    })
}

/// The picture, and the text of a `.tsx` file for its ground.
pub fn paint(place: &Place) -> (Picture, String) {
    let mut shelves = Shelves {
        picture: Picture::new(COLUMNS * 16, ROWS * 16),
        tiles: String::new(),
        column: 0,
        row: 0,
        next_row: 0,
    };
    let mut brush = String::new();
    for variant in 0..GROUND_VARIANTS {
        for joins in joinings() {
            let id = shelves.add("solid", &ground::tile(place, place.cap, joins, variant));
            let sides: Vec<_> = (0..AROUND.len())
                .map(|side| (joins >> side & 1).to_string())
                .collect();
            brush += &format!(
                "   <wangtile tileid=\"{id}\" wangid=\"{}\"/>\n",
                sides.join(",")
            );
        }
    }
    shelves.add("solid", &ground::roof(place));
    shelves.add("plank", &ground::plank());
    shelves.add("balcony", &ground::balcony());
    shelves.add("solid", &ground::cargo());
    let timbers = [
        ground::railing(),
        walls::beam(place),
        walls::wall(place, place.walls[0]),
        walls::wall(place, place.walls[1]),
        walls::round_window(place),
        walls::lit_window(place),
        walls::pillar(place),
        ground::bracket(),
    ];
    for picture in timbers {
        shelves.add("", &picture);
    }
    for draw in PROPS {
        shelves.add("", &draw(place).picture());
    }
    const OPEN_ABOVE: u8 = 0b0111_1100;
    let floor = ground::tile(place, Cap::Boards(WOOD), OPEN_ABOVE, 0);
    shelves.add("solid", &floor);
    shelves.add("solid", &ground::joist());
    shelves.add("solid", &ground::post());
    // A maze's passages are pale and plain, so that its walls stand out.
    shelves.add("", &Picture::filled(16, 16, STONE.at(4)));
    let (name, tiles, count) = (place.name, shelves.tiles, COLUMNS * ROWS);
    let (width, height) = (COLUMNS * 16, ROWS * 16);
    let description = format!(
        r##"<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="ground" tilewidth="16" tileheight="16" tilecount="{count}" columns="{COLUMNS}">
 <image source="{name}.png" width="{width}" height="{height}"/>
{tiles} <wangsets>
  <wangset name="ground" type="mixed" tile="0">
   <wangcolor name="ground" color="#38a058" tile="0" probability="1"/>
{brush}  </wangset>
 </wangsets>
</tileset>
"##
    );
    (shelves.picture, description)
}
