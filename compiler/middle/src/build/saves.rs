//! Reads a value from bytes that may be anything, as a save's are.

use super::coercions::Wanted;
use super::{Builder, Flow};
use crate::ir::{BlockId, Operation, Place};
use crate::types::{Kind, Ty};
use vblank_data::Role;
use vblank_tree::BinaryOp;

impl Builder<'_, '_> {
    pub(super) fn read_checked(&mut self, address: Place, option: Ty) -> Flow<Place> {
        let types = &self.program.types;
        let ty = types.kind(option).variants()[1].fields[0].ty;
        if types.holds(ty, &|kind| {
            matches!(
                kind,
                Kind::Reference(..) | Kind::Handle(_) | Kind::Script(_)
            )
        }) {
            return Err(self.error(
                format!(
                    "`{}` cannot be saved: it holds a reference, an asset or a script",
                    types.name(ty)
                ),
                "those change when the game is rebuilt: save an index or an enum instead",
            ));
        }
        let value = self.temporary(ty, Operation::ReadDevice, vec![address]);
        let (end, invalid) = (self.new_join(Wanted::Data(option)), self.block());
        let some = self
            .validate(&value, invalid)
            .map(|()| self.compute(option, Operation::Construct(1), vec![value]));
        self.send(end, some)?;
        let none = self
            .enter(invalid)
            .map(|()| self.temporary(option, Operation::Construct(0), Vec::new()));
        self.finish_join(end, none)
    }

    /// Carries on if a place's bytes are a value of its type.
    fn validate(&mut self, place: &Place, invalid: BlockId) -> Flow<()> {
        let has_rules = |kind: &Kind| {
            matches!(
                kind,
                Kind::Bool | Kind::Char | Kind::Enum(..) | Kind::Record(_, Role::List)
            )
        };
        if !self.program.types.holds(place.ty, &has_rules) {
            return Ok(());
        }
        let at_most = |this: &mut Self, number: Place, most: u32| {
            let is_within = this.with_number(BinaryOp::Le, number, most);
            this.require(is_within, invalid)
        };
        let fields_of = |this: &mut Self, variant: usize, count: usize| {
            (0..count)
                .try_for_each(|index| this.validate(&this.field(place, variant, index), invalid))
        };
        match &*self.program.types.kind(place.ty) {
            Kind::Array(..) => {
                let count = self.length(place);
                self.counted(count, None, |this, index, _| {
                    let element = this.element(place, index);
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
                    at_most(self, self.field(place, 0, length), capacity)?;
                }
                fields_of(self, 0, only.fields.len())
            }
            Kind::Enum(variants, _) => {
                let tag = self.tag(place);
                self.either(
                    variants.iter().enumerate(),
                    invalid,
                    |this, (index, variant), other| {
                        let is_this = this.with_number(BinaryOp::Eq, tag.clone(), variant.tag);
                        this.require(is_this, other)?;
                        fields_of(this, index, variant.fields.len())
                    },
                )
            }
            Kind::Bool => at_most(self, place.clone(), 1),
            _ => {
                at_most(self, place.clone(), char::MAX.into())?;
                let block = self.with_number(BinaryOp::Shr, place.clone(), 11);
                let is_no_surrogate = self.with_number(BinaryOp::Ne, block, 0xd800 >> 11);
                self.require(is_no_surrogate, invalid)
            }
        }
    }
}
