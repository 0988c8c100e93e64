//! Cart code means what it means in Rust. Each test runs one function natively and on the console,
//! over edge and random inputs, and wants the same answer, or a panic and a fault.

// These functions exist to cover the language, so many are not what clippy would write.
#![allow(clippy::style, clippy::complexity, clippy::suspicious)]

mod oracle;
mod rustc;

mod bounds;
mod control;
mod costs;
mod data;
mod functions;
mod generated;
mod identity;
mod integers;
mod iterators;
mod library;
mod limits;
mod manual;
mod names;
mod orders;
mod pointers;
mod reference;
mod refusals;
mod scripts;
mod text;
mod wide;
