use vblank_music::{Role, compile};
use vblank_rom::memory::ROM;
use vblank_rom::sound::{SAMPLE_RATE, command, score, track};
use vblank_rom::{AssetEntry, RomImage, Segment};

use super::*;

const PLACES: [u32; 2] = [ROM.start + 0x100, ROM.start + 0x10_0000];

fn linked(text: &str, address: u32) -> Vec<u8> {
    compile(text, Role::Music, &mut |path| Err(path.to_owned()))
        .unwrap()
        .0
        .link(address)
}

fn report(scores: &[Vec<u8>], folder: &Path) -> SoundReport {
    let mut image = RomImage::from_code("tunes", []);
    image.segments[0].bytes = vec![0; 4];
    for (bytes, address) in scores.iter().cloned().zip(PLACES) {
        let (name, kind) = ("../Tune".to_owned(), asset_kind::MUSIC.to_owned());
        image.manifest.assets.push(AssetEntry {
            name,
            kind,
            address,
            size: bytes.len() as u32,
        });
        image.segments.push(Segment {
            address,
            bytes,
            executable: false,
        });
    }
    write_sound_assets(&Rom::from_image(&image).unwrap(), folder).unwrap()
}

fn warnings(texts: &[&str]) -> String {
    let scores: Vec<_> = texts
        .iter()
        .zip(PLACES)
        .map(|(text, address)| linked(text, address))
        .collect();
    report(&scores, tempfile::tempdir().unwrap().path())
        .warnings
        .join("\n")
}

#[test]
fn a_good_tune_gives_its_files_and_no_warning() {
    let folder = tempfile::tempdir().unwrap();
    let tune = include_str!("../../compiler/music/tests/music/lanterns.txt");
    let report = report(&[linked(tune, PLACES[0])], folder.path());
    assert_eq!(report.warnings, [""; 0]);
    assert!(
        report.lines[0].contains("5 channels, 58.2"),
        "{}",
        report.lines[0]
    );
    let wav = hound::WavReader::open(folder.path().join("___tune.wav")).unwrap();
    assert_eq!(wav.duration() / SAMPLE_RATE, 61);
    let roll = image::open(folder.path().join("___tune.roll.png"))
        .unwrap()
        .to_rgb8();
    assert!(
        roll.pixels()
            .filter(|pixel| pixel[0] > 150 && pixel[2] < 75)
            .count()
            > 5_000
    );
}

#[test]
fn faults_are_warned_of() {
    assert!(warnings(&["a: c1; b: e2"]).contains("channel 2 ends 1.00 s before"));
    let loud = warnings(&["volume 150; a: v15 K; b: v15 K"]);
    assert!(loud.contains("clip, the first at 0.00 s"));
    assert!(loud.contains("`tracker_module(path).volume(percent)`"));
    // Half the volume is a quarter of the amplitude.
    assert!(warnings(&["c", "v6 c"]).contains("../Tune is 12."));
    assert!(warnings(&["v0 c"]).contains("silent"));
}

#[test]
fn a_click_at_the_loop_is_warned_of() {
    // The notation cannot write one, so this score's loop leads to a pulse that it never began with.
    let mut bytes = linked("@triangle o2 c", PLACES[0]);
    let end = bytes.len() as u32;
    bytes[(score::TRACKS + track::LOOP) as usize..][..4].copy_from_slice(&end.to_le_bytes());
    bytes.extend([command::SET, 1, command::SET + 14, 1, command::END]);
    let report = report(&[bytes], tempfile::tempdir().unwrap().path());
    assert!(report.warnings[0].contains("clicks"));
}
