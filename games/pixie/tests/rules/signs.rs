//! What the screen shows: a sign before every attack, and the fight within the frame.

use crate::sight::ground_at;
use crate::support::*;
use std::collections::{BTreeMap, BTreeSet, VecDeque};
use vblank_harness::{Harness, Sprite};

const LEAST_WARNING: usize = 20;
/// How many frames are looked back over. A sign must be in each of the last `LEAST_WARNING`.
const MEMORY: usize = 48;
/// How far a sign may move in a frame. It is less than the gap between two minions.
const STRIDE: f64 = 20.0;
const BODIES: [&str; 4] = ["CHOMPER", "JOLLINESS", "GIANT", "PIECE"];

/// An attack that can hurt from this frame on: its name, its source, and the sprite that warns of
/// it. That must be so near the source, and in each earlier frame so near where it was next.
type Onset = (&'static str, Point, &'static str, f64);

/// Where in the world the screen's corner is, with any shake.
fn corner(game: &Harness) -> Point {
    pos(game, "fight.world.camera.view") + point(game.at("fight.world.camera"), "jolt")
}

/// What is on the screen, and where in the world. A sprite that serves for several things is named
/// for the one that it stands for, and an alarm at the edge for the attack.
fn visible(game: &Harness, sprites: &[Sprite]) -> Vec<(String, Point)> {
    let corner = corner(game);
    let is_maw = |sprite: &&Sprite| sprite.asset.as_deref() == Some("MAW");
    let maw = sprites.iter().find(is_maw).map(|maw| (maw.x, maw.y));
    let mut shown = Vec::new();
    for sprite in sprites {
        let place = Point(sprite.x.into(), sprite.y.into());
        let name = match (sprite.asset.as_deref(), sprite.priority) {
            (Some("ALARM"), 7) => {
                shown.extend(alarmed(game, place));
                continue;
            }
            (Some(name @ ("RAINBOMB" | "RAINBOW_BALL" | "GIANT")), 6)
                if maw == Some((sprite.x, sprite.y)) =>
            {
                format!("swelling {name}")
            }
            (Some("HEAD"), _) if sprite.flash => "rim".to_owned(),
            (Some(name), 5 | 6) => name.to_owned(),
            _ => continue,
        };
        if is_on_screen(place) {
            shown.push((name, corner + place));
        }
    }
    shown
}

/// The attacks that are being wound up by whoever's badge is beside an alarm.
fn alarmed(game: &Harness, alarm: Point) -> Vec<(String, Point)> {
    let (head, queen, mouth) = (pos(game, HEAD), pos(game, QUEEN), tongue(game));
    let swells = game.number("fight.boss.swelling") > 0.0;
    let scythes = game.variant(SCYTHES) != "Idle";
    let winding = [
        ("swing", head, game.flag("fight.boss.is_wild")),
        ("butt", head, game.int("fight.boss.grudge") > 0),
        ("shriek", head, game.at(SHRIEK).int("breath") > 0),
        ("rainbomb", mouth, swells),
        ("charge", mouth, swells),
        ("giant", mouth, swells),
        ("volley", queen, game.flag("fight.boss.is_casting")),
        ("scythes", queen, scythes),
        ("circle", queen, scythes),
    ];
    let corner = pos(game, "fight.world.camera.view");
    let own = winding.into_iter().filter(|&(_, source, is_on)| {
        let Point(x, y) = source - corner;
        let badge = Point(x.clamp(22.0, 298.0), y.clamp(44.0, 184.0));
        is_on && (badge - alarm).length() < 36.0
    });
    own.map(|(name, source, _)| (name.to_owned(), source))
        .collect()
}

