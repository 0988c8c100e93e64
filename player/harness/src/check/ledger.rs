//! Holds a run against its hash file, and writes a new one. Neither is ever whole in memory.

use std::{
    fs::File,
    io::{self, BufReader, BufWriter, Read, Seek, Write},
    path::{Path, PathBuf},
};

use vblank_media::write_file_from;
use vblank_rom::Rom;
use vblank_vm::{
    Console,
    replay::{CarriedHashes, Channel, Hashes, Mark, Marks, ReplayError, Section, Track},
};

use super::painters::Painters;
use super::suspects::{Findings, History, Rota, Suspects};
use crate::{Error, ReplayFile, replay_file::text_of};

const WATCHES: Section = Section::Of(Channel::Watches);

/// A replay's hash file, which has been found to be sound.
pub(crate) struct HashFile {
    path: PathBuf,
    /// What the replay itself carries, which stands in for the file until it is blessed.
    carried: Option<CarriedHashes>,
    /// `None` if there is neither.
    pub hashes: Option<Hashes>,
}

impl HashFile {
    pub fn of(owner: &ReplayFile) -> Result<Self, Error> {
        let (path, replay) = (owner.hashes_path(), owner.replay());
        let exists = path.symlink_metadata().is_ok();
        let carried = replay.hashes().filter(|_| !exists && !replay.is_blessed);
        let mut file = Self {
            path,
            carried: carried.cloned(),
            hashes: None,
        };
        if exists || carried.is_some() {
            let hashes = Hashes::scan(&mut file.text()?);
            file.hashes = Some(hashes.map_err(|error| file.error(&error))?);
        }
        Ok(file)
    }

    fn text(&self) -> Result<Box<dyn Read>, Error> {
        (self.carried.as_ref()).map_or_else(|| text_of(&self.path), |it| Ok(it.text()))
    }

    /// Whether the file at `path` is a hash file, sound or not.
    pub fn is_at(path: &Path) -> bool {
        let mut start = [0; Hashes::MAGIC.len()];
        text_of(path).is_ok_and(|mut text| text.read_exact(&mut start).is_ok())
            && start.eq_ignore_ascii_case(Hashes::MAGIC.as_bytes())
    }

    fn track(&self, section: Section) -> Option<Track> {
        self.hashes.as_ref()?.track(section)
    }

    fn marks(&self, section: Section) -> Result<Option<Marks<'static>>, Error> {
        let Some(hashes) = self
            .hashes
            .as_ref()
            .filter(|it| it.track(section).is_some())
        else {
            return Ok(None);
        };
        let marks = hashes.marks(section, self.text()?);
        marks.map(Some).map_err(|error| self.error(&error))
    }

    fn next(&self, marks: &mut Option<Marks<'_>>) -> Result<Option<Mark>, Error> {
        let mark = marks.as_mut().and_then(Iterator::next).transpose();
        mark.map_err(|error| self.error(&error))
    }

    fn error(&self, error: &ReplayError) -> Error {
        Error::at(&self.path, error)
    }
}

/// One section, as this run would have it.
struct Account {
    section: Section,
    track: Track,
    blessed: Option<Marks<'static>>,
    /// This run's marks, if they are to be blessed.
    spool: Option<BufWriter<File>>,
    parted_at: Option<u64>,
}

impl Account {
    fn push(&mut self, hash: u64, file: &HashFile) -> Result<(), Error> {
        self.track.push(hash);
        let mark = Mark::of(hash);
        if file.next(&mut self.blessed)?.is_some_and(|it| it != mark) {
            self.parted_at.get_or_insert(self.track.frames);
        }
        let spooled = self
            .spool
            .iter_mut()
            .try_for_each(|it| it.write_all(&mark.0.to_le_bytes()));
        spooled.map_err(|cause| Error::cannot_write(&file.path, cause))
    }

    /// How it differs from the file's, if it does.
    fn change(&self, file: &HashFile) -> Option<String> {
        let Section::Of(channel) = self.section else {
            return None;
        };
        Some(match (file.track(self.section), self.parted_at) {
            (None, _) => format!("the {channel}, for the first time"),
            (_, Some(frame)) => format!("the {channel}, which changed from frame {frame}"),
            (Some(old), _) if old.frames != self.track.frames => {
                let (now, then) = (self.track.frames, old.frames);
                format!("the run has {now} frames, but its hashes cover {then}")
            }
            // In some frame the marks agree though the hashes do not, as one pair in 262,144 does.
            (Some(old), _) if old != self.track => {
                format!("the whole run's hash of the {channel} differs")
            }
            _ => return None,
        })
    }
}

