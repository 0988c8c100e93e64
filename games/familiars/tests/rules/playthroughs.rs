//! Whole fights and whole games. With `VBLANK_RECORD=1`, these write the replays.

use crate::bot::Bot;
use crate::signals::signalled;
use crate::support::{ELEMENTS, Element, ROM, WAYS, confirm, set_out};
use std::ops::Range;
use std::sync::LazyLock;
use vblank_harness::Harness;

pub static WON: LazyLock<Harness> = LazyLock::new(|| replayed("win", careful_play));

fn begin() -> Harness {
    let mut game = Harness::boot(&ROM);
    set_out(game.run(90));
    game
}

fn careful_play() -> Harness {
    let mut game = begin();
    for element in ELEMENTS {
        confirm(game.comment(element.name).run(60));
        game.expect(&format!("element == {}", element.name));
        for scene in ["Pet", "Duel"] {
            game.expect(&format!("scene == {scene}"));
            Bot::WHOLE.play_scene(&mut game);
        }
        confirm(game.expect("scene == Victory").run(180));
    }
    game.run(180)
        .expect("scene == Ending")
        .expect("world.victories == 4");
    game
}

fn standing_still() -> Harness {
    let mut game = begin();
    confirm(game.run(40).tap("right").tap("right"));
    game.hold("a")
        .run_until(7200, |game| game.variant("scene") == "GameOver");
    game.release()
        .run(120)
        .expect("scene == GameOver")
        .expect("health == 0");
    game
}

/// Plays a committed replay from power-on, after recording it afresh if that is asked for.
fn replayed(name: &str, record: fn() -> Harness) -> Harness {
    let root = env!("CARGO_MANIFEST_DIR");
    let path = format!("{root}/../../tests/replays/familiars/{name}.replay");
    if vblank_harness::is_recording() {
        record().save_replay(&path);
    }
    let mut game = Harness::boot(&ROM);
    game.play(path);
    let totals = game.totals();
    assert_eq!((totals.lag_frames, totals.dropped_sprites), (0, 0));
    game
}

#[test]
fn the_win_replay_beats_all_four_pets_and_wizards() {
    let game = &*WON;
    assert_eq!(game.variant("scene"), "Ending");
    assert!(!game.flag("world.is_gentle"));
    assert!((0..4).all(|i| game.flag(&format!("beaten[{i}]"))));
    assert!(game.frame() > 2 * 60 * 60, "it takes two minutes or more");
    let saved = game
        .restarted()
        .run(2)
        .int("progress.records.scores.lines[0].points");
    assert_eq!(saved, game.int("score"));
}

#[test]
fn the_lose_replay_reaches_game_over() {
    let game = replayed("lose", standing_still);
    assert_eq!((game.variant("scene"), game.int("health")), ("GameOver", 0));
}

/// On how many seeds a bot beats the pet and then its wizard. Each fight is then given to `check`.
fn wins(bot: Bot, element: Element, seeds: Range<u32>, check: fn(&Harness, u32)) -> usize {
    let wins = seeds.filter(|&seed| {
        let mut game = element.seeded_fight(seed);
        bot.play_scene(&mut game);
        if game.variant("scene") == "Duel" {
            bot.play_scene(&mut game);
        }
        check(&game, seed);
        game.variant("scene") == "Victory"
    });
    wins.count()
}

#[test]
fn the_bot_needs_both_its_dodge_and_its_sword() {
    for element in ELEMENTS {
        let bots = [Bot::WHOLE, Bot::WITHOUT_DODGE, Bot::WITHOUT_SWORD];
        assert_eq!(
            bots.map(|bot| wins(bot, element, 0..1, |_, _| {})),
            [1, 0, 0],
            "{}",
            element.name
        );
    }
}

#[test]
#[ignore = "plays 80 whole fights"]
fn on_ten_seeds_all_is_signalled_and_the_bot_always_wins_but_never_without_its_dodge() {
    for element in ELEMENTS {
        let won = wins(Bot::WHOLE, element, 0..10, |game, seed| {
            assert!(signalled(game, seed).len() >= 5);
        });
        assert_eq!(won, 10, "{}", element.name);
        assert_eq!(
            wins(Bot::WITHOUT_DODGE, element, 0..10, |_, _| {}),
            0,
            "{}",
            element.name
        );
    }
}

/// Standing still, hiding in each corner, and circling either way: the ways held in turn.
fn habits() -> Vec<Vec<&'static str>> {
    let corners = WAYS.into_iter().filter(|way| way.contains(' '));
    let mut habits = vec![vec![""], WAYS.to_vec(), WAYS.into_iter().rev().collect()];
    habits.extend(corners.map(|corner| vec![corner]));
    habits
}

fn lazy_bots_lose(seeds: Range<u32>) {
    for (element, seed) in seeds.flat_map(|seed| ELEMENTS.map(|element| (element, seed))) {
        let start = element.seeded_fight(seed);
        // The second kind also swings its sword whenever its quiver is empty.
        for (habit, when_empty) in habits().iter().flat_map(|it| [(it, "a"), (it, "x")]) {
            let mut game = start.clone();
            for way in habit.iter().cycle().take(200) {
                let button = if game.int("quiver") > 0 {
                    "a"
                } else {
                    when_empty
                };
                if game
                    .press(format!("{way} {button}").as_str(), 36)
                    .variant("scene")
                    != "Pet"
                {
                    break;
                }
            }
            let story = format!("{}, seed {seed}: {habit:?} {when_empty}", element.name);
            assert_eq!(game.variant("scene"), "GameOver", "{story}");
            assert!(game.int("pet.life") > 0, "{story}");
        }
    }
}

#[test]
fn lazy_bots_lose_to_every_pet() {
    lazy_bots_lose(0..1);
}

#[test]
#[ignore = "plays 560 fights"]
fn lazy_bots_lose_to_every_pet_on_ten_seeds() {
    lazy_bots_lose(0..10);
}
