//! `{:?}`: writes a value to the log part by part, as `#[derive(Debug)]` does.

use super::{Builder, Flow};
use crate::ir::{Arithmetic, Operation, Place};
use crate::types::{Int, Ty, short_name};
use std::any::TypeId;
use vblank_data::{Field, Form, Role, Type};
use vblank_tree::BinaryOp;

/// So that logging a slice of any length leaves a frame provable.
const MOST_OF_A_SLICE: u32 = 32;

/// The kit's functions that log what has no parts.
pub(super) struct Writers<'a> {
    pub signed: &'a Place,
    pub unsigned: &'a Place,
    pub wide: &'a Place,
    pub fixed: &'a Place,
    pub letter: &'a Place,
    pub text: &'a Place,
}

/// A type's name, with no path or parameters.
fn bare_name(ty: Type) -> String {
    short_name(ty.name.split('<').next().unwrap_or_default())
}

impl Builder<'_, '_> {
    /// It goes by rustc's description, in which text is not bytes. `outer` has the types that this
    /// value is inside.
    pub(super) fn describe(
        &mut self,
        value: Place,
        ty: Type,
        writers: &Writers<'_>,
        outer: &[TypeId],
    ) -> Flow<()> {
        if outer.contains(&ty.id) {
            return self.log_text("..");
        }
        let outer = &[outer, &[ty.id]].concat();
        let value_of = |this: &mut Self| this.read(value.clone());
        let (writer, arguments) = match (ty.form)() {
            Form::Int { signed, .. } => {
                let word = self.program.types.integer(Int { bytes: 4, signed });
                let number = value_of(self);
                let writer = if signed {
                    writers.signed
                } else {
                    writers.unsigned
                };
                (writer, vec![self.cast(number, word)?])
            }
            Form::Struct(fields, Role::Wide) => {
                let is_signed = matches!((fields[0].ty.form)(), Form::Int { signed: true, .. });
                let (number, bits) = (value_of(self), self.described(Type::of::<u64>())?);
                let bits = self.wide_cast(number, bits)?;
                (writers.wide, vec![bits, Place::number(Ty::BOOL, is_signed)])
            }
            Form::Struct(_, Role::Fixed(_)) if ty.name.starts_with("vblank_kit::") => {
                (writers.fixed, vec![value_of(self)])
            }
            Form::Char => (writers.letter, vec![value_of(self)]),
            Form::Str => (writers.text, vec![value_of(self)]),
            form => return self.describe_whole(value, ty, form, writers, outer),
        };
        self.call_value(writer.clone(), arguments).map(drop)
    }

