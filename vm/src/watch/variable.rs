//! A place in a game's memory, with its shape.

use vblank_rom::{Field, Shape, Variant, Watch};

use super::{Fixed, Value};
use crate::Console;

/// A value in a running game. It borrows the console, costs nothing to copy, and reads memory
/// only when asked, so a bot can walk a thousand bullets a frame.
#[derive(Clone, Copy)]
pub struct Variable<'a> {
    console: &'a Console,
    pub(super) source: Source,
    pub(super) shape: &'a Shape,
}

#[derive(Clone, Copy)]
pub(super) enum Source {
    Memory(u32),
    /// A pool's length, which must stay within its capacity.
    Length {
        address: u32,
        capacity: u32,
    },
    /// An array's length.
    Constant(u32),
}

/// The most memory for a copy. A small ROM can describe millions of fields.
pub(super) const VALUE_BYTES: usize = 32 << 20;

static COUNT: Shape = Shape::Int {
    bytes: 4,
    signed: false,
};

impl<'a> Variable<'a> {
    pub(super) fn of(console: &'a Console, watch: &'a Watch) -> Self {
        Self {
            console,
            source: Source::Memory(watch.address),
            shape: &watch.shape,
        }
    }

    /// The value, if it is an integer.
    pub fn int(self) -> Option<i64> {
        let &Shape::Int { bytes, signed } = self.shape else {
            return None;
        };
        let spare = 64 - 8 * u32::from(bytes.clamp(1, 4));
        let bits = i64::from(self.bits(bytes));
        Some(if signed { bits << spare >> spare } else { bits })
    }

    /// The value, if it is a fixed-point number.
    pub fn fixed(self) -> Option<Fixed> {
        let &Shape::Fixed { fraction_bits } = self.shape else {
            return None;
        };
        Some(Fixed {
            bits: self.bits(4).cast_signed(),
            fraction_bits,
        })
    }

    /// The value, if it is a `bool`.
    pub fn flag(self) -> Option<bool> {
        matches!(self.shape, Shape::Bool).then(|| self.bits(1) != 0)
    }

    /// An integer, a `bool` or the bits of a fixed-point number.
    pub(super) fn number(self) -> Option<i64> {
        (self.int())
            .or_else(|| self.fixed().map(|number| number.bits.into()))
            .or_else(|| self.flag().map(i64::from))
    }

    /// The name of the variant that it holds, if it is an enum.
    pub fn variant(self) -> Option<&'a str> {
        self.live_variant().map(|variant| variant.name.as_str())
    }

    /// Its elements, if it is an array, or its live items, if it is a pool.
    pub fn items(self) -> Option<impl ExactSizeIterator<Item = Self> + Clone + use<'a>> {
        let (count, first, stride, element) = match self.shape {
            Shape::Array {
                count,
                stride,
                element,
            } => (*count, 0, *stride, element),
            Shape::List {
                items_offset,
                stride,
                element,
                ..
            } => (self.length()?.bits(4), *items_offset, *stride, element),
            _ => return None,
        };
        let offset = move |index: u32| first.wrapping_add(index.wrapping_mul(stride));
        Some((0..count).map(move |index| self.part(offset(index), element)))
    }

    /// Its fields, if it is a struct, or those of the variant that it holds.
    pub fn fields(self) -> impl Iterator<Item = (&'a str, Self)> + use<'a> {
        let fields = match self.shape {
            Shape::Struct { fields } => &fields[..],
            _ => self.live_variant().map_or(&[][..], |it| &it.fields),
        };
        (fields.iter()).map(move |field| (field.name.as_str(), self.field(field)))
    }

    /// A copy of the whole value. Past a size that no real game reaches, the rest of it is
    /// [`Value::Opaque`].
    pub fn value(self) -> Value {
        self.value_within(&mut { VALUE_BYTES })
    }

    /// `room` is how many more bytes the copy may take.
    pub(super) fn value_within(self, room: &mut usize) -> Value {
        let mut copy = |name: &str, part: Self| {
            *room = room.checked_sub(name.len() + size_of::<(String, Value)>())?;
            Some((name.to_owned(), part.value_within(room)))
        };
        let mut values = |fields: &'a [Field]| -> Option<Vec<_>> {
            fields
                .iter()
                .map(|field| copy(&field.name, self.field(field)))
                .collect()
        };
        let value = match self.shape {
            Shape::Int { .. } => self.int().map(Value::Int),
            Shape::Bool => self.flag().map(Value::Bool),
            Shape::Fixed { .. } => self.fixed().map(Value::Fixed),
            Shape::Struct { fields } => values(fields).map(Value::Struct),
            Shape::Enum { .. } => self.live_variant().and_then(|variant| {
                Some(Value::Variant(
                    variant.name.clone(),
                    values(&variant.fields)?,
                ))
            }),
            Shape::Array { .. } | Shape::List { .. } => self.items().and_then(|items| {
                let items = items.map(|item| Some(copy("", item)?.1));
                items.collect::<Option<_>>().map(Value::List)
            }),
            Shape::Opaque => None,
        };
        *room = room.saturating_sub(self.variant().map_or(0, str::len));
        value.unwrap_or(Value::Opaque)
    }

    /// What sort of value it is, for messages: "an integer", "a pool".
    pub fn kind(self) -> &'static str {
        match self.shape {
            Shape::Int { .. } => "an integer",
            Shape::Bool => "a bool",
            Shape::Fixed { .. } => "a fixed-point number",
            Shape::Struct { .. } => "a struct",
            Shape::Enum { .. } => "an enum",
            Shape::Array { .. } => "an array",
            Shape::List { .. } => "a pool",
            Shape::Opaque => "a handle, script or reference",
        }
    }

    pub(super) fn live_variant(self) -> Option<&'a Variant> {
        let Shape::Enum {
            tag_bytes,
            variants,
        } = self.shape
        else {
            return None;
        };
        let tag = self.bits(*tag_bytes);
        variants
            .iter()
            .find(|variant| *tag_bytes == 0 || variant.tag == tag)
    }

    pub(super) fn length(self) -> Option<Self> {
        let source = match *self.shape {
            Shape::Array { count, .. } => Source::Constant(count),
            Shape::List {
                length_offset,
                capacity,
                ..
            } => Source::Length {
                address: self.address().wrapping_add(length_offset),
                capacity,
            },
            _ => return None,
        };
        Some(Self {
            source,
            shape: &COUNT,
            ..self
        })
    }

    pub(super) fn field(self, field: &'a Field) -> Self {
        self.part(field.offset, &field.shape)
    }

    pub(super) fn part(self, offset: u32, shape: &'a Shape) -> Self {
        Self {
            source: Source::Memory(self.address().wrapping_add(offset)),
            shape,
            ..self
        }
    }

    /// Where it is in memory. An array's length is nowhere, and gives 0.
    pub fn address(self) -> u32 {
        match self.source {
            Source::Memory(address) | Source::Length { address, .. } => address,
            Source::Constant(_) => 0,
        }
    }

    /// Its first few bytes, as a little-endian number. Unmapped memory reads as zero.
    fn bits(self, bytes: u8) -> u32 {
        let read = |address| {
            let bytes = self.console.peek(address, bytes.into()).unwrap_or_default();
            bytes
                .iter()
                .rev()
                .fold(0, |bits, &byte| bits << 8 | u32::from(byte))
        };
        match self.source {
            Source::Memory(address) => read(address),
            Source::Length { address, capacity } => read(address).min(capacity),
            Source::Constant(count) => count,
        }
    }
}
