//! A small game in Rust, in two versions that differ by one speed and by their layout.

use vblank_kit::{BuildOptions, Cartridge};

pub const SOURCE: &str = concat!(
    include_str!("game.rs"),
    "const SPEED: Fx = fx(2.5);\ntype Padding = [u8; 1];\n"
);

pub mod old {
    include!("game.rs");
    const SPEED: Fx = fx(2.5);
    type Padding = [u8; 1];
}

pub mod new {
    include!("game.rs");
    const SPEED: Fx = fx(2.6);
    type Padding = [u8; 9];
}

pub fn built(game: Cartridge, options: BuildOptions) -> Vec<u8> {
    game.build(&options).unwrap().bytes
}

/// The old version, at this starting point.
pub fn starting(start: Option<String>) -> Vec<u8> {
    built(
        old::cartridge(),
        BuildOptions {
            start,
            ..BuildOptions::default()
        },
    )
}