/// The attacks that are able to hurt. Each is an onset only in its first frame.
fn under_way(game: &Harness) -> Vec<Onset> {
    let (head, queen, heroine) = (pos(game, HEAD), pos(game, QUEEN), hero(game));
    let closing = game.number(&format!("{QUEEN}.vel.x")) * (heroine.0 - queen.0).signum();
    let swings =
        game.flag("fight.boss.is_wild") && closing > 2.0 && (heroine.0 - queen.0).abs() < 100.0;
    let (scythes, spat) = (game.variant(SCYTHES), tongue(game));
    let all = [
        (swings, ("swing", head, "rim", STRIDE)),
        (
            game.count(BOMBS) > 0,
            ("rainbomb", spat, "swelling RAINBOMB", 130.0),
        ),
        (
            game.count(RAINBOW) > 0,
            ("charge", spat, "swelling RAINBOW_BALL", 130.0),
        ),
        (
            game.count(GIANTS) > 0,
            ("giant", spat, "swelling GIANT", 130.0),
        ),
        (scythes == "Spinning", ("scythes", queen, "SCYTHE", 90.0)),
        (scythes == "Burning", ("circle", queen, "BOUND", 170.0)),
        (
            game.variant(HORN) == "Firing",
            ("horn", horn_tip(game), "SIGHT", 400.0),
        ),
        (
            game.at(SHRIEK).number("radius") > 0.0,
            ("shriek", head, "CHEVRON", 130.0),
        ),
    ];
    all.into_iter()
        .filter_map(|(is_on, onset)| is_on.then_some(onset))
        .collect()
}

/// Shots and lunges that start in this frame.
fn sudden(game: &Harness) -> Vec<Onset> {
    let mut onsets = Vec::new();
    let last = game.int("fight.boss.lasers.flying.clock") - 1;
    for laser in game
        .items(LASERS)
        .filter(|laser| laser.int("fired") == last)
    {
        let (name, source) = if laser.number("speed") > 2.0 {
            ("volley", point(laser, "pos"))
        } else {
            ("dart", point(laser, "pos") - velocity(laser) * (28.0 / 1.8))
        };
        onsets.push((name, source, "HALO", STRIDE));
    }
    for one in game.items(JOLLINESSES).filter(|one| one.int("lunge") == 30) {
        onsets.push(("lunge", point(one, "motion.pos"), "HALO", STRIDE));
    }
    onsets
}

/// Checks a fight from frame to frame.
#[derive(Default)]
pub struct Lookout {
    seen: VecDeque<Vec<(String, Point)>>,
    before: Vec<Onset>,
    solid: Vec<(&'static str, Point)>,
    clock: i64,
    /// The least warning that each kind of attack has had.
    pub shortest: BTreeMap<&'static str, usize>,
}

impl Lookout {
    /// For how many frames on end an attack's own sign has been shown.
    fn warning(&self, (name, mut source, sprite, reach): Onset) -> usize {
        let warned = self.seen.iter().take_while(|frame| {
            let signs = frame.iter().filter(|(shown, place)| {
                shown == name || (shown == sprite && (*place - source).length() < reach)
            });
            let gap = |place: &Point| (*place - source).length();
            let nearest = signs
                .map(|sign| sign.1)
                .min_by(|a, b| gap(a).total_cmp(&gap(b)));
            nearest.map(|place| source = place).is_some()
        });
        warned.count()
    }

    /// The bodies that have just turned solid, which is when they start to hurt.
    fn hardened(&mut self, game: &Harness, sprites: &[Sprite]) -> Vec<Onset> {
        let solid = sprites
            .iter()
            .filter(|sprite| !sprite.blended)
            .filter_map(|sprite| {
                let name = BODIES
                    .into_iter()
                    .find(|&name| sprite.asset.as_deref() == Some(name))?;
                let is_in_mouth = name == "GIANT" && sprite.priority == 6;
                (!is_in_mouth)
                    .then(|| (name, corner(game) + Point(sprite.x.into(), sprite.y.into())))
            });
        let old = std::mem::replace(&mut self.solid, solid.collect());
        let is_new = |new: &&(&str, Point)| {
            !old.iter()
                .any(|old| old.0 == new.0 && (old.1 - new.1).length() < 12.0)
        };
        let new = self.solid.iter().filter(is_new);
        new.map(|&(name, place)| ("touch", place, name, STRIDE))
            .collect()
    }

