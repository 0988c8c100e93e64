use vblank_kit::prelude::*;
use vblank_kit::shooter::*;

const NIGHT: Ramp = Ramp::new(&[0x0a0818, 0x141030, 0x221848, 0x34205c]);
const PINK: Ramp = Ramp::new(&[0x701848, 0xc03078, 0xff60a0, 0xffb0d0, 0xffffff]);
const BLUE: Ramp = Ramp::new(&[0x183070, 0x2860c0, 0x50a8ff, 0xb0e0ff, 0xffffff]);
const GOLD: Ramp = Ramp::new(&[0x705010, 0xc08820, 0xffc840, 0xffe8a0, 0xffffff]);
const PALETTE: Palette = Palette::new(&[NIGHT, PINK, BLUE, GOLD]);
const SKY: [Color; 224] = NIGHT.bands();

fn glowing(side: i32, shape: Shape, ramp: Ramp) -> Figure {
    let mut figure = Figure::new(side, side);
    figure.part(shape.moved(side / 2, side / 2), Paint::glow(ramp));
    figure
}

asset!(ORB_ART: Image = glowing(10, Shape::ellipse((0, 0), 4, 4), PINK));
asset!(RICE_ART: Image = glowing(12, Shape::ellipse((0, 0), 5, 2.5), BLUE));
asset!(KNIFE_ART: Image = glowing(18, Shape::path("M8 0 L-5 3 L-8 0 L-5 -3 Z"), GOLD));
asset!(GEM: Image = glowing(8, Shape::star((0, 0), 4, 1.5, 3.5), GOLD));
asset!(DART: Image = glowing(12, Shape::ellipse((0, 0), 1.5, 6), BLUE));
asset!(SHIP: Image = glowing(18, Shape::path("M0 -9 L7 7 L0 3 L-7 7 Z"), BLUE));
asset!(BOSS: Image = glowing(44, Shape::star((0, 0), 8, 13, 21), PINK));
asset!(GUARD: Image = glowing(16, Shape::star((0, 0), 5, 4.5, 8), GOLD));

const FIELD: Rect = Rect::new(0, 0, 320, 224);
const LIFE: i32 = 1500;

// What the bullets look like, and then the courses that they fly.
const ORB: Leg = Leg::round(ORB_ART, fx(2.5));
const RICE: Leg = Leg::long(RICE_ART, fx(1.5), fx(8.0));
const KNIFE: Leg = Leg::long(KNIFE_ART, fx(1.5), fx(13.0));

const PETAL: &[Leg] = &[
    RICE.flashing().lasting(6),
    RICE.curving(Angle::degrees(0.8))
        .accelerating(fx(0.7), fx(0.02))
        .lasting(100),
    RICE,
];
const POUNCE: &[Leg] = &[
    KNIFE
        .accelerating(Fx::ZERO, fx(0.05))
        .lasting(70)
        .then_aim(),
    KNIFE.lasting(20),
    KNIFE.accelerating(fx(5.0), fx(0.1)),
];
const FIREWORK: &[Leg] = &[
    ORB.flashing().lasting(8),
    ORB.until_bounce()
        .then_speed(fx(0.9))
        .then_spread(9, Angle::degrees(14.0)),
    ORB,
];
const SEEKER: &[Leg] = &[KNIFE.homing(Angle::degrees(1.5)).lasting(80), KNIFE];

static PATROL: Spline<128> = Spline::through(&[
    xy(160, 56),
    xy(230, 36),
    xy(250, 70),
    xy(160, 48),
    xy(70, 70),
    xy(90, 36),
    xy(160, 56),
]);

/// All that the boss's script can see and change.
#[derive(Data, Default)]
struct World {
    ship: Vec2,
    bullets: Barrage<2000>,
    lasers: Pool<Laser, 6>,
    snakes: Pool<CurvingLaser<14>, 6>,
}

#[derive(Data, Default)]
struct Boss {
    pos: Vec2,
    life: i32,
}

#[derive(Data, Default)]
struct Game {
    world: World,
    boss: Boss,
    brain: Script<Boss, World>,
    /// The boss's hit box, and then those of the guards that circle her.
    targets: [Rect; 7],
    shots: Pool<Motion, 64>,
    gems: Pool<Pickup<u32>, 512>,
    /// While it runs, the ship is safe, and a wave from it cancels bullets.
    shield: Timer,
    clock: i32,
    #[watch]
    score: u32,
    #[watch]
    misses: u32,
}

#[cart]
async fn flower(boss: &mut Boss, world: &mut World) {
    let mut shot = Flight::new(boss.pos, Angle::DOWN, 2);
    for _ in 0..30 {
        shot.ring(36, |petal| world.bullets.fire(petal.ahead(14), PETAL));
        shot.angle += Angle::degrees(3.5);
        wait(8).await;
    }
    shot.with_speed(3)
        .ring(24, |knife| world.bullets.fire(knife, POUNCE));
    wait(150).await;
}

#[cart]
async fn searchlights(boss: &mut Boss, world: &mut World) {
    Flight::aimed(boss.pos, world.ship, 0).ring(6, |ray| {
        let laser = Laser::new(ray.pos, ray.angle, 400, 4).timed(50, 120);
        world.lasers.push(laser.sweeping(Angle::degrees(0.25)))
    });
    for _ in 0..5 {
        let shell = Flight::new(boss.pos, Angle::UP, 2);
        shell.spread(4, Angle::degrees(55.0), |shell| {
            world.bullets.fire(shell, FIREWORK)
        });
        wait(40).await;
    }
}

