//! Turns handles into the addresses of their art, as the ROM is built.

use std::collections::HashMap;
use std::rc::Rc;

use vblank_assets::{Block, Frames, PaletteBuilder, Picture, TileMap, Tiles, Typeface};
use vblank_data::{Blob, Constant, Data, Encoder, Form, ListedAsset, Type};
use vblank_rom::art::kind;

use super::sheet::Which;
use super::{Animation, Bitmap, Font, Image, Map, Sheet, SheetSlice, Tile};
use crate::asset::{Asset, Recipe};

/// What a recipe of art gives.
pub(crate) trait Art: Sized + 'static {
    /// What a handle's `Default` stands for: art that shows nothing.
    fn nothing() -> Self;

    fn lay_out(&self, name: &str, encoder: &mut Encoder) -> Result<Block, String>;

    /// Refuses anything in it that the game has no use for.
    fn review(&self, _recipe: &Recipe<Self>, _encoder: &mut Encoder) {}
}

impl Art for Frames {
    fn nothing() -> Frames {
        Frames::new().still("", Picture::new(0, 0))
    }

    fn lay_out(&self, name: &str, encoder: &mut Encoder) -> Result<Block, String> {
        Block::sheet(name, self, PaletteBuilder::of(encoder))
    }
}

impl Art for Typeface {
    fn nothing() -> Typeface {
        Typeface::small()
    }

    fn lay_out(&self, name: &str, encoder: &mut Encoder) -> Result<Block, String> {
        let number = super::glyphs::next_number(encoder);
        let block = Block::font(name, self, number, PaletteBuilder::of(encoder))?;
        super::glyphs::note_sizes(encoder, &block);
        Ok(block)
    }
}

impl Art for TileMap {
    fn nothing() -> TileMap {
        Tiles::new(8).map(".")
    }

    fn lay_out(&self, name: &str, encoder: &mut Encoder) -> Result<Block, String> {
        Block::map(name, self, PaletteBuilder::of(encoder))
    }

    fn review(&self, recipe: &Recipe<Self>, encoder: &mut Encoder) {
        if self.has_shapes() {
            let problem = recipe.problem(format!(
                "tiles of `{}` have collision shapes, which the game never reads, since `flags` is for \
                 a whole cell; ask `flags_at` (for a `Mover`, about each square of a finer `TileGrid`) \
                 or `shape_box`, or leave them out with `.without_shapes()`",
                recipe.name
            ));
            super::tile_shapes::refuse_if_unread(encoder, problem);
        }
    }
}

impl Art for Picture {
    fn nothing() -> Picture {
        Picture::new(0, 0)
    }

    fn lay_out(&self, name: &str, encoder: &mut Encoder) -> Result<Block, String> {
        Block::bitmap(name, self, PaletteBuilder::of(encoder))
    }
}

/// Art that is in the ROM, kept so that its tags and tiles can be looked up.
pub(super) struct Stored<A> {
    name: &'static str,
    pub art: A,
    blob: Rc<Blob>,
}

/// By the address of their recipes. `None` marks one that failed, so that it is reported once.
type Store<A> = HashMap<Option<usize>, Option<Rc<Stored<A>>>>;

fn store<A: Art>(
    recipe: Option<&'static Recipe<A>>,
    encoder: &mut Encoder,
) -> Option<Rc<Stored<A>>> {
    let key = recipe.map(|recipe| std::ptr::from_ref(recipe).addr());
    if let Some(known) = encoder.shared::<Store<A>>().get(&key) {
        return known.clone();
    }
    let stored = make(recipe, encoder).map(Rc::new);
    encoder.shared::<Store<A>>().insert(key, stored.clone());
    stored
}

fn make<A: Art>(recipe: Option<&'static Recipe<A>>, encoder: &mut Encoder) -> Option<Stored<A>> {
    let (name, art) = match recipe {
        Some(recipe) => (recipe.name, recipe.run(encoder)?),
        None => ("default art", A::nothing()),
    };
    let block = match (art.lay_out(name, encoder), recipe) {
        (Ok(block), _) => block,
        (Err(problem), Some(recipe)) => {
            encoder.errors.push(recipe.problem(problem));
            return None;
        }
        (Err(problem), None) => {
            encoder.error(problem);
            return None;
        }
    };
    let blob = blob_of(name, &block);
    if let Some(recipe) = recipe {
        art.review(recipe, encoder);
        let (name, kind, blob) = (name.into(), block.kind.into(), blob.clone());
        encoder.assets.push(ListedAsset { name, kind, blob });
    }
    Some(Stored { name, art, blob })
}

pub(super) fn blob_of(name: &str, block: &Block) -> Rc<Blob> {
    Rc::new(Blob {
        name: name.into(),
        bytes: block.placed_at(0),
        pointers: Vec::new(),
        own_pointers: block.pointers.iter().map(|&(at, _)| at as u32).collect(),
        largest_image: block.largest_image,
        longest_list: (block.kind == kind::MAP).then_some(block.longest_list),
    })
}