    pub fn watch(&mut self, game: &Harness) {
        // While a hit holds the game still, nothing starts, and it does not count as warning.
        let clock = game.int("fight.world.clock");
        if !is_undecided(game) || std::mem::replace(&mut self.clock, clock) == clock {
            return;
        }
        let (now, sprites) = (under_way(game), game.sprites());
        let mut onsets = now.clone();
        onsets.retain(|onset| self.before.iter().all(|old| old.0 != onset.0));
        onsets.extend(sudden(game));
        onsets.extend(self.hardened(game, &sprites));
        self.before = now;
        self.seen.truncate(MEMORY - 1);
        // Whether the head hurts is found by putting her in it.
        let butt = ("butt", pos(game, HEAD), "rim", STRIDE);
        let is_butted = clock % 61 == 0 && damage_at(game, butt.1) == 120;
        for onset in onsets.into_iter().chain(is_butted.then_some(butt)) {
            let warning = self.warning(onset);
            assert!(
                warning >= LEAST_WARNING,
                "{onset:?} at frame {}: {warning}",
                game.frame()
            );
            let least = self.shortest.entry(onset.0).or_insert(warning);
            *least = warning.min(*least);
        }
        self.seen.push_front(visible(game, &sprites));
    }
}

#[test]
fn the_winning_replay_signals_every_attack_and_keeps_the_fight_in_plain_sight() {
    let (mut lookout, mut clutter) = (Lookout::default(), Clutter::default());
    let (mut frames, mut queen_shown, mut deepest) = (0, 0, f64::MIN);
    each_frame_of("win", |game| {
        lookout.watch(game);
        if !is_undecided(game) {
            return;
        }
        let corner = pos(game, "fight.world.camera.view");
        assert!(is_on_screen(hero(game) - corner));
        frames += 1;
        if frames % 10 == 0 {
            clutter.watch(game);
        }
        queen_shown += u32::from(is_on_screen(pos(game, QUEEN) - corner));
        for underside in [Point(43.0, 42.0), Point(-22.0, 36.0)] {
            let Point(x, y) = on_head(game, underside);
            deepest = deepest.max(y - ground_at(x));
        }
    });
    let shortest = lookout.shortest;
    println!(
        "{shortest:?}; the Queen is in {queen_shown} of {frames} frames; the head sinks {deepest:.1}"
    );
    let Clutter {
        shown,
        crowded,
        covered,
    } = clutter;
    println!("{crowded} of {shown} small threats are within 16 pixels of another");
    assert!(crowded * 1000 < shown && covered.len() == Clutter::BEHIND.len());
    assert_eq!(shortest.len(), 13);
    assert!(queen_shown * 100 > frames * 95 && deepest < 4.0);
}

/// Counts the small threats that lie on each other, and checks what they are drawn over.
#[derive(Default)]
struct Clutter {
    shown: u32,
    crowded: u32,
    covered: BTreeSet<&'static str>,
}

impl Clutter {
    const SMALL: [&str; 4] = ["JOLLINESS", "CHOMPER", "LASER", "NEEDLE"];
    const BEHIND: [&str; 6] = [
        "HEAD",
        "QUEEN",
        "BEAM",
        "RAINBOW_SLICE",
        "BADGES",
        "LARGE_FONT",
    ];

