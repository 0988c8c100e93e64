//! Boxes among tiles and platforms.

use vblank_kit::prelude::*;

const GRID: TileGrid = TileGrid::new(8, xy(20, 28), 24);

/// Ground below y = 80, and a ceiling above y = 0.
fn room(_: i32, row: i32) -> Terrain {
    if (0..10).contains(&row) {
        Terrain::Open
    } else {
        Terrain::Solid
    }
}

fn fall(mover: &mut Mover, platforms: &[Platform]) {
    mover.vel.y += fx(0.25);
    mover.advance(GRID, platforms, room);
}

/// Creeps along an axis a quarter pixel at a time, asking every obstacle at each step. Gives
/// whether it ended against one.
fn creep(rect: &mut Rect, way: Vec2, distance: Fx, obstacles: &[Platform], lands: bool) -> bool {
    let step = way * fx(0.25) * if distance < 0 { -1 } else { 1 };
    let is_stopped = |rect: Rect| {
        let counts = |it: &&Platform| !it.one_way || (lands && step.y > 0);
        let mut in_the_way = obstacles.iter().filter(counts);
        in_the_way.any(|it| rect.moved(step).hits(it.rect) && !rect.hits(it.rect))
    };
    for _ in 0..(distance.abs() * 4).floor() {
        if !is_stopped(*rect) {
            *rect = rect.moved(step);
        }
    }
    is_stopped(*rect)
}

#[test]
fn a_move_ends_where_creeping_does() {
    let mut dice = fastrand::Rng::with_seed(5);
    let mut met = [0; 4];
    for case in 0..1200 {
        // On a coarse lattice most moves end just touching something.
        let grain = [fx(0.25), fx(4.0)][case % 2];
        let mut pick =
            |least, most| grain * (Fx::int(dice.i32(least * 4..=most * 4)) / 4 / grain).floor();
        let mut random_box = || Rect {
            pos: vec2(pick(-24, 16), pick(-24, 16)),
            size: vec2(pick(0, 20).max(grain), pick(0, 28).max(grain)),
        };
        let mut mover = Mover::new(random_box());
        let platforms = [
            Platform::solid(random_box()),
            Platform::one_way(random_box()),
        ];
        mover.vel = vec2(pick(-24, 24), pick(-24, 24));
        mover.drop_through = case % 5 == 0;
        let tiles: Vec<_> = (0..12)
            .map(|n| (dice.i32(-6..6), dice.i32(-6..6), n % 3 == 0))
            .collect();
        let tiles_here = |column, row| tiles.iter().filter(move |t| (t.0, t.1) == (column, row));

        let as_platform = |&(column, row, one_way)| Platform {
            one_way,
            ..Platform::solid(GRID.tile_rect(column, row))
        };
        let obstacles: Vec<_> = tiles.iter().map(as_platform).chain(platforms).collect();
        let (before, mut expected) = (mover, mover.rect);
        let (vel, lands) = (before.vel, !before.drop_through);
        let wall = creep(&mut expected, Vec2::RIGHT, vel.x, &obstacles, lands);
        let floor = creep(&mut expected, Vec2::DOWN, vel.y, &obstacles, lands);
        let contacts = [
            wall && vel.x < 0,
            wall && vel.x > 0,
            floor && vel.y < 0,
            floor && vel.y >= 0,
        ];

        mover.advance(GRID, &platforms, |column, row| {
            match tiles_here(column, row).map(|tile| tile.2).min() {
                None => Terrain::Open,
                Some(false) => Terrain::Solid,
                Some(true) => Terrain::OneWay,
            }
        });
        let Contacts {
            left,
            right,
            ceiling,
            ground,
            crushed,
        } = mover.contacts;
        assert_eq!(
            (mover.rect, [left, right, ceiling, ground]),
            (expected, contacts),
            "{before:?}"
        );
        assert_eq!(
            mover.vel,
            vec2(vel.x * i32::from(!wall), vel.y * i32::from(!floor))
        );
        assert!(!crushed && !mover.drop_through);
        for (count, contact) in met.iter_mut().zip(contacts) {
            *count += u32::from(contact);
        }

        let under = GRID.any_under(before.rect, |column, row| {
            tiles_here(column, row).count() > 0
        });
        assert_eq!(
            under,
            obstacles[..12]
                .iter()
                .any(|tile| tile.rect.hits(before.rect))
        );
    }
    assert!(met.iter().all(|&count| count > 100), "{met:?}");
}

