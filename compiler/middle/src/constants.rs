//! Lays out the values that the host worked out, and keeps one copy of each in the ROM.

use crate::facts::{Fact, Span};
use crate::types::{Kind, Ty, Types};
use rustc_hash::FxHashMap;
use std::rc::Rc;
use vblank_codegen::ir::{Home, Object, ObjectId, Pointer};
use vblank_data::{Blob, Constant};

/// A value's bytes, and the addresses among them.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Image {
    pub bytes: Vec<u8>,
    pub pointers: Vec<Pointer>,
}

impl Image {
    fn put(&mut self, offset: u32, word: u32, size: u32) {
        let size = size as usize;
        self.bytes[offset as usize..][..size].copy_from_slice(&word.to_le_bytes()[..size]);
    }
}

/// A program's data. Each cache keeps its key alive, since the key is an address.
#[derive(Default)]
pub struct Constants {
    pub objects: Vec<Object>,
    by_content: FxHashMap<(Image, u32), ObjectId>,
    by_identity: FxHashMap<(*const Constant, Ty), (Rc<Constant>, ObjectId)>,
    blobs: FxHashMap<*const Blob, (Rc<Blob>, ObjectId)>,
    facts: FxHashMap<(*const Constant, Ty), (Rc<Constant>, Fact)>,
}

impl Constants {
    pub fn add(&mut self, name: String, home: Home, align: u32, image: Image) -> ObjectId {
        let Image { bytes, pointers } = image;
        self.objects.push(Object {
            name,
            home,
            align,
            bytes,
            pointers,
            keep: false,
        });
        ObjectId(self.objects.len() as u32 - 1)
    }

    /// Where the ROM holds a constant.
    pub fn object(&mut self, constant: &Rc<Constant>, ty: Ty, types: &Types) -> ObjectId {
        let key = (Rc::as_ptr(constant), ty);
        if let Some((_, object)) = self.by_identity.get(&key) {
            return *object;
        }
        let content = (self.image(constant, ty, types), types.layout(ty).align);
        let object = self.by_content.get(&content).copied().unwrap_or_else(|| {
            let name = format!("constant {}", types.name(ty));
            let object = self.add(name, Home::Rom, content.1, content.0.clone());
            self.by_content.insert(content, object);
            object
        });
        self.by_identity.insert(key, (constant.clone(), object));
        object
    }

    /// Where the ROM holds a blob.
    pub fn blob(&mut self, blob: &Rc<Blob>) -> ObjectId {
        if let Some((_, object)) = self.blobs.get(&Rc::as_ptr(blob)) {
            return *object;
        }
        let object = self.place_blob(blob, Home::Rom);
        self.blobs.insert(Rc::as_ptr(blob), (blob.clone(), object));
        object
    }

    pub fn place_blob(&mut self, blob: &Blob, home: Home) -> ObjectId {
        let pointer = |(offset, target): &(u32, Rc<Blob>)| Pointer {
            offset: *offset,
            target: self.blob(target),
        };
        let mut pointers: Vec<_> = blob.pointers.iter().map(pointer).collect();
        let target = ObjectId(self.objects.len() as u32);
        pointers.extend(
            blob.own_pointers
                .iter()
                .map(|&offset| Pointer { offset, target }),
        );
        self.add(
            blob.name.clone(),
            home,
            4,
            Image {
                bytes: blob.bytes.clone(),
                pointers,
            },
        )
    }

    pub fn image(&mut self, constant: &Constant, ty: Ty, types: &Types) -> Image {
        let size = match (types.element(ty), constant) {
            (Some((element, None)), Constant::Elements(items)) => {
                types.layout(element).size as usize * items.len()
            }
            _ => types.layout(ty).size as usize,
        };
        let mut image = Image {
            bytes: vec![0; size],
            pointers: Vec::new(),
        };
        self.write(&mut image, 0, constant, ty, types);
        image
    }

