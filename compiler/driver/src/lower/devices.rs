//! Block transfers, and reads and writes of video memory, registers and save RAM.

use super::memory::Space;
use super::places::Elements;
use super::value::{Repr, Val};
use super::{Flow, Lowerer};
use crate::facts::Span;
use crate::types::{Kind, Ty};
use vblank_codegen::ir::{Binary, BlockId, Extent, Operation, Value};
use vblank_data::Role;

impl Lowerer<'_, '_> {
    pub(super) fn transfer(&mut self, name: &str, arguments: &[Val], result: Ty) -> Flow<Val> {
        let to = self.word(&arguments[0]);
        let operation = match (name, arguments) {
            ("read", _) => return Ok(self.read_device(to, result)),
            ("read_checked", _) => return self.read_checked(to, result),
            ("write", [_, value]) => {
                self.write(to, value, Space::Device);
                return Ok(Val::unit());
            }
            ("fill", [_, byte, count]) => {
                let (byte, count) = (self.word(byte), self.number(count.clone())?);
                Operation::Fill {
                    to,
                    byte,
                    extent: self.extent_of(count.word, count.span, Ty::BYTE, Space::Device)?,
                }
            }
            ("copy_to", [_, items]) => {
                let Elements {
                    base,
                    length,
                    lengths,
                    element,
                    ..
                } = self.elements(items)?;
                Operation::Copy {
                    to,
                    from: base,
                    extent: self.extent_of(length, lengths, element, Space::Device)?,
                }
            }
            _ => {
                let (target, source) =
                    (self.elements(&arguments[0])?, self.elements(&arguments[1])?);
                let is_as_long = self.code.binary(Binary::Eq, target.length, source.length);
                self.check(
                    is_as_long,
                    "`copy_from_slice` was given slices of different lengths",
                )?;
                let lengths = target.lengths.least(source.lengths);
                Operation::Copy {
                    to,
                    from: source.base,
                    extent: self.extent_of(
                        source.length,
                        lengths,
                        source.element,
                        Space::Program,
                    )?,
                }
            }
        };
        self.code.effect(operation);
        Ok(Val::unit())
    }

    fn extent_of(&mut self, count: Value, counts: Span, element: Ty, space: Space) -> Flow<Extent> {
        let layout = self.program.types.layout(element);
        let most = counts.high.saturating_mul(layout.size.into());
        if most > vblank_rom::memory::ROM.size.into() {
            let message = "how much this copies is not known, so no frame with it can be proven";
            return Err(self.error(
                message,
                "limit the length, as in `&items[..items.len().min(N)]`",
            ));
        }
        let bytes = self.code.with_number(Binary::Mul, count, layout.size);
        Ok(Extent {
            bytes,
            most: most as u32,
            align: layout.align,
            device: space == Space::Device,
        })
    }

    fn read_device(&mut self, from: Value, ty: Ty) -> Val {
        if self.is_small(ty) {
            return Val::new(ty, Repr::Words(self.load_words(from, ty, Space::Device)));
        }
        let (copy, layout) = (self.temporary(ty), self.program.types.layout(ty));
        let (to, extent) = (
            self.address(&copy),
            self.extent(layout.size, layout.align, Space::Device),
        );
        self.code.effect(Operation::Copy { to, from, extent });
        copy
    }

    fn read_checked(&mut self, from: Value, option: Ty) -> Flow<Val> {
        let ty = self.program.types.kind(option).variants()[1].fields[0].ty;
        let types = &self.program.types;
        if types.holds(ty, &|kind| {
            matches!(
                kind,
                Kind::Reference(..) | Kind::Handle(_) | Kind::Script(_)
            )
        }) {
            let message = format!(
                "`{}` cannot be saved: it holds a reference, an asset or a script",
                types.name(ty)
            );
            return Err(self.error(
                message,
                "those change when the game is rebuilt: save an index or an enum instead",
            ));
        }
        let (value, end, invalid) = (
            self.read_device(from, ty),
            self.new_join(Some(option)),
            self.code.block(),
        );
        let some = self
            .validate(&value, invalid)
            .map(|()| self.assemble(option, 1, &[value]));
        self.send(end, some)?;
        let none = self.enter(invalid).map(|()| self.assemble(option, 0, &[]));
        self.finish_join(end, none)
    }

    /// Carries on if bytes that may be anything are a value of their type.
    fn validate(&mut self, place: &Val, invalid: BlockId) -> Flow<()> {
        let has_rules = |kind: &Kind| {
            matches!(
                kind,
                Kind::Bool | Kind::Char | Kind::Enum(..) | Kind::Record(_, Role::List)
            )
        };
        if !self.program.types.holds(place.ty, &has_rules) {
            return Ok(());
        }
        let at_most = |this: &mut Self, word, most: u32| {
            let is_within = this.code.with_number(Binary::LeUnsigned, word, most);
            this.require(is_within, invalid)
        };
        let fields_of = |this: &mut Self, variant: usize, count: usize| {
            (0..count).try_for_each(|index| {
                let field = this.field(place, variant, index);
                this.validate(&field, invalid)
            })
        };
        match &*self.program.types.kind(place.ty) {
            Kind::Array(..) => {
                let elements = self.elements(place)?;
                self.each_index(elements.length, elements.lengths, |this, index| {
                    let element = this.element(&elements, index);
                    this.validate(&element, invalid)
                })
            }
            Kind::Record(only, role) => {
                let capacity = only
                    .fields
                    .iter()
                    .find_map(|field| self.program.types.element(field.ty)?.1);
                let length = only.fields.iter().position(|field| field.ty == Ty::WORD);
                if let (Role::List, Some(capacity), Some(length)) = (role, capacity, length) {
                    let length = self.field(place, 0, length);
                    let length = self.word(&length);
                    at_most(self, length, capacity)?;
                }
                fields_of(self, 0, only.fields.len())
            }
            Kind::Enum(variants, _) => {
                let tag = self.tag(place);
                self.either(
                    variants.iter().enumerate(),
                    invalid,
                    |this, (index, variant), other| {
                        let is_this = this.code.with_number(Binary::Eq, tag, variant.tag);
                        this.require(is_this, other)?;
                        fields_of(this, index, variant.fields.len())
                    },
                )
            }
            kind => {
                let word = self.word(place);
                at_most(
                    self,
                    word,
                    if let Kind::Bool = kind {
                        1
                    } else {
                        char::MAX.into()
                    },
                )
            }
        }
    }
}
