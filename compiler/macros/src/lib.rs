//! The macros of the Vblank DSL.
