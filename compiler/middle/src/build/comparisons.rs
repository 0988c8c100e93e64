//! `==`, `<` and their kin: on integers, through cart impls, and field by field where derived.

use super::{Builder, Flow, reached};
use crate::ir::{Arithmetic, BlockId, Operation, Place};
use crate::types::{Kind, Ty};
use vblank_data::Role;
use vblank_data::operator::Body;
use vblank_tree::{BinaryOp, Expr, SlotId};

/// How the part at `index` is compared. A constant in a pattern has no bodies: it is all derived.
fn part(body: &Body, index: usize) -> Body {
    match body {
        Body::Derived(parts, _) => parts[index](),
        _ => Body::Builtin,
    }
}

/// Where a comparison goes once two parts differ.
#[derive(Clone, Copy)]
struct Verdicts {
    /// For an order, where to go if the left is less, and if it is greater.
    ordered: Option<(BlockId, BlockId)>,
    /// Where to go if they differ, and neither comes first.
    unequal: BlockId,
}

impl Builder<'_, '_> {
    pub(super) fn comparison(
        &mut self,
        op: BinaryOp,
        left: &'static Expr,
        right: &'static Expr,
        body: SlotId,
    ) -> Flow<Place> {
        let mut left = self.place(left, false)?;
        // Rust copies a primitive and borrows anything else, before the right side can run.
        if self.program.types.int(left.ty).is_some() || self.is_wide(left.ty) {
            left = self.read(left);
        } else if left.is_indirect() {
            let reference = self.borrow(left, false);
            left = self.dereference(reference)?;
        }
        let (right, body) = (
            self.place(right, false)?,
            self.operator(body).expect("the reader requires it"),
        );
        if op != BinaryOp::Ne {
            return self.compare(op, left, right, &body);
        }
        let is_equal = self.compare(BinaryOp::Eq, left, right, &body)?;
        Ok(self.compute(Ty::BOOL, Operation::Not, vec![is_equal]))
    }

    /// Compares two places by any operator but `!=`.
    pub(super) fn compare(&mut self, op: BinaryOp, a: Place, b: Place, body: &Body) -> Flow<Place> {
        let callee = match (body, op) {
            (Body::Cart(callee), _) => Some(*callee),
            (Body::Ordering(callees, _), BinaryOp::Lt) => Some(callees[0]),
            (Body::Ordering(callees, _), BinaryOp::Le) => Some(callees[1]),
            (Body::Ordering(callees, _), BinaryOp::Gt) => Some(callees[2]),
            (Body::Ordering(callees, _), _) => Some(callees[3]),
            _ => None,
        };
        if let Some(callee) = callee {
            let arguments = vec![self.borrow(a, false), self.borrow(b, false)];
            return self.call_with(callee, arguments);
        }
        // An array equals a reference to a slice too.
        let (a, b) = match [&a, &b].map(|it| self.program.types.target(it.ty)) {
            [Some(_), None] | [None, Some(_)] => {
                (self.follow_references(a), self.follow_references(b))
            }
            _ => (a, b),
        };
        match &*self.program.types.kind(a.ty) {
            Kind::Slice(_) if matches!(body, Body::Text) => {
                let a = self.text_bytes(a);
                self.compare(op, a, b, &Body::Builtin)
            }
            Kind::Record(_, Role::Reversed) if op != BinaryOp::Eq => self.compare(
                op,
                self.field(&b, 0, 0),
                self.field(&a, 0, 0),
                &part(body, 0),
            ),
            Kind::Reference(..) => {
                self.beyond(a, b, |this, a, b| this.compare(op, a, b, &part(body, 0)))
            }
            Kind::Record(only, _) if only.fields.len() == 1 => self.compare(
                op,
                self.field(&a, 0, 0),
                self.field(&b, 0, 0),
                &part(body, 0),
            ),
            Kind::Enum(variants, _) if variants.iter().all(|each| each.fields.is_empty()) => {
                let (a, b) = (self.tag(&a), self.tag(&b));
                Ok(self.binary(op, a, b))
            }
            Kind::Record(..) | Kind::Enum(..) | Kind::Array(..) | Kind::Slice(_) => {
                self.truth_of(|this, no| {
                    let yes = this.block();
                    let ordered = match op {
                        BinaryOp::Lt | BinaryOp::Le => Some((yes, no)),
                        BinaryOp::Gt | BinaryOp::Ge => Some((no, yes)),
                        _ => None,
                    };
                    if reached(this.settle_parts(
                        &a,
                        &b,
                        body,
                        Verdicts {
                            ordered,
                            unequal: no,
                        },
                    ))?
                    .is_some()
                    {
                        this.jump(if matches!(op, BinaryOp::Lt | BinaryOp::Gt) {
                            no
                        } else {
                            yes
                        });
                    }
                    this.enter(yes)
                })
            }
            Kind::Handle(inner) => {
                let [a, b] =
                    [a, b].map(|handle| self.compute(*inner, Operation::Transmute, vec![handle]));
                self.compare(op, a, b, &Body::Builtin)
            }
            _ => {
                let (a, b) = (self.number(a)?, self.number(b)?);
                Ok(self.binary(op, a, b))
            }
        }
    }

