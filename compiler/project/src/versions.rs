//! Keeps a project's `Cargo.lock` to the versions that its toolchain was tested with.

use std::{collections::BTreeMap, path::Path};

use toml_edit::{ArrayOfTables, Item, Table};

use crate::{ProjectError, cargo, manifest::Manifest, toolchain::VERSIONS};

/// Offers cargo the toolchain's versions beside those that `workspace` has, and has it keep the
/// ones that are used. If cargo cannot, as with no network, the next build does.
pub(crate) fn lock(workspace: &Path, toolchain: &Path) -> Result<(), ProjectError> {
    let path = workspace.join("Cargo.lock");
    let mut merged = Manifest::parse(&path, "version = 4\n")?;
    let mut locks = vec![Manifest::read(&toolchain.join(VERSIONS))?];
    if path.exists() {
        locks.push(Manifest::read(&path)?);
    }
    merged.document["package"] = Item::ArrayOfTables(newest(&locks));
    merged.save()?;
    let update = |network: &str| {
        let mut cargo = cargo::command(workspace);
        let ran = cargo.args(["update", "--workspace", network]).output();
        ran.is_ok_and(|ran| ran.status.success())
    };
    let _ = update("--offline") || update("--quiet");
    Ok(())
}

/// The outside crates of these lock files. Of versions that cargo would unify, the newest.
fn newest(locks: &[Manifest]) -> ArrayOfTables {
    let packages = (locks.iter())
        .filter_map(|lock| lock.at(&["package"])?.as_array_of_tables())
        .flatten();
    let mut kept = BTreeMap::<_, (Vec<u64>, &Table)>::new();
    for package in packages.filter(|package| package.contains_key("source")) {
        let text = |key| package.get(key).and_then(Item::as_str).unwrap_or_default();
        let numbers = text("version").split(['.', '-', '+']).take(3);
        let version = Vec::from_iter(numbers.filter_map(|number| number.parse().ok()));
        let series = version.iter().copied().enumerate().find(|&(_, it)| it != 0);
        let best = kept.entry((text("name"), series, text("source")));
        let best = best.or_insert((Vec::new(), package));
        if version > best.0 {
            *best = (version, package);
        }
    }
    let unlinked = kept.into_values().map(|(_, package)| {
        let fields = package.iter().filter(|&(key, _)| key != "dependencies");
        Table::from_iter(fields.map(|(key, item)| (key, item.clone())))
    });
    unlinked.collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_newer_of_two_compatible_versions_wins_and_others_stay() {
        let lock = |packages: &[(&str, &str)]| {
            let entry = |(name, version): &(&str, &str)| {
                format!("[[package]]\nname = {name:?}\nversion = {version:?}\nsource = \"r\"\n")
            };
            Manifest::parse("".as_ref(), &String::from_iter(packages.iter().map(entry))).unwrap()
        };
        let tested = lock(&[("png", "0.18.10"), ("syn", "3.0.1"), ("log", "0.4.2")]);
        let own = lock(&[("png", "0.18.9"), ("syn", "2.0.5"), ("log", "0.4.7")]);
        let merged = newest(&[tested, own]);
        let versions = merged.iter().map(|it| it["version"].as_str().unwrap());
        assert!(versions.eq(["0.4.7", "0.18.10", "2.0.5", "3.0.1"]));
    }
}
