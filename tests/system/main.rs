//! Whole-system tests, which run the `vblank` command as its users do.

mod checking;
mod debugging;
mod small_rom;
mod support;
