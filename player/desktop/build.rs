//! Takes the Linux part of SDL's table of gamepads out of its source, a mapping to a line.

use std::path::Path;
use std::{env, fs};

fn main() {
    let table = Path::new(sdl3_src::SOURCE_DIR).join("src/joystick/SDL_gamepad_db.h");
    let table = fs::read_to_string(table).expect("SDL's source has its table of gamepads");
    let mappings: Vec<&str> = (table.lines())
        .skip_while(|line| !(line.starts_with("#if") && line.contains("SDL_JOYSTICK_LINUX")))
        .take_while(|line| !line.starts_with("#endif"))
        .filter_map(|line| line.split('"').nth(1))
        .collect();
    assert!(!mappings.is_empty(), "SDL's table has no part for Linux");
    let out = env::var_os("OUT_DIR").expect("cargo sets OUT_DIR");
    fs::write(Path::new(&out).join("gamepads.txt"), mappings.join("\n"))
        .expect("OUT_DIR is writable");
    println!("cargo::rerun-if-changed=build.rs");
}
