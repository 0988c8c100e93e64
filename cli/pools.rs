//! How full a game's pools get, and how many pushes they refuse.
//!
//! Any ROM shows its pools' lengths between frames. Only a build that is made for counting tells of
//! each push, so the ROM that ships pays nothing.

use std::{collections::HashMap, fmt, ops::RangeInclusive};

use serde_json::{Value as Json, json};
use vblank_rom::{Field, Grouped, PUSH_MARK, Rom, Shape};
use vblank_vm::{Console, Controls, Outcome, watch};

/// A pool in an array is followed in this many places, over all pools.
const MOST_SITES: usize = 4096;
/// The name of the pools that are no part of the state that a ROM describes.
const LOCAL: &str = "(local)";

pub struct Census {
    pools: Vec<Pool>,
    /// The path of each length in the state, and its pool.
    sites: Vec<(String, usize)>,
    /// The pool of each length's address and capacity.
    by_address: HashMap<(u32, u32), usize>,
    counts_pushes: bool,
}

/// One pool, or the same one in every item of an array.
struct Pool {
    name: String,
    capacity: u32,
    highest: u32,
    refused: u64,
}

impl Census {
    pub fn new(rom: &Rom, counts_pushes: bool) -> Self {
        let mut census = Self {
            pools: Vec::new(),
            sites: Vec::new(),
            by_address: HashMap::new(),
            counts_pushes,
        };
        if let Some(state) = &rom.manifest().state {
            census.explore(&state.shape, state.address, "", "");
        }
        census
    }

    /// Runs the game, and counts these of its frames.
    pub fn over(
        mut self,
        console: &mut Console,
        inputs: impl Iterator<Item = Controls>,
        frames: RangeInclusive<u64>,
    ) -> Self {
        console.unmeter_log();
        for (frame, controls) in (1..=*frames.end()).zip(inputs) {
            let (ending, log) = (console.run_frame(controls), console.take_log());
            if frames.contains(&frame) {
                self.count_pushes(&log);
                self.sample(console);
            }
            if ending != Ok(Outcome::Frame) {
                break;
            }
        }
        self
    }

    /// Notes how full each pool is now.
    pub fn sample(&mut self, console: &Console) {
        for (path, pool) in &self.sites {
            let length = watch::find(console, path).ok().and_then(|it| it.int());
            let highest = &mut self.pools[*pool].highest;
            *highest = (length.unwrap_or(0) as u32).max(*highest);
        }
    }

    fn count_pushes(&mut self, mut log: &[u8]) {
        while let Some(mark) = log
            .iter()
            .position(|&byte| byte == PUSH_MARK && self.counts_pushes)
        {
            log = &log[mark + 1..];
            let Some((&words, rest)) = log.as_chunks().0.first_chunk().zip(log.get(12..)) else {
                return;
            };
            let [address, length, capacity] = words.map(u32::from_le_bytes);
            // Otherwise the game logged that byte itself.
            if length <= capacity && capacity <= vblank_rom::memory::RAM.size {
                let known = self.by_address.get(&(address, capacity)).copied();
                let pool = known.unwrap_or_else(|| self.pool(LOCAL, capacity));
                let pool = &mut self.pools[pool];
                pool.highest = pool.highest.max(capacity.min(length + 1));
                pool.refused += u64::from(length == capacity);
                log = rest;
            }
        }
    }

    fn pool(&mut self, name: &str, capacity: u32) -> usize {
        let found = self
            .pools
            .iter()
            .position(|it| it.name == name && it.capacity == capacity);
        found.unwrap_or_else(|| {
            self.pools.push(Pool {
                name: name.into(),
                capacity,
                highest: 0,
                refused: 0,
            });
            self.pools.len() - 1
        })
    }

    /// `name` is `path` with no indices.
    fn explore(&mut self, shape: &Shape, address: u32, path: &str, name: &str) {
        if self.sites.len() >= MOST_SITES || !holds_pool(shape) {
            return;
        }
        let (first, count, stride, element) = match *shape {
            Shape::Array {
                count,
                stride,
                ref element,
            } => (0, count, stride, element),
            Shape::List {
                length_offset,
                items_offset,
                capacity,
                stride,
                ref element,
            } => {
                let pool = self.pool(name, capacity);
                self.sites.push((format!("{path}.len"), pool));
                self.by_address
                    .insert((address.wrapping_add(length_offset), capacity), pool);
                (items_offset, capacity, stride, element)
            }
            _ => {
                for field in fields(shape) {
                    let dot = if path.is_empty() { "" } else { "." };
                    let [path, name] = [path, name].map(|it| format!("{it}{dot}{}", field.name));
                    self.explore(
                        &field.shape,
                        address.wrapping_add(field.offset),
                        &path,
                        &name,
                    );
                }
                return;
            }
        };
        if holds_pool(element) {
            for index in 0..count.min(MOST_SITES as u32) {
                let address = address
                    .wrapping_add(first)
                    .wrapping_add(index.wrapping_mul(stride));
                self.explore(
                    element,
                    address,
                    &format!("{path}[{index}]"),
                    &format!("{name}[]"),
                );
            }
        }
    }

    pub fn json(&self) -> Json {
        let describe = |pool: &Pool| {
            json!({
                "name": pool.name,
                "capacity": pool.capacity,
                "highest_fill": pool.highest,
                "refused_pushes": self.counts_pushes.then_some(pool.refused),
            })
        };
        self.pools.iter().map(describe).collect()
    }
}

/// A struct's fields, or those of all of an enum's variants.
fn fields(shape: &Shape) -> Vec<&Field> {
    match shape {
        Shape::Struct { fields } => fields.iter().collect(),
        Shape::Enum { variants, .. } => variants.iter().flat_map(|it| &it.fields).collect(),
        _ => Vec::new(),
    }
}

fn holds_pool(shape: &Shape) -> bool {
    match shape {
        Shape::List { .. } => true,
        Shape::Array { count, element, .. } => *count > 0 && holds_pool(element),
        _ => fields(shape).iter().any(|field| holds_pool(&field.shape)),
    }
}

/// A table after a blank line, or nothing if there are no pools.
impl fmt::Display for Census {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.pools.is_empty() {
            return Ok(());
        }
        f.write_str("\n\n  capacity highest fill refused pushes  pool")?;
        for pool in &self.pools {
            let (capacity, highest) = (Grouped(pool.capacity.into()), Grouped(pool.highest.into()));
            let refused = self
                .counts_pushes
                .then(|| Grouped(pool.refused).to_string());
            let refused = refused.as_deref().unwrap_or("-");
            write!(
                f,
                "\n{capacity:>10} {highest:>12} {refused:>14}  {}",
                pool.name
            )?;
        }
        if !self.counts_pushes {
            f.write_str("\nThese are the fills between frames. To count pushes, give the game's project folder.")?;
        }
        Ok(())
    }
}
