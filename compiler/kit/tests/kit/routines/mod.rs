//! Every routine on the console: its results against native ones, and its proven cost against its
//! measured cost and the manual.
//!
//! Each is wrapped in a probe, which has a budget so that it stays a routine of its own.

/// Defines each probe, `run_probes` to call them all, and `PROBES` to describe them.
macro_rules! probes {
    ($state:ident: $($name:ident, $label:literal, $slack:expr, |$it:ident| $body:expr;)*) => {
        $(
            #[cart]
            #[budget(1_000_000)]
            fn $name($it: &mut $state) {
                $body;
            }
        )*

        #[cart]
        pub fn run_probes(state: &mut $state) {
            $(
                state.before_probe();
                $name(state);
                state.after_probe();
            )*
        }

        pub const PROBES: &[Probe] = &[$(
            Probe { name: stringify!($name), label: $label, slack: $slack },
        )*];
    };
}

mod crowds;
mod screens;
mod searches;
mod shooter;
mod single;

use std::fmt::Write;
use std::sync::LazyLock;

use vblank_harness::Harness;
use vblank_kit::{BuildOptions, Cartridge};
use vblank_rom::{Grouped, Pad, Rom, prove};
use vblank_vm::{Console, PowerOn, Profile};

pub struct Probe {
    name: &'static str,
    /// Its row in the manual.
    label: &'static str,
    /// By how many percent its bound may pass the dearest call that the test can bring about.
    slack: Option<u64>,
}

const TIGHT: Option<u64> = Some(5);
const CLOSE: Option<u64> = Some(25);
const ANY: Option<u64> = None;

const ROUNDS: u32 = 400;
const MANUAL: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/kit.md");
const TABLE_HEAD: &str = "| routine | proven cycles |\n|---|--:|\n";

pub fn build(cartridge: Cartridge) -> Vec<u8> {
    let built = cartridge.build(&BuildOptions::default());
    built.unwrap_or_else(|error| panic!("{error}")).bytes
}

static SINGLE: LazyLock<Vec<u8>> = LazyLock::new(|| build(single::cartridge()));

struct Cost {
    probe: &'static Probe,
    proven: u64,
    measured: u64,
}

static COSTS: LazyLock<Vec<Cost>> = LazyLock::new(|| {
    let mut costs = measure(&SINGLE, single::PROBES, ROUNDS);
    costs.extend(measure(&build(crowds::cartridge()), crowds::PROBES, 2));
    costs.extend(measure(&build(shooter::cartridge()), shooter::PROBES, 3));
    costs.extend(measure(&build(searches::cartridge()), searches::PROBES, 1));
    costs.extend(measure(&build(screens::cartridge()), screens::PROBES, 2));
    costs
});

fn measure(bytes: &[u8], probes: &'static [Probe], frames: u32) -> Vec<Cost> {
    let rom = Rom::parse(bytes).unwrap();
    let mut console = Console::new(&rom, PowerOn::default());
    let mut profile = Profile::new(&rom);
    for _ in 0..frames {
        let outcome = console.run_frame_observed([Pad::default(); 4], &mut profile);
        outcome.unwrap_or_else(|fault| panic!("{fault:#}"));
    }
    let (proof, calls) = (prove(&rom), profile.routines());
    let cost = |probe: &'static Probe| {
        // The kit's own routines have no budgets, and some share a probe's name.
        let mut routines = proof
            .routines
            .iter()
            .filter(|routine| routine.budget.is_some());
        let routine =
            routines.find(|routine| routine.name.rsplit("::").next() == Some(probe.name))?;
        Some(Cost {
            probe,
            proven: routine.bound.proven()?,
            measured: calls
                .iter()
                .find(|call| call.address == routine.address)?
                .dearest_call,
        })
    };
    let or_fail = |probe| cost(probe).unwrap_or_else(|| panic!("no cost for {}", probe.name));
    probes.iter().map(or_fail).collect()
}

fn native_digests() -> Vec<u32> {
    let mut bench = single::Bench::default();
    (0..ROUNDS).for_each(|_| bench.round());
    bench.digests[..single::PROBES.len()].to_vec()
}

#[test]
fn the_console_gives_the_same_results_as_native_code() {
    let mut game = Harness::boot(&SINGLE);
    game.run(ROUNDS);
    for (index, (probe, native)) in single::PROBES.iter().zip(native_digests()).enumerate() {
        let on_console = game.int(&format!("digests[{index}]"));
        assert_eq!(on_console, i64::from(native), "{}", probe.label);
    }
}

/// Players' replays depend on these results. Add a line for a new routine. Change one only to
/// correct a wrong result, and say so in the changelog.
#[test]
fn results_are_frozen() {
    let frozen: Vec<&str> = include_str!("frozen.txt").lines().collect();
    let probes = single::PROBES.iter().zip(native_digests());
    let lines = probes.map(|(probe, digest)| format!("{digest:08x} {}", probe.name));
    let strays: Vec<String> = lines
        .filter(|line| !frozen.contains(&line.as_str()))
        .collect();
    assert!(
        strays.is_empty(),
        "not in frozen.txt:\n{}",
        strays.join("\n")
    );
}

#[test]
fn bounds_are_never_passed_and_are_nearly_reached() {
    let mut complaints = String::new();
    for &Cost {
        probe,
        proven,
        measured,
    } in COSTS.iter()
    {
        let loose = probe
            .slack
            .is_some_and(|slack| proven * 100 > measured * (100 + slack));
        if measured > proven || loose {
            writeln!(
                complaints,
                "{}: proven {proven}, measured {measured}",
                probe.label
            )
            .unwrap();
        }
    }
    assert!(complaints.is_empty(), "{complaints}");
}

#[test]
fn bullets_shots_and_the_ground_are_proven_within_their_targets() {
    for (name, target) in [
        ("bullets_update", 46 * 2048),
        ("fewer_update", 46 * 1000),
        ("barrage_update", 150 * 2000),
        ("shots_sweep", 200_000),
        ("layer_lay_flat", 20_000),
    ] {
        let cost = COSTS.iter().find(|cost| cost.probe.name == name);
        let proven = cost.unwrap().proven;
        assert!(proven <= target, "{name} is proven at {proven}");
    }
}

#[test]
fn no_cost_is_above_what_the_manual_says() {
    let manual = std::fs::read_to_string(MANUAL)
        .unwrap()
        .replace("\r\n", "\n");
    let (before, table) = manual.split_once(TABLE_HEAD).expect("the table of costs");
    if std::env::var_os("VBLANK_BLESS").is_some() {
        let row = |cost: &Cost| format!("| {} | {} |\n", cost.probe.label, Grouped(cost.proven));
        let rows: String = COSTS.iter().map(row).collect();
        std::fs::write(MANUAL, [before, TABLE_HEAD, &rows].concat()).unwrap();
        return;
    }
    let stated = |label: &str| -> Option<u64> {
        let start = format!("| {label} | ");
        let figure = table.lines().find_map(|row| row.strip_prefix(&start))?;
        figure.replace([',', '|', ' '], "").parse().ok()
    };
    let mut risen = String::new();
    for Cost { probe, proven, .. } in COSTS.iter() {
        let was = stated(probe.label).unwrap_or(0);
        if *proven > was {
            writeln!(risen, "{}: {was} is now {proven}", probe.label).unwrap();
        }
    }
    assert!(
        risen.is_empty(),
        "{risen}If that is meant, refresh docs/kit.md: VBLANK_BLESS=1 cargo test -p vblank-kit manual"
    );
}
