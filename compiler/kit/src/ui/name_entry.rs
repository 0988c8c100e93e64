//! A keyboard on the screen.

use super::{FRONT, Intent, Label, Theme, blinks, sound};
use crate::input::{Repeat, every_pad};
use crate::video::font::Reader;
use crate::writing::Text;
use crate::{Button, Data, Rect, Vec2, cart, frame, screen_size, text, xy};

const COLUMNS: i32 = 10;
/// As many as fit on either screen.
const MOST_KEYS: usize = 80;
const MOST_BYTES: usize = 4 * MOST_KEYS;

/// A keyboard in the middle of the screen, on which to type a [`Text<N>`].
///
/// The D-pad or the pointer moves; A or a click types; B erases; Start finishes. Await
/// [`enter`](Self::enter), or keep one and call [`update`](Self::update) and [`draw`](Self::draw)
/// in every frame.
#[derive(Data, Clone, Copy)]
pub struct NameEntry<const N: usize> {
    theme: &'static Theme,
    heading: &'static str,
    keys: &'static str,
    /// What has been typed.
    pub name: Text<N>,
    /// The row below the keys has two buttons, each half as wide as a row.
    column: i32,
    row: i32,
    repeat: Repeat,
}

impl<const N: usize> Default for NameEntry<N> {
    fn default() -> Self {
        NameEntry::new(&Theme::DEFAULT, "")
    }
}

#[cart]
impl<const N: usize> NameEntry<N> {
    /// A keyboard of capitals and digits, under a heading.
    #[inline(always)]
    pub fn new(theme: &'static Theme, heading: &'static str) -> Self {
        NameEntry {
            theme,
            heading,
            keys: "ABCDEFGHIJKLMNOPQRSTUVWXYZ.-! 0123456789",
            name: Text::new(),
            column: 0,
            row: 0,
            repeat: Repeat::default(),
        }
    }

    /// With other keys, ten to a row and 80 at most.
    #[track_caller]
    pub fn keys(self, keys: &'static str) -> Self {
        assert!(
            keys.chars().count() <= MOST_KEYS,
            "a keyboard has at most 80 keys"
        );
        NameEntry { keys, ..self }
    }

    /// With a name typed already.
    #[inline(always)]
    pub fn starting_with(self, name: Text<N>) -> Self {
        NameEntry { name, ..self }
    }

    /// Shows the keyboard until the player has finished, and gives the name, which is not empty.
    pub async fn enter<Game>(
        mut self,
        game: &mut Game,
        behind: impl Fn(&mut Game) + 'static,
    ) -> Text<N> {
        let mut is_over = false;
        // One more frame is shown at the end, so that the game does not see the last press.
        loop {
            behind(game);
            self.draw();
            frame().await;
            if is_over {
                return self.name;
            }
            is_over = self.update();
        }
    }

    /// Answers this frame's input, and says whether the player has finished.
    pub fn update(&mut self) -> bool {
        let (intent, rows) = (Intent::now(&mut self.repeat), self.rows());
        let is_clicked = self.steer(intent, rows);
        let finishes = every_pad().pressed(Button::Start);
        let types = (intent.accepts || is_clicked) && !finishes;
        let is_on_button = types && self.row == rows;
        if intent.cancels || is_on_button && self.column < COLUMNS / 2 {
            self.name.pop();
            sound(self.theme.cancelled);
        } else if finishes || is_on_button {
            let is_named = !self.name.is_empty();
            sound(if is_named {
                self.theme.chosen
            } else {
                self.theme.cancelled
            });
            return is_named;
        } else if types {
            let key = self
                .keys
                .chars()
                .nth((self.row * COLUMNS + self.column) as usize);
            let fits = key.is_some_and(|letter| self.name.push(letter));
            sound(if fits {
                self.theme.chosen
            } else {
                self.theme.cancelled
            });
            if self.name.len() == N {
                (self.column, self.row) = (COLUMNS - 1, rows);
            }
        }
        false
    }

