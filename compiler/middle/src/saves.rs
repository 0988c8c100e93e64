//! The numbers by which a save is matched to its type. Saves hold them, so they never change.

use crate::types::{Kind, Ty, Types, Variant};
use vblank_data::Role;
use vblank_rom::{Grouped, save};

/// What to do about a type that [`save_hash`] refuses.
pub const REMEDY: &str = "save less: use narrower integers, or keep a seed and not what it makes";

/// Stands for a type's layout, but not for its names.
pub fn shape_hash(ty: Ty, types: &Types) -> u32 {
    let kind = types.kind(ty);
    let mut words = match *kind {
        Kind::Int(int) => vec![1, int.bytes, int.signed.into()],
        Kind::Bool => vec![2],
        Kind::Char => vec![3],
        Kind::Array(element, count) => vec![4, count, shape_hash(element, types)],
        Kind::Record(..) => vec![5],
        Kind::Enum(..) => vec![6],
        _ => vec![0],
    };
    for variant in kind.variants() {
        words.extend([variant.tag as u32, variant.fields.len() as u32]);
        words.extend((variant.fields.iter()).map(|field| shape_hash(field.ty, types)));
    }
    hash_words(words)
}

/// Stands for a type's layout and for the names of its fields and variants. The names of types are
/// left out, since an old one is renamed when it is kept for a migration.
pub fn save_hash(ty: Ty, types: &Types) -> Result<u32, String> {
    let size = types.layout(ty).size;
    if size > save::MOST_BYTES {
        let [size, most] = [size, save::MOST_BYTES].map(|bytes| Grouped(bytes.into()));
        let name = types.name(ty);
        return Err(format!(
            "`{name}` takes {size} bytes, and a save holds {most}"
        ));
    }
    Ok(meaning(ty, types))
}

fn meaning(ty: Ty, types: &Types) -> u32 {
    let kind = types.kind(ty);
    let mut words = vec![shape_hash(ty, types)];
    match &*kind {
        Kind::Array(element, _) => words.push(meaning(*element, types)),
        // The fields of these two are the kit's own business.
        Kind::Record(_, Role::Fixed(fraction_bits)) => words.push(*fraction_bits),
        Kind::Record(only, Role::List) => {
            words.extend(only.fields.iter().map(|field| meaning(field.ty, types)));
        }
        _ => words.extend((kind.variants().iter()).map(|each| variant_meaning(each, types))),
    }
    hash_words(words)
}

fn variant_meaning(variant: &Variant, types: &Types) -> u32 {
    let fields = variant.fields.iter();
    let parts: Vec<_> = (fields.map(|field| (field, meaning(field.ty, types)))).collect();
    let mut words = vec![hash(variant.name.bytes())];
    for &(field, part) in &parts {
        words.extend([hash(field.name.bytes()), part]);
        // In `(Best, Level)`, only the order of the types' names tells the two apart.
        if field.name.starts_with(char::is_numeric) {
            let name = types.name(field.ty);
            let earlier = (parts.iter()).filter(|it| it.1 == part && types.name(it.0.ty) < name);
            words.push(earlier.count() as u32);
        }
    }
    hash_words(words)
}

fn hash_words(words: Vec<u32>) -> u32 {
    hash(words.into_iter().flat_map(u32::to_le_bytes))
}

/// FNV-1a.
fn hash(bytes: impl Iterator<Item = u8>) -> u32 {
    bytes.fold(0x811c_9dc5, |hash, byte| {
        (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193)
    })
}
