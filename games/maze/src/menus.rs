//! The kit's shell in the game's own look, and what the game adds to its pause and its scores.

use vblank_kit::prelude::*;
use vblank_kit::shell::{Paused, Shell};
use vblank_kit::ui::{Theme, Words};

use crate::art::{ARENA, GOLD, POINTER, SIGNBOARD, SLATE};
use crate::players::{NAMES, PLAYERS};
use crate::sound::{CURSOR, PAUSE, SWITCH, TITLE_TUNE};
use crate::{Game, Scene, title, view};

pub const THEME: Theme = Theme {
    panel: SIGNBOARD,
    padding: 7,
    ink: SLATE.at(4),
    highlight: GOLD.at(3),
    shadow: Color::BLACK,
    cursor: POINTER,
    moved: Some(CURSOR),
    chosen: Some(PAUSE),
    cancelled: Some(SWITCH),
    letter: None,
    words: Words {
        options: "Sound",
        ..Words::ENGLISH
    },
    ..Theme::DEFAULT
};

/// The middle of a menu in the upper half of the screen, and in the lower.
const UPPER: i32 = 28;
const LOWER: i32 = 100;
/// The middle of the room under the logo.
pub const UNDER_LOGO: Vec2 = xy(64, 92);

pub const SHELL: Shell = Shell {
    title_at: Some(UNDER_LOGO),
    pause_at: Some(UNDER_LOGO),
    ..Shell::new(&THEME)
};

/// The menu takes the half of the maze that the muncher is not in.
#[cart]
pub async fn pause(game: &mut Game) -> Paused {
    game.scene = Scene::Paused;
    let is_high = game.muncher.spot.pixel().y < 64;
    let mut shell = SHELL;
    shell.pause_at = Some(xy(view::MIDDLE, if is_high { LOWER } else { UPPER }));
    let mut volumes = game.records.volumes;
    let paused = shell
        .pause(game, |game| view::show_play(game), &mut volumes)
        .await;
    game.store_volumes(volumes);
    paused
}

#[cart]
pub async fn set_volumes(game: &mut Game) {
    game.scene = Scene::Sound;
    let mut volumes = game.records.volumes;
    SHELL.options(game, title::show_logo, &mut volumes).await;
    game.store_volumes(volumes);
}

/// After a game, each player who has made the table signs it.
#[cart]
pub async fn sign_scores(game: &mut Game) {
    let mut marked = None;
    for player in 0..PLAYERS {
        if let Some(place) = game.place_of(player) {
            marked = Some(place);
            game.cut_to(Scene::Initials);
            TITLE_TUNE.keep_playing();
            let last = game.records.initials[player];
            let behind = move |game: &mut Game| show_signer(game, player);
            let initials = SHELL.initials(game, behind, last).await;
            game.records.initials[player] = initials;
            game.store_scores();
        }
    }
    if marked.is_some() {
        show_scores(game, marked).await;
    }
}

#[cart]
fn show_signer(game: &mut Game, player: usize) {
    game.tick();
    let pen = Pen::at(64, 2).centered();
    text!(pen.color(GOLD.shade(3)), "{}", NAMES[player]);
    text!(
        pen.moved(0, 7).font(Font::LARGE),
        "{}",
        game.score_of(player)
    );
    let hint = pen.color(SLATE.shade(4));
    text!(hint.moved(0, 112), "A TYPES   B ERASES");
    text!(hint.moved(0, 119), "START FINISHES");
}

#[cart]
pub async fn show_scores(game: &mut Game, marked: Option<usize>) {
    game.cut_to(Scene::Scores);
    Layer::BACK.show(ARENA, Style::SCREEN);
    TITLE_TUNE.keep_playing();
    let table = game.records.scores;
    SHELL.scores(game, title::show_arena, table, marked).await;
}
