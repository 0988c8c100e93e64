//! Makes programs of the listings on a page of the manual.

use std::{fs, path::PathBuf};

use crate::support::repository;

const MARK: &str = "// listing: ";

#[derive(Clone, Copy)]
pub enum Language {
    Rust,
    C,
}

impl Language {
    /// What follows the backticks that open a listing.
    fn fence(self) -> &'static str {
        match self {
            Self::Rust => "rust",
            Self::C => "c",
        }
    }

    fn extension(self) -> &'static str {
        match self {
            Self::Rust => "rs",
            Self::C => "c",
        }
    }

    fn is_whole_program(self, listing: &str) -> bool {
        match self {
            Self::Rust => listing.contains("use vblank_kit") && listing.contains("#[cart(main"),
            Self::C => listing.contains("int main("),
        }
    }
}

pub fn here() -> PathBuf {
    repository().join("tests/system/manual")
}

/// Each fenced listing's language and text.
pub fn listings(markdown: &str) -> impl Iterator<Item = (&str, &str)> {
    markdown.split("```").skip(1).step_by(2).map(|listing| {
        let (fence, text) = listing.split_once('\n').unwrap();
        (fence.split(',').next().unwrap().trim(), text)
    })
}

pub struct Page {
    /// Its file's name, less `.md`.
    pub name: String,
    pub text: String,
}

impl Page {
    pub fn all() -> Vec<Self> {
        let root = repository();
        let mut paths = vec![root.join("README.md")];
        for folder in ["docs", "docs/games"] {
            let entries = fs::read_dir(root.join(folder)).unwrap();
            paths.extend(entries.map(|entry| entry.unwrap().path()));
        }
        paths.retain(|path| path.extension().is_some_and(|ending| ending == "md"));
        paths.sort();
        let read = |path: PathBuf| Self {
            name: path.file_stem().unwrap().to_str().unwrap().into(),
            text: fs::read_to_string(path).unwrap(),
        };
        paths.into_iter().map(read).collect()
    }

    pub fn named(name: &str) -> Self {
        let mut pages = Self::all().into_iter();
        pages.find(|page| page.name == name).unwrap()
    }

    /// Programs that between them hold every listing in this language.
    pub fn programs(&self, language: Language) -> Vec<String> {
        let mut unplaced = listings(&self.text)
            .filter(|&(fence, _)| fence == language.fence())
            .map(|(_, text)| text)
            .collect();
        let frame = here().join(format!("frames/{}.{}", self.name, language.extension()));
        let mut programs = Vec::new();
        if let Ok(frame) = fs::read_to_string(&frame) {
            programs.push(self.framed(&frame, &mut unplaced));
        }
        for listing in unplaced {
            assert!(
                language.is_whole_program(listing),
                "nothing compiles this listing of {}.md; put `{MARK}WORDS FROM IT` in {}\n{listing}",
                self.name,
                frame.display()
            );
            programs.push(listing.into());
        }
        programs
    }

    /// The frame, with each line `// listing: WORDS` replaced by the first listing that has them.
    fn framed(&self, frame: &str, unplaced: &mut Vec<&str>) -> String {
        let mut program = String::new();
        for line in frame.split_inclusive('\n') {
            let Some(words) = line.trim().strip_prefix(MARK) else {
                program += line;
                continue;
            };
            let Some(found) = unplaced.iter().position(|text| text.contains(words)) else {
                panic!("{}.md has no listing with `{words}`", self.name);
            };
            program += unplaced.remove(found);
        }
        program
    }
}