#[test]
fn a_rider_keeps_its_place_on_a_swinging_platform() {
    for make in [Platform::solid, Platform::one_way] {
        let mut plank = make(Rect::new(20, 50, 30, 2));
        let mut rider = Mover::new(Rect::new(25, 40, 8, 10));
        for frame in 0..200 {
            plank.move_to(xy(0, 50) + Vec2::polar(Angle::turns(frame, 25), 20));
            fall(&mut rider, &[plank]);
            assert_eq!(rider.rect.pos - plank.rect.pos, xy(5, -10), "frame {frame}");
            assert!(rider.stands_on(&plank) && !rider.contacts.crushed);
        }
        rider.vel.y = fx(-9.0);
        plank.move_to(plank.rect.pos);
        fall(&mut rider, &[plank]);
        assert!(!rider.contacts.ground);
    }
}

#[test]
fn a_fast_thin_lift_picks_up_what_falls_toward_it() {
    let mut lift = Platform::one_way(Rect::new(0, 60, 30, 1));
    let mut mover = Mover::new(Rect::new(5, 50, 2, 2));
    mover.vel.y = fx(20.0);
    lift.move_to(xy(0, 40));
    fall(&mut mover, &[lift]);
    assert_eq!(
        (mover.rect.bottom(), mover.contacts.ground),
        (fx(40.0), true)
    );
}

#[test]
fn a_solid_platform_pushes_and_crushes_and_a_one_way_one_does_not() {
    let mut mover = Mover::new(Rect::new(20, 70, 8, 10));
    let mut block = Platform::solid(Rect::new(0, 60, 16, 20));
    block.move_to(xy(10, 60));
    fall(&mut mover, &[block]);
    assert_eq!(
        (
            mover.rect.left(),
            mover.contacts.left,
            mover.contacts.crushed
        ),
        (fx(26.0), true, false)
    );

    let mut stamper = Platform::solid(Rect::new(20, 40, 16, 20));
    for (top, crushed) in [(50, false), (51, true)] {
        stamper.move_to(xy(20, top));
        fall(&mut mover, &[stamper]);
        assert_eq!(
            (mover.rect.bottom(), mover.contacts.crushed),
            (fx(80.0), crushed)
        );
    }

    for (make, crushed) in [Platform::solid, Platform::one_way]
        .into_iter()
        .zip([true, false])
    {
        let (mut lift, mut rider) = (
            make(Rect::new(0, 12, 16, 4)),
            Mover::new(Rect::new(0, 2, 8, 10)),
        );
        lift.move_to(xy(0, 7));
        fall(&mut rider, &[lift]);
        assert_eq!(
            (rider.rect.top(), rider.contacts.crushed),
            (Fx::ZERO, crushed)
        );
    }
}

#[test]
fn speed_is_held_to_the_top_speed() {
    let mut mover = Mover::new(Rect::new(0, 0, 8, 8));
    mover.vel = xy(-500, 500);
    mover.advance(GRID, &[], room);
    assert_eq!((mover.rect.pos, mover.vel), (xy(-24, 24), xy(-24, 24)));
}

#[test]
#[should_panic = "larger than its TileGrid allows"]
fn a_box_too_large_for_its_grid_faults() {
    fall(&mut Mover::new(Rect::new(0, 0, 21, 8)), &[]);
}

#[test]
#[should_panic = "faster than its TileGrid allows"]
fn a_push_too_fast_for_the_grid_faults() {
    let mut ram = Platform::solid(Rect::new(0, 0, 8, 8));
    ram.move_to(xy(40, 0));
    fall(&mut Mover::new(Rect::new(8, 0, 8, 8)), &[ram]);
}

#[test]
fn tiles_may_be_any_size() {
    let grid = TileGrid::new(24, xy(8, 8), 30);
    assert_eq!(grid.tile_at(xy(-24, 47)), (-1, 1));
    assert_eq!(grid.tile_at(xy(-25, 48)), (-2, 2));
    let cell = |column: i32, row: i32| match (column, row) {
        (-2..2, -2..2) => Terrain::Open,
        _ => Terrain::Solid,
    };
    for (way, corner) in [(1, 40), (-1, -48)] {
        let mut mover = Mover::new(Rect::new(0, 0, 8, 8));
        for _ in 0..3 {
            mover.vel = xy(29, 29) * way;
            mover.advance(grid, &[], cell);
        }
        assert_eq!(mover.rect.pos, xy(corner, corner));
    }
}

