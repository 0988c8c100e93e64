// Fires a bullet a frame into a pool that fills. The thirteenth is given `SPEED`.

use vblank_kit::prelude::*;

#[derive(Data, Default)]
struct Game {
    padding: Padding,
    #[watch]
    grazes: u32,
    age: u32,
    bullets: Pool<Flight, 20>,
    crowd: Pool<Flight, 500>,
    score: u8,
}

fn late(game: &mut Game) {
    game.grazes = 100;
}

#[cart]
#[inline(always)]
fn churn(age: u32) -> u32 {
    let mut mixed = age;
    for round in 0..50 {
        mixed = mixed.wrapping_mul(31) ^ round;
    }
    mixed
}

#[cart]
#[inline(never)]
fn fly(game: &mut Game) {
    for bullet in &mut game.bullets {
        bullet.advance();
    }
    game.grazes += (game.bullets.len() > 12 && game.bullets[12].pos.x > fx(100.0)) as u32;
}

#[cart]
#[budget(6_500)]
#[inline(never)]
fn jostle(game: &mut Game) {
    for member in &mut game.crowd {
        member.speed += fx(0.5);
        member.pos += xy(1, 1);
    }
}

#[cart(main, id = "volley", screen = "128x128", starts(late = late))]
async fn run(game: &mut Game) {
    for _ in 0..500 {
        game.crowd.push(Flight::default());
    }
    loop {
        game.age += 1;
        let speed = if game.age == 13 { SPEED } else { fx(1.0) };
        game.bullets.push(Flight { pos: Vec2::ZERO, speed, angle: Angle::ZERO });
        if game.age == 30 {
            game.padding[0] = churn(game.age) as u8;
        }
        if pad(0).held(Button::A) {
            game.score += 100;
        }
        fly(game);
        jostle(game);
        frame().await;
    }
}
