//! Building Vblank itself, and an install from packages, as `docs/installing.md` describes it.

use std::{
    collections::BTreeSet,
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use crate::support::{
    Ran, Scratch, repository,
    starter::{Starter, cargo},
};

fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> {
    fs::read_dir(folder).unwrap().map(|it| it.unwrap().path())
}

/// Packages the workspace and unpacks it, with patches by which the packages find each other.
fn unpack_packages(target: &Path) -> PathBuf {
    let mut package = Command::new(env!("CARGO"));
    package
        .args("package --workspace --no-verify --allow-dirty --offline --target-dir".split(' '))
        .arg(target)
        .current_dir(repository());
    Ran::of(&mut package).exits(0);

    let folder = target.join("package");
    let mut patches = String::from("[patch.crates-io]\n");
    let ending = concat!("-", env!("CARGO_PKG_VERSION"), ".crate");
    for archive in Vec::from_iter(entries(&folder)) {
        let file = archive.file_name().unwrap().to_str().unwrap();
        let Some(name) = file.strip_suffix(ending) else {
            continue;
        };
        // `-m` gives the files a new time, or cargo would reuse an earlier run's build of them.
        let mut tar = Command::new("tar");
        Ran::of(tar.args(["-xmf", file]).current_dir(&folder)).exits(0);
        let path = file.trim_end_matches(".crate");
        patches += &format!("{name} = {{ path = \"{path}\" }}\n");
    }
    vblank_harness::write_file(&folder.join(".cargo/config.toml"), patches.as_bytes()).unwrap();
    folder.join(concat!("vblank-", env!("CARGO_PKG_VERSION")))
}

/// This is a release build, with no overflow checks. The others that the tests use have them.
#[test]
#[ignore = "needs tar, and cargo to build the packages"]
fn an_install_from_packages_passes_every_replay_and_makes_a_project() {
    // Only under `target/package` does cargo not take a package for a stray workspace member.
    let target = Path::new(env!("CARGO_TARGET_TMPDIR")).join("install/target");
    if target.exists() {
        fs::remove_dir_all(&target).unwrap();
    }
    let (unpacked, scratch) = (unpack_packages(&target), Scratch::new());
    cargo(&unpacked, "update --workspace --offline").exits(0);
    let mut install = Command::new(env!("CARGO"));
    install.args("install --path . --locked --offline".split(' '));
    install.current_dir(&unpacked);
    Ran::of(install.arg("--root").arg(scratch.path(""))).exits(0);
    fs::remove_dir_all(&target).unwrap();

    let installed = scratch.path("bin/vblank");
    for game in entries(&repository().join("tests/replays")) {
        let id = game.file_name().unwrap().to_str().unwrap();
        let run = ["run", id, "--frames", "30", "--json"];
        let mut vblank = Command::new(&installed);
        let ran = Ran::of(vblank.args(run).current_dir(scratch.path(""))).exits(0);
        assert_eq!(ran.json()["frames"], 30);

        let build = ["build", id, "-o", "installed.rom"];
        let mut vblank = Command::new(&installed);
        Ran::of(vblank.args(build).current_dir(scratch.path(""))).exits(0);
        scratch.vblank(&format!("build {id} -o ours.rom")).exits(0);
        let rom = |name| fs::read(scratch.path(name)).unwrap();
        assert!(rom("installed.rom") == rom("ours.rom"), "{id} differs");
    }
    let mut test = Command::new(&installed);
    test.arg("test").arg(repository().join("tests/replays"));
    Ran::of(test.current_dir(scratch.path(""))).exits(0);

    let project = Starter::made_by(&installed, "first");
    project.vblank(&["test"]).exits(0).says("1 replay passed");
}

#[test]
fn no_crate_is_compiled_twice_for_its_features() {
    let mut tree = Command::new(env!("CARGO"));
    tree.args("tree --offline --locked --prefix none --format {p}|{f}".split(' '));
    let ran = Ran::of(tree.current_dir(repository())).exits(0);
    let builds = ran.stdout.lines().map(|line| line.trim_end_matches(" (*)"));
    let builds = Vec::from_iter(BTreeSet::from_iter(
        builds.filter_map(|it| it.split_once('|')),
    ));
    assert!(builds.len() > 100, "{ran:?}");
    let twice = Vec::from_iter(builds.windows(2).filter(|pair| pair[0].0 == pair[1].0));
    assert!(
        twice.is_empty(),
        "even these in tests/support/Cargo.toml: {twice:#?}"
    );
}
