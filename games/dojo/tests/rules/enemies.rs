//! The enemy table, cell by cell, and how each enemy behaves.

use crate::duel::Duel;
use crate::support::*;
use std::collections::{BTreeMap, BTreeSet};
use {Hue::*, Speed::*};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Speed {
    Slower,
    Medium,
    Fast,
    Fastest,
}

#[derive(Clone, Copy, Debug)]
enum Hue {
    Wood,
    White,
    Black,
    Tan,
    Grey,
    Red,
    Gold,
}

struct Row {
    kind: &'static str,
    levels: &'static [usize],
    metres: f64,
    health: Option<i64>,
    moves: Option<Speed>,
    /// `None` for a dummy, which turns.
    attacks: Option<Speed>,
    is_ranged: bool,
    damage: i64,
    looks: &'static [Hue],
}

#[rustfmt::skip]
const TABLE: [Row; 8] = [
    Row { kind: "StaticDummy", levels: &[1, 2],    metres: 2.5, health: None,     moves: None,          attacks: None,         is_ranged: false, damage: 1, looks: &[Wood] },
    Row { kind: "MovingDummy", levels: &[2, 3, 4], metres: 2.5, health: Some(2),  moves: Some(Fast),    attacks: None,         is_ranged: false, damage: 1, looks: &[Wood] },
    Row { kind: "Student",     levels: &[3, 4, 6], metres: 1.0, health: Some(3),  moves: Some(Fast),    attacks: Some(Medium), is_ranged: false, damage: 1, looks: &[White, Tan] },
    Row { kind: "Sensei",      levels: &[4],       metres: 1.8, health: Some(6),  moves: Some(Fastest), attacks: Some(Fast),   is_ranged: false, damage: 1, looks: &[Black, Tan] },
    Row { kind: "Thug",        levels: &[5],       metres: 0.7, health: Some(1),  moves: Some(Medium),  attacks: Some(Slower), is_ranged: false, damage: 1, looks: &[Grey] },
    Row { kind: "Samurai",     levels: &[6],       metres: 2.0, health: Some(4),  moves: Some(Fast),    attacks: Some(Fast),   is_ranged: true,  damage: 1, looks: &[Red, Gold] },
    Row { kind: "Lord",        levels: &[7, 8, 9], metres: 2.5, health: Some(4),  moves: Some(Fast),    attacks: Some(Fast),   is_ranged: true,  damage: 1, looks: &[Red, Gold] },
    Row { kind: "Shogun",      levels: &[9],       metres: 4.0, health: Some(10), moves: Some(Medium),  attacks: Some(Medium), is_ranged: false, damage: 2, looks: &[Gold, Red] },
];

impl Row {
    fn duel(&self) -> Duel {
        Duel::new(self.levels[0], self.kind)
    }
}

impl Hue {
    fn is(self, color: [u8; 3]) -> bool {
        let [red, green, blue] = color.map(i32::from);
        match self {
            Wood => (100..240).contains(&red) && red > green + 30 && green > blue + 20,
            White => red.min(green).min(blue) > 210,
            Black => red.max(green).max(blue) < 80,
            Tan => red > 210 && (150..200).contains(&green) && (96..150).contains(&blue),
            Grey => red > 80 && (red - blue).abs() < 32 && (red - green).abs() < 16,
            Red => red > 130 && green < 64,
            Gold => red > 180 && green > 100 && red > blue + 140,
        }
    }
}

fn steps(trace: &[f64]) -> impl Iterator<Item = f64> {
    trace.windows(2).map(|pair| pair[1] - pair[0])
}

/// The measure of each speed, which must be the same for all who have it.
fn scale(measures: impl Iterator<Item = (Speed, f64)>) -> Vec<f64> {
    let mut scale = BTreeMap::new();
    for (speed, measure) in measures {
        assert_eq!(*scale.entry(speed).or_insert(measure), measure, "{speed:?}");
    }
    scale.into_values().collect()
}

