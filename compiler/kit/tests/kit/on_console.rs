//! What only runs on the console: drawing bullets, and scripts.

use std::sync::LazyLock;

use vblank_harness::Harness;
use vblank_kit::prelude::*;

asset!(PELLET: Image = Typeface::small().lettering("o"));

const FIELD: Rect = Rect::new(0, 0, 100, 100);

#[derive(Data, Default)]
struct Game {
    in_one_pass: bool,
    bullets: Pool<Bullet, 8>,
    hits: u32,
    cancelled_at: Vec2,
    pos: Vec2,
    size: Fx,
    finished: u8,
}

#[cart(main, id = "bullets-and-glides")]
async fn run(game: &mut Game) {
    let hero = Circle::new(xy(50, 70), 3);
    Flight::new(xy(50, 60), Angle::RIGHT, 10)
        .ring(4, |shot| game.bullets.push(Bullet::new(shot, PELLET, 1)));
    frame().await;
    for _ in 0..5 {
        if game.in_one_pass {
            game.hits += game.bullets.update(FIELD, hero, Style::SCREEN);
        } else {
            game.bullets.advance(FIELD);
            game.hits += game.bullets.absorb(hero);
            game.bullets.draw(Style::SCREEN);
        }
        frame().await;
    }
    game.bullets.cancel(Rect::new(0, 50, 9, 20), |bullet| {
        game.cancelled_at = bullet.pos
    });

    glide(&mut game.pos, xy(10, -1), 3).await;
    game.finished += 1;
    glide_to(&mut game.pos, xy(26, -1), 4, Ease::In).await;
    game.finished += 1;
    travel_to(&mut game.pos, xy(26, 4), 2).await;
    game.finished += 1;
    tween(&mut game.size, 3, 2, Ease::Linear).await;
    game.finished += 1;
    glide(&mut game.pos, xy(4, 0), 0).await;
    loop {
        frame().await;
    }
}

static ROM: LazyLock<Vec<u8>> = LazyLock::new(|| crate::routines::build(cartridge()));

#[test]
fn bullets_move_hit_leave_and_are_drawn_alike_in_one_pass_or_three() {
    for in_one_pass in [false, true] {
        let mut game = Harness::boot(&ROM);
        game.step().set("in_one_pass", in_one_pass);
        let places =
            |game: &Harness| -> Vec<_> { game.sprites().iter().map(|it| (it.x, it.y)).collect() };
        assert_eq!(places(game.step()), [(60, 60), (40, 60), (50, 50)]);
        assert_eq!(places(game.run(4)), [(0, 60), (50, 10)]);
        assert_eq!(game.int("hits"), 1);
        game.step();
        assert_eq!(
            (game.point("cancelled_at"), game.int("bullets.len")),
            ((0.0, 60.0), 1)
        );
    }
}

#[test]
fn glides_take_their_time_and_arrive_exactly() {
    let mut game = Harness::boot(&ROM);
    game.run(8);
    let frames = [0; 11].map(|_| {
        game.step();
        (game.int("finished"), game.point("pos"), game.number("size"))
    });
    let expected = [
        (0, (10.0, -1.0), 0.0),
        (1, (11.0, -1.0), 0.0),
        (1, (14.0, -1.0), 0.0),
        (1, (19.0, -1.0), 0.0),
        (1, (26.0, -1.0), 0.0),
        (2, (26.0, 1.0), 0.0),
        (2, (26.0, 3.0), 0.0),
        (2, (26.0, 4.0), 0.0),
        (3, (26.0, 4.0), 1.5),
        (3, (26.0, 4.0), 3.0),
        (4, (30.0, 4.0), 3.0),
    ];
    assert_eq!(frames, expected);
}
