//! The author's overlay: cycles against the proven bound, video load, and watches.

use vblank_rom::video::{FILL_LIMIT, MAX_SPRITES};
use vblank_rom::{Grouped, cycles};
use vblank_vm::watch::{self, Value};

use super::canvas::{Canvas, Colour, Rect};
use super::font::{self, LINE_HEIGHT};
use super::theme::*;
use crate::session::{HISTORY_FRAMES, Session};

const WIDTH: i32 = HISTORY_FRAMES as i32;
const CHART_HEIGHT: i32 = 40;
const PER_FRAME: u64 = cycles::PER_FRAME as u64;

type Row = (String, String, Colour);

pub fn draw_overlay(canvas: &mut Canvas, session: &Session) {
    let console = &session.timeline.console;
    let (frame, totals) = (console.frame_stats(), console.totals());
    let figure =
        |name: &str, value: u64, colour| (name.to_owned(), Grouped(value).to_string(), colour);
    let share = |name: &str, used: u32, limit: u32| {
        let colour = if used > limit { DANGER } else { TEXT };
        (
            name.to_owned(),
            format!("{} / {}", Grouped(used.into()), Grouped(limit.into())),
            colour,
        )
    };
    let unproven = ("proven".to_owned(), "no bound".to_owned(), CAUTION);
    let mut rows: Vec<Row> = vec![
        figure("cycles", frame.cycles, ACCENT),
        figure("peak", totals.peak_cycles, TEXT),
        session
            .frame_bound
            .map_or(unproven, |bound| figure("proven", bound, CAUTION)),
        figure("frame", console.frame(), TEXT),
        share("sprites", frame.sprites, MAX_SPRITES),
        share("fill", frame.fill, FILL_LIMIT),
    ];
    let troubles = [
        ("lag frames", totals.lag_frames),
        ("dropped sprites", totals.dropped_sprites),
    ];
    rows.extend(
        troubles
            .iter()
            .filter(|(_, count)| *count > 0)
            .map(|&(name, count)| figure(name, count, DANGER)),
    );

    let area = table(canvas, MARGIN, CHART_HEIGHT + MARGIN, &rows);
    chart(
        canvas,
        Rect {
            height: CHART_HEIGHT,
            ..area.inset(MARGIN)
        },
        session,
    );

    let top = area.bottom() + 3;
    let room = ((canvas.bounds().bottom() - top - FOOTER_HEIGHT - 2 * MARGIN) / LINE_HEIGHT).max(0);
    let mut watches = Vec::new();
    for (name, value) in watch::all(console) {
        add_watch(&mut watches, name, &value);
    }
    watches.truncate(room as usize);
    if !watches.is_empty() {
        table(canvas, top, 0, &watches);
    }
}

/// A struct is too wide for a row, so each of its fields gets one.
fn add_watch(rows: &mut Vec<Row>, path: String, value: &Value) {
    match value {
        Value::Struct(fields) => {
            for (name, field) in fields {
                add_watch(rows, format!("{path}.{name}"), field);
            }
        }
        _ => rows.push((path, value.to_string(), TEXT)),
    }
}

/// A panel of names and values, below `headroom`.
fn table(canvas: &mut Canvas, top: i32, headroom: i32, rows: &[Row]) -> Rect {
    let height = headroom + rows.len() as i32 * LINE_HEIGHT + 2 * MARGIN - 3;
    let area = Rect::new(MARGIN, top, WIDTH + 2 * MARGIN, height);
    panel(canvas, area, GLASS, EDGE);
    let room = area.inset(MARGIN);
    for (row, (name, value, colour)) in (0..).zip(rows) {
        let y = room.y + headroom + row * LINE_HEIGHT;
        let after = canvas.text(room.x, y, &font::shorten(name, WIDTH * 2 / 3), FAINT);
        canvas.text_to(
            room.right(),
            y,
            &font::shorten(value, room.right() - after - MARGIN),
            *colour,
        );
    }
    area
}

/// A bar for each recent frame, under a line at the proven bound.
fn chart(canvas: &mut Canvas, area: Rect, session: &Session) {
    let full = session.frame_bound.unwrap_or(PER_FRAME).clamp(1, PER_FRAME) * 9 / 8;
    let height = |cycles: u64| (cycles.min(full) * area.height as u64).div_ceil(full) as i32;
    canvas.fill(area, PANEL);
    for (age, frame) in (1..).zip(session.history.iter().rev()) {
        let bar = height(frame.cycles);
        let colour = if frame.lag_frames > 0 { DANGER } else { ACCENT };
        canvas.fill(
            Rect::new(area.right() - age, area.bottom() - bar, 1, bar),
            colour,
        );
    }
    if let Some(bound) = session.frame_bound {
        canvas.fill(
            Rect::new(area.x, area.bottom() - height(bound), area.width, 1),
            CAUTION,
        );
    }
}
