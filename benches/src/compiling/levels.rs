//! One game in two sizes. Each level is its own instance of the same generic scripts, so the
//! compiler does all its work again for each.

use vblank_kit::prelude::*;

asset!(PELLET: Image = Picture::filled(4, 4, rgb(0xff60a0)));

#[derive(Data)]
struct Enemy {
    pos: Vec2,
    life: i32,
}

#[derive(Data, Default)]
struct Game {
    score: u32,
    ship: Vec2,
    dice: Rng,
    enemies: Pool<Enemy, 16>,
    bullets: Pool<Bullet, 256>,
}

#[cart]
fn attack<const WORLD: i32, const LEVEL: i32>(game: &mut Game) {
    let (ship, bullets, score) = (game.ship, &mut game.bullets, &mut game.score);
    game.enemies.retain(|enemy| {
        enemy.pos += xy(WORLD - 5, LEVEL + 1);
        enemy.life -= 1;
        if enemy.pos.near(ship, 8) {
            *score += 10;
            return false;
        }
        if enemy.life % (LEVEL + 7) == 0 {
            let shot = Flight::aimed(enemy.pos, ship, fx(1.5));
            shot.ring(6, |shot| bullets.push(Bullet::new(shot, PELLET, 2)));
        }
        enemy.life > 0
    });
}

#[cart]
async fn level<const WORLD: i32, const LEVEL: i32>(game: &mut Game) {
    for _ in 0..60 {
        text!(2, 2, "LEVEL {}-{}", WORLD, LEVEL);
        frame().await;
    }
    while !pad(0).pressed(Button::Start) {
        game.ship += pad(0).direction() * 2;
        if game.dice.one_in(20) {
            let (pos, life) = (xy(game.dice.range(8..312), 0), 50 + WORLD);
            game.enemies.push(Enemy { pos, life });
        }
        attack::<WORLD, LEVEL>(game);
        let (field, ship) = (Rect::new(0, 0, 320, 224), Circle::new(game.ship, 2));
        game.score += game.bullets.update(field, ship, Style::SCREEN);
        text!(2, 2, "SCORE {:05}", game.score);
        frame().await;
    }
}

#[cart]
async fn world<const WORLD: i32>(game: &mut Game) {
    level::<WORLD, 0>(game).await;
    level::<WORLD, 1>(game).await;
    level::<WORLD, 2>(game).await;
    level::<WORLD, 3>(game).await;
    level::<WORLD, 4>(game).await;
    level::<WORLD, 5>(game).await;
    level::<WORLD, 6>(game).await;
    level::<WORLD, 7>(game).await;
}

pub mod small {
    use super::*;

    #[cart(main, id = "small")]
    async fn run(game: &mut Game) {
        world::<0>(game).await;
    }
}

pub mod large {
    use super::*;

    #[cart(main, id = "large")]
    async fn run(game: &mut Game) {
        world::<0>(game).await;
        world::<1>(game).await;
        world::<2>(game).await;
        world::<3>(game).await;
        world::<4>(game).await;
        world::<5>(game).await;
        world::<6>(game).await;
        world::<7>(game).await;
        world::<8>(game).await;
        world::<9>(game).await;
    }
}
