//! A list to choose from.

use super::{FRONT, Intent, Label, Theme, sound};
use crate::format::Show;
use crate::input::Repeat;
use crate::{Data, Fx, Pool, Rect, Vec2, cart, frame, screen_size, text, xy};

/// What a [`Menu`] lists: an array, a slice or a [`Pool`] of anything that `text!` can show.
#[cart]
pub trait Items<Item> {
    /// The items, from the top.
    fn listed(&self) -> &[Item];
}

#[cart]
impl<T, const N: usize> Items<T> for [T; N] {
    #[inline(always)]
    fn listed(&self) -> &[T] {
        self
    }
}

#[cart]
impl<T, const N: usize> Items<T> for &[T; N] {
    #[inline(always)]
    fn listed(&self) -> &[T] {
        *self
    }
}

#[cart]
impl<T> Items<T> for &[T] {
    #[inline(always)]
    fn listed(&self) -> &[T] {
        self
    }
}

#[cart]
impl<T: Data, const N: usize> Items<T> for Pool<T, N> {
    #[inline(always)]
    fn listed(&self) -> &[T] {
        self.as_slice()
    }
}

/// How a [`Menu`] was closed.
#[derive(Data, Clone, Copy, Debug, PartialEq, Eq)]
pub enum Choice {
    /// The item with this index was chosen.
    Item(usize),
    /// The player went back.
    Cancelled,
}

/// A list to choose from, in a panel that fits it. One that is too long for the screen scrolls.
///
/// Up, down and the wheel move; A, Start or a click chooses; B or a right click goes back. Await
/// [`choose`](Self::choose), or keep a menu and call [`update`](Self::update) and
/// [`draw`](Self::draw) in every frame.
#[derive(Data, Clone, Copy)]
pub struct Menu {
    theme: &'static Theme,
    heading: &'static str,
    anchor: Option<Vec2>,
    /// How many halves of its size lie left of the anchor and above it.
    halves: i32,
    most_rows: usize,
    spare_width: i32,
    /// The index of the item that the cursor is on.
    pub selected: usize,
    /// The first item that shows.
    top: usize,
    repeat: Repeat,
    /// As it was last drawn: its items, those that show, and the first of those's box.
    count: usize,
    rows: usize,
    first_row: Rect,
}

impl Default for Menu {
    fn default() -> Menu {
        Menu::new(&Theme::DEFAULT)
    }
}

#[cart]
impl Menu {
    /// A menu in the middle of the screen.
    #[inline(always)]
    pub fn new(theme: &'static Theme) -> Menu {
        Menu {
            theme,
            heading: "",
            anchor: None,
            halves: 1,
            most_rows: u16::MAX as usize,
            spare_width: 0,
            selected: 0,
            top: 0,
            repeat: Repeat::default(),
            count: 0,
            rows: 0,
            first_row: Rect::default(),
        }
    }

    /// With its top left here. Wherever a menu is put, it is kept on the screen.
    #[inline(always)]
    pub fn at(self, top_left: Vec2) -> Menu {
        self.anchored(top_left, 0)
    }

    /// With its middle here.
    #[inline(always)]
    pub fn around(self, middle: Vec2) -> Menu {
        self.anchored(middle, 1)
    }

    /// With its bottom right here.
    #[inline(always)]
    pub fn ending_at(self, bottom_right: Vec2) -> Menu {
        self.anchored(bottom_right, 2)
    }

    #[inline(always)]
    fn anchored(mut self, anchor: Vec2, halves: i32) -> Menu {
        (self.anchor, self.halves) = (Some(anchor), halves);
        self
    }

    /// With a heading.
    #[inline(always)]
    pub fn heading(self, heading: &'static str) -> Menu {
        Menu { heading, ..self }
    }

    /// Showing no more items than this at once.
    #[inline(always)]
    pub fn rows(self, most_rows: usize) -> Menu {
        Menu { most_rows, ..self }
    }

    /// With this many more pixels right of its items, for what the game draws there.
    #[inline(always)]
    pub fn wider(mut self, pixels: i32) -> Menu {
        self.spare_width = pixels;
        self
    }

    /// With the cursor on this item.
    #[inline(always)]
    pub fn starting_at(self, selected: usize) -> Menu {
        Menu { selected, ..self }
    }

    /// Where an item was last drawn, with the cursor's room and any from [`wider`](Self::wider).
    pub fn area_of(&self, index: usize) -> Option<Rect> {
        let row = index.wrapping_sub(self.top);
        let down = self.first_row.size.y * row.min(self.rows) as i32;
        (row < self.rows).then_some(self.first_row.moved(Vec2::new(Fx::ZERO, down)))
    }

