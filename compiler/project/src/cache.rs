//! The compiled toolchains that a user's projects share.
//!
//! Cargo names a path dependency's files after its path within the workspace. So we compile a
//! toolchain once, for an empty game laid out as the project is, and copy the files into each
//! project's own target folder. There cargo finds them up to date, for `cargo test` too. The project
//! needs nothing of the cache afterwards, and cargo compiles whatever does not fit.

use std::{
    collections::HashSet,
    env,
    fs::{self, File},
    io,
    path::{Path, PathBuf},
    process::Command,
    time::{Duration, SystemTime},
};

use walkdir::WalkDir;

use crate::{
    ProjectError, Toolchain,
    cargo::{self, Product},
    diagnostics::Diagnostics,
    files::{digest, take_turn, write_if_changed},
    manifest::Manifest,
    package::Package,
};

/// The environment variable that names another folder than the usual one.
const VARIABLE: &str = "VBLANK_CACHE_DIR";
const STAND_IN: &str = include_str!("../templates/stand-in/Cargo.toml.in");
/// How long a rustc's builds are kept after a project last asked for them.
const KEPT_FOR: Duration = Duration::from_secs(60 * 24 * 60 * 60);

/// Gives the project its toolchain ready compiled, if it has not had it. Any failure leaves the
/// work to the project's own build, which can then report it in the project's terms.
pub(crate) fn supply(package: &Package, show_progress: bool) -> Option<()> {
    let folder = package.kit.toolchain()?;
    let place = folder.strip_prefix(&package.workspace).ok()?;
    let toolchain = Toolchain::read(folder).ok()?;
    // An author who edits their copy is better served by cargo's own rebuilds.
    package.kit.is_unedited(&toolchain).then_some(())?;

    let manifest = stand_in(package, place).ok()?;
    let (rustc, fingerprint) = (rustc_identity(&package.folder)?, toolchain.fingerprint());
    let receipt = package.scratch().join("supplied");
    let order = digest(format!("{rustc}{fingerprint}{manifest}"));
    if fs::read_to_string(&receipt).is_ok_and(|last| last == order) {
        return Some(());
    }

    let shelves = cache_folder()?.join("toolchains");
    let shelf = shelves.join(rustc);
    let _turn = take_turn(&shelf).ok()?;
    let (workspace, target) = (shelf.join(fingerprint), shelf.join("target"));
    let lock = fs::read(package.workspace.join("Cargo.lock")).ok()?;
    let own = [
        ("Cargo.toml", manifest.as_bytes()),
        ("Cargo.lock", &lock),
        ("lib.rs", b""),
    ];
    let copied = toolchain.files().map(|(path, it)| (place.join(path), it));
    for (path, contents) in copied.chain(own.map(|(path, it)| (path.into(), it))) {
        write_if_changed(&workspace.join(path), contents).ok()?;
    }
    // Run in the project, cargo heeds its choice of rustc and its configuration.
    let mut build = cargo::command(&package.folder);
    build.args(package.build_arguments()).arg("--manifest-path");
    cargo::build_in(build.arg(workspace.join("Cargo.toml")), &target);
    let mut unheard = Diagnostics::new(&workspace, &workspace);
    let products = cargo::compile(&mut build, &mut unheard, show_progress).ok()?;
    copy_products(&products, &target, &package.builds).ok()?;
    forget_unused(&shelves);
    write_if_changed(&receipt, order.as_bytes()).ok()
}

/// Where this user's compiled code is kept. All of it can be made again.
pub fn cache_folder() -> Option<PathBuf> {
    let chosen = env::var_os(VARIABLE).filter(|path| !path.is_empty());
    let usual = || Some(directories::BaseDirs::new()?.cache_dir().join("vblank"));
    std::path::absolute(chosen.map(PathBuf::from).or_else(usual)?).ok()
}

fn rustc_identity(folder: &Path) -> Option<String> {
    let mut rustc = Command::new(env::var_os("RUSTC").unwrap_or_else(|| "rustc".into()));
    let ran = rustc.arg("-vV").current_dir(folder).output().ok()?;
    ran.status.success().then(|| digest(ran.stdout))
}

/// The manifest of an empty game that compiles the toolchain at `place` as this project does.
fn stand_in(package: &Package, place: &Path) -> Result<String, ProjectError> {
    // JSON's strings and lists are also TOML's.
    let path = |path: &Path| serde_json::Value::from(path.to_string_lossy()).to_string();
    let mut features = package.kit_features.clone();
    features.push("rom".into());
    let profiles = Manifest::read(&package.workspace.join("Cargo.toml"))?.profiles();
    let harness = format!("vblank-harness.path = {}", path(&place.join("harness")));
    Ok(STAND_IN
        .replace(
            "{{harness}}",
            if package.uses_harness { &harness } else { "" },
        )
        .replace("{{toolchain}}", &path(place))
        .replace("{{kit}}", &path(&place.join("kit")))
        .replace("{{features}}", &serde_json::json!(features).to_string())
        + &profiles)
}

/// The hashes in a path's names, by which cargo tells one build of a crate from another.
fn hashes(path: &Path) -> impl Iterator<Item = &str> {
    let words = (path.iter().filter_map(|name| name.to_str())).flat_map(|it| it.split(['-', '.']));
    words.filter(|word| word.len() == 16 && word.bytes().all(|it| it.is_ascii_hexdigit()))
}

/// Gives `to` all that cargo keeps about these products, with the times by which it finds them fresh.
fn copy_products(products: &[Product], from: &Path, to: &Path) -> io::Result<()> {
    let files = (products.iter()).flat_map(|it| it.filenames.iter().chain(&it.out_dir));
    let within = files.filter_map(|file| file.strip_prefix(from).ok());
    let wanted: HashSet<_> = within.flat_map(hashes).collect();
    for entry in WalkDir::new(from) {
        let entry = entry?;
        let within = entry.path().strip_prefix(from).unwrap_or(entry.path());
        if !hashes(within).any(|hash| wanted.contains(hash)) {
            continue;
        }
        let copy = to.join(within);
        if entry.file_type().is_dir() {
            fs::create_dir_all(copy)?;
            continue;
        }
        fs::create_dir_all(copy.parent().unwrap_or(to))?;
        // Until it has its name, a copy that was cut short cannot pass for a whole one.
        let draft = to.join("copying");
        let _ = fs::remove_file(&draft);
        // rustc replaces a library and never writes into one, so projects can share its bytes.
        let is_library = (within.extension()).is_some_and(|it| it == "rlib" || it == "rmeta");
        if !is_library || fs::hard_link(entry.path(), &draft).is_err() {
            fs::copy(entry.path(), &draft)?;
            // Cargo compares this one's time with the sources', which in the project are newer.
            let time = match entry.file_name().to_string_lossy().starts_with("dep-") {
                true => SystemTime::now(),
                false => entry.metadata()?.modified()?,
            };
            File::options()
                .write(true)
                .open(&draft)?
                .set_modified(time)?;
        }
        fs::rename(draft, copy)?;
    }
    // A rename does nothing if both names are already one file's.
    let _ = fs::remove_file(to.join("copying"));
    Ok(())
}

fn forget_unused(shelves: &Path) {
    for shelf in fs::read_dir(shelves).into_iter().flatten().flatten() {
        let used = (shelf.path().join("turn").metadata()).and_then(|turn| turn.modified());
        if used.is_ok_and(|used| used.elapsed().is_ok_and(|age| age > KEPT_FOR)) {
            let _ = fs::remove_dir_all(shelf.path());
        }
    }
}
