//! The help, the menu's prompts, the fault screen and build errors.

use std::path::Path;

use vblank_rom::{Button, Grouped, printable};

use super::canvas::{Canvas, Colour, Rect};
use super::font::{self, CELL_WIDTH, LINE_HEIGHT};
use super::theme::*;
use crate::input::{Action, Input, Target};
use crate::session::Stop;

const TITLE_HEIGHT: i32 = 26;
const KEY_ROW_HEIGHT: i32 = 15;
const CALLERS_SHOWN: usize = 6;

/// Dims the window and draws a titled box. Returns the room inside it.
fn dialog(canvas: &mut Canvas, size: (i32, i32), title: &str, colour: Colour) -> Rect {
    let all = canvas.bounds();
    let area = all.centred(size.0 + 2 * PADDING, size.1 + TITLE_HEIGHT + 2 * PADDING);
    let area = Rect {
        x: area.x.max(0),
        y: area.y.max(0),
        ..area
    };
    canvas.fill(all, SHADE);
    panel(canvas, area, PANEL, EDGE);
    canvas.fill(Rect::new(area.x + 1, area.y, area.width - 2, 2), colour);
    let inside = area.inset(PADDING);
    canvas.large_text(inside.x, inside.y, 2, title, colour);
    Rect::new(inside.x, inside.y + TITLE_HEIGHT, size.0, size.1)
}

/// A dialog of paragraphs, each in its colour, with so much room to spare under them.
fn text_dialog(
    canvas: &mut Canvas,
    title: &str,
    colour: Colour,
    paragraphs: &[(String, Colour)],
    spare: i32,
) -> Rect {
    let width = (canvas.bounds().width - 2 * (PADDING + MARGIN)).min(340);
    let lines = paragraphs.iter().flat_map(|(text, colour)| {
        (font::wrap(text, width).into_iter()).map(|line| (line, *colour))
    });
    let lines = Vec::from_iter(lines);
    let size = (width, lines.len() as i32 * LINE_HEIGHT + spare);
    let room = dialog(canvas, size, title, colour);
    for (row, (line, colour)) in (0..).zip(lines) {
        canvas.text(room.x, room.y + row * LINE_HEIGHT, line, colour);
    }
    room
}

/// A question of the menu's, and how to leave it.
pub fn draw_prompt(canvas: &mut Canvas, title: &str, [text, way_out]: [String; 2], warns: bool) {
    let paragraphs = [(text + "\n ", TEXT), (way_out, FAINT)];
    let colour = if warns { CAUTION } else { ACCENT };
    text_dialog(canvas, title, colour, &paragraphs, 0);
}

/// Every key, as it is bound now.
pub fn draw_help(canvas: &mut Canvas, input: &Input, settings: &Path) {
    const COLUMN_WIDTHS: [i32; 3] = [172, 138, 138];
    const SECOND_PAD_WIDTH: i32 = 48;
    let width: i32 = COLUMN_WIDTHS.iter().sum();
    let labelled = |target: Target| (target, target.label());
    let pad = Button::ALL.map(|button| labelled(Target::Button(0, button)));
    let actions = Action::ALL.map(|(action, ..)| labelled(Target::Action(action)));
    let (playing, keeping) = actions.split_at(actions.len().div_ceil(2));
    let height = (pad.len() as i32 + 1) * KEY_ROW_HEIGHT + 6 + 2 * LINE_HEIGHT;
    if canvas.bounds().width < width + PADDING
        || canvas.bounds().height < height + TITLE_HEIGHT + 2 * PADDING
    {
        return draw_small_help(canvas, input, &[&pad[..], &actions].concat());
    }
    let room = dialog(canvas, (width - PADDING, height), "Keys", ACCENT);
    let columns = [
        ("Pad 1", &pad[..]),
        ("Playing", playing),
        ("Tools", keeping),
    ];
    let mut x = room.x;
    let heading = |canvas: &mut Canvas, x, right, text| {
        let after = canvas.text(x, room.y, text, ACCENT) + 3;
        canvas.fill(Rect::new(after, room.y + 3, right - after, 1), RAISED);
    };
    for ((title, rows), width) in columns.into_iter().zip(COLUMN_WIDTHS) {
        let has_second_pad = x == room.x;
        let right = x + width - PADDING - SECOND_PAD_WIDTH * i32::from(has_second_pad);
        heading(canvas, x, right, title);
        if has_second_pad {
            heading(canvas, right + MARGIN, right + SECOND_PAD_WIDTH, "Pad 2");
        }
        for (row, (target, text)) in (1..).zip(rows) {
            let y = room.y + row * KEY_ROW_HEIGHT;
            canvas.text(x, y, text, TEXT);
            keycaps_to(canvas, right, y, &input.keys_for(*target));
            if let Target::Button(_, button) = *target {
                let keys = input.keys_for(Target::Button(1, button));
                keycaps_to(
                    canvas,
                    right + SECOND_PAD_WIDTH,
                    y,
                    &keys[..keys.len().min(1)],
                );
            }
        }
        x += width;
    }
    let note = format!(
        "Hold fast-forward and rewind. Change keys and gamepads in the menu, or in\n{}",
        settings.display()
    );
    for (row, line) in (0..2).zip(note.lines()) {
        let y = room.bottom() - (2 - row) * LINE_HEIGHT + 4;
        canvas.text(room.x, y, &font::shorten(line, room.width), FAINT);
    }
}

