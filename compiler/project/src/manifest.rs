//! Reads and edits a `Cargo.toml`, keeping the author's comments and layout.

use std::{
    fmt, fs,
    path::{Path, PathBuf},
};

use toml_edit::{Array, DocumentMut, Item, Table, TableLike, value};

use crate::{ProjectError, files::write_if_changed};

/// How a project compiles its toolchain.
pub(crate) const PROFILES: &str = include_str!("../templates/profiles.toml");
const KIT: &str = "vblank-kit";

/// A manifest or a lock file.
pub(crate) struct Manifest {
    path: PathBuf,
    pub document: DocumentMut,
}

impl Manifest {
    pub fn read(path: &Path) -> Result<Self, ProjectError> {
        Self::parse(
            path,
            &fs::read_to_string(path).map_err(ProjectError::file(path))?,
        )
    }

    pub fn parse(path: &Path, text: &str) -> Result<Self, ProjectError> {
        let document = (text.parse::<DocumentMut>())
            .map_err(|error| ProjectError::unsuitable(path, error.to_string()))?;
        let path = path.into();
        Ok(Self { path, document })
    }

    pub fn save(&self) -> Result<(), ProjectError> {
        write_if_changed(&self.path, self.to_string().as_bytes())
    }

    pub fn at(&self, keys: &[&str]) -> Option<&Item> {
        (keys.iter()).try_fold(self.document.as_item(), |item, key| item.get(key))
    }

    pub fn add_to_version(&mut self, build: &str) {
        let version = &mut self.document["package"]["version"];
        *version = value(format!("{}+{build}", version.as_str().unwrap_or_default()));
    }

    /// Its `[profile]` tables, as text.
    pub fn profiles(&self) -> String {
        let profiles = self.at(&["profile"]).map(|it| ("profile", it.clone()));
        DocumentMut::from(Table::from_iter(profiles)).to_string()
    }

    /// The entry for the kit in the dependency table called `table`.
    fn kit(&mut self, table: &str) -> Option<&mut dyn TableLike> {
        let dependencies = self.document.get_mut(table)?.as_table_like_mut()?;
        dependencies.iter_mut().find_map(|(name, entry)| {
            let package = entry.get("package").and_then(Item::as_str);
            let is_kit = package.unwrap_or(&name) == KIT;
            entry.as_table_like_mut().filter(|_| is_kit)
        })
    }

    /// Turns on one of the kit's features, and tells whether that is a change.
    pub fn add_kit_feature(&mut self, feature: &str) -> bool {
        let Some(kit) = self.kit("dependencies") else {
            return false;
        };
        let features = kit.entry("features").or_insert(value(Array::new()));
        let is_new = |list: &&mut Array| list.iter().all(|it| it.as_str() != Some(feature));
        let added = (features.as_array_mut().filter(is_new)).map(|list| list.push(feature));
        kit.fmt();
        added.is_some()
    }

    /// Leaves out the kit's importers, which a build turns on as it finds them used.
    pub fn leave_out_importers(&mut self) {
        for table in ["dependencies", "dev-dependencies"] {
            if let Some(kit) = self.kit(table).filter(|kit| kit.contains_key("path")) {
                kit.entry("default-features").or_insert(value(false));
                kit.fmt();
            }
        }
    }

    /// Takes this toolchain's settings for its crates and for those that they use, in place of any
    /// in `old`. What the author has set otherwise stays.
    pub fn renew_profiles(&mut self, old: &str) {
        let [old, new] =
            [old, PROFILES].map(|text| text.parse().unwrap_or_else(|_| DocumentMut::new()));
        remove_same(self.document.as_table_mut(), old.as_table());
        add_missing(self.document.as_table_mut(), new.as_table());
    }
}

impl fmt::Display for Manifest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.document.fmt(f)
    }
}

/// Removes each setting that `old` has too, and any table that this leaves empty.
fn remove_same(table: &mut dyn TableLike, old: &dyn TableLike) {
    for (key, old) in old.iter() {
        let Some(own) = table.get_mut(key) else {
            continue;
        };
        let is_spent = match (own.as_table_like_mut(), old.as_table_like()) {
            (Some(own), Some(old)) => {
                remove_same(own, old);
                own.is_empty()
            }
            _ => own.to_string().trim() == old.to_string().trim(),
        };
        if is_spent {
            table.remove(key);
        }
    }
}

fn add_missing(table: &mut dyn TableLike, new: &dyn TableLike) {
    for (key, new) in new.iter() {
        // A table that kept its place in the template would land among the manifest's first.
        let blank = || match new.as_table() {
            Some(like) => {
                let mut table = like.clone();
                table.clear();
                table.set_position(Some(isize::MAX));
                table.into()
            }
            None => new.clone(),
        };
        let own = table.entry(key).or_insert_with(blank);
        if let (Some(own), Some(new)) = (own.as_table_like_mut(), new.as_table_like()) {
            add_missing(own, new);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn manifest(text: &str) -> Manifest {
        Manifest::parse("Cargo.toml".as_ref(), text).unwrap()
    }

    #[test]
    fn a_feature_is_added_once_however_the_kit_is_named() {
        for (before, after) in [
            (
                "[dependencies]\nvblank-kit = { path = \"k\" } # ours\n",
                "[dependencies]\nvblank-kit = { path = \"k\", features = [\"tiled\"] } # ours\n",
            ),
            (
                "[dependencies.k]\npackage = \"vblank-kit\"\nfeatures = [\"a\"]\n",
                "[dependencies.k]\npackage = \"vblank-kit\"\nfeatures = [\"a\", \"tiled\"]\n",
            ),
        ] {
            let mut manifest = manifest(before);
            assert!(manifest.add_kit_feature("tiled"));
            assert!(!manifest.add_kit_feature("tiled"));
            assert_eq!(manifest.to_string(), after);
        }
    }

    #[test]
    fn renewing_the_profiles_keeps_what_the_author_set() {
        let old = "[profile.dev.package]\ngone.opt-level = 2\nlibm.opt-level = 2\n";
        let mut manifest = manifest(
            "[package]\nname = \"a\"\n[profile.dev]\ndebug = true\n[profile.dev.package]\n\
             gone.opt-level = 2\nlibm.opt-level = 3\nnoise.opt-level = 2\n",
        );
        manifest.renew_profiles(old);
        let manifest = self::manifest(&manifest.to_string());
        let level = |name| manifest.at(&["profile", "dev", "package", name, "opt-level"]);
        assert!(level("gone").is_none() && level("vblank-vm").is_some());
        assert_eq!(level("libm").unwrap().as_integer(), Some(3));
        assert_eq!(level("noise").unwrap().as_integer(), Some(2));
        let debug = manifest.at(&["profile", "dev", "debug"]);
        assert_eq!(debug.unwrap().as_bool(), Some(true));
        assert!(manifest.to_string().starts_with("[package]"));
    }
}
