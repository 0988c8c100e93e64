//! The player is killed outright while it records and saves.

use std::env;
use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use super::*;

/// Set for the process that is to be killed: this test again, which then only plays.
const VICTIMS_FOLDER: &str = "VBLANK_TEST_VICTIMS_FOLDER";
const NAME: &str = "killing::a_kill_costs_under_five_seconds_of_a_recording_and_never_the_save";
const FIVE_SECONDS: u64 = 300;

/// Whether A is held in a frame. The game counts those frames in its save.
fn is_held(frame: u64) -> bool {
    frame % 7 < 3
}

/// Plays as fast as it can, so that it is mostly writing, and prints each frame's number.
fn play_for_ever(folder: PathBuf) {
    let mut player = Player::new(DataFolder::at(&folder), Vec::new());
    let record_to = Some(folder.join("kept.replay"));
    let launch = Launch {
        record_to,
        ..Launch::default()
    };
    player.launch(rom(), launch).unwrap();
    for frame in 0.. {
        player.handle(Event::Key {
            key: Key::X,
            down: is_held(frame),
        });
        player.tick();
        println!("\n{}", frame + 1);
    }
}

/// The test game, with less to draw.
fn rom() -> Rom {
    let mut image = cart::image("game", 1);
    image.manifest.screen = vblank_rom::Screen::Square;
    Rom::from_image(&image).unwrap()
}

#[test]
fn a_kill_costs_under_five_seconds_of_a_recording_and_never_the_save() {
    if let Some(folder) = env::var_os(VICTIMS_FOLDER) {
        return play_for_ever(folder.into());
    }
    let mut random = fastrand::Rng::with_seed(16);
    for _ in 0..50 {
        let mut desk = Desk::new();
        let mut victim = Command::new(env::current_exe().unwrap())
            .args([NAME, "--exact", "--nocapture"])
            .env(VICTIMS_FOLDER, desk.folder.path())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let lines = BufReader::new(victim.stdout.take().unwrap()).lines();
        let mut frames = lines.filter_map(|line| line.unwrap().parse::<u64>().ok());
        let moment = random.u64(FIVE_SECONDS..2 * FIVE_SECONDS);
        frames.find(|&frame| frame == moment).unwrap();
        victim.kill().unwrap();
        victim.wait().unwrap();
        let reached = frames.last().unwrap_or(moment);

        let replay = desk.replay("kept.replay");
        assert!(replay.frames() + FIVE_SECONDS > reached);
        let mut console = replay.start(&rom()).unwrap();
        for pads in replay.inputs() {
            console.run_frame(pads).unwrap();
        }
        let presses = |frames: u64| (0..frames).filter(|&it| is_held(it)).count() as u32;
        assert_eq!(
            console.save_ram()[..4],
            presses(replay.frames()).to_le_bytes()
        );

        assert_eq!(desk.restart(rom(), Launch::default()).messages(), "");
        let least = presses(reached - FIVE_SECONDS).max(1);
        assert!((least..=presses(reached + 1)).contains(&desk.saved_count()));
    }
}
