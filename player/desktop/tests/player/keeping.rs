//! Saves, save states, recordings and pictures on disk.

use super::*;

const SAVE: &str = "saves/game.save";
const STATE: &str = "states/game-1.state";

#[test]
fn a_save_outlives_a_rebuild_and_travels_in_a_recording() {
    let mut desk = Desk::new();
    desk.hold(Key::X, 7)
        .restart(cart::rom("game", 2), Launch::default());
    assert_eq!(desk.run(1).tap(Key::F9).saved_count(), 7);
    assert_eq!(desk.replay("replays/game-1.replay").header.save, [7]);
}

#[test]
fn going_back_in_time_does_not_undo_a_save() {
    let mut desk = Desk::new();
    desk.run(1)
        .tap(Key::F5)
        .hold(Key::X, 7)
        .hold(Key::Backspace, 3)
        .run(1);
    assert_eq!(desk.tap(Key::F7).run(1).saved_count(), 0);
    assert_eq!(desk.tap(Key::F8).saved_count(), 7);
}

#[test]
fn a_damaged_save_is_set_aside_with_a_message() {
    let mut desk = Desk::new();
    let mut damaged = desk.hold(Key::X, 7).read(SAVE);
    damaged[100] ^= 1;
    fs::write(desk.path(SAVE), &damaged).unwrap();
    assert_eq!(desk.tap(Key::F8).hold(Key::X, 1).saved_count(), 1);
    assert!(desk.messages().contains("game.save: this save is damaged"));
    assert!(desk.read("saves/game.save-1.kept") == damaged);
}

#[test]
fn a_write_that_fails_keeps_the_old_save_and_is_tried_again() {
    let mut desk = Desk::new();
    let old = desk.hold(Key::X, 1).read(SAVE);
    fs::rename(desk.path(SAVE), desk.path("away")).unwrap();
    fs::create_dir(desk.path(SAVE)).unwrap();
    assert!(desk.hold(Key::X, 1).messages().contains("folder"));
    assert!(desk.read("away") == old);
    fs::remove_dir(desk.path(SAVE)).unwrap();
    fs::rename(desk.path("away"), desk.path(SAVE)).unwrap();
    assert_eq!(desk.tap(Key::F8).saved_count(), 2);
}

#[test]
fn a_state_opens_with_its_own_rom_after_a_rebuild() {
    let mut desk = Desk::new();
    desk.run(20)
        .tap(Key::F5)
        .restart(cart::rom("game", 100), Launch::default());
    assert_eq!(desk.tap(Key::F7).run(1).colour(), 21);
    assert!(desk.messages().contains("with the older build"));
    // On a busy machine, the first step back may take more than a tick.
    (0..5).for_each(|_| _ = desk.hold(Key::Backspace, 1).settle());
    assert_eq!(desk.colour(), 16);
    assert_eq!(desk.tap(Key::F8).run(1).colour(), 100);
}

#[test]
fn a_state_and_a_replay_kept_at_power_on_can_be_read() {
    let mut desk = Desk::new();
    desk.run(5)
        .tap(Key::P)
        .tap(Key::F8)
        .tap(Key::F5)
        .tap(Key::F9);
    assert_eq!(desk.frame(), 0);
    let kept = desk.read("replays/game-1.replay");
    assert_eq!(vblank_vm::replay::Replay::parse(&kept).unwrap().frames(), 1);
    desk.restart(cart::rom("game", 1), Launch::default()).run(9);
    assert!(!desk.tap(Key::F7).messages().contains("damaged"));
    desk.hold(Key::Left, 2).tap(Key::F9);
    let text = String::from_utf8(desk.read("replays/game-2.replay")).unwrap();
    assert!(text.ends_with("\n2 left\n") && desk.frame() == 2, "{text}");
}

#[test]
fn a_damaged_or_foreign_state_is_refused_and_not_lost() {
    let mut desk = Desk::new();
    let own = desk.run(1).tap(Key::F5).read(STATE);
    desk.restart(cart::rom("other", 2), Launch::default());
    let foreign = desk.run(1).tap(Key::F5).read("states/other-1.state");
    desk.restart(cart::rom("game", 1), Launch::default()).run(9);
    let cases = [
        (&own[..own.len() / 2], "is damaged or cut off"),
        (&foreign, "is for `other`, not for `game`"),
    ];
    for (number, (bytes, problem)) in (1..).zip(cases) {
        fs::write(desk.path(STATE), bytes).unwrap();
        let messages = desk.tap(Key::F7).messages();
        assert!(
            messages.contains(&format!("game-1.state: this save state {problem}")),
            "{messages}"
        );
        assert_eq!(desk.frame(), 9);
        assert!(desk.tap(Key::F5).read(&format!("{STATE}-{number}.kept")) == bytes);
    }
}

#[test]
fn a_recording_begun_mid_game_follows_a_loaded_state() {
    let mut desk = Desk::new();
    desk.run(4)
        .tap(Key::K)
        .hold(Key::Left, 2)
        .tap(Key::F5)
        .hold(Key::Up, 9);
    desk.tap(Key::F7).hold(Key::Down, 3).tap(Key::K);
    let text = String::from_utf8(desk.read("replays/game-1.replay")).unwrap();
    assert!(
        text.contains("\n4\n# The recording began here.") && text.ends_with("\n2 left\n3 down\n"),
        "{text}"
    );
}

