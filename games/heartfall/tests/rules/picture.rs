//! H18 to H23.

use crate::runs::pattern;
use crate::support::*;
use std::collections::{BTreeMap, BTreeSet};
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

fn mean(pixels: &[u32]) -> [f64; 3] {
    let sum = |n: usize| pixels.iter().map(|&pixel| channels(pixel)[n]).sum::<f64>();
    [0, 1, 2].map(|n| sum(n) / pixels.len() as f64)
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
    ground_of(&game.picture())
}

fn ground_of(screen: &Picture) -> Picture {
    screen.crop(60, 125, 96, 50)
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
    for _ in 0..600 {
        let drift = game.step().number(&format!("{BOSS}.drift"));
        let is_resting = game.variant(&format!("{BOSS}.caster.gesture")) == "Rest";
        if drift == 0.0 && is_resting || drift.abs() > 0.3 {
            poses[usize::from(drift > 0.0) + usize::from(drift >= 0.0)]
                .insert(drawn(&game, "ZANMU")[0].image);
        }
    }
    assert!((0..3).all(|n| !poses[n].is_empty() && poses[n].is_disjoint(&poses[(n + 1) % 3])));
}

#[test]
fn zanmu_has_a_pose_for_each_part_of_an_attack() {
    let mut game = meeting("Spears");
    let mut poses = BTreeMap::new();
    for _ in 0..200 {
        let gesture = game.step().variant(&format!("{BOSS}.caster.gesture"));
        let images: &mut BTreeSet<_> = poses.entry(gesture.to_owned()).or_default();
        images.extend(drawn(&game, "ZANMU").iter().map(|sprite| sprite.image));
    }
    let all: BTreeSet<_> = poses.values().flatten().collect();
    assert_eq!(poses.len(), 5);
    assert_eq!(all.len(), poses.values().map(BTreeSet::len).sum::<usize>());
}

/// How one kind of bullet shows.
struct Look {
    color: [f64; 3],
    behind: [f64; 3],
    /// How many different pictures it makes in a quarter of a second.
    pictures: usize,
}

/// Holds a bullet still over the ground, with all the others in a corner.
fn look(game: &Harness, index: usize) -> Look {
    let mut game = game.clone();
    let bullet = |n: usize, field: &str| world(&format!("bullets.live[{n}].{field}"));
    for n in 0..=index {
        place(&mut game, &bullet(n, "pos"), (40.0, 40.0));
        game.set(&bullet(n, "speed"), 0);
    }
    let (mut pictures, mut body, mut behind) = (BTreeSet::new(), Vec::new(), Vec::new());
    for _ in 0..4 {
        let [with, without] = [(108.0, 150.0), (40.0, 40.0)].map(|pos| {
            let mut game = game.clone();
            empty(&mut game, &["spears", "lasers", "wisps", "hearts"]);
            place(&mut game, &bullet(index, "pos"), pos);
            game.set(&world("bullets.live.len"), index + 1)
                .set(&bullet(index, "speed"), 0)
                .set(&bullet(index, "angle"), 0);
            game.step().picture()
        });
        let mut pixels = added(&with, &without);
        pixels.retain(|&(_, y, _)| y > 100);
        body.extend(pixels.iter().map(|&(_, _, pixel)| pixel));
        behind.extend(ground_of(&without).pixels());
        pictures.insert(pixels);
        game.run(4);
    }
    Look {
        color: mean(&body),
        behind: mean(&behind),
        pictures: pictures.len(),
    }
}

#[test]
fn h19_bullets_stand_out_are_colored_by_their_part_and_are_animated() {
    let mut seen = BTreeSet::new();
    for (name, game) in KINDS.into_iter().chain(PATTERNS).zip(scenes()) {
        let (all, mut newest) = (all_bullets(&game), BTreeMap::new());
        for sprite in bullet_sprites(&game) {
            let place = (f64::from(sprite.x), f64::from(sprite.y));
            let is_there = |it: &Bullet| (it.pos.0.floor(), it.pos.1.floor()) == place;
            newest.insert(sprite.asset.unwrap(), all.iter().rposition(is_there));
        }
        let mut hues = Vec::new();
        for (asset, index) in newest {
            let look = look(&game, index.expect("the sprite is a bullet's"));
            let (color, behind) = (look.color, look.behind);
            let context = format!("{asset} in {name}: {color:?} on {behind:?}");
            assert!(brightness(color) > brightness(behind) + 60.0, "{context}");
            assert!(turn(hue(color), hue(behind)).abs() > 30.0, "{context}");
            assert!(look.pictures > 1, "{asset} keeps still");
            if asset != "WISP_ORB" {
                hues.push(hue(color));
            }
            seen.insert(asset);
        }
        let has_parts = name == "Wind" || PATTERNS.contains(&name);
        assert_eq!(hues.len() > 1, has_parts, "{name}");
        for (n, &one) in hues.iter().enumerate() {
            let differs = |&other: &f64| turn(one, other).abs() > 25.0;
            assert!(hues[..n].iter().all(differs), "{name}: {hues:?}");
        }
    }
    assert_eq!(seen.len(), BULLET_SHEETS.len(), "{seen:?}");
}

