//! Rebuilds a project whenever its files change, for `vblank play --watch`.

use std::{
    hash::{DefaultHasher, Hash, Hasher},
    path::PathBuf,
    sync::mpsc::{Receiver, SendError, Sender, channel},
    thread,
    time::{Duration, SystemTime},
};

use vblank_player::Rebuild;
use vblank_project::{Options, Project};
use vblank_rom::Rom;

/// Polling works on every file system, and with editors that save by renaming.
const POLL_INTERVAL: Duration = Duration::from_millis(100);

/// Each source file, with its time and length.
type Stamps = Vec<(PathBuf, Option<(SystemTime, u64)>)>;

/// A project, and its files as they last were.
pub struct Watcher {
    project: Project,
    options: Options,
    stamps: Stamps,
    contents: u64,
}

impl Watcher {
    pub fn new(project: &Project, options: &Options) -> Self {
        let stamps = stamps(project);
        Self {
            project: project.clone(),
            options: options.clone(),
            contents: contents(&stamps),
            stamps,
        }
    }

    /// Watches on a thread, which sends news of each build.
    pub fn start(self) -> Receiver<Rebuild> {
        let (news, receiver) = channel();
        thread::spawn(move || self.watch(&news));
        receiver
    }

    fn watch(mut self, news: &Sender<Rebuild>) -> Result<(), SendError<Rebuild>> {
        loop {
            thread::sleep(POLL_INTERVAL);
            let now = stamps(&self.project);
            if now == self.stamps {
                continue;
            }
            self.stamps = now;
            // A Makefile may write the same header on every build, which is no reason for another.
            let before = std::mem::replace(&mut self.contents, contents(&self.stamps));
            if self.contents != before {
                news.send(Rebuild::Started)?;
                news.send(self.build().map_or_else(Rebuild::Failed, Rebuild::Done))?;
            }
        }
    }

    fn build(&self) -> Result<Rom, String> {
        let built = self
            .project
            .build(&self.options)
            .map_err(|error| error.to_string())?;
        crate::output::remark_lines(&built.warnings);
        Rom::parse(built.bytes).map_err(|error| format!("error: {error}"))
    }
}

fn contents(stamps: &Stamps) -> u64 {
    let mut hasher = DefaultHasher::new();
    for (path, _) in stamps {
        (path, std::fs::read(path).ok()).hash(&mut hasher);
    }
    hasher.finish()
}

fn stamps(project: &Project) -> Stamps {
    let stamp = |path: PathBuf| {
        let metadata = path.metadata().ok();
        (
            path,
            metadata.and_then(|file| Some((file.modified().ok()?, file.len()))),
        )
    };
    project.source_files().into_iter().map(stamp).collect()
}
