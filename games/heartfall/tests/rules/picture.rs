//! H18 to H23.

use crate::support::*;
use std::collections::BTreeSet;
use vblank_harness::{Harness, Picture, Rom, Sprite};

const BULLET_SHEETS: [&str; 13] = [
    "WISP_ORB",
    "SIN_ORB",
    "RED_ORB",
    "FLAME",
    "SNOWFLAKE",
    "GREEN_BLADE",
    "CYAN_BLADE",
    "BOLT",
    "GOLD_TRIANGLE",
    "BLUE_TRIANGLE",
    "GOLD_SEED",
    "GOLD_PELLET",
    "GREEN_PELLET",
];

fn bullet_sprites(game: &Harness) -> Vec<Sprite> {
    BULLET_SHEETS
        .iter()
        .flat_map(|sheet| drawn(game, sheet))
        .collect()
}

/// Each pattern in full flow, among wisps.
fn scenes() -> impl Iterator<Item = Harness> {
    KINDS.into_iter().chain(PATTERNS).map(|name| {
        let mut game = meeting(name);
        game.set(&world("is_dangerous"), false).run(210);
        game
    })
}

fn channels(pixel: u32) -> [f64; 3] {
    [16, 8, 0].map(|shift| f64::from(pixel >> shift & 255))
}

fn mean(picture: &Picture) -> [f64; 3] {
    let sum = |n: usize| {
        picture
            .pixels()
            .iter()
            .map(|&pixel| channels(pixel)[n])
            .sum::<f64>()
    };
    [0, 1, 2].map(|n| sum(n) / picture.pixels().len() as f64)
}

fn brightness([red, green, blue]: [f64; 3]) -> f64 {
    0.3 * red + 0.59 * green + 0.11 * blue
}

fn hue([red, green, blue]: [f64; 3]) -> f64 {
    (3f64.sqrt() * (green - blue))
        .atan2(2.0 * red - green - blue)
        .to_degrees()
}

/// A stretch of ground that nothing is over just after a meeting.
fn ground(game: &mut Harness) -> Picture {
    game.picture().crop(60, 125, 96, 50)
}

#[test]
fn h18_widths() {
    let mut seen = BTreeSet::new();
    for mut game in scenes() {
        for _ in 0..4 {
            for sprite in game.run(8).sprites() {
                let (name, (width, height)) = (sprite.asset.unwrap_or_default(), sprite.size);
                let is_right = match name.as_str() {
                    "HISAMI" | "WISP" => (20..=24).contains(&width),
                    "ZANMU" => (30..=36).contains(&width),
                    _ if name.ends_with("_SACK") || name == "PYRAMID" => (32..=43).contains(&width),
                    _ if name.ends_with("_PELLET") => width == 4,
                    _ if BULLET_SHEETS.contains(&name.as_str()) => {
                        (7..=11).contains(&width.min(height))
                    }
                    _ => continue,
                };
                assert!(is_right, "{name} is {width}×{height}");
                seen.insert(name);
            }
        }
    }
    assert_eq!(seen.len(), 9 + BULLET_SHEETS.len(), "{seen:?}");
}

#[test]
fn h18_hit_boxes_are_small_and_focus_shows_hers() {
    for (offset, lives_lost) in [(3.0, 1), (4.5, 0)] {
        let mut game = meeting("Plain");
        next_volley(&mut game);
        let (lives, (x, y)) = (game.int("lives"), hero(&game));
        place(&mut game, &world("bullets.live[0].pos"), (x + offset, y));
        game.set(&world("bullets.live[0].speed"), 0)
            .set(&world("hero.shield"), 0)
            .step();
        assert_eq!(lives - game.int("lives"), lives_lost);
    }
    let (mut free, mut focused) = (started(0), started(0));
    assert!(hero(free.press("right", 20)).0 > hero(focused.press("right r", 20)).0 + 20.0);
    let (x, y) = hero(&focused);
    assert_eq!(focused.pixel(x as usize, y as usize), 0xffffff);
    assert_eq!(
        [&free, &focused].map(|game| drawn(game, "HIT_BOX").len()),
        [0, 1]
    );
}

