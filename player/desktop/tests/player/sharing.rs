//! One save, and the players, states and games that could overwrite it.

use vblank_player::SaveState;

use super::*;

impl Desk {
    /// The count in a save file of the test game.
    fn count_in(&mut self, name: &str) -> u8 {
        self.read(&format!("saves/{name}"))[12]
    }
}

#[test]
fn a_second_player_does_not_replace_a_save_that_has_changed_since_it_began() {
    let (mut first, mut second) = (Desk::new(), Desk::new());
    second.player = Player::new(DataFolder::at(first.folder.path()), Vec::new());
    (second
        .player
        .launch(cart::rom("game", 1), Launch::default()))
    .unwrap();
    assert_eq!(first.hold(Key::X, 90).count_in("game.save"), 90);
    let messages = second.hold(Key::X, 70).messages();
    assert_eq!(
        messages.matches("game.save-1.kept").count(),
        1,
        "{messages}"
    );
    assert_eq!(first.hold(Key::X, 1).count_in("game.save"), 91);
    assert_eq!(first.count_in("game.save-1.kept"), 70);
    assert!(!second.player.has_failed_to_write());
}

#[test]
fn playing_on_from_someone_elses_state_leaves_your_save() {
    let (mut theirs, mut yours) = (Desk::new(), Desk::new());
    let file = theirs
        .hold(Key::X, 3)
        .tap(Key::F5)
        .read("states/game-1.state");
    let state = SaveState::read(&theirs.path("states/game-1.state")).ok();
    yours.hold(Key::X, 90);
    yours.restart(
        cart::rom("game", 1),
        Launch {
            state,
            ..Launch::default()
        },
    );
    assert_eq!(yours.hold(Key::X, 2).count_in("game.save"), 90);
    assert_eq!(yours.count_in("game.save-1.kept"), 5);
    assert_eq!(yours.tap(Key::F8).saved_count(), 90);

    vblank_media::write_file(&yours.path("states/game-1.state"), &file).unwrap();
    assert_eq!(yours.tap(Key::F7).hold(Key::X, 1).count_in("game.save"), 90);
}

#[test]
fn your_own_state_goes_on_saving_and_the_save_that_it_takes_back_is_kept() {
    let mut desk = Desk::new();
    desk.hold(Key::X, 3).tap(Key::F5);
    desk.restart(cart::rom("game", 1), Launch::default());
    assert_eq!(desk.tap(Key::F7).hold(Key::X, 2).count_in("game.save"), 5);
    assert!(!desk.messages().contains("kept"));

    desk.hold(Key::X, 40).tap(Key::F7).hold(Key::X, 1);
    assert_eq!(
        ["game.save", "game.save-1.kept"].map(|it| desk.count_in(it)),
        [4, 45]
    );
    desk.hold(Key::X, 20)
        .hold(Key::Backspace, 10)
        .hold(Key::X, 1);
    assert_eq!(
        ["game.save", "game.save-2.kept"].map(|it| desk.count_in(it)),
        [15, 24]
    );
}

#[test]
fn another_game_with_the_same_id_has_its_own_save_and_states() {
    let mut image = cart::image("game", 1);
    image.manifest.title = "迷路".into();
    let other = Rom::from_image(&image).unwrap();
    let mut desk = Desk::new();
    let state = desk
        .hold(Key::X, 90)
        .tap(Key::F5)
        .read("states/game-1.state");
    assert_eq!(
        desk.restart(other.clone(), Launch::default()).saved_count(),
        0
    );
    assert!(desk.messages().contains("this game has its own"));
    assert!(
        desk.hold(Key::X, 2)
            .tap(Key::F5)
            .read("states/game-1.state")
            == state
    );
    for (rom, count) in [(cart::rom("game", 2), 90), (other, 2)] {
        assert_eq!(desk.restart(rom, Launch::default()).saved_count(), count);
    }
}
