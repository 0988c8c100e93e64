//! Gives each closure its environment, by the rules of the Rust Reference's "Closure types".
//!
//! A closure's body is built with a stand-in for each variable outside it. How the body uses those
//! decides which parts of them are captured, and whether by reference or by value.

use crate::diagnostic::Outcome;
use crate::ir::{BlockId, Body, Local, Operation, Place, Projection, Site, Statement, Target};
use crate::liveness::{Liveness, Point};
use crate::program::{Capture, CaptureMode, Closure, Origin, Program};
use crate::types::{Kind, Made, Ty, Types};
use rustc_hash::FxHashSet;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Use {
    Read,
    Borrow,
    Change,
    /// By value, and it may not be `Copy`.
    Consume,
    Move,
}

/// One use of a variable outside a closure.
struct Mention<'a> {
    variable: usize,
    place: &'a Place,
    /// How many steps of its path can be captured.
    steps: usize,
    kind: Use,
    site: Site,
}

pub fn resolve(program: &mut Program) -> Outcome<()> {
    // A closure within another is met later, and its captures are uses in the other's body.
    for index in (0..program.closures.len()).rev() {
        let ty = program.closures[index].ty;
        let Some(&instance) = program.instances.get(&Origin::Closure(ty)) else {
            continue;
        };
        let mut body = program.bodies[instance.index()]
            .take()
            .expect("it is built");
        make_environments(&mut body, program);
        let captures = choose(&body, &program.closures[index], program)?;
        let field = |capture: &Capture| match capture.mode {
            CaptureMode::Reference { mutable } => {
                program.types.reference(capture.place.ty, mutable)
            }
            CaptureMode::Value { .. } => capture.place.ty,
        };
        let fields: Vec<_> = captures.iter().map(field).collect();
        program.types.set_captures(ty, &fields);
        use_environment(&mut body, &captures, &program.types);
        program.closures[index].captures = captures;
        program.bodies[instance.index()] = Some(body);
    }
    for index in 0..program.bodies.len() {
        let mut body = program.bodies[index].take().expect("it is built");
        make_environments(&mut body, program);
        forget_consumption(&mut body);
        program.bodies[index] = Some(body);
    }
    Ok(())
}

fn forget_consumption(body: &mut Body) {
    for block in &mut body.blocks {
        block
            .statements
            .retain(|statement| !matches!(statement.operation, Operation::Consume { .. }));
    }
}

/// Takes the captures of each closure that a body makes, at the point where it makes it.
fn make_environments(body: &mut Body, program: &mut Program) {
    for block in 0..body.blocks.len() {
        for mut statement in std::mem::take(&mut body.blocks[block].statements) {
            let made = statement
                .made()
                .and_then(|local| program.types.made(body.locals[local.index()].ty));
            if let (Operation::Closure, Some(Made::Closure(index))) = (&statement.operation, made) {
                let variables = std::mem::take(&mut statement.operands);
                statement.operation = Operation::Construct(0);
                for capture in &program.closures[index].captures {
                    let mut place = capture.place.clone();
                    place.rebase(&variables[capture.variable], 0);
                    let (target, operation, field) = match capture.mode {
                        CaptureMode::Reference { mutable } => {
                            let reference =
                                body.add_local(program.types.reference(place.ty, mutable), None);
                            (
                                Target::New(reference),
                                Operation::Borrow { mutable },
                                body.place(reference),
                            )
                        }
                        CaptureMode::Value { is_moved } => (
                            Target::Nowhere,
                            Operation::Consume { is_moved },
                            place.clone(),
                        ),
                    };
                    body.blocks[block].statements.push(Statement {
                        target,
                        operation,
                        operands: vec![place],
                        site: statement.site,
                    });
                    statement.operands.push(field);
                }
            }
            body.blocks[block].statements.push(statement);
        }
    }
}

