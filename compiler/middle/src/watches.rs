//! Describes a game's state to tests and tools.

use crate::types::{Kind, Ty, Types};
use vblank_data::{Role, Watch as Mark};
use vblank_rom::{Field, Shape, Variant, Watch};

/// Which parts of a type to describe.
#[derive(Clone, Copy, PartialEq)]
enum Parts {
    All,
    Watched,
    /// Those watched by their paths. The rest are listed under their own names.
    Unnamed,
}

impl Parts {
    /// Which parts of a field with this mark, if any.
    fn of_field(self, mark: Mark) -> Option<Self> {
        match (self, mark) {
            (_, Mark::No) => Some(self),
            (Self::Unnamed, Mark::Named(_)) => None,
            _ => Some(Self::All),
        }
    }

    /// What is inside an array or an enum has no one address, so it can have no name of its own.
    fn of_contents(self) -> Self {
        if self == Self::Unnamed {
            Self::Watched
        } else {
            self
        }
    }
}

/// The shape of a whole value.
pub fn shape(ty: Ty, types: &Types) -> Shape {
    describe(ty, types, Parts::All).expect("only a search for watches finds nothing")
}

/// The shape of some parts of a type, if it has any.
fn describe(ty: Ty, types: &Types, parts: Parts) -> Option<Shape> {
    let only_watched = parts != Parts::All;
    let (kind, layout) = (types.kind(ty), types.layout(ty));
    let fields_of = |index: usize, parts: Parts| -> Vec<Field> {
        let fields = kind.variants()[index]
            .fields
            .iter()
            .zip(&layout.offsets[index]);
        let described = fields.filter_map(|(field, &offset)| {
            let shape = describe(field.ty, types, parts.of_field(field.watch)?)?;
            Some(Field {
                name: field.name.clone(),
                offset,
                shape,
            })
        });
        described.collect()
    };
    let leaf = |shape| (!only_watched).then_some(shape);
    match &*kind {
        Kind::Bool => leaf(Shape::Bool),
        Kind::Int(_) | Kind::Char => {
            let int = types.int(ty)?;
            leaf(Shape::Int {
                bytes: int.bytes as u8,
                signed: int.signed,
            })
        }
        Kind::Record(_, Role::Fixed(bits)) => leaf(Shape::Fixed {
            fraction_bits: *bits as u8,
        }),
        Kind::Array(element, count) => {
            let (stride, element) = (
                types.layout(*element).size,
                describe(*element, types, parts.of_contents())?,
            );
            Some(Shape::Array {
                count: *count,
                stride,
                element: Box::new(element),
            })
        }
        Kind::Record(only, role) => {
            let mut fields = fields_of(0, parts);
            let length = only.fields.iter().position(|field| field.ty == Ty::WORD);
            let items = fields
                .iter()
                .find(|field| matches!(field.shape, Shape::Array { .. }));
            match (role, length, items.cloned()) {
                (
                    Role::List,
                    Some(length),
                    Some(Field {
                        offset,
                        shape:
                            Shape::Array {
                                count,
                                stride,
                                element,
                            },
                        ..
                    }),
                ) => {
                    let length_offset = layout.offsets[0][length];
                    Some(Shape::List {
                        length_offset,
                        items_offset: offset,
                        capacity: count,
                        stride,
                        element,
                    })
                }
                _ if only_watched && fields.is_empty() => None,
                _ if only.fields.len() == 1 && only.fields[0].name == "0" => {
                    Some(fields.remove(0).shape)
                }
                _ => Some(Shape::Struct { fields }),
            }
        }
        Kind::Enum(variants, tag) => {
            let mask = u32::MAX >> (32 - tag.bits());
            let variants: Vec<_> = (variants.iter().enumerate())
                .map(|(index, each)| Variant {
                    name: each.name.to_owned(),
                    tag: each.tag as u32 & mask,
                    fields: fields_of(index, parts.of_contents()),
                })
                .collect();
            let is_wanted = !only_watched || variants.iter().any(|each| !each.fields.is_empty());
            is_wanted.then_some(Shape::Enum {
                tag_bytes: tag.bytes as u8,
                variants,
            })
        }
        _ => leaf(Shape::Opaque),
    }
}

/// The watches of the root, which lies at `address`.
pub fn collect(root: Ty, address: u32, types: &Types) -> Result<Vec<Watch>, String> {
    refuse_opaque(root, types)?;
    let mut watches = Vec::new();
    let (kind, layout) = (types.kind(root), types.layout(root));
    if let Kind::Record(only, _) = &*kind {
        for (field, offset) in only.fields.iter().zip(&layout.offsets[0]) {
            let parts = Parts::Unnamed.of_field(field.watch);
            let shape = parts.and_then(|parts| describe(field.ty, types, parts));
            watches.extend(shape.map(|shape| Watch {
                name: field.name.clone(),
                address: address + offset,
                shape,
            }));
        }
    }
    collect_named(root, address, types, &mut watches);
    for (index, watch) in watches.iter().enumerate() {
        if watches[..index]
            .iter()
            .any(|earlier| earlier.name == watch.name)
        {
            return Err(format!(
                "two watches are called `{}`: rename one, or write a plain `#[watch]`, which names it by its path",
                watch.name
            ));
        }
    }
    Ok(watches)
}

/// A mark on what cannot be hashed would check nothing, and let its author think that it did.
fn refuse_opaque(ty: Ty, types: &Types) -> Result<(), String> {
    let kind = types.kind(ty);
    if let Kind::Array(element, _) = *kind {
        return refuse_opaque(element, types);
    }
    for field in kind.variants().iter().flat_map(|each| &each.fields) {
        if !matches!(field.watch, Mark::No) && shape(field.ty, types).is_opaque() {
            return Err(format!(
                "`{}::{}` cannot be watched: text, assets, references and scripts are addresses, \
                 which change from build to build. Remove its `#[watch]`, and watch the number or \
                 the enum that chooses it",
                types.name(ty),
                field.name
            ));
        }
        refuse_opaque(field.ty, types)?;
    }
    Ok(())
}

fn collect_named(ty: Ty, address: u32, types: &Types, watches: &mut Vec<Watch>) {
    let Kind::Record(only, _) = &*types.kind(ty) else {
        return;
    };
    for (field, offset) in only.fields.iter().zip(&types.layout(ty).offsets[0]) {
        if let Mark::Named(name) = field.watch {
            watches.push(Watch {
                name: name.to_owned(),
                address: address + offset,
                shape: shape(field.ty, types),
            });
        }
        collect_named(field.ty, address + offset, types, watches);
    }
}
