//! `vblank play`, with no display and in a real window.

use std::{fs, process::Stdio, thread, time::Duration};

use vblank_harness::Picture;
use vblank_player::{DataFolder, Event, Key, Launch, Player};
use vblank_vm::replay::Replay;

use crate::support::{
    Ran, Scratch,
    desktop::{Desktop, Running, cart, eventually},
};

#[test]
fn with_no_display_it_says_how_to_play_without_one() {
    let scratch = Scratch::new();
    scratch.write("game.rom", cart::rom("game", 1).bytes());
    scratch.vblank("").exits(0).prints("vblank run maze");
    scratch.vblank("play").exits(2).says("vblank run maze");
    scratch
        .vblank("play game.rom")
        .exits(2)
        .says("vblank run game.rom");
    scratch
        .vblank("play game.rom --watch")
        .exits(2)
        .says("needs a project folder");
    scratch
        .vblank("play game.rom --state game.rom")
        .exits(2)
        .says("game.rom: this is not a Vblank save state");
    assert!(!scratch.path("data").exists());
}

/// Lets the player see what has been done to it.
fn pause() {
    thread::sleep(Duration::from_millis(500));
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn the_window_takes_short_taps_lets_go_without_the_focus_and_shrinks_to_a_dot() {
    let desktop = Desktop::new();
    let mut play = desktop.vblank("play game.rom --scale 1");
    let _player = Running::start(&mut play);
    let window = desktop.focus("game");
    desktop
        .xdotool("key --delay 0 c sleep 0.5 keydown Left sleep 0.5")
        .exits(0);
    let _other = Running::start(&mut desktop.vblank("play --scale 1"));
    desktop.focus("Vblank");
    desktop
        .xdotool(&format!("keyup Left windowsize --sync {window} 1 1"))
        .exits(0);
    desktop.focus("game");
    pause();
    desktop.xdotool("key F9").exits(0);
    let replay = String::from_utf8(desktop.wait_for("data/replays/game-1.replay")).unwrap();
    let body = replay
        .lines()
        .filter(|line| line.starts_with(char::is_numeric));
    let held: Vec<_> = body
        .map(|line| line.trim_start_matches(char::is_numeric).trim())
        .collect();
    assert!(held.ends_with(&["b", "", "left", ""]), "{replay}");
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn maze_is_played_from_the_menu_and_its_recording_gives_the_same_picture() {
    let desktop = Desktop::new();
    let listed = desktop.scratch.vblank("").stdout;
    let games = listed
        .lines()
        .filter_map(|line| line.strip_prefix("  ")?.split_once(' '));
    let (place, (_, title)) = games
        .enumerate()
        .find(|(_, (id, _))| *id == "maze")
        .unwrap();
    let _player = Running::start(&mut desktop.vblank("play --scale 1"));
    desktop.focus("Vblank");
    desktop
        .xdotool(&format!("key {}Return", "Down ".repeat(place)))
        .exits(0);
    desktop.focus(title.trim());
    desktop
        .xdotool("sleep 1 key Return sleep 1 key Return keydown Left sleep 7 key p F12 F9")
        .exits(0);
    desktop.wait_for("data/replays/maze-1.replay");
    let run = "run maze --replay data/replays/maze-1.replay --screenshot run.png --json";
    assert!(desktop.scratch.vblank(run).exits(0).json()["watches"]["score"].as_u64() > Some(0));
    let open = |name| Picture::open(&desktop.scratch.path(name)).unwrap();
    assert!(open("run.png") == open("data/screenshots/maze-1.png"));
}

#[test]
#[ignore = "needs Xvfb and ALSA's library"]
fn what_reaches_alsa_is_what_run_writes_and_no_device_is_no_harm() {
    let desktop = Desktop::new();
    let play = || Ran::of(&mut desktop.vblank("play game.rom --scale 1 --frames 90")).exits(0);
    play().says("Playing without sound");
    let to_file =
        r#"pcm.!default { type file; slave.pcm { type null }; file "out.raw"; format raw }"#;
    desktop.scratch.write("alsa.conf", to_file);
    play().never_says("without sound");
    desktop
        .scratch
        .vblank("run game.rom --frames 90 --wav out.wav")
        .exits(0);
    let wav = desktop.wait_for("out.wav");
    let cushion_of_24_ms = [0; 48 * 24 * 4];
    let expected = [&cushion_of_24_ms, &wav[44..][..90 * 800 * 4]].concat();
    assert!(desktop.wait_for("out.raw") == expected);
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn killing_the_player_while_it_saves_leaves_a_whole_save_and_state() {
    let desktop = Desktop::new();
    for _ in 0..3 {
        let player = Running::start(
            desktop
                .vblank("play game.rom --scale 1")
                .stderr(Stdio::null()),
        );
        desktop.focus("game");
        desktop.xdotool("key x F5").exits(0);
        desktop.wait_for("data/states/game-1.state");
        desktop
            .xdotool("key --repeat 20 --delay 4 x F5 F8")
            .exits(0);
        drop(player);
        for flags in ["", " --state data/states/game-1.state"] {
            let arguments = format!("play game.rom --scale 1 --frames 1{flags}");
            Ran::of(&mut desktop.vblank(&arguments))
                .exits(0)
                .never_says("warning");
        }
    }
}

#[test]
#[ignore = "needs Xvfb, xdotool and make"]
fn watching_shows_a_failed_build_and_then_takes_a_good_one() {
    let desktop = Desktop::new();
    let (scratch, recipe) = (
        &desktop.scratch,
        ".PHONY: game.rom\ngame.rom:\n\tcp source.c game.rom\n",
    );
    scratch
        .write("project/Makefile", recipe)
        .write("project/source.c", cart::rom("game", 1).bytes());
    let log = fs::File::create(scratch.path("log")).unwrap();
    let _player = Running::start(desktop.vblank("play project --watch --scale 1").stderr(log));
    desktop.focus("game");
    scratch.write("project/source.c", "not a ROM");
    eventually(|| scratch.read("log").find("error"));
    scratch.write("project/source.c", cart::rom("renamed", 2).bytes());
    desktop.focus("renamed");
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn an_interrupt_keeps_the_recording() {
    let desktop = Desktop::new();
    let mut player = Running::start(&mut desktop.vblank("play game.rom --record kept.replay"));
    desktop.focus("game");
    desktop.xdotool("key x").exits(0);
    desktop.wait_for("data/saves/game.save");
    let interrupt = format!("kill -INT {}", player.0.id());
    Ran::of(std::process::Command::new("sh").args(["-c", &interrupt])).exits(0);
    assert!(player.0.wait().unwrap().success());
    let replay = "run game.rom --replay kept.replay";
    desktop.scratch.vblank(replay).exits(0);
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn losing_the_display_loses_nothing_that_was_played() {
    let mut desktop = Desktop::new();
    let mut player =
        Running::start(&mut desktop.vblank("play game.rom --scale 1 --record a.replay"));
    desktop.focus("game");
    desktop.xdotool("key g keydown x").exits(0);
    desktop.wait_for("data/saves/game.save");
    pause();
    desktop.stop_server();
    player.0.wait().unwrap();
    // The game counts in its save the frames in which A is held.
    let replay = Replay::parse(&desktop.wait_for("a.replay")).unwrap();
    let presses = replay
        .inputs()
        .filter(|held| held.pads[0].bits() != 0)
        .count();
    let save = desktop.wait_for("data/saves/game.save");
    assert!(presses > 1 && save[12..16] == (presses as u32).to_le_bytes());
    let clip = desktop.wait_for("data/clips/game-1.gif");
    let pictures = gif::Decoder::new(&clip[..]).unwrap().into_iter();
    assert!(pictures.map(Result::unwrap).count() >= presses / 2);
}

#[test]
fn a_recording_and_a_state_find_their_own_rom() {
    let scratch = Scratch::new();
    let rom = cart::rom("toy", 5);
    let mut player = Player::new(DataFolder::at(scratch.path("data")), Vec::new());
    player.launch(rom.clone(), Launch::default()).unwrap();
    player.tick();
    for key in [Key::F5, Key::F9] {
        player.handle(Event::Key { key, down: true });
    }
    player.finish();
    let (replay, state) = ("data/replays/toy-1.replay", "data/states/toy-1.state");
    let plays = [
        format!("play --replay {replay}"),
        format!("play --state {state}"),
    ];
    let are_found = || {
        let ran = scratch.vblank(&format!("run --replay {replay} --json"));
        assert_eq!(ran.exits(0).json()["watches"]["colour"], 5);
        // The window is opened last.
        plays
            .iter()
            .for_each(|it| drop(scratch.vblank(it).says("no display")));
    };
    are_found();
    fs::remove_dir_all(scratch.path("data/roms")).unwrap();
    for play in &plays {
        scratch
            .vblank(play)
            .exits(2)
            .says("`toy`")
            .never_says("no display");
    }
    for folder in ["replays", "states"] {
        scratch.write(&format!("data/{folder}/any.rom"), rom.bytes());
    }
    are_found();
    scratch.write("typed.replay", "vblank-replay 1\ngame maze\n9");
    scratch
        .vblank("run --replay typed.replay")
        .exits(0)
        .says("ran 9 frames");
}
