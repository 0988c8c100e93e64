//! The DSL against `gcc -O2`: the same five kernels on the same data, in cycles on the console.

mod cart;

use std::path::Path;
use std::process::Command;

use vblank_kit::BuildOptions;
use vblank_rom::{Pad, Rom};
use vblank_vm::{Console, PowerOn, Profile};

const KERNELS: [&str; 5] = ["bullets", "shots", "tiles", "sort", "machine"];
const FRAMES: u32 = 20;
/// Both ROMs are left under here, for a disassembler.
const OUTPUT: &str = env!("CARGO_TARGET_TMPDIR");

fn from_dsl() -> Rom {
    let built = cart::cartridge().build(&BuildOptions::default());
    let bytes = built.unwrap_or_else(|error| panic!("{error}")).bytes;
    std::fs::write(Path::new(OUTPUT).join("kernels.rom"), &bytes).unwrap();
    Rom::parse(bytes).unwrap()
}

/// Builds it just as a new C project is built.
fn from_c() -> Rom {
    let here = Path::new(env!("CARGO_MANIFEST_DIR"));
    let project = Path::new(OUTPUT).join("kernels");
    std::fs::create_dir_all(&project).unwrap();
    for name in [
        "Makefile",
        "bounds.awk",
        "start.c",
        "vblank.h",
        "vblank_hardware.h",
        "vblank.ld",
    ] {
        std::fs::copy(
            here.join("../../cli/templates/c").join(name),
            project.join(name),
        )
        .unwrap();
    }
    std::fs::write(project.join("main.c"), include_str!("kernels.c")).unwrap();
    let made = Command::new("make")
        .arg("--always-make")
        .current_dir(&project)
        .output();
    let made = made.expect("make is installed");
    assert!(
        made.status.success(),
        "{}",
        String::from_utf8_lossy(&made.stderr)
    );
    Rom::parse(std::fs::read(project.join("game.rom")).unwrap()).unwrap()
}

/// The results that a ROM logs, and the cycles of each kernel with all that it calls.
fn measure(rom: &Rom) -> (String, [u64; 5]) {
    let (mut console, mut profile) = (Console::new(rom, PowerOn::default()), Profile::new(rom));
    for _ in 0..FRAMES {
        console
            .run_frame_observed([Pad::NONE; 4], &mut profile)
            .unwrap();
    }
    let routines = profile.routines();
    let cycles = KERNELS.map(|kernel| {
        let is_kernel = |address| {
            rom.function_at(address)
                .is_some_and(|it| it.name.rsplit("::").next() == Some(kernel))
        };
        routines
            .iter()
            .find(|cost| is_kernel(cost.address))
            .expect(kernel)
            .total_cycles
    });
    (String::from_utf8(console.take_log()).unwrap(), cycles)
}

#[test]
#[ignore = "needs make, riscv64-unknown-elf-gcc and picolibc"]
fn the_dsl_keeps_up_with_gcc() {
    let ((dsl_log, dsl), (c_log, c)) = (measure(&from_dsl()), measure(&from_c()));
    assert_eq!(dsl_log, c_log);
    assert_eq!(dsl_log.lines().count(), 5 * FRAMES as usize);
    let ratios: Vec<f64> = dsl
        .iter()
        .zip(c)
        .map(|(&dsl, c)| dsl as f64 / c as f64)
        .collect();
    for (index, kernel) in KERNELS.iter().enumerate() {
        println!(
            "| {kernel} | {} | {} | {:.2} |",
            dsl[index], c[index], ratios[index]
        );
    }
    let mean = ratios
        .iter()
        .product::<f64>()
        .powf(1.0 / ratios.len() as f64);
    println!("| geometric mean | | | {mean:.2} |");
    assert!(mean <= 1.15 && ratios.iter().all(|&ratio| ratio <= 1.4));
}
