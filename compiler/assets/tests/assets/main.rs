//! The art tools and file readers, used as a game's recipes use them.

mod aseprite;
mod drawing;
mod fonts;
mod images;
mod maps;
mod records;
mod tiled;
mod tiled_looks;

use std::path::Path;

use vblank_assets::*;

const RED: Color = rgb(0xff0000);
const GREEN: Color = rgb(0x00ff00);
const BLUE: Color = rgb(0x0000ff);

/// A picture in red, green, blue and white.
fn grid(text: &str) -> Picture {
    let legend = Legend::new().color('r', RED).color('g', GREEN);
    Picture::grid(text, legend.color('b', BLUE).color('#', Color::WHITE))
}

/// A game's folder.
struct Folder(tempfile::TempDir);

impl Folder {
    fn new() -> Folder {
        Folder(tempfile::tempdir().unwrap())
    }

    fn with(self, name: &str, bytes: impl AsRef<[u8]>) -> Folder {
        let path = self.0.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, bytes).unwrap();
        self
    }

    fn make<T>(&self, recipe: impl FnOnce() -> T) -> Made<T> {
        make(self.0.path(), recipe)
    }

    #[track_caller]
    fn load<T>(&self, recipe: impl FnOnce() -> T) -> T {
        self.make(recipe).result.unwrap()
    }

    #[track_caller]
    fn refuses<T>(&self, recipe: impl FnOnce() -> T, parts: &[&str]) {
        let error = self.make(recipe).result.err().expect("it was accepted");
        assert_mentions(&error.message, parts);
    }
}

#[track_caller]
fn assert_mentions(message: &str, parts: &[&str]) {
    for part in parts {
        assert!(message.contains(part), "no {part:?} in: {message}");
    }
}

/// Asserts that a recipe fails, and that the error points into the test's own file.
#[track_caller]
fn refuses<T>(recipe: impl FnOnce() -> T, parts: &[&str]) {
    let error = make(Path::new(""), recipe).result.err();
    let error = error.expect("it was accepted");
    assert_mentions(&error.message, parts);
    let here = std::panic::Location::caller().file();
    assert_eq!(error.place.unwrap().file(), here);
}

fn deflate(bytes: &[u8]) -> Vec<u8> {
    let mut packer = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
    std::io::Write::write_all(&mut packer, bytes).unwrap();
    packer.finish().unwrap()
}

/// Little-endian fields, each a value and its size in bytes.
fn fields(fields: &[(i64, usize)]) -> Vec<u8> {
    let bytes =
        |&(value, size): &(i64, usize)| value.to_le_bytes().into_iter().chain([0; 99]).take(size);
    fields.iter().flat_map(bytes).collect()
}

/// With a few bytes changed, dropped or repeated.
fn damaged(mut bytes: Vec<u8>, rng: &mut fastrand::Rng) -> Vec<u8> {
    for _ in 0..rng.u8(1..4) {
        let at = rng.usize(..bytes.len());
        match rng.u8(..8) {
            0 => _ = bytes.remove(at),
            1 => bytes.insert(at, bytes[at]),
            2..5 => {
                bytes[at] = *rng
                    .choice(&[0, 1, 2, 3, 0x7f, 0x80, 0xff, b'9', b'-'])
                    .unwrap()
            }
            _ => bytes[at] = rng.u8(..),
        }
    }
    bytes
}

#[test]
#[cfg(target_os = "linux")]
fn files_past_a_limit_are_refused_within_512_mib() {
    let tests = [
        "aseprite::a_file_past_a_limit_is_refused",
        "aseprite::what_cannot_be_read_is_named",
        "fonts::a_font_past_a_limit_is_refused",
        "tiled_looks::a_map_that_asks_for_too_much_drawing_is_refused",
        "images::bad_image_files_are_named",
        "tiled::a_map_past_a_limit_is_refused",
        "tiled::what_cannot_be_taken_is_named_with_a_remedy",
    ];
    let mut capped = std::process::Command::new("sh");
    capped.args(["-c", r#"ulimit -v 524288 && exec "$0" "$@""#]);
    capped.arg(std::env::current_exe().unwrap());
    let output = capped.arg("--test-threads=1").args(tests).output().unwrap();
    let passed = format!("ok. {} passed", tests.len());
    let printed = String::from_utf8_lossy(&output.stdout);
    assert!(printed.contains(&passed), "{output:?}");
}
