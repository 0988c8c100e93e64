//! The sources of the kit, the harness, the players and all that they need, as the build script found them.
//! Each crate is in a folder named after it, less `vblank-`.

include!(concat!(env!("OUT_DIR"), "/sources.rs"));

/// These go with a project's copy of the toolchain.
const LICENCES: [(&str, &[u8]); 2] = [
    ("LICENSE-APACHE", include_bytes!("../LICENSE-APACHE")),
    ("LICENSE-MIT", include_bytes!("../LICENSE-MIT")),
];

/// Only exports build these.
const PLAYERS: [&str; 3] = ["player/", "standalone/", "web/"];

/// What a project keeps in its `vblank/` folder.
pub fn toolchain() -> vblank_project::Toolchain {
    let is_a_players = |path: &str| PLAYERS.iter().any(|it| path.starts_with(it));
    let crates = SOURCES.iter().filter(|(path, _)| !is_a_players(path));
    vblank_project::Toolchain::new(crates.chain(&LICENCES).copied(), LOCK)
}
