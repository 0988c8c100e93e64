use vblank_kit::prelude::*;

#[derive(Data, Default)]
struct Game {
    row: [i32; 4],
    at: usize,
}

// listing: fn bump

#[cart(main, id = "manual")]
async fn run(game: &mut Game) {
    bump(&mut game.row, game.at);
}
