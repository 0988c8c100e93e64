//! Builds a game's ROM, and prints the seconds that it took. `compiling.rs` links it to the game.

fn main() {
    let start = std::time::Instant::now();
    if let Err(error) = game::cartridge().build(&Default::default()) {
        panic!("{error}");
    }
    print!("{}", start.elapsed().as_secs_f64());
}
