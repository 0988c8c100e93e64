//! Plays one replay on two builds of a game, side by side.

use std::{collections::HashMap, fmt};

use vblank_rom::Rom;
use vblank_vm::{
    Console, Fault, Outcome,
    replay::Channel,
    watch::{self, Value},
};

use crate::{Error, Picture, ReplayFile, shortened, words::listed};

/// A frame at which two builds first differ in some way. It displays as that, with the watches.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Divergence {
    /// The frame, counted from 1.
    pub frame: u64,
    /// What differs here and did not before.
    pub channels: Vec<Channel>,
    /// How each build's frame ended, if one stopped and the other did not stop in the same way.
    pub endings: Option<[String; 2]>,
    /// The old build's picture and the new one's.
    pub pictures: [Picture; 2],
    /// The path of each watched value that differs, up to a thousand, with its old and new values.
    pub watches: Vec<(String, [String; 2])>,
}

/// Finds where `new` first differs from `old` in each channel, earliest first.
pub fn diff(old: &Rom, new: &Rom, file: &ReplayFile) -> Result<Vec<Divergence>, Error> {
    let mut consoles = [file.start(old)?, file.start(new)?];
    let mut agreeing = Channel::ALL.to_vec();
    let mut found = Vec::new();
    for (frame, pads) in (1..).zip(file.replay().inputs()) {
        let [old, new] = &mut consoles;
        let endings = [old.run_frame(pads), new.run_frame(pads)];
        if endings.iter().any(|ending| *ending != Ok(Outcome::Frame)) {
            let endings = endings.map(describe);
            if endings[0] != endings[1] {
                let divergence = Divergence::new(frame, Vec::new(), &mut consoles);
                found.push(Divergence {
                    endings: Some(endings),
                    ..divergence
                });
            }
            break;
        }
        let parted: Vec<_> = agreeing
            .extract_if(.., |channel| channel.hash(old) != channel.hash(new))
            .collect();
        if !parted.is_empty() {
            found.push(Divergence::new(frame, parted, &mut consoles));
        }
        if agreeing.is_empty() {
            break;
        }
    }
    Ok(found)
}

fn describe(ending: Result<Outcome, Fault>) -> String {
    match ending {
        Ok(Outcome::Frame) => "goes on".into(),
        Ok(Outcome::Exit(status)) => format!("exits with status {status}"),
        Err(fault) => format!("faults: {}", fault.cause),
    }
}

impl Divergence {
    fn new(frame: u64, channels: Vec<Channel>, consoles: &mut [Console; 2]) -> Self {
        let mut watches = Vec::new();
        compare_fields(
            "",
            &watch::all(&consoles[0]),
            &watch::all(&consoles[1]),
            &mut watches,
        );
        Self {
            frame,
            channels,
            endings: None,
            pictures: consoles.each_mut().map(Picture::of),
            watches,
        }
    }

    /// The old picture, the new one and their difference, side by side.
    pub fn picture(&self) -> Picture {
        let [old, new] = &self.pictures;
        Picture::sheet(&[old.clone(), new.clone(), new.difference(old)], 3)
    }
}

type Fields = [(String, Value)];
type Changes = Vec<(String, [String; 2])>;

fn compare_fields(prefix: &str, old: &Fields, new: &Fields, changes: &mut Changes) {
    let [olds, news] = [old, new].map(|fields| {
        let by_name = fields.iter().map(|(name, value)| (name, value));
        by_name.collect::<HashMap<_, _>>()
    });
    let added = new.iter().filter(|(name, _)| !olds.contains_key(name));
    for (name, _) in old.iter().chain(added) {
        compare(
            &format!("{prefix}{name}"),
            olds.get(name).copied(),
            news.get(name).copied(),
            changes,
        );
    }
}

fn compare(path: &str, old: Option<&Value>, new: Option<&Value>, changes: &mut Changes) {
    const LONGEST: usize = 200;
    const MOST_CHANGES: usize = 1000;
    match (old, new) {
        _ if old == new || changes.len() >= MOST_CHANGES => {}
        (Some(Value::Struct(old)), Some(Value::Struct(new))) => {
            compare_fields(&format!("{path}."), old, new, changes)
        }
        (Some(Value::List(old)), Some(Value::List(new))) => {
            for index in 0..old.len().max(new.len()) {
                compare(
                    &format!("{path}[{index}]"),
                    old.get(index),
                    new.get(index),
                    changes,
                );
            }
        }
        _ => {
            let show = |value: Option<&Value>| {
                value.map_or("absent".into(), |value| {
                    shortened(&value.to_string(), LONGEST)
                })
            };
            changes.push((path.into(), [show(old), show(new)]));
        }
    }
}

impl fmt::Display for Divergence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const MOST_SHOWN: usize = 20;
        write!(f, "frame {}: ", self.frame)?;
        match &self.endings {
            Some([old, new]) => write!(f, "the old build {old}, and the new one {new}")?,
            None => write!(f, "first difference in {}", listed(&self.channels))?,
        }
        for (path, [old, new]) in self.watches.iter().take(MOST_SHOWN) {
            write!(f, "\n  {path}: {old} -> {new}")?;
        }
        if self.watches.len() > MOST_SHOWN {
            write!(f, "\n  and more")?;
        }
        Ok(())
    }
}
