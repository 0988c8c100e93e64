//! The rule for outputs, for every format.

use std::{fs, path::Path};

use tempfile::TempDir;
use vblank_media::{
    Format, GifWriter, Picture, WavWriter, check_output, create_file, remove_output, write_file,
    write_output,
};

const SEALED: [Format; 12] = [
    Format::Png,
    Format::Gif,
    Format::Wav,
    Format::Wasm,
    Format::Executable,
    Format::Html,
    Format::Xml,
    Format::Css,
    Format::Script,
    Format::Replay,
    Format::Lcov,
    Format::Zip,
];
const FIRST: &[u8] = b"the first of two\nlines of text\n";
const SECOND: &[u8] = b"quite another text\n";

#[track_caller]
fn assert_kept(path: &Path, format: Format) {
    let before = fs::read(path).unwrap();
    assert!(check_output(path, format).is_err(), "{format:?}");
    let error = write_output(path, format, SECOND).unwrap_err();
    assert!(error.to_string().contains("choose another name"), "{error}");
    remove_output(path, format).unwrap();
    assert_eq!(fs::read(path).unwrap(), before);
}

#[test]
fn an_output_is_replaced_and_removed_wherever_it_has_been_copied() {
    let folder = TempDir::new().unwrap();
    let [path, copy] = ["new/out", "copy"].map(|name| folder.path().join(name));
    for format in SEALED {
        write_output(&path, format, FIRST).unwrap();
        fs::rename(&path, &copy).unwrap();
        write_output(&copy, format, SECOND).unwrap();
        assert!(fs::read(&copy).unwrap().starts_with(b"quit"));
        remove_output(&copy, format).unwrap();
        assert!(!copy.exists());
    }
}

#[test]
fn a_file_of_a_persons_or_of_another_kind_or_with_any_change_is_kept() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("out");
    for format in SEALED {
        write_output(&path, format, FIRST).unwrap();
        let sealed = fs::read(&path).unwrap();
        for other in SEALED.into_iter().filter(|&other| other != format) {
            assert_kept(&path, other);
        }
        let changed = (0..sealed.len()).map(|at| {
            let mut bytes = sealed.clone();
            bytes[at] ^= 1;
            bytes
        });
        for bytes in changed.chain([FIRST.into(), [&sealed, FIRST].concat(), b"x".into()]) {
            fs::write(&path, bytes).unwrap();
            assert_kept(&path, format);
        }
        assert_kept(&path, Format::Rom);
        assert!(create_file(&path, SECOND).is_err());
        fs::remove_file(&path).unwrap();
    }
}

#[test]
fn line_endings_from_a_checkout_on_windows_are_no_edit() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("index.html");
    write_output(&path, Format::Html, FIRST).unwrap();
    let text = fs::read_to_string(&path).unwrap();
    fs::write(&path, text.replace('\n', "\r\n")).unwrap();
    assert_eq!(check_output(&path, Format::Html), Ok(()));
}

#[cfg(unix)]
#[test]
fn no_link_is_written_through() {
    let folder = TempDir::new().unwrap();
    let [target, link] = ["target", "link"].map(|name| folder.path().join(name));
    std::os::unix::fs::symlink(&target, &link).unwrap();
    assert!(write_file(&link, SECOND).is_err() && !target.exists());
    write_output(&target, Format::Html, FIRST).unwrap();
    assert_kept(&link, Format::Html);
    assert!(write_file(&link, SECOND).is_err() && link.is_symlink());
}

#[test]
fn sealed_pictures_and_sound_decode_and_an_unfinished_one_replaces_nothing() {
    let folder = TempDir::new().unwrap();
    let [png, gif, wav] = ["a.png", "a.gif", "a.wav"].map(|name| folder.path().join(name));
    let picture = Picture::new(2, vec![1, 2, 3, 4]);
    picture.save(&png).unwrap();
    assert_eq!(Picture::open(&png).unwrap(), picture);

    GifWriter::create(&gif, (2, 2), 1)
        .unwrap()
        .finish()
        .unwrap();
    let mut sound = WavWriter::create(&wav).unwrap();
    sound.push(&[[1, -1]; 3]).unwrap();
    sound.finish().unwrap();
    drop((GifWriter::create(&gif, (9, 9), 1), WavWriter::create(&wav)));

    assert_eq!(image::open(&gif).unwrap().width(), 2);
    assert_eq!(hound::WavReader::open(&wav).unwrap().duration(), 3);
    let bytes = fs::read(&wav).unwrap();
    assert_eq!(bytes[4..8], (bytes.len() as u32 - 8).to_le_bytes());
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 3);
}

#[test]
fn a_live_gif_is_whole_after_every_frame() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("clip.gif");
    let mut clip = GifWriter::create_live(&path, (1, 1), 1).unwrap();
    for frame in 0..6 {
        clip.push(&[frame]).unwrap();
        let decoder = gif::Decoder::new(fs::File::open(&path).unwrap()).unwrap();
        let frames: Result<Vec<_>, _> = decoder.into_iter().collect();
        assert_eq!(frames.unwrap().len() as u32, frame / 2 + 1);
    }
}

#[test]
fn a_gif_holds_only_what_changes_and_shows_every_picture_exactly() {
    use image::{AnimationDecoder, codecs::gif::GifDecoder};

    // Two dots move over noise of 256 colours. Then nothing moves, and then everything does.
    let picture = |(step, shift): (u32, u32)| {
        let noise = |at: u32| ((at + shift).pow(2).wrapping_mul(2_654_435_761) >> 24) * 0x01_0101;
        let dots = [100 + step, 3000 - 64 * step];
        let pixels = (0..64 * 64).map(|at| if dots.contains(&at) { 0 } else { noise(at) });
        Picture::new(64, pixels.collect())
    };
    let pictures = Vec::from_iter(
        (0..20)
            .map(|step| (step, 0))
            .chain([(19, 0), (19, 1)])
            .map(picture),
    );
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("clip.gif");
    let mut clip = GifWriter::create_live(&path, (64, 64), 2).unwrap();
    let sizes = Vec::from_iter(pictures.iter().map(|picture| {
        (0..2).for_each(|_| clip.push(picture.pixels()).unwrap());
        fs::metadata(&path).unwrap().len()
    }));
    assert!(sizes[20] - sizes[0] < sizes[0] / 2, "{sizes:?}");

    let decoder = GifDecoder::new(std::io::Cursor::new(fs::read(&path).unwrap())).unwrap();
    let shown = decoder.into_frames().map(|frame| {
        let frame = frame.unwrap().into_buffer();
        let pixels = frame.pixels().map(|it| u32::from_be_bytes(it.0) >> 8);
        Picture::new(128, pixels.collect())
    });
    assert!(shown.eq(pictures.iter().map(|picture| picture.scaled(2))));
}
