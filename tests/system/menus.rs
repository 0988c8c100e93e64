//! The player's menu, by real keys, under a window manager.

use std::fs;

use crate::support::desktop::{Desktop, Running, eventually};

const SMALL: (i32, i32) = (320, 224);
const FULL: (i32, i32) = (1280, 800);

impl Desktop {
    /// Chooses rows of the menu, each so many down from the one that is chosen already.
    fn pick(&self, rows: &[i32]) {
        for &row in rows {
            let moves = if row < 0 { "Up " } else { "Down " }.repeat(row.unsigned_abs() as usize);
            self.keys(&format!("{moves}Return"));
        }
    }

    /// The same, from the top of the game's menu.
    fn menu(&self, rows: &[i32]) {
        self.keys("Escape");
        self.pick(rows);
    }

    fn wait_for_settings(&self, text: &str) {
        eventually(|| self.scratch.read("data/settings.toml").find(text));
    }

    fn quit(&self, player: &mut Running) {
        self.menu(&[-1]);
        assert!(eventually(|| player.0.try_wait().unwrap()).success());
    }
}

#[test]
#[ignore = "needs Xvfb, openbox and xdotool"]
fn states_are_saved_loaded_and_undone_and_games_are_opened_and_resumed() {
    const SLOT: &str = "data/states/game-2.state";
    let desktop = Desktop::managed();
    let mut player = Running::start(&mut desktop.vblank("play game.rom --scale 1"));
    desktop.focus("game");
    let has_played = |buttons: [bool; 2]| {
        desktop.wait_until_played(|text| [" b\n", " y\n"].map(|it| text.contains(it)) == buttons);
    };
    // Resume, and save in slot 2, twice.
    desktop.menu(&[0]);
    desktop.play("c", "b");
    desktop.menu(&[1, 1]);
    let first = desktop.wait_for(SLOT);
    desktop.keys("Escape Escape");
    desktop.play("d", "y");
    desktop.menu(&[1, 0]);
    eventually(|| (desktop.wait_for(SLOT) != first).then_some(()));
    // Undo the save, load, undo the load, reset, and undo that.
    desktop.menu(&[3, -2, 0]);
    has_played([true, false]);
    desktop.menu(&[4]);
    has_played([true, true]);
    desktop.menu(&[3]);
    has_played([false, false]);
    desktop.menu(&[4]);
    has_played([true, true]);

    // Another game, and back to where this one was left.
    desktop.menu(&[-4, -1]);
    desktop.focus("Maze Muncher");
    desktop.menu(&[-4, 1, 0]);
    desktop.focus("game");
    has_played([true, true]);
    // Your replays; open a file, and start from the beginning; and take a replay over.
    let replay = "vblank-replay 1\ngame game\n1 select\n90000";
    desktop.scratch.write("data/replays/a.replay", replay);
    let watch = || {
        desktop.menu(&[-4, 2, 1]);
        desktop.wait_until_played(|text| text.contains(" select\n"));
    };
    watch();
    desktop.menu(&[-4, 1, -1, 1]);
    desktop.wait_until_played(|text| !text.contains(" select\n"));
    has_played([false, false]);
    watch();
    desktop.menu(&[4]);
    desktop.play("s", "x");
    desktop.quit(&mut player);
}

#[test]
#[ignore = "needs Xvfb, openbox and xdotool"]
fn options_and_keys_outlast_a_restart_and_fullscreen_comes_and_goes() {
    let desktop = Desktop::managed();
    let start = || Running::start(&mut desktop.vblank("play game.rom --scale 1"));
    let mut player = start();
    let window = desktop.focus("game");
    for (key, size) in [
        ("F11", FULL),
        ("alt+Return", SMALL),
        ("alt+Return", FULL),
        ("F11", SMALL),
    ] {
        desktop.keys(key);
        desktop.wait_for_size(&window, size);
        desktop.wait_for_settings(&format!("fullscreen = {}", size == FULL));
    }
    desktop.menu(&[-3, 0]);
    desktop.wait_for_size(&window, FULL);
    desktop.pick(&[1, 1]);
    desktop.keys("Down Left Down Return");
    desktop.wait_for_settings("volume = 90 # from 0 to 100\nmute = true\nfullscreen = true\n");
    desktop.wait_for_settings(
        "scaling = \"fill\" # or \"fill\" or \"scanlines\"\ndampen-flashes = true",
    );

    // The first row of each page of bindings. J is asked for twice on pad 2, as pad 1 has it by then.
    desktop.menu(&[1]);
    for keys in ["j", "j j", "v", "b", "Escape Delete", "h", "Escape Delete"] {
        desktop.keys(&format!("Return Return {keys} Escape Down"));
    }
    for text in [
        "[keyboard]\nup = []",
        "[keyboard-2]\nup = \"J\"",
        "[keyboard-3]\nup = \"V\"",
        "[keyboard-4]\nup = \"B\"",
        "[gamepad]\nup = []",
        "[hotkeys]\nmenu = \"H\"",
        "[gamepad-hotkeys]\nmenu = []",
    ] {
        desktop.wait_for_settings(text);
    }
    // The hotkeys go back to their defaults.
    desktop.pick(&[-2, -1]);
    desktop.keys("Escape Escape Escape");
    desktop.quit(&mut player);

    let mut player = start();
    desktop.wait_for_size(&desktop.focus("game"), FULL);
    desktop.play("j", "| up");
    // The picture fills the screen's height, between bars.
    let is_filled = |[bar, top]: [u32; 2]| bar == 0 && top != 0;
    eventually(|| is_filled([60, 80].map(|x| desktop.screen().pixel(x, 0))).then_some(()));
    desktop.quit(&mut player);
    assert!(fs::exists(desktop.scratch.path("data/states/game-resume.state")).unwrap());
}
