//! Whole games, from power-on with the pad alone, and what every game has round its levels.

use crate::bot::play_level;
use crate::sight::Player;
use crate::support::*;
use vblank_harness::{Harness, PowerOn};

const BEST: &str = "records.scores.lines[0].points";
const MINUTE: u64 = 60 * 60;

fn replay(name: &str) -> String {
    let root = env!("CARGO_MANIFEST_DIR");
    format!("{root}/../../tests/replays/dojo/{name}.replay")
}

fn started() -> Harness {
    let mut game = Harness::boot(&ROM);
    game.run(60).tap("start");
    game
}

#[test]
#[ignore = "slow; plays two levels, or with VBLANK_RECORD=1 all nine, and writes the replays"]
fn the_bot_wins_and_a_reckless_run_loses() {
    let records = vblank_harness::is_recording();
    let mut player = Player::new(started());
    // Level 2 has every obstacle.
    for number in 1..=if records { 9 } else { 2 } {
        player.game.expect(&format!("level == {number}"));
        play_level(&mut player);
        assert_eq!(
            player.game.variant("scene"),
            "Cleared",
            "level {number}, at {:?}",
            hero(&player.game)
        );
        while player.game.variant("scene") == "Cleared" {
            player.step("");
        }
    }
    let mut won = player.game;

    let mut lost = started();
    while lost.variant("scene") == "Play" {
        assert!(lost.frame() < 2 * MINUTE, "he will not die");
        lost.press("right a", 24).press("right", 30);
    }
    lost.run(30)
        .expect("scene == GameOver")
        .expect("health == 0");
    if records {
        won.run(180).expect("scene == Ending").snapshot("ending");
        won.save_replay(replay("win"));
        lost.save_replay(replay("lose"));
    }
}

#[test]
fn the_replays_win_and_lose_with_no_lag_and_the_record_is_kept() {
    for (name, scene, minutes) in [("win", "Ending", 8), ("lose", "GameOver", 0)] {
        let mut game = Harness::boot(&ROM);
        assert_eq!(game.play(replay(name)).variant("scene"), scene);
        assert!(game.frame() > minutes * MINUTE);
        assert_eq!(
            (game.totals().lag_frames, game.totals().dropped_sprites),
            (0, 0)
        );
        assert!(game.int("score") > 0);
        assert_eq!(game.restarted().step().int(BEST), game.int("score"));
    }
}

#[test]
fn the_title_gives_way_to_a_demo_that_sets_no_record() {
    let mut game = Harness::boot(&ROM);
    game.run_until(1000, |game| game.variant("scene") == "Demo");
    assert_eq!(game.clone().tap("b").variant("scene"), "Title");
    game.run_until(2000, |game| game.variant("scene") == "Title");
    assert!(game.int("score") > 0);
    assert_eq!(
        (
            game.count("records.scores.lines") as i64,
            game.int("records.furthest")
        ),
        (0, 1)
    );
}

#[test]
fn a_pause_holds_everything_and_giving_up_asks_for_initials() {
    let mut game = level(5);
    game.press("right", 150).tap("start");
    let held = (hero(&game), game.int(CLOCK));
    game.press("left", 50);
    assert_eq!((hero(&game), game.int(CLOCK)), held);
    assert_eq!(game.clone().tap("start").variant("scene"), "Play");
    game.set("score", 900).tap("start").step();
    put_hero(&mut game, feet_of(5, "coin")[0]);
    game.run(2).tap("start").tap("up").tap("a");
    assert_eq!(game.variant("scene"), "Scores");
    game.tap("a").tap("right").tap("a").tap("start").tap("a");
    assert_eq!(game.variant("scene"), "Title");
    let mut game = game.restarted();
    assert!(game.step().int(BEST) >= 1000);
    assert_eq!(
        game.value("records.scores.lines[0].initials"),
        game.value("records.initials")
    );
    assert_eq!(game.variant("records.unsigned"), "None");
}

#[test]
fn a_score_that_ends_in_a_death_waits_at_the_title_for_its_initials() {
    let mut game = Harness::boot(&ROM);
    game.play(replay("lose")).release();
    let score = game.int("score");
    let mut game = game.restarted();
    let unsigned = game.step().value("records.scores.lines[0].initials");
    game.tap("down").tap("down").tap("a").tap("a").tap("start");
    assert_ne!(game.value("records.scores.lines[0].initials"), unsigned);
    assert_eq!(
        (game.int(BEST), game.count("records.scores.lines")),
        (score, 1)
    );
}

/// Makes a score at the start of level 1, and switches off and on.
fn after_scoring(game: &mut Harness, points: u32) -> Harness {
    put_hero(game.set("score", points), feet_of(1, "coin")[0]);
    game.run(2).restarted().step().clone()
}

