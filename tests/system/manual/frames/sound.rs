use vblank_kit::prelude::*;

// listing: THEME

#[derive(Data, Default)]
struct Game;

#[cart(main, id = "manual")]
async fn run(_game: &mut Game) {
    begin_stage();
    play(WIN);
    play(OUCH);
    frame().await;
}
