//! From the title to the ending, by way of the kit's shell.

use crate::art::colors::INK;
use crate::boss::Phase;
use crate::fight::{Bout, Fight};
use crate::records::{Rank, Records};
use crate::sounds::{BEAMS, ENDING_TUNE, HALLOW_TUNE, LAMENT};
use crate::theme::{FADE, MENU, SHELL, THEME};
use crate::world::Mode;
use crate::{backdrop, demo, panel, results, title};
use vblank_kit::prelude::*;
use vblank_kit::shell::{Paused, ScoreTable};
use vblank_kit::ui::Menu;

/// The results ignore the pad for this long, so that a last press does not skip them.
const RESULTS_FRAMES: u32 = 60;

#[derive(Data, Clone, Copy, Default, PartialEq)]
pub enum Scene {
    #[default]
    Title,
    Demo,
    Play,
    Paused,
    GameOver,
    Ending,
}

/// A score that is saved, and has yet to be signed.
#[derive(Data, Clone, Copy)]
struct Entry {
    /// Its line, if it has earned one.
    place: Option<usize>,
    /// The table without it.
    before: ScoreTable<5>,
}

#[derive(Data, Default)]
pub struct Game {
    #[watch]
    scene: Scene,
    mode: Mode,
    bout: Bout,
    records: Records,
    rank: Rank,
    /// What the demo is holding.
    demo_pad: Pad,
    fight: Fight,
}

#[cart]
pub async fn run_for_ever(game: &mut Game) {
    game.records = Records::load();
    game.records.volumes.apply();
    backdrop::set_up();
    loop {
        game.scene = Scene::Title;
        title::set_up(&mut game.fight);
        BEAMS.stop();
        HALLOW_TUNE.keep_playing();
        FADE.uncover(game, show_behind).await;
        let is_played = wait_at_title(game).await;
        FADE.cover(game, show_behind).await;
        if is_played {
            play_until_done(game).await;
        } else {
            game.scene = Scene::Demo;
            game.fight.begin(Mode::Easy, Bout::Whole, seed());
            FADE.uncover(game, show_behind).await;
            SHELL.demo(game, demonstrate).await;
            FADE.cover(game, show_behind).await;
        }
    }
}

/// Gives `true` once a fight has been chosen, and `false` if no one is playing.
#[cart]
async fn wait_at_title(game: &mut Game) -> bool {
    loop {
        let items = ["Fight", "Practice", "Best scores", "Options"];
        let Some(item) = SHELL.title(game, show_title, items).await else {
            return false;
        };
        if item < 2 {
            if choose_fight(game, item == 1).await {
                return true;
            }
        } else if item == 2 {
            if choose_mode(game).await {
                list_scores(game, None).await;
            }
        } else {
            let mut volumes = game.records.volumes;
            SHELL.options(game, show_behind, &mut volumes).await;
            game.records.volumes = volumes;
            store_save(game.records);
        }
    }
}

#[cart]
async fn choose_fight(game: &mut Game, is_practice: bool) -> bool {
    game.bout = Bout::Whole;
    if is_practice {
        let mut phases = Pool::<&'static str, 2>::default();
        phases.push("1: the gem");
        if game.records.has_reached_second_phase {
            phases.push("2: the Queen");
        }
        let menu = Menu::new(&THEME).heading("Practise phase").around(MENU);
        let Some(phase) = menu.choose(game, show_title, phases).await else {
            return false;
        };
        game.bout = [Bout::FirstPhase, Bout::SecondPhase][phase];
    }
    choose_mode(game).await
}

#[cart]
async fn choose_mode(game: &mut Game) -> bool {
    let menu = Menu::new(&THEME)
        .around(MENU)
        .starting_at(game.mode as usize);
    let Some(mode) = menu.choose(game, show_title, ["Easy", "Normal"]).await else {
        return false;
    };
    game.mode = [Mode::Easy, Mode::Normal][mode];
    true
}

#[cart]
async fn list_scores(game: &mut Game, marked: Option<usize>) {
    let table = game.records.tables[game.mode as usize];
    SHELL.scores(game, show_behind_scores, table, marked).await;
}

/// Plays the chosen fight, and plays it again for as long as that is asked for.
#[cart]
async fn play_until_done(game: &mut Game) {
    let mut goes_again = true;
    while goes_again {
        let luck = seed().wrapping_add(game.fight.world.clock);
        game.scene = Scene::Play;
        HALLOW_TUNE.keep_playing();
        game.fight.begin(game.mode, game.bout, luck);
        FADE.uncover(game, show_behind).await;
        goes_again = play_to_the_end(game).await;
        if goes_again {
            conclude(game).await;
            let menu = Menu::new(&THEME).around(xy(160, 168));
            let items = ["Once more", "To the title"];
            goes_again = menu.choose(game, show_behind, items).await == Some(0);
        }
        FADE.cover(game, show_behind).await;
    }
}

