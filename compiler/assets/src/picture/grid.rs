//! Art typed as text: one character for each pixel.

use crate::{Color, Picture, Ramp, reject};

/// What the characters of a text grid stand for. A dot is clear unless the legend says otherwise.
#[derive(Clone, Copy, Debug)]
pub struct Legend([Option<Color>; 128]);

impl Legend {
    /// A legend that knows only the dot.
    pub const fn new() -> Legend {
        Legend([None; 128]).color('.', Color::CLEAR)
    }

    /// With `symbol` standing for `color`.
    pub const fn color(mut self, symbol: char, color: Color) -> Legend {
        assert!(
            symbol.is_ascii_graphic(),
            "a legend's symbols are ASCII letters, digits and signs"
        );
        self.0[symbol as usize] = Some(color);
        self
    }

    /// With the characters of `symbols` standing for a ramp's shades, darkest first. A space
    /// skips a shade.
    pub const fn ramp(mut self, symbols: &str, ramp: Ramp) -> Legend {
        let symbols = symbols.as_bytes();
        assert!(
            symbols.len() <= ramp.colors().len(),
            "there are more symbols than the ramp has shades"
        );
        let mut i = 0;
        while i < symbols.len() {
            if symbols[i] != b' ' {
                self = self.color(symbols[i] as char, ramp.at(i));
            }
            i += 1;
        }
        self
    }
}

impl Default for Legend {
    fn default() -> Self {
        Legend::new()
    }
}

/// One line of a grid, without its indentation.
type Row = Vec<char>;

/// A grid's lines, trimmed, without the blank ones before and after it.
#[track_caller]
fn lines(text: &str) -> Vec<String> {
    let text = text
        .trim_start_matches('\u{feff}')
        .trim()
        .replace("\r\n", "\n");
    if text.is_empty() {
        reject("the grid is empty; type one character for each cell, and one line for each row");
    }
    text.split(['\n', '\r'])
        .map(|line| line.trim().to_owned())
        .collect()
}

/// The rows of a grid, all of one length.
#[track_caller]
pub(crate) fn rows(text: &str) -> Vec<Row> {
    let rows: Vec<Row> = lines(text)
        .iter()
        .map(|line| line.chars().collect())
        .collect();
    // The odd one out is likelier to be the mistake than the first row is to be right.
    let votes = |length: usize| rows.iter().filter(|row| row.len() == length).count();
    let usual = if votes(rows[0].len()) * 2 >= rows.len() {
        rows[0].len()
    } else {
        rows[1].len()
    };
    if let Some(odd) = rows.iter().position(|row| row.len() != usual) {
        reject(format!(
            "row {} of the grid, \"{}\", is {} long and others are {usual}; make every row the \
             same length, with dots for empty cells",
            odd + 1,
            String::from_iter(&rows[odd]),
            rows[odd].len(),
        ));
    }
    rows
}

impl Picture {
    /// A picture typed as lines of characters. Indentation is ignored, so use dots for clear pixels.
    #[track_caller]
    pub fn grid(text: &str, legend: Legend) -> Picture {
        let rows = rows(text);
        let mut picture = Picture::new(rows[0].len() as i32, rows.len() as i32);
        for (y, row) in (0..).zip(&rows) {
            for (x, &symbol) in (0..).zip(row) {
                let Some(&Some(color)) = legend.0.get(symbol as usize) else {
                    reject(format!(
                        "{symbol:?} at row {}, column {} of the grid is not in the legend; add \
                         it, or type a dot for a clear pixel",
                        y + 1,
                        x + 1,
                    ));
                };
                picture.set(x, y, color);
            }
        }
        picture
    }

    /// Several pictures typed side by side with spaces between them, as for an animation.
    #[track_caller]
    pub fn grids(text: &str, legend: Legend) -> Vec<Picture> {
        let mut pictures = Vec::new();
        for grid in side_by_side(text) {
            pictures.push(Picture::grid(&grid, legend));
        }
        pictures
    }
}

/// Takes apart grids that are typed side by side.
#[track_caller]
fn side_by_side(text: &str) -> Vec<String> {
    let mut grids: Vec<String> = Vec::new();
    for (number, line) in (1..).zip(lines(text)) {
        let pieces: Vec<&str> = line.split_whitespace().collect();
        if number == 1 {
            grids.resize(pieces.len(), String::new());
        } else if pieces.len() != grids.len() {
            reject(format!(
                "row {number} has {} grids side by side and row 1 has {}; keep spaces for \
                 between the grids, and use dots within them",
                pieces.len(),
                grids.len()
            ));
        }
        for (grid, piece) in grids.iter_mut().zip(pieces) {
            grid.extend([piece, "\n"]);
        }
    }
    grids
}