pub(super) struct Ledger {
    file: HashFile,
    accounts: Vec<Account>,
    history: History,
    rota: Rota,
    /// Present if the watches are checked, and the file names them.
    suspects: Option<(Suspects, Option<Marks<'static>>)>,
}

impl Ledger {
    pub fn new(file: HashFile, rom: &Rom, bless: &[Channel]) -> Result<Self, Error> {
        let mut accounts = Vec::new();
        for section in Section::ALL {
            let (is_blessing, is_judge) = match section {
                Section::Of(channel) => (bless.contains(&channel), true),
                Section::Turns => (bless.contains(&Channel::Watches), false),
            };
            if is_blessing || is_judge && file.track(section).is_some() {
                let spool = is_blessing.then(tempfile::tempfile).transpose();
                let spool = spool.map_err(|cause| Error::cannot_write(&file.path, cause))?;
                accounts.push(Account {
                    section,
                    track: Track::default(),
                    blessed: file.marks(section)?,
                    spool: spool.map(BufWriter::new),
                    parted_at: None,
                });
            }
        }
        let history = History::new(rom);
        let turns = file
            .marks(Section::Turns)?
            .filter(|_| !bless.contains(&Channel::Watches));
        let suspects = (file.hashes.as_ref().zip(turns))
            .map(|(hashes, turns)| (Suspects::new(&hashes.watches, &history), Some(turns)));
        Ok(Self {
            file,
            accounts,
            rota: Rota::of(&history),
            history,
            suspects,
        })
    }

    /// Whether it neither checks nor blesses anything.
    pub fn is_empty(&self) -> bool {
        self.accounts.is_empty()
    }

    /// Whether it checks or blesses a channel.
    pub fn has(&self, channel: Channel) -> bool {
        (self.accounts.iter()).any(|it| it.section == Section::Of(channel))
    }

    /// Takes the frame that has just ended, and gives the channels that first fail at it.
    pub fn push_frame(
        &mut self,
        console: &mut Console,
        painters: &Painters,
    ) -> Result<Vec<Channel>, Error> {
        if let Some((suspects, turns)) = &mut self.suspects {
            self.history.push_frame(console);
            if let Some(mark) = self.file.next(turns)? {
                suspects.compare(&self.history, mark);
            }
        }
        let mut failed = Vec::new();
        for account in &mut self.accounts {
            match account.section {
                Section::Of(channel) if account.spool.is_some() || account.parted_at.is_none() => {
                    let hash = match channel {
                        Channel::Picture => painters.hash(account.track.frames + 1, console),
                        _ => channel.hash(console),
                    };
                    account.push(hash, &self.file)?;
                    if account.spool.is_none() {
                        failed.extend(account.parted_at.map(|_| channel));
                    }
                }
                Section::Of(_) => {}
                Section::Turns => {
                    self.history.push_frame(console);
                    let Mark(mark) = self.rota.turn(&self.history);
                    account.push(u64::from(mark) << (u64::BITS - Mark::BITS), &self.file)?;
                }
            }
        }
        Ok(failed)
    }

    /// Why the watches failed at that frame, if the file names them.
    pub fn findings(&self, parted_at: u64) -> Option<Findings> {
        let frames = self.file.track(WATCHES)?.frames;
        Some((self.suspects.as_ref()?.0).findings(&self.history, parted_at, frames))
    }

    /// What fails that no single frame showed.
    pub fn late_failures(&self) -> Vec<String> {
        self.changes(|account| account.spool.is_none() && account.parted_at.is_none())
    }

    fn changes(&self, is_wanted: impl Fn(&&Account) -> bool) -> Vec<String> {
        let accounts = self.accounts.iter().filter(is_wanted);
        let mut changes = Vec::from_iter(accounts.filter_map(|it| it.change(&self.file)));
        changes.dedup();
        changes
    }

    /// Writes the channels that are to be blessed, if they have changed, and says how they have.
    pub fn bless(self, rom: &Rom) -> Result<Vec<String>, Error> {
        let mut changes = self.changes(|account| account.spool.is_some());
        let mut hashes = self.file.hashes.clone().unwrap_or_default();
        if self.accounts.iter().any(|it| it.section == Section::Turns) {
            let old = std::mem::replace(&mut hashes.watches, self.history.lines());
            if changes.is_empty() && old != hashes.watches {
                changes.push("the names of the watches".into());
            }
        }
        if changes.is_empty() {
            return Ok(changes);
        }
        hashes.rom = Some(rom.hash().to_string());
        let Self { file, accounts, .. } = self;
        let failed = |cause| Error::cannot_write(&file.path, cause);
        let mut spools = Vec::new();
        for account in accounts {
            if let Some(spool) = account.spool {
                hashes.set_track(account.section, account.track);
                spools.push((
                    account.section,
                    BufReader::new(rewound(spool).map_err(failed)?),
                ));
            }
        }
        let mut kept = Vec::new();
        for section in Section::ALL {
            kept.extend(file.marks(section)?.map(|marks| (section, marks)));
        }
        let mut next_mark = |section| {
            if let Some((_, spool)) = spools.iter_mut().find(|it| it.0 == section) {
                let mut bytes = [0; 4];
                return spool
                    .read_exact(&mut bytes)
                    .map(|()| Mark(u32::from_le_bytes(bytes)));
            }
            let mark = kept
                .iter_mut()
                .find(|it| it.0 == section)
                .and_then(|it| it.1.next());
            mark.ok_or(io::ErrorKind::UnexpectedEof)?
                .map_err(io::Error::other)
        };
        let mut text = BufWriter::new(tempfile::tempfile().map_err(failed)?);
        hashes.write(&mut text, &mut next_mark).map_err(failed)?;
        // Some hosts will not replace a file that is open.
        drop(kept);
        write_file_from(&file.path, rewound(text).map_err(failed)?)?;
        Ok(changes)
    }
}

fn rewound(spool: BufWriter<File>) -> io::Result<File> {
    let mut file = spool.into_inner()?;
    file.rewind().map(|()| file)
}
