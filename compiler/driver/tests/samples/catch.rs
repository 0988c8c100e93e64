use vblank_kit::prelude::*;

const GOLD: Legend = Legend::new().color('o', rgb(0xffd040));

asset!(ART: Sheet = Frames::new()
    .still("ship", Picture::grid(".o.\nooo\no.o", GOLD))
    .still("star", Picture::grid(".o.\nooo\n.o.", GOLD)));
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
        draw(ART.tag("star"), game.star);
        draw(ART.tag("ship"), game.ship);
        text!(2, 2, "SCORE {:05}", game.score);
        frame().await;
    }
}
