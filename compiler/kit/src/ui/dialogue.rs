//! A box in which someone speaks.

use super::{Choice, FRONT, Intent, Items, Label, Menu, Theme, blinks, sound};
use crate::format::Show;
use crate::input::Repeat;
use crate::writing::Extent;
use crate::{Data, Fx, Image, Rect, Vec2, cart, frame, screen_size, text, xy};

const FRAMES_A_SECOND: u32 = vblank_rom::cycles::FRAMES_PER_SECOND;
/// The lines of a box whose area is not given.
const LINES: i32 = 3;

/// A box whose text is wrapped, appears letter by letter, and has as many pages as it needs.
///
/// A, B, Start or a click shows the rest of a page, and then turns it. Await [`say`](Self::say) or
/// [`ask`](Self::ask), or keep one and call [`update`](Self::update) and
/// [`draw`](Self::draw) in every frame.
#[derive(Data, Clone, Copy)]
pub struct Dialogue {
    theme: &'static Theme,
    area: Option<Rect>,
    speaker: &'static str,
    portrait: Option<Image>,
    page: usize,
    /// The letters that show, in sixtieths.
    progress: u32,
    /// As it was last drawn.
    extent: Extent,
}

impl Default for Dialogue {
    fn default() -> Dialogue {
        Dialogue::new(&Theme::DEFAULT)
    }
}

#[cart]
impl Dialogue {
    /// A box of three lines, along the bottom of the screen.
    #[inline(always)]
    pub fn new(theme: &'static Theme) -> Dialogue {
        Dialogue {
            theme,
            area: None,
            speaker: "",
            portrait: None,
            page: 0,
            progress: 0,
            extent: Extent::default(),
        }
    }

    /// In another part of the screen.
    #[inline(always)]
    pub fn area(mut self, area: Rect) -> Dialogue {
        self.area = Some(area);
        self
    }

    /// With a name on its top edge.
    #[inline(always)]
    pub fn speaker(self, speaker: &'static str) -> Dialogue {
        Dialogue { speaker, ..self }
    }

    /// With a picture left of its text.
    #[inline(always)]
    pub fn portrait(mut self, portrait: Image) -> Dialogue {
        self.portrait = Some(portrait);
        self
    }

    /// Shows a text until the player has read it all.
    pub async fn say<Game>(
        mut self,
        game: &mut Game,
        behind: impl Fn(&mut Game) + 'static,
        text: impl Show,
    ) {
        let mut is_over = false;
        // One more frame is shown at the end, so that the game does not see the last press.
        loop {
            behind(game);
            self.draw(&text);
            frame().await;
            if is_over {
                return;
            }
            let mut next = self;
            is_over = next.update();
            if !is_over {
                self = next;
            }
        }
    }

    /// Shows a text and then a menu of answers, and gives the index of the one that is chosen.
    /// Going back moves the cursor to the last.
    pub async fn ask<Game, Item: Show>(
        mut self,
        game: &mut Game,
        behind: impl Fn(&mut Game) + 'static,
        text: impl Show,
        answers: impl Items<Item>,
    ) -> usize {
        assert!(!answers.listed().is_empty(), "a question needs an answer");
        let area = self.bounds();
        let corner = Vec2::new(area.right(), area.top());
        let (mut menu, mut answer) = (Menu::new(self.theme).ending_at(corner), None);
        loop {
            behind(game);
            self.draw_page(&text, false);
            let is_asking = self.is_page_shown() && self.is_on_last_page();
            if is_asking {
                menu.draw(answers.listed());
            }
            frame().await;
            if let Some(index) = answer {
                return index;
            } else if !is_asking {
                self.update();
                continue;
            }
            match menu.update() {
                Some(Choice::Item(index)) => answer = Some(index),
                Some(Choice::Cancelled) => menu.selected = answers.listed().len() - 1,
                None => {}
            }
        }
    }

    /// Answers this frame's input, for the text that was last drawn, and says whether the player
    /// has turned its last page. Then it is ready for another text.
    pub fn update(&mut self) -> bool {
        let intent = Intent::now(&mut Repeat::default());
        let is_pressed = intent.accepts || intent.cancels || intent.clicks;
        if self.extent.pages == 0 {
            return false;
        } else if !self.is_page_shown() {
            let before = self.letters();
            self.progress = match is_pressed {
                true => self.extent.letters as u32 * FRAMES_A_SECOND,
                false => self.progress.saturating_add(self.theme.letters_a_second),
            };
            if self.letters() / 3 != before / 3 {
                sound(self.theme.letter);
            }
            return false;
        } else if !is_pressed {
            return false;
        }
        sound(self.theme.moved);
        let is_over = self.is_on_last_page();
        self.page = if is_over { 0 } else { self.page + 1 };
        (self.progress, self.extent) = (0, Extent::default());
        is_over
    }

    /// Draws it, in front of everything so far.
    #[track_caller]
    pub fn draw(&mut self, text: impl Show) {
        self.draw_page(text, true);
    }

    #[track_caller]
    fn draw_page(&mut self, text: impl Show, ends_with_a_press: bool) {
        let column = self.theme.pen(0, 0).wrapped(self.draw_frame());
        self.extent = column.page(self.page).revealed(self.letters()).draw(text);
        if self.is_page_shown() && (ends_with_a_press || !self.is_on_last_page()) {
            let (area, margin) = (self.bounds(), self.theme.margin());
            let inset = xy(margin + 2, margin / 2 + 1 + blinks() as i32);
            FRONT.draw(self.theme.more, area.pos + area.size - inset);
        }
    }

    /// Draws all but the text, and gives the box for that.
    fn draw_frame(&self) -> Rect {
        let (theme, area) = (self.theme, self.bounds());
        let margin = theme.margin();
        theme.panel.draw(area, FRONT);
        if !self.speaker.is_empty() {
            let size = theme.pen(0, 0).measure(Label(self.speaker)) + xy(2 * margin, margin + 1);
            let pos = area.pos + Vec2::new(Fx::int(margin), -size.y + margin / 2);
            theme.panel.draw(Rect { pos, size }, FRONT);
            let (x, y) = (pos.x.floor() + margin, pos.y.floor() + margin / 2 + 1);
            text!(theme.pen_if(true, x, y), "{}", Label(self.speaker));
        }
        let mut inside = area.grown(-margin);
        // The last line needs no gap under it.
        inside.size.y += 2;
        if let Some(portrait) = self.portrait {
            let bounds = portrait.bounds(Vec2::ZERO);
            let x = inside.left() - bounds.left();
            FRONT.draw(portrait, Vec2::new(x, area.center().y - bounds.center().y));
            inside.pos.x += bounds.size.x + margin;
            inside.size.x -= bounds.size.x + margin;
        }
        inside
    }

    fn bounds(&self) -> Rect {
        let (margin, screen) = (self.theme.margin(), screen_size());
        let (gap, height) = (margin / 2, LINES * self.theme.line_height() + 2 * margin);
        let (width, y) = (screen.x.floor() - 2 * gap, screen.y.floor() - gap - height);
        self.area.unwrap_or(Rect::new(gap, y, width, height))
    }

    #[inline(always)]
    fn letters(&self) -> usize {
        (self.progress / FRAMES_A_SECOND) as usize
    }

    #[inline(always)]
    fn is_page_shown(&self) -> bool {
        self.letters() >= self.extent.letters
    }

    #[inline(always)]
    fn is_on_last_page(&self) -> bool {
        self.page + 1 >= self.extent.pages
    }
}
