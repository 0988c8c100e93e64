//! Moves a project to another toolchain, and back.
//!
//! Nothing is deleted. What an upgrade replaces goes to a numbered folder in `.vblank-undo/`, and
//! what undoing it replaces goes beside that.

use std::{
    fs,
    path::{Path, PathBuf},
};

use crate::{
    Project, ProjectError, Toolchain, files::write_if_changed, manifest::Manifest,
    package::Package, toolchain::PROFILES_FILE, versions,
};

const UNDO: &str = ".vblank-undo";
const FIRST_PROFILES: &str = include_str!("../templates/first-profiles.toml");

/// What an upgrade did.
#[derive(Clone, Debug)]
pub struct Upgraded {
    /// The folder that now holds what was replaced.
    pub kept_in: PathBuf,
    /// Whether the old toolchain had been edited. The new one lacks those edits.
    pub was_edited: bool,
}

/// The files and folders that an upgrade changes, and the folder that holds them all.
struct Parts {
    root: PathBuf,
    paths: Vec<PathBuf>,
}

impl Project {
    /// Gives a game in Rust this toolchain, or a game in C these headers, by name. It returns
    /// `None` if the project has them already.
    pub fn upgrade(
        &self,
        toolchain: &Toolchain,
        headers: &[(&str, &str)],
    ) -> Result<Option<Upgraded>, ProjectError> {
        let parts = self.parts(headers)?;
        let Some(package) = &self.package else {
            let has = |&(name, text): &(&str, &str)| {
                fs::read_to_string(parts.root.join(name))
                    .is_ok_and(|it| it.lines().eq(text.lines()))
            };
            if headers.iter().all(has) {
                return Ok(None);
            }
            let kept_in = parts.set_aside(&parts.numbered("before", 1))?;
            for (name, text) in headers {
                write_if_changed(&parts.root.join(name), text.as_bytes())?;
            }
            let was_edited = false;
            return Ok(Some(Upgraded {
                kept_in,
                was_edited,
            }));
        };
        package.kit.check_not_newer(self.folder())?;
        let folder = &parts.paths[0];
        let old = Toolchain::read(folder)?;
        if package.kit.stated_fingerprint() == toolchain.fingerprint() {
            return Ok(None);
        }
        let kept_in = parts.set_aside(&parts.numbered("before", 1))?;
        replace_toolchain(package, folder, toolchain).inspect_err(|_| {
            let _ = parts.restore(&kept_in);
        })?;
        let was_edited = !package.kit.is_unedited(&old);
        Ok(Some(Upgraded {
            kept_in,
            was_edited,
        }))
    }

    /// Undoes the last upgrade, and returns the folder that now holds what that replaced.
    pub fn undo_upgrade(&self, headers: &[(&str, &str)]) -> Result<PathBuf, ProjectError> {
        let parts = self.parts(headers)?;
        let before = parts.numbered("before", 0);
        if !before.is_dir() {
            let problem = "this project has no upgrade to undo";
            return Err(ProjectError::unsuitable(self.folder(), problem));
        }
        let kept_in = parts.set_aside(&parts.numbered("undone", 1))?;
        parts.restore(&before)?;
        Ok(kept_in)
    }

    /// For a game in Rust, the toolchain's folder comes first.
    fn parts(&self, headers: &[(&str, &str)]) -> Result<Parts, ProjectError> {
        let Some(package) = &self.package else {
            let root = self.folder().to_owned();
            let paths = headers.iter().map(|(name, _)| root.join(name)).collect();
            return Ok(Parts { root, paths });
        };
        let root = package.workspace.clone();
        let toolchain = package.kit.toolchain().filter(|it| it.starts_with(&root));
        let toolchain = toolchain.ok_or_else(|| {
            let kit = package.kit.folder.display();
            let problem = format!(
                "this game has no toolchain of its own to upgrade; it uses the kit in {kit}, \
                 so upgrade that"
            );
            ProjectError::unsuitable(self.folder(), problem)
        })?;
        let mut paths = vec![toolchain.to_owned(), root.join("Cargo.lock")];
        paths.extend([&root, &package.folder].map(|folder| folder.join("Cargo.toml")));
        paths.dedup();
        Ok(Parts { root, paths })
    }
}

fn replace_toolchain(
    package: &Package,
    folder: &Path,
    new: &Toolchain,
) -> Result<(), ProjectError> {
    let old_profiles = fs::read_to_string(folder.join(PROFILES_FILE));
    remove(folder)?;
    for (path, contents) in new.files() {
        write_if_changed(&folder.join(path), contents)?;
    }
    let mut game = Manifest::read(&package.folder.join("Cargo.toml"))?;
    game.leave_out_importers();
    game.save()?;
    let mut workspace = Manifest::read(&package.workspace.join("Cargo.toml"))?;
    workspace.renew_profiles(old_profiles.as_deref().unwrap_or(FIRST_PROFILES));
    workspace.save()?;
    versions::lock(&package.workspace, folder)
}

impl Parts {
    /// The last folder of this name in the undo folder, or with `past` 1, the next.
    fn numbered(&self, name: &str, past: usize) -> PathBuf {
        let folder = |number| self.root.join(UNDO).join(format!("{name}-{number}"));
        folder((1..).take_while(|&it| folder(it).exists()).count() + past)
    }

    /// Each part, and its place in a folder that stands for the root.
    fn places_in(&self, folder: &Path) -> impl Iterator<Item = (&PathBuf, PathBuf)> {
        let within = |path: &Path| path.strip_prefix(&self.root).unwrap_or(path).to_owned();
        (self.paths.iter()).map(move |path| (path, folder.join(within(path))))
    }

    /// Copies the parts to `folder`, which appears only when it is whole.
    fn set_aside(&self, folder: &Path) -> Result<PathBuf, ProjectError> {
        write_if_changed(&self.root.join(UNDO).join(".gitignore"), b"*\n")?;
        let draft = self.root.join(UNDO).join("draft");
        remove(&draft)?;
        fs::create_dir(&draft).map_err(ProjectError::file(&draft))?;
        for (path, place) in self.places_in(&draft) {
            copy(path, &place)?;
        }
        fs::rename(&draft, folder).map_err(ProjectError::file(folder))?;
        Ok(folder.into())
    }

    /// Moves the parts back from `folder`.
    fn restore(&self, folder: &Path) -> Result<(), ProjectError> {
        for (path, old) in self.places_in(folder) {
            remove(path)?;
            copy(&old, path)?;
        }
        remove(folder)
    }
}

/// Copies a file or a folder, if it is there. The copies are new to cargo, as it should find them.
fn copy(from: &Path, to: &Path) -> Result<(), ProjectError> {
    if !from.exists() {
        return Ok(());
    }
    for entry in walkdir::WalkDir::new(from).follow_links(true) {
        let entry = entry.map_err(|cause| ProjectError::file(from)(cause.into()))?;
        if entry.file_type().is_file() {
            let path = entry.path();
            let within = path.strip_prefix(from).unwrap_or(path);
            let contents = fs::read(path).map_err(ProjectError::file(path))?;
            write_if_changed(&PathBuf::from_iter(to.iter().chain(within)), &contents)?;
        }
    }
    Ok(())
}

fn remove(path: &Path) -> Result<(), ProjectError> {
    match path.symlink_metadata() {
        Ok(found) if found.is_dir() => fs::remove_dir_all(path),
        Ok(_) => fs::remove_file(path),
        Err(_) => Ok(()),
    }
    .map_err(ProjectError::file(path))
}