#[cart]
async fn serpents(boss: &mut Boss, world: &mut World) {
    for turn in [Angle::degrees(0.7), Angle::degrees(-0.7)] {
        Flight::aimed(boss.pos, world.ship, fx(2.5)).ring(6, |head| {
            world
                .snakes
                .push(CurvingLaser::new(head, turn, 2).warning(40))
        });
        wait(110).await;
        let shot = Flight::new(boss.pos, Angle::UP, fx(1.8));
        shot.ring(10, |knife| world.bullets.fire(knife, SEEKER));
        wait(150).await;
    }
}

#[cart]
async fn attack(boss: &mut Boss, world: &mut World) {
    loop {
        flower(boss, world).await;
        searchlights(boss, world).await;
        serpents(boss, world).await;
        follow_spline(&mut boss.pos, &PATROL, 3).await;
    }
}

#[cart]
impl Game {
    fn fly(&mut self) {
        let speed = if pad(0).held(Button::B) { 1 } else { 2 };
        let mut ship = FIELD
            .grown(-8)
            .clamp(self.world.ship + pad(0).direction() * speed);
        // The boss is solid.
        ship += Circle::new(ship, 8)
            .push_out(self.targets[0])
            .unwrap_or(Vec2::ZERO);
        self.world.ship = ship;
        if pad(0).held(Button::A) && self.clock % 3 == 0 {
            let shot = Flight::new(ship, Angle::UP, 14);
            shot.spread(3, Angle::degrees(4.0), |shot| {
                self.shots.push(shot.motion())
            });
        }
    }

    fn shoot(&mut self) {
        self.targets[0] = Rect::around(self.boss.pos, xy(32, 32));
        for index in 1..7 {
            let angle = Angle::turns(index, 6) + Angle::degrees(1.0) * self.clock;
            let pos = self.boss.pos + Vec2::polar(angle, 36);
            self.targets[index as usize] = Rect::around(pos, xy(12, 12));
        }
        let grid = TargetGrid::new(FIELD, &self.targets, |target| *target);
        self.shots.sweep(
            &grid,
            |shot| Rect::around(shot.pos, xy(2, 8)).swept(shot.vel),
            |shot, target| {
                // A guard stops a shot, however fast that flies.
                self.boss.life -= (target == Some(0)) as i32;
                shot.advance();
                target.is_none() && FIELD.contains(shot.pos)
            },
        );
    }

    /// Moves and draws all that can hurt the ship.
    fn threaten(&mut self) {
        let world = &mut self.world;
        let ship = Quarry::new(Circle::new(world.ship, fx(1.5)), 10);
        let ship = ship.shielded(self.shield.is_running());
        let mut touches = world.bullets.update(FIELD, ship, Style::SCREEN.priority(3));
        world.lasers.retain(|laser| {
            touches += laser.update(ship);
            laser.draw(Style::SCREEN.priority(1).additive(), const { BLUE.at(1) });
            !laser.is_done()
        });
        world.snakes.retain(|snake| {
            touches += snake.update(ship);
            snake.draw(Style::SCREEN.priority(1), const { PINK.at(1) });
            !snake.has_left(FIELD)
        });
        self.score += touches.grazes * 10;
        if touches.hits > 0 {
            self.misses += 1;
            self.shield.start(60);
        }
    }

    /// Turns bullets into gems: those that the shield's wave has reached, or all once she is beaten.
    fn collect(&mut self) {
        let ship = self.world.ship;
        let wave = if self.boss.life > 0 {
            (60 - self.shield.left() as i32) * 2
        } else {
            500
        };
        if self.shield.is_running() || self.boss.life <= 0 {
            self.world.bullets.cancel(|bullet| {
                bullet.pos.near(ship, wave) && self.gems.push(Pickup::attracted(bullet.pos, 5))
            });
        }
        self.shield.tick();
        self.gems.gather(FIELD, Some(ship), Magnet::GENTLE, |gem| {
            self.score += gem.kind
        });
    }

    fn show(&self) {
        let (behind, actors) = (Style::SCREEN.translucent(), Style::SCREEN.priority(2));
        self.gems.draw_pickups(behind, |_| GEM);
        for shot in &self.shots {
            behind.draw(DART, shot.pos);
        }
        if self.boss.life > 0 {
            actors
                .rotate(Angle::degrees(-0.5) * self.clock)
                .draw(BOSS, self.boss.pos);
            for guard in &self.targets[1..] {
                actors.draw(GUARD, guard.center());
            }
            let bar = Rect::new(4, 4, 312 * self.boss.life / LIFE, 2);
            Style::SCREEN.priority(7).rect(bar, const { PINK.at(2) });
        } else {
            text!(Pen::at(160, 90).centered(), "STAGE CLEAR");
        }
        actors
            .flash_if(self.shield.left() % 8 >= 4)
            .draw(SHIP, self.world.ship);
        text!(4, 212, "SCORE {:06}  MISSES {}", self.score, self.misses);
    }
}

#[cart(main, id = "boss-stage", palette = PALETTE)]
#[budget(700_000)]
async fn run(game: &mut Game) {
    set_backdrop_lines(&SKY);
    game.world.ship = xy(160, 190);
    game.boss = Boss {
        pos: PATROL.at(0),
        life: LIFE,
    };
    game.brain = Script::new(attack);
    loop {
        game.clock += 1;
        game.fly();
        if game.boss.life > 0 {
            game.brain.resume(&mut game.boss, &mut game.world);
            game.shoot();
        } else {
            game.shots.clear();
            game.targets[0] = Rect::default();
        }
        game.threaten();
        game.collect();
        game.show();
        frame().await;
    }
}

#[test]
fn dump() {
    std::fs::write("/tmp/vb/kit-boss.rom", crate::routines::build(cartridge())).unwrap();
}
