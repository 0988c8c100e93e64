//! Every attack shows on the screen for 20 frames before it can hurt.

use crate::playthroughs::WON;
use crate::sight::{Point, Zone, distance};
use crate::support::*;
use std::collections::{BTreeSet, VecDeque};
use vblank_harness::{Harness, PowerOn};

const NOTICE_FRAMES: usize = 20;
/// The screen's shake, and then some.
const SLACK: f64 = 9.0;

/// The asset and place of each sprite in a frame.
type Screen = Vec<(String, Point)>;

/// An attack that can first hurt in this frame, the sprite that should have warned of it, and where.
struct Attack {
    name: String,
    sign: &'static str,
    zone: Zone,
    reach: f64,
}

fn screen(game: &Harness) -> Screen {
    let sprites = game.sprites().into_iter();
    sprites
        .filter(|sprite| (0..320).contains(&sprite.x) && (0..224).contains(&sprite.y))
        .filter_map(|sprite| Some((sprite.asset?, (sprite.x.into(), sprite.y.into()))))
        .collect()
}

/// Spots and sweeps whose warning is over. One that has no warning is among them at once.
fn live_hazards(game: &Harness) -> Vec<(i64, Attack)> {
    let clock = game.int("clock");
    let spots = game.items("world.spots").map(|spot| (spot, "MARK"));
    let sweeps = game.items("world.sweeps").map(|sweep| (sweep, "BEAD"));
    let live = spots.chain(sweeps).filter(|(it, _)| it.int("wait") == 0);
    let attacks = live.map(|(it, sign)| {
        let (name, pos) = (it.variant("kind"), it.point("pos"));
        let (sign, zone, reach) = match name {
            // These follow the hero as they warn.
            "Noose" | "Overload" => (sign, Zone::Disc(pos, 72.0), SLACK),
            // Its beads stand clear of the foe, outside the ring that it starts from.
            "Quake" => (sign, Zone::Ring(pos, it.number("radius") + 14.0), SLACK),
            "Tide" => ("ARROW", Zone::Line(pos, it.point("to")), SLACK),
            _ if sign == "BEAD" => (sign, Zone::Line(pos, it.point("to")), 0.0),
            _ => (sign, Zone::Disc(pos, 0.0), SLACK),
        };
        let name = name.to_owned();
        (
            clock - it.int("age"),
            Attack {
                name,
                sign,
                zone,
                reach,
            },
        )
    });
    attacks.collect()
}

fn new_shots(game: &Harness) -> impl Iterator<Item = Attack> {
    let now = game.int("world.shots.flying.clock");
    let shots = game.items("world.shots.flying.live");
    shots
        .filter(move |shot| shot.int("fired") == now)
        .map(|shot| Attack {
            name: format!("{} {} shot", game.variant("element"), game.variant("scene")),
            sign: "_FLARES",
            // They start apart, within the reach of the light that gathers.
            zone: Zone::Disc(shot.point("pos"), 34.0),
            reach: SLACK,
        })
}

/// Plays a game again from power-on, checks the sign of each attack, and gives their kinds.
pub fn signalled(played: &Harness, seed: u32) -> BTreeSet<String> {
    let mut game = Harness::boot_with(&ROM, PowerOn { seed, save: None });
    let mut screens: VecDeque<Screen> = VecDeque::new();
    let (mut known, mut kinds) = (BTreeSet::new(), BTreeSet::new());
    let (mut action, mut pos, mut was_springing, mut clock) = (String::new(), (0.0, 0.0), false, 0);
    for controls in played.replay().inputs() {
        game.hold(controls).step();
        if !matches!(game.variant("scene"), "Pet" | "Duel") {
            known.clear();
            continue;
        }
        // A hit stop is not counted as notice.
        if std::mem::replace(&mut clock, game.int("clock")) == clock {
            continue;
        }
        let mut attacks: Vec<_> = new_shots(&game).collect();
        for (born, attack) in live_hazards(&game) {
            if !known.contains(&(born, attack.name.clone())) {
                attacks.push(attack);
            }
        }
        known.extend(
            live_hazards(&game)
                .into_iter()
                .map(|(born, it)| (born, it.name)),
        );

        let before = std::mem::replace(&mut action, game.variant("pet.action").to_owned());
        let moved = distance(std::mem::replace(&mut pos, game.point("pet.pos")), pos);
        let is_springing = action == "Walk" && moved > 2.0;
        let mut lunge = |name: &str, sign, reach| {
            let (name, zone) = (name.to_owned(), Zone::Disc(pos, 0.0));
            attacks.push(Attack {
                name,
                sign,
                zone,
                reach,
            });
        };
        match (before.as_str(), action.as_str()) {
            ("Curl", "Rush") => lunge("Rush", "ARROW", 60.0),
            ("Uncurl", "Fire") => lunge("Landing", "LANDING", SLACK),
            _ if is_springing && !was_springing => lunge("Spring", "ARROW", 60.0),
            _ => {}
        }
        was_springing = is_springing;

        for attack in attacks {
            let is_sign = |(asset, at): &(String, Point)| {
                asset.ends_with(attack.sign) && attack.zone.gap(*at) < attack.reach
            };
            let notice = screens
                .iter()
                .take_while(|screen| screen.iter().any(is_sign))
                .count();
            assert_eq!(
                notice,
                NOTICE_FRAMES,
                "{} at frame {} of seed {seed}",
                attack.name,
                game.frame()
            );
            kinds.insert(attack.name);
        }
        screens.push_front(screen(&game));
        screens.truncate(NOTICE_FRAMES);
    }
    kinds
}

#[test]
fn every_attack_is_signalled_20_frames_before_it_can_hurt() {
    let kinds = signalled(&WON, 0);
    // Four spots, seven sweeps, eight shots, and a pet's rush, landing and spring.
    assert_eq!(kinds.len(), 22, "{kinds:?}");
}

#[test]
fn a_mark_is_harmless_until_it_has_filled() {
    let mut game = ELEMENTS[0].duel();
    game.run_until(400, |game| game.count("world.spots") > 0);
    let mark = game.point("world.spots[0].pos");
    put(&mut game, "world.hero.pos", mark);
    assert_eq!(game.run_until(60, |game| game.int("health") < 5), 42);
}