    fn watch(&mut self, game: &Harness) {
        let mut sprites = game.sprites();
        sprites.sort_by_key(|sprite| sprite.priority);
        let mut places: Vec<Point> = Vec::new();
        for sprite in sprites {
            let is_it = |name: &&str| sprite.asset.as_deref() == Some(name);
            if let Some(name) = Self::BEHIND.into_iter().find(is_it) {
                assert!(places.is_empty(), "{name}");
                self.covered.insert(name);
            } else if Self::SMALL.iter().any(is_it) && !sprite.blended && !sprite.flash {
                let place = Point(sprite.x.into(), sprite.y.into());
                self.shown += 1;
                self.crowded += u32::from(places.iter().any(|&it| (it - place).length() < 16.0));
                places.push(place);
            }
        }
    }
}

#[test]
fn a_body_that_comes_into_sight_is_a_harmless_ghost_for_twenty_frames_and_more() {
    let mut broken = lone(GIANTS).0;
    broken.set(&format!("{GIANTS}[0].burnt"), 10_000).run(60);
    serve_notice(
        broken.set(&format!("{PIECES}.len"), 1),
        &format!("{PIECES}[0]"),
    );
    for (mut game, pool, part, name, damage) in [
        (lone(CHOMPERS).0, CHOMPERS, "motion", "CHOMPER", 80),
        (lone(JOLLINESSES).0, JOLLINESSES, "motion", "JOLLINESS", 150),
        (lone(GIANTS).0, GIANTS, "motion", "GIANT", 500),
        (broken, PIECES, "flight", "PIECE", 1_000),
    ] {
        let path = format!("{pool}[0].{part}");
        let spot = pos(&game, &path);
        assert_eq!(damage_at(&game, spot), damage, "{name}");
        look_at(&mut game, spot + Point(600.0, 0.0));
        step_pinned(&mut game);
        let (mut ghostly, mut is_harmless) = (0, true);
        while is_harmless && ghostly < 60 {
            place(&mut game, &format!("{path}.pos"), spot);
            look_at(&mut game, spot);
            is_harmless = damage_at(&game, spot) == 0;
            step_pinned(&mut game);
            assert_eq!(drawn(&game, name)[0].blended, is_harmless, "{name}");
            ghostly += usize::from(is_harmless);
        }
        assert!((LEAST_WARNING..40).contains(&ghostly), "{name}: {ghostly}");
    }
}

#[test]
fn a_head_that_is_touched_bristles_before_it_hurts() {
    let mut game = under("Horn", 1);
    until(&mut game, HORN, "Shining");
    place_hero(&mut game, ALOFT);
    assert_eq!(drawn(game.run(30), "HEAD").len(), 1);
    shield(&mut game, 0);
    let mut rimmed = 0;
    while hits(&game) == 0 && rimmed < 60 {
        let head = pos(&game, HEAD);
        place_hero(&mut game, head);
        assert!(drawn(game.step(), "HEAD")[0].flash);
        rimmed += 1;
    }
    assert!((LEAST_WARNING + 1..40).contains(&rimmed), "{rimmed}");
}

#[test]
fn a_badge_points_to_the_queen_and_is_alarmed_when_she_casts() {
    let mut game = arena(2);
    for part in [QUEEN, HEAD] {
        let far = pos(&game, part) + Point(500.0, 0.0);
        place(&mut game, &format!("{part}.pos"), far);
    }
    let badges = drawn(game.step(), "BADGES");
    assert!(badges.len() == 2 && badges.iter().all(|badge| (280..320).contains(&badge.x)));
    assert!(drawn(&game, "ALARM").is_empty());
    provoke(&mut game, "volley");
    assert_eq!(drawn(game.run(2), "ALARM").len(), 1);
}

#[test]
fn the_whole_ring_is_shown_and_only_someone_in_it_is_told_to_leave() {
    let mut game = under("Scythes", 1);
    game.set("weak_spot.life", 9000)
        .set("fight.banner_timer", 0);
    until(&mut game, SCYTHES, "Joining");
    let center = point(game.at("fight.boss.scythes"), "center");
    for (across, is_advised) in [(-60.0, true), (-120.0, false)] {
        for _ in 0..20 {
            place_hero(&mut game, center + Point(across, 0.0));
            game.step();
        }
        let is_advice = |sprite: &Sprite| {
            sprite.priority == 5
                && (80..240).contains(&sprite.x)
                && sprite.y == 205
                && sprite.image.is_none()
        };
        assert_eq!(game.sprites().iter().any(is_advice), is_advised);
        let blades = drawn(&game, "SCYTHE");
        assert!(
            blades
                .iter()
                .all(|blade| is_on_screen(Point(blade.x.into(), blade.y.into())))
        );
    }
}

#[test]
fn the_ground_dims_as_the_fight_thickens() {
    let mut peace = begun(Mode::Easy, 0);
    let turf = |game: &mut Harness| {
        let place = Point(SHRINE.0 - 32.0, SHRINE.1 + 11.0) - pos(game, "fight.world.camera.view");
        brightness(game.pixel(place.0 as usize, place.1 as usize))
    };
    let levels = [
        turf(peace.run(30)),
        turf(arena(1).run(30)),
        turf(arena(2).run(30)),
    ];
    assert!(
        levels[0] > levels[1] + 60 && levels[1] > levels[2] + 60,
        "{levels:?}"
    );
}
