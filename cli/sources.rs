//! The sources of the kit, the harness and all that they need, as the build script found them.
//! Each crate is in a folder named after it, less `vblank-`.

include!(concat!(env!("OUT_DIR"), "/sources.rs"));
