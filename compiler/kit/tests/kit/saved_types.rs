//! Which changes to a saved type let an old save load, and which types are too large.

use vblank_kit::prelude::*;
use vblank_kit::{BuildOptions, Cartridge};
use vblank_rom::{Pad, Rom, save};
use vblank_vm::{Console, PowerOn};

macro_rules! saved {
    ($($name:ident $body:tt)*) => {$(
        #[derive(Data, Clone, Copy, Default)]
        struct $name $body

        impl Saved for $name {
            const VERSION: u32 = 1;
        }
    )*};
}

#[derive(Data, Clone, Copy, Default)]
enum Weapon {
    #[default]
    Bow,
    Sword,
}

#[derive(Data, Clone, Copy, Default)]
enum SwappedWeapon {
    #[default]
    Sword,
    Bow,
}

#[derive(Data, Clone, Copy, Default)]
struct Best(u32);
#[derive(Data, Clone, Copy, Default)]
struct Level(u32);
#[derive(Data, Clone, Copy, Default)]
struct BestV1(u32);

saved! {
    Records { best: u32, level: u32, arms: [Option<Weapon>; 2], pair: (Best, Level), at: Vec2 }
    Renamed { best: u32, level: u32, arms: [Option<Weapon>; 2], pair: (BestV1, Level), at: Vec2 }
    Fields { level: u32, best: u32, arms: [Option<Weapon>; 2], pair: (Best, Level), at: Vec2 }
    Variants { best: u32, level: u32, arms: [Option<SwappedWeapon>; 2], pair: (Best, Level), at: Vec2 }
    Places { best: u32, level: u32, arms: [Option<Weapon>; 2], pair: (Level, Best), at: Vec2 }
}

#[derive(Data, Default)]
struct Game {}

#[cart(main, id = "saved-types")]
async fn run(_game: &mut Game) {
    log!(
        "{} {} {} {} {}",
        load_save::<Records>().is_some() as u8,
        load_save::<Renamed>().is_some() as u8,
        load_save::<Fields>().is_some() as u8,
        load_save::<Variants>().is_some() as u8,
        load_save::<Places>().is_some() as u8,
    );
    store_save(Records {
        best: 9000,
        level: 3,
        arms: [Some(Weapon::Sword), None],
        pair: (Best(1), Level(2)),
        at: xy(4, 5),
    });
}

#[test]
fn a_save_loads_into_no_type_whose_fields_or_variants_have_changed_places() {
    let rom = Rom::parse(cartridge().build(&BuildOptions::default()).unwrap().bytes).unwrap();
    let run = |save| {
        let mut console = Console::new(&rom, PowerOn { seed: 0, save });
        console.run_frame([Pad::default(); 4]).unwrap();
        let log = String::from_utf8(console.take_log()).unwrap();
        (log, console.save_ram().to_vec())
    };
    let (_, save) = run(None);
    // Players' saves hold this number, so it must never change.
    let hash = &save[save::LAYOUT as usize..][..4];
    assert_eq!(u32::from_le_bytes(hash.try_into().unwrap()), 212_764_982);
    assert_eq!(run(Some(save)).0, "1 1 0 0 0\n");
}

/// A game whose state is of this type, and which does this.
macro_rules! game {
    ($name:ident, $state:ty, $body:block) => {
        mod $name {
            use super::*;

            #[derive(Data, Default)]
            struct Game($state);

            #[cart(main, id = "large")]
            async fn run(_game: &mut Game) $body
        }
    };
}

#[derive(Data, Clone, Copy)]
struct Cells<const N: usize>([u8; N]);

impl<const N: usize> Default for Cells<N> {
    fn default() -> Self {
        Self([0; N])
    }
}

impl<const N: usize> Saved for Cells<N> {
    const VERSION: u32 = 1;
}

#[derive(Data)]
struct Vast([u8; 100_000_000]);

impl Default for Vast {
    fn default() -> Self {
        panic!("it is refused before it is made")
    }
}

game!(largest_save, u8, { store_save(Cells([1; 8172])) });
game!(large_save, u8, { store_save(Cells([1; 8173])) });
game!(vast_pool, Pool<u8, 100_000_000>, {});
game!(vast_array, Vast, {});

#[test]
fn what_the_console_has_no_room_for_is_refused_at_the_authors_line() {
    let build = |game: Cartridge| game.build(&BuildOptions::default());
    build(largest_save::cartridge()).unwrap();
    for (game, problem) in [
        (
            large_save::cartridge(),
            "8,173 bytes, and a save holds 8,172",
        ),
        (vast_pool::cartridge(), "100,000,004 bytes, and work RAM"),
        (vast_array::cartridge(), "100,000,000 bytes, and work RAM"),
    ] {
        let error = build(game).unwrap_err().to_string();
        assert!(
            error.contains(problem) && error.contains("saved_types.rs"),
            "{error}"
        );
    }
}

#[test]
fn a_constant_larger_than_the_rom_is_not_encoded() {
    let mut encoder = vblank_data::Encoder::default();
    vec![[0u8; 10_000]; 10_000]
        .as_slice()
        .__encode(&mut encoder);
    assert!(encoder.errors[0].message.contains("more than the ROM's"));
}
