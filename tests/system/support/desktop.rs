//! A private X display, and programs that are stopped when a test ends.

use std::{
    io::{BufRead, BufReader},
    process::{Child, Command, Stdio},
    thread,
    time::{Duration, Instant},
};

use vblank_harness::Picture;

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
        let scratch = Scratch::new();
        xvfb.arg("-fbdir").arg(scratch.path(""));
        let mut server = Running::start(xvfb.stdout(Stdio::piped()));
        let mut number = String::new();
        BufReader::new(server.0.stdout.as_mut().unwrap())
            .read_line(&mut number)
            .unwrap();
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
        desktop.manager = Some(Running::start(
            openbox.stdout(Stdio::null()).stderr(Stdio::null()),
        ));
        desktop.wait_for("managed");
        // A window that moved under the mouse would choose a row of the menu, at no certain moment.
        desktop.xdotool("mousemove 1279 799").exits(0);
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
        self.focus_on(&format!("--name ^{}$", title.replace(' ', ".")))
    }

    /// The same, for any search of xdotool's.
    pub fn focus_on(&self, search: &str) -> String {
        let search = format!("search --onlyvisible {search}");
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

    /// Taps keys, named as xdotool names them.
    pub fn keys(&self, keys: &str) {
        self.xdotool(&format!("key {keys}")).exits(0);
    }

    pub fn set_layout(&self, layout: &str) {
        Ran::of(self.attach(Command::new("setxkbmap")).arg(layout)).exits(0);
    }

    /// What is on the screen, which Xvfb keeps as an XWD file.
    pub fn screen(&self) -> Picture {
        let file = self.wait_for("Xvfb_screen0");
        let field = |index: usize| u32::from_be_bytes(file.as_chunks().0[index]) as usize;
        let (header_bytes, width, colours) = (field(0), field(4), field(19));
        let pixels = file[header_bytes + 12 * colours..].as_chunks().0.iter();
        Picture::new(
            width,
            pixels
                .map(|&it| u32::from_le_bytes(it) & 0xff_ffff)
                .collect(),
        )
    }

    /// Has the test game's replay kept until its text is as wanted, and returns that.
    pub fn wait_until_played(&self, wanted: impl Fn(&str) -> bool) -> String {
        const KEPT: &str = "data/replays/game-1.replay";
        eventually(|| {
            let _ = std::fs::remove_file(self.scratch.path(KEPT));
            self.keys("F9");
            (String::from_utf8(self.wait_for(KEPT)).ok()).filter(|text| wanted(text))
        })
    }

    /// Taps a key, and waits until the test game has had a frame with these buttons alone.
    pub fn play(&self, key: &str, buttons: &str) {
        self.keys(key);
        self.wait_until_played(|text| text.contains(&format!(" {buttons}\n")));
    }

    /// Waits for a file to be written, and reads it.
    pub fn wait_for(&self, name: &str) -> Vec<u8> {
        eventually(|| std::fs::read(self.scratch.path(name)).ok())
    }
}