#[test]
fn a_bad_settings_line_is_named_and_the_file_is_kept() {
    let mut desk = Desk::new();
    let text = "[keyboard]\na = \"J\"\nb = \"Spcae\n";
    fs::write(desk.path("settings.toml"), text).unwrap();
    desk.restart(cart::rom("game", 1), Launch::default());
    assert!(desk.messages().contains("settings.toml:3: "));
    assert_eq!(desk.hold(Key::J, 2).saved_count(), 2);
    let changed = format!("mute = true\n{text}");
    assert_eq!(desk.tap(Key::M).read("settings.toml"), changed.as_bytes());
}

#[test]
fn a_screenshot_is_the_picture_and_a_clip_lasts_as_long_as_the_play() {
    let mut desk = Desk::new();
    let clip = desk
        .run(1)
        .tap(Key::G)
        .run(29)
        .tap(Key::G)
        .tap(Key::F12)
        .read("clips/game-1.gif");
    let frames = gif::DecodeOptions::new()
        .read_info(&clip[..])
        .unwrap()
        .into_iter();
    assert_eq!(frames.map(|frame| frame.unwrap().delay).sum::<u16>(), 50);
    let picture = vblank_media::Picture::open(&desk.path("screenshots/game-1.png")).unwrap();
    assert_eq!((picture.size(), picture.pixel(5, 5)), ((320, 224), 30));
}

#[test]
fn a_file_past_its_limit_is_not_read_and_not_lost() {
    for name in [SAVE, "settings.toml"] {
        let mut desk = Desk::new();
        desk.hold(Key::X, 1).read(SAVE);
        let file = fs::File::create(desk.path(name)).unwrap();
        file.set_len(1 << 30).unwrap();
        desk.restart(cart::rom("game", 1), Launch::default());
        let messages = desk.hold(Key::X, 1).messages();
        assert!(
            messages.contains("the limit is 1 MiB"),
            "{name}: {messages}"
        );
        assert_eq!(fs::metadata(desk.path(name)).unwrap().len(), 1 << 30);
    }
}

#[test]
fn a_recording_replaces_nothing_but_its_own_text() {
    let mut desk = Desk::new();
    let record_to = Some(desk.path("mine.replay"));
    desk.restart(
        cart::rom("game", 1),
        Launch {
            record_to,
            ..Launch::default()
        },
    );
    // The second write waits for the first.
    desk.run(121).tap(Key::F7);
    let edited = fs::read_to_string(desk.path("mine.replay")).unwrap() + "expect colour > 0\n";
    fs::write(desk.path("mine.replay"), &edited).unwrap();
    assert!(desk.run(9).messages().contains("goes to"));
    assert_eq!(desk.replay("replays/game-1.replay").frames(), 130);
    assert!(desk.read("mine.replay") == edited.as_bytes() && desk.player.has_failed_to_write());
}

#[test]
fn a_state_of_another_sitting_does_not_cut_a_recording_short() {
    let mut desk = Desk::new();
    desk.run(3)
        .tap(Key::F5)
        .restart(cart::rom("game", 1), Launch::default());
    desk.tap(Key::K).run(500).tap(Key::F7).run(1);
    let frames = [1, 2].map(|n| desk.replay(&format!("replays/game-{n}.replay")).frames());
    assert_eq!(frames, [500, 4]);
}

#[test]
fn a_save_that_cannot_be_written_is_noticed_before_play() {
    let mut desk = Desk::new();
    fs::write(desk.path("saves"), "in the way").unwrap();
    desk.restart(cart::rom("game", 1), Launch::default());
    assert!(desk.messages().contains("game.save: cannot be written"));
    desk.hold(Key::X, 1).messages();
    assert!(desk.player.has_failed_to_write());
}

#[test]
fn a_replay_of_another_build_says_so_until_that_is_dismissed() {
    let mut desk = Desk::new();
    let replay = Some(desk.run(1).tap(Key::F9).replay("replays/game-1.replay"));
    let launch = Launch {
        replay,
        ..Launch::default()
    };
    desk.restart(cart::rom("game", 1), launch.clone());
    assert!(!desk.messages().contains("another build"));
    desk.restart(cart::rom("game", 2), launch);
    assert!(desk.messages().contains("recorded on another build"));
    let with_notice = desk.run(2000).window(960, 672).pixels;
    let without = desk.tap(Key::Escape).window(960, 672).pixels;
    // Most of the window is as it was, so that was not the menu opening.
    let changed = with_notice.iter().zip(&without).filter(|(a, b)| a != b);
    assert!((1000..100_000).contains(&changed.count()));
}

#[test]
fn a_game_begun_at_a_starting_point_names_that_in_a_recording_and_leaves_the_save() {
    let mut image = cart::image("game", 1);
    image.manifest.start = Some("phase3".into());
    let mut desk = Desk::new();
    let save = desk.hold(Key::X, 7).read(SAVE);
    let record_to = Some(desk.path("mine.replay"));
    desk.restart(
        Rom::from_image(&image).unwrap(),
        Launch {
            record_to,
            ..Launch::default()
        },
    );
    let header = desk.hold(Key::X, 1).replay("mine.replay").header;
    assert_eq!(
        (header.start.as_deref(), header.save),
        (Some("phase3"), vec![])
    );
    assert!(desk.read(SAVE) == save);
}
