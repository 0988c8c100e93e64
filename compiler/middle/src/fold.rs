//! Works out operations on constants.
//!
//! Rust gives a borrow of a constant expression a `'static` home. Here every such expression folds
//! to a constant, whose borrow is an address in the ROM, so no rule has to say which are promoted.

use crate::constants::parts;
use crate::ir::{Arithmetic, Base, Exit, ExitKind, Operation, Place, Position, Projection};
use crate::types::{Int, Kind, Ty, Types};
use std::rc::Rc;
use vblank_data::Constant;
use vblank_tree::BinaryOp;

/// The constant that a place holds, if its whole path can be followed now.
pub fn read(place: &Place, types: &Types) -> Option<Place> {
    let Base::Constant(known) = &place.base else {
        return None;
    };
    // The last whole constant on the way is shared, and only a part of one is copied.
    let (mut whole, mut value, mut ty) = (&known.value, &*known.value, known.ty);
    for &step in &place.path {
        value = match (step, value) {
            (Projection::Deref, Constant::Reference(target)) => {
                whole = target;
                target
            }
            (Projection::Field { .. } | Projection::Index(Position::Number(_)), Constant::Zero) => {
                value
            }
            (Projection::Field { variant, index }, _) => {
                let (_, fields) = parts(value).filter(|(which, _)| *which == variant as usize)?;
                &fields[index as usize]
            }
            (Projection::Index(Position::Number(index)), Constant::Elements(items)) => {
                items.get(index as usize)?
            }
            (
                Projection::Slice(Position::Number(0), Position::Number(end)),
                Constant::Elements(items),
            ) if items.len() == end as usize => value,
            (Projection::Slice(Position::Number(0), Position::Number(end)), Constant::Zero)
                if place.path.last() == Some(&step)
                    && types.element(ty)?.1 == Some(end)
                    && end <= vblank_rom::memory::ROM.size =>
            {
                return Some(Place::constant(
                    place.ty,
                    Constant::Elements(vec![Constant::Zero; end as usize]),
                ));
            }
            _ => return None,
        };
        ty = step.ty(ty, types)?;
    }
    Some(match value {
        Constant::Zero if types.int(ty).is_some() => Place::number(ty, 0),
        _ if std::ptr::eq(value, &**whole) => Place::constant(ty, whole.clone()),
        _ => Place::constant(ty, value.clone()),
    })
}

/// The result of an operation, of type `ty`, if it is a constant and the operation cannot fault.
pub fn operation(
    operation: &Operation,
    operands: &[Place],
    ty: Ty,
    types: &Types,
) -> Option<Place> {
    let number = |index: usize| {
        Some(
            types
                .int(operands[index].ty)?
                .number(operands[index].word()?),
        )
    };
    let all = || {
        let is_known = operands.iter().all(|operand| operand.known().is_some());
        let values = operands
            .iter()
            .filter_map(Place::known)
            .map(|value| (**value).clone());
        is_known.then(|| values.collect::<Vec<_>>())
    };
    let wrapped = |number: i64| Some(Place::number(ty, types.int(ty)?.wrap(number.into())));
    match *operation {
        Operation::Copy => read(&operands[0], types),
        Operation::Borrow { mutable: false } => {
            // What lies behind a reference has an address already, which the hardware may be given.
            let is_whole =
                |step: &Projection| matches!(step, Projection::Deref | Projection::Slice(..));
            let place = &operands[0];
            if place.is_indirect() && !place.path.iter().all(is_whole) {
                return None;
            }
            let target = read(place, types)?.known()?.clone();
            Some(Place::constant(ty, Constant::Reference(target)))
        }
        Operation::Tag => match **read(&operands[0], types)?.known()? {
            Constant::Variant(index, _) => {
                wrapped(types.kind(operands[0].ty).variants()[index].tag)
            }
            Constant::Zero => wrapped(0),
            _ => None,
        },
        Operation::Length => match (types.element(operands[0].ty)?, operands[0].path.last()) {
            ((_, Some(count)), _) => wrapped(count.into()),
            (_, Some(&Projection::Slice(Position::Number(start), Position::Number(end)))) => {
                wrapped(i64::from(end) - i64::from(start))
            }
            _ => match &**read(&operands[0], types)?.known()? {
                Constant::Elements(items) => wrapped(items.len() as i64),
                _ => None,
            },
        },
        Operation::Construct(variant) => Some(match *types.kind(ty) {
            Kind::Enum(..) => Place::constant(ty, Constant::Variant(variant as usize, all()?)),
            _ => Place::constant(ty, Constant::Fields(all()?)),
        }),
        Operation::Array => Some(Place::constant(ty, Constant::Elements(all()?))),
        Operation::Repeat => {
            let (item, (element, count)) = (operands[0].known()?, types.element(ty)?);
            Some(match is_zero(item, element, types) {
                true => Place::constant(ty, Constant::Zero),
                false => Place::constant(
                    ty,
                    Constant::Elements(vec![(**item).clone(); count? as usize]),
                ),
            })
        }
        Operation::Transmute if types.is_unwrapping(operands[0].ty, ty) => {
            read(&Place::constant(ty, Rc::clone(operands[0].known()?)), types)
        }
        Operation::Cast | Operation::AtMost(_) | Operation::Between { .. } => wrapped(number(0)?),
        Operation::Not if ty == Ty::BOOL => wrapped(number(0)? ^ 1),
        Operation::Not => wrapped(!number(0)?),
        Operation::Limit(most) => wrapped(number(0)?.min(most.into())),
        Operation::Distance { inclusive, .. } => {
            let count = (number(1)? - number(0)? + i64::from(inclusive)).max(0);
            wrapped(u32::try_from(count).ok()?.into())
        }
        Operation::Arithmetic(op) => wrapped(arithmetic(
            op,
            number(0)?,
            number(1)?,
            types.int(operands[0].ty)?,
        )?),
        _ => None,
    }
}

