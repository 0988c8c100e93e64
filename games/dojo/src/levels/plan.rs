//! A map that is being read, and the questions that its objects ask of it.

use super::{LEDGE, SOLID};
use crate::scale::TILE;
use vblank_kit::prelude::*;

const LEDGE_THICKNESS: i32 = 7;

pub struct Plan<'a> {
    pub map: &'a TiledMap,
    /// Which level it is, from 1.
    pub number: usize,
    tiles: TileMap,
}

/// The column and row of the tile that a point is in.
pub fn cell(point: Vec2) -> (i32, i32) {
    (
        point.x.floor().div_euclid(TILE),
        point.y.floor().div_euclid(TILE),
    )
}

impl<'a> Plan<'a> {
    pub fn new(map: &'a TiledMap, number: usize) -> Self {
        let tiles = map.layer("ground");
        Plan { map, number, tiles }
    }

    pub fn all(&self, class: &'a str) -> impl Iterator<Item = &'a Object> + use<'a> {
        (self.map.objects().iter()).filter(move |object| object.class() == class)
    }

    /// The object of a class that a map has one of.
    pub fn only(&self, class: &'a str) -> &'a Object {
        let mut found = self.all(class);
        let Some(first) = found.next() else {
            (self.map.whole()).reject(format!("it has no \"{class}\" object; add one"));
        };
        if let Some(second) = found.next() {
            second.reject(format!("the map has a \"{class}\" already; remove one"));
        }
        first
    }

    pub fn is_solid(&self, column: i32, row: i32) -> bool {
        !(1..self.tiles.columns() - 1).contains(&column)
            || self.tiles.flags(column, row) & SOLID != 0
    }

    /// Whether a tile is a floor, with `height` pixels clear above it.
    pub fn is_floor(&self, column: i32, row: i32, height: i32) -> bool {
        self.tiles.flags(column, row) & (SOLID | LEDGE) != 0
            && (1..=(height + TILE - 1) / TILE).all(|up| !self.is_solid(column, row - up))
    }

    /// The feet of an object that must stand on a floor.
    pub fn standing(&self, object: &Object, height: i32) -> Vec2 {
        let feet = object.feet();
        let (column, row) = cell(feet);
        if feet.y != row * TILE || !self.is_floor(column, row, height) {
            object.reject(format!(
                "it must stand on a floor with {height} pixels clear above; snap its foot to the \
                 top of a tile of the \"ground\" layer"
            ));
        }
        feet
    }

    /// The center of an object that must be within the hero's touch.
    pub fn in_the_open(&self, object: &Object) -> Vec2 {
        let (column, row) = cell(object.center());
        if self.is_solid(column, row) || !(0..self.tiles.rows()).contains(&row) {
            object.reject("it is inside a wall or off the map; move it into the open");
        }
        object.center()
    }

    /// The height of the first underside of a tile above a point, or else the map's top.
    pub fn ceiling(&self, point: Vec2) -> i32 {
        let (column, row) = cell(point);
        let underside = |row| match self.tiles.flags(column, row) {
            0 => None,
            LEDGE => Some(row * TILE + LEDGE_THICKNESS),
            _ => Some((row + 1) * TILE),
        };
        (0..row).rev().find_map(underside).unwrap_or(0)
    }
}

/// The box of an object whose picture has one size.
pub fn sized(object: &Object, size: Vec2) -> Rect {
    if object.rect().size != size {
        let (width, height) = (size.x.floor(), size.y.floor());
        object.reject(format!("it must be {width}×{height} pixels; resize it"));
    }
    object.rect()
}

/// An int property that has limits.
pub fn int_within(object: &Object, name: &str, least: i32, most: i32) -> i32 {
    let value = object.int(name);
    if !(least..=most).contains(&value) {
        object.reject(format!(
            "its \"{name}\" is {value}; make it from {least} to {most}"
        ));
    }
    value
}

/// Adds to a list that the console has only so much room for.
pub fn add<T>(list: &mut Vec<T>, most: usize, object: &Object, item: T) {
    if list.len() == most {
        object.reject(format!(
            "a level holds only {most} things of this sort; remove some"
        ));
    }
    list.push(item);
}
