//! Matches each door of a map with the one thing that opens it.

use super::plan::{Plan, int_within, sized};
use crate::blows::Stroke;
use crate::locks::{DOOR_SIZE, Door, EMBLEM_NAMES, Gong, Lock, Locks, MOST_GONGS};
use crate::solids::MOST_DOORS;
use vblank_kit::prelude::*;

/// Which of the map's doors an object's property points to.
pub fn door_number(plan: &Plan, object: &Object, property: &str) -> usize {
    let target = plan.map.linked(object, property);
    let number = plan.all("door").position(|door| door.id == target.id);
    number.unwrap_or_else(|| {
        object.reject(format!(
            "its \"{property}\" points to object {}, which is no door; pick a door",
            target.id
        ))
    })
}

pub fn read(plan: &Plan) -> Locks {
    let mut locks = Locks::default();
    for class in ["key", "gong", "clue", "target"] {
        for object in plan.all(class) {
            door_number(plan, object, "opens");
        }
    }
    for (number, object) in plan.all("door").enumerate() {
        plan.standing(object, DOOR_SIZE.y.floor());
        let door = Door {
            frame: sized(object, DOOR_SIZE),
            lock: lock(plan, object, number, &mut locks),
            is_open: false,
            raised: 0,
        };
        if !locks.doors.push(door) {
            object.reject(format!("a level holds {MOST_DOORS} doors; remove some"));
        }
    }
    locks
}

fn lock(plan: &Plan, door: &Object, number: usize, locks: &mut Locks) -> Lock {
    let linked = |class| -> Vec<&Object> {
        let is_linked = |object: &&Object| door_number(plan, object, "opens") == number;
        plan.all(class).filter(is_linked).collect()
    };
    let (keys, gongs, clues) = (linked("key"), linked("gong"), linked("clue"));
    let is_guarded = (plan.map.objects().iter())
        .any(|object| object.has("guards") && door_number(plan, object, "guards") == number);
    let targets = linked("target");
    if let [target] = targets[..]
        && keys.is_empty()
        && gongs.is_empty()
        && !is_guarded
    {
        let strokes = [
            ("sweep", Stroke::Sweep),
            ("flying kick", Stroke::FlyingKick),
        ];
        return Lock::Target {
            center: plan.in_the_open(target),
            stroke: target.choice("stroke", &strokes),
        };
    } else if !targets.is_empty() {
        door.reject("it has a target and another lock; remove one");
    }
    match (&keys[..], &gongs[..], &clues[..], is_guarded) {
        ([key], [], [], false) => Lock::Key(plan.in_the_open(key)),
        ([], [_, ..], [clue], false) => {
            hang_gongs(plan, &gongs, number, locks);
            Lock::Gongs {
                count: gongs.len(),
                struck: 0,
                clue: clue.center(),
            }
        }
        ([], [], [], true) => Lock::Guards,
        ([], [], _, false) => door.reject(
            "this door has no key; point the \"opens\" of a key, a target or some gongs at it, \
             or the \"guards\" of an enemy",
        ),
        ([], [_, ..], [], false) => {
            door.reject("its gongs have no clue; add a \"clue\" whose \"opens\" points at it")
        }
        _ => door
            .reject("it has more than one lock; give it one key, or gongs and one clue, or guards"),
    }
}

fn hang_gongs(plan: &Plan, gongs: &[&Object], door: usize, locks: &mut Locks) {
    let emblems: Vec<_> = EMBLEM_NAMES.into_iter().zip(0..).collect();
    for object in gongs {
        let gong = Gong {
            feet: plan.standing(object, 40),
            door,
            turn: int_within(object, "order", 1, gongs.len() as i32) as usize - 1,
            emblem: object.choice("emblem", &emblems),
            ringing: Timer::default(),
        };
        let clashes = |other: &Gong| other.turn == gong.turn || other.emblem == gong.emblem;
        if (locks.gongs.iter()).any(|other| other.door == door && clashes(other)) {
            object.reject("another gong of its door has this \"order\" or \"emblem\"; change one");
        }
        if !locks.gongs.push(gong) {
            object.reject(format!("a level holds {MOST_GONGS} gongs; remove some"));
        }
    }
}
