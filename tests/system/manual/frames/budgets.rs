use vblank_kit::prelude::*;

#[derive(Data, Default)]
struct Game {
    bullets: Pool<Bullet, 2_048>,
}

const FIELD: Rect = Rect::new(0, 0, 320, 224);

#[cart]
impl Game {
    // listing: fn move_bullets
}

#[cart(main, id = "manual")]
async fn run(game: &mut Game) {
    game.move_bullets();
}
