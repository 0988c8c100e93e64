//! Places a map's enemies, and holds the map to the enemy table.

use super::locks::door_number;
use super::plan::{Plan, add, cell, int_within};
use crate::blows::Line;
use crate::foes::{Body, School};
use crate::roster::{Breed, Kind, ROSTER};
use crate::scale::{Speed, TILE};
use crate::solids::MOST_FOES;
use vblank_kit::prelude::*;

/// An enemy keeps its middle this far from a wall or a drop.
const MARGIN: i32 = 8;

const RATES: [(&str, Speed); 5] = [
    ("slowest", Speed::Slowest),
    ("slower", Speed::Slower),
    ("medium", Speed::Medium),
    ("fast", Speed::Fast),
    ("fastest", Speed::Fastest),
];

pub fn place(plan: &Plan, object: &Object, breed: &Breed, foes: &mut Vec<Body>) {
    if !breed.levels.contains(&plan.number) {
        object.reject(format!(
            "this enemy belongs in levels {:?}, and this is level {}; remove it, or change the \
             table in src/roster.rs",
            breed.levels, plan.number
        ));
    }
    let feet = plan.standing(object, breed.height);
    let mut body = Body {
        kind: breed.kind,
        school: school(object, breed.kind),
        feet,
        health: breed.health.unwrap_or(1),
        facing: -1,
        // Students go high and low by turns, and begin high.
        line: Line::Low,
        beat: beat(plan, feet, breed.height),
        guards: object.has("guards").then(|| {
            if breed.health.is_none() {
                object
                    .reject("it cannot be destroyed, so it cannot guard a door; remove \"guards\"");
            }
            door_number(plan, object, "guards")
        }),
        ..Body::default()
    };
    if breed.kind.is_dummy() {
        body.rate = object.choice("turns", &RATES);
    }
    if breed.kind == Kind::MovingDummy {
        body.patrol = patrol(plan, object, feet);
    }
    if breed.kind != Kind::Thug {
        return add(foes, MOST_FOES, object, body);
    }
    // One object is a whole crowd, spread over its width.
    let count = int_within(object, "count", 1, MOST_FOES as i32);
    let clubs = int_within(object, "clubs", 0, count);
    for n in 0..count {
        let x = Fx::int(object.x + object.width * (2 * n + 1) / (2 * count));
        body.feet.x = x.clamp(body.beat.left(), body.beat.right());
        body.has_club = n * clubs % count < clubs;
        body.age = n as u32 * 7;
        add(foes, MOST_FOES, object, body);
    }
}

fn school(object: &Object, kind: Kind) -> School {
    let lessons = [("block", School::Block), ("parry", School::Parry)];
    let schools = [
        ("twin", School::Twin),
        ("bow", School::Bow),
        ("wind", School::Wind),
        ("iron", School::Iron),
    ];
    match kind {
        Kind::Lord => object.choice("school", &schools),
        Kind::Student if object.has("teaches") => object.choice("teaches", &lessons),
        _ => School::Plain,
    }
}

/// Checks that no enemy is missing, and puts a boss last.
pub fn muster(plan: &Plan, foes: &mut [Body]) {
    for breed in ROSTER {
        if breed.levels.contains(&plan.number) && !foes.iter().any(|foe| foe.kind == breed.kind) {
            plan.map.whole().reject(format!(
                "level {} has no \"{}\"; add one, or change the table in src/roster.rs",
                plan.number, breed.class
            ));
        }
    }
    foes.sort_by_key(|foe| foe.kind.is_boss());
}

/// The level floor round `feet`, as far as a wall, a drop, a door or a stamper.
fn beat(plan: &Plan, feet: Vec2, height: i32) -> Rect {
    let (column, row) = cell(feet);
    let is_open = |column: &i32| {
        let knees = xy(column * TILE + TILE / 2, row * TILE - 1);
        let mut barriers = plan.all("door").chain(plan.all("stamper"));
        plan.is_floor(*column, row, height) && !barriers.any(|it| it.rect().contains(knees))
    };
    let end = |step: i32| (1..).map(|n| column + n * step).take_while(is_open).last();
    let left = end(-1).unwrap_or(column) * TILE + MARGIN;
    let right = (end(1).unwrap_or(column) + 1) * TILE - MARGIN;
    Rect::new(left, row * TILE, right - left, 0)
}

/// The corners of a dummy's path, there and back.
fn patrol(plan: &Plan, dummy: &Object, feet: Vec2) -> &'static [Vec2] {
    let path = plan.map.linked(dummy, "patrol");
    let mut corners = path.path();
    if path.class() != "patrol" || corners[0] != feet {
        dummy.reject("its \"patrol\" must be a line of class \"patrol\" that starts at its foot");
    }
    if corners.len() < 2 || corners.windows(2).any(|leg| leg[0].near(leg[1], TILE)) {
        path.reject("each leg of a patrol must be longer than a tile; move its corners apart");
    }
    let back = corners.clone().into_iter().skip(1).rev().skip(1);
    corners.extend(back);
    corners.leak()
}
