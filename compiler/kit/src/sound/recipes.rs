//! The functions that make sound for `asset!`, when the ROM is built.

use std::panic::Location;
use std::path::{Path, PathBuf};

use vblank_assets::{read, reject};
use vblank_music::{ModuleOptions, Role, Score};
use vblank_rom::sound::asset_kind;

/// A compiled score, and what its author should hear about it.
#[derive(Clone, Debug)]
pub(super) struct Compiled {
    pub score: Score,
    pub kind: &'static str,
    pub warnings: Vec<String>,
}

/// What a [`Music`](super::Music) is made from.
#[derive(Clone, Debug)]
pub struct MusicSource(pub(super) Compiled);

/// What an [`Effect`](super::Effect) is made from.
#[derive(Clone, Debug)]
pub struct EffectSource {
    pub(super) sound: Compiled,
    /// The recording that it was read from.
    path: Option<PathBuf>,
    /// Why that one's loop cannot be played, which fails the build unless it is left out.
    pub(super) refusal: Option<String>,
}

impl EffectSource {
    fn of(sound: Compiled) -> EffectSource {
        EffectSource {
            sound,
            path: None,
            refusal: None,
        }
    }

    /// Leaves out the loop of a file that [`wav`] read, so that all of it plays once.
    #[track_caller]
    pub fn once(self) -> EffectSource {
        match self.path {
            Some(path) => recorded(&path, false),
            None => reject("`.once()` is for a recording; remove `loop` from the effect's text"),
        }
    }
}

/// Music in the notation of docs/sound.md.
#[track_caller]
pub fn music(text: impl AsRef<str>) -> MusicSource {
    MusicSource(compile(text.as_ref(), &inline_name(), Role::Music))
}

/// Music from a text file, or from an `.xm` or `.mod` file. Its path starts at the game's crate.
#[track_caller]
pub fn music_file(path: impl AsRef<Path>) -> MusicSource {
    let path = path.as_ref();
    let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
    match ["xm", "mod", "it", "s3m"]
        .iter()
        .any(|known| extension == *known)
    {
        true => tracker_module(path).into(),
        false => MusicSource(compile_file(path, Role::Music)),
    }
}

/// A tracker's song, from which a [`Music`](super::Music) is made.
#[derive(Clone, Debug)]
pub struct TrackerModule {
    path: PathBuf,
    options: ModuleOptions,
}

/// Music from an XM or MOD file, whose path starts at the game's crate.
pub fn tracker_module(path: impl AsRef<Path>) -> TrackerModule {
    TrackerModule {
        path: path.as_ref().into(),
        options: ModuleOptions::default(),
    }
}

impl TrackerModule {
    /// Leaves out the notes of these channels, numbered from 1. Their jumps and tempos still count.
    pub fn without_channels(mut self, channels: &[usize]) -> TrackerModule {
        self.options.without_channels.extend(channels);
        self
    }

    /// Leaves out an effect, named as a tracker shows it but without its value: `"9"` or `"E0"`.
    pub fn without_effect(mut self, name: &str) -> TrackerModule {
        self.options.without_effects.push(name.into());
        self
    }

    /// Scales every channel, by a percentage from 1 to 100.
    pub fn volume(mut self, percent: u32) -> TrackerModule {
        self.options.volume_percent = Some(percent);
        self
    }

    /// Makes it end instead of looping.
    pub fn once(mut self) -> TrackerModule {
        self.options.once = true;
        self
    }
}

impl From<TrackerModule> for MusicSource {
    #[track_caller]
    fn from(module: TrackerModule) -> MusicSource {
        match vblank_music::read_module(&read_or_reject(&module.path), &module.options) {
            Ok(score) => MusicSource(Compiled {
                score,
                kind: asset_kind::MUSIC,
                warnings: Vec::new(),
            }),
            Err(error) => reject(format_args!("{}: {error}", module.path.display())),
        }
    }
}

/// An effect in the notation of docs/sound.md.
#[track_caller]
pub fn effect(text: impl AsRef<str>) -> EffectSource {
    EffectSource::of(compile(text.as_ref(), &inline_name(), Role::Effect))
}

/// An effect from a text file, whose path starts at the game's crate.
#[track_caller]
pub fn effect_file(path: impl AsRef<Path>) -> EffectSource {
    EffectSource::of(compile_file(path.as_ref(), Role::Effect))
}

/// An effect that plays a WAV, Ogg Vorbis or FLAC file, whose path starts at the game's crate. If the
/// file has a loop, it plays until it is stopped.
#[track_caller]
pub fn wav(path: impl AsRef<Path>) -> EffectSource {
    recorded(path.as_ref(), true)
}

#[track_caller]
fn recorded(path: &Path, keeps_loop: bool) -> EffectSource {
    let read = match keeps_loop {
        true => vblank_music::read_recording,
        false => vblank_music::read_recording_without_loop,
    };
    match read(&read_or_reject(path)) {
        Ok(recording) => EffectSource {
            sound: Compiled {
                score: Score::of_recording(&recording),
                kind: asset_kind::SAMPLE,
                warnings: Vec::new(),
            },
            path: Some(path.into()),
            refusal: None,
        },
        // If it can be read without its loop, the loop is at fault.
        Err(error) if keeps_loop => EffectSource {
            refusal: Some(format!(
                "{}: {error}, or leave the loop out with `.once()`",
                path.display()
            )),
            ..recorded(path, false)
        },
        Err(error) => reject(format_args!("{}: {error}", path.display())),
    }
}

#[track_caller]
fn inline_name() -> String {
    let call = Location::caller();
    format!("(the text at {}:{})", call.file(), call.line())
}

#[track_caller]
fn read_or_reject(path: &Path) -> Vec<u8> {
    match read(path) {
        Ok(bytes) => bytes,
        Err(why) => reject(why),
    }
}

#[track_caller]
fn compile_file(path: &Path, role: Role) -> Compiled {
    let bytes = read_or_reject(path);
    let text = vblank_rom::decode_text(&bytes);
    compile(&text, &path.display().to_string(), role)
}

#[track_caller]
fn compile(text: &str, name: &str, role: Role) -> Compiled {
    match vblank_music::compile(text, role, &mut |path| read(Path::new(path))) {
        Ok((score, warnings)) => Compiled {
            score,
            kind: if role == Role::Music {
                asset_kind::MUSIC
            } else {
                asset_kind::EFFECT
            },
            warnings: warnings
                .iter()
                .map(|warning| warning.render(name))
                .collect(),
        },
        Err(error) => reject(error.render(name)),
    }
}