    /// Shows the menu until the player closes it, and gives the index that was chosen, if any.
    pub async fn choose<Game, Item: Show>(
        mut self,
        game: &mut Game,
        behind: impl Fn(&mut Game) + 'static,
        items: impl Items<Item>,
    ) -> Option<usize> {
        let mut choice = None;
        // One more frame is shown after a choice, so that the game does not see its press.
        loop {
            behind(game);
            self.draw(items.listed());
            frame().await;
            match choice {
                Some(Choice::Item(index)) => return Some(index),
                Some(Choice::Cancelled) => return None,
                None => choice = self.update(),
            }
        }
    }

    /// Answers this frame's input, for the items that were last drawn.
    pub fn update(&mut self) -> Option<Choice> {
        let intent = self.intent();
        self.obey(intent)
    }

    pub(crate) fn intent(&mut self) -> Intent {
        Intent::now(&mut self.repeat)
    }

    pub(crate) fn obey(&mut self, intent: Intent) -> Option<Choice> {
        if intent.cancels {
            sound(self.theme.cancelled);
            return Some(Choice::Cancelled);
        }
        if self.count == 0 {
            return None;
        }
        let (before, count) = (self.selected, self.count as i32);
        let stepped = (before as i32 + intent.down).rem_euclid(count);
        self.selected = (stepped + intent.pointer.wheel()).clamp(0, count - 1) as usize;
        let mut accepts = intent.accepts;
        if let Some(row) = self.row_under(intent).filter(|_| intent.points()) {
            let is_listed = (0..self.rows as i32).contains(&row);
            // A click on the arrow above or below the list scrolls it.
            if is_listed || intent.clicks && self.rows < self.count {
                self.selected = (self.top as i32 + row).clamp(0, count - 1) as usize;
            }
            accepts |= is_listed && intent.clicks;
        }
        if accepts {
            sound(self.theme.chosen);
        } else if self.selected != before {
            sound(self.theme.moved);
        }
        accepts.then_some(Choice::Item(self.selected))
    }

    /// From -1, just above the list, to just below it.
    fn row_under(&self, intent: Intent) -> Option<i32> {
        let offset = intent.pointer.position() - self.first_row.pos;
        let row = offset.y.floor().div_euclid(self.first_row.size.y.floor());
        let is_beside = offset.x < 0 || offset.x >= self.first_row.size.x;
        (!is_beside && (-1..=self.rows as i32).contains(&row)).then_some(row)
    }

    /// Draws it, in front of everything so far.
    #[track_caller]
    pub fn draw<Item: Show>(&mut self, items: &[Item]) {
        let (theme, mut widest) = (self.theme, 0);
        for item in items {
            widest = widest.max(theme.pen(0, 0).measure(Label(item)).x.floor());
        }
        self.draw_frame(items.len(), widest);
        let x = self.first_row.left().floor() + theme.cursor_room();
        for (index, item) in items.iter().enumerate() {
            if let Some(area) = self.area_of(index) {
                let y = area.top().floor() + 2;
                text!(
                    theme.pen_if(index == self.selected, x, y),
                    "{}",
                    Label(item)
                );
                if index == self.selected {
                    theme.point_to(x, y);
                }
            }
        }
    }

    /// Lays it out, and draws all but its items.
    fn draw_frame(&mut self, count: usize, widest: i32) {
        let (theme, screen) = (self.theme, screen_size());
        let (margin, step) = (theme.margin(), theme.line_height().max(1) + 2);
        let above = if self.heading.is_empty() {
            0
        } else {
            step + margin / 2
        };
        let fitting = (screen.y.floor() - above - 2 * margin) / step;
        self.count = count;
        self.rows = count.min(self.most_rows.min(fitting.max(1) as usize).max(1));
        self.selected = self.selected.min(count.saturating_sub(1));
        let least_top = (self.selected + 1).saturating_sub(self.rows);
        self.top = self
            .top
            .max(least_top)
            .min(self.selected)
            .min(count - self.rows);

        let heading_width = theme.pen(0, 0).measure(Label(self.heading)).x.floor();
        let width = heading_width.max(theme.cursor_room() + widest + self.spare_width);
        let size = xy(
            width + 2 * margin,
            above + self.rows as i32 * step + 2 * margin - 2,
        );
        let wanted = self.anchor.unwrap_or(screen / 2) - size * self.halves / 2;
        let x = wanted.x.min(screen.x - size.x).max(0).floor();
        let y = wanted.y.min(screen.y - size.y).max(0).floor();
        self.first_row = Rect::new(x + margin, y + margin + above - 1, width, step);

        theme.panel.draw(
            Rect {
                pos: xy(x, y),
                size,
            },
            FRONT,
        );
        let middle = x + margin + width / 2;
        text!(
            theme.pen_if(true, middle, y + margin).centered(),
            "{}",
            Label(self.heading)
        );
        if self.top > 0 {
            let tip = xy(middle, y + margin + above - 2);
            FRONT.flip_y(true).draw(theme.more, tip);
        }
        if self.top + self.rows < count {
            FRONT.draw(theme.more, xy(middle, y + size.y.floor() - margin + 1));
        }
    }
}
