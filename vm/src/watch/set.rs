//! Changes a variable.

use vblank_rom::{Shape, Variant};

use super::{Literal, Variable, WatchError, find, literal::Fitted, variable::Source};
use crate::Console;

/// Some bytes to store: their address, the value, and how many of its bytes.
type Store = (u32, u32, u8);

/// Sets the variable at `path` to `value`: a number, `true`, `false` or a variant's name.
///
/// An enum that changes variant gets zeroes in the new variant's fields. Setting a pool's `len`
/// drops items, or brings back whatever its spare room holds.
pub fn set(console: &mut Console, path: &str, value: &str) -> Result<(), WatchError> {
    let mistake = |message| WatchError::mistake(0..path.len(), message);
    let stores = stores(find(console, path)?, path, value).map_err(mistake)?;
    for (address, bits, bytes) in stores.into_iter().filter(|&(.., bytes)| bytes > 0) {
        (console.poke(address, &bits.to_le_bytes()[..usize::from(bytes.min(4))]))
            .map_err(|_| mistake(format!("`{path}` is not in writable memory")))?;
    }
    Ok(())
}

fn stores(variable: Variable<'_>, path: &str, value: &str) -> Result<Vec<Store>, String> {
    let mut stores = Vec::new();
    match Literal::parse(value)?.fit(variable, path)? {
        Fitted::Variant(wanted) if variable.variant() == Some(&wanted.name) => {}
        Fitted::Variant(wanted) => blank_variant(variable, wanted, &mut stores),
        Fitted::Bits(bits) => {
            let (bytes, signed) = match *variable.shape {
                Shape::Int { bytes, signed } => (bytes.clamp(1, 4), signed),
                Shape::Bool => (1, false),
                _ => (4, true),
            };
            let size = 1_i128 << (8 * bytes);
            let range = match variable.source {
                Source::Constant(_) => return Err(format!("`{path}` cannot change")),
                Source::Length { capacity, .. } => 0..i128::from(capacity) + 1,
                Source::Memory(_) if signed => -size / 2..size / 2,
                Source::Memory(_) => 0..size,
            };
            if !range.contains(&bits) {
                return Err(format!("`{path}` cannot hold {value}"));
            }
            stores.push((variable.address(), bits as u32, bytes));
        }
    }
    Ok(stores)
}

fn blank_variant<'a>(variable: Variable<'a>, variant: &'a Variant, stores: &mut Vec<Store>) {
    if let Shape::Enum { tag_bytes, .. } = variable.shape {
        stores.push((variable.address(), variant.tag, *tag_bytes));
    }
    variant
        .fields
        .iter()
        .for_each(|field| blank(variable.field(field), stores));
}

fn blank(variable: Variable<'_>, stores: &mut Vec<Store>) {
    match variable.shape {
        Shape::Int { bytes, .. } => stores.push((variable.address(), 0, *bytes)),
        Shape::Bool => stores.push((variable.address(), 0, 1)),
        Shape::Fixed { .. } => stores.push((variable.address(), 0, 4)),
        Shape::Struct { fields } => fields
            .iter()
            .for_each(|field| blank(variable.field(field), stores)),
        Shape::Enum { variants, .. } => {
            variants
                .iter()
                .take(1)
                .for_each(|first| blank_variant(variable, first, stores));
        }
        Shape::Array { .. } => variable
            .items()
            .into_iter()
            .flatten()
            .for_each(|item| blank(item, stores)),
        Shape::List { .. } => variable
            .length()
            .into_iter()
            .for_each(|length| blank(length, stores)),
        Shape::Opaque => {}
    }
}
