//! Routines that work on a pool, each in the states that cost it most: in one round every shot
//! misses, and in the other each hits as late as it can.

use vblank_kit::prelude::*;

use super::{ANY, CLOSE, Probe, TIGHT};

asset!(PELLET: Image = Typeface::small().lettering("o"));

const FIELD: Rect = Rect::new(-8, -8, 232, 240);
const GAP: Angle = Angle::degrees(4.0);

#[derive(Data, Clone, Copy, Default)]
struct Enemy {
    hitbox: Circle,
    life: i32,
}

#[derive(Data, Default)]
pub struct Crowds {
    hitting: bool,
    hits: u32,
    hero: Circle,
    shot: Flight,
    gun: Emitter,
    bullets: Pool<Bullet, 2048>,
    fewer: Pool<Bullet, 1000>,
    shots: Pool<Bullet, 64>,
    fired: Pool<Bullet, 64>,
    splitters: Pool<Flight, 256>,
    enemies: Pool<Enemy, 32>,
    huddle: Pool<Enemy, 32>,
    roster: Roster<Enemy, 32>,
    target: Id,
    queue: SpawnQueue<Flight, 32>,
    sparks: Particles<u8, 256>,
}

#[cart(main, id = "crowds", frame_proof = "waived")]
async fn run(crowds: &mut Crowds) {
    loop {
        run_probes(crowds);
        crowds.hitting = true;
        frame().await;
    }
}

#[cart]
fn fill<T: Data + Copy, const N: usize>(pool: &mut Pool<T, N>, count: usize, item: T) {
    pool.clear();
    for _ in 0..count {
        pool.push(item);
    }
}

#[cart]
impl Crowds {
    fn before_probe(&mut self) {
        let (here, away) = (xy(100, 100), xy(10, 100));
        self.shot = Flight::new(here, Angle::DOWN, 1);
        self.gun = Emitter::spiral(self.shot, 3, GAP).shots(9);
        let bullet = Bullet::new(self.shot, PELLET, 2);
        let missed = Enemy {
            hitbox: Circle::new(away, 8),
            life: 9,
        };
        let struck = Enemy {
            hitbox: Circle::new(here, 8),
            life: 9,
        };
        let last = if self.hitting { struck } else { missed };
        self.hero = last.hitbox;
        fill(&mut self.bullets, 2048, bullet);
        fill(&mut self.fewer, 1000, bullet);
        fill(&mut self.shots, 64, bullet);
        fill(&mut self.splitters, 256, self.shot);
        fill(&mut self.huddle, 32, last);
        fill(&mut self.enemies, 31, missed);
        self.enemies.push(last);
        self.fired.clear();
        self.roster.clear();
        self.sparks.clear();
        for _ in 0..32 {
            self.target = self.roster.push(missed).unwrap_or(Id::NONE);
            self.queue.push(self.shot);
        }
        self.sparks.emit(
            here,
            Burst {
                count: 248,
                ..Burst::SPARKS
            },
            0,
        );
    }

    fn after_probe(&mut self) {
        self.hits = 0;
    }

    fn fire(&mut self, shot: Flight) {
        self.fired.push(Bullet::new(shot, PELLET, 2));
    }
}

#[cart]
#[inline(always)]
fn touches(shot: &Bullet, enemy: &Enemy) -> bool {
    shot.hitbox().hits(enemy.hitbox)
}

probes! { Crowds:
    bullets_update, "2,048 `Bullet`s: `update`", CLOSE,
        |it| it.hits = it.bullets.update(FIELD, it.hero, Style::SCREEN);
    fewer_update, "1,000 `Bullet`s: `update`", CLOSE,
        |it| it.hits = it.fewer.update(FIELD, it.hero, Style::SCREEN);
    bullets_advance, "2,048 `Bullet`s: `advance`", TIGHT, |it| it.bullets.advance(FIELD);
    bullets_absorb, "2,048 `Bullet`s: `absorb` a circle", CLOSE,
        |it| it.hits = it.bullets.absorb(it.hero);
    bullets_cancel, "2,048 `Bullet`s: `cancel` in a circle", CLOSE,
        |it| it.bullets.cancel(it.hero, |_| it.hits += 1);
    bullets_draw, "2,048 `Bullet`s: `draw`", TIGHT, |it| it.bullets.draw(Style::SCREEN);
    shots_strike, "`strike`, 64 circles against 32", CLOSE, |it| it.shots.strike(
        it.enemies.as_mut_slice(), touches, |_, enemy| enemy.life -= 1);
    shots_pierce, "`pierce`, 64 circles against 32", CLOSE, |it| it.shots.pierce(
        it.huddle.as_mut_slice(), touches, |_, enemy| enemy.life -= 1);
    fire_one, "`Bullet::new` and `push`", CLOSE, |it| it.fire(it.shot);
    fire_ring, "a `ring` of 32 `Bullet`s", CLOSE, |it| it.shot.ring(32, |shot| it.fire(shot));
    fire_spread, "a `spread` of 5", CLOSE, |it| it.shot.spread(5, GAP, |shot| it.fire(shot));
    fire_line, "a `line` of 5", CLOSE, |it| it.shot.line(5, 1, |shot| it.fire(shot));
    fire_row, "a `row` of 5", CLOSE, |it| it.shot.row(5, 8, |shot| it.fire(shot));
    fire_spiral, "`Emitter::update`, stream or spiral", CLOSE,
        |it| it.gun.update(|shot| it.fired.push(Bullet::new(shot, PELLET, 2)));
    split_rings, "`split::<8>` of 256 `Flight`s, into rings of 6", CLOSE,
        |it| it.splitters.split::<8>(|shot| shot.speed > 0, |shot, _| {
            shot.ring(6, |piece| it.fired.push(Bullet::new(piece, PELLET, 2)))
        });
    queue_release, "`release` 8 `Bullet`s from a queue of 32", ANY,
        |it| it.queue.release(8, |shot| it.fired.push(Bullet::new(shot, PELLET, 2)));
    roster_get, "`Roster::get`, among 32", ANY,
        |it| it.hits = it.roster.get(it.target).is_some() as u32;
    sparks_emit, "`Particles::emit`, a burst of 8", ANY,
        |it| it.sparks.emit(it.shot.pos, Burst::SPARKS, 0);
    sparks_update, "`Particles::update`, 256", ANY, |it| it.sparks.update();
}
