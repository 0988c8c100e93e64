use vblank_kit::prelude::*;

asset!(PELLET: Image = Picture::filled(4, 4, rgb(0xff60a0)));

#[derive(Data, Default)]
struct Game {
    #[watch]
    hits: u32,
    ship: Vec2,
    bullets: Pool<Bullet, MOST_BULLETS>,
}

#[cart(main, id = "storm")]
async fn run(game: &mut Game) {
    both(game, attack, dodge).await;
}

#[cart]
async fn attack(game: &mut Game) {
    loop {
        let shot = Flight::aimed(xy(160, 40), game.ship, fx(1.5));
        shot.ring(24, |shot| game.bullets.push(Bullet::new(shot, PELLET, 2)));
        wait(8).await;
    }
}

#[cart]
#[budget(100_000)]
async fn dodge(game: &mut Game) {
    loop {
        game.ship += pad(0).direction() * 2;
        let (field, ship) = (Rect::new(0, 0, 320, 224), Circle::new(game.ship, 2));
        game.hits += game.bullets.update(field, ship, Style::SCREEN);
        text!(2, 2, "HITS {:03}", game.hits);
        frame().await;
    }
}