    /// Moves the cursor, and says whether a key was clicked.
    fn steer(&mut self, intent: Intent, rows: i32) -> bool {
        let before = (self.column, self.row);
        let stride = if self.row == rows { COLUMNS / 2 } else { 1 };
        self.column = (self.column + intent.across * stride).rem_euclid(COLUMNS);
        self.row = (self.row + intent.down).rem_euclid(rows + 1);
        let keys = self.keys_area(rows);
        let is_pointed_at = intent.points() && intent.pointer.is_in(keys);
        if is_pointed_at {
            let offset = intent.pointer.position() - keys.pos;
            (self.column, self.row) = (
                offset.x.floor() / self.side(),
                offset.y.floor() / self.side(),
            );
        }
        if (self.column, self.row) != before {
            sound(self.theme.moved);
        }
        is_pointed_at && intent.clicks
    }

    /// Draws it, in front of everything so far.
    pub fn draw(&self) {
        let (theme, rows, side) = (self.theme, self.rows(), self.side());
        let keys = self.keys_area(rows);
        let mut area = keys;
        (area.pos.y, area.size.y) = (area.pos.y - 2 * side, area.size.y + 2 * side);
        theme.panel.draw(area.grown(theme.margin()), FRONT);
        let (middle, top) = (area.center().x.floor(), area.top().floor());
        text!(
            theme.pen_if(true, middle, top).centered(),
            "{}",
            Label(self.heading)
        );
        let pen = theme.pen(0, top + side - 1);
        let width = pen.measure(self.name).x.floor();
        let caret = if self.name.len() < N && blinks() {
            "_"
        } else {
            ""
        };
        text!(pen.moved(middle - width / 2, 0), "{}{}", self.name, caret);

        let first = keys.pos + xy(side / 2, self.label_drop());
        let (pen, mut index) = (theme.pen(0, 0), 0);
        let mut reader = Reader::new(pen.typeface());
        for byte in self.keys.bytes().take(MOST_BYTES) {
            if let Some(glyph) = reader.glyph(if byte == b' ' { b'_' } else { byte }) {
                let (column, row) = (index % COLUMNS, index / COLUMNS);
                let is_selected = (column, row) == (self.column, self.row);
                let x = first.x.floor() + column * side - glyph.width / 2;
                let pen = if is_selected {
                    pen.color(theme.highlight)
                } else {
                    pen
                };
                pen.stamp(glyph, x, first.y.floor() + row * side);
                index += 1;
            }
        }
        for (half, label) in [(0, theme.words.erase), (1, theme.words.done)] {
            let x = keys.left().floor() + (2 * half + 1) * COLUMNS * side / 4;
            let y = first.y.floor() + rows * side;
            let is_selected = self.row == rows && self.column * 2 / COLUMNS == half;
            text!(
                theme.pen_if(is_selected, x, y).centered(),
                "{}",
                Label(label)
            );
        }
        let span = if self.row == rows { COLUMNS / 2 } else { 1 };
        let selected = Rect::new(
            self.column / span * span * side,
            self.row * side,
            span * side,
            side,
        );
        FRONT.border(selected.moved(keys.pos), theme.highlight);
    }

    /// From the top of a key to its label.
    fn label_drop(&self) -> i32 {
        2 + self.side() / 8
    }

    fn rows(&self) -> i32 {
        (self.keys.chars().count() as i32 + COLUMNS - 1) / COLUMNS
    }

    fn side(&self) -> i32 {
        self.theme.line_height().max(0) + 4
    }

    /// The keys, and the buttons under them.
    fn keys_area(&self, rows: i32) -> Rect {
        let (side, size) = (self.side(), xy(COLUMNS, rows + 1) * self.side());
        let pos: Vec2 = ((screen_size() - size) / 2 + xy(0, side)).floor();
        Rect { pos, size }
    }
}
