//! What tests can read of a built game's state.

use vblank_harness::Harness;
use vblank_kit::prelude::*;

#[derive(Data, Default)]
struct World {
    #[watch]
    score: u32,
    secret: u32,
    #[watch("lives")]
    spare_ships: u8,
}

#[derive(Data, Default)]
struct Game {
    world: World,
}

#[cart(main, id = "watches")]
async fn run(game: &mut Game) {
    loop {
        game.world.score += 1;
        game.world.secret += 7;
        frame().await;
    }
}

#[test]
fn a_watch_does_not_hide_the_fields_beside_it() {
    let built = cartridge().build(&Default::default());
    let mut game = Harness::boot(&built.unwrap_or_else(|error| panic!("{error}")).bytes);
    game.run(2);
    assert_eq!((game.int("world.score"), game.int("world.secret")), (2, 14));
    assert_eq!(game.at("world").int("secret"), 14);
    assert!(!game.watches().contains("secret"));
    assert!(game.watches().contains("lives") && !game.watches().contains("spare_ships"));
}
