//! The shell's parts, each a script.

use super::{Initials, Score, ScoreTable, Volumes};
use crate::format::Show;
use crate::input::{Click, Pointer};
use crate::ui::{
    Choice, FRONT, Intent, Items, Label, Menu, NameEntry, Theme, Transition, blinks, sound,
};
use crate::{Data, Effect, Music, Rect, Vec2, cart, frame, screen_size, text, xy};

const SECOND: u32 = vblank_rom::cycles::FRAMES_PER_SECOND;
const LEVELS: i32 = Volumes::FULL as i32;

/// The look and timing of a game's shell. Make it a constant:
/// `const SHELL: Shell = Shell { idle_frames: 300, ..Shell::new(&THEME) };`.
#[derive(Data, Clone, Copy)]
pub struct Shell {
    /// Its panels, sounds and words.
    pub theme: &'static Theme,
    /// The middle of the title's menu. With none, it is three quarters of the way down.
    pub title_at: Option<Vec2>,
    /// The middle of the pause menu and of the options. With none, the screen's.
    pub pause_at: Option<Vec2>,
    /// How long the title waits for input before the demo.
    pub idle_frames: u32,
    /// How long the demo runs at most.
    pub demo_frames: u32,
    /// The way between the title and the game, in [`run`](Self::run).
    pub transition: Transition,
}

/// How the player left [`Shell::pause`].
#[derive(Data, Clone, Copy, Debug, PartialEq, Eq)]
pub enum Paused {
    /// To play on.
    Resume,
    /// To give up this game.
    Quit,
}

#[cart]
impl Shell {
    /// A shell that fades, waits ten seconds, and shows a demo for thirty.
    #[inline(always)]
    pub const fn new(theme: &'static Theme) -> Shell {
        Shell {
            theme,
            title_at: None,
            pause_at: None,
            idle_frames: 10 * SECOND,
            demo_frames: 30 * SECOND,
            transition: Transition::FADE,
        }
    }

    /// Shows the title's menu, and gives the index that is chosen, or `None` if no one is playing.
    pub async fn title<Game, Item: Show>(
        self,
        game: &mut Game,
        behind: impl Fn(&mut Game) + 'static,
        items: impl Items<Item>,
    ) -> Option<usize> {
        let usual = Vec2::new(screen_size().x / 2, screen_size().y * 3 / 4);
        let mut menu = Menu::new(self.theme).around(self.title_at.unwrap_or(usual));
        let (mut idle, mut chosen) = (0, None);
        loop {
            behind(game);
            menu.draw(items.listed());
            frame().await;
            if chosen.is_some() {
                return chosen;
            }
            let mut intent = menu.intent();
            intent.cancels = false;
            idle = if intent.is_active { 0 } else { idle + 1 };
            if let Some(Choice::Item(index)) = menu.obey(intent) {
                chosen = Some(index);
            } else if idle >= self.idle_frames {
                return None;
            }
        }
    }

    /// Has `step` play and draw a frame at a time, under a banner, until it gives `false`, the time
    /// is up, or a button is pressed. It says whether one was.
    pub async fn demo<Game>(
        self,
        game: &mut Game,
        mut step: impl FnMut(&mut Game) -> bool + 'static,
    ) -> bool {
        for age in 0..self.demo_frames.max(1) {
            let goes_on = step(game);
            if age & 32 == 0 {
                let (screen, theme) = (screen_size(), self.theme);
                let y = screen.y.floor() - 2 * theme.line_height();
                let pen = theme
                    .pen_if(true, screen.x.floor() / 2, y)
                    .outline(theme.shadow);
                text!(pen.centered(), "{}", Label(theme.words.demo));
            }
            frame().await;
            if Intent::any_press() || !goes_on {
                return Intent::any_press();
            }
        }
        false
    }

    /// Holds the music, and offers to resume, to change the options or to quit, which ends it.
    pub async fn pause<Game>(
        self,
        game: &mut Game,
        behind: impl Fn(&mut Game) + Copy + 'static,
        volumes: &mut Volumes,
    ) -> Paused {
        let (words, mut selected) = (&self.theme.words, 0);
        Effect::stop_all();
        sound(self.theme.chosen);
        loop {
            Music::pause();
            let menu = self.menu(words.paused).starting_at(selected);
            let items = [words.resume, words.options, words.quit];
            selected = menu.choose(game, behind, items).await.unwrap_or(0);
            if selected == 2 {
                Music::stop();
                return Paused::Quit;
            }
            // It plays under the options too, so that its level can be heard.
            Music::resume();
            if selected == 0 {
                return Paused::Resume;
            }
            self.options(game, behind, volumes).await;
        }
    }

