//! `==`, `<` and their kin: on integers, through cart impls, and field by field where derived.

use super::value::Val;
use super::{Flow, Lowerer, reached};
use crate::types::{Int, Kind, Ty};
use vblank_codegen::ir::{Binary, BlockId, Value};
use vblank_data::operator::Body;
use vblank_tree::{BinaryOp, Expr, SlotId};

/// How the part at `index` is compared. A constant in a pattern has no bodies: it is all derived.
fn part(body: &Body, index: usize) -> Body {
    match body {
        Body::Derived(parts) => parts[index](),
        _ => Body::Builtin,
    }
}

impl Lowerer<'_, '_> {
    pub(super) fn comparison(
        &mut self,
        op: BinaryOp,
        left: &'static Expr,
        right: &'static Expr,
        body: SlotId,
    ) -> Flow<Val> {
        let mut left = self.place(left, false)?;
        // Only a primitive is not borrowed, so only it can be changed by the right side.
        if self.program.types.int(left.ty).is_some() {
            left = self.read(left);
        }
        let (right, body) = (
            self.place(right, false)?,
            self.operator(body).expect("the reader requires it"),
        );
        let truth = self.compare(
            if op == BinaryOp::Ne { BinaryOp::Eq } else { op },
            left,
            right,
            &body,
        )?;
        Ok(Val::word(
            Ty::BOOL,
            if op == BinaryOp::Ne {
                self.code.with_number(Binary::Eq, truth, 0)
            } else {
                truth
            },
        ))
    }

    /// Compares two places by any operator but `!=`.
    pub(super) fn compare(&mut self, op: BinaryOp, a: Val, b: Val, body: &Body) -> Flow<Value> {
        let callee = match (body, op) {
            (Body::Cart(callee), _)
            | (Body::Ordering([callee, ..]), BinaryOp::Lt)
            | (Body::Ordering([_, callee, ..]), BinaryOp::Le)
            | (Body::Ordering([.., callee, _]), BinaryOp::Gt)
            | (Body::Ordering([.., callee]), _) => Some(*callee),
            _ => None,
        };
        if let Some(callee) = callee {
            let arguments = vec![self.borrow(a, false), self.borrow(b, false)];
            let truth = self.call_with(callee, arguments)?;
            return Ok(self.word(&truth));
        }
        let kind = self.program.types.kind(a.ty);
        let truth = match &*kind {
            Kind::Reference(..) => {
                let (a, b) = (self.dereference(&a)?, self.dereference(&b)?);
                return self.compare(op, a, b, &part(body, 0));
            }
            Kind::Record(only, _) if only.fields.len() == 1 => {
                let (a, b) = (self.field(&a, 0, 0), self.field(&b, 0, 0));
                return self.compare(op, a, b, &part(body, 0));
            }
            Kind::Enum(variants, tag) if variants.iter().all(|each| each.fields.is_empty()) => {
                let (a, b) = (self.tag(&a), self.tag(&b));
                return Ok(self.compare_words(op, a, b, *tag));
            }
            Kind::Record(..) | Kind::Enum(..) => {
                self.truth_of(|this, no| this.compare_variants(op, (&a, &b), body, no))?
            }
            Kind::Array(..) | Kind::Slice(_) => {
                self.truth_of(|this, no| this.equal_elements((&a, &b), body, no))?
            }
            Kind::Handle(inner) => {
                return self.compare(
                    op,
                    Val { ty: *inner, ..a },
                    Val { ty: *inner, ..b },
                    &Body::Builtin,
                );
            }
            _ => {
                let (a, b) = (self.number(a)?, self.number(b)?);
                return Ok(self.compare_words(op, a.word, b.word, a.int));
            }
        };
        Ok(self.word(&truth))
    }

    pub(super) fn compare_words(&mut self, op: BinaryOp, a: Value, b: Value, int: Int) -> Value {
        let at_most = if int.signed {
            Binary::Le
        } else {
            Binary::LeUnsigned
        };
        match op {
            BinaryOp::Lt => self.is_less(a, b, int),
            BinaryOp::Gt => self.is_less(b, a, int),
            BinaryOp::Le => self.code.binary(at_most, a, b),
            BinaryOp::Ge => self.code.binary(at_most, b, a),
            _ => self.code.binary(Binary::Eq, a, b),
        }
    }

    /// Carries on if two parts are equal, and else goes to `yes` or `no`, as `op` makes of them.
    fn settle(
        &mut self,
        op: BinaryOp,
        (a, b): (Val, Val),
        body: &Body,
        (yes, no): (BlockId, BlockId),
    ) -> Flow<()> {
        let strictly = match op {
            BinaryOp::Lt | BinaryOp::Le => BinaryOp::Lt,
            BinaryOp::Gt | BinaryOp::Ge => BinaryOp::Gt,
            _ => {
                let is_equal = self.compare(op, a, b, body)?;
                return self.require(is_equal, no);
            }
        };
        for (a, b, outcome) in [(a.clone(), b.clone(), yes), (b, a, no)] {
            let is_settled = self.compare(strictly, a, b, body)?;
            let is_open = self.code.with_number(Binary::Eq, is_settled, 0);
            self.require(is_open, outcome)?;
        }
        Ok(())
    }

    fn compare_variants(
        &mut self,
        op: BinaryOp,
        (a, b): (&Val, &Val),
        body: &Body,
        no: BlockId,
    ) -> Flow<()> {
        let (kind, yes) = (self.program.types.kind(a.ty), self.code.block());
        let if_equal = if matches!(op, BinaryOp::Lt | BinaryOp::Gt) {
            no
        } else {
            yes
        };
        let mut compare_all = || {
            let mut tag = None;
            if let Kind::Enum(_, int) = *kind {
                let ty = self.program.types.integer(int);
                let (ours, theirs) = (self.tag(a), self.tag(b));
                self.settle(
                    op,
                    (Val::word(ty, ours), Val::word(ty, theirs)),
                    &Body::Builtin,
                    (yes, no),
                )?;
                tag = Some(if self.code.known(theirs).is_some() {
                    theirs
                } else {
                    ours
                });
            }
            let mut parts = 0;
            for (index, variant) in kind
                .variants()
                .iter()
                .enumerate()
                .filter(|(_, each)| !each.fields.is_empty())
            {
                let other = self.code.block();
                let mut compare_fields = || {
                    if let Some(tag) = tag {
                        let is_this = self.code.with_number(Binary::Eq, tag, variant.tag);
                        self.require(is_this, other)?;
                    }
                    for field in 0..variant.fields.len() {
                        let pair = (self.field(a, index, field), self.field(b, index, field));
                        self.settle(op, pair, &part(body, parts + field), (yes, no))?;
                    }
                    self.code.jump(if_equal);
                    Ok(())
                };
                reached(compare_fields())?;
                parts += variant.fields.len();
                self.enter(other)?;
            }
            self.code.jump(if_equal);
            Ok(())
        };
        reached(compare_all())?;
        self.enter(yes)
    }

    fn equal_elements(&mut self, (a, b): (&Val, &Val), body: &Body, no: BlockId) -> Flow<()> {
        let (a, b, body) = (self.elements(a)?, self.elements(b)?, part(body, 0));
        let is_as_long = self.code.binary(Binary::Eq, a.length, b.length);
        self.require(is_as_long, no)?;
        self.each_index(a.length, a.lengths.least(b.lengths), |this, index| {
            let (a, b) = (this.element(&a, index), this.element(&b, index));
            let is_equal = this.compare(BinaryOp::Eq, a, b, &body)?;
            this.require(is_equal, no)
        })
    }
}
