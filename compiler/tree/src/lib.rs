//! The syntax tree that Vblank's macros hand to its compiler.
