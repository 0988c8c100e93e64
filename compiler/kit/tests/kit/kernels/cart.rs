//! Five game kernels, as an author would write them. kernels.c has the same in C.

use vblank_kit::prelude::*;

const BULLETS: usize = 512;
const BODIES: usize = 64;
const KEYS: usize = 96;
const ACTORS: usize = 128;
const COLUMNS: usize = 64;
const ROWS: usize = 32;
const SOLID: u8 = 200;

#[derive(Data, Clone, Copy, Default)]
struct Body {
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

#[derive(Data, Clone, Copy, Default)]
struct Enemy {
    x: i32,
    y: i32,
    radius: i32,
    life: i32,
}

#[derive(Data, Clone, Copy, Default)]
enum Mode {
    #[default]
    Idle,
    Walk,
    Chase,
    Attack,
    Flee,
    Dead,
}

#[derive(Data, Clone, Copy, Default)]
struct Actor {
    mode: Mode,
    timer: u8,
    life: i16,
    x: i32,
}

#[derive(Data)]
struct World {
    bullets: Pool<Body, BULLETS>,
    sprites: [Mark; BULLETS],
    shots: [Body; 48],
    enemies: [Enemy; 32],
    bodies: [Body; BODIES],
    tiles: [[u8; COLUMNS]; ROWS],
    keys: [i32; KEYS],
    actors: [Actor; ACTORS],
    dice: u32,
}

impl Default for World {
    fn default() -> Self {
        Self {
            bullets: Pool::default(),
            sprites: [Mark::default(); _],
            shots: [Body::default(); _],
            enemies: [Enemy::default(); _],
            bodies: [Body::default(); _],
            tiles: [[0; _]; _],
            keys: [0; _],
            actors: [Actor::default(); _],
            dice: 1,
        }
    }
}

#[cart]
#[inline(never)]
fn bullets(world: &mut World, hero_x: i32, hero_y: i32) -> u32 {
    let (mut hits, mut drawn) = (0, 0);
    let sprites = &mut world.sprites;
    world.bullets.retain(|bullet| {
        bullet.x += bullet.dx;
        bullet.y += bullet.dy;
        let (x, y) = (bullet.x >> 8, bullet.y >> 8);
        if !(0..320).contains(&x) || !(0..224).contains(&y) {
            return false;
        }
        let (across, down) = (x - hero_x, y - hero_y);
        if across * across + down * down < 400 {
            hits += 1;
            return false;
        }
        sprites[drawn] = Mark {
            x: x as i16,
            y: y as i16,
            image: 7,
        };
        drawn += 1;
        true
    });
    hits
}

#[cart]
#[inline(never)]
fn shots(world: &mut World) -> u32 {
    let mut kills = 0;
    for shot in &mut world.shots {
        let (x, y) = (shot.x >> 8, shot.y >> 8);
        for enemy in &mut world.enemies {
            if enemy.life <= 0 {
                continue;
            }
            let (across, down) = (enemy.x - x, enemy.y - y);
            if across * across + down * down < enemy.radius * enemy.radius {
                enemy.life -= 1;
                if enemy.life == 0 {
                    kills += 1;
                }
                shot.dy = 0;
                break;
            }
        }
    }
    kills
}

#[cart]
fn blocked(map: &[[u8; COLUMNS]; ROWS], x: i32, y: i32) -> bool {
    let (left, right) = (x >> 11, (x + 3000) >> 11);
    let (top, bottom) = (y >> 11, (y + 3500) >> 11);
    if left < 0 || right >= COLUMNS as i32 || top < 0 || bottom >= ROWS as i32 {
        return true;
    }
    #[bound(3)]
    for row in top..=bottom {
        #[bound(3)]
        for column in left..=right {
            if map[row as usize][column as usize] >= SOLID {
                return true;
            }
        }
    }
    false
}

#[cart]
#[inline(never)]
fn tiles(world: &mut World) -> u32 {
    let mut landed = 0;
    for body in &mut world.bodies {
        if blocked(&world.tiles, body.x + body.dx, body.y) {
            body.dx = -body.dx;
        } else {
            body.x += body.dx;
        }
        body.dy = (body.dy + 40).min(900);
        if blocked(&world.tiles, body.x, body.y + body.dy) {
            body.dy = 0;
            landed += 1;
        } else {
            body.y += body.dy;
        }
    }
    landed
}

#[cart]
#[inline(never)]
fn sort(keys: &mut [i32; KEYS]) {
    for next in 1..KEYS {
        let key = keys[next];
        let mut hole = next;
        #[bound(KEYS)]
        while hole > 0 && keys[hole - 1] > key {
            keys[hole] = keys[hole - 1];
            hole -= 1;
        }
        keys[hole] = key;
    }
}

#[cart]
#[inline(never)]
fn machine(actors: &mut [Actor; ACTORS], hero_x: i32) -> u32 {
    let mut blows = 0;
    for actor in actors {
        let gap = hero_x - actor.x;
        let distance = gap.abs();
        match actor.mode {
            Mode::Idle => {
                actor.timer += 1;
                if actor.timer >= 3 {
                    actor.mode = Mode::Walk;
                }
            }
            Mode::Walk => {
                actor.x += if actor.timer & 1 != 0 { 1 } else { -1 };
                if distance < 100 {
                    actor.mode = Mode::Chase;
                }
            }
            Mode::Chase => {
                actor.x += gap / 4;
                if distance < 20 {
                    actor.mode = Mode::Attack;
                    actor.timer = 2;
                }
            }
            Mode::Attack => {
                actor.timer -= 1;
                if actor.timer == 0 {
                    blows += 1;
                    actor.life -= 30;
                    actor.mode = if actor.life < 40 {
                        Mode::Flee
                    } else {
                        Mode::Chase
                    };
                }
            }
            Mode::Flee => {
                actor.x -= if gap < 0 { -9 } else { 9 };
                if distance > 60 {
                    actor.mode = if actor.life <= 0 {
                        Mode::Dead
                    } else {
                        Mode::Idle
                    };
                }
            }
            Mode::Dead => {}
        }
    }
    blows
}

#[cart]
fn roll(dice: &mut u32, sides: u32) -> i32 {
    *dice = dice.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
    ((*dice >> 8) % sides) as i32
}

#[cart]
fn scattered(dice: &mut u32) -> Body {
    Body {
        x: roll(dice, 320 << 8),
        y: roll(dice, 224 << 8),
        dx: roll(dice, 1024) - 512,
        dy: roll(dice, 1024) - 512,
    }
}

#[cart]
fn populate(world: &mut World) {
    let dice = &mut world.dice;
    for _ in 0..BULLETS {
        world.bullets.push(scattered(dice));
    }
    for body in &mut world.bodies {
        *body = scattered(dice);
    }
    for enemy in &mut world.enemies {
        *enemy = Enemy {
            x: roll(dice, 320),
            y: roll(dice, 224),
            radius: 4 + roll(dice, 12),
            life: 1 + roll(dice, 20),
        };
    }
    for row in &mut world.tiles {
        for tile in row {
            *tile = roll(dice, 212) as u8;
        }
    }
    for actor in &mut world.actors {
        actor.life = roll(dice, 100) as i16;
        actor.x = roll(dice, 320);
    }
}

#[cart]
fn step(world: &mut World) {
    for shot in &mut world.shots {
        *shot = scattered(&mut world.dice);
    }
    for key in &mut world.keys {
        *key = roll(&mut world.dice, 1000);
    }
    log!("{}", bullets(world, 160, 100));
    log!("{}", shots(world));
    log!("{}", tiles(world));
    sort(&mut world.keys);
    log!("{}", machine(&mut world.actors, 160));
    let mut sum = world.bullets.len() as u32;
    for index in 0..BODIES {
        let moved = world.bullets[index].x + world.sprites[index].y as i32 + world.bodies[index].y;
        sum = sum
            .wrapping_mul(31)
            .wrapping_add((moved + world.keys[index] + world.actors[index].x) as u32);
    }
    log!("{}", sum);
}

#[cart(main, id = "kernels")]
async fn run(world: &mut World) {
    populate(world);
    loop {
        step(world);
        frame().await;
    }
}
