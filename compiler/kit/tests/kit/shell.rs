//! The whole shell, round a game that scores a point for each frame of A and ends at X.

use std::sync::LazyLock;

use vblank_harness::Harness;
use vblank_kit::prelude::*;
use vblank_kit::shell::{Arcade, Records, Scene, Shell};
use vblank_kit::ui::Theme;

use crate::routines::build;

const SHELL: Shell = Shell {
    idle_frames: 120,
    demo_frames: 60,
    ..Shell::new(&Theme::DEFAULT)
};

asset!(DRONE: Music = music("@pulse25 o4 loop c1"));

#[derive(Data, Default)]
struct Game {
    scene: Scene,
    score: u32,
    has_begun: bool,
    records: Records,
}

#[cart]
impl Arcade for Game {
    fn records(&mut self) -> &mut Records {
        &mut self.records
    }

    fn show_title(&mut self) {
        set_backdrop(rgb(0x30_7040));
    }

    fn begin(&mut self) {
        (self.score, self.has_begun) = (0, true);
        play(DRONE);
    }

    fn update(&mut self, pad: Pad) -> bool {
        self.score += pad.held(Button::A) as u32;
        !pad.pressed(Button::X)
    }

    fn show(&mut self) {
        text!(2, 2, "{}", self.score);
    }

    fn score(&self) -> u32 {
        self.score
    }

    fn demo(&self, pad: Pad) -> Option<Pad> {
        assert!(self.has_begun);
        Some(pad.with(Button::A, true))
    }

    fn enter(&mut self, scene: Scene) {
        self.scene = scene;
    }
}

#[cart(main, id = "shell", screen = "128x128")]
async fn run(game: &mut Game) {
    SHELL.run(game).await;
}

fn at_title() -> Harness {
    static ROM: LazyLock<Vec<u8>> = LazyLock::new(|| build(cartridge()));
    Harness::boot(&ROM).run(20).clone()
}

fn score(game: &mut Harness, points: u32) -> &mut Harness {
    game.tap("start")
        .run(40)
        .expect("scene == Play")
        .press("a", points)
        .step()
}

/// The table as the next power-on finds it.
fn saved(game: &Harness) -> Vec<(String, i64)> {
    let mut game = game.restarted();
    let lines = game.step().items("records.scores.lines").map(|line| {
        let initials = line.items("initials").map(|it| it.int("") as u8 as char);
        (initials.collect(), line.int("points"))
    });
    lines.collect()
}

#[test]
fn the_demo_plays_when_no_one_does_and_scores_nothing() {
    let mut game = at_title();
    game.run(100).tap("down").run(100).expect("scene == Title");
    game.run(80).expect("scene == Demo").expect("score > 10");
    game.clone().tap("b").run(16).expect("scene == Title");
    game.run(60).expect("scene == Title").expect("score == 60");
    assert_eq!(saved(&game), []);
}

#[test]
fn the_best_five_scores_are_kept_in_order_with_their_initials() {
    let mut game = at_title();
    for (turn, points) in [30, 50, 0, 30, 10, 40, 10, 20].into_iter().enumerate() {
        score(&mut game, points).tap("x").expect("scene == Results");
        if ![2, 6].contains(&turn) {
            game.tap("b");
            (0..turn).for_each(|_| _ = game.tap("right"));
            game.tap("a").tap("start").step();
        }
        game.tap("a").run(40).expect("scene == Title");
    }
    let expected = [("B", 50), ("F", 40), ("A", 30), ("D", 30), ("H", 20)];
    assert_eq!(
        saved(&game),
        expected.map(|(name, points)| (name.into(), points))
    );
}

#[test]
fn neither_quitting_nor_switching_off_loses_a_score() {
    let mut game = at_title();
    assert_eq!(saved(score(&mut game, 12)), [("---".into(), 12)]);
    game.tap("start")
        .tap("up")
        .tap("a")
        .step()
        .expect("scene == Results");
    assert_eq!(saved(game.tap("a").tap("start").step()), [("A".into(), 12)]);
}

#[test]
fn a_pause_holds_the_game_and_its_music() {
    let mut game = at_title();
    assert!(score(&mut game, 3).loudness() > 500);
    assert_eq!(
        game.tap("start")
            .run(30)
            .expect("scene == Paused")
            .loudness(),
        0
    );
    game.press("a", 1)
        .run(30)
        .expect("scene == Play")
        .expect("score == 3");
    assert!(game.loudness() > 500);
}

#[test]
fn volumes_take_effect_at_once_and_after_a_restart() {
    let mut game = at_title();
    let loud = score(&mut game, 1).loudness();
    game.tap("start")
        .tap("down")
        .tap("a")
        .step()
        .press("left", 34)
        .run(30);
    game.expect("records.volumes.music == 10");
    let is_a_quarter = |quiet: u16| (loud / 5..loud / 3).contains(&quiet);
    assert!(
        is_a_quarter(game.loudness()),
        "{} of {loud}",
        game.loudness()
    );
    game.tap("b")
        .step()
        .tap("b")
        .run(2)
        .expect("records.volumes.music == 5");
    assert!(is_a_quarter(score(game.restarted().run(20), 1).loudness()));
}
