//! Places: naming them, reading them and borrowing them.

use super::calls::Signature;
use super::expressions::is_plain_path;
use super::{Builder, Flow};
use crate::fold;
use crate::ir::{Arithmetic, Base, Measure, Operation, Place, Position, Projection};
use crate::types::{Kind, Ty};
use vblank_data::Role;
use vblank_data::operator::Body;
use vblank_tree::{BinaryOp, Expr, ExprKind, SlotId};

impl Builder<'_, '_> {
    /// Evaluates an expression without reading it, if it names a place. `mutable` says that the
    /// place is to be changed.
    pub(super) fn place(&mut self, expr: &'static Expr, mutable: bool) -> Flow<Place> {
        self.at(expr.at, |this| match &expr.kind {
            ExprKind::Local(name) => this.named(*name),
            ExprKind::Captured(inner, is_copy) => {
                let place = this.place(inner, mutable)?;
                this.asked.push((place.clone(), this.answer(*is_copy)));
                Ok(place)
            }
            ExprKind::Dereference(reference) => {
                let reference = this.place(reference, mutable)?;
                this.dereference(reference)
            }
            ExprKind::Field(base, name) => {
                let base = this.place(base, mutable)?;
                let base = this.follow_references(base);
                let index = this.field_index(base.ty, 0, name)?;
                Ok(this.field(&base, 0, index))
            }
            ExprKind::Index(base, index, operators, is_built_in) => {
                let is_call = is_built_in.is_some_and(|slot| !this.answer(slot));
                this.index((base, index), *operators, is_call, mutable)
            }
            // A value may be a constant, or share a variable's slot.
            _ => this
                .value(expr)
                .map(|value| if mutable { this.variable(value) } else { value }),
        })
    }

    pub(super) fn project(&self, place: Place, step: Projection) -> Place {
        place.project(step, &self.program.types)
    }

    pub(super) fn dereference(&self, reference: Place) -> Flow<Place> {
        match self.program.types.target(reference.ty) {
            Some(_) => Ok(self.project(reference, Projection::Deref)),
            None => Err(self.unsupported("use `Deref` on", reference.ty)),
        }
    }

    pub(super) fn follow_references(&self, mut place: Place) -> Place {
        while self.program.types.target(place.ty).is_some() {
            place = self.project(place, Projection::Deref);
        }
        place
    }

    /// The value that a place holds now, whatever happens to the place later.
    pub(super) fn read(&mut self, place: Place) -> Place {
        // A reference is borrowed again, so that its uses say which place they reach.
        if let Some((_, mutable)) = self.program.types.target(place.ty) {
            let target = self.project(place, Projection::Deref);
            return self.borrow(target, mutable);
        }
        self.note_use_by_value(&place);
        match place.whole() {
            Some(local) if !self.mutable.contains(&local) && !self.stand_ins.contains(&local) => {
                place
            }
            _ => self.compute(place.ty, Operation::Copy, vec![place]),
        }
    }

    /// In a closure, notes what may be moved from outside it.
    pub(super) fn note_use_by_value(&mut self, place: &Place) {
        let is_field = |step: &Projection| matches!(step, Projection::Field { .. });
        let Some(root) = place.root().filter(|root| self.stand_ins.contains(root)) else {
            return;
        };
        let around = |(whole, _): &&(Place, bool)| {
            whole.root() == Some(root) && place.path.starts_with(&whole.path)
        };
        let is_moved = match self
            .asked
            .iter()
            .filter(around)
            .max_by_key(|(whole, _)| whole.path.len())
        {
            // A twin's closure is always `Copy`, whatever the author's is.
            Some(_) if self.program.types.holds_made(place.ty) => false,
            Some((_, true)) => return,
            Some((whole, false)) => whole.path.len() == place.path.len(),
            None => false,
        };
        if place.path.iter().all(is_field) {
            self.effect(Operation::Consume { is_moved }, vec![place.clone()]);
        }
    }

