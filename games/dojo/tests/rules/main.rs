//! Dojo's rules, tested on the built ROM.

mod bot;
mod duel;
mod enemies;
mod fighter;
mod fights;
mod hero;
mod maps;
mod obstacles;
mod rehearsal;
mod runs;
mod sight;
mod soundness;
mod support;
mod survey;
