//! Inlines the calls that cannot stay calls: of closures and of what takes one, of awaited scripts,
//! and of what its author marked. The optimiser decides about the rest.

use crate::diagnostic::Outcome;
use crate::ir::{Block, BlockId, Body, Exit, ExitKind, Local, Operation, Site, Statement, Target};
use crate::program::Program;
use crate::{simplify, verify};
use vblank_tree::Inline;

/// Far more than a frame's worth of code, and few enough to be refused quickly.
const MOST_STATEMENTS: usize = 200_000;

/// Inlines and simplifies every instance, callees first.
pub fn program(program: &mut Program) -> Outcome<()> {
    for instance in program.callees_first.clone() {
        let mut body = program.bodies[instance.index()]
            .take()
            .expect("it is built");
        calls(&mut body, program)?;
        simplify::run(&mut body, &program.types, &Default::default());
        verify::form(&body, program)?;
        program.bodies[instance.index()] = Some(body);
    }
    Ok(())
}

fn inlined<'a>(statement: &Statement, program: &'a Program) -> Option<&'a Body> {
    let Operation::Call(callee, _) = statement.operation else {
        return None;
    };
    let callee = program.body(callee);
    let is_wanted = callee.is_script || matches!(callee.inline, Inline::Always | Inline::AsCaller);
    (is_wanted && callee.budget.is_none()).then_some(callee)
}

/// Whether a body returns from its last block, in which its caller can then carry on.
fn ends_last(body: &Body) -> bool {
    body.blocks
        .last()
        .is_some_and(|last| last.exit.kind == ExitKind::Return)
}

fn calls(body: &mut Body, program: &Program) -> Outcome<()> {
    let (mut renumbered, mut blocks, mut statements) = (Vec::new(), 0, 0);
    for block in &body.blocks {
        renumbered.push(BlockId(blocks as u32));
        blocks += 1;
        for (call, callee) in block
            .statements
            .iter()
            .filter_map(|call| Some((call, inlined(call, program)?)))
        {
            blocks += callee.blocks.len() - usize::from(ends_last(callee));
            statements += callee
                .blocks
                .iter()
                .map(|block| block.statements.len() + 1)
                .sum::<usize>();
            if statements > MOST_STATEMENTS {
                return Err(program.error(
                    call.site,
                    format!(
                        "`{}` is too large once this call and those before it are inlined",
                        body.name
                    ),
                    "awaited scripts, closures and `#[inline(always)]` are copied at each call: \
                     call in a loop over a table, or move the work to a plain function",
                ));
            }
        }
    }
    for Block {
        head,
        statements,
        mut exit,
    } in std::mem::take(&mut body.blocks)
    {
        body.blocks.push(Block {
            head,
            ..Block::new(exit.site)
        });
        for statement in statements {
            match inlined(&statement, program) {
                Some(callee) => splice(body, statement, callee, program),
                None => current(body).statements.push(statement),
            }
        }
        exit.targets
            .iter_mut()
            .for_each(|target| *target = renumbered[target.index()]);
        current(body).exit = exit;
    }
    Ok(())
}

fn current(body: &mut Body) -> &mut Block {
    body.blocks.last_mut().expect("a block is begun")
}

/// Writes a callee's code at the end of a body. Nothing leads to its entry, so that needs no block.
fn splice(body: &mut Body, call: Statement, callee: &Body, program: &Program) {
    let (first_local, entry) = (body.locals.len() as u32, body.blocks.len() as u32 - 1);
    body.locals.extend(&callee.locals);
    let copy = |target, value| Statement {
        target,
        operation: Operation::Copy,
        operands: vec![value],
        site: call.site,
    };
    for (parameter, argument) in (first_local..).map(Local).zip(call.operands) {
        current(body)
            .statements
            .push(copy(Target::New(parameter), argument));
    }
    let is_kits = program.definitions.sources.is_kit(call.site.at.file);
    let authors_call = if is_kits {
        call.site.call
    } else {
        Some(call.site.at)
    };
    let place = |site: &mut Site| match site.is_callers {
        true => *site = call.site,
        false => site.call = site.call.or(authors_call),
    };
    let after = BlockId(entry + callee.blocks.len() as u32);
    for (index, block) in callee.blocks.iter().enumerate() {
        let mut block = block.clone();
        block.rename(|local| Local(first_local + local.0));
        block
            .statements
            .iter_mut()
            .for_each(|statement| place(&mut statement.site));
        block.head.iter_mut().for_each(|head| place(&mut head.site));
        place(&mut block.exit.site);
        block
            .exit
            .targets
            .iter_mut()
            .for_each(|target| target.0 += entry);
        if block.exit.kind == ExitKind::Return {
            block.statements.extend(
                block
                    .exit
                    .operand
                    .take()
                    .map(|result| copy(call.target.clone(), result)),
            );
            block.exit = Exit::new(ExitKind::Jump, vec![after], call.site);
        }
        if index == 0 {
            current(body).statements.append(&mut block.statements);
            current(body).exit = block.exit;
        } else {
            body.blocks.push(block);
        }
    }
    if !ends_last(callee) {
        body.blocks.push(Block::new(call.site));
    }
}
