//! The game round the fights: menus, practice, ranks and saves.

use crate::support::*;
use vblank_harness::{Harness, PowerOn};

const BEST: &str = "progress.records.scores.lines[0]";

fn game_over() -> Harness {
    let mut game = ELEMENTS[0].doing("Walk");
    let pet = game.point("pet.pos");
    put(&mut game, "world.hero.pos", pet);
    game.set("health", 1).set("score", 1230).run(100);
    assert_eq!(game.variant("scene"), "GameOver");
    game
}

/// Ends a duel with one bolt, at a time and with some hearts lost.
fn finish(game: &mut Harness, seconds: u32, wounds: u32) {
    shield(game);
    game.run_until(300, |game| game.variant("wizard.mood") == "Cast");
    game.set("wizard_life", 1).set("wizard_is_furious", true);
    game.set("clock", seconds * 60)
        .set("world.hero.wounds", wounds);
    game.hold("a")
        .run_until(59, |game| game.variant("scene") == "Victory");
    game.release().run(80);
}

#[test]
fn start_pauses_and_resumes() {
    let mut game = ELEMENTS[0].doing("Walk");
    assert_eq!(game.tap("start").variant("scene"), "Paused");
    let paused = game.watches();
    assert_eq!(game.press("left x", 60).watches(), paused);
    let pos = game.point("pet.pos");
    assert_eq!(game.tap("start").run(2).variant("scene"), "Pet");
    assert_ne!(game.point("pet.pos"), pos);
}

#[test]
fn quitting_from_the_pause_keeps_the_score_under_the_players_initials() {
    let mut game = ELEMENTS[0].doing("Walk");
    game.set("score", 770)
        .tap("start")
        .tap("up")
        .tap("a")
        .run(40);
    assert_eq!(game.variant("scene"), "Results");
    game.tap("a").tap("start").run(4).tap("a").run(4);
    assert_eq!(game.variant("scene"), "Title");
    let mut again = game.restarted();
    assert_eq!(again.run(2).count("progress.records.scores.lines"), 1);
    assert_eq!(again.at(BEST).int("points"), 770);
    assert_eq!(
        again.at(BEST).value("initials"),
        game.value("progress.records.initials")
    );
}

#[test]
fn the_best_score_survives_a_restart() {
    assert_eq!(game_over().restarted().run(2).at(BEST).int("points"), 1230);
}

#[test]
fn a_save_of_the_first_version_keeps_its_score() {
    // As that version wrote it, after a game of 43,320 points.
    let words: [u32; 6] = [0x3253_4256, 0x51d4_0cd9, 1, 0x7b5b_9e2e, 1, 43_320];
    let save = Some(words.into_iter().flat_map(u32::to_le_bytes).collect());
    let mut game = Harness::boot_with(&ROM, PowerOn { seed: 0, save });
    set_out(game.run(2));
    confirm(game.run(20));
    assert_eq!(
        game.run(30).int("progress.reached[0]"),
        1,
        "it has saved again"
    );
    assert_eq!(game.restarted().run(2).at(BEST).int("points"), 43_320);
}

#[test]
fn another_try_keeps_the_beaten_wizards_but_not_the_score() {
    let mut game = game_over();
    assert_eq!(
        game.clone().tap("down").tap("a").run(20).variant("scene"),
        "Results"
    );
    confirm(game.set("beaten[0]", true));
    assert_eq!((game.variant("scene"), game.int("score")), ("Choose", 0));
    assert_eq!(game.variant("element"), "Earth");
    assert_eq!(game.run(20).tap("left").variant("element"), "Energy");
    confirm(&mut game);
    assert_eq!(game.int("health"), 5);
}

#[test]
fn b_leaves_the_choice_of_a_foe_by_way_of_signing_if_there_is_a_score() {
    let mut game = title();
    set_out(&mut game);
    assert_eq!(game.run(20).variant("scene"), "Choose");
    assert_eq!(game.tap("b").run(40).variant("scene"), "Title");
    assert_eq!(game.count("progress.records.scores.lines"), 0);

    let mut game = game_over();
    confirm(&mut game);
    assert_eq!(game.run(20).variant("scene"), "Choose");
    assert_eq!(game.tap("b").run(40).variant("scene"), "Results");
    game.tap("a").tap("start").run(4).tap("a").run(4);
    assert_eq!(game.variant("scene"), "Title");
    assert_eq!(game.restarted().run(2).at(BEST).int("points"), 1230);
}

