//! Reversi: trap a line of the other side's discs between two of yours, and they turn over.
//!
//! It is played with a mouse, a finger or a pad, by two people or against the computer.

mod art;
mod board;
mod computer;
mod view;

use art::{CLACK, JINGLE, REFUSED, THEME, TUNE};
use board::{Board, SIDE, Side};
use vblank_kit::grid::{Cell, Grid};
use vblank_kit::input::{Click, Repeat, pointer};
use vblank_kit::prelude::*;
use vblank_kit::shell::{Paused, Shell, Volumes};
use vblank_kit::ui::Dialogue;
use view::{PAUSE_BUTTON, TURNING_FRAMES, show, show_title};

const SHELL: Shell = Shell::new(&THEME);

#[derive(Data, Clone, Copy, Default, PartialEq)]
enum Scene {
    #[default]
    Title,
    Choosing,
    Thinking,
    Turning,
    Over,
}

/// All that outlasts a power-off.
#[derive(Data, Clone, Copy, Default)]
struct Save {
    volumes: Volumes,
    /// Against the computer.
    wins: u16,
}

impl Saved for Save {
    const VERSION: u32 = 1;
}

#[derive(Data, Default)]
struct Game {
    #[watch]
    scene: Scene,
    #[watch]
    board: Board,
    #[watch]
    turn: Side,
    has_computer: bool,
    /// Where the side whose turn it is may play.
    allowed: Grid<bool, SIDE, SIDE>,
    /// The frames until each disc has turned over.
    turning: Grid<u8, SIDE, SIDE>,
    cursor: Cell,
    repeat: Repeat,
    dice: Rng,
    age: u32,
    save: Save,
}

#[cart(main, id = "{{id}}", title = "{{title}}")]
async fn run(game: &mut Game) {
    game.save = load_save::<Save>().unwrap_or_default();
    game.save.volumes.apply();
    game.dice = Rng::new(seed());
    play(TUNE);
    loop {
        game.scene = Scene::Title;
        let items = ["One player", "Two players", "Options"];
        match SHELL.title(game, show_title, items).await {
            Some(2) => {
                let mut volumes = game.save.volumes;
                SHELL.options(game, show_title, &mut volumes).await;
                game.keep(volumes);
            }
            Some(item) => {
                game.has_computer = item == 0;
                play_a_match(game).await;
                TUNE.keep_playing();
            }
            None => {}
        }
    }
}

#[cart]
async fn play_a_match(game: &mut Game) {
    (game.board, game.turn, game.cursor) = (Board::opening(), Side::Dark, Cell::new(3, 2));
    game.find_moves();
    loop {
        if game.has_computer && game.turn == Side::Light {
            game.scene = Scene::Thinking;
            either(game, computer::choose, keep_showing).await;
        } else if !wait_for_a_move(game).await {
            return;
        }
        game.place_disc();
        for _ in 0..TURNING_FRAMES + 12 {
            show(game);
            frame().await;
        }
        // A side that has no move passes.
        game.turn = game.turn.other();
        if !game.find_moves() {
            game.turn = game.turn.other();
            if !game.find_moves() {
                return announce_the_winner(game).await;
            }
        }
    }
}

#[cart]
async fn keep_showing(game: &mut Game) {
    loop {
        show(game);
        frame().await;
    }
}

/// Leaves the cursor on the player's move. Gives `false` if they quit instead.
#[cart]
async fn wait_for_a_move(game: &mut Game) -> bool {
    game.scene = Scene::Choosing;
    loop {
        show(game);
        frame().await;
        let is_clicked = pointer().pressed(Click::Left);
        if game.held().pressed(Button::Start) || is_clicked && pointer().is_in(PAUSE_BUTTON) {
            let mut volumes = game.save.volumes;
            let paused = SHELL.pause(game, show, &mut volumes).await;
            game.keep(volumes);
            if paused == Paused::Quit {
                return false;
            }
        } else if game.steer() {
            if game.allowed[game.cursor] {
                return true;
            }
            play(REFUSED);
        }
    }
}

#[cart]
async fn announce_the_winner(game: &mut Game) {
    game.scene = Scene::Over;
    let lead = game.board.count(Side::Dark) - game.board.count(Side::Light);
    game.save.wins = game.save.wins.saturating_add((game.has_computer && lead > 0) as u16);
    store_save(game.save);
    play(JINGLE);
    let news = match lead {
        0 => "It is a draw.",
        1.. => "Dark wins!",
        _ => "Light wins!",
    };
    Dialogue::new(&THEME).area(Rect::new(112, 98, 96, 28)).say(game, show, news).await;
}

#[cart]
impl Game {
    /// Two players can share the first pad, or have one each.
    fn held(&self) -> Pad {
        let own = pad(self.turn as usize);
        if own == Pad::default() { pad(0) } else { own }
    }

    /// Moves the cursor, and says whether the player wants a disc there.
    fn steer(&mut self) -> bool {
        let (held, mouse) = (self.held(), pointer());
        let again = self.repeat.update(held);
        let axis = |more, less| again.pressed(more) as i32 - again.pressed(less) as i32;
        let step = Cell::new(axis(Button::Right, Button::Left), axis(Button::Down, Button::Up));
        if self.allowed.contains(self.cursor + step) {
            self.cursor += step;
        }
        let under = view::cell_at(mouse.position());
        if self.allowed.contains(under) && (mouse.has_moved() || mouse.pressed(Click::Left)) {
            self.cursor = under;
            return mouse.pressed(Click::Left);
        }
        held.pressed(Button::A)
    }

    /// Says whether the side whose turn it is has any.
    fn find_moves(&mut self) -> bool {
        self.allowed.fill_with(|cell| self.board.allows(cell, self.turn));
        self.allowed.cells().any(|cell| self.allowed[cell])
    }

    fn place_disc(&mut self) {
        self.scene = Scene::Turning;
        self.allowed.fill(false);
        play(CLACK);
        // Further discs turn later, as a wave.
        self.board.play(self.cursor, self.turn, |cell, distance| {
            self.turning[cell] = TURNING_FRAMES + 3 * distance as u8;
        });
    }

    fn keep(&mut self, volumes: Volumes) {
        self.save.volumes = volumes;
        store_save(self.save);
    }
}
