//! `vblank run`

use std::{
    io::{self, Write},
    iter,
    ops::RangeInclusive,
    path::PathBuf,
};

use serde_json::{Value as Json, json};
use vblank_harness::{ReplayFile, counted};
use vblank_media::Format;
use vblank_player::NamedSave;
use vblank_project::Options;
use vblank_rom::{Grouped, Rom, memory::SAVE};
use vblank_vm::{
    Console, Controls, Fault, PowerOn,
    replay::Channel,
    watch::{self, Value},
};

use crate::{
    build::BuildFlags,
    capture::{self, Captures},
    destination,
    failure::{Failure, Outcome},
    finder::Finder,
    game::Game,
    origin,
    output::{remark, say, say_part},
    pools::Census,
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
    /// Start with the save in this file, if it exists, and store the game's there at the end
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Print one JSON object; the debug log goes to standard error instead
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    build: BuildFlags,
}

/// Which game to run, and with what input. `profile` takes the same.
#[derive(clap::Args)]
pub struct SessionFlags {
    /// A bundled game's id, a .rom file or a project folder [default: the replay's]
    #[arg(required_unless_present = "replay")]
    game: Option<PathBuf>,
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
    game: Game,
    options: Options,
    replay: Option<ReplayFile>,
    power_on: PowerOn,
    watchdog: u32,
    frames: Option<u64>,
}

impl SessionFlags {
    pub fn start(&self, build: &BuildFlags) -> Outcome<Session> {
        let replay = self.replay.as_deref().map(ReplayFile::open).transpose()?;
        let mut finder = Finder::new(self.game.as_deref(), build.options());
        let power_on = match &replay {
            Some(file) => file.replay().header.power_on(),
            None => PowerOn {
                seed: self.seed,
                save: None,
            },
        };
        let (game, options, mut console) = match &replay {
            Some(file) => {
                let (game, rom) = match self.game {
                    Some(_) => finder.game_and_rom(file)?,
                    None => origin::game_of(file, &mut finder)?,
                };
                (game, finder.options(file)?, file.start(&rom)?)
            }
            None => {
                let game = Game::find(self.game.as_deref().expect("clap requires one"))?;
                let console = Console::new(&game.rom(&build.options())?, power_on.clone());
                (game, build.options(), console)
            }
        };
        console.set_watchdog(self.watchdog);
        let frames = self
            .frames
            .or(replay.as_ref().map(|file| file.replay().frames()));
        Ok(Session {
            console,
            game,
            options,
            replay,
            power_on,
            watchdog: self.watchdog,
            frames,
        })
    }
}

impl Session {
    fn begin_with_save(&mut self, ram: &[u8]) -> Outcome {
        if let Some(file) = &self.replay {
            let header = &file.replay().header;
            if header.state.is_some() || !header.save.is_empty() {
                let problem = "this replay brings a save of its own; leave out `--save`, or use \
                               a replay with no `save` or `state` line";
                return Err(Failure::in_file(file.path(), problem));
            }
        }
        self.power_on.save = Some(ram.into());
        (self.console.poke(SAVE.start, ram)).expect("save RAM is writable");
        Ok(())
    }

    /// Runs up to this frame, unless a flag or a replay says how long to run.
    pub fn reach(&mut self, frame: u64) {
        self.frames.get_or_insert(frame);
    }

    /// The console, and each frame's controls. Past the replay's end, nothing is held.
    pub fn parts(&mut self) -> (&mut Console, impl Iterator<Item = Controls>) {
        let recorded = self.replay.iter().flat_map(|file| file.replay().inputs());
        let frames = usize::try_from(self.frames.unwrap_or(DEFAULT_FRAMES)).unwrap_or(usize::MAX);
        (
            &mut self.console,
            recorded.chain(iter::repeat(Controls::NONE)).take(frames),
        )
    }

    /// Plays the same input on a build that reports every push, if one can be made.
    pub fn count_pushes(&mut self, frames: RangeInclusive<u64>) -> Outcome<Option<Census>> {
        let header = self.replay.as_ref().map(|file| &file.replay().header);
        let project = match &self.game {
            // A mid-game start loads only in its own build.
            Game::Project(it) if it.is_rust() && header.is_none_or(|it| it.state.is_none()) => it,
            _ => return Ok(None),
        };
        let built = project.build(&Options {
            count_pushes: true,
            ..self.options.clone()
        })?;
        let rom = Rom::parse(built.bytes).map_err(Failure::failed)?;
        let mut console = Console::new(&rom, self.power_on.clone());
        console.set_watchdog(self.watchdog);
        Ok(Some(Census::new(&rom, true).over(
            &mut console,
            self.parts().1,
            frames,
        )))
    }
}

pub fn run(args: Args) -> Outcome {
    let save = args.save.as_deref().map(NamedSave::open).transpose();
    let save = save.map_err(Failure::bad_input)?;
    let mut session = args.session.start(&args.build)?;
    if let Some(save) = &save {
        session.begin_with_save(&save.ram)?;
    }
    let captures = Captures {
        screenshot: args.screenshot.as_deref(),
        gif: args.gif.as_deref(),
        wav: args.wav.as_deref(),
        skip: args.skip,
        scale: args.scale.into(),
    };
    let log = |text: &str| match args.json {
        // A reader that has gone away is no reason to stop the game.
        true => drop(io::stderr().write_all(text.as_bytes())),
        false => say_part(text),
    };
    let counted_pools = args.json.then(|| session.count_pushes(1..=u64::MAX));
    let counted_pools = counted_pools.transpose()?.flatten();
    let (console, inputs) = session.parts();
    let mut pools = args.json.then(|| Census::new(console.rom(), false));
    let sample = |console: &Console| pools.iter_mut().for_each(|it| it.sample(console));
    let ending = capture::run(console, inputs, captures, log, sample)?;
    // A fault may have come in the middle of storing it.
    if let Some(save) = save.filter(|_| ending.is_ok()) {
        let news = save.store(console.save_ram()).map_err(Failure::bad_input)?;
        news.into_iter().for_each(remark);
    }
    if let Some(pools) = counted_pools.or(pools) {
        let mut summary = summary(console, &ending);
        summary["pools"] = pools.json();
        say(summary);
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
