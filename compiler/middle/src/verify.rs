//! Checks that a body keeps the IR's rules, and proves that no reference outlives its slot.
//!
//! rustc has checked the source, so a failure here is the compiler's. It is a refusal all the same,
//! where the code would have given a wrong value or broken a proof.

use crate::diagnostic::{Diagnostic, Outcome};
use crate::ir::{Base, BlockId, Body, ExitKind, Local, Operation, Place, Site, Statement, Target};
use crate::liveness::{Liveness, Point};
use crate::loans::{Lenders, Loans, Summary};
use crate::program::Program;
use crate::types::{Ty, Types};
use rustc_hash::FxHashSet;
use std::collections::BTreeSet;

/// Verifies every instance as it was built, and gives what each does with references.
pub fn program(program: &Program) -> Outcome<Lenders> {
    let mut lenders = Lenders::default();
    lenders
        .summaries
        .resize(program.bodies.len(), Summary::default());
    for &instance in &program.callees_first {
        let body = program.body(instance);
        form(body, program)?;
        lenders.summaries[instance.index()] = references(body, &mut lenders, &program.types).map_err(|local| {
            let is_borrow = |each: &&Statement| borrowed(each) == Some(local);
            program.error(
                body.statements().find(is_borrow).map_or(body.site, |borrow| borrow.site),
                "on the console, this reference would outlive what it refers to",
                "give the value a `const` or a `static` of its own, or if a closure borrows it, write `move`. \
                 What a `Script` is lent holds only `&'static` references",
            )
        })?;
    }
    Ok(lenders)
}

/// Checks a body's types and the order of its blocks, and that no local is used before it is made.
pub fn form(body: &Body, program: &Program) -> Outcome<()> {
    let bug = |site: Site, problem: &str| {
        let mut diagnostic = Diagnostic::new(format!(
            "a bug in the compiler, met in `{}`: {problem}",
            body.name
        ));
        diagnostic.note = Some(body.print(&program.types));
        Err(Box::new(
            diagnostic.at(site.at, "").help("please report it"),
        ))
    };
    for (id, block) in (0..).map(BlockId).zip(&body.blocks) {
        if let Some(wrong) = block
            .statements
            .iter()
            .find(|each| !is_typed(each, body, program))
        {
            return bug(
                wrong.site,
                &format!(
                    "`{}` has the wrong types",
                    body.print_statement(wrong, &program.types)
                ),
            );
        }
        let exit = &block.exit;
        let wanted = match exit.kind {
            ExitKind::Branch => Some(Ty::BOOL),
            ExitKind::Enter => Some(Ty::WORD),
            ExitKind::Return => Some(body.result),
            _ => None,
        };
        if wanted.is_some()
            && exit
                .operand
                .as_ref()
                .and_then(|place| type_of(place, body, &program.types))
                != wanted
        {
            return bug(exit.site, &format!("b{} ends with the wrong type", id.0));
        }
        let is_sound = |target: &BlockId| {
            body.blocks
                .get(target.index())
                .is_some_and(|to| *target > id || to.head.is_some())
        };
        if !exit.targets.iter().all(is_sound) {
            return bug(
                exit.site,
                &format!("b{} leads back to a block that heads no loop", id.0),
            );
        }
    }
    let liveness = Liveness::of(body);
    let mut locals = (body.parameters as u32..body.locals.len() as u32).map(Local);
    match locals.find(|&local| liveness.live_in(local).contains(&BlockId(0))) {
        Some(local) => bug(
            body.site,
            &format!("local {} may be used before it is made", local.0),
        ),
        None => Ok(()),
    }
}

/// A place's type, if its path bears that out.
fn type_of(place: &Place, body: &Body, types: &Types) -> Option<Ty> {
    let base = match &place.base {
        Base::Local(local) => body.locals.get(local.index())?.ty,
        Base::Constant(known) => known.ty,
    };
    place
        .path
        .iter()
        .try_fold(base, |ty, step| step.ty(ty, types))
        .filter(|&ty| ty == place.ty)
}

fn is_typed(statement: &Statement, body: &Body, program: &Program) -> bool {
    let types = &program.types;
    let result = match &statement.target {
        Target::Nowhere => Ty::UNIT,
        Target::New(local) => body.locals[local.index()].ty,
        Target::Place(place) => place.ty,
    };
    let mut given = statement.operands.iter().map(|operand| operand.ty);
    statement
        .places()
        .all(|place| type_of(place, body, types).is_some())
        && match statement.operation {
            Operation::Copy => given.eq([result]),
            Operation::Borrow { mutable } => {
                types.target(result) == given.next().map(|target| (target, mutable))
            }
            Operation::Construct(variant) => (types.kind(result).variants().get(variant as usize))
                .is_some_and(|variant| given.eq(variant.fields.iter().map(|field| field.ty))),
            Operation::Array | Operation::Repeat => types
                .element(result)
                .is_some_and(|(element, _)| given.all(|ty| ty == element)),
            Operation::Cast | Operation::Not | Operation::Arithmetic(_) => {
                given.chain([result]).all(|ty| types.int(ty).is_some())
            }
            Operation::Call(callee, _) => {
                let callee = program.body(callee);
                callee.result == result && given.eq(callee.parameter_types())
            }
            Operation::Closure | Operation::Consume { .. } => false,
            _ => true,
        }
}

/// The local whose own slot a statement borrows.
fn borrowed(statement: &Statement) -> Option<Local> {
    matches!(statement.operation, Operation::Borrow { .. })
        .then(|| statement.operands[0].within())?
}

