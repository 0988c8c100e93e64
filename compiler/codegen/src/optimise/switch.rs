//! Turns a switch into comparisons where that makes its dearest case cheaper than a table would.

use super::{Context, cost};
use crate::analysis::Loops;
use crate::edit;
use crate::ir::{Binary, Block, BlockId, Edge, Exit, Function, Value};

/// The range test and the jump through a table.
const TABLE_CYCLES: u64 = 7;
const MOST_RUNS: usize = 32;

/// Consecutive values that take one edge. The last run has no end.
struct Run {
    first: u32,
    single: bool,
    edge: Edge,
    cost: u64,
}

enum Plan {
    Take(usize),
    /// One plan for what passes the test, and one for the rest.
    Test(Binary, u32, Box<[Plan; 2]>),
}

pub fn run(function: &mut Function, context: &Context) -> bool {
    if !function
        .blocks
        .iter()
        .any(|block| matches!(block.exit, Exit::Switch { .. }))
    {
        return false;
    }
    let graph = context.graphs.of(function);
    let loops = Loops::new(&graph);
    let paths = cost::paths(function, &graph, &loops, context.weights);
    for &id in &graph.order {
        let Exit::Switch { index, cases, .. } = &function[id].exit else {
            continue;
        };
        let index = *index;
        let mut runs: Vec<Run> = Vec::new();
        for ((first, edge), &cost) in (0..).zip(function[id].exit.edges()).zip(paths.onward(id)) {
            match runs.last_mut().filter(|run| run.edge == *edge) {
                Some(run) => run.single = false,
                None => runs.push(Run {
                    first,
                    single: (first as usize) < cases.len(),
                    edge: edge.clone(),
                    cost: cost.min(u64::MAX / 2),
                }),
            }
        }
        if runs.len() > MOST_RUNS {
            continue;
        }
        // In a loop the constant to compare with is already in a register.
        let test_cycles = if loops.innermost(id).is_some() && runs.len() <= 6 {
            1
        } else {
            2
        };
        let by_table = runs.iter().map(|run| run.cost).max().unwrap_or(0) + TABLE_CYCLES;
        let (cycles, plan) = best_plan(&runs, test_cycles);
        if cycles <= by_table {
            function[id].exit = Exit::Jump(build(function, id, index, &runs, &plan));
        }
    }
    true
}

/// Picks off the dearest values one by one, then searches the rest: as many as is best.
fn best_plan(runs: &[Run], test_cycles: u64) -> (u64, Plan) {
    let all: Vec<_> = (0..runs.len()).collect();
    plan(runs, &all, test_cycles, 3)
}

fn plan(runs: &[Run], left: &[usize], test_cycles: u64, picks: u32) -> (u64, Plan) {
    let searched = search(runs, left, test_cycles);
    let dearest = left.iter().copied().max_by_key(|&run| runs[run].cost);
    let Some(dearest) = dearest.filter(|&run| runs[run].single && picks > 0 && left.len() > 1)
    else {
        return searched;
    };
    let rest: Vec<_> = left.iter().copied().filter(|&run| run != dearest).collect();
    let (cycles, otherwise) = plan(runs, &rest, test_cycles, picks - 1);
    let value = runs[dearest].first;
    let cycles = cycles.max(runs[dearest].cost) + if value == 0 { 1 } else { test_cycles };
    if cycles < searched.0 {
        return (
            cycles,
            Plan::Test(
                Binary::Eq,
                value,
                Box::new([Plan::Take(dearest), otherwise]),
            ),
        );
    }
    searched
}

/// Joins the cheapest neighbours until one tree is left, which keeps dear cases near its root.
fn search(runs: &[Run], left: &[usize], test_cycles: u64) -> (u64, Plan) {
    let mut trees: Vec<_> = left
        .iter()
        .map(|&run| (runs[run].cost, runs[run].first, Plan::Take(run)))
        .collect();
    while let Some(at) = (1..trees.len()).min_by_key(|&at| trees[at - 1].0.max(trees[at].0)) {
        let ((high_cost, split, high), (low_cost, first, low)) =
            (trees.remove(at), trees.remove(at - 1));
        let cycles = low_cost.max(high_cost) + if split == 1 { 1 } else { test_cycles };
        trees.insert(
            at - 1,
            (
                cycles,
                first,
                Plan::Test(Binary::LtUnsigned, split, Box::new([low, high])),
            ),
        );
    }
    let (cycles, _, plan) = trees.swap_remove(0);
    (cycles, plan)
}

fn build(
    function: &mut Function,
    origin: BlockId,
    index: Value,
    runs: &[Run],
    plan: &Plan,
) -> Edge {
    let (operator, number, plans) = match plan {
        Plan::Take(run) => return runs[*run].edge.clone(),
        Plan::Test(operator, number, plans) => (*operator, *number as i32, plans),
    };
    let [then, otherwise] = plans
        .each_ref()
        .map(|plan| build(function, origin, index, runs, plan));
    let block = function.add_block(Block::new(
        Exit::Unreachable,
        function[origin].exit_location,
    ));
    let condition = edit::append(function, block, |writer| {
        writer.with_constant(operator, index, number)
    });
    function[block].exit = Exit::Branch {
        condition,
        then,
        otherwise,
    };
    block.into()
}
