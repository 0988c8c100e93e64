//! What a pool of bullets hits in `update`, which only runs on the console.

use std::sync::LazyLock;

use vblank_harness::Harness;
use vblank_kit::prelude::*;

use crate::symmetry::VIEWS;

asset!(PELLET: Image = Typeface::small().lettering("o"));

const FIELD: Rect = Rect::new(-100, -100, 200, 200);

#[derive(Data, Default)]
struct Range {
    /// In each frame, the pool is filled with this.
    shot: Motion,
    radius: Fx,
    ship: Circle,
    bullets: Pool<Bullet, 12>,
    hits: u32,
}

#[cart(main, id = "pool-hits")]
async fn run(range: &mut Range) {
    loop {
        range.bullets.clear();
        for _ in 0..12 {
            range.bullets.push(Bullet {
                pos: range.shot.pos,
                vel: range.shot.vel,
                radius: range.radius,
                image: PELLET,
            });
        }
        range.hits = range.bullets.update(FIELD, range.ship, Style::SCREEN);
        frame().await;
    }
}

static ROM: LazyLock<Vec<u8>> = LazyLock::new(|| crate::routines::build(cartridge()));

/// How many of twelve such bullets hit in one frame, and how many are left.
fn fire(game: &mut Harness, bullet: Circle, vel: Vec2, ship: Circle) -> (i64, i64) {
    for (path, point) in [
        ("shot.pos", bullet.center),
        ("shot.vel", vel),
        ("ship.center", ship.center),
    ] {
        game.set(&format!("{path}.x"), point.x.to_f64());
        game.set(&format!("{path}.y"), point.y.to_f64());
    }
    game.set("radius", bullet.radius.to_f64());
    game.set("ship.radius", ship.radius.to_f64());
    game.step();
    (game.int("hits"), game.int("bullets.len"))
}

#[test]
fn a_pool_hits_what_its_swept_bullets_hit_from_any_side() {
    let (mut game, mut dice, mut hits) = (Harness::boot(&ROM), Rng::new(3), 0);
    for size in [fx(0.25), fx(1.0), fx(5.0)].repeat(300) {
        let ship = Circle::new(
            dice.point_in(Rect::new(-9, -9, 18, 18)),
            dice.range(Fx::ZERO..size),
        );
        let vel = Vec2::polar(dice.angle(), dice.range(Fx::ZERO..size * 6));
        let passes = ship.center + Vec2::polar(dice.angle(), dice.range(Fx::ZERO..size * 2));
        let from = passes - vel * dice.range(fx(-0.2)..fx(1.2));
        let bullet = Circle::new(from, dice.range(Fx::ZERO..size));
        let is_hit = bullet.swept(vel).hits(ship);
        let expected = if is_hit { (12, 0) } else { (0, 12) };
        assert_eq!(
            fire(&mut game, bullet, vel, ship),
            expected,
            "{bullet:?} {vel:?} {ship:?}"
        );
        for view in VIEWS {
            let seen = |circle: Circle| Circle::new(view.point(circle.center), circle.radius);
            let found = fire(&mut game, seen(bullet), view.point(vel), seen(ship));
            assert_eq!(found, expected, "{view:?} {bullet:?} {vel:?} {ship:?}");
        }
        hits += u32::from(is_hit);
    }
    assert!((200..700).contains(&hits), "{hits}");
}
