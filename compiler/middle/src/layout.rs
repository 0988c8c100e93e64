//! Where a type's parts lie in memory. Saves depend on it, so it never changes: fields are in the
//! order declared, each at its own alignment, after an enum's tag.

use crate::types::{Int, Kind, Types};
use vblank_codegen::ir::{MAX_RESULTS, Width};

/// The smallest `Script`: the script's number and where it has got to.
pub const SCRIPT_HEADER_BYTES: u32 = 4;

/// One integer or address within a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Leaf {
    pub offset: u32,
    pub width: Width,
}

#[derive(Debug)]
pub struct Layout {
    /// Saturates, so that an absurd type is refused for its size.
    pub size: u32,
    pub align: u32,
    /// The offset of each field of each variant.
    pub offsets: Vec<Vec<u32>>,
    /// Its parts, if it is small and simple enough to travel in registers.
    pub leaves: Option<Vec<Leaf>>,
}

impl Layout {
    pub fn of(kind: &Kind, types: &Types) -> Self {
        let plain = |size, align, leaves| Self {
            size,
            align,
            offsets: Vec::new(),
            leaves,
        };
        let scalar = |int: Int| {
            plain(
                int.bytes,
                int.bytes,
                Some(vec![Leaf {
                    offset: 0,
                    width: int.width(),
                }]),
            )
        };
        match *kind {
            Kind::Int(int) => scalar(int),
            Kind::Bool => scalar(Int::BYTE),
            Kind::Reference(target, _) if types.is_slice(target) => plain(
                8,
                4,
                Some(
                    [0, 4]
                        .map(|offset| Leaf {
                            offset,
                            width: Width::Word,
                        })
                        .to_vec(),
                ),
            ),
            Kind::Char | Kind::Reference(..) => scalar(Int::WORD),
            Kind::Slice(element) => plain(0, types.layout(element).align, None),
            Kind::Array(element, count) => {
                let element = types.layout(element);
                plain(
                    element.size.saturating_mul(count),
                    element.align,
                    (count == 0).then(Vec::new),
                )
            }
            Kind::Handle(inner) => Self::of(&types.kind(inner), types),
            Kind::Script(id) => plain(types.script_size(id), 4, None),
            Kind::Record(..) | Kind::Made(..) => {
                Self::with_fields(plain(0, 1, Some(Vec::new())), kind, types)
            }
            Kind::Enum(_, tag) => Self::with_fields(scalar(tag), kind, types),
        }
    }

    fn with_fields(mut whole: Self, kind: &Kind, types: &Types) -> Self {
        let start = whole.size;
        for variant in kind.variants() {
            let (mut end, mut offsets) = (start, Vec::new());
            for field in &variant.fields {
                let part = types.layout(field.ty);
                let offset = aligned(end, part.align);
                offsets.push(offset);
                end = offset.saturating_add(part.size);
                whole.align = whole.align.max(part.align);
                whole.leaves = whole
                    .leaves
                    .zip(part.leaves.as_ref())
                    .map(|(mut leaves, more)| {
                        leaves.extend(more.iter().map(|leaf| Leaf {
                            offset: leaf.offset.saturating_add(offset),
                            ..*leaf
                        }));
                        leaves
                    });
            }
            whole.size = whole.size.max(end);
            whole.offsets.push(offsets);
        }
        whole.size = aligned(whole.size, whole.align);
        // Two variants' payloads would overlap.
        let payloads = kind
            .variants()
            .iter()
            .filter(|each| !each.fields.is_empty())
            .count();
        whole.leaves = whole
            .leaves
            .filter(|leaves| payloads <= 1 && leaves.len() <= MAX_RESULTS);
        whole
    }
}

pub fn aligned(offset: u32, align: u32) -> u32 {
    offset.checked_next_multiple_of(align).unwrap_or(u32::MAX)
}
