//! The C workloads on the console, on wasmi with fuel, and on the host.

use crate::{Contestant, Race, lua};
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

/// The first is the bullets.
pub fn races() -> Vec<Race> {
    let mut bullets = workload!(bullets);
    bullets
        .contestants
        .push(lua::contestant(include_str!("../workloads/bullets.lua")));
    let races = [
        bullets,
        workload!(sorting),
        workload!(machine),
        workload!(checksum),
    ];
    races.map(Race::checked).into()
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
