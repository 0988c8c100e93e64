//! Charts the cycles of each frame.

use tiny_skia::{Color, Paint, Pixmap, Rect, Transform};
use vblank_harness::{CycleReport, Picture};
use vblank_rom::cycles;

const WIDTH: u32 = 960;
const HEIGHT: u32 = 400;
const LEFT: f32 = 80.0;
const TOP: f32 = 20.0;
const PLOT_WIDTH: f32 = 840.0;
const PLOT_HEIGHT: f32 = 340.0;

const BACKGROUND: u32 = 0x14_141c;
const GRID: u32 = 0x2c_2c3c;
const LABEL: u32 = 0x9c_9cb4;
const MEASURED: u32 = 0x4c_b4e8;
const PROVEN: u32 = 0xf0_b040;
const LIMIT: u32 = 0xf0_5060;

/// The few characters that a chart needs, three dots wide and five high. Each octal digit is a row.
const GLYPHS: [(char, u16); 25] = [
    ('0', 0o75557),
    ('1', 0o26227),
    ('2', 0o71747),
    ('3', 0o71717),
    ('4', 0o55711),
    ('5', 0o74717),
    ('6', 0o74757),
    ('7', 0o71122),
    ('8', 0o75757),
    ('9', 0o75717),
    ('A', 0o25755),
    ('C', 0o34443),
    ('E', 0o74647),
    ('F', 0o74644),
    ('I', 0o72227),
    ('L', 0o44447),
    ('M', 0o57755),
    ('N', 0o65555),
    ('O', 0o25552),
    ('P', 0o65644),
    ('R', 0o65655),
    ('S', 0o34216),
    ('T', 0o72222),
    ('V', 0o55552),
    ('Y', 0o55222),
];
const DOT: f32 = 2.0;
const ADVANCE: f32 = 4.0 * DOT;

/// Each frame's cycles, under lines for the proven bound and the console's limit. Where frames
/// share a column, it shows the dearest.
pub fn draw(report: &CycleReport) -> Picture {
    let limit = u64::from(cycles::PER_FRAME);
    let peak = report.peak().map_or(0, |(_, cycles)| cycles);
    let highest = peak.max(report.frame_bound.unwrap_or(0).min(limit)).max(1);
    let step = round_step(highest, 5);
    let ceiling = (highest / step + 1) * step;
    let y_of = |cycles: u64| (TOP + PLOT_HEIGHT * (1.0 - cycles as f32 / ceiling as f32)).round();

    let mut canvas = Canvas(Pixmap::new(WIDTH, HEIGHT).expect("the size is not zero"));
    canvas.0.fill(colour(BACKGROUND));
    for cycles in (0..=ceiling).step_by(step as usize) {
        let label = cycles.to_string();
        canvas.fill(LEFT, y_of(cycles), PLOT_WIDTH, 1.0, GRID);
        canvas.text(
            LEFT - ADVANCE * (label.len() + 1) as f32,
            y_of(cycles) - 5.0,
            &label,
            LABEL,
        );
    }
    let (count, columns) = (report.frames.len(), PLOT_WIDTH as usize);
    for column in 0..columns {
        let first = column * count / columns;
        let frames = report
            .frames
            .get(first..((column + 1) * count / columns).max(first + 1));
        let top = y_of(frames.into_iter().flatten().copied().max().unwrap_or(0));
        canvas.fill(LEFT + column as f32, top, 1.0, y_of(0) - top, MEASURED);
    }
    let (first, step) = (report.first_frame, round_step(count as u64, 8));
    for frame in (first.next_multiple_of(step)..first + count as u64).step_by(step as usize) {
        let x = (LEFT + PLOT_WIDTH * (frame - first) as f32 / count as f32).round();
        let label = frame.to_string();
        canvas.fill(x, y_of(0), 1.0, 5.0, LABEL);
        canvas.text(
            x - ADVANCE * label.len() as f32 / 2.0,
            y_of(0) + 9.0,
            &label,
            LABEL,
        );
    }
    canvas.text(
        LEFT + PLOT_WIDTH / 2.0 - 20.0,
        y_of(0) + 25.0,
        "FRAME",
        LABEL,
    );
    canvas.text(LEFT, 5.0, "CYCLES", LABEL);
    for (x, name, cycles, colour) in [
        (8.0, "PROVEN", report.frame_bound, PROVEN),
        (720.0, "LIMIT", Some(limit), LIMIT),
    ] {
        if let Some(cycles) = cycles.filter(|&cycles| cycles <= ceiling) {
            canvas.fill(LEFT, y_of(cycles) - 1.0, PLOT_WIDTH, 2.0, colour);
            canvas.text(
                LEFT + x,
                y_of(cycles) - 14.0,
                &format!("{name} {cycles}"),
                colour,
            );
        }
    }
    let pixels = canvas
        .0
        .pixels()
        .iter()
        .map(|p| u32::from_be_bytes([0, p.red(), p.green(), p.blue()]));
    Picture::new(WIDTH as usize, pixels.collect())
}

/// The least of 1, 2, 5, 10, 20… that divides `span` into at most `parts`.
fn round_step(span: u64, parts: u64) -> u64 {
    let steps = (0..18).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_u64.pow(power)));
    steps
        .into_iter()
        .find(|step| span.div_ceil(*step) <= parts)
        .unwrap_or(span)
}

fn colour(rgb: u32) -> Color {
    let [_, r, g, b] = rgb.to_be_bytes();
    Color::from_rgba8(r, g, b, u8::MAX)
}

struct Canvas(Pixmap);

impl Canvas {
    fn fill(&mut self, x: f32, y: f32, width: f32, height: f32, rgb: u32) {
        let mut paint = Paint {
            anti_alias: false,
            ..Paint::default()
        };
        paint.set_color(colour(rgb));
        if let Some(rect) = Rect::from_xywh(x, y, width, height).filter(|_| height > 0.0) {
            self.0.fill_rect(rect, &paint, Transform::identity(), None);
        }
    }

    fn text(&mut self, x: f32, y: f32, text: &str, rgb: u32) {
        for (index, character) in text.chars().enumerate() {
            let dots = GLYPHS
                .iter()
                .find(|glyph| glyph.0 == character)
                .map_or(0, |glyph| glyph.1);
            for dot in (0..15_u8).filter(|dot| dots >> (14 - dot) & 1 == 1) {
                let left = x + ADVANCE * index as f32 + DOT * f32::from(dot % 3);
                self.fill(left, y + DOT * f32::from(dot / 3), DOT, DOT, rgb);
            }
        }
    }
}