#[test]
fn signing_signs_every_line_that_is_waiting_and_no_other() {
    let names = |game: &Harness| -> Vec<_> {
        let lines = game.items("records.scores.lines");
        lines.map(|line| line.value("initials")).collect()
    };
    let sign = |game: &mut Harness| {
        game.tap("down").tap("down").tap("a").tap("a").tap("start");
        let initials = game.value("records.initials");
        *game = game.restarted().step().clone();
        initials
    };
    let mut game = after_scoring(&mut level(1), 500);
    game = after_scoring(game.tap("start"), 900);
    let first = sign(&mut game);
    assert_eq!(names(&game), vec![first.clone(); 2]);
    assert_eq!(game.variant("records.unsigned"), "None");

    for points in [700, 2000] {
        game = after_scoring(game.tap("start"), points);
    }
    let second = sign(&mut game);
    assert_ne!(first, second);
    assert_eq!(names(&game), [second.clone(), first.clone(), second, first]);
}

#[test]
fn going_back_through_levels_keeps_the_furthest_place_to_continue_from() {
    let continued = |game: &mut Harness| {
        let mut game = game.run(2).restarted();
        game.step().tap("start");
        (game.int("level"), hero(&game))
    };
    let shrines = feet_of(2, "shrine");
    let mut game = level(2);
    put_hero(&mut game, shrines[1]);
    let mut menu = game.run(2).restarted();
    menu.step().tap("down").tap("a");

    let mut game = menu.clone();
    assert_eq!(game.tap("up").tap("a").int("level"), 1);
    put_hero(&mut game, feet_of(1, "shrine")[0]);
    assert_eq!(continued(&mut game), (2, shrines[1]));

    assert_eq!(menu.tap("a").int("level"), 2);
    assert_eq!(continued(&mut menu), (2, shrines[1]));
    for (lit, kept) in [(0, 1), (2, 2)] {
        put_hero(&mut menu, shrines[lit]);
        assert_eq!(continued(&mut menu), (2, shrines[kept]));
    }

    // Level 6's shrines are not numbered in the order in which they are met.
    let shrines = feet_of(6, "shrine");
    let mut game = level(6);
    put_hero(&mut game, shrines[1]);
    let mut game = game.run(2).restarted();
    game.step().tap("down").tap("a").tap("a");
    put_hero(game.set(&format!("{DOORS}[0].is_open"), true), shrines[0]);
    assert_eq!(continued(&mut game), (6, shrines[0]));
}

#[test]
fn a_levels_best_time_and_its_cranes_are_kept() {
    let finish = |game: &mut Harness, frames: u32| {
        put_hero(game.run(frames), feet_of(1, "exit")[0]);
        game.run_until(10, |game| game.variant("scene") == "Cleared");
        let mut after = game.restarted();
        after.step();
        after
    };
    let again = |title: &Harness| title.clone().tap("down").tap("a").tap("a").clone();
    let mut game = level(1);
    put_hero(&mut game, feet_of(1, "crane")[1]);
    put_hero(game.run(2), feet_of(1, "start")[0]);
    let title = finish(&mut game, 100);
    let best = title.int("records.times[0].0");
    assert!((100..110).contains(&best) && title.int("records.cranes[0]") == 0b010);
    assert_eq!(
        finish(&mut again(&title), 200).int("records.times[0].0"),
        best
    );
    let quicker = finish(&mut again(&title), 50);
    assert!(quicker.int("records.times[0].0") < 60 && quicker.int("records.cranes[0]") == 0b010);

    let mut game = again(&title);
    put_hero(&mut game, feet_of(1, "shrine")[1]);
    let mut resumed = game.run(2).restarted();
    let title = finish(resumed.step().tap("start"), 1);
    assert_eq!(
        title.int("records.times[0].0"),
        best,
        "half a level sets no time"
    );
}

#[test]
fn a_save_of_the_first_version_keeps_its_score_level_shrine_and_doors() {
    // As that version wrote it: 12,820 points, at level 2's third shrine, with its first door open.
    let words: [u32; 10] = [
        0x3253_4256,
        0x5448_6b5b,
        1,
        0x47a9_8a2a,
        5,
        12_820,
        2,
        1,
        2,
        1,
    ];
    let save: Vec<u8> = words.into_iter().flat_map(u32::to_le_bytes).collect();
    let mut game = Harness::boot_with(
        &ROM,
        PowerOn {
            seed: 0,
            save: Some(save),
        },
    );
    game.step().tap("start");
    assert_eq!((game.int(BEST), game.int("level")), (12_820, 2));
    assert_eq!(hero(&game), feet_of(2, "shrine")[2]);
    let open = game.items(DOORS).filter(|door| door.flag("is_open"));
    assert_eq!(
        open.map(|door| door.point("frame.pos").0)
            .collect::<Vec<_>>(),
        [1392.0]
    );
    assert_eq!(game.restarted().step().int(BEST), 12_820);

    put_hero(&mut game, feet_of(2, "coin")[0]);
    let mut game = game.run(2).restarted();
    assert_eq!(game.step().count("records.scores.lines"), 2);
    game.tap("down").tap("down").tap("a").tap("a").tap("start");
    assert_eq!(
        game.value("records.scores.lines[0].initials"),
        game.value("records.initials"),
        "a later score leaves it open to be signed"
    );
}

#[test]
fn the_title_and_every_level_have_music() {
    for mut game in (1..=9).map(level).chain([Harness::boot(&ROM)]) {
        game.run(60);
        assert!((0..60).any(|_| game.step().loudness() > 1000));
    }
}
