//! Turns rustc's description of a type into one of ours.

use super::{Field, Int, Kind, Structure, Ty, Types, Variant, short_name};
use std::rc::Rc;
use vblank_data::{Form, Type};

impl Types {
    /// The number of a type that rustc described.
    pub fn intern(&mut self, described: Type) -> Ty {
        if let Some(&ty) = self.described.get(&described.id) {
            return ty;
        }
        let structure = match (described.form)() {
            Form::Int { bytes, signed } => Structure::Int(Int { bytes, signed }),
            Form::Bool => Structure::Bool,
            Form::Reference(target, mutable) => Structure::Reference(self.intern(target), mutable),
            Form::Slice(element, mutable) => {
                let element = self.intern(element);
                Structure::Reference(self.slice(element), mutable)
            }
            Form::Str => Structure::Reference(self.slice(Ty::BYTE), false),
            Form::Array(element, count) => {
                Structure::Array(self.intern(element), count.try_into().unwrap_or(u32::MAX))
            }
            Form::Tuple(parts) => {
                Structure::Tuple(parts.into_iter().map(|part| self.intern(part)).collect())
            }
            Form::Pointer(parameters, result) => Structure::Pointer(
                parameters.into_iter().map(|it| self.intern(it)).collect(),
                self.intern(result),
            ),
            named => return self.intern_named(described, named),
        };
        let is_pointer = matches!(structure, Structure::Pointer(..));
        let ty = self.structural(structure);
        self.pointers
            .extend(is_pointer.then_some((described.name, ty)));
        self.described.insert(described.id, ty);
        ty
    }

    fn intern_named(&mut self, described: Type, form: Form) -> Ty {
        // Numbered before its fields, which may refer to it.
        let ty = self.add(short_name(described.name), Kind::Char);
        self.described.insert(described.id, ty);
        self.named.insert(ty, described);
        // A lifetime can also come in through a type that it is generic over.
        let is_authors = !["core::", "vblank_kit::"]
            .iter()
            .any(|it| described.name.starts_with(it));
        let borrows = described.borrows || is_authors && described.name.contains(['&', '\'']);
        self.borrowing.extend(borrows.then_some(ty));
        let kind = match form {
            Form::Struct(fields, role) => Kind::Record(self.variant("", 0, fields), role),
            Form::Enum(variants) => {
                let variants: Vec<_> = variants
                    .into_iter()
                    .map(|each| self.variant(each.name, each.tag, each.fields))
                    .collect();
                let sizes = [1, 2, 4]
                    .into_iter()
                    .flat_map(|bytes| [false, true].map(|signed| Int { bytes, signed }));
                let holds = |int: &Int| {
                    variants
                        .iter()
                        .all(|each| (Int::min(*int)..=Int::max(*int)).contains(&each.tag))
                };
                let tag = sizes.clone().find(holds).unwrap_or(Int::WORD);
                Kind::Enum(variants, tag)
            }
            Form::Handle(inner) => Kind::Handle(self.intern(inner)),
            Form::Script => Kind::Script(described.id),
            _ => Kind::Char,
        };
        self.entries[ty.0 as usize].kind = Rc::new(kind);
        ty
    }

    fn variant(
        &mut self,
        name: &'static str,
        tag: i64,
        fields: Vec<vblank_data::Field>,
    ) -> Variant {
        let field = |field: vblank_data::Field| Field {
            name: field.name.to_owned(),
            ty: self.intern(field.ty),
            watch: field.watch,
        };
        Variant {
            name,
            tag,
            fields: fields.into_iter().map(field).collect(),
        }
    }
}
