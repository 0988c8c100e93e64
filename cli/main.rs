//! The `vblank` command.

fn main() {}
