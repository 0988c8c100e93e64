//! Register allocation: presents a [`Routine`] to `regalloc2`.

use super::machine::{Action, REGISTERS, Routine, SCRATCH, Step, Summary};
use crate::analysis::Graph;
use crate::ir::{BlockId, Value};
use regalloc2::{
    Block, Inst, InstRange, MachineEnv, Operand, Output, PReg, PRegSet, RegAllocError, RegClass,
    RegallocOptions, VReg,
};
use vblank_rom::Call;
use vblank_rom::isa::Reg;

pub fn physical(register: Reg) -> PReg {
    PReg::new(register.index(), RegClass::Int)
}

/// A routine as the allocator sees it. Each step's operands are its outputs, then what it reads.
#[derive(Default)]
pub struct Problem {
    blocks: Vec<BlockView>,
    operands: Vec<Operand>,
    steps: Vec<StepView>,
    /// The allocator's work grows with the highest number, so values are numbered afresh.
    numbers: Vec<Option<VReg>>,
    value_count: usize,
}

struct BlockView {
    steps: InstRange,
    successors: Vec<Block>,
    predecessors: Vec<Block>,
    parameters: Vec<VReg>,
    arguments: Vec<VReg>,
    cold: bool,
}

struct StepView {
    action: Action,
    operands: std::ops::Range<usize>,
    clobbers: PRegSet,
}

impl Problem {
    pub fn new(routine: &Routine, graph: &Graph, frequencies: &[u64], callees: &[Summary]) -> Self {
        let numbers = vec![None; routine.value_count as usize];
        let mut problem = Self {
            numbers,
            ..Self::default()
        };
        // The allocator tries to give arguments their parameters' registers in order of number, and
        // one success can rule out another, so the busiest edges come first.
        let mut busiest_first: Vec<_> = routine.blocks.iter().zip(frequencies).rev().collect();
        busiest_first.sort_by_key(|&(_, frequency)| std::cmp::Reverse(frequency));
        for &argument in busiest_first.iter().flat_map(|(block, _)| &block.arguments) {
            problem.number(argument);
        }
        let blocks = |ids: &[BlockId]| ids.iter().map(|id| Block::new(id.index())).collect();
        for (id, block) in (0..).map(BlockId).zip(&routine.blocks) {
            let first = Inst::new(problem.steps.len());
            let parameters = block
                .parameters
                .iter()
                .map(|&it| problem.number(it))
                .collect();
            block
                .steps
                .iter()
                .for_each(|step| problem.add(step, callees));
            let arguments = block
                .arguments
                .iter()
                .map(|&it| problem.number(it))
                .collect();
            problem.blocks.push(BlockView {
                steps: InstRange::new(first, Inst::new(problem.steps.len())),
                successors: blocks(&block.successors),
                predecessors: blocks(graph.predecessors(id)),
                parameters,
                arguments,
                cold: block.stops(),
            });
        }
        problem
    }

    fn number(&mut self, value: Value) -> VReg {
        *self.numbers[value.index()].get_or_insert_with(|| {
            self.value_count += 1;
            VReg::new(self.value_count - 1, RegClass::Int)
        })
    }

    fn add(&mut self, step: &Step, callees: &[Summary]) {
        let start = self.operands.len();
        let mut clobbers = match step.action {
            Action::Call(callee) => callees[callee.index()].clobbers,
            Action::Console(..) => PRegSet::empty().with(physical(Call::NUMBER_REGISTER)),
            _ => PRegSet::empty(),
        };
        let fixed = step.has_fixed_registers();
        for (&output, register) in step.outputs.iter().zip(REGISTERS.map(physical)) {
            let output = self.number(output);
            clobbers.remove(register);
            self.operands.push(match step.action {
                _ if fixed => Operand::reg_fixed_def(output, register),
                Action::Table => Operand::reg_temp(output),
                _ => Operand::reg_def(output),
            });
        }
        for (input, register) in step.reads().zip(REGISTERS.map(physical)) {
            let input = self.number(input);
            let operand = if fixed {
                Operand::reg_fixed_use(input, register)
            } else {
                Operand::reg_use(input)
            };
            self.operands.push(operand);
        }
        let operands = start..self.operands.len();
        self.steps.push(StepView {
            action: step.action,
            operands,
            clobbers,
        });
    }

    /// Allocates, keeping to the first `wanted` registers if it can so that callers keep the rest.
    pub fn solve(&self, wanted: usize) -> Result<Output, RegAllocError> {
        let class = |registers: &[Reg]| {
            [
                registers.iter().copied().map(physical).collect(),
                PRegSet::empty(),
                PRegSet::empty(),
            ]
        };
        let (preferred, others) = REGISTERS.split_at(wanted.min(REGISTERS.len()));
        let machine = MachineEnv {
            preferred_regs_by_class: class(preferred),
            non_preferred_regs_by_class: class(others),
            scratch_by_class: [Some(physical(SCRATCH)), None, None],
            fixed_stack_slots: Vec::new(),
        };
        regalloc2::run(self, &machine, &RegallocOptions::default())
    }
}

impl regalloc2::Function for Problem {
    fn num_insts(&self) -> usize {
        self.steps.len()
    }

    fn num_blocks(&self) -> usize {
        self.blocks.len()
    }

    fn entry_block(&self) -> Block {
        Block::new(0)
    }

    fn block_insns(&self, block: Block) -> InstRange {
        self.blocks[block.index()].steps
    }

    fn block_succs(&self, block: Block) -> &[Block] {
        &self.blocks[block.index()].successors
    }

    fn block_preds(&self, block: Block) -> &[Block] {
        &self.blocks[block.index()].predecessors
    }

    fn block_params(&self, block: Block) -> &[VReg] {
        &self.blocks[block.index()].parameters
    }

    fn is_ret(&self, step: Inst) -> bool {
        matches!(
            self.steps[step.index()].action,
            Action::Return | Action::Fault(_) | Action::Trap
        )
    }

    fn is_branch(&self, step: Inst) -> bool {
        matches!(
            self.steps[step.index()].action,
            Action::Jump | Action::Branch(_) | Action::Table
        )
    }

    fn branch_blockparams(&self, block: Block, _: Inst, _: usize) -> &[VReg] {
        &self.blocks[block.index()].arguments
    }

    fn inst_operands(&self, step: Inst) -> &[Operand] {
        &self.operands[self.steps[step.index()].operands.clone()]
    }

    fn inst_clobbers(&self, step: Inst) -> PRegSet {
        self.steps[step.index()].clobbers
    }

    fn num_vregs(&self) -> usize {
        self.value_count
    }

    fn spillslot_size(&self, _: RegClass) -> usize {
        1
    }

    fn is_block_cold(&self, block: Block) -> bool {
        self.blocks[block.index()].cold
    }
}