fn arithmetic(op: Arithmetic, a: i64, b: i64, int: Int) -> Option<i64> {
    let (a, b) = (i128::from(a), i128::from(b));
    let exact = match op {
        Arithmetic::Min => a.min(b),
        Arithmetic::Max => a.max(b),
        Arithmetic::MulHigh => (a * b) >> 32,
        Arithmetic::AtMost => a,
        Arithmetic::Advance => a + b,
        Arithmetic::Beyond => (a - b).max(0),
        Arithmetic::DivCeil => (a + b - 1).checked_div(b)?,
        Arithmetic::Operator(op, is_checked) => {
            let fits = |number: i128| i128::from(int.wrap(number)) == number;
            let checked = |number| (!is_checked || fits(number)).then_some(number);
            let shift = b.rem_euclid(int.bits().into());
            match op {
                BinaryOp::Add => checked(a + b)?,
                BinaryOp::Sub => checked(a - b)?,
                BinaryOp::Mul => checked(a * b)?,
                BinaryOp::Div => a.checked_div(b).filter(|&quotient| fits(quotient))?,
                BinaryOp::Rem => a - b * a.checked_div(b).filter(|&quotient| fits(quotient))?,
                BinaryOp::BitAnd => a & b,
                BinaryOp::BitOr => a | b,
                BinaryOp::BitXor => a ^ b,
                BinaryOp::Shl | BinaryOp::Shr if is_checked && shift != b => return None,
                BinaryOp::Shl => a << shift,
                BinaryOp::Shr => a >> shift,
                BinaryOp::Eq => (a == b).into(),
                BinaryOp::Ne => (a != b).into(),
                BinaryOp::Lt => (a < b).into(),
                BinaryOp::Le => (a <= b).into(),
                BinaryOp::Gt => (a > b).into(),
                BinaryOp::Ge => (a >= b).into(),
            }
        }
    };
    Some(int.wrap(exact))
}

/// Whether a constant's bytes are all zero.
pub fn is_zero(constant: &Constant, ty: Ty, types: &Types) -> bool {
    let kind = types.kind(ty);
    match (constant, &*kind) {
        (Constant::Zero | Constant::Word(0), _) => true,
        (_, Kind::Handle(inner)) => is_zero(constant, *inner, types),
        (Constant::Elements(items), Kind::Array(element, _)) => {
            items.iter().all(|item| is_zero(item, *element, types))
        }
        _ => parts(constant).is_some_and(|(index, parts)| {
            let variant = &kind.variants()[index];
            variant.tag == 0
                && parts
                    .iter()
                    .zip(&variant.fields)
                    .all(|(part, field)| is_zero(part, field.ty, types))
        }),
    }
}

/// Makes a jump of a branch or a switch on a constant, and says whether it did.
pub fn exit(exit: &mut Exit, types: &Types) -> bool {
    let number = |place: &Place| Some(types.int(place.ty)?.number(place.word()?));
    let target = match (&exit.kind, exit.operand.as_ref().and_then(number)) {
        (ExitKind::Branch | ExitKind::Enter, Some(number)) => usize::from(number == 0),
        (ExitKind::Switch(first), Some(number)) => usize::try_from(number - first)
            .unwrap_or(usize::MAX)
            .min(exit.targets.len() - 1),
        _ => return false,
    };
    exit.decide(target);
    true
}
