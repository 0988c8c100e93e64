//! bullets.c in the DSL. A round is a frame, and its checksum is the game's one watch.

use vblank_kit::prelude::*;

const BULLETS: usize = 2048;
const STEPS: i32 = 10;
const WIDTH: i32 = 320 << 8;
const HEIGHT: i32 = 224 << 8;

#[derive(Data, Clone, Copy, Default)]
struct Shot {
    x: i32,
    y: i32,
    dx: i32,
    dy: i32,
}

#[derive(Data, Clone, Copy, Default)]
struct Mark {
    x: i16,
    y: i16,
    image: u32,
}

#[derive(Data)]
struct Game {
    #[watch]
    checksum: u32,
    pool: [Shot; BULLETS],
    sprites: [Mark; BULLETS],
}

impl Default for Game {
    fn default() -> Self {
        Self {
            checksum: 0,
            pool: [Shot::default(); _],
            sprites: [Mark::default(); _],
        }
    }
}

#[cart]
fn random_below(state: &mut u32, end: i32) -> i32 {
    *state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
    (*state >> 8) as i32 % end
}

#[cart]
fn wrapped(place: i32, size: i32) -> i32 {
    if place < 0 {
        place + size
    } else if place >= size {
        place - size
    } else {
        place
    }
}

#[cart]
#[inline(never)]
fn step(game: &mut Game, ship_x: i32, ship_y: i32, image: u32) -> u32 {
    let mut hits = 0;
    for (shot, sprite) in game.pool.iter_mut().zip(&mut game.sprites) {
        let x = wrapped(shot.x + shot.dx, WIDTH);
        let y = wrapped(shot.y + shot.dy, HEIGHT);
        shot.x = x;
        shot.y = y;
        let (x, y) = (x >> 8, y >> 8);
        let (across, down) = (x - ship_x, y - ship_y);
        if across * across + down * down < 64 {
            hits += 1;
        }
        let (x, y) = (x as i16, y as i16);
        *sprite = Mark { x, y, image };
    }
    hits
}

#[cart(main, id = "bullets")]
async fn run(game: &mut Game) {
    let mut state = 0;
    for shot in &mut game.pool {
        shot.x = random_below(&mut state, WIDTH);
        shot.y = random_below(&mut state, HEIGHT);
        shot.dx = random_below(&mut state, 1024) - 512;
        shot.dy = random_below(&mut state, 1024) - 512;
    }
    let mut rounds = 0_u32;
    loop {
        frame().await;
        rounds += 1;
        let mut hits = 0;
        for number in 0..STEPS {
            hits += step(game, 100 + number, (rounds % 200) as i32, rounds);
        }
        let sprite = game.sprites[rounds as usize % BULLETS];
        game.checksum = hits + sprite.x as u32 + sprite.y as u32 + sprite.image;
    }
}
