//! Writes a new project's files.

use std::{
    fs::{self, File},
    hash::{BuildHasher, RandomState},
    io::Write,
    path::{Path, PathBuf},
};

use crate::{ProjectError, Toolchain, manifest::PROFILES, versions};

const TOOLCHAIN: &str = "vblank";
const LONGEST_NAME: usize = 40;

/// A project that is about to be written.
#[derive(Debug)]
pub struct NewProject {
    folder: PathBuf,
    /// The id without its tag, which also names the package.
    name: String,
    id: String,
    title: String,
    files: Vec<(PathBuf, Vec<u8>)>,
}

impl NewProject {
    /// Plans a project in `folder`, whose name gives the game its title. Its id is that name and
    /// a random tag, because saves are kept by id and names are soon used twice.
    pub fn new(folder: &Path) -> Self {
        let full = fs::canonicalize(folder).unwrap_or_else(|_| folder.into());
        let name = full.file_name().unwrap_or_default().to_string_lossy();
        // The title goes into string literals, so it keeps nothing that would need escaping.
        let words = name
            .split(|c: char| !c.is_alphanumeric() && !is_accent(c))
            .filter(|word| !word.is_empty());
        let title: String = words
            .collect::<Vec<_>>()
            .join(" ")
            .chars()
            .take(LONGEST_NAME)
            .collect();
        let name = name_for(&title);
        let title = if title.is_empty() {
            name.clone()
        } else {
            title
        };
        Self {
            folder: folder.into(),
            id: format!("{name}-{:08x}", RandomState::new().hash_one(()) as u32),
            name,
            title,
            files: Vec::new(),
        }
    }

    /// The game's id.
    pub fn id(&self) -> &str {
        &self.id
    }

    /// Plans a file.
    pub fn add(&mut self, path: impl AsRef<Path>, contents: &[u8]) {
        self.files.push((self.folder.join(path), contents.into()));
    }

    /// Plans the project's own copy of the toolchain.
    pub fn add_toolchain(&mut self, toolchain: &Toolchain) {
        for (path, contents) in toolchain.files() {
            self.add(Path::new(TOOLCHAIN).join(path), contents);
        }
        self.add("Cargo.lock", b"");
    }

    /// Plans a file, filling in `{{name}}`, `{{id}}`, `{{title}}` and `{{profiles}}`.
    pub fn add_template(&mut self, path: &str, template: &str) {
        let text = template
            .replace("{{name}}", &self.name)
            .replace("{{id}}", &self.id)
            .replace("{{title}}", &self.title);
        self.add(
            path,
            text.replace("{{profiles}}", PROFILES.trim_end()).as_bytes(),
        );
    }

    /// Writes every file, or none if any of them exists already.
    pub fn write(&self) -> Result<(), ProjectError> {
        let in_the_way = self.files.iter().find_map(|(path, _)| {
            let mut folders = path.ancestors().skip(1);
            path.symlink_metadata()
                .is_ok()
                .then_some(path.as_path())
                .or_else(|| folders.find(|folder| folder.is_file()))
        });
        if let Some(path) = in_the_way {
            let problem = "this exists already, so nothing was written; choose another folder";
            return Err(ProjectError::unsuitable(path, problem));
        }
        for (path, contents) in &self.files {
            fs::create_dir_all(path.parent().unwrap_or(&self.folder))
                .and_then(|()| File::create_new(path)?.write_all(contents))
                .map_err(ProjectError::file(path))?;
        }
        if (self.files.iter()).any(|(path, _)| path.ends_with("Cargo.lock")) {
            versions::lock(&self.folder, &self.folder.join(TOOLCHAIN))?;
        }
        Ok(())
    }
}

/// Whether it is an accent stored apart from its letter, as macOS stores them in file names.
fn is_accent(character: char) -> bool {
    ('\u{300}'..='\u{36f}').contains(&character)
}

/// A name that will do for both a ROM and a cargo package.
fn name_for(title: &str) -> String {
    let plain = deunicode::deunicode_with_tofu(title, "").to_lowercase();
    let word = |word: &str| word.replace(|c: char| !c.is_ascii_alphanumeric(), "");
    let words = plain.split(' ').map(word).filter(|word| !word.is_empty());
    let mut id = words.collect::<Vec<_>>().join("-");
    id.truncate(LONGEST_NAME);
    let is_taken = id.starts_with("vblank") || vblank_rom::check_id(&id).is_err();
    match id.chars().next() {
        None => "game".into(),
        Some(first) if first.is_ascii_digit() || is_taken => format!("game-{id}"),
        Some(_) => id,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_folder_name_gives_a_usable_id_of_its_own() {
        for (folder, id, title) in [
            ("games/Ma fusée à moi", "ma-fusee-a-moi", "Ma fusée à moi"),
            ("fuse\u{301}e", "fusee", "fuse\u{301}e"),
            ("1942", "game-1942", "1942"),
            ("NUL", "game-nul", "NUL"),
            ("vblank-kit", "game-vblank-kit", "vblank kit"),
            ("say \"hi\" {{id}}", "say-hi-id", "say hi id"),
            ("迷路", "mi-lu", "迷路"),
            ("гонки", "gonki", "гонки"),
            ("!!!", "game", "game"),
        ] {
            let project = NewProject::new(Path::new(folder));
            assert_eq!(
                (vblank_rom::without_tag(project.id()), &*project.title),
                (id, title)
            );
            assert_ne!(project.id(), NewProject::new(Path::new(folder)).id());
            vblank_rom::check_id(project.id()).unwrap();
        }
    }
}
