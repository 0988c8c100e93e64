//! Places: locals, fields, elements, and what references refer to.

use super::value::{Repr, Val};
use super::{Binding, Flow, Lowerer};
use crate::facts::{Fact, Span};
use crate::types::{Int, Kind, Ty};
use std::rc::Rc;
use vblank_codegen::ir::{Binary, Operation, Value};
use vblank_data::Role;
use vblank_data::operator::Body;
use vblank_tree::{Expr, ExprKind, LocalId, SlotId};

/// An array or a slice in memory.
#[derive(Clone)]
pub struct Elements {
    pub base: Value,
    pub length: Value,
    pub lengths: Span,
    pub element: Ty,
    pub each: Fact,
    /// The length, if its type gives one.
    pub count: Option<u32>,
}

impl Lowerer<'_, '_> {
    /// Lowers an expression without reading it, if it names a place.
    pub(super) fn place(&mut self, expr: &'static Expr, mutable: bool) -> Flow<Val> {
        self.at(expr.at, |this| match &expr.kind {
            ExprKind::Local(local) => Ok(this.local(*local)),
            ExprKind::Dereference(reference) => {
                let reference = this.place(reference, false)?;
                this.dereference(&reference)
            }
            ExprKind::Field(base, name) => {
                let base = this.place(base, mutable)?;
                let base = this.follow_references(base)?;
                let index = this.field_index(base.ty, 0, name)?;
                Ok(this.field(&base, 0, index))
            }
            ExprKind::Index(base, index, shared, unique) => {
                this.index(base, index, *shared, Some(*unique).filter(|_| mutable))
            }
            _ => this.value(expr),
        })
    }

    fn local(&mut self, local: LocalId) -> Val {
        let binding = self
            .frame()
            .get(local)
            .expect("a local is bound before it is used");
        self.bound_value(&binding)
    }

    pub(super) fn bound_value(&mut self, binding: &Binding) -> Val {
        match binding {
            Binding::Place(place) => place.clone(),
            Binding::Lent {
                ty,
                root,
                offset,
                length,
            } => {
                let index = self.fetch(*offset);
                let mut words = vec![match self.code.known(index) {
                    Some(bytes) => self.code.offset(*root, bytes as u32),
                    None => self.code.value(Operation::Element {
                        base: *root,
                        index,
                        stride: 1,
                        count: None,
                    }),
                }];
                let (length, fact) = length.clone().unzip();
                words.extend(length.map(|length| self.fetch(length)));
                Val::new(*ty, Repr::Words(words)).knowing(fact.unwrap_or_default())
            }
        }
    }

    pub(super) fn dereference(&mut self, reference: &Val) -> Flow<Val> {
        // A reference to a closure is the closure.
        if reference.is_opaque() {
            return Ok(reference.clone());
        }
        let target = self.program.types.target(reference.ty);
        let (ty, _) = target.ok_or_else(|| self.unsupported("use `Deref` on", reference.ty))?;
        let words = self.words(reference);
        Ok(Val {
            ty,
            fact: reference.fact.clone(),
            repr: Repr::Memory(words[0], words.get(1).copied()),
        })
    }

    pub(super) fn follow_references(&mut self, mut place: Val) -> Flow<Val> {
        while self.program.types.target(place.ty).is_some() {
            place = self.dereference(&place)?;
        }
        Ok(place)
    }

    pub(super) fn borrow(&mut self, place: Val, mutable: bool) -> Val {
        if let Repr::Closure(closure, frame, _) = place.repr {
            return Val::opaque(Repr::Closure(closure, frame, false));
        }
        if place.is_opaque() {
            return place;
        }
        let place = if mutable { self.writable(place) } else { place };
        let mut words = vec![self.address(&place)];
        if let Repr::Memory(_, length) = place.repr {
            words.extend(length);
        }
        // What a `&mut &[T]` refers to can change its length.
        let is_fixed = !mutable || self.program.types.is_slice(place.ty);
        let fact = if is_fixed { place.fact } else { Fact::Unknown };
        Val {
            ty: self.program.types.reference(place.ty, mutable),
            fact,
            repr: Repr::Words(words),
        }
    }

