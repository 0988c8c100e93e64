//! Dojo's rules, tested on the built ROM.

mod bot;
mod duel;
mod enemies;
mod fighter;
mod hero;
mod maps;
mod obstacles;
mod runs;
mod soundness;
mod support;
mod survey;
