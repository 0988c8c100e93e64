//! How the interface looks and sounds, and what it answers to.

use vblank_rom::memory::FRAME;

use super::{NineSlice, Panel};
use crate::format::{Format, Show, Sink};
use crate::hardware::read;
use crate::input::{Click, Pointer, Repeat, every_pad};
use crate::{Button, Color, Data, Effect, Font, Image, Legend, Pen, Picture, Style, Vec2};
use crate::{asset, cart, effect, play, rgb, screen_size, xy};

/// The style of all of the interface.
pub(crate) const FRONT: Style = Style::SCREEN.priority(7);

const NIGHT: Color = rgb(0x0c0a1c);
const GOLD: Color = rgb(0xffd860);
const KEY: Legend = Legend::new()
    .color('k', NIGHT)
    .color('b', rgb(0x242854))
    .color('s', rgb(0x6870b0))
    .color('w', rgb(0xd8e0f8))
    .color('g', GOLD);

asset!(PANEL: Panel = NineSlice::new(Picture::grid("
    ..kkk..
    .kwwwk.
    kwbbbsk
    kwbbbsk
    kwbbbsk
    .ksssk.
    ..kkk..", KEY), 3));
asset!(CURSOR: Image = Picture::grid("gk..\nggk.\ngggk\nggk.\ngk..", KEY).pivot(4, 2));
asset!(MORE: Image = Picture::grid("ggggg\nkgggk\n.kgk.\n..k..", KEY).pivot(2, 2));
asset!(MOVED: Effect = effect("@pulse25 v7 o5 a64"));
asset!(CHOSEN: Effect = effect("@pulse25 v8 o5 l32 e b"));
asset!(CANCELLED: Effect = effect("@pulse25 v7 o4 l32 b e"));
asset!(LETTER: Effect = effect("@pulse25 v3 o4 g64"));

/// How panels, menus and dialogue look and sound. Make yours a constant that changes some of
/// [`Theme::DEFAULT`]; what it replaces takes no room in the ROM or the palette.
///
/// ```
/// use vblank_kit::{prelude::*, ui::Theme};
///
/// const THEME: Theme = Theme { highlight: rgb(0x80ffc0), letter: None, ..Theme::DEFAULT };
/// ```
#[derive(Data, Clone, Copy)]
pub struct Theme {
    /// What goes behind the text.
    pub panel: Panel,
    /// The pixels from a panel's edge to its text, on the larger screen. The smaller has two thirds.
    pub padding: i32,
    /// With none, the built-in font that suits the screen.
    pub font: Option<Font>,
    /// The colour of text. [`Color::CLEAR`] leaves a font's own colours.
    pub ink: Color,
    /// The colour of headings, and of what is selected.
    pub highlight: Color,
    /// The colour of the text's shadow, or [`Color::CLEAR`] for none.
    pub shadow: Color,
    /// Marks what is selected. Its pivot goes just left of that, halfway down.
    pub cursor: Image,
    /// Points down, to say that there is more.
    pub more: Image,
    /// The sound of the cursor.
    pub moved: Option<Effect>,
    /// The sound of a choice.
    pub chosen: Option<Effect>,
    /// The sound of going back.
    pub cancelled: Option<Effect>,
    /// The sound of dialogue as it appears.
    pub letter: Option<Effect>,
    /// How fast dialogue appears.
    pub letters_a_second: u32,
    /// What name entry and the [shell](crate::shell) say.
    pub words: Words,
}

/// The kit's own words, for a game to change or to translate.
#[derive(Data, Clone, Copy)]
#[expect(missing_docs, reason = "`Words::ENGLISH` shows what each says")]
pub struct Words {
    pub start: &'static str,
    pub scores: &'static str,
    pub options: &'static str,
    pub demo: &'static str,
    pub paused: &'static str,
    pub resume: &'static str,
    pub quit: &'static str,
    pub music: &'static str,
    pub effects: &'static str,
    pub back: &'static str,
    pub initials: &'static str,
    pub erase: &'static str,
    pub done: &'static str,
}

impl Words {
    /// The default.
    pub const ENGLISH: Words = Words {
        start: "Start",
        scores: "Best scores",
        options: "Options",
        demo: "Demo - press Start",
        paused: "Paused",
        resume: "Resume",
        quit: "Quit",
        music: "Music",
        effects: "Effects",
        back: "Back",
        initials: "Your initials",
        erase: "Erase",
        done: "Done",
    };
}

impl Theme {
    /// White on dark blue, with gold for what is selected.
    pub const DEFAULT: Theme = Theme {
        panel: PANEL,
        padding: 8,
        font: None,
        ink: Color::WHITE,
        highlight: GOLD,
        shadow: NIGHT,
        cursor: CURSOR,
        more: MORE,
        moved: Some(MOVED),
        chosen: Some(CHOSEN),
        cancelled: Some(CANCELLED),
        letter: Some(LETTER),
        letters_a_second: 45,
        words: Words::ENGLISH,
    };
}

#[cart]
impl Theme {
    /// A pen in its font and colours, whose text has its top left at (x, y).
    #[inline(always)]
    pub fn pen(&self, x: i32, y: i32) -> Pen {
        let pen = Pen::at(x, y).color(self.ink).shadow(self.shadow);
        match self.font {
            Some(font) => pen.font(font),
            None => pen,
        }
    }

    #[inline(always)]
    pub(crate) fn pen_if(&self, is_selected: bool, x: i32, y: i32) -> Pen {
        let color = if is_selected {
            self.highlight
        } else {
            self.ink
        };
        self.pen(x, y).color(color)
    }

    /// Its padding on this screen.
    pub(crate) fn margin(&self) -> i32 {
        if screen_size().x < 200 {
            (2 * self.padding + 1) / 3
        } else {
            self.padding
        }
    }

    pub(crate) fn line_height(&self) -> i32 {
        self.pen(0, 0).line_height()
    }

    /// The room that the cursor needs beside a line.
    pub(crate) fn cursor_room(&self) -> i32 {
        3 - self.cursor.bounds(Vec2::ZERO).left().floor()
    }

    /// Draws the cursor beside text whose top left is (x, y).
    pub(crate) fn point_to(&self, x: i32, y: i32) {
        let middle = y + self.line_height() / 3;
        FRONT.draw(self.cursor, xy(x - 1 - blinks() as i32, middle));
    }
}

/// Text on one line. Cutting it at what a screen can hold spares the proof the ROM's longest text.
#[derive(Data)]
pub(crate) struct Label<T>(pub T);

#[cart]
impl<T: Show> Show for Label<T> {
    #[track_caller]
    fn show(&self, out: &mut impl Sink, _: Format) {
        self.0
            .show(out, const { Format::PLAIN.with_most_bytes(80) });
    }
}

/// True and false in turn, twice a second.
#[cart]
#[inline(always)]
pub(crate) fn blinks() -> bool {
    read::<u32>(FRAME) & 16 != 0
}

#[cart]
pub(crate) fn sound(effect: Option<Effect>) {
    if let Some(effect) = effect {
        play(effect);
    }
}

/// What the players ask of the interface in a frame.
#[derive(Data, Clone, Copy)]
pub(crate) struct Intent {
    /// The D-pad's steps, which repeat.
    pub across: i32,
    pub down: i32,
    /// A or Start.
    pub accepts: bool,
    /// B, or the pointer's right button.
    pub cancels: bool,
    /// The pointer's left button.
    pub clicks: bool,
    pub pointer: Pointer,
    /// Whether anything at all was done.
    pub is_active: bool,
}

#[cart]
impl Intent {
    pub fn now(repeat: &mut Repeat) -> Intent {
        let (pad, pointer) = (every_pad(), Pointer::if_declared());
        let again = repeat.update(pad);
        let clicks = pointer.pressed(Click::Left);
        Intent {
            across: again.pressed(Button::Right) as i32 - again.pressed(Button::Left) as i32,
            down: again.pressed(Button::Down) as i32 - again.pressed(Button::Up) as i32,
            accepts: pad.pressed(Button::A) || pad.pressed(Button::Start),
            cancels: pad.pressed(Button::B) || pointer.pressed(Click::Right),
            clicks,
            pointer,
            is_active: again.any_pressed() || clicks || pointer.has_moved(),
        }
    }

    /// Whether a button of a pad, or the pointer's main one, has just gone down.
    pub fn any_press() -> bool {
        every_pad().any_pressed() || Pointer::if_declared().pressed(Click::Left)
    }

    /// Whether the pointer should move the selection to where it is.
    #[inline(always)]
    pub fn points(self) -> bool {
        self.clicks || self.pointer.has_moved()
    }
}
