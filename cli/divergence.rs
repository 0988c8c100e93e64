//! Plays one replay on two builds of a game, side by side.

use std::{collections::HashSet, fmt};

use vblank_harness::{
    Error, Picture, ReplayFile,
    words::{listed, quoted, shortened},
};
use vblank_rom::{Rom, Watch};
use vblank_vm::{
    Fault, Outcome,
    replay::Channel,
    watch::{self, Change, Leaves},
};

/// A frame at which two builds first differ in some way. It displays as that, with the values.
pub struct Divergence {
    /// The frame, counted from 1.
    pub frame: u64,
    headline: String,
    changes: Vec<Change>,
    /// The old build's picture, the new one's and their difference, side by side.
    pub picture: Picture,
}

/// All the state that a ROM describes. A game in C describes only its watches.
fn state_of(rom: &Rom) -> Vec<Watch> {
    let manifest = rom.manifest();
    let unnamed = |state: Watch| {
        vec![Watch {
            name: String::new(),
            ..state
        }]
    };
    manifest
        .state
        .clone()
        .map_or_else(|| manifest.watches.clone(), unnamed)
}

/// A line for each build that has values that the other lacks, and which so cannot be compared.
pub fn unshared(roms: [&Rom; 2]) -> Vec<String> {
    let names = roms.map(|rom| Leaves::new(&state_of(rom)));
    let note = |(build, ours, theirs): (&str, &Leaves, &Leaves)| {
        let theirs = HashSet::<_>::from_iter(theirs.names());
        let only = ours.names().iter().filter(|name| !theirs.contains(name));
        let only = Vec::from_iter(only.map(|name| name.trim_start_matches('.')));
        (!only.is_empty()).then(|| format!("note: only the {build} build has {}", quoted(&only)))
    };
    let [old, new] = &names;
    [("old", old, new), ("new", new, old)]
        .into_iter()
        .filter_map(note)
        .collect()
}

/// What playing both builds showed.
#[derive(Default)]
pub struct Comparison {
    /// Where they first differ in their state, their lag and each channel, earliest first.
    pub divergences: Vec<Divergence>,
    /// How many frames both finished.
    pub frames: u64,
    /// What both did in the next, if that cut the replay short.
    pub shared_ending: Option<String>,
}

/// Plays the replay on both builds, until it ends or they differ in every way.
pub fn compare(roms: [&Rom; 2], file: &ReplayFile) -> Result<Comparison, Error> {
    let mut consoles = [file.start(roms[0])?, file.start(roms[1])?];
    let states = roms.map(state_of);
    let (states, watches) = (
        states.each_ref().map(Vec::as_slice),
        roms.map(|it| &*it.manifest().watches),
    );
    let (mut agreeing, mut state_agrees) = (Channel::ALL.to_vec(), true);
    // A watch that is added changes the hash at once. One that is renamed has no namesake.
    let mut hashes_watches = false;
    let (mut found, mut lag_agrees) = (Comparison::default(), true);
    for (frame, controls) in (1..).zip(file.replay().inputs()) {
        let [old, new] = &mut consoles;
        let endings = [old.run_frame(controls), new.run_frame(controls)];
        let goes_on = endings.iter().all(|ending| *ending == Ok(Outcome::Frame));
        hashes_watches |= frame == 1 && Channel::Watches.hash(old) == Channel::Watches.hash(new);
        let differs = |channel: &mut Channel| match channel {
            Channel::Watches if !hashes_watches => !watch::changes([old, new], watches).is_empty(),
            _ => goes_on && channel.hash(old) != channel.hash(new),
        };
        let parted = Vec::from_iter(agreeing.extract_if(.., differs));
        let mut names = Vec::from_iter(parted.iter().map(|channel| format!("the {channel}")));
        if lag_agrees && old.totals().lag_frames != new.totals().lag_frames {
            lag_agrees = false;
            names.push("the lag".into());
        }
        let [old_ending, new_ending] = endings.map(describe);
        // A build that stops has done only part of the frame.
        let compares_state = state_agrees && old_ending == new_ending;
        let changes = match compares_state {
            true => watch::changes([old, new], states),
            false if parted.contains(&Channel::Watches) => watch::changes([old, new], watches),
            false => Vec::new(),
        };
        if compares_state && !changes.is_empty() {
            state_agrees = false;
            if !parted.contains(&Channel::Watches) {
                names.insert(0, "the state".into());
            }
        }
        let headline = match old_ending == new_ending {
            true => (!names.is_empty()).then(|| format!("first difference in {}", listed(names))),
            false => Some(format!(
                "the old build {old_ending}, and the new one {new_ending}"
            )),
        };
        if let Some(headline) = headline {
            let [old, new] = consoles.each_mut().map(Picture::of);
            let difference = new.difference(&old);
            let picture = Picture::sheet(&[old, new, difference], 3);
            found.divergences.push(Divergence {
                frame,
                headline,
                changes,
                picture,
            });
        }
        found.frames += u64::from(goes_on);
        found.shared_ending = (!goes_on && old_ending == new_ending).then_some(old_ending);
        if !goes_on || agreeing.is_empty() && !state_agrees {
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

impl fmt::Display for Divergence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const MOST_SHOWN: usize = 40;
        const LONGEST: usize = 200;
        write!(f, "frame {}: {}", self.frame, self.headline)?;
        for Change {
            path,
            values,
            others,
        } in self.changes.iter().take(MOST_SHOWN)
        {
            let [old, new] = values
                .each_ref()
                .map(|it| shortened(&it.to_string(), LONGEST));
            write!(f, "\n  {path}: {old} -> {new}")?;
            if *others > 0 {
                write!(f, ", and in {others} more")?;
            }
        }
        if self.changes.len() > MOST_SHOWN {
            write!(f, "\n  and more")?;
        }
        Ok(())
    }
}
