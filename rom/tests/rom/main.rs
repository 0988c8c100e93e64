//! The contract's tests. Those that need the RISC-V gcc and binutils are ignored by default.

mod assembler;
mod c_header;
mod c_programs;
mod counting;
mod files;
mod full_image;
mod instructions;
mod proofs;
mod random_programs;
mod random_proofs;