#[test]
fn a_rider_drops_through_a_lift_whichever_way_it_goes() {
    for speed in [-1.0, 0.0, 0.3, 1.0, 3.0].map(fx) {
        let mut lift = Platform::one_way(Rect::new(0, 100, 48, 8));
        let mut hero = Mover::new(Rect::new(8, 84, 12, 16));
        for step in 0..60 {
            lift.move_to(lift.rect.pos + vec2(0, speed));
            hero.vel.y += fx(0.25);
            hero.drop_through = step == 5;
            hero.advance(GRID, &[lift], |_, _| Terrain::Open);
            assert_eq!(hero.contacts.ground, step < 5, "{speed:?} at {step}");
        }
        assert!(hero.rect.top() > lift.rect.bottom());
    }
}

#[test]
fn a_rider_is_drawn_at_one_place_on_a_lift_at_any_speed() {
    // The last start hangs on by a sliver.
    for (start, top, speed) in [
        (24.0, 44, 0.75),
        (20.3, 44, 0.4),
        (30.5, 44, 1.3),
        (-3.7, 48, 0.1),
    ] {
        let mut lift = Platform::solid(Rect::new(0, 64, 40, 8));
        let mut body = Mover::new(Rect::new(0, top, 4, 16).moved(vec2(fx(start), 0)));
        let mut gaps = Vec::new();
        for age in 0..200 {
            let way = if age % 160 < 80 { 1 } else { -1 };
            lift.move_to(lift.rect.pos + vec2(fx(speed) * way, 0));
            fall(&mut body, &[lift]);
            if body.stands_on(&lift) {
                gaps.push(body.rect.left().floor() - lift.rect.left().floor());
            }
        }
        assert!(
            gaps.len() > 190 && gaps.iter().all(|gap| *gap == gaps[0]),
            "{gaps:?}"
        );
    }
}

#[test]
fn neither_the_order_of_platforms_nor_a_mirror_changes_a_move() {
    let mut dice = fastrand::Rng::with_seed(8);
    let flip = |v: Vec2| vec2(-v.x, v.y);
    let flip_rect = |rect: Rect| Rect {
        pos: vec2(-rect.right(), rect.top()),
        ..rect
    };
    let mut carried = 0;
    for _ in 0..3000 {
        let mut quarters = |most: i32| fx(0.25) * dice.i32(-most..=most);
        let mut mover = Mover::new(Rect::new(0, 40, 8, 10).moved(vec2(quarters(40), 0)));
        mover.vel = vec2(quarters(1) * 3, quarters(4) + 1);
        mover.drop_through = quarters(3) == 0;
        let platforms = [0; 3].map(|_| {
            let rect = Rect::new(0, 50, 12, 4).moved(vec2(quarters(60), quarters(1).max(0)));
            let mut platform = Platform::solid(rect);
            platform.one_way = quarters(1) == 0;
            platform.move_to(rect.pos + vec2(quarters(6), quarters(1)));
            platform
        });
        let moved = |mut mover: Mover, platforms: [Platform; 3]| {
            mover.advance(GRID, &platforms, room);
            mover
        };
        let ([a, b, c], after) = (platforms, moved(mover, platforms));
        assert_eq!(
            [moved(mover, [c, b, a]), moved(mover, [b, c, a])],
            [after; 2]
        );
        carried += u32::from(after.rect.left() != mover.rect.left() + mover.vel.x);

        (mover.rect, mover.vel) = (flip_rect(mover.rect), flip(mover.vel));
        let mirrored = moved(
            mover,
            platforms.map(|platform| Platform {
                rect: flip_rect(platform.rect),
                moved: flip(platform.moved),
                ..platform
            }),
        );
        assert_eq!(
            (flip_rect(mirrored.rect), flip(mirrored.vel)),
            (after.rect, after.vel)
        );
    }
    assert!(carried > 1000, "{carried}");
}
