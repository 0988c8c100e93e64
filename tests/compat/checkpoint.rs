// A game that saves the kit's own types, whose layouts are therefore frozen too.

use vblank_kit::prelude::*;

#[derive(Data, Clone, Copy, Default)]
struct Checkpoint {
    camera: Camera,
    hero: Mover,
    lift: Platform,
    shot: Flight,
    spark: Motion,
    dice: Rng,
}

impl Saved for Checkpoint {
    const VERSION: u32 = 1;
}

#[derive(Data, Default)]
struct Game {
    at: Checkpoint,
}

#[cart(main, id = "checkpoint")]
async fn run(game: &mut Game) {
    if let Some(at) = load_save::<Checkpoint>() {
        let origin = at.camera.origin();
        let hero = at.hero.rect.pos;
        log!(
            "{} {} {}",
            origin.x.floor(),
            origin.y.floor(),
            hero.x.floor()
        );
    }
    game.at.camera = Camera::new(xy(320, 224), Rect::new(0, 0, 4000, 900));
    game.at.camera.look_at(vec2(fx(1100.75), 400));
    game.at.hero = Mover::new(Rect::new(1094, 390, 12, 20));
    store_save(game.at);
}