/// A slot ends when the body returns, and when its local is made anew. This gives the body's
/// summary, or else a local that a reference may be used after.
fn references(body: &Body, lenders: &mut Lenders, types: &Types) -> Result<Summary, Local> {
    let loans = Loans::of(body, lenders, types);
    let (summary, holders, liveness) = (loans.summary()?, loans.holders(), Liveness::of(body));
    for (point, statement) in points(body) {
        let Some((local, holders)) = statement
            .made()
            .and_then(|local| holders.get_key_value(&local))
        else {
            continue;
        };
        let is_held = holders
            .iter()
            .any(|&holder| liveness.is_live(holder, point));
        if is_held && loan_reaches(point, *local, holders, body, &liveness) {
            return Err(*local);
        }
    }
    Ok(summary)
}

fn points(body: &Body) -> impl Iterator<Item = (Point, &Statement)> {
    let blocks = (0..).map(BlockId).zip(&body.blocks);
    blocks.flat_map(|(block, code)| {
        code.statements
            .iter()
            .enumerate()
            .map(move |(index, each)| (Point { block, index }, each))
    })
}

/// Whether there is a way from a borrow of a local to a point, with a holder live all along it.
fn loan_reaches(
    goal: Point,
    local: Local,
    holders: &BTreeSet<Local>,
    body: &Body,
    liveness: &Liveness,
) -> bool {
    let after = |point: Point| Point {
        index: point.index + 1,
        ..point
    };
    let borrows = points(body).filter(|(_, each)| borrowed(each) == Some(local));
    let (mut pending, mut seen) = (
        Vec::from_iter(borrows.map(|(point, _)| after(point))),
        FxHashSet::default(),
    );
    while let Some(point) = pending.pop() {
        if !seen.insert(point)
            || !holders
                .iter()
                .any(|&holder| liveness.is_live(holder, point))
        {
            continue;
        }
        let block = &body.blocks[point.block.index()];
        if point.index < block.statements.len() {
            pending.push(after(point));
        } else {
            pending.extend(block.exit.targets.iter().copied().map(Point::start_of));
        }
        if point == goal {
            return true;
        }
    }
    false
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ir::{Block, Exit, Projection};
    use vblank_codegen::ir::{FileId, Location};

    const SITE: Site = Site {
        at: Location::new(FileId(0), 1, 1),
        call: None,
        is_callers: false,
    };
    /// A `&mut &u32`, and the only parameter.
    const OUT: Local = Local(0);
    const NUMBER: Local = Local(1);
    const REFERENCE: Local = Local(2);

    enum Line {
        MakeNumber,
        BorrowNumber,
        TakeFromOut,
        Read,
        StoreInOut,
    }

    /// The verdict on a body that runs `before`, repeats `trip`, and returns a local.
    fn verdict(before: &[Line], trip: &[Line], result: Local) -> Result<(), Local> {
        let mut types = Types::default();
        let reference = types.reference(Ty::WORD, false);
        let mut body = Body {
            name: String::new(),
            site: SITE,
            parameters: 1,
            locals: Vec::new(),
            result: Ty::UNIT,
            blocks: Vec::new(),
            is_script: false,
            inline: vblank_tree::Inline::Auto,
            budget: None,
        };
        for ty in [types.reference(reference, true), Ty::WORD, reference] {
            body.add_local(ty, None);
        }
        let behind = |local| body.place(local).project(Projection::Deref, &types);
        let statement = |line: &Line| {
            let held = Target::Place(body.place(REFERENCE));
            let (target, operation, operand) = match line {
                Line::MakeNumber => (
                    Target::New(NUMBER),
                    Operation::Copy,
                    Place::number(Ty::WORD, 1),
                ),
                Line::BorrowNumber => (
                    held,
                    Operation::Borrow { mutable: false },
                    body.place(NUMBER),
                ),
                Line::TakeFromOut => (held, Operation::Copy, behind(OUT)),
                Line::Read => (Target::Nowhere, Operation::Log, behind(REFERENCE)),
                Line::StoreInOut => (
                    Target::Place(behind(OUT)),
                    Operation::Copy,
                    body.place(REFERENCE),
                ),
            };
            Statement {
                target,
                operation,
                operands: vec![operand],
                site: SITE,
            }
        };
        let block = |lines: &[Line], kind, targets: &[u32], operand| Block {
            head: None,
            statements: lines.iter().map(statement).collect(),
            exit: Exit {
                kind,
                operand,
                targets: targets.iter().copied().map(BlockId).collect(),
                site: SITE,
            },
        };
        body.blocks = vec![
            block(before, ExitKind::Jump, &[1], None),
            block(trip, ExitKind::Branch, &[1, 2], Some(body.place(NUMBER))),
            block(&[], ExitKind::Return, &[], Some(body.place(result))),
        ];
        references(&body, &mut Lenders::default(), &types).map(drop)
    }

    #[test]
    fn a_reference_may_not_outlive_its_slot() {
        use Line::*;
        let dangles = Err(NUMBER);
        assert_eq!(
            verdict(&[], &[MakeNumber, BorrowNumber, Read], NUMBER),
            Ok(())
        );
        assert_eq!(
            verdict(&[], &[MakeNumber, BorrowNumber, Read], REFERENCE),
            dangles
        );
        assert_eq!(
            verdict(&[], &[MakeNumber, BorrowNumber, StoreInOut], NUMBER),
            dangles
        );
        assert_eq!(
            verdict(&[TakeFromOut], &[MakeNumber, Read, BorrowNumber], NUMBER),
            dangles
        );
        assert_eq!(
            verdict(
                &[TakeFromOut],
                &[MakeNumber, Read, BorrowNumber, Read, TakeFromOut],
                NUMBER
            ),
            Ok(())
        );
        assert_eq!(
            verdict(&[TakeFromOut], &[MakeNumber, StoreInOut], REFERENCE),
            Ok(())
        );
    }
}
