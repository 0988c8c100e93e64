//! A project's own copy of the toolchain's source, in its `vblank/` folder.
//!
//! Each crate's version ends in a fingerprint of the whole copy, as in `0.1.0+1f2e…`. So cargo never
//! takes one toolchain's build for another's, and we can tell a copy that has been edited.

use std::{
    collections::BTreeMap,
    fs,
    path::{Path, PathBuf},
};

use walkdir::WalkDir;
use xxhash_rust::xxh3::Xxh3;

use crate::{
    ProjectError,
    manifest::{Manifest, PROFILES},
};

/// The versions of outside crates that a toolchain was tested with, as a lock file within it.
pub(crate) const VERSIONS: &str = "versions.lock";
/// The settings that a toolchain put in the project's manifest, for the next upgrade to replace.
pub(crate) const PROFILES_FILE: &str = "profiles.toml";
const MANIFEST: &str = "Cargo.toml";
/// The kit's `package.metadata.vblank.generation`. The first release's kit has none.
const GENERATION: i64 = 2;
/// The fingerprint of the first release, whose versions do not state it.
const FIRST_RELEASE: &str = "aee896c058ab76cc";

/// The files of a toolchain, by their paths within it.
#[derive(Clone, Debug)]
pub struct Toolchain(BTreeMap<String, Vec<u8>>);

impl Toolchain {
    /// The toolchain with these crates' files, and this lock file.
    pub fn new<'a>(files: impl IntoIterator<Item = (&'a str, &'a [u8])>, lock: &'a [u8]) -> Self {
        let files = files
            .into_iter()
            .chain([(VERSIONS, lock), (PROFILES_FILE, PROFILES.as_bytes())]);
        let mut toolchain = Self(files.map(|(path, it)| (path.into(), it.into())).collect());
        let fingerprint = toolchain.fingerprint();
        for (path, contents) in &mut toolchain.0 {
            if path.ends_with(MANIFEST) {
                let manifest = Manifest::parse(path.as_ref(), &String::from_utf8_lossy(contents));
                let mut manifest = manifest.expect("cargo has built from this manifest");
                manifest.add_to_version(&fingerprint);
                *contents = manifest.to_string().into();
            }
        }
        toolchain
    }

    pub(crate) fn read(folder: &Path) -> Result<Self, ProjectError> {
        let is_source = |entry: &walkdir::DirEntry| {
            let name = entry.file_name().to_string_lossy();
            !name.starts_with('.') && name != "target" && name != "Cargo.lock"
        };
        let mut files = BTreeMap::new();
        for entry in (WalkDir::new(folder).min_depth(1).into_iter()).filter_entry(is_source) {
            let entry = entry.map_err(|cause| ProjectError::file(folder)(cause.into()))?;
            if !entry.file_type().is_dir() {
                let path = entry.path();
                let within = path.strip_prefix(folder).unwrap_or(path).iter();
                let name = Vec::from_iter(within.map(|part| part.to_string_lossy())).join("/");
                files.insert(name, fs::read(path).map_err(ProjectError::file(path))?);
            }
        }
        Ok(Self(files))
    }

    /// Each file's path and contents.
    pub fn files(&self) -> impl Iterator<Item = (&str, &[u8])> {
        self.0.iter().map(|(path, it)| (path.as_str(), &it[..]))
    }

    /// Manifests hold it, so they are left out, and so are the line endings that git may change.
    pub(crate) fn fingerprint(&self) -> String {
        let mut hash = Xxh3::new();
        for (path, contents) in self.files().filter(|(path, _)| !path.ends_with(MANIFEST)) {
            hash.update(path.as_bytes());
            (contents.split(|&byte| byte == b'\r')).for_each(|piece| hash.update(piece));
        }
        format!("{:016x}", hash.digest())
    }
}

/// The kit that a game depends on.
#[derive(Clone, Debug)]
pub(crate) struct Kit {
    pub folder: PathBuf,
    generation: i64,
    fingerprint: Option<String>,
}

impl Kit {
    pub fn read(folder: &Path) -> Result<Self, ProjectError> {
        let manifest = Manifest::read(&folder.join(MANIFEST))?;
        let version = manifest.at(&["package", "version"]);
        let stated = version.and_then(|version| version.as_str()?.split_once('+'));
        let generation = manifest.at(&["package", "metadata", "vblank", "generation"]);
        Ok(Self {
            folder: folder.into(),
            generation: generation.and_then(|it| it.as_integer()).unwrap_or(1),
            fingerprint: stated.map(|(_, fingerprint)| fingerprint.into()),
        })
    }

    /// The toolchain's folder, if the kit is in a project's copy and not in Vblank's own source.
    pub fn toolchain(&self) -> Option<&Path> {
        let holds_the_rest = |folder: &&Path| folder.join("rom").join(MANIFEST).is_file();
        self.folder.parent().filter(holds_the_rest)
    }

    /// Whether `toolchain`, which holds this kit, is as Vblank wrote it.
    pub fn is_unedited(&self, toolchain: &Toolchain) -> bool {
        self.stated_fingerprint() == toolchain.fingerprint()
    }

    /// The fingerprint that its toolchain had when it was written.
    pub fn stated_fingerprint(&self) -> &str {
        self.fingerprint.as_deref().unwrap_or(FIRST_RELEASE)
    }

    /// Refuses a kit from a later release, for the project in `project`.
    pub fn check_not_newer(&self, project: &Path) -> Result<(), ProjectError> {
        if self.generation > GENERATION {
            let problem = "this project's toolchain is newer than this command; \
                           install the newer `vblank`";
            return Err(ProjectError::unsuitable(project, problem));
        }
        Ok(())
    }

    /// Refuses a kit that this command does not build with.
    pub fn check_usable(&self, project: &Path) -> Result<(), ProjectError> {
        if self.generation < GENERATION {
            let name = project.to_string_lossy();
            let is_plain = name
                .chars()
                .all(|c| c.is_alphanumeric() || "._-/".contains(c));
            let quote = if is_plain { "" } else { "\"" };
            let problem = format!(
                "this project has the first release's toolchain, which compiles some programs \
                 wrongly; run:\n  vblank upgrade {quote}{name}{quote}"
            );
            return Err(ProjectError::unsuitable(project, problem));
        }
        self.check_not_newer(project)
    }
}
