//! Tile maps.

mod tiles;

use rustc_hash::FxHashMap;

pub use tiles::{Around, Tiles};
use vblank_rom::video::cell;

use crate::picture::MOST_PIXELS;
use crate::recipe::{choices, or_reject};
use crate::{Picture, reject};

/// The most cells in a map: as many as fill a ROM.
pub(crate) const MOST_CELLS: i64 = 4 << 20;

/// A grid of tiles, each with five flag bits for the game's own use, such as "solid".
#[derive(Clone, Debug)]
pub struct TileMap {
    /// A tile's width and height.
    size: (i32, i32),
    columns: i32,
    rows: i32,
    /// As the console reads them.
    cells: Vec<u32>,
    /// From tile 1.
    tiles: Vec<Picture>,
    /// One for each of the tiles.
    pub(crate) traits: Vec<Traits>,
    numbers: FxHashMap<(Picture, Traits), u32>,
    pub(crate) parallax: Option<Parallax>,
    /// Whether some of its colours were made by blending an editor's layers.
    pub(crate) has_blended: bool,
    names: Vec<(String, u32)>,
    /// What each cell was typed as, if it was.
    symbols: Vec<char>,
    editable: bool,
}

/// What a tile has besides its picture.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Traits {
    /// The tile that shows in each slot of its animation, if it has one.
    pub slots: Vec<u16>,
    pub slot_millis: u16,
    /// If it has collision shapes, the flags at each pixel, with [`IN_SHAPE`] where one is.
    pub shape: Vec<u8>,
}

pub(crate) const IN_SHAPE: u8 = 0x80;

/// How a map moves with the camera.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Parallax {
    pub factor: [f64; 2],
    /// The point that is not displaced when it is in the screen's middle.
    pub origin: Option<[i16; 2]>,
}

impl TileMap {
    #[track_caller]
    pub(crate) fn new(size: (i32, i32), columns: i32, rows: i32) -> TileMap {
        or_reject(TileMap::check_tiles(size));
        or_reject(TileMap::check_size(columns.into(), rows.into()));
        TileMap {
            size,
            columns,
            rows,
            cells: vec![0; (columns * rows) as usize],
            tiles: Vec::new(),
            traits: Vec::new(),
            parallax: None,
            has_blended: false,
            numbers: FxHashMap::default(),
            names: Vec::new(),
            symbols: Vec::new(),
            editable: false,
        }
    }

    pub(crate) fn check_tiles((width, height): (i32, i32)) -> Result<(), String> {
        if [width, height]
            .iter()
            .all(|side| side % 4 == 0 && (4..=256).contains(side))
        {
            return Ok(());
        }
        Err(format!(
            "tiles cannot be {width}×{height}; make each side a multiple of 4, up to 256"
        ))
    }

    pub(crate) fn check_size(columns: i64, rows: i64) -> Result<(), String> {
        let sides = 1..=i64::from(u16::MAX);
        if sides.contains(&columns) && sides.contains(&rows) && columns * rows <= MOST_CELLS {
            return Ok(());
        }
        Err(format!(
            "a map cannot be {columns}×{rows} cells; keep each side from 1 to 65535, and the \
             whole under {MOST_CELLS}"
        ))
    }

    /// A picture cut into tiles. Tiles that are alike are stored once.
    #[track_caller]
    pub fn cut(picture: &Picture, tile_size: i32) -> TileMap {
        let pieces = picture.cut(tile_size, tile_size);
        let (columns, rows) = (picture.width() / tile_size, picture.height() / tile_size);
        let mut map = TileMap::new((tile_size, tile_size), columns, rows);
        for (i, piece) in pieces.pictures().iter().enumerate() {
            map.cells[i] = map.cell_for(piece, 0);
        }
        map
    }

    /// The cell that shows `picture`, which becomes a new tile if it must.
    #[track_caller]
    pub(crate) fn cell_for(&mut self, picture: &Picture, flags: u8) -> u32 {
        self.cell_with(picture, Traits::default(), flags)
    }

    #[track_caller]
    pub(crate) fn cell_with(&mut self, picture: &Picture, traits: Traits, flags: u8) -> u32 {
        let flag_bits = u32::from(flags) << cell::USER_SHIFT;
        if flag_bits & !cell::USER_MASK != 0 {
            reject(format!(
                "a tile's flags cannot be {flags}; there are five bits, so keep them under 32"
            ));
        }
        if traits == Traits::default() && picture.pixels().iter().all(|color| color.is_clear()) {
            return flag_bits;
        }
        let key = (picture.clone(), traits);
        if let Some(number) = self.numbers.get(&key) {
            return number | flag_bits;
        }
        if self.tiles.len() == cell::TILE_MASK as usize {
            reject("the map has over 65535 different tiles; reuse some, or use larger ones");
        }
        if ((self.tiles.len() + 1) * picture.pixels().len()) as u64 > MOST_PIXELS {
            reject("the map's different tiles have more pixels than a ROM holds; reuse some");
        }
        self.tiles.push(picture.clone());
        self.traits.push(key.1.clone());
        let number = self.tiles.len() as u32;
        self.numbers.insert(key, number);
        number | flag_bits
    }

