//! A private X display, and programs that are stopped when a test ends.

use std::{
    io::{BufRead, BufReader},
    process::{Child, Command, Stdio},
    thread,
    time::{Duration, Instant},
};

use super::{Ran, Scratch, command};

pub use vblank_test_support::cart;

/// Long enough for a project's first build on a busy machine.
const PATIENCE: Duration = Duration::from_secs(300);

/// A process that is killed when this is dropped.
pub struct Running(pub Child);

impl Running {
    pub fn start(command: &mut Command) -> Self {
        Self(
            command
                .spawn()
                .unwrap_or_else(|error| panic!("{command:?}: {error}")),
        )
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// Tries something until it gives an answer.
#[track_caller]
pub fn eventually<T>(mut attempt: impl FnMut() -> Option<T>) -> T {
    let began = Instant::now();
    loop {
        if let Some(answer) = attempt() {
            return answer;
        }
        assert!(began.elapsed() < PATIENCE, "it never happened");
        thread::sleep(Duration::from_millis(50));
    }
}

/// An Xvfb server, and a folder that holds the test game as `game.rom`.
pub struct Desktop {
    pub scratch: Scratch,
    display: String,
    manager: Option<Running>,
    server: Option<Running>,
}

impl Desktop {
    pub fn new() -> Self {
        let mut xvfb = Command::new("Xvfb");
        xvfb.args("-displayfd 1 -noreset -nolisten tcp -screen 0 1280x800x24".split(' '));
        let mut server = Running::start(xvfb.stdout(Stdio::piped()));
        let mut number = String::new();
        BufReader::new(server.0.stdout.as_mut().unwrap())
            .read_line(&mut number)
            .unwrap();
        let scratch = Scratch::new();
        scratch
            .write("game.rom", cart::rom("game", 1).bytes())
            .write("alsa.conf", "");
        Self {
            scratch,
            display: format!(":{}", number.trim()),
            manager: None,
            server: Some(server),
        }
    }

    /// One with a window manager.
    pub fn managed() -> Self {
        let mut desktop = Self::new();
        let mut openbox = desktop.attach(Command::new("openbox"));
        openbox.args(["--sm-disable", "--startup", "touch managed"]);
        openbox.current_dir(desktop.scratch.path(""));
        openbox.env("HOME", desktop.scratch.path(""));
        desktop.manager = Some(Running::start(openbox.stderr(Stdio::null())));
        desktop.wait_for("managed");
        desktop
    }

    /// Waits until a window's inside is this large.
    pub fn wait_for_size(&self, window: &str, (width, height): (i32, i32)) {
        let size = format!("Geometry: {width}x{height}\n");
        let ask = format!("getwindowgeometry {window}");
        eventually(|| self.xdotool(&ask).stdout.find(&size));
    }

    /// Kills the X server.
    pub fn stop_server(&mut self) {
        self.server = None;
    }

    /// Puts a command on this display, with only the sound devices of the folder's `alsa.conf`.
    pub fn attach(&self, mut command: Command) -> Command {
        command
            .env("DISPLAY", &self.display)
            .env_remove("WAYLAND_DISPLAY");
        command.env("ALSA_CONFIG_PATH", self.scratch.path("alsa.conf"));
        command
    }

    pub fn vblank(&self, arguments: &str) -> Command {
        self.attach(command(
            &self.scratch.path(""),
            &Vec::from_iter(arguments.split(' ')),
        ))
    }

    pub fn xdotool(&self, arguments: &str) -> Ran {
        Ran::of(
            self.attach(Command::new("xdotool"))
                .args(arguments.split(' ')),
        )
    }

    /// Waits for the window with this title, gives it the focus, and returns its id.
    pub fn focus(&self, title: &str) -> String {
        let search = format!("search --onlyvisible --name ^{}$", title.replace(' ', "."));
        let id = eventually(|| {
            self.xdotool(&search)
                .stdout
                .lines()
                .next()
                .map(String::from)
        });
        self.xdotool(&format!("windowfocus --sync {id}")).exits(0);
        id
    }

    /// Waits for a file to be written, and reads it.
    pub fn wait_for(&self, name: &str) -> Vec<u8> {
        eventually(|| std::fs::read(self.scratch.path(name)).ok())
    }
}
