#![expect(unused_variables, reason = "a listing may only show how a value is made")]

use vblank_kit::prelude::*;

const WALL: u8 = 1;
const LEDGE: u8 = 2;
const GRAVITY: Fx = fx(0.25);
const JUMP: Fx = fx(4.0);
const PATH_START: Vec2 = Vec2::new(fx(100.0), fx(100.0));

fn square(side: i32) -> Picture {
    Picture::filled(side, side, Color::WHITE)
}

asset!(PELLET: Image = square(4));
asset!(BLADE: Sheet = vec![square(8); 16]);
asset!(LEVEL: Map = Tiles::new(16).tile('#', square(16)).flags(WALL).map("..\n##"));

#[derive(Data, Default)]
struct Enemy {
    pos: Vec2,
    rect: Rect,
    life: i32,
}

#[cart]
impl Enemy {
    fn new(pos: Vec2) -> Enemy {
        Enemy { pos, rect: Rect::around(pos, xy(8, 8)), life: 3 }
    }

    fn is_laying(&self) -> bool {
        self.life == 1
    }
}

#[derive(Data, Default)]
struct Missile {
    flight: Flight,
    target: Id,
}

#[derive(Data)]
struct Shot {
    rect: Rect,
    vel: Vec2,
    damage: i32,
}

// listing: struct Curler

#[derive(Data, Default)]
struct World {
    dice: Rng,
    hero: Vec2,
    enemies: Roster<Enemy, 16>,
    eggs: SpawnQueue<Vec2, 8>,
    shots: Pool<Shot, 8>,
    bullets: Pool<Bullet, 64>,
    curlers: Pool<Curler, 8>,
}

#[cart]
impl World {
    fn breed(&mut self, missile: &mut Missile, here: Vec2) {
        // listing: is_laying
    }

    fn shoot(&mut self) {
        // listing: shots.strike
    }
}

#[cart]
fn roll(game: &mut World) {
    // listing: Rng::new
}

#[cart]
fn fire(me: &Enemy, world: &mut World) {
    // listing: Flight::aimed
}

#[cart]
fn walk(hero: &mut Mover, lift: &mut Platform, map: Map, phase: Angle) {
    let platforms = Pool::<Platform, 4>::default();
    // listing: TileGrid
}

#[cart(main, id = "manual")]
async fn run(world: &mut World) {
    let (field, body) = (Rect::new(0, 0, 320, 224), Rect::new(0, 0, 8, 8));
    roll(world);
    fire(&Enemy::new(xy(80, 80)), world);
    world.breed(&mut Missile::default(), xy(0, 0));
    world.shoot();
    world.curlers.push(Curler { flight: Flight::new(xy(80, 80), Angle::UP, 1), turn: Angle::UP });
    world.curlers.update(field, Circle::new(world.hero, 2), Style::SCREEN);
    walk(&mut Mover::new(body), &mut Platform::solid(body), LEVEL, Angle::UP);
    frame().await;
}
