//! From the title to the ending, out of the parts of the kit's shell.

use crate::difficulty::Difficulty;
use crate::game::{Game, Scene, show_play};
use crate::results::{RESULTS_MENU, show_results};
use crate::route::PART_NAMES;
use crate::sounds::{ENDING_TUNE, LAMENT, TITLE_TUNE};
use crate::theme::{FADE, IN_FLIGHT, MENU_MIDDLE, SHELL, TABLES, THEME};
use crate::title::{show_parlour, show_title};
use vblank_kit::prelude::*;
use vblank_kit::shell::{Paused, ScoreTable};
use vblank_kit::ui::Menu;

/// The results ignore the pad for this long, so that a last press does not skip them.
const RESULTS_FRAMES: u32 = 60;

#[derive(Data, Clone, Copy)]
enum Mode {
    Demo,
    Delivery,
    Practice,
}

/// Once round: the title, and whatever is chosen there.
#[cart]
pub async fn visit(game: &mut Game) {
    game.enter(Scene::Title);
    TITLE_TUNE.keep_playing();
    FADE.uncover(game, show_title).await;
    match choose_mode(game).await {
        Mode::Demo => demonstrate(game).await,
        Mode::Delivery => deliver(game).await,
        Mode::Practice => practise(game).await,
    }
}

#[cart]
async fn choose_mode(game: &mut Game) -> Mode {
    loop {
        let items = ["Start", "Practice", "Best scores", "Options"];
        let Some(chosen) = SHELL.title(game, show_title, items).await else {
            return Mode::Demo;
        };
        if chosen == 3 {
            let mut volumes = game.records.volumes;
            SHELL.options(game, show_parlour, &mut volumes).await;
            game.records.volumes = volumes;
            store_save(game.records);
        } else if choose_difficulty(game).await {
            match chosen {
                0 => return Mode::Delivery,
                1 => return Mode::Practice,
                _ => show_table(game, None).await,
            }
        }
    }
}

/// Says whether one was chosen.
#[cart]
async fn choose_difficulty(game: &mut Game) -> bool {
    let menu = Menu::new(&THEME)
        .heading("Difficulty")
        .around(MENU_MIDDLE)
        .starting_at(game.records.difficulty as usize);
    let items = ["Easy", "Normal", "Hard"];
    let chosen = menu.choose(game, show_title, items).await;
    if let Some(level) = chosen {
        game.records.difficulty = Difficulty::ALL[level];
    }
    chosen.is_some()
}

#[cart]
async fn demonstrate(game: &mut Game) {
    FADE.cover(game, show_title).await;
    game.stage.begin(Difficulty::Normal, seed(), None);
    game.enter(Scene::Demo);
    FADE.uncover(game, show_play).await;
    SHELL.demo(game, |game| game.demonstrate()).await;
    FADE.cover(game, show_play).await;
}

/// The whole stage. Only the score before any continue goes in the table.
#[cart]
async fn deliver(game: &mut Game) {
    FADE.cover(game, show_title).await;
    let before = game.records.table(game.records.difficulty);
    take_off(game, None).await;
    fly(game, Some(before)).await;
    let score = game.stage.world.tally.score;
    while game.scene == Scene::GameOver && ask(game, ["Continue", "Give up"]).await {
        game.stage.revive();
        fly(game, None).await;
    }
    if game.scene == Scene::Ending {
        while !pad(0).pressed(Button::Start) && !pad(0).pressed(Button::A) {
            show_results(game);
            frame().await;
        }
    }
    leave(game).await;

    game.enter(Scene::Scores);
    if game.stage.is_won() {
        ENDING_TUNE.keep_playing();
    } else {
        TITLE_TUNE.keep_playing();
    }
    FADE.uncover(game, show_parlour).await;
    let place = before.place_of(score);
    if place.is_some() {
        let last = game.records.initials;
        let initials = SHELL.initials(game, show_parlour, last).await;
        game.records.initials = initials;
        game.records.enter(before, score);
    }
    show_table(game, place).await;
    FADE.cover(game, show_parlour).await;
}

/// One part at a time, for no record, until she goes back from the list.
#[cart]
async fn practise(game: &mut Game) {
    loop {
        let menu = Menu::new(&THEME)
            .heading("Practice")
            .around(MENU_MIDDLE)
            .starting_at(game.lesson);
        let chosen = menu.choose(game, show_parlour, PART_NAMES).await;
        FADE.cover(game, show_parlour).await;
        let Some(part) = chosen else {
            return;
        };
        game.lesson = part;
        loop {
            take_off(game, Some(part)).await;
            fly(game, None).await;
            let goes_again = game.scene != Scene::Paused && ask(game, ["Again", "Back"]).await;
            leave(game).await;
            if !goes_again {
                break;
            }
        }
        game.enter(Scene::Title);
        play(TITLE_TUNE);
        FADE.uncover(game, show_parlour).await;
    }
}

#[cart]
async fn take_off(game: &mut Game, practice: Option<usize>) {
    let luck = seed().wrapping_add(game.age);
    game.stage.begin(game.records.difficulty, luck, practice);
    FADE.uncover(game, show_play).await;
}

/// Plays until she wins, loses or quits, which leaves the scene as `Paused`. With the table as it
/// was `before`, each new score is saved at once, so that switching off loses nothing.
#[cart]
async fn fly(game: &mut Game, before: Option<ScoreTable<5>>) {
    game.enter(Scene::Play);
    while !game.stage.is_lost() && !game.stage.is_won() {
        if pad(0).pressed(Button::Start) && pause(game).await == Paused::Quit {
            return;
        }
        let score = game.stage.world.tally.score;
        game.stage.update(pad(0));
        if let Some(table) = before
            && game.stage.world.tally.score != score
        {
            game.records.enter(table, game.stage.world.tally.score);
        }
        show_play(game);
        frame().await;
    }
    if game.stage.is_lost() {
        game.enter(Scene::GameOver);
        play(LAMENT);
    } else {
        let is_practice = game.stage.cast.is_practice;
        game.enter(if is_practice {
            Scene::Practised
        } else {
            Scene::Ending
        });
        play(ENDING_TUNE);
    }
    for _ in 0..RESULTS_FRAMES {
        show_results(game);
        frame().await;
    }
}

#[cart]
async fn pause(game: &mut Game) -> Paused {
    game.enter(Scene::Paused);
    let mut volumes = game.records.volumes;
    let outcome = IN_FLIGHT.pause(game, show_play, &mut volumes).await;
    game.records.volumes = volumes;
    store_save(game.records);
    if outcome == Paused::Resume {
        game.enter(Scene::Play);
    }
    outcome
}

/// Says whether she chose the first. B is the hyper button, so a stray press of it decides nothing.
#[cart]
async fn ask(game: &mut Game, answers: [&'static str; 2]) -> bool {
    loop {
        let menu = Menu::new(&THEME).around(RESULTS_MENU);
        if let Some(answer) = menu.choose(game, show_results, answers).await {
            return answer == 0;
        }
    }
}

#[cart]
async fn leave(game: &mut Game) {
    if game.scene == Scene::Paused {
        FADE.cover(game, show_play).await;
    } else {
        FADE.cover(game, show_results).await;
    }
}

#[cart]
async fn show_table(game: &mut Game, marked: Option<usize>) {
    let level = game.records.difficulty;
    let (shell, table) = (TABLES[level as usize], game.records.table(level));
    shell.scores(game, show_parlour, table, marked).await;
}
