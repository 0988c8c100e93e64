//! Part of the build script: lists the sources that a new project depends on, for the binary to
//! carry.
//!
//! Each crate gets a folder of its own and a manifest that needs no workspace. The crates are
//! found either in this checkout or, when we are an unpacked package, in the packages beside us.

use std::{
    collections::BTreeSet,
    env,
    fmt::Write,
    fs,
    path::{Path, PathBuf},
};

use toml_edit::{DocumentMut, InlineTable, Item, Table, value};

const PREFIX: &str = "vblank-";
/// What a project's manifest names, and what exports build. Their dependencies follow.
const ROOTS: [&str; 4] = [
    "vblank-kit",
    "vblank-harness",
    "vblank-standalone",
    "vblank-web",
];
/// What only a crate's own tests and benchmarks need, in its folder and in its manifest.
const SKIPPED_FILES: [&str; 8] = [
    "node_modules",
    "tests",
    "benches",
    "examples",
    "target",
    "Cargo.toml",
    "Cargo.toml.orig",
    "Cargo.lock",
];
const KEPT_TABLES: [&str; 5] = [
    "package",
    "lib",
    "features",
    "dependencies",
    "build-dependencies",
];

/// Writes `sources.rs` in `out`.
pub fn write_list(out: &Path) {
    let root = PathBuf::from(env::var_os("CARGO_MANIFEST_DIR").expect("cargo sets this"));
    let workspace = read_manifest(&root).remove("workspace");
    let mut list = String::from(
        "/// Each file's path and contents.\npub static SOURCES: &[(&str, &[u8])] = &[\n",
    );
    let mut waiting = ROOTS.map(String::from).to_vec();
    let mut done = BTreeSet::new();
    while let Some(name) = waiting.pop() {
        if !done.insert(name.clone()) {
            continue;
        }
        let folder = match &workspace {
            Some(workspace) => root.join(
                workspace["dependencies"][&name]["path"]
                    .as_str()
                    .expect("a path"),
            ),
            None => unpacked_beside(&root, &name),
        };
        let manifest = stand_alone(read_manifest(&folder), workspace.as_ref(), &mut waiting);
        let short = name.trim_start_matches(PREFIX);
        writeln!(
            list,
            "(\"{short}/Cargo.toml\", {:?}.as_bytes()),",
            manifest.to_string()
        )
        .expect("a string grows");
        for path in entries(&folder) {
            if !SKIPPED_FILES.iter().any(|skipped| path.ends_with(skipped))
                && !path.join("Cargo.toml").exists()
            {
                println!("cargo::rerun-if-changed={}", path.display());
                add_files(&path, short, &mut list);
            }
        }
    }
    let lock = root.join("Cargo.lock");
    write!(list, "];\n/// The versions of other crates that they were tested with.\npub const LOCK: &[u8] = include_bytes!({lock:?});\n").expect("a string grows");
    fs::write(out.join("sources.rs"), list).expect("OUT_DIR is writable");
}

/// The folder of another of our packages. `cargo vendor` leaves the version out of its name.
fn unpacked_beside(root: &Path, name: &str) -> PathBuf {
    let versioned = root.with_file_name(format!("{name}-{}", env!("CARGO_PKG_VERSION")));
    let plain = root.with_file_name(name);
    if plain.is_dir() && !versioned.is_dir() {
        plain
    } else {
        versioned
    }
}

fn read_manifest(folder: &Path) -> DocumentMut {
    let path = folder.join("Cargo.toml");
    println!("cargo::rerun-if-changed={}", path.display());
    let text = fs::read_to_string(&path).unwrap_or_else(|error| {
        panic!(
            "{}: {error}; unpack all of Vblank's packages in one folder",
            path.display()
        )
    });
    text.parse().expect("cargo has already read this manifest")
}

/// Fills in what a manifest inherits, points it at its siblings, and adds those to `siblings`.
fn stand_alone(
    manifest: DocumentMut,
    workspace: Option<&Item>,
    siblings: &mut Vec<String>,
) -> DocumentMut {
    let mut alone = DocumentMut::new();
    for name in KEPT_TABLES {
        let Some(entries) = manifest.get(name).and_then(Item::as_table) else {
            continue;
        };
        let mut table = Table::new();
        for (key, own) in entries {
            let shared = || workspace.expect("only a checkout inherits");
            table[key] = if name.ends_with("dependencies") {
                let inherited = own.get("workspace").map(|_| &shared()["dependencies"][key]);
                let mut dependency = merged(inherited.into_iter().chain([own]));
                if let Some(short) = key.strip_prefix(PREFIX) {
                    dependency.insert("path", format!("../{short}").into());
                    siblings.push(key.into());
                }
                dependency.fmt();
                value(dependency)
            } else if own.get("workspace").is_some() {
                shared()["package"][key].clone()
            } else {
                own.clone()
            };
        }
        alone[name] = table.into();
    }
    let platforms = manifest.get("target").and_then(Item::as_table);
    for (platform, tables) in platforms.into_iter().flatten() {
        let own = tables.as_table().expect("a platform has tables").clone();
        let own = stand_alone(own.into(), workspace, siblings);
        alone.entry("target").or_insert(Table::new().into())[platform] = own.into_table().into();
    }
    alone
}

/// The workspace's description of a dependency, with what one crate adds to it.
fn merged<'a>(descriptions: impl Iterator<Item = &'a Item>) -> InlineTable {
    let mut dependency = InlineTable::new();
    for description in descriptions {
        let Some(fields) = description.as_table_like() else {
            dependency.insert("version", description.as_str().expect("a version").into());
            continue;
        };
        for (key, field) in fields.iter().filter(|&(key, _)| key != "workspace") {
            let field = field.as_value().expect("a dependency has plain fields");
            match (
                dependency.get_mut(key).and_then(|it| it.as_array_mut()),
                field.as_array(),
            ) {
                (Some(features), Some(more)) => features.extend(more.iter().cloned()),
                _ => drop(dependency.insert(key, field.clone())),
            }
        }
    }
    dependency
}

/// A folder's visible entries, in order.
fn entries(folder: &Path) -> BTreeSet<PathBuf> {
    let entries = fs::read_dir(folder)
        .expect("the sources are readable")
        .flatten();
    entries
        .filter(|entry| !entry.file_name().to_string_lossy().starts_with('.'))
        .map(|entry| entry.path())
        .collect()
}

fn add_files(path: &Path, parent: &str, list: &mut String) {
    let name = format!(
        "{parent}/{}",
        path.file_name().unwrap_or_default().display()
    );
    if path.is_dir() {
        entries(path)
            .iter()
            .for_each(|entry| add_files(entry, &name, list));
    } else {
        writeln!(list, "({name:?}, include_bytes!({path:?})),").expect("a string grows");
    }
}
