use vblank_kit::prelude::*;

// listing: struct Records

// listing: RecordsV1

#[derive(Data, Clone, Copy)]
struct RecordsV1 {
    best: u32,
}

impl Saved for RecordsV1 {
    const VERSION: u32 = 0;
}

#[derive(Data, Default)]
struct Game {
    score: u32,
    records: Records,
}

#[cart(main, id = "manual")]
async fn run(game: &mut Game) {
    start_up(game);
    game.score = 70;
    end_game(game);
    assert!(load().best == 70);
}
