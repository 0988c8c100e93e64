//! What each of the eight voices is playing, over the foot of a game that goes on.

use vblank_rom::memory::SOUND_REGISTERS;
use vblank_rom::sound::{self, SEMITONE, VOICES, Voice};
use vblank_vm::Console;

use super::canvas::{Canvas, Rect};
use super::font::{self, LINE_HEIGHT};
use super::theme::*;

const LEVEL_WIDTH: i32 = 48;
const COLUMNS: [(&str, i32); 7] = [
    ("", 12),
    ("level", LEVEL_WIDTH + 8),
    ("wave", 58),
    ("note", 28),
    ("pan", 28),
    ("filter", 48),
    ("playing", 0),
];
const NOTES: [&str; 12] = [
    "C", "C#", "D", "D#", "E", "F", "F#", "G", "G#", "A", "A#", "B",
];

/// Returns the top of the panel.
pub fn draw_voices(canvas: &mut Canvas, console: &Console, floor: i32) -> i32 {
    let height = (VOICES as i32 + 1) * LINE_HEIGHT + 2 * MARGIN - 3;
    let width = canvas.bounds().width - 2 * MARGIN;
    let area = Rect::new(MARGIN, floor - MARGIN - height, width, height);
    panel(canvas, area, GLASS, EDGE);
    let room = area.inset(MARGIN);
    let line = |canvas: &mut Canvas, row: i32, cells: [&str; 7], colour| {
        (cells.iter().zip(COLUMNS)).fold(room.x, |x, (text, (_, width))| {
            let text = font::shorten(text, room.right() - x);
            canvas.text(x, room.y + row * LINE_HEIGHT, &text, colour);
            x + width
        });
    };
    line(canvas, 0, COLUMNS.map(|(heading, _)| heading), ACCENT);
    for (index, (voice, envelope)) in (0..).zip(console.sound().voices()) {
        let cells = describe(voice);
        let level = i32::from(envelope) * i32::from(voice.volume);
        let level = if cells.is_some() { level } else { 0 };
        let [wave, note, pan, filter] = &cells.unwrap_or_default();
        let (number, score) = (index.to_string(), score(console, index as u32));
        let score = score.filter(|_| level > 0).unwrap_or_default();
        let cells = [&number, "", wave, note, pan, filter, score];
        line(
            canvas,
            index + 1,
            cells,
            if level > 0 { TEXT } else { FAINT },
        );
        let y = room.y + (index + 1) * LINE_HEIGHT + 1;
        let bar = Rect::new(room.x + COLUMNS[0].1, y, LEVEL_WIDTH, 5);
        // Loudness is heard more nearly as the square root of the amplitude.
        let width = level.isqrt() * LEVEL_WIDTH / 255;
        canvas.fill(bar, RAISED);
        canvas.fill(Rect { width, ..bar }, ACCENT);
    }
    area.y
}

/// Its wave, note, pan and filter, unless it has no wave.
fn describe(voice: Voice) -> Option<[String; 4]> {
    let wave = match voice.wave {
        sound::wave::PULSE => format!("pulse {}%", u32::from(voice.duty) * 100 / 256),
        sound::wave::TRIANGLE => "triangle".into(),
        sound::wave::SAW => "saw".into(),
        sound::wave::NOISE => "noise".into(),
        sound::wave::SAMPLE => "sample".into(),
        _ => return None,
    };
    let note = |number: i32| format!("{}{}", NOTES[number as usize % 12], number / 12 - 1);
    let filter = match voice.filter {
        sound::filter::LOW_PASS => Some("low"),
        sound::filter::HIGH_PASS => Some("high"),
        sound::filter::BAND_PASS => Some("band"),
        _ => None,
    };
    let filter = filter.map(|kind| format!("{kind} {}", note(voice.cutoff.into())));
    let pitch = note((i32::from(voice.pitch) + SEMITONE / 2) / SEMITONE);
    Some([
        wave,
        pitch,
        voice.pan.to_string(),
        filter.unwrap_or_default(),
    ])
}

/// The name of the effect that has a voice, or else of the music.
fn score(console: &Console, voice: u32) -> Option<&str> {
    let address = |register: u32| {
        let bytes = console.peek(SOUND_REGISTERS.start + register, 4)?;
        Some(u32::from_le_bytes(bytes.try_into().ok()?)).filter(|&it| it != 0)
    };
    let address = address(sound::EFFECTS_PLAYING + 4 * voice).or(address(sound::MUSIC_PLAYING))?;
    let mut assets = console.rom().manifest().assets.iter();
    Some(&assets.find(|asset| asset.address == address)?.name)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_voice_is_described_in_a_musicians_words() {
        let voice = Voice {
            wave: sound::wave::PULSE,
            duty: 64,
            pitch: 69 * 256 - 100,
            pan: -20,
            filter: sound::filter::LOW_PASS,
            cutoff: 60,
            ..Voice::default()
        };
        assert_eq!(
            describe(voice).unwrap(),
            ["pulse 25%", "A4", "-20", "low C4"]
        );
        assert_eq!(describe(Voice::default()), None);
    }
}