    pub(crate) fn cells_mut(&mut self) -> &mut [u32] {
        &mut self.cells
    }

    /// Lets cart code ask for a cell by name. The first of a name is kept.
    pub(crate) fn name(&mut self, name: &str, cell: u32) {
        if self.names.iter().all(|(known, _)| known != name) {
            self.names.push((name.to_owned(), cell));
        }
    }

    /// The cell called `name`, or the end of a sentence that says what there is.
    pub fn find_tile(&self, name: &str) -> Result<u32, String> {
        let found = self.names.iter().find(|(known, _)| known == name);
        found.map(|&(_, cell)| cell).ok_or_else(|| {
            let names = self.names.iter().map(|(known, _)| known.as_str());
            format!("has no tile \"{name}\"; {}", choices(name, names))
        })
    }

    /// Lets the game change its cells. A layer that shows it holds a copy in video memory.
    pub fn editable(mut self) -> TileMap {
        self.editable = true;
        self
    }

    /// Whether the game may change its cells.
    pub fn is_editable(&self) -> bool {
        self.editable
    }

    /// A tile's width in pixels.
    pub fn tile_size(&self) -> i32 {
        self.size.0
    }

    /// A tile's height in pixels.
    pub fn tile_height(&self) -> i32 {
        self.size.1
    }

    /// Whether any tile has collision shapes.
    pub fn has_shapes(&self) -> bool {
        self.traits.iter().any(|traits| !traits.shape.is_empty())
    }

    /// The width in cells.
    pub fn columns(&self) -> i32 {
        self.columns
    }

    /// The height in cells.
    pub fn rows(&self) -> i32 {
        self.rows
    }

    /// The cells as the console reads them, row by row.
    pub fn cells(&self) -> &[u32] {
        &self.cells
    }

    /// The different tiles, from tile 1.
    pub fn tiles(&self) -> &[Picture] {
        &self.tiles
    }

    /// The flags of a cell, or 0 outside the map.
    pub fn flags(&self, column: i32, row: i32) -> u8 {
        if !(0..self.columns).contains(&column) || !(0..self.rows).contains(&row) {
            return 0;
        }
        let bits = self.cells[(row * self.columns + column) as usize];
        ((bits & cell::USER_MASK) >> cell::USER_SHIFT) as u8
    }

    /// The column and row of every cell that was typed as `symbol`, row by row.
    pub fn places_of(&self, symbol: char) -> Vec<(i32, i32)> {
        ((0..).zip(&self.symbols).filter(|&(_, &own)| own == symbol))
            .map(|(i, _)| (i % self.columns, i / self.columns))
            .collect()
    }

    /// The whole map as it will look.
    #[track_caller]
    pub fn picture(&self) -> Picture {
        self.picture_at(0)
    }

    /// The whole map when its animations have played for so long.
    #[track_caller]
    pub fn picture_at(&self, millis: u32) -> Picture {
        let (width, height) = self.size;
        let mut whole = Picture::new(self.columns * width, self.rows * height);
        for (i, &bits) in (0..).zip(&self.cells) {
            let own = ((bits & cell::TILE_MASK) as usize).checked_sub(1);
            let shown = own.and_then(|own| match &self.traits[own] {
                Traits { slots, .. } if slots.is_empty() => Some(own),
                Traits {
                    slots, slot_millis, ..
                } => {
                    let slot = (millis / u32::from(*slot_millis)) as usize % slots.len();
                    usize::from(slots[slot]).checked_sub(1)
                }
            });
            if let Some(index) = shown {
                let tile = self.tiles[index].as_in_cell(bits);
                whole.stamp(&tile, i % self.columns * width, i / self.columns * height);
            }
        }
        whole
    }
}

impl Picture {
    /// Flipped as the bits of a map's cell say.
    pub fn as_in_cell(&self, bits: u32) -> Picture {
        type Flip = fn(&Picture) -> Picture;
        let flips: [(u32, Flip); 3] = [
            (cell::FLIP_DIAGONAL, Picture::transposed),
            (cell::FLIP_X, Picture::mirrored),
            (cell::FLIP_Y, Picture::flipped),
        ];
        (flips.iter().filter(|(bit, _)| bits & bit != 0))
            .fold(self.clone(), |picture, (_, flip)| flip(&picture))
    }
}

/// Cuts the picture into the largest tiles that divide it.
impl From<Picture> for TileMap {
    #[track_caller]
    fn from(picture: Picture) -> TileMap {
        let divides = |size: &i32| picture.width() % size == 0 && picture.height() % size == 0;
        TileMap::cut(&picture, [16, 8].into_iter().find(divides).unwrap_or(4))
    }
}
