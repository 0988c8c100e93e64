//! A [`Shape`] in a note: a word for its kind, then its parts.

use super::wire::{Decoder, Encoder};
use crate::{Field, RomError, Shape, Variant, limits};

const OPAQUE: u32 = 0;
const INT: u32 = 1;
const BOOL: u32 = 2;
const FIXED: u32 = 3;
const STRUCT: u32 = 4;
const ENUM: u32 = 5;
const ARRAY: u32 = 6;
const LIST: u32 = 7;

impl Encoder {
    pub fn shape(&mut self, shape: &Shape) -> &mut Self {
        match *shape {
            Shape::Opaque => self.words(&[OPAQUE]),
            Shape::Int { bytes, signed } => self.words(&[INT, bytes.into(), signed.into()]),
            Shape::Bool => self.words(&[BOOL]),
            Shape::Fixed { fraction_bits } => self.words(&[FIXED, fraction_bits.into()]),
            Shape::Struct { ref fields } => self.words(&[STRUCT]).fields(fields),
            Shape::Enum {
                tag_bytes,
                ref variants,
            } => {
                self.words(&[ENUM, tag_bytes.into(), variants.len() as u32]);
                for Variant { name, tag, fields } in variants {
                    self.text(name).words(&[*tag]).fields(fields);
                }
                self
            }
            Shape::Array {
                count,
                stride,
                ref element,
            } => self.words(&[ARRAY, count, stride]).shape(element),
            Shape::List {
                length_offset,
                items_offset,
                capacity,
                stride,
                ref element,
            } => self
                .words(&[LIST, length_offset, items_offset, capacity, stride])
                .shape(element),
        }
    }

    fn fields(&mut self, fields: &[Field]) -> &mut Self {
        self.words(&[fields.len() as u32]);
        for field in fields {
            self.text(&field.name)
                .words(&[field.offset])
                .shape(&field.shape);
        }
        self
    }
}

impl Decoder<'_> {
    /// Takes a shape that is inside `depth` others.
    pub fn shape(&mut self, depth: usize) -> Result<Shape, RomError> {
        let depth = depth + 1;
        RomError::check_limit(depth, limits::SHAPE_DEPTH, "levels of nested types")?;
        Ok(match self.word()? {
            OPAQUE => Shape::Opaque,
            INT => Shape::Int {
                bytes: self.small()?,
                signed: self.word()? != 0,
            },
            BOOL => Shape::Bool,
            FIXED => Shape::Fixed {
                fraction_bits: self.small()?,
            },
            STRUCT => Shape::Struct {
                fields: self.fields(depth)?,
            },
            ENUM => Shape::Enum {
                tag_bytes: self.small()?,
                variants: self.list(|note| {
                    Ok(Variant {
                        name: note.text()?,
                        tag: note.word()?,
                        fields: note.fields(depth)?,
                    })
                })?,
            },
            ARRAY => Shape::Array {
                count: self.word()?,
                stride: self.word()?,
                element: self.shape(depth)?.into(),
            },
            LIST => Shape::List {
                length_offset: self.word()?,
                items_offset: self.word()?,
                capacity: self.word()?,
                stride: self.word()?,
                element: self.shape(depth)?.into(),
            },
            _ => return Err(RomError::damaged("a watch has an unknown kind of value")),
        })
    }

    fn fields(&mut self, depth: usize) -> Result<Vec<Field>, RomError> {
        self.list(|note| {
            Ok(Field {
                name: note.text()?,
                offset: note.word()?,
                shape: note.shape(depth)?,
            })
        })
    }

    /// Takes a count and then that many items. Each takes bytes, so a false count soon fails.
    fn list<T>(
        &mut self,
        item: impl Fn(&mut Self) -> Result<T, RomError>,
    ) -> Result<Vec<T>, RomError> {
        let mut items: Vec<T> = (0..self.word()?)
            .map(|_| item(self))
            .collect::<Result<_, _>>()?;
        items.shrink_to_fit();
        Ok(items)
    }
}
