//! The Pixie Queen's rules, tested on the built ROM. `VBLANK_RECORD=1` writes the replays afresh.

mod body;
mod bot;
mod figures;
mod main_attacks;
mod minions;
mod missiles;
mod moves;
mod runs;
mod scenes;
mod sight;
mod signs;
mod support;
