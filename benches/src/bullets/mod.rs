//! The bullet workload in the DSL, beside the same in Lua.

mod cart;

use crate::{Bench, Contestant, Figure, Measured, Race, compiling, lua};
use vblank_rom::Pad;
use vblank_vm::{Console, PowerOn};

pub fn against_lua(bench: &mut Bench) -> Measured {
    let rom = compiling::build(cart::cartridge())?;
    let mut console = Console::new(&rom, PowerOn::default());
    let checksum = rom.manifest().watches[0].address;
    let mut round = move || {
        let outcome = console.run_frame([Pad::NONE; 4]);
        outcome.expect("it does not fault");
        let bytes = console.peek(checksum, 4).and_then(<[u8]>::first_chunk);
        u32::from_le_bytes(*bytes.expect("a watch is in memory"))
    };
    // The first frame only places the bullets.
    round();
    let race = Race {
        name: "dsl",
        contestants: vec![
            Contestant::new("vblank", round),
            lua::contestant(include_str!("../../workloads/bullets.lua")),
        ],
        turns: 200,
    };
    let times = race.checked().run(bench);
    let ratio = times["lua"] / times["vblank"];
    Ok(vec![Ok(Figure::at_least(
        3.0,
        "bullets, Lua / the DSL",
        ratio,
    ))])
}
