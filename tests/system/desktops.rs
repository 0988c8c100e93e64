//! The player under other keyboard layouts, and on Wayland.

use std::fs;
use std::os::unix::net::UnixStream;
use std::process::{Command, Stdio};

use vblank_harness::Picture;

use crate::support::desktop::{Desktop, Running, eventually};

/// X11's codes for the keys that the US has as X, C, S, D, E, R, Z, Q, Y and 1, and their buttons.
const PLACES: [(&str, &str); 10] = [
    ("53", "a"),
    ("54", "b"),
    ("39", "x"),
    ("40", "y"),
    ("26", "l"),
    ("27", "r"),
    ("52", "| a"),
    ("24", "| x"),
    ("29", "| left"),
    ("10", "| l"),
];

/// Taps each place, and checks all that the game got.
fn play_each_place(desktop: &Desktop) {
    let held = |text: &str| {
        let frames = text.lines().filter(|it| it.starts_with(char::is_numeric));
        Vec::from_iter(frames.filter_map(|it| Some(it.split_once(' ')?.1.to_owned())))
    };
    for (count, (place, _)) in (1..).zip(PLACES) {
        desktop.keys(place);
        let expected = Vec::from_iter(PLACES[..count].iter().map(|(_, buttons)| *buttons));
        let text = desktop.wait_until_played(|text| held(text).len() >= count);
        assert_eq!(held(&text), expected);
    }
}

#[test]
#[ignore = "needs Xvfb, openbox, setxkbmap and xdotool"]
fn the_same_keys_play_under_four_layouts_and_the_help_names_them_as_printed() {
    let desktop = Desktop::managed();
    (desktop.scratch).write("data/settings.toml", "version = 2\nfullscreen = true");
    let mut helps = Vec::new();
    for layout in ["us", "de", "fr", "ru"] {
        desktop.set_layout(layout);
        let mut play = desktop.vblank("play game.rom --scale 2");
        let _player = Running::start(play.stderr(Stdio::null()));
        desktop.wait_for_size(&desktop.focus("game"), (1280, 800));
        play_each_place(&desktop);
        desktop.keys("F1");
        // The help's column of the two pads' keys, once its panel is there and has stopped changing.
        let column = || desktop.screen().crop(200, 220, 340, 380);
        let is_panel =
            |it: &Picture| it.pixel(0, 0) == 0x19_1c32 && it.pixel(339, 379) == 0x19_1c32;
        let help = eventually(|| Some(column()).filter(|it| is_panel(it) && *it == column()));
        assert!(!helps.contains(&help), "{layout} names no key of its own");
        helps.push(help);
        if let Some(folder) = std::env::var_os("VBLANK_SCREENS") {
            let path = std::path::Path::new(&folder).join(format!("{layout}.png"));
            desktop.screen().save(path).unwrap();
        }
    }
}

#[test]
#[ignore = "needs Xvfb, setxkbmap and xdotool"]
fn settings_of_the_first_release_still_mean_the_key_with_that_letter() {
    let desktop = Desktop::new();
    desktop.set_layout("fr");
    (desktop.scratch).write(
        "data/settings.toml",
        include_str!("../compat/settings.toml"),
    );
    let _player = Running::start(&mut desktop.vblank("play game.rom --scale 1"));
    desktop.focus("game");
    // AZERTY has its W where the US has Z.
    desktop.play("52", "| up");
}

/// Weston, like GNOME, draws no title bars. Its screen is a window of Xvfb's, which gives it a real
/// keyboard and mouse.
#[test]
#[ignore = "needs weston, Xvfb, setxkbmap and xdotool"]
fn on_wayland_it_shows_the_picture_takes_keys_by_place_and_quits_by_mouse_in_silence() {
    let desktop = Desktop::new();
    let scratch = &desktop.scratch;
    desktop.set_layout("ru");
    let on_wayland = |mut command: Command| {
        command.env("XDG_RUNTIME_DIR", scratch.path(""));
        command.env("WAYLAND_DISPLAY", "wayland-test");
        command
    };
    let mut weston = desktop.attach(on_wayland(Command::new("weston")));
    weston.args(
        "--backend=x11-backend.so --shell=kiosk-shell.so --use-pixman --no-config".split(' '),
    );
    weston.args("--socket=wayland-test --idle-time=0 --width=1280 --height=800".split(' '));
    let _weston = Running::start(weston.stderr(Stdio::null()));
    desktop.focus_on("--class weston");
    // The socket is there before anything listens on it.
    eventually(|| UnixStream::connect(scratch.path("wayland-test")).ok());

    let mut play = on_wayland(desktop.vblank("play game.rom"));
    play.stdout(fs::File::create(scratch.path("printed")).unwrap());
    let mut player = Running::start(play.env_remove("DISPLAY"));
    // The game's sprite, at three times its size.
    eventually(|| (desktop.screen().pixel(160 + 3 * 215, 64 + 3 * 115) == 0xff_ff80).then_some(()));
    play_each_place(&desktop);
    desktop.keys("33 F12");
    desktop.wait_for("data/screenshots/game-1.png");
    let picture = Picture::open(&scratch.path("data/screenshots/game-1.png")).unwrap();
    eventually(|| (desktop.screen().crop(160, 64, 960, 672) == picture.scaled(3)).then_some(()));
    // The menu's button, and then its eighth row.
    desktop.xdotool("mousemove 40 40 mousemove 30 30 click 1 mousemove 100 362 click 1");
    assert!(eventually(|| player.0.try_wait().unwrap()).success());
    assert_eq!(scratch.read("printed"), "");

    // Where there is X11 as well, that is used, for its title bar and its fullscreen.
    let _player = Running::start(&mut on_wayland(desktop.vblank("play game.rom")));
    desktop.focus("game");
}