    /// Compares what two references refer to, unless that leads to two more of their type.
    fn beyond<T>(
        &mut self,
        a: Place,
        b: Place,
        compare: impl FnOnce(&mut Self, Place, Place) -> Flow<T>,
    ) -> Flow<T> {
        if self.comparing.contains(&a.ty) {
            let name = self.program.types.name(a.ty);
            return Err(self.error(
                format!(
                    "to compare a `{name}` is to compare another, and cart code has no recursion"
                ),
                "compare a field that tells them apart, such as a number",
            ));
        }
        let (ty, a, b) = (a.ty, self.dereference(a)?, self.dereference(b)?);
        self.comparing.push(ty);
        let result = compare(self, a, b);
        self.comparing.pop();
        result
    }

    /// Carries on if two values are equal, and else goes to a verdict.
    fn settle(&mut self, a: Place, b: Place, body: &Body, verdicts: Verdicts) -> Flow<()> {
        let Some((less, greater)) = verdicts.ordered else {
            let is_equal = self.compare(BinaryOp::Eq, a, b, body)?;
            return self.require(is_equal, verdicts.unequal);
        };
        if let Body::Derived(..) = body {
            return self.settle_parts(&a, &b, body, verdicts);
        }
        if let Body::Ordering(..) = body {
            let name = self.program.types.name(a.ty);
            return Err(self.error(
                format!(
                    "the `PartialOrd` that is written for `{name}` does not order what holds one"
                ),
                "derive the trait, or compare the values of that type themselves, with an operator",
            ));
        }
        for (op, verdict) in [(BinaryOp::Lt, less), (BinaryOp::Gt, greater)] {
            let is_settled = self.compare(op, a.clone(), b.clone(), body)?;
            let is_open = self.compute(Ty::BOOL, Operation::Not, vec![is_settled]);
            self.require(is_open, verdict)?;
        }
        Ok(())
    }

    fn settle_parts(&mut self, a: &Place, b: &Place, body: &Body, verdicts: Verdicts) -> Flow<()> {
        let kind = self.program.types.kind(a.ty);
        let tag = match *kind {
            Kind::Reference(..) => {
                return self.beyond(a.clone(), b.clone(), |this, a, b| {
                    this.settle(a, b, &part(body, 0), verdicts)
                });
            }
            Kind::Record(_, Role::Reversed) if verdicts.ordered.is_some() => {
                return self.settle(
                    self.field(b, 0, 0),
                    self.field(a, 0, 0),
                    &part(body, 0),
                    verdicts,
                );
            }
            Kind::Array(..) | Kind::Slice(_) => {
                return self.settle_elements(a, b, &part(body, 0), verdicts);
            }
            Kind::Enum(..) => {
                let (ours, theirs) = (self.tag(a), self.tag(b));
                self.settle(ours.clone(), theirs.clone(), &Body::Builtin, verdicts)?;
                Some(if theirs.word().is_some() {
                    theirs
                } else {
                    ours
                })
            }
            _ => None,
        };
        let (equal, mut parts) = (self.block(), 0);
        let mut compare_all = || {
            for (index, variant) in kind
                .variants()
                .iter()
                .enumerate()
                .filter(|(_, each)| !each.fields.is_empty())
            {
                let other = self.block();
                let mut compare_fields = || {
                    if let Some(tag) = &tag {
                        let is_this = self.with_number(BinaryOp::Eq, tag.clone(), variant.tag);
                        self.require(is_this, other)?;
                    }
                    (0..variant.fields.len()).try_for_each(|field| {
                        self.settle(
                            self.field(a, index, field),
                            self.field(b, index, field),
                            &part(body, parts + field),
                            verdicts,
                        )
                    })
                };
                if reached(compare_fields())?.is_some() {
                    self.jump(equal);
                }
                parts += variant.fields.len();
                self.enter(other)?;
            }
            Ok(())
        };
        if reached(compare_all())?.is_some() {
            self.jump(equal);
        }
        self.enter(equal)
    }

    fn settle_elements(
        &mut self,
        a: &Place,
        b: &Place,
        body: &Body,
        verdicts: Verdicts,
    ) -> Flow<()> {
        let (ours, theirs) = (self.length(a), self.length(b));
        // An order goes by the elements first, and equality can stop at the lengths.
        let count = if verdicts.ordered.is_some() {
            self.arithmetic(Arithmetic::Min, ours.clone(), theirs.clone())
        } else {
            self.settle(ours.clone(), theirs.clone(), &Body::Builtin, verdicts)?;
            let both = vec![ours.clone(), Place::number(Ty::WORD, 0), theirs.clone()];
            self.compute(
                Ty::WORD,
                Operation::Between {
                    inclusive: true,
                    is_promised: false,
                },
                both,
            )
        };
        self.counted(count, None, |this, index, _| {
            let (a, b) = (this.element(a, index.clone()), this.element(b, index));
            this.settle(a, b, body, verdicts)
        })?;
        verdicts.ordered.map_or(Ok(()), |_| {
            self.settle(ours, theirs, &Body::Builtin, verdicts)
        })
    }
}
