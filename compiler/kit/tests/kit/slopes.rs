//! A mover on hills, against the height of the ground worked out in floats.

use fastrand::Rng;
use vblank_kit::Slope;
use vblank_kit::prelude::*;

const GRID: TileGrid = TileGrid::new(16, xy(24, 32), 8);
const COLUMNS: i32 = 60;

/// The height of the ground at each edge between columns. It is level beyond them.
struct Hills(Vec<i32>);

impl Hills {
    fn new(dice: &mut Rng) -> Hills {
        let mut heights = vec![0];
        while heights.len() <= COLUMNS as usize {
            let (rise, tiles) = dice.choice([(0, 1), (16, 1), (8, 2), (4, 4)]).unwrap();
            let rise = if dice.bool() { rise } else { -rise };
            (0..tiles).for_each(|_| heights.push(heights.last().unwrap() + rise));
        }
        Hills(heights)
    }

    fn mirrored(&self) -> Hills {
        Hills(self.0.iter().rev().copied().collect())
    }

    fn edge(&self, index: i32) -> i32 {
        self.0[index.clamp(0, self.0.len() as i32 - 1) as usize]
    }

    /// The heights of the ground above a tile's bottom.
    fn above(&self, column: i32, row: i32) -> [i32; 2] {
        [column, column + 1].map(|edge| self.edge(edge) + (row + 1) * 16)
    }

    fn advance(&self, mover: &mut Mover, is_solid_too: impl Fn(i32, i32) -> bool) {
        self.advance_among(mover, &[], is_solid_too);
    }

    fn advance_among(
        &self,
        mover: &mut Mover,
        platforms: &[Platform],
        is_solid_too: impl Fn(i32, i32) -> bool,
    ) {
        let terrain = |column, row| match self.above(column, row) {
            [left, right] if left.min(right) >= 16 => Terrain::Solid,
            _ if is_solid_too(column, row) => Terrain::Solid,
            _ => Terrain::Open,
        };
        let slope = |column, row| match self.above(column, row) {
            [left @ 0..=16, right @ 0..=16] if left != right => Some(Slope::new(left, right)),
            _ => None,
        };
        mover.vel.y += fx(0.25);
        mover.advance_on_slopes(GRID, platforms, terrain, slope);
    }

    /// How far a box is above the highest ground under it.
    fn clearance(&self, rect: Rect) -> f64 {
        let [left, right] = [rect.left(), rect.right()].map(|x| x.to_f64() / 16.0);
        let height = |x: f64| {
            let [before, after] = [0, 1].map(|more| f64::from(self.edge(x.floor() as i32 + more)));
            before + (after - before) * (x - x.floor())
        };
        let corners = (left.ceil() as i32..=right.floor() as i32).map(f64::from);
        let highest = corners
            .chain([left, right])
            .map(height)
            .fold(f64::MIN, f64::max);
        -highest - rect.bottom().to_f64()
    }

    fn standing(&self, x: i32, width: i32) -> Mover {
        let mut mover = Mover::new(Rect::new(x, -1100, width, 20));
        (0..400).for_each(|_| self.advance(&mut mover, |_, _| false));
        mover
    }
}

#[test]
fn a_runner_keeps_to_the_ground_and_its_speed_and_a_mirror_changes_nothing() {
    for seed in 0..300 {
        let dice = &mut Rng::with_seed(seed);
        let (hills, width) = (Hills::new(dice), dice.i32(1..=24));
        let (mirror, end) = (hills.mirrored(), (hills.0.len() as i32 - 1) * 16);
        let (mut runner, mut twin) = (
            hills.standing(480, width),
            mirror.standing(end - 480 - width, width),
        );
        for _ in 0..12 {
            let speed = Fx::from_bits(dice.i32(-7 << 16..=7 << 16));
            for _ in 0..20 {
                let before = runner.rect.left();
                (runner.vel.x, twin.vel.x) = (speed, -speed);
                hills.advance(&mut runner, |_, _| false);
                mirror.advance(&mut twin, |_, _| false);
                assert!(runner.contacts.ground, "seed {seed}: {runner:?}");
                assert_eq!(runner.rect.left() - before, speed, "seed {seed}");
                assert!(hills.clearance(runner.rect).abs() < 0.001, "seed {seed}");
                assert_eq!(
                    twin.rect.pos,
                    vec2(-runner.rect.right() + end, runner.rect.top())
                );
            }
        }
    }
}

