//! Maps made in code: a rule for each symbol, and a grid of symbols.

use crate::picture::rows;
use crate::{Color, Picture, Ramp, TileMap, noise, reject};

/// What each symbol of a typed map stands for. A dot is an empty cell unless it is given a tile.
pub struct Tiles<'a> {
    size: i32,
    kinds: Vec<Kind<'a>>,
}

struct Kind<'a> {
    name: String,
    flags: u8,
    draw: Box<dyn Fn(Around<'_>) -> Picture + 'a>,
}

/// A cell's place and neighbours, from which a terrain draws it.
#[derive(Clone, Copy)]
pub struct Around<'a> {
    /// The cell's column.
    pub column: i32,
    /// The cell's row.
    pub row: i32,
    symbol_at: &'a dyn Fn(i32, i32) -> char,
}

impl Around<'_> {
    /// The symbol `right` and `down` of this cell. Past its edges, the map continues as it ended.
    pub fn symbol(self, right: i32, down: i32) -> char {
        (self.symbol_at)(self.column + right, self.row + down)
    }

    /// Whether the cell `right` and `down` of this one has the same symbol.
    pub fn joins(self, right: i32, down: i32) -> bool {
        self.symbol(right, down) == self.symbol(0, 0)
    }

    /// A number under `count`, scattered over the map but always the same for this cell.
    pub fn variant(self, count: usize) -> usize {
        (noise(self.column, self.row, 0) * count as f64) as usize
    }

    /// `texture` with edges wherever the next cell's symbol is not among `joined`: an outline,
    /// round corners, a lit top and left, and a dark bottom and right.
    pub fn edged(self, texture: &Picture, ramp: Ramp, joined: &str) -> Picture {
        let size = texture.width();
        let open: [[bool; 3]; 3] = [-1, 0, 1].map(|down| {
            [-1, 0, 1]
                .map(|right| !self.joins(right, down) && !joined.contains(self.symbol(right, down)))
        });
        let third = |at: i32| usize::from(at >= 0) + usize::from(at >= size);
        let beyond = |x: i32, y: i32| open[third(y)][third(x)];
        let outside = |x: i32, y: i32| {
            let corner =
                (beyond(x - 1, y) || beyond(x + 1, y)) && (beyond(x, y - 1) || beyond(x, y + 1));
            beyond(x, y) || corner
        };
        let base = ramp.colors().len() / 2;
        texture.map(|x, y, own| {
            let near = |dx: i32, dy: i32| outside(x + dx, y + dy);
            if near(0, 0) {
                Color::CLEAR
            } else if near(0, -1) || near(0, 1) || near(-1, 0) || near(1, 0) {
                ramp.darkest()
            } else if near(0, -2) || near(-2, 0) {
                ramp.at(base + 1)
            } else if near(0, 2) || near(2, 0) {
                ramp.at(base.saturating_sub(1))
            } else {
                own
            }
        })
    }
}

impl<'a> Tiles<'a> {
    /// No tiles yet, whose side is `size` pixels: a multiple of 4.
    pub fn new(size: i32) -> Tiles<'a> {
        let kinds = Vec::new();
        Tiles { size, kinds }
    }

    /// A tile. One character makes a symbol for maps; a longer name is only for cart code to place.
    #[track_caller]
    pub fn tile(self, name: impl ToString, picture: impl Into<Picture>) -> Self {
        let picture = picture.into();
        self.terrain(name, move |_| picture.clone())
    }

    /// A tile with several looks, scattered over the map.
    #[track_caller]
    pub fn variants(self, name: impl ToString, looks: impl IntoIterator<Item = Picture>) -> Self {
        let looks: Vec<Picture> = looks.into_iter().collect();
        if looks.is_empty() {
            reject("the tile has no variants; give it at least one picture");
        }
        self.terrain(name, move |cell| looks[cell.variant(looks.len())].clone())
    }

    /// A tile that is drawn to suit each cell's neighbours, as for edges and corners.
    #[track_caller]
    pub fn terrain(
        mut self,
        name: impl ToString,
        draw: impl Fn(Around<'_>) -> Picture + 'a,
    ) -> Self {
        let (name, draw, flags) = (name.to_string(), Box::new(draw), 0);
        if self.kinds.iter().any(|kind| kind.name == name) {
            reject(format!("two tiles are called \"{name}\"; rename one"));
        }
        self.kinds.push(Kind { name, flags, draw });
        self
    }

    /// Symbols that show nothing, such as marks for [`TileMap::places_of`] to find.
    #[track_caller]
    pub fn empty(mut self, symbols: &str) -> Self {
        for symbol in symbols.chars() {
            let blank = Picture::new(self.size, self.size);
            self = self.tile(symbol, blank);
        }
        self
    }

    /// Sets the five flag bits of the latest tile.
    #[track_caller]
    pub fn flags(mut self, flags: u8) -> Self {
        match self.kinds.last_mut() {
            Some(kind) => kind.flags = flags,
            None => reject("there is no tile yet to flag; add one first"),
        }
        self
    }

    /// The map typed as lines of symbols. Indentation is ignored.
    #[track_caller]
    pub fn map(&self, text: &str) -> TileMap {
        let grid = rows(text);
        let symbol = |column: i32, row: i32| grid[row as usize][column as usize];
        self.map_from_fn(grid[0].len() as i32, grid.len() as i32, symbol)
    }

    /// The map whose symbol at each cell is `symbol(column, row)`.
    #[track_caller]
    pub fn map_from_fn(
        &self,
        columns: i32,
        rows: i32,
        mut symbol: impl FnMut(i32, i32) -> char,
    ) -> TileMap {
        let mut map = TileMap::new((self.size, self.size), columns, rows);
        let places = || (0..columns * rows).map(|i| (i % columns, i / columns));
        let symbols: Vec<char> = places().map(|(column, row)| symbol(column, row)).collect();
        let symbol_at = &|column: i32, row: i32| {
            symbols[(row.clamp(0, rows - 1) * columns + column.clamp(0, columns - 1)) as usize]
        };
        for kind in &self.kinds {
            // By name, a terrain is as it looks among its own kind.
            let own = kind.name.chars().next().unwrap_or('.');
            let inland = Around {
                column: 0,
                row: 0,
                symbol_at: &|_, _| own,
            };
            let cell = self.cell(&mut map, kind, inland);
            map.name(&kind.name, cell);
        }
        for (i, (column, row)) in places().enumerate() {
            let symbol = symbols[i];
            let around = Around {
                column,
                row,
                symbol_at,
            };
            match self.kinds.iter().find(|k| k.name.chars().eq([symbol])) {
                Some(kind) => map.cells[i] = self.cell(&mut map, kind, around),
                None if symbol == '.' => {}
                None => reject(format!(
                    "{symbol:?} at row {}, column {} of the map is not a tile; add it with `tile` \
                     or `empty`, or type a dot",
                    row + 1,
                    column + 1
                )),
            }
        }
        map.symbols = symbols;
        map
    }

    #[track_caller]
    fn cell(&self, map: &mut TileMap, kind: &Kind<'_>, around: Around<'_>) -> u32 {
        let (picture, size) = ((kind.draw)(around), self.size);
        if (picture.width(), picture.height()) != (size, size) {
            let (name, width, height) = (&kind.name, picture.width(), picture.height());
            reject(format!(
                "the tile \"{name}\" is {width}×{height}; draw it at {size}×{size}, like the others"
            ));
        }
        map.cell_for(&picture, kind.flags)
    }
}
