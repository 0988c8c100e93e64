use vblank_kit::prelude::*;

asset!(DING: Effect = effect("@pulse25 o6 l32 e b"));

#[derive(Data, Default)]
struct Game {
    #[watch]
    score: u32,
    ship: Vec2,
    star: Vec2,
    dice: Rng,
}

#[cart(main, id = "catch", screen = "128x128")]
async fn run(game: &mut Game) {
    while !pad(0).pressed(Button::Start) {
        text!(42, 60, "PRESS START");
        frame().await;
    }
    loop {
        game.ship += pad(0).direction() * 2;
        if game.ship.near(game.star, 8) {
            game.score += 10;
            game.star = xy(game.dice.range(8..120), game.dice.range(8..120));
            play(DING);
        }
        text!(game.star.x.floor(), game.star.y.floor(), "*");
        text!(game.ship.x.floor(), game.ship.y.floor(), "A");
        text!(2, 2, "SCORE {:05}", game.score);
        frame().await;
    }
}