#[test]
fn the_hero_covers_neither_the_status_line_nor_a_hint() {
    let mut start = ELEMENTS[0].fight();
    shield(&mut start);
    start.run_until(900, |game| game.count("world.sweeps") > 0);
    let [aside, over] = [20.0, 160.0].map(|x| {
        let mut game = start.clone();
        put(&mut game, "world.hero.pos", (x, 196.0));
        game.step().picture().crop(130, 204, 60, 20)
    });
    assert!(aside.pixels() == over.pixels());
}

#[test]
fn a_late_dodge_does_not_give_the_game_up() {
    assert_eq!(game_over().tap("b").run(40).variant("scene"), "GameOver");
}

#[test]
fn the_gentle_setting_has_eight_hearts_and_half_the_points() {
    let mut game = title();
    confirm(game.tap("a").run(2).tap("down"));
    confirm(game.run(20));
    game.run_until(200, |game| game.variant("pet.action") == "Rest");
    assert_eq!(
        (game.tap("a").run(25).int("score"), game.int("health")),
        (5, 8)
    );
}

#[test]
fn practice_offers_only_what_has_been_reached_and_sets_no_record() {
    let mut fresh = title();
    assert_eq!(
        fresh.tap("down").tap("a").run(2).variant("scene"),
        "Practice"
    );
    assert_eq!(fresh.tap("a").run(40).variant("scene"), "Title");

    let mut quest = ELEMENTS[2].duel();
    quest.run_until(60, |game| game.variant("wizard.mood") == "Taunt");
    let mut menu = quest.set("wizard_life", 80).run(2).restarted();
    menu.run(2).tap("down").tap("a").run(2);
    // The fifth is the first again.
    let lives = [(320, 0), (160, 0), (0, 160), (0, 80), (320, 0)];
    for (row, lives) in lives.into_iter().enumerate() {
        let mut game = menu.clone();
        confirm(&mut game);
        assert_eq!(game.variant("element"), "Fire");
        assert_eq!((game.int("pet.life"), game.int("wizard_life")), lives);
        if row == 3 {
            finish(&mut game, 10, 0);
            game.tap("down").tap("a").run(40);
            assert_eq!(game.variant("scene"), "Title");
            assert_eq!(game.count("progress.records.scores.lines"), 0);
            assert_eq!(game.variant("progress.ranks[2]"), "None");
        }
        menu.tap("down");
    }
}

#[test]
fn the_rank_is_for_time_and_wounds_and_is_saved() {
    let start = ELEMENTS[0].duel();
    for (seconds, wounds, rank) in [
        (85, 0, "S"),
        (40, 1, "A"),
        (100, 0, "A"),
        (85, 2, "B"),
        (160, 0, "C"),
        (120, 5, "D"),
    ] {
        let mut game = start.clone();
        finish(&mut game, seconds, wounds);
        assert_eq!(game.restarted().run(2).variant("progress.ranks[0].0"), rank);
    }
}

#[test]
fn the_life_bar_is_as_full_as_the_pet() {
    for element in ELEMENTS {
        let mut game = element.doing("Rest");
        let (start, end) = (game.pixel(178, 219), game.pixel(266, 219));
        assert_eq!(start, end, "{}", element.name);
        let quarter = game.int("pet.life") / 4;
        game.set("pet.life", quarter).step();
        assert_eq!(game.pixel(196, 219), start);
        assert_ne!(game.pixel(202, 219), start);
    }
}

#[test]
fn the_demo_plays_and_sets_no_record() {
    let mut game = title();
    game.run_until(700, |game| game.variant("scene") == "Demo");
    assert!(game.run(400).int("score") > 0);
    assert_eq!(game.tap("start").run(20).variant("scene"), "Title");
    assert_eq!(game.count("progress.records.scores.lines"), 0);
    assert_eq!(game.int("progress.reached[0]"), 0);
}

#[test]
fn the_title_and_a_fight_have_music() {
    for mut game in [title(), ELEMENTS[0].doing("Walk")] {
        assert!((0..180).filter(|_| game.step().loudness() > 300).count() > 150);
    }
}