    pub(super) fn borrow(&mut self, place: Place, mutable: bool) -> Place {
        let ty = self.program.types.reference(place.ty, mutable);
        let is_constant = matches!(place.base, Base::Constant(_)) && !place.is_indirect();
        let place = if mutable && is_constant {
            self.variable(place)
        } else {
            place
        };
        self.compute(ty, Operation::Borrow { mutable }, vec![place])
    }

    pub(super) fn field_index(&self, ty: Ty, variant: usize, name: &str) -> Flow<usize> {
        let kind = self.program.types.kind(ty);
        let fields = kind.variants().get(variant).map(|each| &each.fields);
        let index = fields.and_then(|fields| fields.iter().position(|field| field.name == name));
        index.ok_or_else(|| self.unsupported(&format!("reach `{name}` in"), ty))
    }

    pub(super) fn field(&self, whole: &Place, variant: usize, index: usize) -> Place {
        self.project(
            whole.clone(),
            Projection::Field {
                variant: variant as u32,
                index: index as u32,
            },
        )
    }

    /// An enum's tag, or an integer itself.
    pub(super) fn tag(&mut self, place: &Place) -> Place {
        let Kind::Enum(_, int) = *self.program.types.kind(place.ty) else {
            return fold::read(place, &self.program.types).unwrap_or_else(|| place.clone());
        };
        let ty = self.program.types.integer(int);
        self.compute(ty, Operation::Tag, vec![place.clone()])
    }

    /// The array or slice that a place is, or refers to.
    pub(super) fn elements(&self, place: Place) -> Flow<Place> {
        let place = self.follow_references(place);
        match self.program.types.element(place.ty) {
            Some(_) => Ok(place),
            None => Err(self.unsupported("go through the items of", place.ty)),
        }
    }

    pub(super) fn length(&mut self, elements: &Place) -> Place {
        self.compute(Ty::WORD, Operation::Length, vec![elements.clone()])
    }

    fn position(&mut self, index: Place) -> Position {
        self.read(index)
            .position()
            .expect("a value is a constant or a whole local")
    }

    /// An element that is known to be there.
    pub(super) fn element(&mut self, elements: &Place, index: Place) -> Place {
        let index = self.position(index);
        self.project(elements.clone(), Projection::Index(index))
    }

    /// Refuses a call of this `Index` where Rust may call `IndexMut`.
    fn expect_only_reading(&self, index: &Signature, mutable: bool) -> Flow<()> {
        if mutable {
            return Err(self.error(
                "this changes an element, and cart code cannot find the `IndexMut` for it",
                "put `#[cart]` on that impl; in generic code, name `IndexMut` among the bounds",
            ));
        }
        let types = &self.program.types;
        let element = index.result.and_then(|it| types.target(it));
        let is_unique = |kind: &Kind| matches!(kind, Kind::Reference(_, true));
        // The kit's two impls do the same.
        if !index.definition.is_kit && element.is_some_and(|(it, _)| types.holds(it, &is_unique)) {
            return Err(self.error(
                "this element holds a `&mut`, and whether Rust calls `Index` or `IndexMut` for it cannot be told",
                "get the element by a method of your own",
            ));
        }
        Ok(())
    }

