//! What sets the four fights apart.

use crate::sight::distance;
use crate::support::*;
use std::collections::BTreeSet;
use vblank_harness::Harness;

/// The pet's first volley, once it has rushed, with the hero out of harm's way.
fn after_a_rush(element: Element) -> Harness {
    let mut game = element.doing("Fire");
    shield(&mut game);
    game
}

#[test]
fn no_walk_escapes_a_surge_but_a_roll_does() {
    for element in ELEMENTS {
        let mut start = element.fight();
        shield(&mut start);
        start.run_until(600, |game| game.count("world.sweeps") > 0);
        start.set("world.hero.mercy", 0).set("world.spots.len", 0);
        put(&mut start, "world.hero.pos", (160.0, 115.0));
        put(&mut start, "pet.pos", (30.0, 63.5));
        // A pet that is spawning has no hit box, which leaves the surge as the only danger.
        start.set("pet.action", "Spawn");
        for way in WAYS.into_iter().chain([""]) {
            let mut game = start.clone();
            game.hold(way).run_until(200, |game| {
                game.int("health") < 5 || game.count("world.sweeps") == 0
            });
            assert_eq!(game.int("health"), 4, "{} {way}", element.name);
        }
        let harm = start.clone().run_until(200, |game| game.int("health") < 5);
        start.run(harm - 6);
        let escapes = WAYS.into_iter().filter(|way| {
            let mut game = start.clone();
            game.press(format!("{way} b").as_str(), 1).release().run(24);
            game.int("health") == 5 && game.flag("world.hero.is_charged")
        });
        assert!(escapes.count() > 0, "{}", element.name);
    }
}

#[test]
fn water_carries_the_hero_along() {
    for (element, carried) in ELEMENTS.into_iter().zip([10.0, 0.0, 0.0, 0.0]) {
        let mut game = after_a_rush(element);
        game.set("world.ground.props.len", 0)
            .set("world.spots.len", 0);
        put(&mut game, "world.hero.pos", (160.0, 150.0));
        assert_eq!(
            distance(game.run(20).point("world.hero.pos"), (160.0, 150.0)),
            carried
        );
    }
}

#[test]
fn a_rock_or_a_rod_bars_the_way_until_the_sword_sends_it_at_the_pet() {
    for (element, kind) in [(ELEMENTS[1], "Rock"), (ELEMENTS[3], "Rod")] {
        let mut game = after_a_rush(element);
        assert_eq!(game.variant("world.ground.props[0].kind"), kind);
        game.set("world.ground.props.len", 1)
            .set("world.spots.len", 0);
        put(&mut game, "world.ground.props[0].pos", (100.0, 170.0));
        put(&mut game, "world.hero.pos", (80.0, 170.0));
        assert!(game.press("right", 10).point("world.hero.pos").0 < 87.0);
        let life = game.int("pet.life");
        assert_eq!(life - game.tap("x").run(25).int("pet.life"), 10);
        assert_eq!(game.count("world.ground.props"), 0);
    }
}

#[test]
fn lightning_joins_the_rods() {
    let game = after_a_rush(ELEMENTS[3]);
    let rods: Vec<_> = game
        .items("world.ground.props")
        .map(|rod| rod.point("pos"))
        .collect();
    let arcs: Vec<_> = game
        .items("world.sweeps")
        .map(|arc| [arc.point("pos"), arc.point("to")])
        .collect();
    assert_eq!(rods.len(), 4);
    assert_eq!(arcs, Vec::from_iter(rods.windows(2)));
}

#[test]
fn a_flame_that_is_cut_becomes_a_bolt() {
    let mut game = after_a_rush(ELEMENTS[2]);
    let last = game.count("world.spots") - 1;
    assert!(last > 5, "the rush leaves a trail");
    for i in 0..=last {
        put(&mut game, &format!("world.spots[{i}].pos"), (280.0, 180.0));
    }
    put(&mut game, "world.spots[3].pos", (40.0, 180.0));
    put(&mut game, "world.hero.pos", (56.0, 180.0));
    assert_eq!(game.set("quiver", 0).tap("x").run(6).int("quiver"), 1);
    assert!(
        game.items("world.spots")
            .all(|flame| flame.point("pos").0 == 280.0)
    );
}

#[test]
fn bolts_and_the_sword_do_different_harm_to_each_pet() {
    let harm = ELEMENTS.map(|element| {
        ["a", "x"].map(|button| {
            let mut game = element.doing("Rest");
            put(&mut game, "world.hero.pos", (160.0, 125.0));
            game.int("pet.life") - game.tap(button).run(25).int("pet.life")
        })
    });
    assert_eq!(harm, [[1, 3], [0, 4], [4, 2], [2, 3]]);
}

#[test]
fn the_eight_phases_of_the_duels_all_use_different_attacks() {
    let mut repertoires = BTreeSet::new();
    for element in ELEMENTS {
        let mut game = element.duel();
        shield(&mut game);
        for is_furious in [false, true] {
            assert_eq!(game.flag("wizard_is_furious"), is_furious);
            let mut attacks = BTreeSet::new();
            for _ in 0..60 {
                game.run(10);
                let hazards = game.items("world.spots").chain(game.items("world.sweeps"));
                attacks.extend(hazards.map(|it| it.variant("kind").to_owned()));
                let sprites = game.sprites().into_iter().filter_map(|sprite| sprite.asset);
                attacks.extend(sprites.filter(|name| name.ends_with("_SPELL")));
            }
            assert!(attacks.len() >= 2, "{}: {attacks:?}", element.name);
            repertoires.insert(attacks);
            game.set("wizard_life", 80).run(50);
        }
    }
    assert_eq!(repertoires.len(), 8);
}

#[test]
fn a_wizard_who_is_hit_keeps_their_features() {
    for element in ELEMENTS {
        let mut game = element.duel();
        shield(&mut game);
        game.run_until(300, |game| game.variant("wizard.mood") == "Cast");
        let (x, y) = game.point("wizard.pos");
        put(&mut game, "world.hero.pos", (x, y + 40.0));
        game.hold("a")
            .run_until(30, |game| game.int("wizard_life") < 160);
        let body = game
            .picture()
            .crop(x as usize - 10, y as usize - 20, 20, 36);
        let white = body
            .pixels()
            .iter()
            .filter(|&&pixel| pixel == 0xff_ffff)
            .count();
        assert!(white * 3 < body.pixels().len(), "{}: {white}", element.name);
        assert!(
            shown(&game, element.wizard)
                .iter()
                .any(|it| it.sprite.blended)
        );
    }
}

#[test]
fn a_wizard_keeps_away_from_a_hero_who_stands_between_two_perches() {
    let mut game = ELEMENTS[0].dying();
    put(&mut game, "world.hero.pos", (108.0, 68.0));
    shield(&mut game);
    game.run_until(200, |game| game.variant("wizard.mood") == "Appear");
    assert!(distance(game.point("wizard.pos"), (108.0, 68.0)) >= 72.0);
}
