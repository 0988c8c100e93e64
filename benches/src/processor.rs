//! The C workloads on the console, translated and interpreted, on its peers, and on the host.

use crate::command::{Timed, scratch};
use crate::figure::{geometric_mean, median};
use crate::{Bench, Contestant, Figure, Measured, Race};
use std::collections::BTreeMap;
use std::fs::{self, File};
use std::process::Command;
use vblank_rom::isa::Reg;
use vblank_rom::{Pad, Rom, RomImage};
use vblank_vm::{Console, Engine, PowerOn};
use wasmi::{CompilationMode, Config, Instance, Module, Store};

/// How many rounds a peer does that is a process of its own. Its time for one round is taken off.
const ROUNDS: u32 = 2001;

/// Run by Python, with a module and a count of rounds.
const WASMTIME: &str = "
import sys, wasmtime as w
config = w.Config()
config.consume_fuel = True
store = w.Store(w.Engine(config))
store.set_fuel(1 << 62)
instance = w.Instance(store, w.Module.from_file(store.engine, sys.argv[1]), [])
total = instance.exports(store)['rounds'](store, int(sys.argv[2]))
sys.stdout.buffer.write(total.to_bytes(4, 'little', signed=True))
";

struct Workload {
    name: &'static str,
    native: fn() -> u32,
}

impl Workload {
    /// One of the files that the build script made of it.
    fn path(&self, extension: &str) -> String {
        format!("{}/{}.{extension}", env!("OUT_DIR"), self.name)
    }

    fn read(&self, extension: &str) -> Vec<u8> {
        fs::read(self.path(extension)).expect("the build script has written it")
    }

    /// The CPU seconds of a round, by contestant.
    fn times(&self, bench: &mut Bench) -> Result<BTreeMap<&'static str, f64>, String> {
        let (code, wasm) = (self.read("bin"), self.read("wasm"));
        let race = Race {
            name: self.name,
            contestants: vec![
                Contestant::new("vblank", on_console(&code, false)),
                Contestant::new("interpreter", on_console(&code, true)),
                on_wasmi(&wasm).map_err(|error| error.to_string())?,
                Contestant::new("native", self.native),
            ],
            turns: 200,
        };
        let mut times = race.checked().run(bench);
        let sum = std::iter::repeat_with(on_console(&code, false))
            .take(ROUNDS as usize)
            .last();
        let qemu = |rounds: u32| {
            let (mut command, input) = (Command::new("qemu-riscv32"), scratch().join("rounds"));
            fs::write(&input, rounds.to_le_bytes())?;
            command.arg(self.path("linux")).stdin(File::open(input)?);
            Ok(command)
        };
        let wasmtime = |rounds: u32| {
            let mut command = Command::new("python3");
            command.args(["-c", WASMTIME, &self.path("wasm"), &rounds.to_string()]);
            Ok(command)
        };
        let [qemu, wasmtime] = [in_a_process(qemu, sum)?, in_a_process(wasmtime, sum)?];
        println!(
            "{:<9}  qemu {:.0} µs  wasmtime {:.0} µs",
            "",
            qemu * 1e6,
            wasmtime * 1e6
        );
        times.extend([("qemu", qemu), ("wasmtime", wasmtime)]);
        Ok(times)
    }
}

/// The CPU seconds of a round. The command is given a count of them, and must print `sum`.
fn in_a_process(
    command: impl Fn(u32) -> std::io::Result<Command>,
    sum: Option<u32>,
) -> Result<f64, String> {
    let run = |rounds| Timed::of(&mut command(rounds).map_err(|error| error.to_string())?);
    let mut samples = Vec::new();
    for _ in 0..3 {
        let ((one, _), (all, output)) = (run(1)?, run(ROUNDS)?);
        assert_eq!(output.stdout.try_into().ok().map(u32::from_le_bytes), sum);
        samples.push((all.cpu - one.cpu) / f64::from(ROUNDS - 1));
    }
    Ok(median(samples))
}

macro_rules! workload {
    ($name:ident) => {{
        unsafe extern "C" {
            // It touches only its own statics, and there is one thread.
            safe fn $name() -> u32;
        }
        Workload {
            name: stringify!($name),
            native: || $name(),
        }
    }};
}

pub fn against_peers(bench: &mut Bench) -> Measured {
    let workloads = [
        workload!(bullets),
        workload!(sorting),
        workload!(machine),
        workload!(checksum),
    ];
    let times = workloads.iter().map(|workload| workload.times(bench));
    let times = times.collect::<Result<Vec<_>, _>>()?;
    let figure = |most: Option<f64>, ours: &str, peer: &str| {
        let (name, mean) = (
            format!("geometric mean, {ours} / {peer}"),
            geometric_mean(times.iter().map(|it| it[ours] / it[peer])),
        );
        Ok(match most {
            Some(most) => Figure::at_most(most, name, mean),
            None => Figure::beside(name, mean),
        })
    };
    Ok(vec![
        figure(Some(2.0), "vblank", "native"),
        figure(Some(1.0), "vblank", "qemu"),
        figure(None, "wasmtime", "native"),
        figure(None, "interpreter", "native"),
        figure(Some(1.0), "interpreter", "wasmi"),
    ])
}

fn on_console(code: &[u8], interprets: bool) -> impl FnMut() -> u32 + use<> {
    let mut image = RomImage::from_code("workload", []);
    image.segments[0].bytes = code.to_vec();
    image.segments[0]
        .bytes
        .resize(code.len().next_multiple_of(4), 0);
    let rom = Rom::from_image(&image).expect("gcc's code fits");
    let mut console = Console::new(&rom, PowerOn::default());
    console.set_engine(Engine {
        interprets,
        ..Engine::default()
    });
    move || {
        console
            .run_frame([Pad::NONE; 4])
            .expect("it does not fault");
        console.registers()[Reg::A0.index()]
    }
}

fn on_wasmi(wasm: &[u8]) -> Result<Contestant, wasmi::Error> {
    let mut config = Config::default();
    config
        .consume_fuel(true)
        .compilation_mode(CompilationMode::Eager);
    let engine = wasmi::Engine::new(&config);
    let mut store = Store::new(&engine, ());
    store.set_fuel(u64::MAX)?;
    let instance = Instance::new(&mut store, &Module::new(&engine, wasm)?, &[])?;
    let round = instance.get_typed_func::<u32, u32>(&store, "rounds")?;
    Ok(Contestant::new("wasmi", move || {
        round.call(&mut store, 1).expect("it does not trap")
    }))
}