    /// The slots are those of `Index` and `IndexMut`.
    fn index(
        &mut self,
        (base, index): (&'static Expr, &'static Expr),
        [shared, unique]: [SlotId; 2],
        is_call: bool,
        mutable: bool,
    ) -> Flow<Place> {
        let index_mut = self.operator(unique).filter(|_| mutable);
        let (has_index_mut, body) = (index_mut.is_some(), index_mut.or(self.operator(shared)));
        let base = self.place(base, mutable)?;
        if let Some(Body::Cart(callee)) = body {
            let signature = self.signature(callee)?;
            if !has_index_mut {
                self.expect_only_reading(&signature, mutable)?;
            }
            let arguments = vec![
                self.receiver(base, signature.wanted[0])?,
                self.value(index)?,
            ];
            let element = self.call(&signature, arguments)?;
            return self.dereference(element);
        }
        let mut elements = self.elements(base)?;
        // A range or a generic index goes to `Index::index`, whose receiver is borrowed first.
        let may_move = elements.root().is_some_and(|it| self.mutable.contains(&it))
            || elements
                .path
                .iter()
                .skip(1)
                .any(|it| *it == Projection::Deref);
        if is_call && elements.is_indirect() && may_move && !is_plain_path(index) {
            let borrowed = self.borrow(elements, mutable);
            elements = self.dereference(borrowed)?;
        }
        let index = self.value(index)?;
        if let Kind::Record(_, Role::Range { inclusive }) = *self.program.types.kind(index.ty) {
            let part = self.subslice(elements.clone(), &index, inclusive)?;
            if let (Some(Body::Text), Some(&Projection::Slice(start, end))) =
                (body, part.path.last())
            {
                self.check_between_letters(&elements, start)?;
                self.check_between_letters(&elements, end)?;
            }
            return Ok(part);
        }
        if index.ty != Ty::WORD {
            return Err(self.unsupported("index an array with", index.ty));
        }
        let length = self.length(&elements);
        let is_inside = self.binary(BinaryOp::Lt, index.clone(), length);
        match self.program.types.element(elements.ty) {
            Some((_, Some(count))) => self.check(
                is_inside,
                &format!("index out of bounds: the length is {count}"),
            )?,
            _ => self.check(is_inside, "index out of bounds")?,
        }
        Ok(self.element(&elements, index))
    }

    fn check_between_letters(&mut self, text: &Place, at: Position) -> Flow<()> {
        let at = match at {
            Position::Number(0) => return Ok(()),
            Position::Number(number) => Place::number(Ty::WORD, number),
            Position::Local(local) => self.body.place(local),
        };
        let length = self.length(text);
        let is_inside = self.binary(BinaryOp::Lt, at.clone(), length);
        self.until(|this, done| {
            this.require(is_inside, done)?;
            let byte = this.element(text, at);
            let byte = this.read(byte);
            let kind = this.with_number(BinaryOp::BitAnd, byte, 0xc0);
            let starts_letter = this.with_number(BinaryOp::Ne, kind, 0x80);
            this.check(starts_letter, "the text is cut in the middle of a letter")
        })
    }

    /// The bytes of a text. All text is part of some constant or `Text`, so it is no longer than the longest.
    pub(super) fn text_bytes(&mut self, text: Place) -> Place {
        if fold::read(&text, &self.program.types).is_some() {
            return text;
        }
        let length = self.length(&text);
        let longest = self.temporary(
            Ty::WORD,
            Operation::Measure(Measure::LongestText),
            vec![text.clone()],
        );
        let length = self.arithmetic(Arithmetic::AtMost, length, longest);
        self.part_of(&text, Place::number(Ty::WORD, 0), length)
    }

    /// The elements from one position up to another, which are known to be there.
    pub(super) fn part_of(&mut self, elements: &Place, start: Place, end: Place) -> Place {
        let slice = Projection::Slice(self.position(start), self.position(end));
        self.project(elements.clone(), slice)
    }

    /// The value of one end of a range, if it has that end.
    pub(super) fn range_end(&mut self, range: &Place, name: &str) -> Option<Place> {
        let kind = self.program.types.kind(range.ty);
        let index = kind.variants()[0]
            .fields
            .iter()
            .position(|field| field.name == name)?;
        Some(self.read(self.field(range, 0, index)))
    }

    fn subslice(&mut self, whole: Place, range: &Place, inclusive: bool) -> Flow<Place> {
        let length = self.length(&whole);
        let end = match self.range_end(range, "end") {
            Some(last) => {
                let test = if inclusive {
                    BinaryOp::Lt
                } else {
                    BinaryOp::Le
                };
                let is_inside = self.binary(test, last.clone(), length);
                self.check(is_inside, "the range ends past the end of the slice")?;
                if inclusive {
                    self.with_number(BinaryOp::Add, last, 1)
                } else {
                    last
                }
            }
            None => length,
        };
        let start = match self.range_end(range, "start") {
            Some(start) => {
                let is_ordered = self.binary(BinaryOp::Le, start.clone(), end.clone());
                self.check(is_ordered, "the range starts after its end")?;
                start
            }
            None => Place::number(Ty::WORD, 0),
        };
        Ok(self.part_of(&whole, start, end))
    }
}
