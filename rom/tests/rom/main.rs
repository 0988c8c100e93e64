//! The contract's tests. Those that need the RISC-V gcc and binutils are ignored by default.

mod c_bounds;
mod c_header;
mod c_programs;
mod counting;
mod deriving;
mod files;
mod instructions;
mod proofs;
mod random_proofs;