    /// Borrows a place as `wanted`, if that is a reference to it or to its elements.
    fn borrow_as(&mut self, place: &Val, wanted: Ty) -> Option<Val> {
        let types = &self.program.types;
        let (target, mutable) = types.target(wanted)?;
        if place.ty == target {
            return Some(self.borrow(place.clone(), mutable));
        }
        let ((element, _), (sliced, None)) = (types.element(place.ty)?, types.element(target)?)
        else {
            return None;
        };
        (element == sliced).then(|| {
            let place = if mutable {
                self.writable(place.clone())
            } else {
                place.clone()
            };
            let elements = self.elements(&place).expect("it is an array");
            let slice = self.slice(elements);
            self.borrow(slice, mutable)
        })
    }

    /// Makes a method's receiver from a place, as rustc's auto-referencing does.
    pub(super) fn receiver(&mut self, mut place: Val, wanted: Option<Ty>) -> Flow<Val> {
        let Some(wanted) = wanted else {
            return Ok(self.read(place));
        };
        while place.ty != wanted {
            if let Some(borrowed) = self.borrow_as(&place, wanted) {
                return Ok(borrowed);
            }
            if place.is_opaque() {
                return Err(self.unsupported("call this method on", place.ty));
            }
            place = self.dereference(&place)?;
        }
        Ok(self.read(place))
    }

    /// Applies Rust's coercions between references.
    pub(super) fn coerce(&mut self, value: Val, wanted: Option<Ty>) -> Flow<Val> {
        match wanted {
            Some(wanted) if wanted != value.ty => {
                if value.is_opaque() || self.program.types.target(wanted).is_none() {
                    return Err(self.unsupported("convert this to", wanted));
                }
                let target = self.dereference(&value)?;
                self.receiver(target, Some(wanted))
            }
            _ => Ok(value),
        }
    }

    pub(super) fn field_index(&self, ty: Ty, variant: usize, name: &str) -> Flow<usize> {
        let kind = self.program.types.kind(ty);
        let index = kind
            .variants()
            .get(variant)
            .and_then(|each| each.fields.iter().position(|field| field.name == name));
        index.ok_or_else(|| self.unsupported(&format!("reach `{name}` in"), ty))
    }

    pub(super) fn field(&mut self, whole: &Val, variant: usize, index: usize) -> Val {
        let types = &self.program.types;
        let kind = types.kind(whole.ty);
        let fields = &kind.variants()[variant].fields;
        let (ty, offset) = (
            fields[index].ty,
            types.layout(whole.ty).offsets[variant][index],
        );
        let known = match &whole.repr {
            Repr::Constant(constant) => {
                crate::constants::parts(constant).filter(|(which, _)| *which == variant)
            }
            _ => None,
        };
        let repr = match (&whole.repr, known) {
            (_, Some((_, parts))) => Repr::Constant(Rc::new(parts[index].clone())),
            (Repr::Words(words), _) => {
                let count = |ty| types.layout(ty).leaves.as_ref().map_or(0, Vec::len);
                let after: usize = fields[index + 1..]
                    .iter()
                    .map(|field| count(field.ty))
                    .sum();
                Repr::Words(words[words.len() - after - count(ty)..][..count(ty)].to_vec())
            }
            _ => {
                let address = self.address(whole);
                Repr::Memory(self.code.offset(address, offset), None)
            }
        };
        Val {
            ty,
            fact: whole.fact.field(variant, index),
            repr,
        }
    }

    /// An enum's tag, or an integer itself.
    pub(super) fn tag(&mut self, place: &Val) -> Value {
        match (&*self.program.types.kind(place.ty), &place.repr) {
            (Kind::Enum(variants, _), Repr::Constant(constant)) => {
                let (index, _) = crate::constants::parts(constant).unwrap_or_default();
                self.code.number(variants[index].tag)
            }
            (Kind::Enum(_, tag), Repr::Slot(_) | Repr::Memory(..)) => {
                let address = self.address(place);
                self.load(address, tag.width())
            }
            _ => self.word(place),
        }
    }

    pub(super) fn elements(&mut self, place: &Val) -> Flow<Elements> {
        let place = self.follow_references(place.clone())?;
        let found = self.program.types.element(place.ty);
        let (element, count) =
            found.ok_or_else(|| self.unsupported("go through the items of", place.ty))?;
        let (length, lengths) = match (count, &place.repr) {
            (None, Repr::Memory(_, Some(length))) => (*length, place.fact.length()),
            (count, _) => {
                let count = count.expect("a slice has a length");
                (self.code.number(count), Span::exactly(count.into()))
            }
        };
        Ok(Elements {
            base: self.address(&place),
            length,
            lengths,
            element,
            each: place.fact.element(),
            count,
        })
    }

