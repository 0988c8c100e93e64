//! `vblank run`

use std::{
    io::{self, Write},
    iter,
    path::PathBuf,
};

use serde_json::{Value as Json, json};
use vblank_harness::{Captures, ReplayFile, counted};
use vblank_media::Format;
use vblank_rom::Grouped;
use vblank_vm::{
    Console, Fault, PowerOn,
    replay::{Channel, Pads},
    watch::{self, Value},
};

use crate::{
    build::BuildFlags,
    destination,
    failure::{Failure, Outcome},
    game::Game,
    output::{remark, say},
};

/// How long a game runs when nothing says: a minute.
const DEFAULT_FRAMES: u64 = 3600;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    session: SessionFlags,
    /// Write the last frame as a PNG
    #[arg(long, value_name = "PNG", value_parser = destination::of(Format::Png))]
    screenshot: Option<PathBuf>,
    /// Write the run as a GIF
    #[arg(long, value_name = "FILE", value_parser = destination::of(Format::Gif))]
    gif: Option<PathBuf>,
    /// Write the run's sound as a WAV
    #[arg(long, value_name = "FILE", value_parser = destination::of(Format::Wav))]
    wav: Option<PathBuf>,
    /// Leave this many frames off the start of the GIF and the WAV
    #[arg(long, value_name = "N", default_value_t = 0)]
    skip: u64,
    /// Enlarge the screenshot and the GIF
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u8).range(1..=16))]
    scale: u8,
    /// Print one JSON object; the debug log goes to standard error instead
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    build: BuildFlags,
}

/// Which game to run, and with what input. `profile` takes the same.
#[derive(clap::Args)]
pub struct SessionFlags {
    /// A bundled game's id, a .rom file or a project folder
    game: PathBuf,
    /// How many frames to run [default: the replay's, or 3600]
    #[arg(long, value_name = "N")]
    frames: Option<u64>,
    /// Take the input, seed and save from this replay
    #[arg(long, value_name = "FILE")]
    replay: Option<PathBuf>,
    /// The seed given at power-on
    #[arg(long, value_name = "N", default_value_t = 0, conflicts_with = "replay")]
    seed: u32,
    /// How many frames' worth of cycles may pass with no frame call
    #[arg(long, value_name = "FRAMES", default_value_t = vblank_rom::cycles::WATCHDOG_FRAMES)]
    watchdog: u32,
}

/// A console at its start, and the input for it.
pub struct Session {
    pub console: Console,
    replay: Option<ReplayFile>,
    frames: u64,
}

impl SessionFlags {
    pub fn start(&self, build: &BuildFlags) -> Outcome<Session> {
        let replay = self.replay.as_deref().map(ReplayFile::open).transpose()?;
        let rom = Game::find(&self.game)?.rom(&build.options())?;
        let mut console = match &replay {
            Some(file) => file.start(&rom)?,
            None => Console::new(
                &rom,
                PowerOn {
                    seed: self.seed,
                    save: None,
                },
            ),
        };
        console.set_watchdog(self.watchdog);
        let frames = self
            .frames
            .or(replay.as_ref().map(|file| file.replay().frames()));
        Ok(Session {
            console,
            replay,
            frames: frames.unwrap_or(DEFAULT_FRAMES),
        })
    }
}

impl Session {
    /// The console, and each frame's pads. Past the replay's end, nothing is held.
    pub fn parts(&mut self) -> (&mut Console, impl Iterator<Item = Pads>) {
        let recorded = self.replay.iter().flat_map(|file| file.replay().inputs());
        let frames = usize::try_from(self.frames).unwrap_or(usize::MAX);
        (
            &mut self.console,
            recorded.chain(iter::repeat(Pads::default())).take(frames),
        )
    }
}

pub fn run(args: Args) -> Outcome {
    let mut session = args.session.start(&args.build)?;
    let captures = Captures {
        screenshot: args.screenshot.as_deref(),
        gif: args.gif.as_deref(),
        wav: args.wav.as_deref(),
        skip: args.skip,
        scale: args.scale.into(),
    };
    let mut log: Box<dyn Write> = if args.json {
        Box::new(io::stderr())
    } else {
        Box::new(io::stdout())
    };
    let (console, inputs) = session.parts();
    // A reader that has gone away is no reason to stop the game.
    let ending = vblank_harness::run(console, inputs, captures, |text| {
        drop(log.write_all(text.as_bytes()))
    })?;
    let _ = log.flush();
    if args.json {
        say(summary(console, &ending));
    } else if ending == Ok(vblank_vm::Outcome::Frame) {
        let totals = console.totals();
        remark(format_args!(
            "ran {}: peak {} cycles, {}, {} dropped",
            counted(totals.frames, "frame"),
            Grouped(totals.peak_cycles),
            counted(totals.lag_frames, "lag frame"),
            counted(totals.dropped_sprites, "sprite"),
        ));
    }
    match ending {
        Ok(vblank_vm::Outcome::Frame | vblank_vm::Outcome::Exit(0)) => Ok(()),
        Ok(vblank_vm::Outcome::Exit(status)) => Err(Failure::exit(status)),
        Err(fault) => Err(Failure::failed(format_args!("{fault:#}"))),
    }
}

fn summary(console: &mut Console, ending: &Result<vblank_vm::Outcome, Fault>) -> Json {
    let totals = console.totals();
    let fault = ending.as_ref().err().map(|fault| {
        json!({
            "cause": fault.cause.to_string(),
            "frame": fault.frame,
            "address": fault.pc,
            "function": fault.place.function,
            "file": fault.place.file,
            "line": fault.place.line,
        })
    });
    json!({
        "frames": totals.frames,
        "lag_frames": totals.lag_frames,
        "peak_cycles": totals.peak_cycles,
        "peak_sprites": totals.peak_sprites,
        "peak_fill": totals.peak_fill,
        "dropped_sprites": totals.dropped_sprites,
        "picture_hash": format!("{:016x}", Channel::Picture.hash(console)),
        "watches": object(&watch::all(console)),
        "exit_status": match ending {
            Ok(vblank_vm::Outcome::Exit(status)) => Some(status),
            _ => None,
        },
        "fault": fault,
    })
}

fn object(fields: &[(String, Value)]) -> Json {
    fields
        .iter()
        .map(|(name, value)| (name.clone(), to_json(value)))
        .collect()
}

fn to_json(value: &Value) -> Json {
    match value {
        Value::Int(number) => json!(number),
        Value::Bool(flag) => json!(flag),
        Value::Fixed(number) => {
            json!(f64::from(number.bits) / (1_u64 << number.fraction_bits) as f64)
        }
        Value::Struct(fields) => object(fields),
        Value::Variant(name, fields) if fields.is_empty() => json!(name),
        Value::Variant(name, fields) => json!({ name: object(fields) }),
        Value::List(items) => items.iter().map(to_json).collect(),
        Value::Opaque => Json::Null,
    }
}