#[test]
fn d2_and_d4_all_run_on_one_scale_whose_medium_is_the_heros() {
    let mut game = level(1);
    let before = hero(game.hold("right").run(20)).0;
    let own = hero(game.step()).0 - before;
    let paces = TABLE.iter().filter_map(|row| {
        let mut duel = row.duel();
        shield(&mut duel.stand_off(90.0).game);
        let pace = steps(&duel.trace("feet.x", 20)).fold(0.0, |most, step| step.abs().max(most));
        assert_eq!(pace > 0.0, row.moves.is_some(), "{}", row.kind);
        Some((row.moves?, (pace * 100.0).round()))
    });
    let scale = scale(paces.chain([(Medium, own * 100.0)]));
    assert!(
        scale.len() == 3 && scale.is_sorted_by(|a, b| a < b),
        "{scale:?}"
    );
}

#[test]
fn d2_and_d4_all_strike_on_one_scale_whose_medium_is_the_heros() {
    let stance = format!("{HERO}.stance");
    let own = (level(1).press("b", 1)).run_until(60, |game| game.variant(&stance) != "Punch");
    let swings = TABLE.iter().filter_map(|row| {
        let (speed, mut duel) = (row.attacks?, row.duel());
        shield(&mut duel.stand_off(20.0).game);
        duel.until("Strike");
        Some((speed, f64::from(duel.until("Recover"))))
    });
    let scale = scale(swings.chain([(Medium, f64::from(own))]));
    assert!(
        scale.len() == 3 && scale.is_sorted_by(|a, b| a > b),
        "{scale:?}"
    );
}

#[test]
fn d3_an_enemy_appears_in_exactly_its_levels() {
    for number in 1..=9 {
        let game = level(number);
        let found: BTreeSet<_> = foes(&game).map(|foe| foe.variant("kind")).collect();
        let own = TABLE.iter().filter(|row| row.levels.contains(&number));
        assert_eq!(found, own.map(|row| row.kind).collect(), "level {number}");
    }
}

#[test]
fn d4_each_is_drawn_at_its_height_and_in_its_colors() {
    for row in &TABLE {
        let pixels = row.duel().portrait();
        let rows: BTreeSet<_> = pixels.iter().map(|(y, _)| y).collect();
        let height = rows.len() as f64;
        assert!(
            (height - row.metres * METRE).abs() <= 1.0,
            "{} is {height} high",
            row.kind
        );
        for hue in row.looks {
            let count = pixels.iter().filter(|(_, color)| hue.is(*color)).count();
            assert!(
                count * 30 > pixels.len(),
                "{} has {count} {hue:?} pixels",
                row.kind
            );
        }
    }
}

#[test]
fn d4_each_falls_to_as_many_strikes_as_it_has_health() {
    for row in &TABLE {
        assert_eq!(row.duel().strikes_to_fell(), row.health, "{}", row.kind);
    }
}

#[test]
fn d4_each_does_its_damage_up_close() {
    for row in &TABLE {
        let mut duel = row.duel();
        let game = &mut duel.stand_off(20.0).game;
        game.run_until(900, |game| game.int("health") < 6);
        assert_eq!(6 - game.int("health"), row.damage, "{}", row.kind);
        assert_eq!(game.count("stage.world.arrows"), 0, "{}", row.kind);
    }
}

#[test]
fn d5_an_enemy_waits_until_the_hero_is_in_sight_and_then_chases() {
    for row in TABLE.iter().filter(|row| row.attacks.is_some()) {
        let mut duel = row.duel();
        let post = duel.foe().number("feet.x");
        assert_eq!(
            duel.stand_off(180.0).trace("feet.x", 60),
            [post; 60],
            "{}",
            row.kind
        );
        let chase = duel.stand_off(100.0).trace("feet.x", 10);
        assert!(
            steps(&chase).all(|step| step < 0.0),
            "{}: {chase:?}",
            row.kind
        );
    }
}

#[test]
fn d6_dummies_turn_back_and_forth_each_at_its_own_constant_rate() {
    let rates = [&TABLE[0], &TABLE[1]].map(|row| {
        let mut duel = row.duel();
        shield(&mut duel.stand_off(60.0).game);
        let turns: Vec<_> = steps(&duel.trace("turn", 300)).collect();
        let rate = turns[0].abs();
        assert!(rate > 0.0 && turns.iter().all(|turn| turn.abs() == rate));
        assert!(turns.contains(&rate) && turns.contains(&-rate));
        rate
    });
    assert_ne!(rates[0], rates[1]);
}

