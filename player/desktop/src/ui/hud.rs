//! Small things around the edge of the game: notices, badges, the seek bar and the input display.

use vblank_rom::cycles::FRAMES_PER_SECOND;
use vblank_rom::{Button, Grouped, Pad};

use super::canvas::{Canvas, Rect};
use super::font::{self, LINE_HEIGHT};
use super::theme::*;
use crate::input::{Action, Input};
use crate::notices::Notice;
use crate::session::Timeline;

/// Where the mouse finds the menu.
pub const MENU_BUTTON: Rect = Rect::new(MARGIN, MARGIN, 38, 17);

const PAD_SIZE: (i32, i32) = (76, 38);

/// Each button's place on the picture of a pad: x, y, width and height.
const PAD_LAYOUT: [(Button, [i32; 4]); 12] = [
    (Button::L, [6, 4, 16, 3]),
    (Button::R, [54, 4, 16, 3]),
    (Button::Up, [12, 11, 7, 7]),
    (Button::Down, [12, 25, 7, 7]),
    (Button::Left, [5, 18, 7, 7]),
    (Button::Right, [19, 18, 7, 7]),
    (Button::Select, [29, 27, 8, 4]),
    (Button::Start, [39, 27, 8, 4]),
    (Button::Y, [57, 11, 7, 7]),
    (Button::A, [57, 25, 7, 7]),
    (Button::X, [50, 18, 7, 7]),
    (Button::B, [64, 18, 7, 7]),
];

/// Stacks the notices upwards from `floor`, the latest lowest.
pub fn draw_notices(canvas: &mut Canvas, notices: &[Notice], mut floor: i32) {
    let room = canvas.bounds().width - 5 * MARGIN;
    for notice in notices.iter().rev() {
        let lines = font::wrap(&notice.text, room);
        let width = lines
            .iter()
            .map(|line| font::width(line))
            .max()
            .unwrap_or(0);
        let height = lines.len() as i32 * LINE_HEIGHT + 6;
        floor -= height + MARGIN;
        panel(
            canvas,
            Rect::new(MARGIN, floor, width + 15, height),
            GLASS,
            EDGE,
        );
        let stripe = if notice.is_problem { CAUTION } else { ACCENT };
        canvas.fill(Rect::new(MARGIN, floor + 1, 2, height - 2), stripe);
        for (row, line) in (0..).zip(lines) {
            canvas.text(MARGIN + 8, floor + 5 + row * LINE_HEIGHT, line, TEXT);
        }
    }
}

pub fn draw_menu_button(canvas: &mut Canvas) {
    panel(canvas, MENU_BUTTON, RAISED, ACCENT);
    canvas.text_in(MENU_BUTTON, "Menu", TEXT);
}

/// Labels in the top right corner. Each starts with a symbol.
pub fn draw_badges(canvas: &mut Canvas, labels: impl Iterator<Item = String>) {
    let right = canvas.bounds().right() - MARGIN;
    for (row, label) in (0..).zip(labels) {
        let width = font::width(&label) + 13;
        let area = Rect::new(right - width, MARGIN + row * 20, width, 17);
        panel(canvas, area, GLASS, EDGE);
        let (symbol, words) = label.split_at(label.find(' ').unwrap_or(0));
        let x = canvas.text(
            area.x + 6,
            area.y + 5,
            symbol,
            if symbol == "●" { DANGER } else { ACCENT },
        );
        canvas.text(x + 2, area.y + 5, words, TEXT);
    }
}

/// Shows where a replay has got to, and returns the top of that.
pub fn draw_seek_bar(canvas: &mut Canvas, timeline: &Timeline, input: &Input) -> i32 {
    let all = canvas.bounds();
    let bar = Rect::new(0, all.bottom() - FOOTER_HEIGHT, all.width, FOOTER_HEIGHT);
    canvas.fill(bar, GLASS);
    let (now, length) = (timeline.position(), timeline.length());
    let played = (now.min(length) * all.width as u64 / length.max(1)) as i32;
    canvas.fill(Rect { height: 2, ..bar }, EDGE);
    canvas.fill(
        Rect {
            width: played,
            height: 2,
            ..bar
        },
        ACCENT,
    );
    let [take_over, pause] = [Action::TakeOver, Action::Pause].map(|action| input.key_for(action));
    let keys = [
        ("← →", "5 s"),
        ("↓ ↑", "1 min"),
        (&pause, "Pause"),
        (&take_over, "Take over"),
    ];
    hints(canvas, MARGIN, bar.y + 9, &keys);
    let place = format!(
        "frame {} · {} / {}",
        Grouped(now),
        clock(now),
        clock(length)
    );
    canvas.text_to(bar.right() - MARGIN, bar.y + 9, &place, TEXT);
    bar.y
}

/// A time in a game, as minutes and seconds.
pub fn clock(frames: u64) -> String {
    let seconds = frames / u64::from(FRAMES_PER_SECOND);
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

/// What was held in the frame on screen: always the first pad, and any other that is in use.
pub fn draw_pads(canvas: &mut Canvas, timeline: &Timeline, floor: i32) {
    let (width, height) = PAD_SIZE;
    let right = canvas.bounds().right();
    let pads = (1..).zip(timeline.shown_controls().pads);
    for (number, pad) in pads.filter(|&(number, pad)| number == 1 || pad != Pad::NONE) {
        let area = Rect::new(
            right - MARGIN - width,
            floor - number * (height + MARGIN),
            width,
            height,
        );
        panel(canvas, area, GLASS, EDGE);
        canvas.text_in(Rect { height: 24, ..area }, &number.to_string(), FAINT);
        for (button, [x, y, width, height]) in PAD_LAYOUT {
            let colour = if pad.holds(button) { ACCENT } else { EDGE };
            canvas.rounded(Rect::new(area.x + x, area.y + y, width, height), colour);
        }
    }
}

/// Marks where the pointer was in the frame on screen, whose picture is at `place`, in pixels. The
/// cross closes while a button is down.
pub fn draw_pointer(canvas: &mut Canvas, timeline: &Timeline, place: Rect) {
    const REACH: i32 = 7;
    let (pointer, (width, height)) = (timeline.shown_controls().pointer, timeline.console.size());
    let Some((x, y)) = pointer.position() else {
        return;
    };
    let (x, y) = canvas.grid.unit_at((
        place.x + (2 * x + 1) * place.width / (2 * width as i32),
        place.y + (2 * y + 1) * place.height / (2 * height as i32),
    ));
    let (gap, colour) = match pointer.buttons() {
        0 => (3, TEXT),
        _ => (0, CAUTION),
    };
    let length = REACH - gap + 1;
    let arms = [
        Rect::new(x - REACH, y, length, 1),
        Rect::new(x + gap, y, length, 1),
        Rect::new(x, y - REACH, 1, length),
        Rect::new(x, y + gap, 1, length),
    ];
    (arms.into_iter()).for_each(|arm| canvas.fill(arm.inset(-1), NIGHT));
    (arms.into_iter()).for_each(|arm| canvas.fill(arm, colour));
}