    fn describe_whole(
        &mut self,
        value: Place,
        ty: Type,
        form: Form,
        writers: &Writers<'_>,
        outer: &[TypeId],
    ) -> Flow<()> {
        match form {
            Form::Bool => {
                let (truth, never) = (self.read(value), self.block());
                self.either(["true", "false"], never, |this, word, other| {
                    if word == "true" {
                        this.require(truth.clone(), other)?;
                    }
                    this.log_text(word)
                })
            }
            Form::Reference(target, _) => {
                self.describe(self.dereference(value)?, target, writers, outer)
            }
            Form::Slice(item, _) => {
                let items = self.elements(value)?;
                let (length, most) = (
                    self.length(&items),
                    Place::number(Ty::WORD, MOST_OF_A_SLICE),
                );
                let count = self.arithmetic(Arithmetic::Min, length.clone(), most);
                self.describe_items(&items, count, item, writers, outer)?;
                self.until(|this, done| {
                    let is_cut = this.with_number(BinaryOp::Gt, length, MOST_OF_A_SLICE);
                    this.require(is_cut, done)?;
                    this.log_text(" and more")
                })
            }
            Form::Array(item, _) => {
                let items = self.elements(value)?;
                let count = self.length(&items);
                self.describe_items(&items, count, item, writers, outer)
            }
            Form::Struct(fields, Role::List) if ty.name.starts_with("vblank_kit::") => {
                let Form::Array(item, _) = (fields[1].ty.form)() else {
                    unreachable!("a list is its length and then an array")
                };
                let (items, count) = (self.field(&value, 0, 1), self.field(&value, 0, 0));
                let (count, room) = (self.read(count), self.length(&items));
                let count = self.arithmetic(Arithmetic::Min, count, room);
                if bare_name(ty) != "Text" {
                    return self.describe_items(&items, count, item, writers, outer);
                }
                let text = self.text_in(&items, count);
                self.call_value(writers.text.clone(), vec![text]).map(drop)
            }
            Form::Tuple(parts) => {
                self.log_text("(")?;
                for (index, &part) in parts.iter().enumerate() {
                    self.log_text(if index > 0 { ", " } else { "" })?;
                    self.describe(self.field(&value, 0, index), part, writers, outer)?;
                }
                self.log_text(if parts.len() == 1 { ",)" } else { ")" })
            }
            Form::Struct(fields, Role::Range { inclusive }) => {
                let mut ends = fields.iter().enumerate().peekable();
                for (name, then) in [("start", if inclusive { "..=" } else { ".." }), ("end", "")] {
                    if let Some((index, end)) = ends.next_if(|(_, end)| end.name == name) {
                        self.describe(self.field(&value, 0, index), end.ty, writers, outer)?;
                    }
                    self.log_text(then)?;
                }
                Ok(())
            }
            Form::Struct(fields, _) => {
                self.log_text(&bare_name(ty))?;
                self.describe_fields(&value, 0, &fields, writers, outer)
            }
            Form::Enum(variants) => {
                let (tag, never) = (self.tag(&value), self.block());
                let last = variants.len() - 1;
                self.either(
                    variants.iter().enumerate(),
                    never,
                    |this, (index, it), other| {
                        if index < last {
                            let is_this = this.with_number(BinaryOp::Eq, tag.clone(), it.tag);
                            this.require(is_this, other)?;
                        }
                        this.log_text(it.name)?;
                        this.describe_fields(&value, index, &it.fields, writers, outer)
                    },
                )
            }
            _ => self.log_text(&bare_name(ty)),
        }
    }

    fn describe_fields(
        &mut self,
        value: &Place,
        variant: usize,
        fields: &[Field],
        writers: &Writers<'_>,
        outer: &[TypeId],
    ) -> Flow<()> {
        let Some(first) = fields.first() else {
            return Ok(());
        };
        let is_tuple = first.name == "0";
        self.log_text(if is_tuple { "(" } else { " { " })?;
        for (index, field) in fields.iter().enumerate() {
            self.log_text(if index > 0 { ", " } else { "" })?;
            if !is_tuple {
                self.log_text(&format!("{}: ", field.name))?;
            }
            self.describe(self.field(value, variant, index), field.ty, writers, outer)?;
        }
        self.log_text(if is_tuple { ")" } else { " }" })
    }

    fn describe_items(
        &mut self,
        items: &Place,
        count: Place,
        item: Type,
        writers: &Writers<'_>,
        outer: &[TypeId],
    ) -> Flow<()> {
        self.log_text("[")?;
        self.counted(count, None, |this, index, _| {
            this.until(|this, skip| {
                let is_later = this.with_number(BinaryOp::Ne, index.clone(), 0);
                this.require(is_later, skip)?;
                this.log_text(", ")
            })?;
            let element = this.element(items, index);
            this.describe(element, item, writers, outer)
        })?;
        self.log_text("]")
    }

    fn log_text(&mut self, text: &str) -> Flow<()> {
        for byte in text.bytes() {
            self.effect(Operation::Log, vec![Place::number(Ty::BYTE, byte)]);
        }
        Ok(())
    }

    /// The first bytes of an array, as a `&str`. The longest text is now at least that array.
    pub(super) fn text_in(&mut self, array: &Place, length: Place) -> Place {
        let (_, capacity) = self
            .program
            .types
            .element(array.ty)
            .unwrap_or((Ty::BYTE, None));
        let longest = &mut self.program.definitions.encoder.longest_text;
        *longest = (*longest).max(capacity.unwrap_or(0) as usize);
        let bytes = self.part_of(array, Place::number(Ty::WORD, 0), length);
        self.borrow(bytes, false)
    }
}
