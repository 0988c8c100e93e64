//! Project folders: a game's source, and how to turn it into a ROM.
//!
//! A [`Project`] is a Rust crate that depends on `vblank-kit`, or a C program with a Makefile.
//! This crate does not link the compiler. It has cargo build the project's own copy, so a project
//! keeps building the same ROM until it is [upgraded](Project::upgrade).

mod cache;
mod cargo;
mod create;
mod diagnostics;
mod error;
mod files;
mod make;
mod manifest;
mod package;
mod project;
mod runner;
mod toolchain;
mod upgrade;
mod versions;

pub use cache::cache_folder;
pub use create::NewProject;
pub use error::ProjectError;
pub use project::{Built, Options, Project};
pub use toolchain::Toolchain;
pub use upgrade::Upgraded;
