//! The one crate that a Vblank game imports.
