//! The rules of the Rust Reference, a chapter to a file. A comment gives each rule's name there.

mod closures;
mod coercions;
mod expressions;
mod patterns;
mod temporaries;

use vblank_kit::prelude::*;

/// Records the order in which things happen.
#[derive(Data, Default)]
pub struct Trace(pub i32);

#[cart]
impl Trace {
    pub fn note<T>(&mut self, mark: i32, value: T) -> T {
        self.0 = self.0.wrapping_mul(31).wrapping_add(mark);
        value
    }
}

/// Is not `Copy`, so it moves.
#[derive(Data, Clone)]
pub struct Card(pub i32);

#[cart]
pub fn spend(card: Card) -> i32 {
    card.0
}

/// Overwrites whatever an earlier call left on the stack.
#[cart]
#[inline(never)]
pub fn scribble(number: i32) -> i32 {
    [number; 32][number as usize % 32]
}