    /// Lets the player change the volumes, each of which takes effect at once.
    pub async fn options<Game>(
        self,
        game: &mut Game,
        behind: impl Fn(&mut Game) + 'static,
        volumes: &mut Volumes,
    ) {
        let (words, notch) = (&self.theme.words, self.notch());
        let mut menu = self.menu(words.options).wider((LEVELS + 2) * notch);
        let (mut is_over, mut is_dragging) = (false, false);
        loop {
            behind(game);
            menu.draw(&[words.music, words.effects, words.back]);
            self.draw_level(menu.area_of(0), volumes.music);
            self.draw_level(menu.area_of(1), volumes.effects);
            frame().await;
            if is_over {
                return;
            }
            is_over = self.adjust(&mut menu, volumes, &mut is_dragging);
        }
    }

    /// Answers a frame's input to the options, and says whether the player has left them.
    fn adjust(self, menu: &mut Menu, volumes: &mut Volumes, is_dragging: &mut bool) -> bool {
        let (mut intent, before) = (menu.intent(), *volumes);
        let pointer = intent.pointer;
        // A drag keeps to its own row.
        *is_dragging &= pointer.held(Click::Left);
        if *is_dragging {
            intent.pointer = Pointer::default();
        }
        let choice = menu.obey(intent);
        let level = match menu.selected {
            0 => &mut volumes.music,
            1 => &mut volumes.effects,
            _ => return choice.is_some(),
        };
        let row = menu.area_of(menu.selected).unwrap_or_default();
        let pointed_at = LEVELS - (row.right().floor() - 1 - pointer.x()) / self.notch();
        *is_dragging |= intent.clicks && pointer.is_in(row) && pointed_at >= -1;
        let wanted = if *is_dragging {
            pointed_at
        } else {
            *level as i32 + intent.across
        };
        *level = wanted.clamp(0, LEVELS) as u8;
        if *volumes != before {
            volumes.apply();
            sound(self.theme.moved);
        }
        choice == Some(Choice::Cancelled)
    }

    fn draw_level(self, row: Option<Rect>, level: u8) {
        let (Some(row), notch) = (row, self.notch()) else {
            return;
        };
        let tall = self.theme.line_height() * 3 / 4;
        let (left, bottom) = (
            row.right().floor() - LEVELS * notch,
            row.top().floor() + 2 + tall,
        );
        for index in 0..LEVELS {
            let height = if index < level as i32 { tall } else { 1 };
            let bar = Rect::new(left + index * notch + 1, bottom - height, notch - 1, height);
            FRONT.rect(bar, self.theme.highlight);
        }
    }

    /// The width of one level in the options.
    fn notch(self) -> i32 {
        (self.theme.line_height() / 2).max(2)
    }

    #[inline(always)]
    fn menu(self, heading: &'static str) -> Menu {
        let middle = self.pause_at.unwrap_or(screen_size() / 2);
        Menu::new(self.theme).heading(heading).around(middle)
    }

    /// Asks for initials, and offers those that were last given.
    pub async fn initials<Game>(
        self,
        game: &mut Game,
        behind: impl Fn(&mut Game) + 'static,
        last: Initials,
    ) -> Initials {
        let keyboard = NameEntry::new(self.theme, self.theme.words.initials);
        keyboard.starting_with(last).enter(game, behind).await
    }

    /// Shows a table, with one line `marked`, until a button is pressed or no one is playing.
    pub async fn scores<Game, const N: usize>(
        self,
        game: &mut Game,
        behind: impl Fn(&mut Game) + 'static,
        table: ScoreTable<N>,
        marked: Option<usize>,
    ) {
        let mut is_over = false;
        for _ in 0..self.idle_frames.max(1) {
            behind(game);
            self.draw_scores(table.lines(), N, marked);
            frame().await;
            if is_over {
                return;
            }
            is_over = Intent::any_press();
        }
    }

    fn draw_scores(self, lines: &[Score], rows: usize, marked: Option<usize>) {
        let (theme, pen) = (self.theme, self.theme.pen(0, 0));
        let (margin, step) = (theme.margin(), theme.line_height() + 2);
        let figure = pen.measure("0").x.floor() + 1;
        let width = pen
            .measure(Label(theme.words.scores))
            .x
            .floor()
            .max(18 * figure);
        let size = xy(width, (rows as i32 + 1) * step + margin / 2 - 2);
        let area = Rect::around(screen_size() / 2, size);
        theme.panel.draw(area.grown(margin), FRONT);
        let (left, top) = (area.left().floor(), area.top().floor());
        text!(
            theme.pen_if(true, left + width / 2, top).centered(),
            "{}",
            Label(theme.words.scores)
        );
        for row in 0..rows {
            let y = top + margin / 2 + (row as i32 + 1) * step;
            let pen = theme.pen_if(marked == Some(row) && !blinks(), left, y);
            text!(pen, "{:>2}", (row + 1) as u8);
            let points = pen.moved(width, 0).right_aligned();
            if let Some(line) = lines.get(row) {
                text!(pen.moved(7 * figure / 2, 0), "{}", line.initials);
                text!(points, "{}", line.points);
            } else {
                text!(points, "-");
            }
        }
    }
}
