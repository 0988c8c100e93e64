//! What the tests share.

pub mod desktop;
pub mod starter;
pub mod toy;
pub mod volley;

use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use tempfile::TempDir;

const VBLANK: &str = env!("CARGO_BIN_EXE_vblank");

/// `vblank` with these arguments, to be run in `folder`, with no display and with its saves kept
/// in `data` there.
pub fn command(folder: &Path, arguments: &[&str]) -> Command {
    let mut command = Command::new(VBLANK);
    command.args(arguments);
    confined(command, folder)
}

fn confined(mut command: Command, folder: &Path) -> Command {
    command
        .current_dir(folder)
        .env("VBLANK_DATA_DIR", folder.join("data"));
    starter::share_builds(&mut command);
    command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
    command
}

/// Runs `vblank` to its end.
pub fn vblank(folder: &Path, arguments: &[&str]) -> Ran {
    Ran::of(&mut command(folder, arguments))
}

/// A scratch folder in which to run `vblank`.
pub struct Scratch(TempDir);

impl Scratch {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> &Self {
        vblank_harness::write_file(&self.path(name), contents.as_ref()).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// Like [`Scratch::vblank`], with 512 MiB of address space where the system can cap that.
    pub fn capped_vblank(&self, arguments: &str) -> Ran {
        if cfg!(not(target_os = "linux")) {
            return self.vblank(arguments);
        }
        let mut shell = Command::new("sh");
        shell.args(["-c", r#"ulimit -v 524288 && exec "$0" "$@""#, VBLANK]);
        shell.args(arguments.split_whitespace());
        Ran::of(&mut confined(shell, self.0.path()))
    }

    /// Runs a line of `sh`, in which `vblank` is the command.
    #[cfg(unix)]
    pub fn shell(&self, line: &str) -> Ran {
        let mut shell = Command::new("sh");
        shell.args([
            "-c",
            &format!(r#"vblank() {{ "$0" "$@"; }}; {line}"#),
            VBLANK,
        ]);
        Ran::of(&mut confined(shell, self.0.path()))
    }

    /// Runs `vblank` with these arguments, which spaces separate.
    pub fn vblank(&self, arguments: &str) -> Ran {
        vblank(
            self.0.path(),
            &arguments.split_whitespace().collect::<Vec<_>>(),
        )
    }
}

/// How a command ended.
#[derive(Debug)]
pub struct Ran {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Ran {
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self {
            status: output.status.code().expect("no signal ends vblank"),
            stdout: text(output.stdout),
            stderr: text(output.stderr),
        }
    }

    #[track_caller]
    pub fn exits(self, status: i32) -> Self {
        assert_eq!(self.status, status, "\n{}{}", self.stdout, self.stderr);
        self
    }

    /// Asserts that standard error has this text.
    #[track_caller]
    pub fn says(self, text: &str) -> Self {
        assert!(
            self.stderr.contains(text),
            "no {text:?} in:\n{}",
            self.stderr
        );
        self
    }

    #[track_caller]
    pub fn never_says(self, text: &str) -> Self {
        assert!(!self.stderr.contains(text), "{text:?} in:\n{}", self.stderr);
        self
    }

    /// Asserts that standard output has this text.
    #[track_caller]
    pub fn prints(self, text: &str) -> Self {
        assert!(
            self.stdout.contains(text),
            "no {text:?} in:\n{}",
            self.stdout
        );
        self
    }

    pub fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.stdout).unwrap()
    }
}

/// The root of this repository.
pub fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}
