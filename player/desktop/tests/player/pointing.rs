//! The mouse as the game's pointer.

use vblank_rom::PointerButton::{self, Left, Right};

use super::*;

pub(super) fn pointing_rom() -> Rom {
    let mut image = cart::image("game", 1);
    image.manifest.uses_pointer = true;
    Rom::from_image(&image).unwrap()
}

impl Desk {
    /// A game with a pointer, whose picture is at twice its size, 80 pixels in and 26 down.
    fn pointing() -> Self {
        let mut desk = Self::new();
        desk.restart(pointing_rom(), Launch::default());
        desk.resize(800, 500);
        desk
    }

    pub(super) fn resize(&mut self, width: usize, height: usize) -> &mut Self {
        self.player.handle(Event::Resized { width, height });
        self
    }

    pub(super) fn point(&mut self, x: i32, y: i32) -> &mut Self {
        self.player.handle(Event::MouseMoved { x, y });
        self
    }

    fn button(&mut self, button: PointerButton, down: bool) -> &mut Self {
        self.player.handle(Event::MouseButton { button, down });
        self
    }

    pub(super) fn click(&mut self, button: PointerButton) -> &mut Self {
        self.button(button, true).button(button, false)
    }

    /// The frames so far, as a replay has them.
    fn played(&mut self) -> String {
        let text = self
            .tap(Key::F9)
            .replay("replays/game-1.replay")
            .to_string();
        let lines = text.lines().filter(|it| it.starts_with(char::is_numeric));
        Vec::from_iter(lines).join("; ")
    }
}

#[test]
fn a_game_with_no_pointer_records_none() {
    let mut desk = Desk::new();
    desk.resize(800, 500).point(300, 200).click(Left).run(3);
    assert_eq!(desk.played(), "3");
}

#[test]
fn each_click_is_seen_where_it_was_made_however_short() {
    let mut desk = Desk::pointing();
    desk.point(80, 26).click(Left).point(719, 473).click(Right);
    assert_eq!(
        desk.point(101, 47).run(6).played(),
        "1 @0,0 click; 1 @0,0; 1 @319,223 right-click; 1 @319,223; 2 @10,10"
    );
}

#[test]
fn a_drag_is_held_to_the_picture_and_anything_else_outside_it_is_away() {
    let mut desk = Desk::pointing();
    desk.point(79, 100).button(Left, true).run(1);
    desk.point(100, 46).run(1).button(Left, false);
    desk.button(Left, true).run(1).point(-50, 9000).run(1);
    desk.player.handle(Event::MouseLeft);
    desk.run(1).button(Left, false).run(2).point(100, 46).run(1);
    desk.player.handle(Event::MouseLeft);
    assert_eq!(
        desk.run(1).played(),
        "1; 1 @10,10; 1 @10,10 click; 2 @0,223 click; 1 @0,223; 1; 1 @10,10; 1"
    );
}

#[test]
fn the_wheel_carries_over_what_a_frame_cannot_take() {
    let mut desk = Desk::pointing();
    desk.point(80, 26)
        .player
        .handle(Event::Wheel(16 * 120 + 60));
    desk.run(4).player.handle(Event::Wheel(60));
    assert_eq!(
        desk.run(1).played(),
        "2 @0,0 wheel 7; 1 @0,0 wheel 2; 1 @0,0; 1 @0,0 wheel 1"
    );
}

#[test]
fn clicks_made_while_the_game_is_covered_do_not_reach_it() {
    let mut desk = Desk::pointing();
    desk.point(700, 300).button(Left, true).run(1);
    desk.tap(Key::Escape).button(Left, false).click(Left).run(1);
    desk.button(Left, true).player.handle(Event::Wheel(120));
    desk.tap(Key::Escape).run(1).button(Left, false).run(1);
    assert_eq!(desk.played(), "1 @310,137 click; 2 @310,137");
}

#[test]
fn a_replay_shows_where_its_pointer_is_and_pays_the_mouse_no_heed() {
    let text = b"vblank-replay 2\ngame game\n1 @100,50 click\n1";
    let launch = Launch {
        replay: Replay::parse(text).ok(),
        ..Launch::default()
    };
    let mut desk = Desk::new();
    desk.restart(pointing_rom(), launch).resize(640, 448);
    desk.point(9, 9).run(1);
    let marked = |desk: &Desk| desk.window(640, 448).pixels[101 * 640 + 201];
    assert_eq!(marked(&desk), 0xff_c85c);
    assert_eq!(marked(desk.run(1)), 2);
}