    /// An element that is known to be there.
    pub(super) fn element(&mut self, elements: &Elements, index: Value) -> Val {
        let Elements {
            base,
            element,
            count,
            ..
        } = *elements;
        let stride = self.program.types.layout(element).size;
        let address = match self.code.known(index) {
            Some(index) => self.code.offset(base, stride.wrapping_mul(index as u32)),
            None => self.code.value(Operation::Element {
                base,
                index,
                stride,
                count,
            }),
        };
        Val::new(element, Repr::Memory(address, None)).knowing(elements.each.clone())
    }

    fn slice(&mut self, elements: Elements) -> Val {
        let ty = self.program.types.slice(elements.element);
        let fact = Fact::Elements(elements.lengths, Rc::new(elements.each));
        Val {
            ty,
            fact,
            repr: Repr::Memory(elements.base, Some(elements.length)),
        }
    }

    /// `unique` is the slot of the `IndexMut`, if the place is to be changed.
    fn index(
        &mut self,
        base: &'static Expr,
        index: &'static Expr,
        shared: SlotId,
        unique: Option<SlotId>,
    ) -> Flow<Val> {
        let body = unique
            .and_then(|slot| self.operator(slot))
            .or_else(|| self.operator(shared));
        let base = self.place(base, unique.is_some())?;
        if let Some(Body::Cart(callee)) = body {
            let signature = self.signature(callee)?;
            let arguments = vec![
                self.receiver(base, signature.parameters[0])?,
                self.value(index)?,
            ];
            let element = self.call(&signature, arguments)?;
            return self.dereference(&element);
        }
        let base = self.follow_references(base)?;
        let base = if unique.is_some() {
            self.writable(base)
        } else {
            base
        };
        let (elements, index) = (self.elements(&base)?, self.value(index)?);
        if let Kind::Record(_, Role::Range { inclusive }) = *self.program.types.kind(index.ty) {
            return self.subslice(elements, &index, inclusive);
        }
        if index.ty != Ty::WORD {
            return Err(self.unsupported("index an array with", index.ty));
        }
        let index = self.word(&index);
        if let (Repr::Constant(table), Some(index)) = (&base.repr, self.code.known(index))
            && let vblank_data::Constant::Elements(items) = &**table
            && let Some(item) = items.get(index as usize)
        {
            return Ok(self.known_value(elements.element, item.clone()));
        }
        let is_inside = self.code.binary(Binary::LtUnsigned, index, elements.length);
        match elements.count {
            Some(count) => self.check(
                is_inside,
                &format!("index out of bounds: the length is {count}"),
            )?,
            None => self.check(is_inside, "index out of bounds")?,
        }
        Ok(self.element(&elements, index))
    }

    /// One end of a range, if it has that end.
    pub(super) fn range_end(&mut self, range: &Val, name: &str) -> Option<Val> {
        let index = self.field_index(range.ty, 0, name).ok()?;
        Some(self.field(range, 0, index))
    }

    fn subslice(&mut self, whole: Elements, range: &Val, inclusive: bool) -> Flow<Val> {
        let (end, ends) = match self.range_end(range, "end") {
            Some(last) => {
                let (word, span) = (self.word(&last), last.fact.span(Int::WORD));
                let test = if inclusive {
                    Binary::LtUnsigned
                } else {
                    Binary::LeUnsigned
                };
                let is_inside = self.code.binary(test, word, whole.length);
                self.check(is_inside, "the range ends past the end of the slice")?;
                let extra = i64::from(inclusive);
                let ends = Span::new(span.low + extra, span.high + extra)
                    .least(Span::exactly(whole.lengths.high));
                (self.code.with_number(Binary::Add, word, extra), ends)
            }
            None => (whole.length, whole.lengths),
        };
        let Some(first) = self.range_end(range, "start") else {
            return Ok(self.slice(Elements {
                length: end,
                lengths: ends,
                ..whole
            }));
        };
        let start = self.word(&first);
        let is_ordered = self.code.binary(Binary::LeUnsigned, start, end);
        self.check(is_ordered, "the range starts after its end")?;
        let element = self.element(&whole, start);
        let (base, length) = (
            self.address(&element),
            self.code.binary(Binary::Sub, end, start),
        );
        Ok(self.slice(Elements {
            base,
            length,
            lengths: ends.beyond(first.fact.span(Int::WORD)),
            ..whole
        }))
    }
}
