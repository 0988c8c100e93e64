//! The whole shell, round a game that is played for a score.

use super::{Initials, Paused, Records, ScoreTable, Shell};
use crate::input::every_pad;
use crate::{Button, Data, Pad, cart, frame, load_save, pad, store_save};

/// Where [`Shell::run`] has got to.
#[derive(Data, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Scene {
    /// The title, or the options or scores that it leads to.
    #[default]
    Title,
    /// The game is playing itself.
    Demo,
    /// Someone is playing.
    Play,
    /// The pause menu.
    Paused,
    /// After a game: initials, if they were earned, and the scores.
    Results,
}

/// A game that [`Shell::run`] can run.
#[cart]
pub trait Arcade {
    /// A field of the game, in which the shell keeps its scores and options.
    fn records(&mut self) -> &mut Records;

    /// Draws the title. Its menu goes in front.
    fn show_title(&mut self);

    /// Sets up a new game, for a player or for the demo.
    fn begin(&mut self);

    /// Plays a frame with the first pad or the demo's, and says whether the game goes on.
    fn update(&mut self, pad: Pad) -> bool;

    /// Draws the game, which may be paused or over.
    fn show(&mut self);

    /// The score so far.
    fn score(&self) -> u32;

    /// What the demo holds next, given [a pad with nothing down](Pad::next_frame). A game that
    /// gives `None` as it begins, as it does by default, has no demo.
    fn demo(&self, _pad: Pad) -> Option<Pad> {
        None
    }

    /// Is told of each scene as it starts, to change the music or set a watch.
    fn enter(&mut self, _scene: Scene) {}

    /// Reads the save. A game that saves more than its [`Records`] replaces this and `save`.
    fn load(&mut self) {
        *self.records() = load_save::<Records>().unwrap_or_default();
    }

    /// Writes the save.
    fn save(&mut self) {
        store_save(*self.records());
    }
}

#[cart]
impl Shell {
    /// Runs a game for ever: title, demo, play, pause, initials and scores.
    ///
    /// A score is saved as soon as it makes the table, so quitting or switching off loses nothing.
    pub async fn run<Game: Arcade + 'static>(self, game: &mut Game) {
        game.load();
        game.records().volumes.apply();
        let mut has_demo = true;
        loop {
            game.enter(Scene::Title);
            self.transition
                .uncover(game, |game| game.show_title())
                .await;
            let is_played = self.wait_at_title(game, has_demo).await;
            self.transition.cover(game, |game| game.show_title()).await;
            game.begin();
            // Only a game that has begun can be asked.
            if !is_played && game.demo(Pad::default()).is_none() {
                has_demo = false;
                continue;
            }
            game.enter(if is_played { Scene::Play } else { Scene::Demo });
            self.transition.uncover(game, |game| game.show()).await;
            if is_played {
                let before = game.records().scores;
                self.play(game, before).await;
                self.results(game, before).await;
            } else {
                self.demonstrate(game).await;
            }
            self.transition.cover(game, |game| game.show()).await;
        }
    }

    /// Gives `true` for a game, and `false` for the demo.
    async fn wait_at_title<Game: Arcade + 'static>(self, game: &mut Game, has_demo: bool) -> bool {
        let words = &self.theme.words;
        loop {
            let items = [words.start, words.scores, words.options];
            match self.title(game, |game| game.show_title(), items).await {
                Some(0) => return true,
                Some(2) => {
                    let mut volumes = game.records().volumes;
                    self.options(game, |game| game.show_title(), &mut volumes)
                        .await;
                    game.records().volumes = volumes;
                    game.save();
                }
                None if has_demo => return false,
                _ => {
                    let table = game.records().scores;
                    self.scores(game, |game| game.show_title(), table, None)
                        .await;
                }
            }
        }
    }

    async fn demonstrate<Game: Arcade + 'static>(self, game: &mut Game) {
        let mut held = Pad::default();
        let step = move |game: &mut Game| {
            held = game.demo(held.next_frame()).unwrap_or_default();
            let goes_on = game.update(held);
            game.show();
            goes_on
        };
        self.demo(game, step).await;
    }

    async fn play<Game: Arcade + 'static>(self, game: &mut Game, before: ScoreTable<5>) {
        let mut saved = 0;
        loop {
            if every_pad().pressed(Button::Start) {
                game.enter(Scene::Paused);
                let mut volumes = game.records().volumes;
                let paused = self.pause(game, |game| game.show(), &mut volumes).await;
                game.records().volumes = volumes;
                game.save();
                if paused == Paused::Quit {
                    return;
                }
                game.enter(Scene::Play);
            }
            let goes_on = game.update(pad(0));
            if game.score() != saved {
                saved = game.score();
                record(game, before);
            }
            game.show();
            frame().await;
            if !goes_on {
                return;
            }
        }
    }

    async fn results<Game: Arcade + 'static>(self, game: &mut Game, before: ScoreTable<5>) {
        game.enter(Scene::Results);
        let place = before.place_of(game.score());
        if place.is_some() {
            let last = game.records().initials;
            let initials = self.initials(game, |game| game.show(), last).await;
            game.records().initials = initials;
            record(game, before);
        }
        let table = game.records().scores;
        self.scores(game, |game| game.show(), table, place).await;
    }
}

/// Saves the table as it was `before` this game, with the score so far.
#[cart]
fn record<Game: Arcade>(game: &mut Game, before: ScoreTable<5>) {
    let (score, records) = (game.score(), game.records());
    let initials = match records.initials.is_empty() {
        true => Initials::of("---"),
        false => records.initials,
    };
    records.scores = before;
    records.scores.add(initials, score);
    game.save();
}
