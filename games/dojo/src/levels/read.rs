//! Turns a map's objects into a [`Level`]. Any mistake fails the build, and names its object.

use super::plan::{Plan, add, int_within, sized};
use super::{LETTERS_IN_A_NAME, Level, enemies, locks, mazes};
use crate::loot::{CRANES_IN_A_LEVEL, Loot, MOST_LOOT, Prize};
use crate::machines::{Machine, SHORTEST_PERIOD, STAMPER_LIFT, WIDTH, Works};
use crate::roster::ROSTER;
use crate::scale::{TILE, metres};
use crate::scenery::{Lamp, MOST_LAMPS, MOST_PITS, MOST_SIGNS, Peril, Pit, Sign};
use crate::shrines::MOST_SHRINES;
use crate::slabs::{Footing, SLAB_SIZE, Slab};
use crate::solids::MOST_MACHINES;
use crate::solids::MOST_SLABS;
use crate::themes::THEMES;
use vblank_kit::prelude::*;

const HEADROOM: i32 = metres(1.8);
/// As tall as the pictures of a rising block and a stamper.
const TALLEST_BLOCK: i32 = 160;
const LETTERS_IN_A_LINE: usize = 36;

pub fn level(map: &TiledMap, number: usize) -> Level {
    let plan = Plan::new(map, number);
    let (mut foes, mut machines, mut slabs) = (Vec::new(), Vec::new(), Vec::new());
    let (mut pits, mut loot, mut lamps) = (Vec::new(), Vec::new(), Vec::new());
    let (mut signs, mut shrines) = (Vec::new(), Vec::new());
    let locks = locks::read(&plan);
    map.read_objects(|object| match object.class() {
        "start" | "exit" | "door" | "key" | "gong" | "clue" | "patrol" | "target" | "maze" => {}
        "hanging plank" | "rising block" | "stamper" => {
            add(&mut machines, MOST_MACHINES, object, machine(&plan, object));
        }
        "slab" => add(&mut slabs, MOST_SLABS, object, slab(object)),
        "fire" => add(&mut pits, MOST_PITS, object, pit(object, Peril::Fire)),
        "water" => add(&mut pits, MOST_PITS, object, pit(object, Peril::Water)),
        "spikes" => add(&mut pits, MOST_PITS, object, pit(object, Peril::Spikes)),
        "coin" | "rice" | "jar" | "crane" => {
            add(&mut loot, MOST_LOOT, object, prize(&plan, object))
        }
        "lantern" | "torch" => {
            let (center, is_torch) = (object.center(), object.class() == "torch");
            add(&mut lamps, MOST_LAMPS, object, Lamp { center, is_torch });
        }
        "shrine" => {
            let feet = plan.standing(object, HEADROOM);
            add(&mut shrines, MOST_SHRINES, object, feet);
        }
        "sign" => {
            let (feet, words) = (
                plan.standing(object, TILE),
                words(object, "text", 2, LETTERS_IN_A_LINE),
            );
            add(&mut signs, MOST_SIGNS, object, Sign { feet, words });
        }
        class => match ROSTER.iter().find(|breed| breed.class == class) {
            Some(breed) => enemies::place(&plan, object, breed, &mut foes),
            None => object.unknown(),
        },
    });
    enemies::muster(&plan, &mut foes);
    let themes: Vec<_> = THEMES.iter().map(|theme| theme.name).zip(0..).collect();
    Level {
        name: words(map.whole(), "name", 1, LETTERS_IN_A_NAME),
        theme: map.whole().choice("theme", &themes),
        start: plan.standing(plan.only("start"), HEADROOM),
        exit: plan.standing(plan.only("exit"), HEADROOM),
        foes: foes.leak(),
        locks,
        machines: machines.leak(),
        slabs: slabs.leak(),
        pits: pits.leak(),
        loot: loot.leak(),
        lamps: lamps.leak(),
        signs: signs.leak(),
        shrines: shrines.leak(),
        maze: mazes::area(&plan),
    }
}

fn words(object: &Object, property: &str, lines: usize, letters: usize) -> &'static str {
    let text = object.text(property);
    let fits = |line: &str| line.len() <= letters && line.is_ascii();
    if text.lines().count() > lines || !text.lines().all(fits) {
        object.reject(format!(
            "its \"{property}\" does not fit; keep it to {lines} × {letters} ASCII letters"
        ));
    }
    text.to_owned().leak()
}

fn machine(plan: &Plan, object: &Object) -> Machine {
    let home = object.rect();
    let period = int_within(object, "period", SHORTEST_PERIOD, 1200);
    let head_start = period * int_within(object, "phase", 0, 99) / 100;
    if object.width != WIDTH || !(1..=TALLEST_BLOCK).contains(&object.height) {
        object.reject(format!(
            "it must be {WIDTH} pixels wide and up to {TALLEST_BLOCK} high; resize it"
        ));
    }
    let mut range = home;
    let works = match object.class() {
        "hanging plank" => {
            // Any further in a period, and it would be faster than a rider can follow.
            let [across, down] =
                ["across", "down"].map(|name| int_within(object, name, -period, period));
            let travel = xy(across, down);
            let ceiling = Fx::int(plan.ceiling(home.center() + xy(across / 2, down.min(0))));
            range.pos = vec2(home.left() + across.min(0), ceiling);
            range.size = vec2(WIDTH + across.abs(), home.bottom() + down.max(0) - ceiling);
            Works::Plank { travel, ceiling }
        }
        "rising block" => Works::Riser {
            travel: int_within(object, "sink", 0, object.height - 1),
        },
        _ if object.height <= STAMPER_LIFT => object.reject(format!(
            "it lifts {STAMPER_LIFT} pixels, so make it taller than that"
        )),
        _ => {
            plan.standing(object, object.height);
            Works::Stamper
        }
    };
    Machine {
        works,
        home,
        range,
        period,
        head_start,
    }
}

fn slab(object: &Object) -> Slab {
    let footings = [
        ("firm", Footing::Firm),
        ("cracked", Footing::Cracked),
        ("false", Footing::False),
    ];
    Slab {
        rect: sized(object, SLAB_SIZE),
        footing: object.choice("footing", &footings),
        trodden: 0,
    }
}

fn pit(object: &Object, peril: Peril) -> Pit {
    if object.height != TILE || object.x % TILE != 0 || object.width % TILE != 0 {
        object.reject("it must be one row of whole tiles; snap it to the grid");
    }
    let rect = object.rect();
    Pit { rect, peril }
}

fn crane(plan: &Plan, object: &Object) -> Prize {
    let earlier = plan
        .all("crane")
        .filter(|other| other.id < object.id)
        .count();
    if earlier >= CRANES_IN_A_LEVEL {
        object.reject(format!(
            "a level holds {CRANES_IN_A_LEVEL} cranes; remove some"
        ));
    }
    Prize::Crane(1 << earlier)
}

fn prize(plan: &Plan, object: &Object) -> Loot {
    let prizes = [("coin", Prize::Coin), ("rice", Prize::Rice)];
    Loot {
        center: plan.in_the_open(object),
        prize: match object.class() {
            "coin" => Prize::Coin,
            "rice" => Prize::Rice,
            "crane" => crane(plan, object),
            _ => object.choice("holds", &prizes),
        },
        is_in_jar: object.class() == "jar",
    }
}
