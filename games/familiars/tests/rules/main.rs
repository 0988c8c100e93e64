//! The rules of Familiars, checked on the built ROM for all four elements.

mod arena;
mod attack;
mod bot;
mod death;
mod elements;
mod film;
mod hero;
mod playthroughs;
mod shell;
mod sight;
mod signals;
mod spacing;
mod support;
