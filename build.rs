//! Compiles the bundled games, for the binary to carry.

#[path = "cli/build_script/sources.rs"]
mod sources;

use std::{env, fs, path::PathBuf};

fn main() {
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
    let list = "/// Each bundled game's id and ROM.\npub const BUNDLED: &[(&str, &[u8])] = &[];\n";
    fs::write(out.join("bundled.rs"), list).expect("OUT_DIR is writable");
    sources::write_list(&out);
    println!("cargo::rerun-if-changed=build.rs");
}