fn mentions<'a>(body: &'a Body, closure: &Closure, types: &Types) -> Vec<Mention<'a>> {
    let mut found = Vec::new();
    let mut note = |place: &'a Place, kind, site| {
        let Some(variable) = closure
            .stand_ins
            .iter()
            .position(|&local| place.root() == Some(local))
        else {
            return;
        };
        let mut ty = closure.variables[variable].1;
        let can_capture = |step: &&Projection| {
            let is_precise = match step {
                Projection::Deref => !closure.tree.moves,
                Projection::Field { .. } => {
                    !matches!(&*types.kind(ty), Kind::Enum(variants, _) if variants.len() > 1)
                }
                _ => false,
            };
            ty = step.ty(ty, types).expect("the step suits the type");
            is_precise
        };
        found.push(Mention {
            variable,
            place,
            steps: place.path.iter().take_while(can_capture).count(),
            kind,
            site,
        });
    };
    for block in &body.blocks {
        for statement in &block.statements {
            for place in statement.places() {
                let kind = match statement.operation {
                    _ if statement
                        .changed()
                        .is_some_and(|changed| std::ptr::eq(changed, place)) =>
                    {
                        Use::Change
                    }
                    Operation::Borrow { .. } => Use::Borrow,
                    Operation::Consume { is_moved: true } => Use::Move,
                    Operation::Consume { is_moved: false } => Use::Consume,
                    _ => Use::Read,
                };
                note(place, kind, statement.site);
            }
        }
        block
            .exit
            .operand
            .iter()
            .for_each(|place| note(place, Use::Read, block.exit.site));
    }
    found
}

/// Whether a part of a closure's variable is given a new value while `needed` still is. That is the
/// closure, or one that it makes.
///
/// Rust allows that only if the closure has taken the part. The body may not show that it has: Rust
/// also counts a move in code that never runs, and a move of a `&mut`, which we borrow again.
fn is_replaced(
    closure: &Closure,
    (variable, path): (usize, &[Projection]),
    needed: Ty,
    program: &Program,
) -> bool {
    let maker = program.body(closure.maker);
    let makes = |it: &&Statement| {
        it.operation == Operation::Closure
            && (it.made()).is_some_and(|local| maker.locals[local.index()].ty == closure.ty)
    };
    let Some(making) = maker.statements().find(makes) else {
        return false;
    };
    let root = making.operands[variable].root();
    let has_made =
        |it: &&Closure| program.instances.get(&Origin::Closure(it.ty)) == Some(&closure.maker);
    if let Some(outer) = program.closures.iter().find(has_made)
        && let Some(variable) = outer.stand_ins.iter().position(|&it| Some(it) == root)
        && is_replaced(outer, (variable, path), needed, program)
    {
        return true;
    }
    let replaces = |statement: &Statement| match &statement.target {
        Target::Place(place) => place.root() == root && path.starts_with(&place.path),
        _ => false,
    };
    let mut after = Vec::new();
    for (block, code) in (0..).map(BlockId).zip(&maker.blocks) {
        let found = (1..).zip(&code.statements).filter(|(_, it)| replaces(it));
        after.extend(found.map(|(index, _)| Point { block, index }));
    }
    if after.is_empty() || path.contains(&Projection::Deref) {
        return false;
    }
    let liveness = Liveness::of(maker);
    (0..).map(Local).zip(&maker.locals).any(|(local, slot)| {
        leads_to(slot.ty, needed, program) && after.iter().any(|&at| liveness.is_live(local, at))
    })
}

/// Whether a value is the closure, or an iterator, a tuple, a reference or another closure that has it.
fn leads_to(ty: Ty, closure: Ty, program: &Program) -> bool {
    let leads = |part| leads_to(part, closure, program);
    match (program.types.target(ty), program.types.made(ty)) {
        _ if ty == closure => true,
        (Some((target, _)), _) => leads(target),
        (_, Some(Made::Closure(index))) => {
            (program.closures[index].captures.iter()).any(|it| leads(it.place.ty))
        }
        _ if program.types.holds_made(ty) => {
            let kind = program.types.kind(ty);
            (kind.variants().iter().flat_map(|it| &it.fields)).any(|field| leads(field.ty))
        }
        _ => false,
    }
}

