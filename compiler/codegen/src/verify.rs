//! Checks that a module keeps the IR's rules.

use crate::CodegenError;
use crate::analysis::{Graph, callees, callees_first};
use crate::ir::{BlockId, Exit, Function, Instruction, MAX_RESULTS, Module, Operation, Value};

type Verdict = Result<(), String>;

macro_rules! require {
    ($holds:expr, $($message:tt)*) => {
        if !$holds {
            return Err(format!($($message)*));
        }
    };
}

/// Checks dominance, arity and reducibility, and that nothing is recursive.
///
/// # Errors
/// [`CodegenError::Internal`] names the first rule that is broken.
pub fn verify(module: &Module) -> Result<(), CodegenError> {
    let whole = |problem| CodegenError::Internal {
        function: "the program".into(),
        problem,
    };
    check_references(module).map_err(whole)?;
    let mut finished = vec![false; module.functions.len()];
    for id in callees_first(module) {
        let function = &module.functions[id.index()];
        verify_function(module, function)
            .map_err(|problem| CodegenError::internal(function, problem))?;
        if callees(function).any(|callee| !finished[callee.index()]) {
            return Err(CodegenError::internal(function, "it is recursive"));
        }
        finished[id.index()] = true;
    }
    Ok(())
}

fn check_references(module: &Module) -> Verdict {
    for id in module
        .functions
        .iter()
        .flat_map(callees)
        .chain([module.entry])
    {
        require!(id.index() < module.functions.len(), "there is no f{}", id.0);
    }
    let entry = &module.functions[module.entry.index()];
    require!(entry.parameters.is_empty(), "the entry has parameters");
    for object in &module.objects {
        let name = &object.name;
        require!(
            matches!(object.align, 1 | 2 | 4),
            "`{name}` has a bad alignment"
        );
        for pointer in &object.pointers {
            let fits = pointer.offset as usize + 4 <= object.bytes.len();
            let exists = pointer.target.index() < module.objects.len();
            require!(fits && exists, "`{name}` holds a bad pointer");
        }
    }
    Ok(())
}

pub(crate) fn verify_function(module: &Module, function: &Function) -> Verdict {
    require!(!function.blocks.is_empty(), "it has no blocks");
    require!(function.results <= MAX_RESULTS, "it has too many results");
    let arity = function[Function::ENTRY].parameters.len();
    require!(
        arity == function.parameters.len(),
        "b0 has {arity} parameters"
    );
    for edge in function.blocks.iter().flat_map(|block| block.exit.edges()) {
        let exists = (1..function.blocks.len()).contains(&edge.block.index());
        require!(exists, "an edge leads to {}", edge.block);
    }
    let graph = Graph::of(function);
    for &id in &graph.order {
        check_exit(function, &graph, id).map_err(|problem| format!("{id}: {problem}"))?;
        for step in &function[id].instructions {
            check_instruction(module, function, step)
                .map_err(|problem| format!("{id}: `{}` {problem}", step.operation))?;
        }
    }
    check_dominance(function, &graph)
}

fn check_exit(function: &Function, graph: &Graph, id: BlockId) -> Verdict {
    if let Exit::Return(values) = &function[id].exit {
        require!(
            values.len() == function.results,
            "it returns {} words",
            values.len()
        );
    }
    for edge in function[id].exit.edges() {
        let (to, target) = (edge.block, &function[edge.block]);
        let arity = target.parameters.len();
        require!(
            edge.arguments.len() == arity,
            "{to} takes {arity} arguments"
        );
        if graph.is_back_edge(id, to) {
            require!(graph.dominates(to, id), "the loop at {to} has two ways in");
        }
    }
    Ok(())
}

fn check_instruction(module: &Module, function: &Function, step: &Instruction) -> Verdict {
    require!(
        step.location.file.index() < module.files.len(),
        "is from no file"
    );
    let results = match &step.operation {
        Operation::Call(callee, arguments) => {
            let callee = &module.functions[callee.index()];
            let arity = callee.parameters.len();
            require!(arguments.len() == arity, "should pass {arity} arguments");
            callee.results
        }
        Operation::ObjectAddress(object) => {
            require!(object.index() < module.objects.len(), "names no object");
            1
        }
        Operation::SlotAddress(slot) => {
            require!(slot.index() < function.slots.len(), "names no slot");
            1
        }
        Operation::Copy { extent, .. } | Operation::Fill { extent, .. } => {
            require!(matches!(extent.align, 1 | 2 | 4), "has a bad alignment");
            0
        }
        operation => usize::from(!operation.has_effect()),
    };
    require!(
        step.results.len() == results,
        "should have {results} results"
    );
    Ok(())
}

fn check_dominance(function: &Function, graph: &Graph) -> Verdict {
    let mut homes: Vec<Option<BlockId>> = vec![None; function.value_count as usize];
    for &id in &graph.order {
        let block = &function[id];
        let define = |homes: &mut [Option<BlockId>], values: &[Value]| {
            for value in values {
                require!(
                    homes.get(value.index()) == Some(&None),
                    "{id}: {value} is not a new value"
                );
                homes[value.index()] = Some(id);
            }
            Ok(())
        };
        let mut stray = None;
        let mut read = |homes: &[Option<BlockId>], value: Value| {
            let home = homes.get(value.index()).copied().flatten();
            if !home.is_some_and(|home| graph.dominates(home, id)) {
                stray = Some(value);
            }
        };
        define(&mut homes, &block.parameters)?;
        for step in &block.instructions {
            step.operation.for_each_operand(|value| read(&homes, value));
            define(&mut homes, &step.results)?;
        }
        block.exit.operands().for_each(|value| read(&homes, value));
        if let Some(value) = stray {
            return Err(format!(
                "{id}: {value} is not defined on every path to its use"
            ));
        }
    }
    Ok(())
}
