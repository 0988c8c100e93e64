//! Finds the loops of a control-flow graph.

use super::flow::Block;
use super::obstacle::{Fuel, Reason, Stuck};
use crate::limits;

/// A routine's loops.
pub(super) struct Loops {
    /// Each loop's blocks in order, so its header is first. Inner loops come before outer ones.
    pub bodies: Vec<Vec<usize>>,
    /// How many loops each block is in.
    pub depths: Vec<u8>,
}

const _: () = assert!(limits::PROOF_DEPTH < u8::MAX as usize);

/// The loops of a graph that is in reverse postorder.
///
/// A backward edge closes a loop, whose body is all that reaches that edge without passing its
/// target. If the target is the only way in, it precedes the whole body. If not, the search reaches
/// the routine's entry, which precedes everything.
pub(super) fn find(blocks: &[Block], fuel: &mut Fuel) -> Result<Loops, Stuck> {
    let mut predecessors = vec![Vec::new(); blocks.len()];
    for (index, block) in blocks.iter().enumerate() {
        for &successor in &block.successors {
            predecessors[successor as usize].push(index);
        }
    }

    let mut loops = Loops {
        bodies: Vec::new(),
        depths: vec![0; blocks.len()],
    };
    let mut last_seen_from = vec![usize::MAX; blocks.len()];
    for header in (0..blocks.len()).rev() {
        let address = blocks[header].start;
        let mut pending: Vec<_> = predecessors[header]
            .iter()
            .copied()
            .filter(|&from| from >= header)
            .collect();
        if pending.is_empty() {
            continue;
        }
        let mut body = vec![header];
        last_seen_from[header] = header;
        while let Some(block) = pending.pop() {
            fuel.spend(1, address)?;
            if block < header {
                return Err(Reason::TangledLoop.at(address));
            }
            if std::mem::replace(&mut last_seen_from[block], header) != header {
                body.push(block);
                pending.extend(&predecessors[block]);
            }
        }
        for &block in &body {
            loops.depths[block] += 1;
            if usize::from(loops.depths[block]) > limits::PROOF_DEPTH {
                return Err(Reason::TooDeep.at(address));
            }
        }
        body.sort_unstable();
        loops.bodies.push(body);
    }
    Ok(loops)
}