/// Gives `false` if the player gives up.
#[cart]
async fn play_to_the_end(game: &mut Game) -> bool {
    while !game.fight.is_over() {
        if pad(0).pressed(Button::Start) {
            game.scene = Scene::Paused;
            let mut volumes = game.records.volumes;
            let paused = SHELL.pause(game, show_behind, &mut volumes).await;
            game.records.volumes = volumes;
            store_save(game.records);
            if paused == Paused::Quit {
                BEAMS.stop();
                let entry = game.keep_score();
                sign(game, entry).await;
                return false;
            }
            game.scene = Scene::Play;
        }
        let vanishings = game.fight.vanishings;
        game.advance();
        if game.fight.vanishings > vanishings {
            flee(game).await;
        }
        show_behind(game);
        frame().await;
    }
    true
}

/// She has left the Hallow, which ends that fight's score.
#[cart]
async fn flee(game: &mut Game) {
    let entry = game.keep_score();
    if entry.place.is_some() {
        game.scene = Scene::Paused;
        for _ in 0..RESULTS_FRAMES {
            game.fight.update_scenery();
            show_behind(game);
            frame().await;
        }
        game.fight.banner_timer = Timer::new(0);
        sign(game, entry).await;
        game.scene = Scene::Play;
    }
    game.fight.world.score = 0;
}

/// The results, and then initials for a score that has earned them.
#[cart]
async fn conclude(game: &mut Game) {
    game.judge();
    let entry = game.keep_score();
    let mut age = 0;
    loop {
        let may_leave = age > RESULTS_FRAMES;
        show_behind(game);
        results::show(&game.fight, game.rank, may_leave);
        frame().await;
        age += 1;
        if may_leave && (pad(0).pressed(Button::A) || pad(0).pressed(Button::Start)) {
            break;
        }
    }
    sign(game, entry).await;
}

/// Asks whose a score is, if it is in the table, and shows it there.
#[cart]
async fn sign(game: &mut Game, entry: Entry) {
    if entry.place.is_some() {
        let last = game.records.initials;
        let initials = SHELL.initials(game, show_behind, last).await;
        game.records.initials = initials;
        game.records.tables[game.mode as usize] = entry.before;
        game.keep_score();
        list_scores(game, entry.place).await;
    }
}

#[cart]
fn demonstrate(game: &mut Game) -> bool {
    game.demo_pad = demo::steer(game.demo_pad, &game.fight);
    game.fight.update(game.demo_pad);
    show_behind(game);
    !game.fight.is_over()
}

/// Draws the scene without its menus, and keeps its scenery moving.
#[cart]
#[inline(never)]
fn show_behind(game: &mut Game) {
    match game.scene {
        Scene::Title => title::animate(&mut game.fight),
        Scene::Ending if game.bout == Bout::Whole => results::celebrate(&mut game.fight),
        Scene::Ending | Scene::GameOver => {
            game.fight.update_scenery();
            game.fight.show();
        }
        Scene::Demo | Scene::Play | Scene::Paused => {
            game.fight.show();
            panel::show(&game.fight, game.scene == Scene::Play);
        }
    }
}

#[cart]
fn show_title(game: &mut Game) {
    show_behind(game);
    title::show_lettering(game.fight.world.clock);
}

#[cart]
fn show_behind_scores(game: &mut Game) {
    show_behind(game);
    let name = game.mode.pick("Easy", "Normal");
    let rank = game.records.ranks[game.mode as usize];
    let pen = Pen::at(160, 166).centered().outline(INK);
    if rank == Rank::Unranked {
        text!(pen, "{}", name);
    } else {
        text!(pen, "{}: best rank {}", name, rank.letter());
    }
}

#[cart]
impl Game {
    fn advance(&mut self) {
        self.fight.update(pad(0));
        if self.fight.boss.phase == Phase::Second && !self.records.has_reached_second_phase {
            self.records.has_reached_second_phase = true;
            store_save(self.records);
        }
    }

    fn judge(&mut self) {
        let hero = &self.fight.world.hero;
        BEAMS.stop();
        if !hero.is_alive() {
            self.scene = Scene::GameOver;
            self.rank = Rank::Unranked;
            play(LAMENT);
            return;
        }
        self.scene = Scene::Ending;
        self.rank = Rank::of(self.fight.frames / 60, hero.damage_taken, self.bout);
        play(ENDING_TUNE);
        if self.bout == Bout::Whole {
            title::set_view(&mut self.fight);
            let best = &mut self.records.ranks[self.mode as usize];
            if (self.rank as u8) < *best as u8 {
                *best = self.rank;
            }
        }
    }

    /// Saves the score at once, so that switching off cannot lose it, unless this is practice.
    fn keep_score(&mut self) -> Entry {
        let (before, mut place) = (self.records.tables[self.mode as usize], None);
        if self.bout == Bout::Whole {
            place = self.records.add(self.mode as usize, self.fight.world.score);
            store_save(self.records);
        }
        Entry { place, before }
    }
}