#[test]
fn d6_only_the_rods_hurt() {
    let mut duel = TABLE[0].duel();
    duel.set("turn", 0.0);
    duel.set("facing", 1);
    // He leans on the post, and the rods turn away from him.
    duel.stand_off(14.0).game.hold("right").run(100);
    assert_eq!(duel.game.int("health"), 6);
    duel.game.run_until(100, |game| game.int("health") == 5);
    assert!(duel.foe().number("turn") < 0.0);
}

#[test]
fn d6_the_moving_dummy_keeps_to_its_path_and_its_pace() {
    let [near, far] = [30.0, 120.0].map(|gap| {
        let mut duel = TABLE[1].duel();
        shield(&mut duel.stand_off(gap).game);
        duel.trace("feet.x", 500)
    });
    assert_eq!(near, far, "it pays the hero no attention");
    let steps: Vec<_> = steps(&near).collect();
    let mut turns = 0;
    for three in steps.windows(3) {
        let is_turning = three[0] * three[2] < 0.0;
        turns += i32::from(is_turning);
        assert!(
            is_turning || (three[1].abs() - steps[0].abs()).abs() < 0.01,
            "{three:?}"
        );
    }
    assert!(turns >= 4);
}

#[test]
fn d7_thirty_thugs_share_the_screen_and_some_carry_clubs() {
    let mut game = level(5);
    shield(&mut game);
    put_hero(&mut game, feet_of(5, "thug")[1]);
    game.run(120);
    let [bare, armed] = ["THUG", "CLUB_THUG"].map(|asset| {
        let sprites = drawn(&game, asset).into_iter();
        sprites
            .filter(|sprite| (0..320).contains(&sprite.x))
            .count()
    });
    assert!(
        bare + armed >= 30 && armed > 0 && bare > armed,
        "{bare} and {armed}"
    );
    assert_eq!(
        (game.totals().lag_frames, game.totals().dropped_sprites),
        (0, 0)
    );
}

#[test]
fn d7_every_thug_of_the_town_at_once_causes_no_lag() {
    let mut game = level(5);
    let ((x, y), crowd) = (hero(&game), game.count("stage.foes"));
    shield(&mut game);
    for n in 0..crowd {
        let beat = [
            ("beat.pos.x", 8.0),
            ("beat.pos.y", y),
            ("beat.size.x", 300.0),
        ];
        for (field, value) in [("feet.x", x + n as f64), ("feet.y", y)]
            .into_iter()
            .chain(beat)
        {
            game.set(&format!("stage.foes[{n}].body.{field}"), value);
        }
    }
    game.run(60);
    assert!(drawn(&game, "THUG").len() + drawn(&game, "CLUB_THUG").len() > 120);
    let totals = game.tap("down b").run(60).totals();
    println!("{crowd} thugs peak at {} cycles", totals.peak_cycles);
    assert_eq!((totals.lag_frames, totals.dropped_sprites), (0, 0));
}

#[test]
fn d8_only_samurai_and_lords_shoot_at_range() {
    for row in &TABLE {
        let mut duel = row.duel();
        let post = duel.foe().number("feet.x");
        // It has no floor to come closer on.
        duel.set("beat.pos.x", post);
        duel.stand_off(100.0);
        let shoots = (0..200).any(|_| duel.game.step().count("stage.world.arrows") > 0);
        assert_eq!(shoots, row.is_ranged, "{}", row.kind);
        if shoots {
            assert_eq!(duel.game.clone().hold("down").run(50).int("health"), 6);
            assert_eq!(duel.game.run(50).int("health"), 6 - row.damage);
        }
    }
}

#[test]
fn the_shogun_is_hurt_only_while_he_gets_his_breath() {
    let mut duel = TABLE[7].duel();
    shield(&mut duel.stand_off(24.0).game);
    duel.until("WindUp");
    duel.game.tap("b").run(20);
    assert_eq!(duel.foe().int("health"), 10);
    duel.until("Recover");
    duel.game.tap("b").run(20);
    assert_eq!(duel.foe().int("health"), 9);
}
