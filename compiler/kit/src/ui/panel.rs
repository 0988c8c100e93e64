//! Boxes of any size, from one small picture.

use vblank_assets::{Block, Frames, PaletteBuilder, Picture, reject};
use vblank_data::{Constant, Encoder, Form, Type};
use vblank_rom::video::{MAX_HEIGHT, MAX_WIDTH};

use crate::asset::{Asset, Recipe};
use crate::hardware::transmute;
use crate::video::encoding::{Art, encode_part};
use crate::{Data, Rect, Sheet, Style, cart, xy};

/// The edges and the middle are repeated to at least this length, so that a box takes few sprites.
const STRIP: i32 = 112;
const MOST_ACROSS: i32 = (MAX_WIDTH as i32 + STRIP - 1) / STRIP;
const MOST_DOWN: i32 = (MAX_HEIGHT as i32 + STRIP - 1) / STRIP;

/// What a [`Panel`] is made from.
#[derive(Clone, Debug)]
pub struct NineSlice {
    /// Row by row.
    pieces: Frames,
    corner: i32,
}

impl NineSlice {
    /// Cuts a picture `corner` pixels in from each side. The corners stay as they are, and the
    /// edges and the middle repeat.
    #[track_caller]
    pub fn new(picture: impl Into<Picture>, corner: i32) -> NineSlice {
        let picture = picture.into();
        let (width, height) = (picture.width(), picture.height());
        if corner < 0 || corner > (width.min(height) - 1) / 2 || width.min(height) == 0 {
            reject(format!(
                "corners of {corner} pixels leave no middle in a {width}×{height} picture; make them smaller"
            ));
        }
        // Each is a start, a length, and what that is repeated to.
        let thirds = |side: i32| {
            let middle = side - 2 * corner;
            let strip = (STRIP + middle - 1) / middle * middle;
            [
                (0, corner, corner),
                (corner, middle, strip),
                (side - corner, corner, corner),
            ]
        };
        let pieces = thirds(height).into_iter().flat_map(|(y, high, down)| {
            thirds(width)
                .map(|(x, wide, across)| picture.cropped(x, y, wide, high).repeated(across, down))
        });
        let pieces = Frames::from(Vec::from_iter(pieces)).pivot(0, 0);
        NineSlice { pieces, corner }
    }
}

impl Art for NineSlice {
    fn nothing() -> NineSlice {
        NineSlice::new(Picture::new(1, 1), 0)
    }

    fn lay_out(&self, name: &str, encoder: &mut Encoder) -> Result<Block, String> {
        Block::sheet(name, &self.pieces, PaletteBuilder::of(encoder))
    }
}

/// A box that can be drawn at any size up to the screen's. Its `Default` shows nothing.
///
/// ```
/// use vblank_kit::prelude::*;
/// use vblank_kit::ui::{NineSlice, Panel};
///
/// asset!(FRAME: Panel = NineSlice::new(load_picture("art/frame.png"), 4));
///
/// #[cart]
/// fn show_bag() {
///     FRAME.draw(Rect::new(8, 8, 120, 64), Style::SCREEN.priority(7));
/// }
/// ```
#[derive(Clone, Copy, Default)]
pub struct Panel(Option<&'static Recipe<NineSlice>>);

#[derive(Data)]
struct PanelRecord {
    pieces: Sheet,
    corner: i32,
    /// The size of the middle piece.
    across: i32,
    down: i32,
}

impl Asset for Panel {
    type Source = NineSlice;
}

impl Panel {
    /// No box at all.
    pub const NONE: Panel = Panel(None);

    #[doc(hidden)]
    pub const fn from_recipe(recipe: &'static Recipe<NineSlice>) -> Panel {
        Panel(Some(recipe))
    }
}

impl Data for Panel {
    fn __form() -> Form {
        Form::Handle(Type::of::<PanelRecord>())
    }

    fn __encode(&self, encoder: &mut Encoder) -> Constant {
        encode_part(self.0, encoder, |art, blob| {
            let middle = &art.pieces.pictures()[4];
            let sizes = [art.corner, middle.width(), middle.height()];
            let mut fields = vec![Constant::Address(blob)];
            fields.extend(sizes.map(|size| Constant::Word(size as u32)));
            Ok(Constant::Fields(fields))
        })
    }

    fn __blank() -> Panel {
        Panel::NONE
    }
}

#[cart]
impl Panel {
    /// Fills a box, with up to 20 sprites. The style cannot turn, scale, flip or clip them.
    pub fn draw(self, area: Rect, style: Style) {
        let record: PanelRecord = transmute(self);
        let (pieces, corner) = (record.pieces, record.corner);
        let (left, top) = (area.left().floor(), area.top().floor());
        let (right, bottom) = (
            area.right().floor() - corner,
            area.bottom().floor() - corner,
        );
        let (x, y) = (left + corner, top + corner);
        let (width, height) = (right - x, bottom - y);
        let put = |piece: usize, at_x: i32, at_y: i32, clip: Rect| {
            style.clip(clip).draw(pieces.frame(piece), xy(at_x, at_y));
        };
        for column in 0..MOST_ACROSS.min((width + record.across - 1) / record.across) {
            let (at, clip) = (x + column * record.across, Rect::new(x, y, width, height));
            for row in 0..MOST_DOWN.min((height + record.down - 1) / record.down) {
                put(4, at, y + row * record.down, clip);
            }
            put(1, at, top, Rect::new(x, top, width, corner));
            put(7, at, bottom, Rect::new(x, bottom, width, corner));
        }
        for row in 0..MOST_DOWN.min((height + record.down - 1) / record.down) {
            let at = y + row * record.down;
            put(3, left, at, Rect::new(left, y, corner, height));
            put(5, right, at, Rect::new(right, y, corner, height));
        }
        for (piece, x, y) in [
            (0, left, top),
            (2, right, top),
            (6, left, bottom),
            (8, right, bottom),
        ] {
            style.draw(pieces.frame(piece), xy(x, y));
        }
    }
}
