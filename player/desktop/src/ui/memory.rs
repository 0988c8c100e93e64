//! The game's state, by the names of its fields, a level at a time.

use vblank_rom::Button;
use vblank_vm::Console;
use vblank_vm::watch::{self, Variable};

use super::canvas::{Canvas, Rect};
use super::font::{self, CELL_WIDTH};
use super::theme::*;

const ROW_HEIGHT: i32 = 13;
const NAME_WIDTH: i32 = 110;
const ADDRESS_WIDTH: i32 = 7 * CELL_WIDTH;
/// How many rows L and R go.
const LEAP: usize = 20;
/// More fields than this would not fit on a row.
const FIELDS_SUMMED_UP: usize = 12;

/// A field or an element.
type Part<'a> = (String, Variable<'a>);

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct MemoryViewer {
    /// Which part has been opened at each level.
    opened: Vec<usize>,
    chosen: usize,
}

impl MemoryViewer {
    pub fn press(&mut self, button: Button, console: &Console) {
        let (path, rows) = self.level(console);
        let last = rows.len().saturating_sub(1);
        self.opened.truncate(path.len());
        let chosen = self.chosen.min(last);
        self.chosen = match button {
            Button::Up => chosen.checked_sub(1).unwrap_or(last),
            Button::Down => (chosen + 1) % (last + 1),
            Button::L => chosen.saturating_sub(LEAP),
            Button::R => (chosen + LEAP).min(last),
            Button::Left | Button::B => self.opened.pop().unwrap_or(chosen),
            Button::Right | Button::A | Button::Start
                if rows.get(chosen).is_some_and(|row| !parts(row.1).is_empty()) =>
            {
                self.opened.push(chosen);
                0
            }
            _ => chosen,
        };
    }

    /// The names that lead to the open level, and its parts. One that has gone gives way to its owner.
    fn level<'a>(&self, console: &'a Console) -> (Vec<String>, Vec<Part<'a>>) {
        let roots = watch::roots(console).into_iter();
        let mut rows = Vec::from_iter(roots.map(|(name, it)| (name.to_owned(), it)));
        let mut path = Vec::new();
        for &index in &self.opened {
            let Some((name, variable)) = rows.get(index).cloned() else {
                break;
            };
            let is_field = !path.is_empty() && !name.starts_with('[');
            path.push(if is_field { format!(".{name}") } else { name });
            rows = parts(variable);
        }
        (path, rows)
    }

    pub fn draw(&self, canvas: &mut Canvas, console: &Console, keys: &[(&str, &str)]) -> i32 {
        let (path, rows) = self.level(console);
        let all = page(canvas, "Memory", &path.concat(), keys);
        let room = all.inset(MARGIN);
        if rows.is_empty() {
            let text = ["The ROM describes no state and no watch", "Empty"][path.len().min(1)];
            canvas.text_in(room, text, FAINT);
        }
        let chosen = self.chosen.min(rows.len().saturating_sub(1));
        let count = (room.height / ROW_HEIGHT).max(1) as usize;
        let first = (chosen.saturating_sub(count / 2)).min(rows.len().saturating_sub(count));
        let tops = (room.y..).step_by(ROW_HEIGHT as usize);
        for (top, (index, (name, variable))) in
            tops.zip(rows.iter().enumerate().skip(first).take(count))
        {
            if index == chosen {
                canvas.rounded(Rect::new(room.x, top, room.width, ROW_HEIGHT), RAISED);
            }
            let (x, y) = (room.x + 4, top + 3);
            canvas.code(x, y, &format!("{:06x}", variable.address()), FAINT);
            let x = x + ADDRESS_WIDTH;
            canvas.text(x, y, &font::shorten(name, NAME_WIDTH - MARGIN), ACCENT);
            let x = x + NAME_WIDTH;
            let value = font::shorten(&summary(*variable, 2), room.right() - x);
            canvas.text(x, y, &value, TEXT);
        }
        all.bottom()
    }
}

fn parts(variable: Variable) -> Vec<Part> {
    let items = (variable.items().into_iter().flatten().enumerate())
        .map(|(index, item)| (format!("[{index}]"), item));
    let fields = variable.fields().map(|(name, it)| (name.to_owned(), it));
    fields.chain(items).collect()
}

/// A value on one line, with so many levels of its fields.
fn summary(variable: Variable, depth: u32) -> String {
    let variant = variable.variant().unwrap_or_default();
    match variable.items() {
        Some(items) => format!("[{} in all]", items.len()),
        None if variable.fields().next().is_none() => variable.value().to_string(),
        None if depth == 0 => format!("{variant}(…)"),
        None => {
            let fields = variable.fields().take(FIELDS_SUMMED_UP);
            let fields = fields.map(|(name, it)| match name.starts_with(char::is_numeric) {
                true => summary(it, depth - 1),
                false => format!("{name}: {}", summary(it, depth - 1)),
            });
            format!("{variant}({})", Vec::from_iter(fields).join(", "))
        }
    }
}