#[test]
fn no_bullet_covers_a_patterns_name_and_notices_keep_to_the_top() {
    let mut game = meeting("Spiral");
    let name = |game: &mut Harness| game.picture().crop(0, 0, 140, 13);
    let clear = name(game.step());
    assert_eq!(drawn(&game, "TITLES").len(), 1);
    game.run(200);
    assert!(!bullets(&game, |(x, y)| x < 140.0 && (0.0..13.0).contains(&y)).is_empty());
    assert_eq!(name(&mut game), clear);

    game.set(&format!("{BOSS}.life"), 0).run(20);
    let notice = &drawn(&game, "SPEED_BONUS")[0];
    let highest = hero(game.press("up", 100)).1;
    assert!(f64::from(notice.y + notice.size.1) < highest);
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

/// How far the ground moves in a frame, across and down.
fn scroll(game: &Harness) -> (i32, i32) {
    let mut game = game.clone();
    let before = ground(&mut game);
    let after = game.run(2).picture();
    let misfit = |&(across, down): &(i32, i32)| {
        let moved = after.crop((60 + across) as usize, (125 + down) as usize, 96, 50);
        before.differing_pixels(&moved).count()
    };
    let moves = (-4..=4).flat_map(|across| (-12..=12).map(move |down| (across, down)));
    let best = moves.min_by_key(misfit).unwrap();
    assert!(misfit(&best) < 96 * 50 / 20);
    (best.0, best.1 / 2)
}

#[test]
fn h21_hell_is_red_has_little_detail_and_scrolls_fast_and_straight_down() {
    for act in [0, 6] {
        let mut game = practising(act);
        let (across, down) = scroll(game.run(20));
        assert!(across == 0 && down >= 3);
        let ground = ground(&mut game);
        assert!(turn(hue(mean(ground.pixels())), 0.0).abs() < 30.0);
        let light = |&pixel: &u32| brightness(channels(pixel));
        assert!(ground.pixels().iter().all(|pixel| light(pixel) < 80.0));
        let edges = ground.pixels().windows(2).filter(|pair| pair[0] != pair[1]);
        assert!(edges.count() < 96 * 50 / 5);
    }
}

#[test]
fn h21_before_the_boss_it_fades_to_another_palette_and_changes_speed() {
    // From the mid-boss on, with every enemy sent away as it comes.
    let mut game = meeting("Pyramids");
    game.set(&format!("{BOSS}.life"), 0).run(60);
    let hell = scroll(tidy(&mut game));
    let mut colors = Vec::new();
    while pattern(&game) != "Spears" {
        let picture = ground(tidy(game.run(9)));
        // The commonest colour is the rock's.
        let mut counts = BTreeMap::new();
        for &pixel in picture.pixels() {
            *counts.entry(pixel).or_insert(0) += 1;
        }
        colors.push(counts.into_iter().max_by_key(|it| it.1).unwrap().0);
    }
    colors.dedup();
    let (first, last) = (channels(colors[0]), channels(*colors.last().unwrap()));
    assert!(turn(hue(first), hue(last)).abs() > 60.0);
    assert!(colors.len() > 10, "it fades, and does not cut: {colors:x?}");
    let void = scroll(&game);
    assert!(void.0 == 0 && void.1 > 0 && void.1 != hell.1);
    let later = ground(tidy(game.run(30)));
    let is_done = later.pixels().contains(colors.last().unwrap());
    assert!(is_done, "the fade is over when she comes");
}

fn tidy(game: &mut Harness) -> &mut Harness {
    empty(game, &["bullets.live", "lasers", "wisps", "hearts"]);
    game.set(&format!("{SINSACKS}.len"), 0).step()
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
        rows(&plain, &panel("lives", 5)),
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
