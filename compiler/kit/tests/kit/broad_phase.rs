//! The grid of targets, against testing every pair.

use vblank_kit::prelude::*;
use vblank_kit::shooter::TargetGrid;

use crate::symmetry::VIEWS;

/// The first target on a path, from every pair in turn, in plain fractions.
fn first_met(path: Swept, targets: &[Rect]) -> Option<usize> {
    let wide = |number: Fx| i64::from(number.to_bits());
    let (me, by) = (path.rect, path.by);
    let (left, right) = (wide(me.left()), wide(me.right()));
    let (top, bottom) = (wide(me.top()), wide(me.bottom()));
    let (run, rise) = (wide(by.x), wide(by.y));
    let mut first: Option<(usize, i64)> = None;
    for (index, it) in targets.iter().enumerate() {
        // Only to save time.
        let x = it.pos.x.to_bits() as i64;
        if x > right + run.abs() || x + (24 << 16) < left - run.abs() || !path.hits(*it) {
            continue;
        }
        let gap =
            |speed: i64, ahead: i64, behind: i64| [behind, 0, ahead][(speed.signum() + 1) as usize];
        let across = gap(run, wide(it.left()) - right, left - wide(it.right()));
        let down = gap(rise, wide(it.top()) - bottom, top - wide(it.bottom()));
        let time = (across * rise.abs().max(1))
            .max(down * run.abs().max(1))
            .max(0);
        if first.is_none_or(|(_, soonest)| time < soonest) {
            first = Some((index, time));
        }
    }
    first.map(|(index, _)| index)
}

/// What each shot meets, in one frame.
fn swept<const N: usize>(paths: &[Swept], targets: &[Rect]) -> Vec<Option<usize>> {
    let grid = TargetGrid::new(targets, |target| *target);
    let (mut shots, mut met) = (Pool::<Swept, N>::default(), Vec::new());
    for path in paths {
        shots.push(*path);
    }
    shots.sweep(
        &grid,
        |path| *path,
        |_, target| {
            met.push(target);
            false
        },
    );
    met
}

/// Scenes of every density, some on a coarse lattice where boxes touch and tie, some with no area, and
/// some that spill out of the field.
fn scene(seed: u64, shots: usize) -> (Vec<Swept>, Vec<Rect>) {
    let mut dice = fastrand::Rng::with_seed(seed);
    let grain = [1, 4 << 16][dice.usize(..2)];
    let spread = [10, 40, 110, 300][seed as usize % 4];
    let mut point = |least: i32, most: i32| {
        let mut part = || Fx::from_bits(dice.i32(least << 16..most << 16) / grain * grain);
        Vec2::new(part(), part())
    };
    let mut random_box = |largest: i32| Rect {
        pos: xy(160, 112) + point(-spread, spread),
        size: point(0, largest),
    };
    let targets = (0..48).map(|_| random_box(24)).collect();
    let boxes: Vec<_> = (0..shots).map(|_| random_box(8)).collect();
    let paths = boxes.into_iter().map(|rect| rect.swept(point(-12, 13)));
    (paths.collect(), targets)
}

fn every_pair(paths: &[Swept], targets: &[Rect]) -> Vec<Option<usize>> {
    paths.iter().map(|path| first_met(*path, targets)).collect()
}

fn check_scenes<const N: usize>(seeds: std::ops::Range<u64>) {
    for seed in seeds {
        let (paths, targets) = scene(seed, N);
        assert_eq!(
            swept::<N>(&paths, &targets),
            every_pair(&paths, &targets),
            "seed {seed}"
        );
    }
}

#[test]
fn shots_meet_what_testing_every_pair_finds() {
    check_scenes::<8>(0..600);
    check_scenes::<256>(0..40);
}

#[test]
#[ignore = "slow; 10,000 scenes of 256 shots"]
fn shots_meet_what_testing_every_pair_finds_in_ten_thousand_scenes() {
    check_scenes::<256>(0..10_000);
}

#[test]
fn every_shot_into_a_stack_of_targets_is_settled_before_they_can_move() {
    let targets = [Rect::new(100, 100, 16, 16); 64];
    for by in [xy(0, -9), xy(3, -9)] {
        let paths = [Rect::new(104, 120, 2, 4).swept(by); 256];
        assert_eq!(swept::<256>(&paths, &targets), [Some(0); 256]);
    }
}

#[test]
fn a_crowd_that_uses_up_the_steps_makes_some_wait_and_gets_exact_answers() {
    // Long slants through a swarm of specks, where most that are in the box round a move are missed.
    let mut dice = Rng::new(7);
    let swarm = Rect::new(-15, -15, 30, 30);
    let targets = [0; 48].map(|_| Rect::around(dice.point_in(swarm), xy(1, 1)));
    let paths: [Swept; 256] = std::array::from_fn(|index: usize| {
        let way = if index.is_multiple_of(2) {
            dice.angle()
        } else {
            Angle::UP
        };
        let shot = Flight::new(dice.point_in(swarm), way, 60).ahead(-30);
        Rect::around(shot.pos, xy(1, 1)).swept(shot.vel())
    });
    let grid = TargetGrid::new(&targets, |target| *target);
    let (mut shots, mut frames) = (Pool::<Swept, 256>::default(), 0);
    for path in paths {
        shots.push(path);
    }
    while !shots.is_empty() {
        frames += 1;
        assert!(frames < 10, "some shots never get their turn");
        shots.sweep(
            &grid,
            |path| *path,
            |path, met| {
                assert_eq!(met, first_met(*path, &targets));
                false
            },
        );
    }
    assert!(frames > 1, "the scene no longer uses up the steps");
}

#[test]
fn a_strike_by_arrival_hits_the_first_target_on_the_way() {
    for seed in 0..200 {
        let (paths, targets) = scene(seed, 16);
        let mut numbered: Vec<_> = targets.iter().copied().enumerate().collect();
        for path in paths {
            let (mut shots, mut met) = (Pool::<Swept, 1>::default(), None);
            shots.push(path);
            shots.strike(
                &mut numbered,
                |path, target| path.arrival(target.1),
                |_, target| met = Some(target.0),
            );
            assert_eq!(met, first_met(path, &targets), "seed {seed}");
        }
    }
}

#[test]
fn a_grid_favours_no_side_and_finds_all_that_a_blast_hits() {
    for seed in 0..40 {
        let (paths, targets) = scene(seed, 16);
        for view in VIEWS {
            let path = |path: &Swept| view.rect(path.rect).swept(view.point(path.by));
            let seen: Vec<_> = targets.iter().map(|target| view.rect(*target)).collect();
            let seen_paths: Vec<_> = paths.iter().map(path).collect();
            assert_eq!(
                swept::<16>(&seen_paths, &seen),
                swept::<16>(&paths, &targets)
            );
        }
        let (blast, mut found) = (paths[0].rect.grown(20), Vec::new());
        TargetGrid::new(&targets, |target| *target).each_hit(blast, |index| found.push(index));
        let expected = (0..48).filter(|&index| blast.hits(targets[index]));
        assert_eq!(found, expected.collect::<Vec<_>>());
    }
}

#[test]
#[should_panic = "holds 64 targets"]
fn a_grid_refuses_too_many_targets() {
    TargetGrid::new(&[Rect::default(); 65], |target| *target);
}