/// Encodes the part of some art that `pick` finds. Its error is the end of a sentence about the art.
pub(crate) fn encode_part<A: Art>(
    recipe: Option<&'static Recipe<A>>,
    encoder: &mut Encoder,
    pick: impl FnOnce(&A, Rc<Blob>) -> Result<Constant, String>,
) -> Constant {
    let Some(stored) = store(recipe, encoder) else {
        return Constant::Zero;
    };
    pick(&stored.art, stored.blob.clone())
        .unwrap_or_else(|problem| encoder.error(format!("{} {problem}", stored.name)))
}

fn encode_whole<A: Art>(recipe: Option<&'static Recipe<A>>, encoder: &mut Encoder) -> Constant {
    encode_part(recipe, encoder, |_, blob| Ok(Constant::Address(blob)))
}

fn encode_font(font: &Font, encoder: &mut Encoder) -> Constant {
    let Some(stored) = store(Some(font.0), encoder) else {
        return Constant::Zero;
    };
    let blob = stored.blob.clone();
    super::glyphs::add_font(encoder, *font, stored);
    Constant::Address(blob)
}

fn encode_image(image: &Image, encoder: &mut Encoder) -> Constant {
    encode_part(image.sheet.0, encoder, |frames, blob| {
        let count = frames.pictures().len();
        let number = match image.which {
            Which::Only if count == 1 => 0,
            Which::Only => return Err(format!("has {count} frames; declare it as a Sheet")),
            Which::Number(number) if number < count => number,
            Which::Number(number) => {
                return Err(format!("has no frame {number}; it has {count}, from 0"));
            }
            Which::FirstOf(tag) => frames.tags()[frames.find_tag(tag)?].steps[0].0,
        };
        Ok(Constant::AddressIn(
            blob,
            Block::frame_offset(number) as u32,
        ))
    })
}

fn encode_animation(animation: &Animation, encoder: &mut Encoder) -> Constant {
    encode_part(animation.sheet.0, encoder, |frames, blob| {
        let offset = Block::tag_offset(frames.pictures().len(), frames.find_tag(animation.tag)?);
        Ok(Constant::AddressIn(blob, offset as u32))
    })
}

fn encode_tile(tile: &Tile, encoder: &mut Encoder) -> Constant {
    let Some((map, name)) = tile.0 else {
        return Constant::Word(0);
    };
    encode_part(map.0, encoder, |map, _| {
        map.find_tile(name).map(Constant::Word)
    })
}

fn encode_slice(slice: &SheetSlice, encoder: &mut Encoder) -> Constant {
    const RECORD_SIZE: u32 = 12;
    let (sheet, name) = slice.0.unzip();
    encode_part(sheet.and_then(|it| it.0), encoder, |frames, sheet| {
        let boxes = name.map_or(Ok(Vec::new()), |name| frames.slice_boxes(name))?;
        let record = [
            Block::frame_offset(0) as u32,
            RECORD_SIZE,
            boxes.len() as u32,
        ];
        let mut bytes: Vec<u8> = record.into_iter().flat_map(u32::to_le_bytes).collect();
        for figure in boxes.into_iter().flat_map(Option::unwrap_or_default) {
            let too_far =
                |_| format!("has a slice {name:?} that is far from its pivot; move it nearer");
            bytes.extend(i16::try_from(figure).map_err(too_far)?.to_le_bytes());
        }
        Ok(Constant::Address(Rc::new(Blob {
            name: format!("{}.{}", sheet.name, name.unwrap_or_default()),
            bytes,
            pointers: vec![(0, sheet)],
            own_pointers: vec![4],
            ..Blob::default()
        })))
    })
}

/// Makes each handle one word of `Data`.
macro_rules! one_word {
    ($($handle:ident: $encode:expr;)*) => {$(
        impl Data for $handle {
            fn __form() -> Form {
                Form::Handle(Type::of::<u32>())
            }

            fn __encode(&self, encoder: &mut Encoder) -> Constant {
                let encode: fn(&Self, &mut Encoder) -> Constant = $encode;
                encode(self, encoder)
            }

            fn __blank() -> Self {
                Self::default()
            }
        }
    )*};
}

one_word! {
    Sheet: |sheet, encoder| encode_whole(sheet.0, encoder);
    Font: encode_font;
    Map: |map, encoder| encode_whole(map.0, encoder);
    Bitmap: |bitmap, encoder| encode_whole(bitmap.0, encoder);
    Image: encode_image;
    Animation: encode_animation;
    Tile: encode_tile;
    SheetSlice: encode_slice;
}

/// Lets `asset!` make each handle from a recipe for its source.
macro_rules! from_recipes {
    ($($handle:ident: |$recipe:ident: $source:ty| $make:expr;)*) => {$(
        impl Asset for $handle {
            type Source = $source;
        }

        impl $handle {
            #[doc(hidden)]
            pub const fn from_recipe($recipe: &'static Recipe<$source>) -> Self {
                $make
            }
        }
    )*};
}

from_recipes! {
    Sheet: |recipe: Frames| Sheet(Some(recipe));
    Image: |recipe: Frames| Image { sheet: Sheet(Some(recipe)), which: Which::Only };
    Font: |recipe: Typeface| Font(recipe);
    Map: |recipe: TileMap| Map(Some(recipe));
    Bitmap: |recipe: Picture| Bitmap(Some(recipe));
}
