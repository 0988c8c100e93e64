//! The rules of Familiars, checked on the built ROM for all four elements.

mod arena;
mod attack;
mod bot;
mod death;
mod film;
mod playthroughs;
mod shell;
mod support;
