//! Builds a game in Rust.
//!
//! A game is a library, which cargo compiles in the project's own workspace, so with its lock file,
//! patches and profiles. We link that into a tiny program, the runner, which calls the game's
//! `cartridge()` and saves the ROM.

use std::{
    collections::BTreeSet,
    ffi::OsString,
    fs,
    path::{Path, PathBuf},
    process::Command,
    thread,
};

use crate::{
    Built, Options, ProjectError, cache,
    cargo::{self, Product},
    diagnostics::Diagnostics,
    files::{take_turn, write_if_changed},
    manifest::Manifest,
    package::Package,
    versions,
};

const MAIN: &str = include_str!("../templates/runner/main.rs.in");
const MANIFEST: &str = include_str!("../templates/runner/Cargo.toml.in");
/// What stands round a feature's name, in the error of an importer that is not compiled.
const NEEDS_FEATURE: [&str; 2] = ["needs the kit's `", "` feature"];

/// Builds the ROM, and first turns on any importer that the game has begun to use.
pub(crate) fn build(package: &Package, options: &Options) -> Result<Built, ProjectError> {
    let result = build_once(package, options);
    let Err(ProjectError::Build(errors)) = &result else {
        return result;
    };
    let [before, after] = NEEDS_FEATURE;
    let mut manifest = Manifest::read(&package.folder.join("Cargo.toml"))?;
    let importers = Manifest::read(&package.kit.folder.join("Cargo.toml"))?;
    let needed = (errors.split(before).skip(1)).filter_map(|rest| rest.split_once(after));
    let notes: String = (needed.map(|(feature, _)| feature))
        .filter(|it| importers.at(&["features", it]).is_some() && manifest.add_kit_feature(it))
        .map(|it| {
            format!("note: the game now uses the kit's `{it}` feature, so Cargo.toml names it\n")
        })
        .collect();
    if notes.is_empty() {
        return result;
    }
    manifest.save()?;
    if let Some(toolchain) = package.kit.toolchain() {
        versions::lock(&package.workspace, toolchain)?;
    }
    match build(&Package::describe(&package.folder)?, options) {
        Ok(built) => Ok(Built {
            warnings: notes + &built.warnings,
            ..built
        }),
        Err(ProjectError::Build(errors)) => Err(ProjectError::Build(notes + &errors)),
        other => other,
    }
}

fn build_once(package: &Package, options: &Options) -> Result<Built, ProjectError> {
    // Two builds would replace the runner, or a library of the same name, under each other.
    let _turn = take_turn(&package.scratch())?;
    cache::supply(package, options.show_progress);
    let mut diagnostics = Diagnostics::new(&package.folder, &package.workspace);
    let mut library = cargo::command(&package.folder);
    library.args(package.build_arguments()).arg("--features");
    library.arg(format!("{}/rom", package.kit_name));
    library
        .arg("--manifest-path")
        .arg(package.folder.join("Cargo.toml"));
    cargo::build_in(&mut library, &package.builds);
    // So that `cfg!(debug_assertions)` means in the game's constants what it does in its cart code.
    let (name, checked) = (&package.name, options.checked);
    library.arg(format!(
        "--config=profile.dev.package.{name:?}.debug-assertions={checked}"
    ));

    let folder = package.scratch().join("runners").join(name);
    let last_built = folder.join("metadata");
    let program = thread::scope(|scope| {
        // The runner's audit compiles the game too. Begun now, that is over when it is wanted.
        scope.spawn(|| vblank_audit::prepare_again(fs::read_to_string(&last_built).ok()?.as_ref()));
        let products = cargo::compile(&mut library, &mut diagnostics, options.show_progress)?;
        if let Some(metadata) =
            (products.iter()).find_map(|it| it.file_of(&package.folder, "rmeta"))
        {
            write_if_changed(&last_built, metadata.as_os_str().as_encoded_bytes())?;
        }
        link(package, &products, &folder, &mut diagnostics)
    })?;
    let mut built = run(&program, package, &folder, options)?;
    built.warnings.insert_str(0, &diagnostics.warnings());
    Ok(built)
}

/// Makes the runner in `folder`. Cargo does it, so that the user's linker and flags apply.
fn link(
    package: &Package,
    products: &[Product],
    folder: &Path,
    diagnostics: &mut Diagnostics,
) -> Result<PathBuf, ProjectError> {
    let no_library = || ProjectError::unsuitable(&package.folder, "a game must be a Rust library");
    let library_of = |folder| products.iter().find_map(|it| it.library_of(folder));
    let game = library_of(&package.folder).ok_or_else(no_library)?;
    let kit = library_of(&package.kit.folder).ok_or_else(no_library)?;

    let profiles = Manifest::read(&package.workspace.join("Cargo.toml"))?.profiles();
    let manifest = MANIFEST.replace("{{name}}", &package.name) + &profiles;
    write_if_changed(&folder.join("Cargo.toml"), manifest.as_bytes())?;
    // Cargo does not know that the runner uses the game, so this tells it of a change.
    let built = fs::metadata(game).and_then(|file| file.modified());
    let main = format!("{MAIN}// {:?}\n", built.map_err(ProjectError::file(game))?);
    write_if_changed(&folder.join("main.rs"), main.as_bytes())?;

    let flag = |name: &str, path: &Path| OsString::from_iter([name.as_ref(), path.as_os_str()]);
    let files = products.iter().filter(|it| it.executable.is_none());
    let searched: BTreeSet<_> = (files.flat_map(|product| &product.filenames))
        .filter(|file| !file.ends_with("build-script-build"))
        .filter_map(|file| Some(flag("-Ldependency=", file.parent()?)))
        .collect();
    let native = products.iter().flat_map(|product| &product.linked_paths);
    let mut runner = cargo::command(&package.folder);
    runner.args(["rustc", "--message-format=json", "--manifest-path"]);
    cargo::build_in(
        runner.arg(folder.join("Cargo.toml")),
        &folder.join("target"),
    );
    (runner.env("CARGO_INCREMENTAL", "0").arg("--"))
        .args([
            flag("--extern=game=", game),
            flag("--extern=vblank_kit=", kit),
        ])
        .args(searched)
        .args(native.map(|path| format!("-L{path}")));
    let products = cargo::compile(&mut runner, diagnostics, false)?;
    let program = products.into_iter().find_map(|product| product.executable);
    program.ok_or_else(no_library)
}

fn run(
    program: &Path,
    package: &Package,
    folder: &Path,
    options: &Options,
) -> Result<Built, ProjectError> {
    let rom = folder.join("out.rom");
    let mut command = Command::new(program);
    command
        .arg(&rom)
        .current_dir(&package.folder)
        .env("RUST_BACKTRACE", "0");
    command.args(options.checked.then_some("checked"));
    command.args(options.count_pushes.then_some("count-pushes"));
    command.args(options.allow_unproven.then_some("allow-unproven"));
    command.args(options.start.iter().map(|name| format!("start={name}")));
    command.args(
        options
            .skip_pass
            .iter()
            .map(|name| format!("skip-pass={name}")),
    );
    let output = command.output().map_err(ProjectError::file(program))?;
    // An author's own `println!` in a recipe is shown with the warnings.
    let said = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    if !output.status.success() {
        return Err(ProjectError::Build(match said.trim() {
            "" => format!(
                "error: the game's build-time code stopped with {}",
                output.status
            ),
            said => said.into(),
        }));
    }
    Ok(Built {
        bytes: fs::read(&rom).map_err(ProjectError::file(&rom))?,
        warnings: said,
    })
}