#[test]
fn h18_hisami_and_zanmu_lean() {
    let poses = ["", "left", "right"].map(|way| drawn(started(0).press(way, 1), "HISAMI")[0].image);
    assert_eq!(BTreeSet::from(poses).len(), 3);

    let mut game = meeting("Spears");
    let mut poses = [(); 3].map(|()| BTreeSet::new());
    for _ in 0..500 {
        let drift = game.step().number(&format!("{BOSS}.drift"));
        if drift == 0.0 || drift.abs() > 0.3 {
            poses[usize::from(drift > 0.0) + usize::from(drift >= 0.0)]
                .insert(drawn(&game, "ZANMU")[0].image);
        }
    }
    assert!((0..3).all(|n| !poses[n].is_empty() && poses[n].is_disjoint(&poses[(n + 1) % 3])));
}

#[test]
fn h19_bullets_stand_out_in_hue_and_brightness_and_are_animated() {
    for (name, mut game) in KINDS.into_iter().chain(PATTERNS).zip(scenes()) {
        let behind = mean(&ground(meeting(name).step()));
        let picture = game.picture();
        let mut sprites = bullet_sprites(&game);
        sprites.retain(|sprite| (4..200).contains(&sprite.x) && (100..180).contains(&sprite.y));
        assert!(!sprites.is_empty(), "{name}");
        for sprite in sprites {
            let body = mean(&picture.crop(sprite.x as usize - 2, sprite.y as usize - 2, 4, 4));
            assert!(
                brightness(body) > brightness(behind) + 80.0,
                "{name}: {:?}",
                sprite.asset
            );
            assert!(
                turn(hue(body), hue(behind)).abs() > 30.0,
                "{name}: {:?}",
                sprite.asset
            );
        }
        let look = |game: &Harness| {
            game.sprites()
                .into_iter()
                .find(|sprite| (sprite.x, sprite.y) == (108, 100))
                .unwrap()
                .image
        };
        game.set(&world("spears.len"), 0)
            .set(&world("bullets.live[0].speed"), 0);
        place(&mut game, &world("bullets.live[0].pos"), (108.0, 100.0));
        let looks: BTreeSet<_> = (0..16)
            .map(|_| look(game.set(&world("bullets.live.len"), 1).step()))
            .collect();
        assert!(looks.len() > 2, "{name}");
    }
}

#[test]
fn h19_the_parts_of_a_pattern_differ_in_color() {
    for name in ["Wind", "Triangles", "Pyramids", "Spiral", "Rings"] {
        let sprites = bullet_sprites(meeting(name).run(160));
        assert_eq!(
            sprites
                .iter()
                .map(|sprite| &sprite.asset)
                .collect::<BTreeSet<_>>()
                .len(),
            2,
            "{name}"
        );
    }
}

#[test]
fn h20_hearts_are_muted_and_under_every_enemy_and_bullet() {
    for mut game in scenes() {
        game.set(&world("hearts.len"), 1);
        place(&mut game, &world("hearts[0].pos"), (30.0, 30.0));
        let heart = drawn(game.step(), "HEART").remove(0);
        let enemies = ["WISP", "PYRAMID", "ZANMU", "SPEAR"]
            .into_iter()
            .map(str::to_owned);
        let sinsacks = KINDS.map(|kind| format!("{}_SACK", kind.to_uppercase()));
        let mut others = bullet_sprites(&game);
        others.extend(
            enemies
                .chain(sinsacks)
                .flat_map(|asset| drawn(&game, &asset)),
        );
        assert!(others.len() > 3 && others.iter().all(|other| other.priority > heart.priority));
    }
    let mut game = meeting("Plain");
    place(
        game.set(&world("hearts.len"), 1)
            .set(&world("hearts[0].is_attracted"), false),
        &world("hearts[0].pos"),
        (108.0, 150.0),
    );
    let brightest = ground(game.step())
        .pixels()
        .iter()
        .map(|&pixel| brightness(channels(pixel)) as u32)
        .max();
    assert!((90..150).contains(&brightest.unwrap()));
}

