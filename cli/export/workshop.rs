//! Compiles a player from the sources that this binary carries. The work is kept in the cache, so
//! only the first export is slow.

use std::{
    fs::{self, File},
    io,
    path::Path,
    process::Command,
};

use vblank_media::write_file;

use crate::{
    failure::{Failure, Outcome},
    output::remark,
    sources::{LOCK, SOURCES},
};

const LISTING: &str = "sources.txt";

/// A player that cargo can build.
pub struct Recipe {
    /// As in "the player for the web". It names its folder too.
    pub place: &'static str,
    /// The workspace's manifest.
    pub manifest: &'static str,
    /// The platform, unless it is this one.
    pub target: Option<&'static str>,
    /// What to tell `cargo rustc`.
    pub arguments: &'static [&'static str],
    /// Flags for every crate.
    pub flags: &'static [&'static str],
    /// The name of the file that it makes.
    pub product: &'static str,
}

impl Recipe {
    /// Says what to install, if it could not be built.
    pub fn check_tools(&self) -> Outcome {
        self.ask_cargo_and_rustc().map(drop)
    }

    /// The platform to build for, once it is known that its libraries are there.
    fn ask_cargo_and_rustc(&self) -> Outcome<String> {
        let ask = |program, arguments: &[&str]| {
            let answer = Command::new(program).args(arguments).output();
            let answer = answer.map_err(|error| self.needs_rust(program, &error))?;
            if !answer.status.success() {
                return Err(Failure::bad_input(format_args!(
                    "an export compiles a player, but `{program} {}` failed ({}):\n{}",
                    arguments.join(" "),
                    answer.status,
                    String::from_utf8_lossy(&answer.stderr).trim_end()
                )));
            }
            Ok(String::from_utf8_lossy(&answer.stdout).trim().to_owned())
        };
        ask("cargo", &["--version"])?;
        let host = || ask("rustc", &["--print", "host-tuple"]);
        let target = self.target.map_or_else(host, |it| Ok(it.into()))?;
        let libraries = ask("rustc", &["--print", "target-libdir", "--target", &target])?;
        if Path::new(&libraries).is_dir() {
            return Ok(target);
        }
        Err(Failure::bad_input(format_args!(
            "an export for the {} needs a target that your Rust lacks; install it with:\n  \
             rustup target add {target}",
            self.place
        )))
    }

    fn needs_rust(&self, program: &str, error: &io::Error) -> Failure {
        let then = |target| format!(", then run:\n  rustup target add {target}");
        Failure::bad_input(format_args!(
            "an export compiles a player, so it needs {program} on the PATH ({error}); install Rust{}",
            self.target.map(then).unwrap_or_default()
        ))
    }

    /// Builds it, with these files beside the manifest, and returns the product.
    pub fn build(&self, files: &[(&str, &[u8])]) -> Outcome<Vec<u8>> {
        let target = self.ask_cargo_and_rustc()?;
        let cache = vblank_project::cache_folder().ok_or_else(|| {
            Failure::bad_input("there is no cache folder to build in; set VBLANK_CACHE_DIR to one")
        })?;
        let workspace = cache.join("exports").join(self.place);
        // Another export must not put its game in this one's executable.
        let _turn = take_turn(&workspace).map_err(|error| Failure::in_file(&workspace, error))?;
        // Another version of Vblank may have left files that would be taken for modules.
        let listing = String::from_iter(SOURCES.iter().map(|(path, _)| format!("{path}\n")));
        if fs::read_to_string(workspace.join(LISTING)).is_ok_and(|old| old != listing) {
            fs::remove_dir_all(&workspace).map_err(|error| Failure::in_file(&workspace, error))?;
        }
        let root = [
            (LISTING, listing.as_bytes()),
            ("Cargo.toml", self.manifest.as_bytes()),
            ("Cargo.lock", LOCK),
        ];
        for &(path, contents) in SOURCES.iter().chain(&root).chain(files) {
            // Cargo goes by a file's time, so one that is already right is left alone.
            let path = workspace.join(path);
            if !fs::read(&path).is_ok_and(|old| old == contents) {
                write_file(&path, contents)?;
            }
        }

        let place = self.place;
        remark(format_args!(
            "building the player for the {place} (the first time takes a minute or two)"
        ));
        let hidden = super::privacy::folders().into_iter();
        let hidden = hidden.map(|folder| format!("--remap-path-prefix={folder}=~"));
        let flags = Vec::from_iter(hidden.chain(self.flags.iter().map(|&flag| flag.into())));
        let status = Command::new("cargo")
            .args(["rustc", "--quiet", "--release", "--target", &target])
            .args(self.arguments)
            .arg("--manifest-path")
            .arg(workspace.join("Cargo.toml"))
            .arg("--target-dir")
            .arg(workspace.join("target"))
            // This wins over the user's flags, which may suit only their own processor.
            .env("CARGO_ENCODED_RUSTFLAGS", flags.join("\x1f"))
            .status();
        let status = status.map_err(|error| self.needs_rust("cargo", &error))?;
        if !status.success() {
            return Err(Failure::failed(format_args!(
                "the player for the {place} could not be built; cargo says why above"
            )));
        }
        let product = workspace.join(format!("target/{target}/release/{}", self.product));
        fs::read(&product).map_err(|error| Failure::in_file(&product, error))
    }
}

/// Makes other exports wait until the result is dropped.
fn take_turn(workspace: &Path) -> io::Result<File> {
    fs::create_dir_all(workspace)?;
    let file = File::create(workspace.with_extension("turn"))?;
    file.lock().map(|()| file)
}
