//! Threats keep far enough apart to be counted.

use crate::playthroughs::WON;
use crate::sight::{Point, distance};
use crate::support::*;
use vblank_harness::Harness;

const SHOTS: &str = "world.shots.flying.live";

fn places(game: &Harness, pool: &str) -> Vec<Point> {
    game.items(pool).map(|it| it.point("pos")).collect()
}

fn least_gap(places: &[Point]) -> f64 {
    let pairs = (0..places.len()).flat_map(|i| (0..i).map(move |j| (i, j)));
    pairs
        .map(|(i, j)| distance(places[i], places[j]))
        .fold(f64::MAX, f64::min)
}

#[test]
fn the_shots_of_a_ring_start_apart() {
    for (is_furious, count) in [(false, 10), (true, 3)] {
        let mut game = ELEMENTS[0].duel();
        shield(&mut game);
        if is_furious {
            game.set("wizard_life", 80);
        }
        game.run_until(600, |game| game.count(SHOTS) > 0);
        let ring = places(&game, SHOTS);
        assert_eq!(ring.len(), count);
        assert!(least_gap(&ring) > 14.0, "{ring:?}");
    }
}

#[test]
fn sparks_stay_apart_as_they_dart_at_one_place() {
    for (is_furious, count) in [(false, 4), (true, 6)] {
        let mut game = ELEMENTS[3].doing("Uncurl");
        shield(&mut game);
        put(&mut game, "world.hero.pos", (160.0, 180.0));
        game.set("pet.is_furious", is_furious)
            .run_until(120, |game| game.count(SHOTS) > 0);
        assert_eq!(game.step().count(SHOTS), count);
        for _ in 0..200 {
            let sparks = places(game.step(), SHOTS);
            assert!(least_gap(&sparks) > 14.9, "{sparks:?}");
        }
    }
}

#[test]
fn no_shot_of_the_winning_replay_is_on_a_wall_or_under_words() {
    let (mut game, mut with_words) = (Harness::boot(&ROM), 0);
    for controls in WON.replay().inputs() {
        let shots = places(game.hold(controls).step(), SHOTS);
        let is_on_floor =
            |&(x, y): &Point| (LEFT..RIGHT).contains(&x) && (TOP..BOTTOM).contains(&y);
        let now = game.int("world.shots.flying.clock");
        let flown = game.items(SHOTS).filter(|shot| shot.int("fired") < now);
        assert!(
            flown
                .map(|shot| shot.point("pos"))
                .all(|pos| is_on_floor(&pos))
        );
        if !shots.is_empty() && game.int("world.hero.dry_fire") > 0 {
            let sprites = game.sprites().into_iter();
            let mut words = sprites.filter(|it| it.asset.as_deref() == Some("LARGE_FONT"));
            assert!(words.all(|letter| letter.priority < 5));
            with_words += 1;
        }
    }
    assert!(with_words > 0);
}

#[test]
fn a_flame_is_rekindled_and_no_other_is_lit_beside_it() {
    let mut game = ELEMENTS[2].doing("Walk");
    shield(&mut game);
    let (mut ends, mut rekindled) = (Vec::<(Point, i64)>::new(), 0);
    for _ in 0..1200 {
        let flames = places(game.step(), "world.spots");
        assert!(least_gap(&flames) > 21.0, "{flames:?}");
        let now: Vec<_> = game
            .items("world.spots")
            .map(|it| (it.point("pos"), it.int("wait") + it.int("left")))
            .collect();
        let has_grown =
            |new: &&(Point, i64)| ends.iter().any(|old| old.0 == new.0 && old.1 < new.1);
        rekindled += now.iter().filter(has_grown).count();
        ends = now;
    }
    assert!(rekindled > 0);
}