#[test]
fn h21_hell_scrolls_fast_and_changes_before_the_boss() {
    let [(hell, fast), (void, slow)] = ["Ice", "Spears"].map(|name| {
        let mut game = meeting(name);
        let before = ground(game.step());
        let after = game.run(2).picture();
        let misfit = |&down: &usize| {
            before
                .differing_pixels(&after.crop(60, 125 + down, 96, 50))
                .count()
        };
        (mean(&before), (0..12).min_by_key(misfit).unwrap() / 2)
    });
    assert!(fast >= 3 && slow > 0 && slow != fast);
    assert!(turn(hue(hell), hue(void)).abs() > 60.0);
}

#[test]
fn h22_the_panel_shows_score_lives_and_both_bars() {
    let panel = |path: &str, value: u32| {
        let mut game = started(1);
        game.run(20)
            .set(path, value)
            .step()
            .picture()
            .crop(216, 0, 104, 224)
    };
    let plain = panel("score", 0);
    let rows = |a: &Picture, b: &Picture| -> BTreeSet<_> {
        (0..224)
            .filter(|&y| (0..104).any(|x| a.pixel(x, y) != b.pixel(x, y)))
            .collect()
    };
    let (one_bar, two_bars) = (panel("meter", 400), panel("meter", 800));
    let parts = [
        rows(&plain, &panel("score", 1234)),
        rows(&plain, &panel("lives", 7)),
        rows(&plain, &one_bar),
        rows(&one_bar, &two_bars),
    ];
    assert!(parts.iter().all(|part| !part.is_empty()));
    assert!(parts.windows(2).all(|pair| pair[0].is_disjoint(&pair[1])));
    let mut game = started(1);
    assert_eq!(drawn(game.run(20), "LIFE_ICON").len(), 1);
    let edge = |game: &mut Harness| game.picture().crop(216, 0, 8, 224);
    assert_eq!(
        edge(&mut game),
        edge(game.run(7)),
        "its backdrop does not scroll"
    );
}

#[test]
fn h23_the_frame_is_proven_and_holds_with_the_pools_full() {
    let proof = vblank_rom::prove(&Rom::parse(ROM.clone()).unwrap());
    let bound = proof.frame.proven().unwrap();
    assert!(bound <= 1_000_000 && proof.failures().is_empty());
    for name in ["move_bullets", "show_bullets", "move_hearts", "show_hearts"] {
        let is_it = |routine: &&vblank_rom::RoutineProof| routine.name.contains(name);
        assert!(
            proof
                .routines
                .iter()
                .filter(is_it)
                .any(|routine| routine.budget.is_some()),
            "{name}"
        );
    }

    // With every pellet held where it is fired, the spiral fills the pool by itself.
    let mut game = meeting("Spiral");
    game.set(&world("difficulty"), "Hard");
    let mut held = 0;
    for _ in 0..40 {
        let count = game.run(12).count(&world("bullets.live"));
        for n in held..count {
            game.set(&world(&format!("bullets.live[{n}].speed")), 0);
        }
        held = count;
    }
    game.set(&world("hearts.len"), 512);
    for n in 0..512 {
        place(&mut game, &world(&format!("hearts[{n}].pos")), (20.0, 20.0));
    }
    game.step();
    assert_eq!(
        [
            game.count(&world("bullets.live")),
            game.count(&world("hearts"))
        ],
        [2048, 512]
    );
    let stats = game.stats();
    println!("with both pools full: {} cycles", stats.cycles);
    assert!(stats.cycles <= bound && stats.sprites > 2048 + 512 && stats.dropped_sprites == 0);
}

#[test]
fn h23_there_are_three_difficulties() {
    let bursts = [0, 1, 2, 3].map(|presses| {
        let mut game = started(presses);
        next_volley(game.set(&world("is_dangerous"), true)).len()
    });
    assert!(bursts[0] < bursts[1] && bursts[1] < bursts[2] && bursts[3] == bursts[0]);
}
