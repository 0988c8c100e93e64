//! Places, slots, saves and settings outlast what the menu does.

use vblank_player::Rebuild;

use super::*;

const PLACE: &str = "states/game-resume.state";

impl Desk {
    /// Quits, and starts a game as an exported one starts.
    fn relaunch(&mut self, rom: Rom) -> &mut Self {
        let player = &mut self.come_back(&[]).player;
        player.launch(rom, Launch::default()).unwrap();
        self
    }
}

#[test]
fn a_direct_launch_tells_of_the_kept_place_and_its_menu_goes_there() {
    let mut desk = Desk::new();
    assert_eq!(desk.messages(), "");
    desk.hold(Key::Left, 30).relaunch(cart::rom("game", 1));
    assert!(
        desk.messages()
            .contains("Your place from last time is kept")
    );
    assert_eq!(desk.run(2).menu().pick(1).frame(), 30);
    // The offer has gone, so this is Reset.
    assert_eq!(desk.menu().pick(3).frame(), 0);

    let old = desk.read(PLACE);
    desk.hold(Key::Left, 1).relaunch(cart::rom("game", 1));
    assert!(desk.read(PLACE) != old && desk.read("states/game-resume-undo.state") == old);
    // It goes, too, once the game has saved.
    assert_eq!(desk.hold(Key::X, 5).menu().pick(3).frame(), 0);
}

#[test]
fn a_mouse_that_only_passes_over_keeps_no_place_but_a_click_or_the_wheel_does() {
    let click = Event::MouseButton {
        button: vblank_rom::PointerButton::Left,
        down: true,
    };
    let moved = Event::MouseMoved { x: 310, y: 200 };
    for (event, is_kept) in [(moved, false), (click, true), (Event::Wheel(120), true)] {
        let mut desk = Desk::new();
        desk.relaunch(pointing::pointing_rom()).resize(800, 500);
        desk.point(300, 200).run(2).player.handle(event);
        desk.run(2).player.leave();
        assert_eq!(desk.path(PLACE).exists(), is_kept);
    }
}

#[test]
fn a_good_place_is_not_replaced_by_one_from_before_the_save() {
    let mut desk = Desk::new();
    desk.hold(Key::Left, 5).tap(Key::F5).hold(Key::X, 10);
    let good = desk.relaunch(cart::rom("game", 1)).read(PLACE);
    assert_eq!(desk.tap(Key::F7).run(1).frame(), 6);
    desk.player.leave();
    assert!(desk.read(PLACE) == good);
}

#[test]
fn choosing_the_game_of_a_replay_that_was_taken_over_starts_one_that_saves() {
    let launch = Launch {
        replay: Replay::parse(b"vblank-replay 1\ngame game\n20 a").ok(),
        ..Launch::default()
    };
    let mut desk = Desk::new();
    desk.restart(cart::rom("game", 1), launch)
        .run(9)
        .tap(Key::T);
    assert_eq!(desk.menu().pick(4).pick(0).hold(Key::X, 3).frame(), 3);
    assert_eq!(desk.read("saves/game.save")[12], 3);
    assert_eq!(desk.menu().pick(4).pick(0).run(1).frame(), 4);
}

#[test]
fn a_slot_gets_its_own_state_back_whatever_another_player_has_overwritten() {
    let mut desk = Desk::new();
    let first = desk.run(5).tap(Key::F5).read("states/game-1.state");
    desk.run(5).tap(Key::F5).player.finish();
    let other = Player::new(DataFolder::at(desk.folder.path()), Vec::new());
    let own = std::mem::replace(&mut desk.player, other);
    desk.relaunch(cart::rom("game", 1)).run(50);
    desk.tap(Key::F6).tap(Key::F5).tap(Key::F5).player.finish();
    desk.player = own;
    assert!(desk.menu().pick(4).read("states/game-1.state") == first);
    assert_eq!(fs::read_dir(desk.path("states")).unwrap().count(), 4);
}

#[cfg(target_os = "linux")]
#[test]
fn an_undo_that_fails_half_way_leaves_both_states_on_disk() {
    use std::os::fd::AsRawFd;
    let mut desk = Desk::new();
    let first = desk.run(5).tap(Key::F5).read("states/game-1.state");
    let second = desk.run(5).tap(Key::F5).read("states/game-1.state");
    // A link to a deleted file can be read, but not replaced, even by root.
    let undo = desk.path("states/game-1-undo.state");
    let open = fs::File::open(&undo).unwrap();
    fs::remove_file(&undo).unwrap();
    std::os::unix::fs::symlink(format!("/proc/self/fd/{}", open.as_raw_fd()), &undo).unwrap();
    let said = desk.menu().pick(4).messages();
    assert!(said.contains("the state from slot 1 is kept as"), "{said}");
    assert!(desk.read("states/game-1.state") == first);
    assert!(desk.read("states/game-1.state-1.kept") == second);
}

#[test]
fn undoing_a_load_after_a_rebuild_runs_the_new_build_and_saves() {
    let (mut desk, new) = (Desk::new(), cart::rom("game", 100));
    desk.run(5).tap(Key::F5).hold(Key::X, 20).tap(Key::F7);
    desk.player.rebuilt(Rebuild::Done(new.clone()));
    assert_eq!(desk.settle().menu().pick(4).settle().frame(), 25);
    assert_eq!(desk.player.console().unwrap().rom().hash(), new.hash());
    assert_eq!(desk.hold(Key::X, 2).read("saves/game.save")[12], 22);
    assert!(!desk.messages().contains("warning"));
    assert_eq!(desk.menu().pick(4).settle().frame(), 5);
}

#[cfg(target_os = "linux")]
#[test]
fn settings_of_version_1_are_kept_once_and_a_binding_that_is_lost_is_named() {
    let first = "version = 1\n[keyboard]\nx = \"4\"\n";
    let mut desk = Desk::new();
    fs::write(desk.path("settings.toml"), first).unwrap();
    desk.restart(cart::rom("game", 1), Launch::default());
    // As on AZERTY.
    let layout = vblank_player::Layout::from_fn(|it| Some(if it.us == '4' { '\'' } else { it.us }));
    desk.player.handle(Event::Layout(layout));
    for is_on in [true, false] {
        desk.player.handle(Event::Fullscreen(is_on));
    }
    let said = desk.messages();
    assert!(
        said.starts_with("warning: ") && said.contains("without `4`,"),
        "{said}"
    );
    assert!(desk.settings().contains("version = 2"));
    assert_eq!(desk.read("settings.toml-1.kept"), first.as_bytes());
    assert!(!desk.path("settings.toml-2.kept").exists());
}
