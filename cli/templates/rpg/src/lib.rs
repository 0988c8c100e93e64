//! Go down three floors, and bring back the keeper's lantern. Walk into a monster to strike it.
//!
//! Nothing moves until the hero does. He rests on each stair, and the game is saved.

mod art;
mod dungeon;
mod view;
mod words;

use art::{BLOW, FOUND, KEEPER_FACE, OUCH, TUNE};
use dungeon::{Dungeon, Kind, wound};
use vblank_kit::grid::Cell;
use vblank_kit::input::Repeat;
use vblank_kit::prelude::*;
use vblank_kit::shell::{Paused, Shell, Volumes};
use vblank_kit::ui::{Dialogue, Menu, Theme, Transition, Wipe};
use vblank_kit::writing::Text;
use view::{STEP_FRAMES, show, show_title};
use words::*;

const FLOORS: u8 = 3;
const FULL_LIFE: u8 = 10;
const STAIRS: Transition = Transition { wipe: Wipe::Inward, ..Transition::FADE };

#[derive(Data, Clone, Copy, PartialEq)]
enum Item {
    Tonic,
    Flare,
}

/// What the hero takes from floor to floor. A floor is made again from the seed.
#[derive(Data, Clone, Copy, Default)]
struct Quest {
    #[watch("floor")]
    floor: u8,
    #[watch("life")]
    life: u8,
    #[watch("bag")]
    bag: Pool<Item, 8>,
    seed: u32,
}

#[derive(Data, Clone, Copy, Default)]
struct Save {
    quest: Option<Quest>,
    language: u8,
    volumes: Volumes,
}

impl Saved for Save {
    const VERSION: u32 = 1;
}

#[derive(Data, Clone, Copy, Default, PartialEq)]
enum Scene {
    #[default]
    Title,
    Explore,
    Won,
    Lost,
}

#[derive(Data, Default)]
struct Game {
    #[watch]
    scene: Scene,
    quest: Quest,
    dungeon: Dungeon,
    save: Save,
    repeat: Repeat,
    age: u32,
    /// The frames until everyone has been shown to arrive.
    stepping: i32,
}

#[cart(main, id = "{{id}}", title = "{{title}}")]
async fn run(game: &mut Game) {
    game.save = load_save::<Save>().unwrap_or_default();
    game.save.volumes.apply();
    game.repeat = Repeat::new(10, STEP_FRAMES as u8);
    loop {
        game.scene = Scene::Title;
        TUNE.keep_playing();
        let items = [if game.save.quest.is_some() { GO_ON } else { BEGIN }, OTHER_LANGUAGE];
        let items = items.map(|phrase| game.words(phrase));
        match Shell::new(game.theme()).title(game, show_title, items).await {
            Some(0) => adventure(game).await,
            Some(_) => game.save.language ^= 1,
            None => {}
        }
        store_save(game.save);
    }
}

/// Plays until the lantern is found, the hero falls, or the player quits.
#[cart]
async fn adventure(game: &mut Game) {
    let seed = seed().wrapping_add(game.age);
    let fresh = Quest { floor: 1, life: FULL_LIFE, bag: Pool::default(), seed };
    (game.scene, game.quest) = (Scene::Explore, game.save.quest.unwrap_or(fresh));
    STAIRS.cover(game, show_title).await;
    enter_floor(game).await;
    while game.scene == Scene::Explore {
        show(game);
        frame().await;
        let held = game.repeat.update(pad(0));
        let axis = |more, less| held.pressed(more) as i32 - held.pressed(less) as i32;
        let (x, y) = (axis(Button::Right, Button::Left), axis(Button::Down, Button::Up));
        if pad(0).pressed(Button::Start) {
            let mut volumes = game.save.volumes;
            let paused = Shell::new(game.theme()).pause(game, show, &mut volumes).await;
            game.save.volumes = volumes;
            store_save(game.save);
            if paused == Paused::Quit {
                return;
            }
        } else if pad(0).pressed(Button::B) {
            open_the_bag(game).await;
        } else if (x, y) != (0, 0) {
            take_a_turn(game, Cell::new(x, if x == 0 { y } else { 0 })).await;
        }
    }
    // A hero who falls starts that floor again.
    game.save.quest.take_if(|_| game.scene == Scene::Won);
    store_save(game.save);
    let news = game.words(if game.scene == Scene::Won { WON } else { LOST });
    Dialogue::new(game.theme()).say(game, show, news).await;
}

