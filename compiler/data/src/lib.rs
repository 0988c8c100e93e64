//! How Rust types and values are described to the Vblank compiler.
