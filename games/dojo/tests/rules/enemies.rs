//! The enemy table, cell by cell, and how each enemy behaves.

use crate::duel::Duel;
use crate::support::*;
use std::collections::BTreeSet;
use vblank_kit::prelude::{Placed, Vec2};
use {Hue::*, Speed::*};

#[derive(Clone, Copy, Debug)]
enum Speed {
    Slowest,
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
    /// With one of its plainest sort: not a student who teaches, or a lord who leaps.
    fn duel(&self) -> Duel {
        Duel::with(self.levels[0], |foe| {
            foe.variant("kind") == self.kind && ["Plain", "Twin"].contains(&foe.variant("school"))
        })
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

/// The scale's five steps are even, and the hero's is the third: a speed as a share of his.
fn share(speed: Speed) -> f64 {
    match speed {
        Slowest => 0.5,
        Slower => 0.75,
        Medium => 1.0,
        Fast => 1.25,
        Fastest => 1.5,
    }
}

#[test]
fn d2_and_d4_each_runs_at_its_step_of_the_scale_whose_medium_is_the_heros() {
    let mut game = level(1);
    let before = hero(game.hold("right").run(20)).0;
    let own = hero(game.step()).0 - before;
    for row in &TABLE {
        let mut duel = row.duel();
        shield(&mut duel.stand_off(90.0).game);
        let pace = steps(&duel.trace("feet.x", 20)).fold(0.0, |most, step| step.abs().max(most));
        let wanted = own * row.moves.map_or(0.0, share);
        assert!(
            (pace - wanted).abs() < 0.01,
            "{} runs at {pace}, not {wanted}",
            row.kind
        );
    }
}

#[test]
fn d2_and_d4_each_strikes_at_its_step_of_the_scale_whose_medium_is_the_heros() {
    let stance = format!("{HERO}.stance");
    let own = (level(1).press("b", 1)).run_until(60, |game| game.variant(&stance) != "Punch");
    for row in &TABLE {
        if let Some(speed) = row.attacks {
            let mut duel = row.duel();
            shield(&mut duel.stand_off(20.0).game);
            let wanted = (f64::from(own) / share(speed)).floor();
            assert_eq!(f64::from(duel.swing()), wanted, "{}", row.kind);
        }
    }
}

#[test]
fn d4_every_enemy_of_every_level_has_the_tables_health() {
    for number in 1..=9 {
        for foe in foes(&level(number)) {
            let row = TABLE
                .iter()
                .find(|row| row.kind == foe.variant("kind"))
                .expect("a row");
            assert!(
                row.health.is_none_or(|health| health == foe.int("health")),
                "{}",
                row.kind
            );
        }
    }
}

#[test]
fn d4_the_part_of_each_that_can_be_hit_is_as_tall_as_it_is() {
    for row in TABLE.iter().filter(|row| row.health.is_some()) {
        let hits = [-4.0, 4.0].map(|above| {
            let mut duel = row.duel();
            shield(&mut duel.stand_off(16.0).game);
            let floor = duel.foe().number("beat.pos.y");
            for frame in 0..8 {
                let place = (
                    duel.foe().number("feet.x") - 16.0,
                    floor - row.metres * METRE - above,
                );
                put_hero(&mut duel.game, place);
                duel.set("guard", "Open");
                duel.game.hold(if frame == 2 { "b" } else { "" }).step();
            }
            Some(duel.foe().int("health")) < row.health
        });
        assert_eq!(hits, [true, false], "{}", row.kind);
    }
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
fn d6_every_dummy_turns_back_and_forth_at_a_constant_rate_and_those_of_a_kind_differ() {
    for row in &TABLE[..2] {
        let mut rates = BTreeSet::new();
        for &number in row.levels {
            let start = level(number);
            for dummy in foes(&start).filter(|foe| foe.variant("kind") == row.kind) {
                let mut duel = Duel::with(number, |foe| foe.point("feet") == dummy.point("feet"));
                shield(&mut duel.stand_off(0.0).game);
                let (x, y) = hero(&duel.game);
                put_hero(
                    &mut duel.game,
                    (x, y - 50.0 * f64::from(row.moves.is_none())),
                );
                let turns: Vec<_> = steps(&duel.trace("turn", 200)).collect();
                let rate = turns[0].abs();
                assert!(rate > 0.0 && turns.iter().all(|turn| turn.abs() == rate));
                assert!(turns.contains(&rate) && turns.contains(&-rate));
                // D2: the rates are steps of the one scale, whose medium turns three degrees.
                let scale = [Slowest, Slower, Medium, Fast, Fastest].map(|it| share(it) * 3.0);
                assert!(scale.contains(&rate), "{rate}");
                rates.insert((rate * 100.0) as i32);
            }
        }
        assert!(
            rates.len() >= 3,
            "each {} turns at one of {rates:?}",
            row.kind
        );
    }
}

#[test]
fn d6_the_static_dummy_stands_up_to_every_stroke() {
    let mut duel = TABLE[0].duel();
    let (post, crowd) = (duel.foe().point("feet"), duel.game.count("stage.foes"));
    shield(&mut duel.game);
    for stroke in ["b", "down b", "a b"].repeat(8) {
        duel.stand_off(18.0).game.step().tap(stroke).run(8);
        assert!(duel.foe().int("numb") > 0, "{stroke} missed it");
        duel.game.run(20);
    }
    assert_eq!(
        (duel.foe().point("feet"), duel.foe().variant("act")),
        (post, "Wait")
    );
    assert_eq!(duel.game.count("stage.foes"), crowd);
}

#[test]
fn d6_only_the_rods_hurt() {
    let mut duel = TABLE[0].duel();
    duel.set("rate", "Slowest");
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
        duel.set("health", if gap < 50.0 { 1 } else { 2 });
        shield(&mut duel.stand_off(gap).game);
        duel.trace("feet.x", 500)
    });
    assert_eq!(near, far, "neither the hero nor a wound changes its round");
    let map = map(2);
    let ends = near.iter().fold((f64::MAX, 0.0), |(least, most), x| {
        (x.min(least), x.max(most))
    });
    let is_its_path = |corners: Vec<Vec2>| {
        let xs = || corners.iter().map(|corner| f64::from(corner.x.floor()));
        xs().any(|x| (x - ends.0).abs() < 2.0) && xs().any(|x| (x - ends.1).abs() < 2.0)
    };
    let mut paths = map.objects().iter().filter(|it| it.class() == "patrol");
    assert!(
        paths.any(|path| is_its_path(path.path())),
        "it goes between {ends:?}"
    );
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