#[cart]
async fn enter_floor(game: &mut Game) {
    game.save.quest = Some(game.quest);
    store_save(game.save);
    game.dungeon.dig(game.quest.seed, game.quest.floor);
    frame().await;
    game.dungeon.look();
    view::lay_tiles(&game.dungeon);
    STAIRS.uncover(game, show).await;
}

#[cart]
async fn take_a_turn(game: &mut Game, step: Cell) {
    let (target, dialogue) = (game.dungeon.hero.cell + step, Dialogue::new(game.theme()));
    game.dungeon.begin_turn(step);
    match game.dungeon.kind_at(target) {
        None if !game.dungeon.is_open(target) => return,
        None => game.dungeon.hero.cell = target,
        Some(Kind::Keeper) => {
            let keeper = dialogue.speaker(game.words(KEEPER)).portrait(KEEPER_FACE);
            let (plea, gift) = (game.words(PLEA), game.words(GIFT));
            let answers = [game.words(YES), game.words(NO)];
            if keeper.ask(game, show, plea, answers).await == 0 {
                keeper.say(game, show, gift).await;
                game.take(target, Item::Tonic);
            }
        }
        Some(Kind::Chest(item)) => {
            game.take(target, item);
            let mut news = Text::<48>::new();
            write!(news, "{} {}", game.words(YOU_FIND), game.words(ITEMS[item as usize]));
            dialogue.say(game, show, news).await;
        }
        Some(Kind::Stairs) => {
            (game.quest.floor, game.quest.life) = (game.quest.floor + 1, FULL_LIFE);
            STAIRS.cover(game, show).await;
            return enter_floor(game).await;
        }
        Some(Kind::Lantern) => return game.scene = Scene::Won,
        Some(Kind::Slime | Kind::Ghost) => {
            wound(&mut game.dungeon.things, 1, |cell| cell == target);
            play(BLOW);
        }
    }
    game.end_turn();
}

#[cart]
async fn open_the_bag(game: &mut Game) {
    let mut names = Pool::<&str, 8>::default();
    names.extend(game.quest.bag.iter().map(|&item| game.words(ITEMS[item as usize])));
    let menu = Menu::new(game.theme()).heading(game.words(BAG));
    let Some(index) = menu.choose(game, show, names).await else { return };
    game.dungeon.begin_turn(Cell::default());
    match game.quest.bag.remove(index) {
        Item::Tonic => game.quest.life = FULL_LIFE,
        Item::Flare => wound(&mut game.dungeon.things, 3, |cell| game.dungeon.sight.sees(cell)),
    }
    play(FOUND);
    game.end_turn();
}

#[cart]
impl Game {
    fn words(&self, phrase: Phrase) -> &'static str {
        phrase[self.save.language as usize]
    }

    fn theme(&self) -> &'static Theme {
        &THEMES[self.save.language as usize]
    }

    fn take(&mut self, from: Cell, item: Item) {
        self.dungeon.things.retain(|thing| thing.cell != from);
        self.quest.bag.push(item);
        play(FOUND);
    }

    fn end_turn(&mut self) {
        self.dungeon.look();
        let harm = self.dungeon.move_monsters();
        self.quest.life = self.quest.life.saturating_sub(harm);
        self.stepping = STEP_FRAMES;
        view::lay_tiles(&self.dungeon);
        if harm > 0 {
            play(OUCH);
        }
        if self.quest.life == 0 {
            self.scene = Scene::Lost;
        }
    }
}
