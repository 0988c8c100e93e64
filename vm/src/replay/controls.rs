//! One frame's input as text, such as `left a | right @120,80 click`.

use std::fmt;

use vblank_rom::{Button, Pad, Pointer, PointerButton, Screen, nearest};

use super::{ReplayError, error::Line, parse::is_separator};
use crate::{Controls, Pads};

const WHEEL: &str = "wheel";

impl Controls {
    /// Reads input as a replay writes it.
    pub fn parse(text: &str) -> Result<Self, ReplayError> {
        Self::in_line(Line { number: 1, text }, text)
    }

    pub(super) fn in_line(line: Line<'_>, text: &str) -> Result<Self, ReplayError> {
        let (buttons, pointer) = match text.split_once('@') {
            Some((buttons, pointer)) => (buttons, Some(pointer)),
            None => (text, None),
        };
        let mut pads = Pads::default();
        for (index, names) in buttons.split('|').enumerate() {
            let pad = pads
                .get_mut(index)
                .ok_or_else(|| line.error(names, "there are only four pads"))?;
            *pad = words(names)
                .map(|name| parse_button(line, name))
                .collect::<Result<Pad, _>>()?;
        }
        let pointer = pointer.map_or(Ok(Pointer::AWAY), |text| parse_pointer(line, text))?;
        Ok(Self { pads, pointer })
    }
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(is_separator).filter(|word| !word.is_empty())
}

fn pointer_words() -> impl Iterator<Item = &'static str> {
    let buttons = PointerButton::ALL.into_iter().map(PointerButton::name);
    buttons.chain([WHEEL])
}

fn parse_button(line: Line<'_>, name: &str) -> Result<Button, ReplayError> {
    Button::from_name(name).ok_or_else(|| {
        let message = if name.starts_with(|c: char| c.is_ascii_digit()) {
            "a line has one number of frames, with no space or comma in it".into()
        } else if name.starts_with("//") {
            "a comment starts with `#`".into()
        } else if pointer_words().any(|word| word.eq_ignore_ascii_case(name)) {
            format!("say where the pointer is first, as in `@120,80 {name}`")
        } else {
            let meant = nearest(name, Button::ALL.map(Button::name)).unwrap_or_default();
            format!("`{name}` is not a button; did you mean `{meant}`?")
        };
        line.error(name, message)
    })
}

/// Reads what follows `@`.
fn parse_pointer(line: Line<'_>, text: &str) -> Result<Pointer, ReplayError> {
    if let Some(bar) = text.find('|') {
        return Err(line.error(&text[bar..], "put every pad before the `@`"));
    }
    let mut words = words(text);
    let number = |word: Option<&str>, least: i32, most: i32, usage: &str| {
        let word = word.unwrap_or(&text[text.len()..]);
        let number = word.parse().ok().filter(|it| (least..=most).contains(it));
        number.ok_or_else(|| {
            let message = format!("{usage} is a whole number from {least} to {most}");
            line.error(word, message)
        })
    };
    let screen = Screen::Wide;
    let [right, bottom] = [screen.width(), screen.height()].map(|side| side as i32 - 1);
    let x = number(words.next(), 0, right, "in `@X,Y`, X")?;
    let y = number(words.next(), 0, bottom, "in `@X,Y`, Y")?;
    let (mut pointer, mut has_wheel) = (Pointer::on(screen, x, y), false);
    while let Some(word) = words.next() {
        let is_it = |button: &PointerButton| button.name().eq_ignore_ascii_case(word);
        if let Some(button) = PointerButton::ALL.into_iter().find(is_it) {
            pointer = pointer.with(button, true);
        } else if word.eq_ignore_ascii_case(WHEEL) {
            if std::mem::replace(&mut has_wheel, true) {
                return Err(line.error(word, "a line has one `wheel`"));
            }
            let most = Pointer::MOST_NOTCHES;
            pointer = pointer.turning(number(words.next(), -most, most, "in `wheel N`, N")?);
        } else if Button::from_name(word).is_some() {
            let message = "put a pad's buttons before the `@`; the pointer's are `click`, \
                           `right-click` and `middle-click`";
            return Err(line.error(word, message));
        } else {
            let meant = nearest(word, pointer_words()).unwrap_or_default();
            let message = format!("the pointer has no `{word}`; did you mean `{meant}`?");
            return Err(line.error(word, message));
        }
    }
    Ok(pointer)
}

/// As a replay writes it. No input at all is no text.
impl fmt::Display for Controls {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { pads, pointer } = *self;
        let last = pads.iter().rposition(|&pad| pad != Pad::NONE);
        let mut words = Vec::new();
        for (index, pad) in pads[..last.map_or(0, |last| last + 1)].iter().enumerate() {
            words.extend((index > 0).then(|| "|".to_owned()));
            words.extend(pad.buttons().map(|button| button.name().into()));
        }
        words.extend(pointer.position().map(|(x, y)| format!("@{x},{y}")));
        let held = PointerButton::ALL
            .into_iter()
            .filter(|&it| pointer.holds(it));
        words.extend(held.map(|button| button.name().into()));
        words.extend((pointer.wheel() != 0).then(|| format!("{WHEEL} {}", pointer.wheel())));
        f.write_str(&words.join(" "))
    }
}
