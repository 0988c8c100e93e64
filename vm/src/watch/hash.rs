//! The hash of a game's watches. It is frozen: replays depend on it.

use vblank_rom::Shape;
use xxhash_rust::xxh3::Xxh3Default;

use super::Variable;
use crate::Console;

/// Hashes the watches' values, in the ROM's order. Names, addresses, widths and padding are left
/// out, so renaming or widening a field keeps the hash, and so does adding a variant to an enum.
pub(crate) fn hash(console: &Console) -> u64 {
    let mut hasher = Xxh3Default::new();
    for watch in &console.rom().manifest().watches {
        add(Variable::of(console, watch), &mut hasher);
    }
    hasher.digest()
}

fn add(variable: Variable<'_>, hasher: &mut Xxh3Default) {
    let mut number = |number: Option<i64>| hasher.update(&number.unwrap_or(0).to_le_bytes());
    match variable.shape {
        Shape::Int { .. } | Shape::Bool | Shape::Fixed { .. } => number(variable.number()),
        Shape::Struct { fields } => fields
            .iter()
            .for_each(|field| add(variable.field(field), hasher)),
        Shape::Enum { .. } => {
            let variant = variable.live_variant();
            hasher.update(variant.map_or("", |variant| &variant.name).as_bytes());
            hasher.update(&[0]);
            for field in variant.iter().flat_map(|variant| &variant.fields) {
                add(variable.field(field), hasher);
            }
        }
        Shape::Array { .. } | Shape::List { .. } => {
            number(variable.length().and_then(Variable::int));
            variable
                .items()
                .into_iter()
                .flatten()
                .for_each(|item| add(item, hasher));
        }
        Shape::Opaque => {}
    }
}
