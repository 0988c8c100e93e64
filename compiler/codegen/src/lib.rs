//! The Vblank compiler's IR, optimiser and RV32IM back end.

pub mod ir;
