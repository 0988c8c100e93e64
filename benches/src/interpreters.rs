//! The C workloads on the console, on wasmi with fuel, and on the host.

use crate::{Bench, Contestant, Figure, Measured, Race};
use vblank_rom::isa::Reg;
use vblank_rom::{Pad, Rom, RomImage};
use vblank_vm::{Console, PowerOn};
use wasmi::{CompilationMode, Config, Engine, Instance, Module, Store};

macro_rules! workload {
    ($name:ident) => {{
        unsafe extern "C" {
            // It touches only its own statics, and there is one thread.
            safe fn $name() -> u32;
        }
        const NAME: &str = stringify!($name);
        let riscv = include_bytes!(concat!(env!("OUT_DIR"), "/", stringify!($name), ".bin"));
        let wasm = include_bytes!(concat!(env!("OUT_DIR"), "/", stringify!($name), ".wasm"));
        let wasmi = on_wasmi(NAME, wasm).expect("clang's module loads");
        Race {
            name: NAME,
            contestants: vec![
                on_console(riscv),
                wasmi,
                Contestant::new("native", || $name()),
            ],
            turns: 200,
        }
    }};
}

pub fn against_wasmi(bench: &mut Bench) -> Measured {
    let races = [
        workload!(bullets),
        workload!(sorting),
        workload!(machine),
        workload!(checksum),
    ];
    let times = races.map(|race| race.checked().run(bench));
    let logs = times.iter().map(|it| (it["vblank"] / it["wasmi"]).ln());
    let mean = (logs.sum::<f64>() / times.len() as f64).exp();
    let [bullets, ..] = times;
    let slowdown = bullets["vblank"] / bullets["native"];
    Ok(vec![
        Ok(Figure::at_most(1.0, "geometric mean, Vblank / wasmi", mean)),
        Ok(Figure::at_most(16.0, "bullets, Vblank / native", slowdown)),
    ])
}

fn on_console(code: &[u8]) -> Contestant {
    let mut image = RomImage::from_code("workload", []);
    image.segments[0].bytes = code.to_vec();
    image.segments[0]
        .bytes
        .resize(code.len().next_multiple_of(4), 0);
    let rom = Rom::from_image(&image).expect("gcc's code fits");
    let mut console = Console::new(&rom, PowerOn::default());
    Contestant::new("vblank", move || {
        console
            .run_frame([Pad::NONE; 4])
            .expect("it does not fault");
        console.registers()[Reg::A0.index()]
    })
}

fn on_wasmi(name: &str, wasm: &[u8]) -> Result<Contestant, wasmi::Error> {
    let mut config = Config::default();
    config
        .consume_fuel(true)
        .compilation_mode(CompilationMode::Eager);
    let engine = Engine::new(&config);
    let mut store = Store::new(&engine, ());
    store.set_fuel(u64::MAX)?;
    let instance = Instance::new(&mut store, &Module::new(&engine, wasm)?, &[])?;
    let round = instance.get_typed_func::<(), u32>(&store, name)?;
    Ok(Contestant::new("wasmi", move || {
        round.call(&mut store, ()).expect("it does not trap")
    }))
}