    fn write(
        &mut self,
        image: &mut Image,
        offset: u32,
        constant: &Constant,
        ty: Ty,
        types: &Types,
    ) {
        let (kind, layout) = (types.kind(ty), types.layout(ty));
        match (constant, &*kind) {
            (Constant::Zero, _) => {}
            (_, Kind::Handle(inner)) => self.write(image, offset, constant, *inner, types),
            (Constant::Word(word), _) => image.put(offset, *word, layout.size),
            (Constant::Address(blob), _) => image.pointers.push(Pointer {
                offset,
                target: self.blob(blob),
            }),
            (Constant::AddressIn(blob, within), _) => {
                image.put(offset, *within, 4);
                image.pointers.push(Pointer {
                    offset,
                    target: self.blob(blob),
                });
            }
            (Constant::Reference(value), Kind::Reference(target, _)) => {
                image.pointers.push(Pointer {
                    offset,
                    target: self.object(value, *target, types),
                });
                if let (true, Constant::Elements(items)) = (types.is_slice(*target), &**value) {
                    image.put(offset + 4, items.len() as u32, 4);
                }
            }
            (Constant::Elements(items), Kind::Array(element, _) | Kind::Slice(element)) => {
                let stride = types.layout(*element).size;
                for (index, item) in (0..).zip(items) {
                    self.write(image, offset + index * stride, item, *element, types);
                }
            }
            _ => {
                let (index, parts) = parts(constant).expect("a constant has the form of its type");
                let variant = &kind.variants()[index];
                if let Kind::Enum(_, tag) = *kind {
                    image.put(offset, variant.tag as u32, tag.bytes);
                }
                for ((part, field), within) in parts
                    .iter()
                    .zip(&variant.fields)
                    .zip(&layout.offsets[index])
                {
                    self.write(image, offset + within, part, field.ty, types);
                }
            }
        }
    }

    /// What is known of a constant.
    pub fn fact(&mut self, constant: &Rc<Constant>, ty: Ty, types: &Types) -> Fact {
        if let Constant::Word(_) = **constant {
            return self.work_out(constant, ty, types);
        }
        let key = (Rc::as_ptr(constant), ty);
        if let Some((_, fact)) = self.facts.get(&key) {
            return fact.clone();
        }
        let fact = self.work_out(constant, ty, types);
        self.facts.insert(key, (constant.clone(), fact.clone()));
        fact
    }

    fn work_out(&mut self, constant: &Constant, ty: Ty, types: &Types) -> Fact {
        let kind = types.kind(ty);
        match (constant, &*kind) {
            (_, Kind::Handle(inner)) => self.work_out(constant, *inner, types),
            (Constant::Word(word), _) => types.int(ty).map_or(Fact::Unknown, |int| {
                Fact::Number(Span::exactly(int.number(*word)))
            }),
            (Constant::Address(blob) | Constant::AddressIn(blob, _), _) => {
                let (images, lists) = (
                    blob.largest_image.map(Fact::Art),
                    blob.longest_list.map(Fact::Map),
                );
                lists.or(images).unwrap_or_default()
            }
            (Constant::Zero, Kind::Int(_) | Kind::Bool | Kind::Char) => {
                Fact::Number(Span::exactly(0))
            }
            (Constant::Zero, Kind::Array(element, count)) => Fact::Elements(
                Span::exactly((*count).into()),
                Rc::new(self.work_out(constant, *element, types)),
            ),
            (Constant::Zero, Kind::Record(only, _)) => Fact::record(
                only.fields
                    .iter()
                    .map(|field| self.work_out(constant, field.ty, types))
                    .collect(),
            ),
            (Constant::Reference(value), Kind::Reference(target, _)) => {
                self.fact(value, *target, types)
            }
            (Constant::Elements(items), Kind::Array(element, _) | Kind::Slice(element)) => {
                Fact::of_elements(
                    items
                        .iter()
                        .map(|item| self.work_out(item, *element, types)),
                )
            }
            _ => parts(constant).map_or(Fact::Unknown, |(index, parts)| {
                let fields = parts.iter().zip(&kind.variants()[index].fields);
                Fact::variant(
                    index,
                    fields
                        .map(|(part, field)| self.work_out(part, field.ty, types))
                        .collect(),
                )
            }),
        }
    }
}

/// Which variant a constant is, and its fields.
pub fn parts(constant: &Constant) -> Option<(usize, &[Constant])> {
    match constant {
        Constant::Fields(parts) => Some((0, parts)),
        Constant::Variant(index, parts) => Some((*index, parts)),
        _ => None,
    }
}