#[test]
fn a_jumper_never_sinks_into_a_hill_and_always_lands() {
    for seed in 0..300 {
        let dice = &mut Rng::with_seed(seed);
        let hills = Hills::new(dice);
        let (mut jumper, mut jumps) = (hills.standing(480, dice.i32(1..=24)), 0);
        for frame in 0..600 {
            if frame % 25 == 0 {
                jumper.vel.x = Fx::from_bits(dice.i32(-7 << 16..=7 << 16));
            }
            if jumper.contacts.ground && dice.u8(..8) == 0 {
                (jumper.vel.y, jumps) = (Fx::from_bits(-dice.i32(1 << 15..7 << 16)), jumps + 1);
            }
            hills.advance(&mut jumper, |_, _| false);
            let clearance = hills.clearance(jumper.rect);
            assert!(clearance > -0.001, "seed {seed}, frame {frame}: {jumper:?}");
            assert!(!jumper.contacts.ground || clearance < 0.001, "seed {seed}");
        }
        assert!(jumps > 3, "seed {seed}");
    }
}

#[test]
fn a_ceiling_stops_a_climb_and_a_cliff_is_fallen_from() {
    let hills = Hills(vec![0, 0, 16, 32, 48, 48]);
    let mut climber = hills.standing(0, 10);
    for _ in 0..100 {
        climber.vel.x = Fx::int(1);
        hills.advance(&mut climber, |_, row| row == -4);
    }
    assert!(climber.contacts.right && climber.contacts.ground);
    assert_eq!(
        (climber.rect.top(), climber.rect.right()),
        (Fx::int(-48), Fx::int(44))
    );

    let mut walker = Mover::new(Rect::new(4, -32, 8, 16));
    let terrain = |_, row| {
        if row >= 3 {
            Terrain::Solid
        } else {
            Terrain::Open
        }
    };
    let slope = |column, row| ((column, row) == (0, -1)).then_some(Slope::new(16, 0));
    let mut frames_in_the_air = 0;
    for frame in 0..80 {
        walker.vel += vec2(i32::from(frame == 20), fx(0.25));
        walker.advance_on_slopes(GRID, &[], terrain, slope);
        frames_in_the_air += i32::from(frame >= 20 && !walker.contacts.ground);
    }
    // 48 pixels and a little more, from rest.
    assert_eq!((frames_in_the_air, walker.rect.bottom()), (19, Fx::int(48)));
}

#[test]
fn a_platform_neither_pushes_nor_carries_a_box_into_a_hill() {
    let hills = Hills(vec![0, 0, 0, 0, 16, 32, 32]);
    for (speed, is_lift) in [(1, false), (3, false), (2, true), (5, true)] {
        let (mut rider, mut platform) = (
            hills.standing(10, 8),
            Platform::solid(Rect::new(-22, -80, 30, 80)),
        );
        if is_lift {
            (rider.rect.pos.y, platform) =
                (Fx::int(-28), Platform::one_way(Rect::new(0, -8, 30, 4)));
        }
        for _ in 0..90 / speed {
            platform.move_to(platform.rect.pos + xy(speed, 0));
            hills.advance_among(&mut rider, &[platform], |_, _| false);
            assert!(
                hills.clearance(rider.rect) > -0.001 && !rider.contacts.crushed,
                "{rider:?}"
            );
        }
        assert!(rider.rect.right() > 50, "{rider:?}");
    }
}
