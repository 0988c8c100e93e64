use crate::*;

/// The MIDI number in each of the first frames.
fn pitches(text: &str, frames: usize) -> Vec<f64> {
    listen(&music(text), frames)
        .1
        .iter()
        .map(|voice| f64::from(voice.pitch) / 256.0)
        .collect()
}

/// At this tempo a quarter note is four frames.
#[track_caller]
fn assert_quarters(text: &str, expected: &[u8]) {
    let heard = pitches(&format!("tempo 900; {text}"), 4 * expected.len());
    assert_eq!(
        heard
            .iter()
            .step_by(4)
            .map(|&pitch| pitch as u8)
            .collect::<Vec<_>>(),
        expected
    );
}

#[test]
fn notes_octaves_and_lengths() {
    assert_quarters(
        "c c# e- a' b, > c < o2 c k3 c",
        &[60, 61, 63, 81, 59, 72, 36, 39],
    );
    assert_quarters(
        "c2. d ^ e8 r8 l2 f g4",
        &[60, 60, 60, 62, 62, 64, 65, 65, 67],
    );
}

#[test]
fn repeats_patterns_and_chords() {
    assert_quarters("[c > d / e]2 f", &[60, 74, 76, 60, 74, 77]);
    assert_quarters(
        "$p = c o5 e; x: $p(0 -2*2) c",
        &[60, 76, 58, 74, 58, 74, 60],
    );
    let text = "chords two = Am Bb7; $p = c e g b; x: $p(two F#dim)";
    assert_quarters(text, &[57, 60, 64, 69, 58, 62, 65, 68, 66, 69, 72, 78]);
}

#[test]
fn a_loop_skips_the_introduction_and_lets_the_last_note_go() {
    assert_quarters("c loop d e", &[60, 62, 64, 62, 64, 62]);
    let (samples, _) = listen(&music("c loop r d"), 120);
    assert!(loudness_db(&samples[80 * 800..90 * 800]) > -30.0);
    assert!(samples[100 * 800..].iter().all(|&sample| sample == 0.0));
}

#[test]
fn slides_arpeggios_glides_and_vibrato() {
    assert_eq!(pitches("tempo 720; c~e", 5), [60.0, 61.0, 62.0, 63.0, 64.0]);
    assert_eq!(
        pitches("$p = {0 4 7} c; x: $p(Dm)", 7),
        [62.0, 62.0, 65.0, 65.0, 69.0, 69.0, 62.0]
    );
    assert_eq!(
        pitches("tempo 900; glide=50 c & e-", 8)[3..],
        [60.0, 61.0, 62.0, 63.0, 63.0]
    );
    assert_eq!(
        pitches("vibrato=50 vibrato_rate=15 c", 4),
        [60.0, 60.5, 60.0, 59.5]
    );
}

#[test]
fn notes_start_within_a_millisecond_of_their_time() {
    // Eighths at 140 are 12.86 frames apart.
    for (swing, second) in [(50, 0.5), (66, 0.66)] {
        let (samples, _) = listen(
            &music(&format!("tempo 140; swing {swing}; once; r8 c8")),
            30,
        );
        let ms = samples.iter().position(|&sample| sample != 0.0).unwrap() as f64 / 48.0;
        assert!((ms - second * 60_000.0 / 140.0).abs() < 0.5, "{ms}");
    }
}

#[test]
fn a_file_as_people_save_it_is_the_same_tune() {
    let clean = music(TUNE);
    for ending in ["\r\n", "\r", "  \t\n", " // é\n", "\n\n"] {
        assert!(
            music(&format!(
                "\u{feff}{}",
                TUNE.replace('\n', ending).replace(" | ", "\u{a0}|\t")
            )) == clean
        );
    }
    let wide: Vec<u8> = format!("\u{feff}{TUNE}")
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    assert_eq!(vblank_rom::decode_text(&wide), TUNE);
}

#[test]
fn the_manuals_tune_is_even_and_has_headroom() {
    assert!(include_str!("../../../../docs/sound.md").contains(TUNE));
    let (score, warnings) = try_music(TUNE).unwrap();
    assert!(warnings.is_empty(), "{}", warnings[0]);
    let (samples, _) = listen(&score, 1_200);
    assert!(
        (-22.0..-16.0).contains(&loudness_db(&samples)),
        "{}",
        loudness_db(&samples)
    );
    assert!(samples.iter().all(|sample| sample.abs() < 26_000.0));
}

#[test]
fn the_bank_is_documented_and_about_equally_loud() {
    for name in vblank_music::bank_names() {
        let manual = include_str!("../../../../docs/sound.md");
        assert!(
            manual.contains(&format!("`{name}`")),
            "{name} is not in the manual"
        );
        let (samples, _) = listen(&music(&format!("@{name} c")), 24);
        let loudest = samples
            .chunks(2_400)
            .map(loudness_db)
            .fold(f64::MIN, f64::max);
        assert!(
            (-38.0..-14.0).contains(&loudest),
            "{name} is at {loudest} dB"
        );
    }
}

#[test]
fn the_manuals_effects_are_heard() {
    let (_, section) = include_str!("../../../../docs/sound.md")
        .split_once("## Effects\n\n```text\n")
        .unwrap();
    for text in section.lines().take_while(|&line| line != "```") {
        let (score, _) = compile(text, Role::Effect, &mut |path| Err(path.to_owned())).unwrap();
        assert!(loudness_db(&listen(&score, 4).0) > -32.0, "{text}");
    }
}
