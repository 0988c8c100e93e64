//! Heartfall's rules, tested on the built ROM. `VBLANK_RECORD=1` writes the replays afresh.

mod bot;
mod enemies;
mod picture;
mod runs;
mod scenes;
mod scoring;
mod stage;
mod support;