fn choose(body: &Body, closure: &Closure, program: &Program) -> Outcome<Vec<Capture>> {
    let types = &program.types;
    let mut mentions = mentions(body, closure, types);
    // A part is captured along with any whole that is.
    mentions.sort_by_key(|mention| (mention.variable, mention.steps));
    let mut groups: Vec<Vec<Mention>> = Vec::new();
    for mention in mentions {
        let holds = |group: &&mut Vec<Mention>| {
            let whole = &group[0];
            whole.variable == mention.variable
                && mention
                    .place
                    .path
                    .starts_with(&whole.place.path[..whole.steps])
        };
        match groups.iter_mut().find(holds) {
            Some(group) => group.push(mention),
            None => groups.push(vec![mention]),
        }
    }
    let is_among = |all: &FxHashSet<Ty>| all.iter().any(|&it| leads_to(it, closure.ty, program));
    let (is_kept, is_cloned) = (is_among(&program.kept), is_among(&program.cloned));
    let capture = |group: &Vec<Mention>| {
        let Mention {
            variable,
            place,
            steps,
            site,
            ..
        } = group[0];
        // What is done beyond a reference is not done to the reference.
        let direct = group
            .iter()
            .filter(|each| !each.place.path[steps..].contains(&Projection::Deref));
        let has = |kind| direct.clone().any(|each| each.kind == kind);
        let name = &closure.definition.tree.locals[closure.variables[variable].0.0 as usize];
        let is_plainly_copy = |each: &Mention| {
            types.int(each.place.ty).is_some()
                || types
                    .target(each.place.ty)
                    .is_some_and(|(_, mutable)| !mutable)
        };
        let path = &place.path[..steps];
        let is_moved = has(Use::Move)
            || !closure.tree.moves
                && name.mutable
                && is_replaced(closure, (variable, path), closure.ty, program);
        let mode = if closure.tree.moves
            || is_moved
            || is_kept && !path.contains(&Projection::Deref)
        {
            CaptureMode::Value { is_moved }
        } else if has(Use::Consume) && !has(Use::Borrow) && !has(Use::Change) {
            // If it is `Copy` after all, it cannot change while the closure lives.
            CaptureMode::Value { is_moved: false }
        } else if is_cloned && has(Use::Change)
            || name.mutable
                && direct
                    .clone()
                    .any(|each| each.kind == Use::Consume && !is_plainly_copy(each))
        {
            return Err(program.error(
                site,
                format!("this closure borrows `{}` and takes a part of it, and which Rust captures cannot be told", name.name),
                "name the part by its field, as in `whole.part`, or borrow it with `ref`, or write `move`",
            ));
        } else {
            CaptureMode::Reference {
                mutable: has(Use::Change),
            }
        };
        let stand_in = body.place(closure.stand_ins[variable]);
        let place = path
            .iter()
            .fold(stand_in, |whole, &step| whole.project(step, types));
        Ok(Capture {
            variable,
            place,
            mode,
        })
    };
    groups.iter().map(capture).collect()
}

/// Puts the fields of the first parameter in place of the stand-ins.
fn use_environment(body: &mut Body, captures: &[Capture], types: &Types) {
    forget_consumption(body);
    let environment = body.place(Local(0)).project(Projection::Deref, types);
    for place in body.blocks.iter_mut().flat_map(|block| block.places_mut()) {
        let holds = |(_, capture): &(u32, &Capture)| {
            capture.place.root() == place.root() && place.path.starts_with(&capture.place.path)
        };
        let Some((index, capture)) = (0..).zip(captures).find(holds) else {
            continue;
        };
        let mut field = environment
            .clone()
            .project(Projection::Field { variant: 0, index }, types);
        if let CaptureMode::Reference { .. } = capture.mode {
            field = field.project(Projection::Deref, types);
        }
        place.rebase(&field, capture.place.path.len());
    }
}