/// The keys as two plain columns, which fit a window of the console's own size.
fn draw_small_help(canvas: &mut Canvas, input: &Input, rows: &[(Target, String)]) {
    let all = canvas.bounds();
    canvas.fill(all, PANEL);
    let width = all.width / 2;
    for (side, column) in (0..).zip(rows.chunks(rows.len().div_ceil(2))) {
        for (row, (target, text)) in (0..).zip(column) {
            let (x, y) = (side * width, MARGIN + row * LINE_HEIGHT);
            canvas.text(x + MARGIN, y, text, TEXT);
            if let Some(key) = input.keys_for(*target).first() {
                canvas.text_to(x + width - MARGIN, y, key, ACCENT);
            }
        }
    }
}

/// Why the game has stopped, and the ways on from there.
pub fn draw_stop(canvas: &mut Canvas, stop: &Stop, input: &Input) {
    let mut paragraphs = Vec::new();
    let (title, colour) = match stop {
        Stop::Exit(status) => {
            paragraphs.push((format!("It exited with status {status}."), TEXT));
            ("The game has ended", ACCENT)
        }
        Stop::Fault(fault) => {
            let cause: String = printable(&fault.cause.to_string())
                .chars()
                .take(400)
                .collect();
            paragraphs.push((format!("{cause}\n "), TEXT));
            paragraphs.push((fault.place.to_string(), CAUTION));
            let callers = fault.callers.iter().take(CALLERS_SHOWN);
            paragraphs.extend(callers.map(|caller| (format!("called from {caller}"), FAINT)));
            paragraphs.push((format!("in frame {}", Grouped(fault.frame)), FAINT));
            ("The game has faulted", DANGER)
        }
    };
    let room = text_dialog(canvas, title, colour, &paragraphs, 20);
    let [rewind, reset, load] =
        [Action::Rewind, Action::Reset, Action::LoadState].map(|a| input.key_for(a));
    let keys = [
        (&*rewind, "Hold to rewind"),
        (&reset, "Reset"),
        (&load, "Load state"),
    ];
    hints(canvas, room.x, room.bottom() - 8, &keys);
}

/// The start of the compiler's message, over the top of a game that keeps running.
pub fn draw_build_error(canvas: &mut Canvas, message: &str, input: &Input) {
    let all = canvas.bounds().inset(MARGIN);
    let columns = ((all.width - 2 * MARGIN) / CELL_WIDTH).max(1) as usize;
    let mut lines = Vec::new();
    for line in message.lines() {
        let colour = match line.trim_start() {
            text if text.starts_with("error") || text.contains("^^") => DANGER,
            text if text.starts_with("-->") => CAUTION,
            _ => TEXT,
        };
        let characters: Vec<char> = line.chars().collect();
        lines.extend(
            characters
                .chunks(columns)
                .map(|part| (String::from_iter(part), colour)),
        );
    }
    lines.truncate((all.height * 2 / 3 / LINE_HEIGHT).max(0) as usize);
    let area = Rect {
        height: lines.len() as i32 * LINE_HEIGHT + 2 * MARGIN + 16,
        ..all
    };
    panel(canvas, area, GLASS, DANGER);
    let room = area.inset(MARGIN);
    for (row, (line, colour)) in (0..).zip(lines) {
        canvas.code(room.x, room.y + row * LINE_HEIGHT, &line, colour);
    }
    let close = input.key_for(Action::Menu);
    hints(
        canvas,
        room.x,
        room.bottom() - 9,
        &[(&close, "Hide. The whole message is in the terminal")],
    );
}
